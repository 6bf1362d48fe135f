//! A playbook's history, its sign-offs, and the changes that are proposed for it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::{Result, Store, now};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "lowercase")]
pub enum VersionOrigin {
    First,
    Edit,
    Import,
    Heal,
}

#[derive(sqlx::FromRow)]
pub struct VersionRow<Book> {
    pub number: u32,
    pub parent: Option<u32>,
    pub origin: VersionOrigin,
    pub created_at: String,
    pub book: Json<Book>,
}

impl Store {
    /// Gives its number.
    pub async fn add_version(&self, sheet: i64, origin: VersionOrigin, book: &impl Serialize) -> Result<u32> {
        add_version(&mut *self.pool.acquire().await?, sheet, origin, serde_json::to_string(book)?).await
    }

    pub async fn version<Book>(&self, sheet: i64, number: u32) -> Result<Option<VersionRow<Book>>>
    where
        Book: DeserializeOwned + Send + Unpin + 'static,
    {
        let query = sqlx::query_as("SELECT * FROM versions WHERE sheet = ? AND number = ?");
        Ok(query.bind(sheet).bind(number).fetch_optional(&self.pool).await?)
    }

    /// They count up from 1, so this is also how many there are.
    pub async fn newest_version(&self, sheet: i64) -> Result<u32> {
        let query = sqlx::query_scalar("SELECT coalesce(max(number), 0) FROM versions WHERE sheet = ?");
        Ok(query.bind(sheet).fetch_one(&self.pool).await?)
    }

    pub async fn add_sign_off(&self, sheet: i64, sign_off: &impl Serialize, cases: &impl Serialize) -> Result<()> {
        let insert = sqlx::query("INSERT INTO sign_offs (sheet, sign_off, cases) VALUES (?, ?, ?)");
        let insert = insert.bind(sheet).bind(serde_json::to_string(sign_off)?).bind(self.seal.close_json(cases)?);
        Ok(insert.execute(&self.pool).await.map(drop)?)
    }

    /// The newest, with its id.
    pub async fn sign_off<SignOff>(&self, sheet: i64) -> Result<Option<(i64, SignOff)>>
    where
        SignOff: DeserializeOwned + Send + Unpin + 'static,
    {
        let query = sqlx::query_as("SELECT id, sign_off FROM sign_offs WHERE sheet = ? ORDER BY id DESC LIMIT 1");
        Ok(query.bind(sheet).fetch_optional(&self.pool).await?.map(|(id, Json(sign_off))| (id, sign_off)))
    }

    pub async fn signed_cases<Cases: DeserializeOwned>(&self, sign_off: i64) -> Result<Cases> {
        let query = sqlx::query_scalar::<_, Vec<u8>>("SELECT cases FROM sign_offs WHERE id = ?");
        Ok(self.seal.open_json(&query.bind(sign_off).fetch_one(&self.pool).await?)?)
    }

    /// They take the place of those that the sheet had.
    pub async fn set_heals(&self, sheet: i64, heals: &[impl Serialize]) -> Result<()> {
        let replace = sqlx::query(
            "DELETE FROM heals WHERE sheet = ?1; INSERT INTO heals (sheet, heal) SELECT ?1, value FROM json_each(?2)",
        );
        let mut transaction = self.write().await?;
        replace.bind(sheet).bind(serde_json::to_string(heals)?).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn heals<Heal: DeserializeOwned + Send + Unpin + 'static>(&self, sheet: i64) -> Result<Vec<(i64, Heal)>> {
        let query = sqlx::query_as("SELECT id, heal FROM heals WHERE sheet = ? ORDER BY id");
        Ok(query.bind(sheet).fetch_all(&self.pool).await?.into_iter().map(|(id, Json(heal))| (id, heal)).collect())
    }

    pub async fn delete_heal(&self, sheet: i64, id: i64) -> Result<()> {
        let delete = sqlx::query("DELETE FROM heals WHERE sheet = ? AND id = ?");
        Ok(delete.bind(sheet).bind(id).execute(&self.pool).await.map(drop)?)
    }
}

pub(crate) async fn add_version(
    connection: &mut SqliteConnection,
    sheet: i64,
    origin: VersionOrigin,
    book: String,
) -> Result<u32> {
    let insert = sqlx::query_scalar(
        "INSERT INTO versions SELECT ?1, coalesce(max(number), 0) + 1,
             iif(count(*) > 0, (SELECT details ->> 'version' FROM sheets WHERE id = ?1), NULL), ?2, ?3, ?4
         FROM versions WHERE sheet = ?1 RETURNING number",
    );
    Ok(insert.bind(sheet).bind(origin).bind(now()).bind(book).fetch_one(connection).await?)
}
