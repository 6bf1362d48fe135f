//! A case with plain lists of text, as `rowcall import --json` prints it.

use rowcall_core::{Case, Flag, Item, Recorded};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FlatCase<'a> {
    pub tab: Option<&'a str>,
    pub row: u32,
    pub id: Option<&'a str>,
    pub hash: &'a str,
    pub title: Option<&'a str>,
    pub category: &'a [String],
    pub precondition: Vec<&'a str>,
    pub steps: Vec<&'a str>,
    pub data: Vec<&'a str>,
    pub expected: Vec<&'a str>,
    /// The step of each data item, when the sheet ties any of them to one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub data_step: Vec<Option<u32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub expected_step: Vec<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub environment: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'a str>,
    pub recorded_raw: &'a [String],
    pub recorded_result: Option<Recorded>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub flags: &'a [Flag],
}

impl<'a> From<&'a Case> for FlatCase<'a> {
    fn from(case: &'a Case) -> Self {
        Self {
            tab: case.tab.as_deref(),
            row: case.row,
            id: case.id.as_deref(),
            hash: &case.hash,
            title: case.title.as_deref(),
            category: &case.category,
            precondition: texts(&case.precondition),
            steps: texts(&case.steps),
            data: texts(&case.data),
            expected: texts(&case.expected),
            data_step: ties(&case.data),
            expected_step: ties(&case.expected),
            role: case.role.as_deref(),
            priority: case.priority.as_deref(),
            environment: case.environment.as_deref(),
            note: case.note.as_deref(),
            recorded_raw: &case.recorded_raw,
            recorded_result: case.recorded_result,
            flags: &case.flags,
        }
    }
}

fn texts(items: &[Item]) -> Vec<&str> {
    items.iter().map(|item| item.text.as_str()).collect()
}

fn ties(items: &[Item]) -> Vec<Option<u32>> {
    if items.iter().any(|item| item.step.is_some()) { items.iter().map(|item| item.step).collect() } else { Vec::new() }
}
