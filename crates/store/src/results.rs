//! The cases of a run, and how each came out.

use rowcall_core::{Needs, Verdict};
use serde::Serialize;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{FromRow, Row, SqliteConnection};

use crate::baselines::{hold_unapproved, pass_by};
use crate::{Result, Store, now};

/// A verdict is stored as its index here, so that sorting puts trouble first.
const VERDICTS: [Verdict; 4] = [Verdict::Fail, Verdict::Error, Verdict::NeedsReview, Verdict::Pass];

pub(crate) fn rank(verdict: Verdict) -> i64 {
    VERDICTS.iter().take_while(|ranked| **ranked != verdict).count() as i64
}

pub(crate) fn ranked(rank: Option<u8>) -> Option<Verdict> {
    VERDICTS.get(usize::from(rank?)).copied()
}

#[derive(Serialize)]
pub struct NewCase<'a, Heading> {
    pub key: &'a str,
    pub heading: Heading,
}

pub struct Finished<Text> {
    pub position: u32,
    /// The engine's.
    pub verdict: Verdict,
    pub reason: Text,
    pub cause: Option<Text>,
    /// Absent for a pass.
    pub fingerprint: Option<String>,
    /// Of the playbook.
    pub version: Option<u32>,
    pub needs: Needs,
    pub millis: u64,
    /// The hash of its evidence file.
    pub record: String,
    /// The baseline by which it passes, unless that has been revoked meanwhile.
    pub baseline: Option<i64>,
}

pub struct RunCaseRow {
    pub run: i64,
    pub position: u32,
    pub key: String,
    /// JSON.
    pub heading: String,
    pub result: Option<ResultRow>,
}

/// A case that did not run has a result only if a person gave it one, and then no reason or record.
pub struct ResultRow {
    pub verdict: Verdict,
    /// The engine's, as JSON.
    pub reason: Option<String>,
    /// JSON.
    pub decision: Option<String>,
    /// The engine's verdict, where a decision stands in its place.
    pub judged: Option<Verdict>,
    pub baseline: Option<i64>,
    pub millis: u64,
    pub record: Option<String>,
    pub finished_at: String,
    pub version: Option<u32>,
    pub fingerprint: Option<String>,
    /// When the first of the results finished that led up to it with the same fingerprint.
    pub since: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub struct RunCaseFilter {
    pub verdict: Option<Verdict>,
    /// The position of a case whose cause they share.
    pub cause: Option<u32>,
    pub trouble_first: bool,
}

pub struct CauseRow {
    /// JSON.
    pub cause: String,
    pub verdict: Verdict,
    pub cases: u32,
    pub first_position: u32,
}

impl FromRow<'_, SqliteRow> for RunCaseRow {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        let result = |verdict| -> sqlx::Result<_> {
            Ok(ResultRow {
                verdict,
                reason: row.try_get("reason")?,
                decision: row.try_get("decision")?,
                judged: ranked(row.try_get("judged")?),
                baseline: row.try_get("baseline")?,
                millis: row.try_get::<Option<u64>, _>("millis")?.unwrap_or_default(),
                record: row.try_get("record")?,
                finished_at: row.try_get("finished_at")?,
                version: row.try_get("version")?,
                fingerprint: row.try_get("fingerprint")?,
                since: row.try_get("since")?,
            })
        };
        Ok(Self {
            run: row.try_get("run")?,
            position: row.try_get("position")?,
            key: row.try_get("key")?,
            heading: row.try_get("heading")?,
            result: ranked(row.try_get("verdict")?).map(result).transpose()?,
        })
    }
}

impl<Text: Serialize> Finished<Text> {
    pub(crate) fn stored_needs(&self) -> Option<Json<&Needs>> {
        (self.needs != Needs::default()).then_some(Json(&self.needs))
    }

