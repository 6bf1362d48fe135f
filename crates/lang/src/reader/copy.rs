//! Korean copy that stands in a sentence without quotes: 저장되었습니다. 문구 노출.
//!
//! It is put in brackets of its own, so that the grammar leaves its words alone, and checked as loosely as any words.

use rowcall_core::{Kind, Predicate, Reading, Value};

use crate::clause::Clause;
use crate::words::{Fit, Meaning, Noun, Outcome, Particle, Word};
use crate::{korean, scan};

pub(super) const OPEN: char = '⟦';
pub(super) const CLOSE: char = '⟧';

pub fn bracket(text: &str) -> String {
    match scan::words(text).take(LONGEST).find_map(|word| ending_at(text, word)) {
        Some(copy) => {
            let (start, end) = (text.len() - scan::from(text, copy).len(), scan::through(text, copy).len());
            format!("{}{OPEN}{copy}{CLOSE}{}", &text[..start], bracket(&text[end..]))
        }
        None => text.to_owned(),
    }
}

/// In words.
const LONGEST: usize = 30;

pub fn unbracket(text: &str) -> String {
    text.replace([OPEN, CLOSE], "")
}

/// The reading of words that may hold bracketed copy, which the tester never said was exact.
pub fn loosen(mut reading: Reading, text: &str) -> Reading {
    match &mut reading {
        Reading::Unread(words) => *words = unbracket(words),
        Reading::Check(check) => {
            if let Predicate::Says(value) | Predicate::Is(value) = &mut check.predicate
                && let Some(copy) = value.literal().filter(|copy| text.contains(&format!("{OPEN}{copy}{CLOSE}")))
            {
                *value = Value::Text(copy.to_owned());
            }
        }
        _ => {}
    }
    reading
}

/// The copy whose last word this is, if what follows says that it is shown.
fn ending_at<'a>(text: &'a str, word: &'a str) -> Option<&'a str> {
    let last = ["라는", "라고", "가", "이"].iter().find_map(|quoting| word.strip_suffix(quoting)).unwrap_or(word);
    let ends = |ending: Word| ending.before_as(last.trim_end_matches(['.', '!', '?']), Fit::Affix).is_some();
    let (head, tail) = (scan::through(text, last), scan::past(text, word));
    let tail = ["라고 ", "라는 ", "하고 ", "가 "].iter().find_map(|quoting| tail.strip_prefix(quoting)).unwrap_or(tail);
    if !ends(Word::CopyEnding) && !ends(Word::PoliteEnding) {
        return None;
    }
    let tail = crate::sentences::body(crate::sentences::split(tail).first()?).0;
    let tail =
        scan::around(tail, |word| matches!(word, "," | "-") || scan::is_arrow(word)).map_or(tail, |(own, _)| own);
    // In a sheet that is polite throughout, the first sentence is the tester's own.
    let is_own = last == word && !ends(Word::CopyEnding) && Word::PoliteEnding.before_as(tail, Fit::Affix).is_some();
    let copy = without_lead(head);
    // In a list of messages, the last one's verb serves them all.
    if let Some(others) = scan::past(text, word).strip_prefix(", ").filter(|_| last == word && !scan::has_quote(copy)) {
        return scan::words(others).take(LONGEST).any(|next| ending_at(others, next).is_some()).then_some(copy);
    }
    (!is_own && shows(korean::clauses(tail).first()?) && scan::quotes(copy).next().is_none()).then_some(copy)
}

/// 노출, 문구 확인, 토스트가 뜬다: nothing is named but what carries the copy.
fn shows(clause: &Clause) -> bool {
    let carries = |text| {
        let carrier = Noun::of(text).filter(|noun| !noun.is_control() && *noun != Noun::Ui(Kind::List));
        carrier.is_some() || scan::words(text).all(|word| Word::Generic.is(word) || Noun::Copy.is(word))
    };
    let is_seen = matches!(clause.outcome, Some(Outcome::Show | Outcome::Appear | Outcome::Open | Outcome::Hide));
    (is_seen || clause.verb.is_empty()) && clause.parts.first().is_none_or(|part| carries(part.text))
}

/// Without the earlier clauses, and the place where the copy shows.
fn without_lead(head: &str) -> &str {
    let is_a_thing = |text: &str| Noun::at_end(text).is_some() || korean::ends_in_side(text);
    let names_a_thing = |clause: &Clause| clause.parts.iter().any(|part| is_a_thing(part.text));
    let head = crate::sentences::split(head)
        .into_iter()
        .rev()
        .skip(1)
        .find(|sentence| sentence.ends_with(';') || !crate::claims::is_sentence(sentence.trim_end_matches('.')))
        .map_or(head, |own| scan::past(head, own));
    let ends_a_result = |mark: &&str| {
        let before = scan::upto(head, mark);
        (matches!(*mark, "," | "-") || scan::is_arrow(mark))
            && (Noun::at_end(before).is_some()
                || crate::words::Verb::at_end(before).is_some_and(|(verb, _)| verb.outcome.is_some())
                || before.is_empty())
    };
    let head = scan::words(head).filter(ends_a_result).last().map_or(head, |mark| scan::past(head, mark));
    let clauses = korean::clauses(head);
    let own = clauses.windows(2).rfind(|pair| {
        pair[0].outcome.is_some() && names_a_thing(&pair[0])
            || pair[0].outcome == Some(Outcome::Open) && pair[0].text.ends_with('고')
            || pair[0].negated && pair[0].act.is_some() && pair[0].parts.is_empty()
            || pair[0].link == crate::clause::Link::When && pair[0].act.is_some()
    });
    let head = own.map_or(head, |pair| scan::from(head, pair[1].text));
    let place = scan::words(head).take(8).filter(|word| {
        (*word == ":" || korean::ends_in_side(word)) && is_a_thing(scan::upto(head, word))
            || korean::particle(word)
                .is_some_and(|(particle, stem)| particle == Particle::At && is_a_thing(scan::through(head, stem)))
    });
    place.last().map_or(head, |word| scan::past(head, word))
}
