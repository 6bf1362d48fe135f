//! The files that a project's steps may attach.

use rowcall_store::blocking;

use crate::view::Upload;
use crate::{App, Mistake, Result};

pub const UPLOAD_LIMIT: usize = 50 << 20;

impl App {
    pub async fn uploads(&self, project: i64) -> Result<Vec<Upload>> {
        self.settings(project).await?;
        let uploads = self.store.uploads(project);
        Ok(blocking(move || uploads.list()).await?.into_iter().map(|(name, bytes)| Upload { name, bytes }).collect())
    }

    /// Takes the place of a file with the same name.
    pub async fn put_upload(&self, project: i64, name: String, bytes: Vec<u8>) -> Result<Vec<Upload>> {
        self.settings(project).await?;
        check_name(&name)?;
        let uploads = self.store.uploads(project);
        blocking(move || uploads.put(&name, &bytes)).await?;
        self.uploads(project).await
    }

    pub async fn delete_upload(&self, project: i64, name: String) -> Result<Vec<Upload>> {
        check_name(&name)?;
        let uploads = self.store.uploads(project);
        blocking(move || uploads.remove(&name)).await?;
        self.uploads(project).await
    }
}

/// A name that is one file's on every system, and cannot lead out of the folder.
fn check_name(name: &str) -> Result<()> {
    let is_plain = (1..=255).contains(&name.len())
        && !name.ends_with(['.', ' '])
        && !name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c));
    if is_plain { Ok(()) } else { Err(Mistake::FileName.into()) }
}
