//! A brisk writer's clauses, which leave out the verb: "Back on the list", "Settings > Add user", "Publish is not".

use rowcall_core::{Kind, Language};

use super::{function, verb};
use crate::clause::{Clause, Mood, Part, Role};
use crate::phrase::{Amount, Phrase};
use crate::scan;
use crate::words::{Act, Adverb, Form, Function, Mark, Meaning, Noun, Order, Outcome, Verb, Word};

/// Reads the text if it is one of these fragments.
pub fn fragment(text: &str, mood: Mood) -> Option<Clause<'_>> {
    match mood {
        Mood::Step if is_reply(text) || is_control(text) => Some(Clause::label(text, mood)),
        Mood::Step | Mood::Condition if is_path(text) => Some(Clause { act: None, ..Clause::label(text, mood) }),
        // "… and still Live"
        Mood::Result
            if text.strip_prefix("still ").is_some_and(|value| value.starts_with(char::is_uppercase))
                || matches!(text, "Still on" | "Still off") =>
        {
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
        // "Type: Damage" names a field.
        Mood::Step
            if scan::pair(text).is_some_and(|(key, _)| Word::Field.is(key) || Noun::Ui(Kind::SearchBox).is(key)) =>
        {
            Some(Clause { act: None, ..Clause::label(text, mood) })
        }
        Mood::Step => setting(text),
        Mood::Result => match whereabouts(text) {
            Some((outcome, place)) => Some(Clause {
                text,
                outcome: Some(outcome),
                parts: vec![Part::new(Role::At, place)],
                ..Clause::default()
            }),
            None => statement(text),
        },
        _ => None,
    }
}

/// "Trash icon on #107".
pub fn is_control(text: &str) -> bool {
    let thing = Phrase::read(text, Language::En);
    let is_pressed = thing.is(Kind::Icon) || thing.is_called(Word::Picture);
    is_pressed
        && Verb::at_start(text).is_none_or(|(verb, _)| verb.act.is_none())
        && verb::after_actor(text).is_none()
        && scan::is_capitalised(text)
        && Function::at_start(text).is_none()
        && scan::words(thing.name).count() < 3
        && !is_path(text)
        && verb::finite_verb(text).is_none()
}

/// "Page size to 50", "name it urgent".
fn setting(text: &str) -> Option<Clause<'_>> {
    let named = Word::Christening.after(text).map(|name| ("name", name));
    let (field, value) = named.or(text.split_once(" to ").filter(|(field, value)| {
        value.parse::<u32>().is_ok() && scan::words(field).all(|word| Verb::of(word).is_none())
    }))?;
    let parts = vec![Part::new(Role::Object, field), Part::new(Role::To, value)];
    Some(Clause { text, verb: "set", act: Some(Act::Change), parts, ..Clause::default() })
}

/// "Oldest first", "Just A and B", "Owner now Ann", "Ann in the list", "Bob not", "empty table".
pub fn statement(text: &str) -> Option<Clause<'_>> {
    let read = |outcome, parts| {
        Some(Clause { text, verb: "is", outcome: Some(outcome), describes: true, parts, ..Clause::default() })
    };
    let subject = |text| Part::new(Role::Subject, text);
    if verb::finite_verb(text).is_some() {
        return None;
    }
    if Order::of(text).is_some() {
        return read(Outcome::Sort, vec![Part::new(Role::Object, text)]);
    }
    if let Some(name) = text.strip_suffix(" not").filter(|name| scan::words(name).all(scan::is_capitalised)) {
        return read(Outcome::Show, vec![subject(name)]).map(|clause| Clause { negated: true, ..clause });
    }
    if let Some(list) = Mark::Empty.after(text).filter(|list| Noun::Ui(Kind::List).is(list)) {
        return read(Outcome::Empty, vec![subject(list)]);
    }
    if let Some((field, value)) = text.split_once(" now ").filter(|(_, value)| !value.starts_with(char::is_lowercase)) {
        return read(Outcome::Be, vec![subject(field), Part::new(Role::Object, value)]);
    }
    if Mark::Only.after(text).is_some_and(|names| names.starts_with(char::is_uppercase) && !names.contains('\''))
        && scan::words(text).all(|word| Verb::of(word).is_none_or(|verb| verb.form != Form::Past))
    {
        return read(Outcome::List, vec![subject(text)]);
    }
    if let Some(name) = Word::AtTheTop.before(text).filter(|name| is_a_name(name)) {
        return read(Outcome::Be, vec![subject(name), Part::new(Role::Object, "first")]);
    }
    let (name, place) =
        text.split_once(" in ").filter(|(name, place)| is_a_name(name) && Noun::at_end(place).is_some())?;
    read(Outcome::Show, vec![subject(name), Part::new(Role::At, place)])
}

