//! Repeats a sheet's cases for its data rows. Each copy is a case of its own from then on, with its own key and history.

use std::collections::{BTreeMap, BTreeSet};

use rowcall_core::Case;
use rowcall_core::text::squash;
use rowcall_sheet::limits::CASES;
use rowcall_sheet::{DataTable, Limit, Sheet};
use rowcall_store::blocking;
use serde::{Deserialize, Serialize};

use crate::error::TeachingError;
use crate::view::DataOptions;
use crate::{Catalog, Error, Result};

pub const ROWS_LIMIT: usize = 10_000;

/// What a sheet has besides its own data tabs. It may hold personal data, and is sealed.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Data {
    pub file: Option<DataTable>,
    /// Each belongs to the table that has exactly its columns.
    pub added: Vec<BTreeMap<String, String>>,
    pub options: DataOptions,
}

pub struct Repeated {
    pub table: DataTable,
    pub is_a_file: bool,
    pub added: usize,
    /// How many cases, or routines, are repeated for it.
    pub cases: usize,
}

pub async fn read_file(name: String, bytes: Vec<u8>) -> Result<DataTable> {
    let table = blocking(move || DataTable::read(name, &bytes)).await?;
    if table.rows.is_empty() { Err(TeachingError::NoRows.into()) } else { Ok(table) }
}

pub fn has_the_columns(table: &DataTable, row: &BTreeMap<String, String>) -> bool {
    row.keys().eq(table.columns.iter().collect::<BTreeSet<_>>())
}

pub fn repeat(sheet: &mut Sheet, data: &Data) -> Result<Vec<Repeated>> {
    let file = data.file.iter().cloned().map(|table| (table, true));
    let tables = file.chain(std::mem::take(&mut sheet.data).into_iter().map(|table| (table, false)));
    let mut tables = tables.map(|(table, is_a_file)| completed(table, is_a_file, data)).collect::<Result<Vec<_>>>()?;
    if tables.is_empty() {
        return if data.options.routine.is_some() { Err(TeachingError::NoRows.into()) } else { Ok(tables) };
    }
    let mut written = std::mem::take(&mut sheet.cases);
    written.extend(data.options.routine.clone().map(|name| Case {
        title: Some(name.clone()),
        routine: Some(name),
        ..Case::default()
    }));
    // Rows that continue each other are repeated together.
    for flow in written.chunk_by(|_, next| continues(next)) {
        let uses = |repeated: &&mut Repeated| {
            flow.iter().map(|case| repeated.table.serves(case) + usize::from(case.routine.is_some())).sum::<usize>()
        };
        let Some(repeated) = tables.iter_mut().rev().filter(|repeated| uses(repeated) > 0).max_by_key(uses) else {
            sheet.cases.extend_from_slice(flow);
            continue;
        };
        if sheet.cases.len() + flow.len() * repeated.table.rows.len() > CASES {
            return Err(Error::Sheet(Limit::Cases.into()));
        }
        repeated.cases += flow.len();
        for row in 0..repeated.table.rows.len() {
            sheet.cases.extend(flow.iter().map(|case| repeated.table.copy(case, row)));
        }
    }
    Ok(tables)
}

fn completed(mut table: DataTable, is_a_file: bool, data: &Data) -> Result<Repeated> {
    let mut names = BTreeSet::new();
    if let Some(name) = table.columns.iter().find(|column| !names.insert(squash(column))) {
        return Err(TeachingError::RepeatedColumn { name: name.clone() }.into());
    }
    let own = data.added.iter().filter(|row| has_the_columns(&table, row));
    let added: Vec<Vec<String>> =
        own.map(|row| table.columns.iter().map(|column| row[column].clone()).collect()).collect();
    table.rows.extend_from_slice(&added);
    if table.rows.len() > ROWS_LIMIT {
        return Err(TeachingError::TooManyRows.into());
    }
    Ok(Repeated { table, is_a_file, added: added.len(), cases: 0 })
}

fn continues(case: &Case) -> bool {
    !case.precondition.is_empty()
        && rowcall_lang::read(&Case { precondition: case.precondition.clone(), ..Case::default() }).continues
}

impl Catalog {
    /// A misspelt column would otherwise run nothing for the rows, and could still end with every case passed.
    pub(crate) fn require_use_of_data_file(&self) -> Result<()> {
        match self.data.iter().find(|repeated| repeated.is_a_file && repeated.cases == 0) {
            Some(unused) => Err(TeachingError::UnusedRows { columns: unused.table.columns.join(", ") }.into()),
            None => Ok(()),
        }
    }
}
