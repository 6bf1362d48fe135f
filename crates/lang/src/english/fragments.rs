//! The clauses of a brisk writer, which leave out the verb: "Back on the list", "Settings > Add user", "Publish is not".

use super::{function, verb};
use crate::clause::{Clause, Mood, Part, Role};
use crate::phrase::{Amount, Phrase};
use crate::scan;
use crate::words::{Act, Adverb, Form, Function, Meaning, Noun, Outcome, Verb, Word};

/// Reads the text if it is one of these fragments.
pub fn fragment(text: &str, mood: Mood) -> Option<Clause<'_>> {
    match mood {
        Mood::Step if is_reply(text) => Some(Clause::label(text, mood)),
        Mood::Step | Mood::Condition if is_path(text) => Some(Clause { act: None, ..Clause::label(text, mood) }),
        // "… and still Live"
        Mood::Result if text.strip_prefix("still ").is_some_and(|value| value.starts_with(char::is_uppercase)) => {
            let parts = vec![Part::new(Role::Object, &text["still ".len()..])];
            Some(Clause {
                text,
                verb: "is",
                outcome: Some(Outcome::Be),
                adverbs: vec![Adverb::Still],
                parts,
                ..Clause::default()
            })
        }
        Mood::Result => {
            let (outcome, place) = whereabouts(text)?;
            Some(Clause { text, outcome: Some(outcome), parts: vec![Part::new(Role::At, place)], ..Clause::default() })
        }
        _ => None,
    }
}

/// "Yes, delete it" is a button.
pub fn is_reply(text: &str) -> bool {
    text.starts_with("Yes,") || text.starts_with("No,")
}

/// Labels between arrows, with no verb but those in the labels.
pub fn is_path(text: &str) -> bool {
    let stops = crate::steps::segments(text);
    let is_a_label = |stop: &&str| {
        let is_gesture = Verb::at_start(stop).is_some_and(|(verb, rest)| {
            !rest.is_empty() && Noun::of(rest).is_none() && verb.act.is_some_and(|act| act != Act::Command)
        });
        stop.starts_with(|letter: char| !letter.is_ascii_lowercase())
            && verb::finite_verb(stop).is_none()
            && verb::after_actor(stop).is_none_or(|rest| Verb::at_start(rest).is_none())
            && !(is_gesture && std::ptr::eq(*stop, stops[0]))
    };
    stops.len() > 1 && stops.iter().all(is_a_label) && Function::At.after(text).is_none()
}

/// "Back on the list", "Still on the sign-in page".
fn whereabouts(text: &str) -> Option<(Outcome, &str)> {
    let (adverb, rest) = Adverb::at_start(text).filter(|_| verb::finite_verb(text).is_none())?;
    let place = function(Function::At, rest).or(function(Function::To, rest)).filter(|place| !place.is_empty())?;
    match adverb {
        Adverb::Still if scan::is_capitalised(text) => Some((Outcome::Stay, place)),
        Adverb::Again | Adverb::Now if scan::is_capitalised(text) => Some((Outcome::Go, place)),
        _ => None,
    }
}

/// Whether words with no verb are a result of their own, since the verb after them has one subject only.
pub fn stands_alone(left: &str, right: &str) -> bool {
    let is_singular = verb::finite_verb(right).is_some_and(|here| {
        here.starts_with("is") || Verb::at_start(here).is_some_and(|(verb, _)| verb.form == Form::Finite)
    });
    let thing = Phrase::read(left, rowcall_core::Language::En);
    let is_seen = scan::unquote(left).is_some_and(|copy| copy.contains(' '))
        || thing.is_message()
        || Amount::at_start(left).is_some() && thing.is_record();
    let adds_a_name = scan::quotes(right).next().is_some_and(|quote| quote.before.is_empty());
    whereabouts(left).is_some() || is_seen && is_singular && !adds_a_name
}

/// In "Fill in the form and Save", the capital does not make a field of the verb.
pub fn commits(left: &str, right: &str) -> bool {
    use Act::{Change, Clear, Enter, Leave, Select, Tick, TurnOn, Untick, Upload};
    let fills = Verb::at_start(verb::without_opening(left)).is_some_and(|(verb, _)| {
        matches!(verb.act, Some(Enter | Change | Clear | Leave | Select | Tick | Untick | TurnOn | Upload))
    });
    fills && Word::Committing.after(right).is_some_and(|rest| scan::words(rest).count() < 2 && Noun::of(rest).is_none())
}

/// Gives "Publish is not" the verb and the place of the clause before it.
pub fn fill_gaps(clauses: &mut [Clause]) {
    for at in 1..clauses.len() {
        let (before, own) = clauses.split_at_mut(at);
        let (before, own) = (&before[at - 1], &mut own[0]);
        let is_cut_short = [Function::Not, Function::ModalNot, Function::BeNot].iter().any(|not| not.ends(own.text));
        if is_cut_short && own.negated && !before.negated && own.parts.len() == 1 {
            (own.verb, own.act, own.outcome) = (before.verb, before.act, before.outcome);
            own.parts.extend(before.parts.iter().filter(|part| part.role != Role::Subject));
        }
    }
}
