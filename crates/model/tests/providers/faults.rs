use std::future::{pending, ready};
use std::time::{Duration, Instant};

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use rowcall_model::{Connection, Fault, Model, Provider, Tokens, Usage};
use serde_json::{Value, json};

use crate::stand_in::{StandIn, completion};
use crate::{ANSWER, KEY, answer, ask, ask_with, connection, model};

fn error(status: u16, pause: (&'static str, &str), body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), [(pause.0, pause.1.to_owned())], Json(body)).into_response()
}

fn at_once(status: u16, body: Value) -> Response {
    error(status, ("retry-after-ms", "1"), body)
}

async fn always(reply: impl Fn() -> Response + Clone + Send + Sync + 'static) -> (StandIn, Model) {
    let server = StandIn::start(move |_, _| ready(reply())).await;
    let model = model(connection(Provider::Compatible, &server.url));
    (server, model)
}

#[tokio::test]
async fn a_retry_waits_as_it_is_told_and_is_in_the_ledger() {
    let server = StandIn::start(|_, earlier| {
        ready(match earlier {
            0 => error(429, ("retry-after", "2"), json!({ "error": { "message": "Slow down" } })),
            1 => error(
                529,
                ("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT"),
                json!({ "error": { "message": "Overloaded" } }),
            ),
            _ => completion(ANSWER),
        })
    })
    .await;
    let (model, began) = (model(connection(Provider::Compatible, &server.url)), Instant::now());
    assert_eq!(ask(&model).await, answer());
    assert!(began.elapsed() >= Duration::from_secs(2));
    let calls = model.take_calls();
    assert_eq!(calls.iter().map(|call| call.attempt).collect::<Vec<_>>(), [1, 2, 3]);
    let observed = Tokens { input: Some(100), output: Some(10), ..Tokens::default() };
    assert_eq!(Usage::of(calls.iter()), Usage { calls: 3, failed: 2, observed, total: Tokens::default() });
    assert_eq!((Usage::of(calls[2..].iter()).total, model.trouble()), (observed, None));
}

#[tokio::test]
async fn a_long_pause_or_an_empty_account_is_not_waited_for() {
    for pause in ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"] {
        let (server, model) =
            always(move || error(429, ("retry-after", pause), json!([{ "error": { "message": "Later" } }]))).await;
        assert_eq!(ask(&model).await, Err(Fault::Status { status: 429, message: "Later".into() }));
        assert_eq!(server.requests().len(), 1);
    }
    let (server, model) = always(|| at_once(429, json!({ "error": { "code": "insufficient_quota" } }))).await;
    assert_eq!([ask(&model).await, ask(&model).await], [Err(Fault::OutOfQuota), Err(Fault::OutOfQuota)]);
    assert_eq!(server.requests().len(), 1);
}

#[tokio::test]
async fn a_refused_key_ends_the_calls_and_is_not_repeated() {
    let (server, model) =
        always(|| at_once(401, json!({ "error": { "message": format!("Incorrect key: {KEY}") } }))).await;
    let refused = Fault::Status { status: 401, message: "Incorrect key: ••••••••".into() };
    assert_eq!([ask(&model).await, ask(&model).await], [Err(refused.clone()), Err(refused.clone())]);
    assert_eq!((server.requests().len(), model.trouble()), (1, Some(refused)));
}

#[tokio::test]
async fn a_model_that_keeps_failing_is_left_alone() {
    let (server, model) = always(|| at_once(503, Value::Null)).await;
    for _ in 0..6 {
        assert_eq!(ask(&model).await, Err(Fault::Status { status: 503, message: "Service Unavailable".into() }));
    }
    assert_eq!(server.requests().len(), 3 * 3);
}

#[tokio::test]
async fn a_silent_server_meets_the_deadline_and_a_dropped_call_is_written_down() {
    let server = StandIn::start(|_, _| pending()).await;
    let model = model(Connection { deadline_seconds: Some(1), ..connection(Provider::Anthropic, &server.url) });
    assert_eq!(ask(&model).await, Err(Fault::TimedOut { seconds: 1 }));
    tokio::time::timeout(Duration::ZERO, ask(&model)).await.unwrap_err();
    let faults: Vec<_> = model.take_calls().into_iter().map(|call| call.fault.unwrap()).collect();
    assert_eq!(faults, [Fault::TimedOut { seconds: 1 }, Fault::Stopped]);
}

#[tokio::test]
async fn a_huge_reply_is_dropped_and_a_redirect_is_not_followed() {
    let (_server, model) = always(|| completion(&" ".repeat(2 << 20))).await;
    assert_eq!(ask(&model).await, Err(Fault::TooLarge));

    let (elsewhere, _) = always(|| completion(ANSWER)).await;
    let url = elsewhere.url.clone();
    let (_server, model) = always(move || Redirect::temporary(&url).into_response()).await;
    assert!(matches!(ask(&model).await, Err(Fault::Status { status: 307, .. })));
    assert_eq!(elsewhere.requests().len(), 0);
}

#[tokio::test]
async fn a_budget_stops_further_calls_whether_or_not_tokens_are_reported() {
    let uncounted = || Json(json!({ "choices": [{ "message": { "content": ANSWER } }] })).into_response();
    for (reply, budget, calls) in [((|| completion(ANSWER)) as fn() -> Response, 200, 2), (uncounted, 10, 1)] {
        let (server, _) = always(reply).await;
        let model = model(Connection { token_budget: Some(budget), ..connection(Provider::Compatible, &server.url) });
        for _ in 0..calls {
            assert_eq!(ask(&model).await, answer());
        }
        assert_eq!((ask(&model).await, server.requests().len()), (Err(Fault::BudgetSpent { budget }), calls));
    }
}

#[tokio::test]
async fn a_model_that_takes_no_picture_still_reads() {
    let server = StandIn::start(|request, _| {
        let has_a_picture = request.body["messages"][1]["content"].is_array();
        ready(if has_a_picture { at_once(400, json!({ "error": "No images" })) } else { completion(ANSWER) })
    })
    .await;
    let model = model(connection(Provider::Compatible, &server.url));
    for _ in 0..4 {
        assert_eq!(
            ask_with(&model, Some(b"jpeg")).await,
            Err(Fault::Status { status: 400, message: "No images".into() })
        );
    }
    assert_eq!((ask(&model).await, server.requests().len()), (answer(), 2));
}
