//! Starting, stopping and listing runs.

use std::sync::Arc;

use rowcall_core::Verdict;
use rowcall_store::{NewCase, RunCaseRow, RunRow, blocking};

use crate::recorder::Launch;
use crate::settings::Settings;
use crate::view::{Paging, Run, RunCase, RunCaseFilter, RunCasePage, RunInput, RunPage, RunState, Totals};
use crate::{App, Catalog, Error, Missing, Result, Selection, diagnostics};

impl App {
    pub async fn start_run(&self, sheet: i64, input: RunInput) -> Result<Run> {
        self.refresh(sheet).await?;
        let open = self.open_sheet(sheet).await?;
        let selection = input.cases.map_or(Selection::Active, Selection::Keys);
        let launch = self.prepare(&open.settings, open.catalog, selection).await?;
        self.launch(sheet, launch).await
    }

    pub async fn run(&self, id: i64) -> Result<Run> {
        self.mark_interrupted().await?;
        run_view(self.run_row(id).await?)
    }

    pub async fn runs(&self, sheet: i64, paging: Paging) -> Result<RunPage> {
        self.sheet_row(sheet).await?;
        self.mark_interrupted().await?;
        let rows = self.store.runs(sheet, paging.offset(), paging.limit()).await?;
        let runs = rows.into_iter().map(run_view).collect::<Result<_>>()?;
        Ok(RunPage { total: self.store.count_runs(sheet).await?, runs })
    }

    pub async fn stop_run(&self, id: i64) -> Result<Run> {
        if !self.queue.stop(id) {
            self.store.ask_to_stop(id).await?;
        }
        self.run(id).await
    }

    pub async fn run_cases(&self, id: i64, filter: RunCaseFilter, paging: Paging) -> Result<RunCasePage> {
        let mut run = run_view(self.run_row(id).await?)?;
        let verdict = filter.verdict.map(Verdict::from);
        let rows = if verdict.is_none() && filter.trouble_first == Some(true) {
            self.store.run_cases_by_verdict(id, paging.offset(), paging.limit()).await?
        } else {
            self.store.run_cases(id, verdict, paging.offset(), paging.limit()).await?
        };
        let total = verdict.map_or(run.cases, |verdict| *run.totals.of(verdict));
        Ok(RunCasePage { total, cases: rows.into_iter().map(run_case).collect::<Result<_>>()? })
    }

    pub(crate) async fn last_run(&self, sheet: i64) -> Result<Option<Run>> {
        let newest = async || self.store.runs(sheet, 0, 1).await.map(|mut rows| rows.pop());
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

    /// Fetches a Google Sheet anew. The old copy is never run in its place.
    async fn refresh(&self, sheet: i64) -> Result<()> {
        let row = self.sheet_row(sheet).await?;
        let Some(source) = row.details.origin.live_source() else { return Ok(()) };
        let settings = self.settings(row.project).await?;
        let draft = self.draft(&settings, Some(source), row.details.mapping.clone()).await;
        self.revise_sheet(&row, draft.map_err(|cause| Error::NotRefreshed(cause.into()))?).await
    }

    /// Fixes everything that a run will use, so that later edits do not reach it. Nothing is stored yet.
    pub(crate) async fn prepare(
        &self,
        settings: &Settings,
        catalog: Arc<Catalog>,
        selection: Selection,
    ) -> Result<Launch> {
        let secrets = settings.secrets();
        let settings = settings.for_run(&self.machine);
        diagnostics::hide_secrets_of(&settings);
        blocking(move || {
            let (indexes, jobs): (Vec<_>, Vec<_>) = selection.jobs(&catalog)?.into_iter().unzip();
            Ok(Launch { settings, secrets, catalog, indexes, jobs })
        })
        .await
    }

    pub(crate) async fn launch(&self, sheet: i64, launch: Launch) -> Result<Run> {
        let Launch { catalog, secrets, .. } = &launch;
        let case = |&index: &usize| NewCase { key: catalog.key(index), heading: catalog.heading(index, secrets) };
        let cases: Vec<_> = launch.indexes.iter().map(case).collect();
        let lock = self.store.add_run(sheet, &secrets.mask(launch.settings.url.clone()), &cases).await?;
        let id = lock.run;
        tokio::spawn(self.clone().conduct(sheet, self.queue.join(id), lock, launch.into()));
        run_view(self.run_row(id).await?)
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

fn run_view(row: RunRow) -> Result<Run> {
    Ok(Run {
        id: row.id,
        project: row.project,
        sheet: row.sheet,
        state: row.state.into(),
        url: row.url,
        cases: row.cases,
        totals: Totals { pass: row.pass, fail: row.fail, needs_review: row.needs_review, error: row.error },
        problem: row.problem.as_deref().map(serde_json::from_str).transpose()?,
        created_at: row.created_at,
        started_at: row.started_at,
        finished_at: row.finished_at,
        last_event: row.last_event,
    })
}

fn run_case(row: RunCaseRow) -> Result<RunCase> {
    let result = row.result.as_ref();
    Ok(RunCase {
        position: row.position,
        heading: serde_json::from_str(&row.heading)?,
        verdict: result.map(|result| result.verdict.into()),
        reason: result.map(|result| serde_json::from_str(&result.reason)).transpose()?,
        millis: result.map(|result| result.millis),
    })
}