    pub(crate) async fn store(&self, connection: &mut SqliteConnection, run: i64) -> Result<()> {
        sqlx::query(
            "UPDATE run_cases SET verdict = ?3, reason = ?4, millis = ?5, record = ?6, finished_at = ?7, cause = ?8, needs = ?9,
                 version = ?10, fingerprint = ?11, since = (
                     SELECT coalesce(last.since, last.finished_at) FROM standings CROSS JOIN run_cases AS last USING (run, position)
                     WHERE standings.sheet = run_cases.sheet AND standings.key = run_cases.key AND last.fingerprint = ?11
                         AND last.baseline ISNULL AND environment = (SELECT environment FROM runs WHERE id = ?1)
                 )
             WHERE run = ?1 AND position = ?2",
        )
        .bind(run)
        .bind(self.position)
        .bind(rank(self.verdict))
        .bind(serde_json::to_string(&self.reason)?)
        .bind(self.millis as i64)
        .bind(&self.record)
        .bind(now())
        .bind(self.cause.as_ref().map(serde_json::to_string).transpose()?)
        .bind(self.stored_needs())
        .bind(self.version)
        .bind(&self.fingerprint)
        .execute(&mut *connection)
        .await?;
        match self.baseline {
            Some(baseline) => pass_by(connection, baseline, run, self.position).await,
            None => Ok(()),
        }
    }
}

impl Store {
    pub async fn run_case(&self, run: i64, position: u32) -> Result<Option<RunCaseRow>> {
        Ok(self.run_cases_at(&[(run, position)]).await?.pop())
    }

    /// The cases at these runs and positions, in the order given.
    pub async fn run_cases_at(&self, places: &[(i64, u32)]) -> Result<Vec<RunCaseRow>> {
        let query = sqlx::query_as(
            "SELECT run_cases.* FROM json_each(?) AS place CROSS JOIN run_cases
             WHERE run = place.value ->> 0 AND position = place.value ->> 1 ORDER BY place.key",
        );
        Ok(query.bind(Json(places)).fetch_all(&self.pool).await?)
    }

    /// How many cases match, and a page of them in the run's order. With trouble first, those not run come last.
    pub async fn run_cases(
        &self,
        run: i64,
        filter: RunCaseFilter,
        offset: u32,
        limit: u32,
    ) -> Result<(u32, Vec<RunCaseRow>)> {
        // One row, because each row costs a trip between threads.
        let query = sqlx::query_scalar(
            "SELECT json_group_array(json_array(coalesce(verdict, 9) * ?4, position)) FROM run_cases
             WHERE run = ?1 AND (?2 ISNULL OR verdict = ?2)
                 AND (?3 ISNULL OR decision ISNULL AND cause = (SELECT cause FROM run_cases WHERE run = ?1 AND position = ?3))",
        );
        let query = query.bind(run).bind(filter.verdict.map(rank)).bind(filter.cause).bind(filter.trouble_first);
        let Json(mut matching): Json<Vec<(u8, u32)>> = query.fetch_one(&self.pool).await?;
        matching.sort_unstable();
        let page = matching.iter().skip(offset as usize).take(limit as usize).map(|&(_, position)| (run, position));
        Ok((matching.len() as u32, self.run_cases_at(&page.collect::<Vec<_>>()).await?))
    }

    /// In the run's order.
    pub async fn all_run_cases(&self, run: i64) -> Result<Vec<RunCaseRow>> {
        let query = sqlx::query_as("SELECT * FROM run_cases WHERE run = ? ORDER BY position");
        Ok(query.bind(run).fetch_all(&self.pool).await?)
    }

    /// Each case's key and verdict, in the run's order.
    pub async fn verdicts(&self, run: i64) -> Result<Vec<(String, Option<Verdict>)>> {
        let query = sqlx::query_scalar(
            "SELECT json_group_array(json_array(key, verdict)) FROM (SELECT key, verdict FROM run_cases WHERE run = ? ORDER BY position)",
        );
        let Json(cases): Json<Vec<(String, Option<u8>)>> = query.bind(run).fetch_one(&self.pool).await?;
        Ok(cases.into_iter().map(|(key, rank)| (key, ranked(rank))).collect())
    }

