//! Whoever is watching a run's browsers. A screencast costs as much as a small case, so there is none without them.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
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
pub struct Audience {
    frames: broadcast::Sender<Frame>,
    /// A reloaded page leaves and comes at once, which the number of watchers does not show.
    arrivals: Arc<AtomicUsize>,
}

impl Default for Audience {
    fn default() -> Self {
        Self { frames: broadcast::Sender::new(BACKLOG), arrivals: Arc::default() }
    }
}

impl Audience {
    pub fn join(&self) -> broadcast::Receiver<Frame> {
        let frames = self.frames.subscribe();
        self.arrivals.fetch_add(1, Ordering::SeqCst);
        frames
    }

    pub fn is_there(&self) -> bool {
        self.frames.receiver_count() > 0
    }

    pub fn pass_on(&self, frame: Frame) {
        self.frames.send(frame).ok();
    }

    pub(crate) async fn show(&self, lane: usize, mut viewer: Viewer, between_frames: Duration) -> Infallible {
        let mut arrivals = 0;
        loop {
            // Starting over gives a newcomer the picture of a page that stands still.
            if std::mem::replace(&mut arrivals, self.arrivals.load(Ordering::SeqCst)) != arrivals || !self.is_there() {
                viewer.look_away();
            }
            if let Some(jpeg) = self.is_there().then(|| viewer.frame()).flatten() {
                self.pass_on(Frame { lane, jpeg: jpeg.into() });
            }
            tokio::time::sleep(between_frames).await;
        }
    }
}
