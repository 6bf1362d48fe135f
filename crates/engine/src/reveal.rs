//! Opens the closed menu or section that holds a target.

use rowcall_browser::Input;
use rowcall_core::{Kind, Target, Trait};
use rowcall_screen::words::{has_term, mentions};
use rowcall_screen::{Element, Hint, Name, Role, Want};

use crate::driver::{Done, Driver, Spot};

/// How many closed menus are opened in search of a target that the page has not drawn yet.
const MENUS_TRIED: usize = 6;

impl Driver<'_, '_> {
    /// Opens, level by level, the closed menus around a control that is in the page but hidden.
    pub async fn open_what_holds(&mut self, target: &Target) -> Done<Option<Spot>> {
        let anywhere =
            Target { within: target.within.clone().filter(|scope| scope.kind == Some(Kind::Row)), ..target.clone() };
        for _ in 0..3 {
            let hidden = self
                .screen
                .matches(&anywhere, Want::Hidden, &self.focus)
                .into_iter()
                .filter(|found| found.fit.is_whole());
            let Some(opener) =
                hidden.into_iter().find_map(|found| opener_of(found.element)).map(|opener| self.spot(opener))
            else {
                break;
            };
            if leads_elsewhere(opener.element()) {
                self.act_on(&opener, None, |opener| Input::Hover(opener.id())).await?;
            } else {
                self.press(&opener).await?;
            }
            if let Some(spot) = self.find(&anywhere, Want::Control).sure() {
                return Ok(Some(spot));
            }
        }
        Ok(None)
    }

    /// "In Folders, pick Archive" names a place that is still to be opened.
    pub async fn open_scope(&mut self, target: &Target) -> Done<Option<Spot>> {
        let place = target.within.as_deref().filter(|place| {
            place.name.is_some() && !matches!(place.kind, Some(Kind::Row | Kind::Dialog | Kind::Column))
        });
        let entry = place
            .and_then(|place| self.find(&Target { kind: None, within: None, ..place.clone() }, Want::Control).sure());
        let is_a_way_in = |entry: &Spot| {
            entry.element().role().is_pressable()
                && !entry.element().may_commit()
                && !sends_a_form(entry.element())
                && entry.element().is_selected() != Some(true)
        };
        let Some(entry) = entry.filter(is_a_way_in) else { return Ok(None) };
        self.press(&entry).await?;
        Ok(self.look_up(&Target { within: None, ..target.clone() }).spot())
    }

    /// Opens the menus of the page's bars one by one, never pressing what may commit.
    pub async fn look_in_menus(&mut self, target: &Target) -> Done<Option<Spot>> {
        // What belongs to a row, or may commit, is never taken from some other menu that happens to have the name.
        let may_do_harm = target.within.as_ref().is_some_and(|scope| scope.kind == Some(Kind::Row))
            || target.spellings().any(|name| has_term("commits", name));
        if may_do_harm
            || target.name.is_none()
            || self.screen.front_dialog().is_some_and(|dialog| self.is_invited(dialog))
            || !matches!(target.kind, None | Some(Kind::Menu | Kind::Page | Kind::Link | Kind::Button))
        {
            return Ok(None);
        }
        if let Some(spot) = self.open_what_holds(target).await? {
            return Ok(Some(spot));
        }
        let anywhere = Target { within: None, ..target.clone() };
        for opener in self.closed_menus(target) {
            let before = self.screen.clone();
            if self.press(&opener).await.is_err() {
                continue;
            }
            if let Some(spot) = self.find(&anywhere, Want::Control).sure() {
                return Ok(Some(spot));
            }
            if self.screen.route() != before.route() {
                self.send(Input::Back).await?;
            } else if self.screen.layers().count() > before.layers().count() {
                self.send(Input::Press { key: "Escape".into(), node: None }).await?;
            }
        }
        Ok(None)
    }

