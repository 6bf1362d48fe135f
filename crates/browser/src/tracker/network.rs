//! The record of requests, and the wait for those that the probe cannot see: scripts, styles, pictures, fonts.

use std::collections::HashMap;
use std::time::Duration;

use rowcall_core::Request;
use tokio::time::Instant;

use super::{Frames, INDEFINITELY, LongLived, State};
use crate::cdp::event::{Event, RequestSent};

/// For what only changes the layout, and for an address that has outlasted a wait before.
const SHORT_PATIENCE: Duration = Duration::from_secs(2);
const MOST_REQUESTS: usize = 2000;

#[derive(Default)]
pub struct Network {
    open: HashMap<String, Open>,
    requests: Vec<Request>,
    /// Addresses that the probe has said are about to be polled.
    background: Vec<String>,
    pub long_lived: LongLived,
}

struct Open {
    frame: String,
    loader: String,
    url: String,
    kind: Kind,
    status: Option<u16>,
    /// Its place in `requests`, until those are taken.
    record: Option<usize>,
    awaited_until: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Document,
    /// Waited for by the probe, which knows what caused it.
    Data,
    /// A beacon or a stream of events.
    Background,
    Code,
    Picture,
}

impl Network {
    pub fn new(long_lived: LongLived) -> Self {
        Self { long_lived, ..Self::default() }
    }

    pub fn expect_background(&mut self, url: String) {
        self.background.push(url);
    }

    pub fn busy_until(&self) -> Option<Instant> {
        self.open.values().map(|open| open.awaited_until).max()?
    }

    pub fn is_fetching_document(&self, frame: &str) -> bool {
        self.open.values().any(|open| open.kind == Kind::Document && open.frame == frame)
    }

    /// A frame has its new document: forgets what the old one was loading, and returns the new one's status.
    pub fn commit(&mut self, frame: &str, loader: &str) -> Option<u16> {
        self.open.retain(|_, open| open.frame != frame || open.loader == loader || open.kind == Kind::Document);
        self.open.remove(loader)?.status
    }

    pub fn stop_waiting(&mut self) {
        for open in self.open.values_mut() {
            if open.awaited_until.take().is_some() && open.kind == Kind::Code {
                self.long_lived.known().requests.insert(without_query(&open.url).to_owned());
            }
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        self.open.values_mut().for_each(|open| open.record = None);
        self.background.clear();
        std::mem::take(&mut self.requests)
    }

    /// No event ends the requests of a frame that has gone.
    fn forget_orphans(&mut self, frames: &Frames) {
        self.open.retain(|_, open| frames.get(&open.frame).is_some());
    }

    fn begin(&mut self, sent: &RequestSent) -> Option<Kind> {
        let url = &sent.request.url;
        let kind = match sent.r#type.as_str() {
            // A worker's script is finished in the worker, where we do not listen.
            _ if sent.loader_id.is_empty() || url.starts_with("data:") => return None,
            "Document" => Kind::Document,
            "XHR" | "Fetch" => Kind::Data,
            "Ping" | "EventSource" => Kind::Background,
            "Script" | "Stylesheet" => Kind::Code,
            "Image" | "Font" => Kind::Picture,
            _ => return None,
        };
        let announced = self.background.iter().position(|expected| expected == url && kind == Kind::Data);
        let mut background = kind == Kind::Background || announced.map(|at| self.background.remove(at)).is_some();
        if let Some(hop) = &sent.redirect_response
            && let Some(earlier) = self.record_of(&sent.request_id)
        {
            earlier.status = Some(hop.status);
            background = earlier.background;
        }

        let patience = match kind {
            Kind::Code if !self.long_lived.known().requests.contains(without_query(url)) => Some(INDEFINITELY),
            Kind::Code | Kind::Picture => Some(SHORT_PATIENCE),
            _ => None,
        };
        let record = (patience.is_none() && self.requests.len() < MOST_REQUESTS).then(|| {
            let (method, url, navigation) = (sent.request.method.clone(), url.clone(), kind == Kind::Document);
            self.requests.push(Request { method, url, navigation, background, ..Request::default() });
            self.requests.len() - 1
        });
        let open = Open {
            frame: sent.frame_id.clone()?,
            loader: sent.loader_id.clone(),
            url: url.clone(),
            kind,
            status: None,
            record,
            awaited_until: patience.map(|patience| Instant::now() + patience),
        };
        self.open.insert(sent.request_id.clone(), open);
        Some(kind)
    }

    fn is_document(&self, request: &str) -> bool {
        self.open.get(request).is_some_and(|open| open.kind == Kind::Document)
    }

    fn record_of(&mut self, request: &str) -> Option<&mut Request> {
        self.requests.get_mut(self.open.get(request)?.record?)
    }
}

impl State {
    pub(super) fn on_network_event(&mut self, event: &Event) {
        let network = &mut self.network;
        match event {
            Event::RequestSent(sent) => {
                if let (Some(Kind::Document), Some(frame)) = (network.begin(sent), &sent.frame_id) {
                    self.frames.begin_loading(frame);
                    self.stirs += 1;
                }
            }
            Event::Answered { request_id, response } => {
                let status = Some(response.status);
                network.record_of(request_id).into_iter().for_each(|record| record.status = status);
                network.open.entry(request_id.clone()).and_modify(|open| open.status = status);
            }
            // A document stays until its frame commits it, which may be told later.
            Event::RequestFinished { request_id } if !network.is_document(request_id) => self.end_request(request_id),
            Event::RequestFailed { request_id, canceled } => {
                let canceled = canceled.unwrap_or_default();
                network.record_of(request_id).into_iter().for_each(|record| record.failed = !canceled);
                // A document that fails is replaced by an error page, which is committed like any other.
                if canceled || !network.is_document(request_id) {
                    self.end_request(request_id);
                }
            }
            Event::FrameDetached { .. } | Event::Detached { .. } | Event::Navigated { .. } => {
                network.forget_orphans(&self.frames);
            }
            _ => {}
        }
    }

    fn end_request(&mut self, request: &str) {
        let Some(open) = self.network.open.remove(request) else { return };
        match open.kind {
            Kind::Code => self.stirs += 1,
            Kind::Document if !self.network.is_fetching_document(&open.frame) => {
                self.frames.end_loading(&open.frame);
                // The browser drops a navigation whose answer is a file, and only then begins the download.
                if open.status == Some(200) {
                    self.downloads.expect_answered(&open.url);
                }
            }
            _ => {}
        }
    }
}

fn without_query(url: &str) -> &str {
    url.split_once('?').map_or(url, |(path, _)| path)
}
