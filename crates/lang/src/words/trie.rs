//! Finds the words of a vocabulary at either end of a text, whatever their spacing and case.

use rowcall_core::text::is_hangul;
use rustc_hash::FxHashMap;

/// How a word must stand apart from what is beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// It is a word of its own.
    Apart,
    /// It may also be the last half of a Korean compound: 저장버튼.
    Compound,
    /// It may be any part of a word, as a particle or an ending is.
    Affix,
}

pub struct Table<T> {
    forward: Trie<T>,
    backward: Trie<T>,
}

impl<T: Copy> Table<T> {
    pub fn new(entries: impl IntoIterator<Item = (String, T)>) -> Self {
        let mut table = Self { forward: Trie::new(), backward: Trie::new() };
        for (word, meaning) in entries {
            table.forward.insert(word.chars(), meaning);
            table.backward.insert(word.chars().rev(), meaning);
        }
        table
    }

    /// Each word that begins the text, shortest first, with the text after it.
    pub fn prefixes<'t>(&self, text: &'t str, fit: Fit) -> impl Iterator<Item = (T, &'t str)> {
        self.wanted_prefixes(text, fit, |_| true)
    }

    pub fn wanted_prefixes<'t>(
        &self,
        text: &'t str,
        fit: Fit,
        wanted: impl Fn(T) -> bool,
    ) -> impl Iterator<Item = (T, &'t str)> {
        let found = self.forward.walk(text.char_indices().map(|(at, letter)| (at + letter.len_utf8(), letter)));
        let found = found.filter(move |(at, meaning)| wanted(*meaning) && (fit == Fit::Affix || is_edge(text, *at)));
        found.map(|(at, meaning)| (meaning, text[at..].trim_ascii_start()))
    }

    /// Each word that ends the text, shortest first, with the text before it.
    pub fn suffixes<'t>(&self, text: &'t str, fit: Fit) -> impl Iterator<Item = (T, &'t str)> {
        self.wanted_suffixes(text, fit, |_| true)
    }

    pub fn wanted_suffixes<'t>(
        &self,
        text: &'t str,
        fit: Fit,
        wanted: impl Fn(T) -> bool,
    ) -> impl Iterator<Item = (T, &'t str)> {
        let fits = move |at: usize| match fit {
            Fit::Affix => true,
            Fit::Apart => is_edge(text, at),
            Fit::Compound => is_edge(text, at) || is_compound(&text[..at], &text[at..]),
        };
        let found = self.backward.walk(text.char_indices().rev());
        found
            .filter(move |(at, meaning)| wanted(*meaning) && fits(*at))
            .map(|(at, meaning)| (meaning, text[..at].trim_ascii_end()))
    }
}

fn is_edge(text: &str, at: usize) -> bool {
    let joins =
        |letter: char| is_hangul(letter) || letter.is_alphanumeric() || matches!(letter, '-' | '_' | '/' | '@' | '.');
    match (text[..at].chars().next_back(), text[at..].chars().next()) {
        (Some(before), Some('\'')) if before.is_ascii_alphabetic() => false,
        (Some(before), Some(after)) => !joins(before) || !joins(after) || is_hangul(before) != is_hangul(after),
        _ => true,
    }
}

fn is_compound(head: &str, tail: &str) -> bool {
    let two_syllables =
        |letters: &mut dyn Iterator<Item = char>| letters.take(2).filter(|c| is_hangul(*c)).count() == 2;
    two_syllables(&mut head.chars().rev()) && two_syllables(&mut tail.chars())
}

/// Much of the time that reading takes is spent here, so a step is one look-up in a flat table.
struct Trie<T> {
    children: FxHashMap<(u32, char), u32>,
    /// By node.
    meanings: Vec<Vec<T>>,
}

fn is_spacing(letter: char) -> bool {
    letter == ' ' || letter == '-'
}

impl<T: Copy> Trie<T> {
    fn new() -> Self {
        Self { children: FxHashMap::default(), meanings: vec![Vec::new()] }
    }

    fn insert(&mut self, word: impl Iterator<Item = char>, meaning: T) {
        let mut node = 0;
        for letter in word.filter(|letter| !is_spacing(*letter)) {
            node = *self.children.entry((node, letter.to_ascii_lowercase())).or_insert_with(|| {
                self.meanings.push(Vec::new());
                self.meanings.len() as u32 - 1
            });
        }
        self.meanings[node as usize].push(meaning);
    }

    /// The words that the letters spell on their way, each with where it ends.
    fn walk(&self, mut letters: impl Iterator<Item = (usize, char)>) -> impl Iterator<Item = (usize, T)> {
        let (mut node, mut end, mut unseen) = (0, 0, [].iter());
        std::iter::from_fn(move || {
            loop {
                if let Some(meaning) = unseen.next_back() {
                    return Some((end, *meaning));
                }
                let (at, letter) = letters.next()?;
                if node == 0 || !is_spacing(letter) {
                    node = *self.children.get(&(node, letter.to_ascii_lowercase()))?;
                    (end, unseen) = (at, self.meanings[node as usize].iter());
                }
            }
        })
    }
}
