//! What the browser's events say about one lane: its windows and frames, what is still loading, what has happened.

mod downloads;
mod frames;
mod long_lived;
mod network;
mod setup;

use std::collections::HashSet;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::input::DragData;
use chromiumoxide::cdp::browser_protocol::page::HandleJavaScriptDialogParams;
use parking_lot::{Mutex, MutexGuard};
use rowcall_core::{Activity, Bubble, NativeDialog, NativeDialogKind};
use tokio::sync::watch;
use tokio::time::Instant;

use crate::cdp::event::{Event, Remote};
use crate::cdp::{self, Listener, Session};
use crate::probe::Report;
use crate::{DialogAnswer, Error, Result};
use downloads::Downloads;
pub use frames::{Frames, Window};
pub use long_lived::LongLived;
use network::Network;
pub use setup::{BLANK_PATH, Setup};

/// For what has no deadline of its own.
const INDEFINITELY: Duration = Duration::from_secs(3600);
/// A page that logs or flashes in a loop must not fill the memory.
const MOST_RECORDS: usize = 200;
const LONGEST_ERROR: usize = 1000;

pub struct Tracker {
    state: Mutex<State>,
    changed: watch::Sender<()>,
}

pub struct State {
    pub setup: Setup,
    pub frames: Frames,
    pub network: Network,
    pub downloads: Downloads,
    pub activity: Activity,
    pub answer: DialogAnswer,
    /// The file input whose chooser is waiting, by its backend id.
    pub chooser: Option<(Session, i64)>,
    /// What the browser's own drag and drop is carrying.
    pub drag: Option<DragData>,
    /// Origins that have had a document here since the last reset, and those of them that used session storage.
    pub origins: HashSet<String>,
    pub session_origins: HashSet<String>,
    /// Counts what may have given the page new work. A quiet page is settled only if this has stood still.
    pub stirs: u64,
    /// Frames that have not been acknowledged. The browser sends only a few ahead.
    pub screencast: Vec<(i64, String)>,
    pub disconnected: bool,
}

impl Tracker {
    pub fn new(setup: Setup, long_lived: LongLived) -> Self {
        let state = State {
            setup,
            frames: Frames::default(),
            network: Network::new(long_lived),
            downloads: Downloads::default(),
            activity: Activity::default(),
            answer: DialogAnswer::default(),
            chooser: None,
            drag: None,
            origins: HashSet::new(),
            session_origins: HashSet::new(),
            stirs: 0,
            screencast: Vec::new(),
            disconnected: false,
        };
        Self { state: Mutex::new(state), changed: watch::Sender::new(()) }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    /// Waits for as long as `busy_until` names a time to come, and at most until `deadline`. False if that ran out.
    pub async fn wait(&self, deadline: Instant, busy_until: impl Fn(&State) -> Option<Instant>) -> Result<bool> {
        let mut changes = self.changed.subscribe();
        loop {
            let until = {
                let state = self.state();
                if state.disconnected || state.frames.active().is_some_and(|window| window.crashed) {
                    return Err(Error::Crashed);
                }
                busy_until(&state)
            };
            let now = Instant::now();
            match until {
                Some(until) if until > now && deadline > now => {
                    let _ = tokio::time::timeout_at(until.min(deadline), changes.changed()).await;
                }
                Some(until) if until > now => return Ok(false),
                _ => return Ok(true),
            }
        }
    }

    /// Waits until `find` finds something.
    pub async fn wait_for<T>(&self, patience: Duration, find: impl Fn(&State) -> Option<T>) -> Result<T> {
        let missing = |state: &State| find(state).is_none().then(|| Instant::now() + INDEFINITELY);
        self.wait(Instant::now() + patience, missing).await?;
        find(&self.state()).ok_or(Error::Hung)
    }
}

impl Listener for Tracker {
    fn hear(&self, from: &Session, event: &Event) {
        let mut state = self.state();
        if from.id().is_empty() || state.frames.owns(from) {
            tracing::trace!(?event);
            state.apply(from, event);
            self.changed.send_replace(());
        }
    }
}

impl State {
    /// Until when something outside the documents is worth waiting for.
    pub fn busy_until(&self) -> Option<Instant> {
        [self.frames.busy_until(), self.network.busy_until(), self.downloads.busy_until()].into_iter().max()?
    }

    pub fn is_busy(&self) -> bool {
        self.busy_until().is_some_and(|until| until > Instant::now())
    }

    fn apply(&mut self, from: &Session, event: &Event) {
        match event {
            Event::Disconnected => self.disconnected = true,
            Event::Reported { payload, execution_context_id } => self.on_report(from, *execution_context_id, payload),
            Event::Logged { r#type, args } if r#type == "error" => {
                self.on_error(&args.iter().map(Remote::text).collect::<Vec<_>>().join(" "));
            }
            Event::Thrown { exception_details } => self.on_error(&exception_details.message()),
            Event::DialogOpened { r#type, message, default_prompt } => {
                self.on_dialog(from, *r#type, message, default_prompt.as_ref());
            }
            Event::ChooserOpened { backend_node_id } => {
                self.chooser = Some((from.clone(), *backend_node_id));
                self.activity.file_chooser = true;
            }
            Event::Frame { session_id, data } => self.screencast.push((*session_id, data.clone())),
            Event::DragStarted { data } => self.drag = Some(data.clone()),
            Event::RequestPaused { request_id, request } => setup::resume(from, request_id, &request.url),
            Event::Challenged { request_id, auth_challenge } => {
                self.setup.authenticate(from, request_id, auth_challenge)
            }
            _ => {
                self.on_frame_event(from, event);
                self.on_network_event(event);
                self.on_download_event(from, event);
            }
        }
    }

    fn on_report(&mut self, from: &Session, context: i64, payload: &str) {
        match cdp::parse(payload) {
            Ok(Report::Background(url)) => self.network.expect_background(url),
            Ok(Report::Flash(flash)) => record(&mut self.activity.flashes, flash),
            Ok(Report::Bubble(bubble)) => {
                let mut documents = self.frames.documents();
                if let Some(document) = documents.find(|it| it.session.id() == from.id() && it.context == context) {
                    record(&mut self.activity.bubbles, Bubble { field: document.node_id(bubble.field), ..bubble });
                }
            }
            Ok(Report::SessionStorage(origin)) => {
                self.session_origins.extend(self.origins.get(&origin).cloned());
            }
            Ok(Report::Clock(clock)) => self.network.long_lived.note_clock(clock),
            Ok(Report::Download) => self.downloads.expect_requested(),
            Err(error) => tracing::debug!(%error, "unreadable report"),
        }
    }

    fn on_error(&mut self, message: &str) {
        record(&mut self.activity.console_errors, message.chars().take(LONGEST_ERROR).collect());
    }

    /// Everything in the page stands still until a dialog is answered, so it is answered here and now.
    fn on_dialog(&mut self, from: &Session, kind: NativeDialogKind, message: &str, default_text: Option<&String>) {
        let accepted = self.answer.accept || matches!(kind, NativeDialogKind::Alert | NativeDialogKind::BeforeUnload);
        let prompt_text = self.answer.text.as_ref().or(default_text).cloned();
        from.send(HandleJavaScriptDialogParams { accept: accepted, prompt_text });
        record(&mut self.activity.dialogs, NativeDialog { kind, message: message.to_owned(), accepted });
        self.stirs += 1;
    }
}

fn record<T>(records: &mut Vec<T>, item: T) {
    if records.len() < MOST_RECORDS {
        records.push(item);
    }
}
