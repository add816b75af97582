//! The intent: asked for in words, else kept from the last question, else implied by the conditions.

use super::base::selects_messages;
use crate::{
    domain::{Conversation, Intent, Query},
    understand::{
        Situation,
        conditions::Said,
        lexicon::{Cue, Cues},
        sentence::verbs,
    },
};

pub fn asked(cues: Cues, said: &Said, given: Option<Intent>, situation: &Situation) -> Option<Intent> {
    match given {
        // A key's messages are in any status, unless one is named.
        Some(Intent::Worklist) if cues.has(Cue::HasKey) && !cues.has(Cue::HasError) => {
            return Some(Intent::BusinessKey);
        }
        // Statistics count every status and cause side by side, so they do not answer for one.
        Some(Intent::Statistics) if cues.has(Cue::HasError) => return Some(Intent::Diagnosis),
        Some(Intent::Statistics)
            if cues.has(Cue::HasOtherStatus) && !cues.has(Cue::HasSuccess | Cue::Volume | Cue::Fail) =>
        {
            return Some(Intent::Worklist);
        }
        None if said.watch.is_some() => return Some(Intent::Watch),
        _ => {}
    }
    let fits_a_message =
        |intent: &Intent| is_about_one(*intent) || matches!(intent, Intent::Action | Intent::Clarification);
    given
        .or_else(|| situation.vocabulary.rules.choose(cues))
        .filter(|intent| said.guids.is_empty() || fits_a_message(intent))
}

fn is_about_one(intent: Intent) -> bool {
    matches!(intent, Intent::MessageDetail | Intent::Payload | Intent::Resolution)
}

pub fn inherited(cues: Cues, said: &Said, base: &Query, conversation: &Conversation) -> Option<Intent> {
    let is_reply = conversation.draft.is_some();
    let last = if is_reply { base.intent } else { conversation.query.as_ref()?.intent };
    // "And the third?" asks of it what was asked of the second.
    let moves_on = cues.has(Cue::Opens | Cue::HasPick) && !cues.has(Cue::Show);
    if cues.has(Cue::HasMessage) {
        return (is_about_one(last) && (is_reply || moves_on) || last == Intent::Action && is_reply).then_some(last);
    }
    let searches = cues.has(Cue::Show | Cue::HasPeriod | Cue::HasName | Cue::Messages);
    if last == Intent::Resolution && cues.has(Cue::HasError) && (moves_on || cues.has(Cue::HasCode)) && !searches {
        return Some(last);
    }
    let narrows = cues.has(Cue::HasError | Cue::HasKey) || said.statuses.is_some();
    let scope = Cue::HasName | Cue::HasPeriod | Cue::Everywhere | Cue::Others;
    let shape = Cue::HasFormat | Cue::HasLimit | Cue::ByHour | Cue::Per | Cue::Top;
    let changes = narrows || cues.has(scope | shape) || said.leaves_out() || said.version.is_some();
    let still_fits = match base.intent {
        // A proposal is only ever narrowed, never repeated for something else.
        Intent::Action => is_reply || last == Intent::Action && (cues.has(Cue::Only) || said.leaves_out()),
        Intent::Watch => is_reply || cues.has(Cue::Opens | Cue::Same | Cue::Also),
        Intent::Diagnosis => !cues.has(Cue::HasOtherStatus | Cue::HasKey),
        Intent::Comparison => !(cues.has(Cue::HasOtherStatus) || cues.has(Cue::Fail) && cues.has(verbs())),
        Intent::InterfaceList => !narrows && !cues.has(Cue::HasPeriod),
        Intent::Statistics | Intent::Analysis | Intent::Investigation | Intent::Resolution => !narrows || is_reply,
        other => selects_messages(other),
    };
    (changes && still_fits).then_some(base.intent)
}

/// What conditions alone ask for: "ORDERS yesterday", "vendor 100231", a pasted GUID.
pub fn implied(cues: Cues, said: &Said) -> Option<Intent> {
    let is_code_alone = cues.has(Cue::HasCode) && !cues.has(Cue::HasName | Cue::HasPeriod | Cue::Show | Cue::FollowsUp);
    let failures = Cue::Fail | Cue::Trouble | Cue::Happen | Cue::HasName | Cue::HasError | Cue::ByHour | Cue::Cause;
    [
        (cues.has(Cue::HasMessage), Intent::MessageDetail),
        (cues.has(Cue::HasKey | Cue::HasField), Intent::BusinessKey),
        (is_code_alone && said.text.is_none(), Intent::Resolution),
        (cues.has(Cue::HasOtherStatus | Cue::Messages | Cue::Message | Cue::HasFormat), Intent::Worklist),
        (cues.has(Cue::HasError) && cues.has(Cue::Show | Cue::HasPick), Intent::Worklist),
        (cues.has(failures) || said.statuses.is_some() || said.leaves_out(), Intent::Diagnosis),
        (cues.has(Cue::HasPeriod) && cues.has(Cue::Interface | Cue::Interfaces | Cue::System), Intent::Statistics),
    ]
    .into_iter()
    .find_map(|(holds, intent)| holds.then_some(intent))
}
