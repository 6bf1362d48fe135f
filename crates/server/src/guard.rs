//! Keeps other pages in the user's browser, the tested site among them, away from the studio.

use axum::Router;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use tower_http::set_header::SetResponseHeaderLayer;

use crate::Studio;
use crate::failure::Failure;
use crate::token::Token;

const HEADERS: [(&str, &str); 6] = [
    // A tested browser's probe can read this, and stops the case.
    ("server-timing", "rowcall-studio"),
    (
        "content-security-policy",
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub fn protect(router: Router<Studio>, token: Option<Token>) -> Router<Studio> {
    HEADERS.into_iter().fold(
        router.layer(middleware::from_fn_with_state(token, refuse_foreign)),
        |router, (name, value)| {
            let (name, value) = (HeaderName::from_static(name), HeaderValue::from_static(value));
            router.layer(SetResponseHeaderLayer::if_not_present(name, value))
        },
    )
}

async fn refuse_foreign(State(token): State<Option<Token>>, request: Request, next: Next) -> Response {
    if !is_own(&request, token.is_some()) {
        return Failure::Foreign.into_response();
    }
    match token {
        Some(token) if !token.is_in(&request) => {
            token.welcome(&request).unwrap_or_else(|| Failure::NoToken.into_response())
        }
        _ => next.run(request).await,
    }
}

fn is_own(request: &Request, has_a_token: bool) -> bool {
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(host) = header("host").and_then(|host| host.parse::<Authority>().ok()) else { return false };
    // A site can point its own name at loopback. The port is left free, for tunnels and the development proxy.
    let address = host.host().trim_matches(['[', ']']).parse::<std::net::IpAddr>();
    let loopback = host.host().eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| address.is_loopback());
    let same_origin =
        header("origin").is_none_or(|origin| origin.split_once("://").is_some_and(|(_, own)| own == host.as_str()));
    // Images and scripts are fetched without an Origin. A link from elsewhere may still open the studio's page.
    let from_elsewhere = header("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    let is_from_a_sheet = header(rowcall_core::ROUTINE_HEADER).is_some();
    (loopback || has_a_token)
        && same_origin
        && !is_from_a_sheet
        && !(from_elsewhere && request.uri().path().starts_with("/api/"))
}
