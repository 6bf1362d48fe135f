//! OpenDocument spreadsheets, which store each cell's text as it is shown.

use std::collections::HashSet;
use std::rc::Rc;

use super::looks::RichText;
use super::package::Package;
use super::xml::{Element, Node};
use crate::SheetError;
use crate::grid::{Area, Grid, GridBuilder, Strike};
use crate::limits::Budget;

const MANIFEST: &str = "META-INF/manifest.xml";

pub(super) fn grids(package: &mut Package, budget: &Budget) -> Result<Vec<Grid>, SheetError> {
    if package.has(MANIFEST) {
        package.walk(MANIFEST, |node| match node {
            Node::Open("encryption-data", _) => Err(SheetError::PasswordProtected),
            _ => Ok(()),
        })?;
    }
    let mut content = Content { budget, styles: Styles::default(), grids: Vec::new(), tab: None, is_sheet: false };
    package.walk("content.xml", |node| content.visit(node))?;
    if content.is_sheet { Ok(content.grids) } else { Err(SheetError::NotASheet) }
}

struct Content<'a> {
    budget: &'a Budget,
    styles: Styles,
    grids: Vec<Grid>,
    tab: Option<Tab<'a>>,
    is_sheet: bool,
}

#[derive(Default)]
struct Styles {
    current: String,
    struck: HashSet<String>,
    hidden: HashSet<String>,
}

struct Tab<'a> {
    grid: GridBuilder<'a>,
    at: Place,
}

#[derive(Default)]
struct Place {
    rows_above: u32,
    row_repeats: u32,
    row_is_hidden: bool,
    row_cells: Vec<(u32, Rc<str>, Strike)>,
    column: u32,
    column_repeats: u32,
    text: RichText,
    /// Whether the cell, and each paragraph and span open inside it, is struck out.
    struck: Vec<bool>,
    in_comment: bool,
}

impl Content<'_> {
    fn visit(&mut self, node: Node) -> Result<(), SheetError> {
        let styles = &mut self.styles;
        match node {
            Node::Open("spreadsheet", _) => self.is_sheet = true,
            Node::Open("style", element) => {
                styles.current = element.text("name").unwrap_or_default();
                self.budget.cell(styles.current.len())?;
            }
            Node::Open("text-properties", element) => {
                if element.text("text-line-through-style").is_some_and(|line| line != "none") {
                    styles.struck.insert(styles.current.clone());
                }
            }
            Node::Open("table-properties", element) if element.flag("display") == Some(false) => {
                styles.hidden.insert(styles.current.clone());
            }
            Node::Open("table", element) => {
                let name = element.text("name").unwrap_or_default();
                self.budget.tab(name.len())?;
                let grid = GridBuilder::new(Some(name), has_style(&element, &styles.hidden), self.budget);
                self.tab = Some(Tab { grid, at: Place::default() });
            }
            Node::Close("table") => self.grids.extend(self.tab.take().map(|tab| tab.grid.finish()).transpose()?),
            node => return self.tab.as_mut().map_or(Ok(()), |tab| tab.visit(node, styles)),
        }
        Ok(())
    }
}

impl Tab<'_> {
    fn visit(&mut self, node: Node, styles: &Styles) -> Result<(), SheetError> {
        let at = &mut self.at;
        let row = at.rows_above.saturating_add(1);
        let struck = at.struck.last() == Some(&true);
        match node {
            Node::Close("annotation") => at.in_comment = false,
            Node::Open("annotation", _) => at.in_comment = true,
            _ if at.in_comment => {}
            Node::Open("table-row", element) => {
                at.row_repeats = element.number("number-rows-repeated").unwrap_or(1);
                at.row_is_hidden = element.text("visibility").is_some_and(|visibility| visibility != "visible");
                at.column = 0;
            }
            Node::Open("table-cell" | "covered-table-cell", element) => {
                at.column_repeats = element.number("number-columns-repeated").unwrap_or(1);
                at.struck = vec![has_style(&element, &styles.struck)];
                let more = |name| element.number(name).unwrap_or(1).saturating_sub(1);
                let (down, across) = (more("number-rows-spanned"), more("number-columns-spanned").min(1 << 14));
                if down > 0 || across > 0 {
                    let (bottom, right) = (row.saturating_add(down), at.column.saturating_add(across));
                    self.grid.merge(Area { top: row, left: at.column, bottom, right })?;
                }
                if element.attributes().any(|(name, value)| name == "value-type" && value == "error") {
                    self.grid.broken(row, at.column)?;
                }
            }
            Node::Open(name @ ("p" | "span"), element) => {
                if name == "p" && !at.text.is_empty() {
                    at.text.push("\n", false)?;
                }
                at.struck.push(struck || has_style(&element, &styles.struck));
            }
            Node::Close("p" | "span") => drop(at.struck.pop()),
            Node::Text(text) if at.struck.len() > 1 => at.text.push(text, struck)?,
            Node::Open("s", element) => {
                at.text.push(&" ".repeat(element.number("c").unwrap_or(1).min(999) as usize), struck)?
            }
            Node::Open("tab", _) => at.text.push("\t", struck)?,
            Node::Open("line-break", _) => at.text.push("\n", false)?,
            Node::Close("table-cell" | "covered-table-cell") => {
                let (text, strike) = at.text.take(|text| text.into());
                let end = at.column.saturating_add(at.column_repeats).min(1 << 14);
                if !text.is_empty() {
                    at.row_cells.extend((at.column..end).map(|column| (column, text.clone(), strike)));
                }
                at.column = end;
                at.struck.clear();
            }
            Node::Close("table-row") => {
                at.rows_above = at.rows_above.saturating_add(at.row_repeats);
                for row in (row..=at.rows_above).take_while(|_| !at.row_cells.is_empty()) {
                    for (column, text, strike) in &at.row_cells {
                        self.grid.put(row, *column, text.clone(), *strike)?;
                    }
                    if at.row_is_hidden {
                        self.grid.hide(row);
                    }
                }
                at.row_cells.clear();
            }
            _ => {}
        }
        Ok(())
    }
}

fn has_style(element: &Element, names: &HashSet<String>) -> bool {
    !names.is_empty() && element.text("style-name").is_some_and(|name| names.contains(&name))
}
