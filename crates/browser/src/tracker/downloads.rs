//! Files that the pages download.

use std::path::Path;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::target::CloseTargetParams;
use rowcall_core::Download;
use tokio::time::Instant;

use super::{INDEFINITELY, State};
use crate::cdp::Session;
use crate::cdp::event::Event;

/// A link's download that has not begun by then was refused, or cancelled by the page.
const REQUEST_PATIENCE: Duration = Duration::from_secs(8);
const HANDOVER_PATIENCE: Duration = Duration::from_secs(2);
const LARGEST_TEXT: u64 = 1 << 20;

#[derive(Default)]
pub struct Downloads {
    begun: Vec<Transfer>,
    expected_until: Option<Instant>,
}

pub struct Transfer {
    /// Also the name of its file in the lane's folder.
    guid: String,
    url: String,
    running: bool,
    download: Download,
}

impl Downloads {
    pub fn expect_requested(&mut self) {
        self.expected_until = Some(Instant::now() + REQUEST_PATIENCE);
    }

    pub fn expect_answered(&mut self, url: &str) {
        if !self.begun.iter().any(|transfer| transfer.url == url) {
            self.expected_until = Some(Instant::now() + HANDOVER_PATIENCE);
        }
    }

    pub fn busy_until(&self) -> Option<Instant> {
        let running = self.begun.iter().any(|transfer| transfer.running);
        running.then(|| Instant::now() + INDEFINITELY).or(self.expected_until)
    }

    pub fn take(&mut self) -> Vec<Transfer> {
        std::mem::take(self).begun
    }
}

impl Transfer {
    /// Reads the file if it is text, and deletes it.
    pub async fn collect(self, folder: &Path) -> Download {
        let Self { guid, mut download, .. } = self;
        let path = folder.join(guid);
        if download.complete && download.bytes <= LARGEST_TEXT {
            download.text = tokio::fs::read(&path).await.ok().and_then(|bytes| as_text(&bytes));
        }
        let _ = tokio::fs::remove_file(path).await;
        download
    }
}

/// Exports meant for Excel are often in a legacy encoding, such as EUC-KR.
fn as_text(bytes: &[u8]) -> Option<String> {
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, malformed) = detector.guess(None, chardetng::Utf8Detection::Allow).decode(bytes);
    (!malformed && !text.contains('\0') && !text.starts_with("%PDF")).then(|| text.into_owned())
}

impl State {
    pub(super) fn on_download_event(&mut self, from: &Session, event: &Event) {
        match event {
            Event::DownloadBegan { frame_id, guid, url, suggested_filename } if self.is_ours(frame_id) => {
                let download = Download { name: suggested_filename.clone(), ..Download::default() };
                self.downloads.begun.push(Transfer { guid: guid.clone(), url: url.clone(), running: true, download });
                self.downloads.expected_until = None;
                self.frames.turn_back(frame_id);
                self.stirs += 1;
                // A window opened only for the download has nothing to show; a browser with tabs closes it too.
                let is_popup = self.frames.window(frame_id).is_some_and(|window| window.number > 0);
                if is_popup && self.frames.get(frame_id).is_some_and(|frame| frame.url.is_empty()) {
                    from.send(CloseTargetParams::new(frame_id.clone()));
                    self.frames.begin_loading(frame_id);
                }
            }
            Event::DownloadProgressed { guid, received_bytes, state } => {
                if let Some(transfer) = self.downloads.begun.iter_mut().find(|transfer| transfer.guid == *guid) {
                    transfer.running = state == "inProgress";
                    transfer.download.complete = state == "completed";
                    transfer.download.bytes = *received_bytes as u64;
                }
            }
            _ => {}
        }
    }

    fn is_ours(&self, frame: &str) -> bool {
        self.frames.get(frame).is_some()
    }
}
