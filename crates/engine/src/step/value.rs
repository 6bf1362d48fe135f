//! Where a step's value comes from: the sentence, the test data, the project's values, an account, or a class of input.

use jiff::ToSpan;
use rowcall_core::{InputClass, Obstacle, Target, Touch, Value};
use rowcall_screen::words::{means, mentions};
use rowcall_screen::{Case, Date, Element, Fit, Name, contains_phrase};

use crate::case::driver::{Done, Driver};
use crate::session::account_named;
use crate::step::generate::generate;

impl Driver<'_, '_> {
    /// The test data, or else the project's value, that the target names.
    pub fn datum(&self, target: &Target) -> Option<String> {
        let names: Vec<Name> = target.spellings().map(Name::new).collect();
        self.known_value(|key| names.iter().filter_map(|name| name.fit(key).filter(|fit| fit.is_whole())).max())
    }

    pub fn known_value(&self, fit: impl Fn(&Name) -> Option<Fit>) -> Option<String> {
        let data = self.plan.data.iter().filter_map(|datum| Some((datum.key.as_ref()?, &datum.value)));
        let fitting =
            data.chain(&self.run.settings.values).filter_map(|(key, value)| Some((fit(&Name::new(key))?, value)));
        fitting.rev().max_by_key(|(fit, _)| *fit).map(|(_, value)| value.clone())
    }

    /// "Enter the voucher in the Code field": the one project value that a sentence with one step names.
    fn value_in_sentence(&self) -> Option<String> {
        let steps = self.plan.all_steps().filter(|step| step.source == self.source).count();
        let mut named =
            self.run.settings.values.iter().filter(|(name, _)| contains_phrase(&self.source.text, name, Case::Ignored));
        named.next().filter(|_| steps == 1 && named.next().is_none()).map(|(_, value)| value.clone())
    }

    pub fn credentials(&mut self, user: &Value, password: &Value) -> Done<(String, String)> {
        let name = self.text_for(user, Some(&Target::named("username")), None)?;
        self.trace.user = Some(name.clone());
        let own = self
            .run
            .settings
            .accounts
            .iter()
            .find(|account| account.user == name)
            .filter(|_| matches!(password, Value::Password { role: None } | Value::Unstated));
        let password = match own {
            Some(account) => self.run.sessions.may_try(account).map(|()| account.password.clone())?,
            None => self.text_for(password, Some(&Target::named("password")), None)?,
        };
        Ok((name, password))
    }

    pub fn text_for(&self, value: &Value, target: Option<&Target>, field: Option<Element>) -> Done<String> {
        let accounts = &self.run.settings.accounts;
        let entered = || self.touches().rev().filter_map(|touch| Some((touch, touch.entered.as_ref()?)));
        let account = |role: &Option<String>| match role {
            Some(role) => account_named(accounts, std::slice::from_ref(role)),
            // The password goes with the user name that was just typed.
            None => entered()
                .find_map(|(_, text)| accounts.iter().find(|account| account.user == *text))
                .or(self.account)
                .map_or_else(|| account_named(accounts, &[]), Ok),
        };
        let today: jiff::civil::Date = self.trace.today.parse().unwrap_or_default();
        let shifted = |days: i32| {
            entered()
                .find_map(|(_, text)| Date::parse(text))
                .and_then(|date| jiff::civil::Date::new(date.year, date.month, date.day).ok())
                .unwrap_or(today)
                .checked_add(days.days())
                .ok()
                .map(|date| date.to_string())
        };
        let text = match value {
            Value::Text(text) | Value::Quoted(text) => Some(text.clone()),
            Value::Entered { field: name } => {
                let is_that_field = |(touch, _): &(&Touch, &String)| {
                    let screen = self.focus.earlier.iter().chain([&self.screen]).nth(touch.screen);
                    name.as_ref().is_none_or(|name| {
                        screen
                            .and_then(|screen| screen.element(touch.node))
                            .is_some_and(|field| field.fit(&Name::new(name)).is_some())
                    })
                };
                entered().find(is_that_field).map(|(_, text)| text.clone())
            }
            Value::Picked => self.focus.record.clone(),
            Value::DaysFromToday(days) => today.checked_add(days.days()).ok().map(|date| date.to_string()),
            Value::DayOfThisMonth(day) => today.with().day(*day as i8).build().ok().map(|date| date.to_string()),
            Value::User { role } => Some(account(role)?.user.clone()),
            Value::Password { role } => Some(
                account(role)
                    .and_then(|account| self.run.sessions.may_try(account).map(|()| account.password.clone()))?,
            ),
            Value::Generated(InputClass::EarlierDate) => shifted(-5),
            Value::Generated(InputClass::LaterDate) => shifted(5),
            Value::Generated(class) => Some(generate(class, field)?),
            Value::Unstated => {
                let is_signing_in = self.screen.password_form().is_some();
                let of_account = target.and_then(|target| target.name.as_deref()).filter(|_| is_signing_in).and_then(
                    |name| match () {
                        () if mentions(name, "password") => Some(Value::Password { role: None }),
                        () if means(name, "user") || means(name, "email") => Some(Value::User { role: None }),
                        () => None,
                    },
                );
                let by_label = || self.known_value(|key| field?.fit(key).filter(|fit| *fit >= Fit::Start));
                let only = || {
                    self.plan
                        .data
                        .first()
                        .filter(|datum| self.plan.data.len() == 1 && datum.key.is_none())
                        .map(|datum| datum.value.clone())
                };
                match (
                    target
                        .and_then(|target| self.datum(target))
                        .or_else(by_label)
                        .or_else(only)
                        .or_else(|| self.value_in_sentence()),
                    of_account,
                ) {
                    (None, Some(value)) => return self.text_for(&value, target, field),
                    (text, _) => text,
                }
            }
        };
        text.ok_or_else(|| {
            Obstacle::NoValue { field: target.map(Target::label).or(field.map(Element::title)).unwrap_or_default() }
                .into()
        })
    }
}
