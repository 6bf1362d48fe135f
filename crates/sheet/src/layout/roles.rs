//! Gives each column its role, from its header, its neighbours and what it holds; never from its position alone.

use std::collections::HashSet;

use super::meaning::Kind;
use super::{Field, SAMPLE};
use crate::ColumnRole::{self, *};
use crate::grid::Line;
use crate::recorded::Mark;
use crate::{items, words};

pub(super) fn assign<'a>(fields: &mut [Field<'a>], body: &[Line<'a>]) {
    drop_second_guesses(fields);
    for field in fields.iter_mut() {
        field.role = plain_role(field);
    }
    let mut table = Roles { fields, body: &body[..body.len().min(SAMPLE)] };
    table.keep_one_kind_of_steps();
    table.find_expected();
    table.find_steps();
    table.find_id();
    table.find_title();
    table.prefer_folder();
}

/// A header that merely ends like an alias yields to one that is the alias.
fn drop_second_guesses(fields: &mut [Field]) {
    let exact: Vec<_> = fields.iter().filter_map(|field| field.meaning).filter(|meaning| meaning.exact).collect();
    let family = |kind: Kind| match kind {
        Kind::Serial | Kind::GroupId => Kind::Id,
        kind if kind.names_a_case() => Kind::Title,
        kind => kind,
    };
    for field in fields {
        let is_second = field.meaning.is_some_and(|guess| {
            let may_repeat =
                matches!(guess.kind, Kind::Status | Kind::Result | Kind::Note | Kind::Category | Kind::Expected);
            !guess.exact && !may_repeat && exact.iter().any(|known| family(known.kind) == family(guess.kind))
        });
        if is_second {
            field.meaning = field.meaning.map(|guess| super::Meaning { kind: Kind::Other, ..guess });
        }
    }
}

/// The role that needs no look at other columns.
pub(super) fn plain_role(field: &Field) -> ColumnRole {
    let is_numbers = field.half(|value| value.len() <= 12 && words::is_code(value));
    match field.kind() {
        Some(Kind::Steps | Kind::Check) if is_numbers => StepNumber,
        Some(Kind::StepNumber) if is_numbers || !field.mostly(|value| value.contains(' ')) => StepNumber,
        Some(Kind::Steps | Kind::AlignedSteps | Kind::StepNumber) => Steps,
        Some(Kind::Category | Kind::Folder) => Category,
        Some(Kind::Precondition) => Precondition,
        Some(Kind::Data | Kind::AlignedData) => Data,
        Some(Kind::Expected | Kind::AlignedExpected) => Expected,
        Some(Kind::Gherkin) => Scenario,
        Some(Kind::Role) => Role,
        Some(Kind::Result | Kind::Status)
            if field.values.is_empty() || field.half(|value| Mark::of(value).is_some()) =>
        {
            Result
        }
        // A browser, a round or a tester's name over a column of results. Y and O could answer any question.
        None | Some(Kind::Environment) if field.mostly(is_surely_a_result) => Result,
        Some(Kind::Priority) => Priority,
        Some(Kind::Environment) => Environment,
        Some(Kind::Note) => Note,
        _ => Ignored,
    }
}

fn is_surely_a_result(value: &str) -> bool {
    let is_answer = ["y", "n", "yes", "no", "o", "x", "b", "true", "false"].contains(&words::key(value).as_str());
    !is_answer && Mark::of(value).is_some()
}

struct Roles<'t, 'a> {
    fields: &'t mut [Field<'a>],
    body: &'t [Line<'a>],
}

