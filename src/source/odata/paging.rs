//! Pages through the index table by time, newest first.
//!
//! Offsets, and the next links that stand for them, skip a row whenever an earlier one changes its
//! status. So each page asks for what is no newer than the last row, and repeats are dropped.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::{reply::bad, request::Read};
use crate::domain::Fault;

/// Windows of time that are opened at once, to read a long list in parallel.
const MOST_WINDOWS: u64 = 11;

/// What is still to be read. Both ends are inclusive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cursor {
    first: Timestamp,
    last: Timestamp,
    /// Only for more rows of one instant than a page holds, or for a service that does not sort.
    skip: usize,
    unsorted: bool,
    /// The first row of the page before, which shows whether `skip` was obeyed.
    previous: Option<Arc<str>>,
    /// How many rows there were when `skip` was reckoned.
    count: Option<u64>,
}

/// What paging needs to know of a page.
pub struct Seen {
    pub times: Vec<Timestamp>,
    pub first_guid: Option<Arc<str>>,
    pub count: Option<u64>,
    /// The page is full, or has a next link.
    pub goes_on: bool,
}

impl Cursor {
    pub fn new(first: Timestamp, last: Timestamp) -> Self {
        Self { first, last, skip: 0, unsorted: false, previous: None, count: None }
    }

    pub fn apply(&self, read: Read) -> Read {
        let read = read.between("ProcessDate", self.first, self.last).option("count", true);
        read.option("orderby", "ProcessDate%20desc,MessageGuid").option("skip", self.skip)
    }

    pub fn has_offset(&self) -> bool {
        self.skip > 0
    }

    /// Whether all rows still to come are older than those read.
    pub fn is_in_order(&self) -> bool {
        !self.unsorted
    }

    /// What is left after this page. With `spread`, it is cut into windows of about a page each.
    pub fn advance(self, page: Seen, tick: SignedDuration, spread: bool) -> Result<Vec<Self>, Fault> {
        let gone = self.count.zip(page.count).map_or(0, |(before, now)| before.saturating_sub(now) as usize);
        if gone > 0 && self.has_offset() {
            // Later rows have moved up, to before the offset.
            return Ok(vec![Self { skip: self.skip.saturating_sub(gone), previous: None, count: page.count, ..self }]);
        }
        let read = self.skip + page.times.len();
        let left = page.count.map_or(0, |count| count.saturating_sub(read as u64));
        if self.previous.is_some() && self.previous == page.first_guid {
            return Err(bad("the same page twice"));
        }
        if left == 0 && !page.goes_on {
            return Ok(Vec::new());
        }
        let (Some(&newest), Some(&oldest)) = (page.times.first(), page.times.last()) else {
            return Err(bad("an empty page, though it has more rows"));
        };
        let unsorted =
            self.unsorted || !page.times.is_sorted_by(|a, b| a >= b) || newest > self.last || oldest < self.first;
        if unsorted || oldest == self.last {
            return Ok(vec![Self { skip: read, unsorted, previous: page.first_guid, count: page.count, ..self }]);
        }

        // A little less than this page's span, so that most windows fit one page.
        let ticks = newest.duration_since(oldest).as_nanos() / tick.as_nanos() * 4 / 5;
        let windows = if spread && ticks > 0 { (left / page.times.len() as u64).min(MOST_WINDOWS) } else { 0 };
        let (mut cursors, mut last) = (Vec::new(), oldest);
        for _ in 0..windows {
            let start = Timestamp::from_nanosecond(last.as_nanosecond() - ticks * tick.as_nanos()).ok();
            let Some(start) = start.filter(|start| *start > self.first) else { break };
            cursors.push(Self::new(start, last));
            last = start - tick;
        }
        cursors.push(Self::new(self.first, last));
        Ok(cursors)
    }
}

#[cfg(test)]
mod tests {
    use std::{cmp::Reverse, collections::BTreeSet};

    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn at(second: i64) -> Timestamp {
        Timestamp::from_second(second).unwrap()
    }

    /// Reads all pages of a table, which `between_pages` may change.
    fn read_all(
        mut table: Vec<(i64, usize)>,
        size: usize,
        mut between_pages: impl FnMut(&mut Vec<(i64, usize)>, &BTreeSet<usize>),
    ) -> BTreeSet<usize> {
        let (mut cursors, mut found) = (vec![Cursor::new(at(0), at(1000))], BTreeSet::new());
        while let Some(cursor) = cursors.pop() {
            let rows: Vec<_> = table.iter().filter(|row| (cursor.first..=cursor.last).contains(&at(row.0))).collect();
            let page: Vec<_> = rows.iter().skip(cursor.skip).take(size).collect();
            found.extend(page.iter().map(|row| row.1));
            let seen = Seen {
                times: page.iter().map(|row| at(row.0)).collect(),
                first_guid: page.first().map(|row| row.1.to_string().into()),
                count: Some(rows.len() as u64),
                goes_on: false,
            };
            cursors.extend(cursor.advance(seen, SignedDuration::from_secs(1), true).unwrap());
            between_pages(&mut table, &found);
        }
        found
    }

    fn newest_first(times: Vec<i64>) -> Vec<(i64, usize)> {
        let mut table: Vec<_> = times.into_iter().zip(0..).collect();
        table.sort_by_key(|row| Reverse(row.0));
        table
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_row_is_read_however_many_share_an_instant(times in vec(0..12i64, 0..80), size in 1..9usize) {
            prop_assert_eq!(read_all(newest_first(times.clone()), size, |_, _| {}).len(), times.len());
        }

        #[test]
        fn no_row_is_lost_when_others_leave_the_list(times in vec(prop_oneof![0..900i64, Just(7)], 0..200)) {
            let resolve = |table: &mut Vec<(i64, usize)>, read: &BTreeSet<usize>| table.retain(|row| !read.contains(&row.1));
            prop_assert_eq!(read_all(newest_first(times.clone()), 8, resolve).len(), times.len());
        }
    }

    #[test]
    fn a_service_that_does_not_sort_is_read_by_offset() {
        assert_eq!(read_all((0..50).zip(0..).collect(), 8, |_, _| {}).len(), 50);
    }
}
