//! A small site to test, a stand-in for Google, and a sheet. The command line's tests use them too.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::State;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Form, Router};
use tokio::net::TcpListener;
use tokio::sync::watch;

/// The site's password. Every spelling of it, encoded or not, holds [`CANARY`].
pub const PASSWORD: &str = "Canary7431!pw";
pub const CANARY: &str = "Canary7431";
pub const GOOGLE_LINK: &str = "https://docs.google.com/spreadsheets/d/abc123/edit";

/// Id, title, steps and expected result.
pub type Row = [&'static str; 4];

pub const PASSES: Row = ["T-1", "Greeting", "Click the Greet button", r#""Hello there" is displayed"#];
pub const FAILS: Row = ["T-2", "Farewell", "Click the Greet button", r#""Goodbye now" is displayed"#];
pub const UNREAD: Row = ["T-3", "Nonsense", "Frobnicate the quux sideways", r#""Hello there" is displayed"#];
/// Keeps its run under way until [`Site::release`].
pub const WAITS: Row = ["T-4", "Slow page", "Open /held", r#""Released" is displayed"#];
pub const REPEATS_PASSWORD: Row = [
    "T-5",
    "Type Canary7431!pw",
    r#"Enter "Canary7431!pw" in the Memo field"#,
    r#""Canary7431!pw again" is displayed"#,
];

pub fn csv(rows: &[Row]) -> String {
    let line = |row: &Row| row.map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).join(",") + "\n";
    [["ID", "Title", "Steps", "Expected result"]].iter().chain(rows).map(line).collect()
}

/// It lets the password out in every way that a careless app can.
const HOME: &str = r#"<!doctype html><title>Orders</title><h1>Orders</h1>
<label>Memo <input oninput="said.textContent = 'Noted: ' + value"></label>
<button onclick="said.textContent = 'Hello there'; console.error('Canary7431!pw');
  fetch('/?' + new URLSearchParams({ pw: 'Canary7431!pw' }))">Greet</button>
<p id="said"></p>"#;

const SIGN_IN: &str = r#"<form method="post" action="/login"><label>Username <input name="user"></label>
<label>Password <input name="password" type="password"></label><button>Sign in</button></form>"#;

#[derive(Clone, Default)]
pub struct Site {
    pub url: String,
    /// What the Google stand-in serves. With nothing, the sheet is not shared.
    pub google_sheet: Arc<Mutex<Option<String>>>,
    /// The markup of the page `/notice`.
    pub notice: Arc<Mutex<String>>,
    /// The bodies that were posted to `/hook/…`.
    pub posts: watch::Sender<Vec<String>>,
    holding: watch::Sender<usize>,
    released: watch::Sender<bool>,
}

impl Site {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let site = Self { url: format!("http://{}/", listener.local_addr().unwrap()), ..Self::default() };
        let router = Router::new()
            .route("/", get(home))
            .route("/login", post(sign_in))
            .route("/held", get(held))
            .route("/notice", get(notice))
            .route(
                "/hook/{secret}",
                post(async |State(site): State<Site>, body: String| site.posts.send_modify(|posts| posts.push(body))),
            )
            .route("/spreadsheets/d/abc123/export", get(export))
            .with_state(site.clone());
        tokio::spawn(async { axum::serve(listener, router).await });
        site
    }

    /// Waits until a case has asked for the held page.
    pub async fn holding(&self) {
        self.asked(1).await;
    }

    pub fn times_asked(&self) -> usize {
        *self.holding.borrow()
    }

    pub fn hold_again(&self) {
        self.holding.send_replace(0);
        self.released.send_replace(false);
    }

    pub async fn asked(&self, times: usize) {
        let mut holding = self.holding.subscribe();
        // The limit only ends a wait that never would.
        let asked = tokio::time::timeout(Duration::from_secs(90), holding.wait_for(|&asked| asked >= times)).await;
        asked.expect("no case opened /held").unwrap();
    }

    pub fn release(&self) {
        self.released.send_replace(true);
    }
}

async fn home(headers: HeaderMap) -> Html<String> {
    let signed_in = headers.get(COOKIE).is_some_and(|cookie| cookie == "session=1");
    Html(if signed_in { HOME.into() } else { format!("<!doctype html><title>Sign in</title>{SIGN_IN}") })
}

async fn sign_in(Form(form): Form<HashMap<String, String>>) -> Response {
    if form["password"] == PASSWORD {
        return ([(SET_COOKIE, "session=1")], Redirect::to("/")).into_response();
    }
    Html(format!("<!doctype html><p role=alert>Wrong username or password.</p>{SIGN_IN}")).into_response()
}

async fn held(State(site): State<Site>) -> Html<&'static str> {
    site.holding.send_modify(|asked| *asked += 1);
    site.released.subscribe().wait_for(|&released| released).await.unwrap();
    Html("<!doctype html><title>Held</title><h1>Released</h1>")
}

async fn notice(State(site): State<Site>) -> Html<String> {
    Html(format!("<!doctype html><title>Notice</title><h1>Notice</h1>{}", site.notice.lock().unwrap()))
}

async fn export(State(site): State<Site>) -> Result<String, StatusCode> {
    site.google_sheet.lock().unwrap().clone().ok_or(StatusCode::NOT_FOUND)
}

/// Searches every file under `folder`, unpacked if it is compressed, and returns how many were.
pub fn assert_no_password_in(folder: &Path) -> usize {
    let mut unpacked = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            unpacked += assert_no_password_in(&path);
            continue;
        }
        let bytes = fs::read(&path).unwrap();
        let content = zstd::decode_all(bytes.as_slice()).ok().filter(|content| !content.is_empty());
        unpacked += usize::from(content.is_some());
        assert!(!String::from_utf8_lossy(&content.unwrap_or(bytes)).contains(CANARY), "{}", path.display());
    }
    unpacked
}

pub fn http_client() -> reqwest::Client {
    rowcall_http::client().no_proxy().build().unwrap()
}
