use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{CaseHeading, Text, mirror};

mirror!(Verdict = rowcall_core::Verdict { Fail, Error, NeedsReview, Pass });
mirror!(
    /// `aborted`: the run could not go on, and its `problem` says why. `interrupted`: Rowcall ended in mid-run.
    RunState = rowcall_store::RunState { Queued, Running, Finished, Stopped, Aborted, Interrupted }
);

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Run {
    pub id: i64,
    pub project: i64,
    pub sheet: i64,
    pub state: RunState,
    pub url: String,
    /// How many cases it set out to run.
    pub cases: u32,
    pub totals: Totals,
    pub problem: Option<Text>,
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
    RunFinished {
        state: RunState,
        problem: Option<Text>,
    },
}
