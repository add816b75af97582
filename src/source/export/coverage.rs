//! Works out from their rows which time and statuses the files cover.

use foldhash::HashSet;
use itertools::Itertools;
use jiff::{Timestamp, tz::TimeZone};

use crate::{
    domain::{Period, Status, Statuses},
    source::Coverage,
};

const MOST_HOLES: usize = 5;

/// What one file of messages holds.
pub struct Extent {
    /// In seconds, and never empty once the file is read.
    pub times: Vec<i64>,
    pub statuses: Statuses,
    pub interfaces: HashSet<usize>,
}

impl Default for Extent {
    fn default() -> Self {
        Self { times: Vec::new(), statuses: Statuses::NONE, interfaces: HashSet::default() }
    }
}

/// From the first message to the last. None where there is no message.
pub fn of(mut extents: Vec<Extent>, unreadable: Vec<String>, zone: &TimeZone) -> Option<Coverage> {
    let (first, last) = extents.iter().flat_map(|extent| &extent.times).copied().minmax().into_option()?;
    let filtered = extents.iter().map(|extent| extent.statuses).filter(|seen| !seen.contains(Status::Success));
    let statuses = filtered.reduce(Statuses::with).unwrap_or(Statuses::ALL);
    let holes = if extents.len() > 1 { holes(&mut extents, first, last) } else { Vec::new() };
    let local = |time| zone.to_datetime(time).strftime("%F %T");
    let holes =
        holes.iter().map(|hole| format!("the files leave out {} to {}", local(hole.start()), local(hole.end())));
    let unreadable = holes.take(MOST_HOLES).chain(unreadable).collect();
    Some(Coverage { period: period(first, last + 1)?, statuses, unreadable })
}

/// The times that the files of some interface leave out. A pause that is no longer than
/// one within those files is just a quiet time, as between Monday's file and Tuesday's.
fn holes(extents: &mut [Extent], first: i64, last: i64) -> Vec<Period> {
    extents.iter_mut().for_each(|extent| extent.times.sort_unstable());
    let longest_pause = |extent: &Extent| extent.times.iter().tuple_windows().map(|(a, b)| b - a).max().unwrap_or(0);
    let spans = extents.iter().map(|e| (e.times[0], e.times[e.times.len() - 1], longest_pause(e))).collect_vec();
    let mut holes = Vec::new();
    for extent in extents.iter() {
        let related = extents.iter().zip(&spans).filter(|(other, _)| !other.interfaces.is_disjoint(&extent.interfaces));
        let related = related.map(|(_, span)| *span).sorted().collect_vec();
        let quiet = related.iter().map(|(.., pause)| *pause).max().unwrap_or(0);
        let mut covered = first - 1;
        for (start, end, _) in related.into_iter().chain([(last + 1, last, 0)]) {
            if start - covered > quiet + 1 {
                holes.push((covered + 1, start));
            }
            covered = covered.max(end);
        }
    }
    holes.into_iter().sorted().dedup().filter_map(|(from, to)| period(from, to)).collect()
}

fn period(from: i64, to: i64) -> Option<Period> {
    Some(Period::between(Timestamp::from_second(from).ok()?, Timestamp::from_second(to).ok()?))
}
