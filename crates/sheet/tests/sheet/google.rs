//! Google's side is played by a stand-in on loopback.

use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use ring::signature::{KeyPair, RSA_PKCS1_2048_8192_SHA256, RsaKeyPair, UnparsedPublicKey};
use rowcall_sheet::google::{Endpoints, Link, ServiceAccount, Tabs, fetch};
use rowcall_sheet::{Limit, SheetError, limits};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use url::Url;

use crate::files::fixture;

const LINK: &str = "https://docs.google.com/spreadsheets/d/a-B_1/edit?gid=1#gid=7";
const EMAIL: &str = "reader@example.test";

/// Gives its replies in order, and keeps the requests.
struct StandIn {
    origin: Url,
    requests: Arc<Mutex<Vec<String>>>,
}

fn reply(status: u16, header: &str, body: &str) -> String {
    format!("HTTP/1.1 {status} X\r\n{header}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len())
}

fn ok(body: &str) -> String {
    reply(200, "content-type: application/octet-stream", body)
}

fn redirect(to: &str) -> String {
    reply(307, &format!("location: {to}"), "")
}

fn drive_error(status: u16, reason: &str) -> String {
    reply(
        status,
        "content-type: application/json",
        &json!({ "error": { "errors": [{ "reason": reason }] } }).to_string(),
    )
}

impl StandIn {
    async fn start(replies: impl Into<Vec<String>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap()).parse().unwrap();
        let requests = Arc::new(Mutex::new(Vec::new()));
        let (replies, seen) = (replies.into(), requests.clone());
        tokio::spawn(async move {
            for reply in replies {
                let mut stream = BufReader::new(listener.accept().await.unwrap().0);
                let mut request = String::new();
                while stream.read_line(&mut request).await.unwrap() > 2 {}
                let length = request.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
                (&mut stream).take(length.unwrap_or(0)).read_to_string(&mut request).await.unwrap();
                seen.lock().unwrap().push(request);
                // The client hangs up on a reply that is too long.
                let _ = stream.write_all(reply.as_bytes()).await;
            }
        });
        Self { origin, requests }
    }

    async fn fetch(&self, link: &str, tabs: Tabs, account: Option<&ServiceAccount>) -> Result<String, SheetError> {
        let bytes = fetch(&Link::parse(link).unwrap(), tabs, account, &Endpoints::at(&self.origin)).await?;
        Ok(String::from_utf8(bytes).unwrap())
    }

    fn request(&self, at: usize) -> String {
        self.requests.lock().unwrap()[at].clone()
    }

    fn paths(&self) -> Vec<String> {
        self.requests.lock().unwrap().iter().map(|request| request.split(' ').nth(1).unwrap().to_owned()).collect()
    }
}

/// The key was generated for these tests and opens nothing.
fn account() -> ServiceAccount {
    let label = "PRIVATE KEY";
    let pem =
        format!("-----BEGIN {label}-----\n{}\n-----END {label}-----\n", STANDARD.encode(fixture("stand-in-key.der")));
    ServiceAccount::parse(&json!({ "client_email": EMAIL, "private_key": pem }).to_string()).unwrap()
}

#[test]
fn links_are_told_from_other_text() {
    for (text, canonical) in [
        (LINK, "d/a-B_1/edit#gid=7"),
        (" docs.google.com/spreadsheets/u/1/d/abc ", "d/abc/edit"),
        ("https://docs.google.com/a/example.test/spreadsheets/d/abc/view?usp=sharing&gid=3", "d/abc/edit#gid=3"),
        ("https://docs.google.com/spreadsheets/d/e/2PACX-1/pubhtml?gid=0&single=true", "d/e/2PACX-1/pubhtml#gid=0"),
    ] {
        let link = Link::parse(text).unwrap();
        assert_eq!(link.to_string(), format!("https://docs.google.com/spreadsheets/{canonical}"));
        assert_eq!(Link::parse(&link.to_string()), Ok(link));
    }
    for text in [
        "cases.xlsx",
        "https://docs.google.com/document/d/abc/edit",
        "https://docs.google.com.example.test/spreadsheets/d/abc",
        "https://docs.google.com@example.test/spreadsheets/d/abc",
        "https://docs.google.com/spreadsheets/d/a%2Fb",
    ] {
        assert_eq!(Link::parse(text), Err(SheetError::NotAGoogleLink), "{text}");
    }
}

