//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{OUTPUT_TOKENS, Prompt, Reply, Wire, items, text_of};
use crate::{Connection, Fault, Tokens};

pub const WIRE: Wire = Wire { operation: "/messages", request, reply };

fn request(connection: &Connection, prompt: &Prompt) -> Value {
    let picture = prompt.base64().map(
        |data| json!({ "type": "image", "source": { "type": "base64", "media_type": "image/jpeg", "data": data } }),
    );
    let content: Vec<_> = picture.into_iter().chain([json!({ "type": "text", "text": prompt.material })]).collect();
    let mut body = json!({
        "model": connection.model,
        "system": prompt.instructions,
        "messages": [{ "role": "user", "content": content }],
        "output_config": { "format": { "type": "json_schema", "schema": prompt.schema } },
        "max_tokens": OUTPUT_TOKENS,
    });
    if let Some(level) = connection.reasoning {
        body["output_config"]["effort"] = json!(level);
    }
    body
}

fn reply(body: &Value) -> Reply {
    let text = match body["stop_reason"].as_str() {
        Some("max_tokens" | "model_context_window_exceeded") => Err(Fault::CutOff),
        Some("refusal") => Err(Fault::Declined),
        _ => Ok(text_of(items(&body["content"]), "text")),
    };
    let usage = &body["usage"];
    let cached = usage["cache_read_input_tokens"].as_u64();
    // Here alone, `input_tokens` leaves out what was read from the cache or written to it.
    let through_the_cache = [cached, usage["cache_creation_input_tokens"].as_u64()].into_iter().flatten();
    let tokens = Tokens {
        input: usage["input_tokens"].as_u64().map(|input| through_the_cache.fold(input, u64::saturating_add)),
        cached,
        output: usage["output_tokens"].as_u64(),
        reasoning: usage["output_tokens_details"]["thinking_tokens"].as_u64(),
    };
    Reply::of(body, text, tokens)
}
