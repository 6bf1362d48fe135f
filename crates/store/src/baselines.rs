//! Approvals. A case has at most one in each environment, and a new one takes the old one's place.

use rowcall_core::Verdict;
use serde::Serialize;
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::results::rank;
use crate::{Result, Store, now};

#[derive(sqlx::FromRow)]
pub struct BaselineRow {
    pub id: i64,
    pub sheet: i64,
    pub key: String,
    pub environment: u32,
    pub profile: String,
    /// The hash of the approved recording, among the sheet's files that stay.
    pub record: String,
    /// JSON.
    pub details: String,
    pub approved_at: String,
}

pub struct NewBaseline<Details> {
    pub run: i64,
    pub position: u32,
    pub details: Details,
}

/// Passes a held case by a baseline, if that still exists.
pub(crate) async fn pass_by(connection: &mut SqliteConnection, baseline: i64, run: i64, position: u32) -> Result<()> {
    let update = sqlx::query(
        "UPDATE run_cases SET judged = verdict, verdict = ?4, baseline = ?1,
             decision = json_object('kind', 'approval', 'at', approved_at)
         FROM baselines WHERE baselines.id = ?1 AND run = ?2 AND position = ?3",
    );
    update.bind(baseline).bind(run).bind(position).bind(rank(Verdict::Pass)).execute(connection).await?;
    Ok(())
}

/// Holds each case again whose newest result passed by a baseline that is gone. Older results keep what was true then.
pub(crate) async fn hold_unapproved(connection: &mut SqliteConnection) -> Result<()> {
    let update = sqlx::query(
        "UPDATE run_cases SET verdict = judged, judged = NULL, decision = NULL, baseline = NULL
         WHERE (run, position) IN (SELECT run, position FROM standings WHERE decided = 1)
             AND baseline NOT IN (SELECT id FROM baselines)",
    );
    update.execute(connection).await?;
    Ok(())
}

impl Store {
    /// Approves a held result. `None` means that the case has run again, left the sheet or been decided meanwhile.
    pub async fn approve(&self, new: &NewBaseline<impl Serialize>) -> Result<Option<i64>> {
        let mut transaction = self.write().await?;
        let insert = sqlx::query_scalar(
            "REPLACE INTO baselines (sheet, key, environment, profile, record, details, approved_at)
             SELECT result.sheet, result.key, runs.environment, profile, record, ?3, ?4
             FROM run_cases AS result JOIN runs ON runs.id = result.run
                 JOIN standings ON (standings.sheet, standings.key, standings.run) = (result.sheet, result.key, result.run)
             WHERE result.run = ?1 AND result.position = ?2 AND result.verdict = ?5 AND decision ISNULL AND NOT gone
             RETURNING id",
        );
        let insert = insert.bind(new.run).bind(new.position).bind(serde_json::to_string(&new.details)?).bind(now());
        let insert = insert.bind(rank(Verdict::NeedsReview));
        let Some(id) = insert.fetch_optional(&mut *transaction).await? else { return Ok(None) };
        pass_by(&mut transaction, id, new.run, new.position).await?;
        transaction.commit().await?;
        Ok(Some(id))
    }

    pub async fn revoke(&self, id: i64) -> Result<()> {
        let mut transaction = self.write().await?;
        sqlx::query("DELETE FROM baselines WHERE id = ?").bind(id).execute(&mut *transaction).await?;
        hold_unapproved(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn baseline(&self, id: i64) -> Result<Option<BaselineRow>> {
        Ok(sqlx::query_as("SELECT * FROM baselines WHERE id = ?").bind(id).fetch_optional(&self.pool).await?)
    }

    /// The baselines of these cases that were approved under this profile.
    pub async fn baselines_for(
        &self,
        sheet: i64,
        environment: u32,
        profile: &str,
        keys: &[&str],
    ) -> Result<Vec<BaselineRow>> {
        let query = sqlx::query_as(
            "SELECT * FROM baselines WHERE sheet = ? AND environment = ? AND profile = ? AND key IN (SELECT value FROM json_each(?))",
        );
        Ok(query.bind(sheet).bind(environment).bind(profile).bind(Json(keys)).fetch_all(&self.pool).await?)
    }

    /// How many there are, and a page of them, newest first.
    pub async fn baselines(&self, sheet: i64, offset: u32, limit: u32) -> Result<(u32, Vec<BaselineRow>)> {
        let count = sqlx::query_scalar("SELECT count(*) FROM baselines WHERE sheet = ?").bind(sheet);
        let page = sqlx::query_as(
            "SELECT * FROM baselines WHERE id IN (SELECT id FROM baselines WHERE sheet = ? ORDER BY id DESC LIMIT ? OFFSET ?)
             ORDER BY id DESC",
        );
        Ok((count.fetch_one(&self.pool).await?, page.bind(sheet).bind(limit).bind(offset).fetch_all(&self.pool).await?))
    }
}