    fn closed_menus(&self, target: &Target) -> Vec<Spot> {
        let is_about_the_account = target
            .spellings()
            .any(|name| ["sign_out", "avatar", "password"].iter().any(|meaning| mentions(name, meaning)));
        let account_menu = self.screen.account_menu();
        let is_account_menu = |control: &Element| Some(*control) == account_menu;
        let is_closed_menu = |control: &Element| {
            let says_so = control.is(Trait::Collapsed)
                || (control.is(Trait::HasPopup) && !control.is(Trait::Expanded))
                || control.means("hamburger");
            let is_group = control.role() != Role::Link
                && control.is_navigation()
                && control.rect().left() < 300
                && !control.text().is_empty()
                && control.subtree().skip(1).any(Element::is_icon)
                && control.rect().top() > 50
                && control.parent().is_some_and(|item| item.text() == control.text())
                && control.node().href.is_empty()
                && control.role() != Role::Tab;
            (says_so || is_group)
                && control.is_navigation()
                && (control.rect().top() < 120 || control.rect().left() < 300)
                && !control.role().is_field()
                && control.ancestors().all(|around| around.tag() != "footer")
                || is_account_menu(control)
        };
        let controls = self.screen.all().elements().filter(|control| {
            control.is_seen()
                && control.role().is_pressable()
                && !leads_elsewhere(*control)
                && !control.may_commit()
                && control.control().and_then(|own| own.parent()?.control()).is_none()
        });
        let mut menus: Vec<Element> = controls.filter(is_closed_menu).collect();
        menus.sort_by_key(|menu| {
            (
                is_account_menu(menu) != is_about_the_account,
                menu.means("hamburger"),
                if is_about_the_account { -menu.rect().left() } else { 0 },
            )
        });
        // A label that the step gives as if it were in view is in the account's menu, if in any.
        let is_a_place = matches!(target.kind, Some(Kind::Menu | Kind::Page | Kind::Dialog))
            || target.within.as_ref().is_some_and(|scope| scope.kind == Some(Kind::Menu));
        menus.retain(|menu| is_a_place || is_about_the_account || is_account_menu(menu));
        menus.into_iter().take(MENUS_TRIED).map(|menu| self.spot(menu)).collect()
    }

    /// Opens the folded section, or the icon, behind which a field waits.
    pub async fn unfold_field(&mut self, target: &Target) -> Done<bool> {
        let names: Vec<Name> = target.spellings().map(Name::new).collect();
        let is_it = |field: &Element| {
            field.is_hidden()
                && field.role().is_field()
                && names.iter().any(|name| field.fit(name).is_some_and(|fit| fit.is_whole()))
        };
        let Some(opener) = self
            .screen
            .all()
            .elements()
            .filter(is_it)
            .find_map(opener_of)
            .filter(|opener| !leads_elsewhere(*opener))
            .map(|opener| self.spot(opener))
        else {
            return Ok(false);
        };
        self.press(&opener).await.map(|()| true)
    }
}

/// A link that loads another page, as opposed to one that only opens something.
pub fn leads_elsewhere(control: Element) -> bool {
    let href = &control.node().href;
    let here = control.screen().observation().url.split('#').next().unwrap_or_default();
    let is_anchor =
        href.strip_prefix(here).is_some_and(|rest| rest.is_empty() || rest.starts_with('#') && !rest.starts_with("#/"));
    href.starts_with("http") && !is_anchor && !control.is(Trait::HasPopup) && !control.is(Trait::Collapsed)
}

/// The visible control that opens the closed box around a hidden one.
fn opener_of(hidden: Element) -> Option<Element> {
    let closed = hidden.lineage().take_while(|element| !element.is_seen()).last()?;
    let around = closed.parent()?;
    let screen = hidden.screen();
    let is_opener = |control: &Element| {
        control.is_seen() && control.role().is_pressable() && !control.may_commit() && !sends_a_form(*control)
    };
    let points_at_it = |control: &Element| {
        hidden
            .lineage()
            .take_while(|element| !element.is_seen())
            .any(|element| control.node().controls.contains(&element.id()))
    };
    let declared = screen.all().elements().filter(is_opener).find(points_at_it);
    let is_beside = |control: &Element| control.precedes(closed) && (control.rect().height() < 90);
    let beside = || {
        around.subtree().filter(is_opener).filter(is_beside).rfind(|control| {
            control.parent().and_then(Element::control).is_none_or(|outer| outer == around || !around.contains(outer))
        })
    };
    // Content that is merely hidden is no closed menu, and the button before it does not open it.
    let is_a_menu = closed
        .subtree()
        .take(3)
        .chain([around])
        .any(|part| part.hints(Hint::Menu) || part.is_a(&["menu", "listbox", "ul", "details"]))
        || around.is_navigation();
    let says_so = || {
        around
            .subtree()
            .any(|control| control.is_seen() && (control.is(Trait::Collapsed) || control.is(Trait::HasPopup)))
    };
    let is_small = around.parent().is_some() && around.rect().height() < 120 && (is_a_menu || says_so());
    declared.or_else(|| {
        is_small
            .then(|| Some(around).filter(is_opener).or_else(beside).or_else(|| around.control().filter(is_opener)))
            .flatten()
    })
}

fn sends_a_form(control: Element) -> bool {
    control.node().input_type == "submit"
        && control.ancestors().any(|around| around.tag() == "form")
        && !control.is(Trait::Collapsed)
        && !control.is(Trait::HasPopup)
}
