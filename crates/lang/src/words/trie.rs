//! Finds the words of a vocabulary at either end of a text, whatever their spacing and case.

use std::hash::BuildHasher;
use std::mem::discriminant;

use rowcall_core::text::is_hangul;
use rustc_hash::{FxBuildHasher, FxHashMap};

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

impl<T: Copy + PartialEq> Table<T> {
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
        self.wanted_prefixes(text, fit, None)
    }

    pub fn wanted_prefixes<'t>(
        &self,
        text: &'t str,
        fit: Fit,
        wanted: Option<T>,
    ) -> impl Iterator<Item = (T, &'t str)> {
        let found = self.forward.walk(text.char_indices().map(|(at, letter)| (at + letter.len_utf8(), letter)), wanted);
        let found = found.filter(move |(at, _)| fit == Fit::Affix || is_edge(text, *at));
        found.map(|(at, meaning)| (meaning, text[at..].trim_ascii_start()))
    }

    /// Each word that ends the text, shortest first, with the text before it.
    pub fn suffixes<'t>(&self, text: &'t str, fit: Fit) -> impl Iterator<Item = (T, &'t str)> {
        self.wanted_suffixes(text, fit, None)
    }

    pub fn wanted_suffixes<'t>(
        &self,
        text: &'t str,
        fit: Fit,
        wanted: Option<T>,
    ) -> impl Iterator<Item = (T, &'t str)> {
        let fits = move |at: usize| match fit {
            Fit::Affix => true,
            Fit::Apart => is_edge(text, at),
            Fit::Compound => is_edge(text, at) || is_compound(&text[..at], &text[at..]),
        };
        let found = self.backward.walk(text.char_indices().rev(), wanted);
        found.filter(move |(at, _)| fits(*at)).map(|(at, meaning)| (meaning, text[..at].trim_ascii_end()))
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

/// Most of the time that reading takes is spent here, so a step is one look-up in a flat table.
struct Trie<T> {
    /// Each with the marks of all meanings below it, which end the search for another one early.
    children: FxHashMap<(u32, char), (u32, u128)>,
    /// The marks below each first letter that is ASCII. Most searches end here.
    first_marks: [u128; 128],
    /// By node.
    meanings: Vec<Vec<T>>,
}

fn is_spacing(letter: char) -> bool {
    letter == ' ' || letter == '-'
}

impl<T: Copy + PartialEq> Trie<T> {
    fn new() -> Self {
        Self { children: FxHashMap::default(), first_marks: [0; 128], meanings: vec![Vec::new()] }
    }

    fn insert(&mut self, word: impl Iterator<Item = char>, meaning: T) {
        let mut node = 0;
        for letter in word.filter(|letter| !is_spacing(*letter)) {
            let letter = letter.to_ascii_lowercase();
            if node == 0 && letter.is_ascii() {
                self.first_marks[letter as usize] |= mark(meaning);
            }
            let (child, marks) = self.children.entry((node, letter)).or_insert_with(|| {
                self.meanings.push(Vec::new());
                (self.meanings.len() as u32 - 1, 0)
            });
            *marks |= mark(meaning);
            node = *child;
        }
        self.meanings[node as usize].push(meaning);
    }

    /// The words that the letters spell on their way, each with where it ends.
    fn walk(
        &self,
        mut letters: impl Iterator<Item = (usize, char)>,
        wanted: Option<T>,
    ) -> impl Iterator<Item = (usize, T)> {
        let (mut node, mut end, mut unseen) = (0, 0, [].iter());
        let wanted_marks = wanted.map_or(u128::MAX, mark);
        std::iter::from_fn(move || {
            loop {
                if let Some(meaning) = unseen.rfind(|meaning| wanted.is_none_or(|wanted| wanted == **meaning)) {
                    return Some((end, *meaning));
                }
                let (at, letter) = letters.next()?;
                let letter = letter.to_ascii_lowercase();
                if node == 0 && letter.is_ascii() && self.first_marks[letter as usize] & wanted_marks == 0 {
                    return None;
                }
                if node == 0 || !is_spacing(letter) {
                    node = self.children.get(&(node, letter)).filter(|(_, marks)| marks & wanted_marks != 0)?.0;
                    (end, unseen) = (at, self.meanings[node as usize].iter());
                }
            }
        })
    }
}

/// One bit, which few other variants of the type share.
fn mark<T>(meaning: T) -> u128 {
    1 << (FxBuildHasher.hash_one(discriminant(&meaning)) % 128)
}
