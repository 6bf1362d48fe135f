//! What each column is for, and the user's corrections to the reader's guesses.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColumnRole {
    Id,
    Title,
    Category,
    Precondition,
    /// Numbers the steps when each has its own row.
    StepNumber,
    Steps,
    Data,
    Expected,
    /// A whole Given/When/Then scenario in one cell.
    Scenario,
    /// Who is signed in.
    Role,
    Priority,
    Environment,
    /// Pass or fail, as a person recorded it.
    Result,
    Note,
    Ignored,
}

/// The default corrects nothing. Columns are named by header, so corrections outlive moved rows and columns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mapping {
    pub columns: Vec<ColumnChoice>,
    pub tabs: Vec<TabChoice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnChoice {
    /// Absent for a text file, or to mean every tab.
    #[serde(default)]
    pub tab: Option<String>,
    /// As in [`Column::header`](crate::Column::header).
    pub header: String,
    pub role: ColumnRole,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TabChoice {
    /// Absent for a text file.
    pub tab: Option<String>,
    /// `false` leaves the tab out; `true` reads it though it is hidden or looks like a bug list.
    pub include: Option<bool>,
    /// The 1-based row that holds the headers. 0 says that the table has none.
    pub header_row: Option<u32>,
}
