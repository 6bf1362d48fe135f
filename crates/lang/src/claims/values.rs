//! Claims that a field, a cell or a labelled text has a value.

use rowcall_core::{Action, Check, Kind, Language, Pick, Predicate, Target, Timing};

use super::Claimer;
use crate::clause::{Miss, Part, Read, Role, unread};
use crate::phrase::Phrase;
use crate::words::{Colour, Fit, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    pub(super) fn has_value(
        &mut self,
        fields: Part<'a>,
        value: Part<'a>,
        places: &[Phrase<'a>],
        outcome: Outcome,
    ) -> Read<()> {
        // 굵게 and 흐리게 say how it looks, and are no value.
        if value.role == Role::Object && value.text.ends_with('게') && Colour::of(value.text).is_none() {
            return Err(Miss::Vague);
        }
        // The verb of 인용되어 있다 is unknown, and no value.
        if value.role == Role::Object && ["되어", "어져", "돼"].iter().any(|ending| value.text.ends_with(ending)) {
            return unread(self.clause.text);
        }
        let members = self.clause.phrases(value);
        let subject = self.clause.phrase(fields);
        // 메뉴가 가, 나, 다로 표시된다
        if members.len() > 1 && subject.is(Kind::Menu) && !self.negated {
            self.timing = Timing::Plain;
            return self.things(members, &[subject], Outcome::Show);
        }
        // "Items are Desk Lamp and Office Chair"
        if members.len() > 1
            && subject.is_record()
            && subject.text.ends_with('s')
            && subject.pick.is_none()
            && outcome == Outcome::Be
        {
            return self.things(members, places, Outcome::List);
        }
        // "Email is a@b.c and Phone 555-0114"
        let gaps: Option<Vec<_>> = members
            .iter()
            .skip(1)
            .map(|member| values::split_field(member.words, self.memory).filter(|_| !member.quoted))
            .collect();
        if let Some(gaps) = gaps.filter(|gaps| !gaps.is_empty() && values::is_field_name(subject.name)) {
            let negated = self.negated;
            self.has_value(fields, Part::new(value.role, members[0].text), places, outcome)?;
            self.negated = negated;
            return gaps.into_iter().try_for_each(|(field, own)| {
                self.has_value(Part::new(fields.role, field), Part::new(value.role, own), places, outcome)
            });
        }
        let value = self.clause.phrase(value);
        for field in self.clause.phrases(fields) {
            self.field_is(field.itself(), &value, places.first(), outcome)?;
        }
        Ok(())
    }

    /// "…으로 표시된다" with no subject: a count, a new row, or the value of the field just typed into.
    pub(super) fn value_alone(&mut self, part: Part<'a>, places: &[Phrase<'a>], outcome: Outcome) -> Read<()> {
        let value = self.clause.phrase(part);
        let cells = scan::split(part.text, |word| word == "/");
        if outcome == Outcome::Add
            && let [name, _, ..] = cells[..]
        {
            let row = Target::named(name).with_kind(Kind::Row);
            self.assert(row.clone(), Predicate::Shown);
            self.cells(&row, scan::past(part.text, name));
            return Ok(());
        }
        // 수량 3, 합계 9,000원으로 바뀐다
        let pairs = scan::split(part.text, |word| word == ",")
            .into_iter()
            .map(|pair| values::split_evident(pair, value.language).or_else(|| values::split_field(pair, self.memory)));
        if let Some(pairs) = pairs.collect::<Option<Vec<_>>>().filter(|pairs| pairs.len() > 1) {
            return pairs.into_iter().try_for_each(|(field, own)| {
                self.has_value(Part::new(Role::Subject, field), Part::new(Role::To, own), places, outcome)
            });
        }
        let is_typed = matches!(self.memory.last_action, Some(Action::Enter { .. }))
            && places.is_empty()
            && value.amount.is_none();
        let evident = || {
            values::split_evident(part.text, value.language).filter(|(_, own)| {
                value.language == Language::Ko
                    && value.amount.is_none()
                    && !value.quoted
                    && !scan::is_figure(part.text)
                    && scan::is_figure(own)
            })
        };
        let split = values::split_field(part.text, self.memory)
            .or_else(evident)
            .map(|(field, value)| (Part::new(Role::Subject, field), Part::new(Role::To, value)));
        // 받는 분 '이순자', 수수료 '면제'로 출력
        let members = self.clause.phrases(part);
        if members.len() > 1 && members.iter().all(|member| member.leading_label().is_some()) {
            return members
                .iter()
                .try_for_each(|member| self.value_alone(Part::new(Role::To, member.text), places, outcome));
        }
        if let Some(label) = value.leading_label() {
            let label =
                Word::DefaultValue.before_as(label, Fit::Affix).filter(|label| !label.is_empty()).unwrap_or(label);
            return self.field_is(
                Phrase::read(label, value.language),
                &Phrase { label: "", ..value },
                places.first(),
                outcome,
            );
        }
        match (split, places.first()) {
            (Some((field, value)), _) => self.has_value(field, value, places, outcome),
            _ if is_typed => self.field_is(Phrase::of(Kind::Field), &value, None, outcome),
            (_, Some(place)) if place.noun.is_none_or(Noun::takes_value) && !place.is_position() => {
                self.field_is(place.clone(), &value, None, outcome)
            }
            _ if value.quoted || value.amount.is_some() || scan::is_code(part.text) => self.things(
                vec![value],
                places,
                if outcome == Outcome::Become { Outcome::Appear } else { Outcome::Show },
            ),
            _ => unread(self.clause.text),
        }
    }

    /// A field holds what the case put into it, or at least something.
    pub(super) fn holds_entered(&mut self, field: Target, name: Option<&str>) -> Read<()> {
        let entered =
            name.or(field.name.as_deref()).map_or(self.memory.last_entered(), |name| self.memory.entered_in(name));
        match entered {
            Some(value) => self.assert(field, Predicate::Is(value)),
            None if field.name.is_some() && !self.clause.uses(Word::Reflecting) => self.checks.push(Check {
                subject: field,
                predicate: Predicate::Empty,
                negated: !self.negated,
                timing: Timing::Plain,
            }),
            None => return Err(Miss::Vague),
        }
        Ok(())
    }
}

/// The place in a list that "second" or "last" gives.
pub(super) fn rank(word: &str) -> Option<Pick> {
    let nth = crate::words::Ordinal::of(word).map(|found| Pick::Nth(found.0));
    nth.or((word == "last").then_some(Pick::Last)).filter(|_| scan::is_lowercase(word))
}
