//! A list of phrases, whose members share what only one of them says.

use rowcall_core::{Kind, Language};

use super::Phrase;
use crate::words::{Mark, Noun};
use crate::{english, korean, scan};

impl<'a> Phrase<'a> {
    /// The members of a list, each with what they share: "A, B 버튼" is two buttons.
    pub fn read_list(text: &'a str, language: Language) -> Vec<Self> {
        // "under A and B" is under each.
        if let Some(places) = english::after_position(text).filter(|_| language == Language::En) {
            let position = Self::read(text, language);
            let beside = |place| {
                if position.near.is_some() {
                    Self { near: Some(Box::new(place)), ..position.clone() }
                } else {
                    Self {
                        owner: Some(Box::new(Self { is_heading: text.starts_with("under "), ..place })),
                        ..position.clone()
                    }
                }
            };
            return Self::read_list(places, language).into_iter().map(beside).collect();
        }
        let members = language.pick(korean::conjuncts as fn(_) -> _, english::conjuncts)(text);
        let mut phrases: Vec<_> = members.iter().map(|(member, _)| Self::read(member, language)).collect();
        // In "Title, File and Size", a capital makes a name of a noun.
        if phrases.len() > 1 && members.iter().all(|(member, _)| scan::is_capitalised(member)) {
            for phrase in phrases.iter_mut().filter(|phrase| phrase.noun_word == phrase.text) {
                *phrase = Self::literal(phrase.text, language);
            }
        }
        for at in (1..phrases.len()).rev() {
            let (before, after) = phrases.split_at_mut(at);
            before[at - 1].share_from_next(&after[0], members[at - 1].1);
        }
        for at in 1..phrases.len() {
            let (before, after) = phrases.split_at_mut(at);
            after[0].share_from_previous(&before[at - 1]);
        }
        phrases
    }

    /// The phrases on either side of "or" and "nor".
    pub fn alternatives(self) -> Vec<Self> {
        let sides = scan::split(self.text, |word| matches!(word, "or" | "nor"));
        if sides.len() < 2 {
            return vec![self];
        }
        let mut sides: Vec<_> = sides.into_iter().map(|side| Self::read(side, self.language)).collect();
        let noun = sides.last().and_then(|last| last.noun).filter(|noun| noun.is_control());
        for side in &mut sides {
            side.noun = side.noun.or(noun);
            side.marks.extend(self.has(Mark::No).then_some(Mark::No));
        }
        sides
    }

    fn share_from_next(&mut self, next: &Self, by_comma: bool) {
        let is_bare = self.noun.is_none() && self.amount.is_none();
        let is_korean = self.language == Language::Ko;
        match next.owner.as_deref() {
            // 가, 나 행의 체크박스
            Some(row) if is_korean && is_bare && self.owner.is_none() && row.is(Kind::Row) && !row.name.is_empty() => {
                let own_row = Self { noun: row.noun, ..self.clone() };
                *self = Self { owner: Some(Box::new(own_row)), ..next.clone() };
                return;
            }
            Some(_)
                if !is_korean
                    && self.owner.is_none()
                    && self.amount.is_none()
                    && self.sides.is_empty()
                    && !next.owner_is_a_row() =>
            {
                self.owner = next.owner.clone()
            }
            _ => {}
        }
        let is_a_set = matches!(next.noun, Some(Noun::Ui(Kind::Field | Kind::Column | Kind::Tab | Kind::Menu)));
        let shares_noun = next.is_plural || (is_korean && (by_comma || is_a_set || (self.quoted && next.quoted)));
        // 첫 번째와 두 번째 항목
        if is_bare && self.name.is_empty() && self.pick.is_some() {
            (self.noun, self.name) = (next.noun, next.name);
        } else if is_bare && shares_noun && !next.name.is_empty() {
            (self.noun, self.is_plural) = (next.noun, next.is_plural);
        }
    }

    fn share_from_previous(&mut self, previous: &Self) {
        if self.language == Language::Ko && self.owner.is_none() && self.sides.is_empty() {
            (self.owner, self.sides) = (previous.owner.clone(), previous.sides.clone());
        }
        // the checkboxes for A and B
        if self.language == Language::En
            && previous.is_plural
            && previous.name.is_empty()
            && previous.owner.is_some()
            && self.noun.is_none()
        {
            *self = Self { owner: Some(Box::new(self.clone())), ..previous.clone() };
            return;
        }
        // the columns A, B and C
        let is_announced = !previous.label.is_empty()
            || previous.quoted
                && self.quoted
                && !previous.is(Kind::List)
                && !scan::reaches(previous.noun_word, previous.name);
        if self.noun.is_none() && previous.is_plural && is_announced {
            (self.noun, self.noun_word, self.is_plural, self.label) =
                (previous.noun, previous.noun_word, true, previous.label);
        }
        if self.marks.is_empty()
            && !self.quoted
            && !(self.language == Language::Ko && self.name.is_ascii() && self.noun.is_none())
        {
            let shared = [Mark::Article, Mark::Entered, Mark::Valid, Mark::Invalid, Mark::Wrong, Mark::Its, Mark::Only];
            self.marks.extend(shared.into_iter().filter(|mark| previous.has(*mark)));
        }
    }

    fn owner_is_a_row(&self) -> bool {
        self.owner.as_ref().is_some_and(|owner| owner.is(Kind::Row))
    }
}
