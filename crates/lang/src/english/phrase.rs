//! How an English noun phrase is put together: places and relative clauses follow the noun.

use rowcall_core::{Kind, Side};

use super::function;
use crate::phrase::{Amount, Attachments, Relative};
use crate::scan;
use crate::words::{Function, Mark, Meaning, Noun, Outcome, Verb, Word, without_article};

/// The members of a list, each with whether a mere comma joins it to the next.
pub fn conjuncts(text: &str) -> Vec<(&str, bool)> {
    let mut found = Vec::new();
    let (mut rest, mut free) = (text, text);
    for word in scan::words(text) {
        let (here, after) = (scan::from(text, word), scan::past(text, word));
        if !scan::reaches(word, free) {
            continue;
        }
        if here.len() < rest.len() && relative(here).is_some() {
            break;
        }
        free = Word::Fixed.after(here).unwrap_or(free);
        let is_slash = word == "/"
            && !(scan::is_figure(scan::last_word(scan::upto(text, word))) && scan::is_figure(after))
            && (scan::has_quote(after) || crate::values::is_reading(scan::upto(rest, word)));
        let joins = matches!(word, "," | "and" | "AND")
            || is_slash
            || word == "+" && scan::unquote(scan::upto(rest, word)).is_some()
            || word == "+" && here.len() < rest.len() && crate::values::is_field_name(after)
            || word == "but" && after.starts_with("no ")
            || (word == "&" && (!scan::is_capitalised(after) || Word::Field.is(after) || scan::is_code(after)));
        // "Welcome, Ann!" is one line of copy.
        if joins && !after.is_empty() && !(word == "," && text.ends_with(['!', '?'])) {
            let member = scan::upto(rest, word);
            found.extend(Some((member, word == ",")).filter(|_| !member.is_empty()));
            rest = after;
        }
    }
    found.push((rest, false));
    found
}

/// What follows "next to", "above" or "below" at the start of the text.
pub fn after_position(text: &str) -> Option<&str> {
    [Function::Near, Function::Above, Function::Below]
        .into_iter()
        .find_map(|word| function(word, text))
        .filter(|rest| !rest.is_empty())
}

pub fn attachments(text: &str) -> Attachments<'_> {
    let mut free = Mark::at_start(text).map_or(text, |(_, rest)| rest);
    free = Amount::at_start(free).map_or(free, |(_, rest)| Mark::at_start(rest).map_or(rest, |(_, rest)| rest));
    for word in scan::words(text) {
        let (head, here) = (scan::trim(scan::upto(text, word)), scan::from(text, word));
        if !scan::reaches(word, free) {
            continue;
        }
        if let Some(rest) = Word::Fixed.after(here) {
            free = rest;
            continue;
        }
        let unsituated = Word::Situated.before(head).filter(|head| !head.is_empty() && Noun::at_end(head).is_some());
        let head = unsituated.unwrap_or(head);
        if let Some(found) = positioned(head, here) {
            return found;
        }
        if head.is_empty() || is_one_label(text, head, word) || is_one_name(head, word, scan::past(text, word)) {
            continue;
        }
        if let Some(found) = attach_at(text, head, word) {
            return found;
        }
    }
    Attachments { head: text, ..Attachments::default() }
}

/// "next to X", "above X", "under X".
fn positioned<'a>(head: &'a str, here: &'a str) -> Option<Attachments<'a>> {
    let plain = Attachments { head, ..Attachments::default() };
    let after = |word| function(word, here).filter(|rest| !rest.is_empty());
    let beside = |side, word| {
        let owner = after(word)?;
        // What is under a heading is inside its section.
        let is_inside = here.starts_with("under ")
            && Noun::at_end(owner).is_none_or(|(noun, _)| !noun.is_control() || noun.is_holder());
        Some(Attachments {
            owner: Some(owner),
            sides: if is_inside { Vec::new() } else { vec![side] },
            ..plain.clone()
        })
    };
    let found = after(Function::Near).map(|near| Attachments { near: Some(near), ..plain.clone() });
    found.or_else(|| beside(Side::Top, Function::Above)).or_else(|| beside(Side::Bottom, Function::Below))
}

