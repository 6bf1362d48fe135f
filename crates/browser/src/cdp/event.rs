//! The events that we listen to, with only the fields that we read, so that a newer browser cannot break them.

use chromiumoxide::cdp::browser_protocol::input::DragData;
use rowcall_core::NativeDialogKind;
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Deserialize)]
#[serde(tag = "method", content = "params", rename_all_fields = "camelCase")]
pub enum Event {
    #[serde(rename = "Target.attachedToTarget")]
    Attached { session_id: String, target_info: TargetInfo },
    #[serde(rename = "Target.detachedFromTarget")]
    Detached { session_id: String },
    #[serde(rename = "Inspector.targetCrashed")]
    Crashed {},
    /// The browser has gone.
    #[serde(skip)]
    Disconnected,

    #[serde(rename = "Runtime.executionContextCreated")]
    ContextCreated { context: Context },
    #[serde(rename = "Runtime.executionContextDestroyed")]
    ContextDestroyed { execution_context_unique_id: String },
    #[serde(rename = "Runtime.executionContextsCleared")]
    ContextsCleared {},
    #[serde(rename = "Runtime.bindingCalled")]
    Reported { payload: String, execution_context_id: i64 },
    #[serde(rename = "Runtime.consoleAPICalled")]
    Logged { r#type: String, args: Vec<Remote> },
    #[serde(rename = "Runtime.exceptionThrown")]
    Thrown { exception_details: Exception },

    #[serde(rename = "Page.frameAttached")]
    FrameAttached { frame_id: String, parent_frame_id: String },
    #[serde(rename = "Page.frameDetached")]
    FrameDetached { frame_id: String, reason: String },
    #[serde(rename = "Page.frameRequestedNavigation")]
    NavigationRequested { frame_id: String, url: String, disposition: String },
    #[serde(rename = "Page.frameStartedLoading")]
    LoadingStarted { frame_id: String },
    #[serde(rename = "Page.frameStoppedLoading")]
    LoadingStopped { frame_id: String },
    #[serde(rename = "Page.frameNavigated")]
    Navigated { frame: FrameInfo },
    #[serde(rename = "Page.navigatedWithinDocument")]
    NavigatedWithin { frame_id: String, url: String },
    #[serde(rename = "Page.windowOpen")]
    WindowOpening { url: String },
    #[serde(rename = "Page.javascriptDialogOpening")]
    DialogOpened { r#type: NativeDialogKind, message: String, default_prompt: Option<String> },
    #[serde(rename = "Page.fileChooserOpened")]
    ChooserOpened { backend_node_id: i64 },
    #[serde(rename = "Page.screencastFrame")]
    Frame { session_id: i64, data: String },
    #[serde(rename = "Input.dragIntercepted")]
    DragStarted { data: DragData },

    #[serde(rename = "Network.requestWillBeSent")]
    RequestSent(RequestSent),
    #[serde(rename = "Network.responseReceived")]
    Answered { request_id: String, response: Response },
    #[serde(rename = "Network.loadingFinished")]
    RequestFinished { request_id: String },
    #[serde(rename = "Network.loadingFailed")]
    RequestFailed { request_id: String, canceled: Option<bool> },
    #[serde(rename = "Fetch.requestPaused")]
    RequestPaused { request_id: String, request: RequestLine },
    #[serde(rename = "Fetch.authRequired")]
    Challenged { request_id: String, auth_challenge: Challenge },

    #[serde(rename = "Browser.downloadWillBegin")]
    DownloadBegan { frame_id: String, guid: String, url: String, suggested_filename: String },
    #[serde(rename = "Browser.downloadProgress")]
    DownloadProgressed { guid: String, received_bytes: f64, state: String },
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TargetInfo {
    pub target_id: String,
    pub r#type: String,
    pub browser_context_id: Option<String>,
    pub parent_frame_id: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Context {
    pub id: i64,
    pub unique_id: String,
    pub origin: String,
    pub aux_data: ContextOwner,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ContextOwner {
    pub is_default: bool,
    pub frame_id: String,
}

/// A value in the page.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Remote {
    pub value: Option<Value>,
    pub description: Option<String>,
    pub object_id: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct Exception {
    pub text: String,
    pub exception: Option<Remote>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameInfo {
    pub id: String,
    pub parent_id: Option<String>,
    pub loader_id: String,
    pub url: String,
    pub url_fragment: Option<String>,
    /// What an error page stands in for.
    pub unreachable_url: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RequestSent {
    pub request_id: String,
    pub loader_id: String,
    pub frame_id: Option<String>,
    pub r#type: String,
    pub request: RequestLine,
    pub redirect_response: Option<Response>,
}

#[derive(Debug, Deserialize)]
pub struct RequestLine {
    pub method: String,
    pub url: String,
}

#[derive(Debug, Deserialize)]
pub struct Response {
    pub status: u16,
}

#[derive(Debug, Deserialize)]
pub struct Challenge {
    pub origin: String,
    pub source: Option<String>,
}

impl Event {
    /// Nothing for an event that is not listed here.
    pub fn parse(message: &str) -> Option<Self> {
        match serde_json::from_str(message) {
            Ok(event) => Some(event),
            Err(error) if error.is_data() => None,
            Err(_) => super::parse(message).ok(),
        }
    }
}

impl Remote {
    pub fn text(&self) -> String {
        match &self.value {
            Some(Value::String(text)) => text.clone(),
            Some(value) => value.to_string(),
            None => self.description.clone().unwrap_or_default(),
        }
    }
}

impl Exception {
    pub fn message(&self) -> String {
        self.exception.as_ref().map_or_else(|| self.text.clone(), Remote::text)
    }
}
