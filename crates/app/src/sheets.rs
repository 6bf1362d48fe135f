//! Previewing, adding, importing again and deleting sheets.

pub mod cases;
pub mod catalog;
pub mod dashboard;
pub mod data_rows;
pub mod draft;
pub mod plans;
pub mod repeats;
pub mod sentences;
pub mod source;

use std::sync::Arc;

use rowcall_store::{SheetRow, blocking, now};

use crate::projects::settings::{Settings, checked_name};
use crate::sheets::draft::{Details, Draft, Lens};
use crate::view::{
    CaseHeading, CaseList, Mapping, Origin, Preview, Sheet, SheetChange, SheetDetail, SheetUpdate, Text,
};
use crate::{App, Catalog, Error, Missing, Result, SheetInput, SheetSource};

const LISTED_CHANGES: usize = 200;

/// A stored sheet with all that working on it takes.
pub(crate) struct OpenSheet {
    pub row: SheetRow<Details>,
    pub settings: Settings,
    pub catalog: Arc<Catalog>,
}

impl App {
    pub async fn preview_sheet(&self, project: i64, input: SheetInput) -> Result<Preview> {
        let settings = self.settings(project).await?;
        let lens = self.lens(project, None).await?.mapped(input.mapping);
        let draft = self.draft(&settings, input.source, lens).await?;
        Ok(draft.preview(settings.secrets()).await)
    }

    pub async fn preview_mapping(&self, sheet: i64, mapping: Mapping) -> Result<Preview> {
        let row = self.sheet_row(sheet).await?;
        let lens = self.lens_of(&row).await?.mapped(Some(mapping));
        Ok(self.reread(&row, lens).await?.preview(self.settings(row.project).await?.secrets()).await)
    }

    pub async fn add_sheet(&self, project: i64, input: SheetInput) -> Result<SheetDetail> {
        let settings = self.settings(project).await?;
        let name = input.checked_name()?;
        let lens = self.lens(project, None).await?.mapped(input.mapping);
        let draft = self.draft(&settings, input.source, lens).await?;
        self.sheet(self.store_sheet(project, name, draft).await?).await
    }

    pub async fn sheet(&self, id: i64) -> Result<SheetDetail> {
        self.detail(&self.open_sheet(id).await?).await
    }

    pub async fn import_sheet(&self, id: i64, input: SheetInput) -> Result<SheetChange> {
        let old = self.open_sheet(id).await?;
        let name = input.checked_name()?;
        let source = input.source.or_else(|| old.row.details.origin.live_source());
        let (origin, bytes) = self.fetch(&old.settings, source).await?;
        self.revise(id, Some((origin, bytes)), |lens| Ok(lens.mapped(input.mapping))).await?;
        self.conclude_change(old, name).await
    }

    pub async fn update_sheet(&self, id: i64, update: SheetUpdate) -> Result<SheetChange> {
        let old = self.open_sheet(id).await?;
        let name = update.name.as_deref().map(checked_name).transpose()?;
        if let Some(overrides) = update.overrides {
            self.edit_settings(old.row.project, |mut settings| {
                settings.set_overrides(id, overrides).map(|()| settings)
            })
            .await?;
        }
        if let Some(mapping) = update.mapping {
            self.revise(id, None, |lens| Ok(lens.mapped(Some(mapping)))).await?;
        }
        self.conclude_change(old, name).await
    }

    pub async fn delete_sheet(&self, id: i64) -> Result<()> {
        let editing = self.editing.lock().await;
        let row = self.sheet_row(id).await?;
        self.mark_interrupted().await?;
        if !self.store.delete_sheet(id, self.heir_of_routines(&row).await?).await? {
            return Err(Error::Stale);
        }
        drop(editing);
        let without_it = |mut settings: Settings| {
            settings.overrides.remove(&id);
            settings.schedules.remove(&id);
            Ok(settings)
        };
        self.edit_settings(row.project, without_it).await.map(drop)
    }

    pub(crate) async fn fetch(&self, settings: &Settings, source: Option<SheetSource>) -> Result<(Origin, Vec<u8>)> {
        source.ok_or(Error::SourceMissing)?.fetch(settings.google_key.as_deref(), &self.machine.google).await
    }

    pub(crate) async fn draft(&self, settings: &Settings, source: Option<SheetSource>, lens: Lens) -> Result<Draft> {
        let (origin, bytes) = self.fetch(settings, source).await?;
        Draft::read(origin, bytes, lens, now()).await
    }

    pub(crate) async fn reread(&self, row: &SheetRow<Details>, lens: Lens) -> Result<Draft> {
        let bytes = self.store.source(row.id).await?.ok_or(Missing::Sheet)?;
        Draft::read(row.details.origin.clone(), bytes, lens, row.imported_at.clone()).await
    }

    pub(crate) async fn store_sheet(&self, project: i64, name: Option<String>, mut draft: Draft) -> Result<i64> {
        draft.catalog.require_cases()?;
        draft.lens.version = 1;
        let name = name.unwrap_or_else(|| draft.origin.default_name());
        let id = self
            .store
            .add_sheet(project, &name, &draft.details().await, &draft.lens.playbook, draft.bytes, &draft.lens.data)
            .await?;
        self.catalogs.slot(id, 1).get_or_init(async || draft.catalog).await;
        Ok(id)
    }

