//! Whether a question follows up on the last one.

use crate::{
    domain::{Conversation, Intent, KeyCondition, Query},
    understand::{
        clarify::Doubt,
        conditions::Said,
        lexicon::{Cue, Cues},
        sentence::{Sentence, subjects, verbs},
    },
};

/// Whether it starts like "and yesterday?", "only ORDERS" or "for plant 1000".
pub fn opens(sentence: &Sentence, said: &Said) -> bool {
    let cues = sentence.cues();
    let courtesy = Cue::Greeting | Cue::Please | Cue::Yes | Cue::No;
    let mut starts = sentence.phrases.iter().map(|phrase| phrase.cues);
    let first = starts.find(|cues| !cues.has(courtesy) || cues.has(Cue::Opener)).unwrap_or_default();
    let says_it_all = cues.has(subjects()) && said.names_subject();
    // "Now show the errors of ORDERS" and "and why did ORDERS fail today?" start afresh.
    let starts_afresh =
        says_it_all && (first.has(Cue::Filler) || said.names_period() && cues.has(Cue::Which | Cue::Why));
    let joins = first.has(Cue::Opener | Cue::And | Cue::Only | Cue::Except | Cue::Not) && !starts_afresh;
    let adds = first.has(Cue::Preposition) && !cues.has(subjects() | verbs() | Cue::Health | Cue::Report);
    joins || adds || cues.has(Cue::Instead)
}

/// `guess` is the intent that the words have by themselves.
pub fn is_one(
    cues: Cues,
    sentence: &Sentence,
    said: &Said,
    guess: Option<Intent>,
    conversation: &Conversation,
) -> bool {
    let has_topic = cues.has(subjects() | Cue::Health | Cue::Unusual | Cue::Urgent | Cue::Happen | Cue::Fine);
    let is_reply = conversation.draft.is_some() && (!cues.has(verbs()) || !has_topic || cues.has(Cue::HasMessage));
    // "Why?", "yesterday", "SHIPMENT too".
    let is_fragment = !has_topic
        && said.statuses.is_none()
        && (!said.names_subject() || guess.is_none() || cues.has(Cue::Only | Cue::Also));
    // "Plant 3000" after "plant 1000".
    let is_same_field =
        |key: &KeyCondition| conversation.search.iter().flat_map(|it| &it.keys).any(|old| old.field == key.field);
    // So does "company code 1000" after any question: so short a value names a unit, and no document.
    let is_unit = |key: &KeyCondition| key.value.as_ref().is_some_and(|value| value.len() <= 4);
    let is_fragment = is_fragment
        || !has_topic && !cues.has(verbs()) && said.keys.iter().any(|key| is_same_field(key) || is_unit(key));
    let asks_anew = said.watch.is_some() || !said.causes.is_empty() && guess == Some(Intent::Resolution);
    let goes_on = cues.has(Cue::Opens)
        || is_reply
        || is_fragment
        || rescopes(cues, guess)
        || leans_on_last(cues, sentence, said, guess);
    !cues.has(Cue::Fresh) && (cues.has(Cue::PointsBack) || goes_on && !asks_anew)
}

/// "Show the stuck messages" is a new search, whatever failed before.
pub fn changes_subject(cues: Cues, conversation: &Conversation) -> bool {
    let is_whole = cues.has(Cue::HasOtherStatus) && cues.has(Cue::Messages) && cues.has(verbs());
    is_whole && !cues.has(Cue::PointsBack | Cue::Opens | Cue::Only | Cue::Also) && conversation.draft.is_none()
}

/// "Finance only", "all interfaces", "which ones were affected today?".
fn rescopes(cues: Cues, guess: Option<Intent>) -> bool {
    let widens = cues.has(Cue::Everywhere) && guess.is_none() && !cues.has(Cue::Fail);
    let own = Cue::HasName | Cue::HasKey | Cue::HasMessage | Cue::HasError | Cue::Fail | Cue::Trouble;
    (cues.has(Cue::Only) || widens) && !cues.has(verbs()) || cues.has(Cue::Affected) && !cues.has(own)
}

/// A whole question with no scope of its own: "list the failed messages", "which interfaces?".
fn leans_on_last(cues: Cues, sentence: &Sentence, said: &Said, guess: Option<Intent>) -> bool {
    let is_broad = matches!(guess, Some(Intent::Investigation | Intent::Analysis | Intent::InterfaceList));
    let asks_where = cues.has(Cue::Which)
        && cues.has(Cue::Interfaces | Cue::Interface)
        && sentence.phrases.len() <= 3
        && !cues.has(Cue::Exist | Cue::Fail);
    let is_definite = sentence.places().filter(|at| sentence.is(*at, Cue::The)).any(|at| {
        let noun = sentence.after(at, Cue::State | Cue::Plain | Cue::List | Cue::Top);
        noun.is_some_and(|noun| {
            sentence.is(noun, Cue::Messages | Cue::Message | Cue::Cause | Cue::Error | Cue::One | Cue::Volume)
        })
    });
    // "Which messages?" and "warnings?" name no failures of their own.
    let topics = Cue::Fail
        | Cue::Trouble
        | Cue::Interfaces
        | Cue::AllMessages
        | Cue::Health
        | Cue::Happen
        | Cue::Fine
        | Cue::System;
    let is_bare = !cues.has(topics) && (said.statuses.is_none() || !cues.has(verbs()));
    let refines = cues.has(Cue::Only | Cue::Also | Cue::Affected | Cue::ByHour | Cue::One)
        || !said.except.is_empty() && guess.is_none();
    let is_terse = is_bare && said.statuses.is_none() && !cues.has(verbs() | Cue::Volume);
    !said.names_subject()
        && (!said.names_period() || is_terse)
        && (asks_where || !is_broad && (is_definite || is_bare || refines))
}

/// "More", where nothing else changes.
pub fn next_page(
    cues: Cues,
    said: &Said,
    asked: Option<Intent>,
    conversation: &Conversation,
) -> Option<Result<Query, Doubt>> {
    let search = conversation.search.as_ref();
    let conditions = Cue::HasName
        | Cue::HasPeriod
        | Cue::HasError
        | Cue::HasKey
        | Cue::HasMessage
        | Cue::HasPick
        | Cue::HasOtherStatus;
    let means_other =
        cues.has(conditions | Cue::Alike | Cue::Than | Cue::Not | Cue::Missing) || !said.except.is_empty();
    let is_same_kind =
        asked.is_none_or(|asked| asked == Intent::Worklist || search.is_some_and(|it| it.intent == asked));
    let is_first_question = search.is_none() && cues.has(subjects());
    if !cues.has(Cue::More | Cue::Next) || means_other || !is_same_kind || is_first_question {
        return None;
    }
    Some(match (search, conversation.next_offset) {
        (Some(search), Some(offset)) => Ok(Query { offset, limit: said.limit.or(search.limit), ..search.clone() }),
        (Some(search), None) if search.intent == Intent::Diagnosis => {
            Ok(Query { intent: Intent::Worklist, offset: 0, limit: said.limit, ..search.clone() })
        }
        (Some(_), None) => Err(Doubt::NothingMore),
        (None, _) => Err(Doubt::NoList),
    })
}
