//! Claims that an identifier, such as an order number, is shown. Which one it will be is known only by its pattern.

use regex::{Regex, RegexBuilder};
use rowcall_core::{Check, Finding, Timing};
use rowcall_screen::{Case, Element};

use crate::moment::Moment;
use crate::sighting::{Sighting, excerpt};

const PATTERN_BYTES: usize = 1 << 20;

pub fn pattern(source: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(source).size_limit(PATTERN_BYTES).build()
}

/// Each different match once. Where the pattern has a group, that is the identifier.
pub fn all_in<'t>(pattern: &Regex, text: &'t str) -> Vec<&'t str> {
    let found = pattern.captures_iter(text).map(|found| found.get(1).unwrap_or(found.get_match()).as_str());
    let mut found: Vec<&str> = found.filter(|text| !text.is_empty()).collect();
    found.sort_unstable();
    found.dedup();
    found
}

pub fn only_one(found: &[&str], source: &str) -> Sighting {
    match found {
        [] => Sighting::no(Finding::NoIdentifier(source.into())),
        [only] => Sighting::yes(Finding::Value((*only).into())),
        several => Sighting::maybe(Finding::Ambiguous(several.iter().map(|text| excerpt(text)).collect())),
    }
}

pub fn look(moment: &Moment, check: &Check, source: &str) -> Sighting {
    let Ok(pattern) = pattern(source) else { return Sighting::maybe(Finding::Unread(source.into())) };
    let regions = moment.scopes(&check.subject);
    let flashes = moment.activity.flashes.iter().map(|flash| flash.text.as_str());
    let dialogs = moment.activity.dialogs.iter().map(|dialog| dialog.message.as_str());
    let text = regions.iter().map(|region| region.text()).chain(flashes).chain(dialogs).collect::<Vec<_>>().join("\n");
    let mut found = all_in(&pattern, &text);
    if check.timing == Timing::Becomes {
        let earlier = moment.previous().map_or(0, |previous| previous.index + 1);
        let was_shown = |text: &str| {
            moment.story.screens[..earlier].iter().any(|screen| all_in(&pattern, screen.all().text()).contains(&text))
        };
        found.retain(|text| !was_shown(text) && moment.entries().iter().all(|entry| entry.text != *text));
    }
    let places = found.first().map(|text| moment.screen.all().occurrences(text, Case::Matters)).unwrap_or_default();
    let sighting = only_one(&found, source);
    match places.first() {
        Some(place)
            if found.len() == 1
                && check.timing == Timing::Becomes
                && places.iter().all(|place| may_be_old(moment, *place)) =>
        {
            Sighting::maybe(Finding::ElsewhereOnly(found[0].into())).at(*place)
        }
        Some(place) => sighting.at(*place),
        None => sighting,
    }
}

/// A list that has only just come up may hold nothing but older records.
fn may_be_old(moment: &Moment, place: Element) -> bool {
    let Some(row) = moment.screen.record_of(place).filter(|row| row.list.has_headers()) else { return false };
    let was_listed = moment.before.is_some_and(|before| before.lists().any(|list| list.is_like(row.list)));
    let is_telling =
        |text: &str| text.chars().count() > 3 && row.holder_of(text).is_some_and(|(_, fit)| fit.is_whole());
    !was_listed && !moment.entries().iter().any(|entry| entry.field.takes_text() && is_telling(entry.text))
}
