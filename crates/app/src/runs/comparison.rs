//! Two runs of a sheet, case by case.

use std::collections::HashMap;

use rowcall_core::Verdict;

use crate::runs::run_case;
use crate::view::{Compared, Comparison, Paging, RunCase};
use crate::{App, Missing, Result};

/// A case's position and verdict in one run, if it was in it.
type Side = Option<(u32, Option<Verdict>)>;

impl App {
    pub async fn compare_runs(&self, before: i64, after: i64, paging: Paging) -> Result<Comparison> {
        if self.run_row(before).await?.sheet != self.run_row(after).await?.sheet {
            return Err(Missing::Run.into());
        }
        let (old, new) = futures::try_join!(self.store.verdicts(before), self.store.verdicts(after))?;
        let mut old: HashMap<_, _> =
            (0..).zip(old).map(|(position, (key, verdict))| (key, (position, verdict))).collect();
        let pair = |(position, (key, verdict))| (old.remove(&key), Some((position, verdict)));
        let mut pairs: Vec<(Side, Side)> = (0..).zip(new).map(pair).collect();
        pairs.extend(old.into_values().map(|side| (Some(side), None)));

        let verdict = |side: Side| side.and_then(|(_, verdict)| verdict);
        let same =
            pairs.iter().filter(|&&(old, new)| verdict(old).is_some() && verdict(old) == verdict(new)).count() as u32;
        pairs.retain(|&(old, new)| verdict(old) != verdict(new));
        pairs.sort_by_key(|&(old, new)| {
            let has_improved = verdict(old).zip(verdict(new)).map(|(old, new)| new > old);
            (has_improved.is_none(), has_improved, verdict(new).is_none(), verdict(new), new.or(old))
        });
        let page = || pairs.iter().skip(paging.offset() as usize).take(paging.limit() as usize);
        let mut olds = self.cases_at(before, page().map(|pair| pair.0).collect()).await?.into_iter();
        let mut news = self.cases_at(after, page().map(|pair| pair.1).collect()).await?.into_iter();
        let cases = page()
            .map(|(old, new)| Compared { before: old.and_then(|_| olds.next()), after: new.and_then(|_| news.next()) });
        Ok(Comparison { same, total: pairs.len() as u32, cases: cases.collect() })
    }

    async fn cases_at(&self, run: i64, sides: Vec<Side>) -> Result<Vec<RunCase>> {
        let places: Vec<_> = sides.into_iter().flatten().map(|(position, _)| (run, position)).collect();
        self.store.run_cases_at(&places).await?.iter().map(run_case).collect()
    }
}
