//! Tells equal candidates apart by what the rest of the case says. What it cannot tell stays a question.

use rowcall_screen::{Element, Fit, Want};

use crate::case::driver::{Driver, Spot};
use crate::target::lookup::Lookup;

impl Driver<'_, '_> {
    pub fn untie(&self, lookup: Lookup) -> Lookup {
        let Lookup::Tied(tied) = &lookup else { return lookup };
        let is_in_a_record = |spot: &Spot| self.screen.record_of(spot.element()).is_some();
        let by_label = self.with_the_sentences_words(tied);
        let kept = if by_label.len() == 1 {
            by_label
        } else if tied.iter().any(is_in_a_record) {
            self.in_the_datums_row(tied)
        } else {
            self.in_the_next_steps_form(tied)
        };
        Lookup::among(kept).sure().map_or(lookup, Lookup::Sure)
    }

    /// Of cards that each say "Details", the one whose own title the sentence quotes.
    fn with_the_sentences_words(&self, tied: &[Spot]) -> Vec<Spot> {
        let quotes: Vec<&str> = self.source.text.split(['"', '\'']).skip(1).step_by(2).collect();
        let is_quoted = |spot: &&Spot| {
            let card = self.screen.record_of(spot.element());
            card.is_some_and(|card| {
                quotes.iter().any(|quote| card.holder_of(quote).is_some_and(|(_, fit)| fit == Fit::Exact))
            })
        };
        tied.iter().filter(is_quoted).cloned().collect()
    }

    /// The test data names a record, if no step types that value.
    fn in_the_datums_row(&self, tied: &[Spot]) -> Vec<Spot> {
        let spare = self.spare_data();
        let is_named = |spot: &&Spot| {
            let row = self.screen.record_of(spot.element());
            row.is_some_and(|row| {
                spare.iter().any(|datum| row.holder_of(&datum.value).is_some_and(|(_, fit)| fit == Fit::Exact))
            })
        };
        tied.iter().filter(is_named).filter(|_| !self.awaits_data()).cloned().collect()
    }

    /// Of the e-mail fields for signing in and for signing up, the one whose form the case goes on to send.
    fn in_the_next_steps_form(&self, tied: &[Spot]) -> Vec<Spot> {
        let form = |element: Element| element.ancestors().find(|around| around.tag() == "form").map(Element::id);
        let mut targets = self.upcoming.iter().map_while(|step| step.action.target());
        let next =
            targets.find_map(|target| self.find(target, Want::Control).sure()).and_then(|next| form(next.element()));
        let is_in_it =
            |spot: &&Spot| spot.element().role().is_field() && next.is_some() && form(spot.element()) == next;
        tied.iter().filter(is_in_it).cloned().collect()
    }
}
