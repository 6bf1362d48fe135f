use std::future::ready;

use axum::Json;
use axum::response::IntoResponse;
use rowcall_model::{Call, Connection, Fault, Provider, Reasoning, Tokens};
use serde_json::{Value, json};

use crate::stand_in::{Request, StandIn};
use crate::{ANSWER, Answer, KEY, answer, ask_with, connection, model};

const MASKED: &str = r#"{"sentence":"Type ••••••••, •••••••• and ••••••••"}"#;
const PICTURE: &str = "data:image/jpeg;base64,/9j/";

async fn exchange(provider: Provider, path: &str, reply: Value) -> (Request, Result<Answer, Fault>, Call) {
    let server = StandIn::start(move |_, _| ready(Json(reply.clone()).into_response())).await;
    let connection = connection(provider, &format!("{}{path}", server.url));
    let model = model(Connection { reasoning: Some(Reasoning::Low), ..connection });
    let answer = ask_with(&model, Some(&[0xff, 0xd8, 0xff])).await;
    let ([request], [call]) = (server.requests().try_into().unwrap(), model.take_calls().try_into().unwrap());
    (request, answer, call)
}

fn tokens([input, cached, output, reasoning]: [Option<u64>; 4]) -> Tokens {
    Tokens { input, cached, output, reasoning }
}

fn schema() -> Value {
    let properties = json!({ "label": { "type": "string" }, "count": { "type": "integer" } });
    json!({ "type": "object", "properties": properties, "required": ["label", "count"], "additionalProperties": false })
}

fn chat(message: Value, finish_reason: &str, usage: Value) -> Value {
    json!({ "model": "named", "choices": [{ "message": message, "finish_reason": finish_reason }], "usage": usage })
}

#[tokio::test]
async fn chat_completions() {
    let usage = json!({
        "prompt_tokens": 120, "completion_tokens": 50, "total_tokens": 170,
        "prompt_tokens_details": { "cached_tokens": 0 }, "completion_tokens_details": { "reasoning_tokens": 32 },
    });
    let reply = chat(json!({ "content": ANSWER, "refusal": null }), "stop", usage);
    let (Request { address, headers, body }, got, call) = exchange(Provider::OpenaiChat, "/v1/", reply).await;
    assert_eq!(
        (address.as_str(), &headers["authorization"]),
        ("/v1/chat/completions", &format!("Bearer {KEY}").parse().unwrap())
    );
    let format =
        json!({ "type": "json_schema", "json_schema": { "name": "answer", "strict": true, "schema": schema() } });
    assert_eq!(body["response_format"], format);
    let content = json!([{ "type": "text", "text": MASKED }, { "type": "image_url", "image_url": { "url": PICTURE } }]);
    assert_eq!(body["messages"][1]["content"], content);
    let fields: Vec<_> = body.as_object().unwrap().keys().collect();
    assert_eq!(fields, ["max_completion_tokens", "messages", "model", "reasoning_effort", "response_format"]);
    assert_eq!((got, call.tokens), (answer(), tokens([Some(120), Some(0), Some(50), Some(32)])));
    assert_eq!((call.requested_model.as_str(), call.named_model.as_deref()), ("asked-for", Some("named")));
}

