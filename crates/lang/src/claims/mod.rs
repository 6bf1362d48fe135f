//! What a clause says must be so.

mod accompanying;
mod allusions;
mod asides;
mod bounds;
mod browser;
mod changes;
mod counts;
mod details;
mod elements;
mod enumerations;
mod fields;
mod framing;
mod lists;
mod looks;
mod messages;
mod order;
mod pages;
mod presence;
mod records;
mod states;
mod subject;
mod terse;
mod texts;
mod things;
mod together;
mod values;
mod verbless;

pub use asides::{has_an_unchecked_value, stated_values};
pub use details::{counted_rows, note};
use framing::{mentions, named_places};
pub use messages::{copy_on_page, is_copy, is_sentence};
use rowcall_core::{Check, Kind, Pick, Predicate, Reading, State, Target, Timing};
pub use texts::is_empty_state;

use crate::clause::{Clause, Miss, Part, Read, Role, unread};
use crate::memory::Memory;
use crate::phrase::Phrase;
use crate::words::{Act, Adverb, Mark, Meaning, Noun, Outcome, Verb, Word, without_article};

/// What a clause leaves to the next one of its sentence.
#[derive(Default)]
pub struct Thread<'a> {
    /// The subject, which the next clause may leave out.
    subject: Option<Part<'a>>,
    place: Option<Part<'a>>,
    /// The record whose field the last clause spoke of.
    owner: Option<Phrase<'a>>,
    /// The record that the last clause said was listed.
    row: Option<Phrase<'a>>,
    /// The lines under the item, until a clause uses them as its content.
    pub details: Vec<&'a str>,
    /// Parentheses that no check has used.
    pub notes: Vec<&'a str>,
    /// The checks of the last clause that had any.
    pub last: Vec<Check>,
    follows_state: bool,
    /// Another clause follows.
    pub has_more: bool,
    /// The clause only says how something comes about, and needs the next to give the exact result.
    pub awaits_value: bool,
}

impl<'a> Thread<'a> {
    fn last_subject(&self) -> Option<&Target> {
        self.last.last().map(|check| &check.subject)
    }

    pub fn after(last: Vec<Check>) -> Self {
        Self { last, ..Self::default() }
    }

    /// 스위치는 새로고침 후에도 …: a topic before a trigger belongs to the clause after it.
    pub fn keep_topic(&mut self, trigger: &Clause<'a>) {
        let is_topic = |part: &&Part| part.role == Role::Subject && part.uncut.ends_with(['은', '는']);
        self.subject = trigger.parts.iter().find(is_topic).copied().or(self.subject);
    }
}

/// Reads one clause. Its methods take the parts of the clause that they use and add to `checks`.
struct Claimer<'a, 'm> {
    clause: Clause<'a>,
    memory: &'m mut Memory,
    thread: &'m mut Thread<'a>,
    negated: bool,
    timing: Timing,
    checks: Vec<Check>,
}

pub fn read<'a>(clause: Clause<'a>, thread: &mut Thread<'a>, memory: &mut Memory) -> Vec<Reading> {
    let text = clause.text;
    let (negated, timing) = (clause.negated, timing(&clause));
    let is_an_edge = matches!(clause.outcome, Some(Outcome::Start | Outcome::End));
    let places = if is_an_edge { Vec::new() } else { named_places(&clause) };
    let mut claimer = Claimer { clause, memory, thread, negated, timing, checks: Vec::new() };
    let outcome = claimer.read().and_then(|()| claimer.finish(&places));
    let checks = claimer.checks;
    match outcome {
        Ok(()) => {
            for check in checks.iter().filter(|check| {
                check.subject.pick.is_none()
                    && (check.predicate == Predicate::Shown
                        || check.subject.kind == Some(Kind::Row) && matches!(check.predicate, Predicate::Says(_)))
                    && !check.negated
            }) {
                memory.note_record(&check.subject, false);
            }
            thread.follows_state = checks
                .last()
                .is_some_and(|check| matches!(check.predicate, Predicate::State(_) | Predicate::Sorted { .. }));
            if !checks.is_empty() {
                thread.last.clone_from(&checks);
            }
            checks.into_iter().map(|check| Reading::Check(Box::new(check))).collect()
        }
        Err(Miss::OffScreen) => vec![Reading::OffScreen],
        Err(Miss::Unread(_)) if Word::Elsewhere.occurs_in(text) => vec![Reading::OffScreen],
        Err(Miss::Vague) => vec![Reading::Vague],
        Err(Miss::Unread(words)) => vec![Reading::Unread(words)],
    }
}

