//! Finds the link or menu entry that leads to a page, whatever the sheet calls the page.

use rowcall_core::{Kind, Target};
use rowcall_screen::words::{is_term, means};
use rowcall_screen::{Element, Fit, Name, Want};

use crate::case::driver::{Done, Driver, Spot};
use crate::target::lookup::cuts;
use crate::target::reveal::{is_harmless, leads_elsewhere};
use crate::target::words::{is_listed, listed, trimmed};

impl Driver<'_, '_> {
    /// A link or menu entry with the page's name. "The order list" is behind the entry "Orders".
    pub async fn link_to(&mut self, page: &Target) -> Done<Option<Spot>> {
        let entry = entry_for(page);
        let is_a_way = |spot: &Spot| !spot.element().role().is_field() && !spot.element().is_column_header();
        match self.find(&entry, Want::Control).or(|| self.find_unscoped(&entry, Want::Control)).sure().filter(is_a_way)
        {
            Some(link) => Ok(Some(link)),
            None => self.open_what_holds(&entry).await,
        }
    }

    /// An icon, or a link worded otherwise, whose address ends in the page's name.
    pub fn link_by_address(&self, page: &Target) -> Option<Spot> {
        let leads_there = |link: &Element| {
            let path = link.node().href.split('?').next().unwrap_or_default().trim_end_matches('/');
            let last = Name::new(path.rsplit('/').next().unwrap_or_default().split('.').next().unwrap_or_default());
            page.spellings().any(|name| Name::new(name).fit(&last).is_some_and(Fit::is_whole))
        };
        let mut links = self
            .screen
            .all()
            .elements()
            .filter(|link| is_harmless(*link) && leads_elsewhere(*link) && self.screen.record_of(*link).is_none())
            .filter(leads_there);
        let first = links.next()?;
        links.all(|other| other.node().href == first.node().href).then(|| self.spot(first))
    }

    /// "Soups of the Garden" reads like the page Soups within Garden, and may be one name.
    pub fn link_named_by_both(&self, inner: &Target, outer: &Target) -> Option<Spot> {
        let sentence = &self.source.text;
        let from_inner = &sentence[sentence.find(inner.name.as_deref()?)?..];
        let outer = outer.name.as_deref()?;
        self.control_labelled(&from_inner[..from_inner.find(outer)? + outer.len()])
            .filter(|link| !link.element().may_commit() && link.element().text().len() > outer.len())
    }
}

/// What the menu entry for a page would be called.
pub fn entry_for(page: &Target) -> Target {
    let without_list = page
        .name
        .as_deref()
        .into_iter()
        .flat_map(cuts)
        .find_map(|(head, tail)| (means(tail, "list") || is_term("records", &tail.to_lowercase())).then_some(head));
    let uncut = page.spellings().map(str::to_owned).collect();
    Target {
        name: without_list.map(str::to_owned).or(page.name.clone()),
        uncut,
        kind: page.kind.filter(|kind| *kind == Kind::Tab).or(Some(Kind::Menu)),
        ..page.clone()
    }
}

/// The page under any name that has its subject: "User management" for "Users", and the other way round.
pub fn by_its_subject(page: &Target) -> Target {
    let Some(name) = page.name.as_deref() else { return page.clone() };
    let subject = trimmed(name, |word| is_listed("page_nouns", word)).unwrap_or(name.to_owned());
    let nouns = listed("page_nouns").iter().filter(|noun| noun.is_ascii() == subject.is_ascii());
    let variants = nouns.flat_map(|noun| [format!("{subject} {noun}"), format!("{noun} {subject}")]);
    Target { uncut: page.spellings().map(str::to_owned).chain(variants).collect(), name: Some(subject), ..page.clone() }
}
