//! Words grouped by meaning. They live in data files and are matched as literals.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Vocabulary(BTreeMap<String, Vec<String>>);

impl Vocabulary {
    /// Reads TOML of the form `meaning = ["word", ...]`.
    ///
    /// # Panics
    /// On anything else, since such files are part of the program.
    pub fn bundled(source: &str) -> Self {
        Self(toml::from_str(source).expect("a bundled vocabulary is a table of word lists"))
    }

    /// # Panics
    /// When the meaning is not in the file, which is a slip in the program.
    pub fn words(&self, meaning: &str) -> &[String] {
        self.0.get(meaning).unwrap_or_else(|| panic!("the vocabulary has no `{meaning}`"))
    }

    pub fn meanings(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.0.iter().map(|(meaning, words)| (meaning.as_str(), words.as_slice()))
    }
}
