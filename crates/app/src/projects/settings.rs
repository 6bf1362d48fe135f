//! A project's settings, secrets included. They are sealed at rest and never leave the app in this form.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use rowcall_core::{Account, Secrets};
use rowcall_sheet::google::ServiceAccount;
use serde::{Deserialize, Serialize};

use crate::projects::environments::{checked_conditions, checked_locale, checked_url, origin};
use crate::projects::login::Login;
use crate::runs::webhooks::Webhook;
use crate::view::{Conditions, Environment, Overrides, ProjectInput, Schedule, SecretInput};
use crate::{Mistake, Result};

pub const NAME_LIMIT: usize = 200;
pub const KEPT_RUNS_LIMIT: u32 = 10_000;
const KEPT_RUNS: u32 = 20;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: String,
    /// With `locale` and `conditions`, the project's own environment.
    pub url: String,
    pub locale: String,
    pub conditions: Conditions,
    pub environments: Vec<Environment>,
    /// Ids are never reused, or a new environment would inherit a deleted one's history.
    pub last_environment: u32,
    pub accounts: Vec<Login>,
    pub sessions: Vec<KeptSession>,
    pub values: BTreeMap<String, String>,
    pub secret_values: BTreeMap<String, String>,
    pub basic_auth: Option<Login>,
    pub any_order: bool,
    pub accept_self_signed: bool,
    pub trusted_origins: Vec<String>,
    pub keep_runs: Option<u32>,
    /// By sheet.
    pub overrides: BTreeMap<i64, Overrides>,
    /// By sheet.
    pub schedules: BTreeMap<i64, Schedule>,
    pub webhook: Option<Webhook>,
    /// The service account's JSON key file.
    pub google_key: Option<String>,
    /// A folder from which steps upload, before the project's files. Only the command line sets it.
    pub files: Option<PathBuf>,
    /// The bundled app is the same app whichever port it gets.
    pub demo: bool,
}

/// What a person's sign-in left. It is only ever sent to the origin that gave it.
#[derive(Clone, Serialize, Deserialize)]
pub struct KeptSession {
    pub origin: String,
    pub user: String,
    pub session: String,
    pub at: String,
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
        if input.keep_runs.is_some_and(|runs| !(1..=KEPT_RUNS_LIMIT).contains(&runs)) {
            return Err(Mistake::KeepRuns.into());
        }
        let basic_auth = input.basic_auth.map(|account| Login::checked(account, self.basic_auth.as_slice()));
        let mut edited = Self {
            name: checked_name(&input.name)?,
            url: checked_url(&input.url)?,
            locale: checked_locale(input.locale.as_deref().unwrap_or("ko-KR"))?,
            conditions: checked_conditions(input.conditions.unwrap_or_else(|| self.conditions.clone()))?,
            accounts,
            values: self.checked_values(input.values, &self.values)?,
            basic_auth: basic_auth.transpose()?,
            any_order: input.any_order,
            accept_self_signed: input.accept_self_signed,
            keep_runs: input.keep_runs.or(self.keep_runs),
            ..self.clone()
        };
        if let Some(urls) = input.trusted_origins {
            edited.trusted_origins = urls
                .iter()
                .map(|url| checked_url(url).map(|url| origin(&url)).map_err(|_| Mistake::TrustedOrigin))
                .collect::<std::result::Result<_, _>>()?;
        }
        input.secrets.map(|secrets| edited.set_secrets(secrets)).transpose()?;
        input.environments.map(|environments| edited.set_environments(environments)).transpose()?;
        let by_hand: Vec<_> = edited.accounts.iter().map(Login::account).filter(|account| account.by_hand).collect();
        edited.sessions.retain(|kept| by_hand.iter().any(|account| account.user == kept.user));
        Ok(edited)
    }

    /// A value that repeats a password is shown masked. Sent back like that, it has not been edited.
    pub fn checked_values(&self, values: Values, stored: &Values) -> Result<Values> {
        let shown = self.secrets().mask(stored.clone());
        let checked = |(name, value): (String, String)| match name.trim() {
            "" => Err(Mistake::ValueWithoutName.into()),
            name if shown.get(name) == Some(&value) => Ok((name.to_owned(), stored[name].clone())),
            name => Ok((name.to_owned(), value)),
        };
        values.into_iter().map(checked).collect()
    }

    fn set_secrets(&mut self, secrets: Vec<SecretInput>) -> std::result::Result<(), Mistake> {
        let stored = std::mem::take(&mut self.secret_values);
        for SecretInput { name, value } in secrets {
            let name = name.trim().to_owned();
            match value.or_else(|| stored.get(&name).cloned()).filter(|value| !value.is_empty()) {
                _ if name.is_empty() => return Err(Mistake::ValueWithoutName),
                _ if self.values.contains_key(&name) || self.secret_values.contains_key(&name) => {
                    return Err(Mistake::RepeatedName { name });
                }
                Some(value) => self.secret_values.insert(name, value),
                None => return Err(Mistake::SecretWithoutValue { name }),
            };
        }
        Ok(())
    }

    pub fn secrets(&self) -> Secrets {
        self.secrets_but(|_| false)
    }

    /// A password that is also a user name is in many a sentence and label, where it tells nobody anything.
    pub fn telling_secrets(&self) -> Secrets {
        self.secrets_but(|secret| self.accounts.iter().any(|login| login.account().user == secret))
    }

    fn secrets_but(&self, is_left_out: impl Fn(&str) -> bool) -> Secrets {
        let accounts: Vec<_> = self.accounts.iter().chain(&self.basic_auth).map(Login::account).collect();
        let passwords = accounts.iter().flat_map(Account::secret_texts);
        Secrets::of(
            passwords.chain(self.secret_values.values().map(String::as_str)).filter(|secret| !is_left_out(secret)),
        )
    }

    pub fn kept_runs(&self) -> u32 {
        self.keep_runs.unwrap_or(KEPT_RUNS)
    }

    pub fn service_account(&self) -> Result<Option<ServiceAccount>> {
        Ok(self.google_key.as_deref().map(ServiceAccount::parse).transpose()?)
    }
}

type Values = BTreeMap<String, String>;

pub fn checked_name(name: &str) -> std::result::Result<String, Mistake> {
    let name = name.trim();
    if (1..=NAME_LIMIT).contains(&name.chars().count()) { Ok(name.into()) } else { Err(Mistake::Name) }
}
