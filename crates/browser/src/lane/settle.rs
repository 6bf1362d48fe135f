//! Waiting until what the inputs started is done.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::page::StopLoadingParams;
use futures::future::{join_all, try_join_all};
use rowcall_core::{Activity, Observation};
use serde_json::json;
use tokio::time::{Instant, timeout_at};

use super::{Lane, NAVIGATION_PATIENCE};
use crate::error::unless_gone;
use crate::probe::Document;
use crate::tracker::State;
use crate::{Error, Result};

const CAP: Duration = Duration::from_secs(10);
/// A page may be between two documents just when waiting runs out.
const LAST_TRIES: usize = 5;

impl Lane {
    /// Waits for what the inputs since the last call started, then observes the active window. The activity is all
    /// that happened since the last call. With nothing pending, this is only an observation.
    #[tracing::instrument(level = "debug", skip_all)]
    pub async fn settle(&mut self) -> Result<(Observation, Activity)> {
        let observed = match self.observe_when_quiet(Instant::now() + CAP).await {
            Ok(Some(observation)) => Ok(observation),
            Ok(None) => self.observe_regardless().await,
            Err(error) => Err(error),
        };
        self.acted = false;
        let observation = self.note_hang(observed)?;

        let (mut activity, transfers) = {
            let mut state = self.tracker.state();
            state.frames.stop_waiting();
            let requests = state.network.take_requests();
            (Activity { requests, ..std::mem::take(&mut state.activity) }, state.downloads.take())
        };
        activity.downloads = join_all(transfers.into_iter().map(|file| file.collect(self.downloads.path()))).await;
        Ok((observation, activity))
    }

    /// Whether a page still has timers or requests going that follow from a write, as when it polls a job.
    pub async fn is_following_up(&self) -> Result<bool> {
        let documents = documents_of(&self.tracker.state());
        let ask = async |document: &Document| unless_gone(document.call::<bool>("isFollowingUp", json!([])).await);
        // A page that has just gone may have been left by its follow-up.
        Ok(try_join_all(documents.iter().map(ask)).await?.iter().any(|answer| answer.unwrap_or(true)))
    }

    /// The browser's side and every document must be idle at the same moment, since each can give the other work.
    async fn observe_when_quiet(&self, deadline: Instant) -> Result<Option<Observation>> {
        let mut needs_frame = self.acted;
        while self.tracker.wait(deadline, State::busy_until).await? && Instant::now() < deadline {
            let main = self.main_document().await?;
            let stirs = self.tracker.state().stirs;
            let Ok(quiet) = timeout_at(deadline, self.quiet(needs_frame)).await else { break };
            quiet?;
            needs_frame = true;
            let is_still = || {
                let state = self.tracker.state();
                state.stirs == stirs && !state.is_busy()
            };
            if is_still()
                && let Some(Some(observation)) = unless_gone(self.observe(&main, false).await)?
                && is_still()
            {
                return Ok(Some(observation));
            }
        }
        Ok(None)
    }

    #[tracing::instrument(level = "debug", skip_all)]
    async fn quiet(&self, needs_frame: bool) -> Result<()> {
        let (documents, args) = {
            let state = self.tracker.state();
            (documents_of(&state), json!([needs_frame, *state.network.long_lived.known()]))
        };
        let calls = documents.iter().map(|document| async {
            let waited_for: Option<Vec<String>> = unless_gone(document.call("quiet", args.clone()).await)?;
            tracing::debug!(document = document.number, ?waited_for, "quiet");
            Ok(())
        });
        try_join_all(calls).await.map(drop)
    }

    /// Gives up on what is pending, so that the next step does not wait for it all over again.
    async fn observe_regardless(&self) -> Result<Observation> {
        let mut failure = Error::Hung;
        for _ in 0..LAST_TRIES {
            let deadline = Instant::now() + NAVIGATION_PATIENCE - CAP;
            let in_transit = |state: &State| state.frames.busy_until().filter(|_| state.frames.is_between_documents());
            if !self.tracker.wait(deadline, in_transit).await? {
                self.window()?.session.send(StopLoadingParams::default()).await?;
            }
            let documents = documents_of(&self.tracker.state());
            let calls =
                documents.iter().map(|document| async { unless_gone(document.call("giveUp", json!([])).await) });
            let endpoints: Vec<Option<Vec<String>>> = try_join_all(calls).await?;
            {
                let network = &mut self.tracker.state().network;
                network.long_lived.known().requests.extend(endpoints.into_iter().flatten().flatten());
                network.stop_waiting();
            }
            match self.observe(&self.main_document().await?, true).await {
                Ok(Some(observation)) => return Ok(Observation { unsettled: true, ..observation }),
                Ok(None) => {}
                Err(error @ Error::Protocol(_)) => failure = error,
                Err(error) => return Err(error),
            }
        }
        Err(failure)
    }
}

/// Those of every window: an opener may be about to send its popup somewhere, or to close it.
fn documents_of(state: &State) -> Vec<Document> {
    state.frames.documents().cloned().collect()
}
