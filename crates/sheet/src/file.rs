//! Bytes to grids. The format is told by content, since extensions lie.
//!
//! XLSX and ODS are streamed here rather than through calamine, which keeps neither hidden rows, struck words nor
//! the text that a number shows, and which builds a dense range however sparse the tab is.

mod binary;
mod delimited;
mod looks;
mod ods;
mod package;
mod testlink;
mod xls;
mod xlsx;
mod xml;

use crate::grid::Grid;
use crate::limits::{self, Budget};
use crate::{Limit, SheetError};
use package::Package;
pub(crate) use xlsx::position;

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) fn grids(bytes: &[u8], budget: &Budget) -> Result<Vec<Grid>, SheetError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Limit::FileBytes.into());
    }
    if bytes.starts_with(COMPOUND_FILE) {
        return xls::grids(bytes, budget);
    }
    if is_markup(bytes) {
        return testlink::grid(bytes, budget).map(|grid| vec![grid]);
    }
    if bytes.starts_with(b"%PDF") {
        return Err(SheetError::NotASheet);
    }
    if !bytes.starts_with(ZIP) {
        return delimited::grid(bytes, budget).map(|grid| vec![grid]);
    }
    let mut package = Package::open(bytes, budget)?;
    if package.has("xl/workbook.xml") {
        xlsx::grids(&mut package, budget)
    } else if package.has("xl/workbook.bin") {
        package.check_whole()?;
        binary::xlsb_grids(bytes, budget)
    } else if package.has("content.xml") {
        ods::grids(&mut package, budget)
    } else {
        Err(SheetError::NotASheet)
    }
}

/// There are none if it is in another format.
pub(crate) fn xlsx_parts(bytes: &[u8], budget: &Budget) -> Result<Option<xlsx::Parts>, SheetError> {
    let package = bytes.starts_with(ZIP).then(|| Package::open(bytes, budget)).transpose()?;
    package
        .filter(|package| package.has("xl/workbook.xml"))
        .map(|mut package| xlsx::parts(&mut package, budget))
        .transpose()
}

/// A web page or an XML document, which no delimited text starts like.
pub(crate) fn is_markup(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]).to_lowercase();
    let start = start.trim_start_matches('\u{feff}').trim_start();
    ["<!doctype", "<html", "<?xml", "<table", "<meta", "<testsuite", "<testcases"]
        .iter()
        .any(|tag| start.starts_with(tag))
}
