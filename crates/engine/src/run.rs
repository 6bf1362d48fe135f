//! A whole run: one browser, a few lanes, and the cases shared out between them.

pub mod audience;
pub mod batch;
pub mod breaker;
pub mod memory;
pub mod schedule;
pub mod workshop;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures::FutureExt;
use futures::future::{try_join, try_join_all};
use parking_lot::{Mutex, MutexGuard};
use rowcall_browser::{BasicAuth, Browser, Error, Lane, LaneOptions, Launch, Refusal};
use rowcall_core::{Job, Reason, RunEvent, RunSettings, Secrets};
use rowcall_interpreter::Interpreter;
use tokio::sync::Notify;
use tokio::sync::mpsc::Sender;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::model::help::Help;
use crate::navigate::explore::Maps;
use crate::run::batch::Bench;
use crate::run::breaker::Breaker;
use crate::run::schedule::{Schedule, Turn};
use crate::session::Sessions;
use crate::{Audience, Memory};

/// What the lanes of a run share.
pub struct Run<'a> {
    pub settings: &'a RunSettings,
    pub url: Url,
    pub secrets: Secrets,
    /// Its results are not masked, so that they can be judged on what the page really showed.
    pub is_judged_elsewhere: bool,
    /// A screen that shows one of these is not pictured. A password that is a user name is on most screens anyway.
    pub unpictured: Secrets,
    pub sessions: Sessions,
    pub breaker: Breaker,
    pub maps: Maps,
    pub help: Help<'a>,
    pub audience: Audience,
    /// The app has answered at least once, so a failure to reach it now is one case's trouble.
    pub has_answered: AtomicBool,
    /// Held from a routine's check for "already there" until its proof, so that two lanes cannot both find it missing.
    pub writing: Arc<tokio::sync::Mutex<()>>,
    pub next_data_row: tokio::sync::Mutex<Instant>,
    /// Holds generated uploads until the run ends.
    scratch: std::io::Result<tempfile::TempDir>,
    memory: Mutex<&'a mut Memory>,
    browser: tokio::sync::Mutex<Option<Browser>>,
}

struct Turns {
    schedule: Mutex<Schedule>,
    changed: Notify,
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
    let turns = Turns { schedule: Schedule::new(jobs, memory, settings.any_order).into(), changed: Notify::new() };
    let run = Run::new(settings, jobs, memory, interpreter, audience)?;
    let lanes = (0..settings.lanes.unwrap_or_else(lanes_for_this_machine).max(1))
        .map(|lane| run.work(lane, jobs, &turns, &events));
    let read_ahead = run.help.read_ahead(jobs).map(Ok);
    let outcome = stop.run_until_cancelled(try_join(try_join_all(lanes), read_ahead)).await;
    run.close().await;
    outcome.transpose().map(drop).map_err(|reason| run.secrets.mask(reason))
}

pub fn fault(error: Error) -> Reason {
    match error {
        Error::NotFound => Reason::BrowserMissing,
        Error::Crashed => Reason::PageCrashed,
        Error::Hung => Reason::PageHung,
        Error::Refused(Refusal::Studio) => Reason::OwnStudio,
        Error::Refused(Refusal::TooLarge) => Reason::PageTooLarge,
        Error::LaunchFailed(cause) | Error::Protocol(cause) => Reason::BrowserFailed { cause },
    }
}

impl<'a> Run<'a> {
    pub fn new(
        settings: &'a RunSettings,
        jobs: &[Job],
        memory: &'a mut Memory,
        interpreter: Option<&'a Interpreter>,
        audience: Audience,
    ) -> Result<Self, Reason> {
        let url = Url::parse(&settings.url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        Ok(Self {
            settings,
            url: url.ok_or_else(|| Reason::BadAddress { url: settings.url.clone() })?,
            secrets: Secrets::of(settings.secret_texts()),
            is_judged_elsewhere: false,
            unpictured: Secrets::of(
                settings
                    .secret_texts()
                    .filter(|secret| settings.accounts.iter().all(|account| account.user != *secret)),
            ),
            sessions: Sessions::new(&settings.accounts),
            breaker: Breaker::default(),
            maps: Maps::default(),
            help: Help::new(interpreter, jobs),
            audience,
            has_answered: AtomicBool::new(false),
            scratch: tempfile::tempdir(),
            memory: Mutex::new(memory),
            browser: tokio::sync::Mutex::new(None),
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
        self.memory.lock()
    }

    pub fn scratch(&self) -> std::io::Result<&std::path::Path> {
        self.scratch.as_ref().map(tempfile::TempDir::path).map_err(|error| error.kind().into())
    }

    async fn work(&self, number: usize, jobs: &[Job], turns: &Turns, events: &Sender<RunEvent>) -> Result<(), Reason> {
        let mut bench = Bench::new(number);
        loop {
            let changed = turns.changed.notified();
            let turn = turns.schedule.lock().next_turn();
            match turn {
                Turn::Run(batch) => {
                    self.play_batch(&mut bench, jobs, batch.jobs, events).await?;
                    turns.schedule.lock().finish();
                    turns.changed.notify_waiters();
                }
                Turn::Wait => changed.await,
                Turn::Finished => return Ok(()),
            }
        }
    }

    pub async fn warm_or_new(&self, warm: &mut Option<Lane>) -> Result<Lane, Reason> {
        match warm.take() {
            Some(lane) => Ok(lane),
            None => self.new_lane().await,
        }
    }

    /// An app may send its visitors on from HTTP to HTTPS.
    pub fn require_trust(&self, address: &str) -> Result<(), Reason> {
        let url = Url::parse(address).ok();
        let origin = url.as_ref().map_or_else(String::new, |url| url.origin().ascii_serialization());
        let is_own = url.is_some_and(|url| {
            url.origin() == self.url.origin()
                || url.scheme() == "https" && url.port().is_none() && url.host() == self.url.host()
        });
        if is_own || self.settings.trusted_origins.contains(&origin) {
            Ok(())
        } else {
            Err(Reason::UntrustedOrigin { origin })
        }
    }

    pub fn ends_the_run(&self, reason: &Reason) -> bool {
        match reason {
            Reason::Unreachable { .. } | Reason::ServerError { .. } => !self.has_answered.load(Ordering::Relaxed),
            Reason::PasswordRefused { .. }
            | Reason::SignInFailed { .. }
            | Reason::SignInFormMissing
            | Reason::UntrustedOrigin { .. }
            | Reason::SignInByHand { .. } => self.sessions.nobody_can_sign_in(),
            _ => false,
        }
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

/// A lane spends most of its time waiting for the app and its timers, so it takes several to keep a core busy.
pub fn lanes_for_this_machine() -> usize {
    std::thread::available_parallelism().map_or(3, |cores| (cores.get() * 3).min(8))
}

/// Starts the browser once, and asks what it is.
pub async fn browser_name(browser: Option<PathBuf>) -> Result<String, Reason> {
    let browser = launch(&RunSettings { browser, locale: "en-US".into(), ..RunSettings::default() }).await?;
    let name = browser.product.clone();
    browser.close().await;
    Ok(name)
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
