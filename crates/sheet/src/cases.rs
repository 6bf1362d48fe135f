//! Gathers the rows of a table, or the labels of a form, into cases.

mod categories;
mod draft;
mod rows;
mod ties;

use std::collections::{BTreeMap, HashSet};

use rowcall_core::Case;

use crate::grid::{Cell, Line};
use crate::layout::Block;
use crate::limits::Budget;
use crate::{ColumnRole, SheetError, SkipReason, words};
use categories::Categories;
use draft::{Draft, Part};
use rows::{Open, Row, Rows};

#[derive(Default)]
pub(crate) struct Gathered {
    pub cases: Vec<Case>,
    /// What became of each row, by its number. Without a reason, it is part of a case.
    pub rows: Vec<(u32, Option<SkipReason>)>,
    /// The addresses of cells whose struck-out text was left out.
    pub struck: Vec<String>,
}

pub(crate) fn gather(block: &Block, budget: &Budget) -> Result<Gathered, SheetError> {
    let mut gatherer = Gatherer {
        rows: Rows::new(block),
        budget,
        done: Gathered::default(),
        clues: Vec::new(),
        above: BTreeMap::new(),
    };
    if block.form.is_empty() {
        gatherer.table(block)?;
    } else {
        gatherer.form(block)?;
    }

    let Gatherer { mut done, clues, .. } = gatherer;
    ties::tie(&mut done.cases, &clues, block.fields.iter().any(|field| field.role == ColumnRole::StepNumber));
    categories::take_from_titles(&mut done.cases);
    Ok(done)
}

struct Gatherer<'t, 'a> {
    rows: Rows<'t, 'a>,
    budget: &'t Budget,
    done: Gathered,
    /// One for each case.
    clues: Vec<ties::Clues>,
    /// The last cell written in each column, for "same as above".
    above: BTreeMap<u32, &'a Cell>,
}

impl<'t, 'a> Gatherer<'t, 'a> {
    fn table(&mut self, block: &'t Block<'a>) -> Result<(), SheetError> {
        let mut categories = Categories::new(block);
        let mut open = Open::default();
        let mut category = Vec::new();
        for (at, &line) in block.body.iter().enumerate() {
            let row = self.rows.classify(line, block.body.get(at + 1).copied(), &open);
            if matches!(row, Row::Case | Row::Section(_) | Row::Chapter(..) | Row::Categories) {
                self.close(std::mem::take(&mut open), std::mem::take(&mut category))?;
            }
            let reason = match row {
                Row::Case | Row::More => {
                    if open.lines.is_empty() {
                        category = categories.of(line);
                    }
                    self.rows.add(line, &mut open);
                    None
                }
                Row::Section(cell) => {
                    categories.section(cell, block.headings.contains(&line.number).then_some(1));
                    Some(SkipReason::Section)
                }
                Row::Chapter(cell, depth) => {
                    categories.section(cell, Some(depth));
                    Some(SkipReason::Section)
                }
                Row::Categories => {
                    categories.follow(line);
                    Some(SkipReason::Section)
                }
                Row::Skip(reason) => Some(reason),
            };
            self.done.rows.push((line.number, reason));
        }
        // A heading with no case under it heads nothing.
        let trailing = self.done.rows.iter_mut().rev().take_while(|(_, reason)| reason.is_some());
        for (_, reason) in trailing.filter(|(_, reason)| *reason == Some(SkipReason::Section)) {
            *reason = Some(SkipReason::Remark);
        }
        self.close(open, category)
    }

    fn close(&mut self, open: Open<'a>, category: Vec<String>) -> Result<(), SheetError> {
        let Some(&first) = open.lines.first() else { return Ok(()) };
        let parts = self.parts(&open.lines);
        self.keep(parts, first.number, first.hidden, category)
    }

    fn form(&mut self, block: &'t Block<'a>) -> Result<(), SheetError> {
        let mut parts = Vec::new();
        let mut category = Vec::new();
        for entry in &block.form {
            parts.extend(entry.cells.iter().map(|cell| Part { cell, field: &entry.field, row: cell.row }));
            if entry.field.role == ColumnRole::Category {
                category.extend(entry.cells.first().map(|cell| one_line(&cell.text)));
            }
            self.done.rows.push((entry.row, None));
        }
        self.done.rows.extend(parts.iter().map(|part| (part.row, None)));
        let is_read = |part: &&Part| matches!(part.field.role, ColumnRole::Id | ColumnRole::Title | ColumnRole::Steps);
        let Some(row) = parts.iter().filter(is_read).map(|part| part.row).min() else { return Ok(()) };

        let mut open = Open::default();
        for &line in &block.body {
            let reason = match self.rows.classify(line, None, &open) {
                Row::Case | Row::More => None,
                Row::Section(_) | Row::Chapter(..) | Row::Categories => Some(SkipReason::Remark),
                Row::Skip(reason) => Some(reason),
            };
            if reason.is_none() {
                self.rows.add(line, &mut open);
            }
            self.done.rows.push((line.number, reason));
        }
        parts.extend(self.parts(&open.lines));
        self.keep(parts, row, !open.lines.is_empty() && open.lines.iter().all(|line| line.hidden), category)
    }

    fn parts(&mut self, lines: &[Line<'a>]) -> Vec<Part<'t, 'a>> {
        let mut parts = Vec::with_capacity(lines.iter().map(|line| line.cells.len()).sum());
        for line in lines {
            for mut cell in line.cells {
                let Some(field) = self.rows.field(cell).filter(|field| field.role != ColumnRole::Ignored) else {
                    continue;
                };
                // In test data, a quote mark is as likely to be the value.
                let is_ditto = words::DITTO.is(&cell.text) && (field.role != ColumnRole::Data || cell.text.len() > 2);
                let above = self.above.entry(cell.column).or_insert(cell);
                if is_ditto {
                    cell = above
                } else {
                    *above = cell
                }
                parts.push(Part { cell, field, row: line.number });
            }
        }
        parts
    }

    fn keep(&mut self, parts: Vec<Part>, row: u32, hidden: bool, category: Vec<String>) -> Result<(), SheetError> {
        // Charged before the case is built, since one merged cell can be copied into every case.
        let mut seen = HashSet::new();
        let is_one_row = parts.iter().all(|part| part.row == row);
        let cells =
            parts.iter().map(|part| part.cell).filter(|cell| is_one_row || seen.insert((cell.row, cell.column)));
        let (lines, bytes) = cells.fold((0, 0), |(lines, bytes), cell| {
            (lines + cell.text.bytes().filter(|byte| *byte == b'\n').count(), bytes + cell.text.len())
        });
        self.budget.case()?;
        self.budget.items(lines, bytes + category.iter().map(String::len).sum::<usize>())?;

        let mut draft = Draft::new(parts, hidden);
        let case = &mut draft.case;
        let items = case.precondition.len() + case.steps.len() + case.data.len() + case.expected.len() + category.len();
        self.budget.items(items.saturating_sub(lines), 0)?;
        (case.row, case.category) = (row, category);
        self.done.cases.push(draft.case);
        self.done.struck.append(&mut draft.struck);
        self.clues.push(draft.clues);
        Ok(())
    }
}

fn one_line(text: &str) -> String {
    if text.contains('\n') { text.lines().map(str::trim).collect::<Vec<_>>().join(" ") } else { text.trim().to_owned() }
}
