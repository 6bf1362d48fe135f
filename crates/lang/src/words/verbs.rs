//! Every form of every verb, with what it means as a step and as an expected result.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rowcall_core::Vocabulary;

use super::{Act, Ending, Meaning, Outcome, Piece};
use crate::{english, korean};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verb {
    pub act: Option<Act>,
    pub outcome: Option<Outcome>,
    pub form: Form,
    /// As the vocabulary lists it.
    pub base: &'static str,
}

impl Verb {
    /// The label of the button that does what a written verb says: "save" for "saving", 닫기 for 닫는다.
    pub fn label(written: &str) -> String {
        let verb = Self::of(written);
        let base = verb.map_or(written, |verb| verb.base);
        base.strip_suffix('다').filter(|_| verb.is_some()).map_or_else(|| base.to_owned(), |stem| format!("{stem}기"))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// "click", or a Korean verbal noun: 클릭.
    #[default]
    Base,
    /// "clicks", 누른다, 누름: it can end a sentence.
    Finite,
    Past,
    Gerund,
    /// 눌러, which may lead on to another clause.
    Infinitive,
    /// 누른, which may qualify a noun.
    Adnominal,
    /// 누르, 눌렀, 누를: an ending must follow.
    Bound,
}

pub(super) fn forms(acts: Vec<(String, Act)>, outcomes: Vec<(String, Outcome)>) -> Vec<(String, Verb)> {
    let mut verbs = BTreeMap::<String, Verb>::new();
    for (word, act) in acts {
        verbs.entry(word).or_default().act = Some(act);
    }
    for (word, outcome) in outcomes {
        verbs.entry(word).or_default().outcome = Some(outcome);
    }
    let mut forms = Vec::new();
    for (word, verb) in verbs {
        let inflected = if word.is_ascii() { english::inflect(&word) } else { korean::conjugate(&word) };
        let base = super::lasting(&word);
        forms.extend(inflected.into_iter().map(|(word, form)| (word, Verb { form, base, ..verb })));
    }
    forms
}

pub(super) fn endings(pieces: Vec<(String, Piece)>) -> Vec<(String, Ending)> {
    let mut endings = Vec::new();
    for (word, piece) in pieces {
        if piece != Piece::End && word.ends_with('다') {
            let forms = korean::conjugate(&word).into_iter();
            endings.extend(forms.map(|(word, form)| (word, Ending { piece, form: Some(form) })));
        } else {
            endings.push((word, Ending { piece, form: None }));
        }
    }
    endings
}

pub fn irregular(verb: &str) -> Option<&'static [String]> {
    static FORMS: LazyLock<Vocabulary> =
        LazyLock::new(|| Vocabulary::bundled(include_str!("../../words/irregular.toml")));
    FORMS.meanings().find(|(base, _)| *base == verb).map(|(_, forms)| forms)
}
