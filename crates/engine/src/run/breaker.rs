//! When a case meets a fault that every other would, the run pauses and probes, and then goes on or stops with that one cause.

use std::time::Duration;

use rowcall_core::{Action, Interpretation, Job, Notice, Plan, Reason, Session, Source, Step};
use tokio::sync::RwLock;
use tokio::time::Instant;

use crate::case::{Carried, Start, run_case};
use crate::run::Run;
use crate::run::batch::Reporter;

const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

/// Locked for as long as the run is paused. It counts the faults that have been outlasted.
#[derive(Default)]
pub struct Breaker(RwLock<u32>);

impl Breaker {
    /// Waits while the run is paused.
    pub async fn passed(&self) -> u32 {
        *self.0.read().await
    }
}

impl Run<'_> {
    /// Tells whether the case met a fault that is over now. `outlasted` is as it was when the case began.
    pub async fn outlast(
        &self,
        reason: &Reason,
        job: &Job,
        outlasted: u32,
        reporter: Reporter<'_>,
    ) -> Result<bool, Reason> {
        let Some(probe) = self.probe_for(reason, job) else { return Ok(false) };
        // Sending a refused password again would lock the account.
        if matches!(reason, Reason::PasswordRefused { .. } | Reason::SignInByHand { .. }) {
            return Err(reason.clone());
        }
        let mut over = self.breaker.0.write().await;
        if *over > outlasted || self.gets_through(&probe, reporter).await {
            return Ok(true);
        }
        reporter.notice(Notice::Paused { cause: reason.clone() }).await;
        let (began, mut pause) = (Instant::now(), FIRST_PAUSE);
        loop {
            let left = self.settings.patience.checked_sub(began.elapsed()).ok_or_else(|| reason.clone())?;
            tokio::time::sleep(pause.min(left)).await;
            pause = LONGEST_PAUSE.min(pause * 2);
            if self.gets_through(&probe, reporter).await {
                *over += 1;
                reporter.notice(Notice::Resumed { seconds: began.elapsed().as_secs() }).await;
                return Ok(true);
            }
        }
    }

    /// A case that only opens the app. There is none for a fault that other cases need not meet.
    fn probe_for(&self, reason: &Reason, job: &Job) -> Option<Job> {
        let session = match reason {
            Reason::Unreachable { .. } | Reason::ServerError { .. } | Reason::BrowserFailed { .. } => {
                Session::SignedOut
            }
            Reason::SignInFailed { .. }
            | Reason::SignInFormMissing
            | Reason::PasswordRefused { .. }
            | Reason::SignInByHand { .. }
                if self.sessions.are_all_failing() =>
            {
                job.plan.session.clone()
            }
            _ => return None,
        };
        let plan = Plan { session, steps: vec![Step::new(Source::default(), Action::Look(None))], ..Plan::default() };
        Some(Job {
            plan,
            interpretation: Interpretation { closed: true, ..Interpretation::default() },
            ..Job::default()
        })
    }

    async fn gets_through(&self, probe: &Job, reporter: Reporter<'_>) -> bool {
        self.sessions.allow_another_try();
        let Ok(mut lane) = self.new_lane().await else { return false };
        run_case(self, &mut lane, Reporter { job: None, ..reporter }, probe, Start::Afresh, &mut Carried::default())
            .await
            .trace
            .stopped
            .is_none()
    }
}
