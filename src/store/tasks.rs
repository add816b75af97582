//! A2A tasks. A store only keeps them: which change is allowed is for the engine to say.

mod memory;
mod postgres;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Store;
use crate::domain::Fault;

/// How long a task is kept after its last change of status.
const TASK_LIFE: Duration = Duration::from_hours(24);
const MEMORY_BYTES: usize = 24 << 20;
const DATABASE_BYTES: i64 = 1 << 30;

#[async_trait]
pub trait TaskStore: Send + Sync {
    /// Another owner's task looks like a missing one.
    async fn get(&self, owner: &str, id: &str) -> Result<Option<Arc<Task>>, Fault>;

    /// Adds revision 0, or replaces the revision just before this one. False if somebody else came first.
    async fn save(&self, task: &Arc<Task>) -> Result<bool, Fault>;

    async fn list(&self, owner: &str, filter: &Filter) -> Result<Page, Fault>;

    /// Working tasks that have not been saved for so long that their instance must be gone.
    async fn abandoned(&self, silence: Duration) -> Result<Vec<Arc<Task>>, Fault>;

    /// Deletes what is too old or too much.
    async fn sweep(&self) -> Result<(), Fault>;
}

/// Tasks live where the conversations do.
pub fn beside(store: &dyn Store) -> Box<dyn TaskStore> {
    match store.database() {
        Some(pool) => Box::new(postgres::Postgres::new(pool.clone(), DATABASE_BYTES)),
        None => Box::new(memory::Memory::new(MEMORY_BYTES)),
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub id: String,
    pub owner: String,
    pub context_id: String,
    /// Counts the saves.
    pub revision: i32,
    /// Counts the caller's messages.
    pub turn: u32,
    pub state: State,
    /// The time of the status, in whole microseconds.
    pub updated: Timestamp,
    /// While it is working.
    pub progress: Option<Note>,
    /// Once the turn has ended.
    pub reply: Option<Arc<Reply>>,
    /// The messages before the current status, oldest first.
    pub history: Vec<Arc<Said>>,
    pub webhooks: Vec<Webhook>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum State {
    Working,
    InputRequired,
    Completed,
    Failed,
    Canceled,
}

impl State {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_terminal(self) -> bool {
        !matches!(self, Self::Working | Self::InputRequired)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub text: String,
    pub position: Option<(usize, usize)>,
}

/// An answer, serialised once and then only copied.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// The answer object.
    pub json: Box<str>,
    /// Where its `message` stands in `json`, with the quotes.
    pub markdown: std::ops::Range<usize>,
    /// The proposal that the answer asks to approve.
    pub proposal_id: Option<String>,
    pub file: Option<File>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub media_type: String,
    pub base64: String,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Said {
    pub message_id: String,
    pub by_agent: bool,
    pub parts: Vec<Part>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Part {
    Text(String),
    /// JSON on one line.
    Data(String),
}

/// A push notification configuration. It holds secrets, so neither it nor a task is `Debug`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Webhook {
    pub id: String,
    pub url: url::Url,
    pub token: Option<String>,
    pub scheme: Option<String>,
    pub credentials: Option<String>,
    /// The version that it was set in, and that its receiver therefore speaks.
    pub version: Version,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Version {
    V0_3,
    V1_0,
}

/// Where a task stands in a list.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub updated: Timestamp,
    pub id: String,
}

#[derive(Default)]
pub struct Filter {
    pub context_id: Option<String>,
    /// A state's name.
    pub state: Option<&'static str>,
    /// Inclusive.
    pub since: Option<Timestamp>,
    /// The last task of the page before.
    pub after: Option<Place>,
    pub size: usize,
}

pub struct Page {
    /// Newest first.
    pub tasks: Vec<Arc<Task>>,
    pub has_more: bool,
    /// On all pages.
    pub total: usize,
}

impl Task {
    pub fn place(&self) -> Place {
        Place { updated: self.updated, id: self.id.clone() }
    }
}

fn oldest_kept() -> Timestamp {
    Timestamp::now() - TASK_LIFE
}
