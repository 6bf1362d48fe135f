//! XML as a stream of nodes, in bounded memory.

use std::borrow::Cow;
use std::io::Read;

use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};
use quick_xml::{Reader, XmlVersion, escape};
use simdutf8::compat::from_utf8;

use crate::SheetError;

const BLOCK_BYTES: u64 = 64 << 10;
/// No tag is this long.
const NODE_BYTES: usize = 1 << 20;
const DEPTH: i64 = 200;

pub(super) enum Node<'a> {
    Open(&'a str, Element<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub(super) struct Element<'a>(&'a BytesStart<'a>);

/// Visits nodes by their local names. An empty element opens and closes, and a text may come in several pieces.
///
/// The source is parsed a block at a time, because parsing from memory copies nothing and is much the faster.
pub(super) fn walk(
    part: &str,
    mut source: impl Read,
    mut visit: impl FnMut(Node) -> Result<(), SheetError>,
) -> Result<(), SheetError> {
    let mut block = Vec::new();
    let mut depth = 0;
    loop {
        let read = (&mut source).take(BLOCK_BYTES).read_to_end(&mut block).map_err(SheetError::damaged)?;
        let text = match from_utf8(&block) {
            Ok(text) => text,
            Err(error) => from_utf8(&block[..error.valid_up_to()]).unwrap_or_default(),
        };
        let parsed = walk_block(text, &mut depth, &mut visit)?;
        block.drain(..parsed);
        match (read, block.len()) {
            (0, 0) if depth == 0 => return Ok(()),
            (0, _) | (_, NODE_BYTES..) => return Err(SheetError::damaged(format!("{part} is not well-formed"))),
            _ => {}
        }
    }
}

/// Gives how many bytes were parsed. It stops at a node that it cannot read, which the next block may complete.
fn walk_block(
    text: &str,
    depth: &mut i64,
    visit: &mut impl FnMut(Node) -> Result<(), SheetError>,
) -> Result<usize, SheetError> {
    let mut rest = text;
    while let Some((event, length)) = next_event(rest) {
        rest = &rest[length..];
        match event {
            Event::Start(_) if *depth >= DEPTH => return Err(SheetError::damaged("its XML nests too deeply")),
            Event::Start(tag) => {
                *depth += 1;
                visit(Node::Open(local(tag.name().into_inner()), Element(&tag)))?;
            }
            Event::Empty(tag) => {
                let name = local(tag.name().into_inner());
                visit(Node::Open(name, Element(&tag)))?;
                visit(Node::Close(name))?;
            }
            Event::End(tag) => {
                *depth -= 1;
                visit(Node::Close(local(&tag)))?;
            }
            Event::Text(text) => visit(Node::Text(&text))?,
            Event::CData(text) => visit(Node::Text(&text))?,
            Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(SheetError::damaged)? {
                Some(character) => visit(Node::Text(character.encode_utf8(&mut [0; 4])))?,
                None => visit(Node::Text(escape::resolve_xml_entity(&entity).unwrap_or_default()))?,
            },
            _ => {}
        }
    }
    Ok(text.len() - rest.len())
}

/// The event and its length. A tab is millions of tiny tags and texts, which are cut out here at a fraction of the
/// general parser's cost. Entities, comments and the like go to that parser.
#[inline]
fn next_event(text: &str) -> Option<(Event<'_>, usize)> {
    match text.as_bytes() {
        [] => None,
        [b'&', ..] | [b'<', b'!' | b'?', ..] => {
            let mut reader = Reader::from_str(text);
            Some((reader.read_event().ok()?, reader.buffer_position() as usize))
        }
        [b'<', b'/', name @ ..] => {
            let end = 2 + name.iter().position(|byte| *byte == b'>')?;
            Some((Event::End(BytesEnd::new(text[2..end].trim_ascii_end())), end + 1))
        }
        [b'<', ..] => {
            let mut quote = 0;
            let end = text.bytes().position(|byte| {
                if byte == quote {
                    quote = 0;
                } else if quote == 0 && matches!(byte, b'"' | b'\'') {
                    quote = byte;
                }
                byte == b'>' && quote == 0
            })?;
            let inside = text[1..end].strip_suffix('/');
            let content = inside.unwrap_or(&text[1..end]);
            let tag = BytesStart::from_content(
                content,
                content.bytes().position(|byte| byte <= b' ').unwrap_or(content.len()),
            );
            Some((if inside.is_some() { Event::Empty(tag) } else { Event::Start(tag) }, end + 1))
        }
        bytes => {
            let end = bytes.iter().position(|byte| matches!(byte, b'<' | b'&')).unwrap_or(bytes.len());
            Some((Event::Text(BytesText::from_escaped(&text[..end])), end))
        }
    }
}

/// Names are a few bytes long, so a plain loop beats the library's vectorised search.
fn local(name: &str) -> &str {
    name.bytes().position(|byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
}

impl<'a> Element<'a> {
    /// Local names with their values, still escaped.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        let mut attributes = self.0.attributes();
        attributes.with_checks(false);
        attributes.flatten().map(|attribute| (local(attribute.key.into_inner()), attribute.value))
    }

    pub fn text(&self, name: &str) -> Option<String> {
        let attribute = self.0.attributes().flatten().find(|found| local(found.key.into_inner()) == name)?;
        attribute.normalized_value(XmlVersion::Implicit1_0).ok().map(Cow::into_owned)
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        self.attributes().find(|(key, _)| *key == name)?.1.parse().ok()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.attributes().find(|(key, _)| *key == name).map(|(_, value)| value == "1" || value == "true")
    }
}
