//! Reads the run of auxiliaries and adverbs that leads up to an English verb.

use super::verb::{is_adverb, is_also_a_noun, is_participle};
use crate::clause::Clause;
use crate::scan;
use crate::words::{Adverb, Form, Function, Meaning, Outcome, Verb, Word};

/// Reads the auxiliaries, adverbs and verb at the start of the text into the clause, and returns what follows.
pub fn verb_group<'a>(text: &'a str, clause: &mut Clause<'a>) -> &'a str {
    use Function::{Be, BeNot, Can, Cannot, Have, Modal, ModalNot, Not};
    let (mut rest, mut copula) = (text, None);
    loop {
        let is_label = rest.len() < text.len() && scan::is_capitalised(rest);
        let words = [ModalNot, Modal, Cannot, Can, BeNot, Be, Not, Have].into_iter();
        let mut found = words.filter_map(|word| Some((word, word.after(rest)?)));
        if is_label {
            break;
        } else if let Some((word, after)) = found.find(|(word, after)| *word != Have || is_participle(after)) {
            clause.negated ^= matches!(word, ModalNot | Cannot | BeNot | Not);
            clause.able |= matches!(word, Can | Cannot);
            if scan::upto(rest, after).eq_ignore_ascii_case("no longer") {
                clause.adverbs.push(Adverb::NoMore);
            }
            copula = match word {
                Be | BeNot => Some(scan::upto(rest, after)),
                Not => copula,
                _ => None,
            };
            rest = after;
        } else if let Some((adverb, after)) = Adverb::at_start(rest).filter(|(_, after)| !after.is_empty()) {
            clause.adverbs.push(adverb);
            rest = after;
        } else {
            break;
        }
    }
    clause.describes |= copula.is_some() || clause.able;
    if let (Some(copula), Some(after)) = (copula, Word::There.after(rest).filter(|_| is_adverb(rest)))
        && (after.is_empty()
            || after.starts_with(',')
            || Function::at_start(after).is_some()
            || Adverb::of(after).is_some())
    {
        (clause.verb, clause.outcome) =
            (copula, Some(if rest.starts_with("left") { Outcome::List } else { Outcome::Show }));
        return after;
    }
    let is_value = rest.len() < text.len() && scan::is_capitalised(rest) && copula.is_some();
    match (Verb::at_start(rest).filter(|_| !is_value), copula) {
        (Some((verb, after)), _) if copula.is_none() || fits_after_be(verb, rest, after) => {
            (clause.verb, clause.act, clause.outcome) = (scan::upto(rest, after), verb.act, verb.outcome);
            clause.lasting = copula.is_some()
                && verb.form == Form::Base
                && !matches!(verb.outcome, Some(Outcome::Become | Outcome::Add));
            linked_state(after, clause).unwrap_or(after)
        }
        (_, Some(copula)) if !is_unknown_participle(rest) => {
            (clause.verb, clause.outcome) = (copula, Some(Outcome::Be));
            rest
        }
        _ => {
            clause.verb = scan::words(rest).next().unwrap_or(text);
            scan::past(text, clause.verb)
        }
    }
}

/// "is open" has a verb, while "is post office" and "is record 5" have a value.
fn fits_after_be(verb: Verb, text: &str, after: &str) -> bool {
    let is_complete = after.is_empty() || Function::at_start(after).is_some() || Adverb::at_start(after).is_some();
    matches!(verb.form, Form::Past | Form::Gerund)
        || (verb.form == Form::Base
            && is_complete
            && (after.is_empty()
                || !is_also_a_noun(text)
                || verb.outcome.is_some() && Function::To.after(after).or(Function::From.after(after)).is_some()))
}

fn is_unknown_participle(text: &str) -> bool {
    scan::words(text).next().is_some_and(|word| {
        word.len() > 4 && word.ends_with("ed") && word.bytes().all(|letter| letter.is_ascii_lowercase())
    })
}

/// In "remains visible" and "becomes enabled", the second word is the verb and the first says when.
fn linked_state<'a>(text: &'a str, clause: &mut Clause<'a>) -> Option<&'a str> {
    let adverb = match clause.outcome? {
        Outcome::Stay => Adverb::Still,
        Outcome::Become => Adverb::Now,
        Outcome::Appear | Outcome::Show | Outcome::Work | Outcome::Filter => Adverb::Filler,
        _ => return None,
    };
    let state = text.strip_prefix("to be ").or(text.strip_prefix("to ").filter(|rest| {
        clause.verb.starts_with("continu")
            || Verb::at_start(rest)
                .is_some_and(|(verb, _)| verb.form == Form::Base && matches!(verb.base, "show" | "display" | "include"))
    }));
    let text = state.or(text.strip_prefix("as ").filter(|_| adverb == Adverb::Filler)).unwrap_or(text);
    let (verb, rest) = Verb::at_start(text).filter(|(verb, _)| verb.outcome.is_some() && is_adverb(text))?;
    let is_complete = rest.is_empty() || Function::at_start(rest).is_some() || Adverb::at_start(rest).is_some();
    if state.is_none() && (!is_complete || is_also_a_noun(text) || verb.form == Form::Finite) {
        return None;
    }
    clause.adverbs.push(adverb);
    (clause.verb, clause.act, clause.outcome) = (scan::upto(text, rest), verb.act, verb.outcome);
    Some(rest)
}
