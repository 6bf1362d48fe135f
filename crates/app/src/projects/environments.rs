//! Where a run goes: the project's settings, an environment's over them, and a sheet's over those.

use std::ops::RangeInclusive;
use std::time::Duration;

use rowcall_core::{Account, RunSettings};
use serde_json::json;
use url::Url;

use crate::projects::login::Login;
use crate::projects::settings::{Settings, checked_name};
use crate::view::{Conditions, Environment, EnvironmentInput, Overrides};
use crate::{App, Missing, Mistake, Result};

pub const SIDES: RangeInclusive<u32> = 240..=3840;
/// The id of the project's own environment.
pub const OWN: u32 = 0;

const PATIENCE: Duration = Duration::from_secs(60);

type Checked<T> = std::result::Result<T, Mistake>;

pub struct Destination {
    pub environment: Environment,
    pub settings: RunSettings,
    /// All that decides how the app shows itself. An approval holds only where it is equal.
    pub profile: String,
}

impl App {
    pub(crate) fn destination(
        &self,
        project: Option<i64>,
        settings: &Settings,
        environment: u32,
        sheet: Option<i64>,
    ) -> Result<Destination> {
        let environment = settings.environment(environment).ok_or(Missing::Environment)?;
        let overrides = sheet.and_then(|sheet| settings.overrides.get(&sheet).cloned()).unwrap_or_default();
        let mut accounts: Vec<_> =
            settings.accounts.iter().map(|login| settings.account_at(login, &environment.url)).collect();
        if let Some(role) = environment.conditions.role.clone().or(overrides.role) {
            let at = accounts.iter().position(|account| account.role == role).ok_or(Mistake::UnknownRole { role })?;
            accounts[..=at].rotate_right(1);
        }
        let run = RunSettings {
            url: environment.url.clone(),
            first_page: overrides.start.as_deref().map(|start| first_page(&environment.url, start)).transpose()?,
            accounts,
            locale: overrides.locale.unwrap_or_else(|| environment.locale.clone()),
            time_zone: environment.conditions.time_zone.clone(),
            viewport: environment.conditions.viewport.into(),
            values: settings
                .secret_values
                .clone()
                .into_iter()
                .chain(settings.values.clone())
                .chain(overrides.values)
                .collect(),
            secret_names: settings.secret_values.keys().cloned().collect(),
            files: settings
                .files
                .iter()
                .cloned()
                .chain(project.map(|project| self.store.uploads(project).folder))
                .collect(),
            browser: self.machine.browser.clone(),
            headed: self.machine.headed,
            lanes: self.machine.lanes,
            patience: self.machine.patience.unwrap_or(PATIENCE),
            any_order: overrides.any_order.unwrap_or(settings.any_order),
            basic_auth: settings.basic_auth.as_ref().map(Login::account),
            trusted_origins: settings.trusted_origins.clone(),
            accept_self_signed: settings.accept_self_signed,
            ..RunSettings::default()
        };
        let url = (!settings.demo || environment.id != OWN).then(|| settings.secrets().mask(run.url.clone()));
        let user = run.accounts.first().map(|account| settings.secrets().mask(account.user.clone()));
        let screen = (run.viewport.width, run.viewport.height, run.viewport.phone);
        let profile = json!([url, overrides.start, run.locale, run.time_zone, screen, user]).to_string();
        Ok(Destination { environment, settings: run, profile })
    }
}

impl Settings {
    pub fn environment(&self, id: u32) -> Option<Environment> {
        let own = || Environment {
            id,
            name: String::new(),
            url: self.url.clone(),
            locale: self.locale.clone(),
            conditions: self.conditions.clone(),
        };
        (id == OWN).then(own).or_else(|| self.environments.iter().find(|environment| environment.id == id).cloned())
    }

    pub fn environment_ids(&self) -> Vec<u32> {
        [OWN].into_iter().chain(self.environments.iter().map(|environment| environment.id)).collect()
    }

    pub fn set_environments(&mut self, inputs: Vec<EnvironmentInput>) -> Checked<()> {
        let stored = std::mem::take(&mut self.environments);
        for input in inputs {
            let id = input.id.filter(|id| stored.iter().any(|known| known.id == *id)).unwrap_or_else(|| {
                self.last_environment += 1;
                self.last_environment
            });
            let checked = || {
                let name = checked_name(&input.name)?;
                if self.environments.iter().any(|other| other.id == id || other.name == name) {
                    return Err(Mistake::RepeatedEnvironment);
                }
                let locale = checked_locale(input.locale.as_deref().unwrap_or(&self.locale))?;
                Ok(Environment {
                    id,
                    name,
                    url: checked_url(&input.url)?,
                    locale,
                    conditions: checked_conditions(input.conditions)?,
                })
            };
            let environment =
                checked().map_err(|mistake| Mistake::InEnvironment { name: input.name, mistake: mistake.into() })?;
            self.environments.push(environment);
        }
        Ok(())
    }

