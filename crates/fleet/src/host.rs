//! The host's side of a run: it orders cases as their turn comes, and judges what comes back.

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;
use std::ops::Range;
use std::time::Duration;

use async_nats::jetstream::consumer::PullConsumer;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures::{StreamExt, TryFutureExt};
use parking_lot::Mutex;
use rowcall_core::{Job, Notice, Reason, RunEvent, RunSettings, Secrets};
use rowcall_engine::{Audience, Memory, Schedule, Turn, attachments, barred, judged_here, masked};
use tokio::sync::mpsc::Sender;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::channels::{BRIEFING, Channels, subject};
use crate::link::{lost, outlasting};
use crate::messages::{Briefing, Call, Order, Report};
use crate::pictures::{self, Lanes};
use crate::{Fleet, VERSION};

/// How many orders are on the queue at once.
const WINDOW: usize = 2048;
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

pub struct Dispatch<'a> {
    /// Letters and digits that no other run has. A restarted host gives the same, and so finds the run as it left it.
    pub run: &'a str,
    /// The same holds for this secret.
    pub key: &'a str,
    /// A worker must have them all.
    pub tags: &'a [String],
    pub settings: &'a RunSettings,
    pub jobs: &'a [Job],
    /// Each job's case, by its key.
    pub cases: &'a [String],
}

struct Host<'a> {
    dispatch: &'a Dispatch<'a>,
    channels: &'a Channels,
    memory: &'a mut Memory,
    events: Sender<RunEvent>,
    lanes: &'a Mutex<Lanes>,
    secrets: Secrets,
    /// By case, until it has its result. The first result is the one that counts.
    unfinished: HashMap<&'a str, usize>,
    /// The orders that are out, by their first case.
    out: BTreeMap<&'a str, Range<usize>>,
    /// Whether each order that has come to an end was interrupted.
    ended: HashMap<String, bool>,
    /// Why, by worker.
    given_up: HashMap<String, Reason>,
}

impl Fleet {
    /// As the engine's own `run`, on the fleet's machines.
    pub async fn run(
        &self,
        dispatch: &Dispatch<'_>,
        memory: &mut Memory,
        events: Sender<RunEvent>,
        audience: Audience,
        stop: CancellationToken,
    ) -> Result<(), Reason> {
        let Dispatch { run, key, tags, settings, jobs, cases } = *dispatch;
        let hosted = async {
            let reports = outlasting(settings.patience, || self.create_channels(run)).await?;
            let channels = self.channels(run, key, settings.patience).await?;
            let read = |(name, path)| Some((name, STANDARD.encode(std::fs::read(path).ok()?)));
            let files = attachments(settings, jobs).into_iter().filter_map(read).collect();
            channels.put(BRIEFING, &Briefing { settings: settings.clone(), memory: memory.clone(), files }).await?;
            let mut asking = self.client.subscribe(subject(run, "key")).await.map_err(lost)?;
            let call =
                serde_json::to_vec(&Call { version: VERSION.into(), circle: self.circle.clone(), tags: tags.into() })
                    .map_err(lost)?;
            outlasting(settings.patience, || self.runs.put(run, call.clone().into()).map_err(lost)).await?;
            let hand_out_the_key = async {
                while let Some(request) = asking.next().await {
                    let Some(inbox) = request.reply else { continue };
                    self.client.publish(inbox, self.seal.close(key.as_bytes()).into()).await.ok();
                }
                std::future::pending::<Infallible>().await
            };
            let (lanes, secrets) = (Mutex::default(), Secrets::of(settings.secret_texts()));
            let unfinished = cases.iter().map(String::as_str).zip(0..).collect();
            let (out, ended, given_up) = Default::default();
            let mut host = Host {
                dispatch,
                channels: &channels,
                memory,
                events,
                lanes: &lanes,
                secrets,
                unfinished,
                out,
                ended,
                given_up,
            };
            tokio::select! {
                outcome = host.conduct(&reports) => outcome,
                never = hand_out_the_key => match never {},
                never = pictures::show(&channels, &audience, &lanes) => match never {},
            }
        };
        stop.run_until_cancelled(hosted).await.unwrap_or(Ok(()))
    }
}

