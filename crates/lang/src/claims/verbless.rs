//! Claims that are only a noun phrase.

use rowcall_core::{Kind, Language};

use super::Claimer;
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::Phrase;
use crate::values;
use crate::words::{Mark, Meaning, Outcome};

impl<'a> Claimer<'a, '_> {
    /// A bare noun phrase says that the thing is shown, if it is plainly a thing on a screen.
    pub(super) fn without_verb(&mut self) -> Read<()> {
        // "No Settings, no Reports"
        if let [part] = self.clause.parts[..]
            && self.clause.language == Language::En
        {
            let members = self.clause.phrases(part);
            let absent: Option<Vec<_>> = members
                .iter()
                .map(|member| Mark::No.after(member.text).map(|name| Phrase::read(name, Language::En)))
                .collect();
            if let Some(absent) = absent.filter(|absent| absent.len() > 1 || part.text.starts_with("no ")) {
                self.clause.parts.clear();
                self.negated = true;
                return self.things(absent, &[], Outcome::Show);
            }
        }
        let has_value = self.clause.language == Language::Ko
            && self.clause.peek(Role::Subject).is_some()
            && self.clause.peek(Role::Object).is_some();
        let is_a_thing = self.clause.parts.last().is_some_and(|part| self.is_plainly_a_thing(*part));
        if self.is_a_reading() || is_a_thing || !self.thread.details.is_empty() {
            self.presence(Outcome::Show)
        } else if has_value && !self.may_end_in_a_verb() {
            self.presence(Outcome::Be)
        } else {
            unread(self.clause.text)
        }
    }

    fn is_plainly_a_thing(&self, part: Part<'a>) -> bool {
        let is_in_a_row = |phrase: &Phrase| {
            phrase.language == Language::Ko
                && phrase.owner.as_ref().is_some_and(|row| row.is(Kind::Row))
                && !self.may_end_in_a_verb()
        };
        let is_a_thing =
            |phrase: &Phrase| phrase.noun.is_some() || phrase.quoted || phrase.amount.is_some() || is_in_a_row(phrase);
        // "2 results, Ann and Bob"
        let is_a_count = |first: &Phrase| first.amount.is_some() && (first.is_record() || first.is(Kind::List));
        let members = self.clause.phrases(part);
        members.iter().all(is_a_thing) || members.first().is_some_and(is_a_count)
    }

    /// 합계 32,400원, or 상태 진행 after another clause: the words that the screen has.
    fn is_a_reading(&self) -> bool {
        let [part] = self.clause.parts[..] else { return false };
        let is_a_pair = self.clause.language == Language::Ko
            && part.text.contains(' ')
            && (values::split_evident(part.text, Language::Ko).is_some()
                || values::split_field(part.text, self.memory).is_some_and(|(_, value)| !value.contains(' '))
                    && !self.thread.last.is_empty());
        (is_a_pair || self.clause.phrases(part).iter().all(|member| values::is_reading(member.text)))
            && !self.may_end_in_a_verb()
    }

    fn may_end_in_a_verb(&self) -> bool {
        self.clause.text.ends_with(['다', '음', '함', '됨', '김'])
    }
}
