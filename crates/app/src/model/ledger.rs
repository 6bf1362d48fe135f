//! A run's use of a model, and the account of all calls.

use std::collections::{BTreeMap, HashMap};

use rowcall_core::{Say, say};
use rowcall_interpreter::Interpreter;
use rowcall_model::{Call, Model, Usage};

use crate::results::OpenResult;
use crate::runs::launch::Launch;
use crate::view::{CaseUsage, Ledger, ModelCall, RunModel, Text};
use crate::{App, Result};

impl App {
    pub async fn run_ledger(&self, run: i64) -> Result<Ledger> {
        let calls: Vec<Call> = self.store.calls(self.run_row(run).await?.project, Some(run)).await?;
        let keys = if calls.is_empty() { Vec::new() } else { self.store.verdicts(run).await? };
        let mut positions = HashMap::new();
        for (position, (key, _)) in (0..).zip(&keys) {
            positions.entry(hash_of(key)).or_insert(position);
        }
        let position = |call: &Call| positions.get(call.case.as_deref()?).copied();
        let mut by_case = BTreeMap::<u32, Vec<&Call>>::new();
        for (position, call) in calls.iter().filter_map(|call| Some((position(call)?, call))) {
            by_case.entry(position).or_default().push(call);
        }
        let rows =
            self.store.run_cases_at(&by_case.keys().map(|&position| (run, position)).collect::<Vec<_>>()).await?;
        let cases = rows.iter().zip(by_case.into_values()).map(|(row, calls)| {
            let heading = serde_json::from_str(&row.heading)?;
            Ok(CaseUsage { position: row.position, heading, usage: Usage::of(calls.into_iter()) })
        });
        Ok(Ledger {
            usage: Usage::of(calls.iter()),
            cases: cases.collect::<Result<_>>()?,
            calls: calls.iter().map(|call| call_view(call, position(call))).collect(),
        })
    }

    pub(crate) async fn case_usage(&self, OpenResult { run, row, .. }: &OpenResult) -> Result<Option<Usage>> {
        if run.model.is_none() {
            return Ok(None);
        }
        let calls: Vec<Call> = self.store.calls(run.project, Some(run.id)).await?;
        let own = calls.iter().filter(|call| call.case.as_deref() == Some(hash_of(&row.key)));
        Ok(Some(Usage::of(own)).filter(|usage| usage.calls > 0))
    }

    /// The calls that belong to no run: corrections and drafts.
    pub async fn project_ledger(&self, project: i64) -> Result<Ledger> {
        self.settings(project).await?;
        let calls: Vec<Call> = self.store.calls(project, None).await?;
        let views = calls.iter().map(|call| call_view(call, None)).collect();
        Ok(Ledger { usage: Usage::of(calls.iter()), cases: Vec::new(), calls: views })
    }

    /// A resumed run has what is left of its budget.
    pub(crate) async fn interpreter_for(&self, run: i64, launch: &Launch) -> Result<Option<Interpreter>> {
        let Some(connection) = launch.connection.clone() else { return Ok(None) };
        let earlier = self.store.calls(self.run_row(run).await?.project, Some(run)).await?;
        Ok(Some(Interpreter { model: Model::new(connection, &launch.secrets, &earlier), notes: launch.notes.clone() }))
    }

    /// Stores the calls that have ended, and stamps the run if it made any or used what an earlier run was told.
    pub(crate) async fn account_for(&self, run: i64, model: &Model, used_an_answer: bool) -> Result<()> {
        let (calls, trouble) = (model.take_calls(), model.trouble());
        if calls.is_empty() && !used_an_answer && trouble.is_none() {
            return Ok(());
        }
        self.store.add_calls(self.run_row(run).await?.project, Some(run), &calls).await?;
        let notice = trouble.map(|fault| {
            Text::from_fn(|language| {
                let fault = fault.say(language);
                say!(
                    language,
                    "모델이 답하지 않은 케이스는 규칙만으로 실행했습니다. {fault}",
                    "Cases that the model gave no answer for were left to the rules. {fault}"
                )
            })
        });
        let connection = model.connection();
        let (provider, reasoning) = (connection.provider, connection.reasoning);
        Ok(self
            .store
            .stamp_run(run, &RunModel { provider, model: connection.model.clone(), reasoning, notice })
            .await?)
    }
}

/// A second copy of a case has a number after its hash.
fn hash_of(key: &str) -> &str {
    key.split('-').next().unwrap_or(key)
}

pub fn call_view(call: &Call, position: Option<u32>) -> ModelCall {
    ModelCall {
        purpose: call.purpose,
        position,
        attempt: call.attempt,
        requested_model: call.requested_model.clone(),
        named_model: call.named_model.clone(),
        tokens: call.tokens,
        millis: call.millis,
        problem: call.fault.as_ref().map(Text::of),
    }
}
