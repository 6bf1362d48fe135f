//! Builds one case from its cells.

use rowcall_core::{Case, Flag, Item, ItemKind};

use super::one_line;
use super::ties::{Clues, Tie};
use crate::ColumnRole::{self, *};
use crate::grid::{Cell, Strike};
use crate::items::{self, Content, Piece};
use crate::layout::{Field, Kind};
use crate::recorded::Mark;
use crate::words;

/// A cell of the case. A merged cell comes once for each of the case's rows that it spans.
#[derive(Clone, Copy)]
pub(super) struct Part<'t, 'a> {
    pub cell: &'a Cell,
    pub field: &'t Field<'a>,
    pub row: u32,
}

#[derive(Default)]
pub(super) struct Draft {
    pub case: Case,
    pub clues: Clues,
    /// The addresses of cells whose struck-out text was left out.
    pub struck: Vec<String>,
    marks: Vec<(Mark, Option<u32>)>,
}

impl Draft {
    pub fn new(mut parts: Vec<Part>, hidden: bool) -> Self {
        // Within a row the steps come first, so that its data and results know which step they stand beside.
        parts.sort_unstable_by_key(|part| (part.row, part.field.role, part.cell.column));
        let is_struck = is_struck(&parts);
        let mut draft = Self::default();
        draft.case.flags = [(hidden, Flag::Hidden), (is_struck, Flag::Struck)]
            .into_iter()
            .filter_map(|(set, flag)| set.then_some(flag))
            .collect();

        let mut above: &[Part] = &[];
        for row in parts.chunk_by(|part, next| part.row == next.row) {
            let steps_before = draft.case.steps.len();
            for part in row {
                let role = part.field.role;
                let over = above.iter().find(|over| over.cell.column == part.cell.column);
                if over.is_some_and(|over| over.cell.row == part.cell.row) {
                    draft.extend_tie(part);
                    continue;
                }
                // Exports repeat a case's own cells on each of its rows.
                let is_repeated =
                    over.is_some_and(|over| over.cell.text == part.cell.text) && matches!(role, Precondition | Note);
                let is_text = matches!(role, Title | Precondition | Steps | Data | Expected | Scenario);
                if !is_struck && is_text && part.cell.strike != Strike::None {
                    draft.struck.push(part.cell.address());
                }
                if !is_repeated && (is_struck || part.cell.strike != Strike::Whole) {
                    draft.add(part, draft.case.steps.len() > steps_before);
                }
            }
            draft.clues.step_rows += u32::from(draft.case.steps.len() > steps_before);
            above = row;
        }
        draft.case.recorded_result = recorded(&draft.marks).map(Into::into);

        draft
    }

    fn add(&mut self, part: &Part, beside_step: bool) {
        let text = &*part.cell.text;
        let case = &mut self.case;
        let set = |slot: &mut Option<String>| {
            if slot.is_none() && !words::is_placeholder(text) {
                *slot = Some(one_line(text));
            }
        };
        match part.field.role {
            Id => set(&mut case.id),
            Title => match &mut case.title {
                Some(title) if items::runs_on(title, text) => title.extend([" ", &one_line(text)]),
                title => set(title),
            },
            Role => set(&mut case.role),
            Priority => set(&mut case.priority),
            Environment => set(&mut case.environment),
            Note if !words::is_placeholder(text) => {
                case.note = Some(case.note.take().map_or_else(|| text.to_owned(), |note| note + "\n" + text));
            }
            Result => {
                case.recorded_raw.reserve_exact(usize::from(case.recorded_raw.is_empty()));
                case.recorded_raw.push(text.to_owned());
                let round = part.field.is_round.then_some(part.cell.column);
                self.marks.extend(Mark::of(text).map(|mark| (mark, round)));
            }
            Scenario => self.add_scenario(part),
            Steps if has_labels(text) => self.add_scenario(part),
            role @ (Precondition | Steps | Data | Expected) => {
                let mut pieces = items::split(text, if role == Data { Content::Values } else { Content::Sentences });
                if part.field.kind().is_some_and(Kind::is_aligned) {
                    align(&mut pieces);
                    self.clues.aligned = true;
                } else if ["given", "when", "then"]
                    .iter()
                    .any(|keyword| part.field.header.eq_ignore_ascii_case(keyword))
                {
                    pieces.iter_mut().for_each(|piece| {
                        piece.text = labelled(&piece.text).map_or(&*piece.text, |(_, rest)| rest).to_owned()
                    });
                }
                self.push(role, pieces, part.cell, beside_step);
            }
            Note | Category | StepNumber | Ignored => {}
        }
    }

