//! How much one sheet may hold. Together these keep an import within 500 MB of memory.

use std::cell::Cell;

use crate::{Limit, SheetError};

const MB: usize = 1 << 20;

pub const FILE_BYTES: usize = 50 * MB;
/// All the parts of a workbook that are read, once unpacked.
pub const UNPACKED_BYTES: usize = 400 * MB;
/// The text of all filled cells, or of all cases, counting a shared or merged cell each time it is used.
pub const TEXT_BYTES: usize = 64 * MB;
/// More than the 32,767 characters that Excel allows in a cell.
pub const CELL_BYTES: usize = 200_000;
/// A filled row and a merge each count as one more.
pub const FILLED_CELLS: usize = 2_200_000;
pub const TABS: usize = 10_000;
pub const CASES: usize = 100_000;
/// Steps, preconditions, data and expected results over all cases.
pub const ITEMS: usize = 1_200_000;

/// What one import has used so far.
#[derive(Default)]
pub(crate) struct Budget {
    unpacked: Cell<usize>,
    tabs: Cell<usize>,
    cells: Cell<usize>,
    cell_text: Cell<usize>,
    cases: Cell<usize>,
    items: Cell<usize>,
    case_text: Cell<usize>,
}

impl Budget {
    pub fn unpack(&self, bytes: u64) -> Result<(), SheetError> {
        spend(&self.unpacked, bytes.try_into().unwrap_or(usize::MAX), UNPACKED_BYTES, Limit::UnpackedBytes)
    }

    pub fn cell(&self, bytes: usize) -> Result<(), SheetError> {
        check_cell(bytes)?;
        spend(&self.cells, 1, FILLED_CELLS, Limit::FilledCells)?;
        spend(&self.cell_text, bytes, TEXT_BYTES, Limit::TextBytes)
    }

    /// A tab's name is copied into each of its cases and skipped rows, so an absurd one is refused too.
    pub fn tab(&self, name_bytes: usize) -> Result<(), SheetError> {
        if name_bytes > 400 {
            return Err(SheetError::damaged("a tab's name is too long"));
        }
        spend(&self.tabs, 1, TABS, Limit::Tabs)
    }

    pub fn case(&self) -> Result<(), SheetError> {
        spend(&self.cases, 1, CASES, Limit::Cases)
    }

    pub fn items(&self, count: usize, bytes: usize) -> Result<(), SheetError> {
        spend(&self.items, count, ITEMS, Limit::Items)?;
        spend(&self.case_text, bytes, TEXT_BYTES, Limit::TextBytes)
    }
}

pub(crate) fn check_cell(bytes: usize) -> Result<(), SheetError> {
    if bytes > CELL_BYTES { Err(Limit::CellBytes.into()) } else { Ok(()) }
}

fn spend(used: &Cell<usize>, amount: usize, most: usize, limit: Limit) -> Result<(), SheetError> {
    used.set(used.get().saturating_add(amount));
    if used.get() > most { Err(limit.into()) } else { Ok(()) }
}
