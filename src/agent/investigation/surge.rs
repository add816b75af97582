//! Finds causes that are new, or far above their usual level.

use std::sync::Arc;

use foldhash::HashMap;
use futures::future::{join, join_all};
use itertools::Itertools;
use jiff::SignedDuration;

use super::{
    case::{Case, Lead},
    history::{self, Stretch},
    wording,
};
use crate::{
    agent::inquiry::Inquiry,
    analyse::{
        baseline::{History, Level, SMALLEST_SURGE},
        causes::Group,
        windows,
    },
    domain::{Diagnosed, Finding, FindingKind, InterfaceKey, LogLine, Statuses},
    render, say,
    source::{Conditions, Selection},
};

/// Which causes an interface usually has is sampled: so many logs from each of so many windows.
const WINDOWS_SAMPLED: usize = 6;
const LOGS_PER_WINDOW: usize = 6;
const LISTED_PER_WINDOW: usize = 200;
const LONGEST_WEIGHED: SignedDuration = SignedDuration::from_hours(92 * 24);

/// What is usual for one interface.
struct Past {
    /// Of its failures. None where it has no history in these hours.
    level: Option<Level>,
    sample: Vec<Diagnosed>,
    /// Whether the sample holds every failure of the windows.
    is_whole: bool,
}

pub async fn surges(inquiry: &Inquiry<'_>, case: &Case) -> Vec<Lead> {
    let mut groups = inquiry.groups(case.unexplained());
    let tested = groups.len();
    groups.retain(|group| group.messages.len() as u64 >= SMALLEST_SURGE);
    let Some(first) = groups.iter().flat_map(|group| &group.messages).map(|message| message.time).min() else {
        return Vec::new();
    };
    let end = inquiry.period.end();
    let period = windows::whole_hours_around(
        inquiry.period.from.unwrap_or(first).max(end - LONGEST_WEIGHED),
        end,
        inquiry.voice.zone,
    );
    let windows = history::windows_like(inquiry, period, period.start() + SignedDuration::from_hours(1));
    let interfaces =
        groups.iter().flat_map(Group::interfaces).map(|(interface, _)| interface).unique_by(|interface| &interface.key);
    let stretches = interfaces.map(|interface| Stretch { interface, windows: windows.clone() }).collect_vec();
    let (all, failed) =
        join(history::count(inquiry, &stretches, Statuses::ALL), history::count(inquiry, &stretches, Statuses::FAILED))
            .await;
    let pasts = itertools::izip!(&stretches, all, failed).map(|(stretch, all, failed)| async move {
        Some((&stretch.interface.key, past(inquiry, stretch, &all?, &failed?).await?))
    });
    let pasts: HashMap<&InterfaceKey, Past> = join_all(pasts.collect_vec()).await.into_iter().flatten().collect();

    let mut leads = Vec::new();
    for group in &groups {
        // Where history could not be read, nothing is claimed, and the answer has a gap.
        let pasts: Option<Vec<&Past>> =
            group.interfaces().iter().map(|(interface, _)| pasts.get(&interface.key)).collect();
        let Some(pasts) = pasts else { continue };
        let usual = pasts.iter().filter_map(|past| Some(past.level?.share(past.share(group.line)))).reduce(Level::plus);
        if usual.unwrap_or_default().is_surge(group.messages.len() as u64, tested) {
            let was_seen = pasts.iter().any(|past| past.sample.iter().any(|each| has_cause(each, group.line)));
            leads.push(lead(inquiry, group, usual, was_seen).await);
        }
    }
    leads
}

async fn past(inquiry: &Inquiry<'_>, stretch: &Stretch<'_>, all: &[u64], failed: &[u64]) -> Option<Past> {
    // A window with no traffic at all was a holiday, or is older than the interface.
    let active = itertools::izip!(&stretch.windows, all, failed)
        .filter(|(_, all, _)| **all > 0)
        .map(|(window, _, failed)| (window, *failed))
        .collect_vec();
    let level = History(active.iter().map(|(window, failed)| (*failed as f64, window.same_weekday)).collect()).level();
    let failing = active
        .iter()
        .filter(|(_, failed)| *failed > 0)
        .sorted_by_key(|(window, _)| !window.same_weekday)
        .take(WINDOWS_SAMPLED);
    let newest = |window: &windows::Window| Conditions::new(window.period, Statuses::FAILED).newest(LISTED_PER_WINDOW);
    let selections = failing.map(|(window, _)| Selection::new(stretch.interface, newest(window))).collect_vec();
    let lists: Vec<_> = inquiry.reader.past_lists(&selections).await.into_iter().collect::<Option<_>>()?;
    let spread =
        |list: &Vec<Arc<_>>| list.iter().step_by(list.len().div_ceil(LOGS_PER_WINDOW).max(1)).cloned().collect_vec();
    let sample = inquiry.reader.diagnose(lists.iter().flat_map(spread).collect(), |_, _| ()).await;
    Some(Past { level, is_whole: sample.len() as u64 >= failed.iter().sum(), sample })
}

impl Past {
    /// Of its failures, with this cause. One that a sample missed may still have been there.
    fn share(&self, cause: &LogLine) -> f64 {
        let found = self.sample.iter().filter(|each| has_cause(each, cause)).count() as f64;
        (if self.is_whole { found } else { found.max(0.5) }) / self.sample.len().max(1) as f64
    }
}

fn has_cause(each: &Diagnosed, cause: &LogLine) -> bool {
    each.cause
        .as_ref()
        .is_some_and(|own| own.code == cause.code && (!own.code.class.is_empty() || own.text == cause.text))
}

async fn lead(inquiry: &Inquiry<'_>, group: &Group<'_>, usual: Option<Level>, was_seen: bool) -> Lead {
    let (voice, language) = (&inquiry.voice, inquiry.query.language);
    let cause = wording::cause(inquiry, group).await;
    let history = match usual {
        None => "none",
        Some(_) if was_seen => "seen",
        Some(_) => "new",
    };
    let usual = usual.map(|level| if was_seen { (level.mean * 10.0).round() / 10.0 } else { 0.0 });
    let (headline, names) = (render::headline(&cause.advice), voice.names(&cause.interfaces, 4));
    let summary = say!(
        language,
        "surge-summary",
        count = cause.count,
        names = names,
        cause = headline,
        history = history,
        usual = usual.unwrap_or_default()
    );
    let finding = Finding {
        kind: FindingKind::Surge,
        subject: group.line.code.to_string(),
        summary,
        next_step: wording::fix_and_restart(voice, &cause),
        evidence: crate::domain::FindingEvidence {
            usual,
            message_guids: vec![cause.sample_guid.clone()],
            ..wording::evidence(voice, &group.messages, Some(&cause))
        },
        opinions: Vec::new(),
    };
    Lead { finding, cause: Some(cause), explains: group.messages.iter().map(|message| message.guid.clone()).collect() }
}
