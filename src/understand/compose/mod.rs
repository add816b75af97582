//! Joins what was said with the conversation. A follow-up edits the last query; any other question keeps only the period.

mod edit;
mod periods;

use super::{
    Situation,
    clarify::Doubt,
    conditions::Said,
    leftover,
    lexicon::{Cue, Cues},
    reference,
    sentence::{Phrase, Sentence, subjects},
};
use crate::domain::{Action, Awaits, Conversation, Intent, List, Query, Status, Statuses};

/// The query as far as it was understood, and what keeps it from being answered.
pub fn query(sentence: &Sentence, mut said: Said, situation: &Situation) -> (Query, Option<Doubt>) {
    let (conversation, rules) = (situation.conversation, &situation.vocabulary.rules);
    let points_back = reference::points_back(sentence, &said);
    let first_guess = rules.choose(cues(sentence, &said));
    let picked = said.pick.and_then(|pick| match reference::resolve(pick, first_guess, &mut said, situation) {
        // "The last failed message" needs no list.
        Err(Doubt::NoList) if sentence.phrases.iter().any(|it| it.taken && it.cues.has(Cue::Latest | Cue::Top)) => {
            said.pick = None;
            said.facts = sentence.phrases.iter().fold(said.facts, |facts, it| facts | it.cues);
            None
        }
        resolved => resolved.map_err(|doubt| said.doubt(doubt)).ok(),
    });
    said.facts.add_if(opens(sentence, &said), Cue::Opens);
    let goes_on = points_back || is_follow_up(sentence, &said, first_guess, conversation);
    let follows_up = picked.is_some() || goes_on && !sentence.cues().has(Cue::Fresh);
    let base = follows_up.then(|| base(sentence, &mut said, first_guess, points_back, conversation)).flatten();
    let mut cues = cues(sentence, &said);
    cues.add_if(base.is_some(), Cue::FollowsUp);
    cues.add_if(picked == Some(List::Causes) || picked == Some(List::Findings) && !said.causes.is_empty(), Cue::HasError);
    let is_about_stuck = base.as_ref().is_some_and(|base| base.statuses == Some(Statuses::STUCK)) && said.statuses.is_none();
    cues.add_if(is_about_stuck && cues.has(Cue::Why | Cue::Cause), Cue::HasStuck);
    let is_about_one = |intent: &Intent| matches!(intent, Intent::MessageDetail | Intent::Payload | Intent::Resolution | Intent::Action | Intent::Clarification);
    let asked = said.watch.as_ref().map(|_| Intent::Watch).or(rules.choose(cues)).filter(|it| said.guids.is_empty() || is_about_one(it));
    if let Some(page) = next_page(cues, &said, asked, conversation) {
        let language = sentence.language;
        return match page {
            Ok(query) => (Query { language, ..query }, leftover::find(sentence, &said, situation)),
            Err(doubt) => (Query::new(Intent::Worklist, language), Some(doubt)),
        };
    }
    let intent = asked.or_else(|| inherited(cues, &said, base.as_ref(), conversation)).or_else(|| implied(cues, &said));
    let mut query = Query { intent: intent.unwrap_or_default(), language: sentence.language, ..base.clone().unwrap_or_default() };
    // A list keeps the statuses of the answer that it follows, though its own default may differ.
    if let Some(base) = base.as_ref().filter(|it| !cues.has(Cue::HasField) && matches!(it.intent, Intent::Diagnosis | Intent::Worklist | Intent::BusinessKey))
        && matches!(query.intent, Intent::Worklist | Intent::BusinessKey)
        && query.intent != base.intent
        && (points_back || cues.has(Cue::Only) || base.intent == Intent::BusinessKey)
    {
        query.statuses = Some(base.wanted_statuses());
    }
    edit::apply(&mut query, &said, cues, points_back, situation);
    let period_doubt = periods::apply(&mut query, &said, base.as_ref(), points_back, situation).err();
    let missing = settle(&mut query, cues, conversation);
    let leftover = || leftover::find(sentence, &said, situation);
    let period_doubt = period_doubt.or(edit::version(&mut query, &said, situation).err());
    let doubt = said.doubt.clone().or(period_doubt);
    let is_understood = intent.is_some() && (base.is_some() || leftover::is_anchored(sentence, &said));
    let doubt = doubt.or_else(leftover).or((!is_understood).then_some(Doubt::Unsure)).or(missing);
    if base.is_none() && doubt.as_ref().is_some_and(|doubt| leftover::is_other_subject(sentence, &said, doubt)) {
        return (Query::new(Intent::OutOfScope, sentence.language), None);
    }
    (query, doubt)
}

