use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Text;

/// The rows for which a sheet's cases are repeated. A case takes the table that has its `{{column}}`.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DataRows {
    pub tables: Vec<DataTable>,
    pub options: DataOptions,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct DataTable {
    /// The tab's or the file's.
    pub name: String,
    pub is_a_file: bool,
    pub columns: Vec<String>,
    /// The first 200. The added ones come last.
    pub rows: Vec<Vec<String>>,
    pub total: u32,
    /// How many of them were added in the studio.
    pub added: u32,
    /// How many of the sheet's own cases are repeated for it.
    pub cases: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DataOptions {
    /// This routine is run by itself for each row too, as cases after the sheet's own.
    pub routine: Option<String>,
    /// The least time from the start of one data row to the start of the next, up to an hour.
    #[serde(default)]
    pub interval_seconds: f64,
}

/// A row at the edge of what a field takes. Nothing runs it until it is added.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BoundaryRow {
    /// The table's first row, with one column changed.
    pub values: BTreeMap<String, String>,
    pub column: String,
    pub why: Text,
}
