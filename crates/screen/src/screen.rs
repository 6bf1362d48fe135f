//! The tree of an observation, with its visible text laid out as a person reads it.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rowcall_core::text::tidy;
use rowcall_core::{Node, NodeId, Observation, Rect, Trait};

use crate::hints::Hints;
use crate::layer::LayerAt;
use crate::list::ListAt;
use crate::names::Named;
use crate::{Element, Name, Region, Role};

pub struct Screen {
    observation: Arc<Observation>,
    pub(crate) facts: Vec<Facts>,
    /// All visible text, with a line break between blocks. What fields hold is not part of it.
    pub(crate) text: String,
    indices: OnceLock<HashMap<NodeId, usize>>,
    pub(crate) named: OnceLock<Vec<Named>>,
    pub(crate) in_navigation: OnceLock<Vec<bool>>,
    pub(crate) headings: OnceLock<Vec<usize>>,
    pub(crate) titles: OnceLock<Vec<Name>>,
    pub(crate) layers: OnceLock<Vec<LayerAt>>,
    pub(crate) lists: OnceLock<Vec<ListAt>>,
    pub(crate) lists_by_container: OnceLock<HashMap<usize, Vec<usize>>>,
    pub(crate) present: OnceLock<Option<Box<Screen>>>,
}

/// What is worked out once for each node.
#[derive(Clone)]
pub(crate) struct Facts {
    /// The index after its last descendant.
    pub end: usize,
    /// Its part of the screen's text.
    pub text: Range<usize>,
    pub role: Role,
    pub hints: Hints,
    pub hidden: bool,
}

impl Screen {
    pub fn new(mut observation: Arc<Observation>) -> Self {
        if observation.nodes.is_empty() {
            Arc::make_mut(&mut observation).nodes.push(Node { tag: "body".into(), ..Node::default() });
        }
        let nodes = &observation.nodes;
        let mut known_hints = HashMap::new();
        let mut facts: Vec<Facts> = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            // The body's classes tell the page's state ("modal-open"), not what the body is.
            let hints = if index == 0 { "" } else { node.hints.as_str() };
            let hints = *known_hints.entry(hints).or_insert_with(|| Hints::of(hints));
            let hidden = node.is(Trait::Hidden)
                || (node.tag.is_empty() && node.parent.is_some_and(|parent| facts[parent as usize].hidden));
            facts.push(Facts { end: index + 1, text: 0..0, role: Role::of(node, hints), hints, hidden });
        }
        for (index, node) in nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                facts[parent as usize].end = facts[parent as usize].end.max(facts[index].end);
            }
        }
        demote_parts_of_fields(nodes, &mut facts);
        let text = lay_out_text(nodes, &mut facts);
        let (indices, named, in_navigation, headings, titles, layers, lists, lists_by_container, present) =
            Default::default();
        Self {
            observation,
            facts,
            text,
            indices,
            named,
            in_navigation,
            headings,
            titles,
            layers,
            lists,
            lists_by_container,
            present,
        }
    }

    pub fn observation(&self) -> &Arc<Observation> {
        &self.observation
    }

    pub fn root(&self) -> Element<'_> {
        self.at(0)
    }

    pub fn all(&self) -> Region<'_> {
        Region::new(self, 0..self.facts.len())
    }

    pub fn element(&self, id: NodeId) -> Option<Element<'_>> {
        let indices = self
            .indices
            .get_or_init(|| self.observation.nodes.iter().enumerate().map(|(index, node)| (node.id, index)).collect());
        indices.get(&id).map(|&index| self.at(index))
    }

    /// The document came with an HTTP status of 400 or above.
    pub fn is_error_page(&self) -> bool {
        self.observation.status.is_some_and(|status| status >= 400)
    }

    pub fn is_same_document(&self, other: &Screen) -> bool {
        self.observation.document == other.observation.document
    }

    pub(crate) fn at(&self, index: usize) -> Element<'_> {
        Element { screen: self, index }
    }

    pub(crate) fn viewport(&self) -> Rect {
        self.observation.viewport
    }
}

/// A box that listens only to hand the focus to its field is no control of its own.
fn demote_parts_of_fields(nodes: &[Node], facts: &mut [Facts]) {
    for index in 0..nodes.len() {
        let wraps_a_field = || facts[index..facts[index].end].iter().any(|inner| inner.role == Role::TextBox);
        if facts[index].role == Role::Clickable && !nodes[index].is(Trait::Pointer) && wraps_a_field() {
            facts[index].role = Role::Other;
        }
        // Nor is the text that a combo box shows its choice in.
        let is_in_a_select = || nodes[index].parent.is_some_and(|parent| facts[parent as usize].role == Role::Select);
        if nodes[index].role == "textbox"
            && nodes[index].tag != "input"
            && nodes[index].is(Trait::ReadOnly)
            && is_in_a_select()
        {
            facts[index].role = Role::Other;
        }
    }
}

fn lay_out_text(nodes: &[Node], facts: &mut [Facts]) -> String {
    let mut text = String::new();
    let mut open: Vec<usize> = Vec::new();
    let (mut gap, mut last_run, mut editor_end) = (None, Rect::default(), 0);
    let is_block = |node: &Node| !node.tag.is_empty() && !node.is(Trait::Inline) && !node.is(Trait::Hidden);
    for index in 0..=nodes.len() {
        while let Some(closed) = open.pop_if(|&mut ancestor| facts[ancestor].end <= index) {
            facts[closed].text.end = text.len();
            if is_block(&nodes[closed]) {
                gap = Some('\n');
            }
        }
        let Some(node) = nodes.get(index) else { break };
        open.push(index);
        facts[index].text.start = text.len();
        if is_block(node) || node.tag == "br" {
            gap = Some('\n');
        }
        if node.is(Trait::Editable) {
            editor_end = editor_end.max(facts[index].end);
        }
        let is_captioned_input = node.tag == "input" && facts[index].role == Role::Button;
        let words = if is_captioned_input { &node.value } else { &node.text };
        if words.is_empty() || facts[index].hidden || node.is(Trait::Unseen) || index < editor_end {
            continue;
        }
        let stands_apart = node.rect.left() - last_run.right() > 1 || node.rect.top() >= last_run.bottom();
        if words.starts_with(char::is_whitespace) || stands_apart || is_captioned_input {
            gap = gap.or(Some(' '));
        }
        let tidied = tidy(words);
        if !tidied.is_empty() {
            text.extend(gap.take().filter(|_| !text.is_empty()));
            text.push_str(&tidied);
            last_run = node.rect;
        }
        if words.ends_with(char::is_whitespace) {
            gap = gap.or(Some(' '));
        }
    }
    text
}
