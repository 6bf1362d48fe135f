//! The zip of XML parts that XLSX and ODS files are, read as a stream and within the limits.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::xml::{self, Node};
use crate::limits::{self, Budget};
use crate::{Limit, SheetError};

pub(super) struct Package<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    budget: &'a Budget,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8], budget: &'a Budget) -> Result<Self, SheetError> {
        Ok(Self { zip: ZipArchive::new(Cursor::new(bytes)).map_err(refusal)?, budget })
    }

    pub fn has(&self, part: &str) -> bool {
        self.zip.index_for_name(part).is_some()
    }

    /// Unpacks every part to nowhere, before the package is given to a reader that has no limits.
    pub fn check_whole(&mut self) -> Result<(), SheetError> {
        for index in 0..self.zip.len() {
            let part = self.zip.by_index(index).map_err(refusal)?;
            let size = part.size();
            self.budget.unpack(size)?;
            let is_strings = part.name_raw().ends_with(b"sharedStrings.bin");
            if is_strings && size > limits::TEXT_BYTES as u64 {
                return Err(Limit::TextBytes.into());
            }
            if io::copy(&mut part.take(size + 1), &mut io::sink()).map_err(SheetError::damaged)? > size {
                return Err(Limit::UnpackedBytes.into());
            }
        }
        Ok(())
    }

    pub fn walk(&mut self, part: &str, visit: impl FnMut(Node) -> Result<(), SheetError>) -> Result<(), SheetError> {
        let file = self.zip.by_name(part).map_err(refusal)?;
        let size = file.size();
        self.budget.unpack(size)?;
        // A part that lies about its size is cut off there, and so ends inside an element.
        xml::walk(part, file.take(size + 1), visit)
    }
}

fn refusal(error: ZipError) -> SheetError {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => SheetError::PasswordProtected,
        error => SheetError::damaged(error),
    }
}
