//! Values as calamine gives them, and XLSB workbooks, of which it gives only values and merges.

use std::io::Cursor;
use std::rc::Rc;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Xlsb};

use super::looks::{self, Looks};
use crate::SheetError;
use crate::grid::{Area, Grid, GridBuilder, shown};
use crate::limits::Budget;

pub(super) fn xlsb_grids(bytes: &[u8], budget: &Budget) -> Result<Vec<Grid>, SheetError> {
    let mut workbook = Xlsb::new(Cursor::new(bytes)).map_err(SheetError::damaged)?;
    let from_1904 = workbook.has_1904_epoch();
    let mut grids = Vec::new();
    for tab in workbook.sheets_metadata().to_vec() {
        budget.tab(tab.name.len())?;
        let mut grid = GridBuilder::new(Some(tab.name.clone()), tab.visible != SheetVisible::Visible, budget);
        if tab.typ == SheetType::WorkSheet {
            for merged in workbook.merge_cells_by_sheet_name(&tab.name).map_err(SheetError::damaged)? {
                grid.merge(area(merged))?;
            }
            let mut cells = workbook.worksheet_cells_reader(&tab.name).map_err(SheetError::damaged)?;
            while let Some(cell) = cells.next_cell().map_err(SheetError::damaged)? {
                let (row, column) = cell.get_position();
                let text = match cell.get_value().clone().into() {
                    Data::DateTime(moment) => date(moment.as_f64(), from_1904),
                    value => text(&value, &Looks::default(), 0),
                };
                grid.put(row.saturating_add(1), column, text, Default::default())?;
            }
        }
        grids.push(Grid { values_only: true, ..grid.finish()? });
    }
    Ok(grids)
}

fn date(serial: f64, from_1904: bool) -> Rc<str> {
    let code = match serial {
        ..1.0 => "h:mm",
        _ if serial.fract() == 0.0 => "yyyy-mm-dd",
        _ => "yyyy-mm-dd h:mm",
    };
    let date = looks::parse(code).and_then(|format| looks::formatted(serial, &format, from_1904));
    date.unwrap_or_else(|| looks::plain(serial)).into()
}

pub(super) fn text(value: &Data, looks: &Looks, style: u32) -> Rc<str> {
    match value {
        Data::Float(number) => shown(&looks.number(*number, style)),
        Data::Int(number) => shown(&looks.number(*number as f64, style)),
        Data::DateTime(moment) => shown(&looks.number(moment.as_f64(), style)),
        Data::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.into(),
        other => shown(&other.to_string()),
    }
}

pub(super) fn area(Dimensions { start, end }: Dimensions) -> Area {
    Area { top: start.0.saturating_add(1), left: start.1, bottom: end.0.saturating_add(1), right: end.1.min(1 << 14) }
}
