//! Claims about a list as a whole: that it has rows, and which page of them it shows.

use rowcall_core::{Finding, Pick, Target};
use rowcall_screen::words::{is_term, means, split};
use rowcall_screen::{Layer, LayerKind, Name};

use crate::locate::listing::the_list;
use crate::moment::Moment;
use crate::sighting::{Sighting, excerpt};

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
            let found = if is_named_here(moment, subject) {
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

/// "The order list" on a page of customers is another list.
fn is_named_here(moment: &Moment, subject: &Target) -> bool {
    let screen = moment.screen;
    let fits_the_page = |word: &String| {
        screen.titles().iter().any(|title| title.has_word(word))
            || is_term("records", word)
            || means(word, "search")
            || means(word, "results")
            || Name::new(&screen.path()).has_word(word)
    };
    subject.name.is_none()
        || screen.is_page(subject)
        || !screen.named_areas(subject, &moment.focus).is_empty()
        || subject.spellings().any(|name| split(name).iter().any(fits_the_page))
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
