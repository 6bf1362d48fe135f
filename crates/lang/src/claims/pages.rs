//! Claims about where the browser is and what an operation came to: pages, tabs, sessions, downloads, saving.

use rowcall_core::{Action, Kind, Pick, Predicate, State, Target, Timing};

use super::Claimer;
use crate::clause::{Miss, Read, Role, unread};
use crate::phrase::Phrase;
use crate::scan;
use crate::steps::{extension, file_names, paging, route};
use crate::words::{Act, Mark, Meaning, Noun, Outcome, Verb, Word};

impl<'a> Claimer<'a, '_> {
    pub(super) fn arrive(&mut self) -> Read<()> {
        let language = self.clause.language;
        let is_window = |text: &str| Phrase::read(text, language).is(Kind::Window);
        let window = self.clause.take_if(|part| is_window(part.text)).map(|part| self.clause.phrase(part));
        let goal = self
            .clause
            .take(&[Role::To])
            .or_else(|| self.clause.take(&[Role::At, Role::Object]))
            .map(|part| self.clause.phrase(part));
        let mover = self.clause.take(&[Role::Subject, Role::Object]).map(|part| self.clause.phrase(part));
        if self.clause.able && self.negated {
            // That a page is not showing proves nothing unless the case tried to get there.
            match goal.as_ref().filter(|goal| goal.is(Kind::Menu)) {
                Some(menu) => return self.things(vec![menu.clone()], &[], Outcome::Show),
                None if matches!(self.memory.last_action, None | Some(Action::Look(_) | Action::SignIn(_))) => {
                    return unread(self.clause.text);
                }
                None => {}
            }
        }
        let since = self.checks.len();
        match (mover, goal, window) {
            (Some(mover), Some(goal), _)
                if !goal.is(Kind::Page)
                    && !mover.is(Kind::Page)
                    && !matches!(mover.kind(), Some(Kind::Link | Kind::Button))
                    && (mover.quoted
                        || mover.is_record()
                        || mover.noun.is_some()
                        || !self.clause.verb.starts_with("redirect")) =>
            {
                // A record moves to a folder or a column.
                let has_origin = self.clause.take(&[Role::From]).is_some()
                    && !scan::is_lowercase(goal.text)
                    && !Word::Basket.ends(goal.name)
                    && goal.language == rowcall_core::Language::En;
                let list = Phrase {
                    noun: goal.noun.or(Some(Noun::Ui(if has_origin { Kind::Area } else { Kind::List }))),
                    ..goal
                };
                return if mover.has(Mark::Found) || mover.name.is_empty() && mover.noun.is_none() {
                    unread(self.clause.text)
                } else {
                    self.moved(mover, list)
                };
            }
            (_, Some(goal), Some(window)) => self.in_window(goal, &window, Outcome::Go)?,
            (_, None, Some(_)) => self.assert(Target::of(Kind::Window), Predicate::Shown),
            (_, Some(goal), None) | (Some(goal), None, None) => self.on_page(&goal)?,
            (None, None, None) => return Err(Miss::Vague),
        }
        if !self.thread.details.is_empty() {
            self.content(Target::of(Kind::Page), None)?;
        }
        self.clause.take(&[Role::With]).map_or(Ok(()), |beside| self.beside(beside, since))
    }

    /// Only a place that is on the screen beside the one that it left can be checked without going there.
    fn moved(&mut self, record: Phrase<'a>, place: Phrase<'a>) -> Read<()> {
        if Word::Basket.ends(place.name) && self.memory.is_at(place.name) {
            self.timing = Timing::Plain;
            return self.things(vec![record], &[place], Outcome::Show);
        }
        if !matches!(place.kind(), Some(Kind::Column | Kind::Area)) {
            return unread(self.clause.text);
        }
        let record = Phrase { marks: [record.marks.clone(), vec![Mark::That]].concat(), ..record };
        self.things(vec![record], &[Phrase { noun: Some(Noun::Ui(Kind::Area)), ..place }], Outcome::Appear)
    }

    pub(super) fn on_page(&mut self, page: &Phrase<'a>) -> Read<()> {
        if let Some((_, _, pick)) = paging(page) {
            let turned = self.memory.page().filter(|_| !self.negated).map(Pick::Nth);
            let Some(pick) = pick.or(turned) else { return unread(page.text) };
            let numbered = page.aside.and_then(|aside| aside.parse().ok()).map(Pick::Nth);
            for pick in [Some(pick), numbered].into_iter().flatten() {
                self.assert(Target::of(Kind::List), Predicate::OnPage(pick));
            }
            return Ok(());
        }
        if let Some(address) =
            scan::words(page.text).map(scan::unquoted).chain(page.aside).find(|word| scan::is_address(word))
        {
            self.assert(Target::named(address).with_kind(Kind::Page), Predicate::Shown);
            return Ok(());
        }
        if page.is(Kind::Page) && page.pick == Some(Pick::Nth(1)) && page.name.is_empty() {
            self.assert(Target::named(scan::upto(page.text, page.noun_word)).with_kind(Kind::Page), Predicate::Shown);
            return Ok(());
        }
        if Word::DefaultValue.after(page.text).is_some() {
            return unread(page.text);
        }
        let is_here = (page.name.is_empty() || page.name == "입력" && self.timing == Timing::Stays)
            && matches!(page.noun, Some(Noun::Form | Noun::Ui(Kind::Page)))
            && page.owner.is_none();
        if is_here {
            // Not to leave the page is to stay on it.
            let stays = self.timing == Timing::Stays || self.negated && self.clause.outcome == Some(Outcome::Go);
            if !stays || page.has(Mark::Former) {
                return Err(Miss::Vague);
            }
            (self.negated, self.timing) = (self.negated && self.timing == Timing::Stays, Timing::Stays);
            self.assert(Target::of(Kind::Page), Predicate::Shown);
            return Ok(());
        }
        page.vet()?;
        let page =
            if page.has(Mark::That) && page.is_record() { page.clone() } else { page.clone().without(&[Mark::That]) };
        let Some(mut target) = route(&page, self.memory)?.pop() else { return unread(page.text) };
        if matches!(target.kind, None | Some(Kind::Row)) {
            target.kind = Some(Kind::Page);
        }
        if target.name.is_none() && target.kind == Some(Kind::Page) {
            return unread(page.text);
        }
        let predicate =
            if target.kind == Some(Kind::Tab) { Predicate::State(State::Selected) } else { Predicate::Shown };
        self.assert(target, predicate);
        // The page of a record shows that record.
        if let Some(record) = page.owner.as_deref().filter(|owner| {
            owner.noun.is_none()
                && !self.negated
                && (owner.quoted
                    || scan::is_code(owner.name)
                    || self.memory.knows_record(owner.name)
                    || scan::is_capitalised(owner.text) && !Word::Record.is(owner.name) && page.text.contains(" of ")
                    || page.text.contains(" for "))
        }) {
            let name = self.record_name(record)?;
            self.assert_plainly(Target::of(Kind::Page), Predicate::Says(name));
        }
        Ok(())
    }

    pub(super) fn in_window(&mut self, thing: Phrase<'a>, window: &Phrase<'a>, outcome: Outcome) -> Read<()> {
        let tab = Target::of(Kind::Window);
        if matches!(outcome, Outcome::Open | Outcome::Go | Outcome::Appear) || self.thread.last_subject() != Some(&tab)
        {
            self.assert(tab.clone(), Predicate::Shown);
        }
        if !self.thread.details.is_empty() {
            if thing.quoted {
                self.assert_plainly(tab.clone(), Predicate::Says(rowcall_core::Value::Text(thing.name.to_owned())));
            }
            return self.content(tab, None);
        }
        if thing.is(Kind::Link)
            || thing.name.is_empty() && thing.is(Kind::Page)
            || thing.is_called(Word::Pronoun)
            || self.negated
        {
            return Ok(());
        }
        let (since, timing) = (self.checks.len(), std::mem::take(&mut self.timing));
        match outcome {
            Outcome::Open | Outcome::Go if !thing.is(Kind::File) => self.on_page(&thing)?,
            _ => self.things(vec![thing], &[], Outcome::Show)?,
        }
        self.timing = timing;
        let scope = window.target(self.memory)?;
        self.checks[since..].iter_mut().for_each(|check| {
            let is_whole_page = check.subject.kind == Some(Kind::Page) && check.subject.name.is_none();
            check.subject = if is_whole_page { scope.clone() } else { check.subject.clone().inside(scope.clone()) };
        });
        Ok(())
    }

    pub(super) fn signed_in(&mut self, is_in: bool) -> Read<()> {
        let language = self.clause.language;
        self.clause.take_if(|part| {
            Phrase::read(part.text.strip_prefix("of ").unwrap_or(part.text), language).is_called(Word::Site)
                || crate::steps::is_actor(part.text)
        });
        self.negated ^= !is_in;
        self.assert(Target::of(Kind::Page), Predicate::SignedIn);
        Ok(())
    }

    pub(super) fn downloaded(&mut self) -> Read<()> {
        if let Some(start) = name_start(self.clause.text).filter(|_| !self.negated) {
            let rest = self.clause.text.replace(start, "");
            let file =
                Target { name: extension(&rest).map(|extension| format!(".{extension}")), ..Target::of(Kind::File) };
            self.clause.parts.clear();
            self.assert_plainly(file.clone(), Predicate::Downloaded);
            self.assert_plainly(file, Predicate::Starts(rowcall_core::Value::Text(scan::unquoted(start).to_owned())));
            return Ok(());
        }
        let parts = [
            self.clause.take(&[Role::Subject]),
            self.clause.take(&[Role::Object]),
            self.clause.take(&[Role::To, Role::With, Role::At]),
        ];
        let texts = || parts.iter().flatten().map(|part| part.text);
        for part in parts.iter().flatten() {
            Phrase { owner: None, ..self.clause.phrase(*part) }.vet()?;
            let file = self.clause.phrase(*part);
            let gives_type = match file.relative {
                Some(crate::phrase::Relative::Where { value, .. }) => Word::Extension.is(value.trim_start_matches('.')),
                _ => false,
            };
            if file.relative.is_some() && !gives_type || file.amount.is_some() {
                return unread(part.text);
            }
        }
        let is_typed = |text: &&str| {
            text.split(|letter: char| !letter.is_ascii_alphanumeric())
                .any(|word| Word::Extension.is(word) && !word.is_empty())
        };
        let by_type = || texts().filter(is_typed).find_map(extension).map(|extension| format!(".{extension}"));
        let detail = self.thread.details.first().and_then(|line| file_names(line).next());
        // A name with an unfamiliar extension is still the file's name.
        let is_dotted = |word: &&str| {
            word.rsplit_once('.').is_some_and(|(stem, ending)| {
                stem.len() > 1 && ending.len() > 1 && ending.bytes().all(|letter| letter.is_ascii_lowercase())
            })
        };
        let dotted = || texts().flat_map(scan::words).map(scan::unquoted).find(is_dotted);
        let name = texts().flat_map(file_names).next().or(detail).or_else(dotted).map(str::to_owned).or_else(by_type);
        if detail.is_some() {
            self.thread.details.remove(0);
        }
        self.timing = Timing::Plain;
        self.assert(Target { name, ..Target::of(Kind::File) }, Predicate::Downloaded);
        Ok(())
    }

    /// What the case entered is kept. A file that is saved is downloaded.
    pub(super) fn saved(&mut self) -> Read<()> {
        let is_file =
            |text: &str| file_names(text).next().is_some() || scan::words(text).any(|word| Word::Extension.is(word));
        if self.clause.parts.iter().any(|part| is_file(part.text)) && self.memory.file.is_none() {
            return self.downloaded();
        }
        if self.memory.entered.is_empty()
            && !self.negated
            && !self.clause.parts.iter().any(|part| Word::Nothing.is(part.text))
        {
            return Err(Miss::Vague);
        }
        self.negated |= self.clause.take_if(|part| Word::Nothing.is(part.text)).is_some();
        self.clause.take_if(|part| Word::TypedValue.is(part.text));
        for thing in [self.take_things(), self.take_things()].concat() {
            thing.vet()?;
            if thing.relative.is_some() || thing.amount.is_some() {
                return unread(thing.text);
            }
        }
        let language = self.clause.language;
        self.clause.take_if(|part| Phrase::read(part.text, language).is_called(Word::Anywhere));
        self.timing = Timing::Plain;
        self.assert(Target::of(Kind::Page), Predicate::Saved);
        Ok(())
    }

    /// "Login fails", 등록 성공: the subject is the operation.
    pub(super) fn operation(&mut self, succeeds: bool) -> Read<()> {
        let named = self.clause.take(&[Role::Subject, Role::Object, Role::At]).map(|part| self.clause.phrase(part));
        let verb = named
            .as_ref()
            .and_then(|named| Verb::at_end(named.words).filter(|(_, rest)| rest.is_empty() || Word::Record.is(rest)));
        self.negated ^= !succeeds;
        match verb.map(|(verb, _)| (verb.act, verb.outcome)) {
            Some((Some(act @ (Act::SignIn | Act::SignOut)), _)) => self.signed_in(act == Act::SignIn),
            Some((_, Some(Outcome::Download))) => self.downloaded(),
            Some((_, Some(Outcome::Remove))) => self.presence(Outcome::Remove),
            Some((Some(Act::Command | Act::Change | Act::Submit), _)) => self.saved(),
            // "Access is denied with …" says how that shows.
            _ if self.negated
                && named.is_none_or(|named| {
                    named.is_called(Word::Access) || named.is_called(Word::Pronoun) || Verb::of(named.words).is_some()
                })
                && (self.clause.peek(Role::With).is_some() || self.thread.has_more) =>
            {
                Ok(())
            }
            _ => Err(Miss::Vague),
        }
    }
}

/// How a downloaded file's name begins: 'whose name starts with "Sales"', leads_ 로 시작하는.
fn name_start(text: &str) -> Option<&str> {
    let english =
        text.split_once(" starts with ").or(text.split_once(" starting with ")).map(|(_, rest)| scan::first_word(rest));
    let korean = || text.split_once("로 시작하는").map(|(before, _)| scan::last_word(before.trim_end_matches('으')));
    english.or_else(korean).filter(|start| !start.is_empty())
}
