use reqwest::Method;
use serde_json::json;

use crate::{Studio, file, ok, refused, send};

#[tokio::test]
async fn a_foreign_host_or_origin_is_refused() {
    let studio = Studio::start().await;
    let demo = |name: &str, value: &str| studio.request(Method::POST, "/api/demo").header(name, value);
    for host in ["evil.example", "127.0.0.1.evil.example:8686", "localhost@evil.example"] {
        refused(demo("host", host), 403, "foreign_request").await;
    }
    refused(studio.request(Method::GET, "/").header("host", "evil.example"), 403, "foreign_request").await;
    // The tested site is on loopback too, at another port.
    for origin in ["https://evil.example", "null", studio.site.url.trim_end_matches('/')] {
        refused(demo("origin", origin), 403, "foreign_request").await;
    }
    refused(demo("sec-fetch-site", "same-site"), 403, "foreign_request").await;
    assert_eq!(studio.get("/api/projects").await, json!([]));

    ok(demo("origin", &studio.url).header("sec-fetch-site", "same-origin")).await;
    ok(demo("host", "127.0.0.2:9000")).await;
    ok(demo("host", "localhost:9000").header("origin", "http://localhost:9000")).await;
    assert_eq!(send(studio.request(Method::GET, "/").header("sec-fetch-site", "cross-site")).await.0, 200);
}

#[tokio::test]
async fn the_page_runs_only_its_own_scripts_and_cannot_be_framed() {
    let studio = Studio::start().await;
    let response = studio.request(Method::GET, "/").send().await.unwrap();
    let policy = response.headers()["content-security-policy"].to_str().unwrap();
    assert!(policy.starts_with("default-src 'self';") && policy.contains("frame-ancestors 'none'"), "{policy}");
}

#[tokio::test]
async fn bodies_past_the_limits_are_refused() {
    let studio = Studio::start().await;
    let long = json!({ "name": "n".repeat(2 << 20), "url": studio.site.url });
    refused(studio.json(Method::POST, "/api/projects", long), 413, "too_large").await;
    let huge = file(vec![b'a'; rowcall_app::SHEET_LIMIT + 1]);
    refused(studio.form(&format!("{}/sheets", studio.project().await), huge), 413, "too_large").await;
}

#[tokio::test]
async fn a_screenshots_name_cannot_reach_another_file() {
    let studio = Studio::start().await;
    std::fs::create_dir_all(studio.data.path().join("evidence/1")).unwrap();
    refused(studio.request(Method::GET, "/api/sheets/1/screenshots/..%2F..%2Fsecret.key"), 404, "not_found").await;
}
