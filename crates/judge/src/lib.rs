//! From a plan and its trace to a verdict. Pure: no browser, clock or model, so any stored run can be judged again.
//!
//! A claim is read at a `moment` of the case. `look` hands it to one of the `readers`, which uses `locate` to find its
//! subject and answers with a `sighting`. The `rules` that all claims share turn that into the claim's outcome, and
//! [`judge`] turns the outcomes into the verdict.

mod acceptance;
pub mod baseline;
mod locate;
mod look;
mod moment;
mod page_words;
mod readers;
mod rules;
mod sighting;
mod wording;

use rowcall_core::{Claim, ClaimResult, Finding, Judgement, Obstacle, Outcome, Plan, Reading, Reason, Taught, Trace};

use crate::moment::Story;
use crate::readers::saved;
use crate::rules::{decide, guess};

pub use crate::moment::acting_step;
pub use crate::page_words::page_words;
pub use crate::readers::identifier::pattern;
pub use crate::readers::saved::{ReadBack, read_back};

/// Rises whenever the same trace could get another verdict.
pub const VERSION: u32 = 4;

pub fn judge(plan: &Plan, trace: &Trace) -> Judgement {
    let story = Story::new(plan, trace);
    let claims: Vec<ClaimResult> = plan.claims.iter().map(|claim| judge_claim(&story, claim)).collect();
    judgement(&story, claims)
}

/// The verdict on claims that are decided already, for when a person has accepted a reading or taken that back.
pub fn conclude(plan: &Plan, trace: &Trace, claims: Vec<ClaimResult>) -> Judgement {
    judgement(&Story::new(plan, trace), claims)
}

/// The first step that pressed or filled something which its words only partly name.
pub fn guessed_step(plan: &Plan, trace: &Trace) -> Option<usize> {
    let story = Story::new(plan, trace);
    (0..trace.steps.len().min(plan.steps.len()))
        .find(|step| matches!(guess::in_step(&story, *step), Some(Finding::Guessed { .. })))
}

fn judgement(story: &Story, claims: Vec<ClaimResult>) -> Judgement {
    let reason = reason(story, &claims);
    Judgement { verdict: reason.verdict(), reason, claims, judge_version: VERSION }
}

fn judge_claim(story: &Story, claim: &Claim) -> ClaimResult {
    let undecided = |outcome, observed| ClaimResult { outcome, observed, place: None };
    match &claim.reading {
        Reading::Note => undecided(Outcome::Unchecked, Finding::Note),
        Reading::Vague => undecided(Outcome::Unknown, Finding::Vague),
        Reading::OffScreen => undecided(Outcome::Unknown, Finding::OffScreen),
        Reading::Unread(words) => undecided(Outcome::Unknown, Finding::Unread(words.clone())),
        Reading::Check(_)
            if claim.step >= story.trace.steps.len() || story.trace.steps.len() > story.plan.steps.len() =>
        {
            undecided(Outcome::Unknown, Finding::NotRun)
        }
        Reading::Check(check) => {
            let result = decide::decide(story, claim, check);
            let sight = story.trace.sights.iter().find(|sight| sight.seen && sight.check == **check);
            match sight.filter(|_| result.outcome == Outcome::Violated && result.observed.is_a_miss()) {
                Some(sight) => undecided(Outcome::Unknown, Finding::SeenByModel(sight.note.clone())),
                None => result,
            }
        }
    }
}

fn reason(story: &Story, results: &[ClaimResult]) -> Reason {
    let Story { plan, trace, .. } = *story;
    // What was to follow from a routine says nothing of the app if the routine was not seen to work.
    let is_premature = |claim: &Claim| {
        matches!(trace.stopped, Some(Reason::StepStopped { obstacle: Obstacle::NotProven { .. }, .. }))
            && claim.taught != Some(Taught::Routine)
            && claim.step + 1 == trace.steps.len()
    };
    let is_a_defect = |(claim, result): &(&Claim, &ClaimResult)| {
        result.outcome == Outcome::Violated && acceptance::is_as_written(plan, claim) && !is_premature(claim)
    };
    let is_its_own = |claim: &Claim| plan.only_a_routine || claim.taught != Some(Taught::Routine);
    let own = plan.claims.iter().zip(results).filter(|(claim, _)| is_its_own(claim));
    let held = own.filter(|(_, result)| result.outcome == Outcome::Holds).count();
    if let Some((claim, result)) = plan.claims.iter().zip(results).find(is_a_defect) {
        let source = claim.source.clone();
        if trace.wrote_before && saved::meets_own_leftovers(plan, trace) {
            return Reason::DataUsedUp { source };
        }
        return Reason::Violated { source, observed: result.observed.clone() };
    }
    if let Some(observed) = trace.calls.first().and_then(|call| call.already_there.clone())
        && plan.only_a_routine
    {
        return Reason::AlreadyThere { observed };
    }
    if let Some(reason) = trace.stopped.is_none().then(|| acceptance::awaited(story, results)).flatten() {
        return reason;
    }
    let undecided = plan.claims.iter().zip(results).filter(|(_, result)| result.outcome == Outcome::Unknown);
    match (&trace.stopped, undecided.min_by_key(|(_, result)| mildness(&result.observed))) {
        (Some(Reason::StepStopped { source, obstacle: Obstacle::Missing { .. } | Obstacle::NotReached { .. } }), _)
            if trace.wrote_before =>
        {
            Reason::DataUsedUp { source: source.clone() }
        }
        (Some(reason), _) => reason.clone(),
        (None, Some((claim, result))) => {
            Reason::Undecided { source: claim.source.clone(), observed: result.observed.clone() }
        }
        (None, None) => match plan.steps.get(trace.steps.len()) {
            Some(step) => Reason::Undecided { source: step.source.clone(), observed: Finding::NotRun },
            None if held == 0 => Reason::NoClaim,
            None => acceptance::borne_out(plan).unwrap_or(Reason::AllHold { claims: held }),
        },
    }
}

/// A held case gives its most serious reason: a sign of a defect before a doubt, and a doubt before a matter of taste.
fn mildness(finding: &Finding) -> u8 {
    match finding {
        Finding::FailedRequest(_)
        | Finding::NotTheIntendedPage(_)
        | Finding::Unsettled
        | Finding::Guessed { .. }
        | Finding::SeenByModel(_) => 0,
        Finding::Unread(_) | Finding::NotIdentified(_) => 2,
        Finding::OffScreen => 3,
        Finding::Vague => 4,
        _ => 1,
    }
}
