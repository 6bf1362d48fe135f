//! Preconditions: who is signed in, which screen to reach, and what is simply taken as true.

mod accounts;

use accounts::sign_in_anyway;
use rowcall_core::{Action, Caller, Kind, Language, Plan, Source, Step, Target};

use crate::clause::{self, Clause, Mood, Part, Read, Role, unread};
use crate::memory::Memory;
use crate::phrase::Phrase;
use crate::words::{Act, Function, Mark, Meaning, Noun, Outcome, Verb, Word, without_article};
use crate::{calls, scan, sentences, session, steps, values};

pub fn read(text: &str, cell: &str, callers: &[Caller], plan: &mut Plan, memory: &mut Memory) {
    let source = |text: &str| Source { cell: cell.to_owned(), text: text.to_owned() };
    let whole_or_apart =
        |sentence| if calls::made_by(sentence, callers).is_some() { vec![sentence] } else { conditions(sentence) };
    for sentence in sentences::split(text).into_iter().flat_map(whole_or_apart) {
        if let Some(call) = calls::made_by(sentence, callers) {
            plan.setup.push(Step::new(source(sentence), call));
            continue;
        }
        if Word::Continuing.occurs_in(sentence) {
            plan.continues = true;
            continue;
        }
        let (body, aside) = sentences::body(sentence);

        let mut accounts = aside.into_iter().chain(scan::pair(body).map(|(_, value)| value));
        if let Some(account) =
            accounts.find(|account| values::credentials(account).is_some() && memory.data().is_empty())
        {
            memory.add_data(account, None);
        }
        let plain = crate::reword::plainly(body.strip_prefix("Be ").unwrap_or(body), Mood::Condition);
        let clauses = clause::parse(&plain, Mood::Condition);
        let count = clauses.len();
        for (at, clause) in clauses.into_iter().enumerate() {
            let text = if count == 1 || plain != body { sentence } else { clause.text };
            if let Some(call) = calls::made_by(clause.text, callers) {
                plan.setup.push(Step::new(source(text), call));
                continue;
            }
            let is_last = at + 1 == count;
            let asides = scan::asides(clause.text).map(|aside| aside.inside).chain(aside.filter(|_| is_last));
            let path = asides.filter(|aside| steps::segments(aside).len() > 1).last();
            let clause_text = clause.text;
            let mut condition = Condition { clause, plan, memory, path, aside: aside.filter(|_| is_last) };
            match condition.read() {
                Ok(Some(actions)) => {
                    plan.setup.extend(actions.into_iter().map(|action| Step::new(source(text), action)))
                }
                Ok(None) => {
                    sign_in_anyway(clause_text, plan);
                    plan.assumed.push(source(text));
                }
                Err(_) => plan.setup.push(Step::new(source(text), Action::Unread(text.to_owned()))),
            }
        }
    }
}

/// The members of a list of conditions: "Signed in as Manager, Leads list". A comma after a bare name divides nothing.
fn conditions(sentence: &str) -> Vec<&str> {
    let (mut found, mut rest) = (Vec::new(), sentence);
    for mark in scan::words(sentence).filter(|word| matches!(*word, "," | "/" | "+") && !clause::is_overlong(sentence))
    {
        let (left, right) = (scan::upto(rest, mark), scan::past(rest, mark));
        let clauses = clause::parse(left, Mood::Condition);
        let is_session = clauses.last().is_some_and(|clause| matches!(clause.act, Some(Act::SignIn | Act::SignOut)))
            || session::is_account(left)
            || Word::Guest.is(left);
        let has_verb = clauses.last().is_some_and(|clause| {
            !clause.verb.is_empty() && scan::has_hangul(clause.verb)
                || clause.outcome == Some(Outcome::Be) && clause.verb.is_empty()
        });
        let names_a_screen = |text| {
            Word::Screen.ends(text)
                || Noun::at_end(text)
                    .is_some_and(|(noun, _)| matches!(noun, Noun::Form | Noun::Ui(Kind::Page | Kind::List | Kind::Tab)))
        };
        let is_apart = match mark {
            "," => {
                is_session
                    || has_verb
                    || names_a_screen(left)
                    || steps::segments(left).len() > 1
                    || left.ends_with("상태")
                    || scan::is_figure(scan::last_word(left)) && left.contains(' ') && scan::has_hangul(left)
            }
            _ => is_session && values::credentials(scan::from(rest, scan::last_word(left))).is_none(),
        };
        if is_apart && !right.is_empty() && Function::And.after(right).is_none() {
            found.push(left);
            rest = Function::With.after(right).filter(|_| !is_session).unwrap_or(right);
        }
    }
    found.push(rest);
    found
}

