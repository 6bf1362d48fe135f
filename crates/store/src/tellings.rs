//! What each sheet's webhook was last told.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Result, Store};

impl Store {
    pub async fn told(&self, sheet: i64, environment: u32) -> Result<Option<String>> {
        let query =
            sqlx::query_scalar::<_, Option<String>>("SELECT outcome FROM tellings WHERE sheet = ? AND environment = ?");
        Ok(query.bind(sheet).bind(environment).fetch_optional(&self.pool).await?.flatten())
    }

    /// With no outcome, the one that was told before stays.
    pub async fn note_telling(
        &self,
        sheet: i64,
        environment: u32,
        outcome: Option<&String>,
        problem: Option<&impl Serialize>,
    ) -> Result<()> {
        let upsert = sqlx::query(
            "INSERT INTO tellings VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET outcome = coalesce(?3, outcome), problem = ?4",
        );
        let upsert =
            upsert.bind(sheet).bind(environment).bind(outcome).bind(problem.map(serde_json::to_string).transpose()?);
        Ok(upsert.execute(&self.pool).await.map(drop)?)
    }

    pub async fn undelivered<Problem: DeserializeOwned>(&self, sheet: i64) -> Result<Option<Problem>> {
        let query = sqlx::query_scalar::<_, String>("SELECT problem FROM tellings WHERE sheet = ? AND problem NOTNULL");
        Ok(query.bind(sheet).fetch_optional(&self.pool).await?.as_deref().map(serde_json::from_str).transpose()?)
    }
}
