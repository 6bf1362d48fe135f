//! A lane's windows, the frames in them, and where each is going.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rowcall_core::NodeId;
use tokio::time::Instant;

use super::{INDEFINITELY, State, record};
use crate::cdp::Session;
use crate::cdp::event::{Context, Event, FrameInfo, TargetInfo};
use crate::probe::Document;

/// How long the browser may take to act on a page's wish for a navigation or a window. It may also never do so.
const WISH_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Frames {
    /// In the order of opening.
    pub windows: Vec<Window>,
    /// Windows by their main frame, the active one last.
    visited: Vec<String>,
    frames: HashMap<String, Frame>,
    sessions: HashSet<String>,
    documents_seen: u64,
    windows_seen: u32,
    /// Windows that pages have asked for, less those that have begun to load. Either event may come first.
    windows_awaited: i32,
    window_asked_at: Option<Instant>,
}

#[derive(Clone)]
pub struct Window {
    /// The id of both its target and its main frame.
    pub id: String,
    pub number: u32,
    pub session: Session,
    pub crashed: bool,
    /// It has not begun to load anything.
    untouched: bool,
}

#[derive(Default)]
pub struct Frame {
    pub parent: Option<String>,
    pub document: Option<Document>,
    /// Its element in the parent's document, once looked up.
    pub owner: Option<NodeId>,
    pub url: String,
    pub status: Option<u16>,
    /// The page has asked to go elsewhere, and the browser has not started yet.
    wish: Option<Instant>,
    /// A new document is on its way, since then.
    loading: Option<Instant>,
}

impl Frames {
    pub fn owns(&self, session: &Session) -> bool {
        self.sessions.contains(session.id())
    }

    pub fn active(&self) -> Option<&Window> {
        self.window(self.visited.last()?)
    }

    pub fn window(&self, id: &str) -> Option<&Window> {
        self.windows.iter().find(|window| window.id == id)
    }

    pub fn activate(&mut self, id: &str) {
        self.visited.retain(|visited| visited != id);
        self.visited.push(id.to_owned());
    }

    pub fn get(&self, id: &str) -> Option<&Frame> {
        self.frames.get(id)
    }

    pub fn set_owner(&mut self, id: &str, owner: NodeId) {
        self.frames.entry(id.to_owned()).and_modify(|frame| frame.owner = Some(owner));
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.frames.values().filter_map(|frame| frame.document.as_ref())
    }

    pub fn document(&self, frame: &str) -> Option<&Document> {
        self.get(frame)?.document.as_ref()
    }

    pub fn parent_of(&self, frame: &str) -> Option<&Document> {
        self.document(self.get(frame)?.parent.as_ref()?)
    }

    pub fn children_of(&self, frame: &str) -> Vec<Document> {
        let children = self.frames.values().filter(|child| child.parent.as_deref() == Some(frame));
        children.filter_map(|child| child.document.clone()).collect()
    }

    pub fn window_of(&self, frame: &str) -> Option<&Window> {
        std::iter::successors(Some(frame), |frame| self.get(frame)?.parent.as_deref()).find_map(|id| self.window(id))
    }

    /// The active window is between two documents, and answers no command until it has the next.
    pub fn is_between_documents(&self) -> bool {
        self.active().and_then(|window| self.get(&window.id)).is_some_and(|frame| frame.loading.is_some())
    }

    pub fn busy_until(&self) -> Option<Instant> {
        let frames = self.frames.values().flat_map(|frame| {
            [frame.wish.map(|since| since + WISH_PATIENCE), frame.loading.map(|since| since + INDEFINITELY)]
        });
        let window = self.window_asked_at.filter(|_| self.windows_awaited > 0).map(|since| since + WISH_PATIENCE);
        frames.chain([window]).max()?
    }

    /// Waits no longer for anything that is under way.
    pub fn stop_waiting(&mut self) {
        self.windows_awaited = 0;
        self.frames.values_mut().for_each(Frame::arrive);
    }

    /// Makes a window the one that a case starts in.
    pub fn restart(&mut self) {
        self.windows.iter_mut().for_each(|window| window.number = 0);
        self.windows_seen = 1;
        self.stop_waiting();
    }

    pub fn begin_loading(&mut self, id: &str) {
        let frame = self.entry(id);
        frame.wish = None;
        frame.loading = Some(Instant::now());
        self.touch(id);
    }

    pub fn end_loading(&mut self, id: &str) {
        self.frames.entry(id.to_owned()).and_modify(|frame| frame.loading = None);
    }

    /// What the frame set out for turned out to be a download.
    pub fn turn_back(&mut self, id: &str) {
        self.frames.entry(id.to_owned()).and_modify(Frame::arrive);
        self.touch(id);
    }

    fn touch(&mut self, id: &str) {
        if let Some(window) = self.windows.iter_mut().find(|window| window.id == id && window.untouched) {
            window.untouched = false;
            self.windows_awaited -= 1;
        }
    }

    fn await_window(&mut self) {
        self.windows_awaited += 1;
        self.window_asked_at = Some(Instant::now());
    }

    fn entry(&mut self, id: &str) -> &mut Frame {
        self.frames.entry(id.to_owned()).or_default()
    }

    fn remove(&mut self, id: &str) {
        self.frames.remove(id);
        self.remove_children(id);
    }

    fn remove_children(&mut self, id: &str) {
        let children: Vec<_> = self.frames.extract_if(|_, frame| frame.parent.as_deref() == Some(id)).collect();
        for (child, _) in children {
            self.remove_children(&child);
        }
    }

