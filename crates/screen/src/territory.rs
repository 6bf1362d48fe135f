//! What belongs to a piece of text, told by repetition alone: a card to its title, a value to its label.

use crate::{Element, Region, Role};

impl<'s> Element<'s> {
    /// All around this text that no peer of it has a better claim to. Text without peers has no edges to tell.
    pub fn territory(self) -> Option<Region<'s>> {
        let screen = self.screen;
        if let Some(row) = screen.row_of(self).filter(|row| row.list.has_headers()) {
            return Some(row.element.region());
        }
        let own = self.region().runs().next()?;
        let peers: Vec<Self> = screen.all().runs().filter(|run| !self.contains(*run) && run.is_peer_of(own)).collect();
        let holds_a_peer = |around: &Self| peers.iter().any(|peer| around.contains(*peer));
        let is_a_heading = self.lineage().take(3).any(|around| around.role() == Role::Heading);
        let is_its_section = |around: &Self| {
            is_a_heading
                && around.text().starts_with(self.text())
                && around.rect().height() > 2 * self.rect().height() + 8
        };
        let Some(shared) = self.ancestors().find(holds_a_peer) else {
            return self.ancestors().take(3).find(is_its_section).map(Element::region);
        };
        let branch = self.lineage().take_while(|around| *around != shared).last()?;
        let next = shared.children().filter(|sibling| branch.precedes(*sibling)).find(holds_a_peer);
        // A box with more in it than the text is whole. A bare label or heading goes on to the next one.
        let is_whole = branch.text() != self.text() && next.is_none_or(|next| next.index == branch.end());
        let end = if is_whole { branch.end() } else { next.map_or(shared.end(), |next| next.index) };
        Some(Region::new(screen, branch.index..end))
    }

    /// Both runs are drawn by the same markup in the same type, as the titles of two cards are.
    fn is_peer_of(self, other: Self) -> bool {
        let look = |run: Self| (run.node().font_size, run.is(rowcall_core::Trait::Bold));
        let same_wrappers =
            self.ancestors().zip(other.ancestors()).take(3).all(|(own, theirs)| own == theirs || own.is_alike(theirs));
        self.role() == Role::Text && self.parent() != other.parent() && look(self) == look(other) && same_wrappers
    }
}
