//! Which dates the whole days of a moment are.

use jiff::{
    Span,
    civil::{Date, ISOWeekDate, Weekday},
};

use super::{
    Calendar, Fault,
    grammar::{Days, Moment},
};
use crate::understand::lexicon::Unit;

impl Calendar<'_> {
    /// The first day, and the day after the last.
    pub(super) fn days(&self, moment: Moment) -> Result<Option<(Date, Date)>, Fault> {
        let today = self.now.date();
        let days = moment.days.map(|days| self.dates(days)).transpose()?;
        let Some(weekday) = moment.weekday else { return Ok(days) };
        let weekday = Weekday::from_monday_one_offset(weekday)?;
        let after = days.map_or(if moment.not_today { Ok(today) } else { today.tomorrow() }, |(_, after)| Ok(after))?;
        let day = after.nth_weekday(-1, weekday)?;
        match days {
            Some((first, _)) if day < first => Err(Fault::Impossible),
            _ => Ok(Some((day, day.tomorrow()?))),
        }
    }

    fn dates(&self, days: Days) -> Result<(Date, Date), Fault> {
        let today = self.now.date();
        // With no year, the latest one that has begun. 29 February may be some years back.
        let latest = |year: Option<i16>, date: &dyn Fn(i16) -> Result<Date, jiff::Error>| match year {
            Some(year) => Ok(date(year)?),
            None => (-1..8)
                .filter_map(|back| date(today.year() - back).ok())
                .find(|it| *it <= today)
                .ok_or(Fault::Impossible),
        };
        let (first, unit) = match days {
            Days::Back(unit, count) => {
                (start_of(today, unit)?.checked_sub(span(count, unit)?).map_err(|_| Fault::TooLong)?, unit)
            }
            Days::Weekend(back) => {
                let saturday = today.tomorrow()?.nth_weekday(-1, Weekday::Saturday)?;
                let is_over = saturday.tomorrow()? < today;
                let first = saturday.checked_sub(span((back - i64::from(is_over)).max(0), Unit::Week)?)?;
                return Ok((first, first.tomorrow()?.tomorrow()?));
            }
            Days::Date { year, month: Some(month), day } => {
                (latest(year, &|year| Date::new(year, month, day))?, Unit::Day)
            }
            Days::Date { day, .. } => {
                let mut days = today.series(Span::new().days(-1)).take(62);
                (days.find(|date| date.day() == day).ok_or(Fault::Impossible)?, Unit::Day)
            }
            Days::Slashed { year, first, second } => {
                let read = |month, day| latest(year, &|year| Date::new(year, month, day)).ok();
                let is_likely =
                    |date: &Date| *date <= today && (year.is_some() || date.duration_until(today).as_hours() < 24 * 60);
                match (read(first, second), read(second, first)) {
                    (Some(a), Some(b)) if a != b && is_likely(&a) == is_likely(&b) && a <= today => {
                        return Err(Fault::Ambiguous(a, b));
                    }
                    (a, b) => (a.filter(is_likely).or(b).or(a).ok_or(Fault::Impossible)?, Unit::Day),
                }
            }
            Days::Numbered(unit, number, year) => {
                let first = |year| match unit {
                    Unit::Week => ISOWeekDate::new(year, number, Weekday::Monday).map(ISOWeekDate::date),
                    Unit::Quarter => Date::new(year, number.saturating_mul(3).saturating_sub(2), 1),
                    _ => Date::new(year, number, 1),
                };
                (latest(year, &first)?, unit)
            }
            Days::Year(year) => (Date::new(year, 1, 1)?, Unit::Year),
        };
        Ok((first, first.checked_add(span(1, unit)?)?))
    }
}

pub fn span(count: i64, unit: Unit) -> Result<Span, Fault> {
    let span = match unit {
        Unit::Minute => Span::new().try_minutes(count),
        Unit::Hour => Span::new().try_hours(count),
        Unit::Day => Span::new().try_days(count),
        Unit::Week => Span::new().try_weeks(count),
        Unit::Month => Span::new().try_months(count),
        Unit::Quarter => Span::new().try_months(count.saturating_mul(3)),
        Unit::Year => Span::new().try_years(count),
    };
    span.map_err(|_| Fault::TooLong)
}

pub fn start_of(day: Date, unit: Unit) -> Result<Date, Fault> {
    Ok(match unit {
        Unit::Week => day.tomorrow()?.nth_weekday(-1, Weekday::Monday)?,
        Unit::Month => day.first_of_month(),
        Unit::Quarter => Date::new(day.year(), (day.month() - 1) / 3 * 3 + 1, 1)?,
        Unit::Year => day.first_of_year(),
        _ => day,
    })
}
