//! The last resort for a clause that no grammar reads: if it only lists words of the page, it says that they are there.
//!
//! Every other word must be one that cannot carry a condition: an article, a preposition, a verb of showing, or a noun
//! that says what the words are.

use rowcall_core::{Check, Claim, Kind, Predicate, Reading, Target, Timing, Value};

use crate::clause::Clause;
use crate::words::{Adverb, Function, Mark, Meaning, Noun, Outcome, Verb, Word};
use crate::{korean, scan, sentences};

/// What can be made of the claim's clause. `mark` puts the page's own words in brackets.
pub fn of(claim: &Claim, mark: impl Fn(&str) -> String) -> Option<Vec<Claim>> {
    let checks = checks(&mark(sentences::body(&claim.source.text).0))?;
    Some(checks.into_iter().map(|check| Claim { reading: Reading::Check(Box::new(check)), ..claim.clone() }).collect())
}

fn checks(clause: &str) -> Option<Vec<Check>> {
    let (mut literals, mut place, mut has_verb) = (Vec::new(), None, false);
    let (mut previous, mut is_a_list) = ("", true);
    for word in scan::words(clause) {
        if let Some(quote) = scan::quotes(word).next() {
            let has_only_a_particle = quote.after.is_empty() || korean::particle(word).is_some();
            (quote.before.is_empty() && has_only_a_particle).then_some(())?;
            is_a_list &=
                literals.is_empty() || matches!(previous, "," | "and" | "/") || previous.ends_with(['와', '과']);
            let text = quote.inside.to_owned();
            literals.push(if word.starts_with('⟦') { Value::Text(text) } else { Value::Quoted(text) });
        } else {
            match role(word, previous)? {
                Role::Shows => has_verb = true,
                Role::Place(kind) if place.is_none_or(|known| known == kind) => place = Some(kind),
                Role::Place(_) => return None,
                Role::Idle => {}
            }
        }
        previous = word;
    }
    let place = Target::of(place.unwrap_or(Kind::Area));
    let first = literals.first()?.literal()?.to_owned();
    // In "Ann is listed with "Admin"", the rest belongs to the first.
    let subject = |at: usize| match at {
        1.. if !is_a_list => Target { quoted: true, ..Target::named(&first) },
        _ => place.clone(),
    };
    let check = |(at, value)| Check {
        subject: subject(at),
        predicate: Predicate::Says(value),
        negated: false,
        timing: Timing::Plain,
    };
    (has_verb && (is_a_list || literals.len() == 2)).then(|| literals.into_iter().enumerate().map(check).collect())
}

enum Role {
    Shows,
    Place(Kind),
    Idle,
}

/// Nothing, if the word may say more than that something is there.
fn role(word: &str, previous: &str) -> Option<Role> {
    use Function::{At, Be, Containing, Modal, Named, Of, Saying, To, With};
    let stem = korean::particle(word).filter(|_| !word.ends_with('만')).map_or(word, |(_, stem)| stem);
    let shows =
        |outcome| matches!(outcome, Outcome::Show | Outcome::List | Outcome::Appear | Outcome::Contain | Outcome::Say);
    let only_shows = |clause: &Clause| clause.outcome.is_some_and(shows) && !clause.negated && clause.parts.is_empty();
    let is_a_korean_verb = || matches!(&korean::clauses(word)[..], [clause] if only_shows(clause));
    let is_joint =
        matches!(word, "," | ":" | "/" | "and" | "which" | "that" | "it" | "It" | "together" | "along" | "및")
            || [At, Be, Containing, Modal, Named, Of, Saying, To, With].iter().any(|function| function.is(word))
            || matches!(Mark::of(word), Some(Mark::Article | Mark::Its))
            || matches!(Adverb::of(word), Some(Adverb::Filler | Adverb::Properly))
            || Word::Actor.is(stem)
            || Word::System.is(stem);
    match Noun::of(stem) {
        _ if is_joint => Some(Role::Idle),
        Some(Noun::Ui(
            kind @ (Kind::Dialog | Kind::List | Kind::Menu | Kind::Toast | Kind::Tooltip | Kind::Heading),
        )) => Some(Role::Place(kind)),
        Some(
            Noun::Ui(Kind::Page | Kind::Area | Kind::Card | Kind::Badge | Kind::Message) | Noun::Copy | Noun::Form,
        ) => Some(Role::Idle),
        Some(_) => None,
        None if Verb::of(word).is_some_and(|verb| verb.outcome.is_some_and(shows)) => Some(Role::Shows),
        None if scan::has_hangul(word) && is_a_korean_verb() => Some(Role::Shows),
        None => {
            let is_a_noun = Mark::Article.is(previous)
                && word.bytes().all(|letter| letter.is_ascii_lowercase())
                && !["ed", "ing", "est", "ly"].iter().any(|ending| word.ends_with(ending))
                && Mark::of(word).is_none()
                && crate::words::Ordinal::of(word).is_none()
                && crate::words::Colour::of(word).is_none()
                && rowcall_core::Side::of(word).is_none();
            (is_a_noun || Word::Record.is(stem) || Word::Field.is(stem)).then_some(Role::Idle)
        }
    }
}