fn is_a_name(text: &str) -> bool {
    !text.is_empty()
        && !text.starts_with(char::is_lowercase)
        && Noun::at_end(text).is_none()
        && !text.contains([',', '"'])
        && scan::words(text).skip(1).all(|word| Verb::of(word).is_none())
}

/// Whether what follows a comma is a result of its own: "…, Next disabled", '…, toast "Saved"'.
pub fn is_another_result(left: &str, right: &str) -> bool {
    let is_one = |text: &str| {
        let thing = Phrase::read(text, Language::En);
        statement(text).is_some()
            || thing.quoted && thing.is_message()
            || verb::has_verb(text, Mood::Result)
                && text.contains(' ')
                && !verb::starts_with_result(text)
                && verb::finite_verb(text).is_none()
    };
    let ends_an_order = Order::at_start(right).is_some() && Word::Sorting.occurs_in(left);
    let is_whole = (!left.contains(',') || left.ends_with('"')) && !ends_an_order;
    let is_said = is_one(left) || verb::finite_verb(left).is_some() || is_seen(left);
    is_whole
        && is_said
        && scan::split(right, |word| word == ",").into_iter().all(is_one)
        && Function::at_start(right).is_none()
        && Mark::Article.after(right).is_none()
        && !scan::words(right).any(|word| word == "and")
}

fn is_seen(text: &str) -> bool {
    let thing = Phrase::read(text, Language::En);
    scan::unquote(text).is_some_and(|copy| copy.contains(' '))
        || thing.is_message()
        || Amount::at_start(text).is_some() && thing.is_record()
}

/// "Yes, delete it" is a button.
pub fn is_reply(text: &str) -> bool {
    text.starts_with("Yes,") || text.starts_with("No,")
}

/// "Enter" and "tab out", at the end of a step that has typed something.
pub fn is_keystroke(text: &str) -> bool {
    Word::Blur.is(text) || crate::words::Key::of(text).is_some_and(|key| matches!(key.0, "Enter" | "Escape"))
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
    stops.len() > 1
        && stops.iter().all(is_a_label)
        && [Function::At, Function::Below].iter().all(|place| place.after(text).is_none())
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
    let adds_a_name = scan::quotes(right).next().is_some_and(|quote| quote.before.is_empty());
    whereabouts(left).is_some() || is_seen(left) && is_singular && !adds_a_name
}

/// In "Fill in the form and Save", the capital does not make a field of the verb.
pub fn commits(left: &str, right: &str) -> bool {
    use Act::{Change, Clear, Command, Enter, Leave, Select, Tick, TurnOn, Untick, Upload};
    let fills = Verb::at_start(verb::without_opening(left)).is_some_and(|(verb, _)| {
        matches!(verb.act, Some(Enter | Change | Clear | Leave | Select | Tick | Untick | TurnOn | Upload))
            || verb.act == Some(Command) && left.contains(" a ")
    });
    (fills || setting(left).is_some())
        && Word::Committing
            .after(right)
            .is_some_and(|rest| scan::words(rest).count() < 2 && Noun::of(rest).is_none() && !Word::Field.is(rest))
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
