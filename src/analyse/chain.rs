//! Follows waiting messages to the ones that they wait for.

use foldhash::HashMap;
use itertools::Itertools;

use crate::{
    advice,
    domain::{Diagnosed, LogLine},
};

const GUID_DIGITS: usize = 32;

/// The GUID that a log line names as its message's predecessor.
pub fn predecessor<'a>(own_guid: &str, cause: &'a LogLine) -> Option<&'a str> {
    if &*cause.code.class == "/AIF/SERIALIZATION" && &*cause.code.number == "001" {
        return advice::variables(cause).first().copied().filter(|guid| !guid.is_empty());
    }
    let mut words = cause.text.split(|c: char| !c.is_ascii_hexdigit());
    words.find(|word| word.len() == GUID_DIGITS && *word != own_guid)
}

/// The GUIDs at which the chains leave `waiting`, or end within it, in the order of `waiting`.
pub fn heads(waiting: &[Diagnosed]) -> Vec<&str> {
    fn waits_for(each: &Diagnosed) -> Option<&str> {
        predecessor(&each.message.guid, each.cause.as_ref()?)
    }
    let links: HashMap<&str, Option<&str>> =
        waiting.iter().map(|each| (&*each.message.guid, waits_for(each))).collect();
    waiting.iter().filter_map(waits_for).filter(|guid| links.get(guid).is_none_or(Option::is_none)).unique().collect()
}
