//! Steps that add to the end of what a field holds.

use rowcall_core::{Action, Side, Value};

use super::Stepper;
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::Phrase;
use crate::words::{Act, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Stepper<'a, '_> {
    /// 'Add "Thanks" at the end of the body', 본문 끝에 '감사' 입력.
    pub(super) fn appends(&self, act: Act) -> bool {
        let adds = act == Act::Enter || act == Act::Command && self.clause.outcome == Some(Outcome::Add);
        act == Act::Append || adds && self.clause.parts.iter().any(|part| self.end_of(*part).is_some())
    }

    /// The place, if it is the end of something that holds text.
    fn end_of(&self, part: Part<'a>) -> Option<Phrase<'a>> {
        let is_text = |owner: &Phrase| {
            scan::is_capitalised(owner.text)
                || owner.noun.is_none_or(|noun| {
                    noun.takes_value() || matches!(noun, Noun::Copy | Noun::Ui(rowcall_core::Kind::Heading))
                })
        };
        let says_end = scan::words(part.text).any(|word| Word::End.is(word));
        let place = match Word::End.before(part.text).filter(|field| scan::has_hangul(field)) {
            Some(field) => {
                let field = field.strip_suffix(" 맨").unwrap_or(field);
                let owner = Phrase::read(field.strip_suffix('의').unwrap_or(field), self.clause.language);
                Phrase { sides: vec![Side::Bottom], owner: Some(Box::new(owner)), ..Phrase::default() }
            }
            None => self.clause.phrase(part),
        };
        let is_end = place.is_position() && place.sides == [Side::Bottom] && place.owner.as_deref().is_none_or(is_text);
        (matches!(part.role, Role::At | Role::To) && says_end && is_end).then_some(place)
    }

    pub(super) fn append(&mut self) -> Read<Vec<Action>> {
        let place = self.clause.take(&[Role::At, Role::To]);
        let field = place.and_then(|part| match self.end_of(part) {
            Some(end) => end.owner.map(|owner| *owner),
            None => Some(self.clause.phrase(part)),
        });
        let field = field.or_else(|| self.clause.take_place(&[Role::At, Role::To, Role::From]));
        let text = self.clause.take(&[Role::Object]).map(|part| self.clause.phrase(part));
        let name = field.as_ref().map(|field| field.name);
        let value = match &text {
            Some(text) if text.quoted || text.noun.is_none() && text.amount.is_none() => {
                values::input(text, name, self.memory).unwrap_or_else(|| values::spelled(text))
            }
            _ => self.memory.take_lone(true).map_or(Value::Unstated, Value::Text),
        };
        if value == Value::Unstated {
            return unread(self.clause.text);
        }
        Ok(vec![Action::Append { field: field.map(|field| self.field(field)).transpose()?, value }])
    }
}
