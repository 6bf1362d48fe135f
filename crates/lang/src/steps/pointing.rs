//! Steps done with the pointer: click, hover, tick, drag.

use rowcall_core::{Action, Comparison, Kind, Pick, ScrollTo, Target};

use super::Stepper;
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::{Amount, Phrase, picked_row};
use crate::scan;
use crate::words::{Act, Fit, Mark, Meaning, Noun, Unit, Word};

impl<'a> Stepper<'a, '_> {
    pub(super) fn click(&mut self, gesture: fn(Target) -> Action) -> Read<Vec<Action>> {
        if Word::Outside.occurs_in(self.clause.text)
            && !scan::has_quote(self.clause.text)
            && self.clause.act == Some(Act::Click)
        {
            self.clause.parts.clear();
            return Ok(vec![Action::ClickAway]);
        }
        if Word::Fixed.is(self.clause.text) {
            self.clause.parts.clear();
            return Ok(vec![gesture(Target::named(self.clause.text))]);
        }
        let targets = self.pointed_at()?;
        if targets.iter().any(|target| target.pick == Some(Pick::All)) {
            return unread(self.clause.text);
        }
        Ok(targets.into_iter().map(gesture).collect())
    }

    /// The clause's object, in its place.
    fn pointed_at(&mut self) -> Read<Vec<Target>> {
        let object = self.clause.take(&[Role::Object]).or_else(|| {
            self.clause.parts.pop_if(|part| matches!(part.role, Role::At | Role::Subject | Role::To | Role::From))
        });
        let Some(object) = object.filter(|object| !Word::Pronoun.is(object.text)) else {
            return self.last_target().map(|target| vec![target]);
        };
        let object = self.without_times(object);
        // 배송중으로 변경, 판매가 정렬: the particle is inside the label.
        let inner = self.clause.take_if(|part| {
            part.role == Role::To
                || part.role == Role::Subject
                    && (part.uncut.ends_with(['이', '가'])
                        || part.uncut.ends_with(['은', '는']) && Noun::at_end(part.text).is_none())
        });
        let start = inner.map_or(object.text, |part| part.text);
        let place = self.clause.take_place(&[Role::From, Role::At, Role::Subject]);
        let object = Part { text: scan::spanning(self.clause.text, start, object.text), ..object };
        let mut targets = Vec::new();
        for phrase in self.members(object) {
            targets.extend(self.control(phrase.placed(place.clone()))?);
        }
        Ok(targets)
    }

    /// Moves "3번" or "twice" out of the object.
    fn without_times(&mut self, object: Part<'a>) -> Part<'a> {
        let times =
            Amount::at_end(object.text).filter(|(amount, rest)| amount.unit == Some(Unit::Times) && !rest.is_empty());
        let rest = times
            .map(|(_, rest)| (rest, scan::past(object.text, rest)))
            .or(object.text.strip_suffix(" twice").map(|rest| (rest, "2 times")))
            .or(object.text.strip_suffix(" once").map(|rest| (rest, "1 times")));
        let Some((text, times)) = rest.filter(|(rest, times)| {
            rest.is_ascii()
                || !scan::is_figure(times)
                || times.ends_with('회')
                || scan::unquote(scan::last_word(rest)).is_some()
                || Noun::at_end(rest).is_some_and(|(noun, _)| noun.is_control())
        }) else {
            return object;
        };
        self.clause.parts.push(Part::new(Role::Object, times));
        Part::new(object.role, text)
    }

    fn last_target(&self) -> Read<Target> {
        match &self.memory.last_action {
            Some(
                Action::Click(target)
                | Action::Hover(target)
                | Action::Look(Some(target))
                | Action::Toggle { target, .. }
                | Action::Scroll(ScrollTo::Target(target)),
            ) => Ok(target.clone()),
            Some(Action::Search { .. }) => Ok(self.some_row()),
            _ => unread(self.clause.text),
        }
    }

    /// The record that was searched for, or else the first.
    pub(super) fn some_row(&self) -> Target {
        match self.memory.records.first() {
            Some(name) => Target::named(name).with_kind(Kind::Row),
            None => picked_row(Pick::Any),
        }
    }

    /// Several things only where they are plainly several, since "Save and continue" is one label.
    pub(super) fn members(&self, object: Part<'a>) -> Vec<Phrase<'a>> {
        let members = self.clause.phrases(object);
        let is_ticked = matches!(self.clause.act, Some(Act::Tick | Act::Check | Act::Untick));
        let is_own = |member: &Phrase| {
            member.quoted
                || member.pick.is_some()
                || scan::is_code(member.name)
                || member.is_plural
                || member.noun.is_some()
                || self.memory.datum(member.name).is_some()
                || is_ticked && scan::is_capitalised(member.name)
        };
        let is_list = members.iter().all(is_own) && !object.text.contains(" 및 ")
            || (object.text.contains(", ")
                && !members.iter().any(|member| Word::Yes.is(member.name) || Word::No.is(member.name)));
        if is_list { members } else { vec![self.clause.phrase(object)] }
    }

    /// With no direction given, the sentence's last word gives it, or the control is just pressed.
    pub(super) fn toggle(&mut self, mut on: Option<bool>) -> Read<Vec<Action>> {
        for part in &mut self.clause.parts {
            for (word, state) in [(Word::On, true), (Word::Off, false)] {
                if let Some(rest) = word.before_as(part.text, Fit::Apart).filter(|_| on.is_none()) {
                    (part.text, on) = (rest.strip_suffix(" to").unwrap_or(rest), Some(state));
                }
            }
        }
        self.clause.parts.retain(|part| !part.text.is_empty());
        let as_row = |target: Target| {
            let is_record = target.kind.is_none()
                && target.name.as_deref().is_some_and(|name| {
                    (scan::is_code(name) && !name.contains(' ')
                        || Word::Record.ends(name) && !target.quoted && !name.is_ascii())
                        && !Word::Record.is(name)
                });
            if is_record { target.with_kind(Kind::Row) } else { target }
        };
        let targets = self.pointed_at()?.into_iter().map(as_row);
        Ok(targets.map(|target| on.map_or(Action::Click(target.clone()), |on| Action::Toggle { target, on })).collect())
    }

    pub(super) fn drag(&mut self) -> Read<Vec<Action>> {
        let (Some(object), Some(goal)) = (self.clause.take(&[Role::Object]), self.clause.take(&[Role::To, Role::At]))
        else {
            return unread(self.clause.text);
        };
        let place = self.clause.take_place(&[Role::From]);
        // A slider takes the value that it is dragged to.
        if goal.text.parse::<f64>().is_ok() {
            return self.enter_in(object, goal, place);
        }
        let from = self.clause.phrase(object).placed(place).target(self.memory)?;
        Ok(vec![Action::Drag { from, to: self.clause.phrase(goal).target(self.memory)? }])
    }
}

/// How many records "two orders" or 메일 2건 asks for. They are the first ones.
pub(super) fn several(phrase: &Phrase) -> Option<u32> {
    let is_any = phrase.relative.is_none()
        && phrase.marks.iter().all(|mark| matches!(mark, Mark::Any | Mark::Article))
        && (phrase.is_record() || matches!(phrase.kind(), None | Some(Kind::Checkbox)) && phrase.name.is_empty());
    let amount = phrase.amount.filter(|amount| {
        is_any && amount.counts_items() && matches!(amount.comparison, Comparison::Exactly | Comparison::AtLeast)
    })?;
    Some(amount.number).filter(|count| (2..=MOST_PICKED).contains(count))
}

const MOST_PICKED: u32 = 10;
