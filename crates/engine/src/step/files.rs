//! Uploads: a named file from the project's folder, or a generated one of the stated type and size.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use rowcall_browser::Input;
use rowcall_core::{Action, FileSpec, Job, Kind, Obstacle, Reason, RunSettings, Target};
use rowcall_screen::words::mentions;
use rowcall_screen::{Element, Role};

use crate::case::driver::{Done, Driver, Spot};

const LARGEST_GENERATED: u64 = 200 << 20;

impl Driver<'_, '_> {
    pub async fn upload(&mut self, field: Option<&Target>, file: &FileSpec) -> Done {
        let around = self.screen.front();
        let named = field.filter(|field| field.name.is_some()).and_then(|field| {
            let regions = self.screen.regions(&Target { kind: Some(Kind::Field), ..field.clone() }, &self.focus);
            regions.into_iter().flat_map(|region| region.elements()).find(|input| input.role() == Role::FileInput)
        });
        let inputs: Vec<Element> = around.elements().filter(|input| input.role() == Role::FileInput).collect();
        let usable: Vec<Element> = inputs.iter().copied().filter(|input| input.is_usable()).collect();
        let only = [usable, inputs].into_iter().find(|inputs| inputs.len() == 1).map(|inputs| inputs[0]);
        let input = named.or(only).map(|input| self.spot(input));
        if input.is_none() && !self.awaits_file {
            let is_chooser = |button: &Element| {
                button.is_seen()
                    && button.role().is_pressable()
                    && (button.means("upload") || mentions(&button.title(), "upload"))
            };
            let button = around.elements().find(is_chooser).map(|button| self.spot(button));
            self.press(&button.ok_or(Obstacle::Missing { name: field.map_or("file".into(), Target::label) })?).await?;
        }
        self.attach(input.as_ref(), file).await
    }

    pub async fn attach(&mut self, input: Option<&Spot>, file: &FileSpec) -> Done {
        let path = match file {
            FileSpec::Named(name) => self
                .run
                .settings
                .files
                .iter()
                .find_map(|folder| within(folder, name))
                .ok_or(Obstacle::NoFile { name: name.clone() })?,
            FileSpec::Generated { extension, bytes } => {
                generated(self.run.scratch(), extension.as_deref().unwrap_or("png"), bytes.unwrap_or(0))?
            }
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match input {
            Some(input) if !self.awaits_file => {
                self.act_on(input, Some(&name), |input| Input::Upload {
                    node: Some(input.id()),
                    files: vec![path.clone()],
                })
                .await
            }
            _ => {
                let chooser =
                    input.cloned().or_else(|| self.focus.touched(&self.screen).next().map(|button| self.spot(button)));
                chooser.iter().for_each(|chooser| self.note(chooser, Some(&name)));
                self.send(Input::Upload { node: None, files: vec![path] }).await
            }
        }
    }
}

/// It cannot lead out of a folder.
pub fn is_plain_name(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// The files that these jobs may attach, by name: those that a step names, and those that a routine or a value mentions.
pub fn attachments(settings: &RunSettings, jobs: &[Job]) -> BTreeMap<String, PathBuf> {
    let named = jobs.iter().flat_map(|job| job.plan.all_steps()).filter_map(|step| match &step.action {
        Action::Upload { file: FileSpec::Named(name), .. } => Some(name.clone()),
        _ => None,
    });
    let of_jobs: Vec<_> = jobs
        .iter()
        .map(|job| {
            (&job.case.values, &job.plan.data, job.plan.all_steps().map(|step| &step.action).collect::<Vec<_>>())
        })
        .collect();
    let words = serde_json::json!([settings.teaching, settings.values, of_jobs]).to_string();
    let listed = settings
        .files
        .iter()
        .filter_map(|folder| folder.read_dir().ok())
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let found = |name: String| settings.files.iter().find_map(|folder| within(folder, &name)).map(|path| (name, path));
    named.chain(listed.filter(|name| name.contains('.') && words.contains(name))).filter_map(found).collect()
}

/// A sheet may name only files inside the folder, whatever links or `..` its name holds.
fn within(folder: &Path, name: &str) -> Option<PathBuf> {
    let path = folder.join(name);
    let is_inside = path.canonicalize().ok()?.starts_with(folder.canonicalize().ok()?);
    (is_plain_name(name) && is_inside && path.is_file()).then(|| std::path::absolute(path).ok()).flatten()
}

/// A valid file of the type, padded after its end to the size.
fn generated(folder: std::io::Result<&Path>, extension: &str, bytes: u64) -> Done<PathBuf> {
    if bytes > LARGEST_GENERATED {
        return Err(Obstacle::TooLong { limit: format!("{} MB", LARGEST_GENERATED >> 20) }.into());
    }
    let extension: String = extension.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    let content: &[u8] = match extension.as_str() {
        "png" => include_bytes!("../../samples/sample.png"),
        "jpg" | "jpeg" => include_bytes!("../../samples/sample.jpg"),
        "gif" => include_bytes!("../../samples/sample.gif"),
        "pdf" => include_bytes!("../../samples/sample.pdf"),
        _ => b"Sample\n",
    };
    let write = || {
        let folder = folder?.join(bytes.to_string());
        let path = folder.join(format!("sample.{extension}"));
        if !path.exists() {
            std::fs::create_dir_all(folder)?;
            std::fs::write(&path, content)?;
            std::fs::File::options().write(true).open(&path)?.set_len(bytes.max(content.len() as u64))?;
        }
        Ok(path)
    };
    write().map_err(|error: std::io::Error| Reason::BrowserFailed { cause: error.to_string() }.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_file_must_be_inside_the_folder() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("sheet");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("mine.txt"), "").unwrap();
        std::fs::write(root.path().join("secret.txt"), "").unwrap();
        assert!(within(&folder, "mine.txt").is_some());
        assert!(within(&folder, "../secret.txt").is_none());
        assert!(within(&folder, root.path().join("secret.txt").to_str().unwrap()).is_none());
    }

    #[test]
    fn a_generated_file_has_its_type_and_size() {
        let folder = tempfile::tempdir().unwrap();
        let content = std::fs::read(generated(Ok(folder.path()), "PNG", 5000).unwrap()).unwrap();
        assert_eq!((&content[1..4], content.len()), (&b"PNG"[..], 5000));
    }
}
