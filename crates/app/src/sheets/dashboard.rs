//! How a sheet stands, and what has changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rowcall_core::Verdict::{self, Error, Fail, NeedsReview, Pass};
use rowcall_store::{Decided, StandingRow};

use crate::projects::environments::OWN;
use crate::runs::run_view;
use crate::view::{Category, Dashboard, EnvironmentChoice, StandingPage, Totals};
use crate::{App, Missing, Result};

const LISTED: usize = 20;
const TREND: u32 = 30;
const CATEGORIES: usize = 50;

impl App {
    pub async fn dashboard(&self, sheet: i64, choice: EnvironmentChoice) -> Result<Dashboard> {
        let open = self.open_sheet(sheet).await?;
        let environment = open.settings.environment(choice.environment.unwrap_or(OWN)).ok_or(Missing::Environment)?.id;
        let cases = open.catalog.cases();
        let mut by_case: Vec<Option<StandingRow>> = cases.iter().map(|_| None).collect();
        for standing in self.store.standings(sheet, environment).await? {
            if let Some(index) = open.catalog.find(&standing.key) {
                by_case[index] = Some(standing);
            }
        }

        let (mut totals, mut not_run, mut categories) = (Totals::default(), 0, BTreeMap::<&str, (u32, Totals)>::new());
        for (case, standing) in
            cases.iter().zip(&by_case).filter(|(case, standing)| standing.is_some() || case.flags.is_empty())
        {
            let category =
                categories.entry(case.category.first().or(case.tab.as_ref()).map_or("", String::as_str)).or_default();
            category.0 += 1;
            match standing {
                Some(standing) => {
                    [&mut totals, &mut category.1].into_iter().for_each(|totals| *totals.of(standing.recent[0]) += 1)
                }
                None => not_run += 1,
            }
        }
        let mut categories: Vec<_> = categories.into_iter().collect();
        categories.sort_by_key(|(_, (_, totals))| Reverse((totals.fail, totals.error, totals.needs_review)));
        let secrets = open.settings.secrets();
        let category =
            |(name, (cases, totals)): (&str, _)| Category { name: secrets.mask(name.to_owned()), cases, totals };

        let mut standings: Vec<_> = by_case.into_iter().flatten().collect();
        standings.sort_by_key(|standing| standing.recent[0]);
        let decided = |how| standings.iter().filter(|standing| standing.decided == Some(how)).count() as u32;
        Ok(Dashboard {
            totals,
            by_approval: decided(Decided::ByApproval),
            by_hand: decided(Decided::ByHand),
            not_run,
            action: self.listed(&standings, |recent| recent[0] != Pass).await?,
            newly_failing: self.listed(&standings, is_newly_failing).await?,
            fixed: self.listed(&standings, is_fixed).await?,
            flaky: self.listed(&standings, is_flaky).await?,
            trend: self
                .store
                .runs(sheet, Some(environment), 0, TREND)
                .await?
                .into_iter()
                .rev()
                .map(run_view)
                .collect::<Result<_>>()?,
            categories: categories.into_iter().take(CATEGORIES).map(category).collect(),
        })
    }

    /// Over all environments.
    pub(crate) async fn standing(&self, sheet: i64) -> Result<Totals> {
        let mut totals = Totals::default();
        for (verdict, cases) in self.store.count_standings(sheet).await? {
            *totals.of(verdict) += cases;
        }
        Ok(totals)
    }

    async fn listed(&self, standings: &[StandingRow], is_listed: fn(&[Verdict]) -> bool) -> Result<StandingPage> {
        let places: Vec<_> =
            standings.iter().filter(|row| is_listed(&row.recent)).map(|row| (row.run, row.position)).collect();
        self.standing_page(places.len() as u32, &places[..places.len().min(LISTED)]).await
    }
}

fn is_newly_failing(recent: &[Verdict]) -> bool {
    matches!(recent, [Fail, Pass | NeedsReview | Error, ..])
}

fn is_fixed(recent: &[Verdict]) -> bool {
    matches!(recent, [Pass, Fail | Error, ..])
}

/// An error or a held result says nothing about the app, and is passed over.
fn is_flaky(recent: &[Verdict]) -> bool {
    let decided = || recent.iter().filter(|verdict| matches!(verdict, Pass | Fail));
    decided().zip(decided().skip(1)).filter(|(newer, older)| newer != older).count() >= 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_told_from_the_last_results() {
        let told = |recent: &[Verdict]| [is_newly_failing(recent), is_fixed(recent), is_flaky(recent)];
        assert_eq!(told(&[Fail]), [false, false, false]);
        assert_eq!(told(&[Fail, Pass, Pass]), [true, false, false]);
        assert_eq!(told(&[Fail, Fail, Pass]), [false, false, false]);
        assert_eq!(told(&[Pass, Fail, Fail]), [false, true, false]);
        assert_eq!(told(&[Pass, Pass, Fail, NeedsReview, Pass]), [false, false, true]);
        assert_eq!(told(&[Pass, Error, Pass]), [false, true, false]);
    }
}
