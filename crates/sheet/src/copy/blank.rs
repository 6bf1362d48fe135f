//! A plain workbook of what the cells of another format show.

use std::collections::BTreeMap;

use super::markup::escaped;
use super::{Look, RELATIONS as RELATIONS_PART, Rows, TYPES, WORKBOOK, packed, worksheet};
use crate::SheetError;
use crate::grid::{Grid, address};

pub const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
pub const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const STYLES: &str = r#"<fonts><font><sz val="10"/><name val="Arial"/></font></fonts><fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf numFmtId="49" quotePrefix="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf></cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#;

pub fn relation(id: &str, kind: &str, target: &str) -> String {
    format!(r#"<Relationship xmlns="{PACKAGE}/relationships" Id="{id}" Type="{RELATIONS}/{kind}" Target="{target}"/>"#)
}

pub fn content_type(part: &str, kind: &str) -> String {
    let kind = format!("application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml");
    format!(r#"<Override xmlns="{PACKAGE}/content-types" PartName="/xl/{part}" ContentType="{kind}"/>"#)
}

pub fn workbook(grids: &[Grid]) -> Result<Vec<u8>, SheetError> {
    let (mut parts, mut tabs) = (BTreeMap::new(), String::new());
    let mut relations = relation("styles", "styles", "styles.xml");
    let mut types = content_type("workbook.xml", "sheet.main") + &content_type("styles.xml", "styles");
    for (number, grid) in (1..).zip(grids) {
        let (part, name) = (format!("worksheets/sheet{number}.xml"), escaped(grid.name.as_deref().unwrap_or("Sheet1")));
        let state = if grid.hidden { "hidden" } else { "visible" };
        tabs += &format!(r#"<sheet name="{name}" sheetId="{number}" state="{state}" r:id="tab{number}"/>"#);
        relations += &relation(&format!("tab{number}"), "worksheet", &part);
        types += &content_type(&part, "worksheet");
        parts.insert(format!("xl/{part}"), tab(grid));
    }
    let listed =
        |relations: String| format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{relations}</Relationships>"#);
    let by_extension =
        r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#;
    parts.extend([
        (TYPES.into(), format!(r#"<Types xmlns="{PACKAGE}/content-types">{by_extension}{types}</Types>"#)),
        ("_rels/.rels".into(), listed(relation("book", "officeDocument", WORKBOOK))),
        (RELATIONS_PART.into(), listed(relations)),
        (
            WORKBOOK.into(),
            format!(r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{tabs}</sheets></workbook>"#),
        ),
        ("xl/styles.xml".into(), format!(r#"<styleSheet xmlns="{MAIN}">{STYLES}</styleSheet>"#)),
    ]);
    packed(None, parts)
}

fn tab(grid: &Grid) -> String {
    let (mut rows, mut widths, mut merges) = (Rows::new(), vec![8], BTreeMap::new());
    for row in &grid.rows {
        let texts = rows.entry(row.number).or_default();
        for cell in &row.cells {
            if cell.width > 1 || cell.row != row.number {
                merges.insert(cell.address(), address(row.number, cell.column + cell.width - 1));
            }
            if cell.row == row.number {
                let column = cell.column as usize;
                texts.resize(column, (String::new(), Look::Plain));
                texts.push((cell.text.to_string(), Look::Plain));
                widths.resize(widths.len().max(column + 1), 8);
                widths[column] = widths[column].max(cell.first_line().len().min(44) as u32 + 2);
            }
        }
    }
    let merges: String = merges.iter().map(|(from, to)| format!(r#"<mergeCell ref="{from}:{to}"/>"#)).collect();
    let merges = (!merges.is_empty()).then(|| format!("<mergeCells>{merges}</mergeCells>"));
    worksheet::new(&rows, merges.as_slice(), &widths, Some(1))
}
