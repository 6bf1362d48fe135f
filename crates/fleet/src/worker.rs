//! A worker: it says that it is there, and works a shift for each run that it fits.

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use async_nats::jetstream::kv::Operation;
use futures::StreamExt;
use rowcall_core::{Command, RunSettings};
use tokio::sync::{Semaphore, watch};
use tokio::time::Instant;
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use crate::members::HEARTBEAT;
use crate::messages::Call;
use crate::{Fleet, Member, VERSION, shift};

/// All that is this machine's own. None of it comes from a host.
pub struct Worker {
    pub name: String,
    pub tags: Vec<String>,
    pub lanes: usize,
    pub browser: Option<PathBuf>,
    pub browser_name: String,
    pub headed: bool,
    pub commands: Box<dyn Fn() -> BTreeMap<String, Command> + Send + Sync>,
    /// Is shown each run's settings, to keep their secrets out of the log.
    pub on_briefing: fn(&RunSettings),
}

/// A worker at work.
pub struct Post {
    pub fleet: Fleet,
    pub worker: Worker,
    pub id: String,
    /// Shared by all its shifts.
    pub lanes: Semaphore,
    /// How many of those have a case, and are not just waiting for one.
    pub busy: AtomicUsize,
    /// When the broker last took its word.
    pub heard: watch::Sender<Instant>,
}

impl Fleet {
    /// Until `stop`. Its cases then go to other workers, or are reported as interrupted.
    pub async fn work(&self, worker: Worker, stop: CancellationToken) {
        let (id, lanes) = (rowcall_seal::random()[..16].to_owned(), Semaphore::new(worker.lanes));
        let post = Arc::new(Post {
            fleet: self.clone(),
            worker,
            id,
            lanes,
            busy: 0.into(),
            heard: watch::Sender::new(Instant::now()),
        });
        let shifts = TaskTracker::new();
        tokio::select! {
            () = stop.cancelled() => {}
            never = post.announce() => match never {},
            never = post.answer_calls(&shifts) => match never {},
        }
        self.members.delete(&post.id).await.ok();
        shifts.close();
        shifts.wait().await;
    }
}

impl Post {
    fn member(&self) -> Member {
        let Worker { name, tags, lanes, browser_name, .. } = &self.worker;
        Member {
            id: self.id.clone(),
            name: name.clone(),
            version: VERSION.into(),
            browser: browser_name.clone(),
            tags: tags.clone(),
            lanes: *lanes,
            free_lanes: lanes - self.busy.load(Ordering::Relaxed),
            circle: self.fleet.circle.clone(),
            silent_for: Duration::ZERO,
        }
    }

    async fn announce(&self) -> Infallible {
        loop {
            let entry = serde_json::to_vec(&self.member()).unwrap_or_default();
            if self.fleet.members.put(&self.id, entry.into()).await.is_ok() {
                self.heard.send_replace(Instant::now());
            }
            tokio::time::sleep(HEARTBEAT).await;
        }
    }

    async fn answer_calls(self: &Arc<Self>, shifts: &TaskTracker) -> Infallible {
        let (mut under_way, mut reconnected) = (HashMap::<String, DropGuard>::new(), self.fleet.reconnected.clone());
        loop {
            reconnected.mark_unchanged();
            // A restarted broker has forgotten who was watching.
            let Ok(calls) = self.fleet.runs.watch_with_history(">").await else {
                tokio::time::sleep(HEARTBEAT / 4).await;
                continue;
            };
            let mut calls = std::pin::pin!(calls.take_until(reconnected.changed()));
            while let Some(Ok(entry)) = calls.next().await {
                let call =
                    serde_json::from_slice::<Call>(&entry.value).ok().filter(|_| entry.operation == Operation::Put);
                if !call.is_some_and(|call| {
                    call.version == VERSION && call.circle == self.fleet.circle && self.member().has_tags(&call.tags)
                }) {
                    under_way.remove(&entry.key);
                    continue;
                }
                under_way.entry(entry.key.clone()).or_insert_with(|| {
                    let over = CancellationToken::new();
                    shifts.spawn(shift::work(self.clone(), entry.key, over.clone()));
                    over.drop_guard()
                });
            }
        }
    }
}
