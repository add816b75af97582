//! The ledger that several instances share. A claim is one `UPDATE` of one row, which only one of them wins.

use async_trait::async_trait;
use jiff::Timestamp;
use sqlx::PgPool;

use super::ledger::{FURTHEST_DUE, Ledger, Letter, PARCEL_CLAIM, Parcel, ROUND_CLAIM, Round};
use crate::{domain::Fault, store::promptly};

pub struct PostgresLedger(pub PgPool);

#[async_trait]
impl Ledger for PostgresLedger {
    async fn claim_round(&self, now: Timestamp) -> Result<Option<Round>, Fault> {
        let query = sqlx::query_as(
            "UPDATE aif_watch_rounds SET revision = revision + 1, due = $1 WHERE due <= $2 OR due > $3
             RETURNING revision, state",
        )
        .bind((now + ROUND_CLAIM).as_second())
        .bind(now.as_second())
        .bind((now + FURTHEST_DUE).as_second());
        Ok(promptly(query.fetch_optional(&self.0)).await?.map(|(revision, state)| Round { revision, state }))
    }

    async fn finish_round(&self, round: Round, letters: Vec<Letter>, next: Timestamp) -> Result<(), Fault> {
        let (channels, bodies): (Vec<_>, Vec<_>) = letters.into_iter().map(|it| (it.channel, it.body)).unzip();
        // What is swept here was for a channel that no instance has any more.
        let query = sqlx::query(
            "WITH finished AS (UPDATE aif_watch_rounds SET state = $1, due = $2 WHERE revision = $3 RETURNING 1),
                  swept AS (DELETE FROM aif_watch_outbox WHERE created < now() - interval '30 days')
             INSERT INTO aif_watch_outbox (channel, body)
             SELECT channel, body FROM finished, unnest($4::text[], $5::text[]) WITH ORDINALITY AS l (channel, body, place)
             ORDER BY place",
        )
        .bind(round.state)
        .bind(next.as_second())
        .bind(round.revision)
        .bind(channels)
        .bind(bodies);
        promptly(query.execute(&self.0)).await.map(drop)
    }

    async fn claim_parcel(&self, channel: &str, now: Timestamp) -> Result<Option<Parcel>, Fault> {
        let query = sqlx::query_as(
            "UPDATE aif_watch_outbox SET attempts = attempts + 1, due = $1
             WHERE (due <= $2 OR due > $3) AND number = (SELECT min(number) FROM aif_watch_outbox WHERE channel = $4)
             RETURNING number, body, attempts",
        )
        .bind((now + PARCEL_CLAIM).as_second())
        .bind(now.as_second())
        .bind((now + FURTHEST_DUE).as_second())
        .bind(channel);
        let row = promptly(query.fetch_optional(&self.0)).await?;
        Ok(row.map(|(number, body, attempts)| Parcel { number, body, attempts }))
    }

    async fn settle(&self, parcel: &Parcel, retry: Option<Timestamp>) -> Result<(), Fault> {
        let query = match retry {
            None => sqlx::query("DELETE FROM aif_watch_outbox WHERE number = $1").bind(parcel.number),
            Some(retry) => sqlx::query("UPDATE aif_watch_outbox SET due = $1 WHERE number = $2 AND attempts = $3")
                .bind(retry.as_second())
                .bind(parcel.number)
                .bind(parcel.attempts),
        };
        promptly(query.execute(&self.0)).await.map(drop)
    }
}
