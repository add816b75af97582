//! Lists and counts as of one instant. Questions take that instant as "now", so that
//! "the last 24 hours" can share them while the clock moves, and an answer agrees with itself.

use std::sync::Arc;

use foldhash::HashMap;
use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::time::Instant;

use super::{
    FRESH,
    cache::{counter, loader},
    loader::{Loaded, Loader, Policy},
};
use crate::{
    domain::{InterfaceKey, Message, Status, Statuses, Tally},
    source::{Conditions, Selection, Source},
};

/// About 100 MB of messages, or a tenth of that in counts.
const MOST_HELD: usize = 300_000;
const WHOLE_LISTS_NOTED: usize = 8;

pub type Listing = Arc<[Arc<Message>]>;

pub struct Snapshot {
    pub as_of: Timestamp,
    taken: Instant,
    lists: Loader<Selection, Listing>,
    /// The lists that were read with no condition but period and statuses. They also answer narrower questions.
    whole_lists: Mutex<HashMap<InterfaceKey, Vec<Conditions>>>,
    pub counts: Loader<Selection, u64>,
    pub tallies: Loader<Selection, Tally>,
}

impl Snapshot {
    pub fn new(source: &Arc<dyn Source>, as_of: Timestamp) -> Self {
        let policy =
            Policy { batch: 32, lifetime: |_| FRESH, capacity: MOST_HELD, weigh: |list: &Listing| list.len() + 1 };
        let lists = loader(source, policy, lists);
        let policy = Policy { batch: 32, lifetime: |_| FRESH, capacity: MOST_HELD, weigh: |_| 10 };
        let tallies = loader(source, policy, tallies);
        let counts = counter(source, |_| FRESH);
        Self { as_of, taken: Instant::now(), lists, whole_lists: Mutex::default(), counts, tallies }
    }

    /// It also ends with the quarter of an hour, so that "today" is never yesterday.
    pub fn is_fresh(&self, now: Timestamp) -> bool {
        self.taken.elapsed() < FRESH && now.as_second() / 900 == self.as_of.as_second() / 900
    }

    /// For each selection a list that holds its messages, and perhaps others.
    pub async fn lists_holding(&self, selections: &[Selection], deadline: Instant) -> Vec<Loaded<Listing>> {
        let mut unnoted = Vec::new();
        let wider: Vec<Selection> = {
            let whole_lists = self.whole_lists.lock();
            let widen = |(at, wanted): (usize, &Selection)| {
                let Conditions { period, statuses, .. } = &wanted.conditions;
                let mut held = whole_lists.get(&wanted.interface.key).into_iter().flatten();
                let wider = held.find(|held| held.period.covers(period) && held.statuses.covers(*statuses));
                if wider.is_none() && wanted.conditions == Conditions::new(*period, *statuses) {
                    unnoted.push(at);
                }
                Selection::new(&wanted.interface, wider.unwrap_or(&wanted.conditions).clone())
            };
            selections.iter().enumerate().map(widen).collect()
        };
        let lists = self.lists.load(&wider, deadline, |_| ()).await;
        for Selection { interface, conditions } in
            unnoted.into_iter().filter(|at| lists[*at].is_ok()).map(|at| &selections[at])
        {
            let mut whole_lists = self.whole_lists.lock();
            let noted = whole_lists.entry(interface.key.clone()).or_default();
            if noted.len() < WHOLE_LISTS_NOTED && !noted.contains(conditions) {
                noted.push(conditions.clone());
            }
        }
        lists
    }
}

pub async fn lists(source: Arc<dyn Source>, selections: Vec<Selection>) -> Vec<Loaded<Listing>> {
    let shared = |messages: Vec<Message>| messages.into_iter().map(Arc::new).collect();
    source.list(&selections).await.into_iter().map(|list| list.map(shared)).collect()
}

async fn tallies(source: Arc<dyn Source>, selections: Vec<Selection>) -> Vec<Loaded<Tally>> {
    let by_status = |all: &Selection| {
        Status::ALL.map(|status| {
            Selection::new(&all.interface, Conditions { statuses: Statuses::only(status), ..all.conditions.clone() })
        })
    };
    let counts = source.count(&selections.iter().flat_map(by_status).collect::<Vec<_>>()).await;
    let tally = |counts: &[Loaded<u64>]| {
        let mut tally = Tally::default();
        for (status, count) in Status::ALL.into_iter().zip(counts) {
            tally.add(status, count.clone()?);
        }
        Ok(tally)
    };
    counts.chunks(Status::ALL.len()).map(tally).collect()
}
