//! The watches that were started in a chat. Only a database holds them, so that a restart never ends one.

mod ledger;
mod memory;
mod postgres;

pub use ledger::{Ledger, Letter, Parcel, Round};
pub use memory::MemoryLedger;
pub use postgres::PostgresLedger;
use sqlx::PgPool;

use super::promptly;
use crate::domain::{Fault, Watch};

pub const MOST_PER_CALLER: i64 = 20;
pub const MOST_IN_ALL: i64 = 200;
/// Raise it when a stored body would mean something else.
const FORMAT: i16 = 1;

pub struct Saved {
    pub id: i64,
    /// None where a newer version wrote it. To run it in part would drop a condition.
    pub watch: Option<Watch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    New,
    Already,
    TooMany,
}

/// One owner's watches, or everybody's, oldest first.
pub async fn list(pool: &PgPool, owner: Option<&str>) -> Result<Vec<Saved>, Fault> {
    let query = sqlx::query_as(
        "SELECT id, format, body FROM aif_watches WHERE $1::bytea IS NULL OR owner = sha256($1) ORDER BY id",
    )
    .bind(owner.map(str::as_bytes));
    let rows: Vec<(i64, i16, String)> = promptly(query.fetch_all(pool)).await?;
    let decode = |(id, format, body): (_, _, String)| Saved {
        id,
        watch: serde_json::from_str(&body).ok().filter(|_| format == FORMAT),
    };
    Ok(rows.into_iter().map(decode).collect())
}

pub async fn add(pool: &PgPool, owner: &str, watch: &Watch) -> Result<Added, Fault> {
    let body = serde_json::to_string(watch).expect("a watch has only strings as keys");
    promptly(async {
        let mut transaction = pool.begin().await?;
        // So that requests which race cannot pass the limits together.
        sqlx::query("LOCK TABLE aif_watches IN EXCLUSIVE MODE").execute(&mut *transaction).await?;
        let counts = sqlx::query_as(
            "SELECT count(*), count(*) FILTER (WHERE owner = sha256($1)),
                    count(*) FILTER (WHERE owner = sha256($1) AND body = $2) FROM aif_watches",
        );
        let (all, own, same): (i64, i64, i64) =
            counts.bind(owner.as_bytes()).bind(&body).fetch_one(&mut *transaction).await?;
        let added = match same {
            0 if own >= MOST_PER_CALLER || all >= MOST_IN_ALL => Added::TooMany,
            0 => Added::New,
            _ => Added::Already,
        };
        if added == Added::New {
            let insert = sqlx::query("INSERT INTO aif_watches (owner, format, body) VALUES (sha256($1), $2, $3)");
            insert.bind(owner.as_bytes()).bind(FORMAT).bind(&body).execute(&mut *transaction).await?;
        }
        transaction.commit().await.map(|()| added)
    })
    .await
}

pub async fn remove(pool: &PgPool, owner: &str, ids: &[i64]) -> Result<(), Fault> {
    let query = sqlx::query("DELETE FROM aif_watches WHERE owner = sha256($1) AND id = ANY($2)");
    promptly(query.bind(owner.as_bytes()).bind(ids).execute(pool)).await.map(drop)
}
