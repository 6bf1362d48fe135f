//! Opens what a page leads to: a record, its edit or detail view, a dialog, a calendar.

use rowcall_core::{Kind, Pick, Target};
use rowcall_screen::words::mentions;
use rowcall_screen::{Case, Role, Want, contains_phrase};

use crate::case::driver::{Done, Driver, Spot};
use crate::target::lookup::{Lookup, cuts};

impl Driver<'_, '_> {
    /// "The edit page" or "the detail page", of the record that the case is at or has just searched for.
    pub async fn open_view(&mut self, view: &Target) -> Done<bool> {
        if self.screen.is_page(view) {
            return Ok(true);
        }
        let adds = view.spellings().any(|name| mentions(name, "add"));
        let is_at_a_record = self.focus.record.is_some()
            && self.focus.earlier.last().is_some_and(|before| before.route() != self.screen.route());
        if !adds
            && !is_at_a_record
            && !self.open_record(&Target { pick: Some(Pick::Any), ..Target::of(Kind::Row) }).await?
        {
            return Ok(false);
        }
        let is_detail = view.spellings().any(|name| mentions(name, "detail"));
        if is_detail || self.screen.is_page(view) || self.works_in_a_dialog() {
            return Ok(true);
        }
        match self.opener_for(view) {
            Some(button) => self.press(&button).await.map(|()| true),
            None => Ok(!adds && self.screen.all().fields().any(|field| field.takes_text() && !field.is_search_box())),
        }
    }

    pub async fn open_record(&mut self, record: &Target) -> Done<bool> {
        let heads_page = |name: &str| {
            self.screen.headings().iter().take(2).any(|heading| contains_phrase(heading.text(), name, Case::Ignored))
        };
        if record.spellings().any(heads_page) {
            return Ok(true);
        }
        let mut lookup = self.look_up(record);
        if let (Lookup::Missing, Some(name), Some(_)) = (&lookup, &record.name, self.screen.main_list()) {
            let search_box = self
                .screen
                .all()
                .fields()
                .filter(|field| field.is_search_box() && !field.is_navigation())
                .last()
                .map(|field| self.spot(field));
            match search_box {
                Some(search_box) => self.search_with(&search_box, name).await?,
                None => self.turn_pages_until(|driver| !driver.look_up(record).is_missing()).await?,
            }
            lookup = self.look_up(record);
        }
        match lookup {
            Lookup::Missing => Ok(false),
            lookup => self.press(&self.untie(lookup).or_stop(record)?).await.map(|()| true),
        }
    }

    pub async fn open_dialog(&mut self, dialog: &Target) -> Done<bool> {
        let is_open =
            |driver: &Self| !driver.screen.dialogs(dialog).is_empty() || driver.screen.observation().window > 0;
        let front = |driver: &Self| driver.screen.front_dialog().map(|front| front.titles().concat());
        if !is_open(self) {
            let shows_a_record = dialog.spellings().any(|name| mentions(name, "edit") || mentions(name, "detail"));
            // A dialog's title may differ from what the sheet calls it, but it must be one that the case opened.
            if shows_a_record && self.works_in_a_dialog() {
                return Ok(true);
            }
            let any_row = Target { pick: Some(Pick::Any), ..Target::of(Kind::Row) };
            let opener = match self.opener_for(dialog) {
                Some(opener) => Some(opener),
                None if shows_a_record => self.look_up(&Target::of(Kind::Row)).or(|| self.look_up(&any_row)).sure(),
                None => self.open_what_holds(&Target { kind: None, ..dialog.clone() }).await?,
            };
            let (Some(opener), before) = (opener, front(self)) else { return Ok(false) };
            self.press(&opener).await?;
            if !is_open(self) && front(self).is_none_or(|now| Some(now) == before) {
                return Ok(false);
            }
        }
        self.invited.extend(front(self));
        Ok(true)
    }

    /// The button with the name, or with the part of it that says what to do: 기사 신규 등록 is opened by 신규 등록.
    fn opener_for(&self, target: &Target) -> Option<Spot> {
        let name = target.name.as_deref()?;
        let parts = [name]
            .into_iter()
            .chain(name.match_indices(' ').map(|(at, _)| &name[at + 1..]))
            .chain(cuts(name).map(|(head, _)| head));
        let buttons = parts.filter_map(|part| {
            self.find(&Target::named(part).with_kind(Kind::Button), Want::Control).sure().map(|button| (part, button))
        });
        let mut openers = buttons.filter(|(part, button)| {
            button.element().role() != Role::TextBox
                && !button.element().is_column_header()
                && (*part == name || !button.element().is_navigation())
        });
        let by_meaning = || {
            let meaning = ["add", "edit"].into_iter().find(|meaning| mentions(name, meaning))?;
            let mut buttons = self.screen.all().elements().filter(|button| {
                button.is_seen()
                    && button.role().is_pressable()
                    && !button.is_navigation()
                    && self.screen.record_of(*button).is_none()
                    && mentions(&button.title(), meaning)
                    && !button.is_column_header()
            });
            buttons.next().filter(|_| buttons.next().is_none()).map(|button| self.spot(button))
        };
        openers.next().map(|(_, button)| button).or_else(by_meaning)
    }

    /// A calendar or a menu that the precondition says is open.
    pub async fn open_popup(&mut self, popup: &Target) -> Done<bool> {
        if self
            .screen
            .regions(popup, &self.focus)
            .first()
            .is_some_and(|region| region.elements().next().and_then(|first| first.layer()).is_some())
        {
            return Ok(true);
        }
        let field = popup.within.as_deref().cloned().unwrap_or_else(|| Target { kind: None, ..popup.clone() });
        let icon = Target {
            near: field.name.is_some().then(|| Box::new(field.clone())),
            ..Target::named("calendar").with_kind(Kind::Icon)
        };
        let opener = self
            .find(&icon, Want::Control)
            .spot()
            .filter(|_| popup.kind == Some(Kind::Calendar))
            .or_else(|| self.look_up_field(&field).spot());
        let Some(opener) = opener else { return Ok(false) };
        self.press(&opener).await?;
        Ok(self.screen.layers().next().is_some())
    }
}
