//! What a person does in a live browser.

use serde::Deserialize;
use utoipa::ToSchema;

/// Places are in CSS pixels from the viewport's corner. It has no `Debug`, since it may hold a password.
#[derive(Clone, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Gesture {
    /// The pointer has come to rest.
    Move {
        x: f64,
        y: f64,
    },
    /// `count` is 2 for the second click of a double click.
    Click {
        x: f64,
        y: f64,
        count: u8,
    },
    RightClick {
        x: f64,
        y: f64,
    },
    Drag {
        x: f64,
        y: f64,
        to_x: f64,
        to_y: f64,
    },
    Scroll {
        x: f64,
        y: f64,
        right: f64,
        down: f64,
    },
    /// Typed or pasted.
    Type {
        text: String,
    },
    /// What an input method is composing so far. With `done`, it is final.
    Compose {
        text: String,
        done: bool,
    },
    /// A key that types nothing, by its DOM name after any modifiers: `Enter`, `Backspace`, `Control+a`.
    Key {
        key: String,
    },
    /// An index into the options that the demonstration offers.
    Choose {
        option: usize,
    },
    /// One of the project's files.
    Attach {
        name: String,
    },
    /// A path in the app.
    Open {
        address: String,
    },
    Back,
    Reload,
    /// How the browser's own confirmations are answered from now on. At first they are accepted.
    Answer {
        accept: bool,
    },
    /// Typing has paused, so the steps are brought up to date.
    Look,
}
