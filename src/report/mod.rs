//! An answer's rows as a file: CSV, XLSX or the HTML morning report. Does no I/O.

use jiff::tz::TimeZone;

use crate::domain::{Advice, Answer, Attachment, Catalogue, Diagnosis, Finding, Format, LogLine, Message, Statistics};

pub struct Report<'a> {
    /// Its scope, language, `as_of`, `complete` and `sample` head the file.
    pub answer: &'a Answer,
    /// The period and filters in words, as plain text.
    pub scope: &'a str,
    /// What could not be read, one plain sentence each.
    pub gaps: &'a [String],
    /// Every message that matches, newest first.
    pub rows: &'a [Row<'a>],
    /// The summary by cause and by interface, with failures by hour.
    pub diagnosis: &'a Diagnosis,
    /// For statistics, an analysis and the morning report.
    pub statistics: Option<&'a Statistics>,
    /// For the morning report.
    pub findings: &'a [Finding],
    pub catalogue: &'a Catalogue,
    pub zone: &'a TimeZone,
}

pub struct Row<'a> {
    pub message: &'a Message,
    pub cause: Option<&'a LogLine>,
    /// Filled with this message's own values.
    pub advice: Option<&'a Advice>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReportError(String);

pub fn write(_format: Format, _report: &Report) -> Result<Attachment, ReportError> {
    Err(ReportError(String::new()))
}
