//! Which earlier query a follow-up edits.

use crate::{
    domain::{Awaits, Conversation, Intent, List, Query, Statuses},
    understand::{
        Situation,
        clarify::Doubt,
        conditions::Said,
        lexicon::{Cue, Cues},
        sentence::Sentence,
    },
};

/// Where the talk is of one message or one error, adds that to what was said.
pub fn find(sentence: &Sentence, said: &mut Said, guess: Option<Intent>, situation: &Situation) -> Option<Query> {
    let conversation = situation.conversation;
    // "What does stuck mean?" and then "do we have any of those?".
    let explained = conversation.topic.as_ref().and_then(|topic| situation.vocabulary.term_statuses.get(topic));
    if let Some(statuses) = explained.filter(|_| said.facts.has(Cue::PointsBack) && said.statuses.is_none()) {
        said.statuses = Some(*statuses);
        return Some(Query::new(Intent::Worklist, sentence.language));
    }
    if let Some(draft) = &conversation.draft {
        if draft.awaits == Awaits::Exception {
            said.except.append(&mut said.interfaces);
        }
        return Some(draft.query.clone());
    }
    let (last, cues) = (conversation.query.as_ref()?, said.cues(sentence));
    if last.intent == Intent::Watch && guess.is_none() && said.names_subject() && !said.names_period() {
        return Some(last.clone());
    }
    let was_one = !last.message_guids.is_empty();
    // "Who locked it?" and "could a restart cause a duplicate?" search for no error.
    if was_one
        && cues.has(Cue::Restart | Cue::Risk | Cue::It)
        && !cues.has(Cue::HasCode | Cue::All)
        && !wants_many(cues)
    {
        said.causes.clear();
    }
    if said.pick.is_some() || !said.causes.is_empty() {
        return conversation.search.clone().or_else(|| Some(Query::default()));
    }
    if !said.names_subject() && means_one_message(cues, guess, was_one) {
        said.guids = message_at_hand(cues, last, conversation);
        if !said.guids.is_empty() {
            return Some(Query::default());
        } else if cues.has(Cue::Message) && cues.has(Cue::PointsBack) {
            said.doubt(Doubt::WhichMessage);
        }
    }
    let asks_on = cues
        .has(Cue::PointsBack | Cue::Interfaces | Cue::Affected | Cue::Count | Cue::List | Cue::Messages | Cue::When)
        || is_remedy(guess);
    let asks_on = asks_on && (!cues.has(Cue::HasOtherStatus) || cues.has(Cue::PointsBack));
    if asks_on && last.intent == Intent::Resolution && !last.causes.is_empty() {
        said.causes.clone_from(&last.causes);
        return Some(last.clone());
    }
    // "How many others have this error?"
    if asks_on && was_one && cues.has(Cue::Alike | Cue::Error | Cue::Same | Cue::Count) {
        said.causes.extend(conversation.error.clone());
        return Some(Query::default());
    }
    conversation.search.clone().or_else(|| Some(Query { message_guids: Vec::new(), ..last.clone() }))
}

fn is_remedy(intent: Option<Intent>) -> bool {
    matches!(intent, Some(Intent::Resolution | Intent::Action))
}

fn wants_many(cues: Cues) -> bool {
    // The German "diese Nachricht" is one.
    let is_plural = cues.has(Cue::Those) && !cues.has(Cue::Message | Cue::Same);
    is_plural || cues.has(Cue::Messages | Cue::Count | Cue::Alike | Cue::Interfaces | Cue::More | Cue::HasPeriod)
}

/// `was_one`: the last answer was about one message.
fn means_one_message(cues: Cues, guess: Option<Intent>, was_one: bool) -> bool {
    let only_one_has_it = matches!(guess, Some(Intent::Payload | Intent::MessageDetail))
        || cues.has(Cue::Detail) && !cues.has(Cue::Messages)
        || cues.has(Cue::Message) && cues.has(Cue::PointsBack) && !cues.has(Cue::Volume | Cue::Count | Cue::List);
    let stays =
        was_one && guess != Some(Intent::Comparison) && (guess.is_some() || cues.has(Cue::PointsBack | Cue::Meaning));
    only_one_has_it && !cues.has(Cue::Alike) || !wants_many(cues) && (stays || is_remedy(guess))
}

/// None where the last list had several.
fn message_at_hand(cues: Cues, last: &Query, conversation: &Conversation) -> Vec<String> {
    let is_listed = conversation.latest == Some(List::Messages);
    let id = match &conversation.messages[..] {
        _ if !last.message_guids.is_empty() => return last.message_guids.clone(),
        [only] if is_listed => Some(only),
        _ => conversation.spoken_of.as_ref().filter(|_| cues.has(Cue::Message) && !is_listed),
    };
    id.iter().map(|id| id.guid.to_string()).collect()
}

/// Adds what the intent rules need to know of the query that is being edited.
pub fn add_cues(mut cues: Cues, base: Option<&Query>, said: &Said) -> Cues {
    let Some(base) = base else { return cues };
    let is_about_stuck = base.statuses == Some(Statuses::STUCK) && said.statuses.is_none();
    cues.add_if(is_about_stuck && cues.has(Cue::Why | Cue::Cause), Cue::HasStuck);
    cues.add_if(selects_messages(base.intent), Cue::FollowsSearch);
    cues | Cue::FollowsUp
}

/// Whether the intent answers with the messages that its conditions select, or with their causes.
pub fn selects_messages(intent: Intent) -> bool {
    matches!(intent, Intent::Diagnosis | Intent::Worklist | Intent::BusinessKey)
}
