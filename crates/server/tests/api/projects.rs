use std::fs;

use reqwest::Method;
use rowcall_app::{App, Machine};
use serde_json::json;

use crate::fixture::{PASSES, PASSWORD, assert_no_password_in};
use crate::{Studio, each, ok, refused, rows};

#[tokio::test]
async fn an_edit_keeps_the_secrets_that_it_leaves_out() {
    let studio = Studio::start().await;
    let project = studio.project().await;
    let edit = |accounts, values| {
        let input = json!({ "name": " Shop ", "url": studio.site.url, "accounts": accounts, "values": values });
        studio.json(Method::PUT, &project, input)
    };
    let renamed = json!([{ "role": "owner", "user": "kim", "totp_secret": "jbsw y3dp ehpk 3pxp" }]);
    let edited = ok(edit(renamed, json!({ "hint": format!("is {PASSWORD}") }))).await;
    assert_eq!(edited["name"], "Shop");
    assert_eq!(
        edited["accounts"],
        json!([{ "role": "owner", "user": "kim", "has_password": true, "has_totp": true, "by_hand": false }])
    );
    assert_eq!(edited["values"]["hint"], "is ••••••••");
    assert_no_password_in(studio.data.path());

    let error = refused(edit(json!([{ "role": "owner", "user": "lee" }]), json!({})), 422, "invalid_input").await;
    assert_eq!(error["field"], "accounts");
    assert_eq!(studio.get(&project).await, edited);

    // The masked value is sent back as it was shown. It is whole once it no longer repeats a password.
    let changed = json!([{ "role": "owner", "user": "kim", "password": "another" }]);
    let reply = edit(changed, edited["values"].clone()).send().await.unwrap().text().await.unwrap();
    assert!(reply.contains(&format!("is {PASSWORD}")) && reply.contains(r#""has_totp":true"#), "{reply}");
}

#[tokio::test]
async fn a_mistake_names_its_field_and_stores_nothing() {
    let studio = Studio::start().await;
    let account = |role| json!({ "role": role, "user": "kim", "password": "x" });
    let mistakes = [
        ("name", json!("  ")),
        ("name", json!("가".repeat(201))),
        ("url", json!("staging.example")),
        ("url", json!("file:///etc/passwd")),
        ("url", json!(format!("https://kim:{PASSWORD}@staging.example"))),
        ("locale", json!("Korean --flag")),
        ("values", json!({ " ": "x" })),
        ("accounts", json!([account("Admin"), account("admin")])),
        ("accounts", json!([{ "role": "admin", "user": "", "password": "x" }])),
        ("accounts", json!([{ "role": "admin", "user": "kim", "password": "x", "totp_secret": "123456" }])),
    ];
    for (field, value) in mistakes {
        let mut input = json!({ "name": "Shop", "url": studio.site.url });
        input[field] = value;
        let error = refused(studio.json(Method::POST, "/api/projects", input), 422, "invalid_input").await;
        assert_eq!(error["field"], field);
    }
    assert_eq!(studio.get("/api/projects").await, json!([]));
}

#[tokio::test]
async fn deleting_a_project_takes_its_sheets_and_no_others() {
    let studio = Studio::start().await;
    let (first, second) = (studio.sheet(rows(&[PASSES])).await, studio.sheet(rows(&[PASSES])).await);
    ok(studio.request(Method::DELETE, "/api/projects/1")).await;
    refused(studio.request(Method::GET, &first), 404, "not_found").await;
    assert_eq!(each(&studio.get("/api/projects").await, "/id"), json!([2]));
    assert_eq!(studio.get(&second).await["sheet"]["counts"]["cases"], 1);
}

#[tokio::test]
async fn something_that_is_no_service_account_key_is_refused() {
    let studio = Studio::start().await;
    let project = studio.project().await;
    refused(studio.json(Method::PUT, &format!("{project}/google-key"), json!({ "key": "{}" })), 422, "bad_key").await;
    assert_eq!(studio.get(&project).await["google_account"], json!(null));
}

#[tokio::test]
async fn a_data_folder_that_lost_its_key_is_refused_and_gets_no_new_one() {
    let studio = Studio::start().await;
    let key = studio.data.path().join("secret.key");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&key).unwrap()) & 0o777, 0o600);
    fs::remove_file(&key).unwrap();
    let error = App::open(Some(studio.data.path().into()), Machine::default()).await.err().unwrap();
    assert!(error.to_string().contains("secret.key"), "{error}");
    assert!(!key.exists());
}
