//! How a result joins the golden set, and how it leaves.

use std::collections::HashMap;

use rowcall_core::{Routine, Verdict, Work};
use rowcall_store::{Golden, GoldenOrigin, GoldenRow, RunCaseRow, RunRow, blocking};

use crate::error::PlaybookError;
use crate::results::record::Record;
use crate::results::review::NOTE_LIMIT;
use crate::view::{Confirmation, GoldenCase, GoldenSet, Paging, Retirement};
use crate::{App, Missing, Result};

impl App {
    pub async fn golden_set(&self, sheet: i64, paging: Paging) -> Result<GoldenSet> {
        self.sheet_row(sheet).await?;
        let rows = self.store.golden(sheet).await?;
        let (total, in_force) = (rows.len() as u32, rows.iter().filter(|row| row.retired_at.is_none()).count() as u32);
        let page = rows.into_iter().skip(paging.offset() as usize).take(paging.limit() as usize);
        Ok(GoldenSet { in_force, total, cases: page.map(view).collect::<Result<_>>()? })
    }

    /// A person says that these verdicts are right.
    pub async fn confirm(&self, run: i64, Confirmation { position }: Confirmation) -> Result<GoldenSet> {
        let run = self.run_row(run).await?;
        let mut cases = match position {
            Some(position) => self.store.run_cases_at(&[(run.id, position)]).await?,
            None => self.store.all_run_cases(run.id).await?,
        };
        // A verdict that is golden already gives way only to a retirement.
        let golden = self
            .store
            .golden(run.sheet)
            .await?
            .into_iter()
            .filter(|row| row.retired_at.is_none() && row.case.environment == run.environment);
        let (golden, asked): (HashMap<_, _>, _) =
            (golden.map(|row| (row.case.key, row.case.verdict)).collect(), cases.len());
        let differs = |case: &RunCaseRow| {
            golden
                .get(&case.key)
                .is_some_and(|verdict| case.result.as_ref().is_some_and(|result| result.verdict != *verdict))
        };
        if position.is_some() && cases.iter().any(differs) {
            return Err(PlaybookError::GoldenOtherwise.into());
        }
        cases.retain(|case| !golden.contains_key(&case.key));
        let known = asked - cases.len();
        if known + self.join_golden(&run, cases, None).await? == 0 {
            return Err(PlaybookError::NothingToConfirm.into());
        }
        self.golden_set(run.sheet, Paging::default()).await
    }

    pub async fn retire(&self, sheet: i64, id: i64, Retirement { reason }: Retirement) -> Result<GoldenSet> {
        let mut reason = reason.trim().to_owned();
        if !(1..=NOTE_LIMIT).contains(&reason.chars().count()) {
            return Err(PlaybookError::Reason.into());
        }
        self.settings(self.sheet_row(sheet).await?.project).await?.secrets().mask_text(&mut reason);
        if !self.store.retire_golden(sheet, id, Some(&reason)).await? {
            return Err(Missing::Golden.into());
        }
        self.golden_set(sheet, Paging::default()).await
    }

    /// The result has just been decided by a person.
    pub(crate) async fn confirm_decided(&self, run: i64, position: u32) -> Result<()> {
        let cases = self.store.run_cases_at(&[(run, position)]).await?;
        self.join_golden(&self.run_row(run).await?, cases, None).await.map(drop)
    }

    /// A person's verdict has been taken back, and no longer stands for what is right.
    pub(crate) async fn unconfirm(&self, sheet: i64, environment: u32, key: &str, record: &str) -> Result<()> {
        let golden = self.store.golden_of_case(sheet, environment, key).await?;
        if let Some(golden) =
            golden.filter(|golden| golden.case.verdict != golden.case.judged || golden.case.record == record)
        {
            self.store.retire_golden(sheet, golden.id, None).await?;
        }
        Ok(())
    }

    /// The first case that passes with a routine that was shown stands for its demonstration.
    pub(crate) async fn adopt_demonstrations(&self, run: i64, passed_with: Vec<(String, u32)>) -> Result<()> {
        if passed_with.is_empty() {
            return Ok(());
        }
        let run = self.run_row(run).await?;
        let mut adopted = self.store.demonstrated_routines(run.sheet).await?;
        for (routine, position) in passed_with {
            if adopted.contains(&routine) {
                continue;
            }
            let cases = self.store.run_cases_at(&[(run.id, position)]).await?;
            // One that is golden already, as a known failure perhaps, is not replaced unseen.
            if self.store.golden_of_case(run.sheet, run.environment, &cases[0].key).await?.is_none() {
                self.join_golden(&run, cases, Some(routine.clone())).await?;
                adopted.push(routine);
            }
        }
        Ok(())
    }

    /// Gives how many of them could.
    async fn join_golden(&self, run: &RunRow, cases: Vec<RunCaseRow>, routine: Option<String>) -> Result<usize> {
        let (evidence, environment) = (self.store.evidence(run.sheet).of_run(run.id), run.environment);
        let origin = if routine.is_some() { GoldenOrigin::Demonstrated } else { GoldenOrigin::Confirmed };
        let kept = move |RunCaseRow { key, heading, result, .. }| {
            let result = result.filter(|result| matches!(result.verdict, Verdict::Pass | Verdict::Fail))?;
            let (verdict, judged, record) = (result.verdict, result.judged.unwrap_or(result.verdict), result.record?);
            let kept = Record::load(&evidence, &record).ok()?.keep(&evidence, &record);
            Some(kept.map(|()| Golden {
                key,
                environment,
                origin,
                routine: routine.clone(),
                heading,
                verdict,
                judged,
                record,
            }))
        };
        let golden = blocking(move || cases.into_iter().filter_map(kept).collect::<Result<Vec<_>>>()).await?;
        self.store.add_golden(run.sheet, &golden).await?;
        Ok(golden.len())
    }
}

pub fn was_shown(routine: &Routine) -> bool {
    matches!(&routine.work, Work::Steps { steps } if steps.iter().any(|step| step.element.is_some()))
}

pub fn view(GoldenRow { id, case, added_at, retired_at, retired_for }: GoldenRow) -> Result<GoldenCase> {
    Ok(GoldenCase {
        id,
        heading: serde_json::from_str(&case.heading)?,
        environment: case.environment,
        verdict: case.verdict.into(),
        origin: case.origin.into(),
        added_at,
        retired_at,
        retired_for,
    })
}
