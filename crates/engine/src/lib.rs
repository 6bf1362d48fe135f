//! Runs plans in a browser: one case, then a whole run.

use rowcall_core::{Job, Reason, RunEvent, RunSettings};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::Sender;
use tokio_util::sync::CancellationToken;

/// What earlier runs against one app taught: routes, which cases write, how long each takes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Memory {}

/// Runs the jobs, reporting each as it goes, until all are done or `stop` is cancelled.
///
/// An error means that the run as a whole cannot go on: no browser, a dead URL, nobody can sign in.
pub async fn run(
    _settings: &RunSettings,
    _jobs: &[Job],
    _memory: &mut Memory,
    _events: Sender<RunEvent>,
    _stop: CancellationToken,
) -> Result<(), Reason> {
    Err(Reason::BrowserMissing)
}
