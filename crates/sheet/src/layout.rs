//! Finds the tables and forms in a tab, and what their columns are for.

mod form;
mod header;
mod meaning;
mod roles;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use crate::grid::{self, Grid, Line, Row};
use crate::{ColumnRole, words};
pub(crate) use form::Form;
use header::{ALL_COLUMNS, Header, Strength};
pub(crate) use meaning::{Kind, Meaning};

/// How many of a column's cells its role is told from.
const SAMPLE: usize = 200;
/// A header with unknown or weak wording is looked for only this many filled rows down.
const TOP: usize = 40;

/// A table, a form, or a form above its table of steps.
#[derive(Default)]
pub(crate) struct Block<'a> {
    /// 0 when it has no header.
    pub header_row: u32,
    /// The numbers of all its header rows, repeated ones included.
    pub headers: Vec<u32>,
    pub fields: Vec<Field<'a>>,
    pub body: Vec<Line<'a>>,
    /// The numbers of the body's rows that stand over a header as its heading.
    pub headings: HashSet<u32>,
    /// When there are labels, the whole block is one case.
    pub form: Form<'a>,
}

#[derive(Clone, Debug)]
pub(crate) struct Field<'a> {
    pub column: u32,
    pub header: String,
    pub meaning: Option<Meaning>,
    pub role: ColumnRole,
    /// It holds the results of one round of testing, which a later round replaces.
    pub is_round: bool,
    /// The first of its filled cells, placeholders aside.
    pub values: Vec<&'a str>,
}

/// How far to go to find a table. Each is tried only when those before it found nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Search {
    Headers,
    WeakHeaders,
    /// Headers are unknown or missing, and the cells alone tell the steps from the expected results.
    Content,
    /// The user named the header row; 0 is none.
    Row(u32),
}

pub(crate) fn find(grid: &Grid, search: Search) -> Vec<Block<'_>> {
    let rows = &grid.rows[..];
    let top = 0..rows.len().min(TOP);
    let first = match search {
        Search::Headers => rows.iter().position(|row| header::strength(row.line(), false) == Strength::Strong),
        Search::WeakHeaders => {
            let weak = top.filter(|at| header::strength(rows[*at].line(), false) == Strength::Weak);
            weak.rev().max_by_key(|at| rows[*at].cells.len())
        }
        Search::Content => return by_content(rows, top).into_iter().collect(),
        Search::Row(0) => return vec![block(&Header::default(), rows)],
        Search::Row(number) => rows.iter().position(|row| row.number >= number),
    };
    // A tab that explains the columns looks like a form too, but has no id.
    let mut forms =
        if first.is_none() || search == Search::WeakHeaders { form::without_table(rows) } else { Vec::new() };
    if search == Search::Headers && !forms.iter().any(form::has_code) {
        forms.clear();
    }
    match first.filter(|_| forms.is_empty()) {
        Some(first) => tables(rows, first),
        None => forms.into_iter().map(|form| Block { form, ..Block::default() }).collect(),
    }
}

fn tables(rows: &[Row], first: usize) -> Vec<Block<'_>> {
    let mut headers = vec![Header::read(rows, first)];
    let mut at = headers[0].rows.end;
    while at < rows.len() {
        let repeats =
            |first: &Row| rows[at].cells.iter().map(|cell| &cell.text).eq(first.cells.iter().map(|cell| &cell.text));
        if repeats(&rows[first]) || header::strength(rows[at].line(), true) == Strength::Strong {
            let mut header = Header::read(rows, at);
            header.rows.start = header.rows.start.max(headers.last().map_or(0, |last| last.rows.end));
            at = header.rows.end;
            headers.push(header);
        } else {
            at += 1;
        }
    }
    forms(rows, &headers).unwrap_or_else(|| stacked(rows, &headers))
}

