//! Decides which messages an action may be proposed for.

use crate::domain::{Action, Query, RestartSafe, Status, Statuses};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// SAP acts only on messages that are failed or in process.
    NotOpen(Status),
    Unsafe(RestartSafe),
}

/// In bulk, only a cause that passes by itself is restarted. Saying that the cause is fixed
/// lifts that, except where a restart can never help. Naming the message lifts it altogether.
pub fn obstacle(action: Action, query: &Query, status: Status, restart: RestartSafe) -> Option<Obstacle> {
    if !Statuses::OPEN.contains(status) {
        return Some(Obstacle::NotOpen(status));
    }
    let is_named = !query.message_guids.is_empty();
    let is_allowed = match restart {
        _ if action == Action::Cancel || is_named => true,
        RestartSafe::Yes => true,
        RestartSafe::No => false,
        RestartSafe::AfterFix | RestartSafe::CheckFirst | RestartSafe::Unknown => query.cause_fixed,
    };
    (!is_allowed).then_some(Obstacle::Unsafe(restart))
}

#[cfg(test)]
mod tests {
    use RestartSafe::*;

    use super::*;

    fn restartable(query: Query) -> Vec<RestartSafe> {
        let allowed = |restart: &RestartSafe| obstacle(Action::Restart, &query, Status::Error, *restart).is_none();
        [Yes, AfterFix, CheckFirst, No, Unknown].into_iter().filter(allowed).collect()
    }

    #[test]
    fn a_restart_goes_only_as_far_as_the_asker_vouches() {
        assert_eq!(restartable(Query::default()), [Yes]);
        assert_eq!(restartable(Query { cause_fixed: true, ..Query::default() }), [Yes, AfterFix, CheckFirst, Unknown]);
        assert_eq!(restartable(Query { message_guids: vec!["1".to_owned()], ..Query::default() }).len(), 5);
        assert_eq!(
            obstacle(Action::Cancel, &Query::default(), Status::Success, Yes),
            Some(Obstacle::NotOpen(Status::Success))
        );
    }
}
