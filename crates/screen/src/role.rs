//! What kind of control an element is, from its markup alone.

use rowcall_core::{Node, Trait};

use crate::Hint;
use crate::hints::Hints;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Button,
    Link,
    Tab,
    MenuItem,
    Option,
    /// Takes clicks though it has no role.
    Clickable,
    TextBox,
    /// A native select, or a combo box.
    Select,
    Checkbox,
    Radio,
    Switch,
    FileInput,
    Slider,
    Heading,
    Image,
    /// A run of text.
    Text,
    Other,
}

impl Role {
    pub(crate) fn of(node: &Node, hints: Hints) -> Self {
        let declared = match node.role.as_str() {
            "button" if node.tag != "input" => Some(Self::Button),
            "link" => Some(Self::Link),
            "tab" => Some(Self::Tab),
            "menuitem" | "menuitemradio" | "menuitemcheckbox" | "treeitem" => Some(Self::MenuItem),
            "option" => Some(Self::Option),
            "combobox" => Some(Self::Select),
            "textbox" | "searchbox" | "spinbutton" => Some(Self::TextBox),
            "checkbox" => Some(Self::Checkbox),
            "radio" => Some(Self::Radio),
            "switch" => Some(Self::Switch),
            "slider" => Some(Self::Slider),
            "heading" => Some(Self::Heading),
            _ => None,
        };
        declared.unwrap_or_else(|| match (node.tag.as_str(), node.input_type.as_str()) {
            ("", _) => Self::Text,
            ("input", "button" | "submit" | "reset" | "image") | ("button" | "summary", _) => Self::Button,
            ("input", "checkbox") if hints.has(Hint::Switch) && !hints.has(Hint::Select) => Self::Switch,
            ("input", "checkbox") => Self::Checkbox,
            ("input", "radio") => Self::Radio,
            ("input", "range") => Self::Slider,
            ("input", "file") => Self::FileInput,
            ("input" | "textarea", _) => Self::TextBox,
            _ if node.is(Trait::Editable) => Self::TextBox,
            ("select", _) => Self::Select,
            ("a", _) if !node.href.is_empty() || node.is(Trait::Pointer) || node.is(Trait::Listens) => Self::Link,
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "caption" | "legend", _) => Self::Heading,
            ("body" | "form" | "table" | "tbody", _) => Self::Other,
            _ if node.is(Trait::Pointer) => Self::Clickable,
            // A large box that listens is delegating for its children.
            _ if node.is(Trait::Listens)
                && node.rect.height() <= 120
                && node.role != "dialog"
                && !hints.has(Hint::Dialog) =>
            {
                Self::Clickable
            }
            ("img" | "svg" | "canvas", _) => Self::Image,
            _ => Self::Other,
        })
    }

    pub fn is_field(self) -> bool {
        matches!(self, Self::TextBox | Self::Select | Self::FileInput | Self::Slider) || self.is_toggle()
    }

    pub fn is_toggle(self) -> bool {
        matches!(self, Self::Checkbox | Self::Radio | Self::Switch)
    }

    pub fn is_pressable(self) -> bool {
        matches!(self, Self::Button | Self::Link | Self::Tab | Self::MenuItem | Self::Option | Self::Clickable)
    }

    pub fn is_control(self) -> bool {
        self.is_field() || self.is_pressable()
    }
}
