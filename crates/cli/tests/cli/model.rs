use std::future::ready;

use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde_json::json;

use crate::fixture::{PASSES, Row};
use crate::stand_in::{StandIn, act, plan};
use crate::{Desk, finish, verdicts};

const IN_SLANG: Row = ["M-1", "Slang", "Greet를 두들긴다", r#""Hello there" is displayed"#];

#[tokio::test(flavor = "multi_thread")]
async fn a_run_reports_its_usage_and_the_second_makes_no_call() {
    let model = StandIn::answering(|material| plan(material, &[("Greet", vec![act("click", "Greet", "")])])).await;
    let desk = Desk::with(&[IN_SLANG, PASSES]).await;
    let run = || {
        let mut command = desk.run(&format!("--model-url {} --model small", model.url));
        command.env("ROWCALL_MODEL_KEY", "sk-Canary7431").env("OPENAI_API_KEY", "not-for-this-host");
        finish(command)
    };
    let ended = run().await;
    assert!(
        ended.code == Some(0) && ended.out.contains("Model small: calls 1 (failed 0), input tokens 100"),
        "{ended:#?}"
    );
    let report = desk.report();
    assert_eq!(report["cases"][0]["reason"], "All expected results hold. A model read the step “Greet를 두들긴다”.");
    let tokens = json!({ "input": 100, "cached": null, "output": 10, "reasoning": null });
    assert_eq!([&report["usage"]["total"], &report["cases"][0]["usage"]["total"]], [&tokens; 2]);
    assert_eq!(
        [&report["usage"]["ledger"][0]["requested_model"], &report["usage"]["ledger"][0]["named_model"]],
        ["small", "stand-in-0131"]
    );
    assert_eq!(model.requests()[0].headers["authorization"], "Bearer sk-Canary7431");

    assert_eq!((run().await.code, model.requests().len()), (Some(0), 1));
    assert_eq!([&desk.report()["usage"]["model"], &desk.report()["usage"]["calls"]], [&json!("small"), &json!(0)]);
    assert_eq!(finish(desk.run("--no-model")).await.code, Some(3));
    assert!(desk.report()["usage"].is_null());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_model_that_is_down_leaves_the_cases_to_the_rules_with_a_notice() {
    let model = StandIn::start(|_, _| ready((StatusCode::BAD_GATEWAY, [("retry-after", "0")]).into_response())).await;
    let desk = Desk::with(&[IN_SLANG, PASSES]).await;
    let ended = finish(desk.run(&format!("--model-url {} --model small", model.url))).await;
    assert!(
        ended.code == Some(3) && ended.err.contains("left to the rules") && ended.err.contains("HTTP 502"),
        "{ended:#?}"
    );
    let report = desk.report();
    assert_eq!(verdicts(&report), ["needs_review", "pass"]);
    assert_eq!([&report["usage"]["failed"], &report["usage"]["observed"]["input"]], [&json!(3), &json!(null)]);
    finish(desk.run("--model-url models --model small")).await.assert_refused("The model's address");
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn codex_runs_read_only_in_an_empty_folder_without_the_passwords() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::with(&[IN_SLANG]).await;
    let folder = desk.folder.path();
    let answer = json!({ "steps": [{ "id": "s1", "actions": [act("click", "Greet", "")] }], "expected": [] });
    let message = |text: &str| json!({ "type": "item.completed", "item": { "type": "agent_message", "text": text } });
    let usage = json!({ "input_tokens": 15000, "cached_input_tokens": 12000, "output_tokens": 40 });
    let answers = [
        json!({ "type": "thread.started" }),
        json!({ "type": "item.completed", "item": { "type": "error", "message": "A skill is missing" } }),
        message("Thinking"),
        message(&answer.to_string()),
        json!({ "type": "turn.completed", "usage": usage }),
    ];
    let fails = [json!({ "type": "turn.failed", "error": { "message": "Not signed in" } })];
    let at = folder.display();
    desk.write("codex", &format!("#!/bin/sh\n{{ echo \"$@ [$(ls -A)]\"; env; cat; }} > {at}/seen\ncat {at}/events\n"));
    fs::set_permissions(folder.join("codex"), Permissions::from_mode(0o755)).unwrap();
    let run = |events: &[serde_json::Value]| {
        desk.write("events", &events.iter().map(|event| format!("{event}\n")).collect::<Vec<_>>().concat());
        let mut command = desk.run("--model-provider codex --model small --model-reasoning low");
        command.env("PATH", format!("{at}:{}", std::env::var("PATH").unwrap()));
        finish(command)
    };

    assert!(run(&fails).await.err.contains("codex failed (Not signed in)"));
    assert_eq!(run(&answers).await.code, Some(0));
    assert_eq!(
        desk.report()["usage"]["total"],
        json!({ "input": 15000, "cached": 12000, "output": 40, "reasoning": null })
    );
    let seen = fs::read_to_string(folder.join("seen")).unwrap();
    for part in
        [r#"model_reasoning_effort="low" --model=small --sandbox read-only --output-schema"#, " - []\n", "두들긴다"]
    {
        assert!(seen.contains(part), "{part} in {seen}");
    }
    assert!(!seen.contains(crate::fixture::CANARY));
}
