//! When case after case cannot even start, the run pauses and probes, and then goes on or stops with that one cause.

use std::mem::{Discriminant, discriminant};
use std::sync::Mutex;
use std::time::Duration;

use rowcall_core::{Action, Interpretation, Job, Notice, Plan, Reason, RunEvent, Session, Source, Step};
use tokio::sync::RwLock;
use tokio::time::Instant;

use crate::case::{Carried, Start, run_case};
use crate::run::{Run, lock};

const FAULTS_IN_A_ROW: usize = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Breaker {
    streak: Mutex<Option<(Discriminant<Reason>, usize)>>,
    /// Held for as long as the run is paused. It counts the pauses that are over.
    pauses: RwLock<u32>,
}

impl Breaker {
    /// Waits while the run is paused. Gives how many pauses there have been.
    pub async fn passed(&self) -> u32 {
        *self.pauses.read().await
    }

    /// Tells whether this was one too many.
    fn count(&self, fault: Option<&Reason>) -> bool {
        let mut streak = lock(&self.streak);
        *streak = fault
            .map(discriminant)
            .map(|kind| (kind, streak.filter(|(last, _)| *last == kind).map_or(1, |(_, count)| count + 1)));
        streak.is_some_and(|(_, count)| count >= FAULTS_IN_A_ROW)
    }
}

impl Run<'_> {
    /// Tells whether the case met an outage that is over now. `pauses` is as it was when the case began.
    pub async fn outlast(&self, reason: &Reason, job: &Job, pauses: u32) -> Result<bool, Reason> {
        let probe = self.probe_for(reason, job);
        let is_tripped = self.breaker.count(probe.as_ref().map(|_| reason));
        let Some(probe) = probe else { return Ok(false) };
        if !is_tripped {
            return Ok(self.breaker.passed().await > pauses);
        }
        let mut over = self.breaker.pauses.write().await;
        if *over > pauses {
            return Ok(true);
        }
        // Sending a refused password again would lock the account.
        if matches!(reason, Reason::PasswordRefused { .. } | Reason::SignInByHand { .. }) {
            return Err(reason.clone());
        }
        self.report(RunEvent::Notice(Notice::Paused { cause: reason.clone() }.into())).await;
        let (began, mut pause) = (Instant::now(), FIRST_PAUSE);
        loop {
            let left = self.settings.patience.checked_sub(began.elapsed()).ok_or_else(|| reason.clone())?;
            tokio::time::sleep(pause.min(left)).await;
            pause = LONGEST_PAUSE.min(pause * 2);
            if self.gets_through(&probe).await {
                break;
            }
        }
        *over += 1;
        self.breaker.count(None);
        self.report(RunEvent::Notice(Notice::Resumed { seconds: began.elapsed().as_secs() }.into())).await;
        Ok(true)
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

    async fn gets_through(&self, probe: &Job) -> bool {
        self.sessions.allow_another_try();
        let Ok(mut lane) = self.new_lane().await else { return false };
        run_case(self, &mut lane, None, probe, Start::Afresh, &mut Carried::default()).await.trace.stopped.is_none()
    }
}
