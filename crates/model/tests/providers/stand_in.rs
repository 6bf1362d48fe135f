//! A provider on loopback. The tests of the crates above use it too, each a part of it.
#![allow(dead_code)]

use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::net::TcpListener;

#[derive(Clone, Debug)]
pub struct Request {
    pub address: String,
    pub headers: HeaderMap,
    pub body: Value,
}

pub struct StandIn {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl StandIn {
    /// `reply` is also given how many requests came before.
    pub async fn start<Reply: Future<Output = Response> + Send>(
        reply: impl Fn(Request, usize) -> Reply + Clone + Send + Sync + 'static,
    ) -> Self {
        let requests = Arc::<Mutex<Vec<Request>>>::default();
        let seen = requests.clone();
        let handler = move |uri: Uri, headers, Json(body)| {
            let request = Request { address: uri.to_string(), headers, body };
            let mut seen = seen.lock().unwrap();
            seen.push(request.clone());
            reply(request, seen.len() - 1)
        };
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(async { axum::serve(listener, Router::new().fallback(handler)).await });
        Self { url, requests }
    }

    /// Speaks Chat Completions. `answer` is given the question's material.
    pub async fn answering(answer: impl Fn(&Value) -> Value + Clone + Send + Sync + 'static) -> Self {
        Self::start(move |request, _| std::future::ready(completion(&answer(&request.material()).to_string()))).await
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

impl Request {
    pub fn material(&self) -> Value {
        let content = &self.body["messages"][1]["content"];
        serde_json::from_str(content.as_str().or(content[0]["text"].as_str()).unwrap()).unwrap()
    }
}

/// Each costs 100 tokens in and 10 out.
pub fn completion(text: &str) -> Response {
    let choice = json!({ "message": { "role": "assistant", "content": text }, "finish_reason": "stop" });
    let usage = json!({ "prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110 });
    Json(json!({ "model": "stand-in-0131", "choices": [choice], "usage": usage })).into_response()
}

fn thing(name: &str) -> Value {
    json!({ "name": name, "kind": "any", "position": 0, "within_name": "", "within_kind": "any", "within_position": 0 })
}

pub fn act(act: &str, name: &str, value: &str) -> Value {
    json!({ "act": act, "target": thing(name), "value": value })
}

pub fn check(words: &str, name: &str, test: &str, value: &str) -> Value {
    json!({ "words": words, "subject": thing(name), "test": test, "value": value, "negated": false, "timing": "plain" })
}

/// Gives the actions or checks to each entry that was asked about and whose sentence has the words.
pub fn plan(material: &Value, readings: &[(&str, Vec<Value>)]) -> Value {
    let answers = |entries: &str, pieces: &str| -> Vec<Value> {
        let asked = material[entries].as_array().unwrap().iter().filter(|entry| entry["id"].is_string());
        let answer = |entry: &Value| {
            let (_, reading) =
                readings.iter().find(|(words, _)| entry["sentence"].as_str().unwrap().contains(words))?;
            Some(json!({ "id": entry["id"], pieces: reading }))
        };
        asked.filter_map(answer).collect()
    };
    json!({ "steps": answers("steps", "actions"), "expected": answers("expected", "checks") })
}

/// The repair that names the offered control with this label, or a control that is not there.
pub fn repair(material: &Value, label: &str, relation: &str) -> Value {
    let has_it = |control: &Value| control.as_str().unwrap().contains(&format!("\"{label}\""));
    json!({ "control": material["controls"].as_array().unwrap().iter().position(has_it).unwrap_or(999), "relation": relation })
}
