//! Adds a style for each [`super::Look`], in that order, after those that a workbook has.

use super::markup::{Piece, rewrite};
use crate::SheetError;

/// Of the heading and the four colours.
const FILLS: [&str; 5] = ["DDE3EA", "C6EFCE", "FFC7CE", "FFEB9C", "E7E6E6"];

/// With the index of the first, unless the workbook has no list of styles to add to.
pub fn extended(styles: &str) -> Result<(String, Option<u32>), SheetError> {
    let (mut list, mut count, mut depth) = (None, 0, 0);
    let (mut font, mut fill, mut first) = (0, 0, None);
    let extended = rewrite(styles, |piece, text| match piece {
        Piece::Open(tag) => {
            let is_a_list = depth == 1 && !tag.is_empty && matches!(tag.name(), "fonts" | "fills" | "cellXfs");
            count = if is_a_list { 0 } else { count + u32::from(depth == 2) };
            list = if is_a_list { Some(tag.name().to_owned()) } else { list.take() };
            depth += u32::from(!tag.is_empty);
            // The count may be left out, but may not be wrong.
            is_a_list.then(|| tag.changed(&["count"], ""))
        }
        Piece::Close { name, prefix: x } => {
            depth -= 1;
            let added = match list.take_if(|list| depth == 1 && list == name)?.as_str() {
                "fonts" => {
                    font = count;
                    format!(
                        r#"<{x}font><{x}b/><{x}sz val="10"/><{x}color rgb="FF1A1A1A"/><{x}name val="Arial"/></{x}font>"#
                    )
                }
                "fills" => {
                    fill = count;
                    let solid = |rgb| {
                        format!(
                            r#"<{x}fill><{x}patternFill patternType="solid"><{x}fgColor rgb="FF{rgb}"/></{x}patternFill></{x}fill>"#
                        )
                    };
                    FILLS.map(solid).concat()
                }
                _ => {
                    first = Some(count);
                    // With quotePrefix, the text stays text even after the cell is edited.
                    let style = |(font, fill)| {
                        format!(
                            r#"<{x}xf numFmtId="49" fontId="{font}" fillId="{fill}" borderId="0" quotePrefix="1" applyFont="1" applyFill="1" applyAlignment="1"><{x}alignment vertical="top" wrapText="1"/></{x}xf>"#
                        )
                    };
                    [(0, 0)].into_iter().chain((fill..).take(FILLS.len()).map(|fill| (font, fill))).map(style).collect()
                }
            };
            Some(added + text)
        }
        Piece::Other => None,
    })?;
    Ok((extended, first))
}
