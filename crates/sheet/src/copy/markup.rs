//! Edits XML in place: whatever is not replaced keeps its very bytes.

use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};
use rowcall_core::text::fit_for_xml;

use crate::SheetError;

/// Excel's limit, less room for letters that count twice.
const LONGEST_CELL: usize = 16_000;

pub enum Piece<'a> {
    Open(Tag<'a>),
    Close { name: &'a str, prefix: &'a str },
    Other,
}

pub struct Tag<'a> {
    start: BytesStart<'a>,
    /// It has no closing tag.
    pub is_empty: bool,
}

/// `edit` is given each piece with its text, and may give another text for it.
pub fn rewrite(xml: &str, mut edit: impl FnMut(Piece, &str) -> Option<String>) -> Result<String, SheetError> {
    let xml = xml.trim_start_matches('\u{feff}');
    let (mut reader, mut rewritten, mut done) = (Reader::from_str(xml), String::with_capacity(xml.len()), 0);
    loop {
        let event = reader.read_event().map_err(SheetError::damaged)?;
        let text = &xml[done..reader.buffer_position() as usize];
        done += text.len();
        let piece = match event {
            Event::Eof => return Ok(rewritten),
            Event::Start(start) => Piece::Open(Tag { start, is_empty: false }),
            Event::Empty(start) => Piece::Open(Tag { start, is_empty: true }),
            Event::End(_) => {
                let (prefix, name) = split(text[2..text.len() - 1].trim_end());
                Piece::Close { name, prefix }
            }
            _ => Piece::Other,
        };
        rewritten += edit(piece, text).as_deref().unwrap_or(text);
    }
}

/// The prefix keeps its colon.
fn split(name: &str) -> (&str, &str) {
    name.split_at(name.find(':').map_or(0, |colon| colon + 1))
}

impl Tag<'_> {
    pub fn name(&self) -> &str {
        split(self.start.name().into_inner()).1
    }

    pub fn prefix(&self) -> &str {
        split(self.start.name().into_inner()).0
    }

    pub fn text(&self, name: &str) -> Option<String> {
        Some(self.start.try_get_attribute(name).ok()??.value.into())
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        self.text(name)?.parse().ok()
    }

    /// Written anew without these attributes, and with those.
    pub fn changed(&self, without: &[&str], with: &str) -> String {
        let kept = self.start.attributes().flatten().filter(|attribute| !without.contains(&attribute.key.into_inner()));
        let kept: String = kept
            .map(|attribute| format!(r#" {}="{}""#, attribute.key.into_inner(), attribute.value.replace('"', "&quot;")))
            .collect();
        format!("<{}{kept}{with}{}>", self.start.name().into_inner(), if self.is_empty { "/" } else { "" })
    }
}

/// `_x0041_` is the format's own escape, and would otherwise turn into a letter.
pub fn escaped(text: &str) -> String {
    escape(fit_for_xml(text).chars().take(LONGEST_CELL).collect::<String>().replace("_x", "_x005F_x")).into()
}
