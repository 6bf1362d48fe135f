//! A parenthesis that states a value, as in "Desk Lamp (quantity 2)". It is checked or unread, and never a mere note.

use rowcall_core::text::{contents, squash};
use rowcall_core::{Check, Kind, Predicate, Reading, Target, Timing, Value};

use crate::memory::Memory;
use crate::phrase::Amount;
use crate::words::{Meaning, Unit, Word};
use crate::{scan, values};

/// The readings of a parenthesis in `sentence`, given that sentence's checks. None if it states no value.
pub fn stated_values(aside: &str, sentence: &str, checks: &[&Check]) -> Option<Vec<Reading>> {
    let bracketed = format!("({aside})");
    let leads: Vec<_> = sentence.match_indices(&bracketed).map(|(at, _)| sentence[..at].trim_end()).collect();
    if checks.iter().any(|check| check.subject.name.as_deref() == Some(scan::unquoted(aside))) {
        return Some(Vec::new());
    }
    if leads.is_empty() || is_a_remark(aside) {
        return None;
    }
    let items = scan::split(aside, |word| word == ",");
    // One value makes it a list of values, and what stands beside it is no remark either.
    let is_certain = items.iter().any(|item| cell(item).is_some());
    let (cells, mut readings): (Vec<_>, Vec<_>) = if is_certain {
        let read = |item| cell(item).or_else(|| named_value(item));
        let unread = items.iter().filter(|item| read(item).is_none()).map(|item| Reading::Unread((*item).to_owned()));
        (items.iter().filter_map(|item| read(item)).collect(), unread.collect())
    } else {
        // After a row's name, "(Sales)" is one of its values. Elsewhere it may be anything.
        scan::words(aside).all(scan::is_capitalised).then(|| (vec![(None, aside)], Vec::new()))?
    };
    for lead in leads {
        let ends_lead = |name: &str| lead.trim_end_matches(['"', '\'']).ends_with(name);
        let is_a_row = |check: &&&Check| {
            check.subject.kind == Some(Kind::Row) && check.predicate == Predicate::Shown && !check.negated
        };
        let rows: Vec<_> = checks.iter().filter(is_a_row).collect();
        // After the verb, labelled values are still those of the sentence's one row.
        let is_its_own = rows.len() == 1 && cells.iter().all(|(column, _)| column.is_some());
        let row =
            rows.into_iter().find(|row| row.subject.name.as_deref().is_some_and(|name| is_its_own || ends_lead(name)));
        let Some(Check { subject: row, .. }) = row else {
            return is_certain.then(|| vec![Reading::Unread(aside.to_owned())]);
        };
        readings.extend(cells.iter().map(|(column, value)| {
            let value = Value::Text((*value).to_owned());
            let (subject, predicate) = match column {
                Some(column) => (Target::named(*column).inside(row.clone()), Predicate::Is(value)),
                None => (row.clone(), Predicate::Says(value)),
            };
            Reading::Check(Box::new(Check { subject, predicate, negated: false, timing: Timing::Plain }))
        }));
    }
    Some(readings)
}

/// Whether the parenthesis names what the thing consists of, and not its values.
pub(super) fn lists_members(aside: &str) -> bool {
    let labels = |item| cell(item).is_some_and(|(label, _)| label.is_some_and(values::is_field_name));
    aside.contains(", ") && !scan::split(aside, |word| word == ",").into_iter().any(labels)
}

/// 상태 모집중, where Korean has no capital to mark the value.
fn named_value(text: &str) -> Option<(Option<&str>, &str)> {
    let (label, value) = text.split_once(' ')?;
    (values::is_field_name(label) && !value.contains(' ')).then(|| (Some(label), scan::unquoted(value)))
}

/// A remark with a quote, a bare number or what the case put in speaks of the screen, so it may not go unchecked.
pub fn has_an_unchecked_value(note: &str, checks: &[&Check], memory: &Memory) -> bool {
    let (squashed, checked, data) = (squash(note), squash(&contents(&checks)), memory.data());
    let entered = memory.entered.iter().filter_map(|(_, value)| value.literal());
    let put_in = entered.chain(data.iter().map(|datum| datum.value.as_str()));
    let repeated = put_in.filter(|value| squash(value).chars().count() > 2 && squashed.contains(&squash(value)));
    let number = Some(scan::first_word(note)).filter(|word| word.parse::<u32>().is_ok() && !is_a_measure(note));
    let mut values = repeated.chain(scan::quotes(note).map(|quote| quote.inside)).chain(number);
    !is_a_remark(note) && values.any(|value| !checked.contains(&squash(value)))
}

fn is_a_remark(text: &str) -> bool {
    scan::words(text).any(|word| Word::Example.is(word) || Word::Reference.is(word))
}

/// A duration or a length describes how the app behaves.
fn is_a_measure(text: &str) -> bool {
    Amount::within(text).is_some_and(|amount| amount.unit.is_some_and(|unit| unit != Unit::Items))
}

/// "quantity 2", "status: Paid" or "$45.00", with its column if it names one.
fn cell(text: &str) -> Option<(Option<&str>, &str)> {
    if is_a_measure(text) {
        return None;
    }
    let (label, value) = scan::pair(text).or(text.rsplit_once(' ')).unwrap_or(("", text));
    let is_figure = value.trim_start_matches(['$', '€', '£', '₩']).starts_with(|letter: char| letter.is_ascii_digit());
    let is_named = values::is_field_name(label) && (scan::is_capitalised(value) || scan::pair(text).is_some());
    ((is_figure || is_named) && scan::words(label).count() <= 3)
        .then(|| (Some(label).filter(|label| !label.is_empty()), scan::unquoted(value)))
}
