//! The API, tested over HTTP on a real app with a data folder of its own.

mod automation;
mod contract;
mod environments;
#[allow(dead_code, reason = "the command line's tests use more of it")]
mod fixture;
mod guard;
mod model;
mod playbook;
mod projects;
mod review;
mod runs;
mod sheets;
#[path = "../../../model/tests/providers/stand_in.rs"]
mod stand_in;

use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, RequestBuilder};
use rowcall_app::{App, GoogleEndpoints, Machine};
use rowcall_server::Server;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::task::JoinHandle;

use crate::fixture::{CANARY, PASSWORD, Row, Site, csv};

struct Studio {
    url: String,
    site: Site,
    data: TempDir,
    client: Client,
    serving: JoinHandle<()>,
}

impl Studio {
    async fn start() -> Self {
        Self::start_on(TempDir::new().unwrap(), Site::start().await).await
    }

    async fn restart(self) -> Self {
        self.serving.abort();
        Self::start_on(self.data, self.site).await
    }

    async fn start_on(data: TempDir, site: Site) -> Self {
        let google = GoogleEndpoints::at(&site.url.parse().unwrap());
        let machine = Machine { google, lanes: Some(1), ..Machine::default() };
        let server = Server::start(
            App::open(Some(data.path().into()), machine).await.unwrap(),
            ([127, 0, 0, 1], 0).into(),
            None,
        )
        .await
        .unwrap();
        Self { url: server.url(), site, data, client: fixture::http_client(), serving: tokio::spawn(server.serve()) }
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}{path}", self.url))
    }

    fn json(&self, method: Method, path: &str, body: Value) -> RequestBuilder {
        self.request(method, path).json(&body)
    }

    fn form(&self, path: &str, form: Form) -> RequestBuilder {
        self.request(Method::POST, path).multipart(form)
    }

    async fn get(&self, path: &str) -> Value {
        ok(self.request(Method::GET, path)).await
    }

    /// A project for the test site. Returns its path.
    async fn project(&self) -> String {
        let accounts = json!([{ "role": "admin", "user": "kim", "password": PASSWORD }]);
        let input = json!({ "name": "Orders", "url": self.site.url, "locale": "en-US", "accounts": accounts });
        format!("/api/projects/{}", ok(self.json(Method::POST, "/api/projects", input)).await["id"])
    }

    /// A sheet in a new project. Returns its path.
    async fn sheet(&self, form: Form) -> String {
        let added = ok(self.form(&format!("{}/sheets", self.project().await), form)).await;
        format!("/api/sheets/{}", added["sheet"]["id"])
    }
}

fn file(content: impl Into<Vec<u8>>) -> Form {
    Form::new().part("file", Part::bytes(content.into()).file_name("orders.csv"))
}

fn rows(rows: &[Row]) -> Form {
    file(csv(rows))
}

/// Every reply of every test is searched for the password.
async fn send(request: RequestBuilder) -> (u16, String) {
    let response = request.send().await.unwrap();
    let (status, text) = (response.status().as_u16(), response.text().await.unwrap());
    assert!(!text.contains(CANARY), "the password is in a reply: {text}");
    (status, text)
}

async fn ok(request: RequestBuilder) -> Value {
    let (status, text) = send(request).await;
    assert!(status < 300, "{status}: {text}");
    serde_json::from_str(&text).unwrap_or_default()
}

/// Expects the error envelope with this status and code, worded in both languages, and returns the error.
async fn refused(request: RequestBuilder, status: u16, code: &str) -> Value {
    let (got, text) = send(request).await;
    let error = serde_json::from_str::<Value>(&text).unwrap_or_default()["error"].take();
    assert_eq!((got, error["code"].as_str()), (status, Some(code)), "{text}");
    let is_korean = |language: &str| error["message"][language].as_str().unwrap().contains('다');
    assert!(is_korean("ko") && !is_korean("en"), "{text}");
    error
}

/// The value at `pointer` in each item of a list.
fn each(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}