#[tokio::test]
async fn a_shared_sheet_is_downloaded_afresh_each_time() {
    let google =
        StandIn::start([redirect("/download"), ok("first"), ok("second"), ok("third"), reply(503, "a: b", "")]).await;
    let published = "https://docs.google.com/spreadsheets/d/e/2PACX-1/pubhtml";
    assert_eq!(google.fetch(LINK, Tabs::All, None).await.unwrap(), "first");
    assert_eq!(google.fetch(LINK, Tabs::Linked, None).await.unwrap(), "second");
    assert_eq!(google.fetch(published, Tabs::All, Some(&account())).await.unwrap(), "third");
    assert_eq!(google.fetch(LINK, Tabs::All, None).await.unwrap_err().code(), "google_refused");
    let wanted = [
        "/spreadsheets/d/a-B_1/export?format=xlsx",
        "/download",
        "/spreadsheets/d/a-B_1/export?format=csv&gid=7",
        "/spreadsheets/d/e/2PACX-1/pub?output=xlsx",
    ];
    assert_eq!(google.paths()[..4], wanted);
}

#[tokio::test]
async fn a_private_sheet_is_recognised_however_it_is_refused() {
    for refusal in [
        reply(200, "content-type: text/html", "Sign in"),
        ok("<!DOCTYPE html>"),
        reply(401, "a: b", ""),
        reply(404, "a: b", ""),
    ] {
        let google = StandIn::start([refusal]).await;
        assert_eq!(google.fetch(LINK, Tabs::Linked, None).await, Err(SheetError::NotShared { account: None }));
    }
}

#[tokio::test]
async fn a_redirect_is_checked_at_every_hop() {
    let elsewhere = StandIn::start([ok("other")]).await;
    let google = StandIn::start([redirect("/hop"), redirect(elsewhere.origin.as_str())]).await;
    assert_eq!(google.fetch(LINK, Tabs::All, None).await.unwrap_err().code(), "foreign_redirect");
    assert!(elsewhere.paths().is_empty());

    let looping = StandIn::start(vec![redirect("/again"); 9]).await;
    assert_eq!(looping.fetch(LINK, Tabs::All, None).await.unwrap_err().code(), "google_unreachable");
    assert_eq!(looping.paths().len(), 5);
}

#[tokio::test]
async fn a_download_that_is_too_long_or_cut_short_is_no_sheet() {
    let google = StandIn::start([ok(&"a".repeat(limits::FILE_BYTES + 1)), ok("abc").replace("abc", "a")]).await;
    assert_eq!(google.fetch(LINK, Tabs::All, None).await, Err(Limit::FileBytes.into()));
    let error = google.fetch(LINK, Tabs::All, None).await.unwrap_err();
    assert_eq!(error.code(), "google_unreachable");
    assert!(!error.to_string().contains("a-B_1"));
}

#[tokio::test]
async fn a_service_account_signs_in_and_reads_an_uploaded_workbook() {
    let token = ok(r#"{"access_token":"t0ken"}"#);
    let google = StandIn::start([token, drive_error(403, "fileNotExportable"), ok("book")]).await;
    assert_eq!(google.fetch(LINK, Tabs::All, Some(&account())).await.unwrap(), "book");
    assert!(google.paths()[1].starts_with("/drive/v3/files/a-B_1/export?mimeType=application"));
    assert!(google.paths()[2].starts_with("/drive/v3/files/a-B_1?alt=media"));
    assert!(google.request(2).contains("authorization: Bearer t0ken"));

    let request = google.request(0);
    let (message, signature) = request.split_once("assertion=").unwrap().1.rsplit_once('.').unwrap();
    let key = RsaKeyPair::from_pkcs8(&fixture("stand-in-key.der")).unwrap();
    let public = UnparsedPublicKey::new(&RSA_PKCS1_2048_8192_SHA256, key.public_key());
    public.verify(message.as_bytes(), &URL_SAFE_NO_PAD.decode(signature).unwrap()).unwrap();
    let claims: Value =
        serde_json::from_slice(&URL_SAFE_NO_PAD.decode(message.split_once('.').unwrap().1).unwrap()).unwrap();
    assert_eq!((&claims["iss"], &claims["aud"]), (&json!(EMAIL), &json!(google.origin.join("token").unwrap())));
}

#[tokio::test]
async fn a_service_account_is_told_what_went_wrong() {
    assert_eq!(ServiceAccount::parse(r#"{"client_email":"a","private_key":"b"}"#).unwrap_err(), SheetError::BadKey);
    let refused = reply(400, "a: b", r#"{"error":"invalid_grant"}"#);
    let google = StandIn::start([refused, ok(r#"{"access_token":"t"}"#), drive_error(404, "notFound")]).await;
    assert_eq!(google.fetch(LINK, Tabs::All, Some(&account())).await.unwrap_err().code(), "key_refused");
    let unshared = google.fetch(LINK, Tabs::All, Some(&account())).await.unwrap_err();
    assert!(unshared.to_string().contains(&format!("add {EMAIL} as a Viewer")));
}
