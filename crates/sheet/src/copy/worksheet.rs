//! One tab's XML: made anew, or given further columns.

use std::ops::Range;

use super::markup::{Piece, Tag, escaped, rewrite};
use super::{Look, Rows, blank};
use crate::SheetError;
use crate::file::position;
use crate::grid::address;

const COLUMNS: u32 = 16_384;

/// `more` is XML that follows the cells.
pub fn new(rows: &Rows, more: &[String], widths: &[u32], first_style: Option<u32>) -> String {
    let row = |(number, own): (&u32, &Vec<_>)| {
        format!(r#"<row r="{number}">{}</row>"#, cells("", *number, 0, own, first_style))
    };
    let (main, columns, rows, more) =
        (blank::MAIN, columns("", 0, widths), rows.iter().map(row).collect::<String>(), more.concat());
    format!(r#"<worksheet xmlns="{main}"><cols>{columns}</cols><sheetData>{rows}</sheetData>{more}</worksheet>"#)
}

pub fn widened(xml: &str, rows: &Rows, widths: &[u32], first_style: Option<u32>) -> Result<String, SheetError> {
    let first = first_free_column(xml)?;
    let ours = first..first + widths.len() as u32;
    if ours.end > COLUMNS {
        return Err(SheetError::damaged("it has no column left"));
    }
    let (mut at, mut has_widths) = (Place::default(), false);
    let (mut pending, mut is_dropped) = (None, false);
    rewrite(xml, |piece, text| {
        let mut own_widths = |prefix: &str| {
            if std::mem::replace(&mut has_widths, true) { String::new() } else { columns(prefix, first, widths) }
        };
        let own_cells = |prefix: &str, row, own: Option<&Vec<_>>| {
            own.map(|own| cells(prefix, row, first, own, first_style)).unwrap_or_default()
        };
        match piece {
            Piece::Open(tag) => {
                at.follow(&tag);
                let x = tag.prefix();
                match tag.name() {
                    "dimension" if tag.is_empty => Some(String::new()),
                    "col" if tag.is_empty => Some(around(&tag, &ours, || own_widths(x))),
                    "sheetData" => Some(own_widths(x))
                        .filter(|own| !own.is_empty())
                        .map(|own| format!("<{x}cols>{own}</{x}cols>{text}")),
                    "row" => {
                        pending = rows.get(&at.row);
                        pending.map(|_| tag.changed(&["spans"], ""))
                    }
                    // Those that are only formatted give way to ours.
                    "c" if at.column >= first && rows.contains_key(&at.row) => {
                        is_dropped = ours.contains(&at.column) && !tag.is_empty;
                        let kept = tag.changed(&["r"], &format!(r#" r="{}""#, address(at.row, at.column)));
                        Some(own_cells(x, at.row, pending.take()) + if ours.contains(&at.column) { "" } else { &kept })
                    }
                    _ => is_dropped.then(String::new),
                }
            }
            Piece::Close { name: "cols", prefix } => Some(own_widths(prefix) + text),
            Piece::Close { name: "row", prefix } => Some(own_cells(prefix, at.row, pending.take()) + text),
            Piece::Close { name: "c", .. } => std::mem::take(&mut is_dropped).then(String::new),
            _ => is_dropped.then(String::new),
        }
    })
}

/// A row or a cell that does not say where it is follows the last.
#[derive(Default)]
struct Place {
    row: u32,
    /// From 0.
    column: u32,
    next_column: u32,
}

impl Place {
    fn follow(&mut self, tag: &Tag) {
        match tag.name() {
            "row" => (self.row, self.next_column) = (tag.number("r").unwrap_or(self.row + 1), 0),
            "c" => {
                self.column =
                    tag.text("r").and_then(|address| position(&address)).map_or(self.next_column, |(_, column)| column);
                self.next_column = self.column + 1;
            }
            _ => {}
        }
    }
}

fn first_free_column(xml: &str) -> Result<u32, SheetError> {
    let (mut at, mut first) = (Place::default(), 0);
    rewrite(xml, |piece, _| {
        if let Piece::Open(tag) = piece {
            at.follow(&tag);
            let last = match tag.name() {
                "v" | "is" | "f" if !tag.is_empty => Some(at.column),
                // A banner may be merged across the whole sheet.
                "mergeCell" | "autoFilter" => tag
                    .text("ref")
                    .and_then(|area| position(area.rsplit(':').next()?))
                    .map(|(_, column)| column)
                    .filter(|column| column + 1 < COLUMNS),
                _ => None,
            };
            first = first.max(last.map_or(0, |last| last + 1));
        }
        Some(String::new())
    })?;
    Ok(first)
}

/// A range of columns without ours, which may have been hidden among them, and with ours in their turn.
fn around(range: &Tag, ours: &Range<u32>, own: impl FnOnce() -> String) -> String {
    let (min, max) = (range.number("min").unwrap_or(1), range.number("max").unwrap_or(1));
    let part = |min: u32, max: u32| {
        if min > max { String::new() } else { range.changed(&["min", "max"], &format!(r#" min="{min}" max="{max}""#)) }
    };
    part(min, max.min(ours.start))
        + &if max > ours.start { own() } else { String::new() }
        + &part(min.max(ours.end + 1), max)
}

fn columns(x: &str, first: u32, widths: &[u32]) -> String {
    (first + 1..)
        .zip(widths)
        .map(|(at, width)| format!(r#"<{x}col min="{at}" max="{at}" width="{width}" customWidth="1"/>"#))
        .collect()
}

fn cells(x: &str, row: u32, first: u32, cells: &[(String, Look)], first_style: Option<u32>) -> String {
    let cell = |(column, (text, look)): (u32, &(String, Look))| {
        let style = first_style.map(|first| format!(r#" s="{}""#, first + *look as u32)).unwrap_or_default();
        let (place, text) = (address(row, column), escaped(text));
        format!(
            r#"<{x}c r="{place}"{style} t="inlineStr"><{x}is><{x}t xml:space="preserve">{text}</{x}t></{x}is></{x}c>"#
        )
    };
    (first..).zip(cells).filter(|(_, (text, _))| !text.is_empty()).map(cell).collect()
}
