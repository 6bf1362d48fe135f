//! A model never judges: no verdict rests on its word until a person has accepted it.
//!
//! The one exception is a step that it read in the sentence's own words, when a claim that the rules read came true by it.

use rowcall_core::{Claim, ClaimResult, ModelMark, Occasion, Outcome, Plan, Predicate, Reason, Source, Timing};

use crate::decide::look;
use crate::moment::Story;

fn unaccepted(mark: Option<ModelMark>) -> Option<Occasion> {
    mark.filter(|mark| !mark.accepted).map(|mark| mark.occasion)
}

/// Neither the claim nor any step before it is a model's, so a violation is the app's.
pub fn is_as_written(plan: &Plan, claim: &Claim) -> bool {
    let steps = plan.all_steps().take(plan.setup.len() + claim.step + 1).map(|step| step.by_model);
    steps.chain([claim.by_model]).all(|mark| unaccepted(mark).is_none())
}

/// The first sentence whose reading a person must accept.
pub fn awaited(story: &Story, results: &[ClaimResult]) -> Option<Reason> {
    let Story { plan, trace, .. } = *story;
    let reason = |source: &Source, occasion| Reason::Unaccepted { source: source.clone(), occasion };
    let is_contradicted = results.iter().any(|result| result.outcome == Outcome::Violated);
    // The first record of the setup is the opening of the first page.
    let records = trace.setup.iter().skip(1).chain(&trace.steps);
    let step = plan.all_steps().zip(records).enumerate().find_map(|(position, (step, record))| {
        let occasion = unaccepted(step.by_model)?;
        let came_true = |(claim, result): (&Claim, &ClaimResult)| {
            result.outcome == Outcome::Holds
                && unaccepted(claim.by_model).is_none()
                && plan.setup.len() + claim.step >= position
                && was_not_so(story, claim, record.before)
        };
        let is_borne_out =
            occasion == Occasion::Reading && !is_contradicted && plan.claims.iter().zip(results).any(came_true);
        (!is_borne_out).then(|| reason(&step.source, occasion))
    });
    let claim = plan.claims.iter().find_map(|claim| Some(reason(&claim.source, unaccepted(claim.by_model)?)));
    claim.or(step)
}

/// A pass says so if it has a step that a model read.
pub fn borne_out(plan: &Plan) -> Option<Reason> {
    let step = plan.all_steps().find(|step| unaccepted(step.by_model).is_some())?;
    Some(Reason::BorneOut { source: step.source.clone() })
}

/// Whether a claim that holds did not yet on this earlier screen.
fn was_not_so(story: &Story, claim: &Claim, screen: usize) -> bool {
    use Predicate::{Changed, Downloaded, Gone, Limited, Moves, Saved};
    let Some(check) = claim.check().filter(|check| check.timing != Timing::Stays) else { return false };
    // These cannot be read on one screen, and hold only if something happened.
    if matches!(check.predicate, Changed | Downloaded | Gone | Limited { .. } | Moves { .. } | Saved) {
        return !check.negated;
    }
    look(&story.at(claim, screen, claim.step + 1), check).is_yes() == check.negated
}
