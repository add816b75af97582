//! What needs no search: yes and no, greetings, the meaning of a term, and other subjects.

use super::{
    Meaning, Situation,
    lexicon::{Cue, Cues, Sense},
    scope,
    sentence::{Phrase, Sentence},
};
use crate::domain::{Awaits, Intent, Query};

pub fn meaning(sentence: &Sentence, situation: &Situation) -> Option<Meaning> {
    let query = |intent| Query::new(intent, sentence.language);
    if let Some(yes) = reply(sentence, situation) {
        return Some(match &situation.conversation.draft {
            Some(draft) if yes && draft.awaits == Awaits::Yes => Meaning::Query(draft.query.clone()),
            _ => Meaning::Reply { yes, language: sentence.language },
        });
    }
    let query = match term(sentence, situation) {
        Some(topic) => Query { topic: Some(topic), ..query(Intent::Help) },
        None if asks_for_help(sentence) => query(Intent::Help),
        None if scope::is_out_of_scope(sentence, situation) => query(Intent::OutOfScope),
        None => return None,
    };
    Some(Meaning::Query(query))
}

/// A yes approves a restart, so it is spelt right, is no question, and comes with nothing but courtesy.
fn reply(sentence: &Sentence, situation: &Situation) -> Option<bool> {
    let (cues, conversation) = (sentence.cues(), situation.conversation);
    let all = |wanted: Cues| sentence.phrases.iter().all(|phrase| phrase.cues.has(wanted));
    let is_exact = sentence.words.iter().all(|word| word.forms.exact && !word.forms.corrected && !word.quoted);
    let is_bare = sentence.text.chars().all(|c| c.is_alphabetic() || c.is_whitespace() || ".,!'’-".contains(c));
    if cues.has(Cue::Yes) && all(Cue::Yes | Cue::Please) && is_exact && is_bare {
        return Some(true);
    }
    let is_pending = conversation.query.as_ref().is_some_and(|it| it.intent == Intent::Action) || conversation.draft.is_some();
    let calls_off = is_pending && sentence.phrases.len() == 1 && cues.has(Cue::Cancel | Cue::Stop);
    let small = Cue::No | Cue::Not | Cue::Please | Cue::Greeting | Cue::Filler | Cue::Question | Cue::It | Cue::Those;
    let declines = cues.has(Cue::No | Cue::Not)
        && !cues.has(Cue::Which | Cue::Whether)
        && !sentence.text.contains('?')
        && all(small | Cue::Restart | Cue::Cancel);
    (calls_off || declines).then_some(false)
}

/// The glossary term of "what does status A mean?", where nothing else is asked.
fn term(sentence: &Sentence, situation: &Situation) -> Option<String> {
    let cues = sentence.cues();
    if !cues.has(Cue::Meaning | Cue::WhatIs | Cue::Explain) {
        return None;
    }
    let (mut terms, mut at) = (Vec::new(), 0);
    while at < sentence.words.len() {
        let found = situation.vocabulary.topic(&sentence.words[at..]);
        terms.extend(found.map(|(length, id)| (at..at + length, id)));
        at += found.map_or(1, |(length, _)| length);
    }
    let in_term = |phrase: &Phrase| terms.iter().any(|(words, _)| words.start < phrase.words.end && phrase.words.start < words.end);
    let is_sure = cues.has(Cue::Meaning);
    let is_idle = |phrase: &Phrase| {
        let idle = Cue::Meaning | Cue::WhatIs | Cue::Explain | Cue::Filler | Cue::A | Cue::Preposition | Cue::And;
        let idle = idle | Cue::Question | Cue::Which | Cue::Plain | Cue::Aside | Cue::System | Cue::Greeting | Cue::Please | Cue::Help;
        let loose = Cue::The | Cue::Message | Cue::Messages | Cue::Which | Cue::It | Cue::When | Cue::Compare | Cue::Not;
        let loose = loose | Cue::Fix | Cue::Restart | Cue::Cancel | Cue::Abilities | Cue::State | Cue::Cause | Cue::Find | Cue::Whether | Cue::Show | Cue::Count | Cue::Opener | Cue::Only | Cue::Label | Cue::Than;
        let is_other_word = phrase.is_business() && !phrase.cues.has(Cue::Plain);
        !is_other_word && phrase.cues.has(idle) && (is_sure || !phrase.cues.has(Cue::The))
            || is_sure && (phrase.cues.has(loose) || phrase.is_unknown() && !phrase.word.has_digit())
    };
    let is_named = |phrase: &Phrase| sense!(phrase, Sense::Code(_) | Sense::Guid(_) | Sense::Name(_) => ()).is_some();
    let fits = |phrase: &Phrase| match in_term(phrase) {
        // "What is stuck?" asks for messages.
        true => !is_named(phrase) && (is_sure || cues.has(Cue::A | Cue::Explain) || !phrase.cues.has(Cue::State | Cue::Health)),
        false => is_idle(phrase) || is_sure && sense!(phrase, Sense::Statuses(_) => ()).is_some() && cues.has(Cue::Compare),
    };
    let is_setting = |id: &str| ["aif", "interface", "status"].contains(&id);
    let (_, id) = terms.iter().rev().max_by_key(|(words, id)| (!is_setting(id), words.len()))?;
    let compares_statuses = terms.iter().filter(|(_, id)| id.starts_with("status-")).count() > 1;
    // "Explain last night's failures" is made of terms, and asks for none.
    let is_one = terms.iter().filter(|(_, id)| !is_setting(id)).count() <= 1 || compares_statuses;
    (sentence.phrases.iter().all(fits) && (is_sure || is_one)).then(|| if compares_statuses { "status".to_owned() } else { (*id).clone() })
}

fn asks_for_help(sentence: &Sentence) -> bool {
    let cues = sentence.cues();
    let asks_more = Cue::Why | Cue::Fix | Cue::Unusual | Cue::Urgent | Cue::Report;
    let is_idle = |phrase: &Phrase| {
        let idle = Cue::Filler | Cue::The | Cue::A | Cue::Preposition | Cue::And | Cue::Plain | Cue::Aside | Cue::Yes;
        let idle = idle | Cue::Question | Cue::Please | Cue::It | Cue::All | Cue::My | Cue::No | Cue::Fine | Cue::System;
        phrase.cues.has(idle | Cue::Greeting | Cue::Help) && !phrase.is_business()
    };
    let is_specific = |phrase: &Phrase| phrase.is_business() || phrase.is_error() || phrase.word.has_digit() || phrase.cues.has(asks_more);
    let is_about_us = cues.has(Cue::Abilities) && !sentence.phrases.iter().any(is_specific);
    // "All good?" and "Evening?" are questions.
    let is_time = matches!(&sentence.phrases[..], [only] if sense!(only, Sense::Time(_) => ()).is_some());
    let asks_how_it_goes = (cues.has(Cue::Fine) || is_time) && sentence.text.contains('?');
    sentence.phrases.is_empty()
        || is_about_us
        || cues.has(Cue::Greeting | Cue::Help) && !asks_how_it_goes && sentence.phrases.iter().all(is_idle)
}
