//! Opens the closed menu or section that holds a target.

use std::collections::HashSet;

use rowcall_browser::Input;
use rowcall_core::{Kind, Target, Trait};
use rowcall_screen::words::{has_term, means, mentions};
use rowcall_screen::{Element, Hint, LayerKind, Name, Role, Screen, Want};

use crate::case::driver::{Done, Driver, Spot};
use crate::target::lookup::row_around;
use crate::target::words::{has_listed, only_describes, trimmed};

/// How many closed menus are opened in search of a target that the page has not drawn yet.
const MENUS_TRIED: usize = 12;

impl Driver<'_, '_> {
    /// Opens, level by level, the closed menus around a control that is in the page but hidden.
    pub async fn open_what_holds(&mut self, target: &Target) -> Done<Option<Spot>> {
        let anywhere = Target { within: row_around(target).cloned().map(Box::new), ..target.clone() };
        let mut tried = HashSet::new();
        for _ in 0..3 {
            let hidden = self.screen.matches(&anywhere, Want::Hidden, &self.focus);
            let openers: Vec<Element> = hidden
                .iter()
                .filter(|found| found.fit.is_whole())
                .filter_map(|found| opener_of(found.element))
                .collect();
            // Every row's menu has the entry, and the step does not say which row.
            let is_one_of_many = |opener: &&Element| {
                self.screen.record_of(**opener).is_some_and(|row| {
                    anywhere.within.is_none()
                        && self.focus.record.as_deref() != Some(row.key())
                        && openers.iter().any(|other| other != *opener && row.list.element().contains(*other))
                })
            };
            let Some(opener) = openers.iter().find(|opener| !is_one_of_many(opener)).map(|&opener| self.spot(opener))
            else {
                break;
            };
            if !tried.insert((opener.element().title(), opener.element().ancestors().count())) {
                break;
            }
            let is_pressed = opener.element().role().is_pressable() && !leads_elsewhere(opener.element());
            // A link that also has a menu opens it under the pointer.
            if !is_pressed || has_an_address(opener.element()) {
                self.act_on(&opener, None, |opener| Input::Hover(opener.id())).await?;
            }
            if is_pressed && self.find(&anywhere, Want::Control).sure().is_none() {
                self.press(&opener).await?;
            }
            if let Some(spot) = self.find(&anywhere, Want::Control).sure() {
                return Ok(Some(spot));
            }
        }
        Ok(None)
    }

    /// "In Folders, pick Archive" and "in the Grade filter, tick VIP" name a place that is still to be opened.
    pub async fn open_scope(&mut self, target: &Target) -> Done<bool> {
        let Some(place) = target.within.as_deref().filter(|place| place.kind != Some(Kind::Dialog)) else {
            return Ok(false);
        };
        let Some(name) = place.name.as_deref() else { return Ok(false) };
        let is_a_way_in = |entry: &Spot| {
            let entry = entry.element();
            let is_open = entry.is_selected() == Some(true) || entry.is_expanded() == Some(true);
            (is_harmless(entry) || entry.role() == Role::Select) && !is_open && !entry.is_column_header()
        };
        let entry = || {
            self.find(&Target { kind: None, within: None, ..place.clone() }, Want::Control).sure().filter(is_a_way_in)
        };
        let Some(opener) = self.column_filter(name).or_else(entry) else { return Ok(false) };
        self.press(&opener).await.map(|()| true)
    }

    /// The funnel in the header of the column with this name.
    pub fn column_filter(&self, name: &str) -> Option<Spot> {
        let column = trimmed(name, |word| only_describes(word) || means(word, "filter")).unwrap_or(name.to_owned());
        let (header, _) = self.screen.main_list()?.header(&Name::new(&column)).filter(|(_, fit)| fit.is_whole())?;
        let is_a_funnel = |part: &Element| {
            part.is_seen()
                && part.role().is_pressable()
                && part.is_icon()
                && (part.means("filter") || mentions(&part.title(), "filter"))
        };
        header.subtree().skip(1).find(is_a_funnel).map(|funnel| self.spot(funnel))
    }

    /// Undoes the opening of a menu that did not have what was wanted.
    pub async fn put_back(&mut self, before: &Screen) -> Done {
        let has_opened = |driver: &Self| {
            driver.screen.layers().any(|layer| layer.kind != LayerKind::Tooltip && driver.is_new(layer.element, before))
        };
        if self.screen.route() != before.route() {
            return self.send(Input::Back).await;
        }
        if has_opened(self) && before.front_dialog().is_none() {
            self.send(Input::Press { key: "Escape".into(), node: None }).await?;
        }
        if has_opened(self) { self.click_away().await.map(drop) } else { Ok(()) }
    }

