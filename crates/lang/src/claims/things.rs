//! What it takes for one named thing to be there: a control, a record, a page, or words in a place.

use rowcall_core::{Kind, Pick, Predicate, Timing, Value};

use super::Claimer;
use super::texts::{holds_entries, holds_things, is_empty_state};
use crate::clause::{Miss, Part, Read, Role, unread};
use crate::phrase::{Phrase, Relative, picked_row};
use crate::steps::paging;
use crate::words::{Adverb, Colour, Mark, Meaning, Noun, Outcome, Verb, Word};
use crate::{scan, values};

impl<'a> Claimer<'a, '_> {
    pub(super) fn thing(&mut self, thing: Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Read<()> {
        if let Some(field) = field_with_message(&thing).filter(|_| place.is_none()) {
            return self.message(
                Phrase { noun: Some(Noun::Ui(Kind::Message)), owner: None, ..thing.clone() },
                Some(field),
                leaves(outcome),
            );
        }
        if let Some(words) = self.words_atop_the_list(&thing) {
            thing.vet()?;
            self.assert(picked_row(Pick::Nth(1)), Predicate::Says(Value::Text(words.to_owned())));
            return Ok(());
        }
        if let Some(topic) = missing_topic(&thing).filter(|_| self.negated) {
            return self.text(Value::Text(topic.to_owned()), &Phrase { quoted: true, ..thing }, place, outcome);
        }
        if !leaves(outcome) && self.row_with_values(&thing, place)? {
            return Ok(());
        }
        // "the full list of 24 bookings"
        if let Some(rows) =
            thing.owner.as_deref().filter(|rows| thing.is(Kind::List) && rows.amount.is_some() && rows.is_record())
        {
            return self.thing(rows.clone(), place, outcome);
        }
        let thing = if thing.quoted && is_empty_state(thing.name) { thing.without(&[Mark::Only]) } else { thing };
        let mut thing = self.as_record(thing, place, outcome);
        if thing.noun.is_none()
            && thing.is_called(Word::Emblem)
            && !scan::is_capitalised(thing.name)
            && place.is_some_and(super::presence::is_a_record)
        {
            thing.noun = Some(Noun::Ui(Kind::Icon));
        }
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
        self.words_or_element(thing, place, outcome)
    }

    /// After an order or a count, 맨 위 is the first row.
    fn words_atop_the_list(&self, thing: &Phrase<'a>) -> Option<&'a str> {
        let follows_list = self
            .thread
            .last
            .iter()
            .any(|check| matches!(check.predicate, Predicate::Sorted { .. } | Predicate::Count(..)));
        Word::HeadOfList
            .after(thing.text)
            .filter(|words| follows_list && *words == thing.name && !thing.sides.is_empty() && thing.noun.is_none())
    }

    /// Bare words may be text that the place shows. Anything else is an element of its own.
    fn words_or_element(&mut self, thing: Phrase<'a>, place: Option<&Phrase<'a>>, outcome: Outcome) -> Read<()> {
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
            _ if !has_details && !self.negated && thing.aside.is_some_and(super::asides::lists_members) => {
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
        thing.is_message()
            || (thing.noun == Some(Noun::Copy)
                && thing.amount.is_none()
                && values::referent(thing, None, self.memory).is_none())
    }

    fn means_all_entered(&self, thing: &Phrase) -> bool {
        thing.is_called(Word::Several) && self.memory.entered_in(thing.name).is_none() && self.memory.entered.len() > 1
    }
}

pub(super) fn leaves(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Vanish | Outcome::Remove)
}

/// '"Required" at the Name field'
fn field_with_message<'p, 'a>(thing: &'p Phrase<'a>) -> Option<&'p Phrase<'a>> {
    thing
        .owner
        .as_deref()
        .filter(|field| thing.quoted && thing.noun.is_none() && field.is(Kind::Field) && super::is_sentence(thing.name))
}

/// 급여일 내용 없음: what is missing is the topic, and the page never says 내용.
fn missing_topic<'a>(thing: &Phrase<'a>) -> Option<&'a str> {
    thing.text.strip_suffix(" 내용").filter(|topic| {
        thing.name == thing.text
            && thing.marks.is_empty()
            && !topic.contains(' ')
            && !Word::Record.is(topic)
            && !values::is_field_name(topic)
            && Verb::of(topic).is_none()
            && *topic != "상세"
    })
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

/// "Jazz on the Pier" is one name, and no thing in a place.
pub(super) fn is_a_title(thing: &Phrase, is_listed: bool) -> bool {
    let is_a_name = |phrase: &Phrase| {
        phrase.noun.is_none()
            && !phrase.quoted
            && scan::is_capitalised(phrase.name)
            && !values::is_field_name(phrase.name)
    };
    let is_joined =
        |place: &Phrase| is_a_name(place) && !Word::Landing.is(place.name) && (is_listed || place.has(Mark::Article));
    is_a_name(thing)
        && scan::is_capitalised(thing.text)
        && thing.sides.is_empty()
        && thing.owner.as_deref().is_some_and(is_joined)
}
