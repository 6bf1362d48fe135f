//! A sheet that is run from the command line. It gets a project of its own, which is found again by its file or link.

use std::path::PathBuf;

use rowcall_sheet::google::Link;
use rowcall_store::SheetRow;

use crate::playbook::Change;
use crate::projects::settings::Settings;
use crate::sheets::draft::{Details, Draft, Lens};
use crate::sheets::repeats::{Data, read_file};
use crate::view::{DataOptions, EnvironmentInput, ProjectInput, Run, RunState, Tested, WebhookInput};
use crate::{App, Error, Result, Selection, SheetSource};

/// A run asked for in full, with no project set up beforehand.
pub struct OneOff {
    /// The sheet's file, unless it is a Google Sheet.
    pub path: Option<PathBuf>,
    pub source: SheetSource,
    /// Its name, and its locale if it has none, are taken from the sheet.
    pub project: ProjectInput,
    pub google_key: Option<String>,
    pub selection: Selection,
    pub each: EachRow,
    /// Each gets a run, in place of the project's own environment.
    pub matrix: Vec<EnvironmentInput>,
    /// A file that takes the place of the sheet's playbook.
    pub playbook: Option<Vec<u8>>,
    pub from_stage: Option<String>,
    /// The stored one is kept when absent.
    pub webhook: Option<WebhookInput>,
    /// Carries on with the sheet's last run, in place of a new one.
    pub resume: bool,
}

/// The data rows of a run from the command line.
#[derive(Default)]
pub struct EachRow {
    pub file: Option<SheetSource>,
    pub options: DataOptions,
}

impl App {
    /// Runs a sheet in a project of its own, so that its runs share one history and one memory whatever their URL.
    pub async fn run_one_off(&self, asked: OneOff) -> Result<Vec<Run>> {
        let (handle, path) = handle_of(asked.path, &asked.source)?;
        let files = path.and_then(|path| Some(path.parent()?.to_owned()));
        let known = self.store.find_project(&handle).await?;
        // What only the studio sets, such as further environments, outlasts a command.
        let stored = match known {
            Some(project) => Settings { accounts: Vec::new(), basic_auth: None, ..self.settings(project).await? },
            None => Settings::default(),
        };
        let locale_given = asked.project.locale.is_some();
        let mut settings = stored.edited(ProjectInput { name: "-".into(), ..asked.project })?;
        (settings.google_key, settings.files) = (asked.google_key, files);
        if asked.webhook.is_some() {
            settings = settings.with_webhook(asked.webhook)?;
        }

        let sheet = match known {
            Some(project) => self.store.sheets::<Details>(project).await?.into_iter().next(),
            None => None,
        };
        let old = match &sheet {
            Some(sheet) => self.lens_of(sheet).await?,
            None => Lens::default(),
        };
        let file = match asked.each.file {
            Some(SheetSource::File { name, bytes }) => Some(read_file(name, bytes).await?),
            _ => None,
        };
        let lens =
            Lens { data: Data { file, options: asked.each.options, added: old.data.added.clone() }, ..old.clone() };
        let lens = match &asked.playbook {
            Some(file) => self.without_faults(&settings, lens.with_file(file, &settings)?)?,
            None => lens.checked()?,
        };
        let draft = self.draft(&settings, Some(asked.source), lens).await?;
        draft.catalog.require_use_of_data_file()?;
        if asked.resume && sheet.is_none() {
            return Err(Error::CannotResume);
        }
        if !locale_given {
            settings.locale = draft.catalog.language().pick("ko-KR", "en-US").into();
        }
        let environments = settings.take_matrix(asked.matrix)?;
        let (sheet_id, mut launches) = (sheet.as_ref().map(|sheet| sheet.id), Vec::new());
        for environment in &environments {
            let (destination, selection) =
                (self.destination(known, &settings, *environment, sheet_id)?, asked.selection.clone());
            let mut launch = self
                .prepare(sheet_id, &settings, destination, draft.lens.clone(), draft.catalog.clone(), selection)
                .await?;
            asked.from_stage.as_ref().map(|name| launch.start_from(name)).transpose()?;
            launches.push(launch);
        }
        self.fleet().await?;

        // A mistyped command has been refused by now, and leaves the stored project as it was.
        settings.name = if known.is_some() { stored.name } else { draft.origin.default_name() };
        let project = self.store.add_project(Some(&handle), &settings).await?;
        let sheet = self.store_one_off(project, &settings, sheet.map(|sheet| (sheet, old)), draft).await?;
        if asked.resume {
            return self.resume_last(sheet, &environments).await;
        }
        // Only now does a playbook from a file have its number.
        let lens = self.lens_of(&self.sheet_row(sheet).await?).await?;
        for launch in &mut launches {
            let tested = self.tested(Some(sheet), &launch.catalog, &lens).await?;
            launch
                .versions
                .iter_mut()
                .filter(|version| **version == launch.tested.version)
                .for_each(|version| *version = tested.version);
            launch.tested = Tested { staged: launch.tested.staged, ..tested };
        }
        self.launch_all(sheet, launches).await
    }

