//! Tells header rows from other rows.

use std::collections::BTreeMap;
use std::ops::Range;

use super::meaning::{Kind, Meaning};
use crate::grid::{Cell, Line, Row};
use crate::words;

pub(super) const ALL_COLUMNS: Range<u32> = 0..u32::MAX;
/// A merge wider than this is a banner, and heads no columns of its own.
const WIDEST_HEADER: u32 = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Header {
    pub labels: Vec<Label>,
    /// Indexes of the one or two rows that it takes.
    pub rows: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Label {
    pub column: u32,
    pub text: String,
    pub meaning: Option<Meaning>,
    /// It lies under a merged cell that began to its left.
    pub covered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    None,
    /// It names cases, but an index or a list of scenarios would look the same.
    Weak,
    Strong,
}

/// `in_table` asks for more, since there the row is far more likely to be a case.
pub(super) fn strength(line: Line, in_table: bool) -> Strength {
    let cells = line.cells;
    if in_table && cells.len() < 3 {
        return Strength::None;
    }
    let is_value = |cell: &Cell| cell.text.len() > 200 || cell.text.bytes().all(|byte| byte.is_ascii_digit());
    let is_listed = |cell: &Cell| crate::items::first_number(&cell.text).is_some() && cell.text.contains('\n');
    let has_id = in_table && cells.first().is_some_and(|first| words::is_code(&first.text));
    if has_id || cells.iter().any(|cell| is_value(cell) || is_listed(cell)) {
        return Strength::None;
    }
    // A header starts with a known word in one of its first cells. Most rows are done with here.
    if !cells.iter().take(if in_table { 2 } else { 6 }).any(|cell| Meaning::exact(&cell.text).is_some()) {
        return Strength::None;
    }
    let read = if in_table { Meaning::exact } else { Meaning::loose };
    let meanings: Vec<_> = cells.iter().take(100).map(|cell| read(&cell.text)).collect();
    let is_exact = |meaning: &Option<Meaning>| meaning.is_some_and(|meaning| meaning.exact);
    let is_form = meanings.len() % 2 == 0 && meanings.chunks(2).all(|pair| is_exact(&pair[0]) && pair[1].is_none());
    let exact = meanings.iter().filter(|meaning| is_exact(meaning)).count();
    let kinds: Vec<_> = meanings.iter().flatten().map(|meaning| meaning.kind).collect();
    if is_form || in_table && exact < 3 || !(kinds.len() * 2 > meanings.len() || exact >= 3 && !in_table) {
        return Strength::None;
    }
    strength_of(&kinds)
}

fn strength_of(kinds: &[Kind]) -> Strength {
    let has = |wanted: &[Kind]| kinds.iter().any(|kind| wanted.contains(kind));
    let steps = kinds.iter().any(|kind| kind.is_steps());
    let named = kinds.iter().any(|kind| kind.names_a_case());
    let recorded = has(&[Kind::Result, Kind::Status]);
    let inputs = has(&[Kind::Precondition, Kind::Data]);
    let checks = has(&[Kind::Check, Kind::Outcome]);
    let expected = kinds.iter().any(|kind| kind.is_expected());
    if has(&[Kind::Gherkin]) && kinds.len() > 1
        || expected && (steps || named || checks || inputs || has(&[Kind::Id, Kind::Serial, Kind::StepNumber]))
        || steps && (named || recorded || inputs || checks)
        || checks && (recorded || inputs)
        || has(&[Kind::Outcome]) && named
    {
        Strength::Strong
    } else if steps || checks || expected || has(&[Kind::Case]) || named && kinds.len() > 1 {
        Strength::Weak
    } else {
        Strength::None
    }
}

impl Header {
    /// The header whose main row is `rows[at]`, together with a row of groups above it or of parts below it.
    pub fn read(rows: &[Row], at: usize) -> Self {
        let line = rows[at].line();
        let beside =
            |index: usize| rows.get(index).map(Row::line).filter(|other| other.number.abs_diff(line.number) == 1);
        let (upper, lower, taken) = if let Some(below) = beside(at + 1).filter(|below| is_lower_half(line, *below)) {
            (line, Some(below), at..at + 2)
        } else if let Some(above) = beside(at.wrapping_sub(1)).filter(|above| is_upper_half(*above, line)) {
            (above, Some(line), at - 1..at + 1)
        } else {
            (line, None, at..at + 1)
        };

        let mut labels = BTreeMap::new();
        for cell in upper.cells {
            let meaning = Meaning::loose(&cell.text);
            // Without merges, a group still reaches as far as the parts under it do.
            let is_part = |column| upper.at(column).is_none() && lower.is_some_and(|lower| lower.own(column).is_some());
            let parts = (1..WIDEST_HEADER).take_while(|offset| is_part(cell.column.saturating_add(*offset))).count();
            for offset in 0..cell.width.clamp(parts as u32 + 1, WIDEST_HEADER) {
                let column = cell.column.saturating_add(offset);
                labels.insert(column, Label { column, text: one_line(cell), meaning, covered: offset > 0 });
            }
        }
        for cell in lower.into_iter().flat_map(Line::own_cells) {
            let group = labels.remove(&cell.column);
            let outer = group.as_ref().and_then(|group| group.meaning);
            let inner = Meaning::loose(&cell.text).filter(|inner| inner.exact || outer.is_none());
            let text = group.map_or_else(|| one_line(cell), |group| format!("{} / {}", group.text, one_line(cell)));
            labels.insert(cell.column, Label { column: cell.column, text, meaning: inner.or(outer), covered: false });
        }
        Self { labels: labels.into_values().collect(), rows: taken }
    }

    /// The columns of each table, where several stand side by side under the same headers.
    pub fn sides(&self) -> Vec<Range<u32>> {
        let mut labels = self.labels.iter().filter(|label| !label.covered);
        let Some(first) = labels.next() else { return vec![ALL_COLUMNS] };
        let mut edges = vec![0];
        edges.extend(labels.filter(|label| label.text == first.text).map(|label| label.column).take(50));
        edges.push(u32::MAX);
        let sides: Vec<_> = edges.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let is_table = |side: &Range<u32>| {
            let labels = self.labels.iter().filter(|label| side.contains(&label.column));
            let kinds: Vec<_> = labels.filter_map(|label| Some(label.meaning?.kind)).collect();
            kinds.len() > 1 && strength_of(&kinds) > Strength::None
        };
        if sides.iter().all(is_table) { sides } else { vec![ALL_COLUMNS] }
    }
}

fn is_lower_half(header: Line, below: Line) -> bool {
    let is_word = |cell: &Cell| cell.text.len() <= 60 && !cell.text.bytes().all(|byte| byte.is_ascii_digit());
    if !below.own_cells().all(is_word) {
        return false;
    }
    let is_merged_down = below.cells.iter().any(|cell| cell.row <= header.number);
    let heads_a_blank = below.own_cells().any(|cell| header.at(cell.column).is_none());
    let is_no_case = below.own_cells().all(|cell| {
        let over = header.at(cell.column).and_then(|over| Meaning::exact(&over.text));
        let holds_cases =
            over.is_some_and(|over| over.kind.is_steps() || over.kind.is_expected() || over.kind == Kind::Id);
        !holds_cases || Meaning::exact(&cell.text).is_some()
    });
    let leaves_gaps = header.cells.iter().any(|cell| below.at(cell.column).is_none());
    let has_id = below.own(header.cells[0].column).is_some_and(|first| words::is_code(&first.text));
    is_merged_down || heads_a_blank && is_no_case && leaves_gaps && !has_id && below.lone().is_none()
}

/// Merges would have carried the upper row's own headers down, but a text file has none.
fn is_upper_half(above: Line, header: Line) -> bool {
    let mut unshared = above.cells.iter().filter(|cell| header.at(cell.column).is_none()).peekable();
    above.cells.len() > 1 && unshared.peek().is_some() && unshared.all(|cell| Meaning::exact(&cell.text).is_some())
}

fn one_line(cell: &Cell) -> String {
    crate::grid::shortened(&cell.text.split_whitespace().collect::<Vec<_>>().join(" "))
}
