//! Finds the page's own lines and labels in a sentence.

use std::collections::HashSet;
use std::ops::Range;

use crate::words::{Function, Mark, Meaning, Noun, Particle, Verb, Word};
use crate::{korean, scan};

pub struct Page<'p> {
    /// The words of each line or label, the longest first.
    phrases: Vec<Vec<&'p str>>,
    lower_case: HashSet<String>,
}

/// Without the punctuation that ends a label or a sentence.
pub fn bare(text: &str) -> &str {
    text.trim_end_matches(['.', ',', ';', ':', '*', '!', '?', '…', ' '])
}

impl<'p> Page<'p> {
    pub fn new(texts: &'p [String]) -> Self {
        let sentences = texts.iter().flat_map(|text| text.split_inclusive(". ").chain([text.as_str()])).map(bare);
        let mut phrases: Vec<Vec<&str>> = sentences.map(|text| text.split_whitespace().collect()).collect();
        phrases.retain(|words| !words.is_empty());
        phrases.sort_by_key(|words| std::cmp::Reverse(words.len()));
        Self { lower_case: phrases.iter().map(|words| words.join(" ").to_lowercase()).collect(), phrases }
    }

    pub fn has_written(&self, text: &str) -> bool {
        self.lower_case.contains(&bare(text).to_lowercase())
    }

    /// The text with the page's phrases of at least so many words in brackets.
    pub fn mark(&self, text: &str, fewest_words: usize) -> String {
        bracket(text, self.spans(text, fewest_words).into_iter())
    }

    pub fn spans(&self, text: &str, fewest_words: usize) -> Vec<Range<usize>> {
        let words: Vec<&str> = text.split(' ').collect();
        let start_of = |piece: &str| text.len() - scan::from(text, piece).len();
        let enclosed = scan::quotes(text).map(|quote| quote.before.len()..text.len() - quote.after.len());
        let mut taken: Vec<Range<usize>> = enclosed.collect();
        let quoted = taken.len();
        for is_exact in [true, false] {
            for phrase in self.phrases.iter().filter(|phrase| phrase.len() >= fewest_words) {
                for window in words.windows(phrase.len()) {
                    let Some(last) = ending_of(window, phrase, is_exact) else { continue };
                    let span = start_of(window[0])..start_of(last) + last.len();
                    let is_free = taken.iter().all(|other| other.end <= span.start || span.end <= other.start);
                    if is_free && stands_apart(text, &span) {
                        // 저장되었습니다. 문구가 …: the full stop is the copy's, and ends no sentence of the sheet.
                        let next = text[span.end..]
                            .strip_prefix(['.', '!', '?'])
                            .and_then(|rest| rest.split_whitespace().next());
                        let leads_on = next.is_some_and(|next| {
                            scan::has_hangul(next)
                                && Noun::of(korean::particle(next).map_or(next, |(_, stem)| stem))
                                    .is_some_and(|noun| !noun.is_control())
                        });
                        taken.push(span.start..span.end + usize::from(leads_on));
                    }
                }
            }
        }
        let mut spans = taken.split_off(quoted);
        spans.sort_by_key(|span| span.start);
        spans
    }
}

pub fn bracket(text: &str, spans: impl Iterator<Item = Range<usize>>) -> String {
    let (mut marked, mut done) = (String::new(), 0);
    for span in spans {
        marked.extend([&text[done..span.start], "⟦", &text[span.clone()], "⟧"]);
        done = span.end;
    }
    marked + &text[done..]
}

/// The last of the words without its particle, if they are the phrase or, when not exact, the phrase gone wrong.
fn ending_of<'t>(words: &[&'t str], phrase: &[&str], is_exact: bool) -> Option<&'t str> {
    let (last, own_last) = (bare(words.last()?), *phrase.last()?);
    let has_particle = last.strip_prefix(own_last).is_some_and(|rest| {
        Particle::of(bare(rest).trim_start_matches(['.', '!', '?'])).is_some()
            || rest.ends_with(['는', '고']) && rest.contains('라')
    });
    let last = if has_particle { &last[..own_last.len()] } else { last };
    let written = words[..words.len() - 1].iter().chain([&last]);
    let mut differing = written.zip(phrase).enumerate().filter(|(_, (word, own))| word != own);
    match (differing.next(), is_exact) {
        (None, true) => Some(last),
        (Some((at, (word, own))), false) if differing.next().is_none() && phrase.len() >= 3 => {
            let is_a_number = |word: &str| word.contains(|letter: char| letter.is_ascii_digit());
            let is_inside = at > 0 && at + 1 < phrase.len() && phrase.len() >= 4;
            (is_inside || is_a_number(word) && is_a_number(own)).then_some(last)
        }
        _ => None,
    }
}

/// The words on both sides are the sentence's own. Otherwise the page may have only a part of what is meant.
fn stands_apart(text: &str, span: &Range<usize>) -> bool {
    let (before, copy, after) = (text[..span.start].trim_end(), &text[span.clone()], &text[span.end..]);
    let previous = before.rsplit(' ').next().unwrap_or_default();
    let is_korean_lead = || {
        korean::particle(previous).is_some()
            || Noun::at_end(previous).is_some()
            || Word::Field.ends(previous)
            || korean::ends_in_side(previous)
            || previous.ends_with(['고', '며'])
    };
    let starts = !previous.ends_with(char::is_alphanumeric)
        || previous.bytes().all(|letter| letter.is_ascii_lowercase()) && !copy.starts_with(char::is_lowercase)
        || previous == before && (Noun::of(previous).is_some() || Mark::of(previous).is_some())
        || Noun::of(previous).is_some()
        || Verb::of(previous).is_some()
        || scan::has_hangul(previous) && is_korean_lead();
    let next = after.trim_start_matches(['.', '!', '?']).trim_start();
    let is_grammar = Noun::at_start(next).is_some()
        || Function::at_start(next).is_some()
        || Verb::at_start(next).is_some_and(|(verb, _)| verb.outcome.is_some())
        || next.starts_with("still ");
    let is_korean_tail = || {
        let word = next.split(' ').next().unwrap_or_default();
        let stem = korean::particle(word).map_or(word, |(_, stem)| stem);
        !after.starts_with(' ') || Noun::of(stem).is_some() || korean::ends_in_verb(bare(word))
    };
    let ends = !next.starts_with(char::is_alphanumeric)
        || after.starts_with('.')
        || is_grammar && !scan::is_capitalised(next)
        || scan::has_hangul(next) && is_korean_tail();
    // Grammar such as "next page" or 검색 결과 is no label just because the page uses it too.
    let is_only_grammar = !copy.starts_with(char::is_uppercase)
        && copy.split(' ').all(|word| Noun::of(word).is_some() || Verb::of(word).is_some() || Mark::of(word).is_some());
    starts && ends && !is_only_grammar && copy.contains(char::is_alphanumeric)
}
