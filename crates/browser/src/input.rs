//! What a lane can be asked to do, and how it went.

use std::path::PathBuf;

use rowcall_core::{NodeId, Side};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Navigate(String),
    Back,
    Forward,
    Reload,
    /// To a blank page, in place of the present one.
    Leave,
    /// An element or a run of text. A checkbox or radio that is out of sight is clicked by its label.
    Click {
        node: NodeId,
        button: MouseButton,
        count: u8,
    },
    /// Clicks the sheet that lies between this layer and the page.
    ClickBackdrop(NodeId),
    Hover(NodeId),
    Drag {
        from: NodeId,
        to: NodeId,
    },
    /// Clicks the field and replaces what it holds, key by key. Empty text clears it. Date, time, colour and range
    /// inputs take their value as HTML writes it, such as `2024-03-01`.
    Fill {
        node: NodeId,
        text: String,
    },
    /// `option` is an index into the native select's `options`.
    Select {
        node: NodeId,
        option: usize,
    },
    /// Gives files to a file input, even a hidden one, or with no node to the chooser that the page has opened.
    Upload {
        node: Option<NodeId>,
        files: Vec<PathBuf>,
    },
    /// A key by its DOM name, after any modifiers: `Enter`, `Control+A`. The node is focused first.
    Press {
        key: String,
        node: Option<NodeId>,
    },
    ScrollIntoView(NodeId),
    ScrollToEdge {
        side: Side,
        within: Option<NodeId>,
    },
    /// One screenful down.
    ScrollPage {
        within: NodeId,
    },
    Resize {
        width: u32,
        height: u32,
    },
    /// To the window opened last, or else to the one opened before the active one.
    SwitchWindow {
        newest: bool,
    },
    CloseWindow,
    ByHand(Hand),
}

/// A person's own input, wherever it lands. Points are in the viewport.
#[derive(Clone, PartialEq)]
pub enum Hand {
    Move((f64, f64)),
    /// `nth` is 2 for the second click of a double click.
    Click {
        point: (f64, f64),
        button: MouseButton,
        nth: u8,
    },
    Scroll {
        point: (f64, f64),
        by: (f64, f64),
    },
    Type(String),
    /// What an input method has composed so far, and whether that is final.
    Compose {
        text: String,
        done: bool,
    },
}

/// It may hold a password.
impl std::fmt::Debug for Hand {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Hand")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MouseButton {
    #[default]
    Left,
    Right,
}

#[must_use]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    Done,
    /// What it was meant for is not there: the node, a file chooser, another window, a page in the history, the key.
    Detached,
    NotVisible,
    Disabled,
    /// Names the nearest listed ancestor of what was hit instead.
    CoveredBy(NodeId),
    /// Chromium's name for the fault, such as `net::ERR_CONNECTION_REFUSED`. A download or a 204 is no fault.
    NavigationFailed(String),
}

/// The answer to `confirm` and `prompt`. An alert, and the question before leaving a page, are always accepted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DialogAnswer {
    pub accept: bool,
    /// Replaces a prompt's own default.
    pub text: Option<String>,
}
