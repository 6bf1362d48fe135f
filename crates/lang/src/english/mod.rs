//! English grammar: a clause is an order or a statement, and prepositions give the phrases after its verb their roles.
//!
//! Labels often stand unquoted, so a capitalised word inside a sentence is never taken for a word of the grammar.

mod fragments;
mod group;
mod inflection;
mod parts;
mod phrase;
mod verb;

pub use inflection::{inflect, with_s};
pub use parts::reports;
pub use phrase::{after_position, attachments, conjuncts};
pub use verb::{finite_verb, has_verb};

use crate::clause::{Clause, Link, Mood};
use crate::scan;
use crate::words::{Act, Form, Function, Mark, Meaning, Noun, Verb, Word};

pub fn clauses(sentence: &str, mood: Mood) -> Vec<Clause<'_>> {
    let mut clauses = Vec::new();
    let mut rest = sentence;
    while !rest.is_empty() {
        let omitted = omission(rest);
        let trigger = omitted.or(trigger_word(rest).filter(|_| mood != Mood::Step || !rest.starts_with("When")));
        let start = trigger.unwrap_or(rest);
        let own_mood = if trigger.is_some() { Mood::Step } else { mood };
        let (own, next) = cut(start, own_mood, trigger.is_some());
        let mut found =
            fragments::fragment(own, own_mood).map_or_else(|| verb::clause(own, own_mood), |found| vec![found]);
        if let Some(last) = found.last_mut().filter(|_| trigger.is_some()) {
            last.negated ^= omitted.is_some();
            last.link = if omitted.is_some() { Link::And } else { Link::When };
            last.text = scan::through(rest, own);
            // "Y after X" is read as "after X, Y".
            let place = if next.is_empty() && (omitted.is_none() || mood == Mood::Step) {
                clauses.len().saturating_sub(1)
            } else {
                clauses.len()
            };
            clauses.splice(place..place, found);
        } else {
            clauses.extend(found);
        }
        rest = next;
    }
    fragments::fill_gaps(&mut clauses);
    clauses
}

/// Whether English words carry the sentence, so that any Korean in it is a label.
pub fn frames(sentence: &str, ends_in_korean_verb: bool) -> bool {
    let has_word = |test: fn(&str) -> bool| scan::words(sentence).any(test);
    let has_korean_grammar = || {
        let stem = crate::korean::stem(sentence).map(|(stem, _)| stem);
        stem.is_some_and(|stem| Word::KoreanVerb.is(stem) || !sentence.ends_with(stem))
    };
    let Some((verb, _)) =
        Verb::at_start(sentence).filter(|(verb, _)| verb.base.is_ascii() && !names_a_korean_noun(sentence))
    else {
        let is_auxiliary = |word: &str| Function::Modal.is(word) || Function::Be.is(word);
        return has_word(is_auxiliary)
            && (!ends_in_korean_verb || has_word(|word| word == "is") && !has_korean_grammar());
    };
    // A Korean writer's English words are labels, which have capitals.
    let is_lowercase_order = scan::is_lowercase(sentence) && verb.act.is_some() && !has_korean_grammar();
    let is_gesture = matches!(verb.act, Some(Act::Click | Act::Select));
    let is_order = !has_word(|word| crate::korean::particle(word).is_some()) && (!ends_in_korean_verb || is_gesture);
    is_order
        || is_lowercase_order
        || !ends_in_korean_verb && has_word(|word| Function::Modal.is(word) || Function::Be.is(word))
}

/// Notes 탭, Save 버튼: the English word is a label.
fn names_a_korean_noun(sentence: &str) -> bool {
    let second = scan::words(sentence).nth(1).unwrap_or_default();
    scan::has_hangul(second) && Noun::of(crate::korean::particle(second).map_or(second, |found| found.1)).is_some()
}

/// What follows a function word at the start of the text, unless it is written as a label's word.
fn function(word: Function, text: &str) -> Option<&str> {
    word.after(text).filter(|_| !scan::is_capitalised(text))
}

