//! Finds the verb of an English clause, with the subject before it and the auxiliaries that colour it.

use super::group::verb_group;
use super::{function, parts};
use crate::clause::{Clause, Link, Mood, Part, Role};
use crate::scan;
use crate::words::{Act, Adverb, Colour, Form, Function, Mark, Meaning, Noun, Outcome, Verb, Word, without_article};

pub fn clause(text: &str, mood: Mood) -> Vec<Clause<'_>> {
    let mut clause = Clause { text, ..Clause::default() };
    let mut rest = without_opening(text);
    // "Verify that … and that …"
    if let Some(own) = rest
        .strip_prefix("that ")
        .filter(|own| scan::is_capitalised(own) || Mark::at_start(own).is_some() || own.starts_with(['"', '\'']))
    {
        (rest, clause.verifies) = (own, true);
    }
    if let Some((place, after)) = fronted_place(rest, mood) {
        clause.parts.push(Part::new(Role::At, place));
        rest = without_opening(after);
    }
    if let Some(checked) = checked_statement(rest, mood) {
        (rest, clause.verifies) = (checked, true);
    }
    let is_placed =
        mood == Mood::Condition && Function::At.after(rest).is_some_and(|place| !place.starts_with("least"));
    let (subject, predicate) = match main_verb(rest, if clause.verifies { Mood::Result } else { mood }) {
        _ if is_placed && finite_verb(rest).is_none() => {
            clause.outcome = Some(Outcome::Be);
            clause.parts.push(Part::new(Role::At, Function::At.after(rest).unwrap_or(rest)));
            return vec![clause];
        }
        Some(verb) => (scan::upto(rest, verb), scan::from(rest, verb)),
        None => {
            clause.parts.push(Part::new(Role::Object, rest));
            return vec![clause];
        }
    };
    let mut subject = scan::trim(subject);
    while let Some((adverb, before)) =
        Adverb::at_end(subject).filter(|(_, before)| is_adverb(scan::past(subject, before)))
    {
        clause.adverbs.push(adverb);
        subject = before;
    }
    if is_a_deed(subject) {
        let trigger = Clause { link: Link::When, ..self::clause(subject, Mood::Step).swap_remove(0) };
        (clause.text, clause.describes) = (predicate, true);
        let rest = verb_group(predicate, &mut clause);
        return [vec![trigger], parts::divide(rest, clause)].concat();
    }
    if !subject.is_empty() && !subject.eq_ignore_ascii_case("there") {
        clause.describes = after_actor(subject) != Some("");
        clause.parts.push(Part::new(Role::Subject, subject));
    }
    let rest = verb_group(predicate, &mut clause);
    if subject.eq_ignore_ascii_case("there") && clause.outcome == Some(Outcome::Be) {
        clause.outcome = Some(Outcome::Show);
    }
    if !rest.is_empty() {
        person_as_user(&mut clause, mood);
    }
    parts::divide(rest, clause)
}

/// In "Clicking Cancel closes the dialog" the subject is a trigger.
fn is_a_deed(subject: &str) -> bool {
    Verb::at_start(subject).is_some_and(|(verb, rest)| {
        verb.form == Form::Gerund
            && verb.act.is_some_and(|act| act != Act::Look)
            && !is_also_a_noun(subject)
            && !rest.is_empty()
            && Noun::of(rest).is_none()
    })
}

/// Whoever sees, gets or clicks something is a person, whatever the sheet calls them.
fn person_as_user(clause: &mut Clause, mood: Mood) {
    let perceives = Verb::of(clause.verb).is_some_and(|verb| verb.form != Form::Past && Word::Perceiving.is(verb.base));
    let is_gesture = matches!(
        clause.act,
        Some(Act::Click | Act::Enter | Act::Select | Act::Leave | Act::Tick | Act::Upload | Act::Submit | Act::SignIn)
    );
    let acts = mood == Mood::Step
        && !clause.verifies
        && is_gesture
        && Verb::of(clause.verb).is_some_and(|verb| verb.form == Form::Finite);
    if (perceives || acts)
        && let Some(subject) = clause.parts.iter_mut().find(|part| part.role == Role::Subject)
    {
        (subject.text, clause.describes) = ("user", clause.describes && !acts);
    }
}

