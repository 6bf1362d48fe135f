//! When two pieces of text count as the same.

use serde::Serialize;
use serde_json::Value;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// Composes Hangul, evens out white space and quote marks, and drops invisible characters.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut push = |character: char| match character {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {}
        '‘' | '’' | '`' => tidied.push('\''),
        '“' | '”' | '„' => tidied.push('"'),
        _ if !character.is_whitespace() => tidied.push(character),
        _ if tidied.is_empty() || tidied.ends_with(' ') => {}
        _ => tidied.push(' '),
    };
    if text.chars().all(is_plain) || is_nfc_quick(text.chars()) == IsNormalized::Yes {
        text.chars().for_each(&mut push);
    } else {
        text.nfc().for_each(&mut push);
    }
    tidied.truncate(tidied.trim_end().len());
    tidied
}

/// Only the letters and digits, in lower case: what is left of a label when spacing and decoration are ignored.
pub fn squash(text: &str) -> String {
    if !text.chars().all(is_plain) {
        return tidy(text).chars().filter(|&character| is_in_a_word(character)).flat_map(char::to_lowercase).collect();
    }
    let mut squashed = text.to_ascii_lowercase();
    squashed.retain(is_in_a_word);
    squashed
}

/// A letter or digit of any script.
pub fn is_in_a_word(character: char) -> bool {
    is_hangul(character) || character.is_alphanumeric()
}

/// Most text is of these, which need none of Unicode's tables. Those are slow for Hangul.
fn is_plain(character: char) -> bool {
    character.is_ascii() || is_hangul(character)
}

pub fn is_hangul(character: char) -> bool {
    matches!(character, '가'..='힣' | 'ㄱ'..='ㅣ')
}

/// Every text, number and named choice within `value`, each followed by `|`. The names of its fields are not among them.
pub fn contents(value: &impl Serialize) -> String {
    fn of(json: &Value) -> String {
        match json {
            Value::Null | Value::Bool(_) => String::new(),
            Value::Number(number) => format!("{number}|"),
            Value::String(text) => format!("{text}|"),
            Value::Array(items) => items.iter().map(of).collect(),
            Value::Object(fields) => fields.values().map(of).collect(),
        }
    }
    of(&serde_json::to_value(value).unwrap_or_default())
}

/// Without the characters that make an XML file unreadable, however they are escaped.
pub fn fit_for_xml(text: &str) -> String {
    text.chars()
        .filter(|letter| !matches!(letter, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}'))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_looks_equal_is_equal() {
        assert_eq!(tidy(" \u{1112}\u{1161}\u{11ab}\u{a0}\n “글”\u{200b} "), "한 \"글\"");
        assert_eq!(squash("Sign-In: *"), squash("sign in"));
        assert_eq!([squash("Ab 한-1"), squash("Ab \u{1112}\u{1161}\u{11ab}·1"), squash("É")], ["ab한1", "ab한1", "é"]);
    }
}
