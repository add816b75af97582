//! Fits a query's conditions to its intent, and tells what the intent still lacks.

use crate::{
    domain::{Action, Conversation, Intent, Query},
    understand::{
        clarify::Doubt,
        lexicon::{Cue, Cues},
        sentence::subjects,
    },
};

pub fn complete(query: &mut Query, cues: Cues, conversation: &Conversation) -> Result<(), Doubt> {
    let said =
        [(Cue::Restart, Action::Restart), (Cue::Cancel, Action::Cancel)].into_iter().find(|(cue, _)| cues.has(*cue));
    query.action = said.map(|(_, action)| action).or(query.action).filter(|_| query.intent == Intent::Action);
    let says_fixed = cues.has(Cue::Fixed) && !cues.has(Cue::Not | Cue::When | Cue::If | Cue::Ahead);
    query.cause_fixed = query.action == Some(Action::Restart) && (query.cause_fixed || says_fixed);
    let has_key = query.keys.iter().any(|key| key.value.is_some());
    match (query.intent, query.message_guids.len()) {
        (Intent::MessageDetail | Intent::Payload, 0) if cues.has(Cue::Latest) => query.limit = Some(1),
        (Intent::MessageDetail | Intent::Payload, 0) if has_key => query.intent = Intent::BusinessKey,
        (Intent::MessageDetail | Intent::Payload, 0) => return Err(Doubt::WhichMessage),
        (Intent::MessageDetail, 2..) => query.intent = Intent::Worklist,
        (Intent::Payload | Intent::Resolution, 2..) => {
            return Err(Doubt::OneOf(std::mem::take(&mut query.message_guids)));
        }
        (Intent::Action, 0) if cues.has(Cue::Message) && !cues.has(Cue::All | Cue::Messages) && !has_key => {
            return Err(Doubt::WhichMessage);
        }
        (Intent::Resolution | Intent::Action, 0) if conversation.query.is_none() && lacks_object(cues) => {
            return Err(Doubt::WhichMessage);
        }
        (Intent::BusinessKey, _) if query.keys.is_empty() => query.intent = Intent::Worklist,
        // These count every status side by side.
        (Intent::Statistics | Intent::Analysis, _) => query.statuses = None,
        (Intent::Clarification, _) => return Err(Doubt::NoAction),
        _ => {}
    }
    Ok(())
}

/// "Restart" and "how do I fix this error?", with nothing that says which.
fn lacks_object(cues: Cues) -> bool {
    let says_which = cues.has(Cue::Messages | Cue::All | Cue::HasError | Cue::HasName | Cue::HasKey | Cue::HasPeriod);
    !says_which && (cues.has(Cue::It) || !cues.has(subjects() | Cue::FollowsUp))
}
