//! Cuts an expected result where one statement ends and the next begins with nothing but a mark between them.

use rowcall_core::{Kind, Language};

use super::shorthand;
use crate::clause::{self, Mood};
use crate::phrase::{Amount, Phrase};
use crate::words::{Adverb, Form, Function, Mark, Meaning, Noun, Outcome, Verb, Word, without_article};
use crate::{english, korean, scan, values};

/// Each statement of the sentence, spelled out.
pub fn statements(sentence: &str) -> Vec<String> {
    if clause::is_overlong(sentence) {
        return vec![sentence.to_owned()];
    }
    let sentence =
        ["Then ", "And ", "But "].iter().find_map(|opening| sentence.strip_prefix(opening)).unwrap_or(sentence);
    let sentence = Word::Verifying
        .after(sentence)
        .and_then(|rest| rest.strip_prefix("that "))
        .filter(|rest| !rest.contains(" that "))
        .unwrap_or(sentence);
    let (mut found, mut rest) = (Vec::<String>::new(), sentence);
    for joint in scan::words(sentence).filter(|word| is_mark(word) || matches!(*word, "with" | "and")) {
        let (left, right) = (scan::upto(rest, joint), scan::past(rest, joint));
        if !left.is_empty() && !right.is_empty() && divides(left, joint, right) {
            found.push(spelled_out(left, found.last()));
            rest = right;
        }
    }
    found.push(spelled_out(rest, found.last()));
    found
}

fn is_mark(word: &str) -> bool {
    matches!(word, "," | "-" | "/" | "+")
}

/// A relative clause takes the thing that the statement before it ended in for its subject.
fn spelled_out(statement: &str, before: Option<&String>) -> String {
    let antecedent = || Some(clause::parse(before?, Mood::Result).pop()?.parts.pop()?.text);
    match statement.split_once(' ') {
        Some(("which", predicate)) => format!("{} {predicate}", antecedent().unwrap_or("which")),
        Some(("where", own)) if before.is_some() => own.to_owned(),
        Some(("with", thing)) if before.is_some() && scan::has_quote(thing) => format!("{thing} is shown"),
        Some(("both" | "all", said)) if before.is_some() && author_of(said).is_some() => {
            format!("all rows have {}", author_of(said).unwrap_or(said))
        }
        _ if before.is_some_and(|before| is_gapped(before, statement)) => {
            statement.replacen(" as ", " is shown as ", 1)
        }
        _ => shorthand::spell_out(statement)
            .or_else(|| super::alternatives::join(statement))
            .unwrap_or_else(|| statement.to_owned()),
    }
}

/// "submitted by Ann".
fn author_of(text: &str) -> Option<&str> {
    let (deed, author) = text.split_once(" by ")?;
    (!deed.contains(' ') && deed.ends_with("ed") && deed != "sorted" && deed != "ordered").then_some(author)
}

/// How far words can stand by themselves as an expected result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// They have a verb, or are shorthand for words that do.
    Clause,
    /// "7 rows", or a message with its copy.
    Sighting,
    /// A label and its value: "Total 35.70".
    Reading,
    Quote,
    /// Only a member of a list.
    Name,
}

/// Whether the words up to the first mark say that something is so, and do not just name it.
pub fn is_statement(text: &str) -> bool {
    if clause::is_overlong(text) {
        return false;
    }
    shape(first_piece(text)) == Shape::Clause && !scan::is_capitalised(text)
        || shorthand::spell_out(first_piece(text)).is_some()
}

fn first_piece(text: &str) -> &str {
    scan::around(text, is_mark).map_or(text, |(first, _)| first)
}

