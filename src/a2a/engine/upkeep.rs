//! What happens between requests: expiry, tasks whose instance died, and the shutdown.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use tokio::time::{sleep, timeout};

use super::Engine;
use crate::{a2a::error::Error, store::tasks::State};

const ROUND: Duration = Duration::from_secs(2);
const ROUNDS_PER_SWEEP: u32 = 30;
/// A running task is saved every second. After this long without a save, its instance counts as dead.
const SILENCE: Duration = Duration::from_secs(10);
/// Together within the 60 seconds that BTP grants after SIGTERM.
const WAIT_FOR_TURNS: Duration = Duration::from_secs(46);
const WAIT_FOR_LAST_WORDS: Duration = Duration::from_secs(4);

pub async fn forever(engine: Weak<Engine>) {
    // After an outage of the database all tasks look silent, so their instances get time to save again.
    let mut reachable_for = SILENCE;
    for round in (0..ROUNDS_PER_SWEEP).cycle() {
        sleep(ROUND).await;
        let Some(engine) = engine.upgrade() else { return };
        let outcome = engine.keep_up(round == 0, reachable_for >= SILENCE).await;
        reachable_for = if outcome.is_ok() { reachable_for + ROUND } else { Duration::ZERO };
    }
}

impl Engine {
    async fn keep_up(self: &Arc<Self>, sweep: bool, end_abandoned: bool) -> Result<(), Error> {
        let abandoned = self.tasks.abandoned(SILENCE).await?;
        for task in abandoned.into_iter().filter(|_| end_abandoned) {
            let ending = self.notice(&task, State::Failed, "a2a-stopped").await;
            self.end_turn(task, &ending).await?;
        }
        if sweep {
            self.tasks.sweep().await?;
        }
        Ok(())
    }

    pub async fn drain(&self) {
        self.running.close();
        self.work.close();
        if timeout(WAIT_FOR_TURNS, self.work.wait()).await.is_err() {
            self.out_of_time.cancel();
            timeout(WAIT_FOR_LAST_WORDS, self.work.wait()).await.ok();
        }
        self.drained.cancel();
    }
}
