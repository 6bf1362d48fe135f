//! Signing in and out through the app's own forms and menus.

use std::time::Duration;

use rowcall_browser::{DialogAnswer, Input};
use rowcall_core::{Account, Kind, NativeDialogKind, Reason, Request, Target, Trait};
use rowcall_screen::words::mentions;
use rowcall_screen::{Element, LayerKind, Role, Screen, Tone};
use totp_rs::{Algorithm, Secret};

use crate::case::driver::{Done, Driver, Spot, Stop};
use crate::target::reveal::leads_elsewhere;
use crate::target::words::{has_listed, listed};

/// How long a splash screen or a greeting may stand before the page behind it.
const LONGEST_WELCOME: Duration = Duration::from_secs(3);
const MOST_STEPS_TO_THE_FORM: usize = 3;
/// Each lane may be waiting for a code of its own.
const MOST_CODES: usize = 9;

impl Driver<'_, '_> {
    /// Signs in, and confirms it by the form going away. A failure without a word gets one retry.
    pub async fn sign_in_as(&mut self, account: &Account) -> Done {
        let mut outcome = self.try_sign_in(account).await;
        if matches!(outcome, Err(Stop::Case(Reason::SignInFailed { .. }))) {
            // The app may have asked whether to end the user's other session.
            self.lane.answer_dialogs(DialogAnswer { accept: true, text: None });
            outcome = self.try_sign_in(account).await;
        }
        self.run.sessions.record(account, &outcome);
        outcome
    }

    async fn try_sign_in(&mut self, account: &Account) -> Done {
        self.show_sign_in_form().await?;
        let before = self.screen.clone();
        let password = self.enter_credentials(&account.user, &account.password).await?;
        let is_required = |toggle: &Element| toggle.role() == Role::Checkbox && toggle.is(Trait::Required);
        let consent = self.screen.front().fields().find(is_required).map(|consent| self.spot(consent));
        if let Some(consent) = consent {
            self.set_toggle(&consent, true).await?;
        }
        self.submit_from(&password).await?;
        self.close_popup_windows().await?;
        if let Some(secret) = &account.totp_secret {
            self.enter_one_time_code(account, secret).await?;
        }
        let role = account.role.clone();
        let is_stuck = |screen: &Screen| {
            let has_the_same_field = screen.password_form().is_some() && screen.path() == before.path();
            screen.sign_in_form().is_some() || has_the_same_field || screen.one_time_code_field().is_some()
        };
        if is_stuck(&self.screen)
            && self.refusal_of_sign_in(&before).is_none()
            && !self.record.activity.requests.iter().any(Request::is_broken)
        {
            // A welcome may wait for its OK, or for a timer, before it leads on.
            if self.screen.front_dialog().is_some_and(|dialog| dialog.element.region().fields().next().is_none())
                && self.answer(true).await.is_err()
            {
                self.click_away().await?;
            }
            self.watch(LONGEST_WELCOME, |screen| !is_stuck(screen)).await?;
        }
        let broken =
            self.record.activity.requests.iter().rfind(|request| {
                request.is_broken() && !request.background && (request.may_write() || request.navigation)
            });

        match (broken, self.refusal_of_sign_in(&before)) {
            _ if !is_stuck(&self.screen) && !self.screen.is_error_page() => Ok(()),
            (Some(request), _) if request.status.is_none_or(|status| status >= 500) => {
                Err(Reason::SignInFailed { role, request: Some(request.to_string()) }.into())
            }
            (_, Some(message)) => Err(Reason::PasswordRefused { role, message }.into()),
            (Some(request), None) => Err(Reason::PasswordRefused { role, message: request.to_string() }.into()),
            (None, None) => Err(Reason::SignInFailed { role, request: None }.into()),
        }
    }

