//! How every program that Rowcall starts begins.

use std::ffi::OsStr;
use std::io;

pub use process_wrap::tokio::ChildWrapper;
use process_wrap::tokio::{CommandWrap, KillOnDrop};
use tokio::process::Command;

/// It gets none of Rowcall's own variables, which hold passwords and keys, and ends when its handle is dropped.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"ROWCALL_")) {
        command.env_remove(name);
    }
    command.kill_on_drop(true);
    command
}

/// Killing it also ends whatever it has started.
pub fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    command.wrap(KillOnDrop);
    #[cfg(unix)]
    command.wrap(process_wrap::tokio::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::tokio::JobObject);
    command.spawn()
}
