//! A PostgreSQL schema of one test's own. Unit tests use this file too, as `store::test_database`.

use std::io::Write;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};

/// The schema is dropped with this.
pub struct TestDatabase {
    /// For `DATABASE_URL`.
    pub url: String,
    schema: String,
}

impl TestDatabase {
    /// None without `TEST_DATABASE_URL`. The user is then told which test was left out.
    pub async fn create() -> Option<Self> {
        let Some(server) = std::env::var("TEST_DATABASE_URL").ok().filter(|url| !url.is_empty()) else {
            let test = std::thread::current().name().unwrap_or("a test").to_owned();
            let note = format!(
                "LEFT OUT: PostgreSQL in {test}. Set TEST_DATABASE_URL, or run `peers/postgres.sh cargo test`.\n"
            );
            // Not `eprintln!`, which cargo hides when a test passes.
            std::io::stderr().write_all(note.as_bytes()).unwrap();
            return None;
        };
        let schema = format!("test_{}", uuid::Uuid::new_v4().simple());
        execute(&server, format!("CREATE SCHEMA {schema}"))
            .await
            .expect("TEST_DATABASE_URL names a database that is up");
        let mut url = url::Url::parse(&server).unwrap();
        url.query_pairs_mut().append_pair("options", &format!("-csearch_path={schema}"));
        Some(Self { url: url.into(), schema })
    }
}

impl Drop for TestDatabase {
    fn drop(&mut self) {
        // The test's runtime stands still meanwhile, and may hold a lock that it cannot give up.
        let dropped = execute(&self.url, format!("SET lock_timeout = 500; DROP SCHEMA {} CASCADE", self.schema));
        let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        std::thread::scope(|scope| drop(scope.spawn(|| runtime().block_on(dropped).ok())));
    }
}

async fn execute(url: &str, sql: String) -> sqlx::Result<()> {
    let mut connection = PgConnection::connect(url).await?;
    connection.execute(AssertSqlSafe(sql)).await?;
    connection.close().await
}
