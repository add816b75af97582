//! Lists messages from the index table.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use foldhash::HashSet;
use itertools::Itertools;
use jiff::Timestamp;
use serde::Deserialize;

use super::{
    metadata::INDEX,
    paging::{Cursor, Seen},
    reader::{LARGEST_BATCH, LARGEST_BATCH_OF_PAGES, PAGE, Reader, too_many},
    reply::{Page, Text, bad},
    request::Read,
};
use crate::{
    domain::{Fault, Interface, Message, Status},
    source::{MOST_LISTED, Selection},
};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Row {
    message_guid: Arc<str>,
    status: Text,
    process_date: Timestamp,
    #[serde(default)]
    key_fields: Text,
    #[serde(default)]
    log_message: Text,
}

/// A page still to be read for the selection at `at`.
struct Job {
    at: usize,
    read: Read,
    cursor: Cursor,
}

impl Reader<'_> {
    pub async fn list(&self, selections: &[Selection]) -> Vec<Result<Vec<Message>, Fault>> {
        let (mut results, mut jobs) = (Vec::new(), Vec::new());
        for (at, (selection, reads)) in selections.iter().zip(self.plan(selections).await).enumerate() {
            let ends = self.service.ends(selection.conditions.period);
            results.push(reads.map(|reads| {
                jobs.extend(
                    reads.into_iter().filter_map(|read| Some(Job { at, read, cursor: Cursor::new(ends?.0, ends?.1) })),
                );
                Vec::new()
            }));
        }

        let select = self.service.select(INDEX, "MessageGuid Status ProcessDate KeyFields LogMessage");
        let mut shared = Shared::default();
        while !jobs.is_empty() {
            let size = |job: &Job| page_size(&selections[job.at]);
            let target = |job: &Job| {
                job.cursor.apply(job.read.clone()).option("top", size(job)).option("select", &select).target()
            };
            let targets: Vec<_> = jobs.iter().map(target).collect();
            let are_small = jobs.iter().all(|job| size(job) <= PAGE / 10);
            let pages = self.read(&targets, if are_small { LARGEST_BATCH } else { LARGEST_BATCH_OF_PAGES }).await;
            for (job, page) in std::mem::take(&mut jobs).into_iter().zip(pages) {
                let Job { at, read, cursor } = job;
                let Ok(messages) = &mut results[at] else { continue };
                match page.and_then(|page| self.take(page, cursor, &selections[at], messages, &mut shared)) {
                    Ok(rest) => jobs.extend(rest.into_iter().map(|cursor| Job { at, read: read.clone(), cursor })),
                    Err(fault) => results[at] = Err(fault),
                }
            }
        }
        let newest = selections.iter().map(|selection| selection.conditions.newest);
        results.into_iter().zip(newest).map(|(messages, newest)| Ok(tidy(messages?, newest))).collect()
    }

    /// Adds a page's messages, and returns what is left to read.
    fn take(
        &self,
        page: Page<Row>,
        cursor: Cursor,
        selection: &Selection,
        messages: &mut Vec<Message>,
        shared: &mut Shared,
    ) -> Result<Vec<Cursor>, Fault> {
        let (conditions, count) = (&selection.conditions, page.count.map(|count| count.0));
        let seen = Seen {
            times: page.rows.iter().map(|row| row.process_date).collect(),
            first_guid: page.rows.first().map(|row| row.message_guid.clone()),
            count,
            goes_on: page.next_link.is_some() || page.rows.len() >= page_size(selection),
        };
        let mut admitted = Vec::with_capacity(page.rows.len());
        for row in page.rows {
            // A service may ignore a filter that it does not know, so each row is checked here.
            admitted.extend(Some(shared.message(row, &selection.interface)?).filter(|it| conditions.admit(it)));
        }
        let rest = cursor.advance(seen, self.service.tick(), conditions.newest.is_none())?;
        messages.append(&mut admitted);

        let has_enough = |wanted| messages.iter().map(|message| &message.guid).unique().count() >= wanted;
        if rest.iter().all(Cursor::is_in_order)
            && conditions.newest.is_some_and(has_enough)
            && !self.searches_by_guid(selection)
        {
            return Ok(Vec::new());
        }
        let expected = count.filter(|_| conditions.newest.is_none()).unwrap_or_default().max(messages.len() as u64);
        if expected > MOST_LISTED as u64 && !rest.is_empty() { Err(too_many()) } else { Ok(rest) }
    }
}

/// At least two rows, as their order shows whether the service sorts.
fn page_size(Selection { conditions, .. }: &Selection) -> usize {
    let wanted =
        if conditions.guid.is_some() { Some(1) } else { conditions.newest.filter(|_| conditions.keys.is_empty()) };
    wanted.unwrap_or(PAGE).clamp(2, PAGE)
}

/// Newest first, each message once.
fn tidy(mut messages: Vec<Message>, newest: Option<usize>) -> Vec<Message> {
    messages.sort_by_key(|message| Reverse(message.time));
    let mut seen = HashSet::default();
    messages.retain(|message| seen.insert(message.guid.clone()));
    messages.truncate(newest.unwrap_or(usize::MAX));
    messages.shrink_to_fit();
    messages
}

/// Field names, company codes and log texts repeat from row to row, so rows share them.
#[derive(Default)]
struct Shared(HashSet<Arc<str>>);

impl Shared {
    fn text(&mut self, text: &str) -> Arc<str> {
        self.0.get(text).cloned().unwrap_or_else(|| {
            let text: Arc<str> = text.into();
            self.0.insert(text.clone());
            text
        })
    }

    fn message(&mut self, row: Row, interface: &Arc<Interface>) -> Result<Message, Fault> {
        #[derive(Default, Deserialize)]
        struct KeyFields {
            #[serde(rename = "VALUES", default)]
            values: BTreeMap<String, Text>,
        }
        let keys: KeyFields = match row.key_fields.0.as_str() {
            "" => KeyFields::default(),
            json => serde_json::from_str(json).map_err(|_| bad("key fields that cannot be read"))?,
        };
        let mut keys = keys.values.iter().map(|(name, value)| (self.text(name), self.text(&value.0))).collect_vec();
        keys.sort_by_key(|(name, _)| interface.key_fields.iter().position(|field| field.name == *name));
        Ok(Message {
            guid: row.message_guid,
            interface: interface.clone(),
            status: Status::from_letter(&row.status.0).ok_or_else(|| bad("a message with an unknown status"))?,
            time: row.process_date,
            keys: keys.into(),
            log_message: Some(&row.log_message.0).filter(|text| !text.is_empty()).map(|text| self.text(text)),
        })
    }
}
