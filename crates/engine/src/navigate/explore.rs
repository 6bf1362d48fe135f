//! Learns the app's map when no menu in view leads to a page. It follows links only, never one that may commit.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use rowcall_browser::Input;
use rowcall_core::{Kind, Target, Trait};
use rowcall_screen::words::{has_term, mentions};
use rowcall_screen::{Element, Fit, Focus, Match, Role, Screen, Want};
use url::Url;

use crate::case::driver::{Done, Driver};
use crate::navigate::link::entry_for;

const MOST_PAGES: usize = 24;

/// The pages seen so far in this run, by user, each under the address that was asked for.
#[derive(Default)]
pub struct Maps(Mutex<HashMap<String, Vec<Visit>>>);

type Visit = (String, Arc<Screen>);

impl Driver<'_, '_> {
    pub async fn explore_for(&mut self, hop: &Target) -> Done<bool> {
        // Leaving the page would undo what the case has done there.
        let has_acted = self.touches().any(|touch| touch.entered.is_some());
        if hop.name.is_none() || has_acted {
            return Ok(false);
        }
        let here = self.screen.observation().url.clone();
        let aside = self.set_aside();
        let found = self.scout(hop).await;
        self.resume(aside);
        let found = found?;
        self.send(Input::Navigate(found.clone().unwrap_or(here))).await?;
        Ok(found.is_some() && self.reach_from_here(hop).await?)
    }

    /// The address of a page that is the place, or has a link to it.
    async fn scout(&mut self, hop: &Target) -> Done<Option<String>> {
        let user = self.trace.user.clone().unwrap_or_default();
        let start = self.screen.clone();
        let leads_there = |screen: &Screen| {
            let is_link = |found: &Match| found.fit >= Fit::Bare && found.element.control().is_some();
            let entry =
                if hop.kind == Some(Kind::Page) { entry_for(hop) } else { Target { kind: None, ..hop.clone() } };
            let has_link = [Want::Control, Want::Hidden]
                .into_iter()
                .any(|want| screen.matches(&entry, want, &Focus::default()).iter().any(is_link));
            has_link || (hop.kind != Some(Kind::Dialog) && screen.is_page(hop))
        };
        let mut checked = 0;
        loop {
            let known = self.run.maps.0.lock().get(&user).cloned().unwrap_or_default();
            if let Some((address, _)) = known[checked..].iter().find(|(_, screen)| leads_there(screen)) {
                return Ok(Some(address.clone()));
            }
            checked = known.len();
            let mut links = [&start]
                .into_iter()
                .chain(known.iter().map(|(_, screen)| screen))
                .flat_map(|screen| safe_links(screen, &self.run.url));
            let next = self
                .trace
                .home
                .clone()
                .into_iter()
                .chain(&mut links)
                .find(|link| known.iter().all(|(address, _)| address != link));
            drop(links);
            let Some(address) = next.filter(|_| known.len() < MOST_PAGES) else { return Ok(None) };
            self.send(Input::Navigate(address.clone())).await?;
            self.run.maps.0.lock().entry(user.clone()).or_default().push((address, self.screen.clone()));
        }
    }
}

/// The page's links within the app, its menus first.
fn safe_links(screen: &Screen, app: &Url) -> Vec<String> {
    let is_safe = |link: &Element| {
        let Ok(url) = Url::parse(&link.node().href) else { return false };
        let words = url[url::Position::BeforePath..].replace(|character: char| !character.is_alphanumeric(), " ");
        // A link with a token acts; one with a file's ending downloads.
        let acts = has_term("commits", &words)
            || mentions(&words, "sign_out")
            || ["tok", "nonce", "csrf"].iter().any(|key| url.query().is_some_and(|query| query.contains(key)));
        let is_a_file = url.path().rsplit_once('.').is_some_and(|(_, ending)| {
            ending.len() <= 4 && !["php", "html", "htm", "jsp", "asp", "aspx", "do", "cgi"].contains(&ending)
        });
        url.origin() == app.origin()
            && !acts
            && !is_a_file
            && !link.may_commit()
            && !link.is(Trait::OpensWindow)
            && crate::target::reveal::leads_elsewhere(*link)
    };
    let is_a_menu_entry = |link: &Element| link.role() == Role::Link || link.role() == Role::MenuItem;
    let mut links: Vec<Element> = screen
        .all()
        .elements()
        .filter(is_a_menu_entry)
        .filter(is_safe)
        .filter(|link| link.is_navigation() || screen.record_of(*link).is_none_or(|row| !row.list.has_headers()))
        .collect();
    links.sort_by_key(|link| (!link.is_navigation(), link.node().href.contains('?')));
    links.into_iter().map(|link| link.node().href.clone()).collect()
}
