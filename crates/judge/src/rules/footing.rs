//! A fail needs sure footing: the list, the value or the message that was read must be the one that the sheet means.

use rowcall_core::{Check, Finding, Kind, Pick, Predicate, Reading, Value};
use rowcall_screen::words::has_term;
use rowcall_screen::{Case, List};

use crate::locate::field::find_field;
use crate::locate::listing::the_list;
use crate::moment::Moment;

pub fn doubt(moment: &Moment, check: &Check, finding: &Finding) -> Option<Finding> {
    let is_unsure = match (&check.predicate, finding) {
        (Predicate::Count(comparison, count), Finding::Rows(_)) => {
            let fits = |other: List| comparison.holds(other.len(), *count as usize);
            another_list_fits(moment, check, fits) || *count == 0 && is_stated(moment, check)
        }
        (Predicate::Is(expected), Finding::Value(found)) => is_another_sort(moment, check, expected, found),
        // A name was cut into a label and a value, and the label turned out to head a whole section.
        (Predicate::Shown, Finding::Value(found)) => found.len() > 100,
        (Predicate::Says(text), Finding::Lacks { .. }) => is_beside_a_guessed_list(moment, check, text),
        (Predicate::Mentions(_), Finding::NoMessage) => !has_term("tellings", &moment.claim.source.text),
        (Predicate::Shown, Finding::Lacks { .. }) => is_part_of_a_persons_task(moment, check),
        _ => false,
    };
    (is_unsure || is_a_step_taken_for_a_claim(moment)).then(|| Finding::NotIdentified(check.subject.label()))
}

/// Among blocks that merely repeat, another may be the list.
fn another_list_fits(moment: &Moment, check: &Check, fits: impl Fn(List) -> bool) -> bool {
    let Ok(Some(read)) = the_list(moment, &check.subject) else { return false };
    let is_a_rival =
        |other: &List| !other.element().contains(read.element()) && !read.element().contains(other.element());
    !read.has_headers() && moment.screen.record_lists().into_iter().filter(is_a_rival).any(fits)
}

/// The page says "0 results" itself, and what was counted is no table.
fn is_stated(moment: &Moment, check: &Check) -> bool {
    let words = moment.claim.source.text.trim_end_matches('.');
    !moment.screen.all().occurrences(words, Case::Ignored).is_empty()
        && the_list(moment, &check.subject).is_ok_and(|list| list.is_none_or(|list| !list.has_headers()))
}

/// Words where a figure is due, or a figure where words are, were read from beside the wrong label.
fn is_another_sort(moment: &Moment, check: &Check, expected: &Value, found: &str) -> bool {
    let Some(expected) = expected.literal().filter(|_| !found.is_empty()) else { return false };
    let has_digits = |text: &str| text.contains(|character: char| character.is_ascii_digit());
    let is_a_figure = |text: &str| has_digits(text) && text.chars().filter(|letter| letter.is_alphabetic()).count() < 2;
    let is_pinned =
        find_field(moment, &check.subject).is_some() || moment.screen.column(&check.subject, &moment.focus).is_some();
    !is_pinned
        && (is_a_figure(expected) && !has_digits(found) && found.contains(' ')
            || is_a_figure(found) && !has_digits(expected))
}

/// The first or last row was taken from repeating blocks that do not even hold the text.
fn is_beside_a_guessed_list(moment: &Moment, check: &Check, text: &Value) -> bool {
    let by_position =
        check.subject.kind == Some(Kind::Row) && matches!(check.subject.pick, Some(Pick::Nth(_) | Pick::Last));
    let rows = moment.screen.rows(&check.subject, &moment.focus);
    let (Some((row, _)), Some(text)) = (rows.first().filter(|_| by_position), text.literal()) else { return false };
    let places = moment.screen.all().occurrences(text, Case::Ignored);
    !row.list.has_headers() && !places.is_empty() && places.iter().all(|found| !row.list.element().contains(*found))
}

/// The rest of the sentence is for a person to judge, so its unmarked words may be too.
fn is_part_of_a_persons_task(moment: &Moment, check: &Check) -> bool {
    let mut cell = moment.story.plan.claims.iter().filter(|other| other.source.cell == moment.claim.source.cell);
    !check.subject.quoted
        && check.subject.kind.is_none()
        && cell.any(|other| matches!(other.reading, Reading::Vague | Reading::OffScreen))
}

/// "On a phone, outdoors, open the post" has no check in it, in a case that leaves the judging to a person.
fn is_a_step_taken_for_a_claim(moment: &Moment) -> bool {
    let plan = moment.story.plan;
    plan.steps.iter().any(|step| step.source == moment.claim.source)
        && plan.claims.iter().any(|claim| claim.reading == Reading::Vague)
        && !has_term("checking", &moment.claim.source.text)
}
