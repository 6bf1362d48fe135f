//! Claims about text that is not part of the page's content: the address, the tab's title, a field's placeholder.

use rowcall_core::{Check, Finding, Kind, Predicate};
use rowcall_screen::{Case, contains_phrase};

use crate::locate::field::find_field;
use crate::moment::Moment;
use crate::sighting::{Sighting, excerpt};

pub fn is_about_it(check: &Check) -> bool {
    matches!(check.subject.kind, Some(Kind::Address | Kind::WindowTitle | Kind::Placeholder))
}

pub fn look(moment: &Moment, check: &Check) -> Sighting {
    let unknown = || Sighting::maybe(Finding::NotIdentified(check.subject.label()));
    let Some(shown) = texts(moment, check) else { return unknown() };
    if check.predicate == Predicate::Changed {
        let Some(was) = moment.previous().and_then(|previous| texts(&previous, check)) else { return unknown() };
        let (from, to) = (excerpt(&was[0]), excerpt(&shown[0]));
        return if was[0] == shown[0] {
            Sighting::no(Finding::Unchanged(to))
        } else {
            Sighting::yes(Finding::Changed { from, to })
        };
    }
    let wanted = match &check.predicate {
        Predicate::Says(value) | Predicate::Is(value) | Predicate::Starts(value) | Predicate::Ends(value) => {
            moment.text_of(value)
        }
        Predicate::Shown => check.subject.name.clone(),
        _ => None,
    };
    let Some(wanted) = wanted else { return unknown() };
    let is_address = check.subject.kind == Some(Kind::Address);
    let plain = |text: &str| if is_address && text.len() > 1 { text.trim_end_matches('/') } else { text }.to_owned();
    let fits = |text: &&String| match &check.predicate {
        Predicate::Is(_) => plain(text) == plain(&wanted),
        Predicate::Starts(_) => text.starts_with(&wanted),
        Predicate::Ends(_) => plain(text).ends_with(&plain(&wanted)),
        _ => contains_phrase(text, &plain(&wanted), Case::Matters),
    };
    match shown.iter().find(fits) {
        Some(text) => Sighting::yes(Finding::Value(excerpt(text))),
        None => Sighting::no(Finding::Value(excerpt(&shown[0]))),
    }
}

/// Each way to write the subject's text. An address counts with and without its origin and its query.
fn texts(moment: &Moment, check: &Check) -> Option<Vec<String>> {
    let screen = moment.screen;
    let texts: Vec<String> = match (check.subject.kind?, check.subject.within.as_deref()) {
        (Kind::Address, _) => {
            let url = &screen.observation().url;
            let local = url.splitn(4, '/').nth(3).map_or("/".to_owned(), |rest| format!("/{rest}"));
            let decoded = percent_encoding::percent_decode_str(&local).decode_utf8_lossy().into_owned();
            vec![decoded, local, url.clone(), screen.route(), screen.path()]
        }
        (Kind::WindowTitle, _) => vec![rowcall_core::text::tidy(&screen.observation().title)],
        (_, Some(field)) => vec![find_field(moment, field)?.ok()?.node().placeholder.clone()],
        (_, None) => screen.all().fields().map(|field| field.node().placeholder.clone()).collect(),
    };
    // A widget may draw its hint as text of its own.
    texts.iter().any(|text| !text.is_empty()).then_some(texts)
}
