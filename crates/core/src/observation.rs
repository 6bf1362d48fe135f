//! What the page showed at one moment, as the in-page probe reports it. Nothing here is interpreted, so that better
//! recognition reaches old recordings.

use serde::{Deserialize, Serialize};

use crate::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Observation {
    pub url: String,
    pub title: String,
    /// The HTTP status that the document came with.
    pub status: Option<u16>,
    /// Differs for every loaded document and every window.
    pub document: u64,
    /// 0 for the tab that the case started in, then counting up in the order of opening.
    pub window: u32,
    /// The visible part of the page, in page coordinates.
    pub viewport: Rect,
    /// The page was still busy when waiting for it ran out.
    pub unsettled: bool,
    /// The composed tree in document order, through frames and shadow roots. The first node is the body.
    pub nodes: Vec<Node>,
}

/// Names an element for as long as it stays in its document.
pub type NodeId = u64;

/// An element, or a run of text, that is rendered. Controls in closed menus are listed too, marked hidden.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    pub id: NodeId,
    /// Index of the nearest listed ancestor.
    #[serde(skip_serializing_if = "is_default")]
    pub parent: Option<u32>,
    /// Lower case; empty for a run of text.
    #[serde(skip_serializing_if = "is_default")]
    pub tag: String,
    /// A run's text with white space collapsed. It keeps a space at either end, and ignores `text-transform`.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// The `role` attribute.
    #[serde(skip_serializing_if = "is_default")]
    pub role: String,
    /// An input's or button's `type`.
    #[serde(skip_serializing_if = "is_default")]
    pub input_type: String,
    /// The name that markup gives it apart from its content: ARIA, a tied `<label>`, `alt`, an SVG's `<title>`.
    #[serde(skip_serializing_if = "is_default")]
    pub label: String,
    #[serde(skip_serializing_if = "is_default")]
    pub placeholder: String,
    /// `title`, or a `data-` attribute that holds a tooltip or title.
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// What its author called it, space-separated and as written: id, classes, `name`, test id, icon file or symbol.
    #[serde(skip_serializing_if = "is_default")]
    pub hints: String,
    /// A link's absolute address.
    #[serde(skip_serializing_if = "is_default")]
    pub href: String,
    /// A field's or input button's value, an editor's text, a select's chosen labels, a file input's file names.
    /// A field that hides its input has one `•` per character.
    #[serde(skip_serializing_if = "is_default")]
    pub value: String,
    /// A native select's option labels.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub limits: Option<Box<Limits>>,
    /// The elements that it points at: a label's control, `aria-controls`, `aria-owns`.
    #[serde(skip_serializing_if = "is_default")]
    pub controls: Vec<NodeId>,
    /// `aria-describedby` and `aria-errormessage`.
    #[serde(skip_serializing_if = "is_default")]
    pub described_by: Vec<NodeId>,
    /// In the top page's coordinates, not the viewport's.
    pub rect: Rect,
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Traits,
    /// A run's font size in pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub font_size: u16,
    /// `0xRRGGBB`: a run's text colour, or an element's border colour.
    #[serde(skip_serializing_if = "is_default")]
    pub colour: Option<u32>,
    /// An element's own background, when it is not transparent.
    #[serde(skip_serializing_if = "is_default")]
    pub fill: Option<u32>,
}

/// What a field's markup says that it takes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Limits {
    pub min_length: Option<u32>,
    pub max_length: Option<u32>,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// Left, top, width and height in whole CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect(pub i32, pub i32, pub i32, pub i32);

/// A set of [`Trait`]s, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traits(pub u32);

/// The number is the bit's position, which the probe shares and recordings keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// Not rendered: a control in a closed menu or section, a hidden file input or select, or an ancestor of one.
    Hidden = 0,
    /// Laid out but not to be seen: transparent or clipped away, like a styled checkbox's input or text meant for
    /// screen readers.
    Unseen = 1,
    /// Flows within a line of text.
    Inline = 2,
    /// Has a pointer cursor of its own, not inherited.
    Pointer = 3,
    /// Has a listener or handler for clicks or presses.
    Listens = 4,
    Disabled = 5,
    ReadOnly = 6,
    Required = 7,
    /// `aria-invalid`, or failed native validation after the user's input.
    Invalid = 8,
    /// Checked or pressed.
    Checked = 9,
    /// `aria-selected` or `aria-current`.
    Selected = 10,
    Expanded = 11,
    /// Says that it could expand, and has not.
    Collapsed = 12,
    Focused = 13,
    /// Shows dots in place of its value.
    Masked = 14,
    /// The root of a `contenteditable` region or a document in design mode.
    Editable = 15,
    /// `position: fixed`, or in the top layer.
    Fixed = 16,
    /// `position: absolute`.
    Absolute = 17,
    /// `aria-modal`, or a modal `<dialog>`.
    Modal = 18,
    /// An `aria-live` region.
    Live = 19,
    /// `aria-busy`.
    Busy = 20,
    Bold = 21,
    /// Draws a picture without a child: a background or mask image, or a glyph in `::before` or `::after`.
    Pictured = 22,
    /// Scrolls content that does not fit in it.
    Scrolls = 23,
    /// `aria-haspopup`.
    HasPopup = 24,
    /// A fixed or absolute box in the viewport whose middle is behind another element.
    Behind = 25,
    /// A fixed or absolute box that lies over text or controls which are not its own.
    Overlays = 26,
    /// A link that opens another tab.
    OpensWindow = 27,
    /// A run drawn in capitals by `text-transform`.
    Capitalised = 28,
    /// A run with a line through it.
    Struck = 29,
}

impl Node {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.0 & (1 << wanted as u32) != 0
    }
}

impl Rect {
    pub fn left(self) -> i32 {
        self.0
    }

    pub fn top(self) -> i32 {
        self.1
    }

    pub fn width(self) -> i32 {
        self.2
    }

    pub fn height(self) -> i32 {
        self.3
    }

    pub fn right(self) -> i32 {
        self.0 + self.2
    }

    pub fn bottom(self) -> i32 {
        self.1 + self.3
    }
}
