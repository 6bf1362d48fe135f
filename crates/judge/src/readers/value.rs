//! Claims about what a field, a cell or a labelled text holds.

use rowcall_core::{Check, Comparison, Finding, Kind, Pick, Predicate, Target, Value};
use rowcall_screen::words::has_term;
use rowcall_screen::{Amount, Case, Date, Name, Role, contains_phrase, same_value};

use crate::locate::listing;
use crate::locate::reading::{Reading, read};
use crate::moment::Moment;
use crate::readers::{count, presence};
use crate::sighting::{Answer, Sighting, excerpt};
use crate::wording;

/// Tests each reading of the subject. "All" needs rows.
pub fn each(moment: &Moment, subject: &Target, test: impl Fn(&Reading) -> Answer) -> Sighting {
    let readings = match read(moment, subject) {
        Ok(readings) => readings,
        Err(finding) => return missing_row(moment, subject).unwrap_or(Sighting::maybe(finding)),
    };
    let answers: Vec<Answer> = readings.iter().map(test).collect();
    let is_many = readings.len() > 1 || subject.pick == Some(Pick::All);
    let at = |position: usize, answer| {
        let (reading, value) = (&readings[position], excerpt(&readings[position].value));
        let finding = match answer {
            Answer::Maybe => Finding::Resembles(value),
            Answer::No if is_many => Finding::RowDiffers { position: position + 1, value },
            _ if is_many => Finding::RowsAgree(readings.len()),
            _ => Finding::Value(value),
        };
        Sighting { answer, ..Sighting::yes(finding).at(reading.element) }
    };
    let is_about_one =
        subject.pick != Some(Pick::All) && subject.within.as_ref().is_none_or(|scope| scope.pick != Some(Pick::All));
    if is_about_one && answers.contains(&Answer::Yes) && answers.contains(&Answer::No) {
        return Sighting::maybe(Finding::Ambiguous(readings.iter().map(|reading| excerpt(&reading.value)).collect()));
    }
    // Saying that no row has something is denied by one that has.
    let order = Answer::worst_first(moment.is_negated());
    let worst = order.into_iter().find_map(|answer| Some(at(answers.iter().position(|own| *own == answer)?, answer)));
    worst.unwrap_or(Sighting::maybe(Finding::TooFewRows(0)))
}

/// A claim about a cell of a row that is not in the list is violated, not undecided.
fn missing_row(moment: &Moment, subject: &Target) -> Option<Sighting> {
    let row = [Some(subject), subject.within.as_deref()]
        .into_iter()
        .flatten()
        .find(|target| target.kind == Some(Kind::Row) && target.name.is_some())?;
    let check = Check { subject: row.clone(), predicate: Predicate::Shown, negated: false, timing: Default::default() };
    let is_negated = moment.is_negated();
    Some(presence::shown(moment, &check)).filter(|sighting| sighting.answer == Answer::No && !is_negated)
}

pub fn is(moment: &Moment, subject: &Target, expected: &Value) -> Sighting {
    if *expected == Value::Picked {
        return is_of_picked_row(moment, subject);
    }
    let Some(text) = moment.text_of(expected) else { return Sighting::maybe(Finding::NoValue) };
    let sighting = each(moment, subject, |reading| {
        let is_a_field = reading.element.role().is_field();
        let is_toggle = reading.element.role().is_toggle() && reading.element.role() != Role::Radio;
        match () {
            () if is_toggle => Answer::Maybe,
            () if wording::is_taken_back(reading.region, &text) || is_in_another_case(reading, expected) => {
                Answer::Maybe
            }
            () if reading.pieces().any(|piece| same_value(&text, piece)) => Answer::Yes,
            () if reading.value.contains('•') && is_a_field => Answer::Maybe,
            () if !contains_phrase(&reading.value, &text, Case::Ignored) => {
                if reading.value.is_empty() && !is_a_field && reading.region.elements().count() > 1 {
                    Answer::Maybe
                } else {
                    Answer::No
                }
            }
            () if has_more_than_the_value(moment, reading, &text) => Answer::Likely,
            () if is_one_of_the_chosen(moment, reading, &text) => Answer::Likely,
            () if reading.element.takes_text() => Answer::No,
            () => Answer::Maybe,
        }
    });
    match (&sighting.finding, sighting.answer) {
        // What the page shows nowhere is not the subject's value, whatever the subject is.
        (Finding::NotIdentified(_), Answer::Maybe) if is_nowhere(moment, &text) && wording::is_data(moment, &text) => {
            Sighting::no(Finding::Lacks { instead: wording::near_miss(moment.screen.all(), &text), text })
        }
        _ => sighting,
    }
}

/// A whole row, a heading with its number, or a name with a note in parentheses has more than the value.
fn has_more_than_the_value(moment: &Moment, reading: &Reading, text: &str) -> bool {
    let is_a_whole_row = || {
        moment
            .screen
            .record_of(reading.element)
            .is_some_and(|row| row.element == reading.element && !row.list.has_headers())
    };
    reading.value.contains('\n') || is_a_whole_row() || has_only_a_remark(&reading.value, text)
}

