//! Conducts one run: the engine works in a task of its own, and what it reports is stored behind it.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;

use rowcall_core::{CaseResult, Reason, Verdict};
use rowcall_engine::Memory;
use rowcall_fleet::Dispatch;
use rowcall_interpreter::Interpreter;
use rowcall_model::Model;
use rowcall_store::{BaselineRow, Evidence, Finished, RunLock, blocking, now};
use tokio::sync::mpsc::{self, Receiver};
use tokio_util::sync::CancellationToken;

use crate::model::interpretations::rests_on_an_answer;
use crate::playbook::golden::was_shown;
use crate::projects::environments::Destination;
use crate::results::baselines::{self, Comparison};
use crate::results::record::{Picture, Record};
use crate::runs::cause;
use crate::runs::launch::Launch;
use crate::runs::log::POLL;
use crate::runs::queue::{Place, Ticket};
use crate::runs::run_view;
use crate::view::{Decision, RunCase, RunEvent, RunState, Text, Totals};
use crate::{App, Error, Result};

/// How far the engine may get ahead of a slow disk before it has to wait.
const BACKLOG: usize = 1024;

struct Batch {
    launch: Arc<Launch>,
    evidence: Evidence,
    baselines: Vec<BaselineRow>,
    totals: Totals,
    results: Vec<Finished<Text>>,
    events: Vec<RunEvent>,
}

impl App {
    pub(crate) async fn conduct(self, sheet: i64, ticket: Ticket, lock: RunLock, launch: Arc<Launch>) {
        let run = lock.run;
        let ending = tokio::select! {
            ending = self.drive(sheet, run, &ticket, launch) => ending,
            never = self.pass_on_stop(run, &ticket.place.stop) => match never {},
        };
        let (state, problem) = ending.unwrap_or_else(|error| (RunState::Aborted, Some(Text::of(&error))));
        if let Err(error) = self.end_run(run, state, problem).await {
            // Once the lock is dropped, the run shows as interrupted.
            tracing::error!(run, "{error}");
        }
        drop(lock);
        if let Err(error) = self.tell_of_run(run).await.and(self.tidy_up(sheet).await) {
            tracing::warn!(run, "{error}");
        }
    }

    pub(crate) async fn end_run(&self, run: i64, state: RunState, problem: Option<Text>) -> Result<()> {
        let event = RunEvent::RunFinished { state, problem: problem.clone() };
        self.store.end_run(run, state.into(), problem.as_ref(), &event).await?;
        self.queue.logged.send_replace(());
        Ok(())
    }

    /// Another process that shares the data folder can ask for a stop only through the database.
    async fn pass_on_stop(&self, run: i64, stop: &CancellationToken) -> Infallible {
        loop {
            tokio::time::sleep(POLL).await;
            if self.run_row(run).await.is_ok_and(|row| row.stop_asked) {
                stop.cancel();
            }
        }
    }

    async fn drive(
        &self,
        sheet: i64,
        run: i64,
        ticket: &Ticket,
        launch: Arc<Launch>,
    ) -> Result<(RunState, Option<Text>)> {
        if !ticket.turn().await {
            return Ok((RunState::Stopped, None));
        }
        let at = now();
        self.store.start_run(run, &at, &RunEvent::RunStarted { at: at.clone() }).await?;
        self.queue.logged.send_replace(());
        let interpreter = self.interpreter_for(run, &launch).await?.map(Arc::new);
        let mut first = 0;
        for stage in launch.staging.of_jobs.chunk_by(PartialEq::eq) {
            if let Some(blockage) = self.blockage(run, &launch, first).await? {
                return Ok((RunState::Blocked, Some(blockage)));
            }
            let (outcome, finished) =
                self.run_stage(sheet, run, ticket, &launch, first..first + stage.len(), &interpreter).await?;
            match outcome {
                Err(reason) => return Ok((RunState::Aborted, Some(Text::of(&launch.secrets.mask(reason))))),
                Ok(()) if finished == stage.len() => first += finished,
                Ok(()) if ticket.place.stop.is_cancelled() => return Ok((RunState::Stopped, None)),
                Ok(()) => return Err(Error::Crashed),
            }
        }
        Ok((RunState::Finished, None))
    }

