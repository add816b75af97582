//! Decides which messages an action may be proposed for.

use crate::domain::{Action, Query, RestartSafe, Status, Statuses};

/// How far the asker has vouched for a restart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assurance {
    None,
    /// "It is fixed", said of several causes at once.
    SomethingFixed,
    CauseFixed,
    MessageNamed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// SAP acts only on messages that are failed or in process.
    NotOpen(Status),
    Unsafe(RestartSafe),
}

impl Assurance {
    /// `causes` is how many different ones the messages in scope have.
    pub fn of(query: &Query, causes: usize) -> Self {
        match query.cause_fixed {
            _ if !query.message_guids.is_empty() => Self::MessageNamed,
            true if causes == 1 || !query.causes.is_empty() => Self::CauseFixed,
            true => Self::SomethingFixed,
            false => Self::None,
        }
    }
}

pub fn obstacle(action: Action, assurance: Assurance, status: Status, restart: RestartSafe) -> Option<Obstacle> {
    if !Statuses::OPEN.contains(status) {
        return Some(Obstacle::NotOpen(status));
    }
    let needed = match restart {
        RestartSafe::Yes => Assurance::None,
        RestartSafe::AfterFix => Assurance::SomethingFixed,
        RestartSafe::CheckFirst | RestartSafe::Unknown => Assurance::CauseFixed,
        RestartSafe::No => Assurance::MessageNamed,
    };
    (action == Action::Restart && assurance < needed).then_some(Obstacle::Unsafe(restart))
}

#[cfg(test)]
mod tests {
    use RestartSafe::*;

    use super::*;

    fn restartable(query: &Query, causes: usize) -> Vec<RestartSafe> {
        let allowed = |restart: &RestartSafe| {
            obstacle(Action::Restart, Assurance::of(query, causes), Status::Error, *restart).is_none()
        };
        [Yes, AfterFix, CheckFirst, No, Unknown].into_iter().filter(allowed).collect()
    }

    #[test]
    fn a_restart_goes_only_as_far_as_the_asker_vouches() {
        let fixed = Query { cause_fixed: true, ..Query::default() };
        assert_eq!(restartable(&Query::default(), 1), [Yes]);
        assert_eq!(restartable(&fixed, 4), [Yes, AfterFix]);
        assert_eq!(restartable(&fixed, 1), [Yes, AfterFix, CheckFirst, Unknown]);
        assert_eq!(restartable(&Query { message_guids: vec!["1".to_owned()], ..Query::default() }, 1).len(), 5);
        assert_eq!(
            obstacle(Action::Cancel, Assurance::MessageNamed, Status::Success, Yes),
            Some(Obstacle::NotOpen(Status::Success))
        );
    }
}
