//! When an incident starts, grows and ends. An incident is one cause within one watch. Pure.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

/// An incident ends after this long without a new failure, and each look goes back at least as far.
pub const QUIET: SignedDuration = SignedDuration::from_hours(1);
/// What was missed is caught up this far back.
pub const FURTHEST_BACK: SignedDuration = SignedDuration::from_hours(24);
/// One reply that wrongly lists nothing ends nothing.
const QUIET_LOOKS: u8 = 2;
/// Markedly is five times as many as first told, and at least ten more.
const GROWTH_FACTOR: u64 = 5;
const SMALLEST_GROWTH: u64 = 10;

/// One cause, as one look saw it.
#[derive(Clone, Debug, Default)]
pub struct Sighting {
    /// Its code. All messages without one share the empty code, as their texts may all differ.
    pub cause: String,
    pub headline: String,
    pub advice: Vec<String>,
    pub count: u64,
    pub first: Timestamp,
    pub last: Timestamp,
    pub interfaces: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Incident {
    pub cause: String,
    pub headline: String,
    pub since: Timestamp,
    pub last: Timestamp,
    pub interfaces: BTreeSet<String>,
    pub first_count: u64,
    has_grown: bool,
    quiet_looks: u8,
}

#[derive(Debug)]
pub enum Change<'a> {
    Started(&'a Sighting),
    Grew(&'a Sighting),
    Ended,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Incidents {
    open: Vec<Incident>,
    /// The last failure of each that ended, so that a look far back does not start it again.
    ended: BTreeMap<String, Timestamp>,
}

impl Incidents {
    /// Takes in a look up to `now`. `was_read` tells whether it would have shown an incident's failures.
    pub fn advance<'a>(
        &mut self,
        now: Timestamp,
        sightings: &'a [Sighting],
        was_read: impl Fn(&Incident) -> bool,
    ) -> Vec<(Incident, Change<'a>)> {
        self.open
            .iter_mut()
            .for_each(|it| it.quiet_looks = if was_read(it) { it.quiet_looks.saturating_add(1) } else { 0 });
        let mut changes: Vec<_> = sightings.iter().filter_map(|sighting| self.see(sighting)).collect();
        let is_over = |it: &mut Incident| it.quiet_looks >= QUIET_LOOKS && now.duration_since(it.last) >= QUIET;
        for incident in self.open.extract_if(.., is_over) {
            self.ended.insert(incident.cause.clone(), incident.last);
            changes.push((incident, Change::Ended));
        }
        self.ended.retain(|_, last| now.duration_since(*last) <= FURTHEST_BACK + QUIET);
        changes
    }

    pub fn is_open(&self, cause: &str) -> bool {
        self.open.iter().any(|incident| incident.cause == cause)
    }

    fn see<'a>(&mut self, sighting: &'a Sighting) -> Option<(Incident, Change<'a>)> {
        if let Some(incident) = self.open.iter_mut().find(|incident| incident.cause == sighting.cause) {
            return incident.go_on(sighting).then(|| (incident.clone(), Change::Grew(sighting)));
        } else if self.ended.get(&sighting.cause).is_some_and(|told| sighting.last <= *told) {
            return None;
        }
        let incident = Incident {
            cause: sighting.cause.clone(),
            headline: sighting.headline.clone(),
            since: sighting.first,
            last: sighting.last,
            interfaces: sighting.interfaces.iter().cloned().collect(),
            first_count: sighting.count,
            has_grown: false,
            quiet_looks: 0,
        };
        self.open.push(incident.clone());
        Some((incident, Change::Started(sighting)))
    }
}

impl Incident {
    /// True the one time that it has grown markedly.
    fn go_on(&mut self, sighting: &Sighting) -> bool {
        (self.last, self.quiet_looks) = (self.last.max(sighting.last), 0);
        self.interfaces.extend(sighting.interfaces.iter().cloned());
        let marked = (self.first_count * GROWTH_FACTOR).max(self.first_count + SMALLEST_GROWTH);
        let grows = !self.has_grown && sighting.count >= marked;
        self.has_grown |= grows;
        grows
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// A look every half hour: a count of fresh failures, `.` for none, `?` for unread, `old` for the first again.
    fn check(looks: &str, expected: &str) {
        let mut incidents = Incidents::default();
        let told = looks.split(' ').zip(0..).map(|(look, step)| {
            let now = Timestamp::UNIX_EPOCH + SignedDuration::from_mins(30 * step);
            let seen =
                look.parse().map(|count| (count, now)).ok().or((look == "old").then_some((1, Timestamp::UNIX_EPOCH)));
            let sightings = Vec::from_iter(seen.map(|(count, last)| Sighting { count, last, ..Sighting::default() }));
            match incidents.advance(now, &sightings, |_| look != "?")[..] {
                [] => "-",
                [(_, Change::Started(_))] => "start",
                [(_, Change::Grew(_))] => "grow",
                [(_, Change::Ended)] => "end",
                _ => "several",
            }
        });
        assert_eq!(told.collect_vec().join(" "), expected, "{looks}");
    }

    #[test]
    fn each_change_is_told_once() {
        check(". 2 9 12 500 . . . 1", "- start - grow - - end - start");
        check("40 60 199 200", "start - - grow");
    }

    #[test]
    fn nothing_ends_unseen_or_on_one_empty_look() {
        check("3 ? ? ? ? . .", "start - - - - - end");
        check("3 ? ? . 3 . ? . .", "start - - - - - - - end");
    }

    #[test]
    fn catching_up_does_not_start_what_has_ended() {
        check("1 . . old 1", "start - end - start");
    }
}
