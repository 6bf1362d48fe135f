//! Looking through a sheet's cases and their history.

use std::collections::HashMap;

use rayon::prelude::*;
use rowcall_store::blocking;

use crate::runs::case_run;
use crate::sheets::OpenSheet;
use crate::view::{Case, CaseFilter, CasePage, CaseRun, Paging};
use crate::{App, Missing, Result};

impl App {
    pub async fn cases(&self, sheet: i64, filter: CaseFilter, paging: Paging) -> Result<CasePage> {
        let open = self.open_sheet(sheet).await?;
        let judged = match filter.verdict {
            Some(verdict) => Some(self.store.keys_by_last_verdict(sheet, verdict.into()).await?),
            None => None,
        };
        let catalog = open.catalog.clone();
        let matching: Vec<usize> = blocking(move || {
            let search = filter.search.unwrap_or_default().to_lowercase();
            let words: Vec<_> = search.split_whitespace().collect();
            (0..catalog.cases().len())
                .filter(|&index| filter.readiness.is_none_or(|wanted| catalog.readiness()[index] == wanted))
                .filter(|&index| judged.as_ref().is_none_or(|keys| keys.contains(catalog.key(index))))
                .filter(|&index| words.iter().all(|word| catalog.searchable()[index].contains(word)))
                .collect()
        })
        .await;
        let total = matching.len() as u32;
        let page = matching.into_iter().skip(paging.offset() as usize).take(paging.limit() as usize).collect();
        Ok(CasePage { total, cases: self.case_views(open, page).await? })
    }

    pub async fn case(&self, sheet: i64, key: &str) -> Result<Case> {
        let open = self.open_sheet(sheet).await?;
        let found = open.catalog.find(key).into_iter().collect();
        Ok(self.case_views(open, found).await?.pop().ok_or(Missing::Case)?)
    }

    /// A case that has left the sheet still has its history.
    pub async fn case_history(&self, sheet: i64, key: &str, paging: Paging) -> Result<Vec<CaseRun>> {
        self.sheet_row(sheet).await?;
        let rows = self.store.history(sheet, key, paging.offset(), paging.limit()).await?;
        rows.iter().map(case_run).collect()
    }

    async fn case_views(&self, open: OpenSheet, indexes: Vec<usize>) -> Result<Vec<Case>> {
        let keys: Vec<_> = indexes.iter().map(|&index| open.catalog.key(index)).collect();
        let rows = self.store.last_results(open.row.id, &keys).await?;
        let last = rows.into_iter().map(|row| Ok((row.key.clone(), case_run(&row)?)));
        let mut last = last.collect::<Result<HashMap<_, _>>>()?;
        let hashes: Vec<_> = indexes.iter().map(|&index| open.catalog.cases()[index].hash.as_str()).collect();
        let known = self.interpretations(open.row.id, &hashes).await?;
        Ok(blocking(move || {
            let (catalog, secrets) = (&open.catalog, open.settings.secrets());
            let view = |&index: &usize| catalog.view(index, known.get(&catalog.cases()[index].hash), &secrets);
            let mut cases: Vec<_> = indexes.par_iter().map(view).collect();
            cases.iter_mut().for_each(|case| case.last_result = last.remove(&case.heading.key));
            cases
        })
        .await)
    }
}
