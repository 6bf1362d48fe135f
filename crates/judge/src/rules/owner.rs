//! A value that the page gives to something else is not the subject's, however near it stands.

use rowcall_core::{Check, Finding, Kind, Predicate, Target};
use rowcall_screen::words::{has_term, is_term, same_word, split};
use rowcall_screen::{Case, Element, Fit, Name, Role, Section, find_phrase};

use crate::locate::pairs;
use crate::moment::Moment;
use crate::sighting::{Sighting, excerpt};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Subject,
    Rival,
}

pub fn doubt(moment: &Moment, check: &Check, now: &Sighting) -> Option<Finding> {
    doubt_of_tool(moment, check).or_else(|| doubt_of_value(moment, check, now))
}

/// A row's Approve button does not say that it is approved.
fn doubt_of_tool(moment: &Moment, check: &Check) -> Option<Finding> {
    let subject = &check.subject;
    let (row, text) = match (&check.predicate, subject.kind) {
        (Predicate::Shown, None | Some(Kind::Badge)) => (subject.within.as_deref()?, subject.name.clone()?),
        (Predicate::Says(text) | Predicate::Is(text), Some(Kind::Row)) => (subject, moment.text_of(text)?),
        _ => return None,
    };
    let rows = moment.screen.rows(row, &moment.focus);
    let (own, _) =
        rows.first().filter(|_| row.kind == Some(Kind::Row) && has_term("statuses", &moment.claim.source.text))?;
    let places = own.element.region().occurrences(&text, Case::Ignored);
    let is_a_tool =
        |found: &Element| found.control().is_some_and(|tool| tool.role() == Role::Button && tool.may_commit());
    (!places.is_empty() && places.iter().all(is_a_tool)).then_some(Finding::ElsewhereOnly(text))
}

fn doubt_of_value(moment: &Moment, check: &Check, now: &Sighting) -> Option<Finding> {
    use Kind::{Area, Badge, Card, Column, Field};
    let (Predicate::Is(value) | Predicate::Says(value)) = &check.predicate else {
        return doubt_of_listing(moment, check);
    };
    let text = moment.text_of(value)?;
    let places: Vec<&Target> = check
        .subject
        .places()
        .filter(|place| place.name.is_some() && matches!(place.kind, None | Some(Area | Badge | Card | Column | Field)))
        .collect();
    let owner = |found: Element| {
        let owners: Vec<Owner> = places.iter().filter_map(|place| owner_of(place, found, &text)).collect();
        owners.iter().find(|owner| **owner == Owner::Rival).or(owners.first()).copied()
    };
    let everywhere = moment.screen.all().occurrences(&text, Case::Ignored);
    let mut sighted = everywhere.iter().copied().filter(|found| now.touches(*found)).peekable();
    let first = *sighted.peek()?;
    let is_a_rivals = sighted.all(|found| owner(found) == Some(Owner::Rival))
        && everywhere.iter().all(|found| owner(*found) != Some(Owner::Subject));
    is_a_rivals.then(|| Finding::ElsewhereOnly(excerpt(first.line().text())))
}

/// Being named in another's row is not being listed.
fn doubt_of_listing(moment: &Moment, check: &Check) -> Option<Finding> {
    let subject = &check.subject;
    let is_in_a_list = subject.within.as_ref().is_some_and(|scope| scope.kind == Some(Kind::List));
    let name = subject.name.as_deref().filter(|_| subject.kind == Some(Kind::Row) || is_in_a_list)?;
    let everywhere = moment.screen.all().occurrences(name, Case::Ignored);
    let mut in_rows = everywhere.iter().filter_map(|&found| Some((moment.screen.record_of(found)?, found))).peekable();
    let is_only_named = in_rows.peek().is_some() && in_rows.all(|(row, found)| row.only_refers_with(found));
    (is_only_named && check.predicate == Predicate::Shown).then(|| Finding::ElsewhereOnly(name.to_owned()))
}

fn owner_of(place: &Target, found: Element, text: &str) -> Option<Owner> {
    on_its_line(place, found, text)
        .or_else(|| by_column(place, found))
        .or_else(|| by_mark(place, found))
        .or_else(|| by_heading(place, found))
}

fn owner_if(is_the_subjects: bool) -> Owner {
    if is_the_subjects { Owner::Subject } else { Owner::Rival }
}

fn on_its_line(place: &Target, found: Element, text: &str) -> Option<Owner> {
    let line = found.line().text();
    let label = place.spellings().flat_map(|name| find_phrase(line, name, Case::Ignored)).next()?;
    let pair = pairs::around(line, label.start);
    let has_a_value = [pair.start..label.start, label.end.min(pair.end)..pair.end]
        .into_iter()
        .any(|rest| line[rest].contains(char::is_alphanumeric));
    let is_in_it = find_phrase(line, text, Case::Ignored).iter().any(|value| pair.contains(&value.start));
    has_a_value.then(|| owner_if(is_in_it))
}

fn by_column(place: &Target, found: Element) -> Option<Owner> {
    let row = found.screen().row_of(found)?;
    let named =
        place.spellings().filter_map(|name| row.list.header(&Name::new(name))).find(|(_, fit)| *fit >= Fit::Bare);
    Some(owner_if(named?.0 == row.header_over(found)?))
}

/// "The current step" is the one that the page marks.
fn by_mark(place: &Target, found: Element) -> Option<Owner> {
    found.is_selected().filter(|_| has_term("marked", &place.label()) && found.toggle().is_none()).map(owner_if)
}

/// Of two sections side by side, the one whose heading has more of the subject's words.
fn by_heading(place: &Target, found: Element) -> Option<Owner> {
    let screen = found.screen();
    let is_labelled = |name: &str| {
        screen.sections(&Name::new(name)).iter().any(|own| own.fit.is_whole() && own.whole().contains(found))
    };
    if place.spellings().any(is_labelled) {
        return Some(Owner::Subject);
    }
    let words: Vec<String> = split(&place.label()).into_iter().filter(|word| !is_term("fillers", word)).collect();
    let shared = |section: &Section| {
        let heading = split(section.caption.text());
        words.iter().filter(|word| heading.iter().any(|own| share_a_stem(word, own))).count()
    };
    let captions = screen.captions();
    let (around, others): (Vec<&Section>, Vec<&Section>) =
        captions.iter().partition(|section| section.whole().contains(found));
    let own = around.last()?;
    let peers = others.iter().filter(|other| other.caption.tag() == own.caption.tag());
    match shared(own).cmp(&peers.map(|peer| shared(peer)).max()?) {
        std::cmp::Ordering::Equal => None,
        order => Some(owner_if(order.is_gt())),
    }
}

/// "Ship" and "shipping", 신청 and 신청자.
pub fn share_a_stem(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    same_word(a, b) || long.starts_with(short) && short.chars().count() >= if short.is_ascii() { 4 } else { 2 }
}
