//! Every word is accounted for: a second pair of eyes on the grammar, which compares a clause with its checks.
//!
//! A quote, a number, a name, a state or a negation that the clause has and no check does makes the clause unread.

use rowcall_core::text::contents;
use rowcall_core::{Check, Claim, Kind, Pick, Predicate, Reading, Target, Timing};

use crate::words::{Adverb, Cardinal, Fit, Function, Mark, Meaning, Noun, Outcome, Verb, Word};
use crate::{korean, scan};

/// How much of a clause may go unchecked as a mere description.
#[derive(Clone, Copy, PartialEq)]
pub enum Rigour {
    Usual,
    /// The clause was cut up by the page's words, and a Korean word left beside them may be a value.
    Strict,
}

pub fn audit(claims: Vec<Claim>, rigour: Rigour) -> Vec<Claim> {
    let clauses = claims.chunk_by(|a, b| a.source == b.source);
    let audited = clauses.flat_map(|clause| {
        let checks: Vec<&Check> = clause.iter().filter_map(Claim::check).collect();
        let is_read =
            !checks.is_empty() && clause.iter().all(|claim| claim.check().is_some() || claim.reading == Reading::Note);
        // A note or a detail line of the same cell may have taken a word up.
        let cell = claims.iter().filter(|claim| claim.source.cell == clause[0].source.cell).filter_map(Claim::check);
        let account =
            Account { checks, words: cell.map(words_of).collect::<String>().to_lowercase().replace([' ', ','], "") };
        match account.first_dropped(&clause[0].source.text, rigour).filter(|_| is_read) {
            Some(word) => vec![Claim { reading: Reading::Unread(word.to_owned()), ..clause[clause.len() - 1].clone() }],
            None => clause.to_vec(),
        }
    });
    audited.collect()
}

struct Account<'c> {
    checks: Vec<&'c Check>,
    /// All their names, values and numbers, run together in lower case.
    words: String,
}

fn words_of(check: &Check) -> String {
    fn names(target: &Target) -> String {
        let position = match target.pick {
            Some(Pick::Nth(position)) => position.to_string(),
            _ => String::new(),
        };
        let around = target.within.iter().chain(&target.near).map(|place| names(place));
        target.spellings().map(str::to_owned).chain(around).chain([position]).collect::<Vec<_>>().join("|")
    }
    format!("{}|{}", names(&check.subject), contents(&check.predicate))
}

