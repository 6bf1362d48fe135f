//! A candidate version takes a share of the cases until it is promoted or dropped.

use std::collections::BTreeMap;
use std::sync::Arc;

use rowcall_core::text::squash;
use rowcall_core::{Case, Job, Teaching};
use rowcall_lang::Callers;
use rowcall_store::now;
use serde::{Deserialize, Serialize};

use super::{Change, diff};
use crate::error::PlaybookError;
use crate::playbook::vocabulary;
use crate::runs::stages::is_among;
use crate::sheets::OpenSheet;
use crate::sheets::catalog::reworded;
use crate::sheets::draft::Lens;
use crate::view::{Figures, Paging, Share, Totals, TrialInput, TrialReport, Versions};
use crate::{App, Catalog, Missing, Result};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub version: u32,
    share: Share,
    started_at: String,
}

/// A trial that is ready for a run.
pub struct Candidate {
    share: Share,
    lens: Lens,
    teaching: Arc<Teaching>,
}

impl App {
    /// Its verdicts are real ones, so the candidate must pass the gate first.
    pub async fn start_trial(&self, sheet: i64, TrialInput { version, share }: TrialInput) -> Result<Versions> {
        let (open, playbook) = (self.open_sheet(sheet).await?, self.version(sheet, version).await?.book.0);
        let in_use = self.lens_of(&open.row).await?;
        if in_use.trial.is_some() {
            return Err(PlaybookError::TrialUnderWay.into());
        }
        if version == in_use.version || playbook.mapping != in_use.playbook.mapping {
            return Err(PlaybookError::NotACandidate.into());
        }
        if !(1..open.catalog.cases().len()).contains(&share.count(&open.catalog)) {
            return Err(PlaybookError::Share.into());
        }
        let candidate = self.without_faults(&open.settings, Lens { playbook, ..in_use.clone() })?;
        self.gate(&open.row, &in_use, &self.reread(&open.row, candidate).await?).await?;
        self.revise(sheet, None, |lens| Ok(Lens { trial: Some(Trial { version, share, started_at: now() }), ..lens }))
            .await?;
        self.versions(sheet, Paging::default()).await
    }

    pub async fn promote_trial(&self, sheet: i64) -> Result<Versions> {
        let open = self.open_sheet(sheet).await?;
        let version = open.row.details.trial.as_ref().ok_or(Missing::Trial)?.version;
        let playbook = self.version(sheet, version).await?.book.0;
        let promoted = |lens| self.without_faults(&open.settings, Lens { playbook, version, trial: None, ..lens });
        self.revise_by(Change::Edit, sheet, None, promoted).await?;
        self.versions(sheet, Paging::default()).await
    }

    pub async fn drop_trial(&self, sheet: i64) -> Result<Versions> {
        self.revise(sheet, None, |mut lens| Ok(lens.trial.take().map(|_| lens).ok_or(Missing::Trial)?)).await?;
        self.versions(sheet, Paging::default()).await
    }

    pub(crate) async fn trial_report(&self, open: &OpenSheet) -> Result<Option<TrialReport>> {
        let (sheet, details) = (open.row.id, &open.row.details);
        let Some(Trial { version, share, started_at }) = details.trial.clone() else { return Ok(None) };
        let mut sums = BTreeMap::from([details.version, version].map(|version| (version, (Totals::default(), 0))));
        for (version, verdict, count, millis) in self.store.figures(sheet, &started_at).await? {
            let (totals, sum) = sums.entry(version).or_default();
            (*totals.of(verdict), *sum) = (count, *sum + millis);
        }
        let figures = |(version, (totals, millis)): (u32, (Totals, u64))| Figures {
            version,
            totals,
            mean_millis: millis / u64::from(totals.finished().max(1)),
        };
        let diff =
            diff::between(&details.playbook, &self.version(sheet, version).await?.book, &open.settings.secrets());
        let cases = share.count(&open.catalog) as u32;
        Ok(Some(TrialReport {
            version,
            share,
            started_at,
            cases,
            diff,
            figures: sums.into_iter().map(figures).collect(),
        }))
    }

    pub(crate) async fn candidate(&self, sheet: Option<i64>, lens: &Lens) -> Result<Option<Candidate>> {
        let Some((sheet, trial)) = sheet.zip(lens.trial.clone()) else { return Ok(None) };
        let lens = Lens { playbook: self.version(sheet, trial.version).await?.book.0, ..lens.clone() };
        Ok(Some(Candidate { teaching: self.teaching(&lens)?.into(), share: trial.share, lens }))
    }
}

impl Candidate {
    /// Gives its share of the jobs its playbook. A row goes with the one that it continues.
    pub fn take(&self, catalog: &Catalog, jobs: &mut [(usize, Job)]) {
        let (terms, callers) = (vocabulary::pairs(&self.lens.playbook.vocabulary), Callers::of(self.lens.routines()));
        let mut is_taken = false;
        for (index, job) in jobs {
            let written = &catalog.cases()[*index];
            is_taken = if job.plan.continues { is_taken } else { self.share.has(written) };
            if is_taken {
                let case = reworded(written, &terms, &callers).unwrap_or_else(|| written.clone());
                *job = Job {
                    plan: rowcall_lang::read(&case),
                    case,
                    teaching: Some(self.teaching.clone()),
                    ..Job::default()
                };
            }
        }
    }
}

impl Share {
    fn has(&self, case: &Case) -> bool {
        match self {
            Self::Percent { percent } => {
                let bucket = case.hash.get(..8).and_then(|start| u32::from_str_radix(start, 16).ok());
                bucket.is_some_and(|bucket| bucket % 100 < u32::from(*percent))
            }
            Self::Values { column: None, values } => is_among(values, case),
            Self::Values { column: Some(column), values } => {
                case.values.iter().any(|(name, value)| squash(name) == squash(column) && values.contains(value))
            }
        }
    }

    fn count(&self, catalog: &Catalog) -> usize {
        catalog.cases().iter().filter(|case| self.has(case)).count()
    }
}