struct Condition<'a, 'p> {
    clause: Clause<'a>,
    plan: &'p mut Plan,
    memory: &'p mut Memory,
    /// The way there, given in a parenthesis.
    path: Option<&'a str>,
    aside: Option<&'a str>,
}

impl<'a> Condition<'a, '_> {
    /// The steps that bring the condition about, or none if it is a fact to assume.
    fn read(&mut self) -> Read<Option<Vec<Action>>> {
        if self.session() {
            return Ok(Some(Vec::new()));
        }
        if let Some((_, sought)) = self
            .clause
            .text
            .split_once("a search for ")
            .filter(|(_, sought)| !crate::english::has_verb(sought, Mood::Result))
        {
            let sought = scan::around(sought, |word| word == ",").map_or(sought, |(sought, _)| sought);
            let action =
                Action::Search { field: None, value: rowcall_core::Value::Text(scan::unquoted(sought).to_owned()) };
            self.memory.observe(&action);
            return Ok(Some(vec![action]));
        }
        let has_role = self.role();
        self.as_done();
        let is_gesture = matches!(
            self.clause.act,
            Some(
                Act::Click
                    | Act::Select
                    | Act::Search
                    | Act::Enter
                    | Act::Tick
                    | Act::Expand
                    | Act::Filter
                    | Act::Hover
            )
        );
        let is_viewing = self.clause.act == Some(Act::Look)
            && self.clause.lasting
            && scan::has_quote(self.clause.text)
            && self.clause.peek(Role::Subject).is_none();
        let is_arrival = is_viewing
            || matches!(self.clause.act, Some(Act::Go | Act::Open)) && self.clause.outcome != Some(Outcome::Start)
            || self.clause.outcome == Some(Outcome::Open);

        let is_showing =
            matches!(self.clause.outcome, Some(Outcome::Show | Outcome::Appear | Outcome::Be | Outcome::Stay))
                || self.clause.verb.is_empty();
        let names_screen = self.clause.parts.iter().any(|part| is_screen(&self.clause.phrase(*part), *part));
        let actions = match () {
            () if self.clause.negated || self.clause.able || self.is_about_data() => None,
            // What covers the page is cleared whenever it is in the way.
            () if self.clause.act == Some(Act::Close) || self.clause.outcome == Some(Outcome::Vanish) => None,
            () if self.clause.verb.eq_ignore_ascii_case("editing") => self.editing()?,
            () if is_gesture
                && (self.clause.language == Language::Ko
                    || self.clause.peek(Role::Subject).is_none_or(steps::is_actor)) =>
            {
                Some(self.gesture()?)
            }
            () if is_arrival || (is_showing && (names_screen || self.is_somewhere())) => self.arrival()?,
            () if names_screen
                && self.clause.outcome != Some(Outcome::Contain)
                && self.clause.act != Some(Act::Command)
                && self.clause.lasting =>
            {
                return unread(self.clause.text);
            }
            () => None,
        };
        Ok(actions.or((has_role && self.clause.parts.is_empty()).then(Vec::new)))
    }

    /// Turns a state into the deed that brings it about: '"Ann" is selected', 'a search for "mug" has been run'.
    fn as_done(&mut self) {
        let Some(subject) = self
            .clause
            .parts
            .iter_mut()
            .find(|part| part.role == Role::Subject && self.clause.language == Language::En)
        else {
            return;
        };
        let sought = Word::Search.after(without_article(subject.text)).and_then(|rest| Function::For.after(rest));
        match sought {
            Some(keyword) => (*subject, self.clause.act) = (Part::new(Role::For, keyword), Some(Act::Search)),
            None if matches!(self.clause.act, Some(Act::Select | Act::Click | Act::Expand | Act::Tick)) => {
                subject.role = Role::Object
            }
            None => {}
        }
    }

    /// "is on …" with nobody but the user as its subject.
    fn is_somewhere(&self) -> bool {
        let is_landing = |part: &Part| {
            Word::Landing.is(part.text)
                || (Word::Screen.ends(part.text)
                    || Word::Screen.after(part.text).is_some_and(|rest| rest.starts_with("of ")))
                    && self.clause.verb.is_empty()
                || Word::Basket.ends(part.text) && self.clause.verb.is_empty()
                || Word::Site.is(part.text) && self.clause.verb.is_empty()
        };
        let is_on = |part: &Part| {
            part.role == Role::At && (self.clause.language == Language::En || self.clause.parts.len() == 1)
                || is_landing(part)
        };
        self.clause.peek(Role::Subject).is_none() && self.clause.parts.iter().any(is_on)
    }

    /// 휴지통에 기사 2건, "a 3-night stay is selected": nothing is named that a step could reach.
    fn is_about_data(&self) -> bool {
        let is_indefinite = |part: &Part| {
            part.text.starts_with("a ")
                && self.clause.act == Some(Act::Select)
                && !self.clause.phrase(*part).is_record()
        };
        let is_counted = |part: &Part| {
            self.clause.verb.is_empty()
                && (self.clause.phrase(*part).amount.is_some()
                    || self.clause.text.starts_with("On ")
                        && scan::is_lowercase(part.text)
                        && scan::is_figure(scan::last_word(part.text)))
                || scan::is_figure(self.clause.text) && self.clause.language == Language::En
        };
        self.clause.parts.iter().any(|part| is_indefinite(part) || is_counted(part))
    }

    /// 'Editing "Spring fair"'. With no name, any record would do, which the steps are left to find.
    fn editing(&mut self) -> Read<Option<Vec<Action>>> {
        let record = self.clause.peek(Role::Object).and_then(|text| scan::quotes(text).next());
        let route = record.map(|name| {
            vec![
                Target { quoted: true, ..Target::named(name.inside).with_kind(Kind::Row) },
                Target::named("edit").with_kind(Kind::Page),
            ]
        });
        Ok(route.map(|route| self.observed(route)))
    }

    /// 배점이 20점인 과제의 채점 화면: what describes the record is a fact, and the words after it name the page.
    fn without_description(&mut self) {
        let is_relative = |word: &&str| {
            (crate::korean::is_adnominal(word)
                || Verb::of(word).is_some_and(|verb| verb.form == crate::words::Form::Adnominal))
                && word.chars().count() > 1
                || word.ends_with('인') && scan::is_figure(word)
        };
        let last = scan::words(self.clause.text).filter(is_relative).last();
        let Some(page) = self.clause.parts.last().copied().filter(|_| self.clause.language == Language::Ko) else {
            return;
        };
        if let Some(name) = last
            .filter(|word| scan::reaches(word, page.text))
            .map(|word| scan::past(page.text, word))
            .filter(|name| name.contains(' '))
        {
            self.clause.parts = vec![Part::new(page.role, name)];
        }
    }

    /// The page that a Korean condition opens with: 주문 관리에서 ….
    fn take_page(&mut self) -> Read<Vec<Target>> {
        let language = self.clause.language;
        let is_page = |part: &Part| {
            part.role == Role::From
                && Some(Phrase::read(part.text, language)).is_some_and(|page| {
                    !page.name.is_empty()
                        && matches!(page.kind(), None | Some(Kind::Page | Kind::Menu | Kind::List | Kind::Tab))
                })
        };
        let page = self.clause.take_if(is_page).map(|part| self.clause.phrase(part));
        page.map_or(Ok(Vec::new()), |page| steps::route(&page, self.memory))
    }

    fn gesture(&mut self) -> Read<Vec<Action>> {
        let page = self.take_page()?;
        let mut actions: Vec<_> = (!page.is_empty()).then_some(Action::Go(page)).into_iter().collect();
        if self.clause.language == Language::Ko
            && self.clause.peek(Role::Object).is_none()
            && let Some(subject) = self.clause.parts.iter_mut().rfind(|part| part.role == Role::Subject)
        {
            subject.role = Role::Object;
        }
        actions.extend(steps::read(self.clause.clone(), self.memory, false));
        Ok(actions)
    }

    fn arrival(&mut self) -> Read<Option<Vec<Action>>> {
        if let Some(address) = self.aside.filter(|aside| scan::is_address(aside) && !aside.contains(' ')) {
            let action = Action::Open(Some(address.to_owned()));
            self.memory.observe(&action);
            return Ok(Some(vec![action]));
        }
        if let Some(path) = self.path {
            let mut route = steps::route(&Phrase::read(path, self.clause.language), self.memory)?;
            let named = self
                .clause
                .parts
                .iter()
                .map(|part| self.clause.phrase(*part))
                .find(|phrase| phrase.quoted || phrase.is(Kind::Dialog));
            if let Some(named) = named {
                route.extend(steps::route(&named, self.memory)?.pop());
            }
            return Ok(Some(self.observed(route)));
        }
        self.without_description();
        let mut page = self.take_page()?;
        if let Some(subject) = self.clause.parts.iter_mut().find(|part| part.role == Role::Subject) {
            subject.role = Role::Object;
        }
        // "… is open in edit mode"
        let mode = self
            .clause
            .take_if(|part| part.role == Role::At && Word::State.ends(part.text) && !scan::has_hangul(part.text));
        let mode =
            mode.and_then(|mode| Word::State.before(mode.text)).map(|mode| Target::named(mode).with_kind(Kind::Page));
        let goal = self.clause.parts.iter().find(|part| part.role != Role::From).map(|part| self.clause.phrase(*part));
        let is_a_fact = |goal: &Phrase| {
            goal.amount.is_some()
                || goal.relative.is_some()
                || goal.is_record()
                    && goal.has(Mark::Article)
                    && self.clause.describes
                    && goal.text.starts_with(['A', 'a'])
        };
        if goal.as_ref().is_some_and(is_a_fact) {
            return Ok(None);
        }
        if goal.as_ref().is_some_and(|goal| {
            Word::Site.is(goal.words)
                || goal.has(Mark::Any) && goal.name.is_empty()
                || Word::Site.ends(goal.name) && goal.noun.is_none()
        }) && page.is_empty()
        {
            return Ok(Some(Vec::new()));
        }
        let clause = Clause { act: Some(Act::Go), describes: false, ..self.clause.clone() };
        let searched =
            self.memory.keyword.clone().filter(|_| matches!(self.memory.last_action, Some(Action::Search { .. })));
        let mut actions = steps::read(clause, self.memory, false);
        match actions.first_mut() {
            Some(Action::Go(route)) => {
                page.extend(searched.map(|name| Target::named(name).with_kind(Kind::Row)));
                route.splice(0..0, page);
                route.extend(mode);
            }
            _ if !page.is_empty() => actions.insert(0, Action::Go(page)),
            _ => {}
        }
        Ok(Some(actions))
    }

    fn observed(&mut self, route: Vec<Target>) -> Vec<Action> {
        let action = Action::Go(route);
        self.memory.observe(&action);
        vec![action]
    }
}

fn is_screen(phrase: &Phrase, part: Part) -> bool {
    let is_named_layer = matches!(phrase.kind(), Some(Kind::Page | Kind::Dialog | Kind::Calendar | Kind::Tab))
        || phrase.noun == Some(Noun::Form);
    let is_list = phrase.is(Kind::List) && !phrase.name.is_empty() && part.role == Role::Object;
    is_named_layer || is_list || steps::segments(part.text).len() > 1 || scan::is_address(part.text)
}
