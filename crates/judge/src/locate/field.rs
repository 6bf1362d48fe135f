//! Finds the field that a claim is about.

use rowcall_core::{Finding, Kind, Predicate, Target};
use rowcall_screen::{Element, Fit, Match, Role, Want};

use crate::moment::Moment;

/// A field claim reads the element that the typing landed in, never a namesake.
pub fn find_field<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Result<Element<'a>, Finding>> {
    if subject.name.is_some() {
        return best_match(moment, subject);
    }
    match last_used(moment, subject) {
        Some(field) => Some(rival_search_boxes(moment, subject, field).map_or(Ok(field), Err)),
        None if subject.kind.is_none() => None,
        None => best_match(moment, subject),
    }
}

/// A field that the claim does not name is one that the case has used.
fn last_used<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Element<'a>> {
    let (screen, focus, entries) = (moment.screen, &moment.focus, moment.entries());
    let is_of_kind =
        |field: &Element| screen.matches(subject, Want::Field, focus).iter().any(|found| found.element == *field);
    // "The summary is still in its field" is about the field that it was typed into.
    let claimed = moment.claim.check().and_then(|check| match &check.predicate {
        Predicate::Is(value) => moment.text_of(value),
        _ => None,
    });
    let its_own = entries.iter().rfind(|entry| Some(entry.text) == claimed.as_deref());
    its_own
        .and_then(|&entry| moment.field_of(entry))
        .into_iter()
        .chain(focus.last_field(screen))
        .chain(entries.iter().rev().filter_map(|&entry| moment.field_of(entry)))
        .find(|field| subject.kind.is_none() || is_of_kind(field))
}

/// On a newly loaded page, the box in the header and the one over the results are both "the search box".
fn rival_search_boxes(moment: &Moment, subject: &Target, field: Element) -> Option<Finding> {
    if subject.kind != Some(Kind::SearchBox) || moment.focus.has_touched(field) {
        return None;
    }
    let may_be_meant = |other: &Element| other.is_search_box() && (!other.is_navigation() || *other == field);
    let boxes: Vec<String> = moment.screen.all().fields().filter(may_be_meant).map(Element::value).collect();
    (field.is_navigation() && boxes.iter().any(|value| *value != field.value())).then_some(Finding::Ambiguous(boxes))
}

fn best_match<'a>(moment: &Moment<'a>, subject: &Target) -> Option<Result<Element<'a>, Finding>> {
    let entries = moment.entries();
    let was_typed_in = |found: &Match| entries.iter().any(|&entry| moment.field_of(entry) == Some(found.element));
    let is_field_kind = subject.kind.is_some_and(|kind| kind != Kind::Area && kind != Kind::Column);
    let fits = |found: &Match| {
        found.fit.is_whole()
            || (found.fit >= Fit::Part && is_field_kind)
            || found.fit == Fit::Start
            || (found.fit == Fit::Part && was_typed_in(found))
    };
    let best: Vec<Match> =
        moment.screen.best_matches(subject, Want::Field, &moment.focus).into_iter().filter(fits).collect();
    let is_one_group = best.iter().all(|found| {
        found.element.role() == Role::Radio
            || found.element.value() == best[0].element.value()
                && found.element.is_selected() == best[0].element.is_selected()
    });
    let typed_in = best.iter().filter(|found| was_typed_in(found)).max_by_key(|found| found.element.takes_text());
    match typed_in.or(best.first().filter(|_| is_one_group)) {
        Some(found) => Some(Ok(found.element)),
        None if best.is_empty() => None,
        None => Some(Err(Finding::Ambiguous(best.iter().map(|found| found.element.title()).collect()))),
    }
}
