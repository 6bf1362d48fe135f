use rowcall_core::Language;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{CaseHeading, Text, mirror};

mirror!(Tongue = Language { Ko, En });

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Xlsx,
    /// The verdicts as text that lines up with the sheet's rows: one column for each tab.
    Column,
    Html,
    Junit,
    Json,
    Bundle,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportOptions {
    /// English when absent.
    pub lang: Option<Tongue>,
}

impl ExportOptions {
    pub fn language(self) -> Language {
        self.lang.map_or(Language::En, Into::into)
    }
}

/// To be pasted into the first row of an empty column.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct VerdictColumn {
    pub tab: Option<String>,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BugReport {
    pub markdown: String,
}

/// A run against the results that people wrote into the sheet. Only a pass or a fail counts as such a result.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Scorecard {
    pub agree: u32,
    /// Rowcall passed what a person failed.
    pub false_passes: Vec<Disagreement>,
    pub false_fails: Vec<Disagreement>,
    /// Rowcall gave neither pass nor fail, which is not wrong.
    pub held: u32,
    pub unrecorded: u32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Disagreement {
    pub position: u32,
    pub heading: CaseHeading,
    /// The tester's.
    pub note: Option<String>,
    /// Rowcall's.
    pub reason: Text,
}

/// When a sheet runs by itself, for as long as the studio is up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Schedule {
    /// Such as `09:30`. With none, there is no schedule.
    pub times: Vec<String>,
    /// From 1 for Monday to 7.
    pub days: Vec<u8>,
    /// An IANA name such as `Asia/Seoul`.
    pub time_zone: String,
    #[serde(default)]
    pub environment: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum WebhookKind {
    Slack,
    Teams,
    Plain,
}

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WebhookInput {
    /// A secret. The stored one is kept when absent.
    #[schema(write_only)]
    pub url: Option<String>,
    /// Told from the address when absent.
    pub kind: Option<WebhookKind>,
    pub language: Tongue,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Webhook {
    pub host: String,
    pub kind: WebhookKind,
    pub language: Tongue,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Automation {
    pub schedule: Option<Schedule>,
    #[schema(format = DateTime)]
    pub next_run: Option<String>,
    /// The project's.
    pub webhook: Option<Webhook>,
    /// Why the sheet's last notice was not delivered.
    pub undelivered: Option<Text>,
}
