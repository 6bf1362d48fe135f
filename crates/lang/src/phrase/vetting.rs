//! Tells a name from words that only look like one.

use rowcall_core::Language;

use super::Phrase;
use crate::clause::{Read, unread};
use crate::words::{Form, Meaning, Noun, Verb, Word};
use crate::{korean, scan};

impl Phrase<'_> {
    /// Refuses a name that holds a condition or a clause, which a check would otherwise take for a label.
    pub fn vet(&self) -> Read<()> {
        for inner in self.owner.iter().chain(&self.near) {
            inner.vet()?;
        }
        let is_labelled = self.is_labelled();
        let is_refused = !is_labelled && self.ends_in_a_verb()
            || self.is_no_name()
            || scan::words(self.unquoted()).any(|word| self.is_clause_word(word, is_labelled))
            || scan::has_a_blank(self.name);
        if is_refused { unread(self.text) } else { Ok(()) }
    }

    /// The words that no quote vouches for.
    fn unquoted(&self) -> &str {
        if self.quoted { self.label } else { self.name }
    }

    /// Plainly a label, whatever words are in it.
    fn is_labelled(&self) -> bool {
        self.noun.is_some_and(Noun::is_control) && (scan::is_capitalised(self.name) || self.language == Language::Ko)
            || self.noun == Some(Noun::Number) && self.language == Language::Ko
            || Word::Field.is(self.name)
            || scan::is_capitalised(self.name) && Word::PerPage.ends(self.name)
            || Word::Basket.ends(self.name)
    }

    fn is_clause_word(&self, word: &str, is_labelled: bool) -> bool {
        let unquoted = self.unquoted();
        let is_adnominal = |word: &str| {
            korean::is_adnominal(word)
                || word.chars().count() > 1
                    && Verb::of(word).is_some_and(|verb| verb.form == Form::Adnominal)
                    && !unquoted.ends_with(word)
        };
        match self.language {
            _ if scan::has_a_blank(word) || Word::Or.is(word) => true,
            _ if is_labelled && !self.quoted => false,
            // "Price per ticket" and "Carry over days" are labels.
            Language::En
                if matches!(word, "per" | "over")
                    && scan::is_capitalised(unquoted)
                    && !unquoted.contains(char::is_numeric) =>
            {
                false
            }
            Language::En => !scan::is_capitalised(word) && Word::Qualifier.is(word),
            Language::Ko => {
                Word::Qualifier.is(word)
                    || is_adnominal(word)
                    || word.ends_with("마다")
                    || word.ends_with("별") && word.chars().count() > 2
            }
        }
    }

    /// "with the name filled in"
    fn ends_in_a_verb(&self) -> bool {
        let unquoted = self.unquoted();
        self.language == Language::En
            && scan::words(unquoted)
                .skip(1)
                .last()
                .filter(|word| !scan::is_capitalised(word))
                .and_then(Verb::of)
                .is_some_and(|verb| {
                    verb.form == Form::Past
                        || verb.form == Form::Finite
                            && verb.outcome.is_some()
                            && Noun::at_end(unquoted).is_none()
                            && !Word::Record.ends(unquoted)
                            && !Word::Field.ends(unquoted)
                            && !Word::Changes.ends(unquoted)
                })
    }

    /// A range, a pronoun, a paraphrase, or more than a label would hold.
    fn is_no_name(&self) -> bool {
        let unquoted = self.unquoted();
        let is_nameless = self.noun.is_none()
            && self.is_called(Word::Value)
            && !self.is_called(Word::Field)
            && !self.is_record()
            && !scan::is_capitalised(self.name);
        let has_punctuation = !self.quoted
            && (scan::quotes(unquoted).next().is_some() || self.noun.is_none() && unquoted.contains(['→', '~']));
        let is_a_range = self
            .name
            .split_once(" to ")
            .is_some_and(|(from, to)| from.parse::<u32>().is_ok() && to.parse::<u32>().is_ok());
        is_a_range
            || matches!(self.text, "it" | "my name" | "its size")
            || is_nameless
            || self.noun.is_none() && !self.quoted && Word::Paraphrase.ends(self.name)
            || has_punctuation
            || scan::words(unquoted).count() > LONGEST_NAME
    }
}

const LONGEST_NAME: usize = 7;
