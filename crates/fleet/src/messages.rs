//! What host and workers say to each other. A case is known by its key, which outlasts a restart of the host.

use std::collections::BTreeMap;

use rowcall_core::{Job, Notice, Reason, RunSettings};
use rowcall_engine::Memory;
use serde::{Deserialize, Serialize};

/// The one thing about a run that is not sealed.
#[derive(Serialize, Deserialize)]
pub struct Call {
    pub version: String,
    pub circle: String,
    pub tags: Vec<String>,
}

/// All that a run's cases share.
#[derive(Serialize, Deserialize)]
pub struct Briefing {
    pub settings: RunSettings,
    pub memory: Memory,
    /// Those that steps may attach, in Base64.
    pub files: BTreeMap<String, String>,
}

/// A case, with the rows that continue it.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub cases: Vec<(String, Job)>,
    pub may_write: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    Started {
        case: String,
        lane: String,
    },
    Step {
        case: String,
        step: usize,
    },
    /// The object holds its result.
    Finished {
        case: String,
        object: String,
    },
    Notice(Notice),
    /// Its clean-ups are over too.
    Done {
        order: String,
    },
    /// Another worker began it, and it may have written.
    Interrupted {
        order: String,
    },
    /// The worker cannot go on with this run.
    GaveUp {
        worker: String,
        name: String,
        reason: Reason,
    },
}
