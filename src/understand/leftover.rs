//! Looks for a phrase that no step explained and that could be a condition.

use super::{
    Situation,
    clarify::Doubt,
    conditions::Said,
    lexicon::{Cue, Sense},
    period::Fault,
    sentence::{Phrase, Sentence, subjects},
};
use crate::domain::Language;

pub fn find(sentence: &Sentence, said: &Said, situation: &Situation) -> Option<Doubt> {
    // No condition could change which message a GUID means, or what a code means.
    let explains_code = said.facts.has(Cue::HasCode) && sentence.cues().has(Cue::Fix | Cue::Meaning);
    if (!said.guids.is_empty() || explains_code) && !sentence.cues().has(Cue::Restart | Cue::Cancel) {
        return None;
    }
    let Some(at) = sentence.places().find(|at| could_be_condition(sentence, *at)) else {
        let strange = sentence.phrases.iter().filter(|it| !it.taken && it.is_unknown()).count();
        let is_anchored = said.names_subject() || !said.causes.is_empty();
        return (strange * if is_anchored { 2 } else { 4 } > sentence.phrases.len() + 1).then_some(Doubt::Unsure);
    };
    let goes_on = |at: usize| sentence.free(at).is_some_and(|it| it.is_unknown() || it.cues.has(Cue::Condition | Cue::Than) || it.word.tight || sense!(it, Sense::ValueOf(_) => ()).is_some());
    let end = (at + 1..).find(|next| !goes_on(*next) || !sentence.same_clause(at, *next))?;
    let (phrase, words) = (&sentence.phrases[at], sentence.said(at..end));
    let like = situation.vocabulary.landscape.names_like(&words);
    let is_called_interface = [at.wrapping_sub(1), end].iter().any(|at| sentence.is(*at, Cue::Interface));
    let looks_like_name = phrase.raw.starts_with(char::is_alphabetic) && (phrase.is_upper_case() || phrase.raw.contains('_') || is_called_interface || !like.is_empty());
    let left_out = sentence.before(at, Cue::The | Cue::Preposition).is_some_and(|lead| sentence.is(lead, Cue::Except));
    Some(if phrase.is_unknown() && looks_like_name { Doubt::Interface { said: words, like, left_out } } else { Doubt::Condition(words) })
}

/// Whether the words are about interfaces at all: "make a list" and "should I run daily?" are not.
pub fn is_anchored(sentence: &Sentence, said: &Said) -> bool {
    let asks = Cue::Unusual | Cue::Urgent | Cue::Health | Cue::Happen | Cue::Report | Cue::Summary | Cue::System | Cue::Cause;
    let with_period = Cue::Compare | Cue::Trend | Cue::Going | Cue::Fine | Cue::Arrive | Cue::Count;
    let is_clean = !sentence.phrases.iter().any(|it| !it.taken && it.is_unknown());
    let cues = sentence.cues() | said.facts;
    let has_hint = cues.has(subjects() | asks | Cue::Risk | Cue::Ordered | Cue::Payload | Cue::Status | Cue::ByHour | Cue::HasNoFailure)
        || cues.has(with_period) && (!said.periods.named.is_empty() || cues.has(Cue::All))
        || cues.has(Cue::Compare)
        || said.watch.is_some()
        || said.names_subject()
        || !said.keys.is_empty()
        || !said.except.is_empty()
        || !said.causes.is_empty();
    is_named(sentence, said) || has_hint && is_clean || cues.has(asks | Cue::Trouble | Cue::Volume | Cue::State) && (said.names_subject() || !said.periods.named.is_empty() || cues.has(Cue::System))
}

/// Whether a word stands there that little else than interfaces are spoken of with.
fn is_named(sentence: &Sentence, said: &Said) -> bool {
    let ours = Cue::Fail | Cue::Message | Cue::Messages | Cue::Interface | Cue::Interfaces | Cue::Payload;
    let is_ours = |it: &Phrase| it.cues.has(ours) && !it.cues.has(Cue::Plain) || sense!(it, Sense::Name(_) => ()).is_some() && (it.is_upper_case() || it.senses.len() == 1);
    sentence.phrases.iter().any(is_ours) || said.facts.has(Cue::HasCode | Cue::HasKind | Cue::Fail) || !said.guids.is_empty()
}

