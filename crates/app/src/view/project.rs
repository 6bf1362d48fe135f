use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Sheet;

/// An app under test, with its accounts and sheets.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Project {
    pub id: i64,
    pub name: String,
    pub url: String,
    /// The browser's language, such as `ko-KR`.
    pub locale: String,
    /// The first is the default one.
    pub accounts: Vec<Account>,
    /// Values that steps may ask for by name.
    pub values: BTreeMap<String, String>,
    pub basic_auth: Option<Account>,
    pub any_order: bool,
    pub accept_self_signed: bool,
    /// The address with which private Google Sheets must be shared, once a service-account key is stored.
    pub google_account: Option<String>,
    /// It tests the bundled demo app, whose address Rowcall chooses.
    pub demo: bool,
    #[schema(format = DateTime)]
    pub created_at: String,
    pub sheets: Vec<Sheet>,
}

/// An account without its secrets, which are never sent back.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Account {
    pub role: String,
    pub user: String,
    pub has_password: bool,
    pub has_totp: bool,
}

/// All of a project's settings. An edit replaces them.
#[derive(Clone, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ProjectInput {
    pub name: String,
    /// An `http` or `https` address.
    pub url: String,
    /// `ko-KR` when absent.
    pub locale: Option<String>,
    #[serde(default)]
    pub accounts: Vec<AccountInput>,
    #[serde(default)]
    pub values: BTreeMap<String, String>,
    /// The answer to the site's HTTP authentication challenge. Its role is unused.
    pub basic_auth: Option<AccountInput>,
    /// The rows are independent, so cases that write need not keep their order.
    #[serde(default)]
    pub any_order: bool,
    #[serde(default)]
    pub accept_self_signed: bool,
}

#[derive(Clone, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AccountInput {
    #[serde(default)]
    pub role: String,
    pub user: String,
    /// When absent, the password stored for this user name is kept.
    #[schema(write_only)]
    pub password: Option<String>,
    /// The Base32 secret of its authenticator app. When absent the stored one is kept; empty removes it.
    #[schema(write_only)]
    pub totp_secret: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GoogleKeyInput {
    /// The text of the service account's JSON key file.
    #[schema(write_only)]
    pub key: String,
}
