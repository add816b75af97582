//! How often an interface usually fails, and with which causes.

use std::sync::Arc;

use foldhash::HashMap;
use futures::future::{join, join_all};
use itertools::{Itertools, izip};
use jiff::SignedDuration;

use super::history::{self, Stretch};
use crate::{
    agent::inquiry::Inquiry,
    analyse::{
        baseline::{FEWEST_WINDOWS, History, Level},
        windows::Window,
    },
    domain::{Diagnosed, Interface, InterfaceKey, LogLine, Period, Statuses},
    source::{Conditions, Selection},
};

/// The causes are sampled: so many logs from each of so many windows.
const WINDOWS_SAMPLED: usize = 6;
const LOGS_PER_WINDOW: usize = 6;
const LISTED_PER_WINDOW: usize = 200;

pub struct Usual {
    /// Of all its failures. None where there is too little history.
    pub level: Option<Level>,
    sample: Vec<Diagnosed>,
    /// Whether the sample holds every failure of the windows.
    is_whole: bool,
}

/// For periods like this one. An interface whose history could not be read is left out.
pub async fn of<'a>(
    inquiry: &Inquiry<'_>,
    interfaces: Vec<&'a Arc<Interface>>,
    period: Period,
) -> HashMap<&'a InterfaceKey, Usual> {
    let windows = history::windows_like(inquiry, period, period.start() + SignedDuration::from_hours(1));
    let stretches =
        interfaces.into_iter().map(|interface| Stretch { interface, windows: windows.clone() }).collect_vec();
    let (all, failed) =
        join(history::count(inquiry, &stretches, Statuses::ALL), history::count(inquiry, &stretches, Statuses::FAILED))
            .await;
    let is_kept =
        all.iter().flatten().any(|counts| counts.iter().filter(|count| **count > 0).count() >= FEWEST_WINDOWS);
    let reads = izip!(&stretches, all, failed).map(|(stretch, all, failed)| async move {
        let (all, failed) = (all?, failed?);
        let mut usual = read(inquiry, stretch, &all, &failed).await?;
        // SAP has history for these hours, and this interface simply never runs in them.
        if is_kept && all.iter().all(|count| *count == 0) {
            usual.level = Some(Level::default());
        }
        Some((&stretch.interface.key, usual))
    });
    join_all(reads.collect_vec()).await.into_iter().flatten().collect()
}

async fn read(inquiry: &Inquiry<'_>, stretch: &Stretch<'_>, all: &[u64], failed: &[u64]) -> Option<Usual> {
    // A window with no traffic at all was a holiday, or is older than the interface.
    let active = izip!(&stretch.windows, all, failed)
        .filter(|(_, all, _)| **all > 0)
        .map(|(window, _, failed)| (window, *failed))
        .collect_vec();
    let level = History(active.iter().map(|(window, failed)| (*failed as f64, window.same_weekday)).collect()).level();
    let failing = active
        .iter()
        .filter(|(_, failed)| *failed > 0)
        .sorted_by_key(|(window, _)| !window.same_weekday)
        .take(WINDOWS_SAMPLED);
    let newest = |window: &Window| Conditions::new(window.period, Statuses::FAILED).newest(LISTED_PER_WINDOW);
    let selections = failing.map(|(window, _)| Selection::new(stretch.interface, newest(window))).collect_vec();
    let lists: Vec<_> = inquiry.reader.past_lists(&selections).await.into_iter().collect::<Option<_>>()?;
    let spread =
        |list: &Vec<Arc<_>>| list.iter().step_by(list.len().div_ceil(LOGS_PER_WINDOW).max(1)).cloned().collect_vec();
    let sample = inquiry.reader.diagnose(lists.iter().flat_map(spread).collect(), |_, _| ()).await;
    Some(Usual { level, is_whole: sample.len() as u64 >= failed.iter().sum(), sample })
}

impl Usual {
    /// How many of the sample have this cause. One whose log was not read may have it.
    pub fn seen(&self, cause: &LogLine) -> usize {
        let is_same = |own: &LogLine| own.code == cause.code && (!own.code.class.is_empty() || own.text == cause.text);
        self.sample.iter().filter(|each| each.is_unread || each.cause.as_deref().is_some_and(is_same)).count()
    }

    /// A cause that the sample missed may still have been there.
    pub fn level_of(&self, cause: &LogLine) -> Option<Level> {
        let seen = self.seen(cause) as f64;
        Some(self.level?.share((if self.is_whole { seen } else { seen.max(0.5) }) / self.sample.len().max(1) as f64))
    }
}