/// Each header tops the steps of one case, whose id and title are labelled above it.
fn forms<'a>(rows: &'a [Row], headers: &[Header]) -> Option<Vec<Block<'a>>> {
    let mut blocks = Vec::new();
    let mut labels = 0;
    for (index, header) in headers.iter().enumerate() {
        let next = headers.get(index + 1).map_or(rows.len(), |next| next.rows.start);
        let end = (header.rows.end..next).take(SAMPLE).find(|at| form::opens_form(rows[*at].line())).unwrap_or(next);
        let form = form::read(&rows[labels.max(header.rows.start.saturating_sub(TOP))..header.rows.start]);
        if index == 0 && !form::describes_a_case(&form, true) {
            return None;
        }
        let mut steps = block(header, &rows[..end]);
        let has = |role| steps.fields.iter().any(|field| field.role == role && !field.values.is_empty());
        let lists_cases = has(ColumnRole::Title)
            || steps.fields.iter().any(|field| match field.role {
                ColumnRole::Id => field.kind() == Some(Kind::Id),
                ColumnRole::Steps => {
                    field.values.iter().filter(|value| crate::items::first_number(value) == Some(1)).count() > 1
                }
                ColumnRole::Precondition | ColumnRole::Category => field.values.len() > 1,
                _ => false,
            });
        if index == 0 && (lists_cases || !form::describes_a_case(&form, has(ColumnRole::StepNumber))) {
            return None;
        }
        for field in steps.fields.iter_mut().filter(|field| field.role == ColumnRole::Id) {
            field.role = ColumnRole::StepNumber;
        }
        blocks.push(Block { form, ..steps });
        labels = end;
    }
    Some(blocks)
}

/// Tables one under another. Those with the same header are one table, and the line above each is its heading.
fn stacked<'a>(rows: &'a [Row], headers: &[Header]) -> Vec<Block<'a>> {
    let heading = |header: &Header| {
        let above = rows[..header.rows.start].iter().rev().take(3).map_while(|row| Some((row, row.line().lone()?)));
        let (row, cell) = above.into_iter().find(|(_, cell)| !words::REMARK.starts(&cell.text))?;
        // A lone cell further right is the last step or result of the table above.
        let left = header
            .labels
            .iter()
            .find(|label| label.meaning.is_some_and(|found| found.kind.is_steps() || found.kind.is_expected()));
        (cell.row == row.number && (cell.width > 1 || left.is_none_or(|left| cell.column < left.column))).then_some(row)
    };
    let have_headings = headers[1..].iter().any(|header| heading(header).is_some());
    let heading = |header: &Header| heading(header).filter(|_| have_headings);

    let mut blocks = Vec::new();
    let mut done = 0;
    for run in headers.chunk_by(|header, next| header.labels == next.labels) {
        done += run.len();
        let next = headers.get(done);
        let end = next.map_or(rows.len(), |next| next.rows.start);
        let header_rows: Vec<_> =
            run.iter().flat_map(|header| &rows[header.rows.clone()]).map(|row| row.number).collect();
        let headings: HashSet<_> = run.iter().filter_map(heading).map(|row| row.number).collect();
        let next_heading = next.and_then(heading).map(|row| row.number);
        let is_body = |row: &&Row| header_rows.binary_search(&row.number).is_err() && Some(row.number) != next_heading;
        for side in run[0].sides() {
            let below = rows[run[0].rows.end.min(end)..end].iter().filter(is_body).map(|row| row.line().within(&side));
            let body: Vec<_> = heading(&run[0]).map(Row::line).into_iter().chain(below).collect();
            let table = with_fields(&run[0], body, &side, &headings);
            blocks.push(Block { header_row: header_rows[0], headers: header_rows.clone(), ..table });
        }
    }
    blocks
}

fn by_content(rows: &[Row], top: Range<usize>) -> Option<Block<'_>> {
    let widest = rows[top].iter().map(|row| row.cells.len()).max()?;
    let first = rows.iter().position(|row| row.cells.len() > 1 && row.cells.len() * 2 > widest)?;
    let is_case =
        rows[first].cells.iter().any(|cell| cell.text.chars().count() > 30 || cell.text.contains(char::is_numeric));
    let header = if is_case { Header { labels: Vec::new(), rows: first..first } } else { Header::read(rows, first) };
    let block = block(&header, rows);
    let has = |role| block.fields.iter().any(|field| field.role == role);
    (has(ColumnRole::Steps) && has(ColumnRole::Expected)).then_some(block)
}

