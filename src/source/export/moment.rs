//! Dates and times of day, as SAP GUI, Fiori and spreadsheets spell them.

use itertools::Itertools;
use jiff::{
    SignedDuration, Timestamp,
    civil::{Date, Time, date},
    tz::{Offset, TimeZone},
};

use super::cells::is_digits;

const DAY: i32 = 24 * 3600;
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar mär mrz", "apr", "may mai", "jun", "jul", "aug", "sep", "oct okt", "nov", "dec dez"];

/// How to read 01/02/2027.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    DayFirst,
    MonthFirst,
}

impl Order {
    pub fn from_setting(text: &str) -> Result<Self, &'static str> {
        match text {
            "day-first" => Ok(Self::DayFirst),
            "month-first" => Ok(Self::MonthFirst),
            _ => Err("write day-first or month-first"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    date: Date,
    clock: Clock,
    /// The date was read day-first, and could as well be month-first.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Clock {
    seconds: i32,
    offset: Option<Offset>,
    packing: Packing,
}

/// What a time shows of how its file writes times without colons. The greatest in a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Packing {
    #[default]
    Unknown,
    /// 1900 is 19:00, or 00:19:00 without its zeros.
    Ambiguous,
    Settled,
}

impl Moment {
    /// Either cell may hold both parts. A date that only one order fits settles `order`.
    pub fn read(date_cell: &str, time_cell: &str, order: &mut Option<Order>) -> Option<Self> {
        let (day, own_clock) = split(if date_cell.is_empty() { time_cell } else { date_cell });
        let clock = match (split(time_cell).1, time_cell) {
            // Beside a full timestamp, a "Processing Time" may be a duration.
            _ if clock(own_clock).is_some_and(|own| own.seconds > 0) => {
                Clock { packing: Packing::Settled, ..clock(own_clock)? }
            }
            ("", "") if own_clock.is_empty() => Clock::default(),
            ("", "") => clock(own_clock)?,
            ("", _) if date_cell.is_empty() => Clock::default(),
            ("", bare) | (bare, _) => clock(bare)?,
        };
        let (date, is_doubtful) = calendar_day(day, order)?;
        Some(Self { date, clock, is_doubtful })
    }

    pub fn is_midnight(self) -> bool {
        self.clock.seconds == 0
    }

    pub fn packing(self) -> Packing {
        self.clock.packing
    }

    pub fn month_first(self) -> Option<Self> {
        Some(Self { date: Date::new(self.date.year(), self.date.day(), self.date.month()).ok()?, ..self })
    }

