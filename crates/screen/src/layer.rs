//! What floats over the page: dialogs, menus, calendars, toasts and tooltips.

use rowcall_core::Trait;

use crate::words::mentions;
use crate::{Element, Hint, Region, Role, Screen};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerKind {
    Dialog,
    Menu,
    Calendar,
    Toast,
    Tooltip,
}

pub(crate) struct LayerAt {
    index: usize,
    kind: LayerKind,
}

#[derive(Clone, Copy)]
pub struct Layer<'s> {
    pub element: Element<'s>,
    pub kind: LayerKind,
}

impl Screen {
    /// In document order, so an outer layer comes before one that opened inside it.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = Layer<'_>> {
        let layers = self.layers.get_or_init(|| self.recognise_layers());
        layers.iter().map(|layer| Layer { element: self.at(layer.index), kind: layer.kind })
    }

    pub fn layers_of(&self, kind: LayerKind) -> impl DoubleEndedIterator<Item = Layer<'_>> {
        self.layers().filter(move |layer| layer.kind == kind)
    }

    pub fn front_dialog(&self) -> Option<Layer<'_>> {
        let dialogs = || self.layers_of(LayerKind::Dialog);
        dialogs().rfind(|dialog| !dialog.element.is(Trait::Behind)).or_else(|| dialogs().next_back())
    }

    /// Where a person is working: the front dialog, or else the whole page.
    pub fn front(&self) -> Region<'_> {
        self.front_dialog().map_or(self.all(), |dialog| dialog.element.region())
    }

    /// A spinner or a skeleton stands where content is still to come.
    pub fn is_loading(&self) -> bool {
        let is_a_spinner = |element: &Element| element.hints(Hint::Busy) && element.text().len() < 24;
        let mut seen = self.all().elements().filter(|element| element.is_seen() && element.rect().height() > 8);
        seen.any(|element| element.is(Trait::Busy) || is_a_spinner(&element))
    }

    fn backdrops(&self) -> impl Iterator<Item = Element<'_>> {
        self.all().elements().filter(|element| {
            element.is_seen() && element.covers_viewport() && element.text().is_empty() && element.is(Trait::Overlays)
        })
    }

    fn has_backdrop(&self) -> bool {
        self.backdrops().next().is_some()
    }

    fn is_dimmed(&self) -> bool {
        self.backdrops().any(|backdrop| backdrop.node().fill.is_some())
    }

    fn has_declared_dialog(&self) -> bool {
        self.all()
            .elements()
            .any(|element| element.is_seen() && (element.is_a(&["dialog"]) || element.hints(Hint::Dialog)))
    }

    fn recognise_layers(&self) -> Vec<LayerAt> {
        let has_backdrop = self.has_backdrop();
        let mut layers: Vec<LayerAt> = Vec::new();
        for element in self.all().elements().skip(1).filter(|element| element.is_seen()) {
            let Some(kind) = Floater::of(element, has_backdrop).and_then(|floater| floater.kind()) else { continue };
            let kind = if kind == LayerKind::Menu && element.asks_to_confirm() { LayerKind::Dialog } else { kind };
            let outer = layers.iter().rposition(|outer| self.at(outer.index).contains(element));
            match outer.map(|outer| (outer, self.at(layers[outer].index))) {
                // Wrappers around one layer: keep the innermost that shows it all, unless the outer is the declared one.
                Some((position, wrapper)) if wrapper.text() == element.text() => {
                    if wrapper.covers_viewport() && kind == layers[position].kind {
                        layers[position].index = element.index;
                    }
                }
                Some((position, _)) if layers[position].kind == kind && !element.is(Trait::Overlays) => {}
                Some((position, _)) if layers[position].kind == LayerKind::Calendar => {}
                _ => layers.push(LayerAt { index: element.index, kind }),
            }
        }
        layers
    }
}

