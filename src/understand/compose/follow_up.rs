//! Whether a question follows up on the last one, and what it then edits.

use crate::{
    domain::{Awaits, Conversation, Intent, List, Query},
    understand::{
        clarify::Doubt,
        conditions::Said,
        lexicon::{Cue, Cues},
        sentence::{Phrase, Sentence, subjects, verbs},
    },
};

/// Whether it starts like "and yesterday?" or "only ORDERS".
pub fn opens(sentence: &Sentence, said: &Said) -> bool {
    let cues = sentence.cues();
    let opener = sentence.phrases.iter().find(|it| !it.cues.has(Cue::Greeting | Cue::Please | Cue::Yes | Cue::No) || it.cues.has(Cue::Opener));
    let is_whole_question = cues.has(subjects()) && said.names_subject() && !said.periods.named.is_empty() && cues.has(Cue::Which | Cue::Why);
    // "Now show the errors of ORDERS" starts afresh.
    let is_weak = |it: &Phrase| it.cues.has(Cue::Filler) && cues.has(subjects()) && said.names_subject();
    let joins = |it: &Phrase| it.cues.has(Cue::Opener | Cue::And | Cue::Only | Cue::Except | Cue::Not) && !is_weak(it);
    let is_addition = opener.is_some_and(|it| it.cues.has(Cue::Preposition)) && !cues.has(subjects() | verbs() | Cue::Health | Cue::Report);
    opener.is_some_and(joins) && !is_whole_question || is_addition || cues.has(Cue::Instead)
}

/// "Why?", "yesterday" and "list the messages" make no sense alone.
pub fn is_follow_up(sentence: &Sentence, said: &Said, intent: Option<Intent>, conversation: &Conversation) -> bool {
    let cues = sentence.cues() | said.facts;
    let has_verb = cues.has(verbs());
    let stands_alone = cues.has(subjects() | Cue::Health | Cue::Unusual | Cue::Urgent | Cue::Happen | Cue::Fine);
    let is_reply = conversation.draft.is_some() && (!has_verb || !stands_alone || !said.guids.is_empty());
    let is_fragment = !stands_alone && said.statuses.is_none() && (!said.names_subject() || intent.is_none() || cues.has(Cue::Only | Cue::Also));
    let is_new_code = !said.causes.is_empty() && intent == Some(Intent::Resolution);
    let is_definite = sentence.places().any(|at| {
        let noun = sentence.after(at, Cue::State | Cue::Plain | Cue::List | Cue::Top).filter(|_| sentence.is(at, Cue::The));
        noun.is_some_and(|noun| sentence.is(noun, Cue::Messages | Cue::Message | Cue::Cause | Cue::Error | Cue::One | Cue::Volume))
    });
    // "Which messages?" and "warnings?" name no failures of their own.
    let is_bare = !cues.has(Cue::Fail | Cue::Trouble | Cue::Interfaces | Cue::AllMessages | Cue::Health) && (said.statuses.is_none() || !has_verb);
    let is_broad = matches!(intent, Some(Intent::Investigation | Intent::Analysis | Intent::InterfaceList));
    let goes_on = !is_broad
        && !said.names_subject()
        && said.periods.named.is_empty()
        && (is_definite || is_bare && !cues.has(Cue::Happen | Cue::Fine | Cue::System) || cues.has(Cue::Only | Cue::Also | Cue::Affected | Cue::ByHour | Cue::One) || !said.except.is_empty() && intent.is_none());
    let narrows = (cues.has(Cue::Only) || cues.has(Cue::Everywhere) && intent.is_none() && !cues.has(Cue::Fail)) && !has_verb
        || cues.has(Cue::Affected) && !said.names_subject() && said.causes.is_empty() && !cues.has(Cue::Fail | Cue::Trouble);
    !is_new_code && said.watch.is_none() && (cues.has(Cue::Opens) || is_reply || is_fragment || goes_on || narrows)
}

