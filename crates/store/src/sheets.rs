use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::versions::add_version;
use crate::{Error, Result, Store, VersionOrigin, blocking, now};

#[derive(sqlx::FromRow)]
pub struct SheetRow<Details> {
    pub id: i64,
    pub project: i64,
    pub name: String,
    pub revision: i64,
    pub details: Json<Details>,
    pub imported_at: String,
    /// JSON.
    pub problem: Option<String>,
}

/// A sheet whose playbook takes over part of a deleted one's.
pub struct Heir<DetailsOf> {
    pub id: i64,
    pub revision: i64,
    /// Its next version, as JSON.
    pub book: String,
    /// Is given that version's number.
    pub details: DetailsOf,
}

impl Store {
    /// `book` becomes the first version of its playbook.
    pub async fn add_sheet(
        &self,
        project: i64,
        name: &str,
        details: &impl Serialize,
        book: &impl Serialize,
        source: Vec<u8>,
        data_rows: &impl Serialize,
    ) -> Result<i64> {
        let sealed = self.seal_source(source).await;
        let mut transaction = self.write().await?;
        let id = sqlx::query("INSERT INTO sheets (project, name, details, imported_at) VALUES (?, ?, ?, ?)")
            .bind(project)
            .bind(name)
            .bind(serde_json::to_string(details)?)
            .bind(now())
            .execute(&mut *transaction)
            .await?
            .last_insert_rowid();
        sqlx::query("INSERT INTO sources (sheet, bytes, data) VALUES (?, ?, ?)")
            .bind(id)
            .bind(sealed)
            .bind(self.seal.close_json(data_rows)?)
            .execute(&mut *transaction)
            .await?;
        add_version(&mut transaction, id, VersionOrigin::First, serde_json::to_string(book)?).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Makes the sheet's next revision, and returns its number. `None` means that another process has revised or deleted it.
    ///
    /// The source and the data rows are written even when only the details change, so that all three belong together.
    pub async fn revise_sheet(
        &self,
        (id, revision): (i64, i64),
        details: &impl Serialize,
        source: Vec<u8>,
        data_rows: &impl Serialize,
        imported_at: &str,
    ) -> Result<Option<i64>> {
        let sealed = self.seal_source(source).await;
        let mut transaction = self.write().await?;
        let revised = sqlx::query_scalar(
            "UPDATE sheets SET revision = revision + 1, details = ?, imported_at = ?, problem = NULL
             WHERE id = ? AND revision = ? RETURNING revision",
        );
        let revised = revised.bind(serde_json::to_string(details)?).bind(imported_at).bind(id).bind(revision);
        let Some(revision) = revised.fetch_optional(&mut *transaction).await? else { return Ok(None) };
        let update = sqlx::query("UPDATE sources SET bytes = ?, data = ? WHERE sheet = ?");
        update.bind(sealed).bind(self.seal.close_json(data_rows)?).bind(id).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(Some(revision))
    }

    /// Corrects the details of a revision, if it is still the newest.
    pub async fn amend_sheet(&self, id: i64, revision: i64, details: &impl Serialize) -> Result<()> {
        let update = sqlx::query("UPDATE sheets SET details = ? WHERE id = ? AND revision = ?");
        update.bind(serde_json::to_string(details)?).bind(id).bind(revision).execute(&self.pool).await?;
        Ok(())
    }

    /// Notes why the sheet could not be loaded. Its next revision clears that.
    pub async fn set_sheet_problem(&self, id: i64, problem: &impl Serialize) -> Result<()> {
        let update = sqlx::query("UPDATE sheets SET problem = ? WHERE id = ?");
        update.bind(serde_json::to_string(problem)?).bind(id).execute(&self.pool).await?;
        Ok(())
    }

    pub async fn rename_sheet(&self, id: i64, name: &str) -> Result<()> {
        sqlx::query("UPDATE sheets SET name = ? WHERE id = ?").bind(name).bind(id).execute(&self.pool).await?;
        Ok(())
    }

    pub async fn sheet<Details>(&self, id: i64) -> Result<Option<SheetRow<Details>>>
    where
        Details: DeserializeOwned + Send + Unpin + 'static,
    {
        Ok(sqlx::query_as("SELECT * FROM sheets WHERE id = ?").bind(id).fetch_optional(&self.pool).await?)
    }

    /// Oldest first.
    pub async fn sheets<Details>(&self, project: i64) -> Result<Vec<SheetRow<Details>>>
    where
        Details: DeserializeOwned + Send + Unpin + 'static,
    {
        let query = sqlx::query_as("SELECT * FROM sheets WHERE project = ? ORDER BY id");
        Ok(query.bind(project).fetch_all(&self.pool).await?)
    }

    /// The file as it was imported.
    pub async fn source(&self, sheet: i64) -> Result<Option<Vec<u8>>> {
        let query = sqlx::query_scalar::<_, Vec<u8>>("SELECT bytes FROM sources WHERE sheet = ?");
        let sealed = query.bind(sheet).fetch_optional(&self.pool).await?;
        let seal = self.seal.clone();
        Ok(blocking(move || sealed.map(|sealed| seal.open(&sealed)).transpose()).await?)
    }

    pub async fn data_rows<Data: DeserializeOwned + Default>(&self, sheet: i64) -> Result<Data> {
        let query = sqlx::query_scalar::<_, Option<Vec<u8>>>("SELECT data FROM sources WHERE sheet = ?");
        let sealed = query.bind(sheet).fetch_optional(&self.pool).await?.flatten();
        Ok(sealed.map(|sealed| self.seal.open_json(&sealed)).transpose()?.unwrap_or_default())
    }

    /// What earlier runs of the sheet taught. A memory in a form that this version cannot read is learned anew.
    pub async fn memory<Memory: DeserializeOwned + Default>(&self, sheet: i64) -> Result<Memory> {
        let query = sqlx::query_scalar::<_, Vec<u8>>("SELECT memory FROM memories WHERE sheet = ?");
        let sealed = query.bind(sheet).fetch_optional(&self.pool).await?;
        Ok(sealed.and_then(|sealed| self.seal.open_json(&sealed).ok()).unwrap_or_default())
    }

    pub async fn remember(&self, sheet: i64, memory: &impl Serialize) -> Result<()> {
        let replace = sqlx::query("REPLACE INTO memories VALUES (?, ?)");
        replace.bind(sheet).bind(self.seal.close_json(memory)?).execute(&self.pool).await?;
        Ok(())
    }

    pub fn commands_file(&self) -> std::path::PathBuf {
        self.folder.join("commands.toml")
    }

    /// False, with nothing changed, if another process has revised the heir.
    pub async fn delete_sheet<Details: Serialize>(
        &self,
        id: i64,
        heir: Option<Heir<impl FnOnce(u32) -> Details>>,
    ) -> Result<bool> {
        let mut transaction = self.write().await?;
        Self::refuse_if_running(&mut transaction, &[id]).await?;
        if let Some(Heir { id, revision, book, details }) = heir {
            let version = add_version(&mut transaction, id, VersionOrigin::Edit, book).await?;
            let update =
                sqlx::query("UPDATE sheets SET revision = revision + 1, details = ? WHERE id = ? AND revision = ?");
            let update = update.bind(serde_json::to_string(&details(version))?).bind(id).bind(revision);
            if update.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(false);
            }
        }
        sqlx::query("DELETE FROM sheets WHERE id = ?").bind(id).execute(&mut *transaction).await?;
        transaction.commit().await?;
        self.delete_evidence(vec![id]).await.map(|()| true)
    }

    pub(crate) async fn refuse_if_running(connection: &mut SqliteConnection, sheets: &[i64]) -> Result<()> {
        let query = sqlx::query_scalar(
            "SELECT EXISTS (SELECT * FROM runs WHERE finished_at IS NULL AND sheet IN (SELECT value FROM json_each(?)))",
        );
        if query.bind(Json(sheets)).fetch_one(connection).await? { Err(Error::Busy) } else { Ok(()) }
    }

    pub(crate) async fn delete_evidence(&self, sheets: Vec<i64>) -> Result<()> {
        let store = self.clone();
        blocking(move || sheets.into_iter().try_for_each(|sheet| store.evidence(sheet).delete())).await
    }

    async fn seal_source(&self, source: Vec<u8>) -> Vec<u8> {
        let seal = self.seal.clone();
        blocking(move || seal.close(&source)).await
    }
}
