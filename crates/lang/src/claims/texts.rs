//! Claims that a place shows some text, given outright or by pointing back at what the case entered.

use rowcall_core::{Action, Kind, Language, Pick, Predicate, Target, Timing, Value};

use super::Claimer;
use super::things::leaves;
use crate::clause::{Read, unread};
use crate::phrase::Phrase;
use crate::words::{Fit, Mark, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    /// "The entered details" are every value that the case entered, but for passwords.
    pub(super) fn all_entered(&mut self, thing: &Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Read<()> {
        let row = self
            .memory
            .new_record()
            .filter(|_| place.is_some_and(|place| place.is(Kind::List)))
            .map(|name| Target::named(name).with_kind(Kind::Row));
        for (field, _) in self.memory.entered.clone() {
            let Some(field) = field.filter(|field| !Word::Password.ends(field)) else { continue };
            let value = self.memory.entered_in(&field).unwrap_or(Value::Unstated);
            match (&row, outcome) {
                (Some(row), _) => self.assert(row.clone(), Predicate::Says(value)),
                (None, Outcome::Stay | Outcome::Fill) if !self.clause.uses(Word::Reflecting) => {
                    self.assert(Target::named(field), Predicate::Is(value))
                }
                (None, _) => self.text(value, &Phrase { quoted: true, ..thing.clone() }, place, Outcome::Show)?,
            }
        }
        Ok(())
    }

    /// The value behind "the entered title", or behind a bare field name that the case filled in.
    pub(super) fn pointed_back(
        &self,
        thing: &Phrase<'a>,
        place: Option<&Phrase<'a>>,
        outcome: Outcome,
    ) -> Option<Value> {
        let is_filled_in = outcome == Outcome::Fill && self.memory.entered_in(thing.name).is_some();
        if thing.has(Mark::Added) && thing.noun != Some(Noun::Copy) && !thing.is_called(Word::Value) && !is_filled_in
            || (thing.is_record() && self.memory.entered_in(thing.bare_name()).is_none())
        {
            return None;
        }
        let is_bare_field = thing.noun.is_none()
            && thing.owner.is_none()
            && !self.negated
            && matches!(
                outcome,
                Outcome::Add | Outcome::Show | Outcome::Appear | Outcome::Stay | Outcome::Fill | Outcome::Contain
            );
        let entered = || {
            self.memory
                .entered_in(thing.name)
                .filter(|_| is_bare_field && !thing.quoted && !Word::Password.is(thing.name) && thing.aside.is_none())
        };
        let is_picked = thing.owner.as_ref().is_some_and(|owner| owner.has_any(&[Mark::Picked, Mark::That]))
            && outcome == Outcome::Fill;
        // "the contact's email bob@example.com"
        let is_loose = place.is_none() && outcome == Outcome::Show && thing.owner.is_none();
        let spelled = || {
            values::split_evident(thing.name, thing.language)
                .filter(|(field, value)| {
                    !thing.quoted
                        && thing.noun.is_none()
                        && values::is_field_name(field)
                        && (value.contains('@')
                            || Word::Failure.occurs_in(field)
                            || is_loose && (field.ends_with("번호") || field.ends_with("전화")) && !value.contains('~'))
                })
                .map(|found| Value::Text(found.1.to_owned()))
        };
        values::referent(thing, place.map(|place| place.name), self.memory)
            .or_else(spelled)
            .or_else(entered)
            .or(is_picked.then_some(Value::Picked))
    }

    /// Words that stand on the screen as the sentence has them, unless they only describe what does.
    pub(super) fn own_words(&mut self, thing: &Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Read<()> {
        // 안 읽은 메일 수 2
        let counted = thing.words.rsplit_once(' ');
        let counted = counted.filter(|(what, number)| Noun::Number.ends(what) && number.parse::<u32>().is_ok());
        if counted.is_none() || place.is_none() {
            thing.vet()?;
        }
        // First name "Ann"
        let field = thing
            .leading_label()
            .filter(|label| values::is_field_name(label) && !Word::Title.is(label) && !Word::Record.is(label));
        if let Some(field) =
            field.filter(|_| place.is_none() && !thing.has(Mark::Its) && !leaves(outcome) && !self.negated)
        {
            self.assert(
                Target::named(Phrase::read(field, thing.language).bare_name()),
                Predicate::Is(values::spelled(thing)),
            );
            return Ok(());
        }
        if thing.quoted {
            return self.text(values::spelled(thing), thing, place, outcome);
        }
        let (words, is_korean) = (thing.words, thing.language == Language::Ko);
        if let Some(value) =
            Word::DefaultValue.after(words).filter(|value| !value.is_empty() && !is_korean && place.is_some())
        {
            return self.text(
                Value::Text(value.strip_prefix("of ").unwrap_or(value).to_owned()),
                thing,
                place,
                Outcome::Be,
            );
        }
        // design 문서
        let record =
            Word::Record.before_as(words, Fit::Apart).filter(|name| is_korean && name.is_ascii() && !name.is_empty());
        let bare = record.or(counted.map(|(_, number)| number));
        let is_a_sort =
            is_korean && words.contains(' ') && Word::Record.ends(words) && !self.memory.knows_record(words);
        let is_definite = thing.has_any(&[Mark::Article, Mark::Its]) && !scan::is_capitalised(thing.name);
        if bare.is_none() && !scan::is_code(words) && (Word::Value.ends(words) || is_a_sort || is_definite) {
            return unread(thing.text);
        }
        self.text(Value::Text(bare.unwrap_or(words).to_owned()), thing, place, outcome)
    }

    /// Text in a place: the whole value of a field that was filled in, else something that the place says.
    pub(super) fn text(
        &mut self,
        value: Value,
        thing: &Phrase<'a>,
        place: Option<&Phrase<'a>>,
        outcome: Outcome,
    ) -> Read<()> {
        if leaves(outcome) {
            self.negated = !self.negated;
            self.timing = if self.negated { Timing::Becomes } else { Timing::Stays };
        }
        let Some(place) = place else {
            self.text_anywhere(value, thing, outcome);
            return Ok(());
        };
        // "under both fields"
        let fields = place.near.as_deref().or(place.owner.as_deref()).filter(|_| place.is_position());
        if fields.is_some_and(|fields| fields.is_plural && fields.is(Kind::Field) && fields.name.is_empty())
            && self.memory.cleared.len() > 1
        {
            for field in self.memory.cleared.clone() {
                self.assert(
                    Target::of(Kind::Message).inside(field.with_kind(Kind::Field)),
                    Predicate::Says(value.clone()),
                );
            }
            return Ok(());
        }
        if self.is_a_fields_message(&value, thing, place, outcome) {
            return self.message(Phrase { noun: Some(Noun::Ui(Kind::Message)), ..thing.clone() }, Some(place), false);
        }
        for subject in self.places(place)? {
            self.text_in(subject, &value, thing, place, outcome);
        }
        Ok(())
    }

    /// With no place named, the text is in the field that it points back at, or else anywhere on the page.
    fn text_anywhere(&mut self, value: Value, thing: &Phrase<'a>, outcome: Outcome) {
        let is_generic = thing.is_called(Word::Value) || thing.name.is_empty();
        let is_in_field = self.thread.last_subject().is_some_and(|last| last.kind == Some(Kind::Field)) && is_generic
            || matches!(self.memory.last_action, Some(Action::Enter { .. }));
        // 기존 내용(…) is on whatever screen is showing.
        let is_recalled = is_generic && thing.has(Mark::Former) && thing.aside.is_some();
        self.timing = if is_recalled { Timing::Plain } else { self.timing };
        let points_back = !thing.quoted && values::date(thing.text).is_none() && !is_recalled;
        let field =
            Target { name: Some(thing.bare_name().to_owned()).filter(|_| !is_generic), ..Target::of(Kind::Field) };
        if points_back && (gives_a_value(outcome) && !self.clause.uses(Word::Reflecting) || is_in_field) {
            self.assert(field, Predicate::Is(value))
        } else {
            self.assert(Target { sides: thing.sides.clone(), ..Target::of(Kind::Page) }, Predicate::Says(value))
        }
    }

    /// A quote under or at a field is its message, and not its value.
    fn is_a_fields_message(&self, value: &Value, thing: &Phrase, place: &Phrase, outcome: Outcome) -> bool {
        let is_under_field =
            place.is_position() && place.owner.as_ref().is_some_and(|owner| owner.noun.is_none_or(Noun::takes_value));
        let is_field = place.noun.is_some_and(Noun::takes_value) || place.noun.is_none() && !place.is_position();
        // What stands under a field that is named is its message.
        let is_under_named = is_under_field
            && place.language == Language::En
            && place.owner.as_ref().is_some_and(|field| !field.quoted && values::is_field_name(field.name));
        let is_at_field = self.clause.language == Language::Ko || self.clause.text.contains(" at ");
        (is_under_field || is_field && is_at_field && !gives_a_value(outcome))
            && (is_under_named || value.literal().is_some_and(super::messages::is_sentence))
            && thing.quoted
    }

    /// What it is for this sort of subject to show the text.
    fn text_in(&mut self, mut subject: Target, value: &Value, thing: &Phrase, place: &Phrase, outcome: Outcome) {
        match (subject.kind, value.literal()) {
            (Some(Kind::Breadcrumb), Some(trail)) if scan::words(trail).any(scan::is_arrow) => self.assert(
                subject,
                Predicate::InOrder(scan::split(trail, scan::is_arrow).into_iter().map(str::to_owned).collect()),
            ),
            (Some(Kind::List), Some(copy)) if thing.quoted && is_empty_state(copy) => {
                self.assert(Target::of(Kind::Page), Predicate::Says(value.clone()))
            }
            (Some(Kind::Select), Some(option)) if matches!(outcome, Outcome::Contain | Outcome::List) => {
                self.assert(Target::named(option).with_kind(Kind::Option).inside(subject), Predicate::Shown)
            }
            (Some(Kind::List), Some(name)) => {
                subject = Target { quoted: thing.quoted, ..Target::named(name).with_kind(Kind::Row) }.inside(subject);
                self.assert(subject, Predicate::Shown);
            }
            (Some(Kind::Field | Kind::SearchBox), _)
                if outcome != Outcome::Contain && !matches!(self.clause.verb, "있" | "없") =>
            {
                self.assert(subject, Predicate::Is(value.clone()))
            }
            (None, _)
                if outcome == Outcome::Stay
                    && place.language == Language::En
                    && self.memory.entered_in(place.name).is_some() =>
            {
                self.assert(subject, Predicate::Is(value.clone()))
            }
            (None, _) if Word::Body.is(place.name) => self.assert(subject, Predicate::Says(value.clone())),
            (None | Some(Kind::Select), _)
                if gives_a_value(outcome) && outcome != Outcome::Stay && !self.clause.uses(Word::Reflecting) =>
            {
                self.assert(subject, Predicate::Is(value.clone()))
            }
            _ => self.assert(subject, Predicate::Says(value.clone())),
        }
    }

    /// A place as the subject of what it says.
    pub(super) fn places(&mut self, place: &Phrase<'a>) -> Read<Vec<Target>> {
        if place.is_position() && place.has(Mark::Newest) {
            let list = place.owner.as_deref().map(|list| list.target(self.memory)).transpose()?;
            return Ok(vec![Target { pick: Some(Pick::Nth(1)), within: list.map(Box::new), ..Target::of(Kind::Row) }]);
        }
        if let Some(column) = self.every_cell(place)? {
            return Ok(vec![column]);
        }
        place.vet()?;
        let is_message = place.is_message()
            || place.noun == Some(Noun::Copy)
            || place.noun == Some(Noun::Number)
                && place.bare_name().len() == place.words.len()
                && Noun::of(place.name).is_some();
        let mut subjects = place.clone().without(&[Mark::Empty, Mark::Required]).scopes(self.memory)?;
        for subject in &mut subjects {
            if place.is_position()
                || (is_message && !place.is_message())
                || place.is(Kind::Page)
                || place.is_called(Word::System)
            {
                *subject = Target {
                    name: None,
                    uncut: Vec::new(),
                    kind: Some(Kind::Page),
                    within: subject
                        .within
                        .take()
                        .filter(|within| within.kind != Some(Kind::List) && within.kind != Some(Kind::Page)),
                    ..subject.clone()
                };
            } else if place.quoted
                && place.noun.is_none()
                && place.label.is_empty()
                && !self.memory.knows_record(place.name)
            {
                // A bare quote may name a field, a column or a row, which the page can tell.
                subject.kind = None;
            } else if place.is_message() || place.is(Kind::Heading) && !place.quoted {
                (subject.name, subject.uncut) = (None, Vec::new());
            } else if subject.kind.is_none() && place.language == Language::Ko && place.has(Mark::Picked) {
                // 선택한 센터 is the label of what was picked, and 센터 that of what there is to pick.
                (subject.name, subject.uncut) = (Some(place.words.to_owned()), Vec::new());
            } else if place.is_called(Word::Address) {
                return unread(place.text);
            }
            if let Some(layer) = subject.within.take_if(|_| subject.kind == Some(Kind::Page)) {
                *subject = *layer;
            }
        }
        Ok(subjects)
    }
}

/// In a list, a sentence is what stands in for its rows: "No orders found".
pub fn is_empty_state(copy: &str) -> bool {
    Mark::No.after(copy).is_some()
        || (crate::claims::is_sentence(copy)
            && scan::has_hangul(copy)
            && (copy.contains('없') || copy.contains("비어 있")))
}

pub(super) fn holds_entries(place: &Phrase) -> bool {
    holds_things(place) || place.is(Kind::Row)
}

/// A place where things have names of their own, rather than one that shows a single text.
pub(super) fn holds_things(place: &Phrase) -> bool {
    let is_a_record = place.is(Kind::Row) || place.is_record() || place.is_message() || place.is(Kind::Breadcrumb);
    (place.is_position()
        || place
            .noun
            .is_some_and(|noun| noun.is_holder() || matches!(noun, Noun::Header | Noun::Filter | Noun::Ui(Kind::Tab))))
        && !is_a_record
}

/// The verb speaks of all that a field holds, and not of words somewhere in it.
fn gives_a_value(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Fill | Outcome::Stay | Outcome::Select | Outcome::Be)
}
