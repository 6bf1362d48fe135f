//! Claims about how many rows or other things there are, and about the total that a page states.

use rowcall_core::{Comparison, Finding, Kind, Target};
use rowcall_screen::words::{has_term, split};
use rowcall_screen::{Amount, Case, Element, LayerKind, List, Name, Screen, Tone, Want, contains_phrase};

use crate::locate::field::find_field;
use crate::locate::listing::{has_other_pages, the_list};
use crate::moment::Moment;
use crate::sighting::{Sighting, excerpt};

pub fn count(moment: &Moment, subject: &Target, comparison: Comparison, bound: u32) -> Sighting {
    let screen = moment.screen;
    if !matches!(subject.kind, Some(Kind::List | Kind::Row | Kind::Page | Kind::Card | Kind::Area) | None) {
        return count_things(moment, subject, comparison, bound);
    }
    if let Some(figure) = on_a_tile(moment) {
        return Sighting::likely(Finding::Shows(excerpt(figure.text()))).at(figure);
    }
    let list = match the_list(moment, subject) {
        Ok(list) => list,
        Err(finding) => return Sighting::maybe(finding),
    };
    let is_narrowed =
        subject.kind == Some(Kind::Row) && subject.name.is_some() && !screen.rows(subject, &moment.focus).is_empty();
    let rows = if is_narrowed && subject.quoted {
        screen.rows(subject, &moment.focus).len()
    } else {
        list.map_or(0, List::len)
    };
    let at_list = |sighting: Sighting| list.map_or(sighting.clone(), |list| sighting.at(list.element()));
    if list.is_some_and(List::is_partial) {
        return Sighting::maybe(Finding::PartialList);
    }
    let is_met = comparison.holds(rows, bound as usize);
    let is_all_there = matches!(screen.stated_totals(list)[..], [(total, _), ..] if total as usize == rows);
    let has_more = !is_all_there && screen.pager().is_some_and(|pager| pager.has_more() == Some(true));
    if has_more
        && comparison == Comparison::Exactly
        && !is_about_one_page(moment, bound)
        && !(is_met && is_restored(moment))
    {
        // "13 are found" counts every page; a full first page proves nothing about it.
        return if is_met { at_list(Sighting::maybe(Finding::PartialList)) } else { total(moment, subject, bound) };
    }
    let Some(blocks) = list.filter(|list| !is_met && !list.has_headers()) else {
        return at_list(Sighting::when(is_met, Finding::Rows(rows)));
    };
    at_list(match rows_in_all_groups(screen, blocks) {
        all if comparison.holds(all, bound as usize) => Sighting::likely(Finding::Rows(all)),
        _ if may_be_the_wrong_list(moment, blocks, comparison, bound) => {
            Sighting::maybe(Finding::NotIdentified(subject.label()))
        }
        _ => Sighting::no(Finding::Rows(rows)),
    })
}

/// A list may be broken into groups, by letter or by day.
fn rows_in_all_groups(screen: &Screen, list: List) -> usize {
    let is_its_group = |other: &List| {
        other.element().parent().and_then(Element::parent) == list.element().parent().and_then(Element::parent)
            && other.element().tag() == list.element().tag()
    };
    screen.lists().filter(is_its_group).map(List::len).sum()
}

/// The page states the claimed count itself, or another list of some size has it.
fn may_be_the_wrong_list(moment: &Moment, list: List, comparison: Comparison, bound: u32) -> bool {
    let states_it =
        |run: Element| run.text().starts_with(&format!("{bound} ")) && moment.claim.source.text.contains(run.text());
    let has_it = |other: &List| {
        comparison.holds(other.len(), bound as usize) && other.rect().height() * 2 > list.rect().height()
    };
    moment.screen.all().runs().any(states_it) || moment.screen.record_lists().iter().take(3).any(has_it)
}

/// 폐기 3건, on a page that the case has only looked at, may be a dashboard's label above its figure.
fn on_a_tile<'a>(moment: &Moment<'a>) -> Option<Element<'a>> {
    let words = moment.claim.source.text.trim_end_matches('.');
    let figure = words.rsplit_once(' ').filter(|_| moment.entries().is_empty())?.1;
    let is_a_tile =
        |found: &Element| found.text().lines().count() == 2 && found.text().replace(' ', "").ends_with(figure);
    moment.screen.all().occurrences(words, Case::Ignored).into_iter().find(is_a_tile)
}

/// The list is back as it was before the case narrowed it.
fn is_restored(moment: &Moment) -> bool {
    let rows =
        |screen: &Screen| screen.main_list().map(|list| list.rows().map(|row| row.element.text()).collect::<String>());
    moment.before.is_some_and(|before| rows(before) != rows(moment.screen))
        && moment.focus.earlier.iter().any(|earlier| rows(earlier) == rows(moment.screen))
}

/// The sheet speaks of a page or its size, or the case has narrowed nothing down.
fn is_about_one_page(moment: &Moment, bound: u32) -> bool {
    let plan = moment.story.plan;
    let sources = || plan.steps.iter().map(|step| &step.source).chain([&moment.claim.source]);
    let speaks_of_pages = |text: &str| has_term("paging", text);
    let narrows =
        !moment.entries().is_empty() || moment.before.is_some_and(|before| before.path() == moment.screen.path());
    let shown = moment.screen.main_list().map_or(0, List::len);
    let claims_a_page = speaks_of_pages(&moment.claim.source.text) && !has_term("all_pages", &moment.claim.source.text);
    let works_with_pages = || {
        sources().any(|source| speaks_of_pages(&source.text) && source != &moment.claim.source)
            || plan.steps.iter().any(|step| contains_phrase(&step.source.text, &bound.to_string(), Case::Ignored))
            || moment.screen.pager().and_then(|pager| pager.current()).is_some_and(|page| page > 1)
    };
    claims_a_page || bound as usize <= shown && (!narrows || works_with_pages())
}