    fn drop_documents(&mut self, is_gone: impl Fn(&Document) -> bool) {
        for frame in self.frames.values_mut() {
            frame.document.take_if(|document| is_gone(document));
        }
    }
}

impl Frame {
    fn arrive(&mut self) {
        self.wish = None;
        self.loading = None;
    }
}

impl State {
    pub(super) fn on_frame_event(&mut self, from: &Session, event: &Event) {
        let frames = &mut self.frames;
        match event {
            Event::Attached { session_id, target_info } => self.on_attached(from, session_id, target_info),
            Event::Detached { session_id } if frames.sessions.remove(session_id) => self.on_detached(session_id),
            Event::Crashed {} => {
                let window = frames.windows.iter_mut().find(|window| window.session.id() == from.id());
                window.into_iter().for_each(|window| window.crashed = true);
                frames.drop_documents(|document| document.session.id() == from.id());
            }
            Event::ContextCreated { context } if context.aux_data.is_default => self.on_document(from, context),
            Event::ContextDestroyed { execution_context_unique_id } => {
                frames.drop_documents(|document| document.unique_context == *execution_context_unique_id);
            }
            Event::ContextsCleared {} => frames.drop_documents(|document| document.session.id() == from.id()),
            Event::FrameAttached { frame_id, parent_frame_id } => {
                frames.entry(frame_id).parent = Some(parent_frame_id.clone());
            }
            // A frame that is swapped lives on in another process.
            Event::FrameDetached { frame_id, reason } if reason == "remove" => frames.remove(frame_id),
            Event::NavigationRequested { frame_id, url, disposition } if has_document(url) => {
                match disposition.as_str() {
                    "currentTab" => frames.entry(frame_id).wish = Some(Instant::now()),
                    "download" => self.downloads.expect_requested(),
                    _ => frames.await_window(),
                }
            }
            Event::WindowOpening { url } if has_document(url) => frames.await_window(),
            Event::LoadingStarted { frame_id } => frames.begin_loading(frame_id),
            Event::LoadingStopped { frame_id } => frames.end_loading(frame_id),
            Event::Navigated { frame } => self.on_navigated(frame),
            Event::NavigatedWithin { frame_id, url } => {
                frames.entry(frame_id).wish = None;
                if !self.network.is_fetching_document(frame_id) {
                    frames.end_loading(frame_id);
                }
                if frames.entry(frame_id).url != *url {
                    self.moved(frame_id, url.clone());
                }
            }
            _ => return,
        }
        self.stirs += 1;
    }

    fn on_attached(&mut self, from: &Session, session_id: &str, target: &TargetInfo) {
        if target.browser_context_id.as_ref() != Some(&self.setup.context) {
            return;
        }
        let session = from.with_id(Some(session_id.to_owned()));
        let id = &target.target_id;
        let frames = &mut self.frames;
        frames.sessions.insert(session_id.to_owned());
        let frame = frames.entry(id);
        if target.r#type != "page" {
            frame.parent = target.parent_frame_id.clone().or(frame.parent.take());
            return self.setup.prepare_frame(&session);
        }
        self.setup.prepare_window(&session);
        let number = frames.windows_seen;
        frames.windows.push(Window { id: id.clone(), number, session, crashed: false, untouched: true });
        frames.windows_seen += 1;
        frames.activate(id);
        self.activity.windows_opened += 1;
    }

    fn on_detached(&mut self, session_id: &str) {
        let frames = &mut self.frames;
        frames.drop_documents(|document| document.session.id() == session_id);
        if let Some(at) = frames.windows.iter().position(|window| window.session.id() == session_id) {
            let id = frames.windows.remove(at).id;
            frames.visited.retain(|visited| *visited != id);
            frames.remove(&id);
            self.activity.windows_closed += 1;
        }
    }

    fn on_document(&mut self, from: &Session, context: &Context) {
        let frames = &mut self.frames;
        frames.documents_seen += 1;
        let frame = &context.aux_data.frame_id;
        frames.entry(frame).document = Some(Document {
            number: frames.documents_seen,
            frame: frame.clone(),
            session: from.clone(),
            context: context.id,
            unique_context: context.unique_id.clone(),
        });
        if context.origin.starts_with("http") {
            self.origins.insert(context.origin.clone());
        }
    }

    fn on_navigated(&mut self, info: &FrameInfo) {
        self.frames.remove_children(&info.id);
        let frame = self.frames.entry(&info.id);
        frame.arrive();
        frame.parent = info.parent_id.clone();
        frame.status = self.network.commit(&info.id, &info.loader_id);
        let address = || format!("{}{}", info.url, info.url_fragment.as_deref().unwrap_or_default());
        if has_document(&info.url) {
            self.frames.touch(&info.id);
        }
        self.moved(&info.id, info.unreachable_url.clone().unwrap_or_else(address));
    }

    fn moved(&mut self, frame: &str, url: String) {
        if self.frames.active().is_some_and(|window| window.id == frame) {
            record(&mut self.activity.navigations, url.clone());
        }
        self.frames.entry(frame).url = url;
    }
}

/// Not `mailto:`, `javascript:`, `about:blank` or an app's own scheme, for which nothing is loaded.
fn has_document(url: &str) -> bool {
    ["http:", "https:", "blob:", "file:"].iter().any(|scheme| url.starts_with(scheme))
}
