//! OpenAI's Chat Completions, and the servers that copy it.

use serde_json::{Value, json};

use super::{OUTPUT_TOKENS, Prompt, Reply, Wire};
use crate::{Connection, Fault, Provider, Tokens};

pub const WIRE: Wire = Wire { operation: "/chat/completions", request, reply };

fn request(connection: &Connection, prompt: &Prompt) -> Value {
    let content = match prompt.data_url() {
        Some(url) => {
            json!([{ "type": "text", "text": prompt.material }, { "type": "image_url", "image_url": { "url": url } }])
        }
        None => json!(prompt.material),
    };
    // Reasoning models refuse the older name, and Ollama knows no other.
    let is_openais = connection.provider == Provider::OpenaiChat || connection.is_azure();
    let cap = if is_openais { "max_completion_tokens" } else { "max_tokens" };
    let mut body = json!({
        "model": connection.model,
        "messages": [{ "role": "system", "content": prompt.instructions }, { "role": "user", "content": content }],
        "response_format": { "type": "json_schema", "json_schema": { "name": "answer", "strict": true, "schema": prompt.schema } },
        cap: OUTPUT_TOKENS,
    });
    if let Some(level) = connection.reasoning {
        body["reasoning_effort"] = json!(level);
    }
    body
}

fn reply(body: &Value) -> Reply {
    let (choice, usage) = (&body["choices"][0], &body["usage"]);
    let text = match choice["finish_reason"].as_str() {
        Some("length") => Err(Fault::CutOff),
        Some("content_filter") => Err(Fault::Declined),
        _ if choice["message"]["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty()) => Err(Fault::Declined),
        _ => Ok(choice["message"]["content"].as_str().unwrap_or_default().to_owned()),
    };
    let input = usage["prompt_tokens"].as_u64();
    // Gemini leaves thinking out of `completion_tokens`, but not out of the total.
    let the_rest = usage["total_tokens"].as_u64().zip(input).and_then(|(total, input)| total.checked_sub(input));
    let tokens = Tokens {
        input,
        cached: usage["prompt_tokens_details"]["cached_tokens"].as_u64(),
        output: usage["completion_tokens"].as_u64().max(the_rest),
        reasoning: usage["completion_tokens_details"]["reasoning_tokens"].as_u64(),
    };
    Reply::of(body, text, tokens)
}
