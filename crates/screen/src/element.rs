//! One node of a screen, with its place in the tree.

use std::iter::successors;

use rowcall_core::{Node, NodeId, Rect, Trait};

use crate::{Hint, Region, Role, Screen};

#[derive(Clone, Copy)]
pub struct Element<'s> {
    pub(crate) screen: &'s Screen,
    pub(crate) index: usize,
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'s> Element<'s> {
    pub fn screen(self) -> &'s Screen {
        self.screen
    }

    pub fn node(self) -> &'s Node {
        &self.screen.observation().nodes[self.index]
    }

    pub fn id(self) -> NodeId {
        self.node().id
    }

    pub fn role(self) -> Role {
        self.screen.facts[self.index].role
    }

    pub fn tag(self) -> &'s str {
        &self.node().tag
    }

    /// A hidden checkbox or file input stands where the box that replaces it does.
    pub fn rect(self) -> Rect {
        self.parent().filter(|_| self.is_hidden() && self.role().is_field()).unwrap_or(self).node().rect
    }

    pub fn is(self, wanted: Trait) -> bool {
        self.node().is(wanted)
    }

    pub fn hints(self, hint: Hint) -> bool {
        self.screen.facts[self.index].hints.has(hint)
    }

    /// Whether its tag or its declared role is one of these.
    pub fn is_a(self, names: &[&str]) -> bool {
        names.contains(&self.tag()) || names.contains(&self.node().role.as_str())
    }

    pub fn is_hidden(self) -> bool {
        self.screen.facts[self.index].hidden
    }

    pub fn is_seen(self) -> bool {
        !self.is_hidden() && !self.is(Trait::Unseen)
    }

    /// Its visible text.
    pub fn text(self) -> &'s str {
        self.screen.text[self.screen.facts[self.index].text.clone()].trim()
    }

    /// The whole line that its text is part of.
    pub fn line(self) -> Self {
        self.lineage().take(4).take_while(|around| !around.text().contains('\n')).last().unwrap_or(self)
    }

    /// Its text has the very colour of what is behind it.
    pub fn is_drawn_in_its_background(self) -> bool {
        let floats = |around: &Self| around.is(Trait::Absolute) || around.is(Trait::Fixed);
        let behind = |run: Self| match run
            .ancestors()
            .find(|around| around.node().fill.is_some() || around.is(Trait::Pictured) || floats(around))
        {
            Some(around) => around.node().fill.filter(|_| !around.is(Trait::Pictured)),
            None => Some(0xff_ff_ff),
        };
        self.region().runs().all(|run| run.node().colour.is_some() && run.node().colour == behind(run))
    }

    /// An opaque box of the page itself, not a dialog or a bar that will move away, lies over all of it.
    pub fn is_covered(self) -> bool {
        let own = self.rect();
        let covers = |cover: Self| {
            let over = cover.rect();
            let is_around = over.left() <= own.left()
                && over.top() <= own.top() + 2
                && over.right() >= own.right()
                && over.bottom() + 2 >= own.bottom();
            // The probe marks a box as overlaying only what is outside its own parent.
            let follows_it = cover.parent() == self.parent() && self.precedes(cover) && self.control().is_none();
            is_around
                && (cover.is(Trait::Overlays) || follows_it)
                && cover.is(Trait::Absolute)
                && cover.is_seen()
                && cover.node().fill.is_some()
                && !cover.contains(self)
                && cover.layer().is_none()
        };
        self.layer().is_none() && self.screen.front_dialog().is_none() && self.screen.all().elements().any(covers)
    }

    pub fn region(self) -> Region<'s> {
        Region::new(self.screen, self.index..self.end())
    }

    pub(crate) fn end(self) -> usize {
        self.screen.facts[self.index].end
    }

    pub fn parent(self) -> Option<Self> {
        self.node().parent.map(|parent| self.screen.at(parent as usize))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(self.parent(), |element| element.parent())
    }

    /// Itself, then its ancestors.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |element| element.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index: usize| (index < self.end()).then(|| self.screen.at(index));
        successors(within(self.index + 1), move |child| within(child.end()))
    }

    /// Itself, then its descendants.
    pub fn subtree(self) -> impl DoubleEndedIterator<Item = Self> {
        self.region().elements()
    }

    pub fn contains(self, other: Self) -> bool {
        (self.index..self.end()).contains(&other.index)
    }

    pub fn precedes(self, other: Self) -> bool {
        self.index < other.index
    }

    /// The depth of the nearest ancestor that the two share: the higher, the closer they belong together.
    pub fn kinship(self, other: Self) -> usize {
        self.lineage().filter(|ancestor| ancestor.contains(other)).count()
    }

    /// The gap between the two boxes in pixels.
    pub fn distance(self, other: Rect) -> i32 {
        let own = self.rect();
        let across = (own.left() - other.right()).max(other.left() - own.right()).max(0);
        let down = (own.top() - other.bottom()).max(other.top() - own.bottom()).max(0);
        // What stands on the same line is nearer than what stands on the next.
        across + 3 * down
    }

    /// The control that a click on this element reaches.
    pub fn control(self) -> Option<Self> {
        self.lineage().take(6).find(|element| {
            element.role().is_control() || (element.role() == Role::Heading && element.is(Trait::Pointer))
        })
    }

    /// Its tag and first class, which repeated items share.
    pub(crate) fn is_alike(self, other: Self) -> bool {
        let classes = |element: Self| {
            element.node().hints.split_whitespace().filter(|name| !name.contains(|c: char| c.is_ascii_digit()))
        };
        self.tag() == other.tag()
            && (self.tag() == "li"
                || classes(self).next().is_none() && classes(other).next().is_none()
                || classes(self).take(2).any(|name| classes(other).take(2).any(|theirs| theirs == name)))
    }
}