    /// Given/When/Then, or lines under labels such as "Expected result:".
    fn add_scenario(&mut self, part: &Part) {
        let mut role = Steps;
        let mut blocks: Vec<(ColumnRole, String)> = Vec::new();
        for line in
            part.cell.text.lines().map(str::trim).filter(|line| !words::SCENARIO.starts(line) && !line.starts_with('@'))
        {
            let (label, text) = labelled(line).unwrap_or((None, line));
            // A numbered step ends the result of the step before it.
            let resumes = role == Expected
                && items::first_number(line).is_some_and(|number| number > 1)
                && blocks.last().is_some_and(|(_, text)| items::first_number(text.trim_start()).is_none());
            role = label.unwrap_or(if resumes { Steps } else { role });
            match blocks.last_mut() {
                Some((open, block)) if *open == role => block.extend(["\n", text]),
                _ => blocks.push((role, text.to_owned())),
            }
        }
        let takes_turns = blocks.iter().filter(|(role, _)| *role == Steps).count() > 1;
        for (role, text) in blocks {
            let from = self.case.expected.len();
            self.push(role, items::split(&text, Content::Sentences), part.cell, false);
            let step = self.last_step().filter(|_| takes_turns);
            self.case.expected[from..].iter_mut().for_each(|item| item.step = step);
            self.clues.expected[from..].iter_mut().for_each(|tie| tie.beside = 0);
        }
    }

    fn push(&mut self, role: ColumnRole, pieces: Vec<Piece>, cell: &Cell, beside_step: bool) {
        let address = cell.address();
        let beside = self.last_step().unwrap_or(0);
        let step_row = if beside_step { self.clues.step_rows + 1 } else { 0 };
        let (items, mut ties) = match role {
            Precondition => (&mut self.case.precondition, None),
            Steps => (&mut self.case.steps, Some(&mut self.clues.steps)),
            Data => (&mut self.case.data, Some(&mut self.clues.data)),
            _ => (&mut self.case.expected, Some(&mut self.clues.expected)),
        };
        let mut pieces = pieces.into_iter().peekable();
        if let Some(last) = items.last_mut().filter(|last| role != Data && last.cell != address)
            && let Some(rest) = pieces.next_if(|first| !first.marked && items::runs_on(&last.text, &first.text))
        {
            last.text.extend([" ", &rest.text]);
        }

        // Bullets in a row of their own, under a numbered item, are its details as they would be in its cell.
        let open = ties.as_ref().and_then(|ties| ties.last()?.number).filter(|_| !beside_step);
        // Most lists come from one cell, and spare room in each adds up.
        if items.is_empty() {
            items.reserve_exact(pieces.len());
            ties.iter_mut().for_each(|ties| ties.reserve_exact(pieces.len()));
        }
        for Piece { text, mut kind, number, names_step, marked } in pieces {
            let mut number = number.and_then(|number| u8::try_from(number).ok());
            if marked && number.is_none() && open.is_some() && kind == ItemKind::Main {
                (kind, number) = (ItemKind::Detail, open);
            }
            if let Some(ties) = &mut ties {
                ties.push(Tie { number, names_step, beside, step_row });
            }
            items.push(Item { text, cell: address.clone(), kind, step: None });
        }
    }

    /// A result that is merged down beside more steps is due after the last of them.
    fn extend_tie(&mut self, part: &Part) {
        if part.field.role == Expected {
            let (address, step) = (part.cell.address(), self.last_step());
            let items = self.case.expected.iter().zip(&mut self.clues.expected).rev();
            items.take_while(|(item, _)| item.cell == address).for_each(|(_, tie)| tie.beside = step.unwrap_or(0));
        }
    }

    fn last_step(&self) -> Option<u32> {
        self.case.steps.iter().rposition(|step| step.kind == ItemKind::Main).map(|at| at as u32 + 1)
    }
}

/// The author took the case out when its name is struck, or all that it does, or all that it expects.
fn is_struck(parts: &[Part]) -> bool {
    [Id, Title, Steps, Expected, Scenario].iter().any(|role| {
        let mut cells = parts.iter().filter(|part| part.field.role == *role).peekable();
        cells.peek().is_some() && cells.all(|part| part.cell.strike == Strike::Whole)
    })
}

/// Of rounds the last counts; over browsers and steps, the worst.
fn recorded(marks: &[(Mark, Option<u32>)]) -> Option<Mark> {
    let last_round =
        marks.iter().filter(|(mark, _)| *mark != Mark::NotApplicable).filter_map(|(_, round)| *round).max();
    marks
        .iter()
        .filter(|(_, round)| round.is_none() || last_round.is_none() || *round == last_round)
        .map(|(mark, _)| *mark)
        .max()
}

fn has_labels(text: &str) -> bool {
    let is_gherkin = [&words::GIVEN, &words::WHEN, &words::SCENARIO].iter().any(|list| list.starts(text));
    text.lines()
        .skip(1)
        .map(str::trim_start)
        .any(|line| words::EXPECTED.starts(line) || is_gherkin && words::THEN.starts(line))
}

/// The list that a line's keyword names (none for "And"), and the rest of the line.
fn labelled(line: &str) -> Option<(Option<ColumnRole>, &str)> {
    let lists = [
        (&words::GIVEN, Some(Precondition)),
        (&words::WHEN, Some(Steps)),
        (&words::THEN, Some(Expected)),
        (&words::EXPECTED, Some(Expected)),
        (&words::AND, None),
    ];
    lists.into_iter().find_map(|(list, role)| Some((role, list.after(line)?)))
}

/// In an export's lists, `2. "text"` is the text of step 2, and empty quotes hold its place.
fn align(pieces: &mut Vec<Piece>) {
    for piece in pieces.iter_mut().filter(|piece| piece.number.is_some()) {
        if let Some(text) = piece.text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            piece.text = text.to_owned();
        }
    }
    pieces.retain(|piece| !piece.text.is_empty());
}
