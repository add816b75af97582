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

pub struct Reading {
    /// As far as it was understood.
    pub query: Query,
    /// What keeps it from being answered.
    pub doubt: Option<Doubt>,
    pub follows_up: bool,
    /// Words asked for the intent, which is then neither kept nor implied.
    pub is_asked: bool,
}

impl Reading {
    pub fn of(query: Query) -> Self {
        Self { query, doubt: None, follows_up: false, is_asked: true }
    }
}

/// What is taken as given, whatever the rules would say.
#[derive(Clone, Copy, Default)]
pub struct Steer {
    pub intent: Option<Intent>,
    pub follows_up: Option<bool>,
    /// Strange words outside the question's own clause are no conditions.
    pub skips_asides: bool,
}

pub fn read(sentence: &Sentence, mut said: Said, steer: Steer, situation: &Situation) -> Reading {
    let (conversation, language) = (situation.conversation, sentence.language);
    // What "it" or "the second one" means depends on what is asked of it, so the intent is chosen twice.
    let guess = steer.intent.or_else(|| situation.vocabulary.rules.choose(said.cues(sentence)));
    let points_back = pronoun::points_back(sentence, &said) && steer.follows_up != Some(false);
    said.facts.add_if(points_back, Cue::PointsBack);
    said.facts.add_if(follow_up::opens(sentence, &said), Cue::Opens);
    let has_picked = reference::resolve(sentence, guess, &mut said, situation);
    let by_rule = || follow_up::is_one(said.cues(sentence), sentence, &said, guess, conversation);
    let follows_up = has_picked || steer.follows_up.filter(|_| conversation.draft.is_none()).unwrap_or_else(by_rule);
    let follows_up = follows_up && (has_picked || !follow_up::changes_subject(said.cues(sentence), conversation));
    let base = follows_up.then(|| base::find(sentence, &mut said, guess, situation)).flatten();
    let cues = base::add_cues(said.cues(sentence), base.as_ref(), &said);
    let asked = intent::asked(cues, &said, steer.intent, situation);
    let reading = |query, doubt| Reading { query, doubt, follows_up: base.is_some(), is_asked: asked.is_some() };
    let leftover = || leftover::find(sentence, &said, steer.skips_asides, situation);
    match follow_up::next_page(cues, &said, asked, conversation) {
        Some(Ok(query)) => return reading(Query { language, ..query }, leftover()),
        Some(Err(doubt)) => return reading(Query::new(Intent::Worklist, language), Some(doubt)),
        None => {}
    }
    let intent = asked.or_else(|| intent::inherited(cues, &said, base.as_ref()?, conversation));
    let intent = intent.or_else(|| intent::implied(cues, &said));
    let mut query = Query { intent: intent.unwrap_or_default(), language, ..base.clone().unwrap_or_default() };
    let edited = edit::apply(&mut query, base.as_ref(), &said, cues, situation);
    let timed = periods::apply(&mut query, &said, base.as_ref(), points_back, situation);
    let completed = needs::complete(&mut query, cues, conversation);
    let is_ours = base.is_some() || steer.intent.is_some();
    // "And this one?" asks for something else than the last answer.
    let repeats = cues.has(Cue::Opens)
        && conversation.draft.is_none()
        && steer.intent.is_some()
        && conversation.query.as_ref() == Some(&query);
    let is_understood = intent.is_some() && !repeats && (is_ours || scope::is_anchored(sentence, &said));
    let doubt = said.doubt.clone().or(edited.and(timed).err()).or_else(leftover).or(completed.err());
    let doubt = doubt.filter(|doubt| *doubt != Doubt::Unsure || steer.intent.is_none());
    let doubt = doubt.or(points_at_nothing(cues).then_some(Doubt::NoList));
    match doubt.or((!is_understood).then_some(Doubt::Unsure)) {
        Some(doubt) if !is_ours && scope::is_other_subject(sentence, &said, &doubt) => {
            reading(Query::new(Intent::OutOfScope, language), None)
        }
        doubt => reading(query, doubt),
    }
}

/// "Which of those...?" as the first question.
fn points_at_nothing(cues: Cues) -> bool {
    let explains = Cue::FollowsUp | Cue::HasMessage | Cue::HasError | Cue::HasKey | Cue::HasTwoPeriods | Cue::Fresh;
    let asks_why_it = cues.has(Cue::Why) && !cues.has(Cue::HasName | Cue::HasPeriod | Cue::Interfaces | Cue::Trouble);
    cues.has(Cue::PointsBack) && (cues.has(Cue::Those) || asks_why_it) && !cues.has(explains | Cue::HasField)
}
