use rowcall_core::{Language, Say};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{CaseHeading, Decision, RunModel, Tested, Text, mirror};

mirror!(Verdict = rowcall_core::Verdict { Fail, Error, NeedsReview, Pass });
mirror!(
    /// `blocked`: a stage failed. `aborted`: the run could not go on, and its `problem` says why. `interrupted`: Rowcall ended in mid-run.
    RunState = rowcall_store::RunState { Queued, Running, Finished, Stopped, Blocked, Aborted, Interrupted }
);

impl Say for Verdict {
    fn say(&self, language: Language) -> String {
        let (korean, english) = match self {
            Self::Pass => ("통과", "pass"),
            Self::Fail => ("실패", "fail"),
            Self::NeedsReview => ("검토 필요", "needs review"),
            Self::Error => ("오류", "error"),
        };
        language.pick(korean, english).into()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Run {
    pub id: i64,
    pub project: i64,
    pub sheet: i64,
    pub state: RunState,
    pub url: String,
    pub environment: u32,
    /// As it was then. Absent for the project's own.
    pub environment_name: Option<String>,
    /// How many cases it set out to run.
    pub cases: u32,
    /// How many more were asked for, and left out because they may write.
    pub skipped: u32,
    pub totals: Totals,
    /// How many of the passes are by approval.
    pub by_approval: u32,
    /// How many of the verdicts are a person's.
    pub by_hand: u32,
    /// How many cases were done before it was resumed.
    pub earlier_cases: u32,
    /// How long those took.
    pub earlier_millis: i64,
    pub problem: Option<Text>,
    /// What is worth knowing and changes no verdict.
    pub notices: Vec<Text>,
    /// Absent for a run from before playbooks had versions.
    pub tested: Option<Tested>,
    /// Absent if it used none.
    pub model: Option<RunModel>,
    #[schema(format = DateTime)]
    pub created_at: String,
    #[schema(format = DateTime)]
    pub started_at: Option<String>,
    #[schema(format = DateTime)]
    pub finished_at: Option<String>,
    /// The id of its newest event, or 0. What the run says here already counts that event.
    pub last_event: i64,
}

/// How many cases have each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Totals {
    pub pass: u32,
    pub fail: u32,
    pub needs_review: u32,
    pub error: u32,
}

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RunInput {
    /// The keys of the cases to run. When absent, every case that is neither hidden nor struck.
    pub cases: Option<Vec<String>>,
    /// In place of `cases`: those whose newest result in the environment is a fail or an error.
    #[serde(default)]
    pub failed: bool,
    /// The project's own when absent.
    pub environment: Option<u32>,
    /// Leaves out the stages before the one with this name.
    pub from_stage: Option<String>,
}

/// What became of one sheet when all were asked to run: a run, or why there is none.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SheetStart {
    pub sheet: i64,
    pub run: Option<Run>,
    pub problem: Option<Text>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RunPage {
    pub total: u32,
    /// Newest first.
    pub runs: Vec<Run>,
}

/// A case of a run. Until it has run, it has no verdict, reason or time.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct RunCase {
    /// Its place in the run, from 0.
    pub position: u32,
    pub heading: CaseHeading,
    pub verdict: Option<Verdict>,
    pub reason: Option<Text>,
    pub millis: Option<u64>,
    /// Present where the verdict is not the engine's.
    pub decision: Option<Decision>,
    /// Since when it has gone wrong in just this way, if earlier runs did too.
    #[schema(format = DateTime)]
    pub since: Option<String>,
}

/// What several cases of a run went wrong by.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Cause {
    /// The position of the first of them, by which the list of cases is filtered.
    pub id: u32,
    pub text: Text,
    /// The worst of theirs.
    pub verdict: Verdict,
    pub cases: u32,
}

/// What a lane's browser shows.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct LanePicture {
    pub lane: u32,
    /// In Base64.
    pub jpeg: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Comparison {
    /// How many cases have the same verdict in both runs.
    pub same: u32,
    /// How many have not.
    pub total: u32,
    /// Those that got worse, then those that got better, then those that only one run judged.
    pub cases: Vec<Compared>,
}

/// One case in two runs. A side is absent if the case was not in that run.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Compared {
    pub before: Option<RunCase>,
    pub after: Option<RunCase>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RunCasePage {
    pub total: u32,
    pub cases: Vec<RunCase>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RunCaseFilter {
    pub verdict: Option<Verdict>,
    /// Fail, error, needs review, pass, then the cases that have not run. Otherwise they come in the sheet's order.
    pub trouble_first: Option<bool>,
    /// The id of a cause that they share.
    pub cause: Option<u32>,
}

/// One entry of a run's log. `run_finished` is always the last, however the run ended.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum RunEvent {
    RunStarted {
        #[schema(format = DateTime)]
        at: String,
    },
    CaseStarted {
        position: u32,
        lane: u32,
        heading: CaseHeading,
        /// How many steps the case has.
        steps: u32,
    },
    StepFinished {
        position: u32,
        /// From 0.
        step: u32,
    },
    CaseFinished {
        case: RunCase,
        /// The run's totals so far, this case included.
        totals: Totals,
    },
    /// It is among the run's notices too.
    Notice {
        text: Text,
    },
    RunFinished {
        state: RunState,
        problem: Option<Text>,
    },
}
