//! The cases that wait for a person, and the results that a person gives by hand.

use rowcall_core::Verdict;
use rowcall_store::{blocking, now};

use crate::results::OpenResult;
use crate::runs::run_case;
use crate::view::{Decision, ManualInput, Paging, RunCase, Standing, StandingPage};
use crate::{App, Error, Missing, Mistake, Result};

pub const NOTE_LIMIT: usize = 2000;

impl App {
    pub async fn review_queue(&self, sheet: i64, paging: Paging) -> Result<StandingPage> {
        // Opening it notes which cases have left it.
        self.open_sheet(sheet).await?;
        let total = self.standing(sheet).await?.needs_review;
        self.standing_page(total, &self.store.held(sheet, paging.offset(), paging.limit()).await?).await
    }

    pub async fn set_manual_result(&self, run: i64, position: u32, input: ManualInput) -> Result<RunCase> {
        let open = self.open_result(run, position).await?;
        let judged = open
            .row
            .result
            .as_ref()
            .and_then(|result| result.judged.or(result.decision.is_none().then_some(result.verdict)));
        let needs_a_note = match input.verdict.into() {
            Verdict::Fail => true,
            Verdict::Pass => matches!(judged, Some(Verdict::Fail | Verdict::Error)),
            _ => return Err(Mistake::ManualVerdict.into()),
        };
        let mut note = input.note.trim().to_owned();
        if note.chars().count() > NOTE_LIMIT || (needs_a_note && note.is_empty()) {
            return Err(Mistake::Note.into());
        }
        self.settings(open.run.project).await?.secrets().mask_text(&mut note);
        if let Some((record, hash)) = open.record {
            blocking(move || record.keep(&open.evidence, &hash)).await?;
        }
        if !self.store.decide(run, position, input.verdict.into(), &Decision::Manual { at: now(), note }).await? {
            return Err(Error::StillToRun);
        }
        self.confirm_decided(run, position).await?;
        self.decided_case(run, position).await
    }

    pub async fn remove_manual_result(&self, run: i64, position: u32) -> Result<RunCase> {
        let OpenResult { run: row, row: case, record, .. } = self.open_result(run, position).await?;
        if let Some((_, hash)) =
            record.filter(|_| case.result.is_some_and(|result| result.decision.is_some() && result.baseline.is_none()))
        {
            self.unconfirm(row.sheet, row.environment, &case.key, &hash).await?;
        }
        self.store.undecide(run, position).await?;
        self.decided_case(run, position).await
    }

    pub(crate) async fn decided_case(&self, run: i64, position: u32) -> Result<RunCase> {
        self.forget_the_departed(self.run_row(run).await?.sheet).await?;
        run_case(&self.store.run_case(run, position).await?.ok_or(Missing::Result)?)
    }

    pub(crate) async fn standing_page(&self, total: u32, places: &[(i64, u32)]) -> Result<StandingPage> {
        let rows = self.store.run_cases_at(places).await?;
        let cases = rows.iter().map(|row| Ok(Standing { run: row.run, case: run_case(row)? }));
        Ok(StandingPage { total, cases: cases.collect::<Result<_>>()? })
    }
}
