//! Words for times, periods, names and statuses, as plain text.

use std::fmt::Display;

use itertools::Itertools;
use jiff::{Timestamp, tz::TimeZone};

use crate::{
    domain::{Catalogue, InterfaceKey, Language, Period, RestartSafe, Status, Statuses},
    say, text,
};

pub struct Voice<'a> {
    pub language: Language,
    pub zone: &'a TimeZone,
    pub catalogue: &'a Catalogue,
    pub now: Timestamp,
    this_year: i16,
    time_format: String,
}

impl<'a> Voice<'a> {
    pub fn new(language: Language, zone: &'a TimeZone, catalogue: &'a Catalogue, now: Timestamp) -> Self {
        Self {
            language,
            zone,
            catalogue,
            now,
            this_year: zone.to_datetime(now).year(),
            time_format: say!(language, "time-format"),
        }
    }

    pub fn time(&self, time: Timestamp) -> String {
        let civil = self.zone.to_datetime(time);
        if civil.year() == self.this_year {
            civil.strftime(&self.time_format).to_string()
        } else {
            civil.strftime(&say!(self.language, "time-format-with-year")).to_string()
        }
    }

    /// "14 Jan 01:12 to 07:59".
    pub fn span(&self, from: Timestamp, to: Timestamp) -> String {
        let [start, end] = [from, to].map(|time| self.zone.to_datetime(time));
        let to = match start.date() == end.date() {
            true if (start.hour(), start.minute()) == (end.hour(), end.minute()) => return self.time(from),
            true => format!("{:02}:{:02}", end.hour(), end.minute()),
            false => self.time(to),
        };
        say!(self.language, "period-between", from = self.time(from), to = to)
    }

    pub fn period(&self, period: Period) -> String {
        let to = period.end().min(self.now);
        match period.from {
            Some(from) => self.span(from, to),
            None => say!(self.language, "period-until", to = self.time(to)),
        }
    }

    pub fn number(&self, count: u64) -> String {
        text::number(self.language, count as f64)
    }

    /// A share that is not zero is never shown as 0%.
    pub fn percent(&self, part: u64, whole: u64) -> String {
        let share = 100.0 * part as f64 / whole.max(1) as f64;
        if part > 0 && share < 0.05 {
            say!(self.language, "percent-tiny")
        } else {
            text::number(self.language, share) + "%"
        }
    }

    pub fn interface<'k>(&'k self, key: &'k InterfaceKey) -> &'k str {
        self.catalogue.label(key)
    }

    /// "A, B, C and 4 more".
    pub fn names<T: Display>(&self, names: impl IntoIterator<Item = T>, most: usize) -> String {
        let mut names = names.into_iter().fuse();
        let named = names.by_ref().take(most).join(", ");
        match (names.next(), names.count()) {
            (None, _) => named,
            (Some(last), 0) => format!("{named}, {last}"),
            (_, others) => say!(self.language, "and-more", names = named, more = others + 1),
        }
    }

    pub fn status(&self, status: Status) -> String {
        say!(self.language, "status-name", status = status.letter())
    }

    pub fn statuses(&self, statuses: Statuses) -> String {
        statuses.iter().map(|status| self.status(status)).join(", ")
    }

    /// "3 failed messages", "1 message in process".
    pub fn messages(&self, count: u64, statuses: Statuses) -> String {
        say!(self.language, "messages-with-status", count = count, statuses = String::from(statuses))
    }

    pub fn restart(&self, restart: RestartSafe) -> String {
        say!(self.language, "restart-verdict", verdict = <&str>::from(restart))
    }

    /// "Vendor 100231".
    pub fn key_label(&self, field: &'a str) -> &'a str {
        let labelled = self.catalogue.all().iter().find_map(|interface| interface.key_field(field));
        labelled.map(|field| field.label.as_str()).filter(|label| !label.is_empty()).unwrap_or(field)
    }
}
