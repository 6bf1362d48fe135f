//! Steps that only look or wait.

use rowcall_core::{Action, Kind};

use super::Stepper;
use crate::clause::{Read, Role, unread};
use crate::phrase::{Amount, Phrase};
use crate::scan;
use crate::words::{Adverb, Meaning, Unit, Word};

impl<'a> Stepper<'a, '_> {
    pub(super) fn look(&mut self) -> Read<Vec<Action>> {
        let page = self.clause.take_if(|part| matches!(part.role, Role::From | Role::At));
        let object = self.clause.take(&[Role::Object]).map(|part| self.clause.phrase(part));
        let place = page.map(|part| self.clause.phrase(part));
        let target = object.and_then(|object| object.placed(place).target(self.memory).ok());
        self.clause.parts.clear();
        Ok(vec![Action::Look(target)])
    }

    /// Whether "check" means to tick, and not to look.
    pub(super) fn checks_a_box(&self) -> bool {
        self.clause.peek(Role::Object).is_some_and(|text| {
            let phrase = Phrase::read(text, self.clause.language);
            let are_quoted = Phrase::read_list(text, self.clause.language)
                .iter()
                .all(|member| scan::unquote(member.text).is_some() || member.quoted && member.is(Kind::Row));
            let is_label = phrase.noun.is_none() && (phrase.quoted || scan::is_capitalised(text))
                || are_quoted
                || phrase.is_plural
                    && phrase.is(Kind::Row)
                    && !phrase.name.is_empty()
                    && scan::is_capitalised(phrase.name);
            is_label
                || matches!(phrase.kind(), Some(Kind::Checkbox | Kind::Radio))
                || (phrase.is(Kind::Field) && phrase.text.contains("box") && phrase.name.is_empty())
        })
    }

    pub(super) fn wait(&mut self) -> Read<Vec<Action>> {
        let amount = Amount::within(self.clause.text);
        let is_until = self.clause.peek(Role::Until).is_some();
        let awaited = self.clause.take(&[Role::For]).map(|part| self.clause.phrase(part));
        self.clause.parts.clear();
        Ok(vec![match (amount.map(|amount| (amount.unit, amount.number)), awaited) {
            (Some((Some(Unit::Seconds), seconds)), _) => Action::Wait { seconds },
            (Some((Some(Unit::Minutes), minutes)), _) => Action::Wait { seconds: minutes.saturating_mul(60) },
            (_, Some(awaited))
                if awaited.quoted || (awaited.noun.is_some() && !awaited.is(Kind::Page) && awaited.name.is_empty()) =>
            {
                Action::WaitFor(awaited.target(self.memory)?)
            }
            // Every step already waits for the page to settle.
            _ if is_until
                || Word::Loading.occurs_in(self.clause.text)
                || self.clause.has(Adverb::Filler)
                || self.follows =>
            {
                return Ok(Vec::new());
            }
            _ => return unread(self.clause.text),
        }])
    }
}
