//! The words that testers put around a label.

use std::sync::LazyLock;

use rowcall_core::Vocabulary;
use rowcall_screen::words::{key, same_word, split};
use rowcall_screen::{Case, contains_phrase};

static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::bundled(include_str!("../../words/steps.toml")));

pub fn listed(list: &str) -> &'static [String] {
    WORDS.words(list)
}

/// Whether the text as a whole is on the list, give or take a plural or a particle.
pub fn is_listed(list: &str, text: &str) -> bool {
    let text = key(text);
    listed(list).iter().any(|word| same_word(&key(word), &text))
}

/// Whether the text has a phrase of the list. A Korean one may have any ending.
pub fn has_listed(list: &str, text: &str) -> bool {
    listed(list).iter().any(|phrase| {
        if phrase.is_ascii() { contains_phrase(text, phrase, Case::Ignored) } else { text.contains(phrase) }
    })
}

/// The word says what a control is or where, and not which.
pub fn only_describes(word: &str) -> bool {
    is_listed("describing", word) || is_listed("joining", word)
}

/// Whether the text has words, and each passes the test.
pub fn is_all(text: &str, test: impl Fn(&str) -> bool) -> bool {
    let words = split(text);
    !words.is_empty() && words.iter().all(|word| test(word))
}

/// The name without such words at either end, if that leaves a shorter one.
pub fn trimmed(name: &str, is_spare: impl Fn(&str) -> bool) -> Option<String> {
    let words: Vec<&str> = name.split_whitespace().collect();
    let first = words.iter().position(|word| !is_spare(word))?;
    let last = words.iter().rposition(|word| !is_spare(word))?;
    (last - first + 1 < words.len()).then(|| words[first..=last].join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_what_is_left_between_the_describing_words() {
        assert_eq!(trimmed("the blue Save to list now button", only_describes).as_deref(), Some("Save"));
        assert_eq!(trimmed("우측 최근 결제 영역의", only_describes).as_deref(), Some("최근 결제"));
        assert_eq!(trimmed("Date of birth", only_describes), None);
        assert_eq!(trimmed("side list", only_describes), None);
    }
}
