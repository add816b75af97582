//! Turns what was said into instants. Works in local dates and times, so that a day may have 23 or 25 hours.

use jiff::{
    SignedDuration, Span, Timestamp, ZonedDateTime,
    civil::{self, Date, DateTime},
};

use super::{
    Fault,
    days::span,
    grammar::{Days, Moment, Said},
};
use crate::{
    domain::{Night, Period},
    understand::lexicon::{Time, Unit},
};

/// No period starts longer ago than this.
pub const MOST_YEARS: i16 = 30;
pub(super) const MIDNIGHT: civil::Time = civil::Time::midnight();

/// A local start and an exclusive end.
type Local = (DateTime, DateTime);

pub struct Calendar<'a> {
    pub now: &'a ZonedDateTime,
    pub night: Night,
    /// The conversation's period, in which a bare time of day is looked for first.
    pub context: Option<Period>,
}

impl From<jiff::Error> for Fault {
    fn from(_: jiff::Error) -> Self {
        Self::Impossible
    }
}

impl Calendar<'_> {
    /// `within` is the day of "yesterday ... between 2 and 4".
    pub fn period(&self, said: Said, within: Option<Moment>) -> Result<Period, Fault> {
        let placed = |moment: Moment| within.and_then(|within| within.with(moment)).unwrap_or(moment);
        let bounds = within.map(|within| self.bounds(within)).transpose()?;
        let (from, to) = match said {
            Said::Ever => return Ok(Period::EVER),
            Said::Shifted(shift) => return self.shifted(self.current(shift)?, shift),
            Said::During(Moment { edge: Some(_), .. }) => return Err(Fault::Vague),
            Said::During(moment) => match self.bounds(placed(moment))? {
                (from, to) if from == to => (Some(from), to.checked_add(SignedDuration::from_hours(1))?),
                (from, to) => (Some(from), to),
            },
            Said::Around(moment) => {
                let (middle, margin) = (self.bounds(placed(moment))?.0, SignedDuration::from_mins(30));
                (Some(middle.checked_sub(margin)?), middle.checked_add(margin)?)
            }
            Said::Open(lead, moment) => {
                let (start, end) = self.bounds(placed(moment))?;
                let day = self.instant(self.local(start).date().to_datetime(MIDNIGHT))?;
                let earliest = bounds.map(|(from, _)| from).or((start == end && day < start).then_some(day));
                let latest = bounds.map_or(Timestamp::MAX, |(_, to)| to);
                match lead {
                    Time::After if moment.ago.is_none() => (Some(end), latest),
                    Time::Until if moment.ago.is_none() => (earliest, end),
                    Time::Until | Time::Before => (earliest, start),
                    _ => (Some(start), Timestamp::MAX),
                }
            }
            Said::Range(start, end) => self.range(start, end, within).map(|(from, to)| (Some(from), to))?,
        };
        let now = self.now.timestamp();
        match from {
            Some(from) if from > now => Err(Fault::Future),
            Some(from) if from >= to => Err(Fault::Backward),
            Some(from) if self.local(from).year() < self.now.year() - MOST_YEARS => Err(Fault::TooLong),
            _ => Ok(Period { from, to: Some(to).filter(|to| *to < now) }),
        }
    }

    fn range(&self, start: Moment, end: Moment, within: Option<Moment>) -> Result<(Timestamp, Timestamp), Fault> {
        let is_clock = |moment: &Moment| moment.clock.is_some() && !moment.has_day();
        if is_clock(&start) && end.clock.is_some() || start.clock.is_some() && is_clock(&end) {
            return self.hours(start, end, within);
        }
        let (from, (end_from, mut to)) = (self.bounds(start)?.0, self.bounds(end)?);
        if within.is_some_and(|within| within.part == Some(Time::Night)) {
            return self.bounds(Moment { part: Some(Time::Night), ..start });
        }
        let is_weekday = |moment: &Moment| moment.weekday.is_some() && moment.days.is_none();
        if from > end_from && is_weekday(&start) {
            return Ok((self.back(from, 1, Unit::Week)?, to));
        }
        // "5 to 20 January", said on the 14th, ends this year.
        if to <= from
            && let Some(Days::Date { year: None, month: Some(month), day }) = end.days
        {
            let days = Some(Days::Date { year: Some(self.now.year()), month: Some(month), day });
            to = self.bounds(Moment { days, ..end })?.1;
        }
        Ok((from, to))
    }

    /// Two times of day, of which at most one has a day.
    fn hours(
        &self,
        mut start: Moment,
        mut end: Moment,
        within: Option<Moment>,
    ) -> Result<(Timestamp, Timestamp), Fault> {
        let (first, last) = start.clock.zip(end.clock).ok_or(Fault::Impossible)?;
        let noon = SignedDuration::from_hours(12);
        // "2 to 4 pm" and "9 to 5".
        if start.twelve_hours && end.says_pm && first.hour() < 12 && first.wrapping_add(noon) < last {
            start.clock = Some(first.wrapping_add(noon));
        }
        let day = Moment {
            clock: None,
            twelve_hours: false,
            ..if start.has_day() || start.part.is_some() { start } else { end }
        };
        let day = within.and_then(|within| within.with(day)).unwrap_or(day);
        let on_day = |moment: Moment| Moment { clock: moment.clock, twelve_hours: moment.twelve_hours, ..day };
        let ends_on_day = end.has_day() && end.part != Some(Time::Night);
        (start, end) = (on_day(start), on_day(end));
        let from = self.local(self.bounds(start)?.0);
        let to = from.date().to_datetime(self.local(self.bounds(end)?.0).time());
        let day = Span::new().days(1);
        let (from, to) = match to > from {
            true => (from, to),
            false if end.twelve_hours && last.hour() < 12 && to.checked_add(noon)? > from && from.hour() < 13 => {
                (from, to.checked_add(noon)?)
            }
            // Only an evening runs on into the next morning.
            false if from.hour() < 12 || to.hour() >= 12 => return Err(Fault::Backward),
            false if ends_on_day && to.time() != MIDNIGHT => (from.checked_sub(day)?, to),
            false => (from, to.checked_add(day)?),
        };
        Ok((self.instant(from)?, self.instant(to)?))
    }

    /// A time of day starts and ends at the same instant.
    fn bounds(&self, moment: Moment) -> Result<(Timestamp, Timestamp), Fault> {
        if let Some(fault) = moment.fault {
            return Err(fault);
        }
        if let Some((count, unit)) = moment.ago {
            let from = self.back(self.now.timestamp(), count, unit).map_err(|_| Fault::TooLong)?;
            return if count == 0 { Err(Fault::Impossible) } else { Ok((from, self.now.timestamp())) };
        }
        let (from, to) = match self.days(moment)? {
            Some((_, after)) if moment.edge == Some(Time::End) => self.on(after.yesterday()?, moment)?,
            Some((first, after)) if moment.part.is_none() && moment.clock.is_none() => {
                (first.to_datetime(MIDNIGHT), after.to_datetime(MIDNIGHT))
            }
            Some((first, after)) if first.tomorrow()? != after => return Err(Fault::Vague),
            // "Heute Nacht" is the night that ends today.
            Some((day, _)) if day == self.now.date() && moment.part == Some(Time::Night) => {
                self.on(day.yesterday()?, moment)?
            }
            Some((day, _)) => self.on(day, moment)?,
            None => self.latest(moment)?,
        };
        Ok((self.instant(from)?, self.instant(to)?))
    }

    /// A part or time of the day with no day: in the conversation's day, else the latest that has begun.
    fn latest(&self, moment: Moment) -> Result<Local, Fault> {
        let yesterday = self.now.date().yesterday()?;
        if moment.part == Some(Time::Night) {
            return self.on(yesterday, moment);
        }
        if let Some(Period { from: Some(from), to: Some(to) }) = self.context {
            let found = self.on(self.local(from).date(), moment)?;
            if to.duration_since(from).as_hours() <= 25 && (self.local(from)..self.local(to)).contains(&found.0) {
                return Ok(found);
            }
        }
        let today = self.on(self.now.date(), moment)?;
        if today.0 <= self.now.datetime() { Ok(today) } else { self.on(yesterday, moment) }
    }

    fn on(&self, day: Date, moment: Moment) -> Result<Local, Fault> {
        let (at, next) = (|hour| day.at(hour, 0, 0, 0), day.tomorrow()?);
        let night = |day: Date| {
            Ok::<_, Fault>((day.to_datetime(self.night.start), day.tomorrow()?.to_datetime(self.night.end)))
        };
        let (from, to) = match moment.part {
            Some(Time::Morning) => (at(0), at(12)),
            Some(Time::Afternoon) => (at(12), at(18)),
            Some(Time::Evening) => (at(18), next.to_datetime(MIDNIGHT)),
            Some(Time::Night) => night(day)?,
            Some(_) => night(day.yesterday()?)?,
            None => (at(0), next.to_datetime(MIDNIGHT)),
        };
        let Some(clock) = moment.clock else { return Ok((from, to)) };
        let later =
            (moment.twelve_hours && clock.hour() < 12).then(|| clock.wrapping_add(SignedDuration::from_hours(12)));
        let readings = [Some(clock), later].into_iter().flatten();
        let mut instants = readings.flat_map(|clock| [from.date().to_datetime(clock), to.date().to_datetime(clock)]);
        let instant = instants.find(|instant| (from..=to).contains(instant)).unwrap_or(day.to_datetime(clock));
        Ok((instant, instant))
    }

    /// Hours are counted by the clock that runs on, and days by the one on the wall.
    pub(super) fn back(&self, instant: Timestamp, count: i64, unit: Unit) -> Result<Timestamp, Fault> {
        let zoned = ZonedDateTime::new(instant, self.now.time_zone().clone());
        Ok(zoned.checked_sub(span(count, unit)?)?.timestamp())
    }

    pub(super) fn local(&self, instant: Timestamp) -> DateTime {
        self.now.time_zone().to_datetime(instant)
    }

    pub(super) fn instant(&self, local: DateTime) -> Result<Timestamp, Fault> {
        Ok(self.now.time_zone().to_timestamp(local)?)
    }
}
