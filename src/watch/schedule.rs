//! When rounds and briefings are due. Pure.

use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};

/// A briefing that the agent has no record of is still sent this long after its time.
const GRACE: SignedDuration = SignedDuration::from_mins(15);
/// After days without a briefing, the next one goes back this far.
const FURTHEST_BACK: SignedDuration = SignedDuration::from_hours(4 * 24);

/// Rounds keep to the clock's minutes, so they neither drift nor depend on who played the last.
pub fn next_round(now: Timestamp, poll: SignedDuration) -> Timestamp {
    now + SignedDuration::from_secs(poll.as_secs() - now.as_second().rem_euclid(poll.as_secs()))
}

/// A briefing that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Due {
    pub time: Timestamp,
    /// The start of what it covers.
    pub from: Timestamp,
}

/// What to assume of a briefing that is new, or that was forgotten with a restart.
pub fn first_record(now: Timestamp) -> Timestamp {
    now - GRACE
}

/// `briefed` is the time up to which briefings are done.
pub fn briefing(at: Time, zone: &TimeZone, briefed: Timestamp, now: Timestamp) -> Option<Due> {
    // A time that the clocks skip comes an hour later, and one that they repeat comes the first time.
    let days = std::iter::successors(Some(zone.to_datetime(now).date()), |day| day.yesterday().ok());
    let mut past = days.filter_map(|day| zone.to_timestamp(day.to_datetime(at)).ok()).skip_while(|time| *time > now);
    let (time, before) = (past.next()?, past.next()?);
    (time > briefed).then(|| Due { time, from: before.min(briefed).max(now - FURTHEST_BACK) })
}

impl Due {
    /// Until then, a briefing that could not look is tried again. After that, it says so.
    pub fn can_wait(&self, now: Timestamp) -> bool {
        now.duration_since(self.time) < GRACE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times in UTC at which briefings go out in Berlin, over three days with a round each quarter of an hour.
    fn sent(at: &str, start: &str, is_up: impl Fn(i64) -> bool) -> Vec<String> {
        let (zone, start) = (TimeZone::get("Europe/Berlin").unwrap(), start.parse::<Timestamp>().unwrap());
        let mut briefed = first_record(start);
        let rounds =
            (0..3 * 96).filter(|step| is_up(step / 4)).map(|step| start + SignedDuration::from_mins(15 * step));
        let sent = rounds
            .filter(|now| briefing(at.parse().unwrap(), &zone, briefed, *now).map(|due| briefed = due.time).is_some());
        sent.map(|now| now.strftime("%d %H:%M").to_string()).collect()
    }

    #[test]
    fn once_a_day_across_clock_changes() {
        assert_eq!(sent("07:30", "2027-03-27T00:00Z", |_| true), ["27 06:30", "28 05:30", "29 05:30"]);
        assert_eq!(sent("02:30", "2027-03-27T00:00Z", |_| true), ["27 01:30", "28 01:30", "29 00:30"]);
        assert_eq!(sent("02:30", "2027-10-30T00:00Z", |_| true), ["30 00:30", "31 00:30", "01 01:30"]);
    }

    #[test]
    fn late_and_only_once_after_a_downtime() {
        assert_eq!(
            sent("07:30", "2027-01-10T00:00Z", |hour| !(5..9).contains(&hour)),
            ["10 09:00", "11 06:30", "12 06:30"]
        );
        assert_eq!(sent("07:30", "2027-01-10T00:00Z", |hour| !(5..60).contains(&hour)), ["12 12:00"]);
    }
}
