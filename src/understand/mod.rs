//! Turns words into a [`Query`], by rule and with no language model. Does no I/O.
//!
//! A question is cut into phrases (`lexicon`, `literal`, `sentence`). Steps take those that state conditions
//! (`conditions`, `period`, `reference`), the rest choose the intent (`intent`), and `compose` joins the result with
//! the conversation. A phrase that nothing explains is asked about (`leftover`, `clarify`).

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
pub use lexicon::{Vocabulary, infer_areas};

use self::{clarify::Doubt, period::Calendar, sentence::Sentence};
use crate::domain::{Conversation, Draft, Intent, Language, Night, Query};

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
    let mut sentence = Sentence::read(text, situation.vocabulary, situation.conversation.language);
    let language = sentence.language;
    if sentence.phrases.len() > MOST_PHRASES {
        return clarify::ask(Doubt::Unsure, Query::new(Intent::Diagnosis, language), situation);
    }
    if let Some(meaning) = talk::meaning(&sentence, situation) {
        return meaning;
    }
    let watch = watch::take(&mut sentence);
    let mut said = conditions::take(&mut sentence, situation);
    said.watch = watch;
    match compose::query(&sentence, said, situation) {
        (query, None) => Meaning::Query(query),
        (query, Some(doubt)) => clarify::ask(doubt, query, situation),
    }
}
