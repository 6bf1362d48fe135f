//! A playbook's history. Going back moves a pointer, and nothing is ever removed.

use rowcall_store::VersionRow;

use super::{Book, Change, diff};
use crate::sheets::draft::Lens;
use crate::view::{Diff, Paging, Version, VersionChoice, Versions};
use crate::{App, Missing, Result};

impl App {
    pub async fn versions(&self, sheet: i64, paging: Paging) -> Result<Versions> {
        let open = self.open_sheet(sheet).await?;
        let (total, secrets) = (self.store.newest_version(sheet).await?, open.settings.secrets());
        let mut versions = Vec::new();
        for number in (1..=total).rev().skip(paging.offset() as usize).take(paging.limit() as usize) {
            let VersionRow { parent, origin, created_at, book, .. } = self.version(sheet, number).await?;
            let before = match parent {
                Some(parent) => self.version(sheet, parent).await?.book.0,
                None => Book::default(),
            };
            let diff = diff::between(&before, &book, &secrets);
            versions.push(Version { number, parent, origin: origin.into(), created_at, diff });
        }
        Ok(Versions { current: open.row.details.version, total, versions, trial: self.trial_report(&open).await? })
    }

    pub async fn compare_versions(&self, sheet: i64, before: u32, after: u32) -> Result<Diff> {
        let secrets = self.settings(self.sheet_row(sheet).await?.project).await?.secrets();
        Ok(diff::between(&self.version(sheet, before).await?.book, &self.version(sheet, after).await?.book, &secrets))
    }

    /// One that led up to the present version is the way out of a bad change, and needs no gate.
    pub async fn use_version(&self, sheet: i64, VersionChoice { version }: VersionChoice) -> Result<Versions> {
        let (open, playbook) = (self.open_sheet(sheet).await?, self.version(sheet, version).await?.book.0);
        let mut ancestor = open.row.details.version;
        while ancestor > version {
            ancestor = self.version(sheet, ancestor).await?.parent.unwrap_or_default();
        }
        let change = if ancestor == version { Change::Rollback } else { Change::Edit };
        let chosen = |lens: Lens| {
            let trial = lens.trial.filter(|trial| trial.version != version);
            self.without_faults(&open.settings, Lens { playbook, version, trial, ..lens })
        };
        self.revise_by(change, sheet, None, chosen).await?;
        self.versions(sheet, Paging::default()).await
    }

    pub(crate) async fn version(&self, sheet: i64, number: u32) -> Result<VersionRow<Book>> {
        Ok(self.store.version(sheet, number).await?.ok_or(Missing::Version)?)
    }
}
