//! One request to a provider's HTTP API.

use std::time::Duration;

use jiff::Timestamp;
use reqwest::header::HeaderMap;
use reqwest::{Client, Response};
use rowcall_core::root_cause;
use serde_json::Value;

use crate::wire::{Prompt, Reply, Wire};
use crate::{Connection, Fault, Provider, REPLY_BYTES};

pub fn client() -> Result<Client, Fault> {
    rowcall_http::client().build().map_err(unreachable)
}

pub async fn post(client: &Client, wire: &Wire, connection: &Connection, prompt: &Prompt<'_>) -> Result<Reply, Fault> {
    let url = connection.endpoint(wire.operation).ok_or(Fault::Unreachable { cause: "no address".into() })?;
    let mut request = client.post(url).json(&(wire.request)(connection, prompt));
    if connection.provider == Provider::Anthropic {
        request = request.header("anthropic-version", "2023-06-01");
    }
    request = match &connection.key {
        None => request,
        Some(key) if connection.provider == Provider::Anthropic => request.header("x-api-key", key),
        Some(key) if connection.is_azure() => request.header("api-key", key).bearer_auth(key),
        Some(key) => request.bearer_auth(key),
    };
    let response = request.send().await.map_err(unreachable)?;
    let (status, pause) = (response.status(), asked_pause(response.headers()));
    let body: Value = serde_json::from_slice(&bounded(response).await?).unwrap_or_default();
    if status.is_success() {
        return Ok((wire.reply)(&body));
    }
    // Gemini wraps its error in a list, and some servers give only a text.
    let error = &body.get(0).unwrap_or(&body)["error"];
    let message = [&error["message"], error, &body["message"]].into_iter().find_map(Value::as_str);
    let message = message.or(status.canonical_reason()).unwrap_or_default().to_owned();
    let is_out_of_quota = error["code"] == "insufficient_quota";
    let fault = if is_out_of_quota { Fault::OutOfQuota } else { Fault::Status { status: status.as_u16(), message } };
    Ok(Reply { pause, ..fault.into() })
}

async fn bounded(mut response: Response) -> Result<Vec<u8>, Fault> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(unreachable)? {
        body.extend_from_slice(&chunk);
        if body.len() > REPLY_BYTES {
            return Err(Fault::TooLarge);
        }
    }
    Ok(body)
}

fn asked_pause(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| Some(headers.get(name)?.to_str().ok()?.trim());
    let number = |name, unit: f64| Duration::try_from_secs_f64(header(name)?.parse::<f64>().ok()? * unit).ok();
    let date = || {
        let until = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(header("retry-after")?).ok()?;
        Some(Duration::try_from(Timestamp::now().duration_until(until)).unwrap_or_default())
    };
    number("retry-after-ms", 0.001).or_else(|| number("retry-after", 1.0)).or_else(date)
}

fn unreachable(error: reqwest::Error) -> Fault {
    Fault::Unreachable { cause: root_cause(&error.without_url()) }
}