impl Host<'_> {
    async fn conduct(&mut self, reports: &PullConsumer) -> Result<(), Reason> {
        let Dispatch { settings, jobs, .. } = *self.dispatch;
        let mut schedule = Schedule::across_machines(jobs, self.memory, settings);
        let (mut staffed, mut next_data_row) = (Instant::now(), Instant::now());
        loop {
            let (mut is_finished, mut is_quiet) = (self.advance(&mut schedule, &mut next_data_row).await?, true);
            if let (false, Ok(mut batch)) =
                (is_finished, reports.batch().max_messages(256).expires(BETWEEN_LOOKS).messages().await)
            {
                while !is_finished && let Some(Ok(message)) = batch.next().await {
                    self.hear(self.channels.open(&message.payload)?).await?;
                    message.ack().await.ok();
                    (is_finished, is_quiet) = (self.advance(&mut schedule, &mut next_data_row).await?, false);
                }
            }
            if is_finished {
                return Ok(());
            }
            match if is_quiet { self.shortage().await } else { None } {
                None => staffed = Instant::now(),
                Some((reason, may_pass)) if !may_pass || staffed.elapsed() >= settings.patience => return Err(reason),
                Some(_) => tokio::time::sleep(BETWEEN_LOOKS / 4).await,
            }
        }
    }

    /// Closes the orders that have ended, and sends those whose turn has come. Tells whether all are done.
    async fn advance(&mut self, schedule: &mut Schedule, next_data_row: &mut Instant) -> Result<bool, Reason> {
        let Dispatch { settings, jobs, cases, .. } = *self.dispatch;
        loop {
            for (order, was_interrupted) in self.ended.clone() {
                let Some(range) = self.out.get(order.as_str()).cloned() else { continue };
                for job in range.clone().filter(|_| was_interrupted) {
                    self.finish(&cases[job], |host| {
                        masked(&jobs[job], barred(&jobs[job], Reason::Interrupted), &host.secrets)
                    })
                    .await;
                }
                if range.into_iter().all(|job| !self.unfinished.contains_key(cases[job].as_str())) {
                    self.out.remove(order.as_str());
                    self.ended.remove(&order);
                    schedule.finish();
                }
            }
            let turn = if self.out.len() < WINDOW { schedule.next_turn() } else { Turn::Wait };
            let range = match turn {
                Turn::Run(batch) => batch.jobs,
                turn => return Ok(turn == Turn::Finished && self.out.is_empty()),
            };
            let first = cases[range.start].as_str();
            self.out.insert(first, range.clone());
            // One may have ended while the host was away.
            if !self.ended.contains_key(first) {
                if jobs[range.start].case.data_row.is_some() {
                    tokio::time::sleep_until(*next_data_row).await;
                    *next_data_row = Instant::now() + settings.interval;
                }
                let may_write = jobs[range.clone()].iter().any(|job| !self.memory.only_reads(&job.case.hash));
                self.channels
                    .order(&Order {
                        cases: range.map(|job| (cases[job].clone(), jobs[job].clone())).collect(),
                        may_write,
                    })
                    .await?;
            }
        }
    }

    async fn hear(&mut self, report: Report) -> Result<(), Reason> {
        let event = match report {
            Report::Started { case, lane } => self.unfinished.get(case.as_str()).map(|&job| RunEvent::CaseStarted {
                job,
                lane: Lanes::number(self.lanes, lane),
                receipt: None,
            }),
            Report::Step { case, step } => {
                self.unfinished.get(case.as_str()).map(|&job| RunEvent::StepFinished { job, step })
            }
            Report::Finished { case, object } => {
                if let Some(&job) = self.unfinished.get(case.as_str()) {
                    let (returned, job) = (self.channels.get(&object).await?, &self.dispatch.jobs[job]);
                    self.finish(&case, |host| masked(job, judged_here(job, returned, host.memory), &host.secrets))
                        .await;
                }
                None
            }
            Report::Notice(notice) => Some(RunEvent::Notice(notice.into())),
            Report::Done { order } => {
                self.ended.entry(order).or_default();
                None
            }
            Report::Interrupted { order } => {
                self.ended.entry(order).or_insert(true);
                None
            }
            // Each further worker would send it again, and lock the account.
            Report::GaveUp { reason: reason @ Reason::PasswordRefused { .. }, .. } => return Err(reason),
            Report::GaveUp { worker, name, reason } => {
                let is_news = self.given_up.insert(worker, reason.clone()).is_none();
                is_news.then(|| RunEvent::Notice(Notice::WorkerGaveUp { worker: name, reason }.into()))
            }
        };
        if let Some(event) = event {
            self.events.send(event).await.ok();
        }
        Ok(())
    }

    async fn finish(&mut self, case: &str, result: impl FnOnce(&mut Self) -> rowcall_core::CaseResult) {
        if let Some(job) = self.unfinished.remove(case) {
            let result = result(self).into();
            self.events.send(RunEvent::CaseFinished { job, result }).await.ok();
        }
    }

    /// Why nobody is working on the run, and whether waiting may help.
    async fn shortage(&self) -> Option<(Reason, bool)> {
        let mut members = match self.channels.fleet.members().await {
            Ok(members) => members,
            Err(reason) => return Some((reason, true)),
        };
        members.retain(|member| !self.given_up.contains_key(&member.id));
        let lack = self.channels.fleet.lack(&members, self.dispatch.tags)?;
        Some(match self.given_up.values().next() {
            Some(reason) => (reason.clone(), false),
            None => (lack.clone(), matches!(lack, Reason::NoWorker { .. })),
        })
    }
}