/// What follows "without" in "without entering a title".
fn omission(text: &str) -> Option<&str> {
    Function::Without.after(text).filter(|rest| {
        Verb::at_start(rest).is_some_and(|(verb, _)| {
            verb.act.is_some()
                && (verb.form == Form::Gerund
                    || matches!(verb.act, Some(Act::Enter | Act::Select))
                        && scan::is_lowercase(rest)
                        && rest.contains(" any"))
        })
    })
}

fn trigger_word(text: &str) -> Option<&str> {
    let rest = Function::When.after(text).filter(|rest| !rest.is_empty())?;
    let is_doing = || {
        Verb::at_start(rest).is_some_and(|(verb, after)| {
            verb.act.is_some()
                && (verb.form == Form::Gerund
                    || !scan::is_capitalised(rest) && (after.is_empty() || Function::Of.after(after).is_some()))
        })
    };
    (Function::At.after(text).is_none() || is_doing()).then_some(rest)
}

/// The first clause of the text, and what follows it.
fn cut(text: &str, mood: Mood, is_trigger: bool) -> (&str, &str) {
    let mut free = Word::Fixed.after(text).unwrap_or(text);
    for word in scan::words(text).skip(1) {
        let (left, here) = (scan::upto(text, word), scan::from(text, word));
        if !scan::reaches(word, free) {
            continue;
        }
        if let Some(rest) = Word::Fixed.after(here) {
            free = rest;
            continue;
        }
        let has_verb = || {
            is_trigger
                || verb::has_verb(left, mood)
                || mood == Mood::Step && (fragments::is_path(left) || fragments::is_control(left))
        };
        let is_a_preposition = word == "once" || word == "on" && mood != Mood::Result;
        if !scan::is_capitalised(word) && omission(here).or(trigger_word(here)).is_some() && !is_a_preposition {
            let asks = Function::Whether.is(word) && verb::is_bare_check(left);
            if !asks && !parts::reports(left) && has_verb() {
                return (scan::trim(left), here);
            }
        }
        if let Some(state) = state_after_with(left, here).filter(|_| mood == Mood::Condition) {
            return (scan::trim(left), state);
        }
        let is_mark = matches!(word, "," | "-" | "&")
            || word == "+" && fragments::is_keystroke(scan::past(text, word))
            || scan::is_arrow(word);
        let Some(mut right) = function(Function::And, here).or(is_mark.then(|| scan::past(text, word))) else {
            continue;
        };
        right = Function::And.after(right).unwrap_or(right);
        if right.is_empty() || joins_within_a_clause(text, word, right) {
            continue;
        }
        let is_apart = match mood {
            // "Click Pages, then Home"
            Mood::Step => {
                fragments::commits(left, right)
                    || has_verb() && fragments::is_keystroke(right)
                    || word == ","
                        && has_verb()
                        && (fragments::is_path(right) && !scan::split(right, scan::is_arrow)[0].contains(',')
                            || Word::Christening.after(right).is_some())
                    || Word::Then.ends(scan::upto(text, right))
                        && (!right.starts_with(char::is_lowercase)
                            || right.starts_with("the ") && verb::finite_verb(right).is_none())
                        && has_verb()
            }
            Mood::Result if word == "," && !is_trigger && fragments::is_another_result(left, right) => true,
            Mood::Result if has_verb() => {
                word == "," && right.starts_with("no ") && !right.starts_with("no longer")
                    || right.strip_prefix("still ").is_some_and(|value| value.starts_with(char::is_uppercase))
            }
            Mood::Result => fragments::stands_alone(left, right),
            Mood::Condition => false,
        };
        if is_apart {
            return (scan::trim(left), right);
        }
        let starts_clause = starts_clause(right, word, mood, is_trigger);
        if starts_clause && (has_verb() || mood == Mood::Condition && word == ",") {
            return (scan::trim(left), right);
        }
    }
    (text, "")
}

/// '… with "Ann" selected'
fn state_after_with<'a>(left: &str, here: &'a str) -> Option<&'a str> {
    function(Function::With, here).filter(|state| {
        let takes_with = scan::words(left)
            .filter_map(Verb::of)
            .any(|verb| matches!(verb.act, Some(Act::SignIn | Act::Search | Act::Filter | Act::Enter)));
        !takes_with && !state.is_empty()
            || Verb::at_end(state).is_some_and(|(verb, _)| verb.form == Form::Past || verb.act == Some(Act::Open))
    })
}

