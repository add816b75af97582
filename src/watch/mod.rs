//! Runs the watches and briefings: a door that asks the agent by the clock, and sends notices to channels.
//!
//! A `round` asks the agent (`look`), and lets three pure steps say what is news: `incident`, `sight` and
//! `schedule`. Its state and its notices are stored together, and `delivery` takes the notices from there.

mod channel;
mod delivery;
mod file;
mod format;
mod incident;
mod look;
mod notice;
mod round;
mod schedule;
mod sight;
mod wording;

use std::{sync::Arc, time::Duration};

pub use file::Settings;
use futures::{FutureExt, future::join_all};
use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use self::{notice::Notice, wording::Wording};
use crate::{
    agent::Agent,
    domain::{Fault, Language, Watch},
    store::watches::{self, Ledger, Letter, MemoryLedger, PostgresLedger, Round},
};

/// How often the ledger is asked whether a round or a delivery is due.
const TICK: Duration = Duration::from_secs(10);
/// After this long without the database, the channels are told that nothing is watched.
const DATABASE_PATIENCE: SignedDuration = SignedDuration::from_mins(5);

pub struct Watcher {
    agent: Arc<Agent>,
    settings: Settings,
    shared: Option<PostgresLedger>,
    /// The ledger where there is no database. Beside one, it holds the notices that say it is down.
    own: MemoryLedger,
    outage: Mutex<Option<Outage>>,
    stop: CancellationToken,
}

struct Outage {
    since: Timestamp,
    is_told: bool,
}

/// Runs until it is stopped or dropped.
pub struct Running {
    stop: CancellationToken,
    task: AbortOnDropHandle<()>,
}

impl Running {
    /// Gives up a look at SAP that is under way, and finishes the deliveries that are due.
    pub async fn stop(self) {
        self.stop.cancel();
        self.task.await.ok();
    }
}

impl Watcher {
    pub fn new(agent: Arc<Agent>, settings: Settings) -> Self {
        let shared = agent.store.database().cloned().map(PostgresLedger);
        Self {
            agent,
            settings,
            shared,
            own: MemoryLedger::default(),
            outage: Mutex::default(),
            stop: Default::default(),
        }
    }

    pub fn start(self) -> Running {
        Running { stop: self.stop.clone(), task: AbortOnDropHandle::new(tokio::spawn(self.run())) }
    }

    async fn run(self) {
        while !self.settings.channels.is_empty() && !self.stop.is_cancelled() {
            self.tick().await;
            self.stop.run_until_cancelled(tokio::time::sleep(TICK)).await;
        }
        if let count @ 1.. = self.own.waiting() {
            tracing::error!(count, "undelivered notices are lost, as no database holds them");
        }
    }

    /// Does what is due by the agent's clock: a round, then deliveries.
    pub async fn tick(&self) {
        let played = self.play_round().await;
        self.mind_database(played.err());
        let deliveries = self.settings.channels.iter().map(|channel| async move {
            delivery::deliver(&self.own, channel, &self.agent.clock).await;
            if let Some(shared) = &self.shared {
                delivery::deliver(shared, channel, &self.agent.clock).await;
            }
        });
        join_all(deliveries.collect_vec()).await;
    }

    async fn play_round(&self) -> Result<(), Fault> {
        let ledger = self.shared.as_ref().map_or(&self.own as &dyn Ledger, |shared| shared);
        let now = self.agent.clock.now();
        let Some(round) = ledger.claim_round(now).await? else { return Ok(()) };
        let watches = self.watches().await?;
        match self.stop.run_until_cancelled(round::play(&self.agent, &watches, &round.state, now).boxed()).await {
            Some((state, letters)) => {
                let next = schedule::next_round(now, self.settings.poll);
                ledger.finish_round(Round { state, ..round }, letters, next).await
            }
            // Another instance may take over at once.
            None => ledger.finish_round(round, Vec::new(), now).await,
        }
    }

    /// The same watch from two callers runs once.
    async fn watches(&self) -> Result<Vec<Watch>, Fault> {
        let saved = match self.agent.store.database() {
            Some(database) => watches::list(database, None).await?,
            None => Vec::new(),
        };
        let runnable = saved.into_iter().filter_map(|saved| {
            let watch = saved.watch.filter(|watch| self.agent.watches.channels.contains(&watch.channel));
            if watch.is_none() {
                tracing::warn!(id = saved.id, "a watch is not run: its channel is gone, or a newer version saved it");
            }
            watch
        });
        Ok(self.settings.standing.iter().cloned().chain(runnable).unique().collect())
    }

    /// Without the database no round is played, and that silence must not pass for "all is well".
    fn mind_database(&self, fault: Option<Fault>) {
        let (now, mut outage) = (self.agent.clock.now(), self.outage.lock());
        let Some(fault) = fault else {
            if outage.take().is_some_and(|outage| outage.is_told) {
                self.tell_all(now, |wording| wording.resumed());
            }
            return;
        };
        tracing::warn!("the watches could not run: {fault}");
        let outage = outage.get_or_insert(Outage { since: now, is_told: false });
        if !outage.is_told && now.duration_since(outage.since) >= DATABASE_PATIENCE {
            outage.is_told = true;
            self.tell_all(now, |wording| wording.paused(outage.since, &fault));
        }
    }

    fn tell_all(&self, now: Timestamp, word: impl Fn(&Wording) -> Notice) {
        for channel in &self.settings.channels {
            let first = self.settings.standing.iter().find(|watch| watch.channel == channel.name);
            let wording =
                Wording::new(first.map_or(Language::default(), |watch| watch.language), &self.agent.zone, now);
            self.own.post(letter(&channel.name, &word(&wording)));
        }
    }
}

fn letter(channel: &str, notice: &Notice) -> Letter {
    Letter {
        channel: channel.to_owned(),
        body: serde_json::to_string(notice).expect("a notice has only strings as keys"),
    }
}
