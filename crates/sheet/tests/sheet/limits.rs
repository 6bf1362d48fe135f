use rowcall_sheet::{Limit, Mapping, SheetError, limits};

use crate::drawing::{read, workbook, worksheet, xlsx, zip};

const TABLE: &str = "Title | Steps | Expected\nPay | Click Pay | Paid";

#[track_caller]
fn refused(bytes: impl AsRef<[u8]>, limit: Limit) {
    assert_eq!(rowcall_sheet::read(bytes.as_ref(), &Mapping::default()).err(), Some(SheetError::TooLarge { limit }));
}

fn ods(rows: &str) -> Vec<u8> {
    zip(&[("content.xml", format!(r#"<spreadsheet><table name="T">{rows}</table></spreadsheet>"#))])
}

/// Rewrites the size that the zip declares for the first tab.
fn declaring(mut bytes: Vec<u8>, size: u32) -> Vec<u8> {
    let name = bytes.windows(8).rposition(|window| window == b"xl/0.xml").unwrap();
    bytes[name - 22..name - 18].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn a_file_or_a_cell_over_the_limit_is_refused() {
    refused(vec![b'a'; limits::FILE_BYTES + 1], Limit::FileBytes);
    refused(xlsx(&format!("{TABLE}{}", "a".repeat(limits::CELL_BYTES))), Limit::CellBytes);
    refused(",".repeat(5 << 20), Limit::CellBytes);
}

#[test]
fn a_zip_bomb_is_refused_by_its_size_and_is_not_believed_when_it_lies() {
    refused(declaring(xlsx(TABLE), 1 << 30), Limit::UnpackedBytes);
    let lying = rowcall_sheet::read(&declaring(xlsx(TABLE), 100), &Mapping::default());
    assert_eq!(lying.unwrap_err().code(), "damaged");
}

#[test]
fn repeats_of_filled_cells_count_and_repeats_of_empty_ones_do_not() {
    let row = |cell| {
        format!(
            r#"<table-row number-rows-repeated="1048000"><table-cell number-columns-repeated="16000">{cell}</table-cell></table-row>"#
        )
    };
    refused(ods(&row("<p>x</p>")), Limit::FilledCells);
    assert_eq!(read(ods(&row(""))).skipped.len(), 1);
}

#[test]
fn a_huge_dimension_or_merge_costs_nothing() {
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData><mergeCell ref="C2:XFD1048575"/>"#;
    let tab = format!(r#"<dimension ref="A1:XFD1048576"/>{}"#, worksheet(TABLE).replace("</sheetData>", far));
    let sheet = read(workbook(&[("T", false, tab)]));
    assert_eq!((sheet.cases.len(), &*sheet.cases[0].expected[0].text), (1, "Paid"));
}

#[test]
fn a_merged_cell_counts_for_every_case_that_it_serves() {
    let rows: String = (2..500).map(|id| format!("\n{id} | Go | | ^")).collect();
    refused(
        xlsx(&format!("ID | Steps | Expected | Note\n1 | Go | Gone | {}{rows}", "a".repeat(150_000))),
        Limit::TextBytes,
    );
}

#[test]
fn one_case_too_many_is_refused() {
    refused(format!("Steps,Expected\n{}", "a,b\n".repeat(limits::CASES + 1)), Limit::Cases);
}
