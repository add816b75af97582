//! An issuer's signing keys. They are fetched again now and then, and kept while the issuer is down.

use std::{collections::HashMap, time::Duration};

use jsonwebtoken::DecodingKey;
use parking_lot::RwLock;
use tokio::{sync::Mutex, time::Instant};

use super::Denial;
use crate::domain::Fault;

const REFRESH_INTERVAL: Duration = Duration::from_mins(10);
/// Anybody can make up key ids, so they cause one fetch in this time at most.
const UNKNOWN_KEY_PAUSE: Duration = Duration::from_mins(1);
/// Between fetches while there is no key at all.
const FIRST_KEYS_PAUSE: Duration = Duration::from_secs(3);

pub type KeysById = HashMap<String, DecodingKey>;

#[derive(Default)]
pub struct Keys {
    known: RwLock<KeysById>,
    /// Held during a fetch, so that all who need it share one.
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    failed: Option<Instant>,
    asked_for_unknown: Option<Instant>,
}

impl Keys {
    pub fn is_empty(&self) -> bool {
        self.known.read().is_empty()
    }

    /// `fetch` is awaited only if it is needed and due.
    pub async fn get(
        &self,
        id: &str,
        fetch: impl Future<Output = Result<KeysById, Fault>>,
    ) -> Result<DecodingKey, Denial> {
        let find = || self.known.read().get(id).cloned();
        if let Some(key) = find() {
            return Ok(key);
        }
        let mut history = self.history.lock().await;
        let has_passed = |since: Option<Instant>, pause| since.is_none_or(|since| since.elapsed() >= pause);
        if self.is_empty() {
            if has_passed(history.failed, FIRST_KEYS_PAUSE) {
                self.replace(&mut history, fetch).await;
            }
        } else if find().is_none() && has_passed(history.asked_for_unknown, UNKNOWN_KEY_PAUSE) {
            history.asked_for_unknown = Some(Instant::now());
            self.replace(&mut history, fetch).await;
        }
        find().ok_or(match history.failed {
            Some(_) => Denial::KeysUnreachable,
            None => Denial::BadToken("The token is signed with a key that the issuer does not list."),
        })
    }

    /// Returns how long the next refresh can wait.
    pub async fn refresh(&self, fetch: impl Future<Output = Result<KeysById, Fault>>) -> Duration {
        let mut history = self.history.lock().await;
        self.replace(&mut history, fetch).await;
        match history.failed {
            None => REFRESH_INTERVAL,
            Some(_) if self.is_empty() => FIRST_KEYS_PAUSE,
            Some(_) => UNKNOWN_KEY_PAUSE,
        }
    }

    async fn replace(&self, history: &mut History, fetch: impl Future<Output = Result<KeysById, Fault>>) {
        // A fetch that is dropped with its request counts as failed.
        history.failed = Some(Instant::now());
        match fetch.await {
            Ok(keys) => (*self.known.write(), history.failed) = (keys, None),
            Err(fault) => {
                tracing::warn!("the signing keys were not fetched: {fault}");
                history.failed = Some(Instant::now());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::FaultKind;

    async fn listing(id: &str) -> Result<KeysById, Fault> {
        Ok([(id.to_owned(), DecodingKey::from_rsa_der(b"key"))].into())
    }

    async fn down() -> Result<KeysById, Fault> {
        Err(Fault::new(FaultKind::Unavailable, "down"))
    }

    #[tokio::test(start_paused = true)]
    async fn an_unknown_id_is_looked_up_once_a_minute() {
        let keys = Keys::default();
        keys.refresh(listing("a")).await;
        assert!(keys.get("b", listing("b")).await.is_ok());
        assert!(matches!(keys.get("c", listing("c")).await, Err(Denial::BadToken(_))));
        tokio::time::advance(UNKNOWN_KEY_PAUSE).await;
        assert!(keys.get("c", listing("c")).await.is_ok());
        assert!(keys.get("b", listing("b")).await.is_err(), "a withdrawn key is gone");
    }

    #[tokio::test(start_paused = true)]
    async fn known_keys_outlast_an_outage() {
        let keys = Keys::default();
        keys.refresh(listing("a")).await;
        assert_eq!(keys.refresh(down()).await, UNKNOWN_KEY_PAUSE);
        assert!(keys.get("a", down()).await.is_ok());
        assert_eq!(keys.get("b", down()).await.err(), Some(Denial::KeysUnreachable));
    }

    #[tokio::test(start_paused = true)]
    async fn the_first_keys_are_soon_tried_again() {
        let keys = Keys::default();
        assert_eq!(keys.get("a", down()).await.err(), Some(Denial::KeysUnreachable));
        assert_eq!(keys.get("a", listing("a")).await.err(), Some(Denial::KeysUnreachable));
        tokio::time::advance(FIRST_KEYS_PAUSE).await;
        assert!(keys.get("a", listing("a")).await.is_ok());
    }
}
