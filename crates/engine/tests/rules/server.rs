//! Serves the fixture pages on loopback, with just enough of a back end to save, fail and sign in.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{any, get};
use axum::{Json, Router};
use serde::Deserialize;
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;

use crate::sheet::fixtures;

pub const PASSWORD: &str = "plum-tree-41";
pub const TOTP_SECRET: &str = "OJXXOY3BNRWC25DFON2C243FMNZGK5BB";

#[derive(Default)]
pub struct Ledger {
    /// The user name of every sign-in that was sent.
    pub sign_ins: Vec<String>,
    pub saves: usize,
    /// Titles by their numbers.
    pub notes: BTreeMap<String, String>,
    /// Each user has one session, so signing in ends the one before.
    tokens: HashMap<String, String>,
    /// Each is taken once.
    codes: HashSet<String>,
}

type Shared = Arc<Mutex<Ledger>>;

pub struct Server {
    address: SocketAddr,
    pub ledger: Shared,
}

impl Server {
    pub async fn start() -> Self {
        let ledger = Shared::default();
        let app = Router::new()
            .route("/{file}", get(async |Path(name): Path<String>| file(&name)))
            .route(
                "/status/{code}/{file}",
                get(async |Path((code, name)): Path<(u16, String)>| (status(code), file(&name))),
            )
            .route("/api/{code}", any(answer_late))
            .route("/guarded", get(guarded))
            .route("/session", get(who).post(sign_in).delete(sign_out))
            .route("/save", any(save))
            .route("/notes", get(notes).post(add_note))
            .route("/notes/{number}", get(note).delete(remove_note))
            .with_state(ledger.clone());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        tokio::spawn(async { axum::serve(listener, app).await });
        Self { address, ledger }
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}/{path}", self.address)
    }

    /// The same page behind a certificate that nobody vouches for.
    pub async fn self_signed_url(&self, path: &str) -> String {
        let own = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = rustls::pki_types::PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
        #[allow(deprecated, reason = "ring is the provider that the product already builds")]
        let config = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let acceptor = TlsAcceptor::from(Arc::new(config.with_single_cert(vec![own.cert.into()], key.into()).unwrap()));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (url, plain) = (format!("https://{}/{path}", listener.local_addr().unwrap()), self.address);
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let handshake = acceptor.accept(stream);
                tokio::spawn(async move {
                    tokio::io::copy_bidirectional(&mut handshake.await?, &mut TcpStream::connect(plain).await?).await
                });
            }
        });
        url
    }
}

fn status(code: u16) -> StatusCode {
    StatusCode::from_u16(code).unwrap()
}

fn file(name: &str) -> Response {
    match std::fs::read(fixtures().join(name)) {
        Ok(script) if name.ends_with(".js") => ([(header::CONTENT_TYPE, "text/javascript")], script).into_response(),
        Ok(style) if name.ends_with(".css") => ([(header::CONTENT_TYPE, "text/css")], style).into_response(),
        Ok(page) => Html(page).into_response(),
        Err(_) => (StatusCode::NOT_FOUND, "No such page").into_response(),
    }
}

/// Slow enough that a screen read at once would be the wrong one.
async fn answer_late(Path(code): Path<u16>) -> impl IntoResponse {
    tokio::time::sleep(Duration::from_millis(60)).await;
    (status(code), "{}")
}

/// Lets in `tester` with the password `open`.
async fn guarded(headers: HeaderMap) -> Response {
    if headers.get(header::AUTHORIZATION).is_some_and(|given| given == "Basic dGVzdGVyOm9wZW4=") {
        return file("index.html");
    }
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Basic")], "Who are you?").into_response()
}

#[derive(Deserialize)]
struct Credentials {
    user: String,
    password: String,
    code: String,
}

/// `careful` has an authenticator app, and the server breaks down on `unlucky`.
async fn sign_in(State(ledger): State<Shared>, Json(given): Json<Credentials>) -> Response {
    let mut ledger = ledger.lock().unwrap();
    ledger.sign_ins.push(given.user.clone());
    match given.user.as_str() {
        "unlucky" => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        _ if given.password != PASSWORD => StatusCode::UNAUTHORIZED.into_response(),
        "careful" if given.code.is_empty() => StatusCode::ACCEPTED.into_response(),
        "careful" if !is_current(&given.code) || !ledger.codes.insert(given.code.clone()) => {
            StatusCode::UNAUTHORIZED.into_response()
        }
        _ => {
            let token = format!("token={}", ledger.sign_ins.len());
            ledger.tokens.insert(given.user, token.clone());
            [(header::SET_COOKIE, token)].into_response()
        }
    }
}

fn is_current(code: &str) -> bool {
    let secret = totp_rs::Secret::try_from_base32(TOTP_SECRET).unwrap();
    totp_rs::Builder::new().with_secret(secret).build().unwrap().check_current(code).is_some()
}

fn carries(headers: &HeaderMap, token: &str) -> bool {
    headers.get(header::COOKIE).is_some_and(|cookie| cookie == token)
}

async fn who(State(ledger): State<Shared>, headers: HeaderMap) -> String {
    let ledger = ledger.lock().unwrap();
    ledger.tokens.iter().find(|(_, token)| carries(&headers, token)).map(|(user, _)| user.clone()).unwrap_or_default()
}

async fn sign_out(State(ledger): State<Shared>, headers: HeaderMap) {
    ledger.lock().unwrap().tokens.retain(|_, token| !carries(&headers, token));
}

/// Answers with how many saves there have been.
async fn save(State(ledger): State<Shared>) -> String {
    let mut ledger = ledger.lock().unwrap();
    ledger.saves += 1;
    ledger.saves.to_string()
}

async fn notes(State(ledger): State<Shared>) -> Json<Vec<(String, String)>> {
    Json(ledger.lock().unwrap().notes.clone().into_iter().collect())
}

async fn note(State(ledger): State<Shared>, Path(number): Path<String>) -> String {
    ledger.lock().unwrap().notes.get(&number).cloned().unwrap_or("Gone".into())
}

async fn add_note(State(ledger): State<Shared>, Json(given): Json<HashMap<String, String>>) -> String {
    let number = format!("N-{}", save(State(ledger.clone())).await);
    ledger.lock().unwrap().notes.insert(number.clone(), given["title"].clone());
    number
}

async fn remove_note(State(ledger): State<Shared>, Path(number): Path<String>) -> &'static str {
    ledger.lock().unwrap().notes.remove(&number).map_or("Unknown", |_| "Removed")
}
