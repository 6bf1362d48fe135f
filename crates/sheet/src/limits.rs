//! How much one sheet may hold. Together these keep an import within 500 MB of memory.

const MB: usize = 1 << 20;

pub const FILE_BYTES: usize = 50 * MB;
/// All the parts of a workbook that are read, once unpacked.
pub const UNPACKED_BYTES: usize = 400 * MB;
/// The text of all filled cells, or of all cases, counting a shared or merged cell each time it is used.
pub const TEXT_BYTES: usize = 100 * MB;
pub const FILLED_CELLS: usize = 3_000_000;
pub const CASES: usize = 100_000;
/// Steps, preconditions, data and expected results over all cases.
pub const ITEMS: usize = 1_500_000;