    /// The gate may run cases, and so needs the new settings. They are taken back if it refuses the playbook.
    async fn store_one_off(
        &self,
        project: i64,
        settings: &Settings,
        stored: Option<(SheetRow<Details>, Lens)>,
        draft: Draft,
    ) -> Result<i64> {
        let before = self.settings(project).await?;
        self.store.update_project(project, settings).await?;
        let Some((sheet, old)) = stored else { return self.store_sheet(project, None, draft).await };
        let committed = self.commit(Change::Import, &sheet, &old, draft).await;
        if committed.is_err() {
            self.store.update_project(project, &before).await?;
        }
        committed.map(|()| sheet.id)
    }

    /// Of a matrix, those that had ended well are given as they are.
    async fn resume_last(&self, sheet: i64, environments: &[u32]) -> Result<Vec<Run>> {
        let mut last = Vec::new();
        for environment in environments {
            last.push(
                self.run(
                    self.store.runs(sheet, Some(*environment), 0, 1).await?.first().ok_or(Error::CannotResume)?.id,
                )
                .await?,
            );
        }
        if last.iter().all(|run| run.state == RunState::Finished) {
            return Err(Error::CannotResume);
        }
        for run in last.iter_mut().filter(|run| run.state != RunState::Finished) {
            *run = self.resume_run(run.id).await?;
        }
        Ok(last)
    }

    /// The stored sheet that `run_one_off` made of this one, brought up to date with it.
    pub async fn find_one_off(&self, path: Option<PathBuf>, source: SheetSource) -> Result<i64> {
        let project = self.store.find_project(&handle_of(path, &source)?.0).await?.ok_or(Error::NeverRun)?;
        let sheet = self.store.sheets::<Details>(project).await?.first().ok_or(Error::NeverRun)?.id;
        self.revise(sheet, Some(self.fetch(&self.settings(project).await?, Some(source)).await?), Ok).await?;
        Ok(sheet)
    }

    /// The file that the sheet was run from, if it came from the command line.
    pub async fn file_of_sheet(&self, sheet: i64) -> Result<Option<PathBuf>> {
        let project = self.store.project::<Settings>(self.sheet_row(sheet).await?.project).await?;
        Ok(project.and_then(|project| Some(project.handle?.strip_prefix("file:")?.into())))
    }
}

/// With the file's whole path.
fn handle_of(path: Option<PathBuf>, source: &SheetSource) -> Result<(String, Option<PathBuf>)> {
    let resolve = |path: PathBuf| dunce::canonicalize(&path).map_err(|cause| Error::CannotRead { path, cause });
    let path = path.map(resolve).transpose()?;
    let handle = match source {
        SheetSource::Google { link, linked_tab_only } => format!("{} {linked_tab_only}", Link::parse(link)?),
        _ => format!("file:{}", path.clone().unwrap_or_default().display()),
    };
    Ok((handle, path))
}