/// The cues of the free phrases, and those that tell what the conditions are.
fn cues(sentence: &Sentence, said: &Said) -> Cues {
    let mut cues = sentence.cues() | said.facts;
    let success = Statuses::only(Status::Success);
    let facts = [
        (!said.guids.is_empty(), Cue::HasMessage),
        (!said.causes.is_empty() || said.text.is_some(), Cue::HasError),
        (said.keys.iter().any(|key| key.value.is_some()), Cue::HasKey),
        (said.keys.iter().any(|key| key.value.is_none()), Cue::HasField),
        (!said.interfaces.is_empty(), Cue::HasName),
        (!said.periods.named.is_empty() || said.periods.shift.is_some(), Cue::HasPeriod),
        (said.periods.named.len() + usize::from(said.periods.shift.is_some()) > 1, Cue::HasTwoPeriods),
        (said.statuses == Some(Statuses::STUCK), Cue::HasStuck),
        (said.statuses.is_some_and(|it| it.covers(success) && it != Statuses::ALL), Cue::HasSuccess),
        (said.statuses.is_some_and(|it| !Statuses::FAILED.covers(it)), Cue::HasOtherStatus),
        (said.format.is_some(), Cue::HasFormat),
        (said.limit.is_some(), Cue::HasLimit),
        (said.pick.is_some(), Cue::HasPick),
    ];
    facts.into_iter().for_each(|(holds, cue)| cues.add_if(holds, cue));
    cues
}

/// Whether it starts like "and yesterday?" or "only ORDERS".
fn opens(sentence: &Sentence, said: &Said) -> bool {
    let cues = sentence.cues();
    let opener = sentence.phrases.iter().find(|it| !it.cues.has(Cue::Greeting | Cue::Please | Cue::Yes | Cue::No) || it.cues.has(Cue::Opener));
    let is_whole_question = cues.has(subjects()) && said.names_subject() && !said.periods.named.is_empty() && cues.has(Cue::Which | Cue::Why);
    // "Now show the errors of ORDERS" starts afresh.
    let is_weak = |it: &Phrase| it.cues.has(Cue::Filler) && cues.has(subjects()) && said.names_subject();
    let joins = |it: &Phrase| it.cues.has(Cue::Opener | Cue::And | Cue::Only | Cue::Except | Cue::Not) && !is_weak(it);
    opener.is_some_and(joins) && !is_whole_question || cues.has(Cue::Instead)
}

/// "Why?", "yesterday" and "list the messages" make no sense alone.
fn is_follow_up(sentence: &Sentence, said: &Said, intent: Option<Intent>, conversation: &Conversation) -> bool {
    let cues = sentence.cues() | said.facts;
    let has_verb = cues.has(Cue::Question | Cue::Which | Cue::Show | Cue::List | Cue::Count | Cue::Exist | Cue::Find);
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
    let narrows = cues.has(Cue::Only) && !has_verb;
    !is_new_code && said.watch.is_none() && (cues.has(Cue::Opens) || is_reply || is_fragment || goes_on || narrows)
}

/// The query that a follow-up edits. Where that was about one message or one error, adds it to what was said.
fn base(sentence: &Sentence, said: &mut Said, intent: Option<Intent>, points_back: bool, conversation: &Conversation) -> Option<Query> {
    let cues = sentence.cues();
    if let Some(draft) = &conversation.draft {
        if draft.awaits == Awaits::Exception {
            said.except.append(&mut said.interfaces);
        }
        return Some(draft.query.clone());
    }
    let last = conversation.query.as_ref()?;
    let search = conversation.search.clone();
    let says_nothing_new = said.pick.is_none() && !said.names_subject() && said.causes.is_empty();
    // The German "diese Nachricht" is one.
    let is_plural = cues.has(Cue::Those) && !cues.has(Cue::Message | Cue::Same);
    let wants_many = is_plural || cues.has(Cue::Messages | Cue::Count | Cue::Alike | Cue::Interfaces | Cue::More) || !said.periods.named.is_empty();
    let wants_one = matches!(intent, Some(Intent::Payload | Intent::MessageDetail)) || cues.has(Cue::Message) && points_back;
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
        return Some(search.filter(|_| is_about_error).unwrap_or_default());
    }
    search.or_else(|| Some(Query { message_guids: Vec::new(), ..last.clone() }))
}

