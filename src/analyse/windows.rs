//! Finds the earlier stretches of time that one may fairly be compared with: the same hours of
//! the same kind of day. That is how office hours, weekends and nightly jobs are respected.

use jiff::{SignedDuration, Span, Timestamp, civil::Weekday, tz::TimeZone};

use super::volumes::start_of_hour;
use crate::domain::Period;

const WEEKS: i64 = 4;
/// Beside the same weekday, this many other working days, or other days off.
const OTHER_DAYS: usize = 6;
const DAY: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub period: Period,
    pub same_weekday: bool,
}

/// The whole hours within `period`. History is counted in whole hours, so that it can be kept while the clock moves.
pub fn whole_hours_within(from: Timestamp, to: Timestamp, zone: &TimeZone) -> Option<Period> {
    let (from, to) = (next_hour(from, zone), start_of_hour(to, zone));
    (from < to).then(|| Period::between(from, to))
}

pub fn whole_hours_around(from: Timestamp, to: Timestamp, zone: &TimeZone) -> Period {
    Period::between(start_of_hour(from, zone), next_hour(to, zone))
}

fn next_hour(time: Timestamp, zone: &TimeZone) -> Timestamp {
    start_of_hour(time + SignedDuration::from_hours(1) - SignedDuration::from_nanos(1), zone)
}

/// The windows like `period` that end by `before`, latest first. They do not overlap each other.
pub fn like(period: Period, before: Timestamp, zone: &TimeZone) -> Vec<Window> {
    let ends = [period.start(), period.end()].map(|time| time.to_zoned_datetime(zone.clone()));
    let length = period.end().duration_since(period.start());
    // A day rounded out to whole hours has 25 of them, and that overlap is harmless.
    let stride = if length <= DAY + DAY / 12 { 1 } else { (length.as_hours() + 165) / 168 * 7 }.max(1);
    let days_off =
        |from: Weekday, to: Weekday| [from, to].map(|day| matches!(day, Weekday::Saturday | Weekday::Sunday));
    let last_day = |end: &jiff::ZonedDateTime| (end - SignedDuration::from_secs(1)).weekday();
    let own_kind = days_off(ends[0].weekday(), last_day(&ends[1]));
    let shifted = |days: i64| {
        let [from, to] = ends.each_ref().map(|end| end.checked_sub(Span::new().try_days(days).ok()?).ok());
        Some((days, from?, to?))
    };
    let mut other_days = 0;
    (1..)
        .map_while(|step| shifted(step * stride))
        .skip_while(|(_, _, to)| to.timestamp() > before)
        .take(if stride == 1 { WEEKS * 7 } else { WEEKS } as usize)
        .filter(|(_, from, to)| days_off(from.weekday(), last_day(to)) == own_kind)
        .map(|(days, from, to)| Window {
            period: Period::between(from.timestamp(), to.timestamp()),
            same_weekday: days % 7 == 0,
        })
        .filter(|window| {
            other_days += usize::from(!window.same_weekday);
            window.same_weekday || other_days <= OTHER_DAYS
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn check(from: &str, to: &str, expected_starts: &str) {
        let zone = TimeZone::get("Europe/Berlin").unwrap();
        let instant = |text: &str| zone.to_timestamp(text.parse().unwrap()).unwrap();
        let windows = like(Period::between(instant(from), instant(to)), instant(from), &zone);
        let start = |window: &Window| zone.to_datetime(window.period.start()).strftime("%a%dT%H").to_string();
        assert_eq!(windows.iter().map(start).join(" "), expected_starts);
    }

    #[test]
    fn working_nights_are_compared_with_working_nights_across_a_clock_change() {
        let expected = "Tue30T18 Mon29T18 Thu25T18 Wed24T18 Tue23T18 Mon22T18 Thu18T18 Wed17T18 Wed10T18 Wed03T18";
        check("2027-03-31T18:00", "2027-04-01T08:00", expected);
    }

    #[test]
    fn a_night_into_the_weekend_and_a_whole_week_are_compared_week_by_week() {
        check("2027-01-29T18:00", "2027-01-30T08:00", "Fri22T18 Fri15T18 Fri08T18 Fri01T18");
        check("2027-02-01T00:00", "2027-02-08T00:00", "Mon25T00 Mon18T00 Mon11T00 Mon04T00");
    }
}
