//! Sheets drawn as text, saved as files, and their readings put back into text.
//!
//! A line is a row and `|` parts its cells. `⏎` breaks a line in a cell, `^` merges up, `<` merges left, `~` strikes a
//! cell out and `!` hides a row. `@ Name` starts a tab and `@! Name` a hidden one.

use std::fmt::Write as _;
use std::io::{Cursor, Write as _};

use quick_xml::escape::escape;
use rowcall_core::{Case, Item, ItemKind};
use rowcall_sheet::{Mapping, Sheet};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub fn read(bytes: impl AsRef<[u8]>) -> Sheet {
    rowcall_sheet::read(bytes.as_ref(), &Mapping::default()).unwrap()
}

pub fn zip(parts: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(name.as_ref(), SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each tab is its name, whether it is hidden, and the inside of its `worksheet` element. Style 1 is struck out.
pub fn workbook(tabs: &[(&str, bool, String)]) -> Vec<u8> {
    let styles = r#"<styleSheet><fonts><font/><font><strike/></font></fonts><cellXfs><xf/><xf fontId="1"/></cellXfs></styleSheet>"#;
    let mut parts = vec![("xl/styles.xml".to_owned(), styles.to_owned())];
    let mut sheets = String::new();
    let mut relations = r#"<Relationship Id="s" Type="/styles" Target="styles.xml"/>"#.to_owned();
    for (at, (name, hidden, content)) in tabs.iter().enumerate() {
        let state = if *hidden { "hidden" } else { "visible" };
        write!(sheets, r#"<sheet name="{name}" state="{state}" r:id="t{at}"/>"#).unwrap();
        write!(relations, r#"<Relationship Id="t{at}" Type="/worksheet" Target="/xl/{at}.xml"/>"#).unwrap();
        parts.push((format!("xl/{at}.xml"), format!("<worksheet>{content}</worksheet>")));
    }
    parts.push(("xl/workbook.xml".into(), format!("<workbook><sheets>{sheets}</sheets></workbook>")));
    parts.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{relations}</Relationships>")));
    zip(&parts)
}

pub fn xlsx(drawing: &str) -> Vec<u8> {
    let drawing = if drawing.starts_with('@') { format!("\n{drawing}") } else { format!("\n@ Cases\n{drawing}") };
    let tabs = drawing.split("\n@").skip(1).map(|tab| {
        let (name, rows) = tab.split_once('\n').unwrap_or((tab, ""));
        (name.trim_start_matches('!').trim(), name.starts_with('!'), worksheet(rows))
    });
    workbook(&tabs.collect::<Vec<_>>())
}

pub fn cells(drawing: &str) -> Vec<Vec<String>> {
    let row = |line: &str| line.trim_start_matches('!').split('|').map(|cell| cell.trim().replace('⏎', "\n")).collect();
    drawing.lines().map(row).collect()
}

pub fn worksheet(drawing: &str) -> String {
    let rows = cells(drawing);
    let address = |row: usize, column: usize| format!("{}{}", char::from(b'A' + column as u8), row + 1);
    let (mut data, mut merges) = (String::new(), String::new());
    for ((row, cells), line) in rows.iter().enumerate().zip(drawing.lines()) {
        write!(data, r#"<row r="{}" hidden="{}">"#, row + 1, line.starts_with('!')).unwrap();
        for (column, text) in cells.iter().enumerate().filter(|(_, text)| !["", "^", "<"].contains(&text.as_str())) {
            let (at, style) = (address(row, column), u8::from(text.starts_with('~')));
            let text = escape(text.trim_start_matches('~'));
            write!(data, r#"<c r="{at}" s="{style}" t="inlineStr"><is><t>{text}</t></is></c>"#).unwrap();
            let across = cells[column + 1..].iter().take_while(|cell| *cell == "<").count();
            let down =
                rows[row + 1..].iter().take_while(|cells| cells.get(column).is_some_and(|cell| cell == "^")).count();
            if across + down > 0 {
                write!(merges, r#"<mergeCell ref="{at}:{}"/>"#, address(row + down, column + across)).unwrap();
            }
        }
        data += "</row>";
    }
    format!("<sheetData>{data}</sheetData><mergeCells>{merges}</mergeCells>")
}

/// As a spreadsheet saves it: merges leave blanks.
pub fn delimited(drawing: &str, delimiter: u8) -> String {
    let rows = cells(drawing);
    let width = rows.iter().map(Vec::len).max().unwrap();
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    for row in &rows {
        let cell = |at| row.get(at).map(String::as_str).filter(|cell| !["^", "<"].contains(cell)).unwrap_or("");
        writer.write_record((0..width).map(cell)).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

pub fn reading(sheet: &Sheet) -> String {
    let mut text: String = sheet.cases.iter().map(case).collect();
    for skipped in &sheet.skipped {
        let place = skipped
            .rows
            .map_or(skipped.tab.clone().unwrap_or_default(), |rows| format!("{}-{}", rows.first, rows.last));
        writeln!(text, "skipped {place}: {:?}", skipped.reason).unwrap();
    }
    sheet.notes.iter().for_each(|note| writeln!(text, "{}", serde_json::to_string(note).unwrap()).unwrap());
    text
}

pub fn case(case: &Case) -> String {
    let mut text = format!("row {}", case.row);
    let named = [("id", &case.id), ("title", &case.title), ("role", &case.role), ("priority", &case.priority)];
    for (name, value) in named.into_iter().chain([("environment", &case.environment), ("note", &case.note)]) {
        value.iter().for_each(|value| write!(text, ", {name} {value}").unwrap());
    }
    if !case.category.is_empty() {
        write!(text, ", in {}", case.category.join(" > ")).unwrap();
    }
    case.recorded_result.iter().for_each(|result| write!(text, ", {result:?}").unwrap());
    case.flags.iter().for_each(|flag| write!(text, ", {flag:?}").unwrap());
    for (name, items) in
        [("given", &case.precondition), ("do", &case.steps), ("data", &case.data), ("expect", &case.expected)]
    {
        if !items.is_empty() {
            write!(text, "\n  {name}: {}", items.iter().map(item).collect::<Vec<_>>().join(" | ")).unwrap();
        }
    }
    text + "\n"
}

fn item(item: &Item) -> String {
    let kind = match item.kind {
        ItemKind::Main => "",
        ItemKind::Detail => "(detail) ",
        ItemKind::Note => "(note) ",
    };
    format!("{kind}{}{}", item.text, item.step.map(|step| format!(" @{step}")).unwrap_or_default())
}
