//! What a clause says must be so.

mod details;
mod lists;
mod messages;
mod pages;
mod presence;
mod states;
mod values;

pub use details::note;
pub use messages::{copy_on_page, is_copy, is_sentence};
use rowcall_core::{Check, Kind, Language, Predicate, Reading, State, Target, Timing};

use crate::clause::{Clause, Miss, Part, Read, Role, unread};
use crate::memory::Memory;
use crate::phrase::Phrase;
use crate::steps::{is_actor, is_elsewhere};
use crate::words::{Act, Adverb, Mark, Meaning, Outcome, Word};

/// What a clause leaves to the next one of its sentence.
#[derive(Default)]
pub struct Thread<'a> {
    /// The subject, which the next clause may leave out.
    subject: Option<Part<'a>>,
    place: Option<Part<'a>>,
    /// The record whose field the last clause spoke of.
    owner: Option<Phrase<'a>>,
    /// The lines under the item, until a clause uses them as its content.
    pub details: Vec<&'a str>,
    /// Parentheses that no check has used.
    pub notes: Vec<&'a str>,
    /// The checks of the last clause that had any.
    pub last: Vec<Check>,
    follows_state: bool,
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
    let mut claimer = Claimer { clause, memory, thread, negated, timing, checks: Vec::new() };
    let outcome = claimer.read().and_then(|()| claimer.finish());
    let checks = claimer.checks;
    match outcome {
        Ok(()) => {
            for check in checks
                .iter()
                .filter(|check| check.subject.pick.is_none() && check.predicate == Predicate::Shown && !check.negated)
            {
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
        self.status_word();
        self.refuse_the_unseen()?;
        self.kept_state();
        // 가려져 표시된다 says no more than 가려진다.
        if self.thread.follows_state
            && matches!(self.clause.outcome, Some(Outcome::Show | Outcome::Become))
            && self.clause.parts.is_empty()
            && !self.negated
        {
            return Ok(());
        }
        if self.clause.outcome == Some(Outcome::Stay)
            && self.clause.parts.iter().all(|part| {
                Word::Pronoun.is(part.text) || Word::Changes.is(Mark::Article.after(part.text).unwrap_or(part.text))
            })
        {
            return self.still_so();
        }
        self.settle_subject();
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
        if self.limit(outcome)? || self.order(outcome)? {
            return Ok(());
        }
        if self
            .clause
            .take_if(|part| {
                part.role == Role::Subject && Word::Cursor.is(Mark::Article.after(part.text).unwrap_or(part.text))
            })
            .is_some()
        {
            self.clause.parts.iter_mut().for_each(|part| part.role = Role::At);
            self.timing = Timing::Plain;
            return self.state(State::Focused, true);
        }
        let is_about_ability = self.clause.able && self.clause.peek(Role::To).is_none();
        match outcome {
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
    fn finish(&mut self) -> Read<()> {
        let is_exclusive = |check: &Check| {
            check.subject.pick == Some(rowcall_core::Pick::All)
                || matches!(check.predicate, Predicate::Count(..) | Predicate::Limited { .. })
        };
        if self.clause.has(Adverb::Wrongly) || (self.clause.has(Adverb::Only) && !self.checks.iter().any(is_exclusive))
        {
            return unread(self.clause.text);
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
        self.clause.finish(())
    }

    /// Matters of taste, and what happens where the browser cannot see.
    fn refuse_the_unseen(&mut self) -> Read<()> {
        let phrases: Vec<_> = self.clause.parts.iter().map(|part| (part.role, self.clause.phrase(*part))).collect();
        let is_label = |phrase: &Phrase| {
            phrase.is_message()
                || phrase.noun.is_some_and(|noun| {
                    noun.is_control() || matches!(noun, crate::words::Noun::Ui(Kind::Page | Kind::Dialog | Kind::List))
                })
        };
        let is_taste = |(role, phrase): &(Role, Phrase)| {
            *role != Role::Content
                && !is_label(phrase)
                && !crate::scan::is_capitalised(phrase.text.get(1..).map_or("", |_| phrase.name))
                && Word::Taste.occurs_in(phrase.text)
                && !matches!(phrase.relative, Some(crate::phrase::Relative::Saying(_)))
        };
        let is_untroubled = self.clause.outcome == Some(Outcome::Hide)
            && phrases.iter().any(|(_, phrase)| phrase.is_called(Word::Trouble) && phrase.language == Language::Ko);
        if is_untroubled
            || self.clause.act == Some(Act::Compare)
            || Word::Taste.occurs_in(self.clause.verb)
            || phrases.iter().any(is_taste)
            || (self.clause.outcome.is_none() && Word::Taste.occurs_in(self.clause.text))
        {
            return Err(Miss::Vague);
        }
        let is_sent = self.clause.outcome == Some(Outcome::Send);
        let is_on_screen = |(role, phrase): &(Role, Phrase)| {
            *role == Role::Object
                && (phrase.is_message() || phrase.is(Kind::Dialog))
                && !Word::Mail.occurs_in(phrase.text)
        };
        let is_away = |(role, phrase): &(Role, Phrase)| {
            is_elsewhere(phrase, false) && (*role != Role::Object || self.clause.language == Language::Ko)
        };
        let goes_somewhere = phrases.iter().any(|(role, phrase)| {
            *role == Role::To && (is_sent && phrase.is(Kind::Page) || self.clause.verb.starts_with("return"))
        });
        if goes_somewhere {
            (self.clause.outcome, self.timing) = (Some(Outcome::Go), Timing::Becomes);
        } else if (is_sent && !phrases.iter().any(is_on_screen)) || phrases.iter().any(is_away) {
            return Err(Miss::OffScreen);
        }
        Ok(())
    }

    /// 새로고침 후에도 유지된다: what was said last still holds, or else what was entered is still there.
    fn still_so(&mut self) -> Read<()> {
        self.clause.parts.clear();
        let lasts = |check: &&Check| {
            !matches!(
                check.predicate,
                Predicate::Gone | Predicate::Changed | Predicate::Moves { .. } | Predicate::Empty
            ) && !crate::binding::is_message(&check.subject)
        };
        self.checks = self
            .thread
            .last
            .iter()
            .filter(lasts)
            .map(|check| Check { timing: Timing::Plain, ..check.clone() })
            .collect();
        match self.thread.subject {
            _ if self.negated => unread(self.clause.text),
            _ if !self.checks.is_empty() => Ok(()),
            Some(subject) => {
                self.clause.parts.push(subject);
                self.presence(Outcome::Stay)
            }
            None => self.saved(),
        }
    }

    /// In "the status is closed", the verb is the value.
    fn status_word(&mut self) {
        let is_status = self
            .clause
            .peek(Role::Subject)
            .is_some_and(|subject| Word::Status.ends(Phrase::read(subject, self.clause.language).name));
        let is_a_value = matches!(
            self.clause.outcome,
            None | Some(
                Outcome::Open
                    | Outcome::Vanish
                    | Outcome::Enable
                    | Outcome::Disable
                    | Outcome::Succeed
                    | Outcome::Refuse
                    | Outcome::Add
                    | Outcome::Send
                    | Outcome::Save
                    | Outcome::Remove
                    | Outcome::Accept
            )
        );
        if is_status
            && is_a_value
            && self.clause.describes
            && self.clause.peek(Role::Object).is_none()
            && self.clause.peek(Role::To).is_none()
            && !self.clause.verb.is_empty()
        {
            self.clause.parts.push(Part::new(Role::Object, self.clause.verb));
            (self.clause.outcome, self.timing) = (Some(Outcome::Be), Timing::Plain);
        }
    }

    /// In 비활성화 상태가 유지된다 the state is the verb, and 유지 says when.
    fn kept_state(&mut self) {
        use Outcome::{Collapse, Deselect, Disable, Enable, Expand, Mask, ReadOnly, Select, SignIn, SignOut};
        let is_kept =
            self.clause.outcome == Some(Outcome::Stay) && self.clause.language == Language::Ko && !self.negated;
        let Some(last) = self.clause.parts.last().filter(|_| is_kept) else { return };
        let Some(state) = crate::korean::clauses(last.text).pop() else { return };
        let is_state = matches!(
            state.outcome,
            Some(Enable | Disable | Select | Deselect | Expand | Collapse | Mask | ReadOnly | SignIn | SignOut)
        );
        let is_a_value = last.role == Role::To && !last.text.ends_with("상태")
            || self
                .clause
                .peek(Role::Subject)
                .is_some_and(|subject| subject != last.text && crate::values::is_field_name(subject));
        if is_state && !is_a_value {
            self.clause.parts.pop();
            self.clause.parts.extend(state.parts);
            (self.clause.outcome, self.negated) = (state.outcome, state.negated);
        }
    }

    /// Drops a subject that is only the user or the system, and supplies one that the clause leaves out.
    fn settle_subject(&mut self) {
        let has_object = self.clause.peek(Role::Object).is_some();
        let is_about_people = matches!(
            self.clause.outcome,
            Some(
                Outcome::Go
                    | Outcome::Stay
                    | Outcome::SignIn
                    | Outcome::SignOut
                    | Outcome::Be
                    | Outcome::Say
                    | Outcome::Refuse
            )
        );
        let acts = (has_object && self.clause.language == Language::En) || is_about_people || self.clause.able;
        let is_agent = |text: &str| is_actor(text) || Word::System.is(Mark::Article.after(text).unwrap_or(text));
        let had_agent = self.clause.take_if(|part| part.role == Role::Subject && acts && is_agent(part.text)).is_some();
        self.clause.take_if(|part| {
            matches!(part.role, Role::To | Role::At | Role::For)
                && part.uncut.len() > part.text.len()
                && is_actor(part.text)
                && (part.uncut.ends_with("에게")
                    || part.text.ends_with("user")
                    || part.role == Role::For && !part.uncut.ends_with('s'))
        });
        self.clause.take_if(|part| part.role == Role::Subject && part.text.eq_ignore_ascii_case("it"));
        let own = self.clause.parts.iter().find(|part| part.role == Role::Subject).copied();
        let bare = self
            .clause
            .parts
            .iter()
            .find(|part| part.role == Role::Object && self.clause.language == Language::Ko)
            .copied();
        let is_impersonal = matches!(self.clause.outcome, Some(Outcome::Go | Outcome::SignIn | Outcome::SignOut))
            || self.clause.verb.is_empty();
        match own.or(bare) {
            Some(subject) => self.thread.subject = Some(Part { role: Role::Subject, ..subject }),
            None if had_agent || is_impersonal || self.clause.text.to_lowercase().starts_with("there") => {
                self.thread.subject = None
            }
            None => self.clause.parts.splice(0..0, self.thread.subject).for_each(drop),
        }
        if let Some(owner) = own.and_then(|subject| self.clause.phrase(subject).owner) {
            self.thread.owner = Some(*owner);
        }
        let place = self.clause.parts.iter().find(|part| matches!(part.role, Role::At | Role::From)).copied();
        let is_shared = |place: &Part| {
            self.clause.language == Language::Ko
                && Phrase::read(place.text, Language::Ko).noun.is_some_and(|noun| noun.is_holder())
        };
        let shows = matches!(
            self.clause.outcome,
            Some(Outcome::Show | Outcome::Stay | Outcome::Vanish | Outcome::Hide | Outcome::Remove)
        );
        let is_plain =
            own.or(bare).is_some_and(|subject| self.clause.phrase(subject).noun.is_none_or(|noun| noun.is_control()));
        match place {
            Some(place) => self.thread.place = Some(place).filter(is_shared),
            None if shows && is_plain && self.clause.peek(Role::To).is_none() => {
                self.clause.parts.extend(self.thread.place)
            }
            None => {}
        }
    }

    /// 하이픈이 자동으로 들어가…, 앞 2자리만 남기고…
    fn is_only_a_manner(&mut self) -> bool {
        let is_formatting = self.clause.peek(Role::Subject).is_some_and(|subject| Word::Formatting.is(subject));
        if is_formatting {
            self.thread.subject = None;
        }
        is_formatting || (self.clause.act == Some(Act::Leave) && self.clause.outcome.is_none())
    }

    /// A bare noun phrase says that the thing is shown, if it is plainly a thing on a screen.
    fn without_verb(&mut self) -> Read<()> {
        let is_a_thing = |part: &Part<'a>| {
            self.clause
                .phrases(*part)
                .iter()
                .all(|phrase| phrase.noun.is_some() || phrase.quoted || phrase.amount.is_some())
        };
        let has_value = self.clause.language == Language::Ko
            && self.clause.peek(Role::Subject).is_some()
            && self.clause.peek(Role::Object).is_some();
        if self.clause.parts.last().is_some_and(is_a_thing) || !self.thread.details.is_empty() {
            self.presence(Outcome::Show)
        } else if has_value && !self.clause.text.ends_with(['다', '음', '함', '됨']) {
            self.presence(Outcome::Be)
        } else {
            unread(self.clause.text)
        }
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
