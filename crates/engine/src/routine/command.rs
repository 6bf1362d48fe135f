//! Runs a command that the machine declares. No shell is involved, and a value can be neither an option nor two arguments.

use std::process::Stdio;

use rowcall_core::placeholder::Values;
use rowcall_core::{Command, Reply};
use tokio::io::AsyncReadExt;

use crate::routine::request::{REPLY_BYTES, readable};

/// An error is its cause.
pub async fn run(declared: &Command, values: &Values) -> Result<Reply, String> {
    let mut command = rowcall_process::command(&declared.program);
    for template in &declared.arguments {
        let argument = values.fill(template);
        if argument.starts_with('-') && !template.starts_with('-') && argument.parse::<f64>().is_err() {
            return Err(format!("{template} = \"-…\""));
        }
        command.arg(argument);
    }
    command.current_dir(&declared.folder).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = rowcall_process::spawn_group(command).map_err(|error| error.to_string())?;

    let (output, complaints) = (child.stdout().take(), child.stderr().take());
    let (mut bytes, mut has_complained) = (Vec::new(), false);
    let finished = async {
        if let Some(output) = output {
            output.take(REPLY_BYTES as u64 + 1).read_to_end(&mut bytes).await.map_err(|error| error.to_string())?;
        }
        if bytes.len() > REPLY_BYTES {
            return Err("> 1 MB".to_owned());
        }
        child.wait().await.map_err(|error| error.to_string())
    };
    // What it started may keep this pipe open after it has ended, so the end of it is not waited for.
    let listen = async {
        if let Some(mut complaints) = complaints {
            has_complained = complaints.read_u8().await.is_ok();
            tokio::io::copy(&mut complaints, &mut tokio::io::sink()).await.ok();
        }
        std::future::pending().await
    };
    let finished = async {
        tokio::select! {
            biased;
            never = listen => never,
            status = finished => status,
        }
    };
    let status = tokio::time::timeout(declared.deadline, finished)
        .await
        .unwrap_or(Err(format!("> {} s", declared.deadline.as_secs_f64())));
    // Whatever it started goes with it.
    let status = status.inspect_err(|_| drop(child.start_kill()))?;
    let shown = status.code().map_or_else(|| status.to_string(), |code| format!("exit {code}"));
    Ok(Reply {
        status: shown,
        succeeded: status.success(),
        // A script that crashes exits with 1 too.
        not_found: status.code() == Some(1) && !has_complained,
        text: readable(&String::from_utf8_lossy(&bytes)),
    })
}
