//! Claims that give only the edge of a value or a limit to it: "starts with TH-", "between $100 and $250", 5만원 이하.

use rowcall_core::{Comparison, Kind, Predicate, Target, Timing, Value};

use super::Claimer;
use crate::clause::{Read, Role, unread};
use crate::words::{Meaning, Outcome, Word};
use crate::{scan, values};

impl Claimer<'_, '_> {
    /// False unless the clause says how a value begins or ends. A list begins with a row, which `order` reads.
    pub(super) fn edge(&mut self, outcome: Outcome) -> Read<bool> {
        let [field, text] = self.clause.parts[..] else { return Ok(false) };
        let (field, is_given) = (self.clause.phrase(field), matches!(text.role, Role::With | Role::To | Role::At));
        if !matches!(outcome, Outcome::Start | Outcome::End) || !is_given || field.is(Kind::List) || field.is_record() {
            return Ok(false);
        }
        let text = self.clause.phrase(text);
        if !text.quoted && text.text.contains(' ') {
            return unread(text.text);
        }
        let is_download = Word::FileName.is(field.name) || field.is(Kind::File);
        let subjects = match self.every_cell(&field)? {
            Some(column) => vec![column],
            None if is_download => vec![Target::of(Kind::File)],
            None => self.subjects(&field.itself())?,
        };
        let edge = if outcome == Outcome::Start { Predicate::Starts } else { Predicate::Ends };
        self.clause.parts.clear();
        self.timing = Timing::Plain;
        subjects.into_iter().for_each(|subject| self.assert(subject, edge(values::spelled(&text))));
        Ok(true)
    }
}

/// The limit that the words set to a number or a date.
pub(super) fn bound(text: &str) -> Option<Predicate> {
    let figure =
        |text: &str| (scan::is_figure(text) && !text.contains([' ', '만', '천'])).then(|| Value::Text(text.to_owned()));
    let between = |(low, high): (&str, &str)| Some(Predicate::Between(figure(low.trim())?, figure(high.trim())?));
    let range = text.strip_prefix("between ").and_then(|range| range.split_once(" and "));
    let range = range
        .or(text.strip_suffix(" 이하").and_then(|range| range.split_once(" 이상")))
        .or(text.strip_suffix(" 사이").and_then(|range| range.split_once('~')));
    let relations = [
        (Word::Before, Comparison::FewerThan),
        (Word::After, Comparison::MoreThan),
        (Word::NotBefore, Comparison::AtLeast),
        (Word::NotAfter, Comparison::AtMost),
    ];
    let related = || {
        relations.into_iter().find_map(|(word, comparison)| {
            Some(Predicate::Compares(comparison, figure(word.after(text).or(word.before(text))?)?))
        })
    };
    let compared = || {
        let (comparison, rest) = Comparison::at_start(text)
            .or(Comparison::at_end(text))
            .filter(|(comparison, _)| *comparison != Comparison::Exactly)?;
        Some(Predicate::Compares(comparison, figure(rest)?))
    };
    range.and_then(between).or_else(compared).or_else(related)
}
