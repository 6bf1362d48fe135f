//! A thing on the screen, described in the tester's words. It is matched to an element only when a step runs.

use serde::{Deserialize, Serialize};

use crate::text::{contents, squash};
use crate::{Fingerprint, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Target {
    /// The label without particles, articles, position words or the UI noun: `저장` in "하단의 저장 버튼을".
    ///
    /// Where only the page can tell how unmarked words divide ("소속 센터 용인센터", "issue Draft title"), they stay
    /// together. An icon is named by its glyph or its look: `>>`, `X`, `눈`, `trash`. A row is named by text in it.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// The name stood in quotes or brackets, so it is the label itself and not a description of it.
    #[serde(skip_serializing_if = "is_default")]
    pub quoted: bool,
    /// Other ways to cut the label out of the sentence, tried first: with the syllable that looked like a particle
    /// (`평가`, `나이`), or with the UI noun (`Add File`, `상품 목록`).
    #[serde(skip_serializing_if = "is_default")]
    pub uncut: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Option<Kind>,
    #[serde(skip_serializing_if = "is_default")]
    pub pick: Option<Pick>,
    /// Where it is: from what it stands near, else within its scope, else on the page.
    #[serde(skip_serializing_if = "is_default")]
    pub sides: Vec<Side>,
    /// What holds it: a dialog, an area, a list, a row, or the field that a message or an option belongs to.
    #[serde(skip_serializing_if = "is_default")]
    pub within: Option<Box<Target>>,
    /// What it stands next to, above or below.
    #[serde(skip_serializing_if = "is_default")]
    pub near: Option<Box<Target>>,
    /// The very element, as a person pointed at it. Then the words choose nothing but its row.
    #[serde(skip_serializing_if = "is_default")]
    pub pin: Option<Box<Fingerprint>>,
}

/// The UI noun that the tester used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A page or screen. Unnamed, it is the current one.
    Page,
    /// A browser tab or popup window.
    Window,
    /// A dialog, drawer or popup, the browser's own boxes included.
    Dialog,
    Calendar,
    Toast,
    Tooltip,
    /// A message, notice or banner of any tone.
    Message,
    ErrorMessage,
    SuccessMessage,
    /// Navigation or a dropdown menu when it holds something, else one of their entries.
    Menu,
    /// A section, panel, form, sidebar, bar, filter or card group.
    Area,
    Card,
    Breadcrumb,
    Pager,
    /// A table, list or set of results.
    List,
    /// A record: a row, list item or result.
    Row,
    /// A column. Within a row, it is that row's cell; clicked, it is the header.
    Column,
    Heading,
    Badge,
    Image,
    Button,
    Link,
    Tab,
    Icon,
    /// Anything that takes a value.
    Field,
    SearchBox,
    Select,
    Option,
    Checkbox,
    Radio,
    Switch,
    /// A downloaded file. Its name may be a bare extension such as `.zip`.
    File,
    /// The browser's address, as a value.
    Address,
    /// The title of the browser's tab, as a value.
    WindowTitle,
    /// The hint inside the empty field that it is within, or inside any field.
    Placeholder,
    /// What a routine's request or command answered.
    Reply,
}

/// Which of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    /// 1-based.
    Nth(u32),
    Last,
    /// "Any row": the first, every time.
    Any,
    /// Every one: "all rows", "only ...", "each".
    All,
    /// The one that the previous step added.
    New,
    /// The one that the case last worked with, when the sheet does not name it: 해당, "that", "the selected".
    That,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Target {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }

    pub fn pinned(element: Fingerprint) -> Self {
        let name = Some(element.name.clone()).filter(|name| !name.is_empty());
        Self { name, quoted: true, pin: Some(element.into()), ..Self::default() }
    }

    pub fn of(kind: Kind) -> Self {
        Self { kind: Some(kind), ..Self::default() }
    }

    pub fn with_kind(self, kind: Kind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    pub fn inside(self, scope: Target) -> Self {
        Self { within: Some(Box::new(scope)), ..self }
    }

    /// What to call it in a message: its name, or else the name of what holds it, or else its kind.
    pub fn label(&self) -> String {
        let beside = self.pin.as_ref().and_then(|pin| pin.nearby.first());
        let kind = || beside.cloned().unwrap_or(squash(&contents(&self.kind.unwrap_or(Kind::Area))));
        self.name.clone().or_else(|| self.within.as_ref().and_then(|within| within.name.clone())).unwrap_or_else(kind)
    }

    /// This target, and then whatever holds it, from the inside out.
    pub fn places(&self) -> impl Iterator<Item = &Target> {
        std::iter::successors(Some(self), |place| place.within.as_deref())
    }

    /// Every spelling of the label, the longest first.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.uncut.iter().chain(&self.name).map(String::as_str)
    }
}
