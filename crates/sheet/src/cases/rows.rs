//! Decides what each row of a table is: a case, more of the case above, a heading, or nothing.

use crate::ColumnRole::{self, *};
use crate::grid::{Cell, Line};
use crate::layout::{Block, Field, Kind, Meaning};
use crate::recorded::Mark;
use crate::{SkipReason, items, words};

pub(super) enum Row<'a> {
    Case,
    More,
    Section(&'a Cell),
    /// A section with an id such as `2.1`, whose parts tell its depth.
    Chapter(&'a Cell, usize),
    /// It holds only categories, which the cases below take.
    Categories,
    Skip(SkipReason),
}

/// The case that is being gathered.
#[derive(Default)]
pub(super) struct Open<'a> {
    pub lines: Vec<Line<'a>>,
    has_steps: bool,
    has_step_one: bool,
}

pub(super) struct Rows<'t, 'a> {
    block: &'t Block<'a>,
    id: Option<u32>,
    title: Option<u32>,
    step_number: Option<u32>,
    ids_are_codes: bool,
    /// The table starts with a lone cell in the title column, so such cells are its headings.
    titles_head_sections: bool,
}

impl<'t, 'a> Rows<'t, 'a> {
    pub fn new(block: &'t Block<'a>) -> Self {
        let filled = |role| block.fields.iter().find(|field| field.role == role && !field.values.is_empty());
        let [id, title, step_number] = [Id, Title, StepNumber].map(|role| filled(role).map(|field| field.column));
        let is_lone_title = |line: &Line| line.lone().is_some_and(|cell| Some(cell.column) == title);
        let is_full_case = |line: &Line| line.lone().is_none() && title.is_some_and(|title| line.own(title).is_some());
        Self {
            block,
            id,
            title,
            step_number,
            ids_are_codes: filled(Id).is_some_and(|field| field.half(words::is_code)),
            titles_head_sections: matches!(&block.body[..], [first, second, ..] if is_lone_title(first) && is_full_case(second)),
        }
    }

    pub fn field(&self, cell: &Cell) -> Option<&'t Field<'a>> {
        let fields = &self.block.fields;
        fields.binary_search_by_key(&cell.column, |field| field.column).ok().map(|at| &fields[at])
    }

    fn role(&self, cell: &Cell) -> ColumnRole {
        self.field(cell).map_or(Ignored, |field| field.role)
    }

