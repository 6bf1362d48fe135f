//! Words that only make sense from what the case has done: "it", "both", "the drawer", a value that was entered.

use rowcall_core::{Action, Kind, Predicate, Target, Timing, Value};

use super::Claimer;
use crate::clause::{Part, Read, Role, unread};
use crate::phrase::Phrase;
use crate::scan;
use crate::steps::is_actor;
use crate::words::{Function, Mark, Meaning, Noun, Outcome, Word};

impl<'a> Claimer<'a, '_> {
    pub(super) fn settle_allusions(&mut self) {
        self.name_the_holder();
        self.name_it();
        self.cells_of_the_listed();
        self.cell_of_a_record();
        // 고객 인터뷰 목록에 유지됨: the record's name stands before the list, with no particle.
        if let [place] = self.clause.parts[..]
            && place.role == Role::At
            && let Some(name) = Noun::Ui(Kind::List).before(place.text).filter(|name| self.memory.knows_record(name))
        {
            self.clause.parts = vec![Part::new(Role::Subject, name), Part::new(Role::At, scan::past(place.text, name))];
        }
        let Some(subject) = self.clause.peek(Role::Subject).filter(|subject| !is_actor(subject)) else { return };
        // "It does not leave the login page"
        if self.clause.outcome == Some(Outcome::Vanish)
            && self.negated
            && let Some(page) =
                self.clause.take_if(|part| part.role == Role::Object && Noun::Ui(Kind::Page).ends(part.text))
        {
            self.clause.parts = vec![Part::new(Role::Subject, "user"), Part { role: Role::At, ..page }];
            (self.clause.outcome, self.negated, self.timing) = (Some(Outcome::Stay), false, Timing::Stays);
        }
        // "The row leaves the Pending tab"
        if self.clause.outcome == Some(Outcome::Vanish) && self.clause.verb.starts_with("leave") {
            self.clause
                .parts
                .iter_mut()
                .filter(|part| part.role == Role::Object)
                .for_each(|part| part.role = Role::From);
        }
        // "Ann Lee is on the first page"
        if self.clause.outcome == Some(Outcome::Be)
            && let [_, place] = self.clause.parts[..]
            && place.role == Role::At
            && place.text.ends_with("first page")
            && Some(self.clause.phrase(Part::new(Role::Subject, subject)))
                .is_some_and(|name| name.noun.is_none() && name.marks.is_empty() && scan::is_capitalised(name.name))
        {
            self.clause.outcome = Some(Outcome::List);
        }
    }

    /// "Ann is listed. Bob is not.": what was just said of one thing is denied of another.
    pub(super) fn denied_likewise(&mut self) -> Read<bool> {
        let is_cut_short =
            [Function::Not, Function::BeNot, Function::ModalNot].iter().any(|not| not.ends(self.clause.text));
        let ([subject], Some(last)) = (&self.clause.parts[..], self.thread.last.last().cloned()) else {
            return Ok(false);
        };
        if !is_cut_short
            || !self.negated
            || last.negated
            || self.clause.outcome.is_some_and(|outcome| outcome != Outcome::Be)
        {
            return Ok(false);
        }
        for thing in self.clause.phrases(*subject) {
            thing.vet()?;
            let named = Target {
                name: Some(thing.name.to_owned()),
                quoted: thing.quoted,
                uncut: Vec::new(),
                ..last.subject.clone()
            };
            match &last.predicate {
                Predicate::Shown | Predicate::State(_) if last.subject.name.is_some() => {
                    self.assert(Target { kind: thing.kind().or(named.kind), ..named }, last.predicate.clone())
                }
                Predicate::Says(_) => {
                    self.assert(last.subject.clone(), Predicate::Says(crate::values::spelled(&thing)))
                }
                _ => return unread(self.clause.text),
            }
        }
        self.clause.parts.clear();
        Ok(true)
    }

    /// "It lists …" after a look at a menu, and the drawer that no click has opened.
    fn name_the_holder(&mut self) {
        if !matches!(self.clause.outcome, Some(Outcome::Show | Outcome::List | Outcome::Contain)) {
            return;
        }
        let looked_at = match &self.memory.last_action {
            Some(Action::Look(target)) => target.as_ref(),
            _ => None,
        };
        let is_menu = self.thread.subject.is_none()
            && self.thread.last_subject().or(looked_at).is_some_and(|last| last.kind == Some(Kind::Menu));
        let is_unopened = !matches!(self.memory.last_action, Some(Action::Click(_) | Action::DoubleClick(_)))
            && !self.memory.has_typed()
            && self.thread.last.iter().all(|check| check.subject.kind != Some(Kind::Dialog));
        let holds = self.clause.parts.len() > 1;
        for part in self.clause.parts.iter_mut().filter(|part| holds && matches!(part.role, Role::Subject | Role::At)) {
            if is_menu && part.text.eq_ignore_ascii_case("it") {
                part.text = "the menu";
            } else if is_unopened && Mark::Article.after(part.text).is_some_and(|rest| Word::Drawer.is(rest)) {
                part.text = "the left menu";
            }
        }
    }

    /// "It" is the row or the list that the sentence before spoke of, or this sentence's own subject.
    fn name_it(&mut self) {
        let is_a_row =
            self.thread.subject.is_none() && self.follows_a_row() && self.clause.peek(Role::Object).is_some();
        let is_in_a_list = |subject: &Target| {
            [Some(subject), subject.within.as_deref()].into_iter().flatten().any(|it| it.kind == Some(Kind::List))
        };
        let is_a_list = self
            .thread
            .last
            .last()
            .is_some_and(|last| is_in_a_list(&last.subject) && !matches!(last.predicate, Predicate::InOrder(_)));
        let (is_a_row, subject) = (is_a_row && !(is_a_list && self.negated), self.thread.subject);
        for part in self.clause.parts.iter_mut().filter(|part| part.text.eq_ignore_ascii_case("it")) {
            part.text = match (part.role, subject) {
                (Role::Subject, _) if is_a_row => "that row",
                (Role::Subject | Role::At, None) if is_a_list && self.clause.outcome == Some(Outcome::Contain) => {
                    "the list"
                }
                (Role::At, _) if is_a_list => "the list",
                (Role::Object, Some(subject)) if self.clause.able => subject.text,
                _ => part.text,
            };
        }
    }

    /// "listed as uploaded by Ann", and "listed in Sales" where Sales was entered, say what the row holds.
    fn cells_of_the_listed(&mut self) {
        if !matches!(self.clause.outcome, Some(Outcome::List | Outcome::Show | Outcome::Appear)) || self.negated {
            return;
        }
        if self.clause.peek(Role::By).is_some()
            && self.clause.take_if(|part| part.role == Role::To && Word::Authored.is(part.text)).is_some()
        {
            self.clause.outcome = Some(Outcome::List);
            self.clause.parts.iter_mut().filter(|part| part.role == Role::By).for_each(|part| part.role = Role::With);
        }
        let is_listed = self.clause.outcome == Some(Outcome::List);
        for part in self.clause.parts.iter_mut().filter(|part| is_listed && part.role == Role::At) {
            if self.memory.entered.iter().any(|(_, value)| value.literal() == Some(part.text)) {
                part.role = Role::With;
            }
        }
    }

    /// "The Priority column says High for #104".
    fn cell_of_a_record(&mut self) {
        let [field, content] = self.clause.parts[..] else { return };
        let field = self.clause.phrase(field);
        let is_a_cell = field.is(Kind::Column) || field.noun.is_none() && crate::values::is_field_name(field.name);
        let word = scan::words(content.text).skip(1).find(|word| *word == "for");
        if let Some(word) = word.filter(|_| is_a_cell && content.role == Role::Content)
            && !scan::past(content.text, word).starts_with(char::is_lowercase)
        {
            self.clause.parts[1] = Part::new(Role::Object, scan::upto(content.text, word));
            self.clause.parts.push(Part::new(Role::For, scan::past(content.text, word)));
            self.clause.outcome = Some(Outcome::Be);
        }
    }

    /// "Both appear as chips in the field", of the options last chosen in one field.
    pub(super) fn both_chosen(&mut self, outcome: Outcome) -> bool {
        let [.., (Some(first), one), (Some(field), other)] = self.memory.entered.as_slice() else { return false };
        let is_about_them = |part: &Part<'a>| {
            let phrase = self.clause.phrase(*part);
            Word::Both.is(part.uncut)
                || phrase.name.is_empty() && phrase.noun.is_some_and(Noun::takes_value)
                || phrase.name.is_empty() && phrase.is(Kind::Badge)
                || phrase.name == field
        };
        if first != field
            || self.negated
            || !matches!(outcome, Outcome::Show | Outcome::Appear | Outcome::Select)
            || Word::Both.after(self.clause.text).is_none()
            || !self.clause.parts.iter().all(is_about_them)
        {
            return false;
        }
        let field = Target::named(field);
        for option in [one.clone(), other.clone()] {
            self.assert_plainly(field.clone(), Predicate::Says(option));
        }
        self.clause.parts.clear();
        true
    }

    /// "The footer range starts with 11-20": such a figure has no label, and its numbers are enough.
    pub(super) fn tally(&mut self, outcome: Outcome) -> bool {
        let [subject, value] = self.clause.parts[..] else { return false };
        let value = scan::unquoted(value.text);
        let is_a_range = value.split_once(['-', '–']).is_some_and(|(from, _)| from.trim().parse::<u32>().is_ok());
        let name = Phrase::read(subject.text, self.clause.language).words;
        if !(outcome == Outcome::Start && Word::Tally.ends(name) && is_a_range) || self.negated {
            return false;
        }
        self.clause.parts.clear();
        self.timing = Timing::Plain;
        self.assert(Target::of(Kind::Page), Predicate::Says(Value::Text(value.to_owned())));
        true
    }
}
