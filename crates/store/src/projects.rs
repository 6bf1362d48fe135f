use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::evidence::remove_folder;
use crate::{Result, Store, blocking, now};

pub struct ProjectRow<Settings> {
    pub id: i64,
    pub handle: Option<String>,
    pub settings: Settings,
    pub created_at: String,
}

impl Store {
    /// Adds a project. If one has this handle already, that one's id is returned and nothing changes.
    pub async fn add_project(&self, handle: Option<&str>, settings: &impl Serialize) -> Result<i64> {
        let mut transaction = self.write().await?;
        let known = sqlx::query_scalar("SELECT id FROM projects WHERE handle = ?").bind(handle);
        if let Some(id) = known.fetch_optional(&mut *transaction).await? {
            return Ok(id);
        }
        let added = sqlx::query("INSERT INTO projects (handle, settings, created_at) VALUES (?, ?, ?)")
            .bind(handle)
            .bind(self.seal.close_json(settings)?)
            .bind(now())
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        Ok(added.last_insert_rowid())
    }

    pub async fn update_project(&self, id: i64, settings: &impl Serialize) -> Result<()> {
        let update = sqlx::query("UPDATE projects SET settings = ? WHERE id = ?");
        update.bind(self.seal.close_json(settings)?).bind(id).execute(&self.pool).await?;
        Ok(())
    }

    /// Newest first.
    pub async fn project_ids(&self) -> Result<Vec<i64>> {
        Ok(sqlx::query_scalar("SELECT id FROM projects ORDER BY id DESC").fetch_all(&self.pool).await?)
    }

    pub async fn find_project(&self, handle: &str) -> Result<Option<i64>> {
        let query = sqlx::query_scalar("SELECT id FROM projects WHERE handle = ?");
        Ok(query.bind(handle).fetch_optional(&self.pool).await?)
    }

    pub async fn project<Settings: DeserializeOwned>(&self, id: i64) -> Result<Option<ProjectRow<Settings>>> {
        let query =
            sqlx::query_as::<_, (_, Vec<u8>, _)>("SELECT handle, settings, created_at FROM projects WHERE id = ?");
        let Some((handle, sealed, created_at)) = query.bind(id).fetch_optional(&self.pool).await? else {
            return Ok(None);
        };
        Ok(Some(ProjectRow { id, handle, settings: self.seal.open_json(&sealed)?, created_at }))
    }

    pub async fn delete_project(&self, id: i64) -> Result<()> {
        let mut transaction = self.write().await?;
        let sheets = sqlx::query_scalar("SELECT id FROM sheets WHERE project = ?").bind(id);
        let sheets = sheets.fetch_all(&mut *transaction).await?;
        // Deleting cascades to the runs, so they are looked at first.
        Self::refuse_if_running(&mut transaction, &sheets).await?;
        sqlx::query("DELETE FROM projects WHERE id = ?").bind(id).execute(&mut *transaction).await?;
        transaction.commit().await?;
        let uploads = self.uploads(id);
        blocking(move || remove_folder(&uploads.folder)).await?;
        self.delete_evidence(sheets).await
    }
}
