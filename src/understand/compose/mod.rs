//! Joins what was said with the conversation. A follow-up edits the last query; any other question keeps only the period.

mod edit;
mod follow_up;
mod periods;
mod settle;

use self::{
    follow_up::{base, is_follow_up, next_page, opens},
    settle::{implied, inherited, settle},
};
use super::{
    Situation,
    clarify::Doubt,
    conditions::Said,
    leftover,
    lexicon::{Cue, Cues},
    pronoun, reference, scope,
    sentence::Sentence,
};
use crate::domain::{Intent, List, Query, Status, Statuses};

/// The query as far as it was understood, and what keeps it from being answered.
pub fn query(sentence: &Sentence, mut said: Said, situation: &Situation) -> (Query, Option<Doubt>) {
    let (conversation, rules) = (situation.conversation, &situation.vocabulary.rules);
    let points_back = pronoun::points_back(sentence, &said);
    let first_guess = rules.choose(cues(sentence, &said));
    let picked = said.pick.and_then(|pick| match reference::resolve(pick, first_guess, &mut said, situation) {
        // "The last failed message" needs no list.
        Err(Doubt::NoList) if !pick.is_bare() && sentence.phrases.iter().any(|it| it.taken && it.cues.has(Cue::Latest | Cue::Top)) => {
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
        && !cues.has(Cue::All | Cue::Find)
    {
        query.statuses = Some(base.wanted_statuses());
    }
    edit::apply(&mut query, &said, cues, points_back, situation);
    let period_doubt = periods::apply(&mut query, &said, base.as_ref(), points_back, situation).err();
    let missing = settle(&mut query, cues, conversation);
    let leftover = || leftover::find(sentence, &said, situation);
    let period_doubt = period_doubt.or(edit::version(&mut query, &said, situation).err());
    let doubt = said.doubt.clone().or(period_doubt);
    let is_understood = intent.is_some() && (base.is_some() || scope::is_anchored(sentence, &said));
    let points_at_nothing = points_back && base.is_none() && cues.has(Cue::Those) && !cues.has(Cue::HasMessage | Cue::HasError | Cue::HasKey | Cue::Fresh);
    let doubt = doubt.or_else(leftover).or(missing).or(points_at_nothing.then_some(Doubt::NoList));
    let doubt = doubt.or((!is_understood).then_some(Doubt::Unsure));
    if base.is_none() && doubt.as_ref().is_some_and(|doubt| scope::is_other_subject(sentence, &said, doubt)) {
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
        (said.periods.is_yardstick, Cue::HasYardstick),
        (said.format.is_some(), Cue::HasFormat),
        (said.limit.is_some(), Cue::HasLimit),
        (said.pick.is_some(), Cue::HasPick),
    ];
    facts.into_iter().for_each(|(holds, cue)| cues.add_if(holds, cue));
    cues
}
