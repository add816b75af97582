//! An answer's rows as a file: CSV, XLSX or the HTML morning report. Its caller saves or sends it.

mod chart;
mod csv;
mod html;
mod tables;
mod xlsx;

use jiff::tz::TimeZone;

use crate::{
    domain::{Advice, Answer, Attachment, Catalogue, Diagnosis, Finding, Format, LogLine, Message, Statistics},
    say,
};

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

type Written = Result<Vec<u8>, Box<dyn std::error::Error>>;

pub fn write(format: Format, report: &Report) -> Result<Attachment, ReportError> {
    let (written, extension, media_type) = match format {
        Format::Csv => (csv::write(report), "csv", "text/csv"),
        Format::Xlsx => {
            (xlsx::write(report), "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
        }
        Format::Html => (html::write(report), "html", "text/html"),
    };
    let bytes = written.map_err(|error| ReportError(error.to_string()))?.into();
    let time = report.answer.as_of.civil().strftime("%Y-%m-%d-%H%M");
    let sample = if report.answer.sample { "-sample" } else { "" };
    let incomplete = if report.is_complete() { "" } else { "-incomplete" };
    Ok(Attachment { name: format!("aif-report-{time}{sample}{incomplete}.{extension}"), media_type, bytes })
}

impl Report<'_> {
    /// The text with the id `report-{name}`.
    fn text(&self, name: &str) -> String {
        say!(self.answer.language, &format!("report-{name}"))
    }

    fn is_complete(&self) -> bool {
        self.answer.complete && self.gaps.is_empty()
    }

    fn as_of(&self) -> String {
        let as_of = self.answer.as_of;
        let zone = self.zone.iana_name().map_or_else(|| format!("UTC{}", as_of.offset), str::to_owned);
        let time = as_of.civil().strftime(&self.text("pattern-time")).to_string();
        say!(self.answer.language, "report-as-of", time = time, zone = zone)
    }

    /// What a reader must know before trusting the numbers.
    fn warnings(&self) -> Vec<String> {
        let sample = self.answer.sample.then(|| self.text("sample"));
        let incomplete = (!self.is_complete()).then(|| self.text("incomplete"));
        sample.into_iter().chain(incomplete).chain(self.gaps.iter().cloned()).collect()
    }
}