/// Strange words with nothing about interfaces beside them are another subject, and no condition.
pub fn is_other_subject(sentence: &Sentence, said: &Said, doubt: &Doubt) -> bool {
    let is_strange = sentence.phrases.iter().any(|it| !it.taken && it.is_unknown());
    let asks = Cue::Health | Cue::Volume | Cue::State | Cue::Trouble | Cue::Unusual | Cue::Watch | Cue::Status | Cue::Going | Cue::Arrive;
    let is_future = matches!(doubt, Doubt::Period(Fault::Future, _));
    (is_strange || is_future) && !is_named(sentence, said) && !sentence.cues().has(asks)
}

fn could_be_condition(sentence: &Sentence, at: usize) -> bool {
    let Some(phrase) = sentence.free(at) else { return false };
    let is_about_us = |it: &Phrase| it.cues.has(subjects() | Cue::Restart | Cue::Cancel | Cue::Health) || it.taken && !it.senses.is_empty() && (it.is_business() || it.is_error());
    let in_question = sentence.clause(at).any(is_about_us);
    if sentence.is_aside(at) && !in_question {
        return false;
    }
    let is_unused = |it: &Sense| matches!(it, Sense::Field(_) | Sense::ValueOf(_) | Sense::Unit(_) | Sense::Month(_));
    let next = sentence.after(at, Cue::The | Cue::A | Cue::Preposition);
    let stands_free = phrase.cues.is_empty() && phrase.senses.iter().any(is_unused);
    // An exception or a number that nothing took has been dropped.
    let excepts = phrase.cues.has(Cue::Except) && !phrase.cues.has(Cue::Filler) && next.is_some() && !sentence.cues().has(Cue::Watch);
    let is_count = sentence.is(at.wrapping_sub(1), Cue::The | Cue::Those | Cue::All) && phrase.word.is_number();
    let is_number = phrase.is_unknown() && phrase.word.has_digit() && !is_count;
    if phrase.cues.has(Cue::Condition) || stands_free || is_number {
        return true;
    }
    if excepts {
        return next.is_some_and(|next| sentence.free(next).is_some_and(|it| !it.is_unknown() && !it.cues.has(Cue::Condition | Cue::Plain | Cue::Detail | Cue::Question | Cue::Filler | Cue::Please)));
    }
    if !phrase.is_unknown() || is_count {
        return false;
    }
    // "For the quarterly review" says what the answer is for.
    let is_purpose = (at + 1..at + 3).any(|next| sentence.same_clause(at, next) && sentence.is(next, Cue::Aside))
        || sentence.cues().has(Cue::Report) && sentence.is(at.wrapping_sub(1), Cue::The | Cue::My) && !sentence.is(at + 1, subjects());
    if is_purpose && !sentence.is(at + 1, subjects()) {
        return false;
    }
    let is_shouted = !sentence.text.contains(char::is_lowercase);
    let is_capitalised = phrase.raw.starts_with(char::is_uppercase) && !phrase.word.opens_sentence;
    let is_name = phrase.raw.contains('_') || !is_shouted && phrase.is_upper_case() && phrase.raw.len() > 1;
    if is_name || in_question && is_capitalised && sentence.language == Language::En {
        return true;
    }
    let lead = sentence.before(at, Cue::The | Cue::A | Cue::My | Cue::All);
    let is_led = lead.is_some_and(|lead| sentence.is(lead, Cue::Preposition | Cue::Except | Cue::Only | Cue::Opener | Cue::Per) && !sentence.is(lead, Cue::Filler));
    let is_beside = |at: usize| sentence.phrases.get(at).is_some_and(|it| is_about_us(it) && it.word.clause == phrase.word.clause);
    let is_verb = ["ly", "ing"].iter().any(|ending| phrase.word.text.ends_with(ending))
        || sentence.language == Language::De && phrase.raw.starts_with(char::is_lowercase) && sentence.text[1..].contains(char::is_uppercase);
    let is_noun = sentence.language == Language::De && is_capitalised;
    let is_short = sentence.phrases.len() <= 4;
    let modifies = is_beside(at + 1) && !(is_verb && !sentence.is(at + 1, Cue::Error | Cue::Messages | Cue::Interfaces));
    let is_subject = lead.is_some_and(|lead| sentence.is(lead, Cue::Question | Cue::Show | Cue::List | Cue::WhatIs | Cue::Restart | Cue::Cancel | Cue::Fix | Cue::Count | Cue::Watch | Cue::And)) && !is_verb;
    let has_one_clause = sentence.phrases.last().is_some_and(|last| last.word.clause == 0);
    let is_object = !is_verb && sentence.is(at.wrapping_sub(1), Cue::The | Cue::My);
    (in_question || has_one_clause || sentence.clause_has(at, Cue::Only)) && (is_led || modifies || is_noun || is_subject || is_object || is_short)
}