    /// Opens the menus of the page's bars one by one, never pressing what may commit.
    pub async fn look_in_menus(&mut self, target: &Target) -> Done<Option<Spot>> {
        // What belongs to a row, or may commit, is never taken from some other menu that happens to have the name.
        let may_do_harm = row_around(target).is_some() || target.spellings().any(|name| has_term("commits", name));
        if may_do_harm
            || target.name.is_none()
            || self.works_in_a_dialog()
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
            self.put_back(&before).await?;
            // A button that folds the menu away may be remembered for the cases to come.
            if opener.element().is_icon() && self.screen.all().text().len() < before.all().text().len() {
                self.press(&opener).await.ok();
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
                && (control.parent().is_some_and(|item| item.text() == control.text()) || control.means("down"))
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
                && !has_an_address(*control)
                && !control.is(Trait::Expanded)
                && !has_listed("folding", &control.title())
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

    /// Opens the folded sections, the tabs and the lists of filters one by one, until the field shows.
    pub async fn unfold_until(&mut self, field: &Target, shows: impl Fn(&Self) -> bool) -> Done<bool> {
        if self.open_scope(field).await? && shows(self) {
            return Ok(true);
        }
        for fold in self.folds(field) {
            let before = self.screen.clone();
            if self.press(&fold).await.is_err() {
                continue;
            }
            if let Some(filter) =
                self.open_option(&field.label()).filter(|option| !shows(self) && self.is_new(option.element(), &before))
            {
                self.press(&filter).await?;
            }
            if shows(self) {
                return Ok(true);
            }
            self.put_back(&before).await?;
        }
        Ok(false)
    }

    /// What may have a field behind it, first what is known to.
    fn folds(&self, field: &Target) -> Vec<Spot> {
        let names: Vec<Name> = field.spellings().map(Name::new).collect();
        let is_it = |hidden: &Element| {
            hidden.is_hidden()
                && hidden.role().is_field()
                && names.iter().any(|name| hidden.fit(name).is_some_and(|fit| fit.is_whole()))
        };
        let known = self.screen.all().elements().filter(is_it).filter_map(opener_of);
        let is_a_fold = |control: &Element| {
            let is_closed_section = (control.is(Trait::Collapsed) || heads_a_fold(*control))
                && !control.is_dropdown()
                && !control.is_navigation()
                && !control.is_icon();
            let is_other_tab = control.role() == Role::Tab && control.is_selected() != Some(true);
            let says_so = || {
                control.is_expanded() != Some(true)
                    && !control.is_column_header()
                    && control.text().len() < 30
                    && has_listed("unfolding", &control.title())
                    && !control.title().is_empty()
            };
            is_harmless(*control)
                && self.screen.record_of(*control).is_none_or(|row| !row.list.has_headers())
                && (is_closed_section || is_other_tab || says_so())
        };
        let mut likely: Vec<Element> = self.screen.front().elements().filter(is_a_fold).collect();
        likely.sort_by_key(|fold| fold.role() == Role::Tab);
        let mut folds: Vec<Element> = known.chain(likely).filter(|fold| !leads_elsewhere(*fold)).collect();
        let mut seen = HashSet::new();
        folds.retain(|fold| seen.insert(fold.id()));
        folds.into_iter().take(MENUS_TRIED).map(|fold| self.spot(fold)).collect()
    }
}

/// A link that loads another page, as opposed to one that only opens something.
pub fn leads_elsewhere(control: Element) -> bool {
    has_an_address(control) && !control.is(Trait::HasPopup) && !control.is(Trait::Collapsed)
}

fn has_an_address(control: Element) -> bool {
    let href = &control.node().href;
    let here = control.screen().observation().url.split('#').next().unwrap_or_default();
    let is_anchor =
        href.strip_prefix(here).is_some_and(|rest| rest.is_empty() || rest.starts_with('#') && !rest.starts_with("#/"));
    href.starts_with("http") && !is_anchor
}

/// The visible control that opens the closed box around a hidden one.
fn opener_of(hidden: Element) -> Option<Element> {
    let closed = hidden.lineage().take_while(|element| !element.is_seen()).last()?;
    let around = closed.parent()?;
    let screen = hidden.screen();
    let is_opener = |control: &Element| is_harmless(*control);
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
    // A menu's heading may be plain text that opens it under the pointer.
    let heading = || Some(around).filter(|item| item.tag() == "li" && item.is_navigation() && !item.text().is_empty());
    let nearby = || {
        Some(around).filter(is_opener).or_else(beside).or_else(|| around.control().filter(is_opener)).or_else(heading)
    };
    let its_heading = || {
        around
            .subtree()
            .filter(is_opener)
            .find(|control| heads_a_fold(*control) && control.precedes(closed) && around.rect().height() < 120)
    };
    declared.or_else(its_heading).or_else(|| is_small.then(nearby).flatten())
}

/// A heading that takes clicks, with its section hidden under it.
fn heads_a_fold(control: Element) -> bool {
    let heading =
        control.lineage().take(2).find(|around| around.role() == Role::Heading).filter(|_| !has_an_address(control));
    let section = heading.and_then(|heading| heading.parent()?.children().find(|sibling| heading.precedes(*sibling)));
    section.is_some_and(Element::is_hidden)
}

/// It may be pressed just to see what it opens.
pub fn is_harmless(control: Element) -> bool {
    let is_a_heading = control.role() == Role::Heading && control.is(Trait::Pointer);
    // A bar that listens for its entries is not one of them.
    let is_a_bar = || {
        control.role() == Role::Clickable
            && control.subtree().filter(|inner| inner.is_seen() && inner.role() == Role::Link).count() > 2
    };
    control.is_seen()
        && (control.role().is_pressable() || is_a_heading)
        && !control.may_commit()
        && !sends_a_form(control)
        && !is_a_bar()
}

fn sends_a_form(control: Element) -> bool {
    control.node().input_type == "submit"
        && control.ancestors().any(|around| around.tag() == "form")
        && !control.is(Trait::Collapsed)
        && !control.is(Trait::HasPopup)
}
