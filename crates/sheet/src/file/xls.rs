//! Excel 97-2003 workbooks. Calamine reads the values; a pass over the records adds how they look.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Read};

use calamine::{Data, Reader, SheetVisible, Xls, XlsError};
use encoding_rs::{UTF_16LE, WINDOWS_1252};

use super::binary;
use super::looks::Looks;
use crate::grid::{Grid, GridBuilder};
use crate::limits::{self, Budget};
use crate::{Limit, SheetError};

/// Calamine holds every cell between the corners of each tab, filled or not.
const DENSE_CELLS: usize = 2 * limits::FILLED_CELLS;

// Record types of the format.
const FORMULA: u16 = 0x06;
const FILE_PASS: u16 = 0x2f;
const FONT: u16 = 0x31;
const CONTINUE: u16 = 0x3c;
const SST: u16 = 0xfc;
const BOUND_SHEET: u16 = 0x85;
const MUL_RK: u16 = 0xbd;
const XF: u16 = 0xe0;
const LABEL_SST: u16 = 0xfd;
const NUMBER: u16 = 0x203;
const LABEL: u16 = 0x204;
const BOOL_ERR: u16 = 0x205;
const ROW: u16 = 0x208;
const RK: u16 = 0x27e;
const FORMAT: u16 = 0x41e;
const EOF: u16 = 0x0a;
const BOF: u16 = 0x809;

#[derive(Default)]
struct TabLooks {
    hidden_rows: HashSet<u16>,
    styles: HashMap<(u16, u16), u16>,
}

pub(super) fn grids(bytes: &[u8], budget: &Budget) -> Result<Vec<Grid>, SheetError> {
    let (mut looks, tab_looks) = read_looks(&workbook_stream(bytes)?, budget)?;
    let mut workbook = Xls::new(Cursor::new(bytes)).map_err(|error| match error {
        XlsError::Password => SheetError::PasswordProtected,
        error => SheetError::damaged(error),
    })?;
    looks.from_1904 = workbook.has_1904_epoch();

    let mut grids = Vec::new();
    for (tab, tab_looks) in workbook.sheets_metadata().to_vec().into_iter().zip(tab_looks) {
        let mut grid = GridBuilder::new(Some(tab.name.clone()), tab.visible != SheetVisible::Visible, budget);
        let range = workbook.worksheet_range(&tab.name).map_err(SheetError::damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (down, across, value) in range.used_cells() {
            let (row, column) = (top + down as u32, left + across as u32);
            let style = tab_looks.styles.get(&(row as u16, column as u16)).map_or(0, |style| u32::from(*style));
            grid.put(row + 1, column, binary::text(value, &looks, style), looks.strike(style))?;
            if matches!(value, Data::Error(_)) {
                grid.broken(row + 1, column)?;
            }
            if tab_looks.hidden_rows.contains(&(row as u16)) {
                grid.hide(row + 1);
            }
        }
        for merged in workbook.merge_cells_by_sheet_name(&tab.name).map_err(SheetError::damaged)? {
            grid.merge(binary::area(merged))?;
        }
        grids.push(grid.finish()?);
    }
    Ok(grids)
}

fn workbook_stream(bytes: &[u8]) -> Result<Vec<u8>, SheetError> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(SheetError::damaged)?;
    // An encrypted XLSX is wrapped in the same container as an XLS.
    if file.exists("EncryptedPackage") {
        return Err(SheetError::PasswordProtected);
    }
    let name = ["Workbook", "Book"].into_iter().find(|name| file.is_stream(name)).ok_or(SheetError::NotASheet)?;
    let mut stream = Vec::new();
    let read = file.open_stream(name).and_then(|source| source.take(bytes.len() as u64).read_to_end(&mut stream));
    read.map_err(SheetError::damaged)?;
    Ok(stream)
}

