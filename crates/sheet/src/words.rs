//! Looks text up in the bundled word lists.

use std::collections::HashMap;
use std::sync::LazyLock;

use rowcall_core::Vocabulary;
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

static CELLS: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::bundled(include_str!("../vocabulary/cells.toml")));

/// Longer than any word or header, so that sentences are never looked up.
const KEY_BYTES: usize = 80;

/// What is left of a word without case, spaces and punctuation. A sign that stands alone is kept, as is `#`.
pub(crate) fn key(text: &str) -> String {
    if text.len() > KEY_BYTES {
        return String::new();
    }
    let kept = text.chars().filter(|character| character.is_alphanumeric() || *character == '#');
    let key: String = kept.flat_map(char::to_lowercase).collect();
    if key.is_empty() { text.trim().trim_end_matches('\u{fe0f}').to_owned() } else { key }
}

/// The meaning of each word's key, with the word's place in its list. Meanings are the variants of an enum.
pub(crate) fn index<Meaning: DeserializeOwned + Copy>(source: &str) -> HashMap<String, (Meaning, usize)> {
    let mut index = HashMap::new();
    for (name, words) in Vocabulary::bundled(source).meanings() {
        let meaning = Meaning::deserialize(StrDeserializer::<Error>::new(name)).expect("each meaning is a variant");
        for (rank, word) in words.iter().enumerate() {
            index.entry(key(word)).or_insert((meaning, rank));
        }
    }
    index
}

/// Whether the whole text is one of the list's words, punctuation aside.
pub(crate) fn is(list: &str, text: &str) -> bool {
    static KEYS: LazyLock<HashMap<&str, Vec<String>>> = LazyLock::new(|| {
        CELLS.meanings().map(|(list, words)| (list, words.iter().map(|word| key(word)).collect())).collect()
    });
    text.len() <= 30 && KEYS[list].contains(&key(text))
}

pub(crate) fn lists(list: &str, word: &str) -> bool {
    CELLS.words(list).iter().any(|listed| listed == word)
}

/// What follows the list's word, when the text starts with one.
pub(crate) fn after<'a>(list: &str, text: &'a str) -> Option<&'a str> {
    CELLS.words(list).iter().find_map(|word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then(|| rest.trim_start())
    })
}

pub(crate) fn starts(list: &str, text: &str) -> bool {
    after(list, text).is_some()
}

pub(crate) fn ends(list: &str, text: &str) -> bool {
    CELLS.words(list).iter().any(|word| text.ends_with(word))
}

pub(crate) fn contains(list: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    CELLS.words(list).iter().any(|word| text.contains(word))
}

/// `N/A`, `-` and the like, which say that there is nothing to say.
pub(crate) fn is_placeholder(text: &str) -> bool {
    matches!(text, "" | "-" | "--" | "–" | "—" | "ㅡ" | "/") || is("placeholder", text)
}

/// A number or a code such as `TC_01` or `Step 2`, as opposed to words.
pub(crate) fn is_code(text: &str) -> bool {
    let (prefix, code) = text.split_once(' ').unwrap_or(("", text));
    let is_prefix = prefix.len() <= 3 && !prefix.contains(char::is_lowercase) || is("code_prefix", prefix);
    text.len() <= 60 && is_prefix && code.contains(char::is_numeric) && !code.contains(char::is_whitespace)
}

/// The last run of digits, as in `ST_02`.
pub(crate) fn last_number(text: &str) -> Option<u32> {
    text.rsplit(|character: char| !character.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