impl Account<'_> {
    fn first_dropped<'t>(&self, clause: &'t str, rigour: Rigour) -> Option<&'t str> {
        let mut words = scan::words(clause);
        words.find(|word| self.drops(clause, word, rigour))
    }

    fn has(&self, text: &str) -> bool {
        self.words.contains(&text.to_lowercase().replace([' ', ','], ""))
    }

    fn any(&self, test: impl Fn(&Check) -> bool) -> bool {
        self.checks.iter().any(|check| test(check))
    }

    fn drops(&self, clause: &str, word: &str, rigour: Rigour) -> bool {
        let (before, here) = (scan::upto(clause, word), scan::from(clause, word));
        let is_first = before.is_empty();
        let has_a_past = self.is_an_old_value(before, here);
        // A parenthesis is a note, unless it is the end of a name: Gala (copy) is listed.
        if let Some(aside) = scan::asides(word).next().filter(|aside| aside.before.is_empty()) {
            let ends_a_name = scan::words(before).last().is_some_and(scan::is_capitalised)
                && Function::at_start(scan::past(clause, word)).is_some();
            return ends_a_name && aside.inside.chars().all(char::is_alphabetic) && !self.has(aside.inside);
        }
        if let Some(quote) = scan::quotes(word).next() {
            let mut parts = quote.inside.split([' ', ',', '>', '/', ':']).map(|part| part.trim_end_matches('.'));
            return !has_a_past && !parts.all(|part| self.has(part));
        }
        let bare = scan::split_aside(word.trim_end_matches(['.', '?'])).0.trim_end_matches("'s");
        let stem = korean::particle(bare).map_or(bare, |(_, stem)| stem);
        let numbers_a_step = scan::last_word(before).eq_ignore_ascii_case("step") && scan::is_figure(stem);
        if self.has(stem)
            || numbers_a_step
            || Mark::at_start(here).is_some()
            || !stem.contains(char::is_alphanumeric) && stem != "="
        {
            return false;
        }
        if let Some(state) = state_named(stem) {
            return !self.any(|check| is_about(state, check));
        }
        match () {
            () if Cardinal::of(stem).is_some() && stem.is_ascii() && !here.to_lowercase().starts_with("one of") => {
                is_first && !self.accounts_for_a_count()
            }
            () if stem == "=" => !self.any(|check| matches!(check.predicate, Predicate::Is(_) | Predicate::Total(_))),
            () if stem.contains(|letter: char| letter.is_ascii_digit()) => {
                let mut numbers =
                    stem.split(|letter: char| !letter.is_ascii_digit()).filter(|number| !number.is_empty());
                let is_a_sum = |number: &str| number == self.checks.len().to_string();
                self.checks.iter().all(|check| is_about_words(check))
                    && !has_a_past
                    && !numbers.all(|number| self.has(number) || is_a_sum(number))
            }
            () if is_grammar(here, stem) => false,
            () if scan::is_capitalised(stem) => !is_first && !has_a_past,
            () => {
                let is_a_verb = Verb::table().prefixes(bare, Fit::Affix).next().is_some()
                    || korean::ends_in_verb(bare)
                    || korean::ends_in_side(stem);
                rigour == Rigour::Strict && scan::has_hangul(stem) && stem == bare && !is_a_verb
            }
        }
    }

    /// What something changes from is not checked again.
    fn is_an_old_value(&self, before: &str, here: &str) -> bool {
        let may_be_old = scan::words(before).any(|word| matches!(word, "from" | "of"))
            || scan::words(here).any(|word| scan::is_arrow(word) || word.ends_with("에서") || word == "대신")
            || self.any(|check| {
                check.subject.kind.is_some_and(|kind| !matches!(kind, Kind::Row | Kind::Dialog))
                    && check.timing == Timing::Becomes
            });
        may_be_old
            && self.any(|check| check.timing != Timing::Plain || matches!(check.predicate, Predicate::Moves { .. }))
    }

    /// Whether some check can have taken up a number word that opens the clause.
    fn accounts_for_a_count(&self) -> bool {
        self.any(|check| {
            matches!(
                check.predicate,
                Predicate::Count(..) | Predicate::Total(_) | Predicate::Gone | Predicate::State(_)
            ) || check.subject.pick.is_some()
                || check.subject.kind == Some(Kind::Dialog)
        })
    }
}

fn is_grammar(here: &str, stem: &str) -> bool {
    Noun::at_start(here).is_some()
        || Noun::at_end(stem).is_some()
        || Verb::at_start(here).is_some()
        || Word::at_start(here).is_some()
        || Word::of(stem).is_some()
        || Adverb::at_start(here).is_some()
        || Function::at_start(here).is_some()
}

fn state_named(word: &str) -> Option<Outcome> {
    use Outcome::{Collapse, Deselect, Disable, Editable, Enable, ReadOnly, Select};
    if matches!(word, "ON" | "OFF" | "off") {
        return Some(Select);
    }
    let is_a_participle = |verb: &Verb| (verb.base != word || verb.act.is_none()) && verb.base != "mark";
    let verb = Verb::of(word).filter(|_| !scan::is_capitalised(word) && word.is_ascii()).filter(is_a_participle)?;
    verb.outcome
        .filter(|outcome| matches!(outcome, Collapse | Deselect | Disable | Editable | Enable | ReadOnly | Select))
}

fn is_about(state: Outcome, check: &Check) -> bool {
    match check.predicate {
        Predicate::State(_) | Predicate::OnPage(_) => true,
        Predicate::Is(_) | Predicate::Empty => matches!(state, Outcome::Select | Outcome::Deselect),
        _ => false,
    }
}

fn is_about_words(check: &Check) -> bool {
    matches!(
        check.predicate,
        Predicate::Shown | Predicate::Says(_) | Predicate::Is(_) | Predicate::Count(..) | Predicate::Total(_)
    )
}
