//! What the watches have told so far, and the notices that are still to be delivered.

use async_trait::async_trait;
use jiff::{SignedDuration, Timestamp};

use crate::domain::Fault;

/// How long a claim holds, should its instance die. Each is longer than the work can take.
pub(super) const ROUND_CLAIM: SignedDuration = SignedDuration::from_mins(5);
pub(super) const PARCEL_CLAIM: SignedDuration = SignedDuration::from_mins(1);
/// Nothing is put off for this long, so what is due later still was written by a wrong clock.
pub(super) const FURTHEST_DUE: SignedDuration = SignedDuration::from_hours(1);

/// The right to look at SAP once.
pub struct Round {
    pub revision: i64,
    /// As the last round left it. Empty before the first.
    pub state: String,
}

/// A notice on its way into the outbox.
pub struct Letter {
    pub channel: String,
    pub body: String,
}

/// The right to deliver a notice once.
pub struct Parcel {
    pub number: i64,
    pub body: String,
    /// With this one.
    pub attempts: i32,
}

#[async_trait]
pub trait Ledger: Send + Sync {
    /// None unless a round is due, and no other instance has it.
    async fn claim_round(&self, now: Timestamp) -> Result<Option<Round>, Fault>;

    /// Stores the state with its letters, or neither. Does nothing if another instance has taken over meanwhile.
    async fn finish_round(&self, round: Round, letters: Vec<Letter>, next: Timestamp) -> Result<(), Fault>;

    /// The channel's oldest notice, if it is due. Later ones wait behind it.
    async fn claim_parcel(&self, channel: &str, now: Timestamp) -> Result<Option<Parcel>, Fault>;

    /// Puts it back until `retry`, or else removes it.
    async fn settle(&self, parcel: &Parcel, retry: Option<Timestamp>) -> Result<(), Fault>;
}
