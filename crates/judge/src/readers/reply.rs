//! Claims about what a routine's request or command answered.

use rowcall_core::{Check, ClaimResult, Finding, Outcome, Predicate, Reply};
use rowcall_screen::{Case, contains_phrase};

use crate::moment::Moment;
use crate::readers::identifier::{all_in, only_one, pattern};
use crate::sighting::{Answer, Sighting, excerpt};

pub fn decide(moment: &Moment, check: &Check) -> ClaimResult {
    let sighting = match &moment.story.trace.steps[moment.claim.step].activity.reply {
        Some(reply) => look(moment, reply, &check.predicate),
        None => Sighting::maybe(Finding::NotRun),
    };
    let outcome = match sighting.answer {
        Answer::Yes | Answer::No if (sighting.answer == Answer::Yes) != check.negated => Outcome::Holds,
        Answer::Yes | Answer::No => Outcome::Violated,
        Answer::Likely | Answer::Maybe => Outcome::Unknown,
    };
    ClaimResult { outcome, observed: sighting.finding, place: None }
}

fn look(moment: &Moment, reply: &Reply, predicate: &Predicate) -> Sighting {
    let told = || excerpt(&format!("{} {}", reply.status, reply.text.replace("\",\"", "\", \"")));
    let has = |text: &str| {
        let is_in = |value: &String| value.trim() == text || contains_phrase(value, text, Case::Matters);
        is_in(&reply.text) || reply.values().iter().any(is_in)
    };
    match predicate {
        _ if reply.not_found => Sighting::no(Finding::Value(told())),
        _ if !reply.succeeded => Sighting::maybe(Finding::FailedRequest(told())),
        Predicate::Shown => Sighting::yes(Finding::Value(reply.status.clone())),
        Predicate::Says(expected) => match moment.text_of(expected) {
            Some(text) if has(&text) => Sighting::yes(Finding::Shows(text)),
            Some(text) => Sighting::no(Finding::Lacks { text, instead: Some(told()) }),
            None => Sighting::maybe(Finding::NoValue),
        },
        Predicate::Matches(source) => match pattern(source) {
            Ok(pattern) => only_one(&all_in(&pattern, &reply.text), source),
            Err(_) => Sighting::maybe(Finding::Unread(source.clone())),
        },
        _ => Sighting::maybe(Finding::NotIdentified(reply.status.clone())),
    }
}
