//! What a clause tells the tester to do.

mod appending;
mod browsing;
mod changing;
mod choosing;
mod commands;
mod controls;
mod files;
mod forms;
mod keys;
mod looking;
mod moving;
mod pointing;
mod signing;
mod typing;

pub use files::{extension, file_names};
pub use moving::{first_stop, paging, route, segments};
use rowcall_core::{Action, Kind, Language, Target};

use crate::clause::{Clause, Link, Miss, Part, Read, Role, unread};
use crate::memory::Memory;
use crate::phrase::{Amount, Phrase};
use crate::scan;
use crate::words::{Act, Function, Key, Mark, Meaning, Noun, Unit, Verb, Word, without_article};

/// Reads one clause. Its methods take the parts of the clause that they use.
pub struct Stepper<'a, 'm> {
    clause: Clause<'a>,
    memory: &'m mut Memory,
    /// An earlier clause of the same sentence has acted, so this one may only say what for.
    follows: bool,
}

/// The steps of a clause: none where it only gives a purpose or says what not to do.
pub fn read(clause: Clause, memory: &mut Memory, follows: bool) -> Vec<Action> {
    let text = clause.text;
    let sole_control = sole_control(&clause);
    let mut stepper = Stepper { clause, memory, follows };
    let actions = match stepper.actions().and_then(|actions| stepper.clause.finish(actions)) {
        Ok(actions) => actions,
        Err(Miss::OffScreen) => vec![Action::OffScreen],
        Err(_) if Word::Elsewhere.occurs_in(text) => vec![Action::OffScreen],
        Err(Miss::Unread(words)) => vec![sole_control.map_or(Action::Unread(words), Action::Click)],
        Err(Miss::Vague) => vec![Action::Unread(text.to_owned())],
    };
    actions.iter().for_each(|action| memory.observe(action));
    actions
}

/// The one label that a step quotes, if it presses something. Words that were not understood can then only say where
/// that is, and a label that fits several things stops the case anyway.
fn sole_control(clause: &Clause) -> Option<Target> {
    let [label] = scan::quotes(clause.text).collect::<Vec<_>>()[..] else { return None };
    let is_a_button = Noun::table()
        .prefixes(label.after, crate::words::Fit::Affix)
        .any(|(noun, _)| matches!(noun, Noun::Ui(Kind::Button | Kind::Link)));
    let presses =
        clause.act == Some(Act::Click) || is_a_button && (clause.act.is_none() || clause.act == Some(Act::Select));
    let is_the_object = label.before.is_empty()
        || Verb::at_end(label.before).is_some()
        || Function::At.is(scan::last_word(label.before)) && scan::words(label.before).count() < 3
        || is_a_button
        || Verb::at_start(label.after).is_some();
    let is_repeated = scan::words(clause.text)
        .any(|word| Mark::All.is(word) || Word::Condition.is(word) || scan::is_figure(word) || Key::of(word).is_some());
    (presses && is_the_object && !is_repeated && !clause.negated && segments(clause.text).len() == 1)
        .then(|| Target { quoted: true, ..Target::named(label.inside) })
}

