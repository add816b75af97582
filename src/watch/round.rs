//! One round: each watch looks once, and what is news becomes notices.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use futures::future::join_all;
use itertools::Itertools;
use jiff::{SignedDuration, Timestamp, civil::Time};
use serde::{Deserialize, Serialize};

use super::{
    incident::{Change, FURTHEST_BACK, Incidents, QUIET},
    letter,
    look::{Look, Lookout},
    notice::Notice,
    schedule,
    sight::{Sight, Spot},
    wording::{Wording, mark_sample},
};
use crate::{
    agent::Agent,
    domain::{Intent, Notify, Watch},
    store::watches::Letter,
};

/// A look after a pause starts this long before the last one, as a message may fail some time after it came.
const OVERLAP: SignedDuration = SignedDuration::from_mins(30);
/// Raise it when a stored state would mean something else.
const FORMAT: u32 = 1;

/// All that is remembered from round to round.
#[derive(Default, Serialize, Deserialize)]
struct State {
    format: u32,
    /// By the watch's own JSON, so that moving it in the file changes nothing.
    watches: BTreeMap<String, Record>,
    /// By channel, so that an outage is one notice however many watches it blinds.
    sights: BTreeMap<String, Sight>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    incidents: Incidents,
    /// The last look that read anything, and the last that read all.
    seen: Timestamp,
    seen_whole: Timestamp,
    briefed: Timestamp,
}

/// What one watch brings back.
struct Outcome<'a> {
    watch: &'a Watch,
    key: String,
    record: Record,
    notices: Vec<Notice>,
    /// None for a briefing, which says in its own text what it could not see.
    look: Option<Look>,
}

/// From the stored state to the next one, with the notices that it stands for.
pub async fn play(agent: &Arc<Agent>, watches: &[Watch], stored: &str, now: Timestamp) -> (String, Vec<Letter>) {
    let mut old = decode(stored);
    let runs = watches.iter().map(|watch| {
        let lookout = Lookout { agent, watch, wording: Wording::new(watch.language, &agent.zone, now), now };
        let key = serde_json::to_string(watch).expect("a watch has only strings as keys");
        let record = old.watches.remove(&key).unwrap_or_else(|| Record::new(&lookout));
        run(lookout, key, record)
    });
    let outcomes = join_all(runs.collect_vec()).await;

    let (mut new, mut letters) = (State { format: FORMAT, ..State::default() }, Vec::new());
    let looks = outcomes.iter().filter_map(|outcome| Some((&outcome.watch.channel, (outcome, outcome.look.as_ref()?))));
    for (channel, looks) in looks.into_group_map() {
        let (mut sight, unseen) = (old.sights.remove(channel).unwrap_or_default(), unseen(&looks));
        if let Some(change) = sight.advance(now, &unseen) {
            let reasons = looks.iter().flat_map(|(_, look)| &look.reasons).unique().cloned().collect();
            let wording = Wording::new(looks[0].0.watch.language, &agent.zone, now);
            letters.push(letter(channel, &wording.sight(change, &unseen, reasons)));
        }
        new.sights.insert(channel.clone(), sight);
    }
    for Outcome { watch, key, record, notices, .. } in outcomes {
        let notices = notices.into_iter().map(|notice| mark_sample(notice, agent.views.is_sample()));
        letters.extend(notices.map(|notice| letter(&watch.channel, &notice)));
        new.watches.insert(key, record);
    }
    (serde_json::to_string(&new).expect("the state has only strings as keys"), letters)
}

fn decode(stored: &str) -> State {
    let state = serde_json::from_str(stored).ok().filter(|state: &State| state.format == FORMAT);
    if state.is_none() && !stored.is_empty() {
        tracing::warn!("another version stored what the watches have told, so open incidents are told again");
    }
    state.unwrap_or_default()
}

/// What the watches of one channel could not see.
fn unseen(looks: &[(&Outcome, &Look)]) -> BTreeSet<Spot> {
    if looks.iter().all(|(_, look)| look.has_failed()) {
        return [Spot::Everything].into();
    }
    let of_watch = |(outcome, look): &(&Outcome, &Look)| {
        if look.has_failed() { [Spot::Watch(outcome.key.clone())].into() } else { look.unseen.clone() }
    };
    looks.iter().flat_map(of_watch).collect()
}

async fn run(lookout: Lookout<'_>, key: String, mut record: Record) -> Outcome<'_> {
    let (notices, look) = match lookout.watch.at {
        Some(at) => (Vec::from_iter(record.brief(&lookout, at).await), None),
        None => {
            let look = record.look(&lookout).await;
            (record.tell(&lookout, &look).await, Some(look))
        }
    };
    Outcome { watch: lookout.watch, key, record, notices, look }
}

impl Record {
    fn new(lookout: &Lookout) -> Self {
        let (seen, briefed) = (lookout.horizon(), schedule::first_record(lookout.now));
        Self { incidents: Incidents::default(), seen, seen_whole: seen, briefed }
    }

    /// Over the last hour, and further back where something was missed.
    async fn look(&mut self, lookout: &Lookout<'_>) -> Look {
        let horizon = lookout.horizon();
        let start_after = |seen: Timestamp| (seen - OVERLAP).clamp(horizon - FURTHEST_BACK, horizon - QUIET);
        let mut from = start_after(self.seen);
        let mut look = lookout.look(from).await;
        // Only once it can succeed, or one forbidden interface would make every look a day long.
        if look.is_whole() && start_after(self.seen_whole) < from {
            from = start_after(self.seen_whole);
            look = lookout.look(from).await;
        }
        if lookout.watch.notifies_of() == Notify::Unusual {
            lookout.keep_unusual(&mut look, from).await;
        }
        if look.sightings.iter().map(|sighting| sighting.count).sum::<u64>() < lookout.watch.at_least.unwrap_or(0) {
            look.sightings.retain(|sighting| self.incidents.is_open(&sighting.cause));
        }
        if !look.has_failed() {
            self.seen = horizon;
        }
        if look.is_whole() {
            self.seen_whole = horizon;
        }
        look
    }

    async fn tell(&mut self, lookout: &Lookout<'_>, look: &Look) -> Vec<Notice> {
        let changes = self.incidents.advance(lookout.horizon(), &look.sightings, |incident| look.has_read(incident));
        let notices = changes.into_iter().map(|(incident, change)| async move {
            let remaining = if matches!(change, Change::Ended) { lookout.remaining(&incident).await } else { None };
            lookout.wording.incident(lookout.watch, &incident, &change, remaining)
        });
        join_all(notices.collect_vec()).await
    }

    async fn brief(&mut self, lookout: &Lookout<'_>, at: Time) -> Option<Notice> {
        let due = schedule::briefing(at, &lookout.agent.zone, self.briefed, lookout.now)?;
        let answers = lookout.briefing(due.from).await;
        if due.can_wait(lookout.now) && answers.iter().any(|answer| answer.intent == Intent::Error) {
            return None;
        }
        self.briefed = due.time;
        Some(lookout.wording.briefing(&answers))
    }
}
