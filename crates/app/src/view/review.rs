use rowcall_core::{Language, Say, say};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{CaseHeading, Rect, RunCase, Screenshot, Text, Verdict};

/// Who gave a verdict in the engine's place.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Decision {
    /// The case showed what a person had approved.
    Approval {
        #[schema(format = DateTime)]
        at: String,
    },
    /// A person's result, for this run only.
    Manual {
        #[schema(format = DateTime)]
        at: String,
        note: String,
    },
}

impl Say for Decision {
    fn say(&self, language: Language) -> String {
        match self {
            Self::Approval { at } => {
                let day = local_day(at);
                say!(language, "{day}에 승인한 화면과 같습니다.", "It matches the baseline approved on {day}.")
            }
            Self::Manual { note, .. } if note.is_empty() => {
                say!(language, "사람이 직접 확인했습니다.", "Checked by hand.")
            }
            Self::Manual { note, .. } => say!(language, "직접 확인: {note}", "Checked by hand: {note}"),
        }
    }
}

pub fn local_day(time: &str) -> String {
    local(time, "%F")
}

pub fn local_time(time: &str) -> String {
    local(time, "%F %H:%M %:z")
}

fn local(time: &str, format: &str) -> String {
    let zoned = time.parse::<jiff::Timestamp>().map(|time| time.to_zoned_datetime(jiff::tz::TimeZone::system()));
    zoned.map_or_else(|_| time.to_owned(), |zoned| zoned.strftime(format).to_string())
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Judged {
    pub verdict: Verdict,
    pub reason: Text,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ManualInput {
    /// `pass` or `fail`.
    pub verdict: Verdict,
    /// Needed for a fail, and for a pass against the engine's fail or error.
    #[serde(default)]
    pub note: String,
}

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ApprovalInput {
    /// Parts of the picture that may change. They apply to every screen of the case.
    #[serde(default)]
    pub masks: Vec<Rect>,
}

/// A recording of a case that a person approved.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Baseline {
    pub id: i64,
    pub heading: CaseHeading,
    pub environment: u32,
    #[schema(format = DateTime)]
    pub approved_at: String,
    pub masks: Vec<Rect>,
    /// Its last screen.
    pub screenshot: Option<Screenshot>,
    /// False once the case has been reworded or its environment has changed.
    pub in_force: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BaselinePage {
    pub total: u32,
    /// Newest first.
    pub baselines: Vec<Baseline>,
}

/// How one screen of a result differs from the approved one.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Drift {
    pub was: Option<Screenshot>,
    pub now: Option<Screenshot>,
    /// The first 200.
    pub changes: Vec<Change>,
    pub total_changes: u32,
    /// Where the pixels differ. They are compared only for a case that may be about looks.
    pub regions: Vec<Rect>,
}

/// A line of the screen that only one side has.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Change {
    /// It is on the new screen; otherwise on the approved one.
    pub added: bool,
    pub text: String,
    pub rect: Option<Rect>,
}

/// A case's newest result in one environment.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Standing {
    pub run: i64,
    pub case: RunCase,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct StandingPage {
    pub total: u32,
    pub cases: Vec<Standing>,
}
