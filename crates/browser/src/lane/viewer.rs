//! A lane's picture as it changes, for somebody who is watching.

use std::sync::Arc;

use chromiumoxide::cdp::browser_protocol::page::{
    ScreencastFrameAckParams, StartScreencastFormat, StartScreencastParams, StopScreencastParams,
};

use super::Lane;
use crate::cdp::Session;
use crate::tracker::Tracker;

/// The greatest width, if it is not the page's own, and the JPEG quality.
type Definition = (Option<i64>, i64);

const THUMBNAIL: Definition = (Some(720), 55);
const TO_WORK_IN: Definition = (None, 75);

/// Works beside the lane's own commands. The browser sends frames from the first [`Viewer::frame`] until
/// [`Viewer::look_away`], and no faster than they are asked for.
pub struct Viewer {
    tracker: Arc<Tracker>,
    casting: Option<Session>,
    definition: Definition,
}

impl Lane {
    pub fn viewer(&self) -> Viewer {
        Viewer { tracker: self.tracker.clone(), casting: None, definition: THUMBNAIL }
    }
}

impl Viewer {
    pub fn at_full_size(mut self) -> Self {
        self.definition = TO_WORK_IN;
        self
    }

    /// The active window as a JPEG in Base64, if it has changed since the last call.
    pub fn frame(&mut self) -> Option<String> {
        let window = self.tracker.state().frames.active()?.session.clone();
        if self.casting.as_ref().is_none_or(|casting| casting.id() != window.id()) {
            self.look_away();
            window.send(StartScreencastParams {
                format: Some(StartScreencastFormat::Jpeg),
                quality: Some(self.definition.1),
                max_width: self.definition.0,
                ..Default::default()
            });
            self.casting = Some(window.clone());
        }
        let frames = std::mem::take(&mut self.tracker.state().screencast);
        frames.iter().for_each(|(id, _)| drop(window.send(ScreencastFrameAckParams::new(*id))));
        frames.into_iter().next_back().map(|(_, jpeg)| jpeg)
    }

    pub fn look_away(&mut self) {
        if let Some(casting) = self.casting.take() {
            casting.send(StopScreencastParams::default());
            self.tracker.state().screencast.clear();
        }
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.look_away();
    }
}
