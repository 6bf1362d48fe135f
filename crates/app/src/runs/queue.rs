//! This process's runs. One runs at a time, because each takes the whole machine and may change the app's data.
//! On a fleet, only those against the same app take turns.

use std::sync::Arc;

use rowcall_engine::Audience;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

#[derive(Default)]
pub struct Queue {
    /// In the order in which they joined.
    runs: watch::Sender<Vec<Place>>,
    /// Touched whenever a run's log has grown.
    pub logged: watch::Sender<()>,
}

#[derive(Clone)]
pub struct Place {
    run: i64,
    /// The app's origin, for a run that leaves this machine free.
    only_takes: Option<String>,
    pub stop: CancellationToken,
    pub audience: Audience,
}

/// Gives up its place when dropped.
pub struct Ticket {
    queue: Arc<Queue>,
    pub place: Place,
}

impl Queue {
    pub fn join(self: &Arc<Self>, run: i64, only_takes: Option<String>) -> Ticket {
        let place = Place { run, only_takes, stop: CancellationToken::new(), audience: Audience::default() };
        self.runs.send_modify(|runs| runs.push(place.clone()));
        Ticket { queue: self.clone(), place }
    }

    /// There is none for a run that is not one of this process's.
    pub fn place(&self, run: i64) -> Option<Place> {
        self.runs.borrow().iter().rfind(|place| place.run == run).cloned()
    }

    pub fn is_busy(&self) -> bool {
        !self.runs.borrow().is_empty()
    }

    pub async fn drain(&self) {
        let mut runs = self.runs.subscribe();
        let emptied = runs.wait_for(|runs| {
            // From the back, so that no waiting run gets its turn.
            runs.iter().rev().for_each(|place| place.stop.cancel());
            runs.is_empty()
        });
        drop(emptied.await);
    }
}

impl Ticket {
    /// Waits for the runs ahead. Returns false if this one was stopped meanwhile.
    pub async fn turn(&self) -> bool {
        let mut runs = self.queue.runs.subscribe();
        let is_a_rival = |other: &&Place| {
            other.only_takes.as_ref().zip(self.place.only_takes.as_ref()).is_none_or(|(its, own)| its == own)
        };
        let first = async {
            runs.wait_for(|runs| runs.iter().find(is_a_rival).is_some_and(|first| self.holds(first))).await.is_ok()
        };
        self.place.stop.run_until_cancelled(first).await.is_some() && !self.place.stop.is_cancelled()
    }

    /// A resumed run may join again before its earlier place is given up.
    fn holds(&self, place: &Place) -> bool {
        place.stop == self.place.stop
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.queue.runs.send_modify(|runs| runs.retain(|place| !self.holds(place)));
    }
}
