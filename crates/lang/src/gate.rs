//! What a plan from anywhere but the grammar must pass. It may use only the sheet's own texts and numbers, and its
//! claims go through the audit that the grammar's do.

mod own_words;

use rowcall_core::text::{is_in_a_word, tidy};
use rowcall_core::{Action, Case, Check, Claim, Item, Occasion, Predicate, Reading, Step, Target, Value};

use crate::audit::{Rigour, audit};
use crate::scan;
use crate::words::{Cardinal, Meaning};

/// The steps or checks that one sentence may come to.
pub const MOST_PIECES: usize = 12;

pub struct Gate<'a> {
    pub case: &'a Case,
    /// What a tester said in correcting the case. It counts as the sheet's words.
    pub told: Option<&'a str>,
}

impl Gate<'_> {
    /// The actions that may stand for a step, and how far they are trusted.
    pub fn admit_actions(&self, step: &Step, actions: &[Action]) -> Option<Occasion> {
        // What is typed never comes from the expected result, or the case would put there what it then looks for.
        let given = self.texts([&self.case.precondition, &self.case.steps, &self.case.data]);
        let is_given = |text: &str| given.iter().any(|line| holds(line, text));
        let has_own_texts = actions.iter().all(|action| typed_by(action).is_none_or(is_given));
        if !has_own_texts || !(1..=MOST_PIECES).contains(&actions.len()) {
            return None;
        }
        Some(match self.told {
            Some(_) => Occasion::Correction,
            None if own_words::are_of(&step.source.text, actions) => Occasion::Reading,
            None => Occasion::Guess,
        })
    }

    /// The checks that may stand for what is unread in a clause. Each comes with the words that it says it checks.
    pub fn admit_checks(&self, clause: &[Claim], checks: Vec<(String, Check)>) -> Option<Vec<Check>> {
        let (case, sentence) = (self.case, &clause.first()?.source.text);
        let sheet = self.texts([&case.precondition, &case.steps, &case.data, &case.expected]);
        let own: Vec<&str> = [sentence.as_str()].into_iter().chain(self.told).collect();
        let is_sound = |(words, check): &(String, Check)| {
            let mut texts = names(&check.subject).chain(expected_by(&check.predicate));
            own.iter().any(|line| holds(line, words))
                && texts.all(|text| sheet.iter().any(|line| holds(line, text)))
                && counted_by(&check.predicate).is_none_or(|count| own.iter().any(|line| states(line, count)))
        };
        if !checks.iter().all(is_sound) || !(1..=MOST_PIECES).contains(&checks.len()) {
            return None;
        }
        let checks: Vec<Check> = checks.into_iter().map(|(_, check)| with_quotes_of(&own, check)).collect();
        let read = clause.iter().filter(|claim| claim.check().is_some()).cloned();
        let added =
            checks.iter().map(|check| Claim { reading: Reading::Check(check.clone().into()), ..clause[0].clone() });
        let is_whole = || audit(read.chain(added).collect(), Rigour::Usual).iter().all(|claim| claim.check().is_some());
        (self.told.is_some() || is_whole()).then_some(checks)
    }

    fn texts<'t, const N: usize>(&'t self, cells: [&'t Vec<Item>; N]) -> Vec<&'t str> {
        cells.into_iter().flatten().map(|item| item.text.as_str()).chain(self.told).collect()
    }
}

fn names(target: &Target) -> impl Iterator<Item = &str> {
    target.places().flat_map(Target::spellings)
}

fn typed_by(action: &Action) -> Option<&str> {
    match action {
        Action::Open(address) => address.as_deref(),
        _ => action.value()?.literal(),
    }
}

fn expected_by(predicate: &Predicate) -> Option<&str> {
    use Predicate::{Ends, Is, Says, Starts};
    if let Says(value) | Is(value) | Starts(value) | Ends(value) = predicate { value.literal() } else { None }
}

/// "None" needs no figure.
fn counted_by(predicate: &Predicate) -> Option<u32> {
    match predicate {
        Predicate::Count(_, count) | Predicate::Total(count) => Some(*count).filter(|count| *count > 0),
        _ => None,
    }
}

fn states(line: &str, number: u32) -> bool {
    let figures = line.replace(',', "");
    figures.split(|letter: char| !letter.is_ascii_digit()).any(|figure| figure.parse() == Ok(number))
        || scan::words(line).any(|word| Cardinal::at_start(word).is_some_and(|(found, _)| found.0 == number))
}

/// As whole words: "active" is not in "inactive", nor 활성 in 비활성, nor 5 in -5. A Korean word may go on with a particle.
fn holds(line: &str, text: &str) -> bool {
    let (line, text) = (tidy(line).to_lowercase(), tidy(text).to_lowercase());
    !text.is_empty()
        && line.match_indices(&text).any(|(at, _)| {
            let is_cut_before = line[..at].ends_with(is_in_a_word) && text.starts_with(is_in_a_word)
                || line[..at].ends_with(['-', '.']) && text.starts_with(|letter: char| letter.is_ascii_digit());
            let is_cut_after =
                line[at + text.len()..].starts_with(scan::lengthens_a_word) && text.ends_with(scan::lengthens_a_word);
            !is_cut_before && !is_cut_after
        })
}

/// Copy that the sheet quotes must match to the letter, whoever read the sentence.
fn with_quotes_of(lines: &[&str], mut check: Check) -> Check {
    let lines: Vec<String> = lines.iter().map(|line| tidy(line)).collect();
    let quote = |text: &str| {
        let mut quotes = lines.iter().flat_map(|line| scan::quotes(line)).map(|quote| quote.inside);
        quotes.find(|quote| quote.to_lowercase() == tidy(text).to_lowercase()).map(str::to_owned)
    };
    if let Some(name) = check.subject.name.as_deref().and_then(quote) {
        (check.subject.name, check.subject.quoted) = (Some(name), true);
    }
    if let Predicate::Says(value) | Predicate::Is(value) = &mut check.predicate
        && let Some(copy) = value.literal().and_then(quote)
    {
        *value = Value::Quoted(copy);
    }
    check
}
