//! Spells out a statement that has no verb: "Name = Bolt", "Badge Draft -> Pending", "back on the list".
//!
//! The words added are English whatever the labels are, and values go in brackets that the grammar leaves alone.

use rowcall_core::{Kind, Language};

use crate::clause::{Mood, Role};
use crate::phrase::Phrase;
use crate::words::{Adverb, Function, Mark, Meaning, Noun, Order, Outcome, Verb, Word, without_article};
use crate::{english, korean, scan, values};

pub fn spell_out(text: &str) -> Option<String> {
    let marked = [equation, transition, status, sole_row, refusal, replacement, bare_order, top_row]
        .into_iter()
        .find_map(|rule| rule(text));
    let has_verb = english::finite_verb(text).is_some()
        || korean::ends_in_verb(text) && scan::words(text).any(|word| korean::particle(word).is_some());
    let rules = [whereabouts, first_row, sorted, shared_value, only_these, elided_copula, placed];
    marked.or_else(|| rules.into_iter().filter(|_| !has_verb).find_map(|rule| rule(text)))
}

/// A value as the grammar must leave it. Lowercase words may say what it is like: "blank", "today".
fn literal(value: &str) -> String {
    if scan::is_lowercase(value) || scan::has_quote(value) || Word::Blank.is(value) {
        value.to_owned()
    } else {
        format!("⟦{value}⟧")
    }
}

/// Words that can only name something, with no verb or joint of their own.
fn is_name(text: &str) -> bool {
    let is_grammar = |word: &str| {
        scan::is_lowercase(word) && Function::of(word).is_some_and(|word| word != Function::Of)
            || matches!(word, "," | ":" | "=")
            || scan::is_arrow(word)
    };
    !text.is_empty()
        && scan::words(text).count() <= 6
        && !scan::words(text).any(is_grammar)
        && english::finite_verb(text).is_none()
}

/// "Terms = Net 30".
fn equation(text: &str) -> Option<String> {
    let (field, value) = scan::around(text, |word| word == "=")?;
    let is_korean_clause = korean::clauses(value).last().is_some_and(|clause| {
        matches!(clause.outcome, Some(Outcome::Show | Outcome::Become | Outcome::Stay | Outcome::Be))
            && !clause.parts.is_empty()
    });
    let is_whole = !value.contains(" and ")
        && english::finite_verb(field).is_none()
        && english::finite_verb(value).is_none()
        && !value.contains(" = ")
        && !field.contains(',');
    (is_whole && !is_korean_clause && !Word::Condition.occurs_in(text) && !Word::Qualifier.occurs_in(value))
        .then(|| format!("{field} is {}", literal(value)))
}

/// "Badge Draft -> Pending", 뱃지 3 → 2로 변경: the old value is what the page showed anyway.
fn transition(text: &str) -> Option<String> {
    let [before, after] = scan::split(text, scan::is_arrow)[..] else { return None };
    let is_holder = |text: &str| {
        values::is_field_name(text)
            || Word::Tally.ends(text)
            || Noun::at_end(text).is_some_and(|(noun, _)| {
                matches!(noun, Noun::Number | Noun::Ui(Kind::Badge | Kind::Button | Kind::Row | Kind::Field))
            })
    };
    let old = scan::last_word(before);
    let field = if is_holder(before) { before } else { scan::upto(before, old) };
    let value = match korean::clauses(after).as_slice() {
        [clause] if clause.verb.is_empty() || clause.parts.is_empty() => after,
        [clause] if clause.outcome == Some(Outcome::Become) && !clause.negated && clause.parts.len() == 1 => {
            clause.peek(Role::To)?
        }
        _ => return None,
    };
    let field = korean::particle(scan::last_word(field)).map_or(field, |(_, stem)| scan::through(field, stem));
    let is_told = is_holder(field) || scan::is_figure(old) && scan::is_figure(value);
    (is_told && is_name(field) && is_name(value) && !text.contains(" > "))
        .then(|| format!("{field} is changed to {}", literal(value)))
}

