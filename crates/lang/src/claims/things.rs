//! What it takes for one named thing to be there: a control, a record, a page, or words in a place.

use rowcall_core::{Check, Comparison, Kind, Language, Pick, Predicate, State, Target, Timing, Value};

use super::Claimer;
use super::texts::{holds_entries, holds_things, is_empty_state};
use crate::clause::{Miss, Part, Read, Role, unread};
use crate::phrase::{Phrase, Relative};
use crate::steps::paging;
use crate::words::{Adverb, Colour, Mark, Meaning, Noun, Outcome, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    pub(super) fn things(&mut self, mut things: Vec<Phrase<'a>>, places: &[Phrase<'a>], outcome: Outcome) -> Read<()> {
        // What is denied of "A or B" is denied of each.
        if self.negated || things.first().is_some_and(|first| first.has(Mark::No)) {
            things = things.into_iter().flat_map(Phrase::alternatives).collect();
        }
        // In 'The newest issue, "X",' the name says which.
        if matches!(&things[..], [described, named] if described.is_record() && described.amount.is_none() && (named.quoted || scan::is_code(named.name)))
        {
            things.remove(0);
        }
        // In "the user's name, Ann Lee" the description only introduces the name.
        if let [.., described, named] = &things[..]
            && described.text.starts_with("the ")
            && values::is_field_name(described.name)
            && !scan::is_capitalised(described.name)
            && scan::is_capitalised(named.text)
            && scan::upto(self.clause.text, named.text).ends_with(',')
        {
            things.remove(things.len() - 2);
        }
        let list = Phrase { noun: Some(Noun::Ui(Kind::List)), ..Phrase::default() };
        let are_records =
            things.len() > 1 && things[0].amount.is_some() && (things[0].is_record() || things[0].is(Kind::List));
        // "4 rows, all of them Shipped"
        let shared = things.last().filter(|_| are_records).and_then(|last| Word::AllOfThem.after(last.text));
        if let Some(shared) = shared.filter(|shared| !shared.is_empty()) {
            things.pop();
            self.things(things, places, outcome)?;
            return self
                .in_every_row(&Phrase::read(shared.strip_prefix("with ").unwrap_or(shared), self.clause.language));
        }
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
        // 목록에 제목, 작성자, 등록일이 표시된다
        let fields =
            things.iter().filter(|thing| !thing.quoted && thing.marks.is_empty() && Word::Field.is(thing.name)).count();
        let are_columns =
            things.len() > 1 && fields * 2 >= things.len() && places.iter().any(|place| place.is(Kind::List));
        for (at, thing) in things.iter().enumerate() {
            let thing = if are_records && at > 0 { thing.clone().without(&[Mark::Only]) } else { thing.clone() };
            // In a list of names, "Orders" is one more name.
            let is_a_name = things.len() > 1
                && thing.noun.is_none()
                && thing.marks.is_empty()
                && thing.amount.is_none()
                && thing.relative.is_none()
                && thing.pick.is_none()
                && thing.is_record()
                && (places.iter().any(|place| place.is(Kind::List))
                    || places.is_empty() && scan::is_capitalised(thing.name));
            let is_a_column = are_columns && thing.noun.is_none() && self.pointed_back(&thing, None, outcome).is_none();
            let noun = if is_a_column { Some(Noun::Ui(Kind::Column)) } else { thing.noun };
            let thing = Phrase { quoted: thing.quoted || is_a_name && !is_a_column, noun, ..thing };
            let (negated, timing) = (self.negated, self.timing);
            // 어떤 … 도 않는다 is one negation, and "no … is not" is too many to guess at.
            if thing.has(Mark::No) && negated && thing.language == Language::En {
                return unread(self.clause.text);
            }
            if thing.has(Mark::No) {
                (self.negated, self.timing) = (true, Timing::Plain);
            }
            let thing = thing.without(&[Mark::No]);
            if places.is_empty() {
                self.thing(thing.clone(), None, outcome)?;
            }
            for place in places {
                self.thing(thing.clone(), Some(place), outcome)?;
            }
            (self.negated, self.timing) = (negated, timing);
        }
        Ok(())
    }

    pub(super) fn thing(&mut self, thing: Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Read<()> {
        // '"Required" at the Name field'
        if let Some(field) = thing.owner.as_deref().filter(|field| {
            place.is_none()
                && thing.quoted
                && thing.noun.is_none()
                && field.is(Kind::Field)
                && super::is_sentence(thing.name)
        }) {
            return self.message(
                Phrase { noun: Some(Noun::Ui(Kind::Message)), owner: None, ..thing.clone() },
                Some(field),
                leaves(outcome),
            );
        }
        // After an order or a count, 맨 위 is the first row.
        let follows_list = self
            .thread
            .last
            .iter()
            .any(|check| matches!(check.predicate, Predicate::Sorted { .. } | Predicate::Count(..)));
        if let Some(words) = Word::HeadOfList
            .after(thing.text)
            .filter(|words| follows_list && *words == thing.name && !thing.sides.is_empty() && thing.noun.is_none())
        {
            thing.vet()?;
            self.assert(
                Target { pick: Some(Pick::Nth(1)), ..Target::of(Kind::Row) },
                Predicate::Says(Value::Text(words.to_owned())),
            );
            return Ok(());
        }
        // 급여일 내용 없음: what is missing is the topic, and the page never says 내용.
        let topic = thing.text.strip_suffix(" 내용").filter(|topic| {
            self.negated
                && thing.name == thing.text
                && thing.marks.is_empty()
                && !topic.contains(' ')
                && !Word::Record.is(topic)
                && !values::is_field_name(topic)
                && crate::words::Verb::of(topic).is_none()
                && *topic != "상세"
        });
        if let Some(topic) = topic {
            return self.text(Value::Text(topic.to_owned()), &Phrase { quoted: true, ..thing }, place, outcome);
        }
        let thing = self.as_record(thing, place, outcome);
        if leaves(outcome) {
            if self.is_message(&thing) {
                return self.message(thing, place, true);
            }
        } else if let Some(read) = self.arriving(&thing, place, outcome) {
            return read;
        }
        if thing.has(Mark::Entered) && self.means_all_entered(&thing) && place.is_none_or(holds_entries) {
            return self.all_entered(&thing, place, outcome);
        }
        if let Some(value) = self.pointed_back(&thing, place, outcome) {
            // 입력한 그대로 is "as typed", and says nothing of the screen before.
            if outcome == Outcome::Show && thing.has(Mark::Entered) && self.timing == Timing::Stays {
                self.timing = Timing::Plain;
            }
            return self.text(value, &thing, place, outcome);
        }
        match thing.relative {
            _ if leaves(outcome) => {}
            Some(Relative::Having(had))
                if thing.noun.is_some_and(Noun::is_holder) && !thing.is(Kind::Row) && !thing.has(Mark::Only) =>
            {
                let since = self.checks.len();
                if !thing.is(Kind::Page) || !thing.name.is_empty() {
                    self.thing(Phrase { relative: None, ..thing }, place, outcome)?;
                }
                return self.beside(Part::new(Role::With, had), since);
            }
            _ if thing.is(Kind::Page) && place.is_none_or(Phrase::is_position) => return self.on_page(&thing),
            _ if outcome == Outcome::Become => return self.changed(thing, place),
            _ => {}
        }
        if !leaves(outcome)
            && !self.negated
            && thing.noun.is_none()
            && !thing.is_record()
            && self.memory.knows_record(thing.name)
        {
            self.thread.row = Some(Phrase { noun: Some(Noun::Ui(Kind::Row)), ..thing.clone() });
        }
        if !is_only_words(&thing, place, outcome) {
            return self.element(thing, place, outcome, false);
        }
        let is_row = self.is_row(&thing, place, outcome);
        let is_content = thing.quoted
            || place.is_some_and(|place| {
                !holds_things(place) || thing.name.contains(|letter: char| letter.is_ascii_digit())
            });
        let goes_from_a_holder = leaves(outcome) && place.is_some_and(holds_things);
        if is_content && !is_row && !goes_from_a_holder && !thing.has(Mark::Only) && thing.owner.is_none() {
            return self.own_words(&thing, place, outcome);
        }
        self.element(thing, place, outcome, is_row)
    }

    /// Reads the sorts of thing whose being there is more than an element on the screen.
    fn arriving(&mut self, thing: &Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Option<Read<()>> {
        let has_details = !self.thread.details.is_empty();
        let is_alone = place.is_none() && !thing.quoted;
        let numbered = Phrase::read(thing.name, thing.language);
        Some(match thing.kind() {
            _ if outcome == Outcome::Be && place.is_none() && thing.amount.is_none() && !has_details => {
                if self.clause.has(Adverb::Properly) { Err(Miss::Vague) } else { unread(self.clause.text) }
            }
            Some(Kind::List) if paging(&numbered).is_some() => self.on_page(&numbered),
            None if is_alone && (Word::Landing.is(thing.name) || Word::Inbox.is(thing.name)) => self.on_page(thing),
            Some(kind @ (Kind::File | Kind::Image)) if is_alone && outcome == Outcome::Add && thing.name.is_empty() => {
                match self.memory.file.clone().filter(|_| kind == Kind::File) {
                    Some(name) => {
                        self.text(Value::Text(name), &Phrase { quoted: true, ..thing.clone() }, None, Outcome::Show)
                    }
                    None => Err(Miss::Vague),
                }
            }
            _ if place.is_some_and(|place| place.is(Kind::Window)) => self.in_window(thing.clone(), place?, outcome),
            kind if kind == Some(Kind::Dialog) || self.is_message(thing) => {
                // a red error message
                let colour = Colour::at_start(if thing.quoted { thing.label } else { thing.name })
                    .filter(|(_, rest)| rest.is_empty());
                let thing = if colour.is_some() && !thing.quoted {
                    Phrase { name: "", ..thing.clone() }
                } else {
                    thing.clone()
                };
                self.message(thing, place, false)
                    .map(|()| colour.into_iter().for_each(|(Colour(colour), _)| self.colour_last(colour)))
            }
            // 하위 부서(인사팀, 총무팀)
            _ if !has_details && !self.negated && thing.aside.is_some_and(|aside| aside.contains(", ")) => {
                self.thread.details.extend(thing.aside);
                self.described(Phrase { aside: None, ..thing.clone() }, place)
            }
            None if thing.is_called(Word::Changes) && self.negated && outcome == Outcome::Hide => match place {
                Some(place) => self.changed(place.clone(), None),
                None => Err(Miss::Vague),
            },
            _ if has_details => self.described(thing.clone(), place),
            _ if is_alone && thing.is_called(Word::Changes) => self.saved(),
            _ => return self.rows(thing, place, outcome).map(|is_read| is_read.then_some(())).transpose(),
        })
    }

    fn is_message(&self, thing: &Phrase) -> bool {
        thing.is_message() || (thing.noun == Some(Noun::Copy) && values::referent(thing, None, self.memory).is_none())
    }

    fn means_all_entered(&self, thing: &Phrase) -> bool {
        thing.is_called(Word::Several) && self.memory.entered_in(thing.name).is_none() && self.memory.entered.len() > 1
    }

    /// Whether bare words name a record: by their place, by their verb, or because the case has worked with it.
    fn is_row(&self, thing: &Phrase, place: Option<&Phrase>, outcome: Outcome) -> bool {
        let is_labelled = thing.quoted && Word::Record.ends(thing.label);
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
            Some(Kind::File) if is_listed && thing.name.is_empty() && self.memory.file.is_none() => {
                Phrase { noun: Some(Noun::Ui(Kind::Row)), ..thing }
            }
            Some(Kind::Message | Kind::Page) if is_record && Word::Record.is(noun) && thing.name.is_empty() => {
                Phrase { noun: None, name: noun, ..thing }
            }
            _ => thing,
        }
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
                self.checks.push(Check {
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
}

pub(super) fn leaves(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Vanish | Outcome::Remove)
}

/// Words with no noun, pick or mark to say what they are.
fn is_only_words(thing: &Phrase, place: Option<&Phrase>, outcome: Outcome) -> bool {
    use Mark::{Article, Current, Former, Found, Its, New, Only, Whole};
    // In "Labels shows bug", a word for a record is a value.
    let is_a_value =
        thing.marks.is_empty() && outcome != Outcome::Add && place.is_some_and(|place| !holds_things(place));
    let is_unmarked =
        thing.marks.iter().all(|mark| matches!(mark, Article | Current | Former | Found | Its | New | Only | Whole));
    thing.noun.is_none() && thing.pick.is_none() && is_unmarked && (!thing.is_record() || is_a_value)
}
