//! Claims that something is shown, appears, stays or goes.

use rowcall_core::{Kind, Language, Pick, Side, Target};

use super::Claimer;
use crate::clause::{Miss, Part, Read, Role, unread};
use crate::phrase::{Amount, Phrase};
use crate::values;
use crate::words::{Adverb, Colour, Mark, Meaning, Noun, Outcome, Unit, Word, without_article};

impl<'a> Claimer<'a, '_> {
    pub(super) fn presence(&mut self, outcome: Outcome) -> Read<()> {
        self.negated ^= outcome == Outcome::Hide;
        self.settle_roles(outcome);
        self.settle_nothing(outcome)?;
        if outcome == Outcome::Fill {
            self.part_field_from_value();
        }
        let first = self.clause.take(&[Role::Subject]).or_else(|| self.clause.take(&[Role::Object]));
        let second = self.clause.take(&[Role::Subject, Role::Object]);
        let is_filled_with = outcome == Outcome::Fill
            && first.is_some_and(|field| self.clause.phrase(field).noun.is_none_or(Noun::takes_value));
        let goal =
            self.take_goal(outcome).or_else(|| self.clause.take_if(|part| part.role == Role::With && is_filled_with));
        let beside = self.clause.take(&[Role::With]);
        let mut places = self.take_places(outcome);
        // 'shows "Ribeira" as the property'
        let (first, second, goal) = match (first, second, goal) {
            (Some(holder), Some(value), Some(field))
                if field.uncut.starts_with("as the ") && values::is_field_name(field.text) =>
            {
                (Some(holder), Some(field), Some(value))
            }
            parts => parts,
        };
        let shown = self.checks.len();
        match (first, second, goal) {
            (Some(things), Some(amount), None)
                if Amount::of(amount.text).is_some_and(|amount| amount.unit == Some(Unit::Items))
                    && self.is_counted(things) =>
            {
                self.counted(things, amount, &places, outcome)?;
            }
            (Some(holder), Some(things), None)
                if self.clause.language == Language::En && outcome != Outcome::Be && outcome != Outcome::Become =>
            {
                let holders = self.holders(holder, places.pop());
                let things = self.labelled_values(self.clause.phrases(things), &holders, outcome)?;
                self.things(things, &holders, outcome)?;
            }
            (Some(field), Some(value), None) | (Some(field), None, Some(value)) => {
                self.has_value(field, value, &places, outcome)?
            }
            (Some(holder), Some(field), Some(value)) => {
                self.has_value(field, value, &[self.clause.phrase(holder).placed(places.pop())], outcome)?
            }
            (Some(things), None, None) => self.things(self.clause.phrases(things), &places, outcome)?,
            (None, _, Some(value)) => self.value_alone(value, &places, outcome)?,
            (None, ..) if beside.is_some() && !places.iter().any(|place| place.is(Kind::Page)) => {}
            (None, ..) => self.nothing_named(&places, outcome)?,
        }
        let mut besides = beside.into_iter().chain(self.clause.take(&[Role::With]));
        besides.try_for_each(|beside| self.beside(beside, shown))
    }

    /// "Nothing" that is shown is no results. Of any other verb it is not understood.
    fn settle_nothing(&mut self, outcome: Outcome) -> Read<()> {
        if self.clause.take_if(|part| Word::Nothing.is(part.text)).is_some() {
            if !matches!(outcome, Outcome::Show | Outcome::List | Outcome::Appear | Outcome::Hide) {
                return unread(self.clause.text);
            }
            self.negated = true;
            if self.clause.peek(Role::Subject).or(self.clause.peek(Role::Object)).is_none() {
                self.clause.parts.push(Part::new(Role::Object, self.clause.language.pick("결과", "results")));
            }
        }
        Ok(())
    }

    /// The subject of "X shows Y in Z" together with its place, whichever is inside the other.
    fn holders(&self, holder: Part<'a>, place: Option<Phrase<'a>>) -> Vec<Phrase<'a>> {
        let holders = self.clause.phrases(holder).into_iter();
        match place {
            Some(place)
                if place.is_position() && place.owner.is_some() && self.clause.phrase(holder).is(Kind::Page) =>
            {
                vec![place]
            }
            // 'The Red line row shows 1100 under "Fare"'
            Some(place) if self.clause.phrase(holder).is(Kind::Row) && place.text.starts_with("under ") => {
                let column = place.owner.map_or_else(Phrase::default, |column| Phrase {
                    noun: Some(Noun::Ui(Kind::Column)),
                    is_heading: false,
                    ..*column
                });
                vec![column.placed(Some(self.clause.phrase(holder)))]
            }
            // In "The list shows X in the title", the place is inside the holder.
            Some(place) if !place.is_position() && !place.is(Kind::Page) && !is_a_record(&place) => {
                holders.map(|holder| place.clone().placed(Some(holder))).collect()
            }
            place => holders.map(|holder| holder.placed(place.clone())).collect(),
        }
    }

    /// Gives a part the role that it has in effect: 50건까지 is an amount, "in a disabled state" and "first" are values.
    fn settle_roles(&mut self, outcome: Outcome) {
        let language = self.clause.language;
        for part in &mut self.clause.parts {
            if outcome == Outcome::Become && part.uncut.starts_with("into ") {
                part.role = Role::To;
            }
            let state = Word::State
                .before(part.text)
                .filter(|state| !state.is_empty() && part.role == Role::At && language == Language::En);
            if let Some(state) = state {
                (part.role, part.text) = (Role::To, without_article(state));
            } else if part.role == Role::At
                && language == Language::En
                && (Word::PlainText.is(part.text)
                    || Colour::at_start(part.text).is_some_and(|(_, rest)| rest.is_empty() || Word::Colour.is(rest)))
            {
                part.role = Role::To;
            } else if part.role == Role::Until && Amount::at_end(part.uncut.trim_end_matches('만')).is_some() {
                (part.role, part.text) = (Role::Object, part.uncut.trim_end_matches('만'));
            } else if part.role == Role::Object
                && (Word::HeadOfList.is(part.text) || super::values::rank(part.text).is_some())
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
            // The folder that is open is the list.
            if place.noun.is_none()
                && !place.quoted
                && Word::Basket.ends(place.name)
                && self.memory.is_at(place.name)
                && self.negated
            {
                place.noun = Some(Noun::Ui(Kind::List));
            }
            let is_top_of_list = place.is_position()
                && place.sides == [Side::Top]
                && (is_first
                    || place.owner.as_ref().is_some_and(|owner| owner.is(Kind::List))
                        && place.language == Language::En
                        && place.text.contains("top"));
            if is_top_of_list {
                place.marks.push(Mark::Newest);
            }
            place.placed(outer.clone())
        };
        let is_written = outcome == Outcome::Fill || self.clause.verb.starts_with("인용");
        let is_anywhere = |place: &Phrase| {
            place.noun.is_none()
                && !(is_written && Word::Body.is(place.name))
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
            .filter(|place| !is_anywhere(place) && !is_first_page(place) && !place.text.ends_with(" their fields"))
            .map(place)
            .collect()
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
}

pub(super) fn is_a_record(holder: &Phrase) -> bool {
    holder.is_record() || holder.is(Kind::Row) || (holder.quoted && holder.noun.is_none())
}
