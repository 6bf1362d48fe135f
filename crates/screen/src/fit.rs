//! How well a tester's name for something fits a label on the page.

use rowcall_core::text::{is_hangul, tidy};

use crate::words::{are_synonyms, is_term, key, same_word, split};

/// From the weakest to the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The label has all the name's words, apart from each other.
    Scattered,
    /// The name is a run of words within the label.
    Part,
    /// The label starts with the name.
    Start,
    /// Another word for it, or an icon with that meaning.
    Synonym,
    /// The same but for a count, a unit in parentheses, a plural or a particle.
    Bare,
    /// The same but for spacing, case and punctuation.
    Loose,
    Exact,
}

impl Fit {
    /// The name stands for the whole label, not a piece of it.
    pub fn is_whole(self) -> bool {
        self >= Self::Synonym
    }
}

/// A name or label, prepared for comparing.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub(crate) key: String,
    pub(crate) words: Vec<String>,
    /// The words without a count or a parenthesis.
    bare: Vec<String>,
    bare_key: String,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let text = tidy(text);
        let meaningful = |text: &str| {
            let mut words = split(text);
            if words.iter().any(|word| !is_term("fillers", word)) {
                words.retain(|word| !is_term("fillers", word));
            }
            words
        };
        let mut bare = meaningful(
            text.rsplit_once(['(', '['])
                .filter(|(_, after)| after.trim_end_matches([':', '*', ' ']).ends_with([')', ']']))
                .map_or(&text, |(before, _)| before),
        );
        let is_count = |word: &String| word.bytes().all(|byte| byte.is_ascii_digit());
        if bare.len() > 1 && bare.last().is_some_and(is_count) {
            bare.pop();
        } else if bare.len() > 1 && is_count(&bare[0]) {
            bare.remove(0);
        }
        Self { key: key(&text), words: meaningful(&text), bare_key: bare.concat(), bare, text }
    }

    /// How well this name, the tester's, fits the page's label.
    pub fn fit(&self, label: &Name) -> Option<Fit> {
        if self.key.is_empty() || label.key.is_empty() {
            return None;
        }
        if self.text == label.text {
            return Some(Fit::Exact);
        }
        if self.key == label.key && digit_groups(&self.text).eq(digit_groups(&label.text)) {
            return Some(Fit::Loose);
        }
        let all_alike = |a: &[String], b: &[String], alike: fn(&str, &str) -> bool| {
            !a.is_empty() && a.len() == b.len() && a.iter().zip(b).all(|(a, b)| alike(a, b))
        };
        if all_alike(&self.words, &label.words, same_word)
            || all_alike(&self.words, &label.bare, same_word)
            || same_word(&self.key, &label.bare_key) && !self.key.contains(|c: char| c.is_ascii_digit())
        {
            return Some(Fit::Bare);
        }
        if are_synonyms(&self.key, &label.key)
            || are_synonyms(&self.key, &label.bare_key)
            || all_alike(&self.words, &label.bare, alike)
        {
            return Some(Fit::Synonym);
        }
        self.fit_within(label)
    }

    fn fit_within(&self, label: &Name) -> Option<Fit> {
        if self.words.is_empty() {
            return None;
        }
        let run_starts_at = |start: usize| {
            let mut joined = String::new();
            label.words[start..].iter().any(|word| {
                joined.push_str(word);
                same_word(&self.words.concat(), &joined)
            })
        };
        match (0..label.words.len())
            .find(|&start| label.words[start].chars().next() == self.words[0].chars().next() && run_starts_at(start))
        {
            Some(0) => Some(Fit::Start),
            Some(_) => Some(Fit::Part),
            None => self.words.iter().all(|word| label.has_word(word)).then_some(Fit::Scattered),
        }
    }

    /// Whether the label has this word, another for it, or a Korean verb or noun built on it (삭제합니다, 상품명).
    pub fn has_word(&self, word: &str) -> bool {
        let is_stem = |own: &String| {
            let ending = own.strip_prefix(word).filter(|_| word.chars().count() > 1 && word.chars().all(is_hangul));
            ending.is_some_and(|ending| {
                ending == "명" || ending.starts_with(['하', '합', '한', '할', '해', '했', '되', '된', '됩', '됨'])
            })
        };
        self.words.iter().any(|own| alike(word, own) || is_stem(own))
            || self.words.windows(2).any(|pair| alike(word, &pair.concat()))
    }
}

fn alike(a: &str, b: &str) -> bool {
    same_word(a, b) || are_synonyms(a, b)
}

/// Punctuation between digits is no decoration: `v1.1` is not `v11`.
fn digit_groups(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_digit()).filter(|group| !group.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fits_from_sure_to_weak() {
        for (name, label, fit) in [
            ("중복 확인", "중복확인", Some(Fit::Loose)),
            ("Issues", "Issues 24", Some(Fit::Bare)),
            ("운임", "운임(원)", Some(Fit::Bare)),
            ("Log in", "Sign In", Some(Fit::Synonym)),
            ("Username", "Username or Email Address", Some(Fit::Start)),
            ("notes-app", "acme/notes-app", Some(Fit::Part)),
            ("선택된 쿠폰 삭제", "선택된 쿠폰 을/를 삭제합니다.", Some(Fit::Scattered)),
            ("활성", "비활성", None),
            ("거래중", "거래중지", None),
            ("Star", "Unstar", None),
            ("10", "100", None),
        ] {
            assert_eq!(Name::new(name).fit(&Name::new(label)), fit, "{name} / {label}");
        }
    }
}
