//! A run's use of a model, for people and as JSON.

use rowcall_app::view::{Ledger, ModelCall, RunModel, Text, Usage};
use rowcall_core::{Language, Say, say};
use serde_json::{Value, json};

use crate::terminal::plain;

pub fn summary(model: &RunModel, ledger: &Ledger, language: Language) -> String {
    let Usage { calls, failed, observed, total } = ledger.usage;
    let count = |total: Option<u64>, observed: Option<u64>| match (total, observed) {
        (Some(total), _) => total.to_string(),
        (None, Some(observed)) => say!(language, "{observed} 이상", "at least {observed}"),
        (None, None) => say!(language, "알 수 없음", "unknown"),
    };
    let (name, input, output) =
        (plain(&model.model), count(total.input, observed.input), count(total.output, observed.output));
    say!(
        language,
        "모델 {name}: 호출 {calls}회 (실패 {failed}), 입력 토큰 {input}, 출력 토큰 {output}",
        "Model {name}: calls {calls} (failed {failed}), input tokens {input}, output tokens {output}"
    )
}

pub fn of_case(ledger: &Ledger, position: u32) -> Option<Usage> {
    ledger.cases.binary_search_by_key(&position, |case| case.position).ok().map(|at| ledger.cases[at].usage)
}

pub fn json(model: &RunModel, ledger: &Ledger, language: Language) -> Value {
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
