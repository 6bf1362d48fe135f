//! A sheet's vocabulary and notes: what a change would do, and saving it.

use rayon::prelude::*;
use rowcall_core::text::tidy;
use rowcall_core::{Case, say};
use rowcall_lang::{is_known_word, read, with_terms};
use rowcall_store::blocking;

use crate::error::ModelError;
use crate::playbook::Book;
use crate::sheets::catalog::reworded;
use crate::sheets::sentences::readiness;
use crate::view::{AffectedCase, Playbook, Term, TermWarning, Text, VocabularyPreview};
use crate::{App, Catalog, Result};

pub const TERMS_LIMIT: usize = 200;
pub const TERM_LIMIT: usize = 100;
pub const NOTES_LIMIT: usize = 4000;
pub const WORDS_LIMIT: usize = 1000;
const LISTED_CASES: usize = 100;

impl App {
    pub async fn playbook(&self, sheet: i64) -> Result<Playbook> {
        let row = self.sheet_row(sheet).await?;
        let Book { vocabulary, notes, .. } = row.details.0.playbook;
        Ok(self.settings(row.project).await?.telling_secrets().mask(Playbook { vocabulary, notes }))
    }

    pub async fn save_playbook(&self, sheet: i64, Playbook { vocabulary, notes }: Playbook) -> Result<Playbook> {
        let (row, vocabulary) = (self.sheet_row(sheet).await?, checked(vocabulary, &notes)?);
        // A sheet's details are not sealed.
        let Playbook { vocabulary, notes } =
            self.settings(row.project).await?.telling_secrets().mask(Playbook { vocabulary, notes });
        self.edit_playbook(sheet, |book| Ok(Book { vocabulary, notes, ..book })).await?;
        self.playbook(sheet).await
    }

    pub async fn preview_vocabulary(&self, sheet: i64, vocabulary: Vec<Term>) -> Result<VocabularyPreview> {
        let (open, new) = (self.open_sheet(sheet).await?, checked_terms(vocabulary)?);
        Ok(blocking(move || {
            let (old, catalog, secrets) =
                (&open.row.details.playbook.vocabulary, &open.catalog, open.settings.secrets());
            let (terms, as_saved) = (pairs(&new), catalog.readiness());
            let affected = |(index, case): (usize, &Case)| {
                let reworded = reworded(case, &terms, &catalog.callers);
                let reworded = Some(reworded.as_ref().unwrap_or(case)).filter(|new| *new != catalog.as_read(index))?;
                let (before, after) = (as_saved[index], readiness(&read(reworded)));
                Some(AffectedCase { heading: catalog.heading(index, &secrets), before, after })
            };
            let mut cases: Vec<_> = catalog.cases().par_iter().enumerate().filter_map(affected).collect();
            let affected = cases.len() as u32;
            cases.truncate(LISTED_CASES);
            let only_in =
                |one: &[Term], other: &[Term]| one.iter().filter(|term| !other.contains(term)).cloned().collect();
            let mut warnings: Vec<_> = new.iter().filter_map(|term| warning(term, &new, catalog)).collect();
            warnings.dedup_by(|a, b| a.text == b.text);
            VocabularyPreview { added: only_in(&new, old), removed: only_in(old, &new), warnings, affected, cases }
        })
        .await)
    }
}

/// As it may be saved.
pub fn checked(vocabulary: Vec<Term>, notes: &str) -> Result<Vec<Term>> {
    let vocabulary = checked_terms(vocabulary)?;
    if notes.chars().count() > NOTES_LIMIT {
        return Err(ModelError::PlaybookSize.into());
    }
    if vocabulary.iter().any(|term| fault_of(term, &vocabulary).is_some()) {
        return Err(ModelError::Vocabulary.into());
    }
    Ok(vocabulary)
}

pub fn pairs(vocabulary: &[Term]) -> Vec<(&str, &str)> {
    let whole = vocabulary.iter().filter(|term| !term.word.is_empty() && !term.meaning.is_empty());
    whole.map(|term| (term.word.as_str(), term.meaning.as_str())).collect()
}

pub fn checked_words(words: &str) -> Result<&str> {
    let words = words.trim();
    if (1..=WORDS_LIMIT).contains(&words.chars().count()) { Ok(words) } else { Err(ModelError::Words.into()) }
}

pub fn checked_terms(vocabulary: Vec<Term>) -> Result<Vec<Term>> {
    let is_short = |term: &Term| term.word.chars().count().max(term.meaning.chars().count()) <= TERM_LIMIT;
    if vocabulary.len() > TERMS_LIMIT || !vocabulary.iter().all(is_short) {
        return Err(ModelError::PlaybookSize.into());
    }
    Ok(vocabulary.iter().map(|term| Term { word: tidy(&term.word), meaning: tidy(&term.meaning) }).collect())
}

/// What keeps a term from being saved.
fn fault_of(term: &Term, vocabulary: &[Term]) -> Option<Text> {
    let Term { word, meaning } = term;
    let clashes = |other: &Term| other.word.eq_ignore_ascii_case(word) && other.meaning != *meaning;
    if word.is_empty() {
        Some(Text::from_fn(|language| say!(language, "단어가 없는 용어가 있습니다.", "A term has no word.")))
    } else if meaning.is_empty() {
        Some(Text::from_fn(|language| say!(language, "“{word}”의 뜻이 비어 있습니다.", "“{word}” has no meaning.")))
    } else {
        let two =
            |language| say!(language, "“{word}”에 서로 다른 뜻이 있습니다.", "“{word}” has more than one meaning.");
        vocabulary.iter().any(clashes).then(|| Text::from_fn(two))
    }
}

fn warning(term: &Term, vocabulary: &[Term], catalog: &Catalog) -> Option<TermWarning> {
    if let Some(text) = fault_of(term, vocabulary) {
        return Some(TermWarning { text, blocks: true });
    }
    let Term { word, meaning } = term;
    let text = if vocabulary.iter().any(|other| other.word.eq_ignore_ascii_case(meaning)) {
        Text::from_fn(|language| {
            say!(
                language,
                "“{word}”의 뜻 “{meaning}”도 용어입니다. 뜻은 다시 바꿔 읽지 않습니다.",
                "“{meaning}”, the meaning of “{word}”, is a term too. A meaning is not swapped again."
            )
        })
    } else if is_known_word(word) {
        Text::from_fn(|language| {
            say!(
                language,
                "“{word}”은(는) 규칙이 이미 아는 말입니다. 원래 뜻 대신 “{meaning}”(으)로 읽게 됩니다.",
                "The rules already know “{word}”. It will be read as “{meaning}” instead."
            )
        })
    } else if !is_in(catalog, term) {
        Text::from_fn(|language| say!(language, "“{word}”을(를) 쓰는 케이스가 없습니다.", "No case has “{word}”."))
    } else {
        return None;
    };
    Some(TermWarning { text, blocks: false })
}

fn is_in(catalog: &Catalog, Term { word, meaning }: &Term) -> bool {
    // A plain search rules out most cases far sooner.
    let start = word.split(' ').next().unwrap_or_default().to_lowercase();
    let mut likely = catalog.cases().iter().zip(catalog.searchable()).filter(|(_, text)| text.contains(&start));
    likely.any(|(case, _)| with_terms(case, &[(word, meaning)]).is_some())
}
