//! What all tables share: the connections, the migrations, and how a failure is told.

use std::{borrow::Cow, time::Duration};

use include_dir::{Dir, include_dir};
use sqlx::{
    AssertSqlSafe, Connection, PgConnection, PgPool, SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
    postgres::{PgConnectOptions, PgPoolOptions},
};

use crate::domain::{Fault, FaultKind};

static MIGRATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/migrations");

const MOST_CONNECTIONS: u32 = 10;
const CONNECTION_WAIT: Duration = Duration::from_secs(2);
const QUERY_WAIT: Duration = Duration::from_secs(3);
const MIGRATION_WAIT: Duration = Duration::from_secs(45);
/// A connection that has rested this long is tried before it is used.
const TRUSTED_REST: Duration = Duration::from_millis(500);

/// Runs a query within a time limit. Every use of the database goes through this.
pub async fn promptly<T>(query: impl Future<Output = sqlx::Result<T>>) -> Result<T, Fault> {
    match tokio::time::timeout(QUERY_WAIT, query).await {
        Ok(result) => result.map_err(fault),
        Err(_) => Err(too_slow(QUERY_WAIT)),
    }
}

/// PostgreSQL's `text` cannot hold NUL.
pub fn without_nul(text: &str) -> Cow<'_, str> {
    if text.contains('\0') { text.replace('\0', "\u{FFFD}").into() } else { text.into() }
}

pub(super) async fn connect(options: PgConnectOptions) -> Result<PgPool, Fault> {
    // Not through the pool, which would hide the reason for a refused connection behind its retries.
    let mut first = promptly(PgConnection::connect_with(&options)).await?;
    tokio::time::timeout(MIGRATION_WAIT, migrator().run_direct(None, &mut first, false))
        .await
        .map_err(|_| too_slow(MIGRATION_WAIT))?
        .map_err(|error| Fault::new(FaultKind::Store, format!("The database could not be set up: {error}.")))?;
    promptly(first.close()).await?;

    Ok(PgPoolOptions::new()
        .max_connections(MOST_CONNECTIONS)
        .acquire_timeout(CONNECTION_WAIT)
        .test_before_acquire(false)
        .before_acquire(|connection, state| {
            Box::pin(async move { Ok(state.idle_for < TRUSTED_REST || connection.ping().await.is_ok()) })
        })
        // The pool's own check has no time limit. After a failover, which drops packets and closes
        // nothing, the dead connections would fill the pool until TCP gave up on them.
        .after_release(|connection, _| {
            Box::pin(async move {
                let checked = tokio::time::timeout(CONNECTION_WAIT, connection.ping()).await;
                checked.map_err(std::io::Error::from)?.map(|()| true)
            })
        })
        .connect_lazy_with(options))
}

/// It holds a lock in the database, so instances may start together.
fn migrator() -> Migrator {
    let migrations = MIGRATIONS.files().map(|file| {
        let name = file.path().to_string_lossy();
        let version = name.split('_').next().and_then(|digits| digits.parse().ok()).expect("named as 0001_topic.sql");
        // A checkout with other line endings must give the same checksum.
        let sql = AssertSqlSafe(file.contents_utf8().expect("written in UTF-8").replace('\r', "")).into_sql_str();
        Migration::new(version, name, MigrationType::Simple, sql, false)
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    migrator.dangerous_set_table_name("aif_migrations");
    // During a rolling update, the old version must still start on the new tables.
    migrator.set_ignore_missing(true);
    migrator
}

fn too_slow(limit: Duration) -> Fault {
    Fault::new(FaultKind::Store, format!("The agent's database did not answer within {} seconds.", limit.as_secs()))
}

fn fault(error: sqlx::Error) -> Fault {
    let detail = match error {
        sqlx::Error::PoolTimedOut => return too_slow(CONNECTION_WAIT),
        sqlx::Error::Io(error) => format!("cannot be reached: {error}"),
        sqlx::Error::Tls(error) => format!("has no TLS that can be trusted: {error}"),
        // The server's message may quote the values of a query.
        sqlx::Error::Database(error) => match error.code().unwrap_or_default().as_ref() {
            "28000" | "28P01" => "refused the logon".to_owned(),
            "3D000" => "does not exist on its server".to_owned(),
            code => format!("refused a request with SQLSTATE {code}"),
        },
        _ => "gave a reply that could not be read".to_owned(),
    };
    Fault::new(FaultKind::Store, format!("The agent's database {detail}."))
}
