//! An account as it is stored.

use rowcall_core::Account;
use serde::{Deserialize, Serialize};

use crate::view::{self, AccountInput};
use crate::{Mistake, Result};

/// An [`Account`] that can be stored, which the original on purpose cannot.
#[derive(Clone, Serialize, Deserialize)]
pub struct Login {
    pub role: String,
    user: String,
    password: String,
    totp_secret: Option<String>,
    #[serde(default)]
    by_hand: bool,
}

impl Login {
    pub fn checked(input: AccountInput, stored: &[Login]) -> Result<Self> {
        let (role, user) = (input.role.trim().to_owned(), input.user.trim().to_owned());
        if user.is_empty() {
            return Err(Mistake::AccountWithoutUser.into());
        }
        if input.by_hand {
            return Ok(Self { role, user, password: String::new(), totp_secret: None, by_hand: true });
        }
        // By user name: a renamed role keeps its password, and another user is never tried with it.
        let stored =
            stored.iter().filter(|login| login.user == user && !login.by_hand).max_by_key(|login| login.role == role);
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
        Ok(Self { role, user, password, totp_secret, by_hand: false })
    }

    pub fn account(&self) -> Account {
        let Self { role, user, password, totp_secret, by_hand } = self.clone();
        Account { role, user, password, totp_secret, by_hand, session: None }
    }

    pub fn view(&self) -> view::Account {
        view::Account {
            role: self.role.clone(),
            user: self.user.clone(),
            has_password: !self.password.is_empty(),
            has_totp: self.totp_secret.is_some(),
            by_hand: self.by_hand,
        }
    }
}
