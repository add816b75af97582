//! A page of messages, and how many there are in all.

use std::{cmp::Reverse, sync::Arc};

use futures::future::join;
use itertools::Itertools;

use super::message::row;
use crate::{
    agent::inquiry::Inquiry,
    domain::{Diagnosed, Fault, Intent, KeyMode, Message, Worklist},
    source::Selection,
};

const PAGE: usize = 10;

pub async fn worklist(inquiry: &Inquiry<'_>) -> Result<Worklist, Fault> {
    let query = inquiry.query;
    let end = query.offset + query.limit.unwrap_or(PAGE);
    let newest_first = |message: &Arc<Message>| (Reverse(message.time), message.guid.clone());
    let (count, page) = if inquiry.is_countable() {
        let (count, newest) = newest(inquiry, end).await?;
        (
            count,
            inquiry
                .diagnose(newest.into_iter().k_smallest_by_key(end, newest_first).skip(query.offset).collect())
                .await,
        )
    } else {
        let all = inquiry.diagnosed(inquiry.period, query.wanted_statuses()).await?;
        let by_time = |each: &Diagnosed| newest_first(&each.message);
        (all.len() as u64, all.into_iter().k_smallest_by_key(end, by_time).skip(query.offset).collect())
    };
    let mode = (query.intent == Intent::BusinessKey).then_some(KeyMode::Messages);
    Ok(Worklist { mode, count, messages: page.iter().map(|each| row(inquiry, each)).collect() })
}

/// The newest few of each interface. Only where there are more does SAP have to count.
async fn newest(inquiry: &Inquiry<'_>, wanted: usize) -> Result<(u64, Vec<Arc<Message>>), Fault> {
    // Rows cost little beside a request, and then the next pages need none.
    let fetched = wanted.next_multiple_of(100);
    let selections = inquiry.selections(inquiry.period, inquiry.query.wanted_statuses())?;
    let capped = selections
        .iter()
        .map(|each| Selection::new(&each.interface, each.conditions.clone().newest(fetched)))
        .collect_vec();
    let lists = inquiry.reader.lists(&capped).await?;
    let lengths = lists.iter().map(|list| list.as_ref().map_or(0, Vec::len)).collect_vec();
    let full = selections
        .iter()
        .zip(&lengths)
        .filter(|(_, length)| **length == fetched)
        .map(|(each, _)| each.clone())
        .collect_vec();
    let shown: foldhash::HashSet<_> = selections
        .iter()
        .zip(&lengths)
        .filter(|(_, length)| **length > 0)
        .map(|(each, _)| &each.interface.key)
        .collect();
    let (counts, _) =
        join(inquiry.reader.counts(&full), inquiry.check_visible(|interface| shown.contains(&interface.key))).await;
    let beyond: u64 = counts.into_iter().flatten().flatten().map(|count| count.saturating_sub(fetched as u64)).sum();
    Ok((lengths.iter().sum::<usize>() as u64 + beyond, lists.into_iter().flatten().flatten().collect()))
}
