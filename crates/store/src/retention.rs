//! What is thrown away: the evidence of old runs by itself, and the runs themselves when the user asks.

use std::collections::HashSet;

use rowcall_core::Verdict;

use crate::results::rank;
use crate::{Result, Store, blocking};

impl Store {
    /// Removes the evidence and the step-by-step log of all but the newest runs. A run stays whole for as long as it
    /// holds the newest result of a case that did not pass, or passed by an approval that may yet be revoked.
    pub async fn remove_old_evidence(&self, sheet: i64, newest: u32) -> Result<()> {
        let mut transaction = self.write().await?;
        let update = sqlx::query_scalar(
            "UPDATE runs SET evidence = 'removed'
             WHERE id IN (SELECT id FROM runs WHERE sheet = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)
                 AND evidence = 'own' AND finished_at NOTNULL
                 AND id NOT IN (SELECT run FROM standings WHERE sheet = ?1 AND gone = 0 AND (verdict < ?3 OR decided = 1))
             RETURNING id",
        );
        let old: Vec<i64> =
            update.bind(sheet).bind(newest).bind(rank(Verdict::Pass)).fetch_all(&mut *transaction).await?;
        for run in &old {
            // Resuming a run reads from its log which cases had begun.
            let log = sqlx::query(
                "DELETE FROM events WHERE run = ?1 AND id < (SELECT last_event FROM runs WHERE id = ?1)
                     AND NOT EXISTS (SELECT * FROM run_cases WHERE run = ?1 AND verdict ISNULL)",
            );
            log.bind(run).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        let evidence = self.evidence(sheet);
        blocking(move || old.into_iter().try_for_each(|run| evidence.of_run(run).delete())).await
    }

    /// Deletes the sheet's runs and proposed heals, and every file but those that `needed` names for the recordings of its baselines and golden cases.
    pub async fn clear_runs(
        &self,
        sheet: i64,
        needed: impl Fn(&str) -> Result<Vec<String>> + Send + 'static,
    ) -> Result<()> {
        // The write lock is held to the end, so that no run or approval adds a file meanwhile.
        let mut transaction = self.write().await?;
        Self::refuse_if_running(&mut transaction, &[sheet]).await?;
        let delete = sqlx::query(
            "DELETE FROM runs WHERE sheet = ?1; DELETE FROM standings WHERE sheet = ?1; DELETE FROM heals WHERE sheet = ?1",
        );
        delete.bind(sheet).execute(&mut *transaction).await?;
        let approved = sqlx::query_scalar(
            "SELECT record FROM baselines WHERE sheet = ?1 UNION SELECT record FROM golden WHERE sheet = ?1",
        )
        .bind(sheet);
        let approved: Vec<String> = approved.fetch_all(&mut *transaction).await?;
        let evidence = self.evidence(sheet);
        blocking(move || {
            let files = approved.iter().map(|record| needed(record)).collect::<Result<Vec<_>>>()?;
            evidence.delete_all_but(&HashSet::from_iter(files.concat()))
        })
        .await?;
        Ok(transaction.commit().await?)
    }
}
