use reqwest::Method;
use serde_json::{Value, json};

use crate::fixture::{CANARY, PASSES, Row, assert_no_password_in};
use crate::stand_in::{StandIn, act, check, plan};
use crate::{Studio, each, ok, refused, rows};

/// Holds the canary, for which every reply and file is searched.
const KEY: &str = "sk-Canary7431";
const READ_BY_MODEL: Row =
    ["M-1", "Type Canary7431!pw", "Click the Greet button", "A salutation of Hello there bedecks us"];
const VAGUE: Row = ["M-2", "Vague", "Click the Greet button", "It works properly"];

pub fn input(url: &str) -> Value {
    json!({ "settings": { "provider": "compatible", "url": url, "model": "small", "reasoning": "low", "sends_screenshots": false } })
}

impl Studio {
    pub async fn connect(&self, model: &StandIn) {
        let mut input = input(&model.url);
        input["key"] = KEY.into();
        ok(self.json(Method::PUT, "/api/model", input)).await;
    }

    async fn run_to_the_end(&self, sheet: &str) -> (String, Value) {
        let run = self.run(sheet, json!({})).await;
        self.log(&run).await;
        let verdicts = each(&self.get(&format!("{run}/cases")).await["cases"], "/verdict");
        (run, verdicts)
    }
}

#[tokio::test]
async fn a_connection_is_tested_kept_and_never_gives_its_key_away() {
    let (model, other) =
        (StandIn::answering(|_| json!({ "ready": true })).await, StandIn::answering(|_| json!({})).await);
    let studio = Studio::start().await;
    assert_eq!(studio.get("/api/model").await, json!({ "settings": null, "has_key": false, "fixed": false }));
    for url in ["", "ftp://models", "http://kim:secret@models/v1", "http://models/v1?key=secret"] {
        assert_eq!(
            refused(studio.json(Method::PUT, "/api/model", input(url)), 422, "invalid_input").await["field"],
            "url"
        );
    }
    studio.connect(&model).await;

    let studio = studio.restart().await;
    let status = studio.get("/api/model").await;
    assert_eq!((&status["settings"]["reasoning"], &status["has_key"]), (&json!("low"), &json!(true)));
    let test = |url| ok(studio.json(Method::POST, "/api/model/test", input(url)));
    let (good, bad) = (test(&model.url).await, test(&other.url).await);
    assert_eq!((&good["problem"], &good["calls"][0]["named_model"]), (&Value::Null, &json!("stand-in-0131")));
    assert!(bad["problem"]["en"].as_str().unwrap().contains("not in the form"));
    assert_eq!(model.requests()[0].headers["authorization"], format!("Bearer {KEY}"));
    assert_eq!(other.requests()[0].headers.get("authorization"), None);
    assert_no_password_in(studio.data.path());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reading_is_accepted_once_runs_with_no_model_and_can_be_thrown_away() {
    let greeting = vec![check("Hello there", "", "contains_text", "Hello there")];
    let model = StandIn::answering(move |material| plan(material, &[("salutation", greeting.clone())])).await;
    let studio = Studio::start().await;
    studio.connect(&model).await;
    let sheet = studio.sheet(rows(&[READ_BY_MODEL, PASSES])).await;
    let accept = |run: &str, position| studio.request(Method::POST, &format!("{run}/cases/{position}/acceptance"));

    let (first, verdicts) = studio.run_to_the_end(&sheet).await;
    assert_eq!(verdicts, json!(["needs_review", "pass"]));
    assert_eq!(
        studio.get(&first).await["model"],
        json!({ "provider": "compatible", "model": "small", "reasoning": "low", "notice": null })
    );
    let ledger = studio.get(&format!("{first}/usage")).await;
    assert_eq!(ledger["usage"]["total"], json!({ "input": 100, "cached": null, "output": 10, "reasoning": null }));
    assert_eq!(each(&ledger["cases"], "/heading/id"), json!(["M-1"]));

    let (second, _) = studio.run_to_the_end(&sheet).await;
    assert_eq!(model.requests().len(), 1);
    assert!(!model.requests()[0].body.to_string().contains(CANARY));
    let held = studio.get(&format!("{second}/cases/0")).await;
    assert_eq!(held["claims"][0]["reading"]["by_model"], json!({ "occasion": "reading", "accepted": false }));
    assert!(held["can_accept"] == true && held["approval_bar"].is_object());
    refused(accept(&first, 0), 409, "stale").await;
    refused(accept(&second, 1), 409, "nothing_to_accept").await;
    assert_eq!(ok(accept(&second, 0)).await["verdict"], "pass");
    assert_eq!(studio.get(&second).await["totals"]["pass"], 2);

    ok(studio.request(Method::DELETE, "/api/model")).await;
    let (third, verdicts) = studio.run_to_the_end(&sheet).await;
    assert_eq!((verdicts, &studio.get(&third).await["model"]), (json!(["pass", "pass"]), &Value::Null));

    let case = format!("{sheet}/cases/{}/interpretation", held["heading"]["key"].as_str().unwrap());
    let discarded = ok(studio.request(Method::DELETE, &format!("{case}?rules_only=true"))).await;
    assert_eq!([&discarded["interpreted"], &discarded["last_result"]["verdict"]], ["rules_only", "needs_review"]);
    refused(accept(&third, 0), 409, "stale").await;
    studio.connect(&model).await;
    assert_eq!(studio.run_to_the_end(&sheet).await.1, json!(["needs_review", "pass"]));
    assert_eq!(model.requests().len(), 1);
    assert_no_password_in(studio.data.path());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_tester_corrects_a_plan_in_words() {
    let model = StandIn::answering(|material| {
        let noted = vec![check("works properly", "", "contains_text", "Noted: milk")];
        plan(material, &[("Greet", vec![act("enter", "Memo", "milk")]), ("properly", noted)])
    })
    .await;
    let studio = Studio::start().await;
    let sheet = studio.sheet(rows(&[VAGUE])).await;
    let key = studio.get(&format!("{sheet}/cases")).await["cases"][0]["heading"]["key"].take();
    let case = format!("{sheet}/cases/{}/interpretation", key.as_str().unwrap());
    let correct = |words: &str| studio.json(Method::POST, &case, json!({ "words": words }));
    refused(correct("Type milk"), 409, "no_model").await;
    studio.connect(&model).await;
    refused(correct(" "), 422, "invalid_input").await;
    // The model's texts are neither the sheet's nor the tester's.
    refused(correct("Do it better"), 422, "not_understood").await;

    let corrected = ok(correct(r#"Type milk in Memo instead, and it works if "Noted: milk" shows"#)).await;
    assert_eq!(corrected["expected"][0]["readings"][0]["by_model"]["occasion"], "correction");
    let (run, verdicts) = studio.run_to_the_end(&sheet).await;
    assert_eq!(verdicts, json!(["needs_review"]));
    assert_eq!(ok(studio.request(Method::POST, &format!("{run}/cases/0/acceptance"))).await["verdict"], "pass");
    assert_eq!(
        each(&studio.get("/api/projects/1/usage").await["calls"], "/purpose"),
        json!(["correction", "correction"])
    );
}
