//! Gets to a page, a record or a dialog that the sheet only names, through the app's own menus.

pub mod explore;
pub mod link;
pub mod place;
pub mod view;

use rowcall_browser::Input;
use rowcall_core::{Action, Kind, Obstacle, Target};
use rowcall_screen::words::means;
use rowcall_screen::{Fit, Name, Screen, Want};

use crate::case::driver::{Done, Driver, Spot};
use crate::navigate::link::by_its_subject;
use crate::target::lookup::{cuts, renamed};
use crate::target::words::{is_all, is_listed, only_describes, trimmed};

impl Driver<'_, '_> {
    pub async fn open_address(&mut self, address: Option<&str>) -> Done {
        let base = &self.run.url;
        let url = match address {
            None => self
                .trace
                .home
                .as_deref()
                .and_then(|home| home.parse().ok())
                .filter(|_| self.account.is_some())
                .unwrap_or_else(|| base.clone()),
            Some(address) => base
                .join(address)
                .ok()
                .filter(|url| url.origin() == base.origin())
                .ok_or(Obstacle::ForeignAddress { url: address.to_owned() })?,
        };
        let is_just_opened = address.is_none()
            && self.trace.screens.len() == 1
            && self.trace.home.as_ref() == Some(&self.screen.observation().url);
        if !is_just_opened {
            self.send(Input::Navigate(url.into())).await?;
        }
        // Being turned away is what some cases test, and then it is the last thing that they do.
        if self.upcoming.iter().all(|step| matches!(step.action, Action::Look(_))) && !self.is_in_setup() {
            Ok(())
        } else {
            self.confirm_arrival()
        }
    }

    fn confirm_arrival(&self) -> Done {
        match self.refusal() {
            Some(status) => Err(Obstacle::PageRefused { status }.into()),
            None if self.account.is_some() && self.screen.sign_in_form().is_some() => {
                Err(Obstacle::BouncedToSignIn.into())
            }
            None => Ok(()),
        }
    }

    /// The status of an error page, unless it is the app's way of asking to sign in.
    pub fn refusal(&self) -> Option<u16> {
        self.screen.observation().status.filter(|_| self.screen.is_error_page() && !self.screen.asks_to_sign_in())
    }

    /// In "Category dropdown > HR" and "Attachment > upload", the path leads to a field.
    async fn stop_at_field(&mut self, hop: &Target) -> Done<bool> {
        let field = Target { kind: None, ..hop.clone() };
        let Some(field) = self
            .look_up_field(&field)
            .or(|| self.look_up_field_in_part(&field))
            .sure()
            .filter(|field| field.element().role().is_field())
        else {
            return Ok(false);
        };
        if field.element().is_dropdown() {
            self.press(&field).await?
        } else {
            self.note(&field, None)
        }
        Ok(true)
    }

    pub async fn go(&mut self, path: &[Target]) -> Done {
        let mut is_passed = false;
        for (position, hop) in path.iter().enumerate() {
            if std::mem::take(&mut is_passed) {
                continue;
            }
            if let Some(link) = path.get(position + 1).and_then(|inner| self.link_named_by_both(inner, hop)) {
                is_passed = self.follow(&link, hop).await?;
                continue;
            }
            // "Pages > Add New" starts with a label that reads like no name at all.
            let part = self
                .source
                .text
                .split(['>', '→'])
                .nth(position)
                .filter(|_| hop.name.is_none() && hop.kind == Some(Kind::Page) && path.len() > 1);
            if let Some(link) = part.and_then(|part| self.control_in(part)) {
                self.press(&link).await?;
                continue;
            }
            let next = path.get(position + 1).or(self.next_target()).cloned();
            if let Some(next) = &next
                && self.is_only_its_group(hop, next)
            {
                continue;
            }
            // "From the side list" says where the next hop is.
            let only_places =
                position + 1 < path.len() && hop.name.as_deref().is_some_and(|name| is_all(name, only_describes));
            let is_reached = self.reach_from_here(hop).await? || only_places || self.reach_from_elsewhere(hop).await?;
            // A name before a record's may only say what the record is, as "order" does in "order A-17".
            if !is_reached && path.get(position + 1).is_none_or(|next| next.kind != Some(Kind::Row)) {
                return Err(Obstacle::NotReached { name: hop.label() }.into());
            }
        }
        if self.is_in_setup() && !path.iter().any(|hop| hop.spellings().any(|name| means(name, "sign_in"))) {
            self.confirm_arrival()
        } else {
            Ok(())
        }
    }

    /// A group of a menu that is already open: pressing it would close it.
    fn is_only_its_group(&self, hop: &Target, next: &Target) -> bool {
        let group = self.find(&Target { kind: None, ..hop.clone() }, Want::Control).spot();
        group.is_some_and(|group| group.element().is_expanded() == Some(true) || self.is_under(&group, next))
    }

