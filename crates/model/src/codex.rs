//! Asks through the Codex CLI, for people who have a ChatGPT login and no API key.
//!
//! Codex is an agent that can run commands, and the prompt holds a page's text. So it gets a read-only sandbox, an empty
//! folder, and none of Rowcall's environment variables, which may hold passwords.

use std::io;
use std::process::Stdio;

use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};

use crate::wire::{Prompt, Reply};
use crate::{Connection, Fault, REPLY_BYTES, Tokens};

pub async fn exec(connection: &Connection, prompt: &Prompt<'_>) -> Result<Reply, Fault> {
    let mut command = rowcall_process::command(which::which("codex").map_err(|_| Fault::NoCodex)?);
    let (files, empty) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let (schema, picture) = (files.path().join("schema.json"), files.path().join("screen.jpg"));
    tokio::fs::write(&schema, prompt.schema.to_string()).await?;
    command.args(["exec", "--json", "--ephemeral", "--skip-git-repo-check"]);
    if let Some(jpeg) = prompt.jpeg {
        tokio::fs::write(&picture, jpeg).await?;
        command.arg("--image").arg(picture);
    }
    if let Some(level) = connection.reasoning {
        command.arg("--config").arg(format!("model_reasoning_effort={}", json!(level)));
    }
    command.arg(format!("--model={}", connection.model));
    command.args(["--sandbox", "read-only", "--output-schema"]).arg(schema).arg("-");
    command.current_dir(empty.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn()?;

    let stdin = child.stdin.take();
    let tell = async {
        if let Some(mut stdin) = stdin {
            // One that has failed reads nothing, and says why on its outputs.
            stdin.write_all(format!("{}\n\n{}", prompt.instructions, prompt.material).as_bytes()).await.ok();
        }
        Ok(())
    };
    let ((), events, complaints) = tokio::try_join!(tell, bounded(child.stdout.take()), bounded(child.stderr.take()))?;
    Ok(reply(&events, &complaints))
}

async fn bounded(output: Option<impl AsyncRead + Unpin>) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    if let Some(output) = output {
        output.take(REPLY_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
    }
    if bytes.len() > REPLY_BYTES { Err(Fault::TooLarge) } else { Ok(String::from_utf8_lossy(&bytes).into_owned()) }
}

fn reply(events: &str, complaints: &str) -> Reply {
    let events: Vec<Value> = events.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let last = |kind: &str| events.iter().rfind(|event| event["type"] == kind);
    let Some(completed) = last("turn.completed") else {
        let said = last("turn.failed").map(|event| &event["error"]).or(last("error"));
        let message = said.and_then(|error| error["message"].as_str()).or(complaints.trim().lines().last());
        return Fault::CodexFailed { message: message.unwrap_or_default().into() }.into();
    };
    let message =
        events.iter().rfind(|event| event["type"] == "item.completed" && event["item"]["type"] == "agent_message");
    let usage = &completed["usage"];
    Reply {
        text: Ok(message.and_then(|event| event["item"]["text"].as_str()).unwrap_or_default().into()),
        tokens: Tokens {
            input: usage["input_tokens"].as_u64(),
            cached: usage["cached_input_tokens"].as_u64(),
            output: usage["output_tokens"].as_u64(),
            reasoning: usage["reasoning_output_tokens"].as_u64(),
        },
        model: None,
        pause: None,
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::CodexFailed { message: error.to_string() }
    }
}