impl<'a> Roles<'_, 'a> {
    fn filled(&self, role: ColumnRole) -> Option<usize> {
        self.fields.iter().position(|field| field.role == role && !field.values.is_empty())
    }

    /// The filled columns of these kinds that have no role yet, best first.
    fn free(&self, kinds: &[Kind]) -> Vec<usize> {
        let mut free: Vec<_> = (self.fields.iter().enumerate())
            .filter(|(_, field)| field.role == Ignored && !field.values.is_empty())
            .filter_map(|(at, field)| {
                let meaning = field.meaning?;
                Some((kinds.iter().position(|kind| *kind == meaning.kind)?, meaning.rank, at))
            })
            .collect();
        free.sort_unstable();
        free.into_iter().map(|(.., at)| at).collect()
    }

    /// A column with an unknown header whose cells mostly pass the test.
    fn unknown(&self, test: impl Fn(&str) -> bool) -> Option<usize> {
        self.fields.iter().position(|field| field.meaning.is_none() && field.role == Ignored && field.half(&test))
    }

    fn give(&mut self, role: ColumnRole, field: Option<usize>) {
        if let Some(at) = field {
            self.fields[at].role = role;
        }
    }

    /// Beside the real steps, "Action" or "Method" is a name or a label, and an export may repeat the steps in full.
    fn keep_one_kind_of_steps(&mut self) {
        let steps = || (0..self.fields.len()).filter(|at| self.fields[*at].role == Steps);
        let weight = |at: &usize| {
            let field = &self.fields[*at];
            (field.kind() == Some(Kind::AlignedSteps) && !field.values.is_empty(), field.mean_length())
        };
        let Some(best) = steps().max_by_key(weight) else { return };
        let (column, meaning) = (self.fields[best].column, self.fields[best].meaning);
        for at in steps().collect::<Vec<_>>() {
            let field = &mut self.fields[at];
            let is_beside = self.body.iter().any(|line| line.at(column).is_some() && line.at(field.column).is_some());
            if field.meaning != meaning && is_beside {
                field.role = Ignored;
                let is_name = meaning.is_some_and(|best| best.kind != Kind::AlignedSteps);
                let kind = if is_name { Kind::Feature } else { Kind::Other };
                field.meaning = field.meaning.map(|old| super::Meaning { kind, ..old });
            }
        }
    }

    fn find_expected(&mut self) {
        if self.fields.iter().any(|field| field.role == Expected) {
            return;
        }
        let has_steps = self.filled(Steps).is_some();
        let mut named = self.free(if has_steps {
            &[Kind::Outcome, Kind::Check, Kind::Result]
        } else {
            &[Kind::Outcome, Kind::Result]
        });
        // What must be so is written after what to do. The same header before the steps names the case.
        named.sort_by_key(|at| Some(*at) < self.filled(Steps));
        let last_outcome = (self.fields.iter()).rposition(|field| {
            field.meaning.is_none() && field.role == Ignored && field.half(|value| words::OUTCOME.occur_in(value))
        });
        let follows_steps = |at: &usize| Some(*at) > self.filled(Steps);
        let best = named.first().copied();
        self.give(
            Expected,
            best.filter(follows_steps).or(last_outcome.filter(follows_steps)).or(best).or(last_outcome),
        );
    }

    fn find_steps(&mut self) {
        if self.filled(Steps).is_some() || self.filled(Scenario).is_some() {
            return;
        }
        let is_list =
            |value: &str| items::first_number(value) == Some(1) || words::GIVEN.starts(value) && value.contains('\n');
        let worded = self.free(&[Kind::Check, Kind::Description, Kind::Scenario, Kind::Case, Kind::Outcome]);
        let names = self.free(&[Kind::Title, Kind::Case, Kind::Description, Kind::Scenario]);
        let kind = |at: usize| self.fields[at].kind();
        let listed = worded.iter().find(|at| self.fields[**at].half(is_list));
        let numbered = self.filled(StepNumber).and_then(|number| worded.iter().find(|at| **at == number + 1));
        // Of several columns of checks, the longest holds the sentences and the others name them.
        let checks = worded.iter().filter(|at| kind(**at) == Some(Kind::Check));
        let checks = checks.max_by_key(|at| self.fields[**at].mean_length());
        // A description after a case's name is all that says what to do. After a scenario it is the name itself.
        let described = worded.iter().find(|at| {
            let is_named = names.iter().any(|name| name < at && matches!(kind(*name), Some(Kind::Title | Kind::Case)));
            is_named && matches!(kind(**at), Some(Kind::Description | Kind::Scenario))
        });
        let unknown = self.unknown(|value| items::first_number(value).is_some() && value.contains(' '));
        let unknown = unknown.or_else(|| self.unknown(|value| value.contains(' ') && words::ACTION.occur_in(value)));
        // With no expected results either, sentences under "Test case" hold the action and its outcome.
        let is_sentence = |value: &str| words::CHECKING.occur_in(value) || words::OUTCOME.occur_in(value);
        let checklist = worded.iter().find(|at| self.filled(Expected).is_none() && self.fields[**at].half(is_sentence));
        self.give(Steps, listed.or(numbered).or(checks).copied().or(unknown).or(described.or(checklist).copied()));
    }

    fn find_id(&mut self) {
        let serial = self.free(&[Kind::Serial]);
        // The id of something else, such as a screen or a user, stands after the steps or repeats.
        let first_text = [Steps, Expected].into_iter().filter_map(|role| self.filled(role)).min().unwrap_or(usize::MAX);
        let mut ids = self.free(&[Kind::Id]);
        ids.retain(|at| self.fields[*at].half(|value| value.contains(char::is_numeric)) || *at == 0);
        ids.sort_by_key(|at| *at > first_text);
        let group = self.free(&[Kind::GroupId]).first().copied();
        let counts_steps = |at: &usize| self.counts_steps(*at);
        let (steps, serial): (Vec<_>, Vec<_>) = serial.into_iter().partition(counts_steps);
        let unique_group = group.filter(|at| !self.fields[*at].repeats());
        // Codes in the first column identify the cases, whether its header is "Case", "Test" or unknown.
        let holds_codes = |field: &&Field| match field.meaning {
            None => field.half(words::is_code),
            Some(meaning) => {
                meaning.kind.names_a_case() && field.mostly(|value| !value.contains(' ') && words::is_code(value))
            }
        };
        let unknown = self.fields.first().filter(|field| field.role == Ignored).filter(holds_codes).map(|_| 0);
        let id = ids.first().copied().or(unique_group).or(serial.first().copied()).or(group).or(unknown);
        self.give(Id, id);
        if self.filled(StepNumber).is_none() {
            self.give(StepNumber, steps.first().copied());
        }
    }

    /// "No" numbers the steps when it starts again from 1 exactly where a case's id or name is written.
    fn counts_steps(&self, serial: usize) -> bool {
        let column = self.fields[serial].column;
        let numbered =
            || self.body.iter().filter_map(|line| Some((*line, words::last_number(&line.own(column)?.text)?)));
        let keys = self.free(&[Kind::Id, Kind::GroupId, Kind::Title, Kind::Case, Kind::Scenario, Kind::Description]);
        let follows = |key: &usize| {
            let mut above = None;
            numbered().all(|(line, number)| {
                let name = line.at(self.fields[*key].column).map(|cell| &cell.text);
                let is_new = name.is_some() && name != above;
                above = name.or(above);
                is_new == (number == 1)
            })
        };
        numbered().any(|(_, number)| number > 1)
            && numbered().filter(|(_, number)| *number == 1).count() > 1
            && keys.iter().any(follows)
    }

    fn find_title(&mut self) {
        let sure = self.free(&[Kind::Title, Kind::Case, Kind::Description, Kind::Check, Kind::Scenario]);
        let mut vague = self.free(&[Kind::Minor, Kind::Feature]);
        vague.sort_unstable();
        let unshared = sure.iter().find(|at| !self.groups_cases(**at));
        // A finer name to the right of "Test case" or "Test item" makes that one a group.
        let finer = unshared.filter(|at| self.fields[**at].repeats()).and_then(|broad| {
            sure.iter().find(|at| {
                *at > broad
                    && !self.fields[**at].repeats()
                    && self.fields[**at].values.len() >= self.fields[*broad].values.len()
            })
        });
        let has_expected = self.filled(Expected).is_some();
        let has_steps = self.filled(Steps).is_some();
        let innermost = vague.last().filter(|at| {
            let field = &self.fields[**at];
            let is_name = field.kind() == Some(Kind::Minor) || !field.repeats() || !has_steps;
            (has_expected || !has_steps) && is_name && !self.groups_cases(**at)
        });
        let shared = sure.first().filter(|at| self.fields[**at].kind() != Some(Kind::Scenario));
        let title = finer.or(unshared).or(innermost).or(shared).copied();
        self.give(
            Precondition,
            self.unknown(|value| words::STATE.occur_in(value)).filter(|_| self.filled(Precondition).is_none()),
        );
        let before_steps = |at: &usize| Some(*at) < self.filled(Steps) && !self.fields[*at].repeats();
        let title = title.or_else(|| self.unknown(|value| !words::is_code(value)).filter(before_steps));
        self.give(Title, title);

        for at in sure.into_iter().chain(vague).filter(|at| Some(*at) != title) {
            let is_prose = matches!(self.fields[at].kind(), Some(Kind::Description | Kind::Check));
            let is_group = !is_prose && (title.is_none_or(|title| at < title) || self.fields[at].repeats());
            self.fields[at].role = if is_group { Category } else { Note };
        }
    }

    /// Whether one cell of the column serves several cases, by a merge or by being written once.
    fn groups_cases(&self, at: usize) -> bool {
        let field = &self.fields[at];
        let [id, number] = [Id, StepNumber].map(|role| self.filled(role).map(|at| self.fields[at].column));
        let is_vague = matches!(field.kind(), Some(Kind::Minor | Kind::Feature));
        let finer = || {
            self.fields[at..]
                .iter()
                .filter(|finer| finer.role == Ignored && finer.kind().is_some_and(Kind::names_a_case))
        };
        let mut ids = HashSet::new();
        let starts_case = |line: &&Line<'a>| {
            let step = number.and_then(|number| words::last_number(&line.own(number)?.text));
            step.is_none_or(|step| step == 1)
                && match id {
                    Some(id) => line.own(id).is_some_and(|id| ids.insert(&id.text)),
                    None => is_vague || finer().any(|finer| line.own(finer.column).is_some()),
                }
        };
        let starts: Vec<_> = self.body.iter().filter(starts_case).collect();
        starts.iter().filter(|line| line.own(field.column).is_none()).count() * 4 > starts.len()
    }

    fn prefer_folder(&mut self) {
        let is_folder = |field: &Field| field.kind() == Some(Kind::Folder) && !field.values.is_empty();
        if self.fields.iter().any(is_folder) {
            let others = self.fields.iter_mut().filter(|field| field.role == Category && !is_folder(field));
            others.for_each(|field| field.role = Ignored);
        }
    }
}
