//! A whole run: one browser, a few lanes, and the cases shared out between them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::FutureExt;
use futures::channel::oneshot;
use futures::future::{try_join, try_join_all};
use rowcall_browser::{BasicAuth, Browser, Error, Lane, LaneOptions, Launch};
use rowcall_core::{Job, Notice, Reason, RunEvent, RunSettings, Secrets, Verdict};
use rowcall_interpreter::Interpreter;
use tokio::sync::Notify;
use tokio::sync::mpsc::Sender;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::breaker::Breaker;
use crate::case::{Carried, Start, run_case};
use crate::explore::Maps;
use crate::help::Help;
use crate::schedule::{Schedule, Turn};
use crate::session::Sessions;
use crate::{Audience, Memory};

const BETWEEN_FRAMES: Duration = Duration::from_millis(200);

/// What the lanes of a run share.
pub struct Run<'a> {
    pub settings: &'a RunSettings,
    pub url: Url,
    pub secrets: Secrets,
    /// A screen that shows one of these is not pictured. A password that is a user name is on most screens anyway.
    pub unpictured: Secrets,
    pub sessions: Sessions,
    pub breaker: Breaker,
    pub maps: Maps,
    pub help: Help<'a>,
    pub events: Sender<RunEvent>,
    audience: Audience,
    /// The app has answered at least once, so a failure to reach it now is one case's trouble.
    pub has_answered: AtomicBool,
    /// Held from a routine's check for "already there" until its proof, so that two lanes cannot both find it missing.
    pub writing: Arc<tokio::sync::Mutex<()>>,
    next_data_row: tokio::sync::Mutex<Instant>,
    /// Holds generated uploads until the run ends.
    scratch: std::io::Result<tempfile::TempDir>,
    memory: Mutex<&'a mut Memory>,
    browser: tokio::sync::Mutex<Option<Browser>>,
    schedule: Mutex<Schedule>,
    turn_changed: Notify,
}

