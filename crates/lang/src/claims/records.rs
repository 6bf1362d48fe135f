//! Claims that a record is shown with certain values.

use rowcall_core::{Kind, Pick, Predicate, Target, Timing, Value};

use super::Claimer;
use crate::clause::{Read, unread};
use crate::phrase::Phrase;
use crate::words::{Mark, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    /// The text by which a record is known.
    pub(super) fn record_name(&self, record: &Phrase) -> Read<Value> {
        record.vet()?;
        if super::things::is_a_title(record, true) {
            return Ok(Value::Text(record.text.to_owned()));
        }
        match record.target(self.memory)? {
            Target { name: Some(name), .. } => Ok(Value::Text(name)),
            Target { pick: Some(Pick::That), .. } => Ok(Value::Picked),
            _ => unread(record.text),
        }
    }

    /// A field of a record. With no record of its own, it is one of the record that the sentence last spoke of.
    pub(super) fn cell(&self, mut field: Phrase<'a>, place: Option<&Phrase<'a>>) -> Phrase<'a> {
        if let Some(owner) = field
            .owner
            .as_deref_mut()
            .filter(|owner| owner.noun.is_none() && !owner.name.is_empty() && !owner.is_record())
        {
            owner.noun = Some(Noun::Ui(Kind::Row));
        }
        let is_bare = field.owner.is_none() && field.noun.is_none();
        // '휴무 안내'가 추가되고 작성자는 …: a field that the case filled in is one of the row that it added.
        let added = self.thread.row.clone().filter(|_| self.memory.entered_in(field.name).is_some());
        // "Ann is listed. Her status is Open."
        let is_its = field.has(Mark::Its) || Mark::Its.after(field.text).is_some();
        let that_row = Phrase { noun: Some(Noun::Ui(Kind::Row)), marks: vec![Mark::That], ..Phrase::default() };
        let listed = (is_its && self.follows_a_row()).then_some(that_row);
        let last_row = self.thread.owner.clone().or(added).or(listed).filter(|_| is_bare && place.is_none());
        field.placed(place.cloned().or(last_row))
    }

    /// The last claim was about one row, which the case knows by name.
    pub(super) fn follows_a_row(&self) -> bool {
        let is_known = |row: &Target| {
            row.kind == Some(Kind::Row) && row.name.is_some() && row.name.as_ref() == self.memory.records.last()
        };
        matches!(&self.thread.last[..], [only] if is_known(&only.subject))
    }

    /// A record shown with these values, each with its column if the words name one.
    pub(super) fn row_shows(
        &mut self,
        mut record: Phrase<'a>,
        value: &Phrase<'a>,
        place: Option<&Phrase<'a>>,
        outcome: Outcome,
    ) -> Read<()> {
        if !value.quoted && Word::Styled.is(value.text.strip_suffix(" 상태").unwrap_or(value.text)) {
            return unread(value.text);
        }
        if record.is_record() && record.pick.is_none() {
            record.marks.push(
                if self.memory.records.is_empty() && !self.memory.entered.is_empty() || outcome == Outcome::Add {
                    Mark::Added
                } else {
                    Mark::That
                },
            );
        }
        for row in self.subjects(&record.placed(place.cloned()))? {
            let row = row.with_kind(Kind::Row);
            if outcome == Outcome::Add {
                self.assert(row.clone(), Predicate::Shown);
            }
            // It is the row that is new, whatever showed these values before.
            let timing = self.timing;
            self.timing = if outcome == Outcome::Add { Timing::Plain } else { timing };
            self.cells(&row, value.text);
            self.timing = timing;
        }
        Ok(())
    }

    /// Checks the things that are a label and its value, as in "has the role clerk", and returns the others.
    pub(super) fn labelled_values(
        &mut self,
        things: Vec<Phrase<'a>>,
        holders: &[Phrase<'a>],
        outcome: Outcome,
    ) -> Read<Vec<Phrase<'a>>> {
        let is_named = |holder: &Phrase| {
            outcome == Outcome::Contain
                && holder.noun.is_none()
                && holder.marks.is_empty()
                && scan::is_capitalised(holder.name)
        };
        let are_records = holders.iter().all(|holder| super::presence::is_a_record(holder) || is_named(holder));
        let is_a_view = things.len() > 1
            && things.iter().all(|thing| !thing.quoted && self.labelled(thing).is_some())
            && holders.iter().all(|holder| matches!(holder.kind(), Some(Kind::Page | Kind::Dialog | Kind::Area)));
        let mut others = Vec::new();
        for thing in things {
            let Some((column, value)) = self.labelled(&thing).filter(|_| are_records || is_a_view) else {
                others.push(thing);
                continue;
            };
            let language = thing.language;
            let value = if thing.quoted {
                Phrase { label: "", marks: Vec::new(), ..thing }
            } else {
                Phrase::read(value, language)
            };
            for holder in holders {
                let column = Phrase::literal(column, language);
                let holder = Some(holder.clone()).filter(|holder| !holder.is(Kind::Page));
                self.field_is(column.placed(holder), &value, None, Outcome::Be)?;
            }
        }
        Ok(others)
    }

    pub(super) fn cells(&mut self, row: &Target, text: &str) {
        for cell in scan::split(text, |word| matches!(word, "," | "/")) {
            let cell = cell.strip_suffix(" 상태").unwrap_or(cell);
            match values::split_field(cell, self.memory).or(scan::pair(cell)) {
                Some((column, value)) => self.assert(
                    Target::named(column).inside(row.clone()),
                    Predicate::Is(Value::Text(scan::unquoted(value).to_owned())),
                ),
                None => self.assert(row.clone(), Predicate::Says(Value::Text(scan::unquoted(cell).to_owned()))),
            }
        }
    }
}
