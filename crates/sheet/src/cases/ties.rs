//! Ties data and expected results to steps, only where the sheet does.
//!
//! Equal counts prove nothing: many authors number their results independently of their steps. So rows and numbers
//! tie only in a table where some case shows that they are meant to, or where nearly every case lines them up.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use rowcall_core::{Case, Item, ItemKind};

use crate::items::pattern;

/// Numbers have two digits, so a numbered step is among the first few hundred items.
const NUMBERED_STEPS: usize = 500;

/// So many cases with one result to each step, for each that has not, are no coincidence.
const HABIT: usize = 5;

/// One `Tie` for each item of the case's lists.
#[derive(Default)]
pub(super) struct Clues {
    pub steps: Vec<Tie>,
    pub data: Vec<Tie>,
    pub expected: Vec<Tie>,
    /// How many of the case's rows hold a step.
    pub step_rows: u32,
    /// The lists come from an export that lines them up.
    pub aligned: bool,
}

/// Kept small, since there is one for nearly every item of the table.
#[derive(Clone, Copy)]
pub(super) struct Tie {
    pub number: Option<u8>,
    pub names_step: bool,
    /// The last step written in or above the item's row, or 0.
    pub beside: u32,
    /// Which of the case's step rows the item is in, from 1, or 0.
    pub step_row: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Numbering {
    /// Results skip numbers, and each is the number of a step.
    Skips,
    /// Results count up to the last step's number.
    Fits,
    Independent,
    Absent,
}

pub(super) fn tie(cases: &mut [Case], clues: &[Clues], numbers_steps: bool) {
    let numberings: Vec<_> = clues.iter().map(numbering).collect();
    let count = |wanted| numberings.iter().filter(|numbering| **numbering == wanted).count();
    let in_step = clues
        .iter()
        .zip(&numberings)
        .filter(|(clues, numbering)| **numbering == Numbering::Fits && clues.expected.len() > 1)
        .count();
    let is_a_habit = in_step >= HABIT && in_step > count(Numbering::Independent) * HABIT;
    let pairs_numbers = count(Numbering::Skips) > count(Numbering::Independent) || is_a_habit;
    let results_by_row = shows_rows(clues, numbers_steps, |clues| &clues.expected);
    let data_by_row = shows_rows(clues, numbers_steps || results_by_row, |clues| &clues.data);

    for ((case, clues), &numbering) in cases.iter_mut().zip(clues).zip(&numberings) {
        let step_numbered = |number| {
            let mut steps = clues.steps.iter().zip(&case.steps).take(NUMBERED_STEPS);
            steps
                .position(|(tie, step)| tie.number == Some(number) && step.kind == ItemKind::Main)
                .map(|at| at as u32 + 1)
        };

        let starts_late = numbering == Numbering::Skips && clues.expected[0].number > Some(1);
        let by_number = starts_late || pairs_numbers && matches!(numbering, Numbering::Skips | Numbering::Fits);
        let references = references(&case.steps);
        let is_one_cell =
            clues.step_rows == 1 && case.steps.iter().filter(|step| step.kind == ItemKind::Main).count() > 1;

        let lists = [
            (&mut case.expected, &clues.expected, by_number, results_by_row, Some(&references)),
            (&mut case.data, &clues.data, false, data_by_row, None),
        ];
        for (items, ties, by_number, by_row, references) in lists {
            let by_line =
                clues.aligned && clues.steps.iter().all(|tie| tie.number.is_none()) && items.len() == case.steps.len();
            for (at, (item, tie)) in items.iter_mut().zip(ties).enumerate() {
                let referred = references.and_then(|references| references.get(&tie.number?));
                let numbered = tie.number.filter(|_| by_number || tie.names_step || clues.aligned);
                item.step = (item.step)
                    .or(referred.copied())
                    .or(numbered.and_then(step_numbered))
                    .or(by_line.then_some(at as u32 + 1))
                    .or(Some(tie.beside).filter(|step| *step > 0 && by_row && !is_one_cell));
            }
        }
    }
}

fn numbering(clues: &Clues) -> Numbering {
    let mut numbers: Vec<_> =
        clues.expected.iter().filter(|tie| !tie.names_step).filter_map(|tie| tie.number).collect();
    numbers.dedup();
    let (Some(last), Some(last_step)) = (numbers.last(), clues.steps.iter().filter_map(|tie| tie.number).max()) else {
        return Numbering::Absent;
    };
    let counts_up = numbers.iter().copied().eq(1..=*last);
    match () {
        () if !numbers.is_sorted() || *last > last_step || counts_up && *last < last_step => Numbering::Independent,
        () if counts_up => Numbering::Fits,
        () => Numbering::Skips,
    }
}

/// Two lists that merely run down side by side both start at the top and leave no gaps.
fn shows_rows(table: &[Clues], numbers_steps: bool, list: fn(&Clues) -> &Vec<Tie>) -> bool {
    let (mut later, mut gap, mut all_full, mut any_long) = (false, false, true, false);
    for clues in table.iter().filter(|clues| clues.step_rows > 1) {
        let mut rows: Vec<_> = list(clues).iter().map(|tie| tie.step_row).filter(|row| *row > 0).collect();
        rows.dedup();
        any_long = true;
        later |= rows.last() > Some(&1);
        gap |= rows.last().is_some_and(|last| *last as usize > rows.len());
        all_full &= rows.len() == clues.step_rows as usize;
    }
    if numbers_steps { later || !any_long } else { gap || later && all_full }
}

/// The step that says `(Check ER-2)`, by the number of the result.
fn references(steps: &[Item]) -> BTreeMap<u8, u32> {
    static REFERENCE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?-u:\b)ER[- ]?([0-9]{1,2}(?:(?:, ?| and | & )[0-9]{1,2})*)"));
    let mut references = BTreeMap::new();
    for (at, step) in steps.iter().enumerate().filter(|(_, step)| step.text.as_bytes().contains(&b'R')) {
        for found in REFERENCE.captures_iter(&step.text) {
            let numbers =
                found[1].split(|character: char| !character.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
            references.extend(numbers.map(|number: u8| (number, at as u32 + 1)));
        }
    }
    references
}