    pub async fn reach_from_here(&mut self, hop: &Target) -> Done<bool> {
        let Some(name) = hop.name.as_deref() else {
            return match hop.kind {
                Some(Kind::Dialog) => self.open_dialog(hop).await,
                Some(Kind::Row) => self.open_record(hop).await,
                // 메뉴 진입, with no menu named, means the row's own.
                Some(Kind::Menu) if self.source.text.contains("진입") && self.go_to_category().await? => Ok(true),
                Some(Kind::Calendar | Kind::Menu) => self.open_popup(hop).await,
                _ => Ok(true),
            };
        };
        match hop.kind {
            Some(Kind::Dialog) => return self.open_dialog(hop).await,
            Some(Kind::Calendar) => return self.open_popup(hop).await,
            Some(Kind::Row) => return self.open_record(hop).await,
            _ if means(name, "sign_in") => return Ok(self.show_sign_in_form().await.is_ok()),
            _ if Screen::is_view_name(name)
                && (self.screen.is_page(hop)
                    || self.find(hop, Want::Control).sure().is_none_or(|link| link.element().is_navigation())) =>
            {
                return self.open_view(hop).await;
            }
            _ => {}
        }
        let next = self.upcoming.first().filter(|next| next.source == self.source);
        let leads_to_an_entry = next.is_some_and(|next| matches!(next.action, Action::Upload { .. }))
            || next.is_some() && trimmed(name, |word| is_listed("field_nouns", word)).is_some();
        if leads_to_an_entry && self.stop_at_field(hop).await? || self.is_headed(hop) {
            return Ok(true);
        }
        if let Some(link) = self.link_to(hop).await? {
            let element = link.element();
            let is_current = element.is_selected() == Some(true)
                && (element.is_disabled()
                    || element.node().href.is_empty()
                    || element.node().href == self.screen.observation().url);
            return if is_current { Ok(true) } else { self.follow(&link, hop).await };
        }
        if means(name, "home") || means(name, "dashboard") || is_listed("site", name) && !hop.quoted {
            Box::pin(self.open_address(None)).await?;
            return Ok(means(name, "home") || self.screen.is_page(hop) || self.screen.sign_in_form().is_none());
        }
        if self.screen.is_page(hop) {
            return Ok(true);
        }
        if let Some(link) = self.link_to(&by_its_subject(hop)).await?.filter(|link| !link.element().may_commit()) {
            return self.follow(&link, hop).await;
        }
        if Box::pin(self.reach_in_two(hop, name)).await? {
            return Ok(true);
        }
        let partly = self.look_up(&Target { kind: None, ..hop.clone() }).spot().filter(|link| {
            link.element().control().is_some()
                && !link.element().may_commit()
                && link
                    .element()
                    .fit(&Name::new(name))
                    .max(link.element().control().and_then(|control| control.fit(&Name::new(name))))
                    >= Some(Fit::Part)
        });
        match partly.or_else(|| self.link_by_address(hop)) {
            Some(link) => self.follow(&link, hop).await,
            None => Ok(false),
        }
    }

    async fn reach_from_elsewhere(&mut self, hop: &Target) -> Done<bool> {
        if hop.kind == Some(Kind::Calendar) {
            return Ok(false);
        }
        if hop.kind != Some(Kind::Dialog)
            && let Some(link) = self.look_in_menus(&by_its_subject(hop)).await?
        {
            return self.follow(&link, hop).await;
        }
        if hop.kind != Some(Kind::Dialog)
            && let Some(record) = self.look_on_later_pages(&Target { kind: None, ..hop.clone() }).await?
        {
            return self.follow(&record, hop).await;
        }
        if self.go_to_category().await? && self.reach_from_here(hop).await? {
            return Ok(true);
        }
        if hop.kind == Some(Kind::Dialog)
            && let Some(opener) = self.look_in_menus(&Target { kind: None, ..hop.clone() }).await?
        {
            self.press(&opener).await?;
            return self.open_dialog(hop).await;
        }
        self.explore_for(hop).await
    }

    /// A link that leads nowhere reaches nothing, however well it is named.
    async fn follow(&mut self, link: &Spot, hop: &Target) -> Done<bool> {
        let before = self.screen.clone();
        self.press(link).await?;
        let has_moved = !self.screen.is_same_document(&before)
            || self.screen.route() != before.route()
            || self.screen.all().text() != before.all().text();
        if has_moved
            || self.awaits_file
            || self.screen.is_page(hop)
            || !self.record.activity.dialogs.is_empty()
            || !self.record.activity.downloads.is_empty()
        {
            Ok(true)
        } else {
            Err(Obstacle::NoEffect { name: hop.label() }.into())
        }
    }

    /// The page's own heading is the name.
    fn is_headed(&self, hop: &Target) -> bool {
        let heading = Name::new(&self.screen.describe());
        hop.spellings().any(|name| Name::new(name).fit(&heading) >= Some(Fit::Bare))
    }

    /// "Add product" is behind "Products", and "order A-17" is a record there.
    async fn reach_in_two(&mut self, hop: &Target, name: &str) -> Done<bool> {
        let halves: Vec<(&str, &str)> = cuts(name)
            .flat_map(|(head, tail)| [(head, tail), (tail, head)])
            .filter(|(page, _)| !Screen::is_view_name(page))
            .collect();
        for (page, rest) in halves {
            let page = renamed(hop, page);
            if !self.screen.is_page(&page) {
                let Some(link) = self.link_to(&page).await?.filter(|link| !link.element().may_commit()) else {
                    continue;
                };
                self.press(&link).await?;
            }
            let rest = renamed(hop, rest);
            let own = |target: &Target| {
                self.find(&Target { kind: None, ..target.clone() }, Want::Control)
                    .sure()
                    .filter(|link| !link.element().may_commit())
            };
            if self.screen.is_page(hop) {
                return Ok(true);
            }
            if let Some(link) = own(hop).or_else(|| own(&rest)) {
                return self.follow(&link, hop).await;
            }
            return match rest.name.as_deref() {
                Some(view) if Screen::is_view_name(view) => self.open_view(&rest).await,
                _ => self.open_record(&rest.with_kind(Kind::Row)).await,
            };
        }
        Ok(false)
    }
}
