//! A private browser profile with one warm tab, in which cases run one after another.

mod act;
mod hand;
mod observe;
mod pointer;
mod session;
mod settle;
mod viewer;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chromiumoxide::cdp::browser_protocol::browser::{SetDownloadBehaviorBehavior, SetDownloadBehaviorParams};
use chromiumoxide::cdp::browser_protocol::page::{CaptureScreenshotFormat, CaptureScreenshotParams};
use chromiumoxide::cdp::browser_protocol::target::{
    CreateBrowserContextParams, CreateTargetParams, DisposeBrowserContextParams,
};
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use rowcall_core::Viewport;
use serde_json::json;
use tempfile::TempDir;

use crate::cdp::Session;
use crate::probe::Document;
use crate::tracker::{LongLived, Setup, Tracker, Window};
use crate::{DialogAnswer, Error, Result};
pub use session::SavedSession;
pub use viewer::Viewer;

/// How long a window may be without a document that we can talk to.
const DOCUMENT_PATIENCE: Duration = Duration::from_secs(20);
/// How long a server may take to begin its answer to a navigation.
const NAVIGATION_PATIENCE: Duration = Duration::from_secs(30);
const JPEG_QUALITY: i64 = 70;
/// A blinking caret would make two pictures of one screen differ. An adopted sheet leaves the DOM as it is.
const HIDE_CARET: &str = r#"if (document.activeElement?.matches("input, textarea, [contenteditable]")) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":focus { caret-color: transparent !important }");
    document.adoptedStyleSheets.push(sheet);
}"#;

#[derive(Clone, Debug)]
pub struct LaneOptions {
    /// A language tag, for `Accept-Language`, `navigator.language` and `Intl`.
    pub locale: String,
    pub time_zone: Option<String>,
    pub viewport: Viewport,
    pub accept_self_signed: bool,
    pub basic_auth: Option<BasicAuth>,
}

/// Answers an HTTP authentication challenge from one origin, and from no other.
#[derive(Clone)]
pub struct BasicAuth {
    /// Any address on that origin.
    pub origin: String,
    pub user: String,
    pub password: String,
}

pub struct Lane {
    root: Session,
    context: String,
    tracker: Arc<Tracker>,
    downloads: TempDir,
    /// An input has been sent since the last settling.
    acted: bool,
    /// A call found the page hung, so the next reset does not try it again.
    hung: bool,
    resized: bool,
}

impl Default for LaneOptions {
    fn default() -> Self {
        let viewport = Viewport { width: 1280, height: 720, phone: false };
        Self { locale: "en-US".into(), time_zone: None, viewport, accept_self_signed: false, basic_auth: None }
    }
}

impl std::fmt::Debug for BasicAuth {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("BasicAuth").field("origin", &self.origin).finish_non_exhaustive()
    }
}

impl Lane {
    pub(crate) async fn open(
        root: Session,
        options: &LaneOptions,
        user_agent: Option<String>,
        folder: &Path,
        long_lived: LongLived,
    ) -> Result<Self> {
        let downloads = TempDir::new_in(folder).map_err(|error| Error::LaunchFailed(error.to_string()))?;
        let context: String = root.send(CreateBrowserContextParams::default()).await?.browser_context_id.into();
        let tracker = Arc::new(Tracker::new(Setup::new(context.clone(), options.clone(), user_agent), long_lived));
        root.add_listener(Arc::<Tracker>::downgrade(&tracker));
        let mut lane = Self { root, context, tracker, downloads, acted: false, hung: false, resized: false };
        lane.root
            .send(SetDownloadBehaviorParams {
                behavior: SetDownloadBehaviorBehavior::AllowAndName,
                browser_context_id: Some(lane.context.clone().into()),
                download_path: Some(lane.downloads.path().display().to_string()),
                events_enabled: Some(true),
            })
            .await?;
        lane.open_tab().await?;
        lane.forget_case();
        Ok(lane)
    }

    /// Holds until it is changed or the lane is reset. To begin with, dialogs are cancelled.
    pub fn answer_dialogs(&mut self, answer: DialogAnswer) {
        self.tracker.state().answer = answer;
    }

    /// The active window's viewport, as a JPEG.
    #[tracing::instrument(level = "debug", skip_all)]
    pub async fn screenshot(&mut self) -> Result<Vec<u8>> {
        let page = self.window()?.session;
        page.send(EvaluateParams::new(HIDE_CARET));
        let capture = CaptureScreenshotParams {
            format: Some(CaptureScreenshotFormat::Jpeg),
            quality: Some(JPEG_QUALITY),
            optimize_for_speed: Some(true),
            ..Default::default()
        };
        let picture = match page.send(capture.clone()).await {
            // A document that has not drawn its first frame cannot be captured.
            Err(Error::Protocol(_)) => {
                self.main_document().await?.call::<()>("nextFrame", json!([])).await?;
                page.send(capture).await
            }
            other => other,
        };
        let data: String = self.note_hang(picture)?.data.into();
        BASE64_STANDARD.decode(data).map_err(|error| Error::Protocol(error.to_string()))
    }

    async fn open_tab(&self) -> Result<Window> {
        let browser_context_id = Some(self.context.clone().into());
        let create = CreateTargetParams { browser_context_id, ..CreateTargetParams::new("about:blank") };
        let id: String = self.root.send(create).await?.target_id.into();
        self.tracker
            .wait_for(DOCUMENT_PATIENCE, |state| state.frames.document(&id).and(state.frames.window(&id)).cloned())
            .await
    }

    fn window(&self) -> Result<Window> {
        self.tracker.state().frames.active().cloned().ok_or(Error::Crashed)
    }

    async fn main_document(&self) -> Result<Document> {
        self.tracker
            .wait_for(DOCUMENT_PATIENCE, |state| state.frames.document(&state.frames.active()?.id).cloned())
            .await
    }

    fn note_hang<T>(&mut self, result: Result<T>) -> Result<T> {
        self.hung |= matches!(result, Err(Error::Hung));
        result
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        self.root.send(DisposeBrowserContextParams::new(self.context.clone()));
    }
}
