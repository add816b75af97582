//! The tables that XLSX and CSV have in common.

use std::{borrow::Cow, sync::Arc};

use foldhash::HashMap;
use itertools::Itertools;
use jiff::civil::DateTime;

use super::{Report, Row};
use crate::domain::{Advice, Cause, InterfaceStatistics, Message, RestartSafe, Status, Statuses};

pub enum Cell<'a> {
    Text(Cow<'a, str>),
    Count(u64),
    /// Between 0 and 1.
    Share(f64),
    Time(DateTime),
}

const EMPTY: Cell = Cell::Text(Cow::Borrowed(""));

fn text<'a>(text: impl Into<Cow<'a, str>>) -> Cell<'a> {
    Cell::Text(text.into())
}

pub struct Table<'a> {
    pub title: String,
    /// Each with its width in characters.
    pub columns: Vec<(String, u8)>,
    pub rows: Box<dyn Iterator<Item = Vec<Cell<'a>>> + 'a>,
}

/// Puts a report's data into cells. Words that every row needs are looked up once.
pub struct Tables<'a> {
    report: &'a Report<'a>,
    statuses: [String; 6],
    restarts: HashMap<RestartSafe, String>,
}

impl<'a> Tables<'a> {
    pub fn of(report: &'a Report) -> Self {
        let restart = |advice: &Advice| (advice.restart_safe, report.restart(advice));
        let advice = report.rows.iter().filter_map(|row| row.advice).unique_by(|advice| advice.restart_safe);
        Self {
            report,
            statuses: Status::ALL.map(|status| report.text(&format!("status-{}", status.letter()))),
            restarts: advice.map(restart).collect(),
        }
    }

    fn columns(&self, columns: &[(&str, u8)]) -> Vec<(String, u8)> {
        columns.iter().map(|(name, width)| (self.report.text(name), *width)).collect()
    }

