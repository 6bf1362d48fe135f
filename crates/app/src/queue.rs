//! This process's runs. One runs at a time, because each takes the whole machine and may change the app's data.

use std::collections::BTreeMap;
use std::sync::Arc;

use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

#[derive(Default)]
pub struct Queue {
    /// By id, which is also the order in which they were started.
    runs: watch::Sender<BTreeMap<i64, CancellationToken>>,
    /// Touched whenever a run's log has grown.
    pub logged: watch::Sender<()>,
}

/// A place in the queue, given up when dropped.
pub struct Ticket {
    queue: Arc<Queue>,
    run: i64,
    pub stop: CancellationToken,
}

impl Queue {
    pub fn join(self: &Arc<Self>, run: i64) -> Ticket {
        let stop = CancellationToken::new();
        self.runs.send_modify(|runs| drop(runs.insert(run, stop.clone())));
        Ticket { queue: self.clone(), run, stop }
    }

    /// Returns whether the run is one of this process's.
    pub fn stop(&self, run: i64) -> bool {
        self.runs.borrow().get(&run).map(CancellationToken::cancel).is_some()
    }

    pub async fn drain(&self) {
        let mut runs = self.runs.subscribe();
        let emptied = runs.wait_for(|runs| {
            // From the back, so that no waiting run gets its turn.
            runs.values().rev().for_each(CancellationToken::cancel);
            runs.is_empty()
        });
        drop(emptied.await);
    }
}

impl Ticket {
    /// Waits for the runs ahead. Returns false if this one was stopped meanwhile.
    pub async fn turn(&self) -> bool {
        let mut runs = self.queue.runs.subscribe();
        let first = async { runs.wait_for(|runs| runs.keys().next() == Some(&self.run)).await.is_ok() };
        self.stop.run_until_cancelled(first).await.is_some() && !self.stop.is_cancelled()
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.queue.runs.send_modify(|runs| drop(runs.remove(&self.run)));
    }
}
