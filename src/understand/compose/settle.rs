//! The intent where no rule gives one, and what each intent needs.

use crate::{
    domain::{Action, Conversation, Intent, Query, Statuses},
    understand::{
        clarify::Doubt,
        conditions::Said,
        lexicon::{Cue, Cues},
        sentence::{subjects, verbs},
    },
};

/// The intent of the question that is being edited, where it still fits.
pub fn inherited(cues: Cues, said: &Said, base: Option<&Query>, conversation: &Conversation) -> Option<Intent> {
    let last = conversation.draft.as_ref().map(|draft| &draft.query).or(conversation.query.as_ref())?.intent;
    let base = base?.intent;
    let is_reply = conversation.draft.is_some();
    let narrows = cues.has(Cue::HasError | Cue::HasKey) || said.statuses.is_some();
    let changes = narrows || cues.has(Cue::HasName | Cue::HasPeriod | Cue::HasFormat | Cue::HasLimit | Cue::Everywhere | Cue::ByHour | Cue::Per)
        || !said.except.is_empty()
        || !said.except_causes.is_empty()
        || said.except_statuses.is_some()
        || said.version.is_some()
        || cues.has(Cue::Others);
    match (last, base) {
        (Intent::MessageDetail | Intent::Payload | Intent::Resolution, _) if cues.has(Cue::HasMessage) && (is_reply || cues.has(Cue::Opens | Cue::HasPick) && !cues.has(Cue::Show)) => Some(last),
        (Intent::Resolution, _) if cues.has(Cue::HasError) && cues.has(Cue::HasPick | Cue::HasCode | Cue::Opens) && !cues.has(Cue::Show | Cue::HasPeriod | Cue::HasName | Cue::Messages) => Some(last),
        (_, Intent::Watch) if cues.has(Cue::Opens | Cue::Same | Cue::Also) && changes => Some(base),
        (Intent::Action | Intent::Watch, _) if is_reply && (changes || cues.has(Cue::HasMessage)) => Some(last),
        _ if cues.has(Cue::HasMessage) || !changes => None,
        (_, Intent::Action) if last == Intent::Action && cues.has(Cue::Only) || last == Intent::Action && !said.except.is_empty() => Some(last),
        (_, Intent::Diagnosis) if cues.has(Cue::HasOtherStatus | Cue::HasKey) => None,
        (_, Intent::Diagnosis | Intent::Worklist | Intent::BusinessKey) => Some(base),
        (_, Intent::Comparison) if !(cues.has(Cue::HasOtherStatus) || cues.has(Cue::Fail) && cues.has(verbs())) => Some(base),
        (_, Intent::InterfaceList) if !narrows && !cues.has(Cue::HasPeriod) => Some(base),
        (_, Intent::Statistics | Intent::Analysis | Intent::Investigation | Intent::Resolution) if !narrows || is_reply => Some(base),
        _ => None,
    }
}

/// What conditions alone ask for: "ORDERS yesterday", "vendor 100231", a pasted GUID.
pub fn implied(cues: Cues, said: &Said) -> Option<Intent> {
    let failures = Cue::Fail | Cue::Trouble | Cue::Happen | Cue::HasName | Cue::ByHour | Cue::Cause;
    let excepts = !said.except.is_empty() || !said.except_causes.is_empty() || said.except_statuses.is_some();
    [
        (cues.has(Cue::HasMessage), Intent::MessageDetail),
        (cues.has(Cue::HasKey | Cue::HasField), Intent::BusinessKey),
        (cues.has(Cue::HasCode) && !cues.has(Cue::HasName | Cue::HasPeriod | Cue::Show | Cue::FollowsUp) && said.text.is_none(), Intent::Resolution),
        (cues.has(Cue::HasOtherStatus | Cue::Messages | Cue::Message | Cue::HasFormat), Intent::Worklist),
        (cues.has(Cue::HasError) && cues.has(Cue::Show | Cue::HasPick), Intent::Worklist),
        (cues.has(failures | Cue::HasError) || said.statuses.is_some() || excepts, Intent::Diagnosis),
        (cues.has(Cue::HasPeriod) && cues.has(Cue::Interface | Cue::Interfaces | Cue::System), Intent::Statistics),
    ]
    .into_iter()
    .find_map(|(holds, intent)| holds.then_some(intent))
}

/// Fits the conditions to the intent, and tells what the intent still lacks.
pub fn settle(query: &mut Query, cues: Cues, conversation: &Conversation) -> Option<Doubt> {
    let has_key = query.keys.iter().any(|key| key.value.is_some());
    match query.intent {
        Intent::MessageDetail | Intent::Payload if query.message_guids.is_empty() && has_key => query.intent = Intent::BusinessKey,
        Intent::MessageDetail | Intent::Payload if query.message_guids.is_empty() && cues.has(Cue::Latest) => {
            (query.intent, query.limit) = (Intent::Worklist, Some(1));
        }
        Intent::MessageDetail | Intent::Payload if query.message_guids.is_empty() => return Some(Doubt::WhichMessage),
        Intent::MessageDetail if query.message_guids.len() > 1 => query.intent = Intent::Worklist,
        Intent::Payload | Intent::Resolution if query.message_guids.len() > 1 => return Some(Doubt::OneOf(std::mem::take(&mut query.message_guids))),
        Intent::Resolution | Intent::Action if conversation.query.is_none() && !cues.has(subjects() | Cue::All | Cue::HasMessage | Cue::HasError | Cue::HasName | Cue::HasKey | Cue::HasPeriod | Cue::FollowsUp)
            || conversation.query.is_none() && cues.has(Cue::It) && !cues.has(Cue::Messages | Cue::All | Cue::HasMessage | Cue::HasError | Cue::HasName | Cue::HasKey | Cue::HasPeriod) =>
        {
            query.action = action(query, cues);
            return Some(Doubt::WhichMessage);
        }
        Intent::Action if cues.has(Cue::Message) && !cues.has(Cue::All | Cue::Messages) && query.message_guids.is_empty() && !has_key => {
            query.action = action(query, cues);
            return Some(Doubt::WhichMessage);
        }
        Intent::Worklist if has_key && !query.filters_by_cause() && query.statuses.is_some_and(|it| it == Statuses::ALL) => query.intent = Intent::BusinessKey,
        Intent::BusinessKey if query.keys.is_empty() => query.intent = Intent::Worklist,
        // These count every status side by side.
        Intent::Statistics | Intent::Analysis => query.statuses = None,
        Intent::Clarification => {
            query.intent = Intent::Diagnosis;
            return Some(Doubt::NoAction);
        }
        _ => {}
    }
    query.action = action(query, cues);
    query.cause_fixed = query.action == Some(Action::Restart) && (query.cause_fixed || cues.has(Cue::Fixed) && !cues.has(Cue::Not | Cue::When));
    None
}

fn action(query: &Query, cues: Cues) -> Option<Action> {
    let said = [(Cue::Restart, Action::Restart), (Cue::Cancel, Action::Cancel)].into_iter().find(|(cue, _)| cues.has(*cue));
    said.map(|(_, action)| action).or(query.action).filter(|_| query.intent == Intent::Action)
}
