//! XML as a stream of nodes, in bounded memory.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::{Limit, SheetError};

/// Far more than the 32,767 characters of a cell. It bounds the parser's buffer.
const NODE_BYTES: u64 = 4 << 20;
const DEPTH: usize = 200;

pub(super) enum Node<'a> {
    Open(&'a str, Element<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub(super) struct Element<'a>(&'a BytesStart<'a>);

/// Visits nodes by their local names. An empty element opens and closes.
pub(super) fn walk(
    part: &str,
    source: impl Read,
    mut visit: impl FnMut(Node) -> Result<(), SheetError>,
) -> Result<(), SheetError> {
    let mut reader = Reader::from_reader(BufReader::with_capacity(1 << 16, source.take(NODE_BYTES)));
    let mut buffer = Vec::new();
    let mut depth = 0_usize;
    loop {
        buffer.clear();
        reader.get_mut().get_mut().set_limit(NODE_BYTES);
        let event = reader.read_event_into(&mut buffer);
        if reader.get_ref().get_ref().limit() == 0 {
            return Err(Limit::CellBytes.into());
        }
        match event.map_err(SheetError::damaged)? {
            Event::Start(_) if depth == DEPTH => {
                return Err(SheetError::damaged(format!("{part} nests too deeply")));
            }
            Event::Start(tag) => {
                depth += 1;
                visit(Node::Open(tag.local_name().into_inner(), Element(&tag)))?;
            }
            Event::Empty(tag) => {
                let name = tag.local_name().into_inner();
                visit(Node::Open(name, Element(&tag)))?;
                visit(Node::Close(name))?;
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(Node::Close(tag.local_name().into_inner()))?;
            }
            Event::Text(text) => visit(Node::Text(&text))?,
            Event::CData(text) => visit(Node::Text(&text))?,
            Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(SheetError::damaged)? {
                Some(character) => visit(Node::Text(character.encode_utf8(&mut [0; 4])))?,
                None => visit(Node::Text(escape::resolve_xml_entity(&entity).unwrap_or_default()))?,
            },
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(SheetError::damaged(format!("{part} is cut short"))),
            _ => {}
        }
    }
}

impl<'a> Element<'a> {
    /// Local names with their values, still escaped.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        let mut attributes = self.0.attributes();
        attributes.with_checks(false);
        attributes.flatten().map(|attribute| (attribute.key.local_name().into_inner(), attribute.value))
    }

    pub fn text(&self, name: &str) -> Option<String> {
        let attribute = self.0.attributes().flatten().find(|found| found.key.local_name().into_inner() == name)?;
        attribute.normalized_value(XmlVersion::Implicit1_0).ok().map(Cow::into_owned)
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        self.attributes().find(|(key, _)| *key == name)?.1.parse().ok()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.attributes().find(|(key, _)| *key == name).map(|(_, value)| value == "1" || value == "true")
    }
}
