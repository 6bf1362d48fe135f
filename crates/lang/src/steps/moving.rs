//! Steps that get somewhere: pages, menu paths, addresses, tabs, scrolling.

use rowcall_core::{Action, Kind, Language, Pick, Target};

use super::Stepper;
use crate::clause::{Clause, Mood, Read, Role, unread};
use crate::memory::Memory;
use crate::phrase::Phrase;
use crate::scan;
use crate::words::{Act, Adverb, Form, Mark, Meaning, Noun, Ordinal, Verb, Word};

/// The stops of "A > B > C". An arrow that is itself a button's label divides nothing.
pub fn segments(text: &str) -> Vec<&str> {
    let divides = |word: &str| {
        let (before, after) = (scan::upto(text, word), scan::past(text, word));
        let is_glyph = Noun::of(after).is_some_and(|noun| matches!(noun, Noun::Ui(Kind::Button | Kind::Icon)))
            || after.starts_with(',');
        (scan::is_arrow(word) || word == "-") && !before.is_empty() && !after.is_empty() && !is_glyph
    };
    let has_arrow = scan::words(text).any(|word| scan::is_arrow(word) && divides(word));
    // One dash is enough between two quoted labels.
    let joins_quotes = |dash: &str| {
        scan::unquote(scan::last_word(scan::upto(text, dash))).is_some()
            && scan::unquote(scan::first_word(scan::past(text, dash))).is_some()
    };
    let dashes = || scan::words(text).filter(|word| *word == "-");
    let is_dashed = || dashes().count() > 1 || dashes().any(joins_quotes);
    scan::split(text, |word| divides(word) && if has_arrow { word != "-" } else { is_dashed() })
}

/// One of a list's pages: the words before its number, the pager's label for it, and which it is if known.
pub fn paging<'a>(phrase: &Phrase<'a>) -> Option<(&'a str, String, Option<Pick>)> {
    // "the Quiz 1 page" is called so.
    let is_called_so = phrase.language == Language::En
        && phrase.name.contains(' ')
        && scan::is_figure(scan::last_word(phrase.name))
        && phrase.label.is_empty();
    if !phrase.is(Kind::Page)
        || phrase.quoted && phrase.name.parse::<u32>().is_err()
        || phrase.text.ends_with("화면")
        || is_called_so
    {
        return None;
    }
    let last = scan::words(phrase.name).last().unwrap_or_default();
    // A 404 page is no page of a list.
    let number = last
        .trim_end_matches("번째")
        .trim_end_matches('번')
        .parse()
        .ok()
        .filter(|number| *number < 400)
        .or(Ordinal::of(last).map(|found| found.0));
    match (number, phrase.pick) {
        (Some(number), _) => Some((scan::upto(phrase.name, last), number.to_string(), Some(Pick::Nth(number)))),
        (_, Some(Pick::Nth(number))) if last.is_empty() => Some(("", number.to_string(), phrase.pick)),
        (_, Some(Pick::Last)) if last.is_empty() => {
            Some(("", phrase.language.pick("마지막", "last").to_owned(), phrase.pick))
        }
        _ => Word::Neighbour.is(phrase.name).then(|| ("", phrase.name.to_owned(), None)),
    }
}

/// The way to what the words name, outermost first.
pub fn route(phrase: &Phrase, memory: &Memory) -> Read<Vec<Target>> {
    way(phrase, memory, false)
}

