//! Claims that a record is shown with certain values.

use rowcall_core::{Kind, Pick, Predicate, Target, Value};

use super::Claimer;
use crate::clause::{Read, unread};
use crate::phrase::Phrase;
use crate::words::{Mark, Noun, Outcome};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    /// The text by which a record is known.
    pub(super) fn record_name(&self, record: &Phrase) -> Read<Value> {
        record.vet()?;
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
        let last_row = self.thread.owner.clone().filter(|_| is_bare && place.is_none());
        field.placed(place.cloned().or(last_row))
    }

    /// A record shown with these values, each with its column if the words name one.
    pub(super) fn row_shows(
        &mut self,
        mut record: Phrase<'a>,
        value: &Phrase<'a>,
        place: Option<&Phrase<'a>>,
        outcome: Outcome,
    ) -> Read<()> {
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
            self.cells(&row, value.text);
        }
        Ok(())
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
