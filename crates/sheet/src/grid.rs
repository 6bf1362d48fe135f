//! One tab as a person sees it. Only filled cells are kept, so padding costs nothing.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;

use crate::SheetError;
use crate::limits::Budget;

#[derive(Debug, Default)]
pub(crate) struct Grid {
    pub name: Option<String>,
    pub hidden: bool,
    /// Its hidden rows, struck text and number formats could not be read.
    pub values_only: bool,
    pub rows: Vec<Row>,
    /// The row and column of each formula that has no value.
    pub broken: Vec<(u32, u32)>,
}

#[derive(Debug)]
pub(crate) struct Row {
    /// 1-based.
    pub number: u32,
    pub hidden: bool,
    pub cells: Vec<Cell>,
}

/// A merged cell stands in its first column, once in every filled row that it spans.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub text: Rc<str>,
    /// Where the text was written: for a merged cell, its top row.
    pub row: u32,
    /// 0-based.
    pub column: u32,
    pub width: u32,
    pub strike: Strike,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Strike {
    #[default]
    None,
    /// Some words were struck out, and are left out of the text.
    Part,
    Whole,
}

/// Inclusive, with rows from 1 and columns from 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub top: u32,
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
}

/// The part of a row that lies within one table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub number: u32,
    pub hidden: bool,
    pub cells: &'a [Cell],
}

impl Row {
    pub fn line(&self) -> Line<'_> {
        Line { number: self.number, hidden: self.hidden, cells: &self.cells }
    }
}

impl<'a> Line<'a> {
    pub fn within(self, columns: &Range<u32>) -> Self {
        let [from, to] = [columns.start, columns.end].map(|edge| self.cells.partition_point(|cell| cell.column < edge));
        Self { cells: &self.cells[from..to], ..self }
    }

    pub fn at(self, column: u32) -> Option<&'a Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &self.cells[index])
    }

    /// The cell if it was written in this row, rather than merged into it from above.
    pub fn own(self, column: u32) -> Option<&'a Cell> {
        self.at(column).filter(|cell| cell.row == self.number)
    }

    pub fn own_cells(self) -> impl Iterator<Item = &'a Cell> {
        self.cells.iter().filter(move |cell| cell.row == self.number)
    }

    /// The one cell written in this row, when there is just one.
    pub fn lone(self) -> Option<&'a Cell> {
        let mut cells = self.own_cells();
        cells.next().filter(|_| cells.next().is_none())
    }
}

impl Cell {
    pub fn address(&self) -> String {
        address(self.row, self.column)
    }

    pub fn first_line(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim_end()
    }
}

/// The start of a text, on one line, for a preview.
pub(crate) fn shortened(text: &str) -> String {
    const LENGTH: usize = 80;
    let mut start: String = text.chars().take(LENGTH).map(|found| if found == '\n' { ' ' } else { found }).collect();
    if start.len() < text.len() {
        start.push('…');
    }
    start
}

pub(crate) fn address(row: u32, column: u32) -> String {
    let mut address = letter(column);
    address
        .extend((0..=row.max(1).ilog10()).rev().filter_map(|place| char::from_digit(row / 10_u32.pow(place) % 10, 10)));
    address
}

pub(crate) fn letter(column: u32) -> String {
    let mut letters = if column < 26 { String::new() } else { letter(column / 26 - 1) };
    letters.push(char::from(b'A' + (column % 26) as u8));
    letters
}

/// Evens out what differs only by where a file was typed or saved: line ends, spaces and decomposed Hangul.
pub(crate) fn shown(text: &str) -> Rc<str> {
    let unusual = |character| {
        matches!(character, '\0' | '\r' | '\u{b}' | '\u{a0}' | '\u{300}'..='\u{36f}' | '\u{1100}'..='\u{11ff}')
            || matches!(character, '\u{200b}' | '\u{2028}' | '\u{3000}' | '\u{feff}')
    };
    let mut text = Cow::Borrowed(text);
    // Looking for the bytes that such characters start with spares decoding the rest.
    let may_be_unusual =
        text.bytes().fold(false, |found, byte| found | matches!(byte, 0 | b'\r' | 0x0b | 0xc2..=0xe3 | 0xef));
    if may_be_unusual && text.contains(unusual) {
        let even = text.replace("\r\n", "\n").replace(['\r', '\u{b}', '\u{2028}'], "\n");
        text = even.replace(['\u{a0}', '\u{3000}'], " ").replace(['\0', '\u{200b}', '\u{feff}'], "").nfc().collect();
    }
    text.trim().into()
}

/// Collects a tab's cells in any order, within the limits.
pub(crate) struct GridBuilder<'a> {
    grid: Grid,
    budget: &'a Budget,
    merges: Vec<Area>,
}

impl<'a> GridBuilder<'a> {
    pub fn new(name: Option<String>, hidden: bool, budget: &'a Budget) -> Self {
        Self { grid: Grid { name, hidden, ..Grid::default() }, budget, merges: Vec::new() }
    }

    pub fn put(&mut self, row: u32, column: u32, text: Rc<str>, strike: Strike) -> Result<(), SheetError> {
        if text.is_empty() {
            return Ok(());
        }
        self.budget.cell(text.len())?;
        let cell = Cell { text, row, column, width: 1, strike };
        match self.grid.rows.last_mut() {
            Some(last) if last.number == row => last.cells.push(cell),
            last => {
                let mut cells = Vec::with_capacity(last.as_ref().map_or(1, |last| last.cells.len()));
                cells.push(cell);
                if let Some(last) = last {
                    last.cells.shrink_to_fit();
                }
                self.budget.cell(0)?;
                self.grid.rows.push(Row { number: row, hidden: false, cells });
            }
        }
        Ok(())
    }

    /// Called after the row's cells were put.
    pub fn hide(&mut self, row: u32) {
        if let Some(last) = self.grid.rows.last_mut().filter(|last| last.number == row) {
            last.hidden = true;
        }
    }

    pub fn broken(&mut self, row: u32, column: u32) -> Result<(), SheetError> {
        self.grid.broken.push((row, column));
        self.budget.cell(0)
    }

    pub fn merge(&mut self, area: Area) -> Result<(), SheetError> {
        if area.top <= area.bottom && area.left <= area.right {
            self.merges.push(area);
        }
        self.budget.cell(0)
    }

    pub fn finish(mut self) -> Result<Grid, SheetError> {
        let rows = &mut self.grid.rows;
        rows.sort_by_key(|row| row.number);
        rows.dedup_by(|later, earlier| {
            later.number == earlier.number && {
                earlier.cells.append(&mut later.cells);
                true
            }
        });
        for row in rows.iter_mut() {
            row.cells.sort_by_key(|cell| cell.column);
            row.cells.dedup_by_key(|cell| cell.column);
        }
        for area in self.merges {
            let Ok(top) = rows.binary_search_by_key(&area.top, |row| row.number) else { continue };
            let Some(mut merged) = rows[top].line().own(area.left).cloned() else { continue };
            merged.width = area.right - area.left + 1;
            for row in rows[top..].iter_mut().take_while(|row| row.number <= area.bottom) {
                self.budget.cell(0)?;
                let from = row.cells.partition_point(|cell| cell.column < area.left);
                let to = row.cells.partition_point(|cell| cell.column <= area.right);
                row.cells.splice(from..to, [merged.clone()]);
            }
        }
        rows.retain(|row| row.line().own_cells().next().is_some());
        Ok(self.grid)
    }
}
