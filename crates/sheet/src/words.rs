//! Looks text up in the bundled word lists.

use std::collections::HashMap;
use std::sync::LazyLock;

use rowcall_core::Vocabulary;
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

static CELLS: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::bundled(include_str!("../vocabulary/cells.toml")));

macro_rules! lists {
    ($($name:ident)*) => { $(pub(crate) static $name: LazyLock<Words> = LazyLock::new(|| Words::named(stringify!($name)));)* };
}
lists!(PLACEHOLDER DITTO TOTAL CODE_PREFIX BUG_TAB REMARK HEADING GIVEN WHEN THEN EXPECTED AND);
lists!(SCENARIO OPEN_WORD OPEN_ENDING CONTINUING_WORD BEFORE_VALUE ACTION OUTCOME CHECKING STATE ROUND EXPECTED_HEADER ACTUAL_HEADER);

/// Longer than any word or header, so that sentences are never looked up.
const KEY_BYTES: usize = 80;

/// One list of `vocabulary/cells.toml`.
pub(crate) struct Words {
    words: &'static [String],
    /// Sorted.
    keys: Vec<String>,
    /// The first character of each key. Nearly every cell is done with after a look at these.
    initials: Vec<char>,
}

impl Words {
    fn named(name: &str) -> Self {
        let words = CELLS.words(&name.to_lowercase());
        let mut keys: Vec<_> = words.iter().map(|word| key(word)).collect();
        keys.sort_unstable();
        let mut initials: Vec<_> = keys.iter().filter_map(|key| key.chars().next()).collect();
        initials.dedup();
        Self { words, keys, initials }
    }

    /// Whether the whole text is one of the words, punctuation aside.
    pub fn is(&self, text: &str) -> bool {
        text.len() <= 30
            && key_characters(text).next().is_none_or(|initial| self.initials.contains(&initial))
            && self.keys.binary_search(&key(text)).is_ok()
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|listed| listed == word)
    }

    /// What follows the word that the text starts with.
    pub fn after<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.words.iter().find_map(|word| {
            let (start, rest) = text.split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then(|| rest.trim_start())
        })
    }

    pub fn starts(&self, text: &str) -> bool {
        self.after(text).is_some()
    }

    pub fn ends(&self, text: &str) -> bool {
        self.words.iter().any(|word| text.ends_with(word))
    }

    pub fn occur_in(&self, text: &str) -> bool {
        let text = text.to_ascii_lowercase();
        self.words.iter().any(|word| text.contains(word))
    }
}

/// What is left of a word without case, spaces and punctuation. A sign that stands alone is kept, as is `#`.
pub(crate) fn key(text: &str) -> String {
    if text.len() > KEY_BYTES {
        return String::new();
    }
    let mut key = String::with_capacity(text.len());
    key.extend(key_characters(text));
    if key.is_empty() { text.trim().trim_end_matches('\u{fe0f}').to_owned() } else { key }
}

/// The lists hold only English and Korean, so Unicode's slow tables are seldom needed.
fn key_characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter_map(|character| match character {
        '#' | '가'..='힣' => Some(character),
        // Full-width letters, as a Korean keyboard can type them.
        'Ａ'..='Ｚ' | 'ａ'..='ｚ' => {
            char::from_u32(character as u32 - 0xfee0).map(|letter| letter.to_ascii_lowercase())
        }
        _ => character.is_alphanumeric().then(|| character.to_ascii_lowercase()),
    })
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

/// `N/A`, `-` and the like, which say that there is nothing to say.
pub(crate) fn is_placeholder(text: &str) -> bool {
    matches!(text, "" | "-" | "--" | "–" | "—" | "ㅡ" | "/") || PLACEHOLDER.is(text)
}

/// A number or a code such as `TC_01` or `Step 2`, as opposed to words.
pub(crate) fn is_code(text: &str) -> bool {
    let (prefix, code) = text.split_once(' ').unwrap_or(("", text));
    let is_prefix = prefix.len() <= 3 && !prefix.contains(char::is_lowercase) || CODE_PREFIX.is(prefix);
    text.len() <= 60 && is_prefix && code.contains(char::is_numeric) && !code.contains(char::is_whitespace)
}

/// The last run of digits, as in `ST_02`.
pub(crate) fn last_number(text: &str) -> Option<u32> {
    text.rsplit(|character: char| !character.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
