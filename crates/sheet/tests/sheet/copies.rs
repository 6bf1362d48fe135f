//! Copies with further columns, read back by calamine, which shares no code with what writes them.

use std::io::{Cursor, Read};

use calamine::{Reader, Xlsx};
use rowcall_sheet::copy::{Additions, Look, Rows, annotated};
use rowcall_sheet::{Mapping, read};

const HOSTILE: &str = "=cmd|' /c x'!A1 <b>&amp; _x0041_ \u{7}";

fn parts(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Vec::new() };
    let part = |index| {
        let (mut file, mut content) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (String::from_utf8_lossy(file.name_raw()).into(), content)
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(part).collect()
}

#[test]
fn every_sample_keeps_its_cases_its_merges_and_its_other_parts_and_gains_only_text() {
    let folders = ["sheets", "demo"]
        .map(|name| std::fs::read_dir(format!("{}/../../fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    let mut copied = 0;
    for path in folders.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let is_a_sheet = path
            .extension()
            .is_some_and(|kind| ["xlsx", "xls", "ods", "csv", "tsv"].iter().any(|known| kind == *known));
        let source = if is_a_sheet { std::fs::read(&path).unwrap() } else { continue };
        let Some(sheet) = read(&source, &Mapping::default()).ok().filter(|sheet| !sheet.cases.is_empty()) else {
            continue;
        };
        let summary = Rows::from([(1, vec![(HOSTILE.to_owned(), Look::Plain)])]);
        let mut additions =
            Additions { beside: Default::default(), widths: &[9], new_tab: ("Rowcall", summary), mask: &|_| {} };
        let headers = sheet.tables.iter().map(|table| (&table.tab, table.header_row, "Rowcall"));
        for (tab, row, text) in headers.chain(sheet.cases.iter().map(|case| (&case.tab, case.row, HOSTILE))) {
            additions.beside.entry(tab.clone()).or_default().insert(row, vec![(text.into(), Look::Red)]);
        }
        let copy = annotated(&source, &additions).unwrap().bytes;

        let mut book = Xlsx::new(Cursor::new(&copy)).unwrap();
        let names = book.sheet_names();
        assert_eq!(names.last().unwrap(), "Rowcall");
        for (tab, rows) in &additions.beside {
            let tab = tab.as_ref().unwrap_or(&names[0]);
            let (cells, formulas) = (book.worksheet_range(tab).unwrap(), book.worksheet_formula(tab).unwrap());
            let column = cells.end().unwrap().1;
            for case in sheet
                .cases
                .iter()
                .filter(|case| rows.contains_key(&case.row) && case.tab.as_ref().is_none_or(|own| own == tab))
            {
                assert_eq!(
                    cells.get_value((case.row - 1, column)).unwrap().to_string().trim_end(),
                    HOSTILE[..HOSTILE.len() - 1].trim_end(),
                    "{path:?}"
                );
                assert!(formulas.get_value((case.row - 1, column)).is_none_or(String::is_empty));
            }
            if let Ok(mut original) = Xlsx::new(Cursor::new(&source)) {
                assert_eq!(
                    book.merge_cells_by_sheet_name(tab).unwrap(),
                    original.merge_cells_by_sheet_name(tab).unwrap()
                );
            }
        }
        let is_patched = |name: &str| {
            ["worksheets/sheet", "workbook.xml", "styles.xml", "Content_Types"].iter().any(|part| name.contains(part))
        };
        let (before, after) =
            (if path.extension().unwrap() == "xlsx" { parts(&source) } else { Vec::new() }, parts(&copy));
        assert_eq!(before.iter().find(|part| !is_patched(&part.0) && !after.contains(part)).map(|part| &part.0), None);
        let told = |sheet: rowcall_sheet::Sheet| {
            sheet.cases.into_iter().map(|case| (case.row, case.hash, case.recorded_result)).collect::<Vec<_>>()
        };
        if path.extension().unwrap() == "xlsx" || path.extension().unwrap() == "csv" {
            assert_eq!(told(read(&copy, &Mapping::default()).unwrap()), told(sheet), "{path:?}");
        }
        copied += 1;
    }
    assert!(copied > 5);
}
