//! Spells out what a terse writer leaves to the reader, so that the clause reads like any other.

use rowcall_core::{Kind, Language, Timing};

use super::Claimer;
use crate::clause::{Part, Role};
use crate::phrase::Amount;
use crate::words::{Adverb, Colour, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl Claimer<'_, '_> {
    pub(super) fn expand_shorthand(&mut self) {
        if self.clause.language == Language::Ko {
            self.value_ending_in_a_verb();
            self.message_with_a_particle();
            // 나머지는 그대로
            if self.clause.verb.is_empty() && self.clause.has(Adverb::Still) && self.clause.parts.len() == 1 {
                (self.clause.outcome, self.timing) = (Some(Outcome::Stay), Timing::Stays);
            }
            return;
        }
        let is_removed =
            matches!(self.clause.outcome, Some(Outcome::Vanish | Outcome::Remove | Outcome::Show | Outcome::List));
        for part in self.clause.parts.iter_mut().filter(|part| part.role == Role::Subject) {
            if Word::Both.is(part.text) && is_removed && self.memory.records.len() > 1 {
                part.text = "those rows";
            } else if Word::AllOfThem.is(part.text) {
                part.text = "all rows";
            }
        }
        // "is readable as plain text"
        if self.clause.parts.iter().any(|part| Word::PlainText.is(part.text)) {
            self.clause.take_if(|part| part.text == "readable");
        }
    }

    /// In 첫 행의 구분이 상품 추가, the last word belongs to the value.
    fn value_ending_in_a_verb(&mut self) {
        use Outcome::{Add, Remove, Save, Send};
        let [field, value] = self.clause.parts[..] else { return };
        let is_value = matches!(self.clause.outcome, Some(Add | Remove | Save | Send))
            && (field.role, value.role) == (Role::Subject, Role::Object)
            && scan::past(self.clause.text, value.text) == self.clause.verb
            && values::is_field_name(field.text)
            && Amount::at_end(value.text).is_none();
        if is_value {
            self.clause.parts[1] = Part::new(Role::Object, scan::from(self.clause.text, value.text));
            (self.clause.act, self.clause.outcome, self.timing) = (None, Some(Outcome::Be), Timing::Plain);
        }
    }

    /// In 휴지통으로 이동 메시지, all the words describe the message.
    fn message_with_a_particle(&mut self) {
        let [.., first, last] = self.clause.parts[..] else { return };
        let message = self.clause.phrase(last);
        let is_a_look = Noun::at_end(first.text).is_some_and(|(noun, _)| noun != Noun::Ui(Kind::List))
            || Colour::at_start(first.text).is_some()
            || Word::Shape.ends(first.text);
        if first.role == Role::To && !is_a_look && message.is_message() && !message.quoted && !message.name.is_empty() {
            self.clause.parts.truncate(self.clause.parts.len() - 2);
            let text = scan::through(scan::from(self.clause.text, first.text), last.text);
            self.clause.parts.push(Part::new(last.role, text));
        }
    }
}
