//! What a fleet's host keeps.

use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Result, Store};

impl Store {
    pub async fn fleet<Choice: DeserializeOwned>(&self) -> Result<Option<Choice>> {
        let query = sqlx::query_scalar::<_, Vec<u8>>("SELECT settings FROM fleet");
        Ok(query.fetch_optional(&self.pool).await?.map(|sealed| self.seal.open_json(&sealed)).transpose()?)
    }

    pub async fn set_fleet(&self, choice: &impl Serialize) -> Result<()> {
        let replace = sqlx::query("REPLACE INTO fleet VALUES (1, ?)");
        Ok(replace.bind(self.seal.close_json(choice)?).execute(&self.pool).await.map(drop)?)
    }

    /// Those of the last day whose host died, unless their sheet has run there since.
    pub async fn runs_left_on_the_fleet(&self) -> Result<Vec<i64>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM runs WHERE id IN (SELECT max(id) FROM runs GROUP BY sheet, environment)
                 AND state = 'interrupted' AND tested ->> 'on_fleet' AND unixepoch(created_at) > unixepoch('now', '-1 day')",
        );
        Ok(query.fetch_all(&self.pool).await?)
    }

    /// The same for as long as the folder has its key, and no clue to that.
    pub fn secret_for(&self, purpose: &str) -> String {
        self.seal.derive(purpose)
    }

    pub fn broker_folder(&self) -> PathBuf {
        self.folder.join("broker")
    }
}
