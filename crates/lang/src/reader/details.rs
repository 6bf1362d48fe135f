//! Tells the content that an expected result lists, after a colon or on lines of its own, from further claims.

use rowcall_core::{Kind, Language};

use crate::clause::{self, Clause, Mood, Role};
use crate::phrase::Amount;
use crate::words::{Adverb, Mark, Meaning, Noun, Outcome, Verb, Word};
use crate::{claims, reword, scan, sentences, values};

/// The content that follows a colon or a dash on the same line.
pub(super) fn inline_detail(text: &str) -> (&str, Option<&str>) {
    let ends_sentence = |word: &&str| {
        *word == "-"
            && !reword::is_statement(scan::past(text, word))
            && (scan::upto(text, word).ends_with('.')
                || Noun::at_end(scan::upto(text, word)).is_some() && scan::upto(text, word).ends_with('s')
                || crate::korean::ends_in_verb(scan::upto(text, word)) && scan::has_hangul(text)
                || ends_in(scan::upto(text, word), &[Outcome::Show, Outcome::List, Outcome::Stay])
                    && (Amount::at_start(text).is_some()
                        || Mark::Only.after(text).and_then(Amount::at_start).is_some()))
    };
    // In 목록에 규정:출장 노출 the colon is part of a name.
    let is_in_a_name = |colon: &str| {
        let (head, rest) = (scan::upto(text, colon), scan::past(text, colon));
        head.len() + 1 + rest.len() == text.len()
            && rest.starts_with(char::is_alphanumeric)
            && head.contains(' ')
            && !values::is_field_name(head)
            && Noun::at_end(head).is_none()
            && Verb::at_end(head).is_none()
            || head.len() + 1 + rest.len() == text.len()
                && scan::words(rest).nth(1).is_some()
                && crate::korean::clauses(rest).last().is_some_and(|clause| clause.outcome == Some(Outcome::Show))
    };
    let Some(mark) = scan::words(text).find(|word| *word == ":" && !is_in_a_name(word) || ends_sentence(word)) else {
        return (text, None);
    };
    let (head, detail) = (scan::upto(text, mark), scan::past(text, mark));
    let goes_on = scan::quotes(detail).next().is_some_and(|quote| {
        quote.before.is_empty()
            && scan::words(quote.after).next().is_some_and(|next| next.contains(char::is_alphabetic) && next != "and")
    });
    // 상태: 신규 is a field and its value, with no sentence around them.
    let is_a_field = |clause: &Clause| {
        (clause.verb.is_empty() || values::is_field_name(head))
            && clause.phrase(clause::Part::new(Role::Object, head)).noun.is_none()
    };
    if mark == ":"
        && !head.is_empty()
        && scan::words(head).count() <= 3
        && clause::parse(head, Mood::Result).iter().all(is_a_field)
        && !claims::is_sentence(detail)
    {
        return ("", Some(text));
    }
    // In "shows Name: Ann", the key belongs to the content.
    let is_shown = |word: &&str| {
        Verb::of(word).is_some_and(|verb| matches!(verb.outcome, Some(Outcome::Show | Outcome::Contain)))
            && scan::is_capitalised(scan::past(head, word))
    };
    if let Some(verb) = scan::words(head).skip(1).find(is_shown).filter(|_| mark == ":") {
        return (scan::through(head, verb), Some(scan::past(text, verb)));
    }
    if head.is_empty() || goes_on && !ends_in(head, &[Outcome::Refuse]) {
        (text, None)
    } else {
        (
            head,
            Some(detail.strip_suffix('.').filter(|bare| bare.ends_with(['"', '\''])).unwrap_or(detail))
                .filter(|detail| !detail.is_empty()),
        )
    }
}

fn ends_in(text: &str, outcomes: &[Outcome]) -> bool {
    Verb::at_end(text).and_then(|(verb, _)| verb.outcome).is_some_and(|outcome| outcomes.contains(&outcome))
}

