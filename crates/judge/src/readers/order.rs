//! Claims about the order of rows, entries or columns.

use std::cmp::Ordering;

use rowcall_core::{Finding, Kind, SortKey, Target};
use rowcall_screen::words::means;
use rowcall_screen::{Amount, Case, Date, Element, Fit, LayerKind, List, Name, find_phrase};

use crate::locate::listing::the_list;
use crate::moment::Moment;
use crate::sighting::{Sighting, excerpt};

pub fn sorted(moment: &Moment, subject: &Target, descending: bool, by: SortKey) -> Sighting {
    let values = match sort_values(moment, subject, by) {
        Ok(values) => values,
        Err(finding) => return Sighting::maybe(finding),
    };
    let values: Vec<(Element, String)> =
        values.into_iter().filter(|(_, text)| text.chars().any(char::is_alphanumeric)).collect();
    let texts: Vec<&str> = values.iter().map(|(_, text)| text.as_str()).collect();
    if texts.iter().all(|text| *text == texts[0]) {
        return Sighting::maybe(Finding::TooFewRows(texts.len()));
    }
    let breaks = |order: &dyn Fn(&str, &str) -> Ordering| {
        texts
            .windows(2)
            .position(|pair| order(pair[0], pair[1]) == if descending { Ordering::Less } else { Ordering::Greater })
    };
    let are_amounts = texts.iter().all(|text| {
        Amount::parse(text).is_some_and(|amount| Amount::parse(texts[0]).is_some_and(|first| first.unit == amount.unit))
    });
    let are_in_mixed_units = !are_amounts && texts.iter().all(|text| Amount::parse(text).is_some() && text.len() < 14);
    let number = |text: &str| Amount::parse(text).map_or(0.0, |amount| amount.number);
    let first_break = if texts.iter().all(|text| Date::parse(text).is_some()) {
        breaks(&|a, b| Date::parse(a).cmp(&Date::parse(b)))
    } else if by == SortKey::Date || are_in_mixed_units && by != SortKey::Alphabet {
        // "3 days ago" and "1.2 MB" have an order that their text does not show.
        return Sighting::maybe(Finding::Order(texts.iter().map(|text| excerpt(text)).collect()));
    } else if are_amounts {
        breaks(&|a, b| number(a).total_cmp(&number(b)))
    } else {
        // Databases and browsers disagree about case and punctuation; any one consistent order will do.
        let squashed = rowcall_core::text::squash;
        [
            breaks(&|a, b| a.to_lowercase().cmp(&b.to_lowercase())),
            breaks(&|a, b| a.cmp(b)),
            breaks(&|a, b| squashed(a).cmp(&squashed(b))),
        ]
        .into_iter()
        .min()
        .flatten()
    };
    match first_break {
        None => Sighting::yes(Finding::Order(texts.iter().map(|text| excerpt(text)).collect())).at(values[0].0),
        Some(position) => {
            Sighting::no(Finding::OutOfOrder { first: excerpt(texts[position]), second: excerpt(texts[position + 1]) })
                .at(values[position + 1].0)
        }
    }
}

fn sort_values<'a>(moment: &Moment<'a>, subject: &Target, by: SortKey) -> Result<Vec<(Element<'a>, String)>, Finding> {
    let with_text =
        |cells: Vec<Element<'a>>| Ok(cells.into_iter().map(|cell| (cell, cell.text().to_owned())).collect());
    if subject.kind != Some(Kind::List)
        && let Some(cells) =
            moment.screen.column(subject, &moment.focus).or_else(|| moment.screen.attributes(subject, &moment.focus))
    {
        return with_text(cells);
    }
    let unidentified = || Finding::NotIdentified(subject.label());
    let holder = if subject.kind == Some(Kind::List) { Some(subject) } else { subject.within.as_deref() };
    let list = the_list(moment, holder.unwrap_or(&Target::of(Kind::List)))?.ok_or(Finding::TooFewRows(0))?;
    let under = |header: Element| list.rows().filter_map(|row| row.cell_under(header)).collect::<Vec<_>>();
    let pressed = moment
        .last_touched()
        .filter(|touched| touched.is_column_header())
        .and_then(|touched| list.header(&Name::new(&touched.title())));
    // No column has the subject's name, so it describes the one that was pressed.
    if let Some((header, _)) = pressed {
        return with_text(under(header));
    }
    match by {
        SortKey::Date if list.has_headers() => {
            let mut dated = list
                .headers()
                .map(under)
                .filter(|cells| !cells.is_empty() && cells.iter().all(|cell| Date::parse(cell.text()).is_some()));
            dated.next().filter(|_| dated.next().is_none()).map_or(Err(unidentified()), with_text)
        }
        SortKey::Date => with_text(list.rows().map(|row| row.element).collect()),
        SortKey::Alphabet if subject.kind == Some(Kind::List) || !list.has_headers() => {
            with_text(list.rows().map(|row| row.opener()).collect())
        }
        SortKey::Natural
            if !list.has_headers()
                && subject.name.as_deref().is_some_and(|name| means(name, "name") || means(name, "title")) =>
        {
            with_text(list.rows().map(|row| row.opener()).collect())
        }
        _ => Err(unidentified()),
    }
}

