//! What a person has said to go by another name on a page is not absent there while that name shows.

use rowcall_core::text::squash;
use rowcall_core::{Answer, Check, Claim, Lesson, Plan, Predicate, Reading, Target, Taught, TopicKind, Trace, Value};
use rowcall_screen::Screen;

use crate::topic::place_of;

/// The plan with a second claim of absence, under the new name, for each that names a renamed element.
pub fn with_new_names(mut plan: Plan, trace: &Trace, answers: &[Answer]) -> Plan {
    let renamed = |claim: &Claim| {
        let page = || Some(place_of(&Screen::new(trace.screens[trace.steps.get(claim.step)?.after].clone())));
        let check = answers.iter().rev().find_map(|answer| {
            under_its_new_name(claim, answer).filter(|_| page().as_ref() == Some(&answer.topic.page))
        })?;
        Some(Claim { reading: Reading::Check(check.into()), taught: Some(Taught::Answer), ..claim.clone() })
    };
    let added: Vec<Claim> = plan.claims.iter().filter_map(renamed).collect();
    plan.claims.extend(added);
    plan
}

/// There is none unless the claim is that what the answer is about is absent.
pub fn under_its_new_name(claim: &Claim, Answer { topic, lesson, .. }: &Answer) -> Option<Check> {
    let Lesson::Step { element: Some(element), .. } = lesson else { return None };
    let check = claim.check().filter(|_| topic.kind == TopicKind::Element && claim.taught.is_none())?;
    let (old, new) = (squash(&topic.phrase), squash(&element.name));
    let is_the_old = |words: &str| !new.is_empty() && new != old && squash(words) == old;
    let is_named = check.subject.spellings().any(is_the_old);
    match (&check.predicate, check.negated) {
        (Predicate::Shown, true) if is_named => {
            let subject =
                Target { name: Some(element.name.clone()), uncut: Vec::new(), quoted: true, ..check.subject.clone() };
            Some(Check { subject, ..check.clone() })
        }
        (Predicate::Says(text), true) if text.literal().is_some_and(is_the_old) => {
            Some(Check { predicate: Predicate::Says(Value::Quoted(element.name.clone())), ..check.clone() })
        }
        _ => None,
    }
}
