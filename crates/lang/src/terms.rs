//! A sheet's own words for what the grammar knows by another, which are swapped before a sentence is read.

use rowcall_core::text::{is_in_a_word, tidy};
use rowcall_core::{Case, Item};

use crate::scan;
use crate::words::{Meaning, Noun, Verb};

/// The case with each word replaced by its meaning, or nothing if it has none of them.
pub fn with_terms(case: &Case, terms: &[(&str, &str)]) -> Option<Case> {
    let swap = |items: &[Item]| -> Vec<Item> {
        let swap = |item: &Item| Item { text: swapped(&item.text, terms).unwrap_or(item.text.clone()), ..item.clone() };
        items.iter().map(swap).collect()
    };
    let mut items = [&case.precondition, &case.steps, &case.expected].into_iter().flatten();
    (!terms.is_empty() && items.any(|item| swapped(&item.text, terms).is_some())).then(|| Case {
        precondition: swap(&case.precondition),
        steps: swap(&case.steps),
        expected: swap(&case.expected),
        ..case.clone()
    })
}

pub fn is_known_word(word: &str) -> bool {
    Verb::of(word).is_some() || Noun::of(word).is_some()
}

/// What is in quotes is the page's own text, and stays. A meaning is not looked through for further words.
fn swapped(text: &str, terms: &[(&str, &str)]) -> Option<String> {
    let lines: Vec<String> = text.lines().map(tidy).collect();
    let text = lines.join("\n");
    let quotes: Vec<_> = scan::quotes(&text).map(|quote| quote.before.len()..text.len() - quote.after.len()).collect();
    let (mut result, mut at, mut has_swapped) = (String::new(), 0, false);
    while let Some(letter) = text[at..].chars().next() {
        let starts_a_word = !text[..at].ends_with(is_in_a_word) && !quotes.iter().any(|quote| quote.contains(&at));
        let fitting = terms.iter().filter(|(word, _)| starts_a_word && starts_with_word(&text[at..], word));
        let (length, piece) = match fitting.max_by_key(|(word, _)| word.len()) {
            Some((word, meaning)) => (word.len(), *meaning),
            None => (letter.len_utf8(), &text[at..at + letter.len_utf8()]),
        };
        has_swapped |= piece != &text[at..at + length];
        result.push_str(piece);
        at += length;
    }
    has_swapped.then_some(result)
}

/// A Korean particle or ending may follow.
fn starts_with_word(text: &str, word: &str) -> bool {
    text.split_at_checked(word.len()).is_some_and(|(start, rest)| {
        !word.is_empty() && start.eq_ignore_ascii_case(word) && !rest.starts_with(scan::lengthens_a_word)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_outside_quotes_are_swapped_once() {
        let terms = [("bop", "click"), ("bop twice", "double-click"), ("click", "hover"), ("꾹", "클릭")];
        let swap = |text| swapped(text, &terms);
        assert_eq!(swap(r#"Bop "Bop it" and bop twice"#).unwrap(), r#"click "Bop it" and double-click"#);
        assert_eq!(swap("[꾹] 버튼을 꾹한다").unwrap(), "[꾹] 버튼을 클릭한다");
        assert_eq!(swap("The bebop bopper, 뻐꾹"), None);
    }
}