impl<'a> Stepper<'a, '_> {
    fn actions(&mut self) -> Read<Vec<Action>> {
        self.clause.take_if(|part| {
            part.role == Role::Subject
                && (is_actor(part.text) || Word::Role.is(part.text) && part.uncut.ends_with(['이', '가']))
        });
        if self.is_off_screen() {
            return Err(Miss::OffScreen);
        }
        // 목록으로 돌아오면: the app does that by itself.
        if self.clause.link == Link::When && self.clause.text.ends_with("돌아오면") {
            self.clause.parts.clear();
            return Ok(Vec::new());
        }
        let mut actions = self.first_page()?;
        if self.clause.negated {
            actions.extend(self.refrain()?);
            return Ok(actions);
        }
        if self.clause.act == Some(Act::Change) && self.clause.take_if(|part| Word::Nothing.is(part.text)).is_some() {
            return Ok(actions);
        }
        actions.extend(self.left_out()?);
        actions.extend(self.leading_path()?);
        let own = self.by_verb()?;
        let times =
            self.clause.take_if(|part| Amount::of(part.text).is_some_and(|amount| amount.unit == Some(Unit::Times)));
        let times = times.and_then(|part| Amount::of(part.text)).map_or(1, |amount| amount.number.min(MOST_REPEATS));
        (0..times).for_each(|_| actions.extend(own.iter().cloned()));
        Ok(actions)
    }

    /// A step on a tab, or the first step of a case on a named page, has to get there.
    fn first_page(&mut self) -> Read<Vec<Action>> {
        let language = self.clause.language;
        let is_first = self.memory.last_action.is_none();
        let chooses = self.clause.act == Some(Act::Select);
        let is_page = |part: &Part| {
            matches!(part.role, Role::From | Role::At)
                && Some(Phrase::read(part.text, language)).is_some_and(|page| {
                    let is_a_section = language == Language::Ko
                        && part.role == Role::From
                        && page.noun.is_none()
                        && page.owner.is_none()
                        && segments(part.text).len() == 1
                        && (Word::Section.ends(page.name) && !(chooses && page.name.ends_with("설정"))
                            || Word::Basket.ends(page.name) && !Word::FirstFolder.is(page.name));
                    (is_first && (page.is(Kind::Page) || is_a_section) || page.is(Kind::Tab))
                        && !page.name.is_empty()
                        && paging(&page).is_none()
                })
        };
        let acts_there =
            !matches!(self.clause.act, None | Some(Act::Go | Act::Open | Act::Drag)) && self.clause.parts.len() > 1;
        let page = self.clause.take_if(|part| acts_there && is_page(part));
        page.map(|page| route(&self.clause.phrase(page), self.memory).map(Action::Go)).into_iter().collect()
    }

    /// 제목 없이 저장: the field is left empty first.
    fn left_out(&mut self) -> Read<Vec<Action>> {
        let act = self.clause.act;
        let Some(part) = self.clause.take_if(|part| {
            part.role == Role::Without && !Word::Formatting.is(part.text)
                || part.role == Role::With
                    && matches!(act, Some(Act::Submit | Act::Command | Act::SignIn))
                    && (Mark::Empty.after(without_article(part.text)).is_some() || Word::Blank.ends(part.text))
        }) else {
            return Ok(Vec::new());
        };
        let text =
            Verb::at_end(part.text).filter(|(verb, _)| verb.act == Some(Act::Enter)).map_or(part.text, |found| found.1);
        if Verb::at_end(text).is_some_and(|(verb, _)| verb.act.is_some()) || text.is_empty() || Mark::Any.is(text) {
            return Ok(Vec::new());
        }
        let clause =
            Clause { act: Some(Act::Clear), parts: vec![Part::new(Role::Object, text)], ..self.clause.clone() };
        Stepper { clause, memory: self.memory, follows: false }.clear()
    }

    fn by_verb(&mut self) -> Read<Vec<Action>> {
        if self.leaves_field() {
            self.clause.parts.clear();
            return Ok(vec![Action::Press { key: "Tab".to_owned(), field: None }]);
        }
        if let Some(action) = self.likewise() {
            return Ok(vec![action]);
        }
        let Some(act) = self.clause.act else { return self.without_verb() };
        if let Some(action) = self.special(act) {
            return Ok(vec![action]);
        }
        if let Some(means) = self.means(act) {
            return self.press_means(means);
        }
        if let Some(label) = self.verb_with_all(act) {
            return Ok(vec![Action::Click(Target::named(label))]);
        }
        if self.is_only_a_purpose(act) {
            return Ok(Vec::new());
        }
        self.by_act(act)
    }

    /// An unnamed field that holds the control is the one last filled in.
    fn press_means(&self, means: Phrase<'a>) -> Read<Vec<Action>> {
        let mut targets = self.control(means)?;
        for field in targets.iter_mut().filter_map(|target| target.within.as_deref_mut()) {
            if *field == Target::of(Kind::Field) {
                field.name = self.memory.last_field().and_then(|last| last.name);
            }
        }
        Ok(targets.into_iter().map(Action::Click).collect())
    }

    /// "Select all" and "Clear all" are labels, though their last word was read as an adverb.
    fn verb_with_all(&self, act: Act) -> Option<&'a str> {
        let Clause { text, verb, .. } = self.clause;
        let ends_in_all = self.clause.language == Language::En && Mark::All.is(scan::last_word(text));
        let is_bare = self.clause.parts.is_empty() && matches!(act, Act::Select | Act::Clear);
        (ends_in_all && is_bare).then(|| scan::spanning(text, verb, scan::last_word(text)))
    }

    /// 눌러 이동한다: a bare verb after a deed says what that was for.
    fn is_only_a_purpose(&self, act: Act) -> bool {
        let is_purpose = matches!(
            act,
            Act::Go | Act::Open | Act::Expand | Act::Collapse | Act::Switch | Act::Close | Act::Sort | Act::Select
        );
        self.follows && self.clause.parts.is_empty() && is_purpose && !(act == Act::Close && self.memory.has_typed())
    }

    fn by_act(&mut self, act: Act) -> Read<Vec<Action>> {
        match act {
            _ if self.appends(act) => self.append(),
            Act::Click => self.click(Action::Click),
            Act::DoubleClick => self.click(Action::DoubleClick),
            Act::RightClick => self.click(Action::RightClick),
            Act::Hover => self.click(Action::Hover),
            Act::Toggle => self.toggle(None),
            Act::Collapse => self.click(Action::Click),
            Act::Expand => self.click(Action::Expand),
            Act::Select => self.select(),
            Act::Tick | Act::TurnOn => self.toggle(Some(true)),
            Act::Untick => self.toggle(Some(false)),
            Act::Check if self.checks_a_box() => self.toggle(Some(true)),
            Act::Look if self.confirms() => self.answer(true),
            Act::Check | Act::Look | Act::Compare => self.look(),
            Act::Drag => self.drag(),
            Act::Repeat if Word::Step.occurs_in(self.clause.text) => unread(self.clause.text),
            Act::Enter | Act::Repeat => self.enter(),
            Act::Change | Act::Switch => self.change(),
            Act::Leave
                if self.clause.peek(Role::To).is_some_and(|value| {
                    !Word::Blank.is(value) && !Word::DefaultOrder.is(value) && !value.ends_with("is")
                }) =>
            {
                self.change()
            }
            Act::Leave if Word::AsItIs.ends(self.clause.text) => {
                self.clause.parts.clear();
                Ok(vec![Action::Look(None)])
            }
            Act::Clear | Act::Leave => self.clear(),
            Act::Search | Act::Filter => self.search(),
            Act::Sort => self.sort(),
            Act::Upload => self.upload(),
            Act::Scroll => self.scroll(),
            Act::Wait => self.wait(),
            // "Move the slider to 120"
            Act::Go
                if self.clause.parts.len() > 1
                    && self.clause.peek(Role::Object).is_some()
                    && self.clause.peek(Role::To).is_some_and(scan::is_figure) =>
            {
                self.change()
            }
            Act::Go | Act::Open | Act::Back => self.go(),
            Act::Close => self.close(),
            Act::SignIn => self.sign_in(),
            Act::SignOut => Ok(self.with_nothing_else(Action::SignOut).into_iter().collect()),
            Act::Accept | Act::Cancel => self.answer(act == Act::Accept),
            Act::Submit | Act::Command | Act::Run => self.command(act),
            Act::Append | Act::Forward | Act::Reload | Act::Resize => unread(self.clause.text),
        }
    }

    /// Steps that go by their object whatever the verb: a key, an address, a size, the browser's own buttons.
    fn special(&mut self, act: Act) -> Option<Action> {
        let navigation = match act {
            Act::Back => Some(Action::Back),
            Act::Forward => Some(Action::Forward),
            Act::Reload => Some(Action::Reload),
            _ => None,
        };
        let found = navigation.and_then(|action| self.with_nothing_else(action));
        found
            .or_else(|| self.key(act))
            .or_else(|| self.address(act))
            .or_else(|| self.size())
            .or_else(|| self.window(act))
            .or_else(|| self.browser_button(act))
    }

    /// The action, if the clause names nothing but the page, the browser or the site.
    fn with_nothing_else(&mut self, action: Action) -> Option<Action> {
        let is_idle = |text: &str| {
            let phrase = Phrase::read(text, self.clause.language);
            let is_page = phrase.is(Kind::Page)
                && (phrase.name.is_empty()
                    || Word::Back.is(phrase.name)
                    || Word::Browser.is(phrase.name)
                    || action == Action::Reload);
            is_page
                || phrase.is_called(Word::Site)
                || phrase.is_called(Word::Account) && action == Action::SignOut
                || phrase.is(Kind::Window) && action == Action::Reload
                || phrase.is_called(Word::Pronoun)
                || text.eq_ignore_ascii_case("F5")
                || phrase.owner.is_some_and(|owner| owner.is_called(Word::Site))
        };
        let is_idle = self.clause.parts.iter().all(|part| is_idle(part.text.strip_prefix("of ").unwrap_or(part.text)));
        is_idle.then(|| {
            self.clause.parts.clear();
            action
        })
    }

    fn is_off_screen(&self) -> bool {
        let types = matches!(
            self.clause.act,
            Some(Act::Enter | Act::Click | Act::Select | Act::Change | Act::Tick | Act::Search)
        );
        !types
            && self.clause.parts.iter().any(|part| {
                is_elsewhere(
                    &self.clause.phrase(*part),
                    self.clause.act != Some(Act::Go) && self.clause.act != Some(Act::Open),
                )
            })
    }

    /// "Without …": only a named field needs anything done, since it may hold a default.
    fn refrain(&mut self) -> Read<Vec<Action>> {
        if self.clause.act == Some(Act::Enter) {
            return self.clear();
        }
        self.clause.parts.clear();
        Ok(Vec::new())
    }

    /// "Do the same for Tea Towel": the last click, on another record.
    fn likewise(&mut self) -> Option<Action> {
        let name = scan::unquoted(Word::Likewise.after(self.clause.text)?);
        let Some(Action::Click(mut control)) = self.memory.last_action.clone() else { return None };
        let record =
            control.within.as_deref_mut().or(control.near.as_deref_mut()).filter(|record| record.name.is_some())?;
        (record.name, record.uncut) = (Some(name.to_owned()), Vec::new());
        self.clause.parts.clear();
        Some(Action::Click(control))
    }

    fn without_verb(&mut self) -> Read<Vec<Action>> {
        let text = self.clause.text;
        let Some(part) = self.clause.parts.first().copied().filter(|_| self.clause.verb.is_empty()) else {
            return unread(text);
        };
        let phrase = self.clause.phrase(part);
        if let Some(action) =
            self.key(Act::Click).or_else(|| self.address(Act::Go)).or_else(|| self.browser_button(Act::Go))
        {
            return Ok(vec![action]);
        }
        match () {
            () if scan::pair(part.text).is_some() => self.enter(),
            // 왼쪽 폴더 목록 보기
            () if text.strip_suffix(" 보기").is_some_and(|seen| {
                seen.contains(' ')
                    && (Word::Basket.ends(seen) || Noun::at_end(seen).is_some_and(|(noun, _)| noun.is_holder()))
            }) =>
            {
                self.clause.parts.clear();
                Ok(vec![Action::Look(None)])
            }
            () if Word::On.ends(part.text) || Word::Off.ends(part.text) => self.toggle(None),
            () if part.text.len() < text.len() && self.clause.parts.len() == 1 || phrase.is(Kind::Page) => self.go(),
            () if phrase.noun.is_some_and(Noun::is_control)
                || self.clause.peek(Role::Object).and_then(scan::unquote).is_some()
                || phrase.is_called(Word::Picture)
                || self.follows
                    && text.starts_with("the ")
                    && matches!(self.memory.last_action, Some(Action::Click(_)))
                || self.clause.peek(Role::Object).is_some_and(|answer| Word::Yes.is(answer) || Word::No.is(answer))
                || self.clause.language == Language::En
                    && text.starts_with(char::is_uppercase)
                    && scan::words(text).count() <= 3
                    && !Mark::Article.occurs_in(text)
                    && !Word::Pronoun.occurs_in(text)
                    && !Function::To.occurs_in(text) =>
            {
                self.click(Action::Click)
            }
            () => unread(text),
        }
    }
}

const MOST_REPEATS: u32 = 20;

pub fn is_actor(text: &str) -> bool {
    let text = without_article(text);
    Word::Actor.is(text) || (Word::Actor.ends(text) && text.is_ascii() && text.ends_with("user"))
}

/// A database, a terminal, another device, or somebody's mailbox.
pub fn is_elsewhere(phrase: &Phrase, is_looked_at: bool) -> bool {
    let is_plain = !phrase.quoted && phrase.noun.is_none_or(|noun| matches!(noun, Noun::Ui(Kind::List | Kind::Page)));
    let is_inbox =
        Word::Inbox.is(phrase.name) && (phrase.owner.is_some() || is_looked_at && !scan::is_capitalised(phrase.name));
    let is_a_label = scan::is_capitalised(phrase.name) && phrase.language == Language::En && !is_looked_at;
    let is_named =
        Word::Elsewhere.ends(phrase.name) && !phrase.name.contains('-') && !is_a_label && !phrase.is(Kind::Page);
    (is_plain && (is_named || is_inbox)) || phrase.owner.as_ref().is_some_and(|owner| is_elsewhere(owner, false))
}
