//! Who is signed in. Each role signs in once, and the lanes copy that state until the app revokes it.

pub mod by_hand;
pub mod sign_in;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use parking_lot::Mutex;
use rowcall_browser::{Input, SavedSession};
use rowcall_core::{Account, Action, Plan, Reason, Session};
use rowcall_screen::words::{means, mentions};
use rowcall_screen::{Fit, Name};
use serde::{Deserialize, Serialize};

use crate::case::driver::{Done, Driver, Stop};
use crate::target::words::{is_all, is_listed};

/// A sign-in that failed without a word is tried again after this many of the role's cases.
const CASES_BETWEEN_TRIES: u32 = 5;

pub struct Sessions(Vec<Slot>);

#[derive(Default)]
struct Slot {
    user: String,
    /// Held while signing in, so that the other lanes wait for the result.
    state: tokio::sync::Mutex<Option<Arc<SignedIn>>>,
    failure: Mutex<Option<Reason>>,
    cases_since_failure: AtomicU32,
    has_signed_in: AtomicBool,
    last_code: Mutex<String>,
}

#[derive(Serialize, Deserialize)]
pub struct SignedIn {
    pub saved: SavedSession,
    /// Where the project's URL leads when signed in.
    pub home: String,
}

impl Sessions {
    pub fn new(accounts: &[Account]) -> Self {
        Self(accounts.iter().map(|account| Slot { user: account.user.clone(), ..Slot::default() }).collect())
    }

    fn slot(&self, account: &Account) -> &Slot {
        self.0.iter().find(|slot| slot.user == account.user).unwrap_or(&self.0[0])
    }

    pub fn nobody_can_sign_in(&self) -> bool {
        let has_no_form = |slot: &Slot| *slot.failure.lock() == Some(Reason::SignInFormMissing);
        !self.0.iter().any(|slot| slot.has_signed_in.load(Ordering::Relaxed))
            && (self.0.iter().all(|slot| slot.failure.lock().is_some()) || self.0.iter().any(has_no_form))
    }

    /// Each account that could sign in before no longer can.
    pub fn are_all_failing(&self) -> bool {
        let used: Vec<&Slot> = self.0.iter().filter(|slot| slot.has_signed_in.load(Ordering::Relaxed)).collect();
        !used.is_empty() && used.iter().all(|slot| slot.failure.lock().is_some())
    }

    pub fn allow_another_try(&self) {
        for slot in &self.0 {
            slot.failure
                .lock()
                .take_if(|failure| matches!(failure, Reason::SignInFailed { .. } | Reason::SignInFormMissing));
        }
    }

    /// A password that the app refused is not sent again: that locks accounts.
    pub fn may_try(&self, account: &Account) -> Result<(), Reason> {
        if account.by_hand {
            return Err(Reason::SessionByHand { role: account.role.clone() });
        }
        let slot = self.slot(account);
        match slot.failure.lock().clone() {
            Some(Reason::SignInFailed { .. })
                if slot.cases_since_failure.fetch_add(1, Ordering::Relaxed) == CASES_BETWEEN_TRIES =>
            {
                Ok(())
            }
            Some(reason) => Err(reason),
            None => Ok(()),
        }
    }

    /// Tells whether this run has sent the one-time code before.
    pub fn use_code(&self, account: &Account, code: &str) -> bool {
        std::mem::replace(&mut *self.slot(account).last_code.lock(), code.into()) == code
    }

    pub fn record(&self, account: &Account, outcome: &Done) {
        let slot = self.slot(account);
        match outcome {
            Ok(()) => {
                slot.has_signed_in.store(true, Ordering::Relaxed);
                *slot.failure.lock() = None;
            }
            Err(Stop::Case(
                reason @ (Reason::PasswordRefused { .. }
                | Reason::SignInFailed { .. }
                | Reason::SignInFormMissing
                | Reason::UntrustedOrigin { .. }
                | Reason::SignInByHand { .. }),
            )) => *slot.failure.lock() = Some(reason.clone()),
            Err(_) => {}
        }
    }
}

/// The account that the words name, by role or by user name. No words, or "a valid user", mean the default one.
pub fn account_named<'r>(accounts: &'r [Account], words: &[String]) -> Result<&'r Account, Reason> {
    let fit = |account: &Account| {
        let is_user =
            words.iter().any(|word| word.split([' ', '(', ')']).any(|part| part.eq_ignore_ascii_case(&account.user)));
        let role = Name::new(&account.role);
        let by_role = words.iter().map(|word| Name::new(word)).filter_map(|word| {
            word.fit(&role).filter(|fit| fit.is_whole()).or(role
                .fit(&word)
                .filter(|_| !mentions(&word.text, "cancel") && !word.text.to_lowercase().contains("non"))
                .map(|fit| fit.min(Fit::Part)))
        });
        (is_user, by_role.max())
    };
    let best = accounts.iter().rev().map(|account| (fit(account), account)).max_by_key(|(fit, _)| *fit);
    let named = best.filter(|((is_user, by_role), _)| *is_user || by_role.is_some()).map(|(_, account)| account);
    let is_anyone = |word: &str| is_listed("anyone", word) || is_listed("joining", word);
    let is_ordinary = |word: &str| is_anyone(word) || is_listed("ordinary", word);
    let only_ordinary = || {
        let mut others = accounts.iter().filter(|account| !mentions(&account.role, "administrator"));
        others.next().filter(|_| others.next().is_none() && words.iter().all(|words| is_all(words, is_ordinary)))
    };
    named
        .or(accounts.first().filter(|_| words.is_empty()))
        .or_else(only_ordinary)
        .or(accounts.first().filter(|_| words.iter().all(|words| is_all(words, is_anyone))))
        .ok_or_else(|| Reason::NoAccount { role: words.first().cloned().unwrap_or_else(|| "default".into()) })
}

