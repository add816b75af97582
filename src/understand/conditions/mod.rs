//! Takes from a sentence the conditions that it states.

mod action;
mod errors;
mod interfaces;
mod keys;
mod negation;
mod statuses;

use super::{
    Situation,
    clarify::Doubt,
    lexicon::{Cue, Cues, Sense},
    period::{self, Periods},
    reference::{self, Pick},
    sentence::Sentence,
};
use crate::domain::{Code, Format, KeyCondition, Statuses, WatchRequest};

/// What one sentence says, before the conversation is taken into account.
#[derive(Default)]
pub struct Said {
    pub guids: Vec<String>,
    pub keys: Vec<KeyCondition>,
    pub periods: Periods,
    pub interfaces: Vec<String>,
    pub except: Vec<String>,
    /// A version with no name, for the interface that is being spoken of.
    pub version: Option<String>,
    pub causes: Vec<Code>,
    pub except_causes: Vec<Code>,
    pub text: Option<String>,
    pub statuses: Option<Statuses>,
    pub except_statuses: Option<Statuses>,
    pub pick: Option<Pick>,
    pub limit: Option<usize>,
    pub format: Option<Format>,
    pub watch: Option<WatchRequest>,
    /// The `Has...` cues that only the steps can tell.
    pub facts: Cues,
    /// The first thing to ask about.
    pub doubt: Option<Doubt>,
}

impl Said {
    pub fn doubt(&mut self, doubt: Doubt) {
        self.doubt.get_or_insert(doubt);
    }

    /// Whether it says by itself which messages it is about.
    pub fn names_subject(&self) -> bool {
        !self.interfaces.is_empty() || !self.guids.is_empty() || self.keys.iter().any(|key| key.value.is_some())
    }
}

/// The order matters: 2026 is a company code in "company code 2026", and 5 a day in "orders on 5 January".
pub fn take(sentence: &mut Sentence, situation: &Situation) -> Said {
    let (mut said, vocabulary) = (Said::default(), situation.vocabulary);
    keys::take_guids(sentence, &mut said);
    interfaces::take_names(sentence, &vocabulary.landscape, &mut said);
    keys::take_values(sentence, &vocabulary.landscape, &mut said);
    keys::take_next_value(sentence, situation.conversation.search.as_ref(), &mut said);
    match period::take(sentence, &situation.calendar()) {
        Ok(periods) => said.periods = periods,
        Err(doubt) => said.doubt(doubt),
    }
    said.limit = reference::take_limit(sentence);
    said.pick = reference::take_pick(sentence);
    keys::take_bare_values(sentence, &vocabulary.landscape, &mut said);
    errors::take(sentence, situation, &mut said);
    keys::take_field(sentence, &vocabulary.landscape, &mut said);
    interfaces::take_described(sentence, &vocabulary.landscape, &mut said);
    statuses::take(sentence, &mut said);
    action::take(sentence, &mut said);
    drop_unwanted(sentence);
    said.format = sentence.phrases.iter().find_map(|phrase| sense!(phrase, Sense::Format(format) => *format));
    if said.format.is_none() && sentence.cues().has(Cue::Export) {
        said.format = Some(Format::Xlsx);
    }
    said
}

/// "I don't need the list, just the causes" asks for no list.
fn drop_unwanted(sentence: &mut Sentence) {
    let kinds = Cue::List | Cue::Messages | Cue::Detail | Cue::Volume | Cue::Cause | Cue::Report | Cue::Payload | Cue::Export;
    for at in sentence.places() {
        if !sentence.is(at, Cue::Except | Cue::Not) || sentence.is(at, Cue::Filler) || sentence.phrases[0].word.clause == sentence.phrases[sentence.phrases.len() - 1].word.clause {
            continue;
        }
        let first = sentence.after(at, Cue::The | Cue::A | Cue::All).unwrap_or(at);
        let end = (first..).find(|next| !sentence.is(*next, kinds) || !sentence.same_clause(at, *next)).unwrap_or(first);
        if end > first {
            sentence.take(at..end);
        }
    }
}

fn add<T: PartialEq>(list: &mut Vec<T>, entries: impl IntoIterator<Item = T>) {
    for entry in entries {
        if !list.contains(&entry) {
            list.push(entry);
        }
    }
}
