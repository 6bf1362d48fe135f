//! Environments, secrets, files and signing in. Most of these drive a real browser.

use reqwest::Method;
use serde_json::{Value, json};

use crate::fixture::{PASSES, PASSWORD, Row, assert_no_password_in};
use crate::{Studio, each, ok, refused, rows};

const PROJECT: &str = "/api/projects/1";

impl Studio {
    fn settings(&self, mut changes: Value) -> reqwest::RequestBuilder {
        let usual = json!({ "name": "Orders", "url": self.site.url, "locale": "en-US", "accounts": [{ "role": "admin", "user": "kim" }] });
        for (name, value) in usual.as_object().unwrap() {
            changes.as_object_mut().unwrap().entry(name).or_insert(value.clone());
        }
        self.json(Method::PUT, PROJECT, changes)
    }

    async fn verdicts(&self, sheet: &str, input: Value) -> Value {
        let run = self.run(sheet, input).await;
        self.log(&run).await;
        each(&self.get(&format!("{run}/cases")).await["cases"], "/verdict")
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_environment_sets_the_browser_up_and_can_skip_what_writes() {
    const ABROAD: Row = ["E-1", "Abroad", "Click the Where button", r#""Asia/Tokyo ja-JP 390 touch" is displayed"#];
    const READS: Row = ["E-3", "Read", "Open /notice", r#""Notice" is displayed"#];
    const WRITES: Row = ["E-2", "Save", "Click the Save button", r#""Saved it" is displayed"#];
    let studio = Studio::start().await;
    *studio.site.notice.lock().unwrap() = r#"<meta name="viewport" content="width=device-width"><p id="said"></p>
        <button onclick="said.textContent = [Intl.DateTimeFormat().resolvedOptions().timeZone, navigator.language, innerWidth,
            navigator.maxTouchPoints ? 'touch' : 'mouse'].join(' ')">Where</button>
        <button onclick="fetch('/login', { method: 'POST', body: new URLSearchParams({ password: '' }) })
            .then(() => said.textContent = 'Saved it')">Save</button>"#
        .into();
    let sheet = studio.sheet(rows(&[ABROAD, WRITES, READS])).await;
    let start = |start| studio.json(Method::PATCH, &sheet, json!({ "overrides": { "start": start } }));
    assert_eq!(refused(start("//elsewhere.test/"), 422, "invalid_input").await["field"], "start");
    ok(start("/notice")).await;

    let with_zone = |zone| {
        let phone = json!({ "time_zone": zone, "viewport": { "width": 390, "height": 844, "phone": true } });
        studio.settings(json!({ "environments": [
            { "name": "Tokyo", "url": studio.site.url, "locale": "ja-JP", "conditions": phone },
            { "name": "Live", "url": studio.site.url, "conditions": { "read_only": true } },
        ] }))
    };
    assert_eq!(refused(with_zone("Asia/Nowhere"), 422, "invalid_input").await["field"], "environments");
    let ids = each(&ok(with_zone("Asia/Tokyo")).await["environments"], "/id");
    let [tokyo, live] = [0, 1].map(|at| json!({ "environment": ids[at] }));
    assert_eq!(each(&ok(studio.settings(json!({}))).await["environments"], "/name"), json!(["Tokyo", "Live"]));

    refused(studio.json(Method::POST, &format!("{sheet}/runs"), live.clone()), 422, "nothing_to_run").await;
    assert_eq!(studio.verdicts(&sheet, json!({})).await, json!(["fail", "pass", "pass"]));
    assert_eq!(studio.verdicts(&sheet, live).await, json!(["pass"]), "a case that failed may write where it works");
    let run = studio.get("/api/runs/2").await;
    assert_eq!(json!([run["environment_name"], run["skipped"]]), json!(["Live", 2]));
    assert_eq!(studio.verdicts(&sheet, tokyo).await, json!(["pass", "pass", "pass"]));
    assert_eq!(studio.get(&format!("{sheet}/dashboard")).await["totals"]["fail"], 1, "a pass there fixes nothing here");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_step_uses_the_projects_secret_and_file() {
    const TYPES: Row = ["S-1", "Secret", "Enter the voucher in the Code field", r#""Accepted" is displayed"#];
    const ATTACHES: Row = ["S-2", "File", "Attach terms.txt to the Paper field", r#""5 bytes" is displayed"#];
    let studio = Studio::start().await;
    *studio.site.notice.lock().unwrap() = r#"<p id="said"></p>
        <label>Code <input oninput="said.textContent = value.endsWith('7431-v') ? 'Accepted' : 'Refused'"></label>
        <label>Paper <input type="file" onchange="said.textContent = files[0].size + ' bytes'"></label>"#
        .into();
    let sheet = studio.sheet(rows(&[TYPES, ATTACHES])).await;
    ok(studio.json(Method::PATCH, &sheet, json!({ "overrides": { "start": "/notice" } }))).await;
    ok(studio.settings(json!({ "secrets": [{ "name": "voucher", "value": "Canary7431-v" }] }))).await;
    assert_eq!(ok(studio.settings(json!({ "secrets": [{ "name": "voucher" }] }))).await["secrets"], json!(["voucher"]));
    let put = |name| studio.request(Method::PUT, &format!("{PROJECT}/files/{name}")).body("hello");
    refused(put("..%2Fsecret.key"), 422, "invalid_input").await;
    assert_eq!(ok(put("terms.txt")).await, json!([{ "name": "terms.txt", "bytes": 5 }]));

    assert_eq!(studio.verdicts(&sheet, json!({})).await, json!(["pass", "pass"]));
    assert_eq!(assert_no_password_in(studio.data.path()), 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_sign_in_is_tested_and_one_by_hand_is_asked_for() {
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[PASSES])).await;
    let accounts = json!([
        { "role": "sso", "user": "lee", "by_hand": true },
        { "role": "admin", "user": "kim", "password": PASSWORD },
        { "role": "clerk", "user": "park", "password": "mistyped" },
    ]);
    ok(studio.settings(json!({ "accounts": accounts }))).await;
    let test =
        async |role| ok(studio.json(Method::POST, &format!("{PROJECT}/sign-in/test"), json!({ "role": role }))).await;
    let works = test("admin").await;
    assert!(works["problem"].is_null() && works["picture"].is_string(), "{works}");
    assert!(test("clerk").await["problem"]["en"].as_str().unwrap().contains("Wrong username or password."));
    assert!(test("sso").await["problem"]["en"].as_str().unwrap().contains("by hand"));

    assert_eq!(studio.verdicts(&sheet, json!({})).await, json!(["error"]));
    ok(studio.json(Method::PATCH, &sheet, json!({ "overrides": { "role": "admin" } }))).await;
    assert_eq!(studio.verdicts(&sheet, json!({})).await, json!(["pass"]));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_sheet_that_fails_to_load_is_shown_and_holds_no_other_up() {
    let studio = Studio::start().await;
    *studio.site.google_sheet.lock().unwrap() = Some(crate::fixture::csv(&[PASSES]));
    let linked = studio.sheet(reqwest::multipart::Form::new().text("link", crate::fixture::GOOGLE_LINK)).await;
    ok(studio.form(&format!("{PROJECT}/sheets"), rows(&[PASSES]))).await;
    let shared = studio.site.google_sheet.lock().unwrap().take();
    let starts = ok(studio.json(Method::POST, &format!("{PROJECT}/runs"), json!({}))).await;
    assert_eq!(each(&starts, "/run/id"), json!([null, 1]));
    assert_eq!(studio.get(PROJECT).await["sheets"][0]["problem"], starts[0]["problem"]);
    assert!(starts[0]["problem"].is_object());
    studio.log("/api/runs/1").await;

    *studio.site.google_sheet.lock().unwrap() = shared;
    assert!(
        ok(studio.form(&format!("{linked}/import"), reqwest::multipart::Form::new().text("name", ""))).await["detail"]
            ["sheet"]["problem"]
            .is_null()
    );
}
