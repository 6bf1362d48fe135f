//! What happened between an action and the settled screen after it.

use serde::{Deserialize, Serialize};

use crate::Reply;
use crate::{NodeId, Rect};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Activity {
    /// Documents, fetches and XHRs. Images, scripts and styles are left out.
    pub requests: Vec<Request>,
    pub flashes: Vec<Flash>,
    pub dialogs: Vec<NativeDialog>,
    pub bubbles: Vec<Bubble>,
    pub downloads: Vec<Download>,
    /// Addresses that the active window moved to, within its document or not.
    pub navigations: Vec<String>,
    pub windows_opened: u32,
    pub windows_closed: u32,
    /// The page asked for a file and is waiting for one.
    pub file_chooser: bool,
    pub console_errors: Vec<String>,
    /// The step was a routine's request or command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<Reply>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub method: String,
    pub url: String,
    /// Absent when no answer came. Each hop of a redirect is a request of its own.
    pub status: Option<u16>,
    /// The network failed. A request that the page itself cancelled has not.
    pub failed: bool,
    /// It loads a document.
    pub navigation: bool,
    /// The action did not start it: polling, a beacon, a stream.
    pub background: bool,
}

/// Text that was on the screen long enough to be read and was gone again when the page settled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Flash {
    pub text: String,
    /// The role and hints of the element that appeared, as in [`crate::Node`].
    pub role: String,
    pub hints: String,
    /// It floated over the page.
    pub floating: bool,
    pub rect: Rect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NativeDialog {
    pub kind: NativeDialogKind,
    pub message: String,
    pub accepted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NativeDialogKind {
    Alert,
    Confirm,
    Prompt,
    BeforeUnload,
}

/// The browser's own validation message, which it shows for the first invalid field of a form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bubble {
    pub field: NodeId,
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Download {
    pub name: String,
    pub bytes: u64,
    pub complete: bool,
    /// The content of a text file of up to 1 MB.
    pub text: Option<String>,
}

impl Request {
    /// The action sent it, by a method that may change data.
    pub fn may_write(&self) -> bool {
        !self.background && !matches!(self.method.as_str(), "GET" | "HEAD" | "OPTIONS") && !self.is_telemetry()
    }

    /// Only names that no record has: `/orders/7/collect` and `/tracks` may well save something.
    fn is_telemetry(&self) -> bool {
        const NAMES: [&str; 7] = ["analytics", "telemetry", "collect", "rum", "pageview", "heartbeat", "web-vitals"];
        let Ok(url) = url::Url::parse(&self.url) else { return false };
        let path: Vec<&str> = url.path().split('/').filter(|part| !part.is_empty()).collect();
        let is_only_a_prefix = |part: &&str| part.len() <= 2 && part.parse::<u8>().is_err() || *part == "api";
        let is_it =
            path.split_last().is_some_and(|(last, lead)| NAMES.contains(last) && lead.iter().all(is_only_a_prefix));
        is_it && self.method == "POST" && !self.navigation
    }

    /// The server or the network let the page down.
    pub fn is_broken(&self) -> bool {
        self.failed || self.status.is_some_and(|status| status >= 400)
    }
}

impl std::fmt::Display for Request {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {}", self.method, self.url.split('?').next().unwrap_or_default())?;
        self.status.map_or(Ok(()), |status| write!(formatter, " → {status}"))
    }
}

impl Activity {
    pub fn extend(&mut self, later: Self) {
        self.requests.extend(later.requests);
        self.flashes.extend(later.flashes);
        self.dialogs.extend(later.dialogs);
        self.bubbles.extend(later.bubbles);
        self.downloads.extend(later.downloads);
        self.navigations.extend(later.navigations);
        self.windows_opened += later.windows_opened;
        self.windows_closed += later.windows_closed;
        self.file_chooser = later.file_chooser;
        self.reply = later.reply;
        self.console_errors.extend(later.console_errors);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn telemetry_is_no_write_and_its_namesakes_are() {
        let posts = |path: &&str| {
            Request { method: "POST".into(), url: format!("https://app.test{path}"), ..Request::default() }.may_write()
        };
        assert_eq!(["/g/collect?v=2", "/api/v1/telemetry/", "/heartbeat"].into_iter().find(posts), None);
        assert!(["/orders/collect", "/api/7/collect", "/analytics/reports", "/"].iter().all(posts));
    }
}
