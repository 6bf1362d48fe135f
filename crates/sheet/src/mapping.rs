//! What each column is for, and the user's corrections to the reader's guesses.

use rowcall_core::{Language, Say};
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

impl Say for ColumnRole {
    fn say(&self, language: Language) -> String {
        let (korean, english) = match self {
            Self::Id => ("ID", "id"),
            Self::Title => ("제목", "title"),
            Self::Category => ("분류", "category"),
            Self::Precondition => ("사전 조건", "precondition"),
            Self::StepNumber => ("절차 번호", "step number"),
            Self::Steps => ("절차", "steps"),
            Self::Data => ("테스트 데이터", "test data"),
            Self::Expected => ("기대 결과", "expected result"),
            Self::Scenario => ("시나리오", "scenario"),
            Self::Role => ("역할", "role"),
            Self::Priority => ("우선순위", "priority"),
            Self::Environment => ("환경", "environment"),
            Self::Result => ("결과", "result"),
            Self::Note => ("비고", "note"),
            Self::Ignored => ("사용 안 함", "ignored"),
        };
        language.pick(korean, english).into()
    }
}
