//! Reads the sheets that testers have, as they stand.
//!
//! A file becomes one grid of shown text per tab (`file`). Tables are found in each grid and their columns given
//! roles (`layout`), rows are gathered into cases (`cases`) and cells are split into items (`items`).
//! One bad row never fails an import: whatever is left out is listed in [`Sheet::skipped`].

mod cases;
mod changes;
pub mod copy;
mod data;
mod error;
mod file;
mod flat;
pub mod google;
mod grid;
mod identity;
mod items;
mod layout;
pub mod limits;
mod mapping;
mod recorded;
mod sheet;
mod tabs;
mod words;

pub use changes::*;
pub use data::*;
pub use error::*;
pub use flat::*;
pub use mapping::*;
pub use sheet::*;

/// Reads a workbook, a CSV or TSV file, or pasted cells. The format is told by content.
///
/// A readable file without any case is no error: its [`Sheet`] says what was skipped, so that the user can correct
/// the `mapping`.
pub fn read(bytes: &[u8], mapping: &Mapping) -> Result<Sheet, SheetError> {
    let budget = limits::Budget::default();
    let grids = file::grids(bytes, &budget)?;
    let sheet = tabs::read(&grids, mapping, &budget)?;
    let data = data::tabs(&grids, &sheet);
    if sheet.cases.iter().all(|case| data.iter().all(|table| case.tab.as_ref() != Some(&table.name))) {
        return Ok(Sheet { data, ..sheet });
    }
    // A data tab with a column for the expected result reads like cases.
    let mut mapping = mapping.clone();
    mapping.tabs.retain(|choice| data.iter().all(|table| choice.tab.as_ref() != Some(&table.name)));
    mapping.tabs.extend(data.iter().map(|table| TabChoice {
        tab: Some(table.name.clone()),
        include: Some(false),
        header_row: None,
    }));
    Ok(Sheet { data, ..tabs::read(&grids, &mapping, &limits::Budget::default())? })
}
