//! A playbook's versions and what guards them, and what a release decision rests on.

use rowcall_core::{Language, Say, say};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{CaseHeading, CaseList, Standing, Text, Totals, Verdict, local_day, mirror};

mirror!(VersionOrigin = rowcall_store::VersionOrigin { First, Edit, Import, Heal });
mirror!(GoldenOrigin = rowcall_store::GoldenOrigin { Confirmed, Demonstrated, Healed });
mirror!(
    /// Only a `target` can be healed.
    Breakage = rowcall_teach::Breakage { Data, Target, Claim }
);

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Versions {
    /// The number of the one in use.
    pub current: u32,
    pub total: u32,
    /// Newest first.
    pub versions: Vec<Version>,
    pub trial: Option<TrialReport>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Version {
    pub number: u32,
    /// The one that was in use when it was made.
    pub parent: Option<u32>,
    pub origin: VersionOrigin,
    #[schema(format = DateTime)]
    pub created_at: String,
    /// From its parent.
    pub diff: Diff,
}

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Diff {
    pub total: u32,
    /// The first 200.
    pub lines: Vec<DiffLine>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DiffLine {
    /// Otherwise it was removed.
    pub added: bool,
    pub text: Text,
}

#[derive(Clone, Copy, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct VersionChoice {
    pub version: u32,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ImportOptions {
    /// Adds the version without putting it to use, for a trial.
    pub candidate: Option<bool>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GoldenSet {
    pub in_force: u32,
    pub total: u32,
    /// Those in force first.
    pub cases: Vec<GoldenCase>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GoldenCase {
    pub id: i64,
    pub heading: CaseHeading,
    pub environment: u32,
    /// The one that is right.
    pub verdict: Verdict,
    pub origin: GoldenOrigin,
    #[schema(format = DateTime)]
    pub added_at: String,
    #[schema(format = DateTime)]
    pub retired_at: Option<String>,
    /// Absent where the verdict was given anew or taken back.
    pub retired_for: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Confirmation {
    /// When absent, every case of the run that passed or failed.
    pub position: Option<u32>,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Retirement {
    pub reason: String,
}

/// A golden case that a change would have turned.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Flip {
    /// It may be another of the project's, which calls a routine that would change.
    pub sheet: i64,
    pub golden: i64,
    pub heading: CaseHeading,
    pub was: Verdict,
    /// Absent if the case would no longer be read, or could not be run.
    pub becomes: Option<Verdict>,
    pub reason: Option<Text>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Heals {
    /// Up to 100 cases that have passed before and do not now.
    pub broken: Vec<Broken>,
    pub proposals: Vec<Heal>,
    /// Why a search found nothing for a case. Only in the reply to one.
    pub setbacks: Vec<Text>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Broken {
    pub result: Standing,
    pub breakage: Breakage,
}

/// With these changes, the first of its cases passed and no golden case flipped. The others stopped at the same step.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Heal {
    pub id: i64,
    pub cases: Vec<CaseHeading>,
    pub changes: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TrialInput {
    pub version: u32,
    pub share: Share,
}

/// The cases that run with the candidate. They are the same in every run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Share {
    /// From 1 to 99, by each case's hash.
    Percent { percent: u8 },
    /// Those with one of the values in a data row's column or, with no column, as a category or priority.
    Values { column: Option<String>, values: Vec<String> },
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct TrialReport {
    pub version: u32,
    pub share: Share,
    #[schema(format = DateTime)]
    pub started_at: String,
    /// How many of the sheet's cases it takes.
    pub cases: u32,
    /// From the version in use.
    pub diff: Diff,
    /// The engine's verdicts since it started.
    pub figures: Vec<Figures>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Figures {
    pub version: u32,
    pub totals: Totals,
    pub mean_millis: u64,
}

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignOffInput {
    /// Who signs, and for which release.
    #[serde(default)]
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SignOff {
    #[schema(format = DateTime)]
    pub at: String,
    pub note: String,
    /// The SHA-256 of the sheet's cases.
    pub content: String,
    /// Of the playbook.
    pub version: u32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Release {
    /// A sheet that has one cannot be signed off.
    pub open_questions: u32,
    pub sign_off: Option<SignOff>,
    /// Present once something has changed since the sign-off.
    pub reopened: Option<Reopened>,
    pub stages: Vec<StageView>,
    /// The sheet's priorities and categories, from which stages are made.
    pub values: Vec<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Reopened {
    pub added: CaseList,
    pub changed: CaseList,
    pub removed: CaseList,
    /// The cases are not as they were. With none listed, their order, ids or priorities differ.
    pub content: bool,
    pub playbook: Diff,
    /// A routine of another sheet has changed.
    pub shared_routines: bool,
}

/// A case belongs to the first stage that has its priority or one of its categories. The rest come after all stages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub name: String,
    pub values: Vec<String>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct StageView {
    pub stage: Stage,
    pub cases: u32,
}

/// What a run ran with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Tested {
    /// The SHA-256 of the sheet's cases.
    pub content: String,
    /// How many of them were neither hidden nor struck.
    pub sheet_cases: u32,
    /// Of the playbook.
    pub version: u32,
    /// The version that some of its cases were on trial with.
    pub trial: Option<u32>,
    pub staged: bool,
    pub on_fleet: bool,
    /// The sheet's newest then.
    pub sign_off: Option<SignOff>,
    pub matches_sign_off: bool,
}

impl Say for Tested {
    fn say(&self, language: Language) -> String {
        let (content, version) = (self.content.get(..12).unwrap_or_default(), self.version);
        let trial = self
            .trial
            .map(|trial| say!(language, ", 버전 {trial} 시범 운영", ", with version {trial} on trial"))
            .unwrap_or_default();
        let sign_off = match self.sign_off.as_ref().map(|sign_off| local_day(&sign_off.at)) {
            Some(day) if self.matches_sign_off => {
                say!(language, " {day}의 서명과 같습니다.", " It matches the sign-off of {day}.")
            }
            Some(day) => say!(language, " {day}의 서명과 다릅니다.", " It does not match the sign-off of {day}."),
            None => String::new(),
        };
        say!(
            language,
            "시트 내용 {content}, 플레이북 버전 {version}{trial}.{sign_off}",
            "Sheet content {content}, playbook version {version}{trial}.{sign_off}"
        )
    }
}