/// With `leads_on`, the phrase is a stop on the way to something of its own.
fn way(phrase: &Phrase, memory: &Memory, leads_on: bool) -> Read<Vec<Target>> {
    let stops = segments(phrase.words);
    let mut path = match phrase.owner.as_deref() {
        Some(owner)
            if !matches!(owner.kind(), Some(Kind::Menu | Kind::Area | Kind::List))
                || !owner.name.is_empty() && owner.noun != Some(Noun::Landmark) =>
        {
            way(owner, memory, true)?
        }
        _ => Vec::new(),
    };
    if stops.len() > 1 {
        for stop in stops.into_iter().map(|stop| Phrase::read(stop, phrase.language)).filter(|stop| !is_a_bar(stop)) {
            path.extend(stop_on_the_way(&stop, memory));
        }
        return Ok(path);
    }
    let own = Phrase { owner: None, ..phrase.clone() }.without(&[Mark::Only]).operated();
    if own.name.is_empty() && own.is(Kind::Page) && !path.is_empty() {
        return Ok(path);
    }
    let own = step_as_page(own);
    // 주문 ORD-1, 고객 '홍길동': the noun is the list that holds the record.
    let record = crate::values::split_evident(own.name, own.language).filter(|(noun, _)| {
        !own.quoted && own.noun.is_none() && Word::Record.is(Mark::New.after(noun).unwrap_or(noun))
    });
    let (list, name) = record.unwrap_or((own.label, own.name));
    if record.is_some() || own.quoted && own.noun.is_none() && !list.is_empty() {
        path.extend(
            (scan::has_hangul(list) && path.is_empty() && leads_on).then(|| Target::named(list).with_kind(Kind::Page)),
        );
        let kind = if name.contains('/') { Kind::Page } else { Kind::Row };
        path.push(Target { quoted: own.quoted, ..Target::named(name).with_kind(kind) });
        return Ok(path);
    }
    let own = with_noun_in_name(own);
    let is_the_list = own.is_record()
        && (own.name.ends_with('s')
            || phrase.noun == Some(Noun::Form)
            || !own.has_any(&[Mark::Article, Mark::That, Mark::Picked, Mark::Added, Mark::Entered])
            || own.has(Mark::Article) && memory.records.is_empty() && scan::is_capitalised(own.name));
    let own = if is_the_list { own.without(&[Mark::Article]) } else { own };
    let mut target = own.target(memory)?;
    if matches!(target.kind, None | Some(Kind::Menu)) && target.name.is_some() && !Word::AccountMenu.is(phrase.words) {
        let is_glyph = !own.name.contains(char::is_alphanumeric);
        target.kind =
            if is_glyph { Some(Kind::Icon) } else { (!target.quoted || phrase.noun.is_some()).then_some(Kind::Page) };
    }
    path.push(target);
    Ok(path)
}

