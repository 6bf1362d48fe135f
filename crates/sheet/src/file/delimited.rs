//! CSV, TSV and cells pasted from a spreadsheet.

use std::io::Read;
use std::rc::Rc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::grid::{Grid, GridBuilder, Strike, shown};
use crate::limits::Budget;
use crate::{Limit, SheetError};

/// How much of a file its encoding and its delimiter are told from.
const SAMPLE_BYTES: usize = 16 << 10;

/// It bounds the parser's buffers, which take eight bytes for every comma.
const ROW_BYTES: u64 = 4 << 20;

pub(super) fn grid(bytes: &[u8], budget: &Budget) -> Result<Grid, SheetError> {
    let text = decode(bytes)?;
    // Excel takes a first line such as `sep=;` as the delimiter.
    let (delimiter, mut row, text) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', delimiter, b'\n', ..] => (*delimiter, 1, &text[6..]),
        _ => (delimiter(&text), 0, text.as_str()),
    };

    let mut grid = GridBuilder::new(None, false, budget);
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes().take(ROW_BYTES));
    let mut record = csv::StringRecord::new();
    let mut start = 0;
    // The text last seen in each column. Most columns repeat themselves, and so share it.
    let mut above: [Rc<str>; 64] = std::array::from_fn(|_| Rc::default());
    while reader.read_record(&mut record).map_err(SheetError::damaged)? {
        if reader.get_ref().limit() == 0 {
            return Err(Limit::CellBytes.into());
        }
        reader.get_mut().set_limit(ROW_BYTES);
        let end = reader.position().byte() as usize;
        let written = text[start..end].trim_start_matches('\n');
        // The parser passes over blank lines, which a spreadsheet shows as rows.
        row += (end - start - written.len()) as u32 + 1;
        let is_open = record.iter().next_back().is_some_and(|last| last.ends_with('\n')) && !written.ends_with("\"\n");
        if end == text.len() && is_open {
            return Err(SheetError::UnclosedQuote { row });
        }
        start = end;

        // The clipboard quotes only cells with a line break, so a quote that opens any other cell is its own text.
        let pasted = (delimiter == b'\t' && written.contains('"')).then(|| written.split('\t').collect::<Vec<_>>());
        let pasted = pasted.filter(|fields| fields.len() == record.len()).unwrap_or_default();
        for (column, field) in record.iter().enumerate().filter(|(_, field)| !field.is_empty()) {
            let literal = pasted.get(column).filter(|raw| raw.starts_with('"') && !raw.trim_end().ends_with('"'));

            let (field, above) = (*literal.unwrap_or(&field), &mut above[column % 64]);
            if **above != *field {
                *above = shown(field);
            }
            grid.put(row, column as u32, above.clone(), Strike::None)?;
        }
    }
    grid.finish()
}

/// The text with every line, the last included, ended by `\n`.
fn decode(bytes: &[u8]) -> Result<String, SheetError> {
    let telling = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(16)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&telling[..telling.len().min(SAMPLE_BYTES)], telling.len() <= SAMPLE_BYTES);
    let (text, encoding, is_malformed) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    // A stray NUL is dropped from its cell. Binary files are full of them.
    if text.matches('\0').nth(1 + text.len() / 1000).is_some() {
        return Err(SheetError::NotASheet);
    }
    if is_malformed {
        return Err(SheetError::damaged(format!("not all of it is {} text", encoding.name())));
    }
    if text.trim().is_empty() {
        return Err(SheetError::EmptyFile);
    }
    let mut even = String::with_capacity(text.len() + 1);
    for line in text.split("\r\n").flat_map(|lines| lines.split('\r')) {
        even.extend([line, "\n"]);
    }
    Ok(even)
}

fn delimiter(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    csv_nose::Sniffer::new().sniff_bytes(sample.as_bytes()).map_or(b',', |sniffed| sniffed.dialect.delimiter)
}