/// The comma of a reply, or an "and" in a menu's name.
fn joins_within_a_clause(text: &str, word: &str, right: &str) -> bool {
    let left = scan::upto(text, word);
    let is_reply = word == "," && fragments::is_reply(scan::from(text, scan::words(left).last().unwrap_or(left)));
    // "Admin > Users and access > Teams"
    let is_in_a_path = word == "and"
        && scan::words(left).any(scan::is_arrow)
        && scan::words(right).nth(1).is_some_and(scan::is_arrow)
        && scan::is_lowercase(right);
    is_reply || is_in_a_path
}

fn starts_clause(text: &str, joint: &str, mood: Mood, is_trigger: bool) -> bool {
    let is_a_denial = function(Function::Not, text).is_some_and(scan::is_capitalised);
    !is_a_denial
        && (is_trigger && joint == ","
            || (mood != Mood::Result && starts_order(text, joint, mood))
            || ((joint != "&" || mood == Mood::Result && scan::is_lowercase(text)) && starts_statement(text, joint)))
}

fn starts_order(text: &str, joint: &str, mood: Mood) -> bool {
    if function(Function::With, text).is_some() {
        return false;
    }
    let unopened = verb::without_opening(text);
    let text = verb::after_actor(unopened).unwrap_or(unopened);
    let text = verb::after_negation(text).unwrap_or(text);
    if mood == Mood::Condition
        && (function(Function::At, text).is_some()
            || function(Function::Have, text).is_some()
            || text.starts_with("viewing"))
    {
        return true;
    }
    let Some((Verb { act: Some(act), form, .. }, rest)) = Verb::at_start(text) else {
        // An unknown word with an object after it is a verb.
        let word = scan::words(text).next().filter(|word| word.bytes().all(|letter| letter.is_ascii_lowercase()));
        let is_verb = |word: &str| {
            Function::of(word).is_none()
                && Mark::of(word).is_none()
                && Mark::Article.after(scan::past(text, word)).is_some()
        };
        return word.is_some_and(is_verb);
    };
    let is_gesture = matches!(act, Act::Click | Act::DoubleClick | Act::Select | Act::Enter | Act::Go | Act::Tick);
    let is_a_name = rest.is_empty() || Function::Below.after(rest).is_some() || rest.starts_with("in ");
    // "Clear the name, type weekly"
    if text.starts_with("type ") && joint == "," && !rest.is_empty() && mood == Mood::Step {
        return true;
    }
    if scan::is_capitalised(text) && (!is_gesture || is_a_name || act == Act::Go && matches!(joint, "&" | "and"))
        || form == Form::Past && mood == Mood::Step
    {
        return false;
    }
    if rest.is_empty() || rest.starts_with(',') || Function::And.after(rest).is_some() {
        let is_a_field = Word::Field.after(text).is_some() && !scan::is_arrow(joint);
        return !is_gesture && !is_a_field && (act != Act::Look || Word::Record.after(text).is_none());
    }
    let takes_object = Mark::at_start(rest).is_some()
        || Function::at_start(rest).is_some()
        || Word::Pronoun.after(rest).is_some()
        || !rest.starts_with(|letter: char| letter.is_ascii_lowercase());
    takes_object || !verb::is_also_a_noun(text)
}

fn starts_statement(text: &str, joint: &str) -> bool {
    let Some(verb) = verb::finite_verb(text) else { return verb::starts_with_result(text) };
    let subject = scan::upto(text, verb);
    let mut words = scan::words(subject).peekable();
    while let Some(word) = words.next() {
        let is_stronger_joint = word == "but"
            || (word == "," && matches!(words.peek(), Some(&("and" | "then"))))
            || (joint == "," && word == "and");
        if is_stronger_joint || trigger_word(scan::from(subject, word)).is_some() {
            return verb::starts_with_result(text)
                || word == "," && verb::finite_verb(scan::upto(text, word)).is_some();
        }
    }
    true
}