/// "the Sign up with Google button" is one label.
fn is_one_label(text: &str, head: &str, word: &str) -> bool {
    let after_word = scan::past(text, word);
    let ends_in_control = Noun::at_end(after_word).is_some_and(|(noun, rest)| {
        matches!(noun, Noun::Ui(Kind::Button | Kind::Link | Kind::Checkbox | Kind::Field | Kind::Column | Kind::Select))
            && !rest.is_empty()
    });
    ends_in_control
        && scan::is_capitalised(without_article(head))
        && Noun::at_end(head).is_none()
        && Mark::at_start(after_word).is_none()
        && scan::quotes(text).next().is_none()
        && word != "in"
}

/// Whether "for" or "of" is inside the words that the screen shows.
fn is_one_name(head: &str, word: &str, after_word: &str) -> bool {
    // "Poetry for kids" is one name.
    let is_a_title = matches!(word, "for" | "of")
        && scan::is_capitalised(head)
        && Noun::at_end(head).is_none()
        && !crate::values::is_field_name(head)
        && Mark::at_start(head).is_none()
        && after_word.bytes().all(|letter| letter.is_ascii_lowercase())
        && Noun::of(after_word).is_none()
        && !Word::Record.is(after_word);
    // "1-10 of 32" is what a pager says.
    let is_a_tally = word == "of"
        && scan::is_figure(scan::last_word(head))
        && scan::is_figure(after_word)
        && scan::words(after_word).count() == 1;
    is_a_title || is_a_tally
}

/// What hangs on the head from this word on: a comparison, a name, a relative clause or an owner.
fn attach_at<'a>(text: &'a str, head: &'a str, word: &'a str) -> Option<Attachments<'a>> {
    let here = scan::from(text, word);
    let plain = Attachments { head, ..Attachments::default() };
    let after = |word| function(word, here).filter(|rest| !rest.is_empty());
    let compared = Mark::at_start(here.strip_prefix("that is ").unwrap_or(here)).filter(|(mark, rest)| {
        matches!(mark, Mark::Earlier | Mark::Later | Mark::Different)
            && (rest.starts_with("than ") || rest.starts_with("from "))
    });
    if let Some((mark, _)) = compared {
        return Some(Attachments { mark: Some(mark), ..plain });
    }
    // "all prices displayed", "with the mug in it"
    if Word::Idle.is(here) {
        return Some(plain);
    }
    if Word::AsEntered.is(here) {
        return Some(Attachments { mark: Some(Mark::Entered), ..plain });
    }
    if let Some(name) = after(Function::Named) {
        let inner = attachments(name);
        return Some(Attachments { head, name: Some(inner.head), ..inner });
    }
    if let Some(relative) = relative(here) {
        return Some(Attachments { relative: Some(relative), ..plain });
    }
    if let Some(owner) =
        [Function::At, Function::Of, Function::From].into_iter().find_map(after).filter(|_| word != "over")
    {
        return Some(Attachments { owner: Some(owner), ..plain });
    }
    let owner = head
        .strip_suffix("'s")
        .filter(|_| crate::values::date(text).is_none() && !Word::Fixed.ends(scan::through(text, word)))?;
    Some(Attachments { owner: Some(owner), ..attachments(here) })
}

fn relative(text: &str) -> Option<Relative<'_>> {
    let after = |word| function(word, text).filter(|rest| !rest.is_empty());
    if let Some(said) = after(Function::Saying) {
        return Some(Relative::Saying(said));
    }
    let had = after(Function::Containing).or_else(|| after(Function::With));
    match had.or(text.strip_prefix("where ")) {
        Some(had) => Some(condition(had).unwrap_or(Relative::Having(had))),
        None => text.strip_prefix("that ").map(Relative::Saying),
    }
}

/// "status is Open", "title contains X", "X in the title".
fn condition(text: &str) -> Option<Relative<'_>> {
    scan::words(text).skip(1).find_map(|word| {
        let (before, after) = (scan::upto(text, word), scan::past(text, word));
        let contains =
            !scan::is_capitalised(word) && Verb::of(word).is_some_and(|verb| verb.outcome == Some(Outcome::Contain));
        let column = Mark::at_start(after).map_or(after, |(_, rest)| rest);
        match word {
            "is" | "are" | "=" | "as" => Some(Relative::Where { column: before, value: after, exact: true }),
            "in" if Word::Field.is(column) => Some(Relative::Where { column, value: before, exact: false }),
            _ => contains.then_some(Relative::Where { column: before, value: after, exact: false }),
        }
    })
}
