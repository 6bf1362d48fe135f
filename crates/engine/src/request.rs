//! Sends a routine's HTTP request. The app's own origin gets the case's session, and no other does.

use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, COOKIE, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, Method, redirect};
use rowcall_browser::SavedSession;
use rowcall_core::placeholder::{self, Values};
use rowcall_core::{Reply, root_cause};
use rowcall_teach::escaped_for_address;

use crate::run::Run;

const DEADLINE: Duration = Duration::from_secs(30);
pub const REPLY_BYTES: usize = 1 << 20;

/// Method, address, headers and body, as the routine has them.
type Written<'a> = (&'a str, &'a str, &'a [String], &'a str);

/// An error is its cause, in words that hold no value.
pub async fn send(
    run: &Run<'_>,
    session: &SavedSession,
    (method, address, lines, body): Written<'_>,
    values: &Values,
) -> Result<Reply, String> {
    let in_the_path = placeholder::names(address.split('?').next().unwrap_or_default());
    // `DELETE /orders/{{id}}` must never become `DELETE /orders/`.
    if let Some(name) = in_the_path
        .into_iter()
        .find(|name| values.get(name).is_none_or(|value| value.trim_matches(['.', ' ']).is_empty()))
    {
        return Err(format!("{} = \"\"", placeholder::of(name)));
    }
    let url = run.url.join(&escaped(address, values, escaped_for_address)).map_err(|error| error.to_string())?;
    let mut headers = HeaderMap::new();
    for (name, value) in lines.iter().filter_map(|line| line.split_once(':')) {
        let header =
            name.parse::<HeaderName>().ok().zip(HeaderValue::from_bytes(values.fill(value.trim()).as_bytes()).ok());
        let (name, value) = header.ok_or_else(|| format!("{name}: ?"))?;
        headers.append(name, value);
    }
    if !body.is_empty() {
        let is_json = body.trim_start().starts_with(['{', '[']);
        headers.entry(CONTENT_TYPE).or_insert(HeaderValue::from_static(if is_json {
            "application/json"
        } else {
            "application/x-www-form-urlencoded"
        }));
    }
    let body = escaped(
        body,
        values,
        escape_for(headers.get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default()),
    );
    let is_own = url.origin() == run.url.origin();
    if let Some(cookies) =
        HeaderValue::from_str(&session.cookies_for(&url)).ok().filter(|cookies| is_own && !cookies.is_empty())
    {
        headers.entry(COOKIE).or_insert(cookies);
    }

    // An error only means that it has been done before.
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but keeps the build small")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = Client::builder().redirect(redirect::Policy::none()).timeout(DEADLINE);
    let failed = |error: reqwest::Error| root_cause(&error.without_url());
    let client =
        client.tls_danger_accept_invalid_certs(is_own && run.settings.accept_self_signed).build().map_err(failed)?;
    let mut request = client.request(Method::from_bytes(method.as_bytes()).map_err(|error| error.to_string())?, url);
    if let Some(account) = run.settings.basic_auth.as_ref().filter(|_| is_own) {
        request = request.basic_auth(&account.user, Some(&account.password));
    }
    let mut response = request.headers(headers).body(body).send().await.map_err(failed)?;
    let (status, mut bytes) = (response.status(), Vec::new());
    while let Some(chunk) = response.chunk().await.map_err(failed)? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > REPLY_BYTES {
            return Err("> 1 MB".into());
        }
    }
    let (succeeded, not_found) = (status.is_success(), matches!(status.as_u16(), 404 | 410));
    Ok(Reply { status: format!("HTTP {}", status.as_u16()), succeeded, not_found, text: readable(&bytes) })
}

/// JSON may spell any letter as an escape, which a proof would not find.
pub fn readable(bytes: &[u8]) -> String {
    serde_json::from_slice::<serde_json::Value>(bytes)
        .map_or_else(|_| String::from_utf8_lossy(bytes).into(), |json| json.to_string())
}

fn escaped(template: &str, values: &Values, escape: fn(&str) -> String) -> String {
    placeholder::fill(template, |name| values.get(name).map(escape))
}

/// A value stays within its string or field.
fn escape_for(content_type: &str) -> fn(&str) -> String {
    match content_type {
        kind if kind.contains("json") => |value| {
            let quoted = serde_json::Value::from(value).to_string();
            quoted[1..quoted.len() - 1].to_owned()
        },
        kind if kind.contains("urlencoded") => |value| url::form_urlencoded::byte_serialize(value.as_bytes()).collect(),
        kind if kind.contains("xml") => |value| html_escape::encode_quoted_attribute(value).into(),
        _ => str::to_owned,
    }
}