/// "In the popup, type …", "On the dashboard click …".
fn fronted_place(text: &str, mood: Mood) -> Option<(&str, &str)> {
    let place = [Function::At, Function::From, Function::Below, Function::Above, Function::For]
        .into_iter()
        .find_map(|word| word.after(text))?;
    let is_order = |here: &str| {
        mood == Mood::Step && starts_with_act(here) && (!is_also_a_noun(here) || here.starts_with("type "))
    };
    let end = scan::words(place)
        .skip(1)
        .find(|word| *word == ",")
        .or_else(|| candidates(place).find(|here| is_order(here)).map(|here| &here[..0]))?;
    Some((scan::upto(place, end), scan::past(place, end))).filter(|_| mood != Mood::Condition)
}

pub fn is_adverb(word: &str) -> bool {
    !scan::is_capitalised(word)
}

pub fn has_verb(text: &str, mood: Mood) -> bool {
    let text = without_opening(text);
    let text = after_check(text)
        .and_then(|rest| Function::Whether.after(rest))
        .filter(|_| mood == Mood::Result)
        .unwrap_or(text);
    let is_only_a_place =
        Function::At.after(text).is_some() && finite_verb(text).is_none() && fronted_place(text, mood).is_none();
    !is_only_a_place && main_verb(fronted_place(text, mood).map_or(text, |found| found.1), mood).is_some()
}

