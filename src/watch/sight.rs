//! When to tell a channel that its watches cannot see SAP, and that they can again. Pure.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::domain::InterfaceKey;

/// So many looks in a row make news, so that one bad look makes none.
const LOOKS_UNTIL_BLIND: u8 = 3;
const LOOKS_UNTIL_SEEING: u8 = 2;

/// What a look could not see.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Spot {
    /// All that the channel's watches cover.
    Everything,
    /// All that the watch with this key covers.
    Watch(String),
    Interface(InterfaceKey),
    /// It has never shown a message, so SAP may be hiding it.
    Hidden(InterfaceKey),
    /// Logs or history, without which failures cannot be told apart.
    Causes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Blind { since: Timestamp },
    Seeing,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Sight(Vec<Tracked>);

#[derive(Debug, Serialize, Deserialize)]
struct Tracked {
    spot: Spot,
    since: Timestamp,
    is_told: bool,
    /// The looks in a row that contradict what the channel was told.
    contrary: u8,
}

impl Sight {
    pub fn advance(&mut self, now: Timestamp, unseen: &BTreeSet<Spot>) -> Option<Change> {
        let known: BTreeSet<Spot> = self.0.iter().map(|tracked| tracked.spot.clone()).collect();
        let new = unseen.difference(&known).cloned();
        self.0.extend(new.map(|spot| Tracked { spot, since: now, is_told: false, contrary: 0 }));
        let (mut blind, mut seeing) = (None, None);
        self.0.retain_mut(|tracked| {
            let is_unseen = unseen.contains(&tracked.spot);
            // A look that saw nothing says nothing of a part.
            if unseen.contains(&Spot::Everything) && !is_unseen {
                return true;
            }
            tracked.contrary = if is_unseen == tracked.is_told { 0 } else { tracked.contrary + 1 };
            if tracked.contrary >= if is_unseen { LOOKS_UNTIL_BLIND } else { LOOKS_UNTIL_SEEING } {
                (tracked.is_told, tracked.contrary) = (is_unseen, 0);
                if is_unseen {
                    blind.get_or_insert(Change::Blind { since: tracked.since });
                } else {
                    seeing = Some(Change::Seeing);
                }
            }
            is_unseen || tracked.is_told
        });
        blind.or(seeing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A look is `.` for all seen, `*` for nothing seen, or a letter for each unseen interface.
    fn check(looks: &str, expected: &str) {
        let spot = |name: char| match name {
            '.' => None,
            '*' => Some(Spot::Everything),
            _ => Some(Spot::Interface(InterfaceKey::new("", &name.to_string(), ""))),
        };
        let mut sight = Sight::default();
        let told = looks.split(' ').map(|look| {
            match sight.advance(Timestamp::UNIX_EPOCH, &look.chars().filter_map(spot).collect()) {
                None => "-",
                Some(Change::Blind { .. }) => "blind",
                Some(Change::Seeing) => "seeing",
            }
        });
        assert_eq!(told.collect::<Vec<_>>().join(" "), expected, "{looks}");
    }

    #[test]
    fn one_bad_or_good_look_is_no_news() {
        check("* . * * . .", "- - - - - -");
        check("* * * * . * . . .", "- - blind - - - - seeing -");
    }

    #[test]
    fn a_lasting_gap_hides_no_other() {
        check("a a a ab ab ab a a", "- - blind - - blind - seeing");
        check("a a a * * * a a a", "- - blind - - blind - seeing -");
    }
}
