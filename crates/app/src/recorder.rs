//! Conducts one run: the engine works in a task of its own, and what it reports is stored behind it.

use std::convert::Infallible;
use std::sync::Arc;

use rowcall_core::{Case, CaseResult, Job, Judgement, Plan, RunSettings, Secrets, Trace};
use rowcall_engine::Memory;
use rowcall_store::{Evidence, Finished, RunLock, blocking, now};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::{self, Receiver};
use tokio_util::sync::CancellationToken;

use crate::log::POLL;
use crate::queue::Ticket;
use crate::view::{RunCase, RunEvent, RunState, Text, Totals};
use crate::{App, Catalog, Error, Result};

/// How far the engine may get ahead of a slow disk before it has to wait.
const BACKLOG: usize = 1024;

/// What a run was asked to do.
pub struct Launch {
    pub settings: RunSettings,
    pub secrets: Secrets,
    pub catalog: Arc<Catalog>,
    /// Each job's case in the catalog.
    pub indexes: Vec<usize>,
    pub jobs: Vec<Job>,
}

/// A result's evidence file: all that showing the case, or judging it again, takes.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub case: Case,
    pub plan: Plan,
    pub judgement: Judgement,
    pub trace: Trace,
    pub pictures: Vec<Picture>,
}

#[derive(Serialize, Deserialize)]
pub struct Picture {
    /// Index into the trace's screens.
    pub screen: usize,
    pub hash: String,
    pub width: i32,
    pub height: i32,
}

#[derive(Default)]
struct Batch {
    results: Vec<Finished<Text>>,
    events: Vec<RunEvent>,
    totals: Totals,
}

impl App {
    pub(crate) async fn conduct(self, sheet: i64, ticket: Ticket, lock: RunLock, launch: Arc<Launch>) {
        let run = lock.run;
        let ending = tokio::select! {
            ending = self.drive(sheet, run, &ticket, launch) => ending,
            never = self.pass_on_stop(run, &ticket.stop) => match never {},
        };
        let (state, problem) = ending.unwrap_or_else(|error| (RunState::Aborted, Some(Text::of(&error))));
        if let Err(error) = self.end_run(run, state, problem).await {
            // Once the lock is dropped, the run shows as interrupted.
            tracing::error!(run, "{error}");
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
        let mut memory: Memory = self.store.memory(sheet).await?;
        let at = now();
        self.store.start_run(run, &at, &RunEvent::RunStarted { at: at.clone() }).await?;
        self.queue.logged.send_replace(());

        let (reports, reported) = mpsc::channel(BACKLOG);
        let (asked, stop) = (launch.clone(), ticket.stop.clone());
        let engine = tokio::spawn(async move {
            (rowcall_engine::run(&asked.settings, &asked.jobs, &mut memory, reports, stop).await, memory)
        });
        let recorded = self.record(sheet, run, &launch, reported).await;
        if recorded.is_err() {
            ticket.stop.cancel();
        }
        let (outcome, memory) = engine.await.map_err(|_| Error::Crashed)?;
        let totals = recorded?;
        self.store.remember(sheet, &memory).await?;
        match outcome {
            Err(reason) => Ok((RunState::Aborted, Some(Text::of(&launch.secrets.mask(reason))))),
            Ok(()) if totals.finished() as usize == launch.jobs.len() => Ok((RunState::Finished, None)),
            Ok(()) if ticket.stop.is_cancelled() => Ok((RunState::Stopped, None)),
            Ok(()) => Err(Error::Crashed),
        }
    }

    /// Stores whatever has piled up in one transaction, until the engine is done.
    async fn record(
        &self,
        sheet: i64,
        run: i64,
        launch: &Arc<Launch>,
        mut reported: Receiver<rowcall_core::RunEvent>,
    ) -> Result<Totals> {
        let mut totals = Totals::default();
        loop {
            let mut reports = Vec::new();
            if reported.recv_many(&mut reports, BACKLOG).await == 0 {
                return Ok(totals);
            }
            let (launch, evidence) = (launch.clone(), self.store.evidence(sheet));
            let batch = blocking(move || {
                let mut batch = Batch { totals, ..Batch::default() };
                reports.into_iter().try_for_each(|report| batch.add(report, &launch, &evidence)).map(|()| batch)
            })
            .await?;
            self.store.advance_run(run, &batch.results, &batch.events).await?;
            self.queue.logged.send_replace(());
            totals = batch.totals;
        }
    }
}

impl Batch {
    fn add(&mut self, report: rowcall_core::RunEvent, launch: &Launch, evidence: &Evidence) -> Result<()> {
        let heading = |job: usize| launch.catalog.heading(launch.indexes[job], &launch.secrets);
        let event = match report {
            rowcall_core::RunEvent::CaseStarted { job, lane } => RunEvent::CaseStarted {
                position: job as u32,
                lane: lane as u32,
                heading: heading(job),
                steps: launch.jobs[job].plan.steps.len() as u32,
            },
            rowcall_core::RunEvent::StepFinished { job, step } => {
                RunEvent::StepFinished { position: job as u32, step: step as u32 }
            }
            rowcall_core::RunEvent::CaseFinished { job, result } => {
                let (position, verdict, millis) = (job as u32, result.judgement.verdict, result.millis);
                let reason = Text::of(&result.judgement.reason);
                let record = evidence.put_json(&launch.record(job, *result, evidence)?)?;
                self.results.push(Finished { position, verdict, reason: reason.clone(), millis, record });
                *self.totals.of(verdict) += 1;
                let (verdict, reason, millis) = (Some(verdict.into()), Some(reason), Some(millis));
                let case = RunCase { position, heading: heading(job), verdict, reason, millis };
                RunEvent::CaseFinished { case, totals: self.totals }
            }
        };
        self.events.push(event);
        Ok(())
    }
}

impl Launch {
    fn record(&self, job: usize, result: CaseResult, evidence: &Evidence) -> Result<Record> {
        let mut pictures = Vec::new();
        for shot in result.screenshots {
            let Ok(size) = imagesize::blob_size(&shot.jpeg) else { continue };
            let (width, height) = (size.width as i32, size.height as i32);
            pictures.push(Picture { screen: shot.screen, hash: evidence.put(&shot.jpeg)?, width, height });
        }
        let case = &self.catalog.cases()[self.indexes[job]];
        Ok(Record {
            // A short password may occur in an id or a hash by chance, and these must stay whole.
            case: Case { id: case.id.clone(), hash: case.hash.clone(), ..self.secrets.mask(case.clone()) },
            plan: result.plan,
            judgement: result.judgement,
            trace: result.trace,
            pictures,
        })
    }
}
