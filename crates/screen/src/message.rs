//! What the page tells its user: toasts, banners and the lines under fields.

use rowcall_core::{Flash, Trait};

use crate::hints::Hints;
use crate::words::has_term;
use crate::{Element, Hint, LayerKind, Screen};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Error,
    Success,
    Neutral,
}

#[derive(Clone, Copy)]
pub struct Message<'s> {
    pub element: Element<'s>,
    pub tone: Tone,
}

impl Screen {
    pub fn messages(&self) -> Vec<Message<'_>> {
        let mut messages: Vec<Message> = Vec::new();
        for element in self.all().elements().filter(|element| element.is_message()) {
            if messages.last().is_none_or(|outer| !outer.element.contains(element)) {
                messages.push(Message { element, tone: element.tone() });
            }
        }
        messages
    }
}

impl Element<'_> {
    fn is_message(self) -> bool {
        let text = self.text();
        if !text.chars().any(char::is_alphabetic) || text.len() > 900 || !self.is_seen() {
            return false;
        }
        let is_marked = self.is_a(&["alert", "status"])
            || self.is(Trait::Live)
            || [Hint::Message, Hint::Error, Hint::Success].into_iter().any(|hint| self.hints(hint))
            || self.screen.layers_of(LayerKind::Toast).any(|toast| toast.element == self)
            || (self.role() == crate::Role::Text && self.node().colour.is_some_and(is_red));
        // A red button, a label that turned red and a status in a table are no messages.
        let is_part_of_something = || {
            self.lineage().take(3).any(|element| {
                element.role().is_control() && element.role() != crate::Role::Clickable || element.tag() == "label"
            }) || self.region().fields().next().is_some()
                || self.subtree().any(|inner| inner.tag() == "tr") && !self.is_a(&["alert"])
                || self.screen.row_of(self).is_some_and(|row| {
                    row.list.has_headers() && row.element.region().fields().all(|field| field.role().is_toggle())
                })
        };
        is_marked && !is_part_of_something()
    }

    pub fn tone(self) -> Tone {
        let around = || {
            self.subtree()
                .take(30)
                .chain(self.ancestors().take(2).filter(move |ancestor| ancestor.text() == self.text()))
        };
        if around().any(|element| element.hints(Hint::Error) && !element.role().is_pressable()) {
            Tone::Error
        } else if around().any(|element| element.hints(Hint::Success)) {
            Tone::Success
        } else if self.region().runs().all(|run| run.node().colour.is_some_and(is_red)) {
            Tone::Error
        } else {
            Tone::of_words(self.text())
        }
    }
}

impl Tone {
    pub fn of_words(text: &str) -> Self {
        match (has_term("trouble", text), has_term("done", text)) {
            (true, _) => Self::Error,
            (false, true) => Self::Success,
            (false, false) => Self::Neutral,
        }
    }

    /// The tone of text that came and went, if it was a message at all.
    pub fn of_flash(flash: &Flash) -> Option<Self> {
        let hints = Hints::of(&flash.hints);
        let is_message =
            matches!(flash.role.as_str(), "alert" | "status") || hints.has(Hint::Message) || hints.has(Hint::Toast);
        match () {
            () if hints.has(Hint::Busy) => None,
            () if hints.has(Hint::Error) => Some(Self::Error),
            () if hints.has(Hint::Success) => Some(Self::Success),
            () => is_message.then(|| Self::of_words(&flash.text)),
        }
    }
}

fn is_red(colour: u32) -> bool {
    let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
    red >= 140 && red * 10 > green * 18 && red * 10 > blue * 16
}