fn timing(clause: &Clause) -> Timing {
    use Outcome::{Add, Appear, Become, Go, Open, Stay};
    match clause.outcome {
        _ if clause.has(Adverb::Still) => Timing::Stays,
        _ if clause.has(Adverb::NoMore) => Timing::Becomes,
        _ if clause.negated || clause.able => Timing::Plain,
        Some(Stay) => Timing::Stays,
        Some(Add | Appear | Become | Go | Open) if !clause.lasting => Timing::Becomes,
        _ if clause.has(Adverb::Now) => Timing::Becomes,
        _ => Timing::Plain,
    }
}

impl<'a> Claimer<'a, '_> {
    fn read(&mut self) -> Read<()> {
        if self.clause.outcome.is_some_and(|outcome| self.tally(outcome)) {
            return Ok(());
        }
        if self.denied_likewise()? || self.about_the_browser()? {
            return Ok(());
        }
        self.expand_shorthand();
        self.settle_allusions();
        self.status_word();
        self.refuse_the_unseen()?;
        self.refuse_conditions()?;
        self.kept_state();
        if self.only_repeats_a_state() {
            return Ok(());
        }
        if self.clause.outcome == Some(Outcome::Stay)
            && self
                .clause
                .parts
                .iter()
                .all(|part| Word::Pronoun.is(part.text) || Word::Changes.is(without_article(part.text)))
        {
            return self.still_so();
        }
        self.settle_subject();
        if self.is_only_a_refresh() {
            self.clause.parts.clear();
            return Ok(());
        }
        if self.is_only_a_manner() {
            self.clause.parts.clear();
            self.thread.awaits_value = true;
            return Ok(());
        }
        let Some(outcome) = self.clause.outcome else {
            return match self.clause.act {
                None if self.clause.verb.is_empty() => self.without_verb(),
                Some(Act::Command | Act::Submit) => self.saved(),
                Some(Act::Back) => self.arrive(),
                _ => unread(self.clause.text),
            };
        };
        if self.limit(outcome)?
            || self.edge(outcome)?
            || self.precedes(outcome)
            || self.order(outcome)?
            || self.enumeration(outcome)?
            || self.span(outcome)
            || self.both_chosen(outcome)
            || self.none_has()?
            || self.differs(outcome)?
        {
            return Ok(());
        }
        if self.take_cursor() {
            self.clause.parts.iter_mut().for_each(|part| part.role = Role::At);
            self.timing = Timing::Plain;
            return self.state(State::Focused, true);
        }
        self.by_outcome(outcome)
    }

    /// 가려져 표시된다 says no more than 가려진다.
    fn only_repeats_a_state(&self) -> bool {
        self.thread.follows_state
            && matches!(self.clause.outcome, Some(Outcome::Show | Outcome::Become))
            && self.clause.parts.is_empty()
            && !self.negated
    }

    /// 목록이 갱신되고 …: the next clause says how that shows.
    fn is_only_a_refresh(&self) -> bool {
        let is_refreshed = self.clause.uses(Word::Refreshing)
            && self.clause.parts.iter().all(|part| {
                matches!(self.clause.phrase(*part).kind(), Some(Kind::Page | Kind::List)) && part.role != Role::To
            });
        is_refreshed && self.thread.has_more && !self.negated
    }

    /// Where the cursor is said to be, the focus is.
    fn take_cursor(&mut self) -> bool {
        self.clause.take_if(|part| part.role == Role::Subject && Word::Cursor.is(without_article(part.text))).is_some()
    }

    fn by_outcome(&mut self, outcome: Outcome) -> Read<()> {
        let is_about_ability = self.clause.able && self.clause.peek(Role::To).is_none();
        match outcome {
            // 로그인이 된다
            Outcome::Become
                if self.clause.act.is_none()
                    && self.clause.parts.len() == 1
                    && Verb::of(self.clause.parts[0].text).is_some() =>
            {
                self.operation(true)
            }
            Outcome::Become | Outcome::Fill if is_about_ability => self.state(State::Editable, true),
            Outcome::Click | Outcome::Select if is_about_ability => self.state(State::Enabled, true),
            Outcome::Enable => self.state(State::Enabled, true),
            Outcome::Disable => self.state(State::Enabled, false),
            Outcome::Editable => self.state(State::Editable, true),
            Outcome::ReadOnly => self.state(State::Editable, false),
            Outcome::Deselect => self.state(State::Selected, false),
            Outcome::Expand => self.state(State::Expanded, true),
            Outcome::Collapse => self.state(State::Expanded, false),
            Outcome::Focus => self.state(State::Focused, true),
            Outcome::Require => self.state(State::Required, true),
            Outcome::Mask => self.masked(true),
            Outcome::Unmask => self.masked(false),
            Outcome::Select => self.selected(),
            Outcome::Empty | Outcome::Reset => self.emptied(outcome),
            Outcome::Rise | Outcome::Fall => self.moves(outcome == Outcome::Rise),
            Outcome::Go
                if self
                    .clause
                    .peek(Role::To)
                    .is_some_and(|goal| goal.trim_start_matches('$').parse::<f64>().is_ok()) =>
            {
                self.presence(Outcome::Become)
            }
            Outcome::Go => self.arrive(),
            Outcome::Say => self.says(),
            Outcome::Download => self.downloaded(),
            Outcome::Save => self.saved(),
            Outcome::SignIn | Outcome::SignOut => self.signed_in(outcome == Outcome::SignIn),
            Outcome::Succeed | Outcome::Refuse => self.operation(outcome == Outcome::Succeed),
            Outcome::Match => self.matches(),
            Outcome::Work => Err(Miss::Vague),
            Outcome::Accept | Outcome::Click | Outcome::Limit | Outcome::Sort | Outcome::Start | Outcome::End => {
                unread(self.clause.text)
            }
            _ => self.presence(outcome),
        }
    }

    /// Reads what may accompany any clause, and makes sure that nothing is left.
    fn finish(&mut self, places: &[Phrase]) -> Read<()> {
        // Counts, orders and downloads have no use for a place, and must not swallow one that says something.
        if let Some(place) = places
            .iter()
            .find(|place| !self.checks.is_empty() && !self.checks.iter().any(|check| mentions(check, place.name)))
        {
            return unread(place.text);
        }
        let is_exclusive = |check: &Check| {
            check.subject.pick == Some(Pick::All)
                || matches!(check.predicate, Predicate::Count(..) | Predicate::Limited { .. })
        };
        if self.clause.has(Adverb::Wrongly) || (self.clause.has(Adverb::Only) && !self.checks.iter().any(is_exclusive))
        {
            return unread(self.clause.text);
        }
        let has_order =
            self.checks.iter().any(|check| matches!(check.predicate, Predicate::InOrder(_) | Predicate::Sorted { .. }));
        if self.clause.has(Adverb::InOrder) && !has_order {
            return unread(self.clause.text);
        }
        // "The top entry is Published, by Ann"
        let row = self
            .checks
            .last()
            .filter(|check| check.subject.kind == Some(Kind::Row) && matches!(check.predicate, Predicate::Says(_)))
            .cloned();
        if let Some(row) = row
            && let Some(author) =
                self.clause.take_if(|part| part.role == Role::By && crate::scan::is_capitalised(part.text))
        {
            self.cells(&row.subject, author.text);
        }
        if let Some(part) = self.clause.take(&[Role::With]) {
            self.negated = false;
            self.beside(part, self.checks.len())?;
        }
        let is_error = |part: &Part| {
            part.role == Role::Without
                && Some(Phrase::read(part.text, self.clause.language))
                    .is_some_and(|what| what.is(Kind::ErrorMessage) && what.name.is_empty())
        };
        if let Some(at) = self.clause.parts.iter().position(is_error) {
            self.clause.parts.remove(at);
            (self.negated, self.timing) = (true, Timing::Plain);
            self.assert(Target::of(Kind::ErrorMessage), Predicate::Shown);
        }
        let language = self.clause.language;
        let is_control = |part: &Part| {
            part.role == Role::Without && Phrase::read(part.text, language).noun.is_some_and(Noun::is_control)
        };
        if let Some(absent) = self.clause.take_if(|part| !self.negated && is_control(part)) {
            (self.negated, self.timing) = (true, Timing::Plain);
            self.things(self.clause.phrases(absent), &[], Outcome::Show)?;
        }
        self.clause.finish(())
    }

    fn assert(&mut self, subject: Target, predicate: Predicate) {
        self.checks.push(Check { subject, predicate, negated: self.negated, timing: self.timing });
    }

    /// A check that holds whether the clause is negative or not, and whatever was so before.
    fn assert_plainly(&mut self, subject: Target, predicate: Predicate) {
        self.checks.push(Check { subject, predicate, negated: false, timing: Timing::Plain });
    }

    /// The things that the clause is about: its subject, or the phrase that stands in for one.
    fn take_things(&mut self) -> Vec<Phrase<'a>> {
        let part = self.clause.take(&[Role::Subject]).or_else(|| self.clause.take(&[Role::Object]));
        part.map(|part| self.clause.phrases(part)).unwrap_or_default()
    }

    /// The targets of a phrase whose name holds nothing but a name.
    fn subjects(&mut self, phrase: &Phrase<'a>) -> Read<Vec<Target>> {
        phrase.vet()?;
        self.thread.notes.extend(
            phrase.aside.filter(|aside| aside.contains(' ') || aside.contains(|letter: char| letter.is_ascii_digit())),
        );
        // That only this one is so says something of all the others, except that one dialog of two closes.
        if phrase.is(Kind::Dialog) {
            phrase.clone().without(&[Mark::Only]).targets(self.memory)
        } else {
            phrase.targets(self.memory)
        }
    }
}
