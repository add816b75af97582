//! One period beside another.

use std::cmp::Reverse;

use foldhash::HashMap;
use futures::future::try_join;
use itertools::Itertools;

use crate::{
    agent::inquiry::{Halt, Inquiry},
    analyse::causes::most_frequent,
    domain::{Change, Comparison, Fault, InterfaceKey, LocalTime, Period, PeriodTotals, Statuses},
    say,
};

type Counts = HashMap<InterfaceKey, u64>;

pub async fn comparison(inquiry: &mut Inquiry<'_>) -> Result<Comparison, Halt> {
    let (query, now) = (inquiry.query, inquiry.reader.now());
    let needs_start = || Halt::Ask(say!(query.language, "invalid-comparison"));
    let (from, to) = (inquiry.period.from.ok_or_else(needs_start)?, inquiry.period.end());
    let before = from.checked_sub(to.duration_since(from)).ok().map(|start| Period::between(start, from));
    let previous =
        query.previous.or(before).filter(|period| period.from.is_some()).ok_or_else(needs_start)?.cut_off_at(now);
    // The later period is the current one, in whichever order they were said.
    let previous = if previous.start() > from { std::mem::replace(&mut inquiry.period, previous) } else { previous };
    let inquiry = &*inquiry;
    let ((current, traffic, failed), (previous, _, failed_before)) =
        try_join(side(inquiry, inquiry.period), side(inquiry, previous)).await?;
    inquiry.check_visible(|interface| traffic.get(&interface.key).is_some_and(|count| *count > 0)).await;
    let change = |key: &InterfaceKey| {
        let [current, previous] = [&failed, &failed_before].map(|counts| counts.get(key).copied().unwrap_or_default());
        (current != previous).then(|| Change { interface: key.clone(), current, previous })
    };
    let changes = inquiry.interfaces.iter().filter_map(|interface| change(&interface.key));
    Ok(Comparison {
        current,
        previous,
        changes: changes.sorted_by_key(|each| Reverse(each.current.abs_diff(each.previous))).collect(),
    })
}

/// A period's totals, then all its messages and its failed ones by interface.
async fn side(inquiry: &Inquiry<'_>, period: Period) -> Result<(PeriodTotals, Counts, Counts), Fault> {
    let failed = async {
        let statuses = inquiry.query.statuses.filter(|statuses| *statuses != Statuses::ALL).unwrap_or(Statuses::FAILED);
        if inquiry.is_countable() {
            return counted(inquiry, period, statuses).await;
        }
        let diagnosed = inquiry.diagnosed(period, statuses).await?;
        let counted = most_frequent(diagnosed.iter().map(|each| &each.message.interface.key), |key| *key);
        Ok(counted.into_iter().map(|(key, count)| (key.clone(), count)).collect())
    };
    let (all, failed) = try_join(counted(inquiry, period, Statuses::ALL), failed).await?;
    let [from, to] = [period.start(), period.end()].map(|time| LocalTime::new(time, inquiry.voice.zone));
    Ok((PeriodTotals { from, to, total: all.values().sum(), failed: failed.values().sum() }, all, failed))
}

async fn counted(inquiry: &Inquiry<'_>, period: Period, statuses: Statuses) -> Result<Counts, Fault> {
    let selections = inquiry.selections(period, statuses)?;
    let mut counts = Counts::default();
    for (selection, count) in selections.iter().zip(inquiry.reader.counts(&selections).await?) {
        *counts.entry(selection.interface.key.clone()).or_default() += count.unwrap_or_default();
    }
    Ok(counts)
}