    /// Gives how the engine ended, and how many of the jobs it finished.
    async fn run_stage(
        &self,
        sheet: i64,
        run: i64,
        ticket: &Ticket,
        launch: &Arc<Launch>,
        jobs: Range<usize>,
        interpreter: &Option<Arc<Interpreter>>,
    ) -> Result<(std::result::Result<(), Reason>, usize)> {
        let mut memory: Memory = self.store.memory(sheet).await?;
        let (reports, reported) = mpsc::channel(BACKLOG);
        let model = interpreter.as_ref().map(|interpreter| &interpreter.model);
        let (asked, place, helper, first) = (launch.clone(), ticket.place.clone(), interpreter.clone(), jobs.start);
        let name = format!("{}{run}s{}", launch.destination.settings.unique, launch.staging.of_jobs[first]);
        let (on_fleet, key) = (name.clone(), self.store.secret_for(&name));
        let engine = tokio::spawn(async move {
            let cases: Vec<String> =
                asked.indexes[jobs.clone()].iter().map(|index| asked.catalog.key(*index).into()).collect();
            let (Destination { settings, environment, .. }, jobs) = (&asked.destination, &asked.jobs[jobs]);
            let Place { audience, stop, .. } = place;
            let outcome = match &asked.fleet {
                Some(joined) => {
                    let dispatch = Dispatch {
                        run: &on_fleet,
                        key: &key,
                        tags: &environment.conditions.tags,
                        settings,
                        jobs,
                        cases: &cases,
                    };
                    joined.fleet.run(&dispatch, &mut memory, reports, audience, stop).await
                }
                None => {
                    rowcall_engine::run(settings, jobs, &mut memory, helper.as_deref(), reports, audience, stop).await
                }
            };
            (outcome, memory)
        });
        let recorded = self.record(sheet, run, launch, first, model, reported).await;
        if recorded.is_err() {
            ticket.place.stop.cancel();
        }
        let (outcome, memory) = engine.await.map_err(|_| Error::Crashed)?;
        let finished = recorded?;
        // Without its broker, the run is left there to be resumed.
        if let Some(joined) = launch.fleet.as_ref().filter(|_| !matches!(outcome, Err(Reason::FleetLost { .. }))) {
            joined.fleet.clear(&name).await;
        }
        self.store.remember(sheet, &memory).await?;
        if let Some(model) = model {
            self.account_for(run, model, false).await?;
        }
        Ok((outcome, finished))
    }

    /// Stores whatever has piled up in one transaction, until the engine is done. Returns how many cases finished.
    async fn record(
        &self,
        sheet: i64,
        run: i64,
        launch: &Arc<Launch>,
        first: usize,
        model: Option<&Model>,
        mut reported: Receiver<rowcall_core::RunEvent>,
    ) -> Result<usize> {
        let mut finished = 0;
        loop {
            let mut reports = Vec::new();
            if reported.recv_many(&mut reports, BACKLOG).await == 0 {
                return Ok(finished);
            }
            // Each is let go once the batch is stored.
            let mut receipts = Vec::new();
            for report in &mut reports {
                report.job_mut().into_iter().for_each(|job| *job += first);
                match report {
                    rowcall_core::RunEvent::CaseStarted { receipt, .. } => receipts.extend(receipt.take()),
                    rowcall_core::RunEvent::Notice(notice) => {
                        self.store.add_notice(run, &launch.secrets.mask(Text::of(&**notice))).await?
                    }
                    _ => {}
                }
            }
            let results = reports.iter_mut().filter_map(|report| match report {
                rowcall_core::RunEvent::CaseFinished { job, result } => Some((*job, &mut **result)),
                _ => None,
            });
            let mut results: Vec<_> = results.collect();
            // Before the results, since one may be accepted as soon as it is stored.
            for (job, result) in &mut results {
                self.keep_interpretation(sheet, &launch.jobs[*job], result).await?;
            }
            if let Some(model) = model.filter(|_| !results.is_empty()) {
                self.account_for(run, model, results.iter().any(|(_, result)| rests_on_an_answer(result))).await?;
            }
            let keys: Vec<_> = results.iter().map(|(job, _)| launch.catalog.key(launch.indexes[*job])).collect();
            finished += keys.len();
            // Both are read anew, since a person may be reviewing while the run goes on.
            let (baselines, totals) = match keys.is_empty() {
                true => Default::default(),
                false => (
                    self.store
                        .baselines_for(sheet, launch.destination.environment.id, &launch.destination.profile, &keys)
                        .await?,
                    run_view(self.run_row(run).await?)?.totals,
                ),
            };
            let shown =
                results.iter().flat_map(|(job, result)| launch.demonstrations_borne_out(*job, result)).collect();
            let evidence = self.store.evidence(sheet).of_run(run);
            let mut batch =
                Batch { launch: launch.clone(), evidence, baselines, totals, results: Vec::new(), events: Vec::new() };
            let batch =
                blocking(move || reports.into_iter().try_for_each(|report| batch.add(report)).map(|()| batch)).await?;
            self.store.advance_run(run, &batch.results, &batch.events).await?;
            drop(receipts);
            self.adopt_demonstrations(run, shown).await?;
            self.queue.logged.send_replace(());
        }
    }

