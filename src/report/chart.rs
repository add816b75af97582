//! Failures over time, in as many columns as fit a page.

use itertools::Itertools;
use minijinja::{Value, context};

use super::Report;
use crate::{domain::LocalTime, say};

const HOUR: i64 = 3600;
const MOST_COLUMNS: i64 = 32;
const MOST_LABELS: usize = 8;
const HEIGHT: u64 = 84;

/// None where no failure has an hour.
pub fn over_time(report: &Report) -> Option<Value> {
    let (language, scope) = (report.answer.language, &report.answer.scope);
    let counts = report.diagnosis.interfaces.iter().flat_map(|interface| &interface.by_hour).collect_vec();
    let (first, last) = counts.iter().map(|count| count.hour.instant).minmax().into_option()?;
    let from = scope.from.map_or(first, |from| from.instant.min(first));
    let last = scope.to.map_or(last.as_second(), |to| (to.instant.as_second() - 1).max(last.as_second()));

    // Columns follow the clock on the wall, so that a day is a day also when the clocks change.
    let wall = |time: LocalTime| time.instant.as_second() + i64::from(time.offset.seconds());
    let from = wall(LocalTime::new(from, report.zone));
    let last = wall(LocalTime::new(jiff::Timestamp::from_second(last).ok()?, report.zone)).max(from);
    let hours = hours_per_column((last - from) / HOUR + 1);
    let start = from - from.rem_euclid(hours.min(24) * HOUR);
    let column_of = |second: i64| ((second.clamp(start, last) - start) / (hours * HOUR)) as usize;
    let mut columns = vec![0; column_of(last) + 1];
    counts.iter().for_each(|count| columns[column_of(wall(count.hour))] += count.failed);

    let pattern = match hours {
        1 => "%H:%M".to_owned(),
        ..24 => report.text("pattern-day") + " %H:%M",
        _ => report.text("pattern-day"),
    };
    let label = |column: usize| {
        let time = jiff::Timestamp::from_second(start + column as i64 * hours * HOUR).unwrap_or_default();
        time.strftime(&pattern).to_string()
    };
    let title = match hours {
        1 => report.text("by-hour"),
        ..24 => say!(language, "report-by-hours", hours = hours),
        _ => say!(language, "report-by-days", days = hours / 24),
    };
    let (peak, span) = (columns.iter().copied().max()?.max(1), columns.len().div_ceil(MOST_LABELS));
    let bars = columns.iter().map(|count| context! { count => *count, height => (count * HEIGHT).div_ceil(peak) });
    let labels =
        columns.chunks(span).enumerate().map(|(at, group)| context! { text => label(at * span), span => group.len() });
    Some(context! { title, bars => bars.collect_vec(), labels => labels.collect_vec() })
}

/// Divides a day, or is whole days.
fn hours_per_column(hours: i64) -> i64 {
    let least = (hours + MOST_COLUMNS - 1) / MOST_COLUMNS;
    [1, 2, 3, 4].into_iter().find(|width| *width >= least).unwrap_or((least + 23) / 24 * 24)
}
