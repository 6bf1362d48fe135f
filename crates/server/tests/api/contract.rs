use std::{env, fs};

use reqwest::Method;
use serde_json::{Value, json};

use crate::{Studio, each, ok, refused, send};

#[tokio::test]
async fn the_studios_copy_of_the_api_document_is_current() {
    let served = Studio::start().await.get("/api/openapi.json").await;
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/studio/openapi.json");
    if env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write(path, format!("{served:#}\n")).unwrap();
    }
    let copy: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert!(copy == served, "the API has changed; run: UPDATE_OPENAPI=1 cargo test -p rowcall-server contract");
}

#[tokio::test]
async fn every_refusal_comes_in_the_envelope() {
    let studio = Studio::start().await;
    let create = || studio.request(Method::POST, "/api/projects");
    refused(studio.request(Method::GET, "/api/nothing"), 404, "no_such_operation").await;
    refused(studio.request(Method::PATCH, "/api/projects"), 405, "no_such_operation").await;
    refused(studio.request(Method::GET, "/api/projects/first"), 400, "malformed_request").await;
    refused(create().body("{}"), 400, "malformed_request").await;
    // The parser's own message would quote the password.
    refused(create().json(&json!({ "accounts": crate::PASSWORD })), 400, "malformed_request").await;
    for path in
        ["projects/7", "sheets/7", "sheets/7/cases", "sheets/7/runs", "runs/7", "runs/7/events", "runs/7/cases/0"]
    {
        refused(studio.request(Method::GET, &format!("/api/{path}")), 404, "not_found").await;
    }
}

#[tokio::test]
async fn a_views_address_gets_the_page_and_a_missing_file_does_not() {
    let studio = Studio::start().await;
    let (status, page) = send(studio.request(Method::GET, "/projects/3/sheets/4")).await;
    assert_eq!(status, 200);
    let script = page.split('"').find(|part| part.ends_with(".js")).unwrap();
    let response = studio.request(Method::GET, script).send().await.unwrap();
    assert!(response.headers()["content-type"].to_str().unwrap().ends_with("javascript"));
    assert_eq!(send(studio.request(Method::GET, "/assets/gone.js")).await.0, 404);
}

#[tokio::test]
async fn the_demo_is_made_once_and_is_served_again_after_a_restart() {
    let studio = Studio::start().await;
    let open = || ok(studio.request(Method::POST, "/api/demo"));
    let (first, second) = tokio::join!(open(), open());
    assert_eq!(first, second);
    assert_eq!(
        each(&first["sheets"], "/origin/name"),
        json!(["paperboat-ko.xlsx", "paperboat-en.csv", "paperboat-vague-en.csv"])
    );

    let studio = studio.restart().await;
    let projects = studio.get("/api/projects").await;
    assert_eq!(each(&projects, "/demo"), json!([true]));
    assert_eq!(projects[0]["sheets"], first["sheets"]);
    assert_ne!(projects[0]["url"], first["url"]);
    let (status, page) = send(studio.client.get(format!("{}en/products", projects[0]["url"].as_str().unwrap()))).await;
    assert!(status == 200 && page.contains("<title>Paperboat"), "{page}");
}
