//! The connection to a model, and the ledger of its calls.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::types::Json;

use crate::{Result, Store};

impl Store {
    pub async fn connection<Connection: DeserializeOwned>(&self) -> Result<Option<Connection>> {
        let query = sqlx::query_scalar::<_, Vec<u8>>("SELECT settings FROM connection");
        Ok(query.fetch_optional(&self.pool).await?.map(|sealed| self.seal.open_json(&sealed)).transpose()?)
    }

    pub async fn connect(&self, connection: &impl Serialize) -> Result<()> {
        let replace = sqlx::query("REPLACE INTO connection VALUES (1, ?)");
        replace.bind(self.seal.close_json(connection)?).execute(&self.pool).await?;
        Ok(())
    }

    pub async fn disconnect(&self) -> Result<()> {
        sqlx::query("DELETE FROM connection").execute(&self.pool).await?;
        Ok(())
    }

    pub async fn add_calls(&self, project: i64, run: Option<i64>, calls: &[impl Serialize]) -> Result<()> {
        let insert = sqlx::query("INSERT INTO model_calls (project, run, call) SELECT ?, ?, value FROM json_each(?)");
        insert.bind(project).bind(run).bind(serde_json::to_string(calls)?).execute(&self.pool).await?;
        Ok(())
    }

    /// A run's calls, or with no run those that belong to none. Oldest first.
    pub async fn calls<Call>(&self, project: i64, run: Option<i64>) -> Result<Vec<Call>>
    where
        Call: DeserializeOwned + Send + Unpin + 'static,
    {
        let query = sqlx::query_scalar(
            "SELECT json_group_array(json(call) ORDER BY id) FROM model_calls WHERE run IS ? AND project = ?",
        );
        let Json(calls) = query.bind(run).bind(project).fetch_one(&self.pool).await?;
        Ok(calls)
    }

    pub async fn stamp_run(&self, run: i64, model: &impl Serialize) -> Result<()> {
        let update = sqlx::query("UPDATE runs SET model = ? WHERE id = ?");
        update.bind(serde_json::to_string(model)?).bind(run).execute(&self.pool).await?;
        Ok(())
    }
}
