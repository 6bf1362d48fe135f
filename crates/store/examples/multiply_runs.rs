//! Fills a data folder for the studio's benchmark: `multiply_runs FOLDER RUNS`.
//!
//! The folder holds one stopped run of one sheet. Each copy of it gives every case one of that run's real results.

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, folder, runs] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("multiply_runs FOLDER RUNS".into());
    };
    let runs: u32 = runs.parse()?;
    let folder = std::path::Path::new(folder);
    for file in std::fs::read_dir(folder.join("evidence/1/run-1"))? {
        let file = file?;
        std::fs::copy(file.path(), folder.join("evidence/1").join(file.file_name()))?;
    }
    let mut database = SqliteConnectOptions::new()
        .filename(folder.join("rowcall.db"))
        .pragma("cache_size", "-400000")
        .connect()
        .await?;
    sqlx::query(
        "BEGIN;
         CREATE TEMP TABLE real (n INTEGER PRIMARY KEY, verdict, reason, cause, millis, record);
         INSERT INTO real SELECT NULL, verdict, reason, cause, millis, record FROM run_cases WHERE record NOTNULL;
         WITH RECURSIVE copy(id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM copy WHERE id < ?1)
         INSERT INTO runs (id, sheet, state, url, profile, cases, created_at, started_at, finished_at)
         SELECT copy.id, sheet, 'finished', url, profile, cases, created_at, started_at, finished_at FROM runs, copy;
         INSERT INTO run_cases (run, position, sheet, key, heading, verdict, reason, cause, millis, record, finished_at)
         SELECT runs.id, position, 1, key, heading, real.verdict, real.reason, real.cause, real.millis, real.record, runs.finished_at
         FROM runs CROSS JOIN run_cases CROSS JOIN real
         WHERE runs.id > 1 AND run = 1 AND n = 1 + (position + (position % 7 = 0) * runs.id) % (SELECT count(*) FROM real);
         UPDATE runs SET (fail, error, needs_review, pass) =
             (SELECT sum(verdict = 0), sum(verdict = 1), sum(verdict = 2), sum(verdict = 3) FROM run_cases WHERE run = runs.id)
         WHERE id > 1;
         UPDATE run_cases SET verdict = verdict WHERE run = ?1;
         COMMIT",
    )
    .bind(runs)
    .execute(&mut database)
    .await?;
    Ok(database.close().await?)
}
