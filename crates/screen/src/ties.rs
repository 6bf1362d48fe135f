//! Tells equally good candidates apart by what the case has done so far.

use crate::Match;
use crate::{Element, Fit, Focus, Role, Screen};

impl Screen {
    pub(crate) fn break_ties<'s>(&'s self, mut tied: Vec<Match<'s>>, focus: &Focus) -> Vec<Match<'s>> {
        fn keep_best<K: Ord>(tied: &mut Vec<Match>, key: impl Fn(Element) -> K) {
            let best = tied.iter().map(|found| key(found.element)).max();
            tied.retain(|found| Some(key(found.element)) == best);
        }
        if tied.len() < 2 {
            return tied;
        }
        if tied.iter().all(|found| is_same_link(found.element, tied[0].element)) {
            return vec![tied[0]];
        }
        // The radios of one group are one field.
        let group = tied[0].element.field_group();
        if tied.iter().all(|found| found.element.role() == Role::Radio && group.contains(found.element)) {
            return vec![tied[0]];
        }
        let best_fit = tied.iter().map(|found| found.fit.min(Fit::Loose)).max();
        tied.retain(|found| Some(found.fit) >= best_fit);
        keep_best(&mut tied, |element| !element.is_disabled());
        // A text box often shares its label with a select for its type, as in "Email (home)".
        if tied.iter().all(|found| found.element.role().is_field()) {
            keep_best(&mut tied, |element| element.takes_text());
        }
        let last = focus.touched(self).next();
        let in_rows = tied.iter().all(|found| self.record_index(found.element).is_some());
        if let Some(last) = last {
            let own = |element: Element| self.at(element.index);
            keep_best(&mut tied, |element| {
                if in_rows {
                    usize::from(self.record_index(element) == self.record_index(last))
                } else {
                    own(element).kinship(last)
                }
            });
            keep_best(&mut tied, |element| !element.role().is_field() || !focus.has_touched(element));
        }
        if let Some(before) = focus.earlier.last().filter(|before| before.is_same_document(self)) {
            keep_best(&mut tied, |element| before.element(element.id()).is_none_or(|was| !was.is_seen()));
        }
        keep_best(&mut tied, |element| element.role() != Role::Link || element.node().href != self.observation().url);
        keep_best(&mut tied, |element| !element.is_navigation());
        keep_best(&mut tied, |element| !element.is_column_header());
        let first = tied[0].element;
        let is_twin =
            |other: Element<'s>| is_same_link(other, first) || tied.len() == 2 && self.is_repeated_button(other, first);
        if tied.iter().all(|found| is_twin(found.element)) {
            tied.truncate(1);
        }
        tied
    }

    fn record_index(&self, element: Element) -> Option<usize> {
        self.record_of(self.at(element.index)).map(|row| row.element.index)
    }

    /// A long form repeats its buttons at the top and the bottom, as a long list does its pager.
    fn is_repeated_button<'s>(&self, other: Element<'s>, first: Element<'s>) -> bool {
        let form = |element: Element<'s>| element.ancestors().find(|ancestor| ancestor.tag() == "form");
        let is_same_button = other.role().is_pressable()
            && other.title() == first.title()
            && other.node().href == first.node().href
            && self.record_index(other) == self.record_index(first)
            && field_beside(other).zip(field_beside(first)).is_none_or(|(its, firsts)| its == firsts);
        let looks_the_same = other.node().hints == first.node().hints;
        let both_send = [first, other].iter().all(|button| button.node().input_type == "submit");
        let is_in_same_form = form(other).is_some() && form(other) == form(first) && (looks_the_same || both_send);
        let is_in_same_bar =
            looks_the_same && (other.is_navigation() || toolbar(other).is_some() && toolbar(other) == toolbar(first));
        is_same_button && (is_in_same_form || is_in_same_bar)
    }
}

fn is_same_link(a: Element, b: Element) -> bool {
    let href = &a.node().href;
    !href.is_empty() && *href == b.node().href && !href.ends_with('#') && !href.starts_with("javascript:")
}

/// The one field that a button shares its box with, and so acts on.
fn field_beside(button: Element<'_>) -> Option<Element<'_>> {
    let mut boxes = button.ancestors().take(2).map(|around| around.region().fields().collect::<Vec<_>>());
    boxes.find(|fields| !fields.is_empty()).filter(|fields| fields.len() == 1).map(|fields| fields[0])
}

/// The addresses of the links on a control's line. Two toolbars with the same ones act on the same thing.
fn toolbar(control: Element<'_>) -> Option<Vec<&str>> {
    let bar = control.ancestors().take(3).take_while(|around| around.rect().height() < 64).last()?;
    let links = bar.subtree().map(|link| link.node().href.as_str());
    Some(links.filter(|href| href.starts_with("http") && !href.ends_with('#')).collect::<Vec<_>>())
        .filter(|addresses| !addresses.is_empty())
}
