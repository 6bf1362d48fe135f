//! TestLink's XML export, laid out as the table that it would be: a row for each case, then one for each step.

use super::xml::{self, Node};
use crate::SheetError;
use crate::grid::{Grid, GridBuilder, Strike, shown};
use crate::limits::{self, Budget};

/// Each column's header, and the element that fills it.
const COLUMNS: [(&str, &str); 9] = [
    ("Folder", ""),
    ("Title", ""),
    ("ID", "externalid"),
    ("Priority", "importance"),
    ("Preconditions", "preconditions"),
    ("Step number", "step_number"),
    ("Actions", "actions"),
    ("Expected results", "expectedresults"),
    ("Notes", "summary"),
];

pub(super) fn grid(bytes: &[u8], budget: &Budget) -> Result<Grid, SheetError> {
    let mut grid = GridBuilder::new(None, false, budget);
    let mut put = |row, column: usize, text: &str| grid.put(row, column as u32, shown(text), Strike::None);
    COLUMNS.iter().enumerate().try_for_each(|(column, (header, _))| put(1, column, header))?;

    let mut is_export = false;
    let mut suites = Vec::new();
    let mut row = 1;
    let mut text = String::new();
    let walked = xml::walk("the export", bytes, |node| {
        match node {
            Node::Open("testsuite", element) => suites.push(element.text("name").unwrap_or_default()),
            Node::Close("testsuite") => drop(suites.pop()),
            // JUnit reports have test cases too, but no steps.
            Node::Open("steps" | "preconditions", _) => (is_export, text) = (true, String::new()),
            Node::Open("testcase", element) => {
                row += 1;
                let folder: Vec<_> = suites.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
                put(row, 0, &folder.join(" > "))?;
                put(row, 1, &element.text("name").unwrap_or_default())?;
            }
            Node::Open("step", _) => row += 1,
            Node::Open(..) => text.clear(),
            Node::Text(more) => {
                text.push_str(more);
                limits::check_cell(text.len())?;
            }
            Node::Close(name) => {
                if let Some(column) = COLUMNS.iter().position(|(_, element)| *element == name) {
                    put(row, column, &crate::items::without_html(text.trim()))?;
                }
            }
        }
        Ok(())
    });
    if !is_export {
        return Err(SheetError::NotASheet);
    }
    walked.and_then(|()| grid.finish())
}
