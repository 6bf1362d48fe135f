//! Which of a sheet's cases a run takes.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rowcall_core::{Case, Job};

use crate::{Catalog, Error, Result};

/// A case that is named runs even if it is hidden or struck.
#[derive(Clone, Debug)]
pub enum Selection {
    /// Every case that is neither hidden nor struck.
    Active,
    All,
    Keys(Vec<String>),
    /// Those that only run a routine for a data row.
    OfRoutine,
    /// By the sheet's own id, or else by row, as `12` or `Tab!12`.
    Named(Vec<String>),
}

impl Selection {
    /// Each chosen case's index with its job, in the sheet's order.
    pub(crate) fn jobs(&self, catalog: &Catalog) -> Result<Vec<(usize, Job)>> {
        catalog.require_cases()?;
        let cases = catalog.cases();
        let mut chosen: BTreeMap<_, _> =
            self.indexes(catalog)?.into_par_iter().map(|index| (index, catalog.plan(index))).collect();
        let mut jobs = Vec::new();
        while let Some((index, plan)) = chosen.pop_last() {
            // A row that carries on from the one above means nothing without it.
            let runs = |above: &usize| cases[*above].flags.is_empty() || chosen.contains_key(above);
            if plan.continues
                && let Some(above) = (0..index).rev().find(runs)
            {
                chosen.entry(above).or_insert_with(|| catalog.plan(above));
            }
            jobs.push((index, Job { case: catalog.as_read(index).clone(), plan, ..Job::default() }));
        }
        jobs.reverse();
        if jobs.is_empty() { Err(Error::NothingToRun) } else { Ok(jobs) }
    }

    fn indexes(&self, catalog: &Catalog) -> Result<BTreeSet<usize>> {
        let such_that = |wanted: &dyn Fn(&Case) -> bool| -> BTreeSet<usize> {
            (0..).zip(catalog.cases()).filter(|(_, case)| wanted(case)).map(|(index, _)| index).collect()
        };
        let named = |name: &String| {
            let by_id = such_that(&|case| case.id.as_ref().is_some_and(|id| id.eq_ignore_ascii_case(name)));
            let found = if by_id.is_empty() { such_that(&|case| starts_at(case, name)) } else { by_id };
            if found.is_empty() { Err(Error::UnknownCase(name.clone())) } else { Ok(found) }
        };
        match self {
            Self::Active => Ok(such_that(&|case| case.flags.is_empty())),
            Self::All => Ok(such_that(&|_| true)),
            Self::OfRoutine => Ok(such_that(&|case| case.routine.is_some())),
            Self::Keys(keys) => {
                keys.iter().map(|key| catalog.find(key).ok_or(Error::UnknownCase(key.clone()))).collect()
            }
            Self::Named(names) => {
                Ok(names.iter().map(named).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
            }
        }
    }
}

fn starts_at(case: &Case, place: &str) -> bool {
    let (tab, row) = place.rsplit_once('!').map_or((None, place), |(tab, row)| (Some(tab), row));
    row.parse() == Ok(case.row) && (tab.is_none() || tab == case.tab.as_deref())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ids of the cases that would run.
    fn chosen(sheet: &[u8], selection: Selection) -> Vec<String> {
        let catalog = Catalog::read(sheet, &Default::default()).unwrap();
        let jobs = selection.jobs(&catalog).unwrap();
        jobs.into_iter().map(|(index, _)| catalog.cases()[index].id.clone().unwrap()).collect()
    }

    fn named(name: &str) -> Selection {
        Selection::Named(vec![name.into()])
    }

    #[test]
    fn a_struck_row_runs_only_when_asked_for() {
        let demo = include_bytes!("../../../../fixtures/demo/paperboat-ko.xlsx");
        let active = chosen(demo, Selection::Active);
        let struck: Vec<_> = chosen(demo, Selection::All).into_iter().filter(|id| !active.contains(id)).collect();
        assert_eq!(struck.len(), 1);
        assert_eq!(chosen(demo, named(&struck[0])), struck);
        assert_eq!(chosen(demo, named("관리자 화면!5")), ["PB-01"]);
    }

    #[test]
    fn an_id_wins_over_a_row_and_a_continuing_row_brings_those_above() {
        let sheet = b"ID,Preconditions,Steps,Expected result
1,,Click Help,Help is shown
2,,Click Add,A dialog opens
3,Continues from the previous case,Click Next,Step two is shown
4,Continues from the previous case,Click Save,The dialog closes
";
        assert_eq!(chosen(sheet, named("2")), ["2"]);
        assert_eq!(chosen(sheet, named("4")), ["2", "3", "4"]);
        assert_eq!(chosen(sheet, named("5")), ["2", "3", "4"]);
    }
}
