//! Asks the agent what a watch covers, and notes what it could not see.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use futures::future::{BoxFuture, join_all};
use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};

use super::{
    incident::{Incident, Sighting},
    sight::Spot,
    wording::Wording,
};
use crate::{
    agent::{Agent, Input, Turn},
    analyse::baseline::SMALLEST_SURGE,
    domain::{
        Answer, Caller, Cause, Data, Diagnosis, Gap, Intent, Interface, InterfaceKey, Period, Progress, Query,
        Statuses, Watch,
    },
};

/// A watch asks up to four questions in a row, which must fit the claim on its round.
const DEADLINE: Duration = Duration::from_secs(60);
/// Every message is in process for a moment. One that still is after this long is stuck.
const STUCK_AFTER: SignedDuration = SignedDuration::from_hours(1);

#[derive(Default)]
pub struct Look {
    pub sightings: Vec<Sighting>,
    pub unseen: BTreeSet<Spot>,
    /// Why, in plain sentences.
    pub reasons: Vec<String>,
}

impl Look {
    pub fn has_failed(&self) -> bool {
        self.unseen.contains(&Spot::Everything)
    }

    /// Whether all was read that SAP shows.
    pub fn is_whole(&self) -> bool {
        self.unseen.iter().all(|spot| matches!(spot, Spot::Hidden(_)))
    }

    pub fn has_read(&self, incident: &Incident) -> bool {
        let is_affected = |key: &InterfaceKey| {
            let interface = Interface { key: key.clone(), ..Interface::default() };
            incident.interfaces.iter().any(|selector| interface.is_selected_by(selector))
        };
        self.unseen.iter().all(|spot| matches!(spot, Spot::Interface(key) | Spot::Hidden(key) if !is_affected(key)))
    }
}

/// One watch in one round.
pub struct Lookout<'a> {
    pub agent: &'a Arc<Agent>,
    pub watch: &'a Watch,
    pub wording: Wording<'a>,
    pub now: Timestamp,
}

impl Lookout<'_> {
    /// The time up to which messages are looked at.
    pub fn horizon(&self) -> Timestamp {
        if self.watch.statuses == Some(Statuses::STUCK) { self.now - STUCK_AFTER } else { self.now }
    }

    pub async fn look(&self, from: Timestamp) -> Look {
        let (answer, mut look) = (self.ask(self.query(Intent::Diagnosis, from)).await, Look::default());
        let Data::Diagnosis(diagnosis) = &answer.data else {
            return Look { unseen: [Spot::Everything].into(), reasons: self.wording.why_not(&answer), ..look };
        };
        for gap in answer.unread.all() {
            match gap {
                Gap::LongTexts(_) => continue,
                Gap::Interfaces(_, keys) => look.unseen.extend(keys.iter().cloned().map(Spot::Interface)),
                Gap::Hidden(keys) => look.unseen.extend(keys.iter().cloned().map(Spot::Hidden)),
                _ => look.unseen.extend([Spot::Causes]),
            }
            look.reasons.push(self.wording.gap(gap));
        }
        let mut sightings = diagnosis.failures.causes.iter().map(|cause| self.sighting(cause)).collect_vec();
        // A log that was not read may well name a cause next time.
        if diagnosis.failures.undiagnosed > 0 && !look.unseen.contains(&Spot::Causes) {
            sightings.push(self.without_cause(diagnosis, from));
        }
        sightings.into_iter().for_each(|sighting| merge(&mut look.sightings, sighting));
        look
    }

    /// Keeps the causes for which an investigation has a finding, and those without a code, which it cannot weigh.
    pub async fn keep_unusual(&self, look: &mut Look, from: Timestamp) {
        look.sightings.retain(|sighting| sighting.count >= SMALLEST_SURGE);
        let weigh = |sighting: &Sighting| {
            let query = sighting
                .cause
                .parse()
                .ok()
                .map(|code| Query { causes: vec![code], ..self.query(Intent::Investigation, from) });
            async move { Some(self.ask(query?).await) }
        };
        let mut answers = join_all(look.sightings.iter().map(weigh).collect_vec()).await.into_iter();
        look.sightings.retain(|_| {
            let Some(answer) = answers.next().flatten() else { return true };
            let matters = |gap: &&Gap| matches!(gap, Gap::History(_) | Gap::Logs(..) | Gap::Step(_));
            let reasons = match &answer.data {
                Data::Investigation(found) if !found.findings.is_empty() => return true,
                Data::Investigation(_) => {
                    answer.unread.all().iter().filter(matters).map(|gap| self.wording.gap(gap)).collect()
                }
                _ => self.wording.why_not(&answer),
            };
            look.unseen.extend((!reasons.is_empty()).then_some(Spot::Causes));
            look.reasons.extend(reasons);
            false
        });
    }

    /// How many of its messages still have the status that is watched.
    pub async fn remaining(&self, incident: &Incident) -> Option<u64> {
        let look = self.look(incident.since).await;
        let own = look.sightings.iter().find(|sighting| sighting.cause == incident.cause);
        look.has_read(incident).then(|| own.map_or(0, |sighting| sighting.count))
    }

    /// What needs attention, then all that failed.
    pub async fn briefing(&self, from: Timestamp) -> Vec<Answer> {
        let answers = [Intent::Investigation, Intent::Diagnosis].map(|intent| self.ask(self.query(intent, from)));
        join_all(answers).await
    }

    fn query(&self, intent: Intent, from: Timestamp) -> Query {
        // An open end lets all watches share one read with each other and with the questions of people.
        let to = Some(self.horizon()).filter(|horizon| *horizon < self.now);
        Query { period: Some(Period { from: Some(from), to }), ..self.watch.query(intent) }
    }

    /// Boxed, as a turn's future is large, and nested too deeply for the compiler to see through from here.
    fn ask(&self, query: Query) -> BoxFuture<'_, Answer> {
        let (caller, input) = (Arc::new(Caller::local("watch", false)), Input::Query(Box::new(query)));
        let turn = Turn { caller, context_id: None, input, progress: Progress::default(), deadline: DEADLINE };
        Box::pin(self.agent.turn(turn))
    }

    fn sighting(&self, cause: &Cause) -> Sighting {
        let (headline, advice) = self.wording.cause(cause);
        Sighting {
            cause: if cause.advice.msg_id.is_empty() { String::new() } else { cause.advice.code().to_string() },
            headline,
            advice,
            count: cause.count,
            first: cause.first_seen.instant,
            last: cause.last_seen.instant,
            interfaces: cause.interfaces.clone(),
        }
    }

    /// Of these an answer gives only the number, so their times and interfaces are those of the whole look.
    fn without_cause(&self, diagnosis: &Diagnosis, from: Timestamp) -> Sighting {
        Sighting {
            headline: self.wording.no_code(),
            count: diagnosis.failures.undiagnosed,
            first: from,
            last: self.horizon(),
            interfaces: diagnosis.interfaces.iter().map(|row| row.interface.name.to_string()).unique().collect(),
            ..Sighting::default()
        }
    }
}

/// An answer lists a code twice where it has two runbooks. The larger group comes first, and gives the advice.
fn merge(sightings: &mut Vec<Sighting>, new: Sighting) {
    let Some(known) = sightings.iter_mut().find(|known| known.cause == new.cause) else { return sightings.push(new) };
    (known.count, known.first, known.last) =
        (known.count + new.count, known.first.min(new.first), known.last.max(new.last));
    known.interfaces = known.interfaces.drain(..).chain(new.interfaces).unique().collect();
}
