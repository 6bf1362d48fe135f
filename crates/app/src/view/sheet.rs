use rowcall_core::{Language, Say};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Case, CaseHeading, Overrides, Run, Text, Totals, mirror};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Sheet {
    pub id: i64,
    pub project: i64,
    pub name: String,
    pub origin: Origin,
    /// When its content was last read from the file or fetched from Google.
    #[schema(format = DateTime)]
    pub imported_at: String,
    pub counts: Counts,
    pub last_run: Option<Run>,
    /// Each case's newest result in each environment.
    pub standing: Totals,
    /// Why it could not be loaded the last time.
    pub problem: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Origin {
    File { name: String },
    Pasted,
    Google { link: String, linked_tab_only: bool },
}

/// `ready`, `unread`, `manual` and `flagged` add up to `cases`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Counts {
    pub cases: u32,
    /// Every sentence was understood.
    pub ready: u32,
    /// Some words were not understood.
    pub unread: u32,
    /// A person must judge some of it.
    pub manual: u32,
    /// Hidden or struck, and so not run by default.
    pub flagged: u32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SheetDetail {
    pub sheet: Sheet,
    pub mapping: Mapping,
    pub overrides: Overrides,
    pub layout: Layout,
}

/// What adding a sheet would give.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Preview {
    pub counts: Counts,
    pub layout: Layout,
    /// The first 50.
    pub cases: Vec<Case>,
}

/// Where the cases were found, and an account of everything else in the file.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Layout {
    pub tables: Vec<Table>,
    pub skipped: Vec<Skipped>,
    /// Things to know, such as duplicates and broken formulas.
    pub notes: Vec<Text>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Table {
    /// Absent in a text file.
    pub tab: Option<String>,
    /// From 1; 0 when the table has no header.
    pub header_row: u32,
    pub columns: Vec<Column>,
    pub cases: u32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Column {
    pub letter: String,
    /// Unique within the table.
    pub header: String,
    /// The first few different values, shortened.
    pub samples: Vec<String>,
    pub role: ColumnRole,
}

mirror!(
    /// `scenario` is a whole Given/When/Then in one cell, `role` is who is signed in, and `result` is a recorded result.
    #[derive(schemars::JsonSchema)]
    ColumnRole = rowcall_sheet::ColumnRole {
        Id, Title, Category, Precondition, StepNumber, Steps, Data, Expected, Scenario, Role, Priority, Environment,
        Result, Note, Ignored,
    }
);

/// A tab or a run of rows that gave no case.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Skipped {
    pub tab: Option<String>,
    /// Absent when the whole tab was skipped.
    pub rows: Option<Rows>,
    pub reason: Text,
    /// How the first of the rows begins.
    pub text: String,
}

/// From 1, ends included.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Rows {
    pub first: u32,
    pub last: u32,
}

/// The user's corrections to the reader's guesses. An empty one corrects nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Mapping {
    #[serde(default)]
    #[schema(required)]
    pub columns: Vec<ColumnChoice>,
    #[serde(default)]
    #[schema(required)]
    pub tabs: Vec<TabChoice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ColumnChoice {
    /// Absent for a text file, or to mean every tab.
    pub tab: Option<String>,
    /// As the table's column has it.
    pub header: String,
    pub role: ColumnRole,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TabChoice {
    /// Absent for a text file.
    pub tab: Option<String>,
    /// `false` leaves the tab out; `true` reads it though it is hidden or looks like a bug list.
    pub include: Option<bool>,
    /// The row that holds the headers, from 1. 0 says that the table has none.
    pub header_row: Option<u32>,
}

/// What is absent stays as it is.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SheetUpdate {
    pub name: Option<String>,
    pub mapping: Option<Mapping>,
    pub overrides: Option<Overrides>,
}

/// A sheet after an import or a new mapping, and what that did to its cases.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SheetChange {
    pub detail: SheetDetail,
    pub added: CaseList,
    /// Reworded cases, as they are now. Their history starts anew.
    pub changed: CaseList,
    pub removed: CaseList,
    pub unchanged: u32,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CaseList {
    pub total: u32,
    /// The first 200.
    pub cases: Vec<CaseHeading>,
}

impl Say for ColumnRole {
    fn say(&self, language: Language) -> String {
        rowcall_sheet::ColumnRole::from(*self).say(language)
    }
}
