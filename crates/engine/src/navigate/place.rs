//! Goes to where a step takes place when no step says to: the row's category, or the page that the step mentions.

use rowcall_core::{Action, Kind, StepRecord, Target};
use rowcall_screen::words::means;
use rowcall_screen::{Fit, Name, Role, Want};

use crate::case::driver::{Done, Driver, Spot};
use crate::navigate::link::by_its_subject;
use crate::target::lookup::Lookup;
use crate::target::reveal::{is_harmless, leads_elsewhere};

impl Driver<'_, '_> {
    /// With no page named, a case starts at the menu that its category names.
    pub async fn start_at_category(&mut self, first: &Action) -> Done {
        let is_here = match first {
            Action::Click(target) | Action::Hover(target) | Action::Expand(target) => {
                !matches!(self.look_up(target), Lookup::Missing)
                    || !self.screen.matches(target, Want::Hidden, &self.focus).is_empty()
            }
            Action::Enter { field: Some(field), .. } | Action::Choose { field, .. } | Action::Clear(field) => {
                !matches!(self.look_up_field(field), Lookup::Missing)
            }
            Action::Search { .. } | Action::Toggle { .. } | Action::Look(None) => false,
            Action::Look(Some(target)) => {
                target.kind == Some(Kind::Page) || target.within.is_some() || target.kind == Some(Kind::Menu)
            }
            _ => true,
        };
        if !is_here && self.go_to_category().await? {
            // Getting there is not what the first step did.
            let way_there = self.finish_record();
            self.trace
                .setup
                .iter_mut()
                .take(1)
                .for_each(|opening| *opening = StepRecord { before: opening.before, ..way_there.clone() });
        }
        Ok(())
    }

    pub async fn go_to_category(&mut self) -> Done<bool> {
        let mut has_moved = false;
        for category in &self.plan.start.clone() {
            let page = Target::named(category).with_kind(Kind::Page);
            let is_menu_entry = |link: &Spot| {
                !link.element().may_commit() && (link.element().is_navigation() || leads_elsewhere(link.element()))
            };
            if self.screen.is_page(&page) || means(category, "sign_in") || means(category, "search") {
                continue;
            }
            let link = match self.link_to(&page).await? {
                Some(link) => Some(link),
                None => self.link_to(&by_its_subject(&page)).await?,
            };
            if let Some(link) = link.filter(is_menu_entry) {
                self.press(&link).await?;
                has_moved = true;
            }
        }
        Ok(has_moved)
    }

    /// "In Boards, on Notices, click Write" goes there first, if the case has been nowhere yet or the target is not here.
    pub async fn go_to_its_place(&mut self, target: &Target) -> Done {
        let scopes: Vec<&Target> = target.places().skip(1).collect();
        let has_started = self.touches().next().is_some() || !self.plan.setup.is_empty();
        let is_here =
            |driver: &Self| driver.look_up(target).sure().is_some() || !driver.look_up_field(target).is_missing();
        for scope in scopes.into_iter().rev().filter(|scope| scope.name.is_some()) {
            let place = Target { within: None, ..scope.clone() };
            if self.is_at(&place) || has_started && is_here(self) {
                continue;
            }
            let may_be_a_page = matches!(scope.kind, None | Some(Kind::Row | Kind::Tab))
                && self.screen.rows(&place, &self.focus).is_empty()
                && self.find(&place, Want::Field).sure().is_none();
            let entry = Target { kind: None, ..place.clone() };
            let is_a_way_there = |link: &Spot| {
                is_harmless(link.element())
                    && (leads_elsewhere(link.element()) || link.element().role() == Role::Tab)
                    && !link.element().is_column_header()
            };
            if scope.kind == Some(Kind::Page) && !self.screen.is_page(scope) {
                self.reach_from_here(&place).await?;
            } else if let Some(link) =
                self.find(&entry, Want::Control).sure().filter(|link| may_be_a_page && is_a_way_there(link))
            {
                self.press(&link).await?;
            }
        }
        Ok(())
    }

    /// A heading or the current entry of a menu is the place's whole name.
    pub fn is_at(&self, place: &Target) -> bool {
        place
            .spellings()
            .map(Name::new)
            .any(|name| self.screen.titles().iter().any(|title| name.fit(title).is_some_and(Fit::is_whole)))
    }
}