/// "Status Partially received", whose last word is no verb.
fn status(text: &str) -> Option<String> {
    let value = Word::Status
        .after(text)
        .filter(|value| scan::is_capitalised(value) && is_name(value) && Noun::at_end(value).is_none())?;
    let says_more = Verb::at_end(value).is_some_and(|(verb, rest)| {
        !rest.is_empty()
            && verb
                .outcome
                .is_some_and(|outcome| !matches!(outcome, Outcome::Send | Outcome::Succeed | Outcome::Refuse))
    });
    (!says_more).then(|| format!("{} is {}", scan::upto(text, value), literal(value)))
}

/// "Noodle Festival is the only card".
fn sole_row(text: &str) -> Option<String> {
    let text = Word::Verifying.after(text).map_or(text, |rest| Function::Whether.after(rest).unwrap_or(rest));
    let (name, noun) = text.split_once(" is the only ").or(text.split_once(" should be the only "))?;
    let noun = Word::Idle.before(noun).unwrap_or(noun);
    let is_a_row = Word::Record.is(noun) || Noun::Ui(Kind::Row).is(noun);
    is_a_row.then(|| format!("{name} is listed, and exactly 1 row is listed"))
}

/// 'The form is rejected with "Too large"': the message is how that shows.
fn refusal(text: &str) -> Option<String> {
    let (head, copy) = text.rsplit_once(" with ")?;
    let is_refused = Verb::at_end(head).is_some_and(|(verb, _)| verb.outcome == Some(Outcome::Refuse));
    (is_refused && scan::unquote(copy).is_some() && !head.contains([',', '"']) && !Function::Not.occurs_in(head))
        .then(|| format!("the message {copy} is shown"))
}

/// 'The file is listed, in place of "No files"'.
fn replacement(text: &str) -> Option<String> {
    let (new, old) = text.split_once(" in place of ").or(text.split_once(" instead of "))?;
    (scan::unquote(old).is_some() && english::finite_verb(new).is_some() && old.contains(' '))
        .then(|| format!("{}, and {old} is not shown", new.trim_end_matches(',')))
}

/// 맨 위는 승용차(27,500,000원): the row has both.
fn top_row(text: &str) -> Option<String> {
    let (place, row) =
        text.split_once("는 ").or(text.split_once("은 ")).filter(|(place, _)| Word::HeadOfList.is(place))?;
    let (name, Some(value)) = scan::split_aside(row) else { return None };
    (!place.is_ascii()).then(|| format!("the first row contains {} and {}", literal(name), literal(value)))
}

/// 컬럼은 이름 / 상태 / 날짜 순
fn bare_order(text: &str) -> Option<String> {
    let items = text.strip_suffix(" 순").or(text.strip_suffix(" 순서"))?;
    let is_a_list = scan::words(items).filter(|word| matches!(*word, "/" | ",") || scan::is_arrow(word)).count() > 1;
    is_a_list.then(|| format!("{} 순으로 표시된다", items.replace(" / ", ", ")))
}

/// "back on the list", "still at the login page".
fn whereabouts(text: &str) -> Option<String> {
    let (adverb, rest) = Adverb::at_start(text)?;
    let place = Function::At
        .after(rest)
        .or(Function::To.after(rest))
        .filter(|place| scan::is_lowercase(rest) && !place.is_empty() && !place.contains(','))?;
    match adverb {
        _ if Word::HeadOfList.is(rest)
            || scan::is_figure(place)
            || !scan::is_lowercase(text) && !scan::has_hangul(place) =>
        {
            None
        }
        Adverb::Still => Some(format!("the user is kept on {place}")),
        Adverb::Again | Adverb::Now => Some(format!("the user is taken to {place}")),
        _ => None,
    }
}

/// The row in "Lamp on top", "top row Lamp" and "Lamp in the first row".
pub fn leader(text: &str) -> Option<&str> {
    let name = Word::InFirstRow.before(text).map(|name| scan::split_aside(name).0).or(Word::FirstRow
        .after(text)
        .filter(|name| {
            text.contains(" row ")
                || scan::is_lowercase(text)
                    && (!text.starts_with("starts") || scan::is_code(name) && !scan::has_quote(name))
        }))?;
    Some(name).filter(|name| {
        is_name(name)
            && !scan::is_lowercase(name)
            && Order::of(name).is_none()
            && Noun::at_end(name).is_none()
            && !(scan::is_figure(name) && name.contains(' '))
    })
}

