//! Traces failures to failed messages of another interface with the same business key.

use std::sync::Arc;

use futures::future::join_all;
use itertools::Itertools;
use jiff::SignedDuration;

use super::{case::Lead, wording};
use crate::{
    agent::inquiry::Inquiry,
    analyse::links::{self, Link},
    domain::{
        Diagnosed, Fault, Finding, FindingEvidence, FindingKind, Interface, Message, Period, Status, Statuses, unpadded,
    },
    say,
    source::{Conditions, Selection},
};

/// How long before the first failure its root may lie.
const LOOK_BACK: SignedDuration = SignedDuration::from_hours(7 * 24);
const MOST_ROOTS_LISTED: usize = 2000;
const LINKS_TESTED: usize = 20;
const ROOTS_TESTED: usize = 5;

pub async fn upstream(inquiry: &Inquiry<'_>, failures: &[Diagnosed]) -> Result<Vec<Lead>, Fault> {
    let earlier = possible_roots(inquiry, failures).await?;
    let mut candidates = links::candidates(failures, &earlier);
    candidates.truncate(LINKS_TESTED);
    let verdicts = join_all(candidates.iter().map(|link| blocks(inquiry, link)).collect_vec()).await;
    let (mut taken, mut links) = (foldhash::HashSet::default(), Vec::<Link>::new());
    for (mut link, verdict) in candidates.into_iter().zip(verdicts) {
        // Each failure follows from its likeliest root alone.
        let is_left = link.pairs.iter().filter(|(follower, _)| !taken.contains(&follower.message.guid)).count() * 2
            > link.pairs.len();
        if !verdict? || !is_left {
            continue;
        }
        link.pairs.retain(|(follower, _)| taken.insert(follower.message.guid.clone()));
        match links.iter_mut().find(|other| {
            (&other.source.key, &other.target.key.name, other.field)
                == (&link.source.key, &link.target.key.name, link.field)
        }) {
            Some(same) => same.pairs.append(&mut link.pairs),
            None => links.push(link),
        }
    }
    Ok(join_all(links.iter().map(|link| lead(inquiry, link)).collect_vec()).await)
}

/// The failed messages of every interface that shares a key field with the failures, in scope or not.
async fn possible_roots(inquiry: &Inquiry<'_>, failures: &[Diagnosed]) -> Result<Vec<Arc<Message>>, Fault> {
    let followers = failures
        .iter()
        .filter(|each| each.cause.as_deref().is_some_and(links::may_follow))
        .map(|each| &each.message)
        .collect_vec();
    let fields: foldhash::HashSet<_> =
        followers.iter().flat_map(|message| message.keys.iter().map(|(field, _)| field)).collect();
    let Some(first) = followers.iter().map(|message| message.time).min() else { return Ok(Vec::new()) };
    let conditions = Conditions::new(Period::between(first - LOOK_BACK, inquiry.period.end()), Statuses::FAILED)
        .newest(MOST_ROOTS_LISTED);
    let shares_a_field =
        |interface: &&Arc<Interface>| interface.key_fields.iter().any(|field| fields.contains(&field.name));
    let interfaces = inquiry.voice.catalogue.all().iter().filter(shares_a_field);
    inquiry
        .reader
        .messages(&interfaces.map(|interface| Selection::new(interface, conditions.clone())).collect_vec())
        .await
}

/// A key that really blocks has not got through since: neither in the source, nor mostly in the target.
/// That sets a vendor apart from a company code, which failures share by chance.
async fn blocks(inquiry: &Inquiry<'_>, link: &Link<'_>) -> Result<bool, Fault> {
    if !inquiry.reader.origin().shows_all_statuses() {
        return Ok(link.is_sure());
    }
    let through = Statuses::only(Status::Success).with(Statuses::only(Status::Warning));
    let roots = link.roots().into_iter().take(ROOTS_TESTED).collect_vec();
    let since = |interface, root: &Message| {
        let period = Period::between(root.time, inquiry.period.end());
        Selection::new(
            interface,
            Conditions::new(period, through).with_key(link.field, root.key(link.field).unwrap_or_default()),
        )
    };
    let selections = roots.iter().flat_map(|root| [since(link.source, root), since(link.target, root)]).collect_vec();
    let counts = inquiry.reader.counts(&selections).await?;
    let is_blocking = |(root, counts): (&&Arc<Message>, &[Option<u64>])| {
        let followers = link.pairs.iter().filter(|(_, own)| own.guid == root.guid).count() as u64;
        matches!(counts, [Some(0), Some(passed)] if *passed <= followers)
    };
    Ok(roots.iter().zip(counts.chunks(2)).filter(|pair| is_blocking(*pair)).count() * 2 > roots.len())
}

async fn lead(inquiry: &Inquiry<'_>, link: &Link<'_>) -> Lead {
    let (voice, language) = (&inquiry.voice, inquiry.query.language);
    let roots = inquiry.diagnose(link.roots().into_iter().cloned().collect()).await;
    let followers = link.pairs.iter().map(|(follower, _)| &*follower.message).collect_vec();
    let values = roots.iter().filter_map(|root| root.message.key(link.field)).map(unpadded).unique();
    let objects = format!("{} {}", voice.key_label(link.field), voice.names(values, 5));
    let (source, target) = (voice.interface(&link.source.key), voice.interface(&link.target.key));
    let root_cause = match inquiry.groups(&roots).first() {
        Some(group) => Some(wording::cause(inquiry, group).await),
        None => None,
    };
    let own_cause = wording::cause(inquiry, &inquiry.groups(link.pairs.iter().map(|(follower, _)| *follower))[0]).await;
    let fix = root_cause.as_ref().map(|cause| wording::error_and_fix(voice, cause)).unwrap_or_default();
    let step = say!(
        language,
        "upstream-step",
        roots = roots.len(),
        source = source,
        fix = fix,
        count = followers.len(),
        target = target
    );
    let finding = Finding {
        kind: FindingKind::Upstream,
        subject: format!("{}>{}", link.source.key.name, link.target.key.name),
        summary: say!(
            language,
            "upstream-summary",
            count = followers.len(),
            target = wording::name(voice, link.target),
            source = source,
            objects = objects
        ),
        next_step: wording::with_owner(voice, step, link.source),
        evidence: FindingEvidence {
            interfaces: vec![link.source.key.clone(), link.target.key.clone()],
            message_guids: roots.iter().map(|root| root.message.guid.clone()).take(wording::MOST_GUIDS).collect(),
            ..wording::evidence(voice, &followers, root_cause.as_ref())
        },
        opinions: Vec::new(),
    };
    let explains = followers
        .iter()
        .copied()
        .chain(roots.iter().map(|root| &*root.message))
        .map(|message| message.guid.clone())
        .collect();
    Lead { finding, cause: Some(own_cause), explains }
}
