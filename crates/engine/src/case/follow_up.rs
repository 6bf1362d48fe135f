//! Results that come after the page has settled: a job that it polls, a redirect on a long timer.
//!
//! Waiting for all that a write sets off would sit out every toast. So it is done only when a result is still missing.

use std::time::{Duration, Instant};

use rowcall_core::{Check, Finding, Flash, Outcome, Predicate, StepRecord, Target, Timing};
use rowcall_judge::judge;
use rowcall_screen::{LayerKind, Screen};

use crate::case::driver::{Done, Driver};
use crate::target::locate::LONGEST_LOADING;

const LONGEST_JOB: Duration = Duration::from_secs(20);
/// A poll that has changed nothing for this long is the page's own, not a job's.
const LONGEST_STANDSTILL: Duration = Duration::from_secs(8);
const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

impl Driver<'_, '_> {
    /// Tells whether the target came. What came with it is the earlier step's doing, so this step starts from there.
    pub async fn await_target(&mut self, target: &Target) -> Done<bool> {
        if !self.lane.is_following_up().await? {
            return Ok(false);
        }
        let so_far = std::mem::take(&mut self.record);
        let has_come = self.follow_up(|driver, _| !driver.look_up(target).is_missing()).await;
        self.record = StepRecord { before: self.screen_index(), ..so_far };
        has_come
    }

    /// Waits while the page follows up on a write or shows a spinner. `has_come` is given the screen before each change.
    async fn follow_up(&mut self, has_come: impl Fn(&mut Self, &Screen) -> bool) -> Done<bool> {
        let (began, mut changed) = (Instant::now(), Instant::now());
        while began.elapsed() < LONGEST_JOB
            && changed.elapsed() < LONGEST_STANDSTILL
            && (self.lane.is_following_up().await? || self.screen.is_loading() && began.elapsed() < LONGEST_LOADING)
        {
            let before = self.screen.clone();
            tokio::time::sleep(BETWEEN_LOOKS).await;
            self.settle().await?;
            if self.screen.observation() != before.observation() {
                changed = Instant::now();
                if has_come(self, &before) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Lengthens the last step if that brings its results. Otherwise its screen stays the evidence, toast and all.
    pub async fn await_results(&mut self) -> Done {
        let may_come = self.screen.is_loading() || self.lane.is_following_up().await?;
        if !may_come || !self.missing_results().is_some_and(|missing| missing.into_iter().all(can_only_arrive)) {
            return Ok(());
        }
        let (as_settled, aside) = (self.trace.steps.clone(), self.set_aside());
        let start = Screen::new(self.trace.screens[as_settled.last().map_or(0, |step| step.before)].clone());
        let has_come = self.follow_up(|driver, before| {
            driver.record.activity.flashes.extend(toasts_only_on(before, [&start, &driver.screen]));
            let later = driver.finish_record();
            if let Some(step) = driver.trace.steps.last_mut() {
                (step.after, step.millis) = (later.after, step.millis + later.millis);
                step.activity.extend(later.activity);
            }
            driver.missing_results().is_none()
        });
        let has_come = has_come.await;
        if !matches!(has_come, Ok(true)) {
            self.trace.steps = as_settled;
            self.resume(aside);
        }
        has_come.map(drop)
    }

    /// The last step's claims that its screen goes against, or is still loading. Nothing if there are none.
    fn missing_results(&self) -> Option<Vec<&Check>> {
        let results = self.plan.claims.iter().zip(judge(&self.plan, &self.trace).claims);
        let missing = results.filter(|(claim, result)| {
            claim.step + 1 == self.trace.steps.len()
                && (result.outcome == Outcome::Violated || result.observed == Finding::Unsettled)
        });
        Some(missing.filter_map(|(claim, _)| claim.check()).collect::<Vec<_>>()).filter(|checks| !checks.is_empty())
    }
}

/// An error that hides itself, or a clock, would make the others true if only one waited long enough.
fn can_only_arrive(check: &Check) -> bool {
    let is_vague = matches!(check.predicate, Predicate::Gone | Predicate::Empty | Predicate::Changed);
    !check.negated && check.timing != Timing::Stays && !is_vague
}

fn toasts_only_on(screen: &Screen, others: [&Screen; 2]) -> Vec<Flash> {
    let toasts = screen.layers_of(LayerKind::Toast).map(|toast| toast.element);
    let gone = toasts.filter(|toast| !others.iter().any(|other| other.all().text().contains(toast.text())));
    gone.map(|toast| Flash {
        text: toast.text().to_owned(),
        role: toast.node().role.clone(),
        hints: toast.node().hints.clone(),
        floating: true,
        rect: toast.rect(),
    })
    .collect()
}