/// The table of all the rows under one header.
fn block<'a>(header: &Header, rows: &'a [Row]) -> Block<'a> {
    let headers: Vec<_> = rows[header.rows.clone()].iter().map(|row| row.number).collect();
    let table =
        with_fields(header, rows[header.rows.end..].iter().map(Row::line).collect(), &ALL_COLUMNS, &HashSet::new());
    Block { header_row: headers.first().copied().unwrap_or(0), headers, ..table }
}

fn with_fields<'a>(header: &Header, mut body: Vec<Line<'a>>, side: &Range<u32>, headings: &HashSet<u32>) -> Block<'a> {
    body.retain(|line| line.own_cells().next().is_some());

    // A line with one cell may be a heading, which says nothing about its column.
    let (lone, full): (Vec<Line>, Vec<Line>) = body.iter().partition(|line| line.lone().is_some());
    let mut values = sample(full.iter());
    for (column, lone_values) in sample(lone.iter().filter(|line| !headings.contains(&line.number))) {
        values.entry(column).or_insert(lone_values);
    }

    let mut fields = Vec::new();
    for label in header.labels.iter().filter(|label| side.contains(&label.column)) {
        let values = values.remove(&label.column).unwrap_or_default();
        if !label.covered || !values.is_empty() {
            let (column, header, meaning) = (label.column, label.text.clone(), label.meaning);
            let is_round = words::ROUND.occur_in(&header);
            fields.push(Field { column, header, meaning, is_round, values, ..Field::default() });
        }
    }
    let unheaded =
        |(column, values)| Field { column, header: format!("({})", grid::letter(column)), values, ..Field::default() };
    fields.extend(values.into_iter().take(SAMPLE).map(unheaded));
    fields.sort_by_key(|field| field.column);
    let mut seen = HashMap::new();
    for field in &mut fields {
        let count = *seen.entry(field.header.clone()).and_modify(|count| *count += 1).or_insert(1);
        if count > 1 {
            field.header = format!("{} ({count})", field.header);
        }
    }
    roles::assign(&mut fields, &full);
    Block { fields, body, headings: headings.clone(), ..Block::default() }
}

fn sample<'l, 'a: 'l>(lines: impl Iterator<Item = &'l Line<'a>>) -> BTreeMap<u32, Vec<&'a str>> {
    let mut values: BTreeMap<u32, Vec<&str>> = BTreeMap::new();
    for cell in lines.flat_map(|line| line.own_cells()) {
        let values = values.entry(cell.column).or_default();
        if values.len() < SAMPLE && !words::is_placeholder(&cell.text) {
            values.push(&cell.text);
        }
    }
    values
}

impl Block<'_> {
    /// A case table may refer to bugs after its steps. A list of bugs names them first.
    pub fn lists_bugs(&self) -> bool {
        let mut before_steps =
            self.fields.iter().take_while(|field| !matches!(field.role, ColumnRole::Steps | ColumnRole::Expected));
        let first_name =
            before_steps.find(|field| matches!(field.kind(), Some(Kind::Bug | Kind::Id)) && !field.values.is_empty());
        first_name.is_some_and(|field| field.kind() == Some(Kind::Bug))
    }
}

impl Default for Field<'_> {
    fn default() -> Self {
        Self {
            column: 0,
            header: String::new(),
            meaning: None,
            role: ColumnRole::Ignored,
            is_round: false,
            values: Vec::new(),
        }
    }
}

impl Field<'_> {
    pub fn kind(&self) -> Option<Kind> {
        self.meaning.map(|meaning| meaning.kind)
    }

    /// Whether more than three in four values pass the test.
    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.passing(test) * 4 > self.values.len() * 3
    }

    pub fn half(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.values.is_empty() && self.passing(test) * 2 >= self.values.len()
    }

    fn passing(&self, test: impl Fn(&str) -> bool) -> usize {
        self.values.iter().filter(|value| test(value)).count()
    }

    fn repeats(&self) -> bool {
        self.values.iter().collect::<HashSet<_>>().len() * 4 <= self.values.len() * 3
    }

    fn mean_length(&self) -> usize {
        self.values.iter().map(|value| value.len()).sum::<usize>() / self.values.len().max(1)
    }
}