    /// Of an hour that comes twice when the clocks go back, the first is taken.
    pub fn instant(self, zone: &TimeZone) -> Option<Timestamp> {
        let since_midnight = SignedDuration::from_secs(self.clock.seconds.into());
        let civil = self.date.to_datetime(Time::midnight()).checked_add(since_midnight).ok()?;
        self.clock.offset.map_or_else(|| zone.to_timestamp(civil), |offset| offset.to_timestamp(civil)).ok()
    }
}

/// SAP writes zeros where there is no date.
pub fn is_blank(date_cell: &str) -> bool {
    date_cell.bytes().all(|byte| b"0./-".contains(&byte))
}

/// The date and the time of day in one cell.
fn split(cell: &str) -> (&str, &str) {
    let start = match cell.find(':') {
        Some(colon) => cell[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len(),
        // A spreadsheet's serial number has the time as its fraction.
        None if cell.find(['.', ',']) == Some(5) && cell[6..].parse::<u128>().is_ok() => 5,
        None if cell.len() == "YYYYMMDDHHMMSS".len() && is_digits(cell) => 8,
        None => cell.len(),
    };
    (cell[..start].trim_end_matches(|c: char| !c.is_ascii_digit()), &cell[start..])
}

fn calendar_day(text: &str, order: &mut Option<Order>) -> Option<(Date, bool)> {
    let certain = |date: Option<Date>| date.map(|date| (date, false));
    if let Ok(number) = text.parse::<i32>() {
        return certain(match text.len() {
            5 => date(1899, 12, 30)
                .checked_add(SignedDuration::from_hours(24 * i64::from(number)))
                .ok()
                .filter(is_likely),
            8 => day_of(&text[..4], text[4..6].parse().ok()?, &text[6..]),
            _ => None,
        });
    }
    let (a, b, c) = text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect_tuple()?;
    let (first, second) = match (a.parse::<i8>(), b.parse::<i8>()) {
        _ if a.len() == 4 && a.parse::<u16>().is_ok() => return certain(day_of(a, b.parse().ok()?, c)),
        (Ok(first), Ok(second)) => (first, second),
        (Ok(_), Err(_)) => return certain(day_of(c, month_named(b)?, a)),
        (Err(_), _) => return certain(day_of(c, month_named(a)?, b)),
    };
    // No date format of SAP has dots with the month first, and 27-01-13 may start with its year.
    match (day_of(c, second, a), day_of(c, first, b), *order) {
        (date, ..) if text.contains('.') => certain(date),
        _ if c.len() == 2 && text.contains('-') => None,
        (date, _, Some(Order::DayFirst)) | (_, date, Some(Order::MonthFirst)) => certain(date),
        (Some(date), Some(other), None) => Some((date, date != other)),
        (day_first, month_first, None) => {
            *order = day_first.map(|_| Order::DayFirst).or(month_first.map(|_| Order::MonthFirst));
            certain(day_first.or(month_first))
        }
    }
}

fn day_of(year: &str, month: i8, day: &str) -> Option<Date> {
    let century = if year.len() == 2 { 2000 } else { 0 };
    Date::new(century + year.parse::<i16>().ok()?, month, day.parse().ok()?).ok().filter(is_likely)
}

/// One stray date would stretch the time that an export seems to cover.
fn is_likely(date: &Date) -> bool {
    (2000..2100).contains(&date.year())
}

fn month_named(name: &str) -> Option<i8> {
    let name = name.to_lowercase();
    (1..).zip(MONTHS).find(|(_, starts)| starts.split(' ').any(|start| name.starts_with(start))).map(|month| month.0)
}

fn clock(text: &str) -> Option<Clock> {
    let (digits, suffix) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && !":.,".contains(c)).unwrap_or(text.len()));
    let mut parts = digits.split([':', '.', ',']);
    let (hour, minute, second): (u8, u8, u8) = match (parts.next()?, parts.next(), parts.next()) {
        // Spreadsheets drop the leading zeros of HHMMSS.
        (packed, None, _) => {
            let packed = packed.parse::<u32>().ok()?;
            ((packed / 10_000).try_into().ok()?, (packed / 100 % 100) as u8, (packed % 100) as u8)
        }
        ("" | "0", Some(fraction), None) if !digits.contains(':') => {
            let fraction = format!("0.{fraction}").parse::<f64>().ok()?;
            return Some(Clock { seconds: (fraction * f64::from(DAY)).round() as i32, ..Clock::default() });
        }
        (hour, Some(minute), second) => (hour.parse().ok()?, minute.parse().ok()?, second.unwrap_or("0").parse().ok()?),
    };
    let (hour, offset) = match suffix.trim() {
        "" | "Uhr" => (hour, None),
        "AM" | "am" if hour <= 12 => (hour % 12, None),
        "PM" | "pm" if hour <= 12 => (hour % 12 + 12, None),
        "Z" | "UTC" | "GMT" => (hour, Some(Offset::UTC)),
        other => (hour, Some(offset(other)?)),
    };
    let seconds = i32::from(hour) * 3600 + i32::from(minute) * 60 + i32::from(second);
    let packing = match digits.parse::<u32>() {
        Err(_) | Ok(0) => Packing::Unknown,
        Ok(..=2400) if digits.len() <= 4 => Packing::Ambiguous,
        Ok(_) => Packing::Settled,
    };
    (minute < 60 && second < 60 && seconds <= DAY).then_some(Clock { seconds, offset, packing })
}

fn offset(text: &str) -> Option<Offset> {
    let text = text.trim_start_matches("GMT").trim_start_matches("UTC");
    ["%:z", "%z"].iter().find_map(|format| jiff::fmt::strtime::parse(format, text).ok()?.offset())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utc(date: &str, time: &str) -> Option<String> {
        Some(Moment::read(date, time, &mut None)?.instant(&TimeZone::get("Europe/Berlin").unwrap())?.to_string())
    }

    #[test]
    fn every_spelling_is_the_same_instant() {
        for (date, time) in [
            ("20270113", "180500"),
            ("13.01.2027", "18:05:00"),
            ("13.1.27", "18:05"),
            ("01/13/2027", "6:05:00 PM"),
            ("13/01/2027", "18.05.00"),
            ("01-13-2027", "1899-12-31 18:05:00"),
            ("2027/01/13", "0.753472222"),
            ("2027.01.13 00:00:00", "18:05:00"),
            ("13-Jan-27", "18:05 Uhr"),
            ("13. Januar 2027 um 18:05", ""),
            ("Jan 13, 2027, 6:05:00\u{202f}PM", ""),
            ("46400,753472222", ""),
            ("", "2027-01-13T17:05:00.000Z"),
            ("2027-01-13 22:35:00+0530", ""),
            ("2027-01-13T12:05:00-05:00", ""),
            ("2027-01-13", "19:05:00 GMT+02:00"),
            ("20270113180500", ""),
            ("2027-01-13 18:05:00", "3"),
        ] {
            assert_eq!(utc(date, time).as_deref(), Some("2027-01-13T17:05:00Z"), "{date} {time}");
        }
    }

    #[test]
    fn the_edges_of_a_day_are_right() {
        assert_eq!(utc("20270113", "105").unwrap(), "2027-01-12T23:01:05Z");
        assert_eq!(utc("20270113", "12:01:05 AM").unwrap(), "2027-01-12T23:01:05Z");
        assert_eq!(utc("20270113", "240000").unwrap(), "2027-01-13T23:00:00Z");
    }

    #[test]
    fn nonsense_is_no_moment() {
        for (date, time) in [
            ("31.02.2027", "0"),
            ("27-01-13", "0"),
            ("20270113", "18:61"),
            ("20270113", "18:05 CST"),
            ("########", "0"),
        ] {
            assert_eq!(utc(date, time), None, "{date} {time}");
        }
    }
}