    async fn tidy_up(&self, sheet: i64) -> Result<()> {
        self.forget_the_departed(sheet).await?;
        let settings = self.settings(self.sheet_row(sheet).await?.project).await?;
        Ok(self.store.remove_old_evidence(sheet, settings.kept_runs()).await?)
    }
}

impl Launch {
    /// The shown routines that a case has passed with, each with the case's position. A trial proves nothing of those in use.
    fn demonstrations_borne_out(&self, job: usize, result: &CaseResult) -> Vec<(String, u32)> {
        let counts = result.judgement.verdict == Verdict::Pass && self.jobs[job].teaching.is_none();
        let done = result.trace.calls.iter().filter(|call| counts && call.already_there.is_none());
        let shown =
            done.filter(|call| self.destination.settings.teaching.routine(&call.routine).is_some_and(was_shown));
        shown.filter_map(|call| Some((call.routine.clone(), self.positions[job]?))).collect()
    }
}

impl Batch {
    fn add(&mut self, report: rowcall_core::RunEvent) -> Result<()> {
        use rowcall_core::RunEvent::{CaseFinished, CaseStarted, Notice, StepFinished};
        let job = match &report {
            CaseStarted { job, .. } | StepFinished { job, .. } | CaseFinished { job, .. } => *job,
            Notice(notice) => {
                self.events.push(RunEvent::Notice { text: self.launch.secrets.mask(Text::of(&**notice)) });
                return Ok(());
            }
        };
        let launch = self.launch.clone();
        let Some(position) = launch.positions[job] else { return Ok(()) };
        let heading = || launch.catalog.heading(launch.indexes[job], &launch.secrets);
        let event = match report {
            CaseStarted { lane, .. } => RunEvent::CaseStarted {
                position,
                lane: lane as u32,
                heading: heading(),
                steps: launch.jobs[job].plan.steps.len() as u32,
            },
            Notice(_) => return Ok(()),
            StepFinished { step, .. } => RunEvent::StepFinished { position, step: step as u32 },
            CaseFinished { result, .. } => {
                let (finished, decision) = self.finish(job, position, *result)?;
                let verdict = if decision.is_some() { Verdict::Pass } else { finished.verdict };
                *self.totals.of(verdict) += 1;
                let reason = Some(decision.as_ref().map_or_else(|| finished.reason.clone(), Text::of));
                let case = RunCase {
                    position,
                    heading: heading(),
                    verdict: Some(verdict.into()),
                    reason,
                    millis: Some(finished.millis),
                    decision,
                    since: None,
                };
                self.results.push(finished);
                RunEvent::CaseFinished { case, totals: self.totals }
            }
        };
        self.events.push(event);
        Ok(())
    }

    fn finish(&self, job: usize, position: u32, result: CaseResult) -> Result<(Finished<Text>, Option<Decision>)> {
        let (millis, needs) = (result.millis, result.needs.clone());
        let record = self.record(job, result)?;
        let mut finished = Finished {
            position,
            verdict: record.judgement.verdict,
            reason: Text::of(&record.judgement.reason),
            cause: cause::of(&record, &self.launch.destination.settings.url),
            fingerprint: cause::fingerprint(&record.judgement.reason),
            version: Some(self.launch.versions[job]),
            needs,
            millis,
            record: self.evidence.put_json(&record)?,
            baseline: None,
        };
        let key = self.launch.catalog.key(self.launch.indexes[job]);
        let Some(baseline) = self.baselines.iter().find(|baseline| baseline.key == key) else {
            return Ok((finished, None));
        };
        match baselines::compare(baseline, &record, &self.evidence) {
            Some(Comparison::Same) => finished.baseline = Some(baseline.id),
            Some(Comparison::Drifted(reason)) => finished.reason = reason,
            None => {}
        }
        let decision = finished.baseline.map(|_| Decision::Approval { at: baseline.approved_at.clone() });
        Ok((finished, decision))
    }

    fn record(&self, job: usize, result: CaseResult) -> Result<Record> {
        let mut pictures = Vec::new();
        for shot in &result.screenshots {
            let Ok(size) = imagesize::blob_size(&shot.jpeg) else { continue };
            let (width, height) = (size.width as i32, size.height as i32);
            pictures.push(Picture { screen: shot.screen, hash: self.evidence.put(&shot.jpeg)?, width, height });
        }
        Ok(Record::of(&self.launch.jobs[job], result, pictures, &self.launch.secrets))
    }
}
