//! One lane's work on a case and the rows that continue it.

use std::ops::Range;
use std::time::Duration;

use futures::channel::oneshot;
use rowcall_browser::Lane;
use rowcall_core::{CaseResult, Job, Notice, Reason, RunEvent, Verdict};
use tokio::sync::mpsc::Sender;
use tokio::time::Instant;

use crate::case::{Carried, Start, masked, run_case};
use crate::run::Run;

const BETWEEN_FRAMES: Duration = Duration::from_millis(200);

/// A lane, and its tab while that is good for another case.
pub struct Bench {
    number: usize,
    pub(crate) warm: Option<Lane>,
}

/// Where one case's progress is told.
#[derive(Clone, Copy)]
pub struct Reporter<'a> {
    pub events: &'a Sender<RunEvent>,
    /// Among the run's jobs. A clean-up has none.
    pub job: Option<usize>,
}

impl Bench {
    pub fn new(number: usize) -> Self {
        Self { number, warm: None }
    }

    fn keep(&mut self, lane: Lane, reason: &Reason) {
        self.warm = (!matches!(
            reason,
            Reason::PageCrashed
                | Reason::PageHung
                | Reason::BrowserFailed { .. }
                | Reason::PageTooLarge
                | Reason::OwnStudio
        ))
        .then_some(lane);
    }
}

impl Reporter<'_> {
    pub async fn tell(self, event: RunEvent) {
        // Nobody listening is no reason to stop.
        self.events.send(event).await.ok();
    }

    pub async fn notice(self, notice: Notice) {
        self.tell(RunEvent::Notice(notice.into())).await;
    }
}

impl Run<'_> {
    pub async fn play_batch(
        &self,
        bench: &mut Bench,
        jobs: &[Job],
        batch: Range<usize>,
        events: &Sender<RunEvent>,
    ) -> Result<(), Reason> {
        let (mut start, mut carried) = (Start::Afresh, Carried::default());
        for index in batch {
            let (job, reporter) = (&jobs[index], Reporter { events, job: Some(index) });
            let outlasted = self.breaker.passed().await;
            self.announce(index, job, bench.number, reporter).await;
            let mut result = self.attempt(bench, job, reporter, start, &mut carried).await?;
            let outage = self.outlast(&result.judgement.reason, job, outlasted, reporter).await;
            // One that had begun may have written, so it keeps its result whatever follows.
            if result.trace.setup.is_empty() && outage.clone()? {
                result = self.attempt(bench, job, reporter, start, &mut carried).await?;
            }
            let is_a_models_word = result.judgement.verdict != Verdict::Pass && result.plan.unaccepted_step().is_some();
            start = if result.trace.stopped.is_none() && !is_a_models_word {
                Start::WhereTheLastEnded
            } else {
                Start::Never
            };
            let result = if self.is_judged_elsewhere { result } else { masked(job, result, &self.secrets) };
            reporter.tell(RunEvent::CaseFinished { job: index, result: result.into() }).await;
            outage?;
        }
        self.clean_up(bench, carried.clean_ups, Reporter { events, job: None }).await
    }

    async fn attempt(
        &self,
        bench: &mut Bench,
        job: &Job,
        reporter: Reporter<'_>,
        start: Start,
        carried: &mut Carried,
    ) -> Result<CaseResult, Reason> {
        let mut lane = self.warm_or_new(&mut bench.warm).await?;
        let viewer = lane.viewer();
        let result = tokio::select! {
            result = run_case(self, &mut lane, reporter, job, start, carried) => result,
            never = self.audience.show(bench.number, viewer, BETWEEN_FRAMES) => match never {},
        };
        bench.keep(lane, &result.judgement.reason);
        if self.ends_the_run(&result.judgement.reason) { Err(result.judgement.reason) } else { Ok(result) }
    }

    /// A data row waits for its turn, and then until its start is on record.
    async fn announce(&self, index: usize, job: &Job, lane: usize, reporter: Reporter<'_>) {
        if job.case.values.is_empty() {
            return reporter.tell(RunEvent::CaseStarted { job: index, lane, receipt: None }).await;
        }
        let mut turn = self.next_data_row.lock().await;
        tokio::time::sleep_until(*turn).await;
        let (receipt, stored) = oneshot::channel();
        reporter.tell(RunEvent::CaseStarted { job: index, lane, receipt: Some(receipt) }).await;
        stored.await.ok();
        *turn = Instant::now() + self.settings.interval;
    }

    /// What was made last is undone first.
    async fn clean_up(
        &self,
        bench: &mut Bench,
        jobs: Vec<Result<Job, Box<Notice>>>,
        reporter: Reporter<'_>,
    ) -> Result<(), Reason> {
        for job in jobs.into_iter().rev() {
            let job = match job {
                Ok(job) => job,
                Err(notice) => {
                    reporter.notice(*notice).await;
                    continue;
                }
            };
            let mut lane = self.warm_or_new(&mut bench.warm).await?;
            let reason = run_case(self, &mut lane, reporter, &job, Start::Afresh, &mut Carried::default())
                .await
                .judgement
                .reason;
            bench.keep(lane, &reason);
            // One that only reads needs no proof.
            if reason.verdict() != Verdict::Pass && reason != Reason::NoClaim {
                reporter.notice(Notice::CleanUpFailed { routine: job.case.routine.unwrap_or_default(), reason }).await;
            }
        }
        Ok(())
    }
}
