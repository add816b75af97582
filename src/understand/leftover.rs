//! Looks for a phrase that no step explained and that could be a condition.

use super::{
    Situation,
    clarify::Doubt,
    conditions::Said,
    lexicon::{Cue, Sense},
    sentence::{Phrase, Sentence, subjects},
};
use crate::domain::Language;

pub fn find(sentence: &Sentence, said: &Said, situation: &Situation) -> Option<Doubt> {
    // No condition could change which message a GUID means, or what a code means.
    let explains_code = said.facts.has(Cue::HasCode)
        && (sentence.cues().has(Cue::Fix | Cue::Meaning) || said.periods.named.is_empty() && !sentence.cues().has(Cue::Messages | Cue::List | Cue::Count | Cue::Show | Cue::Interfaces | Cue::Condition | Cue::Only | Cue::Preposition));
    if (!said.guids.is_empty() || explains_code) && !said.facts.has(Cue::Ordered) {
        return None;
    }
    let Some(at) = sentence.places().find(|at| could_be_condition(sentence, *at) && !repeats_field(&sentence.phrases[*at], said)) else {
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

/// The "(BELNR)" after "document 4711".
fn repeats_field(phrase: &Phrase, said: &Said) -> bool {
    sense!(phrase, Sense::Field(field) => said.keys.iter().any(|key| key.field.as_deref() == Some(&**field))).unwrap_or(false)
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
    let stands_free = phrase.cues.is_empty() && phrase.senses.iter().any(is_unused) && !sentence.is(at.wrapping_sub(1), Cue::All);
    // An exception or a number that nothing took has been dropped.
    let excepts = phrase.cues.has(Cue::Except) && !phrase.cues.has(Cue::Filler) && next.is_some() && !sentence.cues().has(Cue::Watch);
    let is_count = sentence.is(at.wrapping_sub(1), Cue::The | Cue::Those | Cue::All) && phrase.word.is_number();
    let is_number = phrase.is_unknown() && phrase.word.has_digit() && !is_count;
    let ranks_keys = phrase.number().is_some() && sentence.is(at.wrapping_sub(1), Cue::Top);
    if phrase.cues.has(Cue::Condition) || ranks_keys || stands_free || is_number {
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
    let is_verb = ["ly", "ing", "ed"].iter().any(|ending| phrase.word.text.ends_with(ending))
        || sentence.language == Language::De && phrase.raw.starts_with(char::is_lowercase) && sentence.text[1..].contains(char::is_uppercase);
    let is_noun = sentence.language == Language::De && is_capitalised;
    let is_short = sentence.phrases.len() <= 4;
    let modifies = is_beside(at + 1) && !(is_verb && !sentence.is(at + 1, Cue::Error | Cue::Messages | Cue::Interfaces));
    let is_subject = lead.is_some_and(|lead| sentence.is(lead, Cue::Question | Cue::Show | Cue::List | Cue::WhatIs | Cue::Restart | Cue::Cancel | Cue::Fix | Cue::Count | Cue::Watch | Cue::And) && !(sentence.is(lead, Cue::Question) && sentence.is(lead.wrapping_sub(1), Cue::Filler))) && !is_verb;
    let has_one_clause = sentence.phrases.last().is_some_and(|last| last.word.clause == 0);
    let is_object = !is_verb && sentence.is(at.wrapping_sub(1), Cue::The | Cue::My);
    (in_question || has_one_clause || sentence.clause_has(at, Cue::Only)) && (is_led || modifies || is_noun || is_subject || is_object || is_short)
}
