//! Runs and their event logs. A change to a run and the event that tells of it are stored together or not at all.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::{Finished, NewCase, Result, Store, now};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "lowercase")]
pub enum RunState {
    Queued,
    Running,
    Finished,
    Stopped,
    Blocked,
    Aborted,
    Interrupted,
}

#[derive(sqlx::FromRow)]
pub struct RunRow {
    pub id: i64,
    pub project: i64,
    pub sheet: i64,
    pub state: RunState,
    pub stop_asked: bool,
    pub url: String,
    pub environment: u32,
    pub environment_name: Option<String>,
    pub profile: Option<String>,
    pub cases: u32,
    pub skipped: u32,
    pub by_approval: u32,
    pub by_hand: u32,
    pub earlier_millis: i64,
    pub earlier_cases: u32,
    pub pass: u32,
    pub fail: u32,
    pub needs_review: u32,
    pub error: u32,
    /// JSON.
    pub problem: Option<String>,
    /// JSON.
    pub model: Option<String>,
    /// JSON.
    pub notices: String,
    /// JSON.
    pub tested: Option<String>,
    pub last_event: i64,
    pub created_at: String,
    pub started_at: Option<String>,
    pub finished_at: Option<String>,
}

#[derive(Default)]
pub struct NewRun<'a> {
    pub sheet: i64,
    pub url: &'a str,
    pub environment: u32,
    pub environment_name: Option<&'a str>,
    pub profile: &'a str,
    /// How many cases were left out because they may write.
    pub skipped: u32,
}

/// Tells other processes that a run is alive. The system lets go of it however its holder ends.
pub struct RunLock {
    pub run: i64,
    path: PathBuf,
    _file: File,
}

impl Drop for RunLock {
    fn drop(&mut self) {
        // A file that stays behind is unlocked, which means the same.
        let _ = fs::remove_file(&self.path);
    }
}

