use jiff::{SignedDuration, Timestamp, ZonedDateTime, civil::Date, tz::TimeZone};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    domain::{Conversation, Period},
    understand::{
        Meaning,
        tests::{describe, meaning_at, now},
    },
};

/// Each line is what is said, in ways parted by " | ", and the period. Now is Thursday 14 January 2027, 08:30.
const CASES: &str = "
    overnight | last night | heute Nacht | letzte Nacht | in der Nacht auf Donnerstag => [01-13 18:00..01-14 08:00]
    Monday night | in der Nacht von Montag auf Dienstag => [01-11 18:00..01-12 08:00]
    today | this morning | heute früh | since midnight | on Thursday => [01-14 00:00..]
    on 5 January | Jan 5th | 05.01.2027 | am 5.1. | 2027-01-05 | on the 5th | Tuesday last week => [01-05 00:00..01-06 00:00]
    last Thursday => [01-07 00:00..01-08 00:00]
    vorgestern | two days ago | vor 2 Tagen => [01-12 00:00..01-13 00:00]
    yesterday afternoon | gestern Nachmittag => [01-13 12:00..01-13 18:00]
    in the last hour | last 60 min | in der letzten Stunde => [01-14 07:30..]
    the past week | last 7 days | 7d | seit sieben Tagen => [01-07 08:30..]
    this week | KW 2 | week 2 | seit Wochenbeginn => [01-11 00:00..]
    last week | letzte Woche | in der Vorwoche => [01-04 00:00..01-11 00:00]
    in December | last month | im Dezember 2026 => [12-01 00:00..01-01 00:00]
    last quarter | Q4 | im 4. Quartal => [10-01 00:00..01-01 00:00]
    over the weekend | am Wochenende => [01-09 00:00..01-11 00:00]
    since yesterday 20:00 | seit gestern 20 Uhr | since 8pm => [01-13 20:00..]
    from 4 to 8 January | January 4 to 8 | vom 4. bis 8. Januar => [01-04 00:00..01-09 00:00]
    Monday to Tuesday | on Monday and Tuesday => [01-11 00:00..01-13 00:00]
    yesterday between 2 and 4 pm | gestern von 14 bis 16 Uhr | 14:00-16:00 yesterday => [01-13 14:00..01-13 16:00]
    from 22:00 to 06:00 | last night between 10 pm and 6 am | gestern ab 22 Uhr bis heute 6 Uhr => [01-13 22:00..01-14 06:00]
    before 5 January => [..01-05 00:00]
    ever | jemals => [..]";

fn meaning(period: &str, now: &ZonedDateTime) -> Meaning {
    meaning_at(&format!("ORDERS errors {period}"), now, &Conversation::default())
}

#[test]
fn periods() {
    let cases = CASES.trim().lines().flat_map(|line| {
        let (ways, expected) = line.trim().split_once(" => ").unwrap();
        ways.split(" | ")
            .map(move |said| (said, describe(&meaning(said, &now())), format!("diagnosis {expected} ORDERS")))
    });
    assert_eq!(cases.filter(|(_, got, expected)| got != expected).collect::<Vec<_>>(), []);
}

#[test]
fn a_period_that_cannot_be_is_asked_about() {
    let faulty = "on 31 February | 30.02.2026 | at 25:00 | in week 54 | tomorrow | this evening | in 2030 | 03/04/2026 | \
        from 10 January to 5 January | today from 07:00 to 05:00 | in the last 99999 years | last 0 days | \
        last 99999999999999999999 hours | in the last few days | on Monday and Wednesday";
    let taken = faulty.split(" | ").filter(|said| describe(&meaning(said, &now())) != "unclear");
    assert_eq!(taken.collect::<Vec<_>>(), [""; 0]);
}

fn period(said: &str, now: &ZonedDateTime) -> Period {
    match meaning(said, now) {
        Meaning::Query(query) => query.wanted_period(now.timestamp()),
        other => panic!("{said} at {now}: {other:?}"),
    }
}

#[test]
fn a_day_is_as_long_as_the_clocks_make_it() {
    let hours = |said, now: &str| {
        let period = period(said, &now.parse().unwrap());
        period.end().duration_since(period.start()).as_hours()
    };
    assert_eq!(hours("yesterday", "2027-03-29T09:00[Europe/Berlin]"), 23);
    assert_eq!(hours("yesterday", "2026-10-26T09:00[Europe/Berlin]"), 25);
    assert_eq!(hours("overnight", "2027-03-28T09:00[Europe/Berlin]"), 13);
    assert_eq!(hours("last 24 hours", "2027-03-28T09:00[Europe/Berlin]"), 24);
}

/// Instants in zones whose clocks change at night, at midnight, by half an hour or never. Half are just after a change.
fn instants() -> impl Strategy<Value = ZonedDateTime> {
    let zones = vec!["Europe/Berlin", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Asia/Kolkata"];
    (prop::sample::select(zones), 1_700_000_000..1_900_000_000_i64, prop::option::of(0..200_000_i64)).prop_map(
        |(zone, second, after_change)| {
            let (zone, instant) = (TimeZone::get(zone).unwrap(), Timestamp::from_second(second).unwrap());
            let change = zone.following(instant).next().map(|change| change.timestamp().as_second());
            let second = change.zip(after_change).map_or(second, |(change, after)| change + after);
            ZonedDateTime::new(Timestamp::from_second(second).unwrap(), zone)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn calendar_periods_adjoin(now in instants()) {
        for (earlier, later) in [("yesterday", "today"), ("last week", "this week"), ("letzten Monat", "diesen Monat"), ("last quarter", "this quarter"), ("letztes Jahr", "dieses Jahr")] {
            let (earlier, later) = (period(earlier, &now), period(later, &now));
            prop_assert!(earlier.start() < earlier.end());
            prop_assert_eq!((earlier.end(), later.end()), (later.start(), now.timestamp()));
        }
    }

    #[test]
    fn hours_are_real_hours(now in instants(), hours in 1..2000_i64) {
        for said in [format!("in the last {hours} hours"), format!("in den letzten {hours} Stunden")] {
            prop_assert_eq!(now.timestamp().duration_since(period(&said, &now).start()), SignedDuration::from_hours(hours));
        }
    }

    #[test]
    fn every_spelling_of_a_date_is_that_day(now in instants(), back in 1..360_i64) {
        let day = now.date().checked_sub(jiff::Span::new().days(back)).unwrap();
        let local = |instant| -> Date { now.time_zone().to_datetime(instant).date() };
        for spelling in ["%Y-%m-%d", "%d.%m.%Y", "am %-d.%-m.", "on %-d %B", "%b %-d, %Y", "on %A %-d %B %Y"] {
            let found = period(&day.strftime(spelling).to_string(), &now);
            let before = |instant: Timestamp| instant.checked_sub(SignedDuration::from_secs(1)).unwrap();
            prop_assert_eq!((local(found.start()), local(before(found.end()))), (day, day), "{}", spelling);
            prop_assert!(local(before(found.start())) < day && local(found.end()) > day);
        }
    }
}
