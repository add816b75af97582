//! Following a task to the end of its turn, wherever it runs.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::sync::broadcast;

use super::Engine;
use crate::{
    a2a::error::Error,
    store::tasks::{State, Task},
};

/// How often the store is asked for what other instances did.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
const MOST_FAILED_POLLS: u32 = 3;
/// A follower that falls further behind skips progress. The end comes last, so it is never skipped.
const BACKLOG: usize = 64;

/// The tasks that somebody on this instance follows.
#[derive(Default)]
pub struct Hub(Mutex<HashMap<String, Channel>>);

struct Channel {
    sender: broadcast::Sender<Arc<Task>>,
    followers: usize,
}

impl Hub {
    pub fn publish(&self, task: &Arc<Task>) {
        if let Some(channel) = self.0.lock().get(&task.id) {
            channel.sender.send(task.clone()).ok();
        }
    }
}

pub struct Follower {
    engine: Arc<Engine>,
    updates: broadcast::Receiver<Arc<Task>>,
    /// As last seen.
    pub task: Arc<Task>,
}

impl Engine {
    pub fn follow(self: &Arc<Self>, task: Arc<Task>) -> Follower {
        let mut channels = self.hub.0.lock();
        let open = || Channel { sender: broadcast::Sender::new(BACKLOG), followers: 0 };
        let channel = channels.entry(task.id.clone()).or_insert_with(open);
        channel.followers += 1;
        Follower { engine: self.clone(), updates: channel.sender.subscribe(), task }
    }
}

impl Follower {
    pub fn has_ended(&self) -> bool {
        self.task.state != State::Working
    }

    /// Waits until `task` has a newer status. Safe to cancel.
    pub async fn advance(&mut self) -> Result<(), Error> {
        let mut failed_polls = 0;
        loop {
            let seen = tokio::select! {
                biased;
                task = receive(&mut self.updates) => task,
                () = self.engine.drained.cancelled() => {
                    return Err(Error::Unavailable("This instance is shutting down. Subscribe again.".to_owned()));
                }
                () = tokio::time::sleep(POLL_INTERVAL) => match self.engine.get(&self.task.owner, &self.task.id).await {
                    Ok(task) => task,
                    Err(Error::Unavailable(_)) if failed_polls + 1 < MOST_FAILED_POLLS => {
                        failed_polls += 1;
                        continue;
                    }
                    Err(error) => return Err(error),
                },
            };
            if order(&seen) > order(&self.task) {
                self.task = seen;
                return Ok(());
            }
        }
    }

    /// Waits until this instance ends the turn, without asking the store.
    pub async fn ended_here(&mut self) -> Arc<Task> {
        loop {
            let task = receive(&mut self.updates).await;
            if task.state != State::Working && task.turn >= self.task.turn {
                return task;
            }
        }
    }
}

/// The store may be behind what was heard here, and an end counts for more than any progress.
fn order(task: &Task) -> impl Ord {
    (task.turn, task.state != State::Working, task.updated)
}

/// The hub keeps the channel open while it has followers, so the only error is to have fallen behind.
async fn receive(updates: &mut broadcast::Receiver<Arc<Task>>) -> Arc<Task> {
    loop {
        if let Ok(task) = updates.recv().await {
            return task;
        }
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        let mut channels = self.engine.hub.0.lock();
        if let Some(channel) = channels.get_mut(&self.task.id) {
            channel.followers -= 1;
            if channel.followers == 0 {
                channels.remove(&self.task.id);
            }
        }
    }
}
