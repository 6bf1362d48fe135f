//! The commands that this machine lets routines run. They come from a local file and from nowhere else.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rowcall_core::Command;
use serde::Deserialize;

use crate::error::TeachingError;
use crate::{App, Error, Result};

const SECONDS: u32 = 30;
pub const MOST_SECONDS: u32 = 300;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Declared {
    program: PathBuf,
    #[serde(default)]
    arguments: Vec<String>,
    seconds: Option<u32>,
    writes: Option<bool>,
}

impl App {
    /// Read anew each time, so that an edit needs no restart.
    pub(crate) fn commands(&self) -> Result<BTreeMap<String, Command>> {
        let own = Some(self.store.commands_file()).filter(|path| path.exists());
        self.machine.commands.clone().or(own).as_deref().map(declared_in).transpose().map(Option::unwrap_or_default)
    }
}

pub fn declared_in(path: &Path) -> Result<BTreeMap<String, Command>> {
    let text = std::fs::read_to_string(path).map_err(|cause| Error::CannotRead { path: path.into(), cause })?;
    let malformed = |cause: String| TeachingError::Commands { path: path.into(), cause };
    // The parser's full message would quote the file.
    let declared: BTreeMap<String, Declared> =
        toml::from_str(&text).map_err(|error| malformed(error.message().into()))?;
    let folder =
        std::path::absolute(path).ok().as_deref().and_then(Path::parent).map(Path::to_owned).unwrap_or_default();
    let command = |(name, Declared { program, arguments, seconds, writes }): (String, Declared)| {
        let seconds = Some(seconds.unwrap_or(SECONDS)).filter(|seconds| (1..=MOST_SECONDS).contains(seconds));
        let deadline =
            Duration::from_secs(seconds.ok_or_else(|| malformed(format!("{name}.seconds: 1-{MOST_SECONDS}")))?.into());
        // A bare name is looked for on PATH, and a path starts at the file.
        let program = if program.components().count() > 1 { folder.join(program) } else { program };
        Ok((name, Command { program, arguments, folder: folder.clone(), deadline, writes: writes.unwrap_or(true) }))
    };
    declared.into_iter().map(command).collect()
}
