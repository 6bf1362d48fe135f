//! Turns `rowcall run`'s options into a project's settings.

use std::env;

use rowcall_app::view::{AccountInput, ProjectInput};

use crate::arguments::Run;
use crate::problem::Problem;

pub fn from_options(run: &Run) -> Result<ProjectInput, Problem> {
    let mut accounts = lines(&run.account).map(account).collect::<Result<Vec<_>, _>>()?;
    for totp in lines(&run.totp) {
        let (role, secret) = totp.split_once('=').ok_or(Problem::Form { option: "--totp", form: "ROLE=SECRET" })?;
        let account = accounts.iter_mut().find(|account| account.role == role).ok_or(Problem::TotpWithoutAccount)?;
        account.totp_secret = Some(secret.into());
    }
    let value = |text: &String| {
        let (name, value) = text.split_once('=').ok_or(Problem::Form { option: "--set", form: "NAME=VALUE" })?;
        Ok((name.into(), value.into()))
    };
    Ok(ProjectInput {
        url: run.url.clone(),
        locale: run.locale.clone(),
        accounts,
        values: run.set.iter().map(value).collect::<Result<_, Problem>>()?,
        basic_auth: lines(run.basic_auth.as_slice()).next().map(basic_auth).transpose()?,
        trusted_origins: Some(run.trust.clone()).filter(|origins| !origins.is_empty()),
        any_order: run.any_order,
        accept_self_signed: run.accept_self_signed,
        ..ProjectInput::default()
    })
}

/// A variable may be empty, end in a line break, or have been written on Windows.
fn lines(values: &[String]) -> impl Iterator<Item = &str> {
    values.iter().map(|line| line.trim_end_matches(['\r', '\n'])).filter(|line| !line.is_empty())
}

/// Everything after the first colon is the password, whatever it holds.
fn account(text: &str) -> Result<AccountInput, Problem> {
    let (name, password) = text.split_once(':').map_or((text, None), |(name, password)| (name, Some(password)));
    let (role, user) = name.split_once('=').ok_or(Problem::Form { option: "--account", form: "ROLE=USER:PASSWORD" })?;
    let variable = format!("ROWCALL_PASSWORD_{}", role.to_uppercase().replace(|c: char| !c.is_alphanumeric(), "_"));
    // CI gives an empty variable for a secret that is not set up, and sending that could lock the account.
    let from_environment = || env::var(&variable).ok().filter(|password| !password.is_empty());
    let password = password.map(str::to_owned).or_else(from_environment).ok_or(Problem::NoPassword { variable })?;
    Ok(AccountInput { role: role.into(), user: user.into(), password: Some(password), ..AccountInput::default() })
}

fn basic_auth(text: &str) -> Result<AccountInput, Problem> {
    let (user, password) =
        text.split_once(':').ok_or(Problem::Form { option: "--basic-auth", form: "USER:PASSWORD" })?;
    Ok(AccountInput { user: user.into(), password: Some(password.into()), ..AccountInput::default() })
}
