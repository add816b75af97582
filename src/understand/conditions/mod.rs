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
    sentence::{Phrase, Sentence},
};
use crate::domain::{Code, Format, KeyCondition, Status, Statuses, WatchRequest};

/// What one sentence says, before the conversation is taken into account.
#[derive(Clone, Default)]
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

    pub fn names_period(&self) -> bool {
        !self.periods.named.is_empty()
    }

    pub fn narrows(&self) -> bool {
        self.names_subject()
            || self.names_period()
            || self.leaves_out()
            || !self.causes.is_empty()
            || self.limit.is_some()
    }

    pub fn leaves_out(&self) -> bool {
        !self.except.is_empty() || !self.except_causes.is_empty() || self.except_statuses.is_some()
    }

    /// The cues of the free phrases, and those that tell what the conditions are.
    pub fn cues(&self, sentence: &Sentence) -> Cues {
        let periods = self.periods.named.len() + usize::from(self.periods.shift.is_some());
        let has_status = |test: fn(Statuses) -> bool| self.statuses.is_some_and(test);
        let facts = [
            (!self.guids.is_empty(), Cue::HasMessage),
            (!self.causes.is_empty() || self.text.is_some(), Cue::HasError),
            (self.keys.iter().any(|key| key.value.is_some()), Cue::HasKey),
            (self.keys.iter().any(|key| key.value.is_none()), Cue::HasField),
            (!self.interfaces.is_empty(), Cue::HasName),
            (periods > 0, Cue::HasPeriod),
            (periods > 1, Cue::HasTwoPeriods),
            (self.periods.is_yardstick, Cue::HasYardstick),
            (has_status(|it| Statuses::FAILED.covers(it)), Cue::Fail),
            (has_status(|it| it == Statuses::STUCK), Cue::HasStuck),
            (has_status(|it| it.contains(Status::Success) && it != Statuses::ALL), Cue::HasSuccess),
            (has_status(|it| !Statuses::FAILED.covers(it)), Cue::HasOtherStatus),
            (self.format.is_some(), Cue::HasFormat),
            (self.limit.is_some(), Cue::HasLimit),
            (self.pick.is_some(), Cue::HasPick),
        ];
        facts.into_iter().filter(|(holds, _)| *holds).fold(sentence.cues() | self.facts, |cues, (_, cue)| cues | cue)
    }

    /// Whether it says by itself which messages it is about.
    pub fn names_subject(&self) -> bool {
        !self.interfaces.is_empty() || !self.guids.is_empty() || self.keys.iter().any(|key| key.value.is_some())
    }
}

/// The order matters: 2026 is a company code in "company code 2026", and 5 a day in "orders on 5 January".
pub fn take(sentence: &mut Sentence, situation: &Situation) -> Said {
    let (mut said, vocabulary) = (Said::default(), situation.vocabulary);
    take_courtesy(sentence);
    take_retracted(sentence);
    errors::take_pasted(sentence, &mut said);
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
    keys::take_field(sentence, situation, &mut said);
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

/// The "okay" of "okay, and Monday?" does not ask whether all is okay.
fn take_courtesy(sentence: &mut Sentence) {
    if sentence.phrases.len() > 1
        && (sentence.is(0, Cue::Yes) || sentence.is(0, Cue::Fine) && !sentence.same_clause(0, 1))
    {
        sentence.take(0..1);
    }
}

/// The "on Monday" of "on Monday, no wait, on Tuesday".
fn take_retracted(sentence: &mut Sentence) {
    let is_time = |it: &Phrase| {
        sense!(it, Sense::Time(_) | Sense::Unit(_) | Sense::DaysAgo(_) | Sense::Weekday(_) | Sense::Month(_) => ())
            .is_some()
            && !it.cues.has(Cue::Fail)
    };
    for at in sentence.places() {
        if !sentence.is(at, Cue::Correction) {
            continue;
        }
        let Some(instead) = sentence.phrases[at + 1..].iter().find(|it| {
            !it.cues.has(Cue::Preposition | Cue::Filler | Cue::The | Cue::Correction) || it.cues.has(Cue::Latest)
        }) else {
            continue;
        };
        let is_same_kind = |it: &&Phrase| match instead.is_business() {
            true => it.is_business(),
            false => {
                (is_time(instead) || instead.word.has_digit())
                    && (is_time(it) || it.word.has_digit() && it.is_unknown())
            }
        };
        let retracted = sentence.phrases[..at].iter().rev().take_while(is_same_kind).count();
        sentence.take(at - retracted..at);
    }
}

/// "I don't need the list, just the causes" asks for no list.
fn drop_unwanted(sentence: &mut Sentence) {
    let kinds =
        Cue::List | Cue::Messages | Cue::Detail | Cue::Volume | Cue::Cause | Cue::Report | Cue::Payload | Cue::Export;
    for at in sentence.places() {
        if !sentence.is(at, Cue::Except | Cue::Not)
            || sentence.is(at, Cue::Filler)
            || sentence.same_clause(0, sentence.phrases.len() - 1)
        {
            continue;
        }
        let first = sentence.after(at, Cue::The | Cue::A | Cue::All).unwrap_or(at);
        let end =
            (first..).find(|next| !sentence.is(*next, kinds) || !sentence.same_clause(at, *next)).unwrap_or(first);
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
