//! Beyond loopback, only those who have the token get in.

use axum::extract::{Query, Request};
use axum::http::header::{AUTHORIZATION, COOKIE, SET_COOKIE};
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use sha2::{Digest, Sha256};

pub const SHORTEST: usize = 20;

/// Only its hash is compared, so the time that takes tells nothing of it.
#[derive(Clone)]
pub struct Token([u8; 32]);

#[derive(Deserialize)]
struct Entrance {
    token: String,
}

impl Token {
    /// It must fit an address and a cookie as it is.
    pub fn new(text: &str) -> Option<Self> {
        let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
        (is_plain && text.len() >= SHORTEST).then(|| Self(hash(text)))
    }

    pub fn is_in(&self, request: &Request) -> bool {
        let values = |name| request.headers().get_all(name).into_iter().filter_map(|value| value.to_str().ok());
        let cookies =
            values(COOKIE).flat_map(|cookies| cookies.split("; ")).filter_map(|cookie| cookie.strip_prefix("rowcall="));
        values(AUTHORIZATION)
            .filter_map(|value| value.strip_prefix("Bearer "))
            .chain(cookies)
            .any(|given| hash(given) == self.0)
    }

    /// Turns `/?token=…` into a cookie, and leaves that address. After a redirect, a link from elsewhere would lack the cookie.
    pub fn welcome(&self, request: &Request) -> Option<Response> {
        let given = Query::<Entrance>::try_from_uri(request.uri()).ok()?.0.token;
        let cookie = format!("rowcall={given}; Path=/; HttpOnly; SameSite=Strict");
        let page = Html(r#"<!doctype html><meta http-equiv="refresh" content="0; url=/">"#);
        (hash(&given) == self.0).then(|| ([(SET_COOKIE, cookie)], page).into_response())
    }
}

fn hash(text: &str) -> [u8; 32] {
    Sha256::digest(text).into()
}
