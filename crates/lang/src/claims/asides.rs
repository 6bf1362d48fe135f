//! A parenthesis that states a value, as in "Desk Lamp (quantity 2)". It is checked or unread, and never a mere note.

use rowcall_core::{Check, Kind, Predicate, Reading, Target, Timing, Value};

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
    let is_remark = scan::words(aside).any(|word| Word::Example.is(word) || Word::Reference.is(word));
    if leads.is_empty() || is_remark {
        return None;
    }
    let cells: Option<Vec<_>> = scan::split(aside, |word| word == ",").into_iter().map(cell).collect();
    // After a row's name, "(Sales)" is one of its values. Elsewhere it may be anything.
    let is_certain = cells.is_some();
    let cells = cells.or_else(|| scan::words(aside).all(scan::is_capitalised).then(|| vec![(None, aside)]))?;
    let mut readings = Vec::new();
    for lead in leads {
        let ends_lead = |name: &str| lead.trim_end_matches(['"', '\'']).ends_with(name);
        let row = checks.iter().find(|check| {
            check.subject.kind == Some(Kind::Row)
                && check.predicate == Predicate::Shown
                && !check.negated
                && check.subject.name.as_deref().is_some_and(ends_lead)
        });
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

/// "quantity 2", "status: Paid" or "$45.00", with its column if it names one.
fn cell(text: &str) -> Option<(Option<&str>, &str)> {
    // A duration or a length describes how the app behaves.
    if Amount::within(text).is_some_and(|amount| amount.unit.is_some_and(|unit| unit != Unit::Items)) {
        return None;
    }
    let (label, value) = scan::pair(text).or(text.rsplit_once(' ')).unwrap_or(("", text));
    let is_figure = value.trim_start_matches(['$', '€', '£', '₩']).starts_with(|letter: char| letter.is_ascii_digit());
    let is_named = values::is_field_name(label) && (scan::is_capitalised(value) || scan::pair(text).is_some());
    ((is_figure || is_named) && scan::words(label).count() <= 3)
        .then(|| (Some(label).filter(|label| !label.is_empty()), scan::unquoted(value)))
}
