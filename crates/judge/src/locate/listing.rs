//! Which list a claim means, and how many records it has over all its pages.

use rowcall_core::{Finding, Kind, Target};
use rowcall_screen::words::has_term;
use rowcall_screen::{List, Screen};

use crate::moment::{Moment, named_row};

/// The list that is meant. `None` is a list that has no rows and is therefore not drawn at all.
pub fn the_list<'a>(moment: &Moment<'a>, subject: &Target) -> Result<Option<List<'a>>, Finding> {
    let screen = moment.screen;
    let scope = if subject.kind == Some(Kind::Row) { subject.within.as_deref() } else { Some(subject) };
    let as_list = scope.map(|scope| Target { kind: scope.kind.or(Some(Kind::List)), ..scope.clone() });
    let lists = screen.lists_for(as_list.as_ref(), &moment.focus);
    if let Some(list) = holder_of_named_rows(moment).filter(|_| scope.is_none_or(|scope| scope.name.is_none())) {
        return Ok(Some(list));
    }
    if let Some(list) = changed_by_the_step(moment, &lists) {
        return Ok(Some(list));
    }
    // What filled this page before is the list, even if something else is the largest one now.
    let on_this_page = moment.focus.earlier.iter().rev().filter(|earlier| {
        earlier.path() == screen.path()
            && (earlier.describe() == screen.describe() || earlier.is_same_document(screen))
            && earlier.front_dialog().is_none()
    });
    let known = on_this_page
        .filter_map(|earlier| earlier.lists_for(as_list.as_ref(), &moment.focus).first().copied())
        .find(|list| !list.is_empty());
    let says_nothing = screen
        .all()
        .runs()
        .any(|run| run.text().len() < 120 && has_term("nothing", run.text()) && !run.is_navigation())
        || screen.stated_totals(None).iter().any(|(total, _)| *total == 0);
    let may_replace =
        |first: List, known: List| first.has_headers() || !says_nothing && first.len() > 1 && !known.has_headers();
    match (known.filter(|_| screen.front_dialog().is_none()), lists.first()) {
        (Some(known), first) => match lists.iter().find(|list| list.is_like(known)) {
            Some(&same) => Ok(Some(same)),
            None if first.is_some_and(|first| may_replace(*first, known)) => Ok(first.copied()),
            None if !says_nothing && known.has_a_row_left_on(screen) => Err(Finding::NotIdentified(subject.label())),
            None => Ok(None),
        },
        (None, Some(&first)) => Ok(Some(first)),
        (None, None) if says_nothing => Ok(None),
        (None, None) => Err(Finding::NotIdentified(subject.label())),
    }
}

/// Where nothing is a table, the list is the one with the records that the same clause names.
fn holder_of_named_rows<'a>(moment: &Moment<'a>) -> Option<List<'a>> {
    let mut named =
        moment.clause().filter_map(|claim| claim.check().filter(|check| !check.negated)).filter_map(named_row);
    let rows = moment.screen.rows(named.find(|row| row.name.is_some())?, &moment.focus);
    let has_a_table = moment.screen.main_list().is_some_and(List::has_headers);
    rows.first().map(|(row, _)| row.list).filter(|_| !has_a_table)
}

/// Of several lists that are no tables, a search or a filter is about the one whose rows it changed.
fn changed_by_the_step<'a>(moment: &Moment<'a>, lists: &[List<'a>]) -> Option<List<'a>> {
    let before = moment.before.filter(|before| before.path() == moment.screen.path())?;
    let was = |list: List| before.record_lists().into_iter().filter(|old| old.is_like(list)).collect::<Vec<_>>();
    let has_changed = |list: &&List| matches!(was(**list)[..], [old] if old.element().text() != list.element().text());
    let mut changed = lists.iter().filter(has_changed);
    changed.next().copied().filter(|_| changed.next().is_none() && !lists.iter().any(|list| list.has_headers()))
}

/// The page's list has no rows, whether or not it is still drawn.
pub fn is_empty(moment: &Moment) -> bool {
    the_list(moment, &Target::of(Kind::List)).is_ok_and(|list| list.is_none_or(|list| list.is_empty()))
}

/// A search, a filter or a deletion may leave a list empty. One that is empty by itself has probably failed to load.
pub fn was_emptied_by_the_case(moment: &Moment) -> bool {
    let had_rows = |earlier: &std::sync::Arc<Screen>| {
        earlier.path() == moment.screen.path() && earlier.main_list().is_some_and(|list| !list.is_empty())
    };
    !moment.entries().is_empty() || moment.focus.earlier.iter().any(had_rows)
}

pub fn has_other_pages(moment: &Moment) -> bool {
    moment
        .screen
        .pager()
        .is_some_and(|pager| pager.has_more() == Some(true) || pager.current().is_some_and(|page| page > 1))
}

/// The list has other pages, and no fewer records than when the case last saw it.
pub fn may_be_on_another_page(moment: &Moment) -> bool {
    let list = Target::of(Kind::List);
    let was = moment
        .earlier()
        .filter(|earlier| earlier.screen.path() == moment.screen.path())
        .filter_map(|earlier| size(&earlier, &list))
        .max();
    has_other_pages(moment) && was.is_some() && size(moment, &list) >= was
}

/// How many records there are over all pages.
pub fn size(moment: &Moment, subject: &Target) -> Option<u32> {
    let list = the_list(moment, subject).ok()?;
    if has_other_pages(moment) {
        moment.screen.stated_totals(list).first().map(|(total, _)| *total)
    } else {
        Some(list.map_or(0, |list| list.len() as u32))
    }
}