/// Runs the jobs, reporting each as it goes, until all are done or `stop` is cancelled.
///
/// An error means that the run as a whole cannot go on: no browser, a dead URL, nobody can sign in.
pub async fn run(
    settings: &RunSettings,
    jobs: &[Job],
    memory: &mut Memory,
    interpreter: Option<&Interpreter>,
    events: Sender<RunEvent>,
    audience: Audience,
    stop: CancellationToken,
) -> Result<(), Reason> {
    let run = Run::new(settings, jobs, memory, interpreter, events, audience)?;
    // A lane spends most of its time waiting for the app and its timers, so it takes several to keep a core busy.
    let by_machine = || std::thread::available_parallelism().map_or(3, |cores| (cores.get() * 3).min(8));
    let lanes = (0..settings.lanes.unwrap_or_else(by_machine).max(1)).map(|lane| run.work(lane, jobs));
    let read_ahead = run.help.read_ahead(jobs).map(Ok);
    let outcome = stop.run_until_cancelled(try_join(try_join_all(lanes), read_ahead)).await;
    run.close().await;
    outcome.transpose().map(drop).map_err(|reason| run.secrets.mask(reason))
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn fault(error: Error) -> Reason {
    match error {
        Error::NotFound => Reason::BrowserMissing,
        Error::Crashed => Reason::PageCrashed,
        Error::Hung => Reason::PageHung,
        Error::LaunchFailed(cause) | Error::Protocol(cause) => Reason::BrowserFailed { cause },
    }
}

impl<'a> Run<'a> {
    pub fn new(
        settings: &'a RunSettings,
        jobs: &[Job],
        memory: &'a mut Memory,
        interpreter: Option<&'a Interpreter>,
        events: Sender<RunEvent>,
        audience: Audience,
    ) -> Result<Self, Reason> {
        let url = Url::parse(&settings.url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        Ok(Self {
            settings,
            url: url.ok_or_else(|| Reason::BadAddress { url: settings.url.clone() })?,
            secrets: Secrets::of(settings.secret_texts()),
            unpictured: Secrets::of(
                settings
                    .secret_texts()
                    .filter(|secret| settings.accounts.iter().all(|account| account.user != *secret)),
            ),
            sessions: Sessions::new(&settings.accounts),
            breaker: Breaker::default(),
            maps: Maps::default(),
            help: Help::new(interpreter, jobs),
            events,
            audience,
            has_answered: AtomicBool::new(false),
            schedule: Mutex::new(Schedule::new(jobs, memory, settings.any_order)),
            scratch: tempfile::tempdir(),
            memory: Mutex::new(memory),
            browser: tokio::sync::Mutex::new(None),
            turn_changed: Notify::new(),
            writing: Default::default(),
            next_data_row: Instant::now().into(),
        })
    }

    pub async fn close(&self) {
        if let Some(browser) = self.browser.lock().await.take() {
            self.memory().clocks = browser.clocks();
            browser.close().await;
        }
    }

    pub fn memory(&self) -> MutexGuard<'_, &'a mut Memory> {
        lock(&self.memory)
    }

    pub fn scratch(&self) -> std::io::Result<&std::path::Path> {
        self.scratch.as_ref().map(tempfile::TempDir::path).map_err(|error| error.kind().into())
    }

    async fn work(&self, number: usize, jobs: &[Job]) -> Result<(), Reason> {
        let mut warm: Option<Lane> = None;
        loop {
            let changed = self.turn_changed.notified();
            let turn = lock(&self.schedule).next();
            let batch = match turn {
                Turn::Run(batch) => batch,
                Turn::Wait => {
                    changed.await;
                    continue;
                }
                Turn::Finished => return Ok(()),
            };
            let (mut start, mut carried) = (Start::Afresh, Carried::default());
            for job in batch.jobs {
                let outlasted = self.breaker.passed().await;
                self.announce(job, &jobs[job], number).await;
                let mut attempt = async || {
                    let mut lane = self.warm_or_new(&mut warm).await?;
                    let viewer = lane.viewer();
                    let result = tokio::select! {
                        result = run_case(self, &mut lane, Some(job), &jobs[job], start, &mut carried) => result,
                        never = self.audience.show(number, viewer, BETWEEN_FRAMES) => match never {},
                    };
                    warm = Some(lane).filter(|_| !breaks_the_lane(&result.judgement.reason));
                    if self.ends_the_run(&result.judgement.reason) { Err(result.judgement.reason) } else { Ok(result) }
                };
                let mut result = attempt().await?;
                // One that had begun may have written.
                if self.outlast(&result.judgement.reason, &jobs[job], outlasted).await? && result.trace.setup.is_empty()
                {
                    result = attempt().await?;
                }
                let is_a_models_word =
                    result.judgement.verdict != Verdict::Pass && result.plan.unaccepted_step().is_some();
                start = if result.trace.stopped.is_none() && !is_a_models_word {
                    Start::WhereTheLastEnded
                } else {
                    Start::Never
                };
                self.report(RunEvent::CaseFinished { job, result: Box::new(result) }).await;
            }
            self.clean_up(&mut warm, carried.clean_ups).await?;
            lock(&self.schedule).finish();
            self.turn_changed.notify_waiters();
        }
    }

    /// A data row waits for its turn, and then until its start is on record.
    async fn announce(&self, index: usize, job: &Job, lane: usize) {
        if job.case.values.is_empty() {
            return self.report(RunEvent::CaseStarted { job: index, lane, receipt: None }).await;
        }
        let mut turn = self.next_data_row.lock().await;
        tokio::time::sleep_until(*turn).await;
        let (receipt, stored) = oneshot::channel();
        self.report(RunEvent::CaseStarted { job: index, lane, receipt: Some(receipt) }).await;
        stored.await.ok();
        *turn = Instant::now() + self.settings.interval;
    }

    /// What was made last is undone first.
    async fn clean_up(&self, warm: &mut Option<Lane>, jobs: Vec<Result<Job, Box<Notice>>>) -> Result<(), Reason> {
        for job in jobs.into_iter().rev() {
            let job = match job {
                Ok(job) => job,
                Err(notice) => {
                    self.report(RunEvent::Notice(notice)).await;
                    continue;
                }
            };
            let mut lane = self.warm_or_new(warm).await?;
            let reason =
                run_case(self, &mut lane, None, &job, Start::Afresh, &mut Carried::default()).await.judgement.reason;
            *warm = Some(lane).filter(|_| !breaks_the_lane(&reason));
            // One that only reads needs no proof.
            if reason.verdict() != Verdict::Pass && reason != Reason::NoClaim {
                let routine = job.case.routine.clone().unwrap_or_default();
                self.report(RunEvent::Notice(Notice::CleanUpFailed { routine, reason }.into())).await;
            }
        }
        Ok(())
    }

    async fn warm_or_new(&self, warm: &mut Option<Lane>) -> Result<Lane, Reason> {
        match warm.take() {
            Some(lane) => Ok(lane),
            None => self.new_lane().await,
        }
    }

    fn ends_the_run(&self, reason: &Reason) -> bool {
        match reason {
            Reason::Unreachable { .. } | Reason::ServerError { .. } => !self.has_answered.load(Ordering::Relaxed),
            Reason::PasswordRefused { .. }
            | Reason::SignInFailed { .. }
            | Reason::SignInFormMissing
            | Reason::SignInByHand { .. } => self.sessions.nobody_can_sign_in(),
            _ => false,
        }
    }

    pub async fn report(&self, event: RunEvent) {
        // Nobody listening is no reason to stop.
        self.events.send(event).await.ok();
    }

    pub async fn new_lane(&self) -> Result<Lane, Reason> {
        let mut slot = self.browser.lock().await;
        let browser = match slot.take().filter(Browser::is_alive) {
            Some(browser) => browser,
            None => launch(self.settings).await.inspect(|browser| browser.expect_clocks(&self.memory().clocks))?,
        };
        slot.insert(browser).lane(&lane_options(self.settings)).await.map_err(fault)
    }
}

fn breaks_the_lane(reason: &Reason) -> bool {
    matches!(reason, Reason::PageCrashed | Reason::PageHung | Reason::BrowserFailed { .. })
}

pub async fn launch(settings: &RunSettings) -> Result<Browser, Reason> {
    let RunSettings { browser, headed, locale, .. } = settings;
    Browser::launch(&Launch { program: browser.clone(), headed: *headed, locale: locale.clone() }).await.map_err(fault)
}

pub fn lane_options(settings: &RunSettings) -> LaneOptions {
    let basic_auth = settings.basic_auth.as_ref().map(|account| BasicAuth {
        origin: settings.url.clone(),
        user: account.user.clone(),
        password: account.password.clone(),
    });
    LaneOptions {
        locale: settings.locale.clone(),
        time_zone: settings.time_zone.clone(),
        viewport: settings.viewport,
        accept_self_signed: settings.accept_self_signed,
        basic_auth,
    }
}
