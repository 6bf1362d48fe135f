//! Emptying a lane between cases, and carrying a sign-in from one lane to another.

use std::sync::Arc;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::network::{CookieParam, SetBypassServiceWorkerParams};
use chromiumoxide::cdp::browser_protocol::page::{NavigateParams, ResetNavigationHistoryParams};
use chromiumoxide::cdp::browser_protocol::storage::{
    ClearCookiesParams, ClearDataForOriginParams, GetCookiesParams, SetCookiesParams,
};
use chromiumoxide::cdp::browser_protocol::target::CloseTargetParams;
use futures::future::try_join_all;
use rowcall_core::Activity;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::timeout;

use super::Lane;
use crate::error::unless_gone;
use crate::probe::Document;
use crate::tracker::{BLANK_PATH, Window};
use crate::{DialogAnswer, Error, Result};

const BLANK: &str = "about:blank";
/// A tab that takes longer than this to leave its page is replaced.
const LEAVE_PATIENCE: Duration = Duration::from_secs(5);
/// Everything but cookies, which are cleared for all origins at once, and caches that hold no state.
const STORAGE_TYPES: &str = "local_storage,indexeddb,cache_storage,service_workers,file_systems";

/// A lane's cookies, and what the origin of its active window kept in web storage and IndexedDB.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedSession {
    cookies: Arc<[CookieParam]>,
    storage: Option<Arc<Storage>>,
}

#[derive(Serialize, Deserialize)]
struct Storage {
    origin: String,
    /// Only the probe reads it.
    content: Value,
}

#[derive(Deserialize)]
struct Cookies {
    cookies: Vec<CookieParam>,
}

/// Shows none of it: it is as good as a password.
impl std::fmt::Debug for SavedSession {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("SavedSession").finish_non_exhaustive()
    }
}

impl SavedSession {
    /// The `Cookie` header that the browser would send there.
    pub fn cookies_for(&self, url: &url::Url) -> String {
        let host = url.host_str().unwrap_or_default();
        let is_sent = |cookie: &&CookieParam| {
            let domain = cookie.domain.as_deref().unwrap_or_default();
            let is_its_host =
                host == domain.trim_start_matches('.') || domain.starts_with('.') && host.ends_with(domain);
            let is_safe =
                cookie.secure != Some(true) || url.scheme() == "https" || matches!(host, "localhost" | "127.0.0.1");
            is_its_host && is_safe && url.path().starts_with(cookie.path.as_deref().unwrap_or("/"))
        };
        let pairs = self.cookies.iter().filter(is_sent).map(|cookie| format!("{}={}", cookie.name, cookie.value));
        pairs.collect::<Vec<_>>().join("; ")
    }
}

impl Lane {
    pub async fn save_session(&mut self) -> Result<SavedSession> {
        let read = GetCookiesParams { browser_context_id: Some(self.context.clone().into()) };
        let Cookies { mut cookies } = self.root.send(read).read_as().await?;
        for cookie in &mut cookies {
            // A cookie that ends with the browser is reported as expired long ago.
            cookie.expires.take_if(|expires| *expires.inner() < 0.0);
        }
        let storage = self.main_document().await?.call::<Option<Storage>>("saveStorage", json!([])).await;
        Ok(SavedSession { cookies: cookies.into(), storage: self.note_hang(storage)?.map(Arc::new) })
    }

    /// Leaves one blank tab with nothing of the last case but the HTTP cache, and with `session` in place.
    #[tracing::instrument(level = "debug", skip_all)]
    pub async fn reset(&mut self, session: Option<&SavedSession>) -> Result<()> {
        let mut windows = self.tracker.state().frames.windows.clone().into_iter();
        let tab = windows.next();
        let reusable = tab.as_ref().filter(|tab| tab.number == 0 && !tab.crashed && !self.hung);
        if let Some(tab) = reusable {
            self.tracker.state().frames.activate(&tab.id);
            let emptied = async {
                try_join_all(windows.as_slice().iter().map(|popup| self.close_window(popup))).await?;
                self.empty(tab, session).await
            };
            match emptied.await {
                Ok(()) => {
                    self.forget_case();
                    return Ok(());
                }
                Err(error) => tracing::debug!(%error, "replacing the tab"),
            }
        }

        let old = self.tracker.state().frames.windows.clone();
        for window in &old {
            self.root.send(CloseTargetParams::new(window.id.clone()));
        }
        let tab = self.open_tab().await?;
        try_join_all(old.iter().map(|window| self.close_window(window))).await?;
        self.empty(&tab, session).await?;
        self.forget_case();
        Ok(())
    }

