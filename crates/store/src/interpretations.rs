//! What models made of cases. It quotes the sheet, and so is sealed.

use std::collections::HashMap;

use rowcall_core::Interpretation;
use serde::Serialize;
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::results::rank;
use crate::{Finished, Result, Store};

/// A result judged again, which may take the stored one's place only while that is its case's newest and undecided.
pub struct Rejudged<Text> {
    pub run: i64,
    /// The hash of the evidence file that it was judged from.
    pub judged_from: String,
    pub result: Finished<Text>,
}

impl Store {
    /// By hash.
    pub async fn interpretations(&self, sheet: i64, hashes: &[&str]) -> Result<HashMap<String, Interpretation>> {
        let query = sqlx::query_as::<_, (String, Vec<u8>)>(
            "SELECT hash, body FROM interpretations WHERE sheet = ? AND hash IN (SELECT value FROM json_each(?))",
        );
        let rows = query.bind(sheet).bind(Json(hashes)).fetch_all(&self.pool).await?;
        rows.into_iter().map(|(hash, sealed)| Ok((hash, self.seal.open_json(&sealed)?))).collect()
    }

    pub async fn edit_interpretation(
        &self,
        sheet: i64,
        hash: &str,
        edit: impl FnOnce(&mut Interpretation),
    ) -> Result<()> {
        let mut transaction = self.write().await?;
        self.edit(&mut transaction, sheet, hash, edit).await?;
        Ok(transaction.commit().await?)
    }

    /// Pins these amendments and stores the verdict that follows, or does neither if anything has changed meanwhile.
    pub async fn accept(
        &self,
        sheet: i64,
        hash: &str,
        ids: &[u64],
        rejudged: &Rejudged<impl Serialize>,
    ) -> Result<bool> {
        let mut transaction = self.write().await?;
        let pin = |known: &mut Interpretation| {
            let marks = known.amendments.iter_mut().map(|amendment| &mut amendment.mark);
            marks.filter(|mark| ids.contains(&mark.id)).for_each(|mark| mark.accepted = true);
            ids.iter().all(|id| known.has(*id))
        };
        let is_current =
            self.edit(&mut transaction, sheet, hash, pin).await? && rejudged.store(&mut transaction).await?;
        if is_current {
            transaction.commit().await?;
        }
        Ok(is_current)
    }

    pub async fn rejudge(&self, rejudged: &Rejudged<impl Serialize>) -> Result<()> {
        rejudged.store(&mut *self.pool.acquire().await?).await.map(drop)
    }

    async fn edit<T>(
        &self,
        connection: &mut SqliteConnection,
        sheet: i64,
        hash: &str,
        edit: impl FnOnce(&mut Interpretation) -> T,
    ) -> Result<T> {
        let query = sqlx::query_scalar::<_, Vec<u8>>("SELECT body FROM interpretations WHERE sheet = ? AND hash = ?");
        let sealed = query.bind(sheet).bind(hash).fetch_optional(&mut *connection).await?;
        let mut known = sealed.map(|sealed| self.seal.open_json(&sealed)).transpose()?.unwrap_or_default();
        let outcome = edit(&mut known);
        let replace = sqlx::query("REPLACE INTO interpretations VALUES (?, ?, ?)");
        replace.bind(sheet).bind(hash).bind(self.seal.close_json(&known)?).execute(connection).await?;
        Ok(outcome)
    }
}

impl<Text: Serialize> Rejudged<Text> {
    async fn store(&self, connection: &mut SqliteConnection) -> Result<bool> {
        let Finished { position, verdict, reason, cause, record, .. } = &self.result;
        let update = sqlx::query(
            "UPDATE run_cases SET verdict = ?3, reason = ?4, cause = ?5, record = ?6, needs = ?8, fingerprint = ?9, since = NULL
             WHERE run = ?1 AND position = ?2 AND record = ?7 AND decision ISNULL AND EXISTS (
                 SELECT * FROM standings
                 WHERE (standings.sheet, standings.key, standings.run) = (run_cases.sheet, run_cases.key, ?1) AND NOT gone
             )",
        );
        let update = update.bind(self.run).bind(position).bind(rank(*verdict)).bind(serde_json::to_string(reason)?);
        let update =
            update.bind(cause.as_ref().map(serde_json::to_string).transpose()?).bind(record).bind(&self.judged_from);
        Ok(update
            .bind(self.result.stored_needs())
            .bind(&self.result.fingerprint)
            .execute(connection)
            .await?
            .rows_affected()
            > 0)
    }
}
