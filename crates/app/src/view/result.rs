use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Baseline, ByModel, CaseHeading, Decision, Judged, Reading, Text, Usage, Verdict, mirror};

/// A verdict with its evidence.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CaseResult {
    pub run: i64,
    pub sheet: i64,
    pub position: u32,
    pub heading: CaseHeading,
    pub verdict: Verdict,
    pub reason: Text,
    /// Present where the verdict is not the engine's.
    pub decision: Option<Decision>,
    /// What the engine had said, where there is a decision and the case ran.
    pub judged: Option<Judged>,
    /// The approval that the case has now, in the environment as this run had it.
    pub baseline: Option<Baseline>,
    /// The case's entry in the golden set, in this environment.
    pub golden: Option<super::GoldenCase>,
    /// Of the playbook that it ran with.
    pub version: Option<u32>,
    /// Equal for results that went wrong in the same way.
    pub fingerprint: Option<String>,
    /// Since when it has had that fingerprint, if earlier runs did too.
    #[schema(format = DateTime)]
    pub since: Option<String>,
    /// Why this result cannot be approved. Absent when it can.
    pub approval_bar: Option<Text>,
    /// It is held for what a model made of it, and that can be accepted.
    pub can_accept: bool,
    /// The calls that this run made about the case.
    pub usage: Option<Usage>,
    /// It ran, but is too old to have kept its claims, steps and screenshots.
    pub evidence_removed: bool,
    pub millis: u64,
    #[schema(format = DateTime)]
    pub finished_at: String,
    /// The user name of the account that the case ran as.
    pub user: Option<String>,
    pub claims: Vec<ClaimResult>,
    /// Preconditions that were taken as true and not checked.
    pub assumed: Vec<Source>,
    pub steps: Vec<StepResult>,
    /// In the order in which they were taken.
    pub screenshots: Vec<Screenshot>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ResultOptions {
    /// Adds a drawing of each screen of which no screenshot was taken.
    pub drawn: Option<bool>,
}

/// The tester's words, and the cell that holds them.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Source {
    pub cell: String,
    pub text: String,
}

/// One clause of the expected result beside what was seen.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ClaimResult {
    pub cell: String,
    pub expected: String,
    pub reading: Reading,
    pub outcome: Outcome,
    pub observed: Text,
    pub place: Option<Place>,
}

mirror!(
    /// `unchecked` is a note, which does not count.
    Outcome = rowcall_core::Outcome { Holds, Violated, Unknown, Unchecked }
);

/// Where to look.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Place {
    /// Index into the result's screenshots.
    pub screenshot: u32,
    /// Absent when the place lies outside the picture.
    pub rect: Option<Rect>,
}

/// In the picture's pixels, and within its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Screenshot {
    /// The picture's path on this server.
    pub src: String,
    /// It is an SVG drawn from the recorded text and boxes, not a JPEG.
    pub drawn: bool,
    pub width: i32,
    pub height: i32,
    /// The address of the page that it shows.
    pub page_url: String,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct StepResult {
    pub phase: Phase,
    /// Absent for what Rowcall does by itself, such as opening the first page.
    pub source: Option<Source>,
    pub reading: Text,
    pub by_model: Option<ByModel>,
    pub state: StepState,
    pub millis: Option<u64>,
    /// The page's address after the step.
    pub page_url: Option<String>,
    /// Index into the result's screenshots of the screen after the step, when one was taken.
    pub screenshot: Option<u32>,
    /// The element that the step acted on.
    pub target: Option<Place>,
    pub requests: Vec<Request>,
    pub console_errors: Vec<String>,
}

/// `setup` reaches the precondition; `afterwards` loads the data anew to see what was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Setup,
    Step,
    Afterwards,
}

/// `stopped` is the step at which the case stopped; the result's reason says why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum StepState {
    Done,
    Stopped,
    NotRun,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Request {
    pub method: String,
    pub url: String,
    /// Absent when no answer came.
    pub status: Option<u16>,
    /// The network failed, or the status is 400 or more.
    pub broken: bool,
    /// The step did not start it: polling, a beacon, a stream.
    pub background: bool,
}