/// A name that was typed as "McBea" and is shown as "mcbea" was not kept.
fn is_in_another_case(reading: &Reading, expected: &Value) -> bool {
    let Value::Quoted(text) = expected else { return false };
    let is_drawn_so = reading.region.runs().any(|run| run.is(rowcall_core::Trait::Capitalised));
    !is_drawn_so && reading.value != *text && reading.value.eq_ignore_ascii_case(text)
}

/// A field with several choices holds each, where the sentence names them all.
fn is_one_of_the_chosen(moment: &Moment, reading: &Reading, text: &str) -> bool {
    let chosen: Vec<&str> = reading
        .region
        .runs()
        .map(|run| run.text())
        .filter(|run| contains_phrase(&reading.value, run, Case::Matters))
        .collect();
    chosen.contains(&text) && chosen.iter().all(|choice| moment.claim.source.text.contains(choice))
}

fn has_only_a_remark(shown: &str, expected: &str) -> bool {
    let rest = rowcall_screen::find_phrase(shown, expected, Case::Ignored)
        .first()
        .map(|found| [&shown[..found.start], &shown[found.end..]].concat())
        .unwrap_or_default();
    let rest = rest.trim();
    rest.starts_with(['(', '#', '[', '<']) || rest.ends_with("<>") || !rest.chars().any(char::is_alphanumeric)
}

fn is_nowhere(moment: &Moment, text: &str) -> bool {
    let page = moment.screen.all();
    !contains_phrase(page.text(), text, Case::Ignored)
        && !page.runs().any(|run| same_value(text, run.text()))
        && !page.fields().any(|field| same_value(text, &field.value()))
}

/// The value is what the picked row showed under the same heading, or in any cell if it has no such column.
fn is_of_picked_row(moment: &Moment, subject: &Target) -> Sighting {
    let touches = moment.story.records(moment.steps_done).flat_map(|(_, record)| &record.touches).rev();
    let mut rows = touches
        .filter_map(|touch| moment.story.screens[touch.screen].element(touch.node))
        .filter_map(|element| element.screen().record_of(element));
    let Some(row) = rows.next() else { return Sighting::maybe(Finding::NoValue) };
    let cell = subject.spellings().find_map(|name| row.cell(&Name::new(name)));
    each(moment, subject, |reading| match cell {
        Some(cell) if cell.text().contains('*') => Answer::Maybe,
        Some(cell) => reading.pieces().any(|piece| same_value(cell.text(), piece)).into(),
        None if row.element.region().runs().any(|run| same_value(run.text(), &reading.value)) => Answer::Likely,
        None => Answer::Maybe,
    })
}

pub fn contains(moment: &Moment, subject: &Target, text: &str) -> Sighting {
    // A search finds its keyword inside longer words too, and "contains" means no more than that.
    let was_searched_for =
        moment.entries().iter().any(|entry| entry.text.eq_ignore_ascii_case(text) && entry.field.takes_text());
    let is_a_mask = !text.chars().any(char::is_alphanumeric);
    each(moment, subject, |reading| {
        let is_inside = (was_searched_for || is_a_mask) && reading.value.to_lowercase().contains(&text.to_lowercase());
        let is_whole_row = moment.screen.record_of(reading.element).is_some_and(|row| row.element == reading.element);
        // A row whose title speaks of a "bug" does not carry the label bug, if the other rows show it as a label.
        let is_a_label_elsewhere = || {
            is_whole_row
                && !was_searched_for
                && moment.screen.record_of(reading.element).is_some_and(|row| {
                    row.list.rows().any(|other| other.holder_of(text).is_some_and(|(_, fit)| fit.is_whole()))
                })
        };
        match () {
            () if reading.pieces().any(|piece| same_value(text, piece)) || is_inside => Answer::Yes,
            () if !contains_phrase(&reading.value, text, Case::Ignored) => Answer::No,
            () if is_a_label_elsewhere() => Answer::Maybe,
            () => Answer::Yes,
        }
    })
}

pub fn one_of(moment: &Moment, subject: &Target, values: &[Value]) -> Sighting {
    let Some(texts) = values.iter().map(|value| moment.text_of(value)).collect::<Option<Vec<_>>>() else {
        return Sighting::maybe(Finding::NoValue);
    };
    each(moment, subject, |reading| match () {
        () if texts.iter().any(|text| reading.pieces().any(|piece| same_value(text, piece))) => Answer::Yes,
        () if texts.iter().any(|text| contains_phrase(&reading.value, text, Case::Ignored)) => Answer::Maybe,
        () => Answer::No,
    })
}

pub fn between(moment: &Moment, subject: &Target, low: &Value, high: &Value) -> Sighting {
    let (Some(low), Some(high)) = (moment.text_of(low), moment.text_of(high)) else {
        return Sighting::maybe(Finding::NoValue);
    };
    let day = |text: &str| Date::parse(text).map(Date::day_only);
    let number = |text: &str| Amount::parse(text).map(|amount| amount.number);
    each(moment, subject, |reading| {
        let by_date = || Some((day(&low)?..=day(&high)?).contains(&day(&reading.value)?));
        let by_number = || Some((number(&low)?..=number(&high)?).contains(&number(&reading.value)?));
        by_date().or_else(by_number).map_or(Answer::Maybe, Answer::from)
    })
}

