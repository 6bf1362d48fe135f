//! What a run gets from a model around its cases: readings ahead of them, and a look at a screenshot afterwards.

use std::time::Duration;

use futures::{StreamExt, stream};
use rowcall_core::{Case, Interpretation, Job, Judgement, Outcome, Plan, Screenshot, Trace};
use rowcall_interpreter::Interpreter;
use tokio::sync::OnceCell;

const READ_AT_ONCE: usize = 4;

pub struct Help<'a> {
    pub interpreter: Option<&'a Interpreter>,
    readings: Vec<OnceCell<Interpretation>>,
}

impl<'a> Help<'a> {
    pub fn new(interpreter: Option<&'a Interpreter>, jobs: &[Job]) -> Self {
        Self { interpreter, readings: jobs.iter().map(|_| OnceCell::new()).collect() }
    }

    pub async fn read_ahead(&self, jobs: &[Job]) {
        if self.interpreter.is_none() {
            return;
        }
        let read = async |(index, job)| {
            // The lanes share this task, and most cases need no call.
            tokio::task::yield_now().await;
            self.reading(Some(index), job).await;
        };
        stream::iter(jobs.iter().enumerate().map(read).collect::<Vec<_>>())
            .buffer_unordered(READ_AT_ONCE)
            .count()
            .await;
    }

    pub async fn reading(&self, index: Option<usize>, job: &Job) -> Interpretation {
        let known = job.interpretation.clone();
        let Some((interpreter, index)) = self.interpreter.zip(index) else { return known.only_pinned() };
        self.readings[index].get_or_init(|| interpreter.read(&job.case, &job.plan, known)).await.clone()
    }

    /// Each of a case's three repairs may wait its turn, and then be tried three times.
    pub fn longest_repairs(&self) -> Duration {
        self.interpreter.map_or(Duration::ZERO, |interpreter| interpreter.model.connection().deadline() * 12)
    }

    /// What is worth storing.
    pub fn learned(&self, job: &Job, known: Interpretation) -> Option<Interpretation> {
        Some(known).filter(|known| self.interpreter.is_some() && *known != job.interpretation)
    }

    /// Has the model look for what a failed case did not find.
    pub async fn look(&self, case: &Case, judged: Judged<'_>, known: &mut Interpretation) {
        let Judged { plan, trace, judgement, screenshots } = judged;
        let Some(interpreter) = self.interpreter.filter(|_| !known.closed) else { return };
        for (claim, result) in plan.claims.iter().zip(&judgement.claims) {
            let shot = || screenshots.iter().find(|shot| shot.screen == trace.steps[claim.step].after);
            if result.outcome == Outcome::Violated
                && result.observed.is_a_miss()
                && let Some(shot) = shot()
            {
                interpreter.look((case, plan), claim, &shot.jpeg, known).await;
            }
        }
    }
}

pub struct Judged<'a> {
    pub plan: &'a Plan,
    pub trace: &'a Trace,
    pub judgement: &'a Judgement,
    pub screenshots: &'a [Screenshot],
}
