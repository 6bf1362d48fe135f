//! The state of a control, read from its real input where a styled box stands in for it.

use rowcall_core::Trait;

use crate::words::is_term;
use crate::{Element, Hint, Role, hints};

impl<'s> Element<'s> {
    /// Seen, or a control that is worked through a visible label or box.
    pub fn is_usable(self) -> bool {
        let has_stand_in = || self.parent().is_some_and(Element::is_seen);
        self.is_seen()
            || match self.role() {
                Role::Checkbox | Role::Radio | Role::Switch => {
                    has_stand_in() && !self.is_hidden()
                        || (has_stand_in() || !self.is_hidden()) && self.tied_label().is_some()
                }
                Role::FileInput => has_stand_in(),
                Role::Slider => has_stand_in() && !self.is_hidden(),
                Role::Select if self.tag() == "select" && self.is_hidden() => self.drawn_select().is_some(),
                Role::Select | Role::TextBox => {
                    let has_a_frame =
                        || self.ancestors().take(3).any(|frame| frame.is_seen() && frame.rect().height() < 80);
                    let is_in_a_drawn_select =
                        || self.role() == Role::Select && (has_stand_in() || self.tag() == "input" && has_a_frame());
                    // A code editor takes its keys through a text area that it keeps out of sight.
                    !self.is_hidden() && (is_in_a_drawn_select() || self.editor_box().is_some())
                }
                _ => false,
            }
    }

    /// The widget that stands in for a native select which is kept out of sight: right after it, or around it.
    pub fn drawn_select(self) -> Option<Self> {
        let around = self.parent().filter(|around| self.tag() == "select" && !self.is_seen() && around.is_seen())?;
        let is_drawn = |drawn: &Self| {
            let chosen = &self.node().value;
            drawn.is_seen()
                && (16..120).contains(&drawn.rect().height())
                && (chosen.is_empty() || chosen.split(", ").all(|label| drawn.text().contains(label)))
        };
        let is_a_control = |inner: &Self| inner.is_seen() && inner.role().is_control() && inner.tag() != "select";
        let after = around
            .children()
            .find(|sibling| self.precedes(*sibling))
            .filter(|sibling| !sibling.node().hints.is_empty())
            .filter(is_drawn);
        let is_made_for_it =
            |drawn: &Self| !self.is_hidden() || !drawn.is_a(&["input", "button", "a"]) || drawn.is(Trait::HasPopup);
        let beside = after.filter(is_made_for_it).and_then(|after| {
            // Never an icon, which may be the cross that takes a choice away.
            let controls = after.subtree().filter(is_a_control).filter(|control| !control.is_icon());
            controls.min_by_key(|control| (control.role() != Role::Select, !control.role().is_field()))
        });
        let is_its_frame = |frame: &Self| frame.is(Trait::Pointer) && frame.hints(Hint::Select) && is_drawn(frame);
        beside.or_else(|| Some(around).filter(is_its_frame))
    }

    /// The drawn editor around a text area that is out of sight.
    pub fn editor_box(self) -> Option<Self> {
        let is_an_editor = |around: &Self| {
            around.is_seen()
                && around.rect().height() > 40
                && around.region().elements().filter(|inner| inner.role().is_field()).count() == 1
        };
        self.ancestors()
            .take(2)
            .find(is_an_editor)
            .filter(|_| self.tag() == "textarea" && self.is(Trait::Unseen) && self.rect().height() < 40)
    }

    /// The visible `<label>` that operates this control.
    pub fn tied_label(self) -> Option<Self> {
        let around = self.ancestors().nth(3).unwrap_or(self.screen.root());
        let is_tied = |label: &Self| label.contains(self) || label.node().controls.contains(&self.id());
        around.subtree().filter(|element| element.tag() == "label" && element.is_seen()).find(is_tied)
    }

    /// The checkbox, radio or switch that this element is, labels or wraps.
    pub fn toggle(self) -> Option<Self> {
        if self.role().is_toggle() {
            return Some(self);
        }
        let label = self.lineage().take(4).find(|element| element.tag() == "label");
        let tied = label.and_then(|label| self.screen.element(*label.node().controls.first()?));
        let mut wrapped = label.unwrap_or(self).subtree().filter(|element| element.role().is_toggle());
        tied.filter(|control| control.role().is_toggle())
            .or_else(|| wrapped.next().filter(|_| wrapped.next().is_none()))
    }

    /// Checked, switched on, or the current one of its kind. Nothing, if no sign tells either way.
    pub fn is_selected(self) -> Option<bool> {
        if let Some(toggle) = self.toggle().filter(|_| !self.is(Trait::Selected)) {
            return Some(toggle.is(Trait::Checked));
        }
        if self.is_marked_current() {
            return Some(true);
        }
        let item = self.lineage().take_while(|element| element.text() == self.text()).last()?;
        let is_marked = |sibling: Self| sibling.subtree().take(3).any(Element::is_marked_current);
        item.parent()?.children().any(is_marked).then_some(false)
    }

    pub(crate) fn is_marked_current(self) -> bool {
        let is_marked = |element: Self| {
            element.is(Trait::Selected) || element.is(Trait::Checked) || element.has_state_class("current")
        };
        let own = self.control().filter(|control| control.rect().height() < 80).unwrap_or(self);
        is_marked(own) || self.wrappers().any(is_marked) || own.wrappers().any(is_marked)
    }

    pub fn is_disabled(self) -> bool {
        let control = self.toggle().filter(|_| self.tag() == "label").or(self.control()).unwrap_or(self);
        control.is(Trait::Disabled)
            || control.wrappers().any(|element| element.is(Trait::Disabled) || element.has_state_class("unavailable"))
    }

    pub fn is_editable(self) -> bool {
        // A combo box that cannot be typed into is still changed through its list.
        self.role().is_field() && !self.is_disabled() && (!self.is(Trait::ReadOnly) || self.is_dropdown())
    }

    pub fn is_expanded(self) -> Option<bool> {
        let owner = self.control().unwrap_or(self);
        let told = |element: Self| {
            (element.is(Trait::Expanded) || element.is(Trait::Collapsed)).then(|| element.is(Trait::Expanded))
        };
        owner.lineage().take(2).chain(owner.subtree()).find_map(told)
    }

    /// Itself and the nearest ancestors that show nothing more than it does.
    fn wrappers(self) -> impl Iterator<Item = Self> {
        let shows_no_more = move |element: &Self| {
            element.text() == self.text()
                && (!self.text().is_empty() || element.rect().width() <= self.rect().width() + 60)
        };
        self.lineage().take(3).take_while(shows_no_more)
    }

    /// `is-active` and `tab--selected` tell a state; `not-active` and `active-filters` do not.
    fn has_state_class(self, state: &str) -> bool {
        hints::names(&self.node().hints).any(|words| match words.as_slice() {
            [.., before, last] => is_term(state, last) && !["not", "no", "non", "un", "has"].contains(&before.as_str()),
            [only] => is_term(state, only),
            [] => false,
        })
    }
}
