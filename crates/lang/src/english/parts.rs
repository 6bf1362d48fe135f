//! Divides the words after an English verb at their prepositions.

use super::function;
use crate::clause::{Clause, Part, Role};
use crate::scan;
use crate::words::{
    Act, Adverb, Fit, Form, Function, Mark, Meaning, Noun, Order, Outcome, Verb, Word, without_article,
};

/// Gives the clause its parts. Where the verb serves twice ("a in X and b in Y"), each use is a clause.
pub fn divide<'a>(text: &'a str, mut clause: Clause<'a>) -> Vec<Clause<'a>> {
    let mut text = scan::trim(text);
    // What stands in another's place is proof enough that the other is not there.
    if let Some(word) =
        scan::words(text).find(|word| scan::from(text, word).starts_with("instead of ")).filter(|_| !clause.negated)
    {
        text = scan::trim(scan::upto(text, word));
    }
    if clause.outcome == Some(Outcome::Show) && text.starts_with("that ") {
        clause.outcome = Some(Outcome::Say);
    }
    if let Some(role) = undivided_role(text, &clause) {
        clause.parts.push(Part::new(role, text));
        return vec![clause];
    }
    let points = !clause.describes
        && clause.peek(Role::Subject).is_none_or(|_| clause.outcome.is_none_or(|outcome| outcome == Outcome::Click))
        && (takes_one_phrase(clause.act) || matches!(clause.act, Some(Act::Go | Act::Open)) && ends_a_path(text));
    text = without_adverbs(text, points, &mut clause.adverbs);
    if points {
        push_pointed_at(&mut clause, text);
        return vec![clause];
    }
    if !clause.describes
        && matches!(clause.act, Some(Act::Enter | Act::Select | Act::Upload | Act::Search | Act::Clear))
    {
        text = without_purpose(text);
    }
    at_prepositions(text, clause)
}

/// The role of words whose prepositions divide nothing: what a message says, or a value in capitals.
fn undivided_role(text: &str, clause: &Clause) -> Option<Role> {
    match clause.outcome? {
        Outcome::Say if clause.describes && !text.is_empty() => Some(Role::Content),
        // "is IN REVIEW"
        Outcome::Be
            if text.contains(' ') && text.bytes().all(|letter| letter.is_ascii_uppercase() || letter == b' ') =>
        {
            Some(Role::Object)
        }
        _ => None,
    }
}

/// All the words name one thing to press, but for any fields that are said to be left out.
fn push_pointed_at<'a>(clause: &mut Clause<'a>, text: &'a str) {
    let particles = [Function::At, Function::Of, Function::To];
    let object = particles.into_iter().find_map(|particle| function(particle, text)).or(text.strip_prefix("through "));
    let mut object = object.or(text.strip_prefix("On ")).unwrap_or(text);
    if let Some(word) = scan::words(object)
        .skip(1)
        .find(|word| *word == "without" && Mark::at_start(scan::past(object, word)).is_some())
    {
        clause.parts.push(Part::new(Role::Without, scan::past(object, word)));
        object = scan::upto(object, word);
    }
    if let Some((control, fields)) = left_empty(object) {
        clause.parts.push(Part::new(Role::Without, fields));
        object = control;
    }
    clause.parts.extend(Some(Part::new(Role::Object, without_purpose(object))).filter(|_| !object.is_empty()));
}