/// Without "Given", "Then", "Try to" and the like.
pub fn without_opening(mut text: &str) -> &str {
    loop {
        let filler = || {
            Adverb::Filler.after(text).filter(|rest| {
                // "Next disabled" speaks of a button.
                let is_a_state =
                    scan::is_capitalised(text) && Verb::of(rest).is_some_and(|verb| verb.form == Form::Past);
                rest.starts_with(',') || starts_with_act(rest) && !is_a_state
            })
        };
        let opening = || {
            let is_opening = |rest: &&str| {
                Word::Fixed.after(text).is_none() && (!text.starts_with("First") || starts_with_act(scan::trim(rest)))
            };
            Function::Opening.after(text).filter(is_opening)
        };
        match opening().or_else(filler).map(scan::trim).filter(|rest| !rest.is_empty()) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

fn starts_with_act(text: &str) -> bool {
    !scan::is_capitalised(text) && Verb::at_start(text).is_some_and(|(verb, _)| verb.act.is_some())
}

pub fn after_actor(text: &str) -> Option<&str> {
    Word::Actor.after(without_article(text))
}

pub fn after_negation(text: &str) -> Option<&str> {
    Function::ModalNot.after(text).or_else(|| Function::Not.after(Function::Modal.after(text)?))
}

/// "Check", with nothing to check yet.
pub fn is_bare_check(text: &str) -> bool {
    after_check(without_opening(text)) == Some("")
}

fn after_check(text: &str) -> Option<&str> {
    let (verb, rest) = Verb::at_start(text)?;
    matches!(verb.act, Some(Act::Look | Act::Check | Act::Accept)).then(|| rest.strip_prefix("to see ").unwrap_or(rest))
}

/// The statement in "Verify that …".
fn checked_statement(text: &str, mood: Mood) -> Option<&str> {
    let text = text.strip_prefix("To ").unwrap_or(text);
    let rest = after_check(text)?;
    // In "Confirm button is disabled" the first word is a label.
    let is_label = Noun::at_start(rest).is_some_and(|(noun, _)| noun.is_control()) || is_auxiliary(rest);
    let is_verify = Verb::at_start(text).is_some_and(|(verb, _)| verb.outcome.is_none()) && !is_also_a_noun(text);
    // In an expected result, "Confirm the …" can only ask for a check.
    let is_asked = mood == Mood::Result
        && (Mark::Article.after(rest).is_some() && has_verb(rest, mood)
            || Word::Verifying.after(text).is_some()
                && finite_verb(rest).is_some_and(|verb| {
                    verb.len() < rest.len()
                        && !crate::values::is_field_name(scan::upto(rest, verb))
                        && Noun::at_end(scan::upto(rest, verb)).is_none()
                }));
    let is_a_statement = (is_verify || mood == Mood::Step) && finite_verb(rest).is_some()
        || is_asked && Word::Verifying.after(text).is_some();
    Function::Whether.after(rest).or((!is_label && is_a_statement).then_some(rest))
}

/// The text from the clause's first auxiliary or verb on.
fn main_verb(text: &str, mood: Mood) -> Option<&str> {
    let first = Verb::at_start(text);
    let has_auxiliary = || scan::words(text).any(|word| !scan::is_capitalised(word) && Function::Modal.is(word));
    if after_negation(text).is_some() || is_auxiliary(&text.to_lowercase()) {
        return Some(text);
    }
    if let Some((verb, rest)) = first.filter(|(verb, _)| verb.act.is_some() && mood != Mood::Result) {
        let has_object = mood == Mood::Step
            && (Function::at_start(rest)
                .is_some_and(|(word, _)| !matches!(word, Function::Be | Function::Modal | Function::And))
                || Mark::Article.after(rest).is_some());
        let is_subject =
            !has_object && (is_also_a_noun(text) || mood == Mood::Condition) && finite_verb(text).is_some();
        let is_noun = mood == Mood::Condition
            && Noun::of(rest).is_some()
            && verb.form == Form::Base
            && verb.act != Some(Act::Open);
        if !is_subject && !is_noun && (has_object || !has_auxiliary()) {
            return Some(text);
        }
    }
    let acts = |rest: &&str| starts_with_act(Adverb::Filler.after(rest).unwrap_or(rest));
    if let Some(rest) = after_actor(text).filter(|rest| mood != Mood::Result && acts(rest)) {
        return Some(rest);
    }
    finite_verb(text)
        .or_else(|| (!text.starts_with("Next ") && starts_with_result(&text.to_lowercase())).then_some(text))
        .or_else(|| weak_verb(text))
}

/// A clause with its subject left out: "redirected to the dashboard".
pub fn starts_with_result(text: &str) -> bool {
    if function(Function::Not, text).is_some_and(|rest| Verb::at_start(rest).is_some() || is_auxiliary(rest)) {
        return true;
    }
    let text = Adverb::at_start(text).filter(|_| is_adverb(text)).map_or(text, |(_, rest)| rest);
    let Some((verb, rest)) = Verb::at_start(text).filter(|(verb, _)| verb.outcome.is_some() && is_adverb(text)) else {
        return is_auxiliary(text);
    };
    let is_followed_as_a_verb = Function::at_start(rest).is_some_and(|(word, _)| word != Function::And)
        || Mark::at_start(rest).is_some()
        || Adverb::at_start(rest).is_some()
        || Colour::of(rest).is_some()
        || rest.starts_with(['"', '\'']);
    match verb.form {
        Form::Past => is_followed_as_a_verb || rest.is_empty(),
        Form::Gerund => false,
        _ if verb.outcome == Some(Outcome::Download) && crate::steps::file_names(rest).next().is_some() => true,
        _ => !is_also_a_noun(text) && (is_followed_as_a_verb || rest.is_empty() || verb.outcome == Some(Outcome::Show)),
    }
}

pub fn is_also_a_noun(text: &str) -> bool {
    let word = scan::words(text).next().unwrap_or_default();
    let is_label = || {
        Verb::of(word).is_some_and(|verb| {
            matches!(verb.act, Some(Act::Command | Act::Search | Act::Change | Act::SignIn | Act::Submit | Act::Cancel))
                && verb.form != Form::Past
        })
    };
    Noun::of(word).is_some() || Word::Record.is(word) || Word::Field.is(word) || is_label()
}

fn is_auxiliary(text: &str) -> bool {
    use Function::{Be, BeNot, Can, Cannot, Modal, ModalNot, Not};
    let is_negated_verb = || {
        function(Not, text)
            .and_then(Verb::at_start)
            .is_some_and(|(verb, _)| verb.outcome.is_some() && (verb.form == Form::Finite || text.starts_with("no ")))
    };
    let is_have = || function(Function::Have, text).is_some_and(|rest| rest.starts_with("been") || is_participle(rest));
    [Modal, ModalNot, Be, BeNot, Can, Cannot].into_iter().any(|word| function(word, text).is_some())
        || is_have()
        || is_negated_verb()
}

pub fn is_participle(text: &str) -> bool {
    let text = Function::Not.after(text).or(Adverb::at_start(text).map(|found| found.1)).unwrap_or(text);
    is_adverb(text)
        && (Verb::at_start(text).is_some_and(|(verb, _)| verb.form == Form::Past) || text.starts_with("been"))
}

/// Each word that could be the verb, as the text from there on. Words in a fixed label or a noun's marks cannot.
fn candidates(text: &str) -> impl Iterator<Item = &str> {
    let previous = scan::words(text);
    scan::words(text).skip(1).zip(previous).filter_map(move |(word, previous)| {
        let is_qualified = Mark::Article.is(previous) || Mark::Its.is(previous) || previous == "to";
        (!scan::is_capitalised(word) && !is_qualified).then(|| scan::from(text, word))
    })
}

/// An auxiliary, or a verb that cannot be mistaken for a noun or an adjective.
pub fn finite_verb(text: &str) -> Option<&str> {
    // The first verb after "whose" is that clause's own.
    let relative = candidates(text).find(|here| here.starts_with("whose ") || here.starts_with("where "));
    let own = relative.filter(|here| first_verb(scan::upto(text, here)).is_none()).and_then(first_verb);
    own.and_then(first_verb).or_else(|| first_verb(text))
}

fn first_verb(text: &str) -> Option<&str> {
    let outcome = |here: &str| {
        Verb::at_start(here).filter(|(verb, _)| verb.form == Form::Finite).and_then(|(verb, _)| verb.outcome)
    };
    let turns = |here: &str| {
        outcome(here) == Some(Outcome::Become)
            && Mark::Article.after(text).is_some()
            && matches!(scan::words(here).nth(1), Some("to" | "from"))
    };
    // "The card show 5", by a writer who leaves out the s.
    let is_uninflected = |here: &str| {
        Word::PlainVerb.after(here).is_some()
            && Function::And.before(scan::upto(text, here)).is_none()
            && !Function::Not.ends(scan::upto(text, here))
    };
    let is_verb =
        |here: &&str| outcome(here).is_some() && (!is_also_a_noun(here) || turns(here)) || is_uninflected(here);
    let reported = candidates(text).find(|here| parts::starts_report(here) || outcome(here) == Some(Outcome::Say));
    let outside = || candidates(text).take_while(|here| reported.is_none_or(|reported| here.len() >= reported.len()));
    let early = outside().find(|here| is_auxiliary(here)).or_else(|| outside().find(is_verb));
    early.or_else(|| {
        // What the message says has verbs of its own, so the main verb is the last.
        let mut last = None;
        let mut in_group = false;
        for here in candidates(text).filter(|here| reported.is_some_and(|reported| here.len() < reported.len())) {
            let is_part = is_auxiliary(here) || function(Function::Not, here).is_some();
            if !in_group && (is_auxiliary(here) || is_verb(&here)) {
                last = Some(here);
            }
            in_group = is_part;
        }
        last.filter(|here| {
            let mut clause = Clause::default();
            verb_group(here, &mut clause);
            matches!(clause.outcome, Some(Outcome::Show | Outcome::Appear | Outcome::Open | Outcome::List))
        })
    })
}

/// A verb in a form that could be something else: "Message displayed", "Terms open in a new tab", "The list lists".
fn weak_verb(text: &str) -> Option<&str> {
    let with_form = |form| {
        candidates(text).find(|here| {
            let here = function(Function::Not, here).unwrap_or(here);
            Verb::at_start(here).is_some_and(|(verb, rest)| {
                let ends_well =
                    rest.is_empty() || Function::at_start(rest).is_some() || Adverb::at_start(rest).is_some();
                verb.outcome.is_some()
                    && verb.form == form
                    && match form {
                        Form::Finite => !rest.is_empty() || Noun::of(here).is_none() && !Word::Record.is(here),
                        Form::Past => ends_well,
                        _ => !is_also_a_noun(here),
                    }
            })
        })
    };
    with_form(Form::Past).or_else(|| with_form(Form::Finite)).or_else(|| with_form(Form::Base))
}
