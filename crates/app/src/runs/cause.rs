//! What a case went wrong by, without the words of its own row, so that cases with one cause can be shown together.

use rowcall_core::{Finding, Obstacle, Reason, Verdict, say};
use rowcall_store::content_hash;
use serde_json::{Value, json};
use url::Url;

use crate::projects::environments::origin;
use crate::results::record::Record;
use crate::view::Text;

pub fn of(record: &Record, app: &str) -> Option<Text> {
    match &record.judgement.reason {
        reason if reason.verdict() == Verdict::Pass => None,
        // Each of these is its own row's matter.
        Reason::NoClaim
        | Reason::Unaccepted { .. }
        | Reason::DataUsedUp { .. }
        | Reason::StepStopped { obstacle: Obstacle::Unread { .. } | Obstacle::OffScreen, .. } => None,
        Reason::StepStopped { obstacle, .. } => server_error(record, app).or_else(|| Some(Text::of(obstacle))),
        Reason::Violated { .. } | Reason::Undecided { observed: Finding::FailedRequest(_), .. } => {
            server_error(record, app)
        }
        Reason::Undecided { .. } => None,
        reason => Some(Text::of(reason)),
    }
}

fn server_error(record: &Record, app: &str) -> Option<Text> {
    let mut requests = record.trace.records().flat_map(|step| &step.activity.requests);
    let request = requests
        .find(|request| !request.background && request.status >= Some(500) && origin(&request.url) == origin(app))?;
    let url = Url::parse(&request.url).ok()?;
    // One endpoint fails alike for every record.
    let is_id = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    let path = url.path().split('/').map(|part| if is_id(part) { "…" } else { part }).collect::<Vec<_>>().join("/");
    let (method, status) = (&request.method, request.status?);
    Some(Text::from_fn(|language| {
        say!(
            language,
            "서버가 {method} {path} 요청에 {status} 오류로 답했습니다.",
            "The server answered {method} {path} with error {status}."
        )
    }))
}

/// Equal where a case went wrong at the same sentence and in the same way, whatever values the page had.
pub fn fingerprint(reason: &Reason) -> Option<String> {
    // An enum is written as its variant's name, alone or as an object's one key.
    fn variant(value: Value) -> Value {
        value.as_object().and_then(|fields| fields.keys().next()).map_or(value.clone(), |name| name.as_str().into())
    }
    let marks = match reason {
        reason if reason.verdict() == Verdict::Pass => return None,
        Reason::Violated { source, observed } | Reason::Undecided { source, observed } => {
            json!([source.text, variant(json!(observed))])
        }
        Reason::StepStopped { source, obstacle } => json!([source.text, variant(json!(obstacle))]),
        _ => Value::Null,
    };
    Some(content_hash(json!([variant(json!(reason)), marks]).to_string().as_bytes())[..12].into())
}
