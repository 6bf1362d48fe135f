//! One worker's share of one run.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use async_nats::jetstream::kv::CreateErrorKind;
use async_nats::jetstream::{AckKind, Message};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures::StreamExt;
use futures::future::try_join_all;
use rowcall_core::{Reason, RunEvent, RunSettings, Teaching};
use rowcall_engine::{Audience, Bench, Workshop};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::channels::{BRIEFING, Channels, subject};
use crate::link::{lost, outlasting};
use crate::members::{HEARTBEAT, SILENCE};
use crate::messages::{Briefing, Order, Report};
use crate::pictures::{self, lane_name};
use crate::worker::Post;

/// A lane that waits for one run's order is not free for another's.
const LONGEST_PULL: Duration = Duration::from_millis(500);
/// The browser is closed after so many empty pulls, in case the host is gone for good.
const IDLE_PULLS: u32 = 1200;

struct Shift<'a> {
    post: &'a Post,
    channels: &'a Channels,
    workshop: &'a Workshop<'a>,
}

/// It starts over whenever it has lost the broker, until the run is `over` or this machine cannot do it.
pub async fn work(post: Arc<Post>, run: String, over: CancellationToken) {
    while !over.is_cancelled() {
        match attend(&post, &run, &over).await {
            Ok(()) | Err(Reason::FleetLost { .. }) => drop(tokio::time::timeout(HEARTBEAT / 4, over.cancelled()).await),
            Err(_) => return,
        }
    }
}

async fn attend(post: &Post, run: &str, over: &CancellationToken) -> Result<(), Reason> {
    let sealed = post.fleet.client.request(subject(run, "key"), "".into()).await.map_err(lost)?.payload;
    let key = String::from_utf8(post.fleet.seal.open(&sealed).map_err(lost)?).map_err(lost)?;
    let channels = post.fleet.channels(run, &key, SILENCE).await?;
    let Some(briefing) = over.run_until_cancelled(channels.get(BRIEFING)).await else { return Ok(()) };
    let (Briefing { settings, mut memory, files }, folder) = (briefing?, tempfile::tempdir().map_err(lost)?);
    files.iter().try_for_each(|(name, content)| unpack(folder.path(), name, content))?;
    let (browser, headed, teaching) =
        (post.worker.browser.clone(), post.worker.headed, with_own_commands(post, &settings.teaching));
    // The host keeps the interval between data rows.
    let settings = RunSettings {
        browser,
        headed,
        teaching,
        files: vec![folder.path().into()],
        interval: Duration::ZERO,
        ..settings
    };
    (post.worker.on_briefing)(&settings);

    let audience = Audience::default();
    let workshop = Workshop::open(&settings, &mut memory, audience.clone())?;
    let shift = Shift { post, channels: &channels, workshop: &workshop };
    let outcome = tokio::select! {
        outcome = try_join_all((0..post.worker.lanes).map(|lane| shift.lane(lane))) => outcome.map(drop),
        () = over.cancelled() => Ok(()),
        () = cut_off(post) => Ok(()),
        never = pictures::send(&channels, &audience, &post.id) => match never {},
    };
    workshop.close().await;
    if let Some(reason) = outcome.clone().err().filter(|reason| !matches!(reason, Reason::FleetLost { .. })) {
        channels.report(&Report::GaveUp { worker: post.id.clone(), name: post.worker.name.clone(), reason }).await?;
    }
    outcome
}

fn with_own_commands(post: &Post, teaching: &Teaching) -> Arc<Teaching> {
    Teaching { commands: (post.worker.commands)(), ..teaching.clone() }.into()
}

fn unpack(folder: &Path, name: &str, content: &str) -> Result<(), Reason> {
    let path = rowcall_engine::is_plain_name(name).then(|| folder.join(name)).ok_or_else(|| lost("a file's name"))?;
    std::fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(lost)?;
    std::fs::write(path, STANDARD.decode(content).map_err(lost)?).map_err(lost)
}

/// Its orders have gone to others by then, and it must not go on writing behind their backs.
async fn cut_off(post: &Post) {
    loop {
        let heard = *post.heard.borrow();
        tokio::time::sleep_until(heard + SILENCE).await;
        if *post.heard.borrow() == heard {
            return;
        }
    }
}

