//! Keeps a wrong password from locking the SAP user.
//!
//! Any request may turn out to be a refused logon. So, unless SAP has just shown that it holds a
//! session, no more requests are in flight than refusals are left.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::{sync::Notify, time::Instant};

use crate::domain::{Fault, FaultKind};

const MOST_REFUSALS: usize = 2;
/// SAP keeps counting refusals until a logon succeeds, so each further one pauses for longer.
const PAUSE_MINUTES: [u64; 4] = [15, 60, 4 * 60, 16 * 60];
/// A logon page also comes while SAP starts, so it must not pause for long.
const LOGON_PAGE_PAUSE: Duration = Duration::from_secs(5);
const TRUSTED_FOR: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Guard {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    in_flight: usize,
    refusals: usize,
    pause: Option<(Instant, Fault)>,
    trusted_until: Option<Instant>,
}

impl State {
    fn room(&self) -> usize {
        if self.trusted_until.is_some_and(|until| Instant::now() < until) {
            return usize::MAX;
        }
        MOST_REFUSALS.saturating_sub(self.refusals).max(1).saturating_sub(self.in_flight)
    }
}

impl Guard {
    /// Waits until a request may be sent. During a pause it fails at once.
    pub async fn admit(&self) -> Result<Attempt<'_>, Fault> {
        loop {
            let changed = self.changed.notified();
            {
                let mut state = self.state.lock();
                if let Some((_, fault)) = state.pause.as_ref().filter(|(until, _)| Instant::now() < *until) {
                    return Err(fault.clone());
                }
                if state.room() > 0 {
                    state.in_flight += 1;
                    return Ok(Attempt(self));
                }
            }
            changed.await;
        }
    }

    /// How many requests would be admitted now.
    pub fn room(&self) -> usize {
        self.state.lock().room()
    }

    pub fn doubt_if_idle(&self) {
        let mut state = self.state.lock();
        if state.in_flight == 0 {
            state.trusted_until = None;
        }
    }

    /// For a new password.
    pub fn start_over(&self) {
        let mut state = self.state.lock();
        *state = State { in_flight: state.in_flight, ..State::default() };
    }
}

/// One request in flight.
pub struct Attempt<'a>(&'a Guard);

impl Attempt<'_> {
    /// `lasting` says that the next requests will not have their password checked.
    pub fn accepted(self, lasting: bool) {
        let mut state = self.0.state.lock();
        state.refusals = 0;
        state.trusted_until = lasting.then(|| Instant::now() + TRUSTED_FOR);
    }

    pub fn refused(self) -> Fault {
        let mut state = self.0.state.lock();
        state.refusals += 1;
        state.trusted_until = None;
        let remedy = "Check the user, its password and the client, and that the user is not locked.";
        let Some(beyond) = state.refusals.checked_sub(MOST_REFUSALS) else {
            return Fault::new(FaultKind::Logon, format!("SAP refused the logon. {remedy}"));
        };
        let minutes = PAUSE_MINUTES[beyond.min(PAUSE_MINUTES.len() - 1)];
        let detail = format!(
            "SAP refused the logon again. So as not to lock the user, the agent makes no attempt for {minutes} \
             minutes, or until the password changes or the agent restarts. {remedy}"
        );
        let fault = Fault::new(FaultKind::Logon, detail);
        state.pause = Some((Instant::now() + Duration::from_secs(60 * minutes), fault.clone()));
        fault
    }

    pub fn got_logon_page(self) -> Fault {
        let detail = "SAP sent a logon page instead of data. Check the logon, and that the service accepts it \
                      without a form or SAML.";
        let (fault, until) = (Fault::new(FaultKind::Logon, detail), Instant::now() + LOGON_PAGE_PAUSE);
        let mut state = self.0.state.lock();
        state.trusted_until = None;
        if state.pause.as_ref().is_none_or(|(earlier, _)| *earlier < until) {
            state.pause = Some((until, fault.clone()));
        }
        fault
    }
}

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        self.0.state.lock().in_flight -= 1;
        self.0.changed.notify_waiters();
    }
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;
    use tokio::time::{advance, sleep};

    use super::*;

    async fn refusals_of_twenty(guard: &Guard) -> usize {
        let attempt = |_| async {
            let attempt = guard.admit().await.ok()?;
            sleep(Duration::from_millis(25)).await;
            Some(attempt.refused())
        };
        join_all((0..20).map(attempt)).await.into_iter().flatten().count()
    }

    #[tokio::test(start_paused = true)]
    async fn two_refusals_then_one_after_each_longer_pause() {
        let guard = Guard::default();
        guard.admit().await.unwrap().accepted(true);
        advance(TRUSTED_FOR).await;
        assert_eq!(refusals_of_twenty(&guard).await, 2);
        for (minutes, refusals) in [(14, 0), (1, 1), (59, 0), (1, 1)] {
            advance(Duration::from_secs(60 * minutes)).await;
            assert_eq!(refusals_of_twenty(&guard).await, refusals);
        }
        guard.start_over();
        assert_eq!(refusals_of_twenty(&guard).await, 2);
    }

    #[tokio::test(start_paused = true)]
    async fn a_logon_page_pauses_briefly() {
        let guard = Guard::default();
        guard.admit().await.unwrap().got_logon_page();
        assert!(guard.admit().await.is_err());
        advance(LOGON_PAGE_PAUSE).await;
        assert!(guard.admit().await.is_ok());
    }
}
