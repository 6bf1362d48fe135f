//! Steps done with the browser itself: addresses, its buttons, its size, tabs, scrolling.

use rowcall_core::{Action, Kind, Pick, ScrollTo, Side};

use super::Stepper;
use crate::clause::{Read, Role};
use crate::phrase::Phrase;
use crate::scan;
use crate::words::{Act, Fit, Mark, Meaning, Noun, Word, without_article};

impl<'a> Stepper<'a, '_> {
    pub(super) fn address(&mut self, act: Act) -> Option<Action> {
        let find = |text| scan::words(text).map(scan::unquoted).find(|word| scan::is_address(word));
        let address =
            self.clause.parts.iter().find_map(|part| {
                find(part.text).or(scan::asides(part.text).next().and_then(|aside| find(aside.inside)))
            });
        let is_bar = |text: &str| Word::Address.is(without_article(text));
        let into_field =
            self.clause.parts.iter().any(|part| matches!(part.role, Role::At | Role::Subject) && !is_bar(part.text));
        let into_bar = self.clause.parts.iter().any(|part| is_bar(part.text));
        let labelled = self.clause.parts.iter().any(|part| {
            part.role == Role::Object
                && address.is_some_and(|address| {
                    let before = scan::upto(part.text, address).trim_end_matches(['"', '\'', ' ', ':']);
                    !before.is_empty() && !is_bar(before)
                })
        });
        let goes = matches!(act, Act::Go | Act::Open) || (act == Act::Enter && !into_field && (into_bar || !labelled));
        let is_site = goes && act == Act::Enter && into_bar && self.clause.parts.iter().all(|part| is_bar(part.text));
        // Anywhere else a lone slash parts two things, or is a key.
        let is_root = act != Act::Enter && matches!(&self.clause.parts[..], [only] if scan::unquoted(only.text) == "/");
        let address = address
            .or(is_root.then_some("/"))
            .map(str::to_owned)
            .or_else(|| (is_site || goes && into_bar).then(|| self.memory.take_lone(true)).flatten())
            .filter(|_| goes);
        (address.is_some() || is_site).then(|| {
            self.clause.parts.clear();
            Action::Open(address)
        })
    }

    pub(super) fn size(&mut self) -> Option<Action> {
        let size = |word: &str| {
            let (width, height) =
                word.trim_end_matches(|letter: char| !letter.is_ascii_digit()).split_once(['x', 'X', '×', '*'])?;
            Some(Action::Resize { width: width.parse().ok()?, height: height.parse().ok()? })
        };
        let is_about_size = self.clause.act == Some(Act::Resize)
            || Word::Resolution.occurs_in(self.clause.text)
            || Word::Browser.occurs_in(self.clause.text);
        let action = scan::words(self.clause.text).find_map(size).filter(|_| is_about_size)?;
        self.clause.parts.clear();
        Some(action)
    }

    pub(super) fn window(&mut self, act: Act) -> Option<Action> {
        let [part] = self.clause.parts[..] else { return None };
        let phrase = self.clause.phrase(part);
        let is_first = matches!(phrase.kind(), Some(Kind::Tab | Kind::Dialog))
            && phrase.name.is_empty()
            && (phrase.has(Mark::Former) || phrase.pick == Some(Pick::Nth(1)) && act != Act::Go);
        let switches = matches!(act, Act::Go | Act::Switch | Act::Back) && (phrase.is(Kind::Window) || is_first);
        switches.then(|| {
            self.clause.parts.clear();
            Action::SwitchWindow { newest: !is_first }
        })
    }

    /// 브라우저 뒤로가기 버튼, "the browser's refresh button".
    pub(super) fn browser_button(&mut self, act: Act) -> Option<Action> {
        let object =
            self.clause.peek(Role::Object).filter(|_| matches!(act, Act::Click | Act::Select | Act::Go | Act::Run))?;
        let phrase = Phrase::read(object, self.clause.language);
        let name = Word::Browser.after(phrase.name).unwrap_or(phrase.name);
        let in_browser = Word::Browser.occurs_in(self.clause.text);
        let action = match () {
            () if Word::Back.is(name) && (in_browser || name.starts_with("뒤로") && phrase.noun.is_none()) => {
                Action::Back
            }
            () if Word::Reload.is(name) && in_browser => Action::Reload,
            () => return None,
        };
        self.clause.parts.clear();
        Some(action)
    }

    pub(super) fn scroll(&mut self) -> Read<Vec<Action>> {
        let is_up = self.clause.parts.iter().any(|part| Word::Up.is(part.uncut));
        let language = self.clause.language;
        self.clause.parts.retain(|part| {
            let is_scrolled = part.role == Role::Object
                && Some(Phrase::read(part.text, language))
                    .is_some_and(|what| what.is(Kind::Page) || what.is(Kind::List));
            !(Word::Up.is(part.uncut)
                || Word::Down.before_as(part.uncut, Fit::Apart).is_some()
                || Word::Down.after(part.text).is_some()
                || is_scrolled)
        });
        let goal = self.clause.take(&[Role::To, Role::Until, Role::Object]).map(|part| self.clause.phrase(part));
        Ok(vec![Action::Scroll(match goal {
            None => ScrollTo::Edge(if is_up { Side::Top } else { Side::Bottom }),
            Some(goal) if goal.name.is_empty() && goal.noun.is_none_or(|noun| noun == Noun::Ui(Kind::Page)) => {
                ScrollTo::Edge(goal.sides.first().copied().unwrap_or(Side::Bottom))
            }
            Some(goal) => ScrollTo::Target(goal.target(self.memory)?),
        })])
    }
}
