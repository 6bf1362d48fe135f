//! What the judge concludes from a trace.

use serde::{Deserialize, Serialize};

use crate::{Finding, Reason, Rect};

/// Ordered by how much it needs a person's attention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Fail,
    Error,
    NeedsReview,
    Pass,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    pub reason: Reason,
    /// One for each claim of the plan, in order.
    pub claims: Vec<ClaimResult>,
    pub judge_version: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClaimResult {
    pub outcome: Outcome,
    pub observed: Finding,
    /// Where to look.
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Holds,
    Violated,
    Unknown,
    /// A note, which does not count.
    Unchecked,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// Index into the trace's screens.
    pub screen: usize,
    /// In page coordinates.
    pub rect: Rect,
}
