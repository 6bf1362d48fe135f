//! Listing, stopping and clearing runs.

pub mod cause;
pub mod comparison;
pub mod conductor;
pub mod fleet;
pub mod launch;
pub mod log;
pub mod queue;
pub mod schedules;
pub mod selection;
pub mod stages;
pub mod webhooks;

use rowcall_core::Verdict;
use rowcall_store::{RunCaseRow, RunRow};

use crate::results::record::Record;
use crate::view::{
    CaseRun, Cause, Decision, Paging, Run, RunCase, RunCaseFilter, RunCasePage, RunPage, RunState, Text, Totals,
};
use crate::{App, Missing, Result};

const CAUSES: u32 = 20;

impl App {
    pub async fn run(&self, id: i64) -> Result<Run> {
        self.mark_interrupted().await?;
        run_view(self.run_row(id).await?)
    }

    pub async fn runs(&self, sheet: i64, paging: Paging) -> Result<RunPage> {
        self.sheet_row(sheet).await?;
        self.mark_interrupted().await?;
        let rows = self.store.runs(sheet, None, paging.offset(), paging.limit()).await?;
        let runs = rows.into_iter().map(run_view).collect::<Result<_>>()?;
        Ok(RunPage { total: self.store.count_runs(sheet).await?, runs })
    }

    pub async fn stop_run(&self, id: i64) -> Result<Run> {
        match self.queue.place(id) {
            Some(place) => place.stop.cancel(),
            None => self.store.ask_to_stop(id).await?,
        }
        self.run(id).await
    }

    pub async fn run_cases(&self, id: i64, filter: RunCaseFilter, paging: Paging) -> Result<RunCasePage> {
        self.run_row(id).await?;
        let filter = rowcall_store::RunCaseFilter {
            verdict: filter.verdict.map(Verdict::from),
            cause: filter.cause,
            trouble_first: filter.trouble_first.unwrap_or_default(),
        };
        let (total, rows) = self.store.run_cases(id, filter, paging.offset(), paging.limit()).await?;
        Ok(RunCasePage { total, cases: rows.iter().map(run_case).collect::<Result<_>>()? })
    }

    pub async fn causes(&self, run: i64) -> Result<Vec<Cause>> {
        self.run_row(run).await?;
        let causes = self.store.causes(run, CAUSES).await?.into_iter().map(|row| {
            Ok(Cause {
                id: row.first_position,
                text: serde_json::from_str(&row.cause)?,
                verdict: row.verdict.into(),
                cases: row.cases,
            })
        });
        causes.collect()
    }

    /// Approvals and the golden set stay.
    pub async fn clear_runs(&self, sheet: i64) -> Result<()> {
        self.sheet_row(sheet).await?;
        self.mark_interrupted().await?;
        let evidence = self.store.evidence(sheet);
        let needed = move |hash: &str| {
            Ok(evidence.get_json::<Record>(hash)?.map(|record| record.files(hash)).unwrap_or_default())
        };
        Ok(self.store.clear_runs(sheet, needed).await?)
    }

    pub(crate) async fn last_run(&self, sheet: i64) -> Result<Option<Run>> {
        let newest = async || self.store.runs(sheet, None, 0, 1).await.map(|mut rows| rows.pop());
        let mut run = newest().await?;
        if run.as_ref().is_some_and(|run| run.finished_at.is_none()) {
            self.mark_interrupted().await?;
            run = newest().await?;
        }
        run.map(run_view).transpose()
    }

    pub(crate) async fn run_row(&self, id: i64) -> Result<RunRow> {
        Ok(self.store.run(id).await?.ok_or(Missing::Run)?)
    }

    /// Ends the runs whose process died.
    pub(crate) async fn mark_interrupted(&self) -> Result<()> {
        for lock in self.store.abandoned_runs().await? {
            self.end_run(lock.run, RunState::Interrupted, None).await?;
        }
        Ok(())
    }
}

impl Totals {
    pub(crate) fn of(&mut self, verdict: Verdict) -> &mut u32 {
        match verdict {
            Verdict::Pass => &mut self.pass,
            Verdict::Fail => &mut self.fail,
            Verdict::NeedsReview => &mut self.needs_review,
            Verdict::Error => &mut self.error,
        }
    }

    pub fn finished(self) -> u32 {
        self.pass + self.fail + self.needs_review + self.error
    }
}

pub(crate) fn run_view(row: RunRow) -> Result<Run> {
    Ok(Run {
        id: row.id,
        project: row.project,
        sheet: row.sheet,
        state: row.state.into(),
        url: row.url,
        environment: row.environment,
        environment_name: row.environment_name,
        cases: row.cases,
        skipped: row.skipped,
        by_approval: row.by_approval,
        by_hand: row.by_hand,
        earlier_cases: row.earlier_cases,
        earlier_millis: row.earlier_millis,
        totals: Totals { pass: row.pass, fail: row.fail, needs_review: row.needs_review, error: row.error },
        problem: row.problem.as_deref().map(serde_json::from_str).transpose()?,
        notices: serde_json::from_str(&row.notices)?,
        tested: row.tested.as_deref().map(serde_json::from_str).transpose()?,
        model: row.model.as_deref().map(serde_json::from_str).transpose()?,
        created_at: row.created_at,
        started_at: row.started_at,
        finished_at: row.finished_at,
        last_event: row.last_event,
    })
}

pub(crate) fn run_case(row: &RunCaseRow) -> Result<RunCase> {
    let result = row.result.as_ref().map(|_| case_run(row)).transpose()?;
    Ok(RunCase {
        position: row.position,
        heading: serde_json::from_str(&row.heading)?,
        verdict: result.as_ref().map(|result| result.verdict),
        millis: result.as_ref().map(|result| result.millis),
        decision: result.as_ref().and_then(|result| result.decision.clone()),
        since: row
            .result
            .as_ref()
            .filter(|result| result.verdict != Verdict::Pass)
            .and_then(|result| result.since.clone()),
        reason: result.map(|result| result.reason),
    })
}

pub(crate) fn case_run(row: &RunCaseRow) -> Result<CaseRun> {
    let result = row.result.as_ref().ok_or(Missing::Result)?;
    let decision: Option<Decision> = result.decision.as_deref().map(serde_json::from_str).transpose()?;
    let judged = result.reason.as_deref().map(serde_json::from_str).transpose()?;
    Ok(CaseRun {
        run: row.run,
        position: row.position,
        verdict: result.verdict.into(),
        reason: decision.as_ref().map(Text::of).or(judged).unwrap_or_default(),
        decision,
        millis: result.millis,
        finished_at: result.finished_at.clone(),
    })
}
