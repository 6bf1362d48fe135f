//! A model never judges: no verdict rests on its word until a person has accepted it.
//!
//! The one exception is a step that it read in the sentence's own words, when a claim that the rules read came true by it.

use rowcall_core::{
    Claim, ClaimResult, ModelMark, Occasion, Outcome, Plan, Predicate, Reason, Source, Step, Timing, Value,
};
use rowcall_screen::{Case, contains_phrase};

use crate::look::look;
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
    let plan = story.plan;
    let reason = |source: &Source, occasion| Reason::Unaccepted { source: source.clone(), occasion };
    let is_contradicted = results.iter().any(|result| result.outcome == Outcome::Violated);
    let step = plan.all_steps().enumerate().find_map(|(position, step)| {
        let occasion = unaccepted(step.by_model)?;
        let bears_it_out = |(claim, result): (&Claim, &ClaimResult)| {
            result.outcome == Outcome::Holds && claim.by_model.is_none() && came_true_by(story, claim, position, step)
        };
        let is_borne_out =
            occasion == Occasion::Reading && !is_contradicted && plan.claims.iter().zip(results).any(bears_it_out);
        (!is_borne_out).then(|| reason(&step.source, occasion))
    });
    let claim = plan.claims.iter().find_map(|claim| Some(reason(&claim.source, unaccepted(claim.by_model)?)));
    claim.or(step)
}

/// A pass says so if it has a step that a model read.
pub fn borne_out(plan: &Plan) -> Option<Reason> {
    plan.unaccepted_step().map(|step| Reason::BorneOut { source: step.source.clone() })
}

/// A claim that holds was false before the step, and either true right after it or about the very text that it entered.
/// That a later step made it true says nothing of this one.
fn came_true_by(story: &Story, claim: &Claim, position: usize, step: &Step) -> bool {
    use Predicate::{Changed, Downloaded, Gone, Limited, Moves, Saved};
    let Story { plan, trace, .. } = *story;
    // The first record of the setup is the opening of the first page.
    let record = trace.records().nth(position + 1);
    let check =
        claim.check().filter(|check| check.timing != Timing::Stays && plan.setup.len() + claim.step >= position);
    let Some((record, check)) = record.zip(check) else { return false };
    // These cannot be read on one screen, and hold only if their own step did something.
    if matches!(check.predicate, Changed | Downloaded | Gone | Limited { .. } | Moves { .. } | Saved) {
        return !check.negated && story.acting_step(claim.step).is_some_and(|own| plan.setup.len() + own == position);
    }
    let is_so = |screen| look(&story.at(claim, screen, claim.step + 1), check).is_yes() != check.negated;
    let is_about = |text| !check.negated && contains_phrase(&claim.source.text, text, Case::Ignored);
    let is_its_own = plan.setup.len() + claim.step == position;
    !is_so(record.before)
        && (is_its_own || is_so(record.after) || step.action.value().and_then(Value::literal).is_some_and(is_about))
}
