//! When two pieces of text count as the same.

use unicode_normalization::UnicodeNormalization;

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
    if unicode_normalization::is_nfc_quick(text.chars()) == unicode_normalization::IsNormalized::Yes {
        text.chars().for_each(&mut push);
    } else {
        text.nfc().for_each(&mut push);
    }
    tidied.truncate(tidied.trim_end().len());
    tidied
}

/// Only the letters and digits, in lower case: what is left of a label when spacing and decoration are ignored.
pub fn squash(text: &str) -> String {
    tidy(text).chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn is_hangul(character: char) -> bool {
    matches!(character, '가'..='힣' | 'ㄱ'..='ㅣ')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_looks_equal_is_equal() {
        assert_eq!(tidy(" \u{1112}\u{1161}\u{11ab}\u{a0}\n “글”\u{200b} "), "한 \"글\"");
        assert_eq!(squash("Sign-In: *"), squash("sign in"));
    }
}
