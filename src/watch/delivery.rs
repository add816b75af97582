//! Takes notices from the outbox to their channel, in order, and tries again with back-off.

use jiff::{SignedDuration, Timestamp};

use super::{
    channel::{Channel, Undelivered},
    notice::Notice,
};
use crate::{agent::Clock, domain::Fault, store::watches::Ledger};

const FIRST_PAUSE: SignedDuration = SignedDuration::from_secs(15);
const LONGEST_PAUSE: SignedDuration = SignedDuration::from_mins(15);
/// A notice is tried for this long: enough for a channel that breaks on a Friday evening.
const LIFE: SignedDuration = SignedDuration::from_hours(72);
/// One that the channel rejects is tried this often, as it holds up those behind it.
const MOST_REJECTIONS: i32 = 6;
/// So that a backlog does not keep the next round waiting.
const MOST_IN_A_ROW: usize = 10;

pub async fn deliver(ledger: &dyn Ledger, channel: &Channel, clock: &Clock) {
    for _ in 0..MOST_IN_A_ROW {
        match deliver_oldest(ledger, channel, clock).await {
            Ok(true) => {}
            Ok(false) => return,
            Err(fault) => return tracing::warn!(channel = channel.name, "the outbox could not be used: {fault}"),
        }
    }
}

/// Whether the way is free for the next.
async fn deliver_oldest(ledger: &dyn Ledger, channel: &Channel, clock: &Clock) -> Result<bool, Fault> {
    let Some(parcel) = ledger.claim_parcel(&channel.name, clock.now()).await? else { return Ok(false) };
    let (name, attempts) = (channel.name.as_str(), parcel.attempts);
    let (made, sent) = match serde_json::from_str::<Notice>(&parcel.body) {
        Ok(notice) => (notice.time, channel.send(&notice).await),
        Err(_) => (clock.now(), Err(Undelivered { why: "Another version wrote it.".into(), is_rejected: true })),
    };
    let retry = sent.as_ref().err().and_then(|failure| next_attempt(failure, attempts, made, clock.now()));
    match (sent, retry) {
        (Ok(()), _) => tracing::info!(channel = name, attempts, "a notice was delivered"),
        (Err(it), Some(_)) => tracing::warn!(channel = name, attempts, "a notice will be tried again: {}", it.why),
        (Err(it), None) => tracing::error!(channel = name, attempts, "a notice was given up: {}", it.why),
    }
    ledger.settle(&parcel, retry).await?;
    Ok(retry.is_none())
}

fn next_attempt(failure: &Undelivered, attempts: i32, made: Timestamp, now: Timestamp) -> Option<Timestamp> {
    let is_hopeless = failure.is_rejected && attempts >= MOST_REJECTIONS || now.duration_since(made) >= LIFE;
    (!is_hopeless).then(|| now + (FIRST_PAUSE * (1 << (attempts - 1).clamp(0, 10))).min(LONGEST_PAUSE))
}
