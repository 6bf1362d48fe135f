//! The vocabulary of pages: synonyms, icon names and a few closed lists.

use std::sync::LazyLock;

use rowcall_core::Vocabulary;
use rowcall_core::text::{is_hangul, is_in_a_word, squash, tidy};
use rustc_hash::FxHashMap;

use crate::phrase::{Case, contains_phrase};

static TERMS: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::bundled(include_str!("../words/terms.toml")));
static SYNONYMS: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::bundled(include_str!("../words/synonyms.toml")));
static MEANINGS: LazyLock<FxHashMap<String, Vec<&'static str>>> = LazyLock::new(|| {
    let mut meanings: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (meaning, words) in SYNONYMS.meanings() {
        words.iter().for_each(|word| meanings.entry(key(word)).or_default().push(meaning));
    }
    meanings
});

/// The keys of the English words for each Korean one.
static GLOSSARY: LazyLock<FxHashMap<String, Vec<String>>> = LazyLock::new(|| {
    let glossary = Vocabulary::bundled(include_str!("../words/glossary.toml"));
    glossary.meanings().map(|(korean, english)| (key(korean), english.iter().map(|word| key(word)).collect())).collect()
});

pub fn terms(list: &str) -> &'static [String] {
    TERMS.words(list)
}

pub fn is_term(list: &str, word: &str) -> bool {
    terms(list).iter().any(|term| term == word)
}

/// Whether the text holds a term of the list. Korean terms are stems, so they may sit inside a word.
pub fn has_term(list: &str, text: &str) -> bool {
    terms(list).iter().any(|term| {
        if term.chars().any(is_hangul) { text.contains(term) } else { contains_phrase(text, term, Case::Ignored) }
    })
}

/// A label without spacing, case and decoration. A bare glyph such as `>>` is its own key.
pub fn key(text: &str) -> String {
    let squashed = squash(text);
    if squashed.is_empty() { tidy(text).replace(' ', "") } else { squashed }
}

/// The groups of synonyms that a key belongs to.
pub fn meanings(key: &str) -> &'static [&'static str] {
    MEANINGS.get(key).map_or(&[], Vec::as_slice)
}

pub fn means(text: &str, meaning: &str) -> bool {
    meanings(&key(text)).contains(&meaning)
}

/// Whether some word of the text, or pair of words, has this meaning.
pub fn mentions(text: &str, meaning: &str) -> bool {
    phrases(&split(text)).any(|phrase| meanings(&phrase).contains(&meaning))
}

/// Each word, and each two neighbours joined, as keys.
pub(crate) fn phrases(words: &[String]) -> impl Iterator<Item = String> {
    words.iter().cloned().chain(words.windows(2).map(<[String]>::concat))
}

pub fn are_synonyms(a: &str, b: &str) -> bool {
    meanings(a).iter().any(|meaning| meanings(b).contains(meaning)) || translates(a, b) || translates(b, a)
}

fn translates(korean: &str, english: &str) -> bool {
    english.is_ascii() && GLOSSARY.get(korean).is_some_and(|words| words.iter().any(|word| same_word(word, english)))
}

/// The words of a text in lower case. A name such as `old-notes.txt` stays one word.
pub fn split(text: &str) -> Vec<String> {
    let is_separator = |character: char| !is_in_a_word(character) && !matches!(character, '-' | '_' | '.' | '@');
    text.split(is_separator).map(squash).filter(|word| !word.is_empty()).collect()
}

/// Whether two words differ at most by a plural ending or a particle.
pub fn same_word(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    match long.strip_prefix(short) {
        Some("") => true,
        Some("s" | "es") => short.len() > 2 && !short.ends_with(|last: char| last.is_ascii_digit()),
        Some(ending) => short.chars().count() > 1 && (ending == "하기" || is_term("particles", ending)),
        None => short.strip_suffix('y').is_some_and(|stem| long.strip_suffix("ies") == Some(stem)),
    }
}
