//! Tables of data rows: a header of names, and under it the values that cases take as `{{name}}`.

use std::collections::{BTreeMap, HashSet};

use rowcall_core::text::squash;
use rowcall_core::{Case, placeholder};
use serde::{Deserialize, Serialize};

use crate::grid::{Grid, Row, Strike};
use crate::limits::Budget;
use crate::{Sheet, SheetError, file, identity};

/// A title or a remark may stand above the header.
const ROWS_ABOVE_A_HEADER: usize = 10;
const DATA_TABS: [&str; 2] = ["data", "데이터"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DataTable {
    pub name: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl DataTable {
    /// The first tab of a file that holds nothing else. Its header is the first row that is as full as most are.
    pub fn read(name: String, bytes: &[u8]) -> Result<Self, SheetError> {
        let grids = file::grids(bytes, &Budget::default())?;
        let Some(grid) = grids.iter().find(|grid| !grid.hidden && !grid.rows.is_empty()) else {
            return Ok(Self::default());
        };
        let widths = || grid.rows.iter().map(|row| row.line().own_cells().count());
        let mut sorted: Vec<usize> = widths().collect();
        sorted.sort_unstable();
        let usual = sorted[sorted.len() / 2];
        let header = widths().take(ROWS_ABOVE_A_HEADER).position(|width| width >= usual).unwrap_or_default();
        // In a text file, that is what a comma within a value comes to.
        let last = grid.rows[header].cells.last().filter(|_| grid.name.is_none()).map_or(u32::MAX, |cell| cell.column);
        let below = &grid.rows[header + 1..];
        let spills = below.iter().find(|row| row.cells.iter().any(|cell| cell.column > last)).map(|row| row.number);
        let is_broken = grid.broken.iter().map(|(row, _)| *row).find(|row| *row > grid.rows[header].number);
        match spills.or(is_broken) {
            Some(row) => Err(SheetError::BadDataRow { row }),
            None => Ok(Self { name, ..Self::under(grid, header) }),
        }
    }

    /// Rows that are hidden or struck out are left out, as such cases are.
    fn under(grid: &Grid, header: usize) -> Self {
        let headers: Vec<_> = grid.rows[header].line().own_cells().collect();
        let repeats_the_header = |row: &Row| {
            row.cells.iter().map(|cell| &cell.text).eq(grid.rows[header].cells.iter().map(|cell| &cell.text))
        };
        let is_in_use = |row: &&Row| {
            !row.hidden && !repeats_the_header(row) && !row.cells.iter().all(|cell| cell.strike == Strike::Whole)
        };
        let values = |row: &Row| {
            headers
                .iter()
                .map(|header| row.line().at(header.column).map_or(String::new(), |cell| cell.text.to_string()))
                .collect()
        };
        let name = |text: &str| placeholder::whole(text.trim()).unwrap_or(text.trim()).to_owned();
        Self {
            name: grid.name.clone().unwrap_or_default(),
            columns: headers.iter().map(|header| name(&header.text)).collect(),
            rows: grid.rows[header + 1..].iter().filter(is_in_use).map(values).collect(),
        }
    }

    /// How many of the case's placeholders are its columns.
    pub fn serves(&self, case: &Case) -> usize {
        names(case).filter(|name| self.columns.iter().any(|column| squash(column) == *name)).count()
    }

    /// The copy of a case for the row at this index. A whole number is written into its sentences, where it may be a count.
    pub fn copy(&self, case: &Case, index: usize) -> Case {
        let values: BTreeMap<String, String> =
            self.columns.iter().cloned().zip(self.rows[index].iter().cloned()).collect();
        let number = |name: &str| {
            let (_, value) = values.iter().find(|(column, _)| squash(column) == squash(name))?;
            value.parse::<u32>().is_ok_and(|number| number.to_string() == *value).then(|| value.clone())
        };
        let mut copy = case.clone();
        copy.expected.iter_mut().for_each(|item| item.text = placeholder::fill(&item.text, number));
        (copy.data_row, copy.values) = (Some(index as u32 + 1), values);
        Case { hash: identity::hash(&copy), ..copy }
    }
}

fn names(case: &Case) -> impl Iterator<Item = String> {
    case.items().flat_map(|item| placeholder::names(&item.text)).map(squash)
}

/// A tab is data if the other tabs' cases name its columns, and it has no cases or is called so.
pub(crate) fn tabs(grids: &[Grid], sheet: &Sheet) -> Vec<DataTable> {
    let named: HashSet<(&Option<String>, String)> =
        sheet.cases.iter().flat_map(|case| names(case).map(|name| (&case.tab, name))).collect();
    let table = |grid: &Grid| {
        let has_cases = sheet.tables.iter().any(|table| table.tab == grid.name && table.cases > 0);
        let is_called_so =
            grid.name.as_ref().is_some_and(|name| DATA_TABS.iter().any(|word| name.to_lowercase().contains(word)));
        let is_named = |text: &str| named.iter().any(|(tab, name)| **tab != grid.name && *name == squash(text));
        let mut rows = grid
            .rows
            .iter()
            .take(ROWS_ABOVE_A_HEADER)
            .filter(|_| is_called_so || !has_cases && !grid.hidden && is_a_table(grid));
        Some(DataTable::under(grid, rows.position(|row| row.cells.iter().any(|cell| is_named(&cell.text)))?))
    };
    grids.iter().filter(|_| !named.is_empty()).filter_map(table).filter(|table| !table.rows.is_empty()).collect()
}

/// A cover page has a "Name" or a "Date" too, down its side or below its title.
fn is_a_table(grid: &Grid) -> bool {
    let width = |row: &Row| row.line().own_cells().count();
    grid.rows.first().is_some_and(|header| grid.rows.iter().all(|row| width(row) <= width(header)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, &'static str> {
        let table = DataTable::read(String::new(), text.as_bytes()).map_err(|error| error.code())?;
        Ok([table.columns].into_iter().chain(table.rows).map(|row| row.join("|")).collect::<Vec<_>>().join(" / "))
    }

    #[test]
    fn a_title_and_a_repeated_header_are_no_rows_and_a_value_that_spills_is_refused() {
        let clean = Ok("name|zip|city / Ann|1|Ulm / Bo|2|".to_owned());
        assert_eq!(read("name,zip,city\nAnn,1,Ulm\nBo,2,\n"), clean);
        assert_eq!(read("Customers,March\nname,zip,city\nAnn,1,Ulm\nname,zip,city\nBo,2,\n"), clean);
        assert_eq!(read("name,zip\nBo,2\nLee, Ann,1\nCy,3\n"), Err("bad_data_row"));
    }
}
