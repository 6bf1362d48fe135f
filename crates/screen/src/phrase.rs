//! Finds a phrase in text as whole words: 활성 is not in 비활성, nor 10 in 100.

use std::ops::Range;

use rowcall_core::text::{is_hangul, tidy};

use crate::words::is_term;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Matters,
    Ignored,
}

pub fn contains_phrase(text: &str, phrase: &str, case: Case) -> bool {
    !find_phrase(text, phrase, case).is_empty()
}

/// The byte ranges at which tidy `text` has the phrase, whatever the white space in either.
pub fn find_phrase(text: &str, phrase: &str, case: Case) -> Vec<Range<usize>> {
    let wanted: Vec<char> = tidy(phrase).chars().collect();
    let Some(&first) = wanted.first() else { return Vec::new() };
    text.char_indices()
        .filter(|&(_, character)| equal(character, first, case))
        .filter_map(|(start, _)| Some(start..start + match_length(&text[start..], &wanted, case)?))
        .filter(|range| is_whole(text, range))
        .collect()
}

fn equal(a: char, b: char, case: Case) -> bool {
    if is_hangul(a) || is_hangul(b) {
        return a == b;
    }
    let fold_quote = |character| if character == '"' { '\'' } else { character };
    if a.is_ascii_alphabetic() && b.is_ascii() {
        return a == b || case == Case::Ignored && a.eq_ignore_ascii_case(&b);
    }
    fold_quote(a) == fold_quote(b)
        || (case == Case::Ignored && !a.is_lowercase() | !b.is_lowercase() && a.to_lowercase().eq(b.to_lowercase()))
}

fn match_length(text: &str, wanted: &[char], case: Case) -> Option<usize> {
    let mut rest = text;
    let (mut previous, mut gap_wanted) = (' ', false);
    for &character in wanted {
        if character == ' ' {
            gap_wanted = true;
            continue;
        }
        let trimmed = rest.trim_start();
        // Spacing is free except between digits, where it parts two numbers.
        if previous.is_ascii_digit() && character.is_ascii_digit() && gap_wanted != (trimmed.len() < rest.len()) {
            return None;
        }
        let found = trimmed.chars().next().filter(|&found| equal(found, character, case))?;
        rest = &trimmed[found.len_utf8()..];
        (previous, gap_wanted) = (character, false);
    }
    Some(text.len() - rest.len())
}

fn is_whole(text: &str, range: &Range<usize>) -> bool {
    let (inside, after) = (&text[range.clone()], &text[range.end..]);
    let starts_word = inside.chars().next().is_some_and(|first| !continues(first, text[..range.start].chars().rev()));
    let ends_word = inside.chars().next_back().is_some_and(|last| !continues(last, after.chars()));
    let is_negative =
        inside.trim_start_matches(['$', '€', '£', '₩', '¥']).starts_with(|first: char| first.is_ascii_digit())
            && text[..range.start]
                .strip_suffix(['-', '−'])
                .is_some_and(|before| before.is_empty() || before.ends_with(char::is_whitespace));
    starts_word && !is_negative && (ends_word || is_particle(after) && is_in_a_sentence(after))
}

/// Whether the word at the edge of a match goes on outside it.
fn continues(edge: char, mut outside: impl Iterator<Item = char>) -> bool {
    let Some(next) = outside.next().filter(|_| edge.is_alphanumeric()) else { return false };
    match next {
        ',' | ':' => edge.is_ascii_digit() && outside.next().is_some_and(|beyond| beyond.is_ascii_digit()),
        '-' | '_' | '.' | '@' => edge.is_ascii() && outside.next().is_some_and(|beyond| beyond.is_ascii_alphanumeric()),
        _ => next.is_alphanumeric() && is_hangul(next) == is_hangul(edge),
    }
}

/// A particle leads on to more words. Alone in its cell, 김하나로 is another name than 김하나.
fn is_in_a_sentence(after: &str) -> bool {
    let line = after.lines().next().unwrap_or_default();
    line.contains([' ', '.']) || line.starts_with(['님', '입'])
}

fn is_particle(after: &str) -> bool {
    is_term("particles", after.split(|character| !is_hangul(character)).next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn has(text: &str, phrase: &str) -> bool {
        contains_phrase(text, phrase, Case::Matters)
    }

    #[test]
    fn part_of_a_word_or_number_is_not_a_match() {
        for (text, phrase) in [
            ("비활성", "활성"),
            ("거래중지", "거래중"),
            ("김하나로", "김하나"),
            ("inactive", "active"),
            ("100", "10"),
            ("126,900원", "26,900원"),
            ("10,000", "10"),
            ("1.5", "5"),
            ("-4", "4"),
            ("1 0", "10"),
            ("old-notes.txt", "notes.txt"),
            ("Saved", "saved"),
        ] {
            assert!(!has(text, phrase), "{phrase} in {text}");
        }
    }

    #[test]
    fn spacing_quotes_units_and_particles_do_not_matter() {
        for (text, phrase) in [
            ("총 137 건", "총 137건"),
            ("137건", "137"),
            ("홍길동은 없다", "홍길동"),
            ("acme / app", "acme/app"),
            ("user 'kim' added.", "user “kim” added"),
        ] {
            assert!(has(text, phrase), "{phrase} in {text}");
        }
    }
}
