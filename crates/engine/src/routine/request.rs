//! Sends a routine's HTTP request. The app's own origin gets the case's session, and no other does.

use std::time::Duration;

use encoding_rs::{Encoding, UTF_8};
use reqwest::Method;
use reqwest::header::{CONTENT_TYPE, COOKIE, HeaderMap, HeaderName, HeaderValue};
use rowcall_browser::SavedSession;
use rowcall_core::placeholder::{self, Values};
use rowcall_core::{ROUTINE_HEADER, Reply, root_cause};
use rowcall_teach::{escaped_for_address, lost_in_path};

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
    if let Some(name) = lost_in_path(address, |name| values.get(name)) {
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
    let kind = headers.get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default().to_lowercase();
    let (template, body) = (body, escaped(body, values, escape_for(&kind)));
    // Outside quotes, nothing keeps a value from being two.
    if kind.contains("json") && shape(&body) != shape(&placeholder::fill(template, |_| Some("0".into()))) {
        return Err("JSON: {{…}}".into());
    }
    let is_own = url.origin() == run.url.origin();
    // Before escaping, which could spell a secret in a way that is not looked for.
    let filled: Vec<_> =
        lines.iter().map(String::as_str).chain([address, template]).map(|text| values.fill(text)).collect();
    if run.unpictured.are_in(&filled) && run.require_trust(url.as_str()).is_err() {
        return Err(format!("--trust {}", url.origin().ascii_serialization()));
    }
    headers.insert(ROUTINE_HEADER, HeaderValue::from_static("1"));
    if let Some(cookies) =
        HeaderValue::from_str(&session.cookies_for(&url)).ok().filter(|cookies| is_own && !cookies.is_empty())
    {
        headers.entry(COOKIE).or_insert(cookies);
    }

    let client = rowcall_http::client().timeout(DEADLINE);
    let failed = |error: reqwest::Error| root_cause(&error.without_url());
    let client =
        client.tls_danger_accept_invalid_certs(is_own && run.settings.accept_self_signed).build().map_err(failed)?;
    let mut request = client.request(Method::from_bytes(method.as_bytes()).map_err(|error| error.to_string())?, url);
    if let Some(account) = run.settings.basic_auth.as_ref().filter(|_| is_own) {
        request = request.basic_auth(&account.user, Some(&account.password));
    }
    let mut response = request.headers(headers).body(body).send().await.map_err(failed)?;
    let (status, mut bytes) = (response.status(), Vec::new());
    let charset = response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()?.parse::<mime::Mime>().ok());
    let encoding = charset.and_then(|kind| Encoding::for_label(kind.get_param(mime::CHARSET)?.as_str().as_bytes()));
    while let Some(chunk) = response.chunk().await.map_err(failed)? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > REPLY_BYTES {
            return Err("> 1 MB".into());
        }
    }
    let (succeeded, not_found) = (status.is_success(), matches!(status.as_u16(), 404 | 410));
    Ok(Reply {
        status: format!("HTTP {}", status.as_u16()),
        succeeded,
        not_found,
        text: readable(&encoding.unwrap_or(UTF_8).decode(&bytes).0),
    })
}

/// JSON may spell any letter as an escape, which a pattern would not find.
pub fn readable(text: &str) -> String {
    serde_json::from_str::<serde_json::Value>(text).map_or_else(|_| text.into(), |json| json.to_string())
}

/// How many values the JSON has.
fn shape(json: &str) -> Option<usize> {
    serde_json::from_str::<serde_json::Value>(json)
        .ok()
        .map(|_| Reply { text: json.into(), ..Reply::default() }.values().len())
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
