//! A stretch of the screen in document order: an element with its contents, or a heading with what follows it.

use std::ops::Range;

use rowcall_core::Rect;

use crate::phrase::{Case, find_phrase};
use crate::{Element, Role, Screen};

#[derive(Clone, Copy)]
pub struct Region<'s> {
    screen: &'s Screen,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl<'s> Region<'s> {
    pub(crate) fn new(screen: &'s Screen, nodes: Range<usize>) -> Self {
        Self { screen, start: nodes.start, end: nodes.end.max(nodes.start) }
    }

    pub fn elements(self) -> impl DoubleEndedIterator<Item = Element<'s>> {
        (self.start..self.end).map(|index| self.screen.at(index))
    }

    pub fn contains(self, element: Element) -> bool {
        (self.start..self.end).contains(&element.index)
    }

    pub fn overlaps(self, other: Region) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// The visible runs of text.
    pub fn runs(self) -> impl Iterator<Item = Element<'s>> {
        self.elements()
            .filter(|element| (element.role() == Role::Text || element.tag() == "input") && !element.text().is_empty())
    }

    /// The fields that a person could use. A styled checkbox or select keeps its real control out of sight.
    pub fn fields(self) -> impl Iterator<Item = Element<'s>> {
        self.elements().filter(|element| element.role().is_field() && element.is_usable())
    }

    pub fn text(self) -> &'s str {
        self.screen.text[self.span()].trim()
    }

    fn span(self) -> Range<usize> {
        let offset =
            |index: usize| self.screen.facts.get(index).map_or(self.screen.text.len(), |facts| facts.text.start);
        offset(self.start)..offset(self.end)
    }

    pub fn rect(self) -> Rect {
        let boxes = self.elements().filter(|element| element.is_seen()).map(Element::rect);
        let union = |a: Rect, b: Rect| {
            let (left, top) = (a.left().min(b.left()), a.top().min(b.top()));
            Rect(left, top, a.right().max(b.right()) - left, a.bottom().max(b.bottom()) - top)
        };
        boxes.filter(|rect| rect.width() > 0 && rect.height() > 0).reduce(union).unwrap_or_default()
    }

    /// For each place where the phrase stands, the smallest element that holds all of it.
    pub fn occurrences(self, phrase: &str, case: Case) -> Vec<Element<'s>> {
        let span = self.span();
        let facts = &self.screen.facts;
        let holder = |found: Range<usize>| {
            let run = facts.partition_point(|facts| facts.text.start <= span.start + found.start).checked_sub(1)?;
            self.screen.at(run).lineage().find(|element| facts[element.index].text.end >= span.start + found.end)
        };
        let text = &self.screen.text[span.clone()];
        // Words that run from one block into the next start with the first: "Old grade" and "VIP" are no "grade VIP".
        let is_in_one_piece = |found: &Range<usize>| {
            let lead = text[..found.start].rsplit('\n').next().unwrap_or_default();
            !text[found.clone()].contains('\n') || !lead.contains(char::is_alphanumeric)
        };
        find_phrase(text, phrase, case).into_iter().filter(is_in_one_piece).filter_map(holder).collect()
    }
}
