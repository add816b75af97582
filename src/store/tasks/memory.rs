//! Tasks in this process, bounded in bytes.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::Duration,
};

use async_trait::async_trait;
use parking_lot::Mutex;

use super::{Filter, Page, Part, Place, State, Task, TaskStore, Webhook, oldest_kept};
use crate::domain::Fault;

/// What an entry costs beyond its texts: structs, ids and index nodes.
const OVERHEAD: usize = 700;

pub struct Memory {
    most_bytes: usize,
    shelves: Mutex<Shelves>,
}

#[derive(Default)]
struct Shelves {
    by_owner: HashMap<String, Shelf>,
    bytes: usize,
}

#[derive(Default)]
struct Shelf {
    by_id: foldhash::HashMap<String, Arc<Task>>,
    by_age: BTreeMap<Place, Arc<Task>>,
    bytes: usize,
}

impl Memory {
    pub fn new(most_bytes: usize) -> Self {
        Self { most_bytes, shelves: Mutex::default() }
    }
}

#[async_trait]
impl TaskStore for Memory {
    async fn get(&self, owner: &str, id: &str) -> Result<Option<Arc<Task>>, Fault> {
        Ok(self.shelves.lock().by_owner.get(owner).and_then(|shelf| shelf.by_id.get(id)).cloned())
    }

    async fn save(&self, task: &Arc<Task>) -> Result<bool, Fault> {
        let mut shelves = self.shelves.lock();
        let saved = shelves.put(task);
        if shelves.bytes > self.most_bytes {
            // A little more than is needed, as the search for the fullest shelf visits them all.
            let evicted = shelves.evict(self.most_bytes - self.most_bytes / 200, &task.id);
            drop(shelves);
            drop(evicted);
        }
        Ok(saved)
    }

    async fn list(&self, owner: &str, filter: &Filter) -> Result<Page, Fault> {
        let shelves = self.shelves.lock();
        let newest_first = shelves.by_owner.get(owner).into_iter().flat_map(|shelf| shelf.by_age.iter().rev());
        let matching = newest_first.filter(|(_, task)| {
            filter.context_id.as_ref().is_none_or(|id| *id == task.context_id)
                && filter.state.is_none_or(|state| state == task.state.name())
                && filter.since.is_none_or(|since| since <= task.updated)
        });
        let total = matching.clone().count();
        let mut rest = matching.filter(|(place, _)| filter.after.as_ref().is_none_or(|after| *place < after));
        let tasks = rest.by_ref().take(filter.size).map(|(_, task)| task.clone()).collect();
        Ok(Page { tasks, has_more: rest.next().is_some(), total })
    }

    /// These tasks end with the process that runs them.
    async fn abandoned(&self, _silence: Duration) -> Result<Vec<Arc<Task>>, Fault> {
        Ok(Vec::new())
    }

    async fn sweep(&self) -> Result<(), Fault> {
        let (mut shelves, oldest_kept) = (self.shelves.lock(), oldest_kept());
        shelves.by_owner.retain(|_, shelf| {
            while let Some(task) = shelf.by_age.values().next().filter(|task| task.updated < oldest_kept).cloned() {
                shelf.remove(&task.id);
            }
            !shelf.by_id.is_empty()
        });
        shelves.bytes = shelves.by_owner.values().map(|shelf| shelf.bytes).sum();
        Ok(())
    }
}

impl Shelves {
    fn put(&mut self, task: &Arc<Task>) -> bool {
        let shelf = self.by_owner.entry(task.owner.clone()).or_default();
        if shelf.by_id.get(&task.id).map_or(0, |stored| stored.revision + 1) != task.revision {
            return false;
        }
        self.bytes -= shelf.bytes;
        shelf.remove(&task.id);
        shelf.bytes += weight(task);
        shelf.by_id.insert(task.id.clone(), task.clone());
        shelf.by_age.insert(task.place(), task.clone());
        self.bytes += shelf.bytes;
        true
    }

    /// Takes from whoever holds most, so that a busy caller does not push out a quiet one's tasks.
    fn evict(&mut self, target: usize, spared_id: &str) -> Vec<Arc<Task>> {
        let mut evicted = Vec::new();
        let mut fullest_first: Vec<_> = self.by_owner.values_mut().collect();
        fullest_first.sort_unstable_by_key(|shelf| std::cmp::Reverse(shelf.bytes));
        for shelf in fullest_first {
            while self.bytes > target {
                let idle = shelf.by_age.values().find(|task| task.state != State::Working && task.id != spared_id);
                let Some(task) = idle.cloned() else { break };
                shelf.remove(&task.id);
                self.bytes -= weight(&task);
                evicted.push(task);
            }
        }
        evicted
    }
}

impl Shelf {
    fn remove(&mut self, id: &str) {
        if let Some((id, task)) = self.by_id.remove_entry(id) {
            self.by_age.remove(&Place { updated: task.updated, id });
            self.bytes -= weight(&task);
        }
    }
}

fn weight(task: &Task) -> usize {
    let reply =
        task.reply.iter().map(|reply| reply.json.len() + reply.file.as_ref().map_or(0, |file| file.base64.len()));
    let message_ids = task.history.iter().map(|said| size_of_val(&**said) + said.message_id.len());
    let parts = task.history.iter().flat_map(|said| &said.parts);
    let parts = parts.map(|(Part::Text(text) | Part::Data(text))| size_of::<Part>() + text.len());
    let webhooks = task.webhooks.iter().map(|hook| {
        let secrets = [&hook.token, &hook.scheme, &hook.credentials].into_iter().flatten().map(String::len);
        size_of::<Webhook>() + hook.id.len() + hook.url.as_str().len() + secrets.sum::<usize>()
    });
    OVERHEAD
        + task.owner.len()
        + task.context_id.len()
        + reply.chain(message_ids).chain(parts).chain(webhooks).sum::<usize>()
}
