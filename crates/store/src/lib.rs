//! The data folder: an SQLite database, evidence files, and the key that seals whatever may hold a password.
//!
//! Several processes may use one folder at once. What a row means beyond its keys and counts is the caller's business,
//! and is kept as JSON. Queries reach into it only for a case's start, a playbook's version, an approval and `on_fleet`.

mod backup;
mod baselines;
mod evidence;
mod fleet;
mod golden;
mod interpretations;
mod models;
mod projects;
mod results;
mod retention;
mod runs;
mod sheets;
mod standings;
mod tellings;
mod uploads;
mod versions;

use std::fs::{DirBuilder, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use baselines::{BaselineRow, NewBaseline};
pub use evidence::{Evidence, content_hash, pack_json};
pub use golden::{Golden, GoldenOrigin, GoldenRow};
pub use interpretations::Rejudged;
pub use projects::ProjectRow;
pub use results::{CauseRow, Finished, NewCase, ResultRow, RunCaseFilter, RunCaseRow};
use rowcall_seal::Seal;
pub use runs::{NewRun, RunLock, RunRow, RunState};
pub use sheets::{Heir, SheetRow};
use sqlx::migrate::MigrateError;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Sqlite, SqlitePool, Transaction};
pub use standings::{Decided, NeedyRow, StandingRow};
pub use uploads::Uploads;
pub use versions::{VersionOrigin, VersionRow};

const DATABASE: &str = "rowcall.db";
const KEY: &str = "secret.key";

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    #[error(transparent)]
    Migration(MigrateError),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("the folder was written by a newer version")]
    Newer,
    #[error("the key file is missing or is not this folder's")]
    WrongKey,
    #[error("a run is under way")]
    Busy,
    #[error("the folder is not empty")]
    NotEmpty,
    #[error("the file is no whole backup")]
    NotABackup,
    #[error("the database is damaged: {0}")]
    Damaged(String),
}

impl From<rowcall_seal::Error> for Error {
    fn from(error: rowcall_seal::Error) -> Self {
        match error {
            rowcall_seal::Error::Io(error) => error.into(),
            rowcall_seal::Error::Json(error) => error.into(),
            rowcall_seal::Error::WrongKey => Self::WrongKey,
        }
    }
}

#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
    pool: SqlitePool,
    seal: Seal,
}

impl Store {
    /// Opens the folder, creating or upgrading it as needed.
    pub async fn open(folder: &Path) -> Result<Self> {
        create_private(&folder.join("locks"))?;

        // Two processes that both found the folder empty would both write a key and migrate.
        let opening = File::create(folder.join("locks").join("opening"))?;
        let _opening = blocking(move || opening.lock().map(|()| opening)).await?;

        let database = folder.join(DATABASE);
        let key = folder.join(KEY);
        let seal = if database.exists() { Seal::load(&key)? } else { Seal::create(&key)? };
        let options = SqliteConnectOptions::new()
            .filename(database)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Normal)
            .busy_timeout(Duration::from_secs(30));
        let pool = SqlitePoolOptions::new().max_connections(4).test_before_acquire(false).connect_with(options).await?;
        sqlx::migrate!().run(&pool).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => Error::Newer,
            other => Error::Migration(other),
        })?;
        Ok(Self { folder: folder.into(), pool, seal })
    }

    /// Moves what the journal holds into the database's own file, as far as other processes allow.
    pub async fn settle(&self) -> Result<()> {
        Ok(sqlx::query("PRAGMA wal_checkpoint(PASSIVE)").execute(&self.pool).await.map(drop)?)
    }

    /// Fails if the folder has never been opened.
    pub fn find(folder: &Path) -> std::io::Result<()> {
        folder.join(DATABASE).metadata().map(drop)
    }

    /// Whether the database is sound, and the folder takes a file.
    pub async fn examine(&self) -> Result<()> {
        std::io::Write::write_all(&mut tempfile::tempfile_in(&self.folder)?, &vec![0; 1 << 20])?;
        let finding: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&self.pool).await?;
        if finding == "ok" { Ok(()) } else { Err(Error::Damaged(finding)) }
    }

    /// A lock that makes this process the one that keeps the schedules, unless another has it.
    pub fn take_schedules(&self) -> Result<Option<File>> {
        let file = File::create(self.folder.join("locks").join("schedules"))?;
        Ok(file.try_lock().is_ok().then_some(file))
    }

    /// Takes the write lock at once. A transaction that reads first fails if another process writes in between.
    async fn write(&self) -> Result<Transaction<'static, Sqlite>> {
        Ok(self.pool.begin_with("BEGIN IMMEDIATE").await?)
    }
}

fn create_private(folder: &Path) -> std::io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// The present moment as RFC 3339 text, to the millisecond.
pub fn now() -> String {
    format!("{:.3}", jiff::Timestamp::now())
}

