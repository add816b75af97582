//! Turns words into a [`Query`], by rule and with no language model. Does no I/O.
//!
//! A question is cut into phrases (`lexicon`, `literal`, `sentence`). Steps take those that state conditions
//! (`conditions`, `period`, `reference`), the rest choose the intent (`intent`), and `compose` joins the result with
//! the conversation. A phrase that nothing explains is asked about (`leftover`, `clarify`). A small
//! regression then reviews the intent (`learnt`).

/// The value that a pattern binds, if it matches.
macro_rules! pick {
    ($value:expr, $pattern:pat => $picked:expr) => {
        if let $pattern = $value { Some($picked) } else { None }
    };
}

/// Picks from the first of a phrase's senses that matches.
macro_rules! sense {
    ($phrase:expr, $pattern:pat => $picked:expr) => {
        $phrase.senses.iter().find_map(|sense| pick!(sense, $pattern => $picked))
    };
}

mod clarify;
mod compose;
mod conditions;
mod intent;
mod learnt;
mod leftover;
mod lexicon;
mod literal;
mod period;
mod pronoun;
mod reference;
mod scope;
mod sentence;
mod talk;
#[cfg(test)]
mod tests;
mod watch;

use jiff::ZonedDateTime;
pub use learnt::{INTENTS, OUTPUTS, SCALE, Weights};
pub use lexicon::{Vocabulary, infer_areas};

use self::{
    clarify::Doubt,
    compose::{Reading, Steer},
    conditions::Said,
    learnt::Opinion,
    lexicon::Cue,
    period::Calendar,
    sentence::Sentence,
};
use crate::domain::{Conversation, Draft, Intent, Language, Night, Query, WatchRequest};

/// A question with more phrases than this is a pasted document, and its conditions cannot be told apart.
const MOST_PHRASES: usize = 250;

pub struct Situation<'a> {
    pub now: &'a ZonedDateTime,
    pub night: Night,
    pub vocabulary: &'a Vocabulary,
    pub conversation: &'a Conversation,
}

impl Situation<'_> {
    fn calendar(&self) -> Calendar<'_> {
        Calendar { now: self.now, night: self.night, context: self.conversation.period }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// With every reference resolved. Its intent may be `OutOfScope`.
    Query(Query),
    Unclear(Clarification),
    /// A plain yes or no, and nothing else.
    Reply {
        yes: bool,
        language: Language,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clarification {
    pub language: Language,
    /// One short question, in Markdown.
    pub question: String,
    /// Replies that would be understood, as plain text.
    pub choices: Vec<String>,
    /// What was understood, for the reply to edit.
    pub draft: Option<Draft>,
    /// The rules gave up on the words, so a language model may try.
    pub gave_up: bool,
}

pub fn understand(text: &str, situation: &Situation) -> Meaning {
    let sentence = Sentence::read(text, situation.vocabulary, situation.conversation.language);
    if sentence.phrases.len() > MOST_PHRASES {
        return clarify::ask(Doubt::Unsure, Query::new(Intent::Diagnosis, sentence.language), situation);
    }
    if let Some(reply) = talk::reply(&sentence, situation) {
        return reply;
    }
    let (sentence, said, by_rule) = read_by_rule(sentence, situation);
    let features = learnt::features(&sentence, &said, &by_rule, situation.conversation);
    let reading = match Opinion::new(&features, &situation.vocabulary.weights) {
        Some(opinion) => review(by_rule, &opinion, &sentence, &said, situation),
        None => by_rule,
    };
    match reading {
        Reading { query, doubt: None, .. } => Meaning::Query(query),
        Reading { query, doubt: Some(doubt), .. } => clarify::ask(doubt, query, situation),
    }
}

/// What the learnt opinion sees of a question, for training it.
pub fn features(text: &str, situation: &Situation) -> Vec<u32> {
    let sentence = Sentence::read(text, situation.vocabulary, situation.conversation.language);
    let (sentence, said, by_rule) = read_by_rule(sentence, situation);
    learnt::features(&sentence, &said, &by_rule, situation.conversation)
}

fn read_by_rule<'a>(mut sentence: Sentence<'a>, situation: &Situation) -> (Sentence<'a>, Said, Reading) {
    let talk = talk::query(&sentence, situation);
    let watch = watch::take(&mut sentence);
    let said = Said { watch, ..conditions::take(&mut sentence, situation) };
    let reading = talk.map_or_else(|| compose::read(&sentence, said.clone(), Steer::default(), situation), Reading::of);
    (sentence, said, reading)
}

/// Reads the question again where the opinion disagrees. Conditions are read as before, and so is an order to act.
fn review(mut reading: Reading, opinion: &Opinion, sentence: &Sentence, said: &Said, situation: &Situation) -> Reading {
    let is_talk = matches!(reading.query.intent, Intent::Help | Intent::OutOfScope);
    let follows_up =
        opinion.follows_up().filter(|_| situation.conversation.query.is_some() && !said.facts.has(Cue::Ordered));
    let mut steer = Steer { intent: None, follows_up, skips_asides: opinion.expects_answer() };
    let differs =
        follows_up.is_some_and(|it| it != reading.follows_up) || steer.skips_asides && reading.doubt.is_some();
    if differs && !is_talk {
        reading = compose::read(sentence, said.clone(), steer, situation);
    }
    let is_reply = situation.conversation.draft.is_some() && reading.follows_up && reading.doubt.is_none();
    if is_reply || reading.doubt == Some(Doubt::NoAction) {
        return reading;
    }
    steer.intent = opinion.overrules(&reading, scope::ground(sentence, said, reading.follows_up), sentence);
    match steer.intent {
        None => reading,
        Some(Intent::Help) => Reading::of(talk::help(sentence, situation)),
        Some(Intent::OutOfScope) => Reading::of(Query::new(Intent::OutOfScope, sentence.language)),
        Some(Intent::Clarification) => Reading { doubt: reading.doubt.or(Some(Doubt::Unsure)), ..reading },
        Some(Intent::Watch) if said.watch.is_none() => {
            let watch = Some(WatchRequest::Start { channel: None, at_least: None });
            compose::read(sentence, Said { watch, ..said.clone() }, steer, situation)
        }
        Some(_) => compose::read(sentence, said.clone(), steer, situation),
    }
}
