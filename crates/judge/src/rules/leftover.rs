//! A row that was listed before the case typed anything, as one from an earlier run is, does not show that a save worked.

use rowcall_core::{Check, Finding, Predicate, Timing};
use rowcall_screen::{Case, Screen, contains_phrase};

use crate::look::look;
use crate::moment::{Entry, Moment};

pub fn doubt(moment: &Moment, check: &Check) -> Option<Finding> {
    let value = match &check.predicate {
        _ if check.timing == Timing::Stays => return None,
        Predicate::Says(value) | Predicate::Is(value) => moment.text_of(value),
        Predicate::Shown => None,
        _ => return None,
    };
    let names = [&check.subject].into_iter().chain(check.subject.within.as_deref()).flat_map(|place| place.spellings());
    let claimed: Vec<&str> = names.chain(value.as_deref()).collect();
    let is_claimed = |entry: &Entry| claimed.iter().any(|words| contains_phrase(words, entry.text, Case::Ignored));
    let mut saved = moment.entries().into_iter().filter(|entry| is_claimed(entry) && was_saved(moment, entry));
    saved.find(|entry| was_listed_before(moment, check, entry)).map(|entry| Finding::AlreadyThere(entry.text.into()))
}

fn was_saved(moment: &Moment, entry: &Entry) -> bool {
    let Some(step) = entry.step.filter(|_| entry.field.takes_text() && !entry.field.is_search_box()) else {
        return false;
    };
    moment.story.trace.steps[step..moment.steps_done].iter().any(|record| {
        let mut pressed =
            record.touches.iter().filter_map(|touch| moment.story.screens[touch.screen].element(touch.node));
        record.activity.requests.iter().any(|request| request.may_write())
            && pressed.any(|control| control.may_commit())
    })
}

/// The same page bore the claim out before the typing, and has gained no row with that text.
fn was_listed_before(moment: &Moment, check: &Check, entry: &Entry) -> bool {
    let rows_with_it = |screen: &Screen| {
        let rows = screen.record_lists().into_iter().flat_map(|list| list.rows());
        rows.filter(|row| contains_phrase(row.element.text(), entry.text, Case::Ignored)).count()
    };
    let mut until_the_typing =
        moment.earlier().skip_while(|earlier| !std::ptr::eq(earlier.screen, entry.field.screen()));
    until_the_typing.find(|earlier| earlier.screen.path() == moment.screen.path()).is_some_and(|earlier| {
        (1..=rows_with_it(earlier.screen)).contains(&rows_with_it(moment.screen)) && look(&earlier, check).is_yes()
    })
}