impl<'s> Element<'s> {
    /// The innermost layer that holds it.
    pub fn layer(self) -> Option<Layer<'s>> {
        self.screen.layers().rfind(|layer| layer.element.contains(self))
    }

    fn covers_viewport(self) -> bool {
        let (own, viewport) = (self.rect(), self.screen.viewport());
        (self.is(Trait::Fixed) || self.is(Trait::Absolute))
            && own.width() * 10 >= viewport.width() * 9
            && own.height() * 10 >= viewport.height() * 9
    }

    /// The bubble beside a button that asks before it acts: some words, a way to say no and a way to say yes.
    fn asks_to_confirm(self) -> bool {
        let buttons: Vec<Self> = self
            .subtree()
            .filter(|inner| inner.is_seen() && inner.role() == Role::Button && !inner.is_icon())
            .collect();
        buttons.len() == 2
            && buttons.iter().any(|button| button.means("cancel"))
            && self.region().runs().any(|run| !buttons.iter().any(|button| button.contains(run)))
            && self.region().fields().next().is_none()
    }

    fn shows_a_month(self) -> bool {
        let mut next_day = 1;
        for run in self.region().runs().take(160) {
            next_day += u8::from(run.text().parse() == Ok(next_day));
        }
        next_day > 28
    }
}

/// A box that may be a layer, and the signs of which kind it is.
struct Floater<'s> {
    element: Element<'s>,
    /// A wrapper says nothing itself; the sign is on it or on what it wraps.
    wrapped: Vec<Element<'s>>,
    controls: usize,
    is_declared: bool,
    is_over_backdrop: bool,
}

impl<'s> Floater<'s> {
    fn of(element: Element<'s>, has_backdrop: bool) -> Option<Self> {
        let is_declared = element.is_a(&["dialog", "alertdialog"]) || element.is(Trait::Modal);
        let floats = element.is(Trait::Fixed) || element.is(Trait::Absolute);
        if !(floats || is_declared || element.is_a(&["tooltip"])) || element.text().is_empty() && !is_declared {
            return None;
        }
        let wrapped = element
            .subtree()
            .take(24)
            .filter(|inner| inner.is_seen())
            .chain(element.ancestors().take(2).filter(|around| !around.is_seen() || around.is_a(&["tooltip"])))
            .filter(|inner| inner.text() == element.text())
            .collect();
        let controls = element.subtree().filter(|inner| inner.is_seen() && inner.role().is_control()).count();
        let is_over_backdrop = has_backdrop && element.is(Trait::Overlays) && !element.is(Trait::Behind);
        Some(Self { element, wrapped, controls, is_declared, is_over_backdrop })
    }

    fn kind(&self) -> Option<LayerKind> {
        match () {
            () if self.is_a_calendar() => Some(LayerKind::Calendar),
            () if self.is_a_declared_menu() => Some(LayerKind::Menu),
            () if self.is_declared || self.declares(&["dialog", "alertdialog"]) => Some(LayerKind::Dialog),
            () if self.element.covers_viewport() => self.kind_of_cover(),
            () if self.is_a_toast() => Some(LayerKind::Toast),
            () if self.is_bar() && !self.is_over_backdrop => None,
            () if self.is_a_tip() => Some(if self.controls > 1 { LayerKind::Menu } else { LayerKind::Tooltip }),
            () if self.looks_like_a_dialog() => Some(LayerKind::Dialog),
            () => self.looks_like_a_menu().then_some(LayerKind::Menu),
        }
    }

    fn declares(&self, roles: &[&str]) -> bool {
        self.wrapped.iter().any(|inner| inner.is_a(roles))
    }

    fn hints(&self, hint: Hint) -> bool {
        self.wrapped.iter().any(|inner| inner.hints(hint))
    }

    fn hints_only_a_menu(&self) -> bool {
        self.hints(Hint::Menu) && !self.hints(Hint::Dialog)
    }

    fn is_bar(&self) -> bool {
        let (own, viewport) = (self.element.rect(), self.element.screen.viewport());
        own.width() * 10 >= viewport.width() * 7 || own.height() * 10 >= viewport.height() * 8
    }

    fn is_a_calendar(&self) -> bool {
        let element = self.element;
        element.shows_a_month() && element.rect().width() < 800 && element.region().fields().count() <= 3
    }

