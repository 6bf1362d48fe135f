//! The cases of a run, and how each came out.

use std::collections::HashSet;

use rowcall_core::Verdict;
use serde::Serialize;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{FromRow, Row, SqliteConnection};

use crate::{Result, Store, now};

/// A verdict is stored as its index here, so that sorting puts trouble first.
const VERDICTS: [Verdict; 4] = [Verdict::Fail, Verdict::Error, Verdict::NeedsReview, Verdict::Pass];

fn rank(verdict: Verdict) -> Option<i64> {
    (0..).zip(VERDICTS).find_map(|(rank, ranked)| (ranked == verdict).then_some(rank))
}

#[derive(Serialize)]
pub struct NewCase<'a, Heading> {
    pub key: &'a str,
    pub heading: Heading,
}

pub struct Finished<Reason> {
    pub position: u32,
    pub verdict: Verdict,
    pub reason: Reason,
    pub millis: u64,
    /// The hash of its evidence file.
    pub record: String,
}

pub struct RunCaseRow {
    pub run: i64,
    pub position: u32,
    pub key: String,
    /// JSON.
    pub heading: String,
    pub result: Option<ResultRow>,
}

pub struct ResultRow {
    pub verdict: Verdict,
    /// JSON.
    pub reason: String,
    pub millis: u64,
    pub record: String,
    pub finished_at: String,
}

impl FromRow<'_, SqliteRow> for RunCaseRow {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        let verdict = row.try_get::<Option<u8>, _>("verdict")?.and_then(|rank| VERDICTS.get(usize::from(rank)));
        let result = |&verdict| -> sqlx::Result<_> {
            Ok(ResultRow {
                verdict,
                reason: row.try_get("reason")?,
                millis: row.try_get("millis")?,
                record: row.try_get("record")?,
                finished_at: row.try_get("finished_at")?,
            })
        };
        Ok(Self {
            run: row.try_get("run")?,
            position: row.try_get("position")?,
            key: row.try_get("key")?,
            heading: row.try_get("heading")?,
            result: verdict.map(result).transpose()?,
        })
    }
}

impl<Reason: Serialize> Finished<Reason> {
    pub(crate) async fn store(&self, connection: &mut SqliteConnection, run: i64) -> Result<()> {
        sqlx::query(
            "UPDATE run_cases SET verdict = ?3, reason = ?4, millis = ?5, record = ?6, finished_at = ?7
             WHERE run = ?1 AND position = ?2;
             REPLACE INTO last_results SELECT sheet, key, run, position, verdict FROM run_cases
             WHERE run = ?1 AND position = ?2;
             UPDATE runs SET fail = fail + (?3 = 0), error = error + (?3 = 1), needs_review = needs_review + (?3 = 2),
                 pass = pass + (?3 = 3)
             WHERE id = ?1",
        )
        .bind(run)
        .bind(self.position)
        .bind(rank(self.verdict))
        .bind(serde_json::to_string(&self.reason)?)
        .bind(self.millis as i64)
        .bind(&self.record)
        .bind(now())
        .execute(connection)
        .await?;
        Ok(())
    }
}

impl Store {
    pub async fn run_case(&self, run: i64, position: u32) -> Result<Option<RunCaseRow>> {
        let query = sqlx::query_as("SELECT * FROM run_cases WHERE run = ? AND position = ?");
        Ok(query.bind(run).bind(position).fetch_optional(&self.pool).await?)
    }

    /// In the run's order.
    pub async fn run_cases(
        &self,
        run: i64,
        verdict: Option<Verdict>,
        offset: u32,
        limit: u32,
    ) -> Result<Vec<RunCaseRow>> {
        let query = sqlx::query_as(
            "SELECT * FROM run_cases WHERE run = ?1 AND (?2 IS NULL OR verdict = ?2) ORDER BY position LIMIT ?3 OFFSET ?4",
        );
        Ok(query.bind(run).bind(verdict.and_then(rank)).bind(limit).bind(offset).fetch_all(&self.pool).await?)
    }

    /// Those that most need attention first, and those that have not run last.
    pub async fn run_cases_by_verdict(&self, run: i64, offset: u32, limit: u32) -> Result<Vec<RunCaseRow>> {
        let query = sqlx::query_as(
            "SELECT * FROM run_cases WHERE run = ?1 AND position IN (
                 SELECT position FROM run_cases WHERE run = ?1 ORDER BY verdict NULLS LAST, position LIMIT ?2 OFFSET ?3
             ) ORDER BY verdict NULLS LAST, position",
        );
        Ok(query.bind(run).bind(limit).bind(offset).fetch_all(&self.pool).await?)
    }

    /// A case's results, newest first.
    pub async fn history(&self, sheet: i64, key: &str, offset: u32, limit: u32) -> Result<Vec<RunCaseRow>> {
        let query = sqlx::query_as(
            "SELECT * FROM run_cases WHERE sheet = ? AND key = ? AND verdict IS NOT NULL
             ORDER BY run DESC LIMIT ? OFFSET ?",
        );
        Ok(query.bind(sheet).bind(key).bind(limit).bind(offset).fetch_all(&self.pool).await?)
    }

    /// The newest result of each of these cases that has one.
    pub async fn last_results(&self, sheet: i64, keys: &[&str]) -> Result<Vec<RunCaseRow>> {
        let query = sqlx::query_as(
            "SELECT run_cases.* FROM last_results JOIN run_cases USING (run, position)
             WHERE last_results.sheet = ? AND last_results.key IN (SELECT value FROM json_each(?))",
        );
        Ok(query.bind(sheet).bind(Json(keys)).fetch_all(&self.pool).await?)
    }

    /// The keys of the cases whose newest result has this verdict.
    pub async fn keys_by_last_verdict(&self, sheet: i64, verdict: Verdict) -> Result<HashSet<String>> {
        // One row, because each row costs a trip between threads.
        let query =
            sqlx::query_scalar("SELECT json_group_array(key) FROM last_results WHERE sheet = ? AND verdict = ?");
        let Json(keys) = query.bind(sheet).bind(rank(verdict)).fetch_one(&self.pool).await?;
        Ok(keys)
    }
}