fn count_things(moment: &Moment, subject: &Target, comparison: Comparison, bound: u32) -> Sighting {
    let screen = moment.screen;
    let count = match subject.kind {
        Some(Kind::Select | Kind::Option | Kind::Menu) => {
            let native = find_field(moment, subject.within.as_deref().unwrap_or(subject))
                .and_then(Result::ok)
                .map(|select| select.node().options.len())
                .filter(|&count| count > 0);
            let opened = || {
                screen.layers_of(LayerKind::Menu).next_back().and_then(|menu| {
                    screen.lists().filter(|list| menu.element.contains(list.element())).map(List::len).max()
                })
            };
            native.or_else(opened)
        }
        Some(Kind::Column) => {
            screen.main_list().map(|list| list.headers().filter(|header| !header.text().is_empty()).count())
        }
        Some(Kind::ErrorMessage) => {
            Some(screen.messages().iter().filter(|message| message.tone == Tone::Error).count())
        }
        Some(Kind::Checkbox | Kind::Radio | Kind::Switch | Kind::Tab) if subject.name.is_none() => {
            Some(screen.best_matches(subject, Want::Seen, &moment.focus).len())
        }
        _ => None,
    };
    count.map_or(Sighting::maybe(Finding::NotIdentified(subject.label())), |count| {
        Sighting::when(comparison.holds(count, bound as usize), Finding::Rows(count))
    })
}

/// The stated count must be right, and so must the rows where they can all be seen.
pub fn total(moment: &Moment, subject: &Target, expected: u32) -> Sighting {
    let screen = moment.screen;
    let list = match the_list(moment, subject) {
        Ok(list) => list,
        Err(finding) => return Sighting::maybe(finding),
    };
    let rows = list.map_or(0, List::len);
    let is_whole = !has_other_pages(moment) && !list.is_some_and(List::is_partial);
    let stated = screen.stated_totals(list);
    let agreeing = stated.iter().find(|(total, _)| *total == expected);
    // A pager that was not recognised may hide the rest.
    let may_be_a_first_page = || {
        screen.pager().is_none()
            && rows >= 10
            && rows < expected as usize
            && rows.is_multiple_of(5)
            && stated.iter().all(|(total, _)| *total == expected)
    };
    let is_the_only_count =
        |line, total| stated.iter().all(|(_, own)| *own == line) && has_no_other_number(line, total);
    match (agreeing, stated.first()) {
        (Some(&(_, line)), _) if !is_whole || rows == expected as usize => {
            Sighting::yes(Finding::Total(expected)).at(line)
        }
        (Some(&(_, line)), _) if may_be_a_first_page() => Sighting::likely(Finding::Total(expected)).at(line),
        (Some(_), _) => Sighting::no(Finding::Rows(rows)),
        (None, Some(&(total, line))) if !is_whole || rows != expected as usize || is_the_only_count(line, total) => {
            Sighting::no(Finding::Total(total)).at(line)
        }
        (None, _) if is_whole => Sighting::when(rows == expected as usize, Finding::Rows(rows)),
        (None, _) => in_the_sheets_noun(moment, expected).unwrap_or_else(|| in_the_pager(moment, expected)),
    }
}

fn has_no_other_number(line: Element, total: u32) -> bool {
    Amount::all(line.text()).all(|number| number == f64::from(total)) && !line.text().contains(['/', '('])
}

/// "14 events found", where the sheet speaks of events.
fn in_the_sheets_noun(moment: &Moment, expected: u32) -> Option<Sighting> {
    let (screen, sentence) = (moment.screen, Name::new(&moment.claim.source.text));
    let count_in = |line: Element<'_>| {
        let has_the_noun = split(line.text())
            .iter()
            .any(|word| word.len() > 3 && word.chars().all(char::is_alphabetic) && sentence.has_word(word));
        Amount::parse(line.text()).filter(|_| has_the_noun && line.text().len() < 48).map(|amount| amount.number as u32)
    };
    let lines = screen
        .all()
        .runs()
        .filter(|run| run.control().is_none() && screen.record_of(*run).is_none())
        .map(Element::line);
    let (count, line) = lines.into_iter().find_map(|line| Some((count_in(line)?, line)))?;
    Some(Sighting::when(count == expected, Finding::Total(count)).at(line))
}

/// A pager may state the count in the app's own noun: "45 products".
fn in_the_pager(moment: &Moment, expected: u32) -> Sighting {
    let runs = moment.screen.pager().into_iter().flat_map(|pager| pager.element.region().runs());
    let counts: Vec<(f64, Element)> = runs
        .filter(|run| run.control().is_none())
        .filter_map(|run| {
            Amount::parse(run.text()).filter(|amount| !amount.unit.is_empty()).map(|amount| (amount.number, run))
        })
        .collect();
    match counts.as_slice() {
        [(number, run)] => Sighting::when(*number == f64::from(expected), Finding::Total(*number as u32)).at(*run),
        _ => Sighting::maybe(Finding::PartialList),
    }
}
