//! Claims that something is shown, appears, stays or goes.

use rowcall_core::{Comparison, Kind, Language, Pick, Predicate, State, Target, Timing, Value};

use super::Claimer;
use crate::clause::{Miss, Part, Read, Role, unread};
use crate::phrase::{Amount, Phrase, Relative};
use crate::words::{Adverb, Mark, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    pub(super) fn presence(&mut self, outcome: Outcome) -> Read<()> {
        self.negated ^= outcome == Outcome::Hide;
        self.settle_roles(outcome);
        if self.clause.take_if(|part| Word::Nothing.is(part.text)).is_some() {
            if !matches!(outcome, Outcome::Show | Outcome::List | Outcome::Appear | Outcome::Hide) {
                return unread(self.clause.text);
            }
            self.negated = true;
            if self.clause.peek(Role::Subject).or(self.clause.peek(Role::Object)).is_none() {
                self.clause.parts.push(Part::new(Role::Object, self.clause.language.pick("결과", "results")));
            }
        }
        let first = self.clause.take(&[Role::Subject]).or_else(|| self.clause.take(&[Role::Object]));
        let second = self.clause.take(&[Role::Subject, Role::Object]);
        let is_filled_with = outcome == Outcome::Fill
            && first.is_some_and(|field| self.clause.phrase(field).noun.is_none_or(Noun::takes_value));
        let goal =
            self.take_goal(outcome).or_else(|| self.clause.take_if(|part| part.role == Role::With && is_filled_with));
        let beside = self.clause.take(&[Role::With]);
        if let (Some(_), Some(address)) =
            (first.filter(|first| self.clause.phrase(*first).is_called(Word::Address)), second.or(goal))
        {
            return if scan::words(address.text).any(|word| scan::is_address(scan::unquoted(word))) {
                self.on_page(&self.clause.phrase(address))
            } else {
                unread(address.text)
            };
        }
        let mut places = self.take_places(outcome);
        let shown = self.checks.len();
        match (first, second, goal) {
            (Some(things), Some(amount), None)
                if Amount::of(amount.text).is_some_and(|amount| amount.unit == Some(crate::words::Unit::Items))
                    && self.is_counted(things) =>
            {
                self.counted(things, amount, &places, outcome)?;
            }
            (Some(holder), Some(things), None)
                if self.clause.language == Language::En && outcome != Outcome::Be && outcome != Outcome::Become =>
            {
                let place = places.pop();
                let holders: Vec<_> =
                    self.clause.phrases(holder).into_iter().map(|holder| holder.placed(place.clone())).collect();
                // In "The list shows X in the title", the place is inside the holder.
                let holders = match place {
                    Some(place)
                        if !place.is_position() && !place.is(Kind::Page) && !place.quoted && !place.is(Kind::Row) =>
                    {
                        self.clause
                            .phrases(holder)
                            .into_iter()
                            .map(|holder| place.clone().placed(Some(holder)))
                            .collect()
                    }
                    _ => holders,
                };
                self.things(self.clause.phrases(things), &holders, outcome)?;
            }
            (Some(field), Some(value), None) | (Some(field), None, Some(value)) => {
                self.has_value(field, value, &places, outcome)?
            }
            (Some(holder), Some(field), Some(value)) => {
                self.has_value(field, value, &[self.clause.phrase(holder).placed(places.pop())], outcome)?
            }
            (Some(things), None, None) => self.things(self.clause.phrases(things), &places, outcome)?,
            (None, _, Some(value)) => self.value_alone(value, &places, outcome)?,
            (None, ..) if beside.is_some() => {}
            (None, ..) => self.nothing_named(&places, outcome)?,
        }
        beside.map_or(Ok(()), |beside| self.beside(beside, shown))
    }

    /// Gives a part the role that it has in effect: 50건까지 is an amount, "in a disabled state" and "first" are values.
    fn settle_roles(&mut self, outcome: Outcome) {
        let language = self.clause.language;
        for part in &mut self.clause.parts {
            let state = Word::State
                .before(part.text)
                .filter(|state| !state.is_empty() && part.role == Role::At && language == Language::En);
            if let Some(state) = state {
                (part.role, part.text) = (Role::To, Mark::Article.after(state).unwrap_or(state));
            } else if part.role == Role::Until && Amount::at_end(part.uncut.trim_end_matches('만')).is_some() {
                (part.role, part.text) = (Role::Object, part.uncut.trim_end_matches('만'));
            } else if part.role == Role::Object
                && Word::HeadOfList.is(part.text)
                && outcome != Outcome::Be
                && language == Language::En
            {
                part.role = Role::To;
            }
        }
    }

    /// What the things are shown as. A window, a dialog or a list is where they are shown.
    fn take_goal(&mut self, outcome: Outcome) -> Option<Part<'a>> {
        let at = self.clause.parts.iter().position(|part| part.role == Role::To)?;
        let part = &mut self.clause.parts[at];
        part.text = Word::Shape.before(part.text).filter(|rest| Noun::at_end(rest).is_some()).unwrap_or(part.text);
        let goal = Phrase::read(part.text, self.clause.language);
        let is_layer =
            matches!(goal.kind(), Some(Kind::Window | Kind::Dialog | Kind::Toast | Kind::Tooltip | Kind::List))
                && goal.name.is_empty();
        if is_layer
            || (outcome == Outcome::Add && part.uncut.starts_with("to "))
            || (goal.is(Kind::Page) && outcome == Outcome::Become && !goal.quoted)
        {
            part.role = Role::At;
            return None;
        }
        Some(self.clause.parts.remove(at))
    }

    /// Several when the sentence lists them: "under Name and Email".
    fn take_places(&mut self, outcome: Outcome) -> Vec<Phrase<'a>> {
        // The value that something changes from is the one that the page showed.
        let language = self.clause.language;
        self.clause.take_if(|part| {
            outcome == Outcome::Become
                && part.role == Role::From
                && Some(Phrase::read(part.text, language))
                    .is_some_and(|old| old.noun.is_none() && !old.is_position() && !Word::Landing.is(old.name))
        });
        let Some(at) = self.clause.parts.iter().rposition(|part| {
            matches!(part.role, Role::At | Role::From)
                || part.role == Role::For
                    && !(Word::Actor.is(part.text.trim_end_matches('s'))
                        || Word::Role.is(part.text.trim_end_matches('s')))
        }) else {
            return Vec::new();
        };
        let innermost = self.clause.parts.remove(at);
        let outer = self.clause.take_place(&[Role::At, Role::From]);
        let is_first = Word::HeadOfList.ends(innermost.text) || Word::HeadOfList.is(innermost.uncut);
        let place = |mut place: Phrase<'a>| {
            let is_top_of_list = place.is_position()
                && place.sides == [rowcall_core::Side::Top]
                && (is_first
                    || place.owner.as_ref().is_some_and(|owner| owner.is(Kind::List))
                        && place.language == Language::En
                        && place.text.contains("top"));
            if is_top_of_list {
                place.marks.push(Mark::Newest);
            }
            place.placed(outer.clone())
        };
        let is_anywhere = |place: &Phrase| {
            place.noun.is_none()
                && place.owner.is_none()
                && (Word::Anywhere.is(place.name)
                    || place.has(Mark::Article) && place.is_record() && !place.name.ends_with('s'))
        };
        let is_first_page = |place: &Phrase| {
            place.is(Kind::Page) && place.name.is_empty() && matches!(place.pick, Some(Pick::Nth(1) | Pick::All))
        };
        self.clause
            .phrases(innermost)
            .into_iter()
            .filter(|place| !is_anywhere(place) && !is_first_page(place))
            .map(place)
            .collect()
    }

    /// "with X": more things, inside the first if it can hold them.
    pub(super) fn beside(&mut self, part: Part<'a>, since: usize) -> Read<()> {
        let holder = self.checks.get(since).map(|check| check.subject.clone());
        let holder = holder.filter(|holder| {
            matches!(
                holder.kind,
                Some(
                    Kind::Dialog
                        | Kind::Window
                        | Kind::Menu
                        | Kind::Toast
                        | Kind::Message
                        | Kind::ErrorMessage
                        | Kind::SuccessMessage
                        | Kind::Tooltip
                )
            ) && self.clause.language == Language::En
        });
        let is_description = |check: &rowcall_core::Check| {
            check.predicate == Predicate::Shown
                && check.subject.kind.is_none()
                && check.subject.name.as_deref().is_some_and(|name| Word::Value.ends(name))
        };
        if self.checks.get(since).is_some_and(is_description) {
            self.checks.remove(since);
        }
        if self.negated {
            return unread(part.uncut);
        }
        let row = self
            .checks
            .iter()
            .skip(since)
            .rev()
            .map(|check| &check.subject)
            .find(|subject| subject.kind == Some(Kind::Row) && subject.name.is_some())
            .cloned();
        let (start, timing) = (self.checks.len(), std::mem::take(&mut self.timing));
        for thing in self.clause.phrases(part) {
            match (&row, values::split_field(thing.words, self.memory).filter(|_| !thing.quoted)) {
                (Some(row), Some((column, value))) => {
                    self.assert(Target::named(column).inside(row.clone()), Predicate::Is(Value::Text(value.to_owned())))
                }
                _ => self.things(vec![thing], &[], Outcome::Show)?,
            }
        }
        self.timing = timing;
        for check in &mut self.checks[start..] {
            match (&holder, check.subject.kind, &row) {
                (Some(holder), Some(Kind::Page | Kind::Message), _) if check.subject.name.is_none() => {
                    check.subject = holder.clone()
                }
                (Some(holder), ..) => check.subject.within = Some(Box::new(holder.clone())),
                (None, Some(Kind::Page), Some(row)) => check.subject = row.clone(),
                _ => {}
            }
        }
        Ok(())
    }

    /// The user is somewhere, or the clause only ends the thought of the one before.
    fn nothing_named(&mut self, places: &[Phrase<'a>], outcome: Outcome) -> Read<()> {
        match (places, outcome) {
            (_, Outcome::Add) | ([], Outcome::Become) if !self.memory.entered.is_empty() && places.is_empty() => {
                self.saved()
            }
            (_, Outcome::Add | Outcome::Remove) => {
                let record = Phrase {
                    noun: Some(Noun::Ui(Kind::Row)),
                    marks: vec![if outcome == Outcome::Add { Mark::Added } else { Mark::That }],
                    ..Phrase::default()
                };
                self.things(vec![record], places, outcome)
            }
            ([_], Outcome::Show | Outcome::Appear | Outcome::List | Outcome::Vanish | Outcome::Hide)
                if !self.memory.records.is_empty()
                    && self.thread.details.is_empty()
                    && places[0].noun.is_none_or(|noun| noun == Noun::Ui(Kind::List))
                    && !places[0].is_position() =>
            {
                self.things(
                    vec![Phrase { noun: Some(Noun::Ui(Kind::Row)), marks: vec![Mark::That], ..Phrase::default() }],
                    places,
                    outcome,
                )
            }
            ([place], Outcome::Stay | Outcome::Be | Outcome::Become) => self.on_page(place),
            ([place], _)
                if place.noun.is_some_and(Noun::is_holder)
                    && (!place.is(Kind::List) && !place.is_position() || !self.thread.details.is_empty()) =>
            {
                self.thing(place.clone(), None, outcome)
            }
            ([], Outcome::Fill) => self.holds_entered(Target::of(Kind::Field), None),
            ([], Outcome::Show)
                if !self.thread.last.is_empty()
                    && !self.clause.has(Adverb::Properly)
                    && self.thread.subject.is_some() =>
            {
                Ok(())
            }
            ([], _) if !self.thread.details.is_empty() => self.content(Target::of(Kind::Page), None),
            _ => Err(Miss::Vague),
        }
    }

    pub(super) fn things(&mut self, mut things: Vec<Phrase<'a>>, places: &[Phrase<'a>], outcome: Outcome) -> Read<()> {
        // In 'The newest issue, "X",' the name says which.
        if matches!(&things[..], [described, named] if described.is_record() && described.amount.is_none() && (named.quoted || scan::is_code(named.name)))
        {
            things.remove(0);
        }
        let list = Phrase { noun: Some(Noun::Ui(Kind::List)), ..Phrase::default() };
        let are_records = things.len() > 1 && things[0].amount.is_some() && things[0].is_record();
        let places = if places.is_empty()
            && (are_records || outcome == Outcome::List && things.iter().all(|thing| thing.noun.is_none()))
        {
            std::slice::from_ref(&list)
        } else {
            places
        };
        if things.len() > 1 && things.iter().any(|thing| thing.has(Mark::Only)) && !are_records {
            let count = things.len() as u32;
            let Some(list) = places.first().filter(|place| place.is(Kind::List)) else {
                return unread(self.clause.text);
            };
            self.assert_plainly(list.target(self.memory)?, Predicate::Count(Comparison::Exactly, count));
            things = things.into_iter().map(|thing| thing.without(&[Mark::Only])).collect();
        }
        for (at, thing) in things.iter().enumerate() {
            let thing = if are_records && at > 0 { thing.clone().without(&[Mark::Only]) } else { thing.clone() };
            let negated = self.negated;
            self.negated |= thing.has(Mark::No);
            let thing = thing.without(&[Mark::No]);
            if places.is_empty() {
                self.thing(thing.clone(), None, outcome)?;
            }
            for place in places {
                self.thing(thing.clone(), Some(place), outcome)?;
            }
            self.negated = negated;
        }
        Ok(())
    }

    fn thing(&mut self, thing: Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Read<()> {
        let leaves = matches!(outcome, Outcome::Vanish | Outcome::Remove);
        let thing = self.as_record(thing, place, outcome);
        if outcome == Outcome::Be && place.is_none() && thing.amount.is_none() && self.thread.details.is_empty() {
            return if self.clause.has(Adverb::Properly) { Err(Miss::Vague) } else { unread(self.clause.text) };
        }
        let is_a_page = thing.noun.is_none()
            && !thing.quoted
            && (Word::Landing.is(thing.name) || Word::Inbox.is(thing.name))
            && place.is_none()
            && !leaves;
        if is_a_page {
            return self.on_page(&thing);
        }
        if outcome == Outcome::Add
            && matches!(thing.kind(), Some(Kind::File | Kind::Image))
            && thing.name.is_empty()
            && place.is_none()
        {
            return match self.memory.file.clone().filter(|_| thing.is(Kind::File)) {
                Some(name) => self.text(Value::Text(name), &Phrase { quoted: true, ..thing }, None, Outcome::Show),
                None => Err(Miss::Vague),
            };
        }
        if let Some(window) = place.filter(|place| place.is(Kind::Window) && !leaves) {
            return self.in_window(thing, window, outcome);
        }
        if thing.is_message()
            || (thing.noun == Some(Noun::Copy) && values::referent(&thing, None, self.memory).is_none())
            || (thing.is(Kind::Dialog) && !leaves)
        {
            return self.message(thing, place, leaves);
        }
        if !self.thread.details.is_empty() && !leaves {
            return self.described(thing, place);
        }
        if !leaves && self.rows(&thing, place, outcome)? {
            return Ok(());
        }
        if thing.is_called(Word::Changes) && place.is_none() && !leaves {
            return self.saved();
        }
        if thing.has(Mark::Entered)
            && thing.is_called(Word::Several)
            && self.memory.entered_in(thing.name).is_none()
            && self.memory.entered.len() > 1
            && place.is_none_or(holds_entries)
        {
            return self.all_entered(&thing, place, outcome);
        }
        if let Some(value) = self.pointed_back(&thing, place, outcome) {
            return self.text(value, &thing, place, outcome);
        }
        match thing.relative {
            Some(Relative::Having(had))
                if thing.noun.is_some_and(Noun::is_holder)
                    && !leaves
                    && !thing.is(Kind::Row)
                    && !thing.has(Mark::Only) =>
            {
                let since = self.checks.len();
                if !thing.is(Kind::Page) || !thing.name.is_empty() {
                    self.thing(Phrase { relative: None, ..thing }, place, outcome)?;
                }
                return self.beside(Part::new(Role::With, had), since);
            }
            _ if thing.is(Kind::Page) && !leaves => return self.on_page(&thing),
            _ if outcome == Outcome::Become => return self.changed(thing, place),
            _ => {}
        }
        let is_text = thing.noun.is_none()
            && (!thing.is_record()
                || thing.marks.is_empty()
                    && outcome != Outcome::Add
                    && place.is_some_and(|place| !holds_things(place)))
            && thing.pick.is_none()
            && thing.marks.iter().all(|mark| {
                matches!(
                    mark,
                    Mark::Only
                        | Mark::New
                        | Mark::Whole
                        | Mark::Former
                        | Mark::Current
                        | Mark::Found
                        | Mark::Article
                        | Mark::Its
                )
            });
        let is_content = thing.quoted
            || place.is_some_and(|place| {
                !holds_things(place)
                    || thing.name.contains(|letter: char| letter.is_ascii_digit()) && !place.is(Kind::List)
            });
        let is_row = place.is_some_and(|place| {
            place.is(Kind::List)
                || place.is_position()
                    && place.owner.as_ref().is_some_and(|owner| owner.is(Kind::List))
                    && outcome == Outcome::Add
        }) || matches!(outcome, Outcome::Add | Outcome::Remove) && place.is_none()
            || thing.quoted && Word::Record.ends(thing.label)
            || self.memory.knows_record(thing.name)
                && place.is_none()
                && (!thing.quoted || outcome != Outcome::Show)
                && !Word::Title.is(thing.label);
        if thing.quoted
            && place.is_none()
            && thing.noun.is_none()
            && values::is_field_name(thing.label)
            && !Word::Title.is(thing.label)
            && !Word::Record.is(thing.label)
            && !thing.has(Mark::Its)
            && !leaves
            && !self.negated
        {
            let field = Phrase::read(thing.label, thing.language);
            self.assert(Target::named(field.bare_name()), Predicate::Is(values::spelled(&thing)));
            return Ok(());
        }
        if is_text
            && is_content
            && !is_row
            && !thing.has(Mark::Only)
            && thing.owner.is_none()
            && !(leaves && place.is_some_and(holds_things))
        {
            thing.vet()?;
            let named = Word::Record
                .before_as(thing.words, crate::words::Fit::Apart)
                .filter(|name| name.is_ascii() && !name.is_empty() && thing.language == Language::Ko);
            let value = if thing.quoted {
                values::spelled(&thing)
            } else {
                Value::Text(named.unwrap_or(thing.words).to_owned())
            };
            let is_described = named.is_none()
                && (Word::Value.ends(thing.words)
                    || thing.words.contains(' ')
                        && Word::Record.ends(thing.words)
                        && thing.language == Language::Ko
                        && !self.memory.knows_record(thing.words))
                && !scan::is_code(thing.words);
            if is_described && !thing.quoted {
                return unread(thing.text);
            }
            if thing.has_any(&[Mark::Article, Mark::Its])
                && !thing.quoted
                && !scan::is_capitalised(thing.name)
                && !scan::is_code(thing.name)
            {
                return unread(thing.text);
            }
            return self.text(value, &thing, place, outcome);
        }
        self.element(thing, place, outcome, is_text && is_row)
    }

    /// "The message" and "the page" are records where they are listed, added or removed.
    fn as_record(&self, thing: Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Phrase<'a> {
        let noun = thing.noun_word;
        let is_listed = place.is_some_and(|place| {
            Word::Basket.ends(place.name)
                || place.has(Mark::Newest)
                || place.is(Kind::List) && (outcome == Outcome::Vanish || !thing.quoted)
        });
        let is_record = is_listed
            || matches!(outcome, Outcome::Add | Outcome::Remove | Outcome::List)
            || thing.quoted && self.memory.knows_record(thing.name)
            || (thing.amount.is_some() || thing.has(Mark::Only)) && thing.is_plural;
        match thing.kind() {
            Some(Kind::Message | Kind::Page) if is_record && Word::Record.is(noun) && thing.quoted => {
                Phrase { noun: None, label: noun, ..thing }
            }
            Some(Kind::Message | Kind::Page) if is_record && Word::Record.is(noun) && thing.name.is_empty() => {
                Phrase { noun: None, name: noun, ..thing }
            }
            _ => thing,
        }
    }

    /// "The entered details" are every value that the case entered, but for passwords.
    fn all_entered(&mut self, thing: &Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Read<()> {
        let row = self
            .memory
            .new_record()
            .filter(|_| place.is_some_and(|place| place.is(Kind::List)))
            .map(|name| Target::named(name).with_kind(Kind::Row));
        for (field, _) in self.memory.entered.clone() {
            let Some(field) = field.filter(|field| !Word::Password.ends(field)) else { continue };
            let value = self.memory.entered_in(&field).unwrap_or(Value::Unstated);
            match (&row, outcome) {
                (Some(row), _) => self.assert(row.clone(), Predicate::Says(value)),
                (None, Outcome::Stay | Outcome::Fill) if !self.is_reflected() => {
                    self.assert(Target::named(field), Predicate::Is(value))
                }
                (None, _) => self.text(value, &Phrase { quoted: true, ..thing.clone() }, place, Outcome::Show)?,
            }
        }
        Ok(())
    }

    /// The value behind "the entered title", or behind a bare field name that the case filled in.
    fn pointed_back(&self, thing: &Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Option<Value> {
        if thing.has(Mark::Added) && thing.noun != Some(Noun::Copy) && !thing.is_called(Word::Value)
            || (thing.is_record() && self.memory.entered_in(thing.bare_name()).is_none())
        {
            return None;
        }
        let is_bare_field = thing.noun.is_none()
            && thing.owner.is_none()
            && !self.negated
            && matches!(
                outcome,
                Outcome::Add | Outcome::Show | Outcome::Appear | Outcome::Stay | Outcome::Fill | Outcome::Contain
            );
        let entered = || {
            self.memory
                .entered_in(thing.name)
                .filter(|_| is_bare_field && !thing.quoted && !Word::Password.is(thing.name) && thing.aside.is_none())
        };
        let is_picked = thing.owner.as_ref().is_some_and(|owner| owner.has_any(&[Mark::Picked, Mark::That]))
            && outcome == Outcome::Fill;
        // "the contact's email bob@example.com"
        let spelled = || {
            values::split_evident(thing.name, thing.language)
                .filter(|(field, value)| {
                    !thing.quoted && thing.noun.is_none() && values::is_field_name(field) && value.contains('@')
                })
                .map(|found| Value::Text(found.1.to_owned()))
        };
        values::referent(thing, place.map(|place| place.name), self.memory)
            .or_else(spelled)
            .or_else(entered)
            .or(is_picked.then_some(Value::Picked))
    }

    /// Text in a place: the whole value of a field that was filled in, else something that the place says.
    fn text(&mut self, value: Value, thing: &Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Read<()> {
        if matches!(outcome, Outcome::Vanish | Outcome::Remove) {
            self.negated = !self.negated;
            self.timing = if self.negated { Timing::Becomes } else { Timing::Stays };
        }
        let is_value = matches!(outcome, Outcome::Fill | Outcome::Stay | Outcome::Select | Outcome::Be);
        let Some(place) = place else {
            let is_generic = thing.is_called(Word::Value) || thing.name.is_empty();
            let is_in_field = self.thread.last_subject().is_some_and(|last| last.kind == Some(Kind::Field))
                && is_generic
                || matches!(self.memory.last_action, Some(rowcall_core::Action::Enter { .. }));
            let points_back = !thing.quoted && values::date(thing.text).is_none();
            let field =
                Target { name: Some(thing.bare_name().to_owned()).filter(|_| !is_generic), ..Target::of(Kind::Field) };
            match () {
                () if points_back && (is_value && !self.is_reflected() || is_in_field) => {
                    self.assert(field, Predicate::Is(value))
                }
                () => {
                    self.assert(Target { sides: thing.sides.clone(), ..Target::of(Kind::Page) }, Predicate::Says(value))
                }
            }
            return Ok(());
        };
        let is_under_field =
            place.is_position() && place.owner.as_ref().is_some_and(|owner| owner.noun.is_none_or(Noun::takes_value));
        let is_field = place.noun.is_some_and(Noun::takes_value) || place.noun.is_none() && !place.is_position();
        if (is_under_field || is_field && self.clause.language == Language::Ko && !is_value)
            && value.literal().is_some_and(super::messages::is_sentence)
            && thing.quoted
        {
            return self.message(Phrase { noun: Some(Noun::Ui(Kind::Message)), ..thing.clone() }, Some(place), false);
        }
        for mut subject in self.places(place)? {
            match (subject.kind, value.literal()) {
                (Some(Kind::Breadcrumb), Some(trail)) if scan::words(trail).any(scan::is_arrow) => self.assert(
                    subject,
                    Predicate::InOrder(scan::split(trail, scan::is_arrow).into_iter().map(str::to_owned).collect()),
                ),
                (Some(Kind::Row), Some(cells))
                    if !thing.quoted && !self.negated && values::split_evident(cells, thing.language).is_some() =>
                {
                    self.cells(&subject, cells)
                }
                (Some(Kind::Select), Some(option)) if matches!(outcome, Outcome::Contain | Outcome::List) => {
                    self.assert(Target::named(option).with_kind(Kind::Option).inside(subject), Predicate::Shown)
                }
                (Some(Kind::List), Some(name)) => {
                    subject =
                        Target { quoted: thing.quoted, ..Target::named(name).with_kind(Kind::Row) }.inside(subject);
                    self.assert(subject, Predicate::Shown);
                }
                (Some(Kind::Field | Kind::SearchBox), _) if outcome != Outcome::Contain => {
                    self.assert(subject, Predicate::Is(value.clone()))
                }
                (None, _)
                    if outcome == Outcome::Stay
                        && place.language == Language::En
                        && self.memory.entered_in(place.name).is_some() =>
                {
                    self.assert(subject, Predicate::Is(value.clone()))
                }
                (None | Some(Kind::Select), _) if is_value && outcome != Outcome::Stay && !self.is_reflected() => {
                    self.assert(subject, Predicate::Is(value.clone()))
                }
                _ => self.assert(subject, Predicate::Says(value.clone())),
            }
        }
        Ok(())
    }

    /// A place as the subject of what it says.
    pub(super) fn places(&mut self, place: &Phrase<'a>) -> Read<Vec<Target>> {
        if place.is_position() && place.has(Mark::Newest) {
            let list = place.owner.as_deref().map(|list| list.target(self.memory)).transpose()?;
            return Ok(vec![Target { pick: Some(Pick::Nth(1)), within: list.map(Box::new), ..Target::of(Kind::Row) }]);
        }
        if let Some(column) = self.every_cell(place)? {
            return Ok(vec![column]);
        }
        place.vet()?;
        let is_message = place.is_message()
            || place.noun == Some(Noun::Copy)
            || place.noun == Some(Noun::Number)
                && place.bare_name().len() == place.words.len()
                && Noun::of(place.name).is_some();
        let mut subjects = place.clone().without(&[Mark::Empty, Mark::Required]).scopes(self.memory)?;
        for subject in &mut subjects {
            if place.is_position()
                || (is_message && !place.is_message())
                || place.is(Kind::Page)
                || place.is_called(Word::System)
            {
                *subject = Target {
                    name: None,
                    uncut: Vec::new(),
                    kind: Some(Kind::Page),
                    within: subject
                        .within
                        .take()
                        .filter(|within| within.kind != Some(Kind::List) && within.kind != Some(Kind::Page)),
                    ..subject.clone()
                };
            } else if place.is_message() || place.is(Kind::Heading) && !place.quoted {
                (subject.name, subject.uncut) = (None, Vec::new());
            } else if place.is_called(Word::Address) {
                return unread(place.text);
            } else if place.is(Kind::File) && place.owner.is_some() {
                // 첨부 파일 is here a column, not a download.
                (subject.name, subject.kind) = (Some(place.words.to_owned()), None);
            }
            if let Some(layer) = subject.within.take_if(|_| subject.kind == Some(Kind::Page)) {
                *subject = *layer;
            }
        }
        Ok(subjects)
    }

    /// A control, an area, a record or a labelled thing.
    fn element(&mut self, thing: Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome, is_row: bool) -> Read<()> {
        let is_described = thing.noun.is_none() && !thing.quoted && !scan::is_code(thing.name);
        if is_described
            && self.clause.has(Adverb::Properly)
            && outcome != Outcome::Add
            && outcome != Outcome::Remove
            && !thing.is_record()
        {
            return Err(Miss::Vague);
        }
        let is_new = thing.is_record() && thing.pick.is_none() && thing.relative.is_none() && thing.owner.is_none();
        if outcome == Outcome::Add
            && (is_new || is_described && thing.has_any(&[Mark::Article, Mark::New]))
            && place.is_none()
            && !self.memory.entered.is_empty()
            && !thing.is(Kind::Row)
        {
            return self.saved();
        }
        let mut thing = thing;
        match outcome {
            Outcome::Add if is_new && self.memory.entered.is_empty() => {
                let list = place.map_or(Ok(Target::of(Kind::List)), |place| place.target(self.memory))?;
                self.assert(list, Predicate::Moves { up: true, by: Some(1.0) });
                return Ok(());
            }
            Outcome::Add if is_new => thing.marks.push(Mark::Added),
            Outcome::Show | Outcome::List | Outcome::Appear
                if is_new && self.memory.records.is_empty() && self.memory.new_record().is_some() =>
            {
                thing.marks.push(Mark::Added)
            }
            Outcome::Remove | Outcome::Vanish if is_new && thing.marks.is_empty() => thing.marks.push(Mark::That),
            Outcome::Stay if is_described && values::is_field_name(thing.name) && place.is_none() => {
                (self.negated, self.timing) = (!self.negated, Timing::Plain);
                return self.changed(thing, None);
            }
            Outcome::Fill if !self.negated => {
                return self
                    .subjects(&thing.placed(place.cloned()))?
                    .into_iter()
                    .try_for_each(|field| self.holds_entered(field, None));
            }
            Outcome::Be if place.is_none() => return unread(self.clause.text),
            _ => {}
        }
        let states = [
            (Mark::Unchecked, State::Selected, true),
            (Mark::Checked, State::Selected, false),
            (Mark::Disabled, State::Enabled, true),
            (Mark::Enabled, State::Enabled, false),
        ];
        let states: Vec<_> = states.into_iter().filter(|(mark, ..)| thing.has(*mark) && !self.negated).collect();
        let thing = Phrase { uncut: if states.is_empty() { thing.uncut.clone() } else { Vec::new() }, ..thing.clone() }
            .without(&states.iter().map(|state| state.0).collect::<Vec<_>>());
        if let Some(first) = place.filter(|place| place.has(Mark::Newest) && thing.noun.is_none()) {
            let name = self.record_name(&thing)?;
            return self.text(name, &thing, Some(first), outcome);
        }
        let every_row = place.filter(|place| place.pick == Some(Pick::All));
        let place = place.map(|place| place.clone().without(&[Mark::Newest]));
        for mut subject in self.subjects(&thing.clone().placed(place))? {
            if is_row {
                subject.kind = Some(Kind::Row);
            }
            // 행 선택용 체크박스: what a control is for is not its label.
            if thing.noun.is_some_and(Noun::is_control)
                && thing.name.ends_with('용')
                && thing.name.contains(' ')
                && !thing.quoted
            {
                (subject.name, subject.within) = (None, None);
            }
            if every_row.is_some() && subject.kind.is_none() {
                return unread(thing.text);
            }
            if outcome == Outcome::Open && subject.kind == Some(Kind::Row) {
                subject.kind = Some(Kind::Page);
            }
            self.assert_presence(subject.clone(), outcome);
            for (_, state, negated) in &states {
                self.checks.push(rowcall_core::Check {
                    subject: subject.clone(),
                    predicate: Predicate::State(*state),
                    negated: *negated,
                    timing: Timing::Plain,
                });
            }
        }
        Ok(())
    }

    pub(super) fn assert_presence(&mut self, subject: Target, outcome: Outcome) {
        let check =
            |predicate, timing| rowcall_core::Check { subject: subject.clone(), predicate, negated: false, timing };
        match (matches!(outcome, Outcome::Vanish | Outcome::Remove), self.negated) {
            (true, false) if self.timing == Timing::Stays || self.clause.lasting => {
                self.checks.push(rowcall_core::Check { negated: true, ..check(Predicate::Shown, self.timing) })
            }
            (true, false) => self.checks.push(check(Predicate::Gone, Timing::Plain)),
            (true, true) => self.checks.push(check(Predicate::Shown, Timing::Stays)),
            (false, _) => self.assert(subject, Predicate::Shown),
        }
    }
}

fn holds_entries(place: &Phrase) -> bool {
    holds_things(place) || place.is(Kind::Row)
}

/// A place where things have names of their own, rather than one that shows a single text.
fn holds_things(place: &Phrase) -> bool {
    let is_a_record = place.is(Kind::Row) || place.is_record() || place.is_message() || place.is(Kind::Breadcrumb);
    (place.is_position()
        || place
            .noun
            .is_some_and(|noun| noun.is_holder() || matches!(noun, Noun::Header | Noun::Filter | Noun::Ui(Kind::Tab))))
        && !is_a_record
}