fn at_prepositions<'a>(text: &'a str, mut clause: Clause<'a>) -> Vec<Clause<'a>> {
    let shared = clause.clone();
    let (mut role, mut start, mut marker, mut free) = (Role::Object, text, text, text);
    for word in scan::words(text) {
        let here = scan::from(text, word);
        if !scan::reaches(word, free) {
            continue;
        }
        if starts_report(here) && here.len() < start.len() || role == Role::By && start.starts_with("click") {
            break;
        }
        // "shows A but not B"
        let denied = matches!(word, "but" | ",").then(|| function(Function::Not, scan::past(text, word))).flatten();
        if let Some(denied) = denied.filter(|_| clause.describes && role == Role::Object && !clause.negated) {
            push(&mut clause, role, scan::upto(start, word), marker);
            return [vec![clause], divide(denied, Clause { negated: true, ..shared })].concat();
        }
        let is_gap = !clause.describes && role != Role::Object && matches!(word, "," | "and");
        let next = scan::past(text, word);
        let next = function(Function::And, next).unwrap_or(next);
        let next_place = || {
            let same_role = |word: &&str| preposition(scan::from(next, word)).is_some_and(|found| found.0 == role);
            scan::words(next).skip(1).find(same_role)
        };
        // '"A" is shown under Name and "B" under Email'
        let is_copy = |text: &str| scan::has_quote(text) || scan::is_figure(text) && !text.contains(' ');
        let copy = clause.parts.iter().rfind(|part| matches!(part.role, Role::Subject | Role::Object));
        if let Some(copy) =
            copy.filter(|copy| is_copy(copy.text) && role == Role::At && matches!(word, "," | "and")).copied()
            && let Some(place) = next_place().filter(|place| clause.describes && is_copy(scan::upto(next, place)))
        {
            push(&mut clause, role, scan::upto(start, word), marker);
            let mut other = Clause { text: scan::from(shared.text, next), ..shared };
            other.parts.retain(|part| part.role != copy.role);
            other.parts.push(Part::new(copy.role, scan::upto(next, place)));
            clause.text = scan::upto(clause.text, word);
            return [vec![clause], divide(scan::from(next, place), other)].concat();
        }
        if is_gap && next_place().is_some() {
            push(&mut clause, role, scan::upto(start, word), marker);
            clause.text = scan::upto(clause.text, word);
            let rest = divide(next, Clause { text: scan::from(shared.text, next), ..shared });
            return [vec![clause], rest].concat();
        }
        if let Some(rest) = Word::Fixed.after(here).or(Order::at_start(here).map(|found| found.1)) {
            free = rest;
        } else if let Some((found, rest)) =
            preposition(here).filter(|(found, _)| opens_a_part(&clause, text, word, *found, role, start))
        {
            push(&mut clause, role, scan::upto(start, word), marker);
            (role, start, marker, free) = (found, rest, here, scan::past(text, word));
            free = if rest.len() < free.len() { rest } else { Function::at_start(here).map_or(free, |found| found.1) };
        }
    }
    push(&mut clause, role, start, marker);
    vec![clause]
}

/// Whether `word`, a preposition for the role `found`, ends the part that has `role` and began at `start`.
fn opens_a_part(clause: &Clause, text: &str, word: &str, found: Role, role: Role, start: &str) -> bool {
    let here = scan::from(text, word);
    // "Enter Handle with care in the Notes field"
    let is_the_field =
        found == Role::At && clause.act == Some(Act::Enter) && Noun::Ui(rowcall_core::Kind::Field).ends(here);
    // "Select Pay by card"
    let is_in_a_label = found == Role::By
        && clause.act == Some(Act::Select)
        && !clause.describes
        && scan::is_capitalised(start)
        && Verb::at_start(scan::past(text, word)).is_none_or(|(verb, _)| verb.form != Form::Gerund);
    (begins_part(found, role) || is_the_field && role == Role::With)
        && !is_in_a_label
        && !(found == Role::For && clause.act == Some(Act::Select) && scan::upto(text, word).contains("box"))
}

/// The control and the fields in "Save with the form empty" and "Save with an empty title".
fn left_empty(text: &str) -> Option<(&str, &str)> {
    let word = scan::words(text).skip(1).find(|word| matches!(*word, "with" | "leaving"))?;
    let rest = scan::past(text, word);
    let before = Word::Blank.before_as(rest, Fit::Apart).map(|fields| fields.strip_suffix(" left").unwrap_or(fields));
    // "Start with blank template" is a label.
    let is_a_field = |name: &&str| crate::values::is_field_name(name) || Noun::at_end(name).is_some();
    let fields = before.or_else(|| Mark::Empty.after(without_article(rest)).filter(is_a_field))?;
    (!fields.is_empty()).then(|| (scan::trim(scan::upto(text, word)), fields))
}

fn push<'a>(clause: &mut Clause<'a>, role: Role, text: &'a str, marker: &'a str) {
    let text = without_adverbs(scan::trim(text), !clause.describes, &mut clause.adverbs);
    if !text.is_empty() {
        clause.parts.push(Part { uncut: scan::through(marker, text), ..Part::new(role, text) });
    }
}

