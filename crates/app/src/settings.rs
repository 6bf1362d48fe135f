//! A project's settings, secrets included. They are sealed at rest and never leave the app in this form.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use rowcall_core::{Account, RunSettings, Secrets};
use rowcall_sheet::google::ServiceAccount;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::view::{self, AccountInput, ProjectInput};
use crate::{Machine, Mistake, Result};

pub const NAME_LIMIT: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: String,
    pub url: String,
    pub locale: String,
    pub accounts: Vec<Login>,
    pub values: BTreeMap<String, String>,
    pub basic_auth: Option<Login>,
    pub any_order: bool,
    pub accept_self_signed: bool,
    /// The service account's JSON key file.
    pub google_key: Option<String>,
    /// The folder from which steps may upload. Only the command line sets it.
    pub files: Option<PathBuf>,
}

/// An [`Account`] that can be stored, which the original on purpose cannot.
#[derive(Clone, Serialize, Deserialize)]
pub struct Login {
    role: String,
    user: String,
    password: String,
    totp_secret: Option<String>,
}

impl Settings {
    /// These settings with the user's input in their place. A secret that the input leaves out is kept.
    pub fn edited(&self, input: ProjectInput) -> Result<Self> {
        let accounts = input.accounts.into_iter().map(|account| Login::checked(account, &self.accounts));
        let accounts = accounts.collect::<Result<Vec<_>>>()?;
        let mut roles = HashSet::new();
        if let Some(repeated) = accounts.iter().find(|login| !roles.insert(login.role.to_lowercase())) {
            return Err(Mistake::RepeatedRole { role: repeated.role.clone() }.into());
        }
        let basic_auth = input.basic_auth.map(|account| Login::checked(account, self.basic_auth.as_slice()));
        Ok(Self {
            name: checked_name(&input.name)?,
            url: checked_url(&input.url)?,
            locale: checked_locale(input.locale.as_deref().unwrap_or("ko-KR"))?,
            accounts,
            values: self.checked_values(input.values)?,
            basic_auth: basic_auth.transpose()?,
            any_order: input.any_order,
            accept_self_signed: input.accept_self_signed,
            google_key: self.google_key.clone(),
            files: self.files.clone(),
        })
    }

    /// A value that repeats a password is shown masked. Sent back like that, it has not been edited.
    fn checked_values(&self, values: BTreeMap<String, String>) -> Result<BTreeMap<String, String>> {
        let shown = self.shown_values();
        let checked = |(name, value): (String, String)| match name.trim() {
            "" => Err(Mistake::ValueWithoutName.into()),
            name if shown.get(name) == Some(&value) => Ok((name.to_owned(), self.values[name].clone())),
            name => Ok((name.to_owned(), value)),
        };
        values.into_iter().map(checked).collect()
    }

    pub fn shown_values(&self) -> BTreeMap<String, String> {
        self.secrets().mask(self.values.clone())
    }

    pub fn secrets(&self) -> Secrets {
        let accounts: Vec<_> = self.accounts.iter().chain(&self.basic_auth).map(Login::account).collect();
        Secrets::of(&accounts)
    }

    pub fn service_account(&self) -> Result<Option<ServiceAccount>> {
        Ok(self.google_key.as_deref().map(ServiceAccount::parse).transpose()?)
    }

    pub fn for_run(&self, machine: &Machine) -> RunSettings {
        RunSettings {
            url: self.url.clone(),
            accounts: self.accounts.iter().map(Login::account).collect(),
            locale: self.locale.clone(),
            values: self.values.clone(),
            files: self.files.clone(),
            browser: machine.browser.clone(),
            headed: machine.headed,
            lanes: machine.lanes,
            any_order: self.any_order,
            basic_auth: self.basic_auth.as_ref().map(Login::account),
            accept_self_signed: self.accept_self_signed,
        }
    }
}

impl Login {
    fn checked(input: AccountInput, stored: &[Login]) -> Result<Self> {
        let (role, user) = (input.role.trim().to_owned(), input.user.trim().to_owned());
        if user.is_empty() {
            return Err(Mistake::AccountWithoutUser.into());
        }
        // By user name: a renamed role keeps its password, and another user is never tried with it.
        let stored = stored.iter().filter(|login| login.user == user).max_by_key(|login| login.role == role);
        let Some(password) = input.password.or_else(|| Some(stored?.password.clone())) else {
            return Err(Mistake::AccountWithoutPassword { user }.into());
        };
        let totp_secret = input.totp_secret.or_else(|| stored?.totp_secret.clone());
        // Sites show the key in spaced groups, often in lower case.
        let totp_secret = totp_secret.map(|secret| secret.replace([' ', '-', '='], "").to_uppercase());
        let totp_secret = totp_secret.filter(|secret| !secret.is_empty());
        let is_base32 = |secret: &str| secret.len() >= 16 && secret.chars().all(|c| matches!(c, 'A'..='Z' | '2'..='7'));
        if totp_secret.as_deref().is_some_and(|secret| !is_base32(secret)) {
            return Err(Mistake::Totp { user }.into());
        }
        Ok(Self { role, user, password, totp_secret })
    }

    fn account(&self) -> Account {
        let Self { role, user, password, totp_secret } = self.clone();
        Account { role, user, password, totp_secret }
    }

    pub fn view(&self) -> view::Account {
        view::Account {
            role: self.role.clone(),
            user: self.user.clone(),
            has_password: !self.password.is_empty(),
            has_totp: self.totp_secret.is_some(),
        }
    }
}

pub fn checked_name(name: &str) -> Result<String> {
    let name = name.trim();
    if (1..=NAME_LIMIT).contains(&name.chars().count()) { Ok(name.into()) } else { Err(Mistake::Name.into()) }
}

fn checked_url(text: &str) -> Result<String> {
    let url =
        Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or(Mistake::Url)?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(Mistake::UrlWithPassword.into());
    }
    Ok(url.into())
}

fn checked_locale(locale: &str) -> Result<String> {
    let locale = locale.trim().replace('_', "-");
    let mut parts = locale.split('-');
    let language = parts.next().unwrap_or_default();
    let well_formed = (2..=3).contains(&language.len())
        && language.chars().all(|c| c.is_ascii_alphabetic())
        && parts.all(|part| (2..=8).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric()));
    if well_formed { Ok(locale) } else { Err(Mistake::Locale.into()) }
}
