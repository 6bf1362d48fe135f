//! Claims that a control, an area or a record is there, or has gone.

use rowcall_core::{Check, Kind, Pick, Predicate, State, Target, Timing};

use super::Claimer;
use super::texts::is_empty_state;
use super::things::leaves;
use crate::clause::{Miss, Read, unread};
use crate::phrase::Phrase;
use crate::words::{Adverb, Mark, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    /// A control, an area, a record or a labelled thing.
    pub(super) fn element(
        &mut self,
        thing: Phrase<'a>,
        place: Option<&Phrase<'a>>,
        outcome: Outcome,
        is_row: bool,
    ) -> Read<()> {
        if self.is_only_said_to_be_proper(&thing, outcome) {
            return Err(Miss::Vague);
        }
        let is_described = is_described(&thing);
        // What "the old name" was, only the screen before knows.
        if is_described
            && thing.has(Mark::Former)
            && (Word::Field.is(thing.bare_name()) || thing.bare_name() == "one")
            && (self.negated || leaves(outcome))
        {
            return unread(thing.text);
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
            Outcome::Remove | Outcome::Vanish
                if is_new && thing.name.ends_with('s') && self.memory.records.len() < 2 =>
            {
                return unread(thing.text);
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
        self.element_in_place(thing, place, outcome, is_row)
    }

    /// "Properly", said of words that name nothing to look for.
    fn is_only_said_to_be_proper(&self, thing: &Phrase, outcome: Outcome) -> bool {
        is_described(thing)
            && self.clause.has(Adverb::Properly)
            && outcome != Outcome::Add
            && outcome != Outcome::Remove
            && !thing.is_record()
    }

    /// The thing is there or gone, and in any state that its adjectives give it.
    fn element_in_place(
        &mut self,
        thing: Phrase<'a>,
        place: Option<&Phrase<'a>>,
        outcome: Outcome,
        is_row: bool,
    ) -> Read<()> {
        let states = if self.negated { Vec::new() } else { marked_states(&thing) };
        let thing = Phrase { uncut: if states.is_empty() { thing.uncut.clone() } else { Vec::new() }, ..thing.clone() }
            .without(&states.iter().map(|state| state.0).collect::<Vec<_>>());
        if let Some(first) = place.filter(|place| place.has(Mark::Newest) && thing.noun.is_none()) {
            let name = self.record_name(&thing)?;
            return self.text(name, &thing, Some(first), outcome);
        }
        let every_row = place.filter(|place| place.pick == Some(Pick::All));
        let is_under = place.is_some_and(|place| place.text.starts_with("under "));
        let place = place.map(|place| place.clone().without(&[Mark::Newest]));
        for mut subject in self.subjects(&thing.clone().placed(place))? {
            if let Some(heading) =
                subject.within.as_deref_mut().filter(|within| is_under && within.kind.is_none() && within.quoted)
            {
                heading.kind = Some(Kind::Area);
            }
            if thing.is_glossed() && thing.noun_word == "테이블" {
                subject.kind = None;
            }
            if is_row {
                subject.kind = Some(Kind::Row);
            }
            if is_named_by_purpose(&thing) {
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
                self.checks.push(Check {
                    subject: subject.clone(),
                    predicate: state.clone(),
                    negated: *negated,
                    timing: Timing::Plain,
                });
            }
        }
        Ok(())
    }

    pub(super) fn assert_presence(&mut self, subject: Target, outcome: Outcome) {
        let check = |predicate, timing| Check { subject: subject.clone(), predicate, negated: false, timing };
        match (leaves(outcome), self.negated) {
            (true, false) if self.timing == Timing::Stays || self.clause.lasting => {
                self.checks.push(Check { negated: true, ..check(Predicate::Shown, self.timing) })
            }
            (true, false) => self.checks.push(check(Predicate::Gone, Timing::Plain)),
            (true, true) => self.checks.push(check(Predicate::Shown, Timing::Stays)),
            (false, _) => self.assert(subject, Predicate::Shown),
        }
    }

    /// Whether bare words name a record: by their place, by their verb, or because the case has worked with it.
    pub(super) fn is_row(&self, thing: &Phrase, place: Option<&Phrase>, outcome: Outcome) -> bool {
        // An answer or a comment that is merely shown need be in no list.
        let is_prose = super::is_sentence(thing.name)
            && matches!(outcome, Outcome::Show | Outcome::Appear | Outcome::Contain)
            && thing.name.contains(' ');
        let is_in_a_text =
            place.is_some_and(|place| place.noun.is_none() && !place.is_position() && !Word::Basket.ends(place.name));
        let is_labelled = thing.quoted && Word::Record.ends(thing.label) && !is_prose && !is_in_a_text;
        let is_known = self.memory.knows_record(thing.name)
            && (!thing.quoted || outcome != Outcome::Show)
            && !Word::Title.is(thing.label);
        let by_context = match place {
            Some(place) if place.is_position() => {
                outcome == Outcome::Add && place.owner.as_ref().is_some_and(|owner| owner.is(Kind::List))
            }
            Some(place) => place.is(Kind::List),
            None => is_known || matches!(outcome, Outcome::Add | Outcome::Remove),
        };
        is_labelled || (by_context && !(thing.quoted && is_empty_state(thing.name)))
    }

    /// "The message" and "the page" are records where they are listed, added or removed.
    pub(super) fn as_record(&self, thing: Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Phrase<'a> {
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
            // A file that is shown by its name is on the page, and no download.
            Some(Kind::File)
                if !thing.name.is_empty()
                    && (thing.quoted || crate::steps::file_names(thing.name).next().is_some())
                    && !thing.has(Mark::Downloaded) =>
            {
                let name = if thing.quoted {
                    thing.name
                } else {
                    crate::steps::file_names(thing.name).next().unwrap_or(thing.name)
                };
                Phrase {
                    noun: is_record.then_some(Noun::Ui(Kind::Row)),
                    name,
                    label: "",
                    quoted: true,
                    uncut: Vec::new(),
                    ..thing
                }
            }
            Some(Kind::File) if is_listed && thing.name.is_empty() && self.memory.file.is_none() => {
                Phrase { noun: Some(Noun::Ui(Kind::Row)), ..thing }
            }
            Some(Kind::Message | Kind::Page) if is_record && Word::Record.is(noun) && thing.name.is_empty() => {
                Phrase { noun: None, name: noun, ..thing }
            }
            _ => thing,
        }
    }
}

/// Common words, with no noun, quote or code to find the thing by.
fn is_described(thing: &Phrase) -> bool {
    thing.noun.is_none() && !thing.quoted && !scan::is_code(thing.name)
}

/// 행 선택용 체크박스: what a control is for is not its label.
fn is_named_by_purpose(thing: &Phrase) -> bool {
    thing.noun.is_some_and(Noun::is_control) && thing.name.ends_with('용') && thing.name.contains(' ') && !thing.quoted
}

/// The states that adjectives such as "disabled" give, each with its mark and whether it is negated.
fn marked_states(thing: &Phrase) -> Vec<(Mark, Predicate, bool)> {
    let states = [
        (Mark::Unchecked, Predicate::State(State::Selected), true),
        (Mark::Checked, Predicate::State(State::Selected), false),
        (Mark::Disabled, Predicate::State(State::Enabled), true),
        (Mark::Enabled, Predicate::State(State::Enabled), false),
        (Mark::Empty, Predicate::Empty, false),
    ];
    states
        .into_iter()
        .filter(|(mark, ..)| {
            thing.has(*mark) && (*mark != Mark::Empty || thing.is(Kind::Field) && !thing.name.is_empty())
        })
        .collect()
}