#[tokio::test]
async fn servers_that_copy_it() {
    let said = |text: &str, usage| chat(json!({ "content": text }), "stop", usage);
    let wrapped = format!("<think>{{hm}}</think>Here you are:\n```json\n{ANSWER}\n```\nAnything {{else}}?");
    let (ollama, got, call) = exchange(Provider::Compatible, "", said(&wrapped, Value::Null)).await;
    assert_eq!((ollama.address.as_str(), ollama.body["max_tokens"].is_u64()), ("/v1/chat/completions", true));
    assert_eq!((got, call.tokens), (answer(), Tokens::default()));

    let thinks_aside = json!({ "prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 400 });
    let (gemini, _, call) = exchange(Provider::Compatible, "/v1beta/openai/", said(ANSWER, thinks_aside)).await;
    assert_eq!((gemini.address.as_str(), gemini.headers.get("api-key")), ("/v1beta/openai/chat/completions", None));
    assert_eq!(call.tokens, tokens([Some(100), None, Some(300), None]));

    for path in ["/openai/v1/chat/completions", "/openai/deployments/mine/chat/completions?api-version=2024-10-21"] {
        let (azure, ..) = exchange(Provider::Compatible, path, said(ANSWER, Value::Null)).await;
        assert_eq!((azure.address.as_str(), azure.headers["api-key"].to_str().unwrap()), (path, KEY));
        assert!(azure.body["max_tokens"].is_null() && azure.body["max_completion_tokens"].is_u64());
    }
}

#[tokio::test]
async fn responses() {
    let reply = json!({
        "model": "named", "status": "completed", "incomplete_details": null,
        "output": [
            { "type": "reasoning", "content": [{ "type": "reasoning_text", "text": "{}" }] },
            { "type": "message", "content": [{ "type": "output_text", "text": ANSWER }] },
        ],
        "usage": {
            "input_tokens": 120, "input_tokens_details": { "cached_tokens": 100 },
            "output_tokens": 50, "output_tokens_details": { "reasoning_tokens": 32 },
        },
    });
    let (Request { address, body, .. }, got, call) = exchange(Provider::OpenaiResponses, "/v1", reply).await;
    assert_eq!(address, "/v1/responses");
    assert_eq!(
        body["text"]["format"],
        json!({ "type": "json_schema", "name": "answer", "strict": true, "schema": schema() })
    );
    let picture = json!({ "type": "input_image", "image_url": PICTURE, "detail": "auto" });
    assert_eq!(body["input"][0]["content"], json!([{ "type": "input_text", "text": MASKED }, picture]));
    assert_eq!((&body["store"], &body["reasoning"]), (&json!(false), &json!({ "effort": "low" })));
    assert_eq!((got, call.tokens), (answer(), tokens([Some(120), Some(100), Some(50), Some(32)])));
}

#[tokio::test]
async fn messages() {
    let reply = json!({
        "model": "named", "stop_reason": "end_turn",
        "content": [{ "type": "thinking", "thinking": "{}" }, { "type": "text", "text": ANSWER }],
        "usage": {
            "input_tokens": 20, "cache_read_input_tokens": 100, "cache_creation_input_tokens": 7,
            "output_tokens": 50, "output_tokens_details": { "thinking_tokens": 32 },
        },
    });
    let (Request { address, headers, body }, got, call) = exchange(Provider::Anthropic, "/v1/messages", reply).await;
    assert_eq!((address.as_str(), headers.get("authorization")), ("/v1/messages", None));
    assert_eq!([&headers["x-api-key"], &headers["anthropic-version"]], [KEY, "2023-06-01"]);
    assert_eq!(
        body["output_config"],
        json!({ "effort": "low", "format": { "type": "json_schema", "schema": schema() } })
    );
    let picture =
        json!({ "type": "image", "source": { "type": "base64", "media_type": "image/jpeg", "data": "/9j/" } });
    assert_eq!(body["messages"], json!([{ "role": "user", "content": [picture, { "type": "text", "text": MASKED }] }]));
    assert!(body["system"].as_str().unwrap().starts_with("Read.") && body["max_tokens"].is_u64());
    assert_eq!((got, call.tokens), (answer(), tokens([Some(127), Some(100), Some(50), Some(32)])));
}

#[tokio::test]
async fn a_reply_that_is_cut_off_declined_or_nonsense_is_a_fault_and_is_still_paid_for() {
    use Provider::{Anthropic, OpenaiChat, OpenaiResponses};
    let usage = json!({ "prompt_tokens": 9, "completion_tokens": 4, "input_tokens": 9, "output_tokens": 4 });
    let refusal = json!([{ "type": "message", "content": [{ "type": "refusal", "refusal": "No." }] }]);
    for (provider, mut reply, fault) in [
        (OpenaiChat, chat(json!({ "content": ANSWER }), "length", Value::Null), Fault::CutOff),
        (OpenaiChat, chat(json!({ "content": null, "refusal": "No." }), "stop", Value::Null), Fault::Declined),
        (OpenaiChat, chat(json!({ "content": "" }), "stop", Value::Null), Fault::Nonsense),
        (OpenaiChat, chat(json!({ "content": r#"{"verdict":"pass"}"# }), "stop", Value::Null), Fault::Nonsense),
        (
            OpenaiResponses,
            json!({ "status": "incomplete", "incomplete_details": { "reason": "max_output_tokens" } }),
            Fault::CutOff,
        ),
        (OpenaiResponses, json!({ "status": "completed", "output": refusal }), Fault::Declined),
        (
            Anthropic,
            json!({ "stop_reason": "max_tokens", "content": [{ "type": "text", "text": ANSWER }] }),
            Fault::CutOff,
        ),
        (Anthropic, json!({ "stop_reason": "refusal", "content": [] }), Fault::Declined),
    ] {
        reply["usage"] = usage.clone();
        let (_, got, call) = exchange(provider, "", reply).await;
        assert_eq!((got, call.fault), (Err(fault.clone()), Some(fault)));
        assert_eq!(call.tokens, tokens([Some(9), None, Some(4), None]));
    }
}