    /// An app may take each code only once. One that it refuses the second time is followed by the next.
    async fn enter_one_time_code(&mut self, account: &Account, secret: &str) -> Done {
        for _ in 0..MOST_CODES {
            let field = self.screen.one_time_code_field().map(|field| self.spot(field));
            let Some((field, code)) = field.zip(one_time_code(secret)) else { break };
            self.lane.address_of(field.element().id()).map_or(Ok(()), |address| self.run.require_trust(&address))?;
            let was_used = self.run.sessions.use_code(account, &code);
            self.type_into(&field, &code).await?;
            if self.screen.one_time_code_field().is_some() {
                self.submit_from(&field).await?;
            }
            if !was_used || self.screen.one_time_code_field().is_none() {
                break;
            }
            while one_time_code(secret).as_ref() == Some(&code) {
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
        }
        Ok(())
    }

    /// What the app said against it. A question is no refusal, and neither is a welcome.
    fn refusal_of_sign_in(&self, before: &Screen) -> Option<String> {
        let activity = &self.record.activity;
        let alert = activity
            .dialogs
            .last()
            .filter(|dialog| dialog.kind == NativeDialogKind::Alert)
            .map(|alert| alert.message.clone());
        let said = alert
            .into_iter()
            .chain(complaint(&self.screen, before))
            .chain(activity.flashes.last().map(|flash| flash.text.clone()));
        let is_a_welcome = |text: &str| match Tone::of_words(text) {
            Tone::Error => false,
            Tone::Success => has_listed("welcoming", text) || has_listed("signed_in", text),
            Tone::Neutral => has_listed("welcoming", text),
        };
        said.into_iter().find(|text| !is_a_welcome(text))
    }

    /// Follows whatever speaks of signing in until the form shows, and then tries the addresses that such forms have.
    pub async fn show_sign_in_form(&mut self) -> Done {
        let has_form = |screen: &Screen| screen.password_form().is_some();
        for _ in 0..MOST_STEPS_TO_THE_FORM {
            if self.screen.sign_in_form().is_some()
                || has_form(&self.screen) && self.screen.sign_in_link().is_none_or(|link| !leads_elsewhere(link))
            {
                return Ok(());
            }
            match self.way_to_sign_in().await? {
                Some(link) => self.press(&link).await?,
                None if self.watch(LONGEST_WELCOME, |screen| has_form(screen) || screen.asks_to_sign_in()).await? => {}
                None => break,
            }
        }
        for path in listed("sign_in_paths") {
            if let Some(url) =
                self.run.url.join(path).ok().filter(|_| !has_form(&self.screen) && !self.screen.offers_sign_out())
            {
                self.send(Input::Navigate(url.into())).await?;
            }
        }
        if has_form(&self.screen) { Ok(()) } else { Err(Reason::SignInFormMissing.into()) }
    }

    async fn way_to_sign_in(&mut self) -> Done<Option<Spot>> {
        let is_untried =
            |link: &Element| !self.focus.has_touched(*link) && link.node().href != self.screen.observation().url;
        let speaks_of_it = |link: &Element| {
            let title = link.title();
            link.is_seen()
                && link.role().is_pressable()
                && title.chars().count() <= 40
                && mentions(&title, "sign_in")
                && !has_listed("identity_providers", &title)
        };
        let worded = self
            .screen
            .sign_in_link()
            .filter(is_untried)
            .or_else(|| self.screen.all().elements().filter(speaks_of_it).find(is_untried));
        let entry = Target::named("sign in").with_kind(Kind::Menu);
        match worded
            .map(|link| self.spot(link))
            .or_else(|| self.link_by_address(&entry).filter(|link| is_untried(&link.element())))
        {
            Some(link) => Ok(Some(link)),
            None => self.look_in_menus(&entry).await,
        }
    }

    /// Notices that a page opens in windows of their own would take the case away from it.
    pub async fn close_popup_windows(&mut self) -> Done {
        for _ in 0..self.screen.observation().window {
            if self.screen.observation().window > 0
                && self.screen.password_form().is_none()
                && !self.screen.offers_sign_out()
            {
                self.send(Input::CloseWindow).await?;
            }
        }
        Ok(())
    }

    /// Fills in the form, over two pages if it takes two, and gives the password's field.
    pub async fn enter_credentials(&mut self, user: &str, password: &str) -> Done<Spot> {
        self.show_sign_in_form().await?;
        if let Some(field) = self.screen.password_form().and_then(|form| form.user).map(|field| self.spot(field)) {
            self.type_into(&field, user).await?;
            if self.password_field().is_none() {
                self.submit_from(&field).await?;
            }
        }
        let field = self.password_field().ok_or(Reason::SignInFormMissing)?;
        self.type_into(&field, password).await?;
        Ok(field)
    }

    pub async fn submit_credentials(&mut self, user: &str, password: &str) -> Done {
        let field = self.enter_credentials(user, password).await?;
        self.submit_from(&field).await
    }

    fn password_field(&self) -> Option<Spot> {
        self.screen.password_form()?.password.map(|field| self.spot(field))
    }

    /// Sends the form that holds the field, by its button or else by Enter.
    pub async fn submit_from(&mut self, field: &Spot) -> Done {
        let field = self.again(field).unwrap_or_else(|| field.clone());
        match self
            .screen
            .element(field.element().id())
            .and_then(|field| self.screen.submit_button(field))
            .map(|button| self.spot(button))
        {
            Some(button) => self.press(&button).await,
            None => {
                self.act_on(&field, None, |field| Input::Press { key: "Enter".into(), node: Some(field.id()) }).await
            }
        }
    }

    pub async fn sign_out(&mut self) -> Done {
        self.lane.answer_dialogs(DialogAnswer { accept: true, text: None });
        let control = self.locate(&Target::named("sign out")).await?;
        self.press(&control).await?;
        if self.screen.front_dialog().is_some() && !self.screen.asks_to_sign_in() {
            self.answer(true).await?;
        }
        Ok(())
    }
}

/// What the app said that it had not said before.
fn complaint(now: &Screen, before: &Screen) -> Option<String> {
    let messages =
        now.messages().into_iter().filter(|message| message.tone != Tone::Success).map(|message| message.element);
    let dialogs = now
        .layers_of(LayerKind::Dialog)
        .map(|dialog| dialog.element)
        .filter(|dialog| dialog.region().fields().next().is_none());
    let lines = now.all().runs().filter(|run| Tone::of_words(run.text()) == Tone::Error);
    messages
        .chain(lines)
        .chain(dialogs)
        .map(Element::text)
        .find(|text| !before.all().text().contains(text))
        .map(|text| text.replace('\n', " "))
}

fn one_time_code(secret: &str) -> Option<String> {
    let secret = Secret::try_from_base32(secret.replace([' ', '='], "").to_uppercase()).ok()?;
    Some(
        totp_rs::Builder::new()
            .with_algorithm(Algorithm::SHA1)
            .with_secret(secret)
            .build_noncompliant()
            .generate_current()
            .to_string(),
    )
}
