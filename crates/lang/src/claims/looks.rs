//! What the words of an expected value stand for: text, something entered earlier, or a look.

use super::Claimer;
use crate::clause::{Read, unread};
use crate::phrase::Phrase;
use crate::words::{Colour, Mark, Meaning, Noun, Outcome, Verb, Word};
use crate::{scan, values};
use rowcall_core::{Alphabet, Comparison, Kind, Language, Predicate, State, Value};

impl<'a> Claimer<'a, '_> {
    /// The value that the words stand for. None is "what it was before".
    pub(super) fn expected(&mut self, value: &Phrase<'a>, field: &str) -> Read<Option<Value>> {
        if let Some(value) = values::referent(value, Some(field), self.memory) {
            return Ok(Some(value));
        }
        if !value.quoted
            && value.has_any(&[Mark::Former, Mark::That])
            && (value.is_called(Word::Value) || value.name == field)
            || Word::Unchanged.is(value.text)
        {
            return Ok(None);
        }
        let is_described = value
            .marks
            .iter()
            .any(|mark| !matches!(mark, Mark::New | Mark::Former | Mark::Whole | Mark::Current | Mark::Required))
            && !scan::is_capitalised(value.name)
            && !scan::is_capitalised(value.text);
        let is_about = Word::Value.ends(value.words)
            || Alphabet::of(value.words).is_some() && !Word::Language.ends(field)
            || Word::Shape.ends(value.words)
            || Word::Describing.after(value.words).is_some()
            || Word::DefaultOrder.is(value.words) && value.language == Language::En;
        if !value.quoted
            && (is_described
                || is_about
                || value.relative.is_some()
                || Comparison::at_end(value.text).is_some()
                || Comparison::at_start(value.text).is_some())
        {
            return unread(value.text);
        }
        if value.quoted && Colour::at_start(value.label).is_some() {
            return unread(value.text);
        }
        Phrase { name: value.text, noun: None, owner: None, ..value.clone() }.vet().or_else(|miss| {
            if value.quoted || scan::is_capitalised(value.text) && !value.text.contains(" or ") {
                Ok(())
            } else {
                Err(miss)
            }
        })?;
        // 취소됨 상태
        Ok(Some(
            value
                .text
                .strip_suffix(" 상태")
                .map_or_else(|| values::spelled(value), |state| Value::Text(scan::unquoted(state).to_owned())),
        ))
    }

    /// A value that is really a state or a look: blank, dots, red, disabled.
    pub(super) fn appearance(&mut self, field: &Phrase, value: &Phrase) -> Option<Predicate> {
        let word = value.text.strip_suffix("상태").map_or(value.text, str::trim_end);
        let is_dots = Word::Dots.is(word) || scan::unquoted(word).chars().all(|letter| "*●•·".contains(letter));
        let is_control = field.noun.is_some_and(|noun| {
            noun.is_control()
                && noun != Noun::Ui(Kind::Column)
                && noun != Noun::Filter
                && noun != Noun::Ui(Kind::Select)
        });
        let outcome = Verb::of(word).and_then(|verb| verb.outcome).filter(|_| {
            !scan::is_capitalised(word)
                && !Word::Status.ends(field.name)
                && (is_control || !values::is_field_name(field.name) || !scan::has_hangul(word))
        });
        let (predicate, is_opposite) = match outcome.filter(|_| is_control) {
            _ if is_dots => (Predicate::State(State::Masked), false),
            _ if value.quoted => return None,
            _ if outcome == Some(Outcome::Require) => (Predicate::State(State::Required), false),
            _ if outcome == Some(Outcome::ReadOnly) => (Predicate::State(State::Editable), true),
            _ if Word::Blank.is(value.text) => (Predicate::Empty, false),
            _ if Word::PlainText.is(word) => (Predicate::State(State::Masked), true),
            _ if Word::On.is(word) || Word::Off.is(word) => (Predicate::State(State::Selected), Word::Off.is(word)),
            _ if is_control && (Word::Failure.is(word) || Mark::Invalid.is(word)) => {
                (Predicate::State(State::Invalid), false)
            }

            Some(outcome @ (Outcome::Enable | Outcome::Disable)) => {
                (Predicate::State(State::Enabled), outcome == Outcome::Disable)
            }
            Some(outcome @ (Outcome::Select | Outcome::Deselect)) => {
                (Predicate::State(State::Selected), outcome == Outcome::Deselect)
            }
            _ => {
                let Colour(colour) =
                    Colour::of(Word::Colour.before(word).filter(|rest| Colour::of(rest).is_some()).unwrap_or(word))
                        .filter(|_| !scan::is_capitalised(word) && !Word::Colour.is(field.name))?;
                (Predicate::Coloured(colour.to_owned()), false)
            }
        };
        self.negated ^= is_opposite;
        Some(predicate)
    }

    pub(super) fn colour_last(&mut self, colour: &str) {
        if let Some(subject) = self.checks.last().map(super::details::coloured) {
            self.assert_plainly(subject, Predicate::Coloured(colour.to_owned()));
        }
    }
}