pub fn in_order(moment: &Moment, subject: &Target, items: &[String]) -> Sighting {
    let screen = moment.screen;
    if let Some(trail) = screen.breadcrumb().filter(|_| subject.kind == Some(Kind::Breadcrumb)) {
        let rest = items
            .iter()
            .try_fold(trail.text(), |rest, item| Some(&rest[find_phrase(rest, item, Case::Ignored).first()?.end..]));
        return Sighting::when(
            rest.is_some_and(|rest| !rest.chars().any(char::is_alphanumeric)),
            Finding::Shows(excerpt(trail.text())),
        )
        .at(trail);
    }
    let list = the_list(moment, &Target::of(Kind::List)).ok().flatten();
    let find = |item: &String| place_of(moment, subject, list, items, item).or_else(|| only_place(moment, list, item));
    let is_the_one_missing_column = |item: &String| {
        subject.kind == Some(Kind::Column)
            && list.is_some_and(List::has_headers)
            && items.iter().all(|other| other == item || find(other).is_some())
    };
    let is_nowhere = |item: &String| list.is_some() && screen.all().occurrences(item, Case::Ignored).is_empty();
    let mut found: Vec<Element> = Vec::new();
    for item in items {
        match find(item) {
            Some(element) => found.push(element),
            None if is_the_one_missing_column(item) || is_nowhere(item) => {
                return Sighting::no(Finding::Lacks { text: item.clone(), instead: None });
            }
            None => return Sighting::maybe(Finding::ElsewhereOnly(item.clone())),
        }
    }
    match found.windows(2).position(|pair| !pair[0].precedes(pair[1])) {
        Some(position) => {
            Sighting::no(Finding::OutOfOrder { first: items[position + 1].clone(), second: items[position].clone() })
                .at(found[position + 1])
        }
        None => found.first().map_or(Sighting::maybe(Finding::NoValue), |&first| {
            Sighting::yes(Finding::Order(items.to_vec())).at(first)
        }),
    }
}

/// One of the items, as a header, as a row, or as text in the subject.
fn place_of<'a>(
    moment: &Moment<'a>,
    subject: &Target,
    list: Option<List<'a>>,
    items: &[String],
    item: &str,
) -> Option<Element<'a>> {
    let screen = moment.screen;
    match subject.kind {
        Some(Kind::Column)
            if subject.name.is_none()
                && list.is_some_and(|list| items.iter().any(|item| list.header(&Name::new(item)).is_some())) =>
        {
            Some(list?.header(&Name::new(item)).filter(|(_, fit)| *fit >= Fit::Bare)?.0)
        }
        Some(Kind::List | Kind::Row | Kind::Column) | None
            if list.is_some() && screen.layers_of(LayerKind::Menu).next().is_none() =>
        {
            holder(the_list(moment, subject).ok().flatten().or(list)?, item)
        }
        _ => screen
            .regions(subject, &moment.focus)
            .into_iter()
            .flat_map(|region| region.occurrences(item, Case::Ignored))
            .find(|found| Name::new(item).fit(&Name::new(found.text())) >= Some(Fit::Bare)),
    }
}

/// Words that the page's content has once each stand in an order, whatever holds them.
fn only_place<'a>(moment: &Moment<'a>, list: Option<List>, item: &str) -> Option<Element<'a>> {
    let mut places = moment.screen.all().occurrences(item, Case::Ignored);
    places.retain(|place| !place.is_navigation());
    places.pop().filter(|_| places.is_empty() && !list.is_some_and(List::has_headers))
}

fn holder<'a>(list: List<'a>, item: &str) -> Option<Element<'a>> {
    list.rows().rev().filter_map(|row| row.holder_of(item)).max_by_key(|(_, fit)| *fit).map(|(element, _)| element)
}
