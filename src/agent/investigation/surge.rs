//! Finds causes that are new, or far above their usual level.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;
use jiff::SignedDuration;

use super::{
    case::{Case, Lead},
    usual::{self, Usual},
    wording,
};
use crate::{
    agent::inquiry::Inquiry,
    analyse::{
        baseline::{Level, SMALLEST_SURGE, is_burst},
        causes::Group,
        windows,
    },
    domain::{Diagnosed, Finding, FindingEvidence, FindingKind, Gap, InterfaceKey, LogLine, Period},
    render, say,
};

/// Of a longer period, only its end is weighed.
const LONGEST_WEIGHED: SignedDuration = SignedDuration::from_hours(92 * 24);

struct Scales<'a> {
    usual: HashMap<&'a InterfaceKey, Usual>,
    period: Period,
    /// Stands for the cause of failures that have none.
    no_cause: Arc<LogLine>,
    tested: usize,
}

pub async fn surges(inquiry: &Inquiry<'_>, case: &Case) -> Vec<Lead> {
    let (end, first) = (inquiry.period.end(), case.unexplained().map(|each| each.message.time).min());
    let start = inquiry.period.from.or(first).unwrap_or(end).max(end - LONGEST_WEIGHED);
    let no_cause = Arc::new(LogLine { text: say!(inquiry.query.language, "surge-no-cause"), ..LogLine::default() });
    let with_cause =
        |each: &Diagnosed| Diagnosed { cause: each.cause.clone().or_else(|| Some(no_cause.clone())), ..each.clone() };
    let failures = case.unexplained().filter(|each| each.message.time >= start).map(with_cause).collect_vec();
    let mut groups = inquiry.groups(&failures);
    let tested = groups.iter().map(|group| group.interfaces().len()).sum();
    groups.retain(|group| group.messages.len() as u64 >= SMALLEST_SURGE);
    let interfaces =
        groups.iter().flat_map(Group::interfaces).map(|(interface, _)| interface).unique_by(|interface| &interface.key);
    let period = windows::whole_hours_around(start, end, inquiry.voice.zone);
    let scales = Scales { usual: usual::of(inquiry, interfaces.collect(), period).await, period, no_cause, tested };

    let mut leads = Vec::new();
    for group in groups {
        // A cause may stand out only in sum, or only in an interface that does not usually have it.
        let surging =
            if scales.stands_out(inquiry, &group) { Some(group) } else { scales.surging_part(inquiry, &group) };
        if let Some(group) = surging {
            leads.push(lead(inquiry, &group, &scales).await);
        }
    }
    leads
}

impl Scales<'_> {
    /// None where some of it could not be read, which has left a gap.
    fn histories(&self, group: &Group) -> Option<Vec<&Usual>> {
        group.interfaces().iter().map(|(interface, _)| self.usual.get(&interface.key)).collect()
    }

    /// Failures with no cause are held against all of their interfaces' failures.
    fn level(&self, group: &Group) -> Option<Level> {
        let level = |usual: &Usual| {
            if Arc::ptr_eq(group.line, &self.no_cause) { usual.level } else { usual.level_of(group.line) }
        };
        self.histories(group)?.into_iter().map(level).fold_options(Level::default(), Level::plus)
    }

    fn surging_part<'g>(&self, inquiry: &Inquiry, group: &Group<'g>) -> Option<Group<'g>> {
        let large = group.interfaces().into_iter().filter(|(_, count)| *count >= SMALLEST_SURGE);
        let surging = large
            .map(|(interface, _)| &interface.key)
            .filter(|key| self.stands_out(inquiry, &group.within(&[key])))
            .collect_vec();
        (!surging.is_empty()).then(|| group.within(&surging))
    }

    fn stands_out(&self, inquiry: &Inquiry, group: &Group) -> bool {
        let count = group.messages.len() as u64;
        if let Some(level) = self.level(group) {
            return level.is_surge(count, self.tested);
        }
        let Some((first, last)) = group.messages.iter().map(|message| message.time).minmax().into_option() else {
            return false;
        };
        let share = last.duration_since(first).div_duration_f64(self.period.end().duration_since(self.period.start()));
        let (is_read, is_burst) = (self.histories(group).is_some(), is_burst(count, share, self.tested));
        if is_read && !is_burst {
            inquiry.reader.note(Gap::NoHistory);
        }
        is_read && is_burst
    }
}

async fn lead(inquiry: &Inquiry<'_>, group: &Group<'_>, scales: &Scales<'_>) -> Lead {
    let (voice, language) = (&inquiry.voice, inquiry.query.language);
    let has_cause = !Arc::ptr_eq(group.line, &scales.no_cause);
    let cause = if has_cause {
        wording::cause(inquiry, group).await
    } else {
        group.summarise(group.advice(language), voice.catalogue, voice.zone)
    };
    let was_seen = !has_cause || scales.histories(group).iter().flatten().any(|usual| usual.seen(group.line) > 0);
    let usual = scales.level(group).map(|level| if was_seen { (level.mean * 10.0).round() / 10.0 } else { 0.0 });
    let history = usual.map_or("none", |_| if was_seen { "seen" } else { "new" });
    let (headline, names) = (render::headline(&cause.advice), voice.names(&cause.interfaces, 4));
    let finding = Finding {
        kind: FindingKind::Surge,
        subject: if group.line.code.class.is_empty() { names.clone() } else { group.line.code.to_string() },
        summary: say!(
            language,
            "surge-summary",
            count = cause.count,
            names = names,
            cause = headline,
            history = history,
            usual = usual.unwrap_or_default()
        ),
        next_step: if has_cause {
            wording::fix_and_restart(voice, &cause)
        } else {
            say!(language, "surge-no-cause-step")
        },
        evidence: FindingEvidence {
            usual,
            message_guids: vec![cause.sample_guid.clone()],
            ..wording::evidence(voice, &group.messages, Some(&cause))
        },
        opinions: Vec::new(),
    };
    Lead {
        finding,
        cause: has_cause.then_some(cause),
        explains: group.messages.iter().map(|message| message.guid.clone()).collect(),
    }
}
