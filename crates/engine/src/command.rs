//! Runs a command that the machine declares. No shell is involved, and a value can be neither an option nor two arguments.

use std::process::Stdio;

use process_wrap::tokio::{CommandWrap, KillOnDrop};
use rowcall_core::placeholder::Values;
use rowcall_core::{Command, Reply};
use tokio::io::AsyncReadExt;

use crate::request::{REPLY_BYTES, readable};

/// An error is its cause.
pub async fn run(declared: &Command, values: &Values) -> Result<Reply, String> {
    let mut command = tokio::process::Command::new(&declared.program);
    for template in &declared.arguments {
        let argument = values.fill(template);
        if argument.starts_with('-') && !template.starts_with('-') && argument.parse::<f64>().is_err() {
            return Err(format!("{template} = \"-…\""));
        }
        command.arg(argument);
    }
    // They hold the accounts' passwords.
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("ROWCALL_")) {
        command.env_remove(name);
    }
    command.current_dir(&declared.folder).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut command = CommandWrap::from(command);
    command.wrap(KillOnDrop);
    #[cfg(unix)]
    command.wrap(process_wrap::tokio::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::tokio::JobObject);
    let mut child = command.spawn().map_err(|error| error.to_string())?;

    let (output, mut bytes) = (child.stdout().take(), Vec::new());
    let finished = async {
        if let Some(output) = output {
            output.take(REPLY_BYTES as u64 + 1).read_to_end(&mut bytes).await.map_err(|error| error.to_string())?;
        }
        if bytes.len() > REPLY_BYTES {
            return Err("> 1 MB".to_owned());
        }
        child.wait().await.map_err(|error| error.to_string())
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
        not_found: status.code() == Some(1),
        text: readable(&String::from_utf8_lossy(&bytes)),
    })
}
