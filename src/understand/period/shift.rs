//! The period before another one.

use jiff::Timestamp;

use super::{
    Calendar, Fault,
    calendar::MIDNIGHT,
    days::start_of,
    grammar::{Days, Moment, Said, Shift},
};
use crate::{
    domain::Period,
    understand::lexicon::{Time, Unit},
};

impl Calendar<'_> {
    /// What "the week before" is before, when nothing else was named.
    pub fn current(&self, shift: Shift) -> Result<Period, Fault> {
        let moment = match (shift.of, shift.by) {
            (Some(Time::Night), _) => Moment { part: Some(Time::Night), ..Moment::default() },
            (Some(Time::Weekend), _) => Moment::on(Days::Weekend(0)),
            (Some(_), _) => Moment::on(Days::Back(Unit::Day, 0)),
            (_, Some((1, unit))) if unit >= Unit::Day => Moment::on(Days::Back(unit, 0)),
            (_, by) => Moment { ago: by.or(Some((24, Unit::Hour))), ..Moment::default() },
        };
        self.period(Said::During(moment), None)
    }

    pub fn shifted(&self, period: Period, shift: Shift) -> Result<Period, Fault> {
        let from = period.from.ok_or(Fault::Vague)?;
        let to = period.to.unwrap_or(self.now.timestamp());
        let whole = self.whole_unit(period);
        let is_part_of_day = period.to.is_some() && to.duration_since(from).as_hours() < 23;
        let Some((count, unit)) = shift.by.or(whole.map(|unit| (1, unit))).or(is_part_of_day.then_some((1, Unit::Day)))
        else {
            return Ok(Period::between(from.checked_sub(to.duration_since(from))?, from));
        };
        // A day or week that is still running is held against a whole one.
        let end = match whole.filter(|_| period.to.is_none() && shift.of != Some(Time::Same)) {
            Some(own) if own <= unit => self.back(
                from,
                -1,
                if self.starts(from, unit) && shift.by.is_some() && shift.of.is_none() { unit } else { own },
            )?,
            _ => to,
        };
        let (from, to, now) = (self.back(from, count, unit)?, self.back(end, count, unit)?, self.now.timestamp());
        if from > now {
            Err(Fault::Future)
        } else {
            Ok(Period { from: Some(from), to: Some(to).filter(|to| *to < now) })
        }
    }

    /// The shortest calendar unit that a period is, or has been so far.
    pub fn whole_unit(&self, period: Period) -> Option<Unit> {
        let from = period.from?;
        [Unit::Day, Unit::Week, Unit::Month, Unit::Quarter, Unit::Year].into_iter().find(|unit| {
            let fits = |end: Timestamp| period.to.map_or(end > self.now.timestamp(), |to| to == end);
            self.starts(from, *unit) && self.back(from, -1, *unit).is_ok_and(fits)
        })
    }

    fn starts(&self, instant: Timestamp, unit: Unit) -> bool {
        let start = start_of(self.local(instant).date(), unit).and_then(|day| self.instant(day.to_datetime(MIDNIGHT)));
        start == Ok(instant)
    }
}
