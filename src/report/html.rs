//! The one-page morning report. It is made of tables with inline styles, which mail programs keep.

use itertools::Itertools;
use minijinja::{Environment, Value, context};

use super::{Report, Written, chart, tables};
use crate::{
    domain::{Cause, Finding},
    say,
    text::{self, markdown::shorten},
};

const MOST_FINDINGS: usize = 5;
const MOST_CAUSES: usize = 5;
const MOST_INTERFACES: usize = 6;
const LONGEST_TEXT: usize = 320;

pub fn write(report: &Report) -> Written {
    let (language, failures) = (report.answer.language, &report.diagnosis.failures);
    let mut templates = Environment::new();
    templates.add_function("t", move |name: &str| say!(language, &format!("report-{name}")));
    templates.add_filter("number", move |count: u64| text::number(language, count as f64));
    let headline = if report.is_complete() { "report-headline" } else { "report-headline-incomplete" };
    let page = context! {
        language => language.tag(),
        headline => say!(language, headline, failed = failures.failed),
        is_well => report.is_complete() && failures.failed == 0 && report.findings.is_empty(),
        has_failures => failures.failed > 0,
        scope => report.scope,
        as_of => report.as_of(),
        warnings => report.warnings(),
        figures => figures(report),
        findings => top(report, report.findings, MOST_FINDINGS, finding),
        over_time => chart::over_time(report),
        interfaces => interfaces(report),
        causes => top(report, &failures.causes, MOST_CAUSES, |one| cause(report, one)),
        undiagnosed => failures.undiagnosed,
    };
    // The name's ending turns escaping on.
    Ok(templates.render_named_str("morning.html", include_str!("morning.html"), page)?.into_bytes())
}

/// What fits the page, and how many more there are.
fn top<T>(report: &Report, items: &[T], limit: usize, show: impl Fn(&T) -> Value) -> Value {
    let rest = items.len().saturating_sub(limit);
    context! {
        shown => items.iter().take(limit).map(show).collect_vec(),
        more => (rest > 0).then(|| say!(report.answer.language, "report-more", count = rest)),
    }
}

fn figures(report: &Report) -> Vec<Value> {
    let (language, diagnosis) = (report.answer.language, report.diagnosis);
    let figure = |name: &str, value: String| context! { label => report.text(name), value };
    let count = |name: &str, count: u64| figure(name, text::number(language, count as f64));
    let total = report.statistics.map(|all| all.interfaces.iter().map(|one| one.tally.total).sum::<u64>());
    let rate = |total: u64| 100.0 * diagnosis.failures.failed as f64 / total as f64;
    let figures = [
        total.map(|total| count("messages", total)),
        Some(count("failed", diagnosis.failures.failed)),
        total
            .filter(|total| *total > 0)
            .map(|total| figure("rate", say!(language, "report-percent", value = rate(total)))),
        Some(count("affected", diagnosis.interfaces.len() as u64)),
    ];
    figures.into_iter().flatten().collect()
}

fn finding(finding: &Finding) -> Value {
    context! { summary => finding.summary.as_str(), next_step => finding.next_step.as_str() }
}

fn interfaces(report: &Report) -> Value {
    let all = &report.diagnosis.interfaces;
    let most = all.iter().map(|one| one.failed).max().unwrap_or(0).max(1);
    top(report, all, MOST_INTERFACES, |one| {
        context! { name => report.catalogue.label(&one.interface), count => one.failed, width => (one.failed * 100).div_ceil(most) }
    })
}

fn cause(report: &Report, cause: &Cause) -> Value {
    let short = |text: &str| shorten(text, LONGEST_TEXT).into_owned();
    let advice = &cause.advice;
    let fix = if advice.resolution_steps.is_empty() { advice.root_cause.clone() } else { tables::fix(advice) };
    let details = [
        tables::code(advice),
        cause.interfaces.join(", "),
        advice.transactions.join(", "),
        report.restart(advice),
        cause.owners.join(", "),
    ];
    context! {
        count => cause.count,
        text => short(&advice.message_text),
        fix => short(&fix),
        details => short(&details.iter().filter(|detail| !detail.is_empty()).join(" · ")),
    }
}
