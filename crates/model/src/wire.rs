//! What each HTTP API is sent, and how its reply is read.

mod chat;
mod messages;
mod responses;

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use crate::{Connection, Fault, Provider, Tokens};

/// Reasoning counts towards it, so it is far more than any answer takes.
const OUTPUT_TOKENS: u32 = 8192;

pub struct Prompt<'a> {
    pub instructions: String,
    pub material: String,
    pub schema: Value,
    pub jpeg: Option<&'a [u8]>,
}

/// A reply that is of no use may still have cost tokens.
pub struct Reply {
    pub text: Result<String, Fault>,
    pub tokens: Tokens,
    pub model: Option<String>,
    /// How long the provider asks to be left alone.
    pub pause: Option<Duration>,
}

pub struct Wire {
    pub operation: &'static str,
    pub request: fn(&Connection, &Prompt) -> Value,
    pub reply: fn(&Value) -> Reply,
}

/// Codex is a program, and has none.
pub fn of(provider: Provider) -> Option<&'static Wire> {
    match provider {
        Provider::OpenaiChat | Provider::Compatible => Some(&chat::WIRE),
        Provider::OpenaiResponses => Some(&responses::WIRE),
        Provider::Anthropic => Some(&messages::WIRE),
        Provider::Codex => None,
    }
}

impl Prompt<'_> {
    fn base64(&self) -> Option<String> {
        self.jpeg.map(|jpeg| BASE64_STANDARD.encode(jpeg))
    }

    fn data_url(&self) -> Option<String> {
        self.base64().map(|jpeg| format!("data:image/jpeg;base64,{jpeg}"))
    }
}

impl Reply {
    fn of(body: &Value, text: Result<String, Fault>, tokens: Tokens) -> Self {
        let model = body["model"].as_str().map(|name| name.chars().take(200).collect());
        Self { text, tokens, model, pause: None }
    }
}

impl From<Fault> for Reply {
    fn from(fault: Fault) -> Self {
        Self { text: Err(fault), tokens: Tokens::default(), model: None, pause: None }
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The text of the parts of this type.
fn text_of<'a>(parts: impl Iterator<Item = &'a Value>, kind: &str) -> String {
    parts.filter(|part| part["type"] == kind).filter_map(|part| part["text"].as_str()).collect()
}
