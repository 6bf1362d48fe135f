//! Who is signed in: the roles that a sentence names, and what the steps imply.

use rowcall_core::{Action, Kind, Plan, Session, Target, Value};

use crate::scan;
use crate::words::{Act, Mark, Meaning, Verb, Word, without_article};

/// The roles or user names in words like "상담원(cs) 계정" or "an admin user".
pub fn roles(text: &str) -> Vec<String> {
    let aside = scan::asides(text).next();
    let mut name = aside.map_or(text, |aside| aside.before);
    while let Some((_, rest)) = Mark::at_start(name).filter(|(mark, _)| {
        matches!(mark, Mark::Article | Mark::Valid | Mark::Any | Mark::Given | Mark::That | Mark::Its | Mark::Existing)
            && !name.starts_with("blocked")
            && !name.starts_with("locked")
            && !scan::has_hangul(name)
            || *mark == Mark::Valid
    }) {
        name = rest;
    }
    while let Some(rest) = Word::Account.before(name).or(Word::Account.after(name)).filter(|_| !Word::Role.is(name)) {
        name = rest.strip_suffix('의').unwrap_or(rest);
    }
    // "student linh.tran", 개발자 jmlee
    let user = Word::Role.after(name).filter(|user| {
        user.is_ascii() && !user.is_empty() && !user.contains(' ') && (scan::is_code(user) || scan::has_hangul(name))
    });
    let names = [
        Some(user.map_or(name, |user| scan::upto(name, user))),
        user,
        aside.map(|aside| crate::values::credentials(aside.inside).map_or(aside.inside, |found| found.0)),
    ];
    names
        .into_iter()
        .flatten()
        .map(scan::unquoted)
        .filter(|name| !name.is_empty() && !matches!(*name, "사용자" | "I"))
        .map(str::to_owned)
        .collect()
}

/// Whether the words name an account or a role, and not some other thing.
pub fn is_account(text: &str) -> bool {
    let text = scan::split_aside(text).0;
    let text = without_article(text);
    Word::Role.is(text) || Word::Account.before(text).is_some_and(|rest| !rest.is_empty())
}

fn is_sign_in(target: &Target) -> bool {
    target.spellings().any(|name| Word::SignInPage.is(name))
}

/// A case that signs in by itself, or starts on a page for those who are not signed in, starts signed out.
pub fn settle(plan: &mut Plan) {
    let actions = || plan.setup.iter().chain(&plan.steps).map(|step| &step.action);
    let signs_out = |action: &Action| match action {
        Action::SignOut => true,
        Action::Click(target) => {
            target.name.as_deref().and_then(Verb::of).is_some_and(|verb| verb.act == Some(Act::SignOut))
        }
        _ => false,
    };
    let is_password = |field: &Target| field.spellings().any(|name| Word::Password.is(name));
    let has_password =
        actions().any(|action| matches!(action, Action::Enter { field: Some(field), .. } if is_password(field)));
    let signs_in = |action: &Action| match action {
        Action::SignIn(_) | Action::SignInWith { .. } | Action::EnterCredentials { .. } => true,
        Action::Go(path) => path.first().is_some_and(is_sign_in),
        Action::Click(target) => {
            is_sign_in(target)
                && (has_password || !target.spellings().any(|name| name.eq_ignore_ascii_case("register")))
                && target.kind != Some(Kind::Column)
        }
        Action::Open(Some(address)) => {
            address.rsplit('/').find(|part| !part.is_empty()).is_some_and(|last| Word::SignInPage.is(last))
        }
        _ => false,
    };
    let is_signing_in = actions().take_while(|action| !signs_out(action)).any(signs_in);
    if is_signing_in && plan.session == Session::Unstated {
        plan.session = Session::SignedOut;
    }
    let registers = actions().any(|action| match action {
        Action::Click(target) => is_sign_in(target) && !names_signing_in(target),
        Action::Go(path) => path.iter().any(|target| is_sign_in(target) && !names_signing_in(target)),
        _ => false,
    });
    for step in &mut plan.steps {
        let Action::Enter { field: Some(Target { name: Some(name), .. }), value } = &mut step.action else { continue };
        match value {
            Value::Unstated if is_signing_in && !registers && Word::UserName.is(name) => {
                *value = Value::User { role: None }
            }
            Value::Unstated if is_signing_in && !registers && Word::Password.is(name) => {
                *value = Value::Password { role: None }
            }
            // A valid name for a new account is not that of an account that exists.
            Value::User { role: None }
                if registers || plan.session != Session::SignedOut && !is_signing_in && !has_password =>
            {
                *value = Value::Unstated
            }
            _ => {}
        }
    }
}

pub fn names_signing_in(target: &Target) -> bool {
    target.name.as_deref().and_then(Verb::of).is_some_and(|verb| verb.act == Some(Act::SignIn))
}
