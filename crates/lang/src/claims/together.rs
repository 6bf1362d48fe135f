//! Things that are named together, where each says something about how to read the others.

use rowcall_core::{Action, Comparison, Kind, Language, Predicate, Timing};

use super::Claimer;
use super::things::is_a_title;
use crate::clause::{Read, unread};
use crate::phrase::Phrase;
use crate::words::{Mark, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    pub(super) fn things(&mut self, things: Vec<Phrase<'a>>, places: &[Phrase<'a>], outcome: Outcome) -> Read<()> {
        let mut things = self.with_denials_spread(things);
        self.drop_introductions(&mut things);
        let is_listed = outcome == Outcome::List || places.iter().any(|place| place.is(Kind::List));
        for thing in things.iter_mut().filter(|thing| is_a_title(thing, is_listed)) {
            *thing = Phrase::literal(thing.text, thing.language);
        }
        let list = Phrase::of(Kind::List);
        let are_records =
            things.len() > 1 && things[0].amount.is_some() && (things[0].is_record() || things[0].is(Kind::List));
        // "4 rows, all of them Shipped"
        let shared = things.last().filter(|_| are_records).and_then(|last| Word::AllOfThem.after(last.text));
        if let Some(shared) = shared.filter(|shared| !shared.is_empty()) {
            things.pop();
            self.things(things, places, outcome)?;
            return self
                .in_every_row(&Phrase::read(shared.strip_prefix("with ").unwrap_or(shared), self.clause.language));
        }
        let places = if places.is_empty() && (are_records || self.imply_a_list(&things, outcome)) {
            std::slice::from_ref(&list)
        } else {
            places
        };
        if things.len() > 1 && things.iter().any(|thing| thing.has(Mark::Only)) && !are_records {
            let count = things.len() as u32;
            let Some(list) = places.first().filter(|place| place.is(Kind::List)) else {
                return unread(self.clause.text);
            };
            self.assert_plainly(list.target(self.memory)?, Predicate::Count(Comparison::Exactly, count));
            things = things.into_iter().map(|thing| thing.without(&[Mark::Only])).collect();
        }
        // A field that shows several things is equal to none of them.
        let is_one_field =
            matches!(places, [place] if place.is(Kind::Field) || place.noun.is_none() && outcome == Outcome::Fill);
        let outcome = if things.len() > 1 && is_one_field { Outcome::Contain } else { outcome };
        let are_figures = are_figures(&things);
        let (places, outcome) =
            if are_figures && outcome == Outcome::List { (&[][..], Outcome::Show) } else { (places, outcome) };
        if are_figures {
            things = things.into_iter().map(|thing| Phrase::literal(thing.text, thing.language)).collect();
        }
        let are_columns = are_columns(&things, places);
        for (at, thing) in things.iter().enumerate() {
            let thing = if are_records && at > 0 { thing.clone().without(&[Mark::Only]) } else { thing.clone() };
            let is_a_name = things.len() > 1 && is_one_more_name(&thing, places);
            let is_a_column = are_columns && thing.noun.is_none() && self.pointed_back(&thing, None, outcome).is_none();
            let noun = if is_a_column { Some(Noun::Ui(Kind::Column)) } else { thing.noun };
            let thing = Phrase { quoted: thing.quoted || is_a_name && !is_a_column, noun, ..thing };
            self.thing_in_each(thing, places, outcome)?;
        }
        Ok(())
    }

    /// What is denied of "A or B" is denied of each.
    fn with_denials_spread(&self, things: Vec<Phrase<'a>>) -> Vec<Phrase<'a>> {
        let denies_all = self.negated || things.first().is_some_and(|first| first.has(Mark::No));
        things
            .into_iter()
            .flat_map(|thing| if denies_all || thing.has(Mark::No) { thing.alternatives() } else { vec![thing] })
            .collect()
    }

    /// Drops a description that the name after it makes exact.
    fn drop_introductions(&self, things: &mut Vec<Phrase<'a>>) {
        // In 'The newest issue, "X",' the name says which.
        if let [described, named] = &things[..]
            && described.is_record()
            && described.amount.is_none()
            && (named.quoted || scan::is_code(named.name))
        {
            things.remove(0);
        }
        // In "the user's name, Ann Lee" the description only introduces the name.
        let introduces = |pair: &[Phrase]| {
            pair[0].text.starts_with("the ")
                && !pair[0].quoted
                && values::is_field_name(pair[0].name)
                && !scan::is_capitalised(pair[0].name)
                && (scan::is_capitalised(pair[1].text) || scan::unquote(pair[1].text).is_some())
                && scan::upto(self.clause.text, pair[1].text).ends_with(',')
        };
        if let Some(at) = things.windows(2).position(introduces) {
            things.remove(at);
        }
    }

    /// Bare names that are "listed", or are all that a filter has left, are in the list.
    fn imply_a_list(&self, things: &[Phrase], outcome: Outcome) -> bool {
        let has_filtered =
            self.memory.keyword.is_some() || matches!(self.memory.last_action, Some(Action::Choose { .. }));
        let are_found = has_filtered && things.len() > 1 && things.iter().any(|thing| thing.has(Mark::Only));
        (outcome == Outcome::List || are_found) && things.iter().all(|thing| thing.noun.is_none())
            || things.len() > 1 && things[0].has(Mark::Only) && things.iter().all(|thing| thing.is(Kind::Row))
    }

    /// One thing in each of the places. Its "no" negates it alone.
    fn thing_in_each(&mut self, thing: Phrase<'a>, places: &[Phrase<'a>], outcome: Outcome) -> Read<()> {
        let (negated, timing) = (self.negated, self.timing);
        // 어떤 … 도 않는다 is one negation, and "no … is not" is too many to guess at.
        if thing.has(Mark::No) && negated && thing.language == Language::En {
            return unread(self.clause.text);
        }
        if thing.has(Mark::No) {
            (self.negated, self.timing) = (true, Timing::Plain);
        }
        let thing = thing.without(&[Mark::No]);
        if places.is_empty() {
            self.thing(thing.clone(), None, outcome)?;
        }
        for place in places {
            self.thing(thing.clone(), Some(place), outcome)?;
        }
        (self.negated, self.timing) = (negated, timing);
        Ok(())
    }
}

/// 배차대기 8건, 운송중 20건: counts side by side are figures with their labels.
fn are_figures(things: &[Phrase]) -> bool {
    things.len() > 1
        && things
            .iter()
            .all(|thing| thing.language == Language::Ko && thing.amount.is_some() && values::is_reading(thing.text))
}

/// 목록에 제목, 작성자, 등록일이 표시된다
fn are_columns(things: &[Phrase], places: &[Phrase]) -> bool {
    let fields =
        things.iter().filter(|thing| !thing.quoted && thing.marks.is_empty() && Word::Field.is(thing.name)).count();
    things.len() > 1 && fields * 2 >= things.len() && places.iter().any(|place| place.is(Kind::List))
}

/// In a list of names, "Orders" is one more name.
fn is_one_more_name(thing: &Phrase, places: &[Phrase]) -> bool {
    thing.noun.is_none()
        && thing.marks.is_empty()
        && thing.amount.is_none()
        && thing.relative.is_none()
        && thing.pick.is_none()
        && thing.is_record()
        && (places.iter().any(|place| place.is(Kind::List)) || places.is_empty() && scan::is_capitalised(thing.name))
}
