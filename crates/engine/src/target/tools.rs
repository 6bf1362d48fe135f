//! Looks for a command among the tools of a page or a row: in its "more" menus, and in the tooltips of its icons.

use rowcall_core::{Kind, Target, Trait};
use rowcall_screen::words::{has_term, mentions};
use rowcall_screen::{Element, Fit, LayerKind, Name, Role, Want};

use crate::case::driver::{Done, Driver, Spot};
use crate::target::reveal::{is_harmless, leads_elsewhere};

const MENUS_TRIED: usize = 4;
const ICONS_TRIED: usize = 12;

pub fn opens_a_menu(control: Element) -> bool {
    let says_so = control.is(Trait::HasPopup) || control.is(Trait::Collapsed);
    let has_caret = || control.subtree().skip(1).any(|part| part.is_seen() && part.is_icon() && part.means("down"));
    let is_called_so = ["more", "tools"].iter().any(|meaning| control.means(meaning));
    let looks_so = if control.is_icon() {
        says_so || control.means("down")
    } else {
        control.role() == Role::Button && has_caret()
    };
    (is_called_so || looks_so) && is_harmless(control) && !leads_elsewhere(control) && !control.is_disabled()
}

impl Driver<'_, '_> {
    /// Without a row, no row's tools are tried: the command would act on a record that the step did not name.
    pub async fn look_in_tools(&mut self, target: &Target, row: Option<&Spot>) -> Done<Option<Spot>> {
        if target.name.is_none()
            || !matches!(target.kind, None | Some(Kind::Button | Kind::Link | Kind::Icon | Kind::Menu | Kind::Option))
        {
            return Ok(None);
        }
        let command = Target { within: None, near: None, pick: None, ..target.clone() };
        let tools = self.tools(row);
        let menus = tools.iter().filter(|tool| opens_a_menu(tool.element()) && target.kind != Some(Kind::Icon));
        for menu in menus.take(MENUS_TRIED) {
            if let Some(entry) = self.peek_into(menu, &command).await? {
                return Ok(Some(entry));
            }
        }
        for icon in tools.iter().filter(|tool| tool.element().is_icon()).take(ICONS_TRIED) {
            if self.has_tooltip_for(icon, &command).await? {
                return Ok(self.again(icon));
            }
        }
        Ok(None)
    }

    fn tools(&self, row: Option<&Spot>) -> Vec<Spot> {
        let region =
            row.and_then(|row| self.screen.element(row.element().id())).map_or(self.screen.front(), Element::region);
        let is_part_of_a_field = |tool: &Element| {
            tool.ancestors().take(3).any(|around| around.is_dropdown() && around.role() != Role::Button)
                || tool.region().fields().next().is_some()
        };
        let mut tools: Vec<Element> = region
            .elements()
            .filter(|tool| tool.is_seen() && tool.role().is_pressable() && !is_part_of_a_field(tool))
            .filter(|tool| row.is_some() || self.screen.record_of(*tool).is_none() && !tool.is_column_header())
            .collect();
        let all = tools.clone();
        tools.retain(|inner| {
            !all.iter().any(|outer| outer != inner && outer.role() != Role::Clickable && outer.contains(*inner))
        });
        tools.sort_by_key(|tool| (tool.is_navigation(), tool.role() == Role::Clickable));
        tools.into_iter().map(|tool| self.spot(tool)).collect()
    }

    /// Opens a menu, and leaves it open only if that brings up the entry.
    pub async fn peek_into(&mut self, menu: &Spot, entry: &Target) -> Done<Option<Spot>> {
        let before = self.screen.clone();
        if self.press(menu).await.is_err() {
            return Ok(None);
        }
        let is_in_the_menu = |element: Element| {
            self.is_new(element, &before) && element.layer().is_some_and(|layer| layer.kind != LayerKind::Dialog)
        };
        let shown = self
            .screen
            .matches(entry, Want::Control, &self.focus)
            .into_iter()
            .filter(|found| is_in_the_menu(found.element));
        let found = shown.filter(|found| self.fits_safely(found, entry)).map(|found| self.spot(found.element)).next();
        if found.is_none() {
            self.put_back(&before).await?;
        }
        Ok(found)
    }

    async fn has_tooltip_for(&mut self, icon: &Spot, command: &Target) -> Done<bool> {
        let before = self.screen.clone();
        self.point_at(icon.element().id()).await?;
        let is_called = |tooltip: &str| {
            let (label, is_harmless) =
                (Name::new(tooltip), !has_term("commits", tooltip) && !mentions(tooltip, "sign_out"));
            command
                .spellings()
                .filter_map(|name| Name::new(name).fit(&label))
                .any(|fit| fit.is_whole() || is_harmless && fit == Fit::Start)
        };
        let mut tooltips = self.screen.layers_of(LayerKind::Tooltip).map(|tooltip| tooltip.element);
        Ok(tooltips.any(|tooltip| self.is_new(tooltip, &before) && is_called(tooltip.text())))
    }
}
