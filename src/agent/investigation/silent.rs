//! Finds interfaces whose traffic stopped, or never came, when they normally have some.

use itertools::Itertools;
use jiff::SignedDuration;

use super::{
    case::Lead,
    history::{self, Stretch},
    wording,
};
use crate::{
    agent::inquiry::Inquiry,
    analyse::{baseline::History, windows},
    domain::{Fault, Finding, FindingEvidence, FindingKind, LocalTime, Period, Statuses},
    say,
    source::{Conditions, Selection},
};

/// Of a longer silence, this much is held against history.
const LONGEST_WEIGHED: SignedDuration = SignedDuration::from_hours(7 * 24);

pub async fn silent(inquiry: &Inquiry<'_>) -> Result<Vec<Lead>, Fault> {
    let (voice, end) = (&inquiry.voice, inquiry.period.end());
    inquiry.reader.check_coverage(inquiry.period, Statuses::ALL)?;
    if matches!(inquiry.reader.origin(), crate::source::Origin::Export(coverage) if coverage.statuses != Statuses::ALL || coverage.period.end() < end)
    {
        return Err(Fault::new(crate::domain::FaultKind::NotExported, ""));
    }
    let latest = Conditions::new(Period { from: None, to: Some(end) }, Statuses::ALL).newest(1);
    let selections = inquiry.interfaces.iter().map(|interface| Selection::new(interface, latest.clone())).collect_vec();
    let last_messages = inquiry.reader.lists(&selections).await?;
    let (stretches, last_times): (Vec<_>, Vec<_>) = (inquiry.interfaces.iter().zip(&last_messages))
        .filter_map(|(interface, list)| {
            let last = list.as_ref()?.first()?.time;
            let start = (last + SignedDuration::from_secs(1)).max(inquiry.period.start()).max(end - LONGEST_WEIGHED);
            let silence = windows::whole_hours_within(start, end, voice.zone)?;
            // History is what came before the silence began, even where that was days ago.
            let before = silence.start().min(last + SignedDuration::from_hours(24));
            Some((Stretch { interface, windows: history::windows_like(inquiry, silence, before) }, last))
        })
        .unzip();
    let counts = history::count(inquiry, &stretches, Statuses::ALL).await;
    let lead = |(stretch, last, counts): (Stretch, _, Option<Vec<u64>>)| {
        let history = History(
            counts?.iter().zip(&stretch.windows).map(|(count, window)| (*count as f64, window.same_weekday)).collect(),
        );
        let (missing, interface) = (history.missing(inquiry.interfaces.len())?, stretch.interface);
        let name = wording::name(voice, interface);
        let finding = Finding {
            kind: FindingKind::Silent,
            subject: interface.key.name.to_string(),
            summary: say!(voice.language, "silent-summary", name = name, since = voice.time(last), missing = missing),
            next_step: wording::with_owner(voice, say!(voice.language, "silent-step"), interface),
            evidence: FindingEvidence {
                count: missing as u64,
                usual: Some(missing),
                since: Some(LocalTime::new(last, voice.zone)),
                interfaces: vec![interface.key.clone()],
                ..FindingEvidence::default()
            },
            opinions: Vec::new(),
        };
        Some(Lead { finding, cause: None, explains: Vec::new() })
    };
    Ok(itertools::izip!(stretches, last_times, counts).filter_map(lead).collect())
}
