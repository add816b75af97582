//! Tasks in PostgreSQL, shared by all instances.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use sqlx::PgPool;

use super::{Filter, Page, Task, TaskStore, oldest_kept};
use crate::{
    domain::{Fault, FaultKind},
    store::{promptly, without_nul},
};

/// A page ends early once its tasks hold this much.
const PAGE_BYTES: i64 = 8 << 20;

const INSERT: &str = "INSERT INTO aif_tasks (id, owner, context_id, state, updated, revision, body)
    VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING";

const REPLACE: &str = "UPDATE aif_tasks
    SET context_id = $3, state = $4, updated = $5, revision = $6, body = $7, written = now()
    WHERE id = $1 AND owner = $2 AND revision = $6 - 1";

/// One row even for an empty page, to carry the total. A null body after a task says that there are more.
const LIST: &str = "WITH matching AS NOT MATERIALIZED (
        SELECT id, updated, body FROM aif_tasks WHERE owner = $1
        AND ($2::text IS NULL OR context_id = $2) AND ($3::text IS NULL OR state = $3) AND updated >= $4
    ), page AS (
        SELECT id, updated, body, row_number() OVER newest AS number,
            sum(octet_length(body)) OVER newest - octet_length(body) AS bytes_before
        FROM matching WHERE (updated, id) < ($5, $6)
        WINDOW newest AS (ORDER BY updated DESC, id DESC) ORDER BY updated DESC, id DESC LIMIT $7 + 1
    )
    SELECT total, CASE WHEN number <= $7 AND bytes_before < $8 THEN body END
    FROM (SELECT count(*) AS total FROM matching) AS counted LEFT JOIN page ON true ORDER BY number";

const ABANDONED: &str = "SELECT body FROM aif_tasks
    WHERE state = 'working' AND written < now() - make_interval(secs => $1) LIMIT 100";

/// In portions, so that one statement stays within the time limit of a query.
const SWEEP: &str = "DELETE FROM aif_tasks WHERE id IN (
        SELECT id FROM (
            SELECT id, state, updated, sum(octet_length(body)) OVER (ORDER BY updated DESC) AS bytes FROM aif_tasks
        ) AS ranked WHERE updated < $1 OR (bytes > $2 AND state <> 'working') LIMIT 5000
    )";

pub struct Postgres {
    pool: PgPool,
    most_bytes: i64,
}

impl Postgres {
    pub fn new(pool: PgPool, most_bytes: i64) -> Self {
        Self { pool, most_bytes }
    }
}

#[async_trait]
impl TaskStore for Postgres {
    async fn get(&self, owner: &str, id: &str) -> Result<Option<Arc<Task>>, Fault> {
        let query = sqlx::query_scalar("SELECT body FROM aif_tasks WHERE owner = $1 AND id = $2");
        let body: Option<String> = promptly(query.bind(without_nul(owner)).bind(id).fetch_optional(&self.pool)).await?;
        body.as_deref().map(decode).transpose()
    }

    async fn save(&self, task: &Arc<Task>) -> Result<bool, Fault> {
        let query = sqlx::query(if task.revision == 0 { INSERT } else { REPLACE })
            .bind(&task.id)
            .bind(without_nul(&task.owner))
            .bind(&task.context_id)
            .bind(task.state.name())
            .bind(task.updated.as_microsecond())
            .bind(task.revision)
            .bind(serde_json::to_string(task).expect("a task has only strings as keys"));
        Ok(promptly(query.execute(&self.pool)).await?.rows_affected() == 1)
    }

    async fn list(&self, owner: &str, filter: &Filter) -> Result<Page, Fault> {
        let query = sqlx::query_as(LIST)
            .bind(without_nul(owner))
            .bind(&filter.context_id)
            .bind(filter.state)
            .bind(filter.since.map_or(i64::MIN, |since| since.as_microsecond()))
            .bind(filter.after.as_ref().map_or(i64::MAX, |after| after.updated.as_microsecond()))
            .bind(filter.after.as_ref().map_or("", |after| &after.id))
            .bind(filter.size as i64)
            .bind(PAGE_BYTES);
        let rows: Vec<(i64, Option<String>)> = promptly(query.fetch_all(&self.pool)).await?;
        let tasks: Vec<_> = rows.iter().map_while(|(_, body)| body.as_deref()).map(decode).collect::<Result<_, _>>()?;
        let has_more = !tasks.is_empty() && rows.len() > tasks.len();
        Ok(Page { tasks, has_more, total: rows.first().map_or(0, |(total, _)| *total as usize) })
    }

    async fn abandoned(&self, silence: Duration) -> Result<Vec<Arc<Task>>, Fault> {
        let query = sqlx::query_scalar(ABANDONED).bind(silence.as_secs_f64());
        let bodies: Vec<String> = promptly(query.fetch_all(&self.pool)).await?;
        Ok(bodies.iter().filter_map(|body| decode(body).ok()).collect())
    }

    async fn sweep(&self) -> Result<(), Fault> {
        let portion = || sqlx::query(SWEEP).bind(oldest_kept().as_microsecond()).bind(self.most_bytes);
        while promptly(portion().execute(&self.pool)).await?.rows_affected() > 0 {}
        Ok(())
    }
}

fn decode(body: &str) -> Result<Arc<Task>, Fault> {
    serde_json::from_str(body)
        .map_err(|_| Fault::new(FaultKind::Store, "The task was stored by another version of the agent."))
}