    /// An import that finds no case is refused, so that a wrong file cannot empty a sheet.
    pub(crate) async fn store_revision(&self, row: &SheetRow<Details>, old: &Lens, draft: Draft) -> Result<()> {
        draft.catalog.require_cases()?;
        let unchanged = row.details.is_current()
            && old.reads_like(&draft.lens)
            && self.store.source(row.id).await?.as_ref() == Some(&draft.bytes);
        let details = if unchanged { draft.details_with(row.details.counts) } else { draft.details().await };
        let revision = self
            .store
            .revise_sheet((row.id, row.revision), &details, draft.bytes, &draft.lens.data, &draft.imported_at)
            .await?;
        let revision = revision.ok_or(Error::Stale)?;
        self.store.set_present_cases(row.id, draft.catalog.keys()).await?;
        self.catalogs.slot(row.id, revision).get_or_init(async || draft.catalog).await;
        Ok(())
    }

    pub(crate) async fn sheet_row(&self, id: i64) -> Result<SheetRow<Details>> {
        Ok(self.store.sheet(id).await?.ok_or(Missing::Sheet)?)
    }

    pub(crate) async fn open_sheet(&self, id: i64) -> Result<OpenSheet> {
        let mut row = self.sheet_row(id).await?;
        let slot = self.catalogs.slot(id, row.revision);
        let catalog = slot.get_or_try_init(async || {
            let draft = self.noting_problem(id, self.reread(&row, self.lens_of(&row).await?).await).await?;
            self.store.set_present_cases(id, draft.catalog.keys()).await?;
            if !row.details.is_current() {
                row.details.0 = draft.details().await;
                self.store.amend_sheet(id, row.revision, &row.details.0).await?;
            }
            Ok::<_, Error>(draft.catalog)
        });
        let catalog = catalog.await?.clone();
        Ok(OpenSheet { settings: self.settings(row.project).await?, row, catalog })
    }

    /// A new verdict may be that of a case or an environment that has since been removed, and must not count.
    pub(crate) async fn forget_the_departed(&self, sheet: i64) -> Result<()> {
        let open = self.open_sheet(sheet).await?;
        self.store.set_present_cases(sheet, open.catalog.keys()).await?;
        Ok(self.store.forget_environments(open.row.project, &open.settings.environment_ids()).await?)
    }

    /// A sheet that failed to load says so wherever it is listed.
    pub(crate) async fn noting_problem<T>(&self, sheet: i64, loaded: Result<T>) -> Result<T> {
        if let Err(error) = &loaded {
            self.store.set_sheet_problem(sheet, &Text::of(error)).await?;
        }
        loaded
    }

    pub(crate) async fn sheet_view(&self, row: &SheetRow<Details>) -> Result<Sheet> {
        Ok(Sheet {
            id: row.id,
            project: row.project,
            name: row.name.clone(),
            origin: row.details.origin.clone(),
            imported_at: row.imported_at.clone(),
            counts: row.details.counts,
            last_run: self.last_run(row.id).await?,
            standing: self.standing(row.id).await?,
            problem: row.problem.as_deref().map(serde_json::from_str).transpose()?,
        })
    }

    async fn detail(&self, open: &OpenSheet) -> Result<SheetDetail> {
        Ok(SheetDetail {
            sheet: self.sheet_view(&open.row).await?,
            mapping: open.row.details.playbook.mapping.clone(),
            overrides: open
                .settings
                .secrets()
                .mask(open.settings.overrides.get(&open.row.id).cloned().unwrap_or_default()),
            layout: open.catalog.layout(&open.settings.secrets()),
        })
    }

    /// Applies a new name, and compares the sheet as it now is with `old`.
    async fn conclude_change(&self, old: OpenSheet, name: Option<String>) -> Result<SheetChange> {
        if let Some(name) = name {
            self.store.rename_sheet(old.row.id, &name).await?;
        }
        let new = self.open_sheet(old.row.id).await?;
        let detail = self.detail(&new).await?;
        Ok(blocking(move || {
            let changes = rowcall_sheet::changes(old.catalog.cases(), new.catalog.cases());
            let secrets = new.settings.secrets();
            let list = |catalog: &Catalog, indexes| listed(indexes, |index| catalog.heading(index, &secrets));
            SheetChange {
                detail,
                added: list(&new.catalog, changes.added),
                changed: list(&new.catalog, changes.changed.iter().map(|pair| pair.new).collect()),
                removed: list(&old.catalog, changes.removed),
                unchanged: changes.unchanged.len() as u32,
            }
        })
        .await)
    }
}

pub fn listed(indexes: Vec<usize>, heading: impl Fn(usize) -> CaseHeading) -> CaseList {
    CaseList { total: indexes.len() as u32, cases: indexes.into_iter().take(LISTED_CHANGES).map(heading).collect() }
}