    /// The first cell written in this row with one of the roles, unless it only says that there is nothing.
    fn written(&self, line: Line<'a>, roles: &[ColumnRole]) -> Option<&'a Cell> {
        line.own_cells().find(|cell| roles.contains(&self.role(cell)) && !words::is_placeholder(&cell.text))
    }

    pub fn classify(&self, line: Line<'a>, next: Option<Line<'a>>, open: &Open<'a>) -> Row<'a> {
        // A note or a result beside a heading leaves it a heading.
        let mut telling = line.own_cells().filter(|cell| !matches!(self.role(cell), Note | Result));
        let only = telling.next().filter(|_| telling.next().is_none()).filter(|cell| self.role(cell) != Title);
        let only = line.lone().or(only).filter(|cell| !words::is_placeholder(&cell.text));
        if let Some(row) = only.and_then(|cell| self.lone(cell, line, open)) {
            return row;
        }
        if self.is_footer(line) {
            return Row::Skip(SkipReason::Remark);
        }
        let id = self.id.and_then(|id| line.own(id));
        let title = self.written(line, &[Title]);
        let says_what_to_do = self.written(line, &[Steps, Expected, Scenario]).is_some();
        if !says_what_to_do && self.written(line, &[Precondition, Data]).is_none() {
            let next_id = self.id.and_then(|id| next?.own(id));
            let is_parent = id.zip(next_id).is_some_and(|(id, next)| is_parent_id(&id.text, &next.text));
            let shares_a_case = id.is_some()
                && line.cells.iter().any(|cell| cell.row != line.number && matches!(self.role(cell), Steps | Expected));
            match title {
                Some(title) if is_parent => {
                    let parts = id.map_or(1, |id| {
                        id.text.split(|sign: char| !sign.is_numeric()).filter(|part| !part.is_empty()).count()
                    });
                    return Row::Chapter(title, parts);
                }
                Some(_) => {}
                None if shares_a_case => {}
                None if id.is_some()
                    && next_id.is_none()
                    && next.is_some_and(|next| self.step_number.is_some() && self.step_number(next) == Some(1)) =>
                {
                    return Row::Case;
                }
                None if self.written(line, &[Category]).is_some() => return Row::Categories,
                None if id.is_none() && !open.lines.is_empty() && self.is_merged_into(line, open) => return Row::More,
                None => {
                    let is_padding =
                        line.own_cells().all(|cell| cell.text.len() <= 12 || matches!(self.role(cell), Id | Result));
                    return Row::Skip(if is_padding { SkipReason::Padding } else { SkipReason::NoCaseText });
                }
            }
        }
        if !open.lines.is_empty() && self.continues(line, open) {
            Row::More
        } else if says_what_to_do
            || title.is_some()
            || line.cells.iter().any(|cell| matches!(self.role(cell), Steps | Expected))
        {
            Row::Case
        } else {
            Row::Skip(SkipReason::NoCaseText)
        }
    }

    /// A result for another browser, say, in a row that the case's merged cells span.
    fn is_merged_into(&self, line: Line, open: &Open) -> bool {
        line.cells.iter().any(|cell| cell.row == open.lines[0].number && matches!(self.role(cell), Id | Title | Steps))
    }

    fn lone(&self, cell: &'a Cell, line: Line<'a>, open: &Open<'a>) -> Option<Row<'a>> {
        let role = self.role(cell);
        let is_banner = self.block.fields.iter().any(|field| {
            field.column > cell.column && field.column - cell.column < cell.width && !field.values.is_empty()
        });
        let is_case_text = matches!(role, Precondition | Steps | Data | Expected | Scenario) && !is_banner;
        let follows_case = open.lines.last().is_some_and(|last| last.number + 1 == line.number);
        if words::REMARK.starts(&cell.text) && !(is_case_text && follows_case)
            || !is_case_text && words::TOTAL.is(&cell.text)
        {
            return Some(Row::Skip(SkipReason::Remark));
        }
        let is_first_column = self.block.fields.first().is_some_and(|first| first.column == cell.column);
        let is_section = match role {
            _ if is_banner || self.block.headings.contains(&line.number) => true,
            Id => self.ids_are_codes && !words::is_code(&cell.text),
            StepNumber => !words::is_code(&cell.text),
            Title if follows_case && self.title_runs_on(cell, open) => return Some(Row::More),
            Title => {
                self.titles_head_sections || words::HEADING.starts(&cell.text) && cell.text.ends_with([']', '】', '>'])
            }
            Ignored | Priority => is_first_column && !words::is_code(&cell.text),
            _ => false,
        };
        is_section.then_some(Row::Section(cell))
    }

    fn title_runs_on(&self, cell: &Cell, open: &Open) -> bool {
        let above = open.lines.last().and_then(|last| last.own(cell.column));
        above.is_some_and(|above| items::runs_on(&above.text, &cell.text))
    }

    /// Totals, and the signatures under a table.
    fn is_footer(&self, line: Line) -> bool {
        let Some(first) = line.own_cells().next() else { return false };
        if first.text.contains(|character: char| character.is_ascii_digit()) {
            return false;
        }
        let is_figure =
            |cell: &Cell| !cell.text.contains(char::is_alphabetic) || cell.text.ends_with('건') && cell.text.len() < 10;
        let counts = line.lone().is_none()
            && line
                .own_cells()
                .all(|cell| is_figure(cell) || Mark::word(&cell.text).is_some() || words::TOTAL.is(&cell.text));
        let starts_with_word = !is_figure(first) && (words::TOTAL.is(&first.text) || Mark::word(&first.text).is_some());
        let is_out_of_place =
            matches!(self.role(first), Id | StepNumber) && (self.ids_are_codes || self.role(first) == StepNumber);
        starts_with_word && counts && line.own_cells().any(is_figure)
            || is_out_of_place
                && (words::TOTAL.is(&first.text)
                    || words::REMARK.starts(&first.text)
                    || Meaning::exact(&first.text).is_some())
    }

    fn continues(&self, line: Line<'a>, open: &Open<'a>) -> bool {
        let first = open.lines[0];
        let same = |column: Option<u32>| {
            let cell = line.own(column?)?;
            Some(first.at(cell.column).is_some_and(|above| above.text == cell.text))
        };
        let (same_id, same_title) = (same(self.id), same(self.title));
        let number = self.step_number(line);
        let is_later_step = number.is_some_and(|number| number > 1);
        if same_id == Some(false) {
            // A running number may count the rows of steps, while the title is written once.
            let is_serial = self
                .id
                .and_then(|id| self.field(line.own(id)?))
                .is_some_and(|field| field.kind() == Some(Kind::Serial));
            return is_serial && self.step_number.is_some() && is_later_step && same_title != Some(false);
        }
        if same_title == Some(false) {
            let runs_on =
                self.title.and_then(|title| line.own(title)).is_some_and(|title| self.title_runs_on(title, open));
            return self.id.is_some() && same_id.is_none() && (runs_on || self.step_number.is_some() && is_later_step);
        }
        if is_later_step {
            return true;
        }
        if self.written(line, &[Steps, Scenario]).is_none() {
            // Without steps in the table, each row that repeats the name or expects something is a case.
            let has_steps = self.block.fields.iter().any(|field| field.role == Steps && !field.values.is_empty());
            let is_named = same_id.is_some() || same_title.is_some();
            let is_keyless = self.id.is_none() && self.title.is_none();
            let is_variant =
                self.id.is_none() && self.written(line, &[Data]).is_some() && self.written(line, &[Expected]).is_some();
            return has_steps && !(is_named && open.has_steps && self.repeats_a_cell(line, open, Expected))
                || !has_steps && !is_named && !is_keyless && !is_variant;
        }
        if !open.has_steps {
            return self.id.is_some() || self.title.is_some();
        }
        let starts_again = number == Some(1) && open.has_step_one;
        let is_elsewhere = self
            .written(line, &[Category])
            .is_some_and(|cell| first.at(cell.column).is_some_and(|above| above.text != cell.text));
        if starts_again || is_elsewhere || self.id.is_none() && self.title.is_none() {
            return false;
        }
        match (same_id, same_title) {
            (Some(_), _) => !self.repeats_a_cell(line, open, Steps),
            // With nothing else to go by, a title that is written again names another case.
            (None, Some(_)) => self.id.is_some() && self.written(line, &[Expected]).is_none(),
            (None, None) => true,
        }
    }

    /// A row that says again what the case's only row said is a duplicate of it.
    fn repeats_a_cell(&self, line: Line<'a>, open: &Open<'a>, role: ColumnRole) -> bool {
        let text = |line| self.written(line, &[role]).map(|cell| &cell.text);
        open.lines.len() == 1 && text(line) == text(open.lines[0])
    }

    fn step_number(&self, line: Line<'a>) -> Option<u32> {
        let in_column = self.step_number.and_then(|column| words::last_number(&line.own(column)?.text));
        in_column.or_else(|| items::first_number(&self.written(line, &[Steps])?.text))
    }

    pub fn add(&self, line: Line<'a>, open: &mut Open<'a>) {
        open.has_steps |= line.cells.iter().any(|cell| matches!(self.role(cell), Steps | Scenario));
        open.has_step_one |= self.step_number(line) == Some(1);
        open.lines.push(line);
    }
}

/// `1` before `1.1`.
fn is_parent_id(id: &str, next: &str) -> bool {
    next.strip_prefix(id.trim_end_matches('.')).is_some_and(|rest| rest.len() > 1 && rest.starts_with(['.', '-', '_']))
}