fn first_row(text: &str) -> Option<String> {
    leader(text)
        .filter(|name| Verb::at_end(name).is_none() || !scan::is_lowercase(scan::last_word(name)))
        .map(|name| format!("the first row is {}", literal(name)))
}

/// "Price asc".
fn sorted(text: &str) -> Option<String> {
    let (order, key) =
        Order::at_end(text).filter(|(order, _)| matches!(order, Order::Ascending | Order::Descending))?;
    let is_column = is_name(key)
        && scan::words(key).all(|word| Verb::of(word).is_none())
        && scan::is_lowercase(scan::past(text, key));
    is_column.then(|| {
        format!("the list is sorted by {key} {}", if order == Order::Ascending { "ascending" } else { "descending" })
    })
}

/// "All rows Status Active", "Category all Camping".
fn shared_value(text: &str) -> Option<String> {
    if let Some(values) = Word::EveryRow
        .after(text)
        .filter(|values| scan::is_capitalised(values) && !english::has_verb(values, Mood::Result))
    {
        return Some(format!("all rows have {values}"));
    }
    let (column, value) = scan::around(text, |word| word == "all").filter(|(column, value)| {
        is_name(column) && is_name(value) && !scan::is_lowercase(value) && !scan::is_figure(value)
    })?;
    (Verb::at_end(column).is_none() || !column.is_ascii()).then(|| format!("every {column} is {}", literal(value)))
}

/// "A and B only", "just A and B left".
fn only_these(text: &str) -> Option<String> {
    let names = text.strip_suffix(" only").or(Mark::Only.after(text).and_then(|rest| rest.strip_suffix(" left")))?;
    let names = scan::split(names, |word| matches!(word, "," | "+" | "and"));
    names
        .iter()
        .all(|name| {
            is_name(name)
                && !scan::is_lowercase(name)
                && !scan::is_figure(name)
                && !english::has_verb(name, Mood::Result)
        })
        .then(|| format!("only {} are listed", names.join(", ")))
}

/// "Name still Too Big", "row still there", "Item count down by 1", 'footer back to "134 items"'.
fn elided_copula(text: &str) -> Option<String> {
    scan::words(text).skip(1).filter(|word| scan::is_lowercase(word)).find_map(|word| {
        let (subject, here, after) = (scan::upto(text, word), scan::from(text, word), scan::past(text, word));
        if english::has_verb(subject, Mood::Result) || subject.contains(',') || Function::at_start(subject).is_some() {
            return None;
        }
        match word {
            "up" | "down" if after.starts_with("by ") || after.starts_with("to ") => {
                Some(format!("{subject} will go {here}"))
            }
            "back" => after
                .strip_prefix("to ")
                .filter(|value| !scan::is_lowercase(value))
                .map(|value| format!("{subject} is {value}")),
            "still" | "now"
                if !after.is_empty()
                    && (!scan::is_lowercase(after) || !after.contains(' ') || Function::At.after(after).is_some()) =>
            {
                Some(format!("{subject} is {here}"))
            }
            "there" | "not" | "in" if after.is_empty() && is_name(subject) => {
                Some(format!("{subject} is {}shown", if word == "not" { "not " } else { "" }))
                    .filter(|_| word == "there" || scan::has_hangul(subject))
            }
            "in" | "on" if Word::Cursor.is(without_article(subject)) => Some(format!("{subject} is {here}")),
            _ => None,
        }
    })
}

/// '"Required" under Name', "admin in header".
fn placed(text: &str) -> Option<String> {
    let word = scan::words(text).nth(1).filter(|word| scan::is_lowercase(word))?;
    let (thing, place) = (scan::upto(text, word), scan::from(text, word));
    let is_place =
        [Function::At, Function::Below, Function::Above, Function::Near].iter().any(|word| word.after(place).is_some());
    let is_literal = scan::unquote(thing).is_some() || scan::is_code(thing) && !scan::is_figure(thing);
    let named = Phrase::read(scan::past(text, word), Language::En);
    (is_place && is_literal && named.vet().is_ok() && !english::has_verb(text, Mood::Result))
        .then(|| format!("{thing} is shown {place}"))
}
