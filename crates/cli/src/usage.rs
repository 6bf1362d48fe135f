//! A run's use of a model, in one line.

use rowcall_app::view::{Ledger, RunModel, Usage};
use rowcall_core::{Language, say};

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
