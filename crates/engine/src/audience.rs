//! Whoever is watching a run's browsers. A screencast costs as much as a small case, so there is none without them.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use rowcall_browser::Viewer;
use tokio::sync::broadcast;

/// A watcher who falls further behind skips frames.
const BACKLOG: usize = 16;

#[derive(Clone)]
pub struct Frame {
    pub lane: usize,
    /// In Base64.
    pub jpeg: Arc<str>,
}

#[derive(Clone)]
pub struct Audience(broadcast::Sender<Frame>);

impl Default for Audience {
    fn default() -> Self {
        Self(broadcast::Sender::new(BACKLOG))
    }
}

impl Audience {
    pub fn join(&self) -> broadcast::Receiver<Frame> {
        self.0.subscribe()
    }

    pub fn is_there(&self) -> bool {
        self.0.receiver_count() > 0
    }

    pub fn pass_on(&self, frame: Frame) {
        self.0.send(frame).ok();
    }

    pub(crate) async fn show(&self, lane: usize, mut viewer: Viewer, between_frames: Duration) -> Infallible {
        let mut watchers = 0;
        loop {
            // Starting over gives a newcomer the picture of a page that stands still.
            if std::mem::replace(&mut watchers, self.0.receiver_count()) != watchers {
                viewer.look_away();
            }
            if let Some(jpeg) = (watchers > 0).then(|| viewer.frame()).flatten() {
                self.pass_on(Frame { lane, jpeg: jpeg.into() });
            }
            tokio::time::sleep(between_frames).await;
        }
    }
}
