//! Ties data and expected results to steps, only where the sheet does.
//!
//! Equal counts prove nothing: many authors number their results independently of their steps. So rows and numbers
//! tie only in a table where some case shows that they are meant to.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use rowcall_core::{Item, ItemKind};

use super::draft::Draft;
use crate::items::pattern;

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

#[derive(Clone, Copy)]
pub(super) struct Tie {
    pub number: Option<u32>,
    pub names_step: bool,
    /// The last step written in or above the item's row.
    pub beside: Option<u32>,
    /// Which of the case's step rows the item is in, from 1.
    pub step_row: Option<u32>,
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

pub(super) fn tie(drafts: &mut [Draft], numbers_steps: bool) {
    let count = |wanted| drafts.iter().filter(|draft| numbering(&draft.clues) == wanted).count();
    let pairs_numbers = count(Numbering::Skips) > count(Numbering::Independent);
    let results_by_row = shows_rows(drafts, numbers_steps, |clues| &clues.expected);
    let data_by_row = shows_rows(drafts, numbers_steps || results_by_row, |clues| &clues.data);

    for Draft { case, clues, .. } in drafts {
        let mut steps = HashMap::new();
        for (at, (tie, step)) in clues.steps.iter().zip(&case.steps).enumerate() {
            if let (Some(number), ItemKind::Main) = (tie.number, step.kind) {
                steps.insert(number, at as u32 + 1);
            }
        }
        let numbering = numbering(clues);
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
            let by_line = clues.aligned && steps.is_empty() && items.len() == case.steps.len();
            for (at, (item, tie)) in items.iter_mut().zip(ties).enumerate() {
                let referred = references.and_then(|references| references.get(&tie.number?));
                let numbered = tie.number.filter(|_| by_number || tie.names_step || clues.aligned);
                item.step = (item.step)
                    .or(referred.copied())
                    .or(numbered.and_then(|number| steps.get(&number).copied()))
                    .or(by_line.then_some(at as u32 + 1))
                    .or(tie.beside.filter(|_| by_row && !is_one_cell));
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
fn shows_rows(drafts: &[Draft], numbers_steps: bool, list: fn(&Clues) -> &Vec<Tie>) -> bool {
    let (mut later, mut gap, mut all_full, mut any_long) = (false, false, true, false);
    for clues in drafts.iter().map(|draft| &draft.clues).filter(|clues| clues.step_rows > 1) {
        let mut rows: Vec<_> = list(clues).iter().filter_map(|tie| tie.step_row).collect();
        rows.dedup();
        any_long = true;
        later |= rows.last() > Some(&1);
        gap |= rows.last().is_some_and(|last| *last as usize > rows.len());
        all_full &= rows.len() == clues.step_rows as usize;
    }
    if numbers_steps { later || !any_long } else { gap || later && all_full }
}

/// The step that says `(Check ER-2)`, by the number of the result.
fn references(steps: &[Item]) -> HashMap<u32, u32> {
    static REFERENCE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?-u:\b)ER[- ]?([0-9]{1,2}(?:(?:, ?| and | & )[0-9]{1,2})*)"));
    let mut references = HashMap::new();
    for (at, step) in steps.iter().enumerate().filter(|(_, step)| step.text.contains("ER")) {
        for found in REFERENCE.captures_iter(&step.text) {
            let numbers =
                found[1].split(|character: char| !character.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
            references.extend(numbers.map(|number: u32| (number, at as u32 + 1)));
        }
    }
    references
}