/// "More", where nothing else changes.
fn next_page(cues: Cues, said: &Said, asked: Option<Intent>, conversation: &Conversation) -> Option<Result<Query, Doubt>> {
    let changes = Cue::HasName | Cue::HasPeriod | Cue::HasError | Cue::HasKey | Cue::HasMessage | Cue::HasPick | Cue::Alike;
    let search = conversation.search.as_ref();
    let is_same_kind = asked.is_none_or(|asked| asked == Intent::Worklist || search.is_some_and(|it| it.intent == asked));
    if !cues.has(Cue::More | Cue::Next) || cues.has(changes | Cue::Than) || !is_same_kind || !said.except.is_empty() {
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

/// The intent of the question that is being edited, where it still fits.
fn inherited(cues: Cues, said: &Said, base: Option<&Query>, conversation: &Conversation) -> Option<Intent> {
    let last = conversation.draft.as_ref().map(|draft| &draft.query).or(conversation.query.as_ref())?.intent;
    let base = base?.intent;
    let is_reply = conversation.draft.is_some();
    let narrows = cues.has(Cue::HasError | Cue::HasKey) || said.statuses.is_some();
    let changes = narrows || cues.has(Cue::HasName | Cue::HasPeriod | Cue::HasFormat | Cue::HasLimit | Cue::Everywhere | Cue::ByHour)
        || !said.except.is_empty()
        || !said.except_causes.is_empty()
        || said.except_statuses.is_some()
        || said.version.is_some()
        || cues.has(Cue::Others);
    match (last, base) {
        (Intent::MessageDetail | Intent::Payload | Intent::Resolution, _) if cues.has(Cue::HasMessage) && (is_reply || cues.has(Cue::Opens | Cue::HasPick) && !cues.has(Cue::Show)) => Some(last),
        (Intent::Resolution, _) if cues.has(Cue::HasError) && !cues.has(Cue::Show) => Some(last),
        (Intent::Action | Intent::Watch, _) if is_reply && (changes || cues.has(Cue::HasMessage)) => Some(last),
        _ if cues.has(Cue::HasMessage) || !changes => None,
        (_, Intent::Action) if last == Intent::Action && cues.has(Cue::Only) || last == Intent::Action && !said.except.is_empty() => Some(last),
        (_, Intent::Diagnosis) if cues.has(Cue::HasOtherStatus | Cue::HasKey) => None,
        (_, Intent::Diagnosis | Intent::Worklist | Intent::BusinessKey) => Some(base),
        (_, Intent::Comparison) if !cues.has(Cue::HasOtherStatus) => Some(base),
        (_, Intent::InterfaceList) if !narrows && !cues.has(Cue::HasPeriod) => Some(base),
        (_, Intent::Statistics | Intent::Analysis | Intent::Investigation | Intent::Resolution) if !narrows || is_reply => Some(base),
        _ => None,
    }
}

/// What conditions alone ask for: "ORDERS yesterday", "vendor 100231", a pasted GUID.
fn implied(cues: Cues, said: &Said) -> Option<Intent> {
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
fn settle(query: &mut Query, cues: Cues, conversation: &Conversation) -> Option<Doubt> {
    let has_key = query.keys.iter().any(|key| key.value.is_some());
    match query.intent {
        Intent::MessageDetail | Intent::Payload if query.message_guids.is_empty() && has_key => query.intent = Intent::BusinessKey,
        Intent::MessageDetail | Intent::Payload if query.message_guids.is_empty() => return Some(Doubt::WhichMessage),
        Intent::MessageDetail if query.message_guids.len() > 1 => query.intent = Intent::Worklist,
        Intent::Payload | Intent::Resolution if query.message_guids.len() > 1 => return Some(Doubt::OneOf(std::mem::take(&mut query.message_guids))),
        Intent::Resolution | Intent::Action if conversation.query.is_none() && !cues.has(subjects() | Cue::All | Cue::HasMessage | Cue::HasError | Cue::HasName | Cue::HasKey | Cue::HasPeriod | Cue::FollowsUp)
            || conversation.query.is_none() && cues.has(Cue::It) && !cues.has(Cue::Messages | Cue::All | Cue::HasMessage | Cue::HasError | Cue::HasName | Cue::HasKey | Cue::HasPeriod) =>
        {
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
