//! What another playbook would make of a case that has been recorded, as far as that can be told with no browser.

use rowcall_core::{Answer, Case, Finding, Judgement, Lesson, Plan, Secrets, Taught, Teaching, Trace};
use rowcall_judge::{judge, page_words};
use rowcall_lang::read_beside;

use crate::absence::{under_its_new_name, with_new_names};
use crate::fill::names_in;
use crate::lessons::with_proofs;
use crate::preflight::routines_called;
use crate::topic::{may_be_expected, may_concern};

/// A case as one playbook has it.
#[derive(Clone, Copy)]
pub struct Understood<'a> {
    pub case: &'a Case,
    pub plan: &'a Plan,
    pub teaching: &'a Teaching,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Nothing,
    Claims,
    Steps,
}

/// How much of the case a change of playbook may alter. `as_run` is its recorded plan.
pub fn reach(old: Understood, new: Understood, as_run: &Plan, secrets: &Secrets) -> Reach {
    let deeds = |plan: &Plan| {
        let actions = plan.all_steps().map(|step| step.action.clone()).collect::<Vec<_>>();
        (actions, plan.session.clone(), plan.continues, plan.start.clone(), plan.data.clone())
    };
    let only_in = |one: Understood<'_>, other: Understood<'_>| -> Vec<Answer> {
        let own = one.teaching.answers.iter().filter(|answer| answer.is_for(&one.case.hash));
        let concerns = own.filter(|answer| [as_run, one.plan].iter().any(|plan| concerns(answer, plan, secrets)));
        concerns.filter(|answer| !other.teaching.answers.contains(answer)).cloned().collect()
    };
    let answers = [only_in(old, new), only_in(new, old)].concat();
    let is_a_proof = |answer: &Answer| matches!(answer.lesson, Lesson::Proof { .. });
    if deeds(old.plan) != deeds(new.plan)
        || routines_called(old.plan, old.teaching) != routines_called(new.plan, new.teaching)
        || !answers.iter().all(is_a_proof)
    {
        Reach::Steps
    } else if old.case != new.case || !answers.is_empty() {
        Reach::Claims
    } else {
        Reach::Nothing
    }
}

fn concerns(answer @ Answer { topic, lesson, .. }: &Answer, plan: &Plan, secrets: &Secrets) -> bool {
    match lesson {
        Lesson::Step { .. } | Lesson::Wait { .. } | Lesson::Skip => {
            plan.all_steps().any(|step| may_concern(topic, &secrets.mask(step.clone())) || may_concern(topic, step))
                || plan.claims.iter().any(|claim| under_its_new_name(claim, answer).is_some())
        }
        Lesson::Proof { .. } => may_be_expected(topic, plan, secrets),
        Lesson::Routine { .. } | Lesson::Assume | Lesson::ByHand => false,
    }
}

/// The recording judged by this playbook's claims. There is none where only a run can tell what they are about.
pub fn judged_again(new: Understood, as_run: &Plan, trace: &Trace, secrets: &Secrets) -> Option<(Plan, Judgement)> {
    let read = read_beside(new.case, new.plan, &page_words(trace));
    let last = read.steps.len() - 1;
    let has_the_same_steps = read.steps.len() == as_run.steps.len();
    if as_run.model_marks().next().is_some() || !trace.quoted_labels.is_empty() {
        return None;
    }
    let mut plan = Plan { claims: read.claims, ..as_run.clone() };
    for claim in plan.claims.iter_mut().filter(|_| !has_the_same_steps) {
        claim.step = (claim.step == last).then_some(as_run.steps.len() - 1)?;
    }
    let plan = with_proofs(&plan, Plan::clone, trace, &new.case.hash, &new.teaching.answers, secrets).unwrap_or(plan);
    let mut plan = with_new_names(plan, trace, &new.teaching.answers);
    if !names_in(&plan.claims).is_empty() {
        return None;
    }
    plan.claims.splice(0..0, as_run.claims.iter().filter(|claim| claim.taught == Some(Taught::Routine)).cloned());
    let plan = secrets.mask(plan);
    let judgement = judge(&plan, trace);
    // A run loads the page again, or waits, only for the claims that it has.
    let lacks_a_screen =
        trace.afterwards.is_none() && judgement.claims.iter().any(|claim| claim.observed == Finding::NotReadBack);
    (!lacks_a_screen).then_some((plan, judgement))
}
