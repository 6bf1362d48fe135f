//! Reads every tab, and accounts for each tab and row that gives no case.

use std::collections::{BTreeMap, HashSet};

use crate::grid::{self, Grid};
use crate::layout::{self, Block, Field, Search};
use crate::limits::Budget;
use crate::{
    Column, ColumnChoice, ColumnRole, Mapping, Note, Rows, Sheet, SheetError, SkipReason, Skipped, TabChoice, Table,
};
use crate::{cases, identity, words};

/// How many notes of one kind a tab gives at most.
const NOTES: usize = 50;
const SEARCHES: [Search; 3] = [Search::Headers, Search::WeakHeaders, Search::Content];

pub(crate) fn read(grids: &[Grid], mapping: &Mapping, budget: &Budget) -> Result<Sheet, SheetError> {
    // Looser searches would take an index or a cover for cases, so they wait until no tab has a proper table.
    let mut found = Vec::new();
    for search in SEARCHES {
        found = grids.iter().map(|grid| blocks(grid, search, mapping)).collect();
        if found.iter().any(Result::is_ok) {
            break;
        }
    }

    let mut reader = Reader { mapping, budget, sheet: Sheet::default(), used_choices: HashSet::new() };
    for (grid, blocks) in grids.iter().zip(found) {
        match blocks {
            Ok(blocks) => reader.tab(grid, blocks)?,
            Err(reason) => {
                let text = grid.rows.first().map(preview).unwrap_or_default();
                reader.sheet.skipped.push(Skipped { tab: grid.name.clone(), rows: None, reason, text });
            }
        }
    }
    let Reader { mut sheet, used_choices, .. } = reader;
    let unused = mapping.columns.iter().enumerate().filter(|(at, _)| !used_choices.contains(at));
    sheet.notes.extend(
        unused.map(|(_, choice)| Note::UnusedChoice { tab: choice.tab.clone(), header: choice.header.clone() }),
    );
    sheet.notes.extend(grids.iter().any(|grid| grid.values_only).then_some(Note::ValuesOnly));
    sheet.notes.extend(identity::repeats(&sheet.cases));
    Ok(sheet)
}

fn blocks<'a>(grid: &'a Grid, search: Search, mapping: &Mapping) -> Result<Vec<Block<'a>>, SkipReason> {
    let choice = mapping.tabs.iter().rfind(|choice| choice.tab == grid.name);
    let TabChoice { include, header_row, .. } = choice.cloned().unwrap_or_default();
    let blocks = match (include, header_row) {
        (Some(false), _) => return Err(SkipReason::ExcludedTab),
        _ if grid.rows.is_empty() => return Err(SkipReason::EmptyTab),
        (_, Some(row)) => layout::find(grid, Search::Row(row)),
        (Some(true), None) => {
            // The user gets a table to correct, even if it has to start at the first row.
            let searches = SEARCHES.into_iter().chain([Search::Row(1)]);
            searches.map(|search| layout::find(grid, search)).find(|blocks| !blocks.is_empty()).unwrap_or_default()
        }
        (None, None) if grid.hidden => return Err(SkipReason::HiddenTab),
        (None, None) => {
            let mut blocks = layout::find(grid, search);
            let is_named_for_bugs = grid.name.as_ref().is_some_and(|name| words::BUG_TAB.is(name));
            let had_tables = !blocks.is_empty();
            blocks.retain(|block| !is_named_for_bugs && !block.lists_bugs());
            if had_tables && blocks.is_empty() {
                return Err(SkipReason::BugList);
            }
            blocks
        }
    };
    if blocks.is_empty() { Err(SkipReason::NoHeader) } else { Ok(blocks) }
}

struct Reader<'a> {
    mapping: &'a Mapping,
    budget: &'a Budget,
    sheet: Sheet,
    used_choices: HashSet<usize>,
}