/// Runs slow work away from the threads that drive browsers and answer requests.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await {
        Ok(value) => value,
        Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
        // The runtime is shutting down, and is about to drop this task too.
        Err(_) => std::future::pending().await,
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    #[tokio::test]
    async fn a_folder_opened_twice_at_once_gets_one_key() {
        let folder = TempDir::new().unwrap();
        let (first, second) = tokio::join!(Store::open(folder.path()), Store::open(folder.path()));
        let id = first.unwrap().add_project(None, &"settings").await.unwrap();
        assert_eq!(second.unwrap().project::<String>(id).await.unwrap().unwrap().settings, "settings");
    }

    #[tokio::test]
    async fn a_folder_from_a_newer_version_is_refused_untouched() {
        let folder = TempDir::new().unwrap();
        let store = Store::open(folder.path()).await.unwrap();
        sqlx::query("UPDATE _sqlx_migrations SET version = version + 1000").execute(&store.pool).await.unwrap();
        store.pool.close().await;
        let before = std::fs::read(folder.path().join(DATABASE)).unwrap();
        assert!(matches!(Store::open(folder.path()).await, Err(Error::Newer)));
        let journal = std::fs::read(folder.path().join("rowcall.db-wal")).unwrap_or_default();
        assert!(std::fs::read(folder.path().join(DATABASE)).unwrap() == before && journal.is_empty());
    }

    #[tokio::test]
    async fn a_folder_of_the_first_format_keeps_its_results_and_its_evidence() {
        let folder = TempDir::new().unwrap();
        Seal::create(&folder.path().join("secret.key")).unwrap();
        let options = SqliteConnectOptions::new().filename(folder.path().join("rowcall.db")).create_if_missing(true);
        let pool = SqlitePool::connect_with(options).await.unwrap();
        sqlx::migrate!().run_to(1, &pool).await.unwrap();
        sqlx::raw_sql(
            "INSERT INTO projects VALUES (1, NULL, x'', '');
             INSERT INTO sheets VALUES (1, 1, 'Orders', 1, '{\"mapping\":{\"tabs\":[7]},\"playbook\":{\"notes\":\"n\"}}', '');
             INSERT INTO runs (id, sheet, state, url, cases, pass, fail, created_at, finished_at)
                 VALUES (1, 1, 'finished', '', 1, 1, 0, '', ''), (2, 1, 'finished', '', 1, 0, 1, '', '');
             INSERT INTO run_cases VALUES (1, 0, 1, 'a', '{}', 3, '{}', 5, 'x', ''), (2, 0, 1, 'a', '{}', 0, '{}', 5, 'y', '');
             INSERT INTO last_results VALUES (1, 'a', 2, 0, 0);",
        )
        .execute(&pool)
        .await
        .unwrap();
        pool.close().await;

        let store = Store::open(folder.path()).await.unwrap();
        let details = store.sheet::<serde_json::Value>(1).await.unwrap().unwrap().details.0;
        assert_eq!(
            details,
            serde_json::json!({ "playbook": { "notes": "n", "mapping": { "tabs": [7] } }, "version": 1 })
        );
        assert_eq!(store.version::<serde_json::Value>(1, 1).await.unwrap().unwrap().book.0, details["playbook"]);
        let hash = store.evidence(1).put(b"picture").unwrap();
        store.remove_old_evidence(1, 1).await.unwrap();
        assert_eq!(store.evidence(1).of_run(1).get(&hash).unwrap().unwrap(), b"picture");
        let runs = store.runs(1, None, 0, 9).await.unwrap();
        assert_eq!(runs.iter().map(|run| (run.pass, run.fail)).collect::<Vec<_>>(), [(0, 1), (1, 0)]);
        let standing = store.standings(1, 0).await.unwrap().remove(0);
        assert_eq!(
            (standing.run, standing.recent),
            (2, vec![rowcall_core::Verdict::Fail, rowcall_core::Verdict::Pass])
        );
    }

    #[tokio::test]
    async fn a_run_is_abandoned_only_once_its_lock_is_gone_and_ends_once() {
        let folder = TempDir::new().unwrap();
        let store = Store::open(folder.path()).await.unwrap();
        let sheet =
            store.add_sheet(store.add_project(None, &()).await.unwrap(), "", &(), &(), Vec::new(), &()).await.unwrap();
        let lock =
            store.add_run(&NewRun { sheet, ..NewRun::default() }, &[NewCase { key: "a", heading: () }]).await.unwrap();
        assert!(store.abandoned_runs().await.unwrap().is_empty());
        drop(lock);
        let run = store.abandoned_runs().await.unwrap()[0].run;
        for state in [RunState::Interrupted, RunState::Finished] {
            store.end_run(run, state, None::<&()>, &[format!("{state:?}")]).await.unwrap();
        }
        assert_eq!(store.events(run, 0).await.unwrap(), [(1, ["Interrupted".to_owned()])]);
    }
}
