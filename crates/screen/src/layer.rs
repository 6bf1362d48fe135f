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
            let Some(kind) = element.layer_kind(has_backdrop) else { continue };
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

    fn layer_kind(self, has_backdrop: bool) -> Option<LayerKind> {
        let is_declared = self.is_a(&["dialog", "alertdialog"]) || self.is(Trait::Modal);
        let floats = self.is(Trait::Fixed) || self.is(Trait::Absolute);
        if !(floats || is_declared || self.is_a(&["tooltip"])) || self.text().is_empty() && !is_declared {
            return None;
        }
        // A wrapper says nothing itself; the sign is on it or on what it wraps.
        let wrapped: Vec<Self> = self
            .subtree()
            .take(24)
            .filter(|inner| inner.is_seen())
            .chain(self.ancestors().take(2).filter(|around| !around.is_seen() || around.is_a(&["tooltip"])))
            .filter(|inner| inner.text() == self.text())
            .collect();
        let declares = |roles: &[&str]| wrapped.iter().any(|inner| inner.is_a(roles));
        let hinted = |hint| wrapped.iter().any(|inner| inner.hints(hint));
        let (own, viewport) = (self.rect(), self.screen.viewport());
        let is_bar = own.width() * 10 >= viewport.width() * 7 || own.height() * 10 >= viewport.height() * 8;
        let overlays = self.is(Trait::Overlays);
        let controls = self.subtree().filter(|inner| inner.is_seen() && inner.role().is_control()).count();
        let is_dialog = is_declared || declares(&["dialog", "alertdialog"]);

        let is_over_backdrop = has_backdrop && overlays && !self.is(Trait::Behind);
        // A menu may have a clear backdrop of its own, or lie over that of a dialog.
        let drops_down = hinted(Hint::Menu)
            && !hinted(Hint::Dialog)
            && !is_bar
            && (self.screen.has_declared_dialog() || !self.screen.is_dimmed());
        // A bar of links that is merely placed by coordinates.
        let is_a_strip = declares(&["nav", "navigation"]) || own.height() < 60 && controls > 1;

        if self.shows_a_month() && own.width() < 800 && self.region().fields().count() <= 3 {
            Some(LayerKind::Calendar)
        } else if declares(&["listbox", "menu"])
            && (!is_bar || self.covers_viewport() || overlays && own.width() < 600 && self.is(Trait::Absolute))
        {
            Some(LayerKind::Menu)
        } else if is_dialog {
            Some(LayerKind::Dialog)
        } else if self.covers_viewport() && declares(&["tooltip"]) {
            None
        } else if self.covers_viewport() {
            (overlays && (controls > 0 || hinted(Hint::Dialog))).then_some(
                if hinted(Hint::Menu) && !hinted(Hint::Dialog) { LayerKind::Menu } else { LayerKind::Dialog },
            )
        } else if own.height() < 240
            && controls <= 3
            && self.lineage().take(4).any(|around| around.is(Trait::Fixed))
            && (declares(&["alert", "status"])
                || hinted(Hint::Toast)
                || (self.is(Trait::Fixed) && hinted(Hint::Message)))
        {
            Some(LayerKind::Toast)
        } else if is_bar && !is_over_backdrop {
            None
        } else if declares(&["tooltip"]) || hinted(Hint::Tooltip) && !self.role().is_control() {
            Some(if controls > 1 { LayerKind::Menu } else { LayerKind::Tooltip })
        } else if controls > 0
            && !drops_down
            && (hinted(Hint::Dialog) && !hinted(Hint::Menu) && own.height() > 60 || is_over_backdrop)
        {
            Some(LayerKind::Dialog)
        } else if controls > 0
            && (self.control().is_none_or(|control| control != self)
                || self.role() == Role::Clickable && !self.is(Trait::Pointer) && hinted(Hint::Menu))
            && (overlays || hinted(Hint::Menu) && self.is(Trait::Absolute) && !is_a_strip)
            && own.height() > 20
        {
            Some(LayerKind::Menu)
        } else {
            None
        }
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
