//! A sign-in that only a person can do: single sign-on, a text message, a captcha. Its session is kept and copied.

use std::sync::Arc;

use rowcall_browser::{Browser, DialogAnswer, Input, Lane};
use rowcall_core::{Account, Reason, RunSettings};
use rowcall_screen::Screen;
use url::Url;

use crate::case::driver::{Done, Driver};
use crate::run::{fault, lane_options, launch};
use crate::session::{SignedIn, signs_out};

/// A browser that is open on the app for a person to sign in. Dropping it closes it.
pub struct SignInWindow {
    lane: Lane,
    browser: Browser,
    url: String,
}

impl SignInWindow {
    pub async fn open(settings: &RunSettings) -> Result<Self, Reason> {
        let browser = launch(&RunSettings { headed: true, ..settings.clone() }).await?;
        let mut lane = browser.lane(&lane_options(settings)).await.map_err(fault)?;
        lane.answer_dialogs(DialogAnswer { accept: true, text: None });
        lane.act(Input::Navigate(settings.url.clone())).await.map(drop).map_err(fault)?;
        Ok(Self { lane, browser, url: settings.url.clone() })
    }

    /// The session, for [`Account::session`]. There is none while the window is not inside the app.
    pub async fn session(&mut self) -> Result<Option<String>, Reason> {
        let screen = Screen::new(Arc::new(self.lane.settle().await.map_err(fault)?.0));
        if !is_inside(&screen, &self.url) {
            return Ok(None);
        }
        let saved = self.lane.save_session().await.map_err(fault)?;
        Ok(serde_json::to_string(&SignedIn { saved, home: self.url.clone() }).ok())
    }

    pub async fn close(self) {
        self.browser.close().await;
    }
}

fn is_inside(screen: &Screen, app: &str) -> bool {
    let origin = |url: &str| Url::parse(url).ok().map(|url| url.origin());
    origin(&screen.observation().url) == origin(app)
        && !screen.is_error_page()
        && (!screen.asks_to_sign_in() || screen.offers_sign_out())
}

impl Driver<'_, '_> {
    pub async fn open_kept_session(&mut self, account: &Account, address: Option<String>) -> Done {
        let role = account.role.clone();
        if signs_out(&self.plan) {
            return Err(Reason::SessionByHand { role }.into());
        }
        let kept = account.session.as_deref().and_then(|session| serde_json::from_str::<SignedIn>(session).ok());
        if let Some(kept) = &kept {
            self.open_as(kept, address).await?;
        }
        let is_signed_in = kept.is_some() && is_inside(&self.screen, &self.run.settings.url);
        let outcome = if is_signed_in { Ok(()) } else { Err(Reason::SignInByHand { role }.into()) };
        self.run.sessions.record(account, &outcome);
        outcome
    }
}