fn shape(text: &str) -> Shape {
    let language = clause::language_of(text);
    let thing = Phrase::read(text, language);
    let counts = thing.amount.is_some_and(Amount::counts_items)
        && (thing.is_record() || thing.is(Kind::List) || thing.name.is_empty() && thing.noun.is_none());
    let has_verb = match language {
        Language::En => english::has_verb(text, Mood::Result) && (text.contains(' ') || scan::is_lowercase(text)),
        Language::Ko => korean::ends_in_verb(text) && text.contains(' '),
    };
    let is_announced = thing.noun.is_some_and(|noun| {
        thing.is_message() || matches!(noun, Noun::Copy | Noun::Ui(Kind::Heading | Kind::Page | Kind::Window))
    });
    match () {
        () if has_verb || shorthand::spell_out(text).is_some() => Shape::Clause,
        () if counts || is_announced || Mark::No.after(text).is_some() && scan::is_lowercase(text) => Shape::Sighting,
        () if scan::unquote(text).is_some() => Shape::Quote,
        () if values::is_reading(text) => Shape::Reading,
        () => Shape::Name,
    }
}

fn divides(left: &str, joint: &str, right: &str) -> bool {
    let next = first_piece(right);
    if joint == "and" {
        return left.contains(" = ") && next.contains(" = ")
            || is_gapped(left, next)
            || next.starts_with("all rows ") && ends_in_verb(left);
    }
    if joint == "," && matches!(right.split_once(' '), Some(("both" | "all", said)) if author_of(said).is_some()) {
        return true;
    }
    if joint == "," && right.starts_with("with the ") && scan::unquote(scan::last_word(right)).is_some() {
        return english::finite_verb(left).is_none() && Adverb::at_start(left).is_some();
    }
    let is_a_range = scan::is_figure(scan::last_word(left)) && scan::is_figure(next) && matches!(joint, "-" | "/");
    let last = || clause::parse(left, Mood::Result).pop().unwrap_or_default();
    // A Korean verb comes last and serves all that is before it, so the Korean grammar finds its own clauses.
    let shares_a_verb = || {
        clause::language_of(right) == Language::Ko
            && korean::ends_in_verb(right)
            && joint != "-"
            && shorthand::spell_out(left).is_none()
    };
    let is_glyph = scan::first_word(right) == "버튼";
    if is_a_range
        || is_glyph
        || last().link == clause::Link::When
        || Function::When.after(left).is_some()
        || english::reports(left)
        || shares_a_verb()
    {
        return false;
    }
    if joint == "with" {
        let opens_a_layer = last().parts.iter().any(|part| Phrase::read(part.text, Language::En).is(Kind::Dialog))
            && scan::words(next).any(|word| matches!(word, "preselected" | "pre-filled" | "prefilled"));
        return shape(left) == Shape::Clause && !last().negated && is_small_clause(next) && !opens_a_layer;
    }
    if joint == "," && matches!(scan::first_word(right), "which" | "where") {
        return shape(left) == Shape::Clause;
    }
    let goes_on = Function::at_start(right)
        .is_some_and(|(word, _)| scan::is_lowercase(right) && word != Function::Opening)
        && shorthand::spell_out(next).is_none();
    let is_clause = || is_own_clause(next) && !goes_on;
    match (shape(left), shape(next)) {
        (Shape::Name, _) => joint == "-" && is_clause(),
        (Shape::Sighting, Shape::Clause)
            if joint == "-" && Noun::at_end(left).is_some() && scan::has_quote(scan::first_word(next)) =>
        {
            false
        }
        (Shape::Quote, _) if joint == "," => false,
        (Shape::Clause, Shape::Clause) => {
            is_clause()
                && !Function::Not.ends(next)
                && (joint != "," || shorthand::spell_out(left).is_some() || ends_there(left, next))
        }
        (Shape::Clause, Shape::Sighting) => {
            !goes_on && !last().negated && (joint != "," || scan::is_figure(next) || ends_in_verb(left))
        }
        (Shape::Clause, Shape::Reading) => shorthand::spell_out(left).is_some() || ends_in_verb(left),
        (Shape::Clause, _) => joint == "-" && ends_in_verb(left) && shape(next) == Shape::Quote,
        (own, Shape::Clause) => is_clause() && (own != Shape::Reading || !shares_predicate(next)),
        (Shape::Sighting, Shape::Name | Shape::Quote) => joint == "+",
        (_, Shape::Name) => joint == "+" || joint == "-",
        _ => right.len() == next.len() || !english::has_verb(right, Mood::Result) || joint != ",",
    }
}

