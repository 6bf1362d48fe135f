//! Cases written as forms, where each label has its value beside it or below it.

use super::meaning::{Kind, Meaning};
use super::{Field, roles};
use crate::ColumnRole;
use crate::grid::{Cell, Line, Row};
use crate::words;

/// A label with the cells that it stands for.
pub(crate) struct Entry<'a> {
    /// Where the label is.
    pub row: u32,
    pub field: Field<'a>,
    pub cells: Vec<&'a Cell>,
}

/// The labels of one case.
pub(crate) type Form<'a> = Vec<Entry<'a>>;

fn label(cell: &Cell) -> Option<Meaning> {
    Meaning::exact(&cell.text).filter(|_| !words::is_code(&cell.text))
}

/// Whether a row begins the labels of a form.
pub(super) fn opens_form(line: Line) -> bool {
    let kind = line.cells.first().and_then(label).map(|meaning| meaning.kind);
    matches!(kind, Some(Kind::Id | Kind::Title | Kind::Case | Kind::Scenario | Kind::GroupId))
}

/// Whether these labels describe one case, rather than the document as a whole.
pub(super) fn describes_a_case(form: &Form, numbers_steps: bool) -> bool {
    let has = |role| form.iter().any(|entry| entry.field.role == role && !entry.cells.is_empty());
    // A bare "ID" above a table is more often the account to sign in with.
    let is_case_id = |entry: &Entry| entry.field.role == ColumnRole::Id && entry.field.header.chars().count() > 4;
    has_code(form) && form.iter().any(is_case_id)
        || has(ColumnRole::Title) && (numbers_steps || has_code(form) || has(ColumnRole::Precondition))
}

pub(super) fn has_code(form: &Form) -> bool {
    form.iter().any(|entry| entry.field.role == ColumnRole::Id && entry.field.half(words::is_code))
}

pub(super) fn read(rows: &[Row]) -> Form<'_> {
    let mut form: Form = Vec::new();
    // The entries that take what is written below them, and those that take more rows of the value beside them.
    let mut open: Vec<(u32, usize)> = Vec::new();
    for row in rows {
        let cells: Vec<_> = row.line().own_cells().take(100).collect();
        let is_all_labels = cells.iter().all(|cell| label(cell).is_some());
        let heads_lists = is_all_labels && cells.len() != 2;
        let mut rest = cells.iter().peekable();
        if cells.first().is_some_and(|cell| label(cell).is_some()) {
            open.clear();
        }
        while let Some(&cell) = rest.next() {
            let Some(meaning) = label(cell) else {
                if let Some(&(_, at)) = open.iter().find(|(column, _)| *column == cell.column) {
                    form[at].cells.push(cell);
                }
                continue;
            };
            // A list beside a label may number its rows in a column between them.
            let is_value =
                |next: &&&Cell| !heads_lists && (label(next).is_none() || cells.len() == 2 && !is_list_label(next));
            let value = rest.next_if(is_value).copied();
            open.retain(|(column, _)| *column != cell.column);
            open.push((value.unwrap_or(cell).column, form.len()));
            let field = Field {
                column: cell.column,
                header: cell.first_line().to_owned(),
                meaning: Some(meaning),
                ..Field::default()
            };
            form.push(Entry { row: cell.row, field, cells: value.into_iter().collect() });
        }
    }
    assign(&mut form);
    form
}

fn is_list_label(cell: &Cell) -> bool {
    label(cell)
        .is_some_and(|meaning| matches!(meaning.kind, Kind::Precondition | Kind::Data | Kind::Steps | Kind::Expected))
}

/// Forms that hold their steps as labelled values too: one under another, or one in each column.
pub(super) fn without_table(rows: &[Row]) -> Vec<Form<'_>> {
    let first_kind = |row: &Row| row.line().own_cells().next().and_then(label).map(|meaning| meaning.kind);
    let has = |test: fn(Kind) -> bool| rows.iter().take(200).filter_map(first_kind).any(test);
    if !has(Kind::is_steps) || !has(Kind::is_expected) {
        return Vec::new();
    }
    let steps = rows.iter().find(|row| first_kind(row).is_some_and(Kind::is_steps)).map(|row| &row.cells[1..]);
    if let Some(columns) = steps.filter(|cells| cells.len() > 1 && cells.iter().all(|cell| label(cell).is_none())) {
        let labelled: Vec<_> = rows.iter().filter_map(|row| Some((row, label(&row.cells[0])?))).take(100).collect();
        return columns.iter().map(|case| in_column(&labelled, case.column)).collect();
    }

    // The label that the first case starts with starts every case.
    let opening =
        rows.iter().find(|row| opens_form(row.line())).or_else(|| rows.iter().find(|row| first_kind(row).is_some()));
    let opening = opening.and_then(|row| label(&row.cells[0]));
    let opens = |row: &Row| label(&row.cells[0]) == opening;
    let from = rows.iter().position(opens).unwrap_or(0);
    rows[from..].chunk_by(|_, next| !opens(next)).map(read).collect()
}

fn in_column<'a>(labelled: &[(&'a Row, Meaning)], column: u32) -> Form<'a> {
    let entry = |(row, meaning): &(&'a Row, Meaning)| {
        let header = row.cells[0].first_line().to_owned();
        let field = Field { column: row.cells[0].column, header, meaning: Some(*meaning), ..Field::default() };
        Entry { row: row.number, field, cells: row.line().at(column).into_iter().collect() }
    };
    let mut form = labelled.iter().map(entry).collect();
    assign(&mut form);
    form
}

fn assign(form: &mut Form) {
    for entry in form.iter_mut() {
        entry.field.values = entry.cells.iter().map(|cell| &*cell.text).collect();
        entry.field.role = match entry.field.kind() {
            Some(Kind::Minor | Kind::Feature) => ColumnRole::Category,
            _ => roles::plain_role(&entry.field),
        };
    }
    let mut give = |role, kinds: &[Kind]| {
        let filled = form.iter_mut().filter(|entry| !entry.cells.is_empty());
        let ranked = filled.filter_map(|entry| {
            let meaning = entry.field.meaning?;
            Some(((kinds.iter().position(|kind| *kind == meaning.kind)?, meaning.rank), entry))
        });
        if let Some((_, best)) = ranked.min_by_key(|(rank, _)| *rank) {
            best.field.role = role;
        }
    };
    give(ColumnRole::Id, &[Kind::Id, Kind::GroupId]);
    give(ColumnRole::Title, &[Kind::Title, Kind::Case, Kind::Description, Kind::Scenario]);
}
