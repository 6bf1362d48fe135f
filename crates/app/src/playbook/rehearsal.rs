//! Runs cases with a playbook that is not stored, and leaves no run behind.

use std::collections::HashMap;
use std::sync::Arc;

use futures::{StreamExt, future, stream};
use rowcall_core::RunEvent;
use rowcall_engine::Memory;
use rowcall_store::{SheetRow, now};
use tokio::sync::mpsc;

use crate::error::PlaybookError;
use crate::results::record::Record;
use crate::runs::launch::unique;
use crate::sheets::draft::{Details, Lens};
use crate::{App, Catalog, Error, Result, Selection};

/// No stored run has it as its id.
const NO_RUN: i64 = 0;

impl App {
    /// By key, and with no pictures. A case that the environment does not allow has none.
    pub(crate) async fn rehearse(
        &self,
        row: &SheetRow<Details>,
        lens: Lens,
        catalog: Arc<Catalog>,
        environment: u32,
        keys: Vec<String>,
    ) -> Result<HashMap<String, Record>> {
        let settings = self.settings(row.project).await?;
        let destination = self.destination(Some(row.project), &settings, environment, Some(row.id))?;
        let lens = Lens { trial: None, ..lens };
        let mut launch =
            match self.prepare(Some(row.id), &settings, destination, lens, catalog, Selection::Keys(keys)).await {
                Err(Error::NothingOnlyReads) => return Ok(HashMap::new()),
                prepared => prepared?,
            };
        launch.destination.settings.unique = unique(&now());
        launch
            .jobs
            .iter_mut()
            .for_each(|job| job.interpretation = std::mem::take(&mut job.interpretation).only_pinned());
        let ticket = self.queue.join(NO_RUN, None);
        if !ticket.turn().await {
            return Err(Error::Stale);
        }
        let mut memory: Memory = self.store.memory(row.id).await?;
        let ((events, mut reported), place) = (mpsc::channel(16), ticket.place.clone());
        let finished = |event| match event {
            RunEvent::CaseFinished { job, result } => {
                let record = Record::of(&launch.jobs[job], *result, Vec::new(), &launch.secrets);
                Some((launch.catalog.key(launch.indexes[job]).to_owned(), record))
            }
            _ => None,
        };
        let records =
            stream::poll_fn(|context| reported.poll_recv(context)).filter_map(|event| future::ready(finished(event)));
        let run = rowcall_engine::run(
            &launch.destination.settings,
            &launch.jobs,
            &mut memory,
            None,
            events,
            place.audience,
            place.stop,
        );
        let (ended, records) = tokio::join!(run, records.collect());
        ended.map_err(PlaybookError::NotRehearsed)?;
        Ok(records)
    }
}