/// The query that a follow-up edits. Where that was about one message or one error, adds it to what was said.
pub fn base(sentence: &Sentence, said: &mut Said, intent: Option<Intent>, points_back: bool, conversation: &Conversation) -> Option<Query> {
    let cues = sentence.cues();
    if let Some(draft) = &conversation.draft {
        if draft.awaits == Awaits::Exception {
            said.except.append(&mut said.interfaces);
        }
        return Some(draft.query.clone());
    }
    let last = conversation.query.as_ref()?;
    let search = conversation.search.clone();
    // In "could a restart cause a duplicate?", no other error is meant.
    if !last.message_guids.is_empty() && cues.has(Cue::Restart | Cue::Risk) && !said.facts.has(Cue::HasCode) && !cues.has(Cue::Messages | Cue::All) {
        said.causes.clear();
    }
    if last.intent == Intent::Watch && intent.is_none() && said.names_subject() && said.periods.named.is_empty() {
        return Some(last.clone());
    }
    let says_nothing_new = said.pick.is_none() && !said.names_subject() && said.causes.is_empty();
    // The German "diese Nachricht" is one.
    let is_plural = cues.has(Cue::Those) && !cues.has(Cue::Message | Cue::Same);
    let wants_many = is_plural || cues.has(Cue::Messages | Cue::Count | Cue::Alike | Cue::Interfaces | Cue::More) || !said.periods.named.is_empty();
    let wants_one = matches!(intent, Some(Intent::Payload | Intent::MessageDetail)) || cues.has(Cue::Detail) && !cues.has(Cue::Messages) || cues.has(Cue::Message) && points_back;
    let one = match (&last.message_guids[..], &conversation.messages[..]) {
        ([_, ..], _) => last.message_guids.clone(),
        (_, [only]) if conversation.latest == Some(List::Messages) => vec![only.guid.to_string()],
        _ if cues.has(Cue::Message) && conversation.latest != Some(List::Messages) => conversation.spoken_of.iter().map(|id| id.guid.to_string()).collect(),
        _ => Vec::new(),
    };
    let is_about_one = !last.message_guids.is_empty();
    let is_closer = matches!(intent, Some(Intent::Resolution | Intent::Action));
    if says_nothing_new && !one.is_empty() && (wants_one && !cues.has(Cue::Alike) || !wants_many && (is_about_one && intent != Some(Intent::Comparison) && (intent.is_some() || points_back) || is_closer)) {
        said.guids = one;
        return Some(Query::default());
    }
    if says_nothing_new && cues.has(Cue::Message) && points_back && is_closer && !wants_many {
        said.doubt(Doubt::WhichMessage);
    }
    // "How many others have this error?"
    let is_about_error = last.intent == Intent::Resolution && !last.causes.is_empty();
    let means_error = points_back || cues.has(Cue::Interfaces) || cues.has(Cue::Affected | Cue::Count | Cue::List | Cue::Messages | Cue::When) || is_closer;
    if said.pick.is_none() && said.causes.is_empty() && means_error && (is_about_error || is_about_one && cues.has(Cue::Alike | Cue::Error | Cue::Same | Cue::Count)) {
        said.causes = if is_about_error { last.causes.clone() } else { conversation.error.iter().cloned().collect() };
        return Some(if is_about_error { last.clone() } else { Query::default() });
    }
    search.or_else(|| Some(Query { message_guids: Vec::new(), ..last.clone() }))
}

/// "More", where nothing else changes.
pub fn next_page(cues: Cues, said: &Said, asked: Option<Intent>, conversation: &Conversation) -> Option<Result<Query, Doubt>> {
    let changes = Cue::HasName | Cue::HasPeriod | Cue::HasError | Cue::HasKey | Cue::HasMessage | Cue::HasPick | Cue::Alike;
    let search = conversation.search.as_ref();
    let is_same_kind = asked.is_none_or(|asked| asked == Intent::Worklist || search.is_some_and(|it| it.intent == asked));
    if !cues.has(Cue::More | Cue::Next) || cues.has(changes | Cue::Than | Cue::Not | Cue::HasOtherStatus | Cue::Missing) || search.is_none() && cues.has(subjects()) || !is_same_kind || !said.except.is_empty() {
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
