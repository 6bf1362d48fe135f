//! Claims that compare a value with what it was, or with another.

use rowcall_core::{Kind, Predicate, Target, Timing, Value};

use super::Claimer;
use crate::clause::{Miss, Part, Read, Role, unread};
use crate::phrase::{Phrase, decimal};
use crate::words::{Act, Adverb, Meaning, Noun, Outcome, Word};
use crate::{korean, scan, values};

impl<'a> Claimer<'a, '_> {
    pub(super) fn changed(&mut self, thing: Phrase<'a>, place: Option<&Phrase<'a>>) -> Read<()> {
        let name = thing.bare_name();
        let is_edited = self.clause.act == Some(Act::Change) && !self.memory.entered.is_empty();
        if is_edited && (thing.is_record() || Word::Value.ends(name) || Word::Password.is(name)) {
            return self.saved();
        }
        if thing.is(Kind::List) && !self.negated || self.clause.act.is_none() && self.clause.has(Adverb::Properly) {
            return Err(Miss::Vague);
        }
        let thing =
            if thing.noun == Some(Noun::Number) && Noun::of(name).is_some() { Phrase::of(Kind::List) } else { thing };
        let entered =
            self.memory.entered_in(name).filter(|_| !self.negated && self.clause.outcome == Some(Outcome::Become));
        for subject in self.subjects(&self.cell(thing, place))? {
            let timing = std::mem::take(&mut self.timing);
            self.assert(subject, entered.clone().map_or(Predicate::Changed, Predicate::Is));
            self.timing = timing;
        }
        Ok(())
    }

    pub(super) fn moves(&mut self, up: bool) -> Read<()> {
        let by = self
            .clause
            .take(&[Role::By])
            .or_else(|| self.clause.peek(Role::Subject).and_then(|_| self.clause.take(&[Role::Object])));
        if let Some(goal) = self.clause.take(&[Role::To]).filter(|_| by.is_none()) {
            self.clause.take(&[Role::From]);
            let Some(field) = self.clause.take(&[Role::Subject, Role::Object]) else { return unread(self.clause.text) };
            self.timing = Timing::Becomes;
            return self.has_value(field, goal, &[], Outcome::Become);
        }
        let Some(mut part) = self.clause.take(&[Role::Subject, Role::Object]) else { return unread(self.clause.text) };
        let mut by = by.map(|by| by.text);
        if let Some((field, amount)) = values::split_evident(part.text, self.clause.language).filter(|_| by.is_none()) {
            (part, by) = (Part::new(Role::Subject, field), Some(amount));
        }
        let by = by.map(|by| decimal(by).map_or_else(|| unread(by), Ok)).transpose()?;
        let place = self.clause.take_place(&[Role::At, Role::From]);
        for thing in self.clause.phrases(part) {
            let is_rows = thing.noun == Some(Noun::Number)
                && (Noun::of(thing.bare_name()).is_some()
                    || Noun::at_end(thing.name).is_some_and(|(_, rest)| Noun::of(rest).is_some_and(Noun::is_holder)));
            let subjects =
                if is_rows { vec![Target::of(Kind::List)] } else { self.subjects(&self.cell(thing, place.as_ref()))? };
            subjects.into_iter().for_each(|subject| self.assert(subject, Predicate::Moves { up, by }));
        }
        Ok(())
    }

    /// "is 2 lower than before". False if the clause says something else.
    pub(super) fn differs(&mut self, outcome: Outcome) -> Read<bool> {
        let difference =
            self.clause.peek(Role::Object).and_then(|text| text.strip_suffix(" than before")?.rsplit_once(' '));
        let Some((by, way)) = difference.filter(|_| outcome == Outcome::Be) else { return Ok(false) };
        let up = matches!(way, "higher" | "more" | "greater");
        if !up && !matches!(way, "lower" | "less" | "fewer") {
            return Ok(false);
        }
        self.clause.take(&[Role::Object]);
        self.clause.parts.push(Part::new(Role::By, by));
        self.moves(up).map(|()| true)
    }

    /// "matches the entered title", 입력한 값과 동일하다. Anything else is a comparison that a person makes.
    pub(super) fn matches(&mut self) -> Read<()> {
        let (Some(field), Some(other)) =
            (self.clause.take(&[Role::Subject]), self.clause.take(&[Role::Object, Role::With, Role::To]))
        else {
            return Err(Miss::Vague);
        };
        let last = scan::words(other.text).last().and_then(korean::particle);
        let other = Part::new(Role::To, last.map_or(other.text, |(_, stem)| scan::through(other.text, stem)));
        let value = self.clause.phrase(other);
        if !value.quoted && !scan::is_code(value.text) && values::referent(&value, None, self.memory).is_none() {
            return Err(Miss::Vague);
        }
        let holder = self.clause.phrase(field);
        if holder.is_record() || holder.is(Kind::List) {
            self.assert(
                super::lists::every_row(),
                Predicate::Says(Value::Text(self.memory.literal(other.text, self.clause.language))),
            );
            return Ok(());
        }
        self.has_value(field, other, &[], Outcome::Be)
    }
}
