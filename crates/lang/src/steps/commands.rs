//! Steps whose verb stands for a button: save, close, confirm, cancel.

use rowcall_core::{Action, Kind, Language, Target, Value};

use super::Stepper;
use crate::clause::{Read, Role, unread};
use crate::phrase::Phrase;
use crate::scan;
use crate::words::{Act, Mark, Meaning, Noun, Outcome, Verb, Word, without_article};

impl<'a> Stepper<'a, '_> {
    /// In "close the dialog with the X icon", the control is the step and the rest is its purpose.
    pub(super) fn means(&mut self, act: Act) -> Option<Phrase<'a>> {
        let has_a_button = matches!(
            act,
            Act::Close
                | Act::Open
                | Act::Go
                | Act::Submit
                | Act::Command
                | Act::SignOut
                | Act::Accept
                | Act::Cancel
                | Act::Sort
                | Act::Clear
        );
        let control = self
            .clause
            .parts
            .iter()
            .filter(|part| has_a_button && matches!(part.role, Role::With | Role::By | Role::To))
            .find_map(|part| {
                let clicked =
                    Verb::at_start(part.text).filter(|(verb, _)| verb.act == Some(Act::Click) && part.role == Role::By);
                let control = Phrase::read(
                    clicked.map_or(part.text, |(_, rest)| rest.strip_prefix("on ").unwrap_or(rest)),
                    self.clause.language,
                );
                let is_reply = (control.quoted || Word::Yes.is(control.text) || Word::No.is(control.text))
                    && part.role == Role::With
                    && matches!(act, Act::Accept | Act::Cancel | Act::Close);
                (clicked.is_some() || is_reply || matches!(control.kind(), Some(Kind::Button | Kind::Icon)))
                    .then_some(control)
            })?;
        let owner =
            self.clause.take(&[Role::Object]).map(|part| self.clause.phrase(part)).filter(|_| control.has(Mark::Its));
        self.clause.parts.clear();
        Some(if owner.is_some() { control.without(&[Mark::Its]).placed(owner) } else { control })
    }

    /// In 삭제 클릭 후 확인, 확인 is the answer and not a look.
    pub(super) fn confirms(&self) -> bool {
        let removes = |target: &Target| {
            let label = target.name.as_deref().unwrap_or_default();
            Verb::at_end(label).is_some_and(|(verb, _)| verb.outcome == Some(Outcome::Remove))
                || label.strip_suffix("하기").is_some_and(|deed| !Word::Search.ends(deed))
        };
        let is_asked = match self.clause.parts[..] {
            [] => {
                self.follows
                    && (self.memory.has_typed() && matches!(self.memory.last_action, Some(Action::Choose { .. }))
                        || matches!(&self.memory.last_action, Some(Action::Click(target)) if removes(target)))
            }
            [part] => Some(self.clause.phrase(part)).is_some_and(|layer| {
                layer.is(Kind::Dialog) && part.role == Role::From && self.clause.text.ends_with(self.clause.verb)
                    || self.follows && layer.noun == Some(Noun::Confirmation) && layer.name.is_empty()
            }),
            _ => false,
        };
        is_asked && Word::Yes.is(self.clause.verb)
    }

    pub(super) fn close(&mut self) -> Read<Vec<Action>> {
        let Some(part) = self.clause.take(&[Role::Object]) else { return Ok(vec![self.click_verb()]) };
        let phrase = self.clause.phrase(part);
        match phrase.kind() {
            _ if phrase.is_called(Word::Pronoun) => Ok(vec![Action::Close(Target::of(Kind::Dialog))]),
            Some(Kind::Tab) if phrase.name.is_empty() => Ok(vec![Action::Close(Target::of(Kind::Window))]),
            Some(Kind::Page | Kind::Row) | None => unread(self.clause.text),
            Some(_) => Ok(vec![Action::Close(phrase.target(self.memory)?)]),
        }
    }

    pub(super) fn answer(&mut self, accept: bool) -> Read<Vec<Action>> {
        if self.clause.parts.is_empty() && (!accept || self.memory.has_typed()) {
            return Ok(vec![self.click_verb()]);
        }
        let is_the_question = |phrase: Phrase| {
            phrase.is(Kind::Dialog)
                || phrase.is_message()
                || phrase.is_called(Word::Pronoun)
                || (phrase.noun.is_none() && crate::binding::names_an_operation(phrase.name))
        };
        let language = self.clause.language;
        self.clause.parts.retain(|part| !is_the_question(Phrase::read(part.text, language)));
        match self.clause.parts.as_slice() {
            [] => Ok(vec![Action::Answer { accept }]),
            [_] if accept && self.clause.verb.to_lowercase().starts_with("accept") => self.toggle(Some(true)),
            _ => unread(self.clause.text),
        }
    }

    /// A verb that is its own button: 저장, "save the changes". With anything else it is a goal, not a step.
    pub(super) fn command(&mut self, act: Act) -> Read<Vec<Action>> {
        if self.adds_written_text() {
            return self.enter();
        }
        let place = self.clause.take_place(&[Role::From, Role::At]);
        let object = self.clause.take(&[Role::Object]).map(|part| self.clause.phrase(part));
        let sides = place.iter().filter(|place| place.is_position()).flat_map(|place| place.sides.clone()).collect();
        let scope = place.filter(|place| !place.is_position()).map(|place| place.target(self.memory)).transpose()?;
        let mut actions = Vec::new();
        match object {
            Some(object)
                if act == Act::Run && object.noun == Some(Noun::Filter) && self.clause.peek(Role::With).is_some() =>
            {
                return self.apply_filter(&object);
            }
            Some(object) if act == Act::Run && object.quoted => {
                let field = Some(object.label)
                    .filter(|label| !label.is_empty())
                    .map_or(Target::of(Kind::Select), Target::named);
                actions.push(Action::Choose { field, option: Value::Text(object.name.to_owned()) });
            }
            Some(object)
                if self.clause.outcome == Some(Outcome::Download)
                    && object.noun.is_none()
                    && !self.clause.verb.is_ascii() =>
            {
                return Ok(vec![Action::Click(Target::named(scan::spanning(
                    self.clause.text,
                    object.text,
                    self.clause.verb,
                )))]);
            }
            Some(goods)
                if self.clause.outcome == Some(Outcome::Add)
                    && !scan::is_lowercase(goods.text)
                    && self.clause.peek(Role::To).is_some_and(|to| Word::Basket.ends(to)) =>
            {
                return Ok(vec![self.add_to_basket(&goods)]);
            }
            Some(program) if act == Act::Run && self.is_a_program(&program) => {
                return Ok(vec![Action::Click(Target::named(program.text))]);
            }
            Some(chip) if chip.is(Kind::Badge) && self.clause.outcome == Some(Outcome::Remove) => {
                return Ok(vec![Action::Close(chip.target(self.memory)?)]);
            }
            Some(object) if act == Act::Command && self.is_in_the_label(&object) => {
                return Ok(vec![Action::Click(Target {
                    within: scope.map(Box::new),
                    ..self.verb_with_object(&object)
                })]);
            }
            Some(object) if !self.is_what_was_typed(&object) => {
                let record = self
                    .named_record(&object)
                    .filter(|_| act == Act::Command && self.clause.outcome != Some(Outcome::Add));
                let Some(row) = record else { return unread(self.clause.text) };
                return Ok(vec![Action::Click(
                    self.verb_as_button().inside(Target { within: scope.map(Box::new), ..row }),
                )]);
            }
            _ => {}
        }
        if act == Act::Submit {
            return Ok(vec![Action::Submit]);
        }
        actions.push(Action::Click(Target { within: scope.map(Box::new), sides, ..self.verb_as_button() }));
        Ok(actions)
    }

    /// "Add a comment", with its text in the data column.
    fn adds_written_text(&self) -> bool {
        let is_written = |text| {
            Some(Phrase::read(text, self.clause.language))
                .is_some_and(|what| what.has(Mark::Article) && what.is_called(Word::Field))
        };
        self.clause.verb.eq_ignore_ascii_case("add")
            && self.clause.peek(Role::Object).is_some_and(|text| {
                is_written(text) && (self.memory.data().len() == 1 || self.memory.is_key(without_article(text)))
            })
    }

    /// "Apply the Status filter with value Closed"
    fn apply_filter(&mut self, filter: &Phrase<'a>) -> Read<Vec<Action>> {
        let option =
            self.clause.take(&[Role::With]).map_or("", |part| Word::Value.after(part.text).unwrap_or(part.text));
        Ok(vec![Action::Search {
            field: Some(filter.target(self.memory)?),
            value: Value::Text(scan::unquoted(option).to_owned()),
        }])
    }

    /// "Add Copper Kettle to the basket"
    fn add_to_basket(&mut self, goods: &Phrase<'a>) -> Action {
        let basket = self.clause.take(&[Role::To]).map_or("", |part| scan::last_word(part.text));
        let name = scan::upto(scan::from(self.clause.text, goods.text), scan::from(self.clause.text, basket));
        let name = name.strip_suffix(" the").unwrap_or(name).trim_end_matches(" to");
        self.clause.parts.clear();
        let row = Target::named(scan::unquoted(name)).with_kind(Kind::Row);
        Action::Click(Target::named(format!("Add to {basket}")).inside(row))
    }

    /// "Save draft" and 사용자 추가 are labels. After typing, the verb alone may be.
    fn verb_with_object(&self, object: &Phrase<'a>) -> Target {
        let label = if self.clause.verb.is_ascii() {
            scan::spanning(self.clause.text, self.clause.verb, object.text)
        } else {
            scan::spanning(self.clause.text, object.text, self.clause.verb)
        };
        let verb = self.verb_as_button();
        if self.memory.has_typed() { Target { uncut: vec![label.to_owned()], ..verb } } else { Target::named(label) }
    }

    /// With nothing typed for 실행 to carry out, its object is what to press.
    fn is_a_program(&self, object: &Phrase) -> bool {
        object.language == Language::Ko && !object.quoted && !self.memory.has_typed() && self.clause.verb == "실행"
    }

    fn is_what_was_typed(&self, object: &Phrase) -> bool {
        let is_form = object.noun == Some(Noun::Form)
            || object.is_called(Word::Pronoun)
            || Word::Value.ends(object.name)
            || Verb::of(object.name).is_some_and(|verb| verb.act == Some(Act::Change));
        is_form || (!object.quoted && self.memory.has_typed() && !scan::is_code(object.name))
    }

    /// One common noun, with no article or particle to make an object of it.
    fn is_in_the_label(&self, object: &Phrase) -> bool {
        let is_common = match object.language {
            Language::En => {
                object.text.bytes().all(|letter| letter.is_ascii_lowercase()) && !object.is_called(Word::Pronoun)
            }
            Language::Ko => {
                Word::Record.is(Mark::New.after(object.text).unwrap_or(object.text))
                    && self.clause.outcome == Some(Outcome::Add)
                    && scan::past(self.clause.text, object.text) == self.clause.verb
            }
        };
        is_common && self.clause.parts.is_empty()
    }

    /// The row of 'the product Blue mug', '"Blue mug"' or ORD-1 주문.
    pub(super) fn named_record(&self, object: &Phrase) -> Option<Target> {
        let announced =
            Word::Record.after(object.name).filter(|name| scan::is_capitalised(name) || scan::is_code(name));
        let is_named = object.quoted && (object.label.is_empty() || Word::Record.is(object.label));
        let name =
            announced.or(is_named.then_some(object.name)).filter(|_| object.noun.is_none() && object.owner.is_none());
        let row = |name| Target { quoted: object.quoted, ..Target::named(name).with_kind(Kind::Row) };
        name.map(row)
            .or_else(|| object.target(self.memory).ok().filter(|row| row.kind == Some(Kind::Row) && row.name.is_some()))
    }

    pub(super) fn click_verb(&self) -> Action {
        Action::Click(self.verb_as_button())
    }

    pub(super) fn verb_as_button(&self) -> Target {
        Target::named(Verb::label(self.clause.verb)).with_kind(Kind::Button)
    }
}
