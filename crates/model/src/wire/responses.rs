//! OpenAI's Responses API.

use serde_json::{Value, json};

use super::{OUTPUT_TOKENS, Prompt, Reply, Wire, items, text_of};
use crate::{Connection, Fault, Tokens};

pub const WIRE: Wire = Wire { operation: "/responses", request, reply };

fn request(connection: &Connection, prompt: &Prompt) -> Value {
    let picture = prompt.data_url().map(|url| json!({ "type": "input_image", "image_url": url, "detail": "auto" }));
    let content: Vec<_> =
        [json!({ "type": "input_text", "text": prompt.material })].into_iter().chain(picture).collect();
    let mut body = json!({
        "model": connection.model,
        "instructions": prompt.instructions,
        "input": [{ "role": "user", "content": content }],
        "text": { "format": { "type": "json_schema", "name": "answer", "strict": true, "schema": prompt.schema } },
        "max_output_tokens": OUTPUT_TOKENS,
        "store": false,
    });
    if let Some(level) = connection.reasoning {
        body["reasoning"] = json!({ "effort": level });
    }
    body
}

fn reply(body: &Value) -> Reply {
    let messages = || items(&body["output"]).filter(|item| item["type"] == "message");
    let parts = || messages().flat_map(|message| items(&message["content"]));
    let text = match body["incomplete_details"]["reason"].as_str() {
        Some("content_filter") => Err(Fault::Declined),
        Some(_) => Err(Fault::CutOff),
        None if parts().any(|part| part["type"] == "refusal") => Err(Fault::Declined),
        None => Ok(text_of(parts(), "output_text")),
    };
    let usage = &body["usage"];
    let tokens = Tokens {
        input: usage["input_tokens"].as_u64(),
        cached: usage["input_tokens_details"]["cached_tokens"].as_u64(),
        output: usage["output_tokens"].as_u64(),
        reasoning: usage["output_tokens_details"]["reasoning_tokens"].as_u64(),
    };
    Reply::of(body, text, tokens)
}
