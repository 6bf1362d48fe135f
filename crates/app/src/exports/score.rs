//! A run against the results that people recorded in the sheet.

use rowcall_core::{Recorded, Verdict};

use crate::view::{Disagreement, Scorecard};
use crate::{App, Result};

impl App {
    /// A verdict that a person gave in Rowcall is left aside for the engine's. One by approval counts, since it will recur.
    pub async fn scorecard(&self, run: i64) -> Result<Scorecard> {
        let open = self.open_sheet(self.run_row(run).await?.sheet).await?;
        let (mut card, secrets) = (Scorecard::default(), open.settings.secrets());
        for row in self.store.all_run_cases(run).await? {
            let case = open.catalog.find(&row.key).map(|index| &open.catalog.cases()[index]);
            let by_hand = |result: &rowcall_store::ResultRow| result.decision.is_some() && result.baseline.is_none();
            let verdict = row
                .result
                .as_ref()
                .and_then(|result| if by_hand(result) { result.judged } else { Some(result.verdict) });
            let disagreements = match (case.and_then(|case| case.recorded_result), verdict) {
                (Some(Recorded::Fail), Some(Verdict::Pass)) => &mut card.false_passes,
                (Some(Recorded::Pass), Some(Verdict::Fail)) => &mut card.false_fails,
                (recorded, verdict) => {
                    *match (recorded, verdict) {
                        (Some(Recorded::Pass | Recorded::Fail), Some(Verdict::Pass | Verdict::Fail)) => &mut card.agree,
                        (Some(Recorded::Pass | Recorded::Fail), _) => &mut card.held,
                        _ => &mut card.unrecorded,
                    } += 1;
                    continue;
                }
            };
            disagreements.push(Disagreement {
                position: row.position,
                heading: serde_json::from_str(&row.heading)?,
                note: secrets.mask(case.and_then(|case| case.note.clone())),
                reason: row
                    .result
                    .and_then(|result| result.reason)
                    .as_deref()
                    .map(serde_json::from_str)
                    .transpose()?
                    .unwrap_or_default(),
            });
        }
        Ok(card)
    }
}
