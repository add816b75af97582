//! Turns a selection into reads of the index table. Each dialect finds a business key in its own way.

use std::{collections::BTreeMap, sync::Arc};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::{
    metadata::{Dialect, INDEX},
    reader::{LARGEST_BATCH_OF_PAGES, PAGE, Reader},
    reply::Page,
    request::{self, Read},
};
use crate::{
    domain::{Fault, FaultKind, Interface, Message, Status, Statuses, unpadded},
    source::{Conditions, Selection},
};

const KEY_VALUES: &str = "KeyFieldValueSet";
/// Messages among which to look for one with a key.
const KEY_SAMPLES: usize = 10;

impl Reader<'_> {
    /// A service that compares the filter on `KeyFields` as plain text finds nothing, and reports no
    /// fault. So an empty search is believed only once the filter is known to work.
    pub async fn list(&self, selections: &[Selection]) -> Vec<Result<Vec<Message>, Fault>> {
        let is_settled = self.service.dialect != Dialect::Sap || self.service.filters_keys.get().is_some();
        let mut lists = self.list_trusting(selections).await;
        if is_settled {
            return lists;
        }
        let is_search = |selection: &Selection| !selection.conditions.keys.is_empty() && !matches_nothing(selection);
        let searches = (0..lists.len()).filter(|at| is_search(&selections[*at]) && lists[*at].is_ok()).collect_vec();
        let works = if searches.iter().any(|at| lists[*at].as_ref().is_ok_and(|list| !list.is_empty())) {
            Ok(Some(true))
        } else {
            Box::pin(self.finds_a_known_key(searches.iter().map(|at| &selections[*at]).collect())).await
        };
        match works {
            Ok(None) => {}
            Ok(Some(works)) => {
                if !*self.service.filters_keys.get_or_init(|| works) {
                    return Box::pin(self.list_trusting(selections)).await;
                }
            }
            Err(fault) => searches.into_iter().for_each(|at| lists[at] = Err(fault.clone())),
        }
        lists
    }

    /// None where the searches had no message with a key to find.
    async fn finds_a_known_key(&self, searches: Vec<&Selection>) -> Result<Option<bool>, Fault> {
        let newest = |Selection { interface, conditions }: &Selection| Selection {
            interface: interface.clone(),
            conditions: Conditions { keys: Vec::new(), newest: Some(KEY_SAMPLES), ..conditions.clone() },
        };
        let samples = searches.into_iter().map(newest).collect_vec();
        for (sample, messages) in samples.iter().zip(self.list_trusting(&samples).await) {
            for message in messages? {
                let Some(key) = message.keys.iter().find(|(_, value)| !value.is_empty()) else { continue };
                let conditions = Conditions {
                    keys: vec![key.clone()],
                    guid: Some(message.guid.clone()),
                    ..Conditions::new(sample.conditions.period, Statuses::ALL)
                };
                let probe = [Selection { interface: sample.interface.clone(), conditions }];
                if !matches_nothing(&probe[0]) {
                    return Ok(Some(!self.list_trusting(&probe).await.remove(0)?.is_empty()));
                }
            }
        }
        Ok(None)
    }

    /// The index reads that make up each selection.
    pub async fn plan(&self, selections: &[Selection]) -> Vec<Result<Vec<Read>, Fault>> {
        let searches: Vec<_> = selections.iter().map(|selection| self.key_search(selection)).collect();
        let targets: Vec<_> = searches.iter().flatten().cloned().collect();
        let mut found = self.read::<Page<KeyRow>>(&targets, LARGEST_BATCH_OF_PAGES).await.into_iter();
        let plan = |(selection, search): (&Selection, Option<String>)| {
            let (read, keys) = (self.index(selection), &selection.conditions.keys);
            match search.and_then(|_| found.next()).transpose()? {
                _ if matches_nothing(selection) => Ok(Vec::new()),
                _ if keys.is_empty() => Ok(vec![read]),
                _ if !self.service.has_property(INDEX, "KeyFields") => {
                    Err(Fault::new(FaultKind::Unsupported, "This SAP service does not show key fields."))
                }
                Some(page)
                    if page.next_link.is_none()
                        && page.rows.len() < PAGE
                        && !page.counts_more_than(page.rows.len()) =>
                {
                    let guids = page.rows.into_iter().map(|row| row.message_guid).unique().collect_vec();
                    let runs = request::by_guid_filter(&guids, |guid| guid);
                    Ok(runs.map(|guids| read.clone().any_of("MessageGuid", guids)).collect())
                }
                _ if self.service.dialect == Dialect::Sap && self.service.filters_keys.get() != Some(&false) => {
                    Ok(vec![read.any_of("KeyFields", [key_filter(selection)])])
                }
                // The value is too common, or the service cannot search: list the period, and pick from that.
                _ => Ok(vec![read]),
            }
        };
        selections.iter().zip(searches).map(plan).collect()
    }

    /// AIF_SRV finds the GUIDs that have a key in a set of its own.
    fn key_search(&self, selection: &Selection) -> Option<String> {
        let (field, value) = selection.conditions.keys.first()?;
        let can_search = self.service.dialect == Dialect::AifSrv && self.service.has(KEY_VALUES);
        if !can_search || selection.conditions.guid.is_some() || matches_nothing(selection) {
            return None;
        }
        let (name, values) = spellings(&selection.interface, field, value);
        let read = Read::of(KEY_VALUES).interface(&selection.interface.key).any_of("FieldName", [name]);
        let read = read.any_of("FieldValue", values).option("select", "MessageGuid");
        Some(read.option("count", true).option("top", PAGE).target())
    }

    /// The filter of a selection, but for its period and its keys.
    pub fn index(&self, Selection { interface, conditions }: &Selection) -> Read {
        let statuses = conditions.statuses.iter().filter(|_| conditions.statuses != Statuses::ALL);
        let letters = statuses.flat_map(|status| match (self.service.dialect, status) {
            (Dialect::AifSrv, Status::InProcess) => vec!["I", "P"],
            (Dialect::AifSrv, Status::Aborted) => vec!["A", "X"],
            _ => vec![status.letter()],
        });
        Read::of(INDEX).interface(&interface.key).any_of("Status", letters).any_of("MessageGuid", &conditions.guid)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct KeyRow {
    message_guid: String,
}

pub fn matches_nothing(Selection { interface, conditions }: &Selection) -> bool {
    let lacks = |(field, _): &(Arc<str>, _)| !interface.key_fields.is_empty() && interface.key_field(field).is_none();
    conditions.statuses == Statuses::NONE || conditions.keys.iter().any(lacks)
}

/// The field's name in SAP, and each way in which SAP may have stored the value.
fn spellings<'a>(interface: &'a Interface, field: &'a str, value: &str) -> (&'a str, Vec<String>) {
    let known = interface.key_field(field);
    let (value, bare, width) = (value.trim(), unpadded(value), known.and_then(|field| field.padded_to));
    let padded =
        width.filter(|_| bare.bytes().all(|byte| byte.is_ascii_digit())).map(|width| format!("{bare:0>width$}"));
    let as_given = width.is_none_or(|width| value.len() <= width).then(|| value.to_owned());
    let all = [padded, as_given, Some(bare.to_owned()), Some(bare.to_uppercase())];
    (known.map_or(field, |field| &field.name), all.into_iter().flatten().unique().collect())
}

/// SAP's own service takes select options, as JSON in a string.
fn key_filter(selection: &Selection) -> String {
    let options = selection.conditions.keys.iter().map(|(field, value)| {
        let (name, values) = spellings(&selection.interface, field, value);
        (name, values.iter().map(|low| json!({"SIGN": "I", "OPTION": "EQ", "LOW": low, "HIGH": ""})).collect_vec())
    });
    json!({"FILTERS": options.collect::<BTreeMap<_, _>>()}).to_string()
}
