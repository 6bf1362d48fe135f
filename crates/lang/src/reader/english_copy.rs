//! English copy that stands after its carrier without quotes: the message You are enrolled is displayed.

use rowcall_core::Kind;

use super::copy::{CLOSE, OPEN};
use crate::clause::{Mood, is_overlong};
use crate::words::{Adverb, Function, Mark, Meaning, Noun, Word};
use crate::{english, scan, sentences};

pub fn bracket(text: &str) -> String {
    let (mut bracketed, mut rest) = (String::new(), text);
    for sentence in sentences::split(text).into_iter().filter(|sentence| !is_overlong(sentence)) {
        let sentence = sentence.trim_end_matches(['.', ';']);
        let found = scan::words(sentence).find_map(|word| after_carrier(sentence, word));
        if let Some(copy) = found.or_else(|| as_subject(sentence)).filter(|copy| !scan::has_quote(copy)) {
            let here = scan::from(rest, copy);
            bracketed += &format!("{}{OPEN}{copy}{CLOSE}", &rest[..rest.len() - here.len()]);
            rest = &here[copy.len()..];
        }
    }
    bracketed + rest
}

/// The copy that follows this word, if the word begins the name of something that carries copy.
fn after_carrier<'a>(sentence: &'a str, word: &'a str) -> Option<&'a str> {
    use Kind::{ErrorMessage, Heading, Message, SuccessMessage, Toast, Tooltip};
    let lead = scan::upto(sentence, word);
    let (carrier, rest) = Noun::at_start(scan::from(sentence, word))
        .filter(|_| word.is_ascii() && (scan::is_lowercase(word) || lead.is_empty()))?;
    let is_carrier = matches!(carrier, Noun::Ui(ErrorMessage | Heading | Message | SuccessMessage | Toast | Tooltip))
        || carrier == Noun::Copy && word != "line";
    let rest = rest.strip_prefix("as ").unwrap_or(rest);
    let is_korean = rest.starts_with(rowcall_core::text::is_hangul);
    if !is_carrier || !(scan::is_capitalised(rest) || is_korean && carrier == Noun::Ui(Heading) && lead.is_empty()) {
        return None;
    }
    let shown = shown_at(rest);
    let end = scan::words(rest)
        .skip(1)
        .find(|word| Some(word.as_ptr()) == shown.map(str::as_ptr) || ends_copy(rest, word, shown.is_some()));
    let copy = scan::trim(end.map_or(rest, |word| scan::upto(rest, word)));
    let is_subject = lead.is_empty() || Mark::Article.is(lead);
    // "The message Hello is deleted" has a verb of its own, and "Message Center" is a name.
    let opens_a_sentence = Mark::at_start(copy)
        .is_some_and(|(mark, _)| matches!(mark, Mark::Article | Mark::That | Mark::No))
        || Word::Addressing.after(copy).is_some();
    let swallows_verb = is_subject
        && !opens_a_sentence
        && shown.is_none()
        && carrier != Noun::Ui(ErrorMessage)
        && english::has_verb(copy, Mood::Result)
        && english::finite_verb(copy).is_some();
    let is_a_name = !scan::is_lowercase(word) && !scan::words(copy).any(scan::is_lowercase);
    let names_a_thing = Noun::at_end(copy).is_some_and(|(noun, _)| noun.is_control())
        && english::finite_verb(copy).is_none()
        && scan::words(copy).count() < 4;
    (!swallows_verb && !is_a_name && !names_a_thing).then_some(copy)
}

/// "Must be at least 1 should be displayed": a subject with a verb of its own can only be copy.
fn as_subject(sentence: &str) -> Option<&str> {
    let copy = scan::upto(sentence, shown_at(sentence)?);
    let is_auxiliary = |word: &str| Function::Be.is(word) || Function::Modal.is(word) || Function::Cannot.is(word);
    let is_clause = |word: &str| {
        matches!(word, "," | "-" | "that" | "which" | "who" | "whose" | "where")
            || Function::And.is(word)
            || Function::When.is(word)
            || Word::Condition.is(word)
            || Function::Saying.is(word)
            || Noun::of(word).is_some_and(|noun| !noun.is_control())
    };
    let has_auxiliary = scan::words(sentence)
        .find(|word| scan::reaches(word, shown_at(sentence).unwrap_or(sentence)))
        .is_some_and(is_auxiliary);
    let is_check = crate::words::Verb::at_start(copy).is_some_and(|(verb, _)| verb.act.is_some());
    (has_auxiliary
        && scan::is_capitalised(copy)
        && !is_check
        && scan::words(copy).any(is_auxiliary)
        && !scan::words(copy).any(is_clause))
    .then_some(copy)
}

/// The first word of "is displayed", "should not be shown" or "appears".
fn shown_at(text: &str) -> Option<&str> {
    let words: Vec<_> = scan::words(text).collect();
    let verb = words
        .iter()
        .position(|word| scan::is_lowercase(word) && Word::Displayed.after(scan::from(text, word)).is_some())?;
    let is_auxiliary = |word: &&&str| {
        scan::is_lowercase(word)
            && ([Function::Be, Function::BeNot, Function::Modal, Function::ModalNot, Function::Not, Function::Have]
                .iter()
                .any(|kind| kind.is(word))
                || Adverb::of(word).is_some()
                || matches!(**word, "no" | "longer"))
    };
    let first = verb - words[..verb].iter().rev().take_while(is_auxiliary).count();
    (first > 0).then(|| words[first])
}

/// A place or another statement begins at this word.
fn ends_copy(text: &str, word: &str, is_shown_later: bool) -> bool {
    let (copy, here, after) = (scan::upto(text, word), scan::from(text, word), scan::past(text, word));
    let place = scan::around(after, |word| matches!(word, "," | "and")).map_or(after, |(place, _)| place);
    let is_beside = [Function::Below, Function::Above, Function::Near].iter().any(|kind| kind.after(here).is_some())
        && !scan::is_figure(after);
    let is_inside =
        Function::At.after(here).is_some() && Noun::at_end(place).is_some() && scan::words(place).count() < 5;
    let starts_statement = matches!(word, "," | "and" | "but")
        && (copy.contains(' ') || !is_shown_later)
        && (english::has_verb(after, Mood::Result) || scan::has_quote(after) || Noun::at_end(place).is_some());
    word == "-"
        || scan::is_lowercase(word)
            && !is_shown_later
            && (is_beside || is_inside || word == "with" && Noun::at_end(place).is_some())
        || starts_statement && copy.contains(' ')
        || starts_statement && Mark::Article.after(after).is_some()
}