impl Store {
    /// Adds a queued run, which counts as alive for as long as the lock is held.
    pub async fn add_run(&self, new: &NewRun<'_>, cases: &[NewCase<'_, impl Serialize>]) -> Result<RunLock> {
        let listed = serde_json::to_string(cases)?;
        let mut transaction = self.write().await?;
        let run = sqlx::query("INSERT INTO runs (sheet, url, environment, environment_name, profile, skipped, cases, created_at, evidence)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'own')")
            .bind(new.sheet)
            .bind(new.url)
            .bind(new.environment)
            .bind(new.environment_name)
            .bind(new.profile)
            .bind(new.skipped)
            .bind(cases.len() as i64)
            .bind(now())
            .execute(&mut *transaction)
            .await?
            .last_insert_rowid();
        sqlx::query(
            "INSERT INTO run_cases (run, position, sheet, key, heading)
             SELECT ?, key, ?, value ->> 'key', value -> 'heading' FROM json_each(?)",
        )
        .bind(run)
        .bind(new.sheet)
        .bind(listed)
        .execute(&mut *transaction)
        .await?;
        // Locked before the commit, or another process could take the new run for an abandoned one.
        let lock = self.lock(run)?.ok_or(crate::Error::Busy)?;
        transaction.commit().await?;
        Ok(lock)
    }

    /// Queues a run that ended early again. Its log goes on from before its end. `None` means that it has not ended.
    pub async fn reopen_run(&self, run: i64) -> Result<Option<RunLock>> {
        let mut transaction = self.write().await?;
        let reopened = sqlx::query(
            "UPDATE runs SET state = 'queued', stop_asked = 0, problem = NULL, started_at = NULL, finished_at = NULL,
                 earlier_cases = pass + fail + needs_review + error,
                 earlier_millis = earlier_millis + max(0, coalesce(CAST(1000 * (
                     (SELECT unixepoch(max(finished_at), 'subsec') FROM run_cases WHERE run = ?1 AND record NOTNULL)
                     - unixepoch(started_at, 'subsec')) AS INTEGER), 0)),
                 evidence = iif(evidence = 'removed', 'own', evidence)
             WHERE id = ?1 AND finished_at NOTNULL",
        );
        if reopened.bind(run).execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(None);
        }
        let end = sqlx::query("DELETE FROM events WHERE run = ?1 AND id = (SELECT last_event FROM runs WHERE id = ?1)");
        end.bind(run).execute(&mut *transaction).await?;
        let Some(lock) = self.lock(run)? else { return Ok(None) };
        transaction.commit().await?;
        Ok(Some(lock))
    }

    pub async fn start_run(&self, run: i64, at: &str, event: &impl Serialize) -> Result<()> {
        let mut transaction = self.write().await?;
        let update = sqlx::query("UPDATE runs SET state = 'running', started_at = ? WHERE id = ?");
        update.bind(at).bind(run).execute(&mut *transaction).await?;
        append(&mut transaction, run, &[event]).await?;
        Ok(transaction.commit().await?)
    }

    /// Appends events to a run's log, with the results that they announce.
    pub async fn advance_run(
        &self,
        run: i64,
        results: &[Finished<impl Serialize>],
        events: &[impl Serialize],
    ) -> Result<()> {
        let mut transaction = self.write().await?;
        for result in results {
            result.store(&mut transaction, run).await?;
        }
        append(&mut transaction, run, events).await?;
        Ok(transaction.commit().await?)
    }

    /// Ends a run, unless it has ended.
    pub async fn end_run(
        &self,
        run: i64,
        state: RunState,
        problem: Option<&impl Serialize>,
        event: &impl Serialize,
    ) -> Result<()> {
        let mut transaction = self.write().await?;
        let ended =
            sqlx::query("UPDATE runs SET state = ?, problem = ?, finished_at = ? WHERE id = ? AND finished_at IS NULL")
                .bind(state)
                .bind(problem.map(serde_json::to_string).transpose()?)
                .bind(now())
                .bind(run)
                .execute(&mut *transaction)
                .await?;
        if ended.rows_affected() > 0 {
            append(&mut transaction, run, &[event]).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn set_tested(&self, run: i64, tested: &impl Serialize) -> Result<()> {
        let update = sqlx::query("UPDATE runs SET tested = ? WHERE id = ?");
        Ok(update.bind(serde_json::to_string(tested)?).bind(run).execute(&self.pool).await.map(drop)?)
    }

    /// Only the first 50 of a run are kept.
    pub async fn add_notice(&self, run: i64, notice: &impl Serialize) -> Result<()> {
        let update = sqlx::query(
            "UPDATE runs SET notices = json_insert(notices, '$[#]', json(?)) WHERE id = ? AND json_array_length(notices) < 50",
        );
        update.bind(serde_json::to_string(notice)?).bind(run).execute(&self.pool).await?;
        Ok(())
    }

    /// The positions of the cases that the run has begun, whether or not they finished.
    pub async fn begun_cases(&self, run: i64) -> Result<Vec<u32>> {
        let query = sqlx::query_scalar(
            "SELECT DISTINCT event ->> 'position' FROM events WHERE run = ? AND event ->> 'type' = 'case_started'",
        );
        Ok(query.bind(run).fetch_all(&self.pool).await?)
    }

    /// Leaves word for the process that holds the run.
    pub async fn ask_to_stop(&self, run: i64) -> Result<()> {
        sqlx::query("UPDATE runs SET stop_asked = 1 WHERE id = ?").bind(run).execute(&self.pool).await?;
        Ok(())
    }

    /// Takes over the runs that have not ended and that nobody holds.
    pub async fn abandoned_runs(&self) -> Result<Vec<RunLock>> {
        let query = sqlx::query_scalar("SELECT id FROM runs WHERE finished_at IS NULL");
        query.fetch_all(&self.pool).await?.into_iter().filter_map(|run| self.lock(run).transpose()).collect()
    }

    pub async fn run(&self, id: i64) -> Result<Option<RunRow>> {
        let query =
            sqlx::query_as("SELECT runs.*, project FROM runs JOIN sheets ON sheets.id = sheet WHERE runs.id = ?");
        Ok(query.bind(id).fetch_optional(&self.pool).await?)
    }

    /// Newest first.
    pub async fn runs(&self, sheet: i64, environment: Option<u32>, offset: u32, limit: u32) -> Result<Vec<RunRow>> {
        let query = sqlx::query_as(
            "SELECT runs.*, project FROM runs JOIN sheets ON sheets.id = sheet
             WHERE sheet = ?1 AND (?2 ISNULL OR environment = ?2) ORDER BY runs.id DESC LIMIT ?3 OFFSET ?4",
        );
        Ok(query.bind(sheet).bind(environment).bind(limit).bind(offset).fetch_all(&self.pool).await?)
    }

    pub async fn count_runs(&self, sheet: i64) -> Result<u32> {
        Ok(sqlx::query_scalar("SELECT count(*) FROM runs WHERE sheet = ?").bind(sheet).fetch_one(&self.pool).await?)
    }

    /// The next stretch of a run's log, with each event's id.
    pub async fn events<Event>(&self, run: i64, after: i64) -> Result<Vec<(i64, Event)>>
    where
        Event: DeserializeOwned + Send + Unpin + 'static,
    {
        let query = sqlx::query_as("SELECT id, event FROM events WHERE run = ? AND id > ? ORDER BY id LIMIT 1000");
        let rows = query.bind(run).bind(after).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().map(|(id, Json(event))| (id, event)).collect())
    }

    fn lock(&self, run: i64) -> Result<Option<RunLock>> {
        let path = self.folder.join("locks").join(format!("run-{run}"));
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(RunLock { run, path, _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

async fn append(connection: &mut SqliteConnection, run: i64, events: &[impl Serialize]) -> Result<()> {
    sqlx::query(
        "INSERT INTO events SELECT ?1, last_event + key + 1, value FROM runs, json_each(?2) WHERE runs.id = ?1;
         UPDATE runs SET last_event = last_event + ?3 WHERE id = ?1",
    )
    .bind(run)
    .bind(serde_json::to_string(events)?)
    .bind(events.len() as i64)
    .execute(connection)
    .await?;
    Ok(())
}