    pub fn messages(&self) -> Table<'_> {
        let rows = self.report.rows;
        let keys = key_columns(rows);
        #[rustfmt::skip]
        let mut columns = self.columns(&[
            ("time", 19), ("interface", 15), ("status", 18), ("code", 14), ("text", 60), ("fix", 60),
            ("transactions", 16), ("restart", 28), ("owner", 22), ("guid", 37), ("namespace", 14), ("version", 10),
        ]);
        columns.extend(keys.iter().map(|(_, label)| ((*label).to_owned(), 20)));
        let rows = Box::new(rows.iter().map(move |row| self.message(row, &keys)));
        Table { title: self.report.text("messages"), columns, rows }
    }

    fn message<'s>(&'s self, row: &'s Row, keys: &[(&Arc<str>, &str)]) -> Vec<Cell<'s>> {
        let Message { guid, interface, status, time, log_message, .. } = row.message;
        let code = row.cause.filter(|cause| !cause.code.class.is_empty()).map(|cause| cause.code.to_string());
        let cells = [
            Cell::Time(self.report.zone.to_datetime(*time)),
            text(&*interface.key.name),
            text(&self.statuses[*status as usize]),
            code.map_or(EMPTY, text),
            row.cause.map(|cause| &*cause.text).or(log_message.as_deref()).map_or(EMPTY, text),
            row.advice.map_or(EMPTY, |advice| text(fix(advice))),
            row.advice.map_or(EMPTY, |advice| text(advice.transactions.join(", "))),
            row.advice.map_or(EMPTY, |advice| text(&self.restarts[&advice.restart_safe])),
            interface.owner.as_deref().map_or(EMPTY, text),
            text(&**guid),
            text(&*interface.key.namespace),
            text(&*interface.key.version),
        ];
        cells.into_iter().chain(keys.iter().map(|(name, _)| row.message.key(name).map_or(EMPTY, text))).collect()
    }

    /// Its counts add up to all failed messages. None where nothing failed.
    pub fn causes(&self) -> Option<Table<'_>> {
        let failures = &self.report.diagnosis.failures;
        #[rustfmt::skip]
        let columns = self.columns(&[
            ("messages", 12), ("code", 14), ("text", 40), ("interfaces", 18), ("cause", 45), ("fix", 60),
            ("transactions", 16), ("restart", 20), ("owner", 22), ("values", 24), ("first", 19), ("last", 19),
            ("source", 30),
        ]);
        let undiagnosed = (failures.undiagnosed > 0)
            .then(|| vec![Cell::Count(failures.undiagnosed), EMPTY, text(self.report.text("undiagnosed"))]);
        let has_rows = !failures.causes.is_empty() || undiagnosed.is_some();
        let rows = Box::new(failures.causes.iter().map(|cause| self.cause(cause)).chain(undiagnosed));
        has_rows.then(|| Table { title: self.report.text("causes"), columns, rows })
    }

    fn cause<'s>(&self, cause: &'s Cause) -> Vec<Cell<'s>> {
        let advice = &cause.advice;
        vec![
            Cell::Count(cause.count),
            text(code(advice)),
            text(&advice.message_text),
            text(cause.interfaces.join(", ")),
            text(&advice.root_cause),
            text(fix(advice)),
            text(advice.transactions.join(", ")),
            text(self.report.restart(advice)),
            text(cause.owners.join(", ")),
            text(cause.values.join(", ")),
            Cell::Time(cause.first_seen.civil()),
            Cell::Time(cause.last_seen.civil()),
            text(&advice.source_text),
        ]
    }

    pub fn statistics(&self) -> Option<Table<'_>> {
        #[rustfmt::skip]
        let mut columns = self.columns(&[
            ("interface", 15), ("namespace", 14), ("version", 10), ("health", 15), ("messages", 14), ("failed", 17),
            ("rate", 14),
        ]);
        columns.extend(self.statuses.iter().map(|status| (status.clone(), 20)));
        let rows = Box::new(self.report.statistics?.interfaces.iter().map(|interface| self.interface(interface)));
        Some(Table { title: self.report.text("interfaces"), columns, rows })
    }

    fn interface<'s>(&self, statistics: &'s InterfaceStatistics) -> Vec<Cell<'s>> {
        let InterfaceStatistics { interface, tally, health } = statistics;
        let cells = [
            text(&*interface.name),
            text(&*interface.namespace),
            text(&*interface.version),
            text(self.report.text(&format!("health-{}", <&str>::from(health)))),
            Cell::Count(tally.total),
            Cell::Count(tally.failed()),
            if tally.total == 0 { EMPTY } else { Cell::Share(tally.failed() as f64 / tally.total as f64) },
        ];
        cells.into_iter().chain(Status::ALL.map(|status| Cell::Count(tally.count(Statuses::only(status))))).collect()
    }
}

impl Report<'_> {
    pub(super) fn restart(&self, advice: &Advice) -> String {
        self.text(&format!("restart-{}", <&str>::from(advice.restart_safe)))
    }
}

pub fn fix(advice: &Advice) -> String {
    advice.resolution_steps.join(" ")
}

/// Empty where the source has only a text.
pub fn code(advice: &Advice) -> String {
    if advice.msg_id.is_empty() { String::new() } else { advice.code().to_string() }
}

/// The names and labels of the key fields that occur, the most common first.
fn key_columns<'a>(rows: &'a [Row]) -> Vec<(&'a Arc<str>, &'a str)> {
    let mut fields = HashMap::default();
    for Row { message, .. } in rows {
        for (name, _) in &message.keys {
            let label =
                || message.interface.key_field(name).map(|field| &*field.label).filter(|label| !label.is_empty());
            fields.entry(name).or_insert_with(|| (0, label().unwrap_or(name))).0 -= 1;
        }
    }
    let by_use = fields.into_iter().sorted_by_key(|(name, (minus_uses, _)): &(_, (i64, _))| (*minus_uses, *name));
    by_use.map(|(name, (_, label))| (name, label)).collect()
}