    /// The app is left before anything is cleared, since it may write as it goes.
    async fn empty(&self, tab: &Window, session: Option<&SavedSession>) -> Result<()> {
        let page = &tab.session;
        let storage = session.and_then(|session| session.storage.as_deref());
        let here: String = self.leave(tab).await?.call("clearTab", json!([])).await?;

        // Session storage can only be reached from a page of its origin. The one to restore comes last.
        let last = storage.map(|storage| &storage.origin);
        let mut visits = Vec::from_iter(self.tracker.state().session_origins.iter().cloned());
        visits.retain(|origin| *origin != here && Some(origin) != last);
        visits.extend(last.filter(|last| **last != here || !visits.is_empty()).cloned());
        if !visits.is_empty() {
            page.send(SetBypassServiceWorkerParams::new(true));
            self.tracker.state().setup.intercept(page, Some(BLANK_PATH));
            for origin in &visits {
                self.visit(tab, &format!("{origin}{BLANK_PATH}")).await?.call::<String>("clearTab", json!([])).await?;
            }
            self.tracker.state().setup.intercept(page, None);
            page.send(SetBypassServiceWorkerParams::new(false));
            self.leave(tab).await?;
        }
        self.clear_profile(tab, session).await?;
        if let Some(storage) = storage {
            self.main_document().await?.call::<()>("restoreStorage", json!([storage.content])).await?;
        }

        if self.resized {
            let viewport = self.tracker.state().setup.own_viewport();
            page.send(viewport).await?;
        }
        page.send(ResetNavigationHistoryParams::default()).await?;
        let mut state = self.tracker.state();
        state.origins = storage.iter().map(|storage| storage.origin.clone()).collect();
        state.session_origins = state.origins.clone();
        Ok(())
    }

    async fn clear_profile(&self, tab: &Window, session: Option<&SavedSession>) -> Result<()> {
        let browser_context_id = Some(self.context.clone().into());
        let origins = self.tracker.state().origins.clone();
        let clear = |origin| tab.session.send(ClearDataForOriginParams::new(origin, STORAGE_TYPES)).into_future();
        let cookies = self.root.send(ClearCookiesParams { browser_context_id: browser_context_id.clone() });
        try_join_all(origins.into_iter().map(clear)).await?;
        cookies.await?;
        if let Some(session) = session.filter(|session| !session.cookies.is_empty()) {
            self.root.send(SetCookiesParams { cookies: session.cookies.to_vec(), browser_context_id }).await?;
        }
        Ok(())
    }

    /// Goes to a blank page, by the page's own script where it can: that keeps its origin and its process.
    pub(super) async fn leave(&self, tab: &Window) -> Result<Document> {
        let page = {
            let frames = &self.tracker.state().frames;
            frames.document(&tab.id).filter(|_| !frames.is_between_documents()).cloned()
        };
        if let Some(page) = page {
            let asked = timeout(LEAVE_PATIENCE, page.call::<bool>("leaveForBlank", json!([]))).await;
            if unless_gone(asked.unwrap_or(Err(Error::Hung)))? == Some(true) {
                return self.arrive(tab, BLANK, Some(page.number)).await;
            }
        }
        self.visit(tab, BLANK).await
    }

    async fn visit(&self, tab: &Window, url: &str) -> Result<Document> {
        let left = self.tracker.state().frames.document(&tab.id).map(|document| document.number);
        if let Some(fault) = tab.session.send(NavigateParams::new(url)).within(LEAVE_PATIENCE).await?.error_text {
            return Err(Error::Protocol(fault));
        }
        self.arrive(tab, url, left).await
    }

    async fn arrive(&self, tab: &Window, url: &str, left: Option<u64>) -> Result<Document> {
        self.tracker
            .wait_for(LEAVE_PATIENCE, |state| {
                let arrived = state.frames.get(&tab.id)?.url == url;
                state.frames.document(&tab.id).filter(|document| arrived && Some(document.number) != left).cloned()
            })
            .await
    }

    pub(super) fn forget_case(&mut self) {
        (self.acted, self.hung, self.resized) = (false, false, false);
        let mut state = self.tracker.state();
        state.frames.restart();
        state.network.take_requests();
        state.downloads.take();
        state.setup.authenticated.clear();
        state.activity = Activity::default();
        state.answer = DialogAnswer::default();
        state.chooser = None;
    }
}
