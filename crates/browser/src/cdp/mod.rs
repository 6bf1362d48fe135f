//! A thin router for the DevTools protocol: commands out, replies and events in, a deadline on each wait.
//!
//! Listeners run on the reading task, in the order of arrival. So by the time a reply is seen, every event that the
//! browser sent before it has been applied.

pub mod event;
#[cfg(unix)]
pub mod pipe;
pub mod socket;

use std::collections::{HashMap, HashSet};
use std::marker::PhantomData;
use std::sync::{Arc, Weak};
use std::time::Duration;

use chromiumoxide::Command;
use chromiumoxide::cdp::browser_protocol::target::{FilterEntry, SetAutoAttachParams, TargetFilter};
use chromiumoxide::types::{CallId, MethodCall};
use futures::future::BoxFuture;
use parking_lot::{Mutex, MutexGuard};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use tokio::sync::{mpsc, oneshot};

use crate::{Error, Result};
use event::Event;

/// A command that takes longer than this finds the page hung.
const DEADLINE: Duration = Duration::from_secs(20);

pub trait Listener: Send + Sync {
    /// `from` is the session that sent it, or the browser's own.
    fn hear(&self, from: &Session, event: &Event);
}

/// The browser itself, or one page or out-of-process frame in it.
#[derive(Clone)]
pub struct Session {
    router: Arc<Mutex<Router>>,
    id: Option<String>,
}

struct Router {
    /// Absent once the browser has gone.
    outgoing: Option<mpsc::UnboundedSender<MethodCall>>,
    next_id: usize,
    pending: HashMap<CallId, Pending>,
    crashed: HashSet<String>,
    listeners: Vec<Weak<dyn Listener>>,
}

struct Pending {
    session: Option<String>,
    reply: oneshot::Sender<Result<Box<RawValue>>>,
}

/// The answer to a command that is already on its way. Dropping it does not take the command back.
pub struct Reply<T> {
    answer: oneshot::Receiver<Result<Box<RawValue>>>,
    response: PhantomData<fn() -> T>,
}

#[derive(Deserialize)]
struct Envelope {
    id: Option<CallId>,
    #[serde(rename = "sessionId")]
    session: Option<String>,
    result: Option<Box<RawValue>>,
    error: Option<chromiumoxide::types::Error>,
}

impl Session {
    /// The browser's own session, and the commands for a transport to deliver.
    fn root() -> (Self, mpsc::UnboundedReceiver<MethodCall>) {
        let (outgoing, commands) = mpsc::unbounded_channel();
        let router = Router {
            outgoing: Some(outgoing),
            next_id: 0,
            pending: HashMap::new(),
            crashed: HashSet::new(),
            listeners: Vec::new(),
        };
        (Self { router: Arc::new(Mutex::new(router)), id: None }, commands)
    }

    pub fn with_id(&self, id: Option<String>) -> Self {
        Self { router: self.router.clone(), id }
    }

    /// Empty for the browser's own.
    pub fn id(&self) -> &str {
        self.id.as_deref().unwrap_or_default()
    }

    pub fn is_connected(&self) -> bool {
        self.router().outgoing.is_some()
    }

    pub fn add_listener(&self, listener: Weak<dyn Listener>) {
        let mut router = self.router();
        router.listeners.retain(|listener| listener.strong_count() > 0);
        router.listeners.push(listener);
    }

    /// Sends at once, so that commands keep their order and can be sent without waiting for each.
    pub fn send<C: Command>(&self, command: C) -> Reply<C::Response> {
        let params = serde_json::to_value(&command).unwrap_or_default();
        let (reply, answer) = oneshot::channel();
        let router = &mut *self.router();
        // Dropping `reply` instead reads as a crash.
        if let Some(outgoing) = router.outgoing.as_ref().filter(|_| !router.crashed.contains(self.id())) {
            let id = CallId::new(router.next_id);
            router.next_id += 1;
            router.pending.insert(id, Pending { session: self.id.clone(), reply });
            let _ = outgoing.send(MethodCall { id, method: command.identifier(), session_id: self.id.clone(), params });
        }
        Reply { answer, response: PhantomData }
    }

    fn receive(&self, message: &str) {
        let Ok(envelope) = parse::<Envelope>(message) else { return };
        if let Some(id) = envelope.id {
            let refusal = || Error::Protocol(envelope.error.map(|error| error.message).unwrap_or_default());
            if let Some(pending) = self.router().pending.remove(&id) {
                let _ = pending.reply.send(envelope.result.ok_or_else(refusal));
            }
        } else if let Some(event) = Event::parse(message) {
            let from = self.with_id(envelope.session);
            from.announce(&event);
            from.fail_unanswerable(&event);
        }
    }

    fn announce(&self, event: &Event) {
        let listeners: Vec<_> = self.router().listeners.iter().filter_map(Weak::upgrade).collect();
        for listener in listeners {
            listener.hear(self, event);
        }
    }

    /// The browser never answers commands to a session that has closed or crashed.
    fn fail_unanswerable(&self, event: &Event) {
        let mut router = self.router();
        let (session, error) = match event {
            Event::Detached { session_id } => {
                router.crashed.remove(session_id);
                (session_id.as_str(), Error::Protocol("the target has closed".into()))
            }
            Event::Crashed {} => {
                router.crashed.insert(self.id().to_owned());
                (self.id(), Error::Crashed)
            }
            _ => return,
        };
        for (_, pending) in router.pending.extract_if(|_, pending| pending.session.as_deref() == Some(session)) {
            let _ = pending.reply.send(Err(error.clone()));
        }
    }

    fn disconnect(&self) {
        let mut router = self.router();
        router.outgoing = None;
        router.pending.clear();
        drop(router);
        self.announce(&Event::Disconnected);
    }

    fn router(&self) -> MutexGuard<'_, Router> {
        self.router.lock()
    }
}

impl<T: DeserializeOwned> Reply<T> {
    /// Reads the answer as another type: the generated ones are stricter than the browser is.
    pub fn read_as<U>(self) -> Reply<U> {
        Reply { answer: self.answer, response: PhantomData }
    }

    pub async fn within(self, deadline: Duration) -> Result<T> {
        let answer = tokio::time::timeout(deadline, self.answer).await.map_err(|_| Error::Hung)?;
        parse(answer.map_err(|_| Error::Crashed)??.get())
    }
}

impl<T: DeserializeOwned + 'static> IntoFuture for Reply<T> {
    type Output = Result<T>;
    type IntoFuture = BoxFuture<'static, Result<T>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(self.within(DEADLINE))
    }
}

/// Attaches to each new target of this kind, which then waits until it has been set up.
pub fn attach_to(kind: &str) -> SetAutoAttachParams {
    let filter = TargetFilter::new(vec![FilterEntry { exclude: None, r#type: Some(kind.into()) }]);
    SetAutoAttachParams { flatten: Some(true), filter: Some(filter), ..SetAutoAttachParams::new(true, true) }
}

/// A page's strings may hold half of a surrogate pair, as when it cuts an emoji in two. Rust's cannot.
pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json)
        .or_else(|_| serde_json::from_str(&replace_lone_surrogates(json)))
        .map_err(|error| Error::Protocol(error.to_string()))
}

fn replace_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut repaired = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(at) = rest.find('\\') {
        repaired.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, lone) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, false),
            (Some(0xD800..=0xDFFF), _) => (6, true),
            _ => (if rest.starts_with("\\\\") { 2 } else { 1 }, false),
        };
        repaired.push_str(if lone { "\u{FFFD}" } else { &rest[..length] });
        rest = &rest[length..];
    }
    repaired + rest
}