impl Reader<'_> {
    fn tab(&mut self, grid: &Grid, blocks: Vec<Block>) -> Result<(), SheetError> {
        let tab = &grid.name;
        let mut fates = BTreeMap::new();
        let mut read_columns = HashSet::new();
        let mut struck = Vec::new();
        for mut block in blocks {
            let labels = block.form.iter_mut().map(|entry| &mut entry.field);
            block.fields.iter_mut().chain(labels).for_each(|field| self.correct(tab, field));
            let mut gathered = cases::gather(&block, self.budget)?;

            let fields = || block.form.iter().map(|entry| &entry.field).chain(&block.fields);
            read_columns.extend(fields().filter(|field| is_case_text(field.role)).map(|field| field.column));
            self.add_table(tab, block.header_row, fields(), gathered.cases.len());
            // A row that serves a table on one side is not skipped for being empty on the other.
            for (row, reason) in block.headers.iter().map(|row| (*row, None)).chain(gathered.rows) {
                fates.entry(row).and_modify(|fate: &mut Option<SkipReason>| *fate = fate.and(reason)).or_insert(reason);
            }
            for case in &mut gathered.cases {
                case.tab.clone_from(tab);
                case.hash = identity::hash(case);
            }
            struck.append(&mut gathered.struck);
            if self.sheet.cases.is_empty() {
                self.sheet.cases = gathered.cases
            } else {
                self.sheet.cases.append(&mut gathered.cases)
            }
        }

        let broken =
            grid.broken.iter().filter(|(row, column)| fates.contains_key(row) && read_columns.contains(column));
        let broken =
            broken.map(|(row, column)| Note::BrokenCell { tab: tab.clone(), cell: grid::address(*row, *column) });
        self.sheet.notes.extend(broken.take(NOTES));
        self.sheet.notes.extend(struck.into_iter().take(NOTES).map(|cell| Note::StruckText { tab: tab.clone(), cell }));
        self.list_skipped(grid, &fates)
    }

    fn correct(&mut self, tab: &Option<String>, field: &mut Field) {
        let applies =
            |choice: &ColumnChoice| choice.header == field.header && (choice.tab.is_none() || choice.tab == *tab);
        let choices: Vec<_> = self.mapping.columns.iter().enumerate().filter(|(_, choice)| applies(choice)).collect();
        self.used_choices.extend(choices.iter().map(|(at, _)| at));
        if let Some((_, choice)) = choices.into_iter().max_by_key(|(_, choice)| choice.tab.is_some()) {
            field.role = choice.role;
        }
    }

    fn add_table<'f>(
        &mut self,
        tab: &Option<String>,
        header_row: u32,
        fields: impl Iterator<Item = &'f Field<'f>>,
        cases: usize,
    ) {
        let mut headers = HashSet::new();
        let columns: Vec<_> = fields.filter(|field| headers.insert(&field.header)).map(column).collect();
        // Forms that follow one another are one table to the person who maps them.
        let headers = |columns: &[Column]| {
            columns.iter().map(|column| (column.header.clone(), column.letter.clone())).collect::<Vec<_>>()
        };
        match self.sheet.tables.last_mut() {
            Some(last) if last.tab == *tab && headers(&last.columns) == headers(&columns) => last.cases += cases,
            _ => self.sheet.tables.push(Table { tab: tab.clone(), header_row, columns, cases }),
        }
    }

    fn list_skipped(&mut self, grid: &Grid, fates: &BTreeMap<u32, Option<SkipReason>>) -> Result<(), SheetError> {
        let mut remarks = 0;
        let mut above = None;
        for row in &grid.rows {
            let fate = fates.get(&row.number).copied().unwrap_or(Some(SkipReason::OutsideTable));
            let Some(reason) = fate else {
                above = None;
                continue;
            };
            if let Some(cell) = row.line().lone().filter(|cell| remarks < NOTES && words::REMARK.starts(&cell.text)) {
                self.sheet.notes.push(Note::Remark {
                    tab: grid.name.clone(),
                    cell: cell.address(),
                    text: cell.text.to_string(),
                });
                remarks += 1;
            }
            let run = self.sheet.skipped.last_mut().and_then(|last| last.rows.as_mut());
            match run.filter(|_| above == Some(reason) && reason != SkipReason::Section) {
                Some(run) => run.last = row.number,
                None => {
                    let (rows, text) = (Some(Rows { first: row.number, last: row.number }), preview(row));
                    self.budget.items(1, text.len() + grid.name.as_ref().map_or(0, String::len))?;
                    self.sheet.skipped.push(Skipped { tab: grid.name.clone(), rows, reason, text });
                }
            }
            above = Some(reason);
        }
        Ok(())
    }
}

fn is_case_text(role: ColumnRole) -> bool {
    use ColumnRole::*;
    matches!(role, Id | Title | Precondition | Steps | Data | Expected | Scenario)
}

fn column(field: &Field) -> Column {
    let mut seen = HashSet::new();
    let samples = field.values.iter().filter(|value| seen.insert(**value)).take(3).map(|value| grid::shortened(value));
    Column {
        letter: grid::letter(field.column),
        header: field.header.clone(),
        samples: samples.collect(),
        role: field.role,
    }
}

fn preview(row: &grid::Row) -> String {
    grid::shortened(
        &row.line().own_cells().take(6).map(|cell| grid::shortened(&cell.text)).collect::<Vec<_>>().join(" | "),
    )
}