/// Divides what follows a colon into the content of the words before it, and the claims that come after.
pub(super) fn content_and_claims<'a>(head: &str, detail: &'a str) -> (Option<&'a str>, Vec<&'a str>) {
    if clause::language_of(detail) == Language::Ko {
        return match detail.strip_suffix('.') {
            _ if is_requirement(detail) && detail.ends_with("다.") => (None, vec![detail]),
            Some(names) if names.contains(", ") && !claims::is_sentence(names) => (Some(names), Vec::new()),
            _ => (Some(detail), Vec::new()),
        };
    }
    let head = sentences::split(head).pop().unwrap_or(head);
    let head = clause::parse(head, Mood::Result).pop();
    // "The form stays open: …" goes on to say how that shows.
    let is_summary = head.as_ref().is_some_and(|head| {
        matches!(head.outcome, Some(Outcome::Refuse | Outcome::Save | Outcome::Vanish))
            || head.outcome == Some(Outcome::Open) && head.has(Adverb::Still)
            || matches!(head.outcome, Some(Outcome::Stay | Outcome::Become))
                && matches!(head.parts[..], [subject, ..] if !head.phrase(subject).is_message())
    });
    let speaks = head.filter(|_| !is_summary).is_some_and(|clause| {
        let mut things = clause.parts.iter().map(|part| clause.phrase(*part));
        clause.outcome == Some(Outcome::Say)
            || things.any(|thing| thing.is_message() || thing.is(Kind::Dialog) || thing.noun == Some(Noun::Copy))
    });
    let mut sentences = sentences::split(detail);
    let is_a_claim = |at: usize, sentence: &str| {
        let is_own = at > 0 || is_summary || sentence.starts_with(char::is_lowercase);
        let follows_quote = at > 0 && scan::unquote(sentences::body(sentences[0]).0).is_some();
        let states = |clause: &Clause| clause.outcome.is_some() && clause.peek(Role::Subject).is_some();
        is_own
            && (!speaks || follows_quote || at > 0 && is_requirement(sentence) && !sentence.contains("should"))
            && clause::parse(sentences::body(sentence).0, Mood::Result).first().is_some_and(states)
    };
    let first_claim = sentences.iter().enumerate().position(|(at, sentence)| is_a_claim(at, sentence));
    let further = sentences.split_off(first_claim.unwrap_or(sentences.len()));
    let content = sentences.last().map(|last| scan::through(detail, last));
    // The full stop after a list of names is the tester's own.
    let unstopped = |content: &'a str| {
        let is_own = |bare: &&str| {
            scan::unquote(bare).is_some() || !speaks && sentences.len() == 1 && !claims::is_empty_state(bare)
        };
        content.strip_suffix('.').filter(is_own).unwrap_or(content)
    };
    (content.map(unstopped), further)
}

/// A detail line that is a claim of its own, and not copy or a value.
pub(super) fn is_requirement(line: &str) -> bool {
    let body = sentences::body(line).0;
    let is_polite = claims::is_sentence(body) && !body.ends_with("야 합니다");
    let is_conjugated = |clause: &Clause| {
        clause.describes
            || !clause.text.ends_with(clause.verb)
            || matches!(clause.outcome, Some(Outcome::Show | Outcome::Enable | Outcome::Disable))
                && clause.verb != "안내"
                && clause.verb != "확인"
    };
    match clause::language_of(body) {
        _ if scan::unquote(body).is_some() || scan::pair(body).is_some() => false,
        Language::Ko => {
            !is_polite
                && clause::parse(body, Mood::Result).last().is_some_and(|clause| {
                    let gives_value = clause.verb.is_empty()
                        && clause.peek(Role::Subject).is_some()
                        && clause.peek(Role::Object).and_then(scan::unquote).is_some();
                    gives_value
                        || clause.outcome.is_some()
                            && !clause.parts.is_empty()
                            && (is_conjugated(clause) || crate::korean::ends_a_result(body))
                })
        }
        Language::En => scan::words(body).any(|word| word == "should") || Word::Showing.ends(body),
    }
}