/// It has its own subject, or follows on from the subject before it.
fn is_own_clause(text: &str) -> bool {
    let subject =
        || clause::parse(text, Mood::Result).first().and_then(|clause| clause.parts.first()).map(|part| part.text);
    shape(text) == Shape::Clause
        && (shorthand::spell_out(text).is_some()
            || subject().is_none_or(|subject| !scan::words(subject).any(|word| word == "and")))
}

/// In "shows A, B is hidden" the list may go on past the comma. Given a finite verb, the English grammar tells.
fn ends_there(left: &str, next: &str) -> bool {
    english::finite_verb(next).is_none() || ends_in_verb(left) || shorthand::spell_out(next).is_some()
}

/// "Status is shown as Open and Priority as High": the second half leaves out the verb.
fn is_gapped(left: &str, right: &str) -> bool {
    let gives_value = |text| scan::around(text, |word| word == "as").filter(|(_, value)| !scan::is_lowercase(value));
    let has_verb = |(head, _): (&str, &str)| {
        Verb::at_end(head).is_some_and(|(verb, _)| verb.outcome.is_some() && verb.form == Form::Past)
            && !Function::Not.occurs_in(head)
    };
    gives_value(left).is_some_and(has_verb)
        && gives_value(right)
            .is_some_and(|(field, _)| !english::has_verb(field, Mood::Result) && !field.contains(" and "))
}

fn ends_in_verb(text: &str) -> bool {
    Verb::at_end(text).is_some_and(|(verb, _)| verb.outcome.is_some()) && !scan::is_capitalised(scan::last_word(text))
}

/// "…, Stock 18 are not shown" is said of what stands before the comma too.
fn shares_predicate(text: &str) -> bool {
    let is_shared = |clause: &clause::Clause| {
        clause.negated
            || matches!(clause.outcome, Some(Outcome::Hide | Outcome::Vanish | Outcome::Remove))
            || scan::words(text).any(|word| word == "are")
    };
    clause::parse(text, Mood::Result).first().is_some_and(is_shared)
}

/// What follows "with" in "opens with Confirm disabled" and "sorted by price with Lamp on top".
fn is_small_clause(text: &str) -> bool {
    use Outcome::{Collapse, Deselect, Disable, Empty, Enable, Expand, Fill, Focus, Hide, ReadOnly, Select};
    let first = scan::around(text, |word| word == "and").map_or(text, |(first, _)| first);
    let is_state = |word: &str| {
        let verb = Verb::of(word).filter(|verb| {
            scan::is_lowercase(word)
                && (verb.form == Form::Past || Word::Blank.is(word) || verb.outcome == Some(ReadOnly))
        });
        matches!(
            verb.and_then(|verb| verb.outcome),
            Some(Collapse | Deselect | Disable | Empty | Enable | Expand | Fill | Focus | Hide | ReadOnly | Select)
        )
    };
    let has_subject = |word: &str| {
        let subject = scan::upto(first, word);
        !subject.is_empty()
            && Mark::of(subject).is_none()
            && Amount::of(subject).is_none()
            && Function::at_start(scan::past(first, word)).is_none_or(|(next, _)| next != Function::From)
    };
    let ends_well = |word: &str| {
        Some(scan::past(first, word)).is_some_and(|rest| rest.is_empty() || Function::at_start(rest).is_some())
    };
    scan::words(first).any(|word| is_state(word) && has_subject(word) && ends_well(word))
        || shorthand::leader(first).is_some()
        || Word::Cursor.after(without_article(first)).is_some()
}
