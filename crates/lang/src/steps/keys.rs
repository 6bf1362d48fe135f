//! Steps done with a key.

use rowcall_core::{Action, Kind, Language};

use super::Stepper;
use crate::clause::Role;
use crate::phrase::Phrase;
use crate::scan;
use crate::words::{Act, Fit, Key, Mark, Meaning, Noun, Word, without_article};

impl Stepper<'_, '_> {
    /// "Move the focus away", 입력란 바깥 클릭: Tab does that.
    pub(super) fn leaves_field(&self) -> bool {
        let is_in_a_field = match &self.memory.last_action {
            Some(Action::Click(target)) => target.kind == Some(Kind::Field),
            action => matches!(action, Some(Action::Enter { .. } | Action::Clear(_))),
        };
        let names_a_dialog = Noun::Ui(Kind::Dialog).occurs_in(self.clause.text);
        is_in_a_field
            && (Word::Blur.occurs_in(self.clause.text) || Word::Outside.occurs_in(self.clause.text) && !names_a_dialog)
    }

    pub(super) fn key(&mut self, act: Act) -> Option<Action> {
        let is_pressed =
            self.clause.uses(Word::Striking) || self.follows && self.clause.verb.is_empty() && self.memory.has_typed();
        let roles: &[Role] = match act {
            Act::Click | Act::Enter | Act::Select => &[Role::Object],
            Act::Close | Act::Submit | Act::Search | Act::Accept => &[Role::To, Role::With],
            _ => return None,
        };
        if self.clause.language == Language::Ko && self.clause.parts.is_empty()
            || self.clause.text.eq_ignore_ascii_case("enter")
        {
            return key(self.clause.verb, false).map(|key| Action::Press { key, field: None });
        }
        let at = self.clause.parts.iter().position(|part| roles.contains(&part.role))?;
        let text = self.clause.parts[at].text;
        let place = scan::words(text).find(|word| matches!(*word, "in" | "on" | "from"));
        let key = key(place.map_or(text, |place| scan::upto(text, place)), is_pressed)?;
        // A modifier is held for the clicks after it, which no step can do.
        if matches!(key.as_str(), "Control" | "Shift" | "Alt" | "Meta") {
            self.clause.parts.clear();
            return Some(Action::Unread(self.clause.text.to_owned()));
        }
        let field =
            place.map(|place| scan::past(text, place)).or(self.clause.peek(Role::From)).or(self.clause.peek(Role::At));
        let field = field.map(|text| Phrase::read(text, self.clause.language).without(&[Mark::Empty]));
        let field =
            field.filter(|field| !field.is_called(Word::Keyboard) && field.noun.is_none_or(|noun| noun.takes_value()));
        let field = field.map(|field| field.target(self.memory)).transpose().ok()?;
        self.clause.parts.clear();
        Some(if key == "F5" { Action::Reload } else { Action::Press { key, field } })
    }
}

/// The DOM name of a key or chord. Delete and Home are more often buttons, so they need the word "key".
pub(super) fn key(text: &str, is_pressed: bool) -> Option<String> {
    let text = without_article(text);
    let text = Word::Keyboard.after(text).unwrap_or(text);
    let called_key = Word::Key.before_as(text, Fit::Affix);
    let name = scan::unquoted(called_key.or(text.strip_suffix(" button").filter(|_| is_pressed)).unwrap_or(text));
    let names = name.split('+').map(str::trim).map(|part| match Key::of(part) {
        Some(Key(name)) => Some(name.to_owned()),
        None => (part.len() == 1 && name.len() > 1).then(|| part.to_uppercase()),
    });
    let names: Vec<_> = names.collect::<Option<_>>()?;
    let is_plainly_a_key = match names.as_slice() {
        [name] if matches!(name.as_str(), "Enter" | "Escape" | "F5") => {
            !text.to_lowercase().contains("return") || is_pressed
        }
        [name] => is_pressed && (matches!(name.as_str(), "Tab" | "Space" | "Backspace") || name.starts_with("Arrow")),
        _ => true,
    };
    (called_key.is_some() || is_plainly_a_key).then(|| names.join("+"))
}
