//! Chromium over the DevTools protocol: launch, act, settle, observe. It knows no sheet and no language.
//!
//! A [`Browser`] holds [`Lane`]s, each a private profile with one warm tab. A step is [`Lane::act`] and then
//! [`Lane::settle`]. Waiting is shared between two watchers: the probe (`web/probe`) follows timers, fetches and
//! animations from inside each document, and the tracker follows navigations, windows, resources and downloads from
//! the browser's events.

mod browser;
mod cdp;
mod error;
mod find;
mod input;
mod keyboard;
mod lane;
mod probe;
mod process;
mod tracker;

pub use browser::{Browser, Launch, Transport};
pub use error::{Error, Refusal, Result};
pub use find::find_browser;
pub use input::{Attempt, DialogAnswer, Hand, Input, MouseButton};
pub use lane::{BasicAuth, Lane, LaneOptions, SavedSession, Viewer};
