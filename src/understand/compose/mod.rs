//! Joins what was said with the conversation. A follow-up edits the last query; any other question keeps only the period.

mod base;
mod edit;
mod follow_up;
mod intent;
mod needs;
mod periods;

use super::{
    Situation,
    clarify::Doubt,
    conditions::Said,
    leftover,
    lexicon::{Cue, Cues},
    pronoun, reference, scope,
    sentence::Sentence,
};
use crate::domain::{Intent, Query};

/// The query as far as it was understood, and what keeps it from being answered.
pub fn query(sentence: &Sentence, mut said: Said, situation: &Situation) -> (Query, Option<Doubt>) {
    let (conversation, language) = (situation.conversation, sentence.language);
    // What "it" or "the second one" means depends on what is asked of it, so the intent is chosen twice.
    let guess = situation.vocabulary.rules.choose(said.cues(sentence));
    let points_back = pronoun::points_back(sentence, &said);
    said.facts.add_if(points_back, Cue::PointsBack);
    said.facts.add_if(follow_up::opens(sentence, &said), Cue::Opens);
    let has_picked = reference::resolve(sentence, guess, &mut said, situation);
    let follows_up = has_picked || follow_up::is_one(said.cues(sentence), sentence, &said, guess, conversation);
    let base = follows_up.then(|| base::find(sentence, &mut said, guess, situation)).flatten();
    let cues = base::add_cues(said.cues(sentence), base.as_ref(), &said);
    let asked = intent::asked(cues, &said, situation);
    match follow_up::next_page(cues, &said, asked, conversation) {
        Some(Ok(query)) => return (Query { language, ..query }, leftover::find(sentence, &said, situation)),
        Some(Err(doubt)) => return (Query::new(Intent::Worklist, language), Some(doubt)),
        None => {}
    }
    let intent = asked.or_else(|| intent::inherited(cues, &said, base.as_ref()?, conversation));
    let intent = intent.or_else(|| intent::implied(cues, &said));
    let mut query = Query { intent: intent.unwrap_or_default(), language, ..base.clone().unwrap_or_default() };
    let edited = edit::apply(&mut query, base.as_ref(), &said, cues, situation);
    let timed = periods::apply(&mut query, &said, base.as_ref(), points_back, situation);
    let completed = needs::complete(&mut query, cues, conversation);
    let is_understood = intent.is_some() && (base.is_some() || scope::is_anchored(sentence, &said));
    let doubt = said.doubt.clone().or(edited.and(timed).err());
    let doubt = doubt.or_else(|| leftover::find(sentence, &said, situation)).or(completed.err());
    let doubt = doubt.or(points_at_nothing(cues).then_some(Doubt::NoList)).or((!is_understood).then_some(Doubt::Unsure));
    if base.is_none() && doubt.as_ref().is_some_and(|doubt| scope::is_other_subject(sentence, &said, doubt)) {
        return (Query::new(Intent::OutOfScope, language), None);
    }
    (query, doubt)
}

/// "Which of those...?" as the first question.
fn points_at_nothing(cues: Cues) -> bool {
    let explains = Cue::FollowsUp | Cue::HasMessage | Cue::HasError | Cue::HasKey | Cue::HasTwoPeriods | Cue::Fresh;
    let asks_why_it = cues.has(Cue::Why) && !cues.has(Cue::HasName | Cue::HasPeriod | Cue::Interfaces | Cue::Trouble);
    cues.has(Cue::PointsBack) && (cues.has(Cue::Those) || asks_why_it) && !cues.has(explains | Cue::HasField)
}
