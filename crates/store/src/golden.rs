//! The golden set: results that are known to be right. One may be retired, and none is ever deleted.

use rowcall_core::Verdict;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row};

use crate::results::{rank, ranked};
use crate::{Result, Store, now};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "lowercase")]
pub enum GoldenOrigin {
    Confirmed,
    Demonstrated,
    Healed,
}

#[derive(Clone)]
pub struct Golden {
    pub key: String,
    pub environment: u32,
    pub origin: GoldenOrigin,
    pub routine: Option<String>,
    /// JSON.
    pub heading: String,
    pub verdict: Verdict,
    /// The engine's.
    pub judged: Verdict,
    /// The hash of a recording among the files that stay.
    pub record: String,
}

#[derive(Clone)]
pub struct GoldenRow {
    pub id: i64,
    pub case: Golden,
    pub added_at: String,
    pub retired_at: Option<String>,
    pub retired_for: Option<String>,
}

impl FromRow<'_, SqliteRow> for GoldenRow {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        let verdict = |column| Ok::<_, sqlx::Error>(ranked(row.try_get(column)?).unwrap_or(Verdict::Error));
        let case = Golden {
            key: row.try_get("key")?,
            environment: row.try_get("environment")?,
            origin: row.try_get("origin")?,
            routine: row.try_get("routine")?,
            heading: row.try_get("heading")?,
            verdict: verdict("verdict")?,
            judged: verdict("judged")?,
            record: row.try_get("record")?,
        };
        Ok(Self {
            id: row.try_get("id")?,
            case,
            added_at: row.try_get("added_at")?,
            retired_at: row.try_get("retired_at")?,
            retired_for: row.try_get("retired_for")?,
        })
    }
}

impl Store {
    /// Each takes the place of its case's earlier one.
    pub async fn add_golden(&self, sheet: i64, cases: &[Golden]) -> Result<()> {
        let (mut transaction, at) = (self.write().await?, now());
        for case in cases {
            sqlx::query(
                "UPDATE golden SET retired_at = ?4 WHERE sheet = ?1 AND environment = ?2 AND key = ?3 AND retired_at ISNULL;
                 INSERT INTO golden (sheet, environment, key, added_at, origin, routine, heading, verdict, judged, record)
                 VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
            )
            .bind(sheet)
            .bind(case.environment)
            .bind(&case.key)
            .bind(&at)
            .bind(case.origin)
            .bind(&case.routine)
            .bind(&case.heading)
            .bind(rank(case.verdict))
            .bind(rank(case.judged))
            .bind(&case.record)
            .execute(&mut *transaction)
            .await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Those in force first, and of those the newest.
    pub async fn golden(&self, sheet: i64) -> Result<Vec<GoldenRow>> {
        let query = sqlx::query_as("SELECT * FROM golden WHERE sheet = ? ORDER BY retired_at NOTNULL, id DESC");
        Ok(query.bind(sheet).fetch_all(&self.pool).await?)
    }

    pub async fn golden_of_case(&self, sheet: i64, environment: u32, key: &str) -> Result<Option<GoldenRow>> {
        let query = sqlx::query_as(
            "SELECT * FROM golden WHERE sheet = ? AND environment = ? AND key = ? AND retired_at ISNULL",
        );
        Ok(query.bind(sheet).bind(environment).bind(key).fetch_optional(&self.pool).await?)
    }

    pub async fn demonstrated_routines(&self, sheet: i64) -> Result<Vec<String>> {
        let query = sqlx::query_scalar("SELECT DISTINCT routine FROM golden WHERE sheet = ? AND routine NOTNULL");
        Ok(query.bind(sheet).fetch_all(&self.pool).await?)
    }

    /// Notes what an accepted change made of each case, which the next change is measured against.
    pub async fn renew_golden(&self, cases: &[(i64, Verdict, String)]) -> Result<()> {
        let mut transaction = self.write().await?;
        for (id, judged, record) in cases {
            let update = sqlx::query("UPDATE golden SET judged = ?, record = ? WHERE id = ?");
            update.bind(rank(*judged)).bind(record).bind(id).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// False if it is not in force.
    pub async fn retire_golden(&self, sheet: i64, id: i64, reason: Option<&str>) -> Result<bool> {
        let update = sqlx::query(
            "UPDATE golden SET retired_at = ?, retired_for = ? WHERE sheet = ? AND id = ? AND retired_at ISNULL",
        );
        Ok(update.bind(now()).bind(reason).bind(sheet).bind(id).execute(&self.pool).await?.rows_affected() > 0)
    }
}
