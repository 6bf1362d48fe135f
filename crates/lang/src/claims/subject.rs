//! Who or what a clause is about, where it names only the user or leaves that to the clause before.

use rowcall_core::{Kind, Language, Predicate};

use super::Claimer;
use crate::clause::{Part, Role};
use crate::phrase::Phrase;
use crate::scan;
use crate::steps::is_actor;
use crate::words::{Mark, Meaning, Noun, Outcome, Word, without_article};

impl<'a> Claimer<'a, '_> {
    /// Drops a subject that is only the user or the system, and supplies one that the clause leaves out.
    pub(super) fn settle_subject(&mut self) {
        // A list is on its first page unless a step turns it.
        let is_aside = !matches!(self.clause.outcome, Some(Outcome::Be | Outcome::Stay | Outcome::Go));
        self.clause.take_if(|part| is_aside && part.role == Role::At && part.text.ends_with("first page"));
        let had_agent = self.drop_agent();
        self.drop_audience();
        self.clause.take_if(|part| part.role == Role::Subject && part.text.eq_ignore_ascii_case("it"));
        let own = self.clause.parts.iter().find(|part| part.role == Role::Subject).copied();
        let bare = self
            .clause
            .parts
            .iter()
            .find(|part| part.role == Role::Object && self.clause.language == Language::Ko)
            .copied();
        match own.or(bare) {
            Some(subject) => self.thread.subject = Some(Part { role: Role::Subject, ..subject }),
            None => self.inherit_subject(had_agent),
        }
        if let Some(owner) = own.and_then(|subject| self.clause.phrase(subject).owner) {
            self.thread.owner = Some(*owner);
        }
        self.share_place(own.or(bare));
    }

    /// Drops "the user" or "the system" where they do something. False if the clause has neither.
    fn drop_agent(&mut self) -> bool {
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
        let is_agent = |text: &str| is_actor(text) || Word::System.is(without_article(text));
        // In "Customer is Ann Lee" it is a field.
        let is_a_field = self.clause.outcome == Some(Outcome::Be)
            && self
                .clause
                .peek(Role::Object)
                .is_some_and(|value| scan::is_capitalised(value) || scan::unquote(value).is_some());
        self.clause.take_if(|part| part.role == Role::Subject && acts && !is_a_field && is_agent(part.text)).is_some()
    }

    /// Drops who sees it: "to the user", 사용자에게.
    fn drop_audience(&mut self) {
        let is_seen = self.clause.outcome == Some(Outcome::Show);
        self.clause.take_if(|part| {
            matches!(part.role, Role::To | Role::At | Role::For)
                && part.uncut.len() > part.text.len()
                && (is_actor(part.text) || part.role == Role::To && crate::session::is_account(part.text))
                && Mark::at_start(part.text).is_none_or(|(mark, _)| mark == Mark::Article)
                && (part.uncut.ends_with("에게")
                    || part.uncut.starts_with("to ") && is_seen
                    || part.text.ends_with("user")
                    || part.role == Role::For && !part.uncut.ends_with('s'))
        });
    }

    /// Takes over the subject of the clause before, unless this one cannot be about it.
    fn inherit_subject(&mut self, had_agent: bool) {
        let is_impersonal = matches!(self.clause.outcome, Some(Outcome::Go | Outcome::SignIn | Outcome::SignOut))
            || self.clause.verb.is_empty()
            || self.clause.outcome == Some(Outcome::Stay)
                && self.clause.peek(Role::At).is_some_and(|place| Noun::Ui(Kind::Page).ends(place))
                && (self.clause.language == Language::Ko
                    || self.thread.subject.is_none_or(|subject| self.clause.phrase(subject).is_message()));
        // What has gone is not what is then shown.
        let follows_a_removal = matches!(self.clause.outcome, Some(Outcome::Show | Outcome::Stay))
            && self.clause.language == Language::Ko
            && self.thread.last.last().is_some_and(|last| last.predicate == Predicate::Gone)
            && !self.clause.parts.is_empty();
        // A toast or a field is not what is then removed from the list.
        let is_of_a_record = matches!(self.clause.outcome, Some(Outcome::Add | Outcome::Remove))
            && self.thread.subject.is_some_and(|subject| {
                Some(self.clause.phrase(subject))
                    .is_some_and(|subject| subject.is_message() || subject.noun.is_some_and(Noun::takes_value))
            })
            && self.clause.language == Language::Ko;
        if follows_a_removal || had_agent || is_impersonal || self.clause.text.to_lowercase().starts_with("there") {
            self.thread.subject = None;
        } else if !is_of_a_record {
            self.clause.parts.splice(0..0, self.thread.subject);
        }
    }

    /// In Korean, a place that one clause names holds for the next.
    fn share_place(&mut self, subject: Option<Part<'a>>) {
        let place = self.clause.parts.iter().find(|part| matches!(part.role, Role::At | Role::From)).copied();
        let is_shared = |place: &Part| {
            self.clause.language == Language::Ko
                && Phrase::read(place.text, Language::Ko)
                    .noun
                    .is_some_and(|noun| noun.is_holder() || noun.takes_value() && self.clause.verb == "있")
        };
        let shows = matches!(
            self.clause.outcome,
            Some(Outcome::Show | Outcome::Stay | Outcome::Vanish | Outcome::Hide | Outcome::Remove)
        );
        let is_plain =
            subject.is_some_and(|subject| self.clause.phrase(subject).noun.is_none_or(|noun| noun.is_control()));
        match place {
            Some(place) => self.thread.place = Some(place).filter(is_shared),
            None if shows && is_plain && self.clause.peek(Role::To).is_none() => {
                // A button is seldom in the list that the clause before spoke of.
                let is_a_control = subject.is_some_and(|subject| self.clause.phrase(subject).noun.is_some());
                let place = self
                    .thread
                    .place
                    .filter(|place| !(is_a_control && self.negated && self.clause.phrase(*place).is(Kind::List)));
                self.clause.parts.extend(place)
            }
            None => {}
        }
    }
}
