//! What a claim adds after "with": more things, a field's value, or the cells of a row.

use rowcall_core::{Check, Kind, Language, Pick, Predicate, Reading, Target, Value};

use super::Claimer;
use crate::clause::{Clause, Mood, Part, Read, Role, unread};
use crate::phrase::Phrase;
use crate::scan;
use crate::words::{Adverb, Function, Mark, Meaning, Outcome, Word};

impl<'a> Claimer<'a, '_> {
    /// "with X": more things, inside the first if it can hold them.
    pub(super) fn beside(&mut self, part: Part<'a>, since: usize) -> Read<()> {
        let holder = self.checks.get(since).map(|check| check.subject.clone());
        let holder = holder.filter(|holder| is_a_layer(holder) && self.clause.language == Language::En);
        let is_description = |check: &Check| {
            check.predicate == Predicate::Shown
                && check.subject.kind.is_none()
                && check.subject.name.as_deref().is_some_and(|name| Word::Value.ends(name))
        };
        if self.checks.get(since).is_some_and(is_description) {
            self.checks.remove(since);
        }
        if self.negated {
            return unread(part.uncut);
        }
        let row = self
            .checks
            .iter()
            .skip(since)
            .rev()
            .map(|check| &check.subject)
            .find(|subject| subject.kind == Some(Kind::Row) && (subject.name.is_some() || subject.pick.is_some()))
            .cloned();
        let (start, timing) = (self.checks.len(), std::mem::take(&mut self.timing));
        for thing in self.clause.phrases(part) {
            self.one_beside(thing, row.as_ref())?;
        }
        self.timing = timing;
        for check in &mut self.checks[start..] {
            match (&holder, check.subject.kind, &row) {
                (Some(holder), Some(Kind::Page | Kind::Message), _) if check.subject.name.is_none() => {
                    check.subject = holder.clone()
                }
                (Some(holder), ..) => check.subject.within = Some(Box::new(holder.clone())),
                (None, Some(Kind::Page), Some(row)) => check.subject = row.clone(),
                _ => {}
            }
        }
        Ok(())
    }

    fn one_beside(&mut self, thing: Phrase<'a>, row: Option<&Target>) -> Read<()> {
        // "with Room set to Atlas"
        let stated = scan::around(thing.text, |word| word == "as")
            .filter(|(_, value)| row.is_none() && !scan::is_lowercase(value));
        if let Some((field, value)) = thing.text.split_once(" set to ").or(stated) {
            let [field, value] = [field, value].map(|text| Phrase::read(text, thing.language));
            return self.field_is(field, &value, None, Outcome::Be);
        }
        if let Some(clause) = own_statement(&thing) {
            for reading in super::read(clause, &mut super::Thread::default(), self.memory) {
                let Reading::Check(check) = reading else { return unread(thing.text) };
                self.checks.push(*check);
            }
            return Ok(());
        }
        if let Some(absent) = Function::Without.after(thing.text) {
            let absent = Phrase::read(absent, thing.language);
            self.things(vec![Phrase { marks: vec![Mark::No], ..absent }], &[], Outcome::Show)?;
            return Ok(());
        }
        match (row, self.labelled(&thing)) {
            _ if row.is_none() && self.clause.has(Adverb::Each) && thing.noun.is_none() => self.in_every_row(&thing)?,
            (Some(row), Some(_)) if row.pick == Some(Pick::All) => self.in_every_row(&thing)?,
            (Some(row), None)
                if thing.noun.is_none()
                    && thing.amount.is_none()
                    && thing.marks.is_empty()
                    && scan::is_capitalised(thing.text) =>
            {
                self.cells(row, thing.text)
            }
            (Some(row), Some((column, value))) => {
                self.assert(Target::named(column).inside(row.clone()), Predicate::Is(Value::Text(value.to_owned())))
            }
            (Some(row), None) if thing.amount.is_some() => {
                self.assert(row.clone(), Predicate::Says(Value::Text(scan::upto(thing.words, thing.name).to_owned())))
            }
            _ => self.things(vec![thing], &[], Outcome::Show)?,
        }
        Ok(())
    }
}

fn is_a_layer(holder: &Target) -> bool {
    use Kind::{Dialog, ErrorMessage, Menu, Message, SuccessMessage, Toast, Tooltip, Window};
    matches!(holder.kind, Some(Dialog | Window | Menu | Toast | Message | ErrorMessage | SuccessMessage | Tooltip))
}

/// 'with "Atlas" selected in the Room field' is a statement of its own.
fn own_statement<'a>(thing: &Phrase<'a>) -> Option<Clause<'a>> {
    use Outcome::{Deselect, Disable, Enable, Fill, Focus, Select};
    crate::clause::parse(thing.text, Mood::Result).into_iter().rfind(|clause| {
        thing.language == Language::En
            && clause.peek(Role::Subject).is_some()
            && matches!(clause.outcome, Some(Select | Deselect | Fill | Enable | Disable | Focus))
            && clause.verb.ends_with("ed")
            && !thing.has(Mark::Entered)
    })
}