fn read_looks(stream: &[u8], budget: &Budget) -> Result<(Looks, Vec<TabLooks>), SheetError> {
    let mut looks = Looks::default();
    let mut starts = Vec::new();
    let mut fonts = 0;
    for (kind, body) in records(stream) {
        match kind {
            FILE_PASS => return Err(SheetError::PasswordProtected),
            BOUND_SHEET => {
                budget.tab(0)?;
                starts.push(long(body, 0));
            }
            FONT => {
                // The format has no font number 4.
                if fonts == 4 {
                    looks.add_font(false);
                }
                fonts += 1;
                looks.add_font(word(body, 2) & 0x08 != 0);
            }
            FORMAT => {
                let encoding = if word(body, 4) & 1 == 1 { UTF_16LE } else { WINDOWS_1252 };
                looks.add_format(word(body, 0).into(), &encoding.decode(body.get(5..).unwrap_or_default()).0);
            }
            XF => looks.add_style(word(body, 0).into(), word(body, 2).into()),
            _ => {}
        }
    }

    let lengths = string_lengths(stream);
    let copies = Budget::default();
    let mut dense_cells = 0;
    let mut tabs = Vec::new();
    for start in starts {
        let stream = stream.get(start..).unwrap_or_default();
        // Calamine copies a shared string into every cell that names it, before any of them is handed over.
        for (_, cell) in records(stream).filter(|(kind, _)| *kind == LABEL_SST) {
            copies.cell(lengths.get(long(cell, 6)).copied().unwrap_or(0))?;
        }
        let tab = read_tab_looks(stream);
        let (rows, columns) = tab.styles.keys().fold((0, 0), |(rows, columns), at| (at.0.max(rows), at.1.max(columns)));
        dense_cells += (usize::from(rows) + 1) * (usize::from(columns) + 1);
        if dense_cells > DENSE_CELLS {
            return Err(Limit::FilledCells.into());
        }
        tabs.push(tab);
    }
    Ok((looks, tabs))
}

fn read_tab_looks(stream: &[u8]) -> TabLooks {
    let mut tab = TabLooks::default();
    for (kind, body) in records(stream) {
        let (row, column) = (word(body, 0), word(body, 2));
        match kind {
            ROW if word(body, 12) & 0x20 != 0 => drop(tab.hidden_rows.insert(row)),
            FORMULA | LABEL_SST | NUMBER | LABEL | BOOL_ERR | RK => {
                tab.styles.insert((row, column), word(body, 4));
            }
            MUL_RK => {
                let cells = body.get(4..).unwrap_or_default().chunks_exact(6);
                tab.styles.extend((column..=u16::MAX).zip(cells).map(|(column, cell)| ((row, column), word(cell, 0))));
            }
            _ => {}
        }
    }
    tab
}

/// The bytes that each shared string takes. Strings run on from record to record, with a new width flag in each.
fn string_lengths(stream: &[u8]) -> Vec<usize> {
    let table = records(stream).skip_while(|(kind, _)| *kind != SST);
    let mut bodies = table.take_while(|(kind, _)| matches!(*kind, SST | CONTINUE)).map(|(_, body)| body);
    let mut rest = bodies.next().and_then(|first| first.get(8..)).unwrap_or_default();
    let mut lengths = Vec::new();
    let mut read_one = || {
        if rest.is_empty() {
            rest = bodies.next()?;
        }
        let (mut characters, mut flags) = (usize::from(word(rest, 0)), *rest.get(2)?);
        let (runs, phonetics) = (usize::from(flags & 8) / 4, usize::from(flags & 4));
        let mut trailer = usize::from(word(rest, 3)) * runs * 2 + long(rest, 3 + runs) * (phonetics / 4);
        lengths.push(characters << (flags & 1));
        rest = rest.get(3 + runs + phonetics..)?;
        while characters << (flags & 1) > rest.len() {
            characters -= rest.len() >> (flags & 1);
            (flags, rest) = bodies.next()?.split_first().map(|(flags, rest)| (*flags, rest))?;
        }
        trailer += characters << (flags & 1);
        while trailer > rest.len() {
            trailer -= rest.len();
            rest = bodies.next()?;
        }
        rest = &rest[trailer..];
        (lengths.len() < limits::FILLED_CELLS).then_some(())
    };
    while read_one().is_some() {}
    lengths
}

/// The records up to the end of the substream that starts here, those of charts inside it included.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        let kind = word(stream, 0);
        let (body, rest) = stream.get(4..)?.split_at_checked(word(stream, 2).into())?;
        stream = rest;
        depth += i32::from(kind == BOF) - i32::from(kind == EOF);
        (depth > 0).then_some((kind, body))
    })
}

fn word(bytes: &[u8], at: usize) -> u16 {
    bytes.get(at..at + 2).map_or(0, |pair| u16::from_le_bytes([pair[0], pair[1]]))
}

fn long(bytes: &[u8], at: usize) -> usize {
    usize::from(word(bytes, at)) | usize::from(word(bytes, at + 2)) << 16
}
