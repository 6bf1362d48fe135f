//! The vocabulary in `words/*.toml`, as tables that answer "which word begins or ends this text?".

mod meanings;
mod trie;
mod verbs;

use std::sync::LazyLock;

pub use meanings::*;
use rowcall_core::{Alphabet, Comparison, Side, Vocabulary};
use serde::de::{DeserializeOwned, IntoDeserializer, value};
pub use trie::{Fit, Table};
pub use verbs::{Form, Verb, irregular};

use crate::clause::Mood;
use crate::{english, scan};

/// A family of words. Each look-up takes the longest word that fits.
pub trait Meaning: Copy + PartialEq + 'static {
    fn table() -> &'static Table<Self>;

    fn at_start(text: &str) -> Option<(Self, &str)> {
        Self::table().prefixes(text, Fit::Apart).last()
    }

    fn at_end(text: &str) -> Option<(Self, &str)> {
        Self::table().suffixes(text, Fit::Compound).last()
    }

    /// The meaning of the whole text.
    fn of(text: &str) -> Option<Self> {
        Self::at_start(text).filter(|(_, rest)| rest.is_empty()).map(|(meaning, _)| meaning)
    }

    /// What follows, if the text begins with a word of this meaning.
    fn after(self, text: &str) -> Option<&str> {
        Self::table().wanted_prefixes(text, Fit::Apart, |meaning| meaning == self).last().map(|found| found.1)
    }

    /// What comes before, if the text ends with a word of this meaning.
    fn before(self, text: &str) -> Option<&str> {
        self.before_as(text, Fit::Compound)
    }

    fn before_as(self, text: &str, fit: Fit) -> Option<&str> {
        Self::table().wanted_suffixes(text, fit, |meaning| meaning == self).last().map(|found| found.1)
    }

    fn is(self, text: &str) -> bool {
        self.after(text) == Some("")
    }

    fn ends(self, text: &str) -> bool {
        self.before(text).is_some()
    }

    /// Whether a word outside quotes has this meaning. A Korean one may carry any particle or ending.
    fn occurs_in(self, text: &str) -> bool {
        scan::words(text).any(|word| {
            let fit = if scan::has_hangul(word) { Fit::Affix } else { Fit::Apart };
            Self::table().wanted_prefixes(scan::from(text, word), fit, |meaning| meaning == self).next().is_some()
        })
    }
}

pub fn without_article(text: &str) -> &str {
    Mark::Article.after(text).unwrap_or(text)
}

/// Every word of a file with its meaning.
fn entries<T: Copy>(source: &str, meaning: impl Fn(&str) -> T) -> Vec<(String, T)> {
    let vocabulary = Vocabulary::bundled(source);
    let meanings = vocabulary.meanings().map(|(name, words)| (meaning(name), words));
    meanings.flat_map(|(meaning, words)| words.iter().map(move |word| (word.clone(), meaning))).collect()
}

fn variant<T: DeserializeOwned>(name: &str) -> T {
    let name: value::StrDeserializer<value::Error> = name.into_deserializer();
    T::deserialize(name).expect("each meaning in a bundled vocabulary is a variant of its type")
}

/// Tables last as long as the program, and so may their names.
fn lasting(name: &str) -> &'static str {
    name.to_owned().leak()
}

fn number(name: &str) -> u32 {
    name.parse().expect("number words are listed under their digits")
}

fn idiom(mood: Option<Mood>) -> impl Fn(&str) -> Idiom {
    move |plain| Idiom { plain: lasting(plain), mood }
}

fn with_plurals<T: Copy>(mut entries: Vec<(String, T)>, counts: impl Fn(T) -> bool) -> Vec<(String, T)> {
    let nouns = entries.iter().filter(|(word, meaning)| word.is_ascii() && counts(*meaning));
    let plurals: Vec<_> = nouns.map(|(word, meaning)| (english::with_s(word), *meaning)).collect();
    entries.extend(plurals);
    entries
}

macro_rules! tables {
    ($($meaning:ty = $entries:expr;)*) => {$(
        impl Meaning for $meaning {
            fn table() -> &'static Table<Self> {
                static TABLE: LazyLock<Table<$meaning>> = LazyLock::new(|| Table::new($entries));
                &TABLE
            }
        }
    )*};
}

macro_rules! file {
    ($name:literal, $meaning:expr) => {
        entries(include_str!(concat!("../../words/", $name, ".toml")), $meaning)
    };
}

tables! {
    Adverb = file!("adverbs", variant);
    Alphabet = file!("alphabets", variant);
    Cardinal = file!("numbers", |name| Cardinal(number(name)));
    Colour = file!("colours", |name| Colour(lasting(name)));
    Comparison = file!("comparisons", variant);
    Ending = verbs::endings(file!("endings", variant));
    Function = file!("english", variant);
        Idiom = [
        file!("idioms/anywhere", idiom(None)),
        file!("idioms/conditions", idiom(Some(Mood::Condition))),
        file!("idioms/steps", idiom(Some(Mood::Step))),
        file!("idioms/results", idiom(Some(Mood::Result))),
    ].concat();
Key = file!("keys", |name| Key(lasting(name)));
    Mark = file!("marks", variant);
    Noun = with_plurals(file!("nouns", variant), |_| true);
    Order = file!("orders", variant);
    Ordinal = file!("ordinals", |name| Ordinal(number(name)));
    Particle = file!("particles", variant);
    Side = file!("places", variant);
    Unit = file!("units", variant);
    Verb = verbs::forms(file!("actions", variant), file!("outcomes", variant));
    Word = with_plurals(file!("words", variant), |word| matches!(word, Word::Record | Word::Field | Word::Mail));
}
