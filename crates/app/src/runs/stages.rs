//! Stages order a run by priority or category. One with a fail or an error blocks those after it.

use std::collections::{BTreeSet, HashMap};

use rowcall_core::text::tidy;
use rowcall_core::{Case, Job, Verdict, say};

use crate::error::PlaybookError;
use crate::playbook::Book;
use crate::projects::settings::NAME_LIMIT;
use crate::runs::launch::Launch;
use crate::view::{Release, Stage, StageView, Text};
use crate::{App, Catalog, Result};

pub const STAGES_LIMIT: usize = 20;
const LISTED_VALUES: usize = 200;

/// How one run is staged.
#[derive(Default)]
pub struct Staging {
    stages: Vec<Stage>,
    /// Each job's, in rising order.
    pub of_jobs: Vec<usize>,
    /// A person has chosen to go on past the stages before this one.
    pub first_to_block: usize,
}

impl App {
    pub async fn set_stages(&self, sheet: i64, stages: Vec<Stage>) -> Result<Release> {
        let stages =
            self.settings(self.sheet_row(sheet).await?.project).await?.telling_secrets().mask(checked(stages)?);
        self.edit_playbook(sheet, |book| Ok(Book { stages, ..book })).await?;
        self.release(sheet).await
    }

    /// Why the jobs from this one on may not run.
    pub(crate) async fn blockage(&self, run: i64, launch: &Launch, first: usize) -> Result<Option<Text>> {
        let Launch { staging: Staging { stages, of_jobs, first_to_block }, catalog, .. } = launch;
        let earlier = *first_to_block..of_jobs[first];
        if earlier.is_empty() {
            return Ok(None);
        }
        let own: HashMap<usize, usize> = launch.indexes.iter().copied().zip(of_jobs.iter().copied()).collect();
        let troubled = self
            .store
            .verdicts(run)
            .await?
            .into_iter()
            .filter(|(_, verdict)| matches!(verdict, Some(Verdict::Fail | Verdict::Error)));
        let stage =
            |index: usize| own.get(&index).copied().unwrap_or_else(|| stage_of(stages, &catalog.cases()[index]));
        let failed =
            troubled.filter_map(|(key, _)| catalog.find(&key)).map(stage).filter(|stage| earlier.contains(stage)).min();
        let left = launch.positions[first..].iter().flatten().count();
        Ok(failed.map(|stage| &stages[stage].name).map(|name| {
            Text::from_fn(|language| {
                say!(
                    language,
                    "“{name}” 단계가 실패해 다음 단계의 케이스 {left}건을 실행하지 않았습니다.",
                    "The stage “{name}” failed, which blocks the later ones. Cases not run: {left}."
                )
            })
        }))
    }
}

impl Launch {
    /// Puts the jobs in the order of their stages. A row stays with the one that it continues.
    pub fn stage(&mut self, stages: &[Stage]) {
        let mut last = 0;
        let stage = |(job, index): (&Job, &usize)| {
            last = if job.plan.continues { last } else { stage_of(stages, &self.catalog.cases()[*index]) };
            last
        };
        let of_jobs: Vec<usize> = self.jobs.iter().zip(&self.indexes).map(stage).collect();
        let of_jobs = self.arrange(of_jobs, 0);
        self.staging = Staging { stages: stages.into(), of_jobs, first_to_block: 0 };
        self.tested.staged = !stages.is_empty();
    }

    /// Leaves out the stages before the one with this name.
    pub fn start_from(&mut self, name: &str) -> Result<()> {
        let first = self.staging.stages.iter().position(|stage| stage.name.eq_ignore_ascii_case(name.trim()));
        let first = first.ok_or_else(|| PlaybookError::NoStage { name: name.into() })?;
        let of_jobs = std::mem::take(&mut self.staging.of_jobs);
        self.staging.of_jobs = self.arrange(of_jobs, first);
        if self.jobs.is_empty() { Err(crate::Error::NothingToRun) } else { Ok(()) }
    }

    fn arrange(&mut self, of_jobs: Vec<usize>, first: usize) -> Vec<usize> {
        fn in_order<T>(items: Vec<T>, of_jobs: &[usize], first: usize) -> Vec<T> {
            let mut staged: Vec<_> = of_jobs.iter().zip(items).filter(|(stage, _)| **stage >= first).collect();
            staged.sort_by_key(|(stage, _)| **stage);
            staged.into_iter().map(|(_, item)| item).collect()
        }
        self.jobs = in_order(std::mem::take(&mut self.jobs), &of_jobs, first);
        self.indexes = in_order(std::mem::take(&mut self.indexes), &of_jobs, first);
        self.versions = in_order(std::mem::take(&mut self.versions), &of_jobs, first);
        // Results are listed in the sheet's order.
        let in_sheet: Vec<usize> = self.indexes.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
        self.positions =
            self.indexes.iter().map(|index| in_sheet.binary_search(index).ok().map(|at| at as u32)).collect();
        in_order(of_jobs.clone(), &of_jobs, first)
    }
}

pub fn checked(stages: Vec<Stage>) -> Result<Vec<Stage>> {
    let tidied =
        |Stage { name, values }| Stage { name: tidy(&name), values: values.iter().map(|value| tidy(value)).collect() };
    let stages: Vec<Stage> = stages.into_iter().map(tidied).collect();
    let is_a_name = |text: &String| (1..=NAME_LIMIT).contains(&text.chars().count());
    let is_whole = |stage: &Stage| {
        is_a_name(&stage.name)
            && (1..=LISTED_VALUES).contains(&stage.values.len())
            && stage.values.iter().all(is_a_name)
    };
    let names: BTreeSet<String> = stages.iter().map(|stage| stage.name.to_lowercase()).collect();
    let is_sound = stages.len() <= STAGES_LIMIT && names.len() == stages.len() && stages.iter().all(is_whole);
    if is_sound { Ok(stages) } else { Err(PlaybookError::Stages.into()) }
}

pub fn is_among(values: &[String], case: &Case) -> bool {
    case.priority
        .iter()
        .chain(&case.category)
        .any(|own| values.iter().any(|value| value.eq_ignore_ascii_case(own.trim())))
}

fn stage_of(stages: &[Stage], case: &Case) -> usize {
    stages.iter().position(|stage| is_among(&stage.values, case)).unwrap_or(stages.len())
}

pub fn views(stages: &[Stage], catalog: &Catalog) -> Vec<StageView> {
    let mut counts = vec![0; stages.len() + 1];
    catalog.cases().iter().filter(|case| case.flags.is_empty()).for_each(|case| counts[stage_of(stages, case)] += 1);
    stages.iter().cloned().zip(counts).map(|(stage, cases)| StageView { stage, cases }).collect()
}

/// Priorities first, and each in the order of the sheet.
pub fn values(catalog: &Catalog) -> Vec<String> {
    let (cases, mut seen) = (catalog.cases(), BTreeSet::new());
    let all = cases.iter().flat_map(|case| &case.priority).chain(cases.iter().flat_map(|case| &case.category));
    all.filter(|value| seen.insert(*value)).take(LISTED_VALUES).cloned().collect()
}
