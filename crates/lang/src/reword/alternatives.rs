//! "Open or Reopened" is one value to the grammars, and a choice of two to the judge.

use rowcall_core::text::contents;
use rowcall_core::{Predicate, Reading, Value};

use crate::scan;
use crate::words::{Meaning, Verb, Word};

/// Joins the alternatives within the brackets that the grammars leave alone.
const OR: char = '∣';

/// The statement with the values around its "or" in one piece.
pub fn join(text: &str) -> Option<String> {
    let or = scan::words(text).find(|word| Word::Or.is(word))?;
    let (first, second) = (scan::last_word(scan::upto(text, or)), scan::first_word(scan::past(text, or)));
    let (head, tail) = (scan::upto(text, first), scan::past(text, second));
    let (second, ending) = match scan::quotes(second).next() {
        Some(quote) if quote.before.is_empty() => (quote.inside, quote.after),
        _ if scan::is_capitalised(second) => (second, ""),
        _ => return None,
    };
    let head = head.strip_suffix(" either").unwrap_or(head);
    let follows_its_verb = matches!(scan::last_word(head), "is" | "are" | "be" | "status")
        || Verb::of(scan::last_word(head)).is_some_and(|verb| matches!(verb.base, "show" | "read" | "say"));
    let is_a_value = match scan::has_hangul(head) {
        true => {
            scan::unquote(first).is_some() && Word::Negation.after(tail).is_none() && !tail.contains(['않', '없', '미'])
        }
        false => follows_its_verb && tail.is_empty() && (scan::is_capitalised(first) || scan::unquote(first).is_some()),
    };
    is_a_value.then(|| format!("{head} ⟦{}{OR}{second}⟧{ending} {tail}", scan::unquoted(first)).trim_end().to_owned())
}

pub fn with_alternatives(reading: Reading) -> Reading {
    let mut check = match reading {
        Reading::Check(check) => check,
        Reading::Unread(words) if words.contains(OR) => return Reading::Unread("or".to_owned()),
        other => return other,
    };
    if let Predicate::Is(value) | Predicate::Says(value) = &check.predicate
        && let Some(text) = value.literal().filter(|text| text.contains(OR))
    {
        check.predicate = Predicate::OneOf(text.split(OR).map(|one| Value::Text(one.to_owned())).collect());
    }
    // The grammar took the alternatives for a name, which no page has.
    let is_lost = contents(&check).contains(OR);
    if is_lost { Reading::Unread("or".to_owned()) } else { Reading::Check(check) }
}