    fn is_a_declared_menu(&self) -> bool {
        let element = self.element;
        let is_a_narrow_popup =
            element.is(Trait::Overlays) && element.rect().width() < 600 && element.is(Trait::Absolute);
        self.declares(&["listbox", "menu"]) && (!self.is_bar() || element.covers_viewport() || is_a_narrow_popup)
    }

    fn kind_of_cover(&self) -> Option<LayerKind> {
        let is_a_layer = !self.declares(&["tooltip"])
            && self.element.is(Trait::Overlays)
            && (self.controls > 0 || self.hints(Hint::Dialog));
        is_a_layer.then(|| if self.hints_only_a_menu() { LayerKind::Menu } else { LayerKind::Dialog })
    }

    fn is_a_toast(&self) -> bool {
        let element = self.element;
        let is_marked = self.declares(&["alert", "status"])
            || self.hints(Hint::Toast)
            || element.is(Trait::Fixed) && self.hints(Hint::Message);
        element.rect().height() < 240
            && self.controls <= 3
            && element.lineage().take(4).any(|around| around.is(Trait::Fixed))
            && is_marked
    }

    fn is_a_tip(&self) -> bool {
        self.declares(&["tooltip"]) || self.hints(Hint::Tooltip) && !self.element.role().is_control()
    }

    fn looks_like_a_dialog(&self) -> bool {
        let screen = self.element.screen;
        // A menu may have a clear backdrop of its own, or lie over that of a dialog.
        let drops_down =
            self.hints_only_a_menu() && !self.is_bar() && (screen.has_declared_dialog() || !screen.is_dimmed());
        let is_marked = self.hints(Hint::Dialog) && !self.hints(Hint::Menu) && self.element.rect().height() > 60;
        self.controls > 0 && !drops_down && (is_marked || self.is_over_backdrop)
    }

    fn looks_like_a_menu(&self) -> bool {
        let (element, height) = (self.element, self.element.rect().height());
        let is_no_control = element.control().is_none_or(|control| control != element)
            || element.role() == Role::Clickable && !element.is(Trait::Pointer) && self.hints(Hint::Menu);
        // A bar of links that is merely placed by coordinates.
        let is_a_strip = self.declares(&["nav", "navigation"]) || height < 60 && self.controls > 1;
        let pops_up =
            element.is(Trait::Overlays) || self.hints(Hint::Menu) && element.is(Trait::Absolute) && !is_a_strip;
        self.controls > 0 && is_no_control && pops_up && height > 20
    }
}

impl<'s> Layer<'s> {
    /// Its declared name and its first line.
    pub fn titles(self) -> Vec<&'s str> {
        let labels = self
            .element
            .subtree()
            .take(6)
            .filter(|inner| inner.is_a(&["dialog", "alertdialog"]))
            .map(|inner| inner.node().label.as_str());
        let heading =
            self.element.subtree().find(|inner| inner.role() == Role::Heading && inner.is_seen()).map(Element::text);
        let first_line = self.element.text().lines().find(|line| line.chars().any(char::is_alphabetic));
        labels.chain(heading).chain(first_line).filter(|title| !title.is_empty()).collect()
    }

    /// The page behind it is out of reach.
    pub fn is_modal(self) -> bool {
        self.element.lineage().any(|around| around.is(Trait::Modal) || around.covers_viewport())
            || self.element.screen.has_backdrop()
    }

    pub fn buttons(self) -> impl DoubleEndedIterator<Item = Element<'s>> {
        self.element.subtree().filter(|inner| inner.is_seen() && inner.role().is_pressable() && !inner.is_disabled())
    }

    /// The control that puts it away without agreeing to anything.
    pub fn closer(self) -> Option<Element<'s>> {
        let with = |meaning| self.buttons().find(|button| button.means(meaning));
        with("close")
            .or_else(|| with("cancel"))
            .or_else(|| self.buttons().find(|button| button.is_icon() && mentions(&button.title(), "close")))
    }
}
