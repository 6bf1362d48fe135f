//! Where each case stands now: its newest result in each environment. The schema keeps this in step with the results.

use std::collections::HashSet;

use rowcall_core::Verdict;
use sqlx::types::Json;

use crate::results::{rank, ranked};
use crate::{Result, RunCaseRow, Store};

pub struct StandingRow {
    pub key: String,
    pub run: i64,
    pub position: u32,
    pub decided: Option<Decided>,
    /// Newest first, and never empty.
    pub recent: Vec<Verdict>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decided {
    ByApproval,
    ByHand,
}

#[derive(Clone, sqlx::FromRow)]
pub struct NeedyRow {
    pub key: String,
    pub environment: u32,
    pub run: i64,
    pub position: u32,
    pub finished_at: String,
    /// JSON.
    pub needs: String,
}

impl Store {
    /// The held cases that could be told something, in the order of the review queue.
    pub async fn needy_cases(&self, sheet: i64) -> Result<Vec<NeedyRow>> {
        let query = sqlx::query_as(
            "SELECT standings.key, environment, run, position, finished_at, needs FROM standings CROSS JOIN run_cases USING (run, position)
             WHERE standings.sheet = ? AND gone = 0 AND standings.verdict = ? AND needs NOTNULL ORDER BY run DESC, position",
        );
        Ok(query.bind(sheet).bind(rank(Verdict::NeedsReview)).fetch_all(&self.pool).await?)
    }

    /// The environment and key of each case that neither passed nor was decided by a person.
    pub async fn unsettled_cases(&self, sheet: i64) -> Result<Vec<(u32, String)>> {
        let query = sqlx::query_as(
            "SELECT environment, key FROM standings WHERE sheet = ? AND gone = 0 AND decided = 0 AND verdict != ?",
        );
        Ok(query.bind(sheet).bind(rank(Verdict::Pass)).fetch_all(&self.pool).await?)
    }

    pub async fn standings(&self, sheet: i64, environment: u32) -> Result<Vec<StandingRow>> {
        let query = sqlx::query_scalar(
            "SELECT json_group_array(json_array(key, run, position, decided, recent)) FROM standings NOT INDEXED
             WHERE sheet = ? AND environment = ?",
        );
        let Json::<Vec<_>>(rows) = query.bind(sheet).bind(environment).fetch_one(&self.pool).await?;
        let standing = |(key, run, position, decided, recent): (_, _, _, u8, String)| StandingRow {
            key,
            run,
            position,
            decided: [None, Some(Decided::ByApproval), Some(Decided::ByHand)]
                .get(usize::from(decided))
                .copied()
                .flatten(),
            recent: recent.bytes().filter_map(|digit| ranked(digit.checked_sub(b'0'))).collect(),
        };
        Ok(rows.into_iter().map(standing).collect())
    }

    /// How many of the sheet's cases have each verdict, over all environments.
    pub async fn count_standings(&self, sheet: i64) -> Result<Vec<(Verdict, u32)>> {
        let query = sqlx::query_as::<_, (u8, u32)>(
            "SELECT verdict, count(*) FROM standings WHERE sheet = ? AND gone = 0 GROUP BY verdict",
        );
        let counts = query.bind(sheet).fetch_all(&self.pool).await?.into_iter();
        Ok(counts.filter_map(|(rank, count)| Some((ranked(Some(rank))?, count))).collect())
    }

    /// The cases that wait for a person, those of the newest run first.
    pub async fn held(&self, sheet: i64, offset: u32, limit: u32) -> Result<Vec<(i64, u32)>> {
        let query = sqlx::query_as(
            "SELECT run, position FROM standings WHERE sheet = ? AND gone = 0 AND verdict = ?
             ORDER BY run DESC, position LIMIT ? OFFSET ?",
        );
        Ok(query.bind(sheet).bind(rank(Verdict::NeedsReview)).bind(limit).bind(offset).fetch_all(&self.pool).await?)
    }

    /// Whether the case has not run since, in that run's environment.
    pub async fn is_standing(&self, sheet: i64, key: &str, run: i64) -> Result<bool> {
        let query =
            sqlx::query_scalar("SELECT EXISTS (SELECT * FROM standings WHERE sheet = ? AND key = ? AND run = ?)");
        Ok(query.bind(sheet).bind(key).bind(run).fetch_one(&self.pool).await?)
    }

    /// The run and position of the case's newest result in each environment.
    pub async fn standings_of(&self, sheet: i64, key: &str) -> Result<Vec<(i64, u32)>> {
        let query = sqlx::query_as("SELECT run, position FROM standings WHERE sheet = ? AND key = ?");
        Ok(query.bind(sheet).bind(key).fetch_all(&self.pool).await?)
    }

    /// The newest result, in any environment, of each of these cases that has one.
    pub async fn last_results(&self, sheet: i64, keys: &[&str]) -> Result<Vec<RunCaseRow>> {
        let query = sqlx::query_as(
            "SELECT run_cases.* FROM (
                 SELECT max(recency), run, position FROM standings
                 WHERE sheet = ? AND key IN (SELECT value FROM json_each(?)) GROUP BY key
             ) CROSS JOIN run_cases USING (run, position)",
        );
        Ok(query.bind(sheet).bind(Json(keys)).fetch_all(&self.pool).await?)
    }

    /// The keys of the cases whose newest result, in any environment, has this verdict.
    pub async fn keys_by_last_verdict(&self, sheet: i64, verdict: Verdict) -> Result<HashSet<String>> {
        let query = sqlx::query_scalar(
            "SELECT json_group_array(key) FROM (SELECT key, max(recency), verdict FROM standings WHERE sheet = ? GROUP BY key)
             WHERE verdict = ?",
        );
        let Json(keys) = query.bind(sheet).bind(rank(verdict)).fetch_one(&self.pool).await?;
        Ok(keys)
    }

    /// Notes which cases the sheet has now. Those that have left it no longer count, until they come back.
    pub async fn set_present_cases(&self, sheet: i64, keys: &[String]) -> Result<()> {
        let update = sqlx::query(
            "UPDATE standings SET gone = NOT gone WHERE sheet = ? AND gone = (key IN (SELECT value FROM json_each(?)))",
        );
        update.bind(sheet).bind(Json(keys)).execute(&self.pool).await?;
        Ok(())
    }

    /// An environment that was deleted has nothing left to review. Its runs stay in the history.
    pub async fn forget_environments(&self, project: i64, but: &[u32]) -> Result<()> {
        let delete = sqlx::query(
            "DELETE FROM standings WHERE sheet IN (SELECT id FROM sheets WHERE project = ?)
                 AND environment NOT IN (SELECT value FROM json_each(?))",
        );
        delete.bind(project).bind(Json(but)).execute(&self.pool).await?;
        Ok(())
    }
}