    /// Adds these, or puts them in the place of those with their names. Gives their ids, or else that of the project's own.
    pub fn take_matrix(&mut self, matrix: Vec<EnvironmentInput>) -> Checked<Vec<u32>> {
        let count = matrix.len();
        let id_of = |name: &str| self.environments.iter().find(|known| known.name == name).map(|known| known.id);
        let matrix: Vec<_> =
            matrix.into_iter().map(|input| EnvironmentInput { id: id_of(&input.name), ..input }).collect();
        let others =
            self.environments.iter().filter(|known| matrix.iter().all(|input| input.id != Some(known.id))).cloned();
        let others = others.map(|Environment { id, name, url, locale, conditions }| EnvironmentInput {
            id: Some(id),
            name,
            url,
            locale: Some(locale),
            conditions,
        });
        let inputs = matrix.iter().cloned().chain(others).collect();
        self.set_environments(inputs)?;
        Ok(if count == 0 {
            vec![OWN]
        } else {
            self.environments[..count].iter().map(|environment| environment.id).collect()
        })
    }

    pub fn set_overrides(&mut self, sheet: i64, input: Overrides) -> Result<()> {
        let given = |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let stored = self.overrides.get(&sheet).cloned().unwrap_or_default();
        let overrides = Overrides {
            start: given(input.start),
            role: input.role,
            locale: given(input.locale).as_deref().map(checked_locale).transpose()?,
            any_order: input.any_order,
            values: self.checked_values(input.values, &stored.values)?,
        };
        overrides.start.as_deref().map(|start| first_page(&self.url, start)).transpose()?;
        if let Some(role) = overrides.role.clone().filter(|role| self.accounts.iter().all(|login| login.role != *role))
        {
            return Err(Mistake::UnknownRole { role }.into());
        }
        if let Some(name) = overrides.values.keys().find(|name| self.secret_values.contains_key(*name)) {
            return Err(Mistake::RepeatedName { name: name.clone() }.into());
        }
        self.overrides.insert(sheet, overrides);
        Ok(())
    }

    fn account_at(&self, login: &Login, url: &str) -> Account {
        let account = login.account();
        let kept = self.sessions.iter().find(|kept| kept.user == account.user && kept.origin == origin(url));
        Account { session: kept.map(|kept| kept.session.clone()), ..account }
    }
}

pub fn origin(url: &str) -> String {
    Url::parse(url).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
}

/// A whole address is refused: it would send every environment's run to one place.
fn first_page(url: &str, start: &str) -> Checked<String> {
    let page = Url::parse(url).and_then(|url| url.join(start)).ok();
    let is_path = Url::parse(start).is_err() && !start.starts_with("//");
    page.map(String::from).filter(|page| is_path && origin(page) == origin(url)).ok_or(Mistake::Start)
}

pub fn checked_conditions(conditions: Conditions) -> Checked<Conditions> {
    if !SIDES.contains(&conditions.viewport.width) || !SIDES.contains(&conditions.viewport.height) {
        return Err(Mistake::Viewport);
    }
    let known = |name| {
        jiff::tz::TimeZone::get(name).ok().and_then(|zone| zone.iana_name().map(String::from)).ok_or(Mistake::TimeZone)
    };
    let time_zone =
        conditions.time_zone.as_deref().map(str::trim).filter(|name| !name.is_empty()).map(known).transpose()?;
    let tags = conditions.tags.iter().map(|tag| checked_name(tag)).collect::<Checked<_>>()?;
    Ok(Conditions { time_zone, tags, role: conditions.role.filter(|role| !role.is_empty()), ..conditions })
}

pub fn checked_url(text: &str) -> Checked<String> {
    let url =
        Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or(Mistake::Url)?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(Mistake::UrlWithPassword);
    }
    Ok(url.into())
}

pub fn checked_locale(locale: &str) -> Checked<String> {
    let locale = locale.trim().replace('_', "-");
    let mut parts = locale.split('-');
    let language = parts.next().unwrap_or_default();
    let well_formed = (2..=3).contains(&language.len())
        && language.chars().all(|c| c.is_ascii_alphabetic())
        && parts.all(|part| (2..=8).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric()));
    if well_formed { Ok(locale) } else { Err(Mistake::Locale) }
}
