//! A value that is fetched once, shared, and renewed when it runs out.

use std::time::Duration;

use parking_lot::RwLock;
use tokio::{sync::Mutex, time::Instant};

use crate::domain::{Fault, FaultKind};

/// How long a failed fetch stands, so that those who waited for it do not each try again.
const FAULT_STANDS: Duration = Duration::from_secs(1);
/// How long a value stands in after its renewal failed.
const STAND_IN: Duration = Duration::from_secs(10);

pub struct Lease<T> {
    pub value: T,
    pub renew_after: Duration,
    /// Until then the value stands in when its source is unavailable.
    pub valid_for: Duration,
}

impl<T> Lease<T> {
    /// For a value that does not change.
    pub fn lasting(value: T) -> Self {
        let day = Duration::from_secs(24 * 60 * 60);
        Self { value, renew_after: day, valid_for: day }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Lease<U> {
        Lease { value: change(self.value), renew_after: self.renew_after, valid_for: self.valid_for }
    }
}

/// A caller that is dropped while it fetches hands the job to the next one.
pub struct Leased<T> {
    held: RwLock<Option<Held<T>>>,
    renewing: Mutex<()>,
}

struct Held<T> {
    result: Result<T, Fault>,
    renew_at: Instant,
    valid_until: Instant,
}

impl<T> Default for Leased<T> {
    fn default() -> Self {
        Self { held: RwLock::new(None), renewing: Mutex::new(()) }
    }
}

impl<T: Clone> Leased<T> {
    pub async fn get<F>(&self, fetch: impl FnOnce() -> F) -> Result<T, Fault>
    where
        F: Future<Output = Result<Lease<T>, Fault>>,
    {
        if let Some(result) = self.fresh() {
            return result;
        }
        let _renewing = self.renewing.lock().await;
        if let Some(result) = self.fresh() {
            return result;
        }
        // Boxed, so that the common path above does not carry the fetch's state.
        let fetched = Box::pin(fetch()).await;
        let (mut held, now) = (self.held.write(), Instant::now());
        let renewed = match (fetched, held.take()) {
            (Ok(Lease { value, renew_after, valid_for }), _) => {
                Held { result: Ok(value), renew_at: now + renew_after, valid_until: now + valid_for }
            }
            (Err(fault), Some(old)) if fault.kind == FaultKind::Unavailable && now < old.valid_until => {
                Held { renew_at: old.valid_until.min(now + STAND_IN), ..old }
            }
            (Err(fault), _) => Held { result: Err(fault), renew_at: now + FAULT_STANDS, valid_until: now },
        };
        held.insert(renewed).result.clone()
    }

    /// For a value that was refused before its time.
    pub fn forget(&self) {
        *self.held.write() = None;
    }

    fn fresh(&self) -> Option<Result<T, Fault>> {
        self.held.read().as_ref().filter(|held| Instant::now() < held.renew_at).map(|held| held.result.clone())
    }
}

#[cfg(test)]
mod tests {
    use std::future::{pending, ready};

    use tokio::time::{advance, timeout};

    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    async fn get(leased: &Leased<u8>, fetched: Result<u8, FaultKind>) -> Result<u8, FaultKind> {
        let lease = |value| Lease { value, renew_after: MINUTE, valid_for: 2 * MINUTE };
        leased.get(|| ready(fetched.map(lease).map_err(|kind| Fault::new(kind, "")))).await.map_err(|fault| fault.kind)
    }

    #[tokio::test(start_paused = true)]
    async fn a_value_stands_in_through_an_outage_until_it_expires() {
        let leased = Leased::default();
        assert_eq!(get(&leased, Ok(1)).await, Ok(1));
        assert_eq!(get(&leased, Ok(2)).await, Ok(1));
        advance(MINUTE).await;
        assert_eq!(get(&leased, Err(FaultKind::Unavailable)).await, Ok(1));
        advance(MINUTE).await;
        assert_eq!(get(&leased, Err(FaultKind::Unavailable)).await, Err(FaultKind::Unavailable));
        advance(FAULT_STANDS).await;
        assert_eq!(get(&leased, Ok(3)).await, Ok(3));
    }

    #[tokio::test(start_paused = true)]
    async fn a_dropped_fetch_blocks_nobody() {
        let leased = Leased::default();
        assert!(timeout(MINUTE, leased.get(pending)).await.is_err());
        assert_eq!(get(&leased, Ok(1)).await, Ok(1));
    }
}
