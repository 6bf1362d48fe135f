use std::time::{Duration, SystemTime};

use reqwest::Method;
use serde_json::{Value, json};

use crate::fixture::{CANARY, Row};
use crate::{Studio, ok, refused, rows};

const MENTIONS: Row = ["T-1", "<!channel> [x](http://a)", "Click the Greet button", r#""Goodbye now" is displayed"#];

#[tokio::test]
async fn a_sheet_runs_at_its_time_and_a_chat_is_told_in_plain_words() {
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[MENTIONS])).await;
    let hook = |kind: &str| {
        let input = json!({ "url": format!("{}hook/{CANARY}", studio.site.url), "kind": kind, "language": "en" });
        ok(studio.json(Method::PUT, "/api/projects/1/webhook", input))
    };
    let schedule = |times: Value| {
        let input = json!({ "times": times, "days": [1, 2, 3, 4, 5, 6, 7], "time_zone": "UTC" });
        studio.json(Method::PUT, &format!("{sheet}/schedule"), input)
    };
    refused(schedule(json!(["25:00"])), 422, "invalid_input").await;
    assert_eq!(hook("slack").await["host"], "127.0.0.1");

    // Several, so that a slow machine still has one ahead of it.
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let soon = [2, 10, 40]
        .map(|later| (now + later) % 86_400)
        .map(|at| format!("{:02}:{:02}:{:02}", at / 3600, at / 60 % 60, at % 60));
    assert!(ok(schedule(json!(soon))).await["next_run"].is_string());
    let mut posts = studio.site.posts.subscribe();
    tokio::time::timeout(Duration::from_secs(120), posts.wait_for(|posts| !posts.is_empty())).await.unwrap().unwrap();
    assert_eq!(ok(schedule(json!([]))).await["schedule"], Value::Null);

    hook("teams").await;
    ok(studio.request(Method::POST, "/api/projects/1/webhook/test")).await;
    let posts: Vec<Value> = posts.borrow().iter().map(|post| serde_json::from_str(post).unwrap()).collect();
    assert!(
        posts[0]["text"].as_str().unwrap().ends_with("Fail: T-1 &lt;!channel&gt; [x](http://a)")
            && posts[0]["mrkdwn"] == false
    );
    assert_eq!(
        posts.last().unwrap()["attachments"][0]["content"]["body"][1]["inlines"][0],
        json!({ "type": "TextRun", "text": "This is a test." })
    );
}
