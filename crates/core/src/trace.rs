//! The recording of one case: all that the judge may know.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Activity, Finding, NodeId, Observation, Reason, Sight};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    /// Each distinct screen once. Steps refer to them by index.
    pub screens: Vec<Arc<Observation>>,
    /// How the first page was opened, and then the plan's setup steps.
    pub setup: Vec<StepRecord>,
    /// One for each step of the plan that ran to its end, in order.
    pub steps: Vec<StepRecord>,
    /// A fresh load of the app's data after the last step, when a claim is about what was saved.
    pub afterwards: Option<StepRecord>,
    /// Why the remaining steps did not run.
    pub stopped: Option<Reason>,
    /// Labels of the page that were put in quotes in the steps, after an attempt that had cut them in two.
    pub quoted_labels: Vec<String>,
    /// The browser's date, as `2027-01-31`.
    pub today: String,
    /// The address at which the project's URL ends up for this case's account.
    pub home: Option<String>,
    /// The user name of the account that the case ran as.
    pub user: Option<String>,
    /// The case wrote data and passed in an earlier run against this app.
    pub wrote_before: bool,
    /// The ids of the amendments that changed the steps, even those whose steps were changed again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub amended_by: Vec<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sights: Vec<Sight>,
    /// The routines that were called, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<CallRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CallRecord {
    pub routine: String,
    /// Of its step, among the setup and the steps.
    pub position: usize,
    pub writes: bool,
    /// What its check saw, if that showed the work to be done already. The routine was then skipped.
    pub already_there: Option<Finding>,
    pub outputs: BTreeMap<String, String>,
}

impl Trace {
    /// The opening of the first page, the setup and then the steps.
    pub fn records(&self) -> impl DoubleEndedIterator<Item = &StepRecord> {
        self.setup.iter().chain(&self.steps)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepRecord {
    pub before: usize,
    pub after: usize,
    /// The elements acted on. Opening a menu or a select on the way makes more than one; the last is the target.
    pub touches: Vec<Touch>,
    pub activity: Activity,
    pub millis: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Touch {
    /// The screen on which the element was found.
    pub screen: usize,
    pub node: NodeId,
    /// What was typed, chosen or attached there.
    pub entered: Option<String>,
}
