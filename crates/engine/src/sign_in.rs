//! Signing in and out through the app's own forms and menus.

use rowcall_browser::{DialogAnswer, Input};
use rowcall_core::{Account, Kind, Reason, Target};
use rowcall_screen::{Element, LayerKind, Screen, Tone};
use totp_rs::{Algorithm, Secret};

use crate::driver::{Done, Driver, Spot};

impl Driver<'_, '_> {
    /// Signs in, and confirms it by the form going away. A failure without a word gets one retry.
    pub async fn sign_in_as(&mut self, account: &Account) -> Done {
        let mut outcome = self.try_sign_in(account).await;
        if matches!(outcome, Err(crate::driver::Stop::Case(Reason::SignInFailed { .. }))) {
            outcome = self.try_sign_in(account).await;
        }
        self.run.sessions.record(account, &outcome);
        outcome
    }

    async fn try_sign_in(&mut self, account: &Account) -> Done {
        self.show_sign_in_form().await?;
        let before = self.screen.clone();
        self.submit_credentials(&account.user, &account.password).await?;
        if let Some((field, code)) = self
            .screen
            .one_time_code_field()
            .map(|field| self.spot(field))
            .zip(account.totp_secret.as_deref().and_then(one_time_code))
        {
            self.type_into(&field, &code).await?;
            if self.screen.one_time_code_field().is_some() {
                self.submit_from(&field).await?;
            }
        }
        let role = account.role.clone();
        let is_stuck = self.screen.sign_in_form().is_some() || self.screen.one_time_code_field().is_some();
        let broken =
            self.record.activity.requests.iter().rfind(|request| {
                request.is_broken() && !request.background && (request.may_write() || request.navigation)
            });

        let said = self
            .record
            .activity
            .dialogs
            .last()
            .map(|dialog| dialog.message.clone())
            .or_else(|| complaint(&self.screen, &before))
            .or_else(|| self.record.activity.flashes.last().map(|flash| flash.text.clone()));
        match (broken, said) {
            _ if !is_stuck && !self.screen.is_error_page() => Ok(()),
            (Some(request), _) if request.status.is_none_or(|status| status >= 500) => {
                Err(Reason::SignInFailed { role, request: Some(request.to_string()) }.into())
            }
            (_, Some(message)) => Err(Reason::PasswordRefused { role, message }.into()),
            (Some(request), None) => Err(Reason::PasswordRefused { role, message: request.to_string() }.into()),
            (None, None) => Err(Reason::SignInFailed { role, request: None }.into()),
        }
    }

    pub async fn show_sign_in_form(&mut self) -> Done {
        if self.screen.sign_in_form().is_none() {
            let link = match self.screen.sign_in_link().map(|link| self.spot(link)) {
                Some(link) => Some(link),
                None => {
                    let entry = Target::named("sign in").with_kind(Kind::Menu);
                    match self.link_by_address(&entry) {
                        Some(link) => Some(link),
                        None => self.look_in_menus(&entry).await?,
                    }
                }
            };
            if let Some(link) = link {
                self.press(&link).await?;
            }
        }
        if self.screen.sign_in_form().is_some() { Ok(()) } else { Err(Reason::SignInFormMissing.into()) }
    }

    /// Fills in the form, over two pages if it takes two, and gives the password's field.
    pub async fn enter_credentials(&mut self, user: &str, password: &str) -> Done<Spot> {
        self.show_sign_in_form().await?;
        if let Some(field) = self.screen.sign_in_form().and_then(|form| form.user).map(|field| self.spot(field)) {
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
        self.screen.sign_in_form()?.password.map(|field| self.spot(field))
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
