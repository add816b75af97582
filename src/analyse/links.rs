//! Finds failures that may follow from an earlier failure, in another interface, with the same business key.

use std::{cmp::Reverse, sync::Arc};

use foldhash::HashMap;
use itertools::Itertools;

use crate::{
    advice::{self, Knowledge},
    domain::{Category, Diagnosed, Interface, LogLine, Message, unpadded},
};

/// Without a sure sign, a link must explain this many failures, and half of those with their cause.
const FEWEST_FOLLOWERS: usize = 3;

pub struct Link<'a> {
    pub source: &'a Arc<Interface>,
    pub target: &'a Arc<Interface>,
    pub field: &'a Arc<str>,
    /// Each failure in the target, with the failure in the source that it follows from.
    pub pairs: Vec<(&'a Diagnosed, &'a Arc<Message>)>,
}

/// Whether the cause could be that something has not arrived. A lock or a closed period cannot.
pub fn may_follow(cause: &LogLine) -> bool {
    use Category::{Configuration, Mapping, MasterData, Sequence, Unknown};
    let category = Knowledge::built_in().errors.get(&cause.code).map_or(Unknown, |entry| entry.category);
    matches!(category, MasterData | Sequence | Mapping | Configuration | Unknown)
}

/// Every plausible link, the likeliest first. A failure may stand in several.
pub fn candidates<'a>(failures: &'a [Diagnosed], earlier: &'a [Arc<Message>]) -> Vec<Link<'a>> {
    // Only the first failure of a key in each interface can be a root, which keeps this linear.
    let mut roots: HashMap<(&str, &str), Vec<&Arc<Message>>> = HashMap::default();
    for root in earlier.iter().sorted_by_key(|message| message.time) {
        for (field, value) in root.keys.iter().filter(|(_, value)| !matches!(unpadded(value), "" | "0")) {
            let known = roots.entry((field, unpadded(value))).or_default();
            if !known.iter().any(|other| other.interface.key == root.interface.key) {
                known.push(root);
            }
        }
    }
    let mut links = HashMap::default();
    let mut alike: HashMap<_, usize> = HashMap::default();
    for follower in failures {
        let (message, Some(cause)) = (&follower.message, follower.cause.as_deref().filter(|cause| may_follow(cause)))
        else {
            continue;
        };
        *alike.entry((&message.interface.key, &cause.code)).or_default() += 1;
        for (field, value) in &message.keys {
            let roots = roots.get(&(&**field, unpadded(value))).into_iter().flatten();
            for root in roots.filter(|root| root.time < message.time && root.interface.key != message.interface.key) {
                let link = || Link { source: &root.interface, target: &message.interface, field, pairs: Vec::new() };
                links
                    .entry((&root.interface.key, field, &message.interface.key, &cause.code))
                    .or_insert_with(link)
                    .pairs
                    .push((follower, *root));
            }
        }
    }
    let plausible = links.into_iter().filter(|((_, _, target, code), link)| {
        link.is_sure() || link.pairs.len() >= FEWEST_FOLLOWERS && link.pairs.len() * 2 >= alike[&(*target, *code)]
    });
    let likeliest = plausible
        .sorted_by_key(|(key, link)| (!link.is_about_its_key(), Reverse(link.pairs.len()), link.pairs[0].1.time, *key));
    likeliest.map(|(_, link)| link).collect()
}

impl Link<'_> {
    /// An interface with one key field, such as a vendor replication, delivers that very object.
    fn is_about_its_key(&self) -> bool {
        self.source.key_fields.len() == 1
    }

    pub fn is_sure(&self) -> bool {
        self.is_about_its_key() && self.causes_name_the_key()
    }

    fn causes_name_the_key(&self) -> bool {
        self.pairs.iter().all(|(follower, root)| {
            let (Some(cause), Some(value)) = (&follower.cause, root.key(self.field).map(unpadded)) else {
                return false;
            };
            let words = cause.text.split([' ', '/', ',']).chain(advice::variables(cause));
            words.map(unpadded).contains(&value)
        })
    }

    /// The distinct roots, oldest first.
    pub fn roots(&self) -> Vec<&Arc<Message>> {
        self.pairs.iter().map(|(_, root)| *root).unique_by(|root| &root.guid).sorted_by_key(|root| root.time).collect()
    }
}
