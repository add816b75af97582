//! Keeps a wrong password from locking the SAP user.
//!
//! Any request with the password may turn out to be a refused logon. So no more of them are in
//! flight than refusals are left.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::{sync::Notify, time::Instant};

use crate::domain::{Fault, FaultKind};

const MOST_REFUSALS: usize = 2;
/// SAP keeps counting refusals until a logon succeeds, so each further one pauses for longer.
const PAUSE_MINUTES: [u64; 4] = [15, 60, 4 * 60, 16 * 60];
/// For what locks no user: a refused token, or a logon page, which also comes while SAP starts.
const BRIEF_PAUSE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Guard {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    /// Requests with the password.
    in_flight: usize,
    refusals: usize,
    pause: Option<(Instant, Fault)>,
}

impl State {
    fn running_pause(&self) -> Option<Fault> {
        self.pause.as_ref().filter(|(until, _)| Instant::now() < *until).map(|(_, fault)| fault.clone())
    }

    fn room(&self) -> usize {
        MOST_REFUSALS.saturating_sub(self.refusals).max(1).saturating_sub(self.in_flight)
    }
}

impl Guard {
    /// Waits until a request may be sent. During a pause it fails at once.
    pub async fn admit(&self, with_password: bool) -> Result<Attempt<'_>, Fault> {
        loop {
            let changed = self.changed.notified();
            {
                let mut state = self.state.lock();
                if let Some(fault) = state.running_pause() {
                    return Err(fault);
                }
                if !with_password || state.room() > 0 {
                    state.in_flight += usize::from(with_password);
                    return Ok(Attempt { guard: self, with_password });
                }
            }
            changed.await;
        }
    }

    /// How many requests with the password would be admitted now.
    pub fn room(&self) -> usize {
        self.state.lock().room()
    }

    /// For a new password.
    pub fn start_over(&self) {
        let mut state = self.state.lock();
        *state = State { in_flight: state.in_flight, ..State::default() };
    }
}

/// One request in flight.
pub struct Attempt<'a> {
    guard: &'a Guard,
    with_password: bool,
}

impl Attempt<'_> {
    pub fn accepted(self) {
        if self.with_password {
            self.guard.state.lock().refusals = 0;
        }
    }

    pub fn refused(self) -> Fault {
        let mut state = self.guard.state.lock();
        if let Some(fault) = state.running_pause().filter(|_| state.refusals >= MOST_REFUSALS) {
            return fault;
        }
        state.refusals += 1;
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

    pub fn pause_briefly(self, fault: Fault) -> Fault {
        let (mut state, until) = (self.guard.state.lock(), Instant::now() + BRIEF_PAUSE);
        if state.pause.as_ref().is_none_or(|(earlier, _)| *earlier < until) {
            state.pause = Some((until, fault.clone()));
        }
        fault
    }
}

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        if self.with_password {
            self.guard.state.lock().in_flight -= 1;
        }
        self.guard.changed.notify_waiters();
    }
}

pub fn logon_page() -> Fault {
    let detail = "SAP sent a logon page instead of data. Check the logon, and that the service accepts it \
                  without a form or SAML.";
    Fault::new(FaultKind::Logon, detail)
}

pub fn token_refusal() -> Fault {
    let detail =
        "SAP refused the logon. Check that it trusts the token or certificate, and knows its user in this client.";
    Fault::new(FaultKind::Logon, detail)
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;
    use tokio::time::{advance, sleep};

    use super::*;

    async fn refusals_of_twenty(guard: &Guard) -> usize {
        let attempt = |_| async {
            let attempt = guard.admit(true).await.ok()?;
            sleep(Duration::from_millis(25)).await;
            Some(attempt.refused())
        };
        join_all((0..20).map(attempt)).await.into_iter().flatten().count()
    }

    #[tokio::test(start_paused = true)]
    async fn two_refusals_then_one_after_each_longer_pause() {
        let guard = Guard::default();
        guard.admit(true).await.unwrap().accepted();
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
        guard.admit(true).await.unwrap().pause_briefly(logon_page());
        assert!(guard.admit(false).await.is_err());
        advance(BRIEF_PAUSE).await;
        assert!(guard.admit(true).await.is_ok());
    }
}
