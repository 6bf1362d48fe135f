//! Claims about the state of a control: enabled, selected, empty, masked, limited.

use rowcall_core::{Action, Alphabet, Comparison, InputClass, Kind, Pick, Predicate, State, Target, Value};

use super::Claimer;
use crate::clause::{Miss, Read, Role, unread};
use crate::phrase::{Amount, Phrase};
use crate::steps::paging;
use crate::words::{Adverb, Fit, Mark, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    pub(super) fn state(&mut self, state: State, holds: bool) -> Read<()> {
        self.negated ^= !holds;
        self.each_subject(&Predicate::State(state))
    }

    fn each_subject(&mut self, predicate: &Predicate) -> Read<()> {
        // The focus moves to a field, whatever the clause before spoke of.
        if *predicate == Predicate::State(State::Focused) && self.clause.parts.len() > 1 {
            let own = self.clause.text;
            self.clause
                .take_if(|part| !scan::reaches(part.text, own) || !scan::reaches(scan::last_word(own), part.text));
        }
        let mut things = self.take_things();
        let mut place = self.clause.take_place(if *predicate == Predicate::State(State::Focused) {
            &[Role::From, Role::At, Role::To]
        } else {
            &[Role::From, Role::At]
        });
        if things.is_empty() {
            things.extend(place.take());
        }
        if things.is_empty() {
            let subject = match &self.memory.last_action {
                Some(
                    Action::Click(target) | Action::Toggle { target, .. } | Action::Enter { field: Some(target), .. },
                ) => target.clone(),
                _ => self.memory.switch.clone().ok_or(Miss::Vague)?,
            };
            self.assert(subject, predicate.clone());
        }
        let is_each = things.len() == 1 && self.clause.has(Adverb::Each);
        for thing in things {
            // 4개 행의 체크박스: a row stands for its checkbox.
            let rows = thing.amount.or(thing.owner.as_ref().and_then(|rows| rows.amount));
            if let Some(amount) = rows.filter(|_| {
                (is_each || thing.pick == Some(Pick::All))
                    && (thing.is(Kind::Checkbox) && thing.name.is_empty()
                        || thing.is_record() && thing.pick == Some(Pick::All))
            }) {
                self.assert_plainly(Target::of(Kind::List), Predicate::Count(amount.comparison, amount.number));
                self.assert(super::lists::every_row(), predicate.clone());
                continue;
            }
            let is_typed = thing.has(Mark::Entered) && thing.is_called(Word::Value);
            let thing = if is_typed {
                Phrase { name: "", uncut: Vec::new(), noun: Some(Noun::Ui(Kind::Field)), ..thing }
            } else {
                thing
            };
            if matches!(predicate, Predicate::State(State::Editable | State::Enabled))
                && (thing.is_record() || thing.is_called(Word::Value) && !Word::Field.is(thing.name))
            {
                return Err(Miss::Vague);
            }
            for mut subject in self.subjects(&thing.clone().without(&[Mark::Entered]).placed(place.clone()))? {
                if (thing.is_plural && subject.name.is_none() || is_each && thing.noun.is_some())
                    && subject.pick.is_none()
                {
                    subject.pick = Some(Pick::All);
                }
                // The active tab is the current one.
                let is_current =
                    matches!(subject.kind, Some(Kind::Tab | Kind::Menu)) && self.clause.uses(Word::Activating);
                self.assert(subject, if is_current { Predicate::State(State::Selected) } else { predicate.clone() });
            }
        }
        Ok(())
    }

    /// An option is selected in a field, or a control by itself is.
    pub(super) fn selected(&mut self) -> Read<()> {
        self.part_field_from_value();
        let language = self.clause.language;
        let nominals = self
            .clause
            .parts
            .iter()
            .filter(|part| matches!(part.role, Role::Subject | Role::Object | Role::To))
            .count();
        let in_field = self.clause.parts.iter().any(|part| {
            matches!(part.role, Role::At | Role::From)
                && Some(Phrase::read(part.text, language)).is_some_and(|place| {
                    !place.is_position() && place.noun.is_none_or(|noun| noun == Noun::Item || noun.takes_value())
                })
        });
        let page =
            self.clause.parts.first().and_then(|part| paging(&self.clause.phrase(*part))).and_then(|found| found.2);
        match page {
            Some(page) => {
                self.clause.parts.clear();
                self.assert(Target::of(Kind::List), Predicate::OnPage(page));
                Ok(())
            }
            None if nominals > 1 || (nominals == 1 && in_field) => self.presence(Outcome::Select),
            None => self.state(State::Selected, true),
        }
    }

    pub(super) fn emptied(&mut self, outcome: Outcome) -> Read<()> {
        if self.clause.peek(Role::To).is_some_and(|goal| !Word::Blank.is(goal)) {
            return self.presence(Outcome::Be);
        }
        self.clause.take(&[Role::To]);
        let things = self.clause.parts.first().map(|part| self.clause.phrases(*part)).unwrap_or_default();
        if let [list] = &things[..]
            && (list.is(Kind::List) || Word::Basket.is(list.words))
            && outcome == Outcome::Empty
        {
            let list = Phrase { noun: Some(Noun::Ui(Kind::List)), ..list.clone() }.target(self.memory)?;
            self.clause.parts.remove(0);
            self.assert(list, Predicate::Count(Comparison::Exactly, 0));
            return Ok(());
        }
        // What a dropdown or a whole form is reset to is not said.
        let has_default = |thing: &Phrase| {
            thing.noun.is_some_and(|noun| !matches!(noun, Noun::Ui(Kind::Field | Kind::SearchBox)))
                || thing.noun.is_none() && !values::is_field_name(thing.name) && !Word::Keyword.is(thing.name)
        };
        if outcome == Outcome::Reset && (things.is_empty() || things.iter().any(has_default)) {
            return unread(self.clause.text);
        }
        self.each_subject(&Predicate::Empty)
    }

    pub(super) fn masked(&mut self, is_masked: bool) -> Read<()> {
        self.negated ^= !is_masked;
        self.clause.take_if(|part| {
            matches!(part.role, Role::To | Role::With | Role::By)
                && (Word::Dots.ends(part.text) || !part.text.contains(char::is_alphanumeric))
        });
        let things = self.take_things();
        let place = self.clause.take_place(&[Role::From, Role::At]);
        if things.is_empty() {
            self.assert(Target::of(Kind::Field), Predicate::State(State::Masked));
        }
        things.into_iter().try_for_each(|thing| self.mask(thing, place.clone()))
    }

    /// A field hides what is typed, or a column hides part of each value.
    pub(super) fn mask(&mut self, mut thing: Phrase<'a>, place: Option<Phrase<'a>>) -> Read<()> {
        thing.name = Word::Portion.before_as(thing.name, Fit::Apart).unwrap_or(thing.name);
        (thing.amount, thing.uncut) = (None, Vec::new());
        if thing.name.is_empty()
            && thing.noun.is_none()
            && let Some(owner) = thing.owner.take()
        {
            thing = *owner;
        }
        let is_typed = thing.has(Mark::Entered)
            || thing.is_called(Word::Value)
            || Word::Password.ends(thing.name)
            || thing.is(Kind::Field)
            || self.memory.entered_in(thing.name).is_some()
                && matches!(self.memory.last_action, Some(Action::Enter { .. }));
        if is_typed {
            let name = if thing.is_called(Word::Value) { "" } else { thing.name };
            thing = Phrase { name, noun: Some(Noun::Ui(Kind::Field)), marks: Vec::new(), ..thing };
        }
        let is_column = !is_typed
            && self.thread.details.is_empty()
            && thing.owner.as_ref().is_none_or(|owner| owner.pick == Some(Pick::All) || owner.is(Kind::List))
            && place.as_ref().is_none_or(|place| place.is(Kind::List));
        let subject = match self.subjects(&thing.placed(place))?.pop().unwrap_or_default() {
            subject if is_column => Target { kind: Some(Kind::Column), pick: Some(Pick::All), within: None, ..subject },
            subject => subject,
        };
        match self.thread.details[..] {
            [shown] if shown.contains('*') && !shown.contains(' ') => {
                self.thread.details.clear();
                self.assert(subject, Predicate::Is(Value::Quoted(shown.to_owned())));
            }
            _ => self.assert(subject, Predicate::State(State::Masked)),
        }
        Ok(())
    }

    /// Reads a clause about what a field takes. False if it is about something else.
    pub(super) fn limit(&mut self, outcome: Outcome) -> Read<bool> {
        if !matches!(outcome, Outcome::Fill | Outcome::Limit | Outcome::Accept | Outcome::Refuse) {
            return Ok(false);
        }
        let length = Amount::within(self.clause.text).filter(|amount| amount.is_length());
        let is_class = |text: &str| {
            Alphabet::at_end(text.strip_suffix(" only").unwrap_or(text)).is_some()
                || Word::Value.ends(text) && !Word::Field.is(text)
        };
        let names_class = self
            .clause
            .parts
            .iter()
            .any(|part| Alphabet::at_end(part.text.strip_suffix(" only").unwrap_or(part.text)).is_some());
        let is_only = self
            .clause
            .parts
            .iter()
            .any(|part| part.only || part.text.starts_with("only ") || part.text.ends_with(" only"))
            || self.clause.has(Adverb::Only);
        let tried = match &self.memory.last_action {
            Some(Action::Enter { value, .. }) => Some(value.clone()),
            _ => None,
        };
        let refuses = self.negated != matches!(outcome, Outcome::Limit | Outcome::Refuse);
        let max = match length.map(|amount| (amount.comparison, amount.number)) {
            Some((Comparison::AtMost, max)) if !self.negated => Some(max),
            Some((Comparison::Exactly, max))
                if !self.negated
                    && (is_only
                        || outcome == Outcome::Limit
                        || self.clause.peek(Role::Until).is_some()
                        || self.clause.text.contains("까지")) =>
            {
                Some(max)
            }
            Some((Comparison::MoreThan, max)) if refuses => Some(max),
            Some((Comparison::AtLeast, beyond)) if refuses => Some(beyond.saturating_sub(1)),
            Some(_) => return unread(self.clause.text),
            None if tried.is_none() || !(refuses || names_class && is_only) => return Ok(false),
            None => match tried {
                Some(Value::Generated(InputClass::Characters {
                    length: Some((Comparison::MoreThan, max)), ..
                })) => Some(max),
                _ => None,
            },
        };
        self.clause.parts.retain(|part| {
            !is_class(part.text)
                && (Amount::within(part.text).is_none()
                    || part.role == Role::Subject
                        && !scan::has_hangul(part.text)
                        && Amount::at_start(part.text).is_none())
        });
        let field = self.clause.take(&[Role::Subject, Role::At, Role::Object]).map(|part| self.clause.phrase(part));
        let field = field.map(|field| self.subjects(&field)).transpose()?.and_then(|mut fields| fields.pop());
        self.assert_plainly(field.unwrap_or(Target::of(Kind::Field)), Predicate::Limited { max });
        Ok(true)
    }
}
