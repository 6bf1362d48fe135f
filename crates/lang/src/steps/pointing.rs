//! Steps done with the pointer: click, select, tick, drag, sort.

use rowcall_core::{Action, Comparison, Kind, Language, Pick, ScrollTo, Side, Target};

use super::{Stepper, paging};
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::{Amount, Phrase};
use crate::words::{Act, Fit, Mark, Meaning, Noun, Unit, Word};
use crate::{scan, values};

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
        let object = Part { text: scan::through(scan::from(self.clause.text, start), object.text), ..object };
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
    fn some_row(&self) -> Target {
        match self.memory.records.first() {
            Some(name) => Target::named(name).with_kind(Kind::Row),
            None => Target { pick: Some(Pick::Any), ..Target::of(Kind::Row) },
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

    /// The phrase as something to press. Where its words make no sense as a description, they are the label.
    pub(super) fn control(&self, mut phrase: Phrase<'a>) -> Read<Vec<Target>> {
        // 버튼 위에 마우스를 올린다
        if phrase.is_position()
            && phrase.sides == [Side::Top]
            && let Some(owner) = phrase.owner.take()
        {
            phrase = *owner;
        }
        phrase = phrase.operated();
        let is_in_header = phrase.owner.as_ref().is_some_and(|owner| Noun::Header.ends(owner.text));
        if phrase.is(Kind::Checkbox) && phrase.name.is_empty() && is_in_header {
            (phrase.pick, phrase.owner) =
                (Some(Pick::Nth(1)), Some(Box::new(Phrase { noun: Some(Noun::Ui(Kind::List)), ..Phrase::default() })));
        }
        if let Some(name) = Word::Title.before(phrase.name).filter(|name| !phrase.quoted && Word::Contents.is(name)) {
            (phrase.name, phrase.noun) = (name, Some(Noun::Ui(Kind::Heading)));
        }
        // "the Developer role": the common noun only says what the label is.
        let class = scan::last_word(phrase.name);
        if phrase.has(Mark::Article)
            && phrase.noun.is_none()
            && !phrase.quoted
            && scan::is_capitalised(phrase.name)
            && scan::is_lowercase(class)
            && Word::Field.is(class)
        {
            phrase.uncut.push(phrase.name);
            phrase.name = scan::upto(phrase.name, class);
        }
        // "the next page arrow"
        if let Some(name) = Word::Arrow
            .before_as(phrase.name, Fit::Apart)
            .filter(|name| Word::Neighbour.after(name).is_some() && !phrase.quoted)
        {
            phrase.name = name;
        }
        if let Some((_, label, _)) = paging(&phrase).filter(|(before, ..)| before.is_empty()) {
            return Ok(vec![Target::named(label).inside(Target::of(Kind::Pager))]);
        }
        if phrase.owner.as_ref().is_some_and(|owner| owner.is(Kind::Calendar))
            && values::day_of_month(phrase.name).is_some()
        {
            phrase.name = phrase.name.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        }
        // "the 17th in the calendar"
        if let (Some(Pick::Nth(day)), Some(calendar)) = (phrase.pick, phrase.owner.as_deref())
            && calendar.is(Kind::Calendar)
            && phrase.name.is_empty()
            && phrase.noun.is_none()
        {
            return Ok(vec![Target::named(day.to_string()).inside(calendar.target(self.memory)?)]);
        }
        // "Click First day": inside a sentence, the capital makes it a label.
        if phrase.pick.is_some()
            && phrase.noun.is_none()
            && !phrase.quoted
            && !phrase.is_record()
            && scan::is_capitalised(phrase.text)
            && !self.clause.text.starts_with(phrase.text)
        {
            phrase = Phrase { name: phrase.words, pick: None, marks: Vec::new(), uncut: Vec::new(), ..phrase };
        }
        let rows = phrase.owner.as_deref().filter(|_| phrase.is(Kind::Checkbox) && phrase.name.is_empty());
        if let Some(count) = several(&phrase).or(rows.and_then(several)) {
            return Ok((1..=count)
                .map(|position| Target { pick: Some(Pick::Nth(position)), ..Target::of(Kind::Row) })
                .collect());
        }
        let is_vacant = phrase.name.is_empty()
            && phrase.pick.is_none()
            && phrase.marks.is_empty()
            && phrase.sides.is_empty()
            && phrase.near.is_none();
        let is_a_label = phrase.noun.is_some_and(|noun| {
            !noun.is_control()
                && !matches!(
                    noun,
                    Noun::Ui(Kind::Row | Kind::Card | Kind::Image | Kind::Area | Kind::Heading | Kind::Badge)
                )
                && noun != Noun::Item
        }) || opens_with_a_command(&phrase)
            || phrase.noun == Some(Noun::Filter) && crate::binding::names_an_operation(phrase.name)
            || (is_vacant
                && phrase.noun.is_some()
                && (scan::is_capitalised(phrase.text)
                    || matches!(phrase.noun, Some(Noun::Filter | Noun::Ui(Kind::Menu)))));
        if is_a_label
            && !phrase.quoted
            && phrase.pick.is_none()
            && phrase.relative.is_none()
            && phrase.amount.is_none()
            && !phrase.has_any(&[Mark::That, Mark::Picked, Mark::Added])
        {
            let (name, uncut) =
                if phrase.is_glossed() { (phrase.name, vec![phrase.words]) } else { (phrase.words, Vec::new()) };
            phrase = Phrase { name, noun: None, uncut, ..phrase };
        }
        let is_found_record = phrase.is_record()
            && (phrase.has_any(&[Mark::Found])
                || self.memory.keyword.is_some() && !scan::is_capitalised(phrase.name)
                || phrase.is(Kind::Row));
        if is_found_record
            && phrase.pick.is_none()
            && phrase.relative.is_none()
            && !phrase.has_any(&[Mark::Added, Mark::Entered, Mark::New])
            && phrase.owner.as_ref().is_none_or(|owner| owner.is(Kind::List))
            && phrase.amount.is_none()
        {
            return Ok(vec![self.some_row()]);
        }
        // A place that is only described still hints at where to look: 연결된 일감의 [추가].
        if let Some(place) = phrase.owner.as_deref_mut().filter(|place| {
            place.amount.is_none()
                && !place.quoted
                && place.language == Language::Ko
                && place.scopes(self.memory).is_err()
        }) {
            *place = Phrase::literal(place.text, place.language);
        }
        let mut targets = phrase.targets(self.memory).or_else(|miss| {
            let is_written_as_label = phrase.noun.is_some_and(Noun::is_control)
                || (scan::is_capitalised(phrase.text)
                    || phrase.language == Language::Ko && phrase.marks.is_empty() && phrase.relative.is_none())
                    && !phrase.quoted;
            let name = phrase.text.strip_prefix("the ").unwrap_or(phrase.words);
            let (name, kind) = Noun::at_end(name)
                .and_then(|(noun, rest)| match noun {
                    Noun::Ui(kind) if noun.is_control() => Some((rest, Some(kind))),
                    _ => None,
                })
                .unwrap_or((name, None));
            let whole = Phrase {
                name,
                noun: kind.map(Noun::Ui),
                owner: phrase.owner.clone(),
                sides: phrase.sides.clone(),
                language: phrase.language,
                text: phrase.text,
                ..Phrase::default()
            };
            if is_written_as_label && scan::quotes(name).next().is_none() && !name.is_empty() {
                whole.targets(self.memory)
            } else {
                Err(miss)
            }
        })?;
        // 'Find "Mug" and click its Edit button'
        let found = match &self.memory.last_action {
            Some(Action::Look(Some(record)))
                if self.follows && record.quoted && record.kind.is_none_or(|kind| kind == Kind::Row) =>
            {
                record.name.as_ref()
            }
            _ => self.memory.records.first().filter(|_| phrase.has(Mark::Its)),
        };
        for target in &mut targets {
            if let Some(record) = found.filter(|_| target.within.is_none()) {
                target.sides.clear();
                target.within = Some(Box::new(Target::named(record).with_kind(Kind::Row)));
            }
            // "Open in new tab" may be a label as a whole.
            let may_be_whole = phrase.language == Language::En
                && !phrase.quoted
                && phrase.owner.as_ref().is_some_and(|owner| {
                    owner.noun.is_none()
                        && owner.marks.is_empty()
                        && !owner.quoted
                        && !owner.text.contains(char::is_uppercase)
                        && !scan::is_code(owner.text)
                });
            if may_be_whole
                && phrase.noun.is_none()
                && scan::is_capitalised(phrase.text)
                && phrase.text.len() > phrase.name.len()
            {
                *target = Target::named(phrase.text);
            }
        }
        Ok(targets)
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

/// "Create new entry" is a label, though its last word is a noun.
fn opens_with_a_command(phrase: &Phrase) -> bool {
    let is_command = crate::words::Verb::at_start(phrase.text)
        .is_some_and(|(verb, _)| verb.act == Some(Act::Command) && verb.form == crate::words::Form::Base);
    is_command
        && matches!(phrase.kind(), Some(Kind::Row | Kind::Card | Kind::Image))
        && phrase.owner.is_none()
        && (phrase.name.ends_with(" new") || !phrase.name.contains(' '))
}
