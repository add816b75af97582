//! The ledger of a single instance, which a restart empties.

use async_trait::async_trait;
use jiff::Timestamp;
use parking_lot::Mutex;

use super::ledger::{FURTHEST_DUE, Ledger, Letter, PARCEL_CLAIM, Parcel, ROUND_CLAIM, Round};
use crate::domain::Fault;

/// Past this, the oldest notice is dropped.
const MOST_WAITING: usize = 2000;

#[derive(Default)]
pub struct MemoryLedger(Mutex<Held>);

#[derive(Default)]
struct Held {
    due: Timestamp,
    state: String,
    outbox: Vec<Waiting>,
    last_number: i64,
}

struct Waiting {
    number: i64,
    letter: Letter,
    attempts: i32,
    due: Timestamp,
}

impl MemoryLedger {
    pub fn post(&self, letter: Letter) {
        let held = &mut *self.0.lock();
        if held.outbox.len() == MOST_WAITING {
            let channel = held.outbox.remove(0).letter.channel;
            tracing::error!(channel, "a notice was dropped, as {MOST_WAITING} are waiting");
        }
        held.last_number += 1;
        held.outbox.push(Waiting { number: held.last_number, letter, attempts: 0, due: Timestamp::default() });
    }

    pub fn waiting(&self) -> usize {
        self.0.lock().outbox.len()
    }
}

fn is_due(due: Timestamp, now: Timestamp) -> bool {
    due <= now || due > now + FURTHEST_DUE
}

#[async_trait]
impl Ledger for MemoryLedger {
    async fn claim_round(&self, now: Timestamp) -> Result<Option<Round>, Fault> {
        let mut held = self.0.lock();
        Ok(is_due(held.due, now).then(|| {
            held.due = now + ROUND_CLAIM;
            Round { revision: 0, state: held.state.clone() }
        }))
    }

    async fn finish_round(&self, round: Round, letters: Vec<Letter>, next: Timestamp) -> Result<(), Fault> {
        letters.into_iter().for_each(|letter| self.post(letter));
        let held = &mut *self.0.lock();
        (held.state, held.due) = (round.state, next);
        Ok(())
    }

    async fn claim_parcel(&self, channel: &str, now: Timestamp) -> Result<Option<Parcel>, Fault> {
        let mut held = self.0.lock();
        let oldest = held.outbox.iter_mut().find(|waiting| waiting.letter.channel == channel);
        Ok(oldest.filter(|waiting| is_due(waiting.due, now)).map(|waiting| {
            (waiting.due, waiting.attempts) = (now + PARCEL_CLAIM, waiting.attempts + 1);
            Parcel { number: waiting.number, body: waiting.letter.body.clone(), attempts: waiting.attempts }
        }))
    }

    async fn settle(&self, parcel: &Parcel, retry: Option<Timestamp>) -> Result<(), Fault> {
        let outbox = &mut self.0.lock().outbox;
        match (outbox.iter().position(|waiting| waiting.number == parcel.number), retry) {
            (Some(at), Some(retry)) => outbox[at].due = retry,
            (Some(at), None) => drop(outbox.remove(at)),
            (None, _) => {}
        }
        Ok(())
    }
}