/// A wizard's step is a page.
fn step_as_page(mut own: Phrase<'_>) -> Phrase<'_> {
    if let Some(name) = Word::Step
        .before_as(own.name, crate::words::Fit::Apart)
        .filter(|name| !name.is_empty() && !own.quoted)
        .or((own.quoted && Word::Step.is(own.label)).then_some(own.name))
    {
        own = Phrase { name, label: "", noun: Some(Noun::Ui(Kind::Page)), ..own };
    }
    own
}

/// A noun for something that cannot be gone to, such as "list", belongs to the page's name.
fn with_noun_in_name(mut own: Phrase<'_>) -> Phrase<'_> {
    use Kind::{Button, Calendar, Dialog, Icon, Link, Menu, Page, Row, Tab, Window};
    let keeps_its_noun =
        !matches!(own.kind(), Some(Page | Menu | Tab | Dialog | Row | Calendar | Link | Button | Icon | Window));
    if keeps_its_noun && own.noun.is_some() && !own.quoted {
        let short = Some(own.name).filter(|name| {
            !name.is_empty()
                && name.len() < own.words.len()
                && matches!(own.noun, Some(Noun::Form | Noun::Ui(Kind::Area)))
        });
        let (name, uncut) =
            if own.is_glossed() { (own.name, vec![own.words]) } else { (short.unwrap_or(own.words), Vec::new()) };
        (own.name, own.noun, own.uncut) = (name, None, uncut);
    }
    own
}

/// 좌측 메뉴, "the sidebar": where a path starts, and no stop on it.
fn is_a_bar(stop: &Phrase) -> bool {
    stop.noun == Some(Noun::Landmark)
        || stop.noun == Some(Noun::Filter) && stop.name.is_empty() && !stop.sides.is_empty()
        || (stop.name.is_empty() && matches!(stop.kind(), Some(Kind::Menu | Kind::Area)))
}

/// Between arrows, words that make no sense as a description are a menu's label: 모든 글, 빈 프로젝트 만들기.
fn stop_on_the_way(stop: &Phrase, memory: &Memory) -> Vec<Target> {
    let is_a_label = stop.is(Kind::Calendar) && !stop.name.is_empty() || stop.pick == Some(Pick::All) && !stop.quoted;
    let described = route(stop, memory).ok().filter(|_| !is_a_label);
    described.unwrap_or_else(|| vec![Target::named(stop.text).with_kind(Kind::Page)])
}

/// Whether a stop of a path is a button or a menu, and no page.
fn is_pressed(stop: &Phrase) -> bool {
    let verbs = [Verb::at_start(stop.name), Verb::at_end(stop.name)].into_iter().flatten();
    let is_command = verbs
        .into_iter()
        .any(|(verb, _)| matches!(verb.act, Some(Act::Command | Act::Submit | Act::Search)) && verb.form == Form::Base);
    let is_glyph = !stop.name.contains(char::is_alphanumeric);
    is_command
        || (Word::Opener.is(stop.name) || stop.name.ends_with(" actions"))
            && (stop.quoted || stop.name.is_ascii() || stop.name.starts_with('더'))
        || is_glyph
        || stop.is_called(Word::Picture)
        || stop.near.is_some()
        || matches!(stop.kind(), Some(Kind::Button | Kind::Icon))
        || Word::AccountMenu.is(stop.name)
        || Word::AccountMenu.is(stop.words)
}

/// The label that opens a chain of steps, with the verb that it implies.
pub fn first_stop(label: &str) -> Clause<'_> {
    let clause = Clause::label(label, Mood::Step);
    let stop = Phrase::read(label, clause.language);
    let is_control = is_pressed(&stop)
        || Mark::New.after(label).is_some()
        || stop.noun.is_some_and(|noun| noun.is_control() && noun != Noun::Ui(Kind::Menu));
    Clause { act: Some(if is_control { Act::Click } else { Act::Go }), ..clause }
}

impl<'a> Stepper<'a, '_> {
    pub(super) fn go(&mut self) -> Read<Vec<Action>> {
        // "Browse to scan.pdf" is said of the file chooser.
        if let Some(file) = self
            .clause
            .peek(Role::To)
            .filter(|goal| super::files::is_file_name(goal) && self.clause.verb.starts_with("brows"))
        {
            self.clause.parts.clear();
            return Ok(vec![Action::Upload { field: None, file: rowcall_core::FileSpec::Named(file.to_owned()) }]);
        }
        let mut actions = self.as_account().into_iter().collect::<Vec<_>>();
        let Some(goal) = self.clause.take(&[Role::To, Role::Object]).or_else(|| self.clause.take(&[Role::At])) else {
            return if actions.is_empty() { unread(self.clause.text) } else { Ok(actions) };
        };
        let language = self.clause.language;
        self.clause.take_if(|part| {
            Some(Phrase::read(part.text, language))
                .is_some_and(|place| place.is_called(Word::Site) || place.is_called(Word::Browser))
        });
        let place = self.clause.take_place(&[Role::From, Role::At, Role::With, Role::For]);
        let phrase = self.clause.phrase(goal).placed(place);
        let opens = self.clause.act == Some(Act::Open);
        let is_site = Word::Site.is(phrase.words)
            || (Word::Site.ends(phrase.name)
                && phrase.noun.is_none()
                && !scan::is_capitalised(scan::words(phrase.name).last().unwrap_or_default()));
        let is_opened_in_place = opens
            && phrase.noun.is_some_and(|noun| {
                noun.takes_value() || matches!(noun, Noun::Landmark | Noun::Ui(Kind::Menu | Kind::Calendar))
            });
        let is_in_open_menu =
            matches!(self.memory.last_action, Some(Action::Expand(_))) && segments(goal.text).len() == 1;
        match () {
            () if is_site && phrase.owner.is_none() => {
                actions.extend((self.memory.last_action != Some(Action::Open(None))).then_some(Action::Open(None)))
            }
            () if Word::Pronoun.is(goal.text) && self.clause.has(Adverb::Again) => {
                return unread(self.clause.text);
            }
            () if Word::Pronoun.is(goal.text) => return self.click(Action::Click),
            () if is_opened_in_place => actions.push(Action::Expand(phrase.target(self.memory)?)),
            () if phrase.pick == Some(Pick::All) => return unread(self.clause.text),
            // "Start a new article"
            () if opens && phrase.text.starts_with("a new ") && phrase.noun.is_none() => {
                let place =
                    phrase.owner.as_deref().filter(|place| scan::is_capitalised(place.name) && place.noun.is_none());
                actions.extend(place.map(|place| route(place, self.memory).map(Action::Go)).transpose()?);
                actions.push(Action::Click(Target::named(phrase.words)))
            }
            () if is_in_open_menu
                || (phrase.is_called(Word::Picture) || phrase.is(Kind::Icon)) && segments(goal.text).len() == 1
                || phrase.pick.is_some() && !phrase.is(Kind::Page)
                || phrase.is_record() && self.memory.keyword.is_some() && opens =>
            {
                actions.extend(self.control(phrase)?.into_iter().map(Action::Click));
            }
            () => actions.extend(self.travel(phrase)?),
        }
        Ok(actions)
    }

    /// Goes to a page, and then to one of its list's pages if the phrase numbers one.
    fn travel(&mut self, phrase: Phrase<'a>) -> Read<Vec<Action>> {
        let Some((list, label, pick)) = paging(&phrase) else {
            return Ok(vec![Action::Go(route(&phrase, self.memory)?)]);
        };
        let list =
            if list.is_empty() { phrase.owner.as_deref().cloned() } else { Some(Phrase::read(list, phrase.language)) };
        let mut actions = Vec::new();
        if let Some(list) = list.filter(|list| !list.name.is_empty()) {
            actions.push(Action::Go(route(&list, self.memory)?));
        }
        if pick != Some(Pick::Nth(1)) || actions.is_empty() {
            actions.push(Action::Click(Target::named(label).inside(Target::of(Kind::Pager))));
        }
        Ok(actions)
    }

    /// The stops before the last in "A > B > C 클릭". The last stays in the clause for its verb.
    pub(super) fn leading_path(&mut self) -> Read<Vec<Action>> {
        let is_one_route = matches!(self.clause.act, Some(Act::Go | Act::Open));
        let at = self.clause.parts.iter().position(|part| segments(part.text).len() > 1).filter(|_| !is_one_route);
        let Some(at) = at else { return Ok(Vec::new()) };
        let is_in_a_filter = at > 0 && self.clause.phrase(self.clause.parts[0]).noun == Some(Noun::Filter);
        let part = self.clause.parts[at];
        if is_in_a_filter || (at > 0 && self.clause.act == Some(Act::Enter)) {
            return Ok(Vec::new());
        }
        let is_fronted = part.role == Role::From || part.role == Role::At && self.clause.language == Language::En;
        if is_fronted && self.ends_at_a_page(part.text) && self.clause.parts.len() > 1 && at == 0 {
            self.clause.parts.remove(at);
            return Ok(vec![Action::Go(route(
                &Phrase { words: part.text, language: self.clause.language, ..Phrase::default() },
                self.memory,
            )?)]);
        }
        let mut stops: Vec<_> =
            segments(part.text).into_iter().map(|stop| Phrase::read(stop, self.clause.language)).collect();
        let last = stops.pop().map_or(part.text, |last| last.text);
        stops.retain(|stop| !is_a_bar(stop));
        // "Assignee dropdown > Ann"
        if let [field] = &stops[..]
            && (field.is(Kind::Select) || Word::PerPage.ends(field.text))
            && (self.clause.verb.is_empty() || self.clause.act == Some(Act::Select))
        {
            self.clause.act = Some(Act::Select);
            return Ok(Vec::new());
        }
        if self.is_only_a_route(&stops, last) {
            self.clause.act = Some(Act::Go);
            return Ok(Vec::new());
        }
        self.clause.act = self.clause.act.or(scan::pair(last).is_none().then_some(Act::Click));
        self.clause.parts[at].text = last;
        self.clause.parts[at].uncut = scan::from(part.uncut, last);
        self.clause.text = scan::from(self.clause.text, last);
        let place = if at > 0 { self.clause.take_place(&[Role::From]) } else { None };
        self.pass_through(stops, place)
    }

    /// 설정 > 서명에서 …: the whole path is where the step is done.
    fn ends_at_a_page(&self, path: &str) -> bool {
        let end = segments(path).pop().map(|end| Phrase::read(end, self.clause.language));
        end.is_some_and(|end| {
            matches!(end.kind(), None | Some(Kind::Page | Kind::Menu | Kind::Tab))
                && end.noun != Some(Noun::Filter)
                && (self.clause.act != Some(Act::Select)
                    || Word::Basket.ends(end.name)
                    || end.quoted && !crate::values::is_field_name(end.name))
        })
    }

    /// A path with no verb and nothing to press on it only says where to go.
    fn is_only_a_route(&self, stops: &[Phrase], last: &str) -> bool {
        self.clause.verb.is_empty()
            && scan::pair(last).is_none()
            && !stops.iter().any(is_pressed)
            && !crate::binding::names_an_operation(scan::unquoted(last))
            && !Verb::at_end(scan::unquoted(last))
                .is_some_and(|(verb, _)| verb.outcome == Some(crate::words::Outcome::Download))
            && !self.follows
            && Noun::at_end(last).is_none_or(|(noun, _)| noun.is_holder())
    }

    fn pass_through(&self, stops: Vec<Phrase<'a>>, place: Option<Phrase<'a>>) -> Read<Vec<Action>> {
        let mut actions = Vec::new();
        // With a record picked, the path leads through a toolbar's menus and not to another page.
        let has_record = match &self.memory.last_action {
            Some(Action::Toggle { target, .. } | Action::Click(target)) => {
                matches!(target.kind, Some(Kind::Row | Kind::Checkbox))
            }
            _ => false,
        };
        let is_in_a_menu = self.follows && matches!(self.memory.last_action, Some(Action::Click(_)));
        if has_record || is_in_a_menu || stops.iter().any(is_pressed) {
            for stop in stops {
                actions.extend(self.control(stop)?.into_iter().map(Action::Click));
            }
        } else {
            let path: Vec<_> = place
                .filter(|place| place.is(Kind::Page))
                .iter()
                .chain(&stops)
                .flat_map(|stop| stop_on_the_way(stop, self.memory))
                .collect();
            actions.extend(Some(path).filter(|path| !path.is_empty()).map(Action::Go));
        }
        Ok(actions)
    }
}