/// The verbs whose object is all that follows them, since labels hold prepositions: Add to cart.
fn takes_one_phrase(act: Option<Act>) -> bool {
    use Act::*;
    matches!(
        act,
        Some(Click | DoubleClick | RightClick | Hover | Tick | Check | Untick | TurnOn | Expand | Collapse | Look)
    )
}

/// In "Reports > Sales by rep", the last words are a label like the others.
fn ends_a_path(text: &str) -> bool {
    let [_, .., last] = crate::steps::segments(text)[..] else { return false };
    scan::words(last).any(|word| matches!(word, "by" | "for" | "to"))
}

fn without_adverbs<'a>(mut text: &'a str, is_order: bool, adverbs: &mut Vec<Adverb>) -> &'a str {
    while let Some((adverb, rest)) = Adverb::at_end(text) {
        let is_the_object = is_order
            && (adverb != Adverb::Again || rest.is_empty() || Function::At.is(rest))
            && adverb != Adverb::Properly;
        if scan::is_capitalised(scan::past(text, rest)) || is_the_object {
            break;
        }
        adverbs.push(adverb);
        text = scan::trim(rest);
    }
    match Adverb::at_start(text) {
        Some((adverb, rest))
            if !is_order
                && !scan::is_capitalised(text)
                && preposition(rest).is_some()
                && preposition(text).is_none() =>
        {
            adverbs.push(adverb);
            rest
        }
        _ => text,
    }
}

/// Without "to open the menu", which says why and not what.
fn without_purpose(text: &str) -> &str {
    let purpose = scan::words(text).skip(1).find(|word| {
        let verb = (*word == "to").then(|| scan::past(text, word)).filter(|rest| !scan::is_capitalised(rest));
        let is_fixed = Word::Fixed.ends(scan::through(text, word));
        !is_fixed
            && verb.and_then(Verb::at_start).is_some_and(|(verb, _)| verb.form == Form::Base && verb.act.is_some())
    });
    purpose.map_or(text, |word| scan::upto(text, word))
}

/// The role that the preposition at the start of the text gives, and the phrase that it gives it to.
fn preposition(text: &str) -> Option<(Role, &str)> {
    let words = Function::table().prefixes(text, Fit::Apart).filter(|_| !scan::is_capitalised(text));
    let roles = words.filter(|(_, rest)| !rest.is_empty()).filter_map(|(word, rest)| {
        Some(match word {
            Function::At if rest.starts_with("least") || rest.starts_with("most") => return None,
            Function::At if text.starts_with("over") && scan::is_figure(rest) => return None,
            Function::Above | Function::Below if rest.split(' ').all(scan::is_figure) => return None,
            Function::At => (Role::At, rest),
            // The phrase keeps these, which say how it stands to the place.
            Function::Near | Function::Above | Function::Below => (Role::At, text),
            Function::From => (Role::From, rest),
            Function::To => (Role::To, rest),
            Function::With => (Role::With, rest),
            Function::Containing if ["showing", "displaying"].iter().any(|word| text.starts_with(word)) => {
                (Role::With, rest)
            }
            Function::Without => (Role::Without, rest),
            Function::For => (Role::For, rest),
            Function::By => (Role::By, rest),
            Function::Starting => (Role::Starting, rest),
            Function::Until => (Role::Until, rest),
            _ => return None,
        })
    });
    roles.last()
}

/// A place inside a place is one phrase, and so is all that follows "with" or "until".
fn begins_part(next: Role, current: Role) -> bool {
    match current {
        Role::At | Role::From => !matches!(next, Role::At | Role::For),
        Role::With | Role::Until => false,

        _ => true,
    }
}

/// "saying …", "that …": the words from here on belong to the noun before them.
pub fn starts_report(text: &str) -> bool {
    function(Function::Saying, text).is_some() || text.starts_with("that ") || text.starts_with("which ")
}

/// Whether the text ends inside what a message says.
pub fn reports(text: &str) -> bool {
    scan::words(text).skip(2).any(|word| {
        let here = scan::from(text, word);
        function(Function::Saying, here).is_some()
            || Verb::of(word)
                .is_some_and(|verb| verb.outcome == Some(Outcome::Say) && scan::past(text, word).starts_with("that"))
    })
}
