//! A test case as the sheet has it, before any sentence is understood.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Case {
    /// Absent in text files.
    pub tab: Option<String>,
    /// The 1-based row where the case starts.
    pub row: u32,
    /// The sheet's own id. It may be missing or repeated, so it is no key.
    pub id: Option<String>,
    /// Identifies what the case tests: it ignores position, recorded results and notes.
    pub hash: String,
    pub title: Option<String>,
    /// Outermost first.
    pub category: Vec<String>,
    pub precondition: Vec<Item>,
    pub steps: Vec<Item>,
    pub data: Vec<Item>,
    pub expected: Vec<Item>,
    pub role: Option<String>,
    pub priority: Option<String>,
    pub environment: Option<String>,
    pub note: Option<String>,
    /// The result cells as a person filled them in.
    pub recorded_raw: Vec<String>,
    pub recorded_result: Option<Recorded>,
    pub flags: Vec<Flag>,
    /// The data row that this copy of the case is for, from 1.
    #[serde(skip_serializing_if = "is_default")]
    pub data_row: Option<u32>,
    /// That row, by column.
    #[serde(skip_serializing_if = "is_default")]
    pub values: BTreeMap<String, String>,
    /// Those of the project's that its words may be.
    #[serde(skip_serializing_if = "is_default")]
    pub callers: Vec<Caller>,
    /// It is in no sheet, and only runs this routine for a data row.
    #[serde(skip_serializing_if = "is_default")]
    pub routine: Option<String>,
}

/// A sentence that calls a routine. Its placeholders take the arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caller {
    pub sentence: String,
    pub routine: String,
}

impl Case {
    /// Its precondition, steps, data and expected result.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        [&self.precondition, &self.steps, &self.data, &self.expected].into_iter().flatten()
    }
}

/// One numbered item, bullet or line of a cell, without its marker.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    pub text: String,
    /// The cell's address within its tab, such as `F5`.
    pub cell: String,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: ItemKind,
    /// The step that the sheet ties this item to, as a 1-based position in `Case::steps`.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemKind {
    #[default]
    Main,
    /// A bullet under the main item before it: usually the copy or the values that the item speaks of.
    Detail,
    /// A `*` or `※` line.
    Note,
}

/// What a person wrote down as the result. It never influences a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recorded {
    Pass,
    Fail,
    Blocked,
    NotRun,
}

/// A sign that the author took the case out. Such a case is kept, and runs only when asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    Hidden,
    Struck,
}

/// The tester's words that a step or claim was read from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub cell: String,
    pub text: String,
}
