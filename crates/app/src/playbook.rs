//! All that one sheet has been taught, and the one way in which it is changed.

pub mod diff;
pub mod file;
mod gate;
pub mod golden;
mod heals;
mod rehearsal;
pub mod sign_off;
mod trial;
mod versions;
pub mod vocabulary;

use rowcall_core::{Answer, Routine, Teaching};
use rowcall_store::{SheetRow, VersionOrigin, now};
use serde::{Deserialize, Serialize};
pub use trial::Trial;

use crate::error::TeachingError;
use crate::sheets::draft::{Details, Draft, Lens};
use crate::view::{Mapping, Origin, Stage, Term};
use crate::{App, Result};

/// An hour.
pub const LONGEST_INTERVAL: f64 = 3600.0;

/// It is stored unsealed, and so holds no secret.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Book {
    pub mapping: Mapping,
    pub vocabulary: Vec<Term>,
    pub notes: String,
    pub stages: Vec<Stage>,
    pub answers: Vec<Answer>,
    /// The project's other sheets may call them too.
    pub routines: Vec<Routine>,
}

/// How a playbook comes to differ.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Edit,
    Import,
    Heal,
    Rollback,
}

impl Lens {
    pub fn mapped(mut self, mapping: Option<Mapping>) -> Self {
        self.playbook.mapping = mapping.unwrap_or(self.playbook.mapping);
        self
    }

    pub fn routines(&self) -> impl Iterator<Item = &Routine> {
        self.playbook.routines.iter().chain(&self.borrowed)
    }

    /// Both give the same cases and plans.
    pub fn reads_like(&self, other: &Self) -> bool {
        let (own, others) = (&self.playbook, &other.playbook);
        (&own.mapping, &own.vocabulary, &self.data) == (&others.mapping, &others.vocabulary, &other.data)
            && callers(self.routines()).eq(callers(other.routines()))
    }

    pub fn checked(self) -> Result<Self> {
        let options = &self.data.options;
        if !(0.0..=LONGEST_INTERVAL).contains(&options.interval_seconds) {
            return Err(TeachingError::Interval.into());
        }
        match options.routine.clone().filter(|name| self.routines().all(|routine| routine.name != *name)) {
            Some(name) => Err(TeachingError::NoRoutine { name }.into()),
            None => Ok(self),
        }
    }
}

fn callers<'r>(routines: impl Iterator<Item = &'r Routine>) -> impl Iterator<Item = (&'r String, &'r Vec<String>)> {
    routines.map(|routine| (&routine.name, &routine.sentences))
}

impl App {
    /// That of a sheet of this project, or of one that is yet to be added.
    pub(crate) async fn lens(&self, project: i64, sheet: Option<&SheetRow<Details>>) -> Result<Lens> {
        let mut others = self.store.sheets::<Details>(project).await?;
        others.retain(|other| sheet.is_none_or(|sheet| sheet.id != other.id));
        let borrowed = others.into_iter().flat_map(|other| other.details.0.playbook.routines).collect();
        Ok(match sheet {
            Some(sheet) => {
                let Details { playbook, version, trial, .. } = sheet.details.0.clone();
                Lens { playbook, version, trial, borrowed, data: self.store.data_rows(sheet.id).await? }
            }
            None => Lens { borrowed, ..Lens::default() },
        })
    }

    pub(crate) async fn lens_of(&self, sheet: &SheetRow<Details>) -> Result<Lens> {
        self.lens(sheet.project, Some(sheet)).await
    }

    pub(crate) fn teaching(&self, lens: &Lens) -> Result<Teaching> {
        Ok(Teaching {
            answers: lens.playbook.answers.clone(),
            routines: lens.routines().cloned().collect(),
            commands: self.commands()?,
        })
    }

    pub(crate) async fn edit_playbook(&self, sheet: i64, edit: impl FnOnce(Book) -> Result<Book>) -> Result<()> {
        self.revise(sheet, None, |lens| Ok(Lens { playbook: edit(lens.playbook)?, ..lens })).await
    }

    pub(crate) async fn revise(
        &self,
        sheet: i64,
        source: Option<(Origin, Vec<u8>)>,
        edit: impl FnOnce(Lens) -> Result<Lens>,
    ) -> Result<()> {
        self.revise_by(Change::Edit, sheet, source, edit).await
    }

    /// Makes the sheet's next revision, with new bytes or with those that it has.
    pub(crate) async fn revise_by(
        &self,
        change: Change,
        sheet: i64,
        source: Option<(Origin, Vec<u8>)>,
        edit: impl FnOnce(Lens) -> Result<Lens>,
    ) -> Result<()> {
        let _editing = self.editing.lock().await;
        let row = self.sheet_row(sheet).await?;
        let old = self.lens_of(&row).await?;
        let new = edit(old.clone())?;
        let draft = match source {
            Some((origin, bytes)) => Draft::read(origin, bytes, new, now()).await?,
            None => self.reread(&row, new).await?,
        };
        self.commit(change, &row, &old, draft).await
    }

    /// Stores the draft if the gate lets it through. A playbook that differs becomes a new version, unless it names its own.
    pub(crate) async fn commit(
        &self,
        change: Change,
        row: &SheetRow<Details>,
        old: &Lens,
        mut draft: Draft,
    ) -> Result<()> {
        draft.catalog.require_cases()?;
        let cleared = match change {
            Change::Rollback => Default::default(),
            _ => self.gate(row, old, &draft).await?,
        };
        if draft.lens.playbook != old.playbook && draft.lens.version == old.version {
            let origin = match change {
                Change::Import => VersionOrigin::Import,
                Change::Heal => VersionOrigin::Heal,
                _ => VersionOrigin::Edit,
            };
            draft.lens.version = self.store.add_version(row.id, origin, &draft.lens.playbook).await?;
        }
        let has_other_callers = !callers(old.routines()).eq(callers(draft.lens.routines()));
        self.store_revision(row, old, draft).await?;
        self.renew_golden(cleared).await?;
        let others = if has_other_callers { self.store.sheets::<Details>(row.project).await? } else { Vec::new() };
        for other in others.iter().filter(|other| other.id != row.id) {
            let lens = self.lens_of(other).await?;
            let draft = self.reread(other, lens.clone()).await?;
            self.store_revision(other, &Lens { borrowed: Vec::new(), playbook: Book::default(), ..lens }, draft)
                .await?;
        }
        Ok(())
    }
}