impl Shift<'_> {
    async fn lane(&self, number: usize) -> Result<(), Reason> {
        let (mut bench, mut idle) = (Bench::new(number), 0);
        while idle < IDLE_PULLS {
            let _lane = self.post.lanes.acquire().await;
            let pulled = self.channels.orders.batch().max_messages(1).expires(LONGEST_PULL).messages().await;
            let message = match pulled.map_err(lost)?.next().await {
                Some(Ok(message)) => message,
                missed => {
                    tokio::time::sleep(missed.map_or(Duration::ZERO, |_| LONGEST_PULL)).await;
                    idle += 1;
                    continue;
                }
            };
            idle = 0;
            self.post.busy.fetch_add(1, Ordering::Relaxed);
            let _busy = Busy(self.post);
            tokio::select! {
                outcome = self.fill(&message, &mut bench, number) => outcome?,
                never = keep(&message) => match never {},
            }
            message.ack().await.map_err(lost)?;
        }
        Ok(())
    }

    async fn fill(&self, message: &Message, bench: &mut Bench, lane: usize) -> Result<(), Reason> {
        let Order { cases, may_write } = self.channels.open(&message.payload)?;
        let (keys, mut jobs): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
        let order = keys[0].clone();
        jobs.iter_mut()
            .filter_map(|job| job.teaching.as_mut())
            .for_each(|teaching| *teaching = with_own_commands(self.post, teaching));
        // A browser that cannot start is found out before anything is claimed.
        self.workshop.prepare(bench).await?;
        if may_write && !self.claim(&order).await? {
            return self.channels.report(&Report::Interrupted { order }).await;
        }
        let (events, mut happened) = mpsc::channel(16);
        let pass_on = async {
            let mut has_finished_one = false;
            while let Some(event) = happened.recv().await {
                has_finished_one |= matches!(event, RunEvent::CaseFinished { .. });
                self.report(event, &keys, lane).await?;
            }
            Ok(has_finished_one)
        };
        let (played, has_finished_one) =
            tokio::try_join!(async { Ok::<_, Reason>(self.workshop.play(bench, &jobs, events).await) }, pass_on)?;
        if played.is_err() && !has_finished_one {
            // It had not begun, so another worker may.
            self.channels.claims.delete(&order).await.map_err(lost)?;
            message.ack_with(AckKind::Nak(None)).await.map_err(lost)?;
        }
        played?;
        self.channels.report(&Report::Done { order }).await
    }

    /// Tells whether this is the first to begin the order. The mark tells its own claim from another's when it must ask twice.
    async fn claim(&self, order: &str) -> Result<bool, Reason> {
        let (claims, mark) = (&self.channels.claims, rowcall_seal::random());
        outlasting(self.channels.patience, || async {
            match claims.create(order, mark.clone().into()).await {
                Err(error) if error.kind() == CreateErrorKind::AlreadyExists => {
                    Ok(claims.get(order).await.map_err(lost)?.is_some_and(|held| held == mark))
                }
                created => created.map(|_| true).map_err(lost),
            }
        })
        .await
    }

    async fn report(&self, event: RunEvent, keys: &[String], lane: usize) -> Result<(), Reason> {
        let report = match event {
            RunEvent::CaseStarted { job, .. } => {
                Report::Started { case: keys[job].clone(), lane: lane_name(&self.post.id, lane) }
            }
            RunEvent::StepFinished { job, step } => Report::Step { case: keys[job].clone(), step },
            RunEvent::Notice(notice) => Report::Notice(*notice),
            RunEvent::CaseFinished { job, result } => {
                let object = rowcall_seal::random();
                self.channels.put(&object, &result).await?;
                Report::Finished { case: keys[job].clone(), object }
            }
        };
        self.channels.report(&report).await
    }
}

struct Busy<'a>(&'a Post);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Keeps the queue from giving the order to another.
async fn keep(message: &Message) -> Infallible {
    loop {
        tokio::time::sleep(HEARTBEAT).await;
        message.ack_with(AckKind::Progress).await.ok();
    }
}
