//! Following a run's stored log. The live view, a reloaded page and the command line all read this one log.

use std::time::Duration;

use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryStreamExt};
use rowcall_engine::Audience;
use tokio::sync::broadcast::error::RecvError;

use crate::view::{LanePicture, RunEvent};
use crate::{App, Error, Result};

/// How often the database is asked for what another process did.
pub const POLL: Duration = Duration::from_millis(250);

impl App {
    /// The events that follow the one with id `after`, each with its id, until the run has ended.
    pub async fn follow_run(&self, run: i64, after: i64) -> Result<BoxStream<'static, Result<(i64, RunEvent)>>> {
        self.run_row(run).await?;
        let stretches = stream::try_unfold((self.clone(), after), move |(app, after)| async move {
            let events = app.next_events(run, after).await?;
            let last = events.last().map(|&(id, _)| id);
            Ok::<_, Error>(last.map(|last| (stream::iter(events).map(Ok), (app, last))))
        });
        Ok(stretches.try_flatten().boxed())
    }

    /// What the run's browsers show, until it has ended. A run of another process has no pictures.
    pub async fn watch_run(&self, run: i64) -> Result<BoxStream<'static, LanePicture>> {
        self.run_row(run).await?;
        Ok(pictures(self.queue.place(run).as_ref().map(|place| &place.audience)))
    }

    /// Waits for more of the log. There is none when the run has ended.
    async fn next_events(&self, run: i64, after: i64) -> Result<Vec<(i64, RunEvent)>> {
        let mut logged = self.queue.logged.subscribe();
        loop {
            let row = self.run_row(run).await?;
            // A resumed run's last event is gone, so its id alone does not show that there is more.
            let events = if row.last_event > after { self.store.events(run, after).await? } else { Vec::new() };
            if !events.is_empty() || row.finished_at.is_some() {
                return Ok(events);
            }
            if tokio::time::timeout(POLL, logged.changed()).await.is_err() {
                self.mark_interrupted().await?;
            }
        }
    }
}

pub fn pictures(audience: Option<&Audience>) -> BoxStream<'static, LanePicture> {
    let pictures = stream::unfold(audience.map(Audience::join), |mut frames| async {
        loop {
            match frames.as_mut()?.recv().await {
                Ok(frame) => {
                    return Some((LanePicture { lane: frame.lane as u32, jpeg: frame.jpeg.to_string() }, frames));
                }
                Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return None,
            }
        }
    });
    pictures.boxed()
}