pub fn signs_out(plan: &Plan) -> bool {
    plan.all_steps().any(|step| match &step.action {
        Action::Click(target) => target.spellings().any(|name| mentions(name, "sign_out")),
        Action::Go(path) => path.iter().any(|hop| hop.spellings().any(|name| means(name, "sign_out"))),
        action => matches!(action, Action::SignOut | Action::SignIn(_) | Action::SignInWith { .. }),
    })
}

impl Driver<'_, '_> {
    pub fn choose_account(&mut self) -> Done {
        let accounts = &self.run.settings.accounts;
        self.account = match &self.plan.session {
            Session::SignedOut => None,
            Session::Unstated => accounts.first(),
            Session::SignedIn(words) => Some(account_named(accounts, words)?),
        };
        self.trace.user = self.account.map(|account| account.user.clone());
        Ok(())
    }

    /// Clears the lane, gives it the case's session, and opens the address or else the home page.
    pub async fn open_session(&mut self, address: Option<String>) -> Done {
        let first_page = self.run.settings.first_page.clone();
        let Some(account) = self.account else {
            self.open_signed_out().await?;
            self.trace.home = Some(self.screen.observation().url.clone());
            return match first_page.filter(|_| self.plan.session == Session::Unstated) {
                Some(page) => self.open_app(page).await,
                None => Ok(()),
            };
        };
        let address = address.or(first_page);
        if account.by_hand {
            return self.open_kept_session(account, address).await;
        }
        // Signing out would end the copy in every lane.
        if signs_out(&self.plan) {
            let own = self.sign_in_afresh(account).await?;
            return self.open_as(&own, address).await;
        }
        let slot = self.run.sessions.slot(account);
        let mut revoked: Option<Arc<SignedIn>> = None;
        for _ in 0..3 {
            let mut state = slot.state.lock().await;
            let shared = match state
                .clone()
                .filter(|shared| revoked.as_ref().is_none_or(|revoked| !Arc::ptr_eq(shared, revoked)))
            {
                Some(shared) => shared,
                None => state.insert(Arc::new(self.sign_in_afresh(account).await?)).clone(),
            };
            drop(state);
            self.open_as(&shared, address.clone()).await?;
            if !self.screen.asks_to_sign_in() || self.screen.offers_sign_out() {
                return Ok(());
            }
            revoked = Some(shared);
        }
        // The app's sign-in cannot be copied, as when it lives in the page's memory alone.
        self.sign_in_afresh(account).await?;
        let here = self.screen.observation().clone();
        self.start_afresh();
        self.trace.screens.push(here);
        Ok(())
    }

    pub async fn open_signed_out(&mut self) -> Done {
        self.lane.reset(None).await?;
        self.open_app(self.run.url.to_string()).await
    }

    pub async fn open_as(&mut self, signed_in: &SignedIn, address: Option<String>) -> Done {
        self.lane.reset(Some(&signed_in.saved)).await?;
        self.start_afresh();
        self.trace.home = Some(signed_in.home.clone());
        self.open_app(address.unwrap_or_else(|| signed_in.home.clone())).await
    }

    async fn open_app(&mut self, url: String) -> Done {
        self.send(Input::Navigate(url.clone())).await?;
        self.close_popup_windows().await?;
        if let Some(status) = self.refusal() {
            return Err(Reason::ServerError { url, status }.into());
        }
        self.run.has_answered.store(true, Ordering::Relaxed);
        Ok(())
    }

    async fn sign_in_afresh(&mut self, account: &Account) -> Done<SignedIn> {
        self.run.sessions.may_try(account)?;
        self.open_signed_out().await?;
        let is_public = self.screen.password_form().is_none();
        let entrance = self.screen.observation().url.clone();
        self.sign_in_as(account).await?;
        let home = if is_public { entrance } else { self.screen.observation().url.clone() };
        Ok(SignedIn { saved: self.lane.save_session().await?, home })
    }

    /// The case began signed in, did not sign out, and ended at the sign-in form.
    pub fn was_thrown_out(&self) -> bool {
        self.account.is_some()
            && !signs_out(&self.plan)
            && !self.trace.setup.is_empty()
            && self.screen.sign_in_form().is_some()
    }
}