pub fn compares(moment: &Moment, subject: &Target, comparison: Comparison, bound: &Value) -> Sighting {
    let Some(bound) = moment.text_of(bound) else { return Sighting::maybe(Finding::NoValue) };
    let day = |text: &str| Date::parse(text).map(Date::day_only);
    // A whole row has several numbers, and nothing says which is meant.
    let number =
        |text: &str| Amount::parse(text).filter(|_| Amount::all(text).count() == 1).map(|amount| amount.number);
    each(moment, subject, |reading| {
        let by_date = || Some(comparison.holds(day(&reading.value)?, day(&bound)?));
        let by_number = || Some(comparison.holds(number(&reading.value)?, number(&bound)?));
        by_date().or_else(by_number).map_or(Answer::Maybe, Answer::from)
    })
}

/// The value begins or ends with the text.
pub fn has_edge(moment: &Moment, subject: &Target, text: &Value, is_at_edge: fn(&str, &str) -> bool) -> Sighting {
    let Some(text) = moment.text_of(text).map(|text| text.to_lowercase()) else {
        return Sighting::maybe(Finding::NoValue);
    };
    each(moment, subject, |reading| match reading.value.to_lowercase() {
        value if is_at_edge(&value, &text) => Answer::Yes,
        value if value.contains('\n') && value.lines().any(|line| is_at_edge(line, &text)) => Answer::Maybe,
        _ => Answer::No,
    })
}

pub fn empty(moment: &Moment, subject: &Target) -> Sighting {
    if subject.kind == Some(Kind::List) {
        return count::count(moment, subject, Comparison::Exactly, 0);
    }
    each(moment, subject, |reading| match reading.value.as_str() {
        value if !value.chars().any(|character| character.is_alphanumeric() || character == '•') => Answer::Yes,
        // A dropdown with nothing chosen may show a prompt.
        value if reading.element.is_dropdown() && has_term("prompts", value) => Answer::Likely,
        _ => Answer::No,
    })
}

/// The subject's value before the step and now. For a list, that is its rows.
fn before_and_after(moment: &Moment, subject: &Target) -> Result<(String, String, Sighting), Finding> {
    let value = |moment: &Moment| {
        let readings = read(moment, subject)?;
        let place = readings
            .first()
            .map_or(Sighting::yes(Finding::NoValue), |reading| Sighting::yes(Finding::NoValue).at(reading.element));
        Ok::<_, Finding>((readings.iter().map(|reading| reading.value.as_str()).collect::<Vec<_>>().join("\n"), place))
    };
    let (now, place) = value(moment)?;
    let (was, _) = first_reading(moment, |earlier| value(earlier).ok()).ok_or(Finding::NeverThere(subject.label()))?;
    Ok((was, now, place))
}

/// What the page showed when the case's own steps began, or on the earliest screen after that which has it.
fn first_reading<T>(moment: &Moment, reading: impl Fn(&Moment) -> Option<T>) -> Option<T> {
    let start = if moment.claim.tied { moment.previous()?.index } else { moment.story.trace.steps.first()?.before };
    let is_settled_start =
        |index: &usize| *index == start || moment.story.trace.steps.iter().any(|step| step.before == *index);
    let last = if moment.before.is_some_and(|before| std::ptr::eq(before, moment.screen)) {
        moment.index + 1
    } else {
        moment.index
    };
    (start..last)
        .filter(is_settled_start)
        .find_map(|index| reading(&moment.story.at(moment.claim, index, moment.steps_done)))
}

pub fn changed(moment: &Moment, subject: &Target) -> Sighting {
    match before_and_after(moment, subject) {
        Ok((was, now, place)) if was == now => {
            Sighting { rect: place.rect, ..Sighting::no(Finding::Unchanged(excerpt(&now))) }
        }
        Ok((was, now, place)) => {
            Sighting { rect: place.rect, ..Sighting::yes(Finding::Changed { from: excerpt(&was), to: excerpt(&now) }) }
        }
        Err(finding) => Sighting::maybe(finding),
    }
}

pub fn moves(moment: &Moment, subject: &Target, up: bool, by: Option<f64>) -> Sighting {
    let number = |moment: &Moment| match subject.kind {
        Some(Kind::List | Kind::Row) => listing::size(moment, subject).map(f64::from),
        _ => Amount::parse(&read(moment, subject).ok()?.first()?.value).map(|amount| amount.number),
    };
    let Some((was, now)) = first_reading(moment, number).zip(number(moment)) else {
        return Sighting::maybe(Finding::NotIdentified(subject.label()));
    };
    let rise = if up { now - was } else { was - now };
    Sighting::when(
        by.map_or(rise > 0.0, |by| (rise - by).abs() < 1e-6),
        Finding::Changed { from: was.to_string(), to: now.to_string() },
    )
}
