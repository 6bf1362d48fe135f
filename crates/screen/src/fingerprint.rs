//! Takes an element's fingerprint, and finds the element again by it.

use std::cmp::Reverse;

use rowcall_core::text::squash;
use rowcall_core::{Fingerprint, Part};

use crate::{Element, Role, Screen};

const NEARBY: usize = 3;
/// Longer text is content, which changes, and no landmark.
const LONGEST_LANDMARK: usize = 60;
/// How far something may have moved and still be in the same place.
const SLACK: i32 = 48;

pub enum Recognised<'s> {
    One(Element<'s>),
    Tied(Vec<Element<'s>>),
    Missing,
}

impl<'s> Element<'s> {
    /// What a pointer on this element acts on: the field of a label, the control around a picture, or else the text.
    pub fn subject(self) -> Self {
        let labelled = || {
            let label = self.lineage().take(3).find(|around| around.tag() == "label")?;
            let tied = label.node().controls.first().and_then(|field| self.screen.element(*field));
            tied.or_else(|| label.region().fields().next())
        };
        let own = self.control().filter(|control| control.role() != Role::Clickable);
        own.or_else(labelled)
            .or_else(|| self.control())
            .or_else(|| self.region().runs().next().filter(|run| run.text() == self.text()))
            .unwrap_or(self)
    }

    pub fn part(self) -> Part {
        match self.role() {
            role if role.is_toggle() => Part::Toggle,
            role if role.is_field() => Part::Field,
            Role::Text => Part::Text,
            _ => Part::Control,
        }
    }

    /// For acting on it.
    pub fn fingerprint(self) -> Fingerprint {
        self.fingerprint_as(self.name_to_keep())
    }

    /// For reading it: a text's own words are its value, and no part of what it is.
    pub fn fingerprint_of_value(self) -> Fingerprint {
        self.fingerprint_as(if self.part() == Part::Text { String::new() } else { self.name_to_keep() })
    }

    fn fingerprint_as(self, name: String) -> Fingerprint {
        let (x, y) = self.middle();
        let row = self.screen.record_of(self).map(|row| row.key().to_owned()).filter(|key| !key.is_empty());
        let (role, dialog, frames, nearby) = (self.part(), self.dialog_title(), self.frames(), self.nearby());
        let print = Fingerprint { role, name, row, dialog, frames, nearby, x, y, twins: 0, order: 0 };
        let alike = self.screen.alike(&print);
        let order = alike.iter().take_while(|other| other.precedes(self)).count() as u32;
        Fingerprint { twins: alike.len().saturating_sub(1) as u32, order, ..print }
    }

    fn name_to_keep(self) -> String {
        // A drawn select is named after its choice, which is what the step changes.
        let is_its_value = |name: &String| self.part() == Part::Field && *name == self.value();
        match self.part() {
            Part::Text => self.text().to_owned(),
            _ => self.own_name().filter(|name| !is_its_value(name)).unwrap_or_default(),
        }
    }

    fn middle(self) -> (i32, i32) {
        let rect = self.rect();
        (rect.left() + rect.width() / 2, rect.top() + rect.height() / 2)
    }

    fn dialog_title(self) -> Option<String> {
        let dialog = self.layer().filter(|layer| layer.kind == crate::LayerKind::Dialog)?;
        Some(dialog.titles().first().copied().unwrap_or_default().to_owned())
    }

    fn frames(self) -> Vec<String> {
        let frames = self.ancestors().filter(|around| matches!(around.tag(), "iframe" | "frame"));
        let mut titles: Vec<String> = frames.map(|frame| frame.own_name().unwrap_or_default()).collect();
        titles.reverse();
        titles
    }

    /// In a table it is the column's header. Figures and other records' words come and go with the data.
    fn nearby(self) -> Vec<String> {
        if let Some(row) = self.screen.record_of(self) {
            return row.header_over(self).map(|header| header.text().to_owned()).into_iter().collect();
        }
        let (rect, layer) = (self.rect(), self.layer().map(|layer| layer.element));
        let all = self.screen.all();
        let mut marks: Vec<Element> = all.runs().chain(all.fields()).filter(|mark| !self.contains(*mark)).collect();
        // A label stands before what it names, and a field before its button.
        marks.sort_by_cached_key(|mark| mark.distance(rect) + if mark.precedes(self) { 0 } else { 2 * SLACK });
        let lasting = marks
            .into_iter()
            .filter(|mark| mark.layer().map(|layer| layer.element) == layer && self.screen.record_of(*mark).is_none());
        let mut nearby = Vec::new();
        for words in lasting.map(Element::name_to_keep).filter(|words| is_a_landmark(words)) {
            if nearby.len() == NEARBY {
                break;
            } else if !nearby.contains(&words) {
                nearby.push(words);
            }
        }
        nearby
    }

    /// How well its surroundings agree with the fingerprint's. The nearest words count most.
    fn agreement(self, print: &Fingerprint) -> usize {
        let own = self.nearby();
        let points =
            print.nearby.iter().enumerate().map(|(rank, words)| match own.iter().position(|own| own == words) {
                Some(at) if at == rank => 2 * (NEARBY - rank.min(NEARBY)),
                Some(_) => 1,
                None => 0,
            });
        points.sum()
    }

    fn is_at(self, print: &Fingerprint) -> bool {
        let (x, y) = self.middle();
        (x - print.x).abs() <= SLACK && (y - print.y).abs() <= SLACK
    }
}

impl Screen {
    /// An element that only has the same name is not taken for one that had namesakes, or no name.
    pub fn recognise(&self, print: &Fingerprint) -> Recognised<'_> {
        let alike = self.alike(print);
        let is_complete = alike.len() == print.twins as usize + 1;
        let in_order = alike.get(print.order as usize).copied().filter(|_| is_complete);
        let is_told_by_order = if print.row.is_some() { true } else { print.twins == 0 && !print.name.is_empty() };
        if let Some(found) =
            in_order.filter(|found| is_told_by_order && (print.row.is_none() || found.nearby() == print.nearby))
        {
            return Recognised::One(found);
        }
        let mut ranked: Vec<_> =
            self.within_reach(alike, print).into_iter().map(|element| (element.agreement(print), element)).collect();
        ranked.sort_by_key(|(agreement, _)| Reverse(*agreement));
        let Some(&(best, _)) = ranked.first() else { return Recognised::Missing };
        let top: Vec<Element> =
            ranked.iter().take_while(|(agreement, _)| *agreement == best).map(|(_, element)| *element).collect();
        let is_well_placed = |element: &Element| element.nearby().first() == print.nearby.first();
        let is_sure = |element: &Element| match is_complete
            || print.role == Part::Text
            || print.twins == 0 && !print.name.is_empty()
        {
            true => is_well_placed(element) || best > 0 && element.is_at(print),
            // One of its twins may be all that is left.
            false => {
                print.row.is_none()
                    && is_well_placed(element)
                    && element.is_at(print)
                    && (best >= 2 * NEARBY + 2 || print.nearby.len() < 2)
            }
        };
        let sure: Vec<Element> = top.iter().copied().filter(is_sure).collect();
        match (sure.as_slice(), in_order.filter(|element| sure.contains(element))) {
            ([only], _) => Recognised::One(*only),
            (_, Some(found)) => Recognised::One(found),
            ([], _) if print.name.is_empty() || top.len() < 2 => Recognised::Missing,
            _ => Recognised::Tied(top),
        }
    }

    /// What has taken the place of an element of an earlier screen: one of its kind, among the same neighbours, under a
    /// name that the earlier screen did not have.
    pub fn successor(&self, print: &Fingerprint, earlier: &Screen) -> Option<Element<'_>> {
        let known: Vec<String> = earlier.in_the_place_of(print).map(Element::name_to_keep).collect();
        let is_new = |element: &Element| !known.contains(&element.name_to_keep());
        let likeness = |element: Element| element.agreement(print) + if element.is_at(print) { NEARBY } else { 0 };
        let candidates = self.within_reach(self.in_the_place_of(print).filter(is_new).collect(), print);
        let mut ranked: Vec<_> = candidates.into_iter().map(|element| (likeness(element), element)).collect();
        ranked.sort_by_key(|(likeness, _)| Reverse(*likeness));
        let (&(best, element), next) = (ranked.first()?, ranked.get(1).map_or(0, |(likeness, _)| *likeness));
        (best >= NEARBY && best > next).then_some(element)
    }

    /// Those of the same role and name, in the same row, dialog and frame.
    fn alike(&self, print: &Fingerprint) -> Vec<Element<'_>> {
        let name = squash(&print.name);
        let has_the_name = |element: &Element| {
            let own = || element.name_to_keep();
            // A glyph has no letters to compare.
            print.role == Part::Text && print.name.is_empty()
                || if name.is_empty() { own() == print.name } else { squash(&own()) == name }
        };
        self.in_the_place_of(print).filter(has_the_name).collect()
    }

    fn in_the_place_of<'s>(&'s self, print: &Fingerprint) -> impl Iterator<Item = Element<'s>> {
        let is_one = |element: &Element| match print.role {
            Part::Text => element.role() == Role::Text && !element.text().is_empty(),
            Part::Control => {
                element.part() == Part::Control
                    && (element.role().is_pressable() || element.is_icon() && element.control().is_none())
            }
            role => element.part() == role,
        };
        let is_in_its_row = |element: &Element| match (&print.row, self.record_of(*element)) {
            (Some(key), Some(row)) => {
                row.key() == key || row.holder_of(key).is_some_and(|(_, fit)| fit == crate::Fit::Exact)
            }
            (Some(_), None) => false,
            (None, row) => row.is_none_or(|row| row.key().is_empty() || !row.list.has_headers()),
        };
        // A dialog's title may name the record that it is about.
        let is_in_its_layer = |element: &Element| element.dialog_title().is_some() == print.dialog.is_some();
        let shows = |element: &Element| element.is_usable() || print.row.is_some() && !element.is_hidden();
        let candidates = self.all().elements().filter(is_one).filter(shows);
        candidates.filter(is_in_its_layer).filter(is_in_its_row).filter(|element| element.frames() == print.frames)
    }

    /// Looking around each of a page's texts would take long, so only those near the nearest landmark are tried.
    fn within_reach<'s>(&'s self, mut candidates: Vec<Element<'s>>, print: &Fingerprint) -> Vec<Element<'s>> {
        const MOST: usize = 24;
        if candidates.len() > MOST {
            let marks: Vec<Element> =
                self.all().runs().filter(|run| print.nearby.first().is_some_and(|words| words == run.text())).collect();
            candidates.sort_by_cached_key(|element| marks.iter().map(|mark| element.distance(mark.rect())).min());
            candidates.truncate(MOST);
        }
        candidates
    }
}

fn is_a_landmark(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && !text.contains(|letter: char| letter.is_ascii_digit())
        && text.chars().count() <= LONGEST_LANDMARK
}
