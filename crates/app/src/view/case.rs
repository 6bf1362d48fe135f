use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{ByModel, Decision, Interpreted, Text, Verdict, mirror};

/// What tells one case from another in a list.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct CaseHeading {
    /// Names the case within its sheet. It stays when the row moves, and changes when the case is reworded.
    pub key: String,
    /// The sheet's own id, which may be missing or repeated.
    pub id: Option<String>,
    /// The title, or else the case's first sentence.
    pub title: String,
    pub tab: Option<String>,
    pub row: u32,
    /// For a case that is repeated for each data row: which one, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data_row: Option<u32>,
    /// Outermost first.
    pub category: Vec<String>,
}

/// A row of a sheet, with each sentence beside how it was read.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Case {
    pub heading: CaseHeading,
    pub role: Option<String>,
    pub priority: Option<String>,
    pub environment: Option<String>,
    pub note: Option<String>,
    /// What a person wrote down as the result. It never influences a verdict.
    pub recorded_result: Option<Recorded>,
    /// A flagged case runs only when it is asked for.
    pub flags: Vec<Flag>,
    /// The earlier row that says the same.
    pub duplicate_of: Option<CaseHeading>,
    /// By the rules alone.
    pub readiness: Readiness,
    pub interpreted: Option<Interpreted>,
    pub precondition: Vec<Sentence>,
    pub steps: Vec<Sentence>,
    pub data: Vec<Sentence>,
    pub expected: Vec<Sentence>,
    pub last_result: Option<CaseRun>,
}

/// `ready`: every sentence was understood. `unread`: some words were not. `manual`: a person must judge some of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Readiness {
    Ready,
    Manual,
    Unread,
}

/// One item of a cell.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Sentence {
    /// Such as `F5`.
    pub cell: String,
    pub text: String,
    /// The steps or checks that it became. There are none for data, or for a line that belongs to the one above.
    pub readings: Vec<Reading>,
    /// The words of `text` that were not understood.
    pub unread: Vec<String>,
    /// A wording that would run.
    pub rewrite: Option<Text>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Reading {
    pub kind: ReadingKind,
    pub text: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_model: Option<ByModel>,
    /// A person's answer or a routine's proof, and not the sheet's own words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taught: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReadingKind {
    Step,
    Check,
    Assumed,
    Note,
    Vague,
    OffScreen,
    Unread,
}

mirror!(Recorded = rowcall_core::Recorded { Pass, Fail, Blocked, NotRun });
mirror!(Flag = rowcall_core::Flag { Hidden, Struck });

/// How one case came out in one run.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CaseRun {
    pub run: i64,
    /// The case's place in that run, from 0.
    pub position: u32,
    pub verdict: Verdict,
    pub reason: Text,
    pub decision: Option<Decision>,
    pub millis: u64,
    #[schema(format = DateTime)]
    pub finished_at: String,
}

#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CaseFilter {
    /// Words that the case's id, title, category or sentences must all hold.
    pub search: Option<String>,
    pub readiness: Option<Readiness>,
    /// The verdict of the case's last result.
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// How many to skip.
    pub offset: Option<u32>,
    /// 100 when absent, and at most 500.
    pub limit: Option<u32>,
    #[serde(skip)]
    #[param(ignore)]
    is_whole: bool,
}

impl Paging {
    /// No request over HTTP can ask for this.
    pub const WHOLE: Self = Self { offset: None, limit: None, is_whole: true };

    pub(crate) fn offset(self) -> u32 {
        self.offset.unwrap_or(0)
    }

    pub(crate) fn limit(self) -> u32 {
        if self.is_whole { u32::MAX } else { self.limit.unwrap_or(100).min(500) }
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CasePage {
    /// How many cases match the filter.
    pub total: u32,
    pub cases: Vec<Case>,
}

impl CaseHeading {
    /// The least that tells a tester which case it is.
    pub fn name(&self) -> String {
        let data_row = self.data_row.map(|row| format!(" #{row}")).unwrap_or_default();
        self.id.as_ref().map_or_else(|| self.title.clone(), |id| format!("{id}{data_row}"))
    }
}
