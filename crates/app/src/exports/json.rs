//! The JSON report. Within one format, fields are only ever added.

use rowcall_core::{Language, Say};
use serde_json::{Value, json};

use super::report::unreached;
use crate::runs::run_case;
use crate::view::{Ledger, ModelCall, Run, RunCase, RunModel, Text, Usage, Verdict};
use crate::{App, Result};

const FORMAT: u32 = 1;

impl App {
    /// A case that did not run counts as an error, so that no reader can take it for a pass.
    pub(super) async fn json_report(&self, run: &Run, language: Language) -> Result<Value> {
        let (ledger, secrets) = (self.run_ledger(run.id).await?, self.settings(run.project).await?.telling_secrets());
        let case = |row| {
            let RunCase { position, heading, verdict, reason, millis, decision, since } = secrets.mask(run_case(row)?);
            let usage = ledger
                .cases
                .binary_search_by_key(&position, |case| case.position)
                .ok()
                .map(|at| ledger.cases[at].usage);
            Ok(json!({
                "id": heading.id,
                "tab": heading.tab,
                "row": heading.row,
                "data_row": heading.data_row,
                "title": heading.title,
                "verdict": verdict.unwrap_or(Verdict::Error),
                "reason": reason.map_or_else(|| unreached(run, language), |reason| reason.say(language)),
                "ran": verdict.is_some(),
                "decision": decision,
                "since": since,
                "millis": millis,
                "usage": usage,
            }))
        };
        Ok(json!({
            "format": FORMAT,
            "run": run.id,
            "state": run.state,
            "url": run.url,
            "started_at": run.started_at,
            "finished_at": run.finished_at,
            "problem": run.problem.as_ref().map(|problem| problem.say(language)),
            "notices": run.notices.iter().map(|notice| notice.say(language)).collect::<Vec<_>>(),
            "tested": run.tested,
            "totals": run.totals,
            "skipped": run.skipped,
            "usage": run.model.as_ref().map(|model| usage(model, &ledger, language)),
            "cases": self.store.all_run_cases(run.id).await?.iter().map(case).collect::<Result<Vec<_>>>()?,
        }))
    }
}

/// The report of a run that never started.
pub fn refusal(code: &str, problem: &str) -> String {
    format!("{:#}\n", json!({ "format": FORMAT, "state": "refused", "code": code, "problem": problem, "cases": [] }))
}

fn usage(model: &RunModel, ledger: &Ledger, language: Language) -> Value {
    let said = |text: &Option<Text>| text.as_ref().map(|text| text.say(language));
    let call = |call: &ModelCall| {
        let mut entry = json!(call);
        entry["problem"] = json!(said(&call.problem));
        entry
    };
    let Usage { calls, failed, observed, total } = ledger.usage;
    json!({
        "provider": model.provider,
        "model": model.model,
        "reasoning": model.reasoning,
        "notice": said(&model.notice),
        "calls": calls,
        "failed": failed,
        "observed": observed,
        "total": total,
        "ledger": ledger.calls.iter().map(call).collect::<Vec<_>>(),
    })
}
