//! These drive a real browser.

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use crate::fixture::{FAILS, PASSES, REPEATS_PASSWORD, UNREAD, WAITS, assert_no_password_in};
use crate::{Studio, each, ok, refused, rows, send};

impl Studio {
    /// Starts a run, and returns its path.
    pub async fn run(&self, sheet: &str, input: Value) -> String {
        format!("/api/runs/{}", ok(self.json(Method::POST, &format!("{sheet}/runs"), input)).await["id"])
    }

    /// Follows a run to its end.
    pub async fn log(&self, run: &str) -> Vec<Value> {
        events(self.request(Method::GET, &format!("{run}/events"))).await
    }
}

/// Each event of a stream, with its id added.
async fn events(request: RequestBuilder) -> Vec<Value> {
    let (_, stream) = send(request).await;
    let event = |block: &str| {
        let field = |name| block.lines().find_map(|line| line.strip_prefix(name));
        let mut event: Value = serde_json::from_str(field("data: ")?).unwrap();
        event["id"] = field("id: ").unwrap().parse().unwrap();
        Some(event)
    };
    stream.split("\n\n").filter_map(event).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_run_leaves_a_log_verdicts_and_evidence_without_the_password() {
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[PASSES, FAILS, UNREAD, REPEATS_PASSWORD])).await;
    let run = studio.run(&sheet, json!({})).await;
    let log = studio.log(&run).await;
    assert_eq!(each(&json!(log), "/id"), json!((1..=log.len()).collect::<Vec<_>>()));
    assert_eq!(log[0]["type"], "run_started");
    assert_eq!(log[log.len() - 1]["state"], "finished");
    let totals = json!({ "pass": 1, "fail": 2, "needs_review": 1, "error": 0 });
    assert_eq!(log[log.len() - 2]["totals"], totals);
    assert_eq!(studio.get(&run).await["totals"], totals);

    let resume = |query| studio.request(Method::GET, &format!("{run}/events?after={query}"));
    assert_eq!(events(resume(2)).await, log[2..]);
    assert_eq!(events(resume(2).header("last-event-id", "4")).await, log[4..]);
    assert_eq!(events(resume(log.len())).await, [] as [Value; 0]);

    let ids = async |path: String| each(&studio.get(&path).await["cases"], "/heading/id");
    assert_eq!(ids(format!("{run}/cases?trouble_first=true")).await, json!(["T-2", "T-5", "T-3", "T-1"]));
    assert_eq!(ids(format!("{run}/cases?verdict=fail&offset=1")).await, json!(["T-5"]));
    assert_eq!(ids(format!("{sheet}/cases?verdict=needs_review")).await, json!(["T-3"]));

    let passed = studio.get(&format!("{run}/cases/0")).await;
    let place = &passed["claims"][0]["place"];
    assert!(place["rect"]["width"].as_i64().unwrap() > 0, "{passed}");
    let picture = &passed["screenshots"][place["screenshot"].as_u64().unwrap() as usize];
    let jpeg = studio.request(Method::GET, picture["src"].as_str().unwrap()).send().await.unwrap();
    assert!(jpeg.bytes().await.unwrap().starts_with(b"\xff\xd8"));

    let failed = studio.get(&format!("{run}/cases/1")).await;
    let claim = &failed["claims"][0];
    assert_eq!(json!([claim["cell"], claim["expected"], claim["outcome"]]), json!(["D3", FAILS[3], "violated"]));
    let click = &failed["steps"][1];
    assert_eq!(json!([click["source"]["cell"], click["state"]]), json!(["C3", "done"]));
    assert_eq!(click["console_errors"], json!(["••••••••"]));
    assert_eq!(each(&click["requests"], "/url"), json!([format!("{}?pw=••••••••", studio.site.url)]));

    let held = studio.get(&format!("{run}/cases/2")).await;
    assert!(each(&held["steps"], "/state").as_array().unwrap().contains(&json!("stopped")), "{held}");
    assert_eq!(studio.get(&format!("{run}/cases/3")).await["heading"]["title"], "Type ••••••••");
    assert_eq!(assert_no_password_in(studio.data.path()), 4);

    // The failed case moves to the top, runs alone, and keeps its history.
    ok(studio.form(&format!("{sheet}/import"), rows(&[FAILS, PASSES]))).await;
    let key = failed["heading"]["key"].as_str().unwrap();
    studio.log(&studio.run(&sheet, json!({ "cases": [key] })).await).await;
    let history = studio.get(&format!("{sheet}/cases/{key}/history")).await;
    assert_eq!(json!([each(&history, "/run"), each(&history, "/position")]), json!([[2, 1], [0, 1]]));
    assert_eq!(each(&studio.get(&format!("{sheet}/cases")).await["cases"], "/last_result/run"), json!([2, 1]));
    assert_eq!(each(&studio.get(&format!("{sheet}/runs")).await["runs"], "/cases"), json!([1, 4]));

    ok(studio.request(Method::DELETE, &sheet)).await;
    refused(studio.request(Method::GET, &run), 404, "not_found").await;
    assert_eq!(studio.data.path().join("evidence").read_dir().unwrap().count(), 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn runs_queue_and_a_stop_keeps_what_has_finished() {
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[PASSES, WAITS])).await;
    let first = studio.run(&sheet, json!({})).await;
    studio.site.holding().await;
    let (second, third) = (studio.run(&sheet, json!({})).await, studio.run(&sheet, json!({})).await);
    refused(studio.request(Method::DELETE, &sheet), 409, "run_under_way").await;

    ok(studio.request(Method::POST, &format!("{second}/stop"))).await;
    assert_eq!(each(&json!(studio.log(&second).await), "/state"), json!(["stopped"]));
    let states = each(&studio.get(&format!("{sheet}/runs")).await["runs"], "/state");
    assert_eq!(states, json!(["queued", "stopped", "running"]));

    ok(studio.request(Method::POST, &format!("{first}/stop"))).await;
    assert_eq!(studio.log(&first).await.pop().unwrap()["state"], "stopped");
    assert_eq!(each(&studio.get(&format!("{first}/cases")).await["cases"], "/verdict"), json!(["pass", null]));
    refused(studio.request(Method::GET, &format!("{first}/cases/1")), 404, "not_found").await;

    // It queues behind the third run, and whoever follows it meanwhile is kept waiting.
    let before = studio.get(&format!("{first}/cases/0")).await["finished_at"].take();
    let resume = || studio.request(Method::POST, &format!("{first}/resume"));
    assert_eq!(ok(resume()).await["state"], "queued");
    studio.site.release();
    let log = studio.log(&first).await;
    assert_eq!(studio.get(&third).await["totals"]["pass"], 2);
    assert_eq!(log.iter().filter(|event| event["type"] == "run_finished").count(), 1);
    let resumed = studio.get(&first).await;
    assert_eq!(
        json!([resumed["state"], resumed["totals"]["pass"], resumed["earlier_cases"]]),
        json!(["finished", 2, 1])
    );
    assert_eq!(studio.get(&format!("{first}/cases/0")).await["finished_at"], before);
    refused(resume(), 409, "cannot_resume").await;
    let last_runs = async || each(&studio.get(&format!("{sheet}/cases")).await["cases"], "/last_result/run");
    assert_eq!(last_runs().await, json!([3, 1]));

    // A row that never ran can be closed by hand, and opened again.
    let manual = format!("{second}/cases/1/manual-result");
    assert_eq!(ok(studio.json(Method::PUT, &manual, json!({ "verdict": "pass" }))).await["decision"]["kind"], "manual");
    assert_eq!(studio.get(&format!("{second}/cases/1")).await["steps"], json!([]));
    assert_eq!(last_runs().await, json!([3, 1]));
    assert_eq!(ok(studio.request(Method::DELETE, &manual)).await["verdict"], Value::Null);
    assert_eq!(studio.get(&second).await["totals"]["pass"], 0);
}

#[tokio::test]
async fn a_run_of_no_cases_or_of_unknown_ones_is_refused() {
    let studio = Studio::start().await;
    let runs = format!("{}/runs", studio.sheet(rows(&[PASSES])).await);
    refused(studio.json(Method::POST, &runs, json!({ "cases": [] })), 422, "nothing_to_run").await;
    refused(studio.json(Method::POST, &runs, json!({ "cases": ["gone"] })), 422, "unknown_case").await;
    assert_eq!(studio.get(&runs).await["total"], 0);
}
