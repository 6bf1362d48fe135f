//! A copy of a sheet with further columns and one more tab.
//!
//! An XLSX file is patched part by part, so that all which is not understood here stays as it was. Any other format is first
//! laid out as a workbook of the text that its cells show.

mod blank;
mod markup;
mod masking;
mod styles;
mod worksheet;

use std::collections::{BTreeMap, HashMap};
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use self::markup::{Piece, escaped, rewrite};
use crate::SheetError;
use crate::file::{self, xlsx_parts};
use crate::limits::{self, Budget};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Plain,
    Heading,
    Green,
    Red,
    Amber,
    Grey,
}

/// Cells from left to right, by row from 1. They are always text, and never a formula.
pub type Rows = BTreeMap<u32, Vec<(String, Look)>>;

pub struct Additions<'a> {
    /// What goes beside each tab's last column. A text file's one tab has no name.
    pub beside: HashMap<Option<String>, Rows>,
    /// Of those columns, in characters.
    pub widths: &'a [u32],
    pub new_tab: (&'a str, Rows),
    /// Takes passwords out of a cell's text.
    pub mask: &'a dyn Fn(&mut String),
}

pub struct Workbook {
    pub bytes: Vec<u8>,
    /// Excel opens one with macros only under its own.
    pub extension: &'static str,
}

const WORKBOOK: &str = "xl/workbook.xml";
const RELATIONS: &str = "xl/_rels/workbook.xml.rels";
const TYPES: &str = "[Content_Types].xml";

pub fn annotated(source: &[u8], additions: &Additions) -> Result<Workbook, SheetError> {
    let budget = Budget::default();
    let Some(parts) = xlsx_parts(source, &budget)? else {
        return annotated(&blank::workbook(&file::grids(source, &budget)?)?, additions);
    };
    let mut zip = ZipArchive::new(Cursor::new(source)).map_err(SheetError::damaged)?;
    let is_of_comments = |name: &String| name.to_lowercase().contains("comment") && name.ends_with(".xml");
    let comments: Vec<String> = zip.file_names().flatten().map(String::from).filter(is_of_comments).collect();
    let mut read = |name: &str| {
        let mut text = String::new();
        let part = zip.by_name(name).map_err(SheetError::damaged)?;
        budget.unpack(part.size())?;
        part.take(limits::UNPACKED_BYTES as u64).read_to_string(&mut text).map_err(SheetError::damaged)?;
        Ok::<_, SheetError>(text)
    };
    let mut changed = BTreeMap::new();
    let mut first_style = None;
    if let Some(name) = &parts.styles {
        let (styles, first) = styles::extended(&read(name)?)?;
        changed.insert(name.clone(), styles);
        first_style = first;
    }
    for name in parts.strings.iter().chain(&comments) {
        changed.insert(name.clone(), masking::masked(&read(name)?, additions.mask));
    }
    for (at, tab) in parts.tabs.iter().enumerate() {
        let Some(part) = &tab.part else { continue };
        let mut xml = masking::masked(&read(part)?, additions.mask);
        let rows = additions.beside.get(&Some(tab.name.clone())).or(additions.beside.get(&None).filter(|_| at == 0));
        if let Some(rows) = rows {
            xml = worksheet::widened(&xml, rows, additions.widths, first_style)?;
        }
        changed.insert(part.clone(), xml);
    }

    let (wanted, rows) = &additions.new_tab;
    let is_free = |name: &String| parts.tabs.iter().all(|tab| tab.name.to_lowercase() != name.to_lowercase());
    let name = [wanted.to_string()]
        .into_iter()
        .chain((2..).map(|copy| format!("{wanted} {copy}")))
        .find(is_free)
        .unwrap_or_default();
    let (workbook, relations, types) = (read(WORKBOOK)?, read(RELATIONS)?, read(TYPES)?);
    let id = (1..)
        .map(|number| format!("rowcall{number}"))
        .find(|id| !relations.contains(id) && !types.contains(id))
        .unwrap_or_default();
    let extension = if types.contains("macroEnabled") { "xlsm" } else { "xlsx" };
    changed.insert(WORKBOOK.into(), with_tab(&workbook, &name, &id)?);
    changed.insert(
        RELATIONS.into(),
        with_last_child(&relations, &blank::relation(&id, "worksheet", &format!("worksheets/{id}.xml")))?,
    );
    changed.insert(
        TYPES.into(),
        with_last_child(&types, &blank::content_type(&format!("worksheets/{id}.xml"), "worksheet"))?,
    );
    changed.insert(format!("xl/worksheets/{id}.xml"), worksheet::new(rows, &[], &[24, 60], first_style));
    Ok(Workbook { bytes: packed(Some(&mut zip), changed)?, extension })
}

fn with_tab(workbook: &str, name: &str, id: &str) -> Result<String, SheetError> {
    let mut last_id = 0;
    rewrite(workbook, |piece, _| match piece {
        Piece::Open(tag) if tag.name() == "sheet" => {
            last_id = last_id.max(tag.number("sheetId").unwrap_or_default());
            None
        }
        Piece::Close { name: "sheets", prefix } => {
            let (name, number, relations) = (escaped(name), last_id + 1, blank::RELATIONS);
            Some(format!(
                r#"<{prefix}sheet xmlns:rel="{relations}" name="{name}" sheetId="{number}" rel:id="{id}"/></{prefix}sheets>"#
            ))
        }
        _ => None,
    })
}

fn with_last_child(xml: &str, child: &str) -> Result<String, SheetError> {
    let end = xml.rfind("</").ok_or_else(|| SheetError::damaged("a part is empty"))?;
    Ok([&xml[..end], child, &xml[end..]].concat())
}

/// The original's parts in their order, with these in their place or after them.
fn packed(
    original: Option<&mut ZipArchive<Cursor<&[u8]>>>,
    mut parts: BTreeMap<String, String>,
) -> Result<Vec<u8>, SheetError> {
    let pack = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let write = |zip: &mut ZipWriter<_>, (name, text): (String, String)| {
            zip.start_file(name, SimpleFileOptions::default())?;
            Ok::<_, zip::result::ZipError>(zip.write_all(text.as_bytes())?)
        };
        if let Some(original) = original {
            for index in 0..original.len() {
                let part = original.by_index_raw(index)?;
                match parts.remove_entry(&*String::from_utf8_lossy(part.name_raw())) {
                    Some(changed) => write(&mut zip, changed)?,
                    None => zip.raw_copy_file(part)?,
                }
            }
        }
        parts.into_iter().try_for_each(|part| write(&mut zip, part))?;
        Ok(zip.finish()?.into_inner())
    };
    pack().map_err(SheetError::damaged)
}