    /// What several of the run's cases went wrong by, the worst first.
    pub async fn causes(&self, run: i64, limit: u32) -> Result<Vec<CauseRow>> {
        let query = sqlx::query_as::<_, (String, u8, u32, u32)>(
            "SELECT cause, min(verdict), count(*), min(position) FROM run_cases
             WHERE run = ? AND cause NOTNULL AND decision ISNULL GROUP BY cause HAVING count(*) > 1 ORDER BY 2, 3 DESC, 4 LIMIT ?",
        );
        let cause = |(cause, rank, cases, first_position)| {
            Some(CauseRow { cause, verdict: ranked(Some(rank))?, cases, first_position })
        };
        Ok(query.bind(run).bind(limit).fetch_all(&self.pool).await?.into_iter().filter_map(cause).collect())
    }

    /// For each version of the playbook: how many of the results since then have each of the engine's verdicts, and their time.
    pub async fn figures(&self, sheet: i64, since: &str) -> Result<Vec<(u32, Verdict, u32, u64)>> {
        let query = sqlx::query_as::<_, (u32, u8, u32, u64)>(
            "SELECT version, coalesce(judged, verdict), count(*), sum(millis) FROM runs CROSS JOIN run_cases ON run = runs.id
             WHERE runs.sheet = ? AND created_at >= ? AND record NOTNULL AND version NOTNULL GROUP BY 1, 2",
        );
        let rows = query.bind(sheet).bind(since).fetch_all(&self.pool).await?.into_iter();
        Ok(rows
            .filter_map(|(version, rank, count, millis)| Some((version, ranked(Some(rank))?, count, millis)))
            .collect())
    }

    /// A case's results, newest first.
    pub async fn history(&self, sheet: i64, key: &str, offset: u32, limit: u32) -> Result<Vec<RunCaseRow>> {
        let query = sqlx::query_as(
            "SELECT * FROM run_cases WHERE sheet = ? AND key = ? AND verdict IS NOT NULL
             ORDER BY finished_at DESC, run DESC LIMIT ? OFFSET ?",
        );
        Ok(query.bind(sheet).bind(key).bind(limit).bind(offset).fetch_all(&self.pool).await?)
    }

    /// Puts a person's verdict in place of whatever the case has. False if the case is still to run.
    ///
    /// Failing what passed by an approval takes the approval back, or the same screen would pass again.
    pub async fn decide(&self, run: i64, position: u32, verdict: Verdict, decision: &impl Serialize) -> Result<bool> {
        let mut transaction = self.write().await?;
        if verdict == Verdict::Fail {
            let delete = sqlx::query(
                "DELETE FROM baselines WHERE id = (SELECT baseline FROM run_cases WHERE run = ? AND position = ?)",
            );
            delete.bind(run).bind(position).execute(&mut *transaction).await?;
        }
        // A case that did not run is dated with its run, so that it does not hide the results that came later.
        let update = sqlx::query(
            "UPDATE run_cases SET judged = iif(decision ISNULL, verdict, judged), verdict = ?3, decision = ?4,
                 baseline = NULL, finished_at = coalesce(run_cases.finished_at, runs.finished_at)
             FROM runs WHERE runs.id = ?1 AND run = ?1 AND position = ?2 AND (record NOTNULL OR runs.finished_at NOTNULL)",
        );
        let update = update.bind(run).bind(position).bind(rank(verdict)).bind(serde_json::to_string(decision)?);
        let is_decided = update.execute(&mut *transaction).await?.rows_affected() > 0;
        hold_unapproved(&mut transaction).await?;
        transaction.commit().await?;
        Ok(is_decided)
    }

    /// Gives a case that a person decided the engine's verdict back.
    pub async fn undecide(&self, run: i64, position: u32) -> Result<()> {
        let update = sqlx::query(
            "UPDATE run_cases SET verdict = judged, judged = NULL, decision = NULL, finished_at = iif(record ISNULL, NULL, finished_at)
             WHERE run = ? AND position = ? AND decision NOTNULL AND baseline ISNULL",
        );
        let mut transaction = self.write().await?;
        update.bind(run).bind(position).execute(&mut *transaction).await?;
        hold_unapproved(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}
