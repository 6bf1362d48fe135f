//! Claims about a list as a whole: that it has rows, how many, and which page of them.

use rowcall_core::{Comparison, Finding, Kind, Pick, Target};
use rowcall_screen::words::{has_term, is_term, means, split};
use rowcall_screen::{Amount, Case, Element, Layer, LayerKind, List, Name, Screen, Tone, Want, contains_phrase};

use crate::moment::{Moment, named_row};
use crate::sighting::{Sighting, excerpt};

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
    match (known.filter(|_| screen.front_dialog().is_none()), lists.first()) {
        (Some(known), first) => match lists.iter().find(|list| list.is_like(known)) {
            Some(&same) => Ok(Some(same)),
            None if first.is_some_and(|first| {
                first.has_headers() || !says_nothing && first.len() > 1 && !known.has_headers()
            }) =>
            {
                Ok(first.copied())
            }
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
    let clause = moment.story.plan.claims.iter().filter(|other| other.source == moment.claim.source);
    let mut named = clause.filter_map(|claim| claim.check().filter(|check| !check.negated)).filter_map(named_row);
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

/// A search, a filter or a deletion may leave a list empty. One that is empty by itself has probably failed to load.
pub fn was_emptied_by_the_case(moment: &Moment) -> bool {
    let had_rows = |earlier: &std::sync::Arc<Screen>| {
        earlier.path() == moment.screen.path() && earlier.main_list().is_some_and(|list| !list.is_empty())
    };
    !moment.entries().is_empty() || moment.focus.earlier.iter().any(had_rows)
}

pub fn shown(moment: &Moment, subject: &Target) -> Sighting {
    let screen = moment.screen;
    let was_just_opened = |menu: &Layer| {
        moment.before.is_some_and(|before| before.element(menu.element.id()).is_none_or(|old| !old.is_seen()))
    };
    if let Some(menu) = screen.layers_of(LayerKind::Menu).find(was_just_opened) {
        return Sighting::likely(Finding::Opened(excerpt(menu.element.text()))).at(menu.element);
    }
    match the_list(moment, subject) {
        // A line or two that repeat on a record's page are no list of results.
        Ok(Some(list)) if moment.is_negated() && !list.has_headers() && (1..3).contains(&list.len()) => {
            Sighting::likely(Finding::Rows(list.len())).at(list.element())
        }
        Ok(Some(list)) if !list.is_empty() => {
            // "The order list" on a page of customers is another list.
            let is_named_here = subject.name.is_none()
                || screen.is_page(subject)
                || !screen.named_areas(subject, &moment.focus).is_empty()
                || subject.spellings().any(|name| {
                    split(name).iter().any(|word| {
                        screen.titles().iter().any(|title| title.has_word(word))
                            || is_term("records", word)
                            || means(word, "search")
                            || means(word, "results")
                            || Name::new(&screen.path()).has_word(word)
                    })
                });
            let found = if is_named_here {
                Sighting::yes(Finding::Rows(list.len()))
            } else {
                Sighting::maybe(Finding::NotIdentified(subject.label()))
            };
            found.at(list.element()).marked(list.rows().map(|row| row.element.text().to_owned()))
        }
        Ok(_) => Sighting::no(Finding::Rows(0)),
        Err(_) if screen.sign_in_form().is_some() || screen.is_error_page() => {
            Sighting::no(Finding::OnPage(screen.describe()))
        }
        Err(_) if moment.is_negated() && screen.record_lists().is_empty() => Sighting::no(Finding::Rows(0)),
        Err(finding) => Sighting::maybe(finding),
    }
}

fn has_other_pages(moment: &Moment) -> bool {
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
    // A list may be broken into groups, by letter or by day.
    let in_all_groups = list.filter(|list| !list.has_headers()).map(|list| {
        let is_its_group = |other: &List| {
            other.element().parent().and_then(Element::parent) == list.element().parent().and_then(Element::parent)
                && other.element().tag() == list.element().tag()
        };
        screen.lists().filter(is_its_group).map(List::len).sum::<usize>()
    });
    if let Some(all) = in_all_groups.filter(|all| !is_met && comparison.holds(*all, bound as usize)) {
        return at_list(Sighting::likely(Finding::Rows(all)));
    }
    let is_stated = || {
        screen
            .all()
            .runs()
            .any(|run| run.text().starts_with(&format!("{bound} ")) && moment.claim.source.text.contains(run.text()))
    };
    let is_unsure = !is_met
        && list.is_some_and(|list| {
            !list.has_headers()
                && (is_stated()
                    || screen.record_lists().iter().take(3).any(|other| {
                        comparison.holds(other.len(), bound as usize)
                            && other.rect().height() * 2 > list.rect().height()
                    }))
        });
    at_list(if is_unsure {
        Sighting::maybe(Finding::NotIdentified(subject.label()))
    } else {
        Sighting::when(is_met, Finding::Rows(rows))
    })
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
    speaks_of_pages(&moment.claim.source.text) && !has_term("all_pages", &moment.claim.source.text)
        || bound as usize <= shown
            && (!narrows
                || sources().any(|source| speaks_of_pages(&source.text) && source != &moment.claim.source)
                || plan.steps.iter().any(|step| contains_phrase(&step.source.text, &bound.to_string(), Case::Ignored))
                || moment.screen.pager().and_then(|pager| pager.current()).is_some_and(|page| page > 1))
}

fn count_things(moment: &Moment, subject: &Target, comparison: Comparison, bound: u32) -> Sighting {
    let screen = moment.screen;
    let count = match subject.kind {
        Some(Kind::Select | Kind::Option | Kind::Menu) => {
            let native = crate::reading::find_field(moment, subject.within.as_deref().unwrap_or(subject))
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
    match (agreeing, stated.first()) {
        (Some(&(_, line)), _) if !is_whole || rows == expected as usize => {
            Sighting::yes(Finding::Total(expected)).at(line)
        }
        // A pager that was not recognised may hide the rest.
        (Some(&(_, line)), _)
            if screen.pager().is_none()
                && rows >= 10
                && rows < expected as usize
                && rows.is_multiple_of(5)
                && stated.iter().all(|(total, _)| *total == expected) =>
        {
            Sighting::likely(Finding::Total(expected)).at(line)
        }
        (Some(_), _) => Sighting::no(Finding::Rows(rows)),
        (None, Some(&(total, line)))
            if !is_whole
                || rows != expected as usize
                || stated.iter().all(|(_, own)| *own == line) && has_no_other_number(line, total) =>
        {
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

pub fn on_page(moment: &Moment, pick: Pick) -> Sighting {
    let Some(pager) = moment.screen.pager() else { return Sighting::maybe(Finding::NotIdentified("pager".into())) };
    let current = pager.current();
    let finding = current.map_or(Finding::Shows(excerpt(pager.element.text())), Finding::PageNumber);
    let is_so = match pick {
        Pick::Nth(page) => current.map(|current| current == page),
        Pick::Last => pager.has_more().map(|has_more| !has_more),
        _ => None,
    };
    is_so
        .map_or(Sighting::maybe(Finding::Resembles(excerpt(pager.element.text()))), |is_so| {
            Sighting::when(is_so, finding)
        })
        .at(pager.element)
}
