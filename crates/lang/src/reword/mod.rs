//! Puts a sentence into the plain words that the grammars know best, before they read it.
//!
//! Nothing here decides what a sentence means. It replaces idioms, cuts a run of statements or steps into its pieces,
//! and spells out shorthand. What no rule fits is passed on as it was written.

mod chain;
mod shorthand;
mod statements;

pub use chain::{Leg, legs};
pub use statements::{is_statement, statements};

use crate::clause::Mood;
use crate::scan;
use crate::words::{Fit, Idiom, Meaning};

/// The text with its idioms replaced. A capitalised word is part of a label unless it only opens the sentence.
pub fn plainly(text: &str, mood: Mood) -> String {
    if crate::clause::is_overlong(text) {
        return text.to_owned();
    }
    let (mut plain, mut rest) = (String::new(), text);
    for word in scan::words(text) {
        let here = scan::from(text, word);
        let opens = here.len() == text.len() && !scan::is_capitalised(scan::past(text, word));
        if !scan::reaches(word, rest) || scan::is_capitalised(word) && !opens {
            continue;
        }
        let idioms = Idiom::table().wanted_prefixes(here, Fit::Apart, |idiom| idiom.mood.is_none_or(|own| own == mood));
        let found = idioms.last().map(|(idiom, after)| (idiom.plain, after));
        if let Some((words, after)) = found.or_else(|| Some((plain_mark(text, word)?, scan::past(text, word)))) {
            plain += &rest[..rest.len() - here.len()];
            plain += words;
            rest = &here[scan::upto(here, after).len()..];
            if words.is_empty() {
                plain.truncate(plain.trim_end().len());
            }
        }
    }
    scan::trim(&(plain + rest)).to_owned()
}

/// The usual spelling of a dash or an arrow that stands between two words.
fn plain_mark(text: &str, word: &str) -> Option<&'static str> {
    let after = scan::past(text, word);
    let is_a_glyph = || {
        let is_gesture =
            |word| crate::words::Verb::of(word).is_some_and(|verb| verb.act == Some(crate::words::Act::Click));
        let before = scan::last_word(scan::upto(text, word));
        !before.contains(char::is_alphanumeric)
            || scan::is_lowercase(before) && before.len() < 4
            || is_gesture(before)
            || is_gesture(scan::first_word(after))
            || !after.starts_with(|letter: char| letter.is_alphanumeric() || matches!(letter, '[' | '"' | '\''))
            || crate::words::Noun::table().prefixes(after, Fit::Affix).any(|(noun, _)| noun.is_control())
    };
    match word {
        "–" | "—" | "--" if !after.is_empty() => Some("-"),
        ">>" | "»" if !is_a_glyph() => Some(">"),
        _ => None,
    }
}
