use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Conditions, Environment, EnvironmentInput, Sheet, Text};

/// An app under test, with its accounts and sheets.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Project {
    pub id: i64,
    pub name: String,
    pub url: String,
    /// The browser's language, such as `ko-KR`.
    pub locale: String,
    pub conditions: Conditions,
    pub environments: Vec<Environment>,
    /// The first is the default one.
    pub accounts: Vec<Account>,
    pub sessions: Vec<Session>,
    /// The names of the values that are treated like passwords.
    pub secrets: Vec<String>,
    /// How many of a sheet's newest runs keep their evidence.
    pub keep_runs: u32,
    /// Values that steps may ask for by name.
    pub values: BTreeMap<String, String>,
    pub basic_auth: Option<Account>,
    pub any_order: bool,
    pub accept_self_signed: bool,
    /// Those besides the app's own that may be given a password.
    pub trusted_origins: Vec<String>,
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
    pub by_hand: bool,
}

/// A sign-in that a person did by hand. Only the app knows whether it has expired.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Session {
    pub environment: u32,
    pub user: String,
    #[schema(format = DateTime)]
    pub at: String,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignInInput {
    pub role: String,
    /// The project's own when absent.
    pub environment: Option<u32>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SignInTest {
    /// Absent when the app let the account in.
    pub problem: Option<Text>,
    /// Where it ended, as a JPEG in Base64.
    pub picture: Option<String>,
}

/// A file that steps may attach by its name.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Upload {
    pub name: String,
    pub bytes: u64,
}

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SecretInput {
    pub name: String,
    /// When absent, the one stored under this name is kept.
    #[schema(write_only)]
    pub value: Option<String>,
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
    /// Kept when absent.
    pub conditions: Option<Conditions>,
    /// Kept when absent.
    pub environments: Option<Vec<EnvironmentInput>>,
    /// Kept when absent.
    pub secrets: Option<Vec<SecretInput>>,
    /// Kept when absent.
    pub keep_runs: Option<u32>,
    /// Kept when absent.
    pub trusted_origins: Option<Vec<String>>,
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
    /// Only a person can sign in to it, so it has no password here.
    #[serde(default)]
    pub by_hand: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GoogleKeyInput {
    /// The text of the service account's JSON key file.
    #[schema(write_only)]
    pub key: String,
}
