//! Puts a clause into its plainest form before its verb is looked at.

use rowcall_core::{Check, Comparison, Kind, Language, Predicate, Target, Timing};

use super::Claimer;
use crate::clause::{Clause, Miss, Part, Read, Role, unread};
use crate::phrase::{Amount, Phrase, Relative};
use crate::scan;
use crate::steps::is_elsewhere;
use crate::words::{Act, Colour, Fit, Function, Mark, Meaning, Noun, Order, Outcome, Unit, Verb, Word};

impl<'a> Claimer<'a, '_> {
    /// Whatever the verb, a claim under a condition or a time limit cannot be decided on one screen.
    pub(super) fn refuse_conditions(&self) -> Read<()> {
        // How far a page is scrolled is not among what a screen says.
        if let Some(part) = self.clause.parts.iter().find(|part| Word::Unshown.occurs_in(part.text)) {
            return unread(part.text);
        }
        if let Some(place) = self.clause.parts.iter().find(|part| part.role == Role::At && part.only) {
            return unread(place.uncut);
        }
        // What a message says may hold any word.
        let said = self.clause.parts.iter().filter(|part| {
            part.role == Role::Content || matches!(self.clause.phrase(**part).relative, Some(Relative::Saying(_)))
        });
        let said: Vec<_> = said
            .filter(|part| !part.text.contains(['"', '\'']) && !part.text.contains("confirm"))
            .map(|part| part.text)
            .collect();
        let text = self.clause.text;
        let is_own = |word: &&str| {
            !said.iter().any(|said| {
                scan::reaches(word, said)
                    && !scan::through(said, word).is_empty()
                    && scan::from(said, word).len() >= word.len()
            })
        };
        let is_condition = |word: &&str| {
            let here = scan::from(text, word);
            let amount = Amount::at_start(here).map(|(amount, _)| amount);
            let is_a_delay = amount.is_some_and(|amount| matches!(amount.unit, Some(Unit::Seconds | Unit::Minutes)))
                && !Function::Be.ends(scan::upto(text, word))
                && !scan::words(here).next().is_some_and(|word| word.ends_with('로'));
            let is_a_bound = Function::Whether.is(word) && self.clause.verifies || Comparison::at_start(here).is_some();
            let is_denied = *word == "or"
                && matches!(
                    self.clause.outcome,
                    Some(Outcome::Show | Outcome::Contain | Outcome::List | Outcome::Appear)
                )
                && (self.negated
                    || self.clause.parts.iter().any(|part| {
                        (Mark::No.after(part.text).is_some() || part.text.contains(" but no "))
                            && scan::reaches(word, part.text)
                    }));
            is_a_delay
                || (!is_denied && Word::Condition.after(here).is_some() && !scan::is_capitalised(word) && !is_a_bound)
        };
        scan::words(text).filter(is_own).find(is_condition).map_or(Ok(()), |word| {
            unread(if self.clause.language == Language::En {
                scan::from(text, word)
            } else {
                scan::words(scan::past(text, word))
                    .next()
                    .filter(|next| Comparison::table().prefixes(next, Fit::Affix).next().is_some())
                    .map_or(scan::through(text, word), |next| scan::through(text, next))
            })
        })
    }

    /// Matters of taste, and what happens where the browser cannot see.
    pub(super) fn refuse_the_unseen(&mut self) -> Read<()> {
        let phrases: Vec<_> = self.clause.parts.iter().map(|part| (part.role, self.clause.phrase(*part))).collect();
        let is_label = |phrase: &Phrase| {
            phrase.is_message()
                || phrase.is(Kind::Area) && scan::words(phrase.name).count() > 1 && phrase.relative.is_none()
                || phrase.noun.is_some_and(|noun| {
                    noun.is_control() || matches!(noun, Noun::Ui(Kind::Page | Kind::Dialog | Kind::List))
                })
        };
        let is_taste = |(role, phrase): &(Role, Phrase)| {
            *role != Role::Content
                && !is_label(phrase)
                && !crate::scan::is_capitalised(phrase.text.get(1..).map_or("", |_| phrase.name))
                && Word::Taste.occurs_in(phrase.text)
                && !matches!(phrase.relative, Some(Relative::Saying(_)))
        };
        let is_untroubled = self.clause.outcome == Some(Outcome::Hide)
            && phrases.iter().any(|(_, phrase)| phrase.is_called(Word::Trouble) && phrase.language == Language::Ko);
        let is_a_cell =
            phrases.iter().any(|(_, phrase)| phrase.is(Kind::Column)) && self.clause.has(crate::words::Adverb::Each);
        let mut last_words = self.clause.text.trim_end_matches('.').rsplit(' ');
        let is_an_opinion = phrases.iter().any(|(_, phrase)| phrase.is_message())
            && last_words
                .next()
                .is_some_and(|last| last.chars().all(char::is_lowercase) && Word::Opinion.occurs_in(last))
            && last_words.next().is_some_and(|verb| matches!(verb, "is" | "are" | "be" | "and"));
        if is_untroubled
            || is_an_opinion
            || self.clause.act == Some(Act::Compare)
            || Word::Taste.occurs_in(self.clause.verb)
            || !is_a_cell && phrases.iter().any(is_taste)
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
    pub(super) fn still_so(&mut self) -> Read<()> {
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
    pub(super) fn status_word(&mut self) {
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
    pub(super) fn kept_state(&mut self) {
        use Outcome::{Collapse, Deselect, Disable, Enable, Expand, Mask, ReadOnly, Select, SignIn, SignOut};
        let is_kept = matches!(self.clause.outcome, Some(Outcome::Stay | Outcome::Show))
            && self.clause.language == Language::Ko
            && !self.negated;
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
        let is_a_look = matches!(state.outcome, Some(Mask | ReadOnly)) || state.uses(Word::Highlighting);
        if is_a_look && last.role != Role::Subject
            || (is_state && !is_a_value && self.clause.outcome == Some(Outcome::Stay))
        {
            self.clause.parts.pop();
            self.clause.parts.extend(state.parts);
            (self.clause.outcome, self.negated) = (state.outcome, state.negated);
        }
    }

    /// 하이픈이 자동으로 들어가…, 앞 2자리만 남기고…
    pub(super) fn is_only_a_manner(&mut self) -> bool {
        let is_formatting = self.clause.peek(Role::Subject).is_some_and(|subject| Word::Formatting.is(subject));
        if is_formatting {
            self.thread.subject = None;
        }
        let is_computed = Word::Computed.is(self.clause.verb)
            && self.clause.parts.len() == 1
            && self.thread.has_more
            && !self.negated;
        is_formatting || is_computed || (self.clause.act == Some(Act::Leave) && self.clause.outcome.is_none())
    }
}

/// The places of a clause that are known by a name alone.
pub(super) fn named_places<'a>(clause: &Clause<'a>) -> Vec<Phrase<'a>> {
    let is_a_manner = |text: &str| {
        Order::at_start(text).or(Order::at_end(text)).is_some()
            || Word::Order.ends(text)
            || Word::State.ends(text)
            || Word::PlainText.is(text)
            || Colour::at_start(text).is_some()
    };
    let is_changed_from =
        |part: &Part| part.role == Role::From && clause.peek(Role::To).or(clause.peek(Role::Until)).is_some();
    let places = clause
        .parts
        .iter()
        .filter(|part| matches!(part.role, Role::At | Role::From) && !is_a_manner(part.text) && !is_changed_from(part));
    let is_known = |place: &Phrase| {
        [Word::Anywhere, Word::Landing, Word::Site, Word::Actor, Word::Record, Word::HeadOfList, Word::Cursor]
            .iter()
            .any(|word| word.is(place.name))
            || Verb::at_end(place.name).is_some()
            || Word::Basket.ends(place.name)
            || Word::Address.is(place.name)
            || Word::PlainAddress.is(place.name)
    };
    let places = places.flat_map(|part| clause.phrases(*part));
    places
        .filter(|place| {
            place.noun.is_none()
                && !place.name.is_empty()
                && !place.name.contains(' ')
                && !is_known(place)
                && place.marks.is_empty()
        })
        .collect()
}

pub(super) fn mentions(check: &Check, name: &str) -> bool {
    let targets =
        std::iter::successors(Some(&check.subject), |target| target.within.as_deref().or(target.near.as_deref()));
    targets.flat_map(Target::spellings).any(|spelling| spelling.contains(name) || name.contains(spelling))
        || matches!(&check.predicate, Predicate::Says(value) if value.literal() == Some(name))
}
