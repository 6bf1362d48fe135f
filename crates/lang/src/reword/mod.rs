//! Puts a sentence into the plain words that the grammars know best, before they read it.
//!
//! Nothing here decides what a sentence means. It replaces idioms, cuts a run of statements or steps into its pieces,
//! and spells out shorthand. What no rule fits is passed on as it was written.

mod alternatives;
mod chain;
mod shorthand;
mod statements;

pub use alternatives::with_alternatives;
pub use chain::{Leg, legs};
pub use statements::{is_statement, statements};

use crate::clause::Mood;
use crate::scan;
use crate::words::{Act, Fit, Idiom, Meaning, Noun, Verb, Word};

/// The text with its idioms replaced. A capitalised word is part of a label unless it only opens the sentence.
pub fn plainly(text: &str, mood: Mood) -> String {
    if crate::clause::is_overlong(text) {
        return text.to_owned();
    }
    let (mut plain, mut rest) = (String::new(), text);
    for word in scan::words(text) {
        let here = scan::from(text, word);
        let opens = here.len() == text.len()
            && (word == "No" || mood == Mood::Condition || !scan::is_capitalised(scan::past(text, word)));
        if !scan::reaches(word, rest) || scan::is_capitalised(word) && !opens {
            continue;
        }
        let idioms = Idiom::table().wanted_prefixes(here, Fit::Apart, |idiom| idiom.mood.is_none_or(|own| own == mood));
        let found = idioms.last().map(|(idiom, after)| (idiom.plain, after));
        if let Some((words, after)) = found.or_else(|| Some((plain_word(text, word, mood)?, scan::past(text, word)))) {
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

/// The plain form of a word or mark whose sense depends on its neighbours.
fn plain_word(text: &str, word: &str, mood: Mood) -> Option<&'static str> {
    let after = scan::past(text, word);
    let is_a_glyph = || {
        let is_gesture = |word| Verb::of(word).is_some_and(|verb| verb.act == Some(Act::Click));
        let before = scan::last_word(scan::upto(text, word));
        !before.contains(char::is_alphanumeric)
            || scan::is_lowercase(before) && before.len() < 4
            || is_gesture(before)
            || is_gesture(scan::first_word(after))
            || !after.starts_with(|letter: char| letter.is_alphanumeric() || matches!(letter, '[' | '"' | '\''))
            || Noun::table().prefixes(after, Fit::Affix).any(|(noun, _)| noun.is_control())
    };
    match word {
        // "저장되었습니다" 하는 알림창
        "하는" if scan::unquote(scan::last_word(scan::upto(text, word))).is_some() => Some("라는"),
        "&" if mood == Mood::Result
            && crate::korean::ends_in_verb(scan::upto(text, word))
            && scan::has_hangul(text) =>
        {
            Some(",")
        }
        // After "two rows", they are all that there is.
        "both" if mood == Mood::Result && counts_two(scan::upto(text, word)) => match scan::first_word(after) {
            "have" | "are" | "show" => Some("all rows"),
            _ => None,
        },
        "sent" if mood == Mood::Result && after.starts_with("to the ") && is_of_the_user(scan::upto(text, word)) => {
            Some("redirected")
        }
        "–" | "—" if !after.is_empty() => Some("-"),
        // "a count of 0" is a label and its figure.
        "of" if Word::Measure.ends(scan::upto(text, word))
            && scan::is_figure(after)
            && scan::words(after).nth(1).is_none_or(|next| matches!(next, "and" | ",")) =>
        {
            Some("")
        }
        // In "No Reply button", the capital only opens the sentence.
        "No" if mood == Mood::Result && text.len() == scan::from(text, word).len() && denies_a_control(after) => {
            Some("no")
        }
        ">>" | "»" if !is_a_glyph() => Some(">"),
        _ => None,
    }
}

fn counts_two(text: &str) -> bool {
    let mut from_the_count = scan::words(text).skip_while(|word| !matches!(*word, "2" | "two" | "Two")).skip(1);
    from_the_count.next().is_some_and(|noun| Word::Record.is(noun) || Noun::Ui(rowcall_core::Kind::Row).is(noun))
}

fn is_of_the_user(text: &str) -> bool {
    text.rsplit_once(' ').is_some_and(|(subject, _)| crate::steps::is_actor(subject))
}

fn denies_a_control(text: &str) -> bool {
    let is_control = |word: &str| scan::is_lowercase(word) && Noun::of(word).is_some_and(Noun::is_control);
    scan::words(text).take(5).skip(1).any(|word| is_control(word) || word == "or")
}
