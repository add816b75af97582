//! What needs no search: yes and no, greetings, the meaning of a term, and other subjects.

use std::ops::Range;

use super::{
    Meaning, Situation,
    lexicon::{Cue, Cues, Sense},
    scope,
    sentence::{Phrase, Sentence},
};
use crate::domain::{Awaits, Intent, Query};

/// A plain yes or no, or the one obvious choice that a yes takes.
pub fn reply(sentence: &Sentence, situation: &Situation) -> Option<Meaning> {
    let yes = yes_or_no(sentence, situation)?;
    Some(match &situation.conversation.draft {
        Some(draft) if yes && draft.awaits == Awaits::Yes => Meaning::Query(draft.query.clone()),
        _ => Meaning::Reply { yes, language: sentence.language },
    })
}

/// A query for help, or about another subject.
pub fn query(sentence: &Sentence, situation: &Situation) -> Option<Query> {
    let query = |intent| Query::new(intent, sentence.language);
    match term(sentence, situation) {
        Some(topic) => Some(Query { topic: Some(topic), ..query(Intent::Help) }),
        None if asks_for_help(sentence) => Some(query(Intent::Help)),
        None => scope::is_out_of_scope(sentence, situation).then(|| query(Intent::OutOfScope)),
    }
}

/// Help for a question that is known to ask for it: on the term that it names, if it asks what that is.
pub fn help(sentence: &Sentence, situation: &Situation) -> Query {
    let asks_what =
        sentence.phrases.iter().any(|it| it.cues.has(Cue::Meaning | Cue::WhatIs | Cue::Explain | Cue::Which))
            && !sentence.cues().has(Cue::Abilities);
    let topic = main_term(&terms(sentence, situation)).filter(|_| asks_what);
    Query { topic, ..Query::new(Intent::Help, sentence.language) }
}

/// The glossary's terms in a sentence, each with its words.
fn terms<'v>(sentence: &Sentence, situation: &Situation<'v>) -> Vec<(Range<usize>, &'v String)> {
    let (mut terms, mut at) = (Vec::new(), 0);
    while at < sentence.words.len() {
        let found = situation.vocabulary.topic(&sentence.words[at..]);
        terms.extend(found.map(|(length, id)| (at..at + length, id)));
        at += found.map_or(1, |(length, _)| length);
    }
    terms
}

/// A term such as the AIF of "what is a namespace in AIF?".
fn is_setting(id: &str) -> bool {
    ["aif", "interface", "status"].contains(&id)
}

/// Several statuses are explained together.
fn main_term(terms: &[(Range<usize>, &String)]) -> Option<String> {
    let (_, id) = terms.iter().rev().max_by_key(|(words, id)| (!is_setting(id), words.len()))?;
    let statuses = terms.iter().filter(|(_, id)| id.starts_with("status-")).count();
    Some(if statuses > 1 { "status".to_owned() } else { (*id).clone() })
}

/// A yes approves a restart, so it is spelt right, is no question, and comes with nothing but courtesy.
fn yes_or_no(sentence: &Sentence, situation: &Situation) -> Option<bool> {
    let (cues, conversation) = (sentence.cues(), situation.conversation);
    let all = |wanted: Cues| sentence.phrases.iter().all(|phrase| phrase.cues.has(wanted));
    let is_exact = sentence.words.iter().all(|word| word.forms.exact && !word.forms.corrected && !word.quoted);
    let is_bare = sentence.text.chars().all(|c| c.is_alphabetic() || c.is_whitespace() || ".,!'’-".contains(c));
    if cues.has(Cue::Yes) && all(Cue::Yes | Cue::Please) && is_exact && is_bare {
        return Some(true);
    }
    let is_pending =
        conversation.query.as_ref().is_some_and(|it| it.intent == Intent::Action) || conversation.draft.is_some();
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
    let terms = terms(sentence, situation);
    let in_term = |phrase: &Phrase| {
        terms.iter().any(|(words, _)| words.start < phrase.words.end && phrase.words.start < words.end)
    };
    let is_sure = cues.has(Cue::Meaning);
    let is_idle = |phrase: &Phrase| {
        let idle = Cue::Meaning | Cue::WhatIs | Cue::Explain | Cue::Filler | Cue::A | Cue::Preposition | Cue::And;
        let idle = idle
            | Cue::Question
            | Cue::Which
            | Cue::Plain
            | Cue::Aside
            | Cue::System
            | Cue::Greeting
            | Cue::Please
            | Cue::Help;
        let loose =
            Cue::The | Cue::Message | Cue::Messages | Cue::Which | Cue::It | Cue::When | Cue::Compare | Cue::Not;
        let loose = loose
            | Cue::Fix
            | Cue::Restart
            | Cue::Cancel
            | Cue::Abilities
            | Cue::State
            | Cue::Cause
            | Cue::Find
            | Cue::Whether
            | Cue::Show
            | Cue::Count
            | Cue::Opener
            | Cue::Only
            | Cue::Label
            | Cue::Than;
        let is_other_word = phrase.is_business() && !phrase.cues.has(Cue::Plain);
        !is_other_word && phrase.cues.has(idle) && (is_sure || !phrase.cues.has(Cue::The))
            || is_sure && (phrase.cues.has(loose) || phrase.is_unknown() && !phrase.word.has_digit())
    };
    let is_named = |phrase: &Phrase| sense!(phrase, Sense::Code(_) | Sense::Guid(_) | Sense::Name(_) => ()).is_some();
    let fits = |phrase: &Phrase| match in_term(phrase) {
        // "What is stuck?" asks for messages.
        true => {
            !is_named(phrase)
                && (is_sure || cues.has(Cue::A | Cue::Explain) || !phrase.cues.has(Cue::State | Cue::Health))
        }
        false => {
            is_idle(phrase) || is_sure && sense!(phrase, Sense::Statuses(_) => ()).is_some() && cues.has(Cue::Compare)
        }
    };
    // "Explain last night's failures" is made of terms, and asks for none.
    let is_one = |id: &String| id == "status" || terms.iter().filter(|(_, id)| !is_setting(id)).count() <= 1;
    main_term(&terms).filter(|id| sentence.phrases.iter().all(fits) && (is_sure || is_one(id)))
}

fn asks_for_help(sentence: &Sentence) -> bool {
    let cues = sentence.cues();
    let asks_more = Cue::Why | Cue::Fix | Cue::Unusual | Cue::Urgent | Cue::Report;
    let is_idle = |phrase: &Phrase| {
        let idle = Cue::Filler | Cue::The | Cue::A | Cue::Preposition | Cue::And | Cue::Plain | Cue::Aside | Cue::Yes;
        let idle =
            idle | Cue::Question | Cue::Please | Cue::It | Cue::All | Cue::My | Cue::No | Cue::Fine | Cue::System;
        phrase.cues.has(idle | Cue::Greeting | Cue::Help) && !phrase.is_business()
    };
    let is_specific = |phrase: &Phrase| {
        phrase.is_business() || phrase.is_error() || phrase.word.has_digit() || phrase.cues.has(asks_more)
    };
    let is_about_us = cues.has(Cue::Abilities) && !sentence.phrases.iter().any(is_specific);
    // "All good?" and "Evening?" are questions.
    let is_part_of_day = |it: &Phrase| it.cues.has(Cue::Greeting) && sense!(it, Sense::Time(_) => ()).is_some();
    let is_time = sentence.phrases.last().is_some_and(is_part_of_day);
    let asks_how_it_goes = (cues.has(Cue::Fine) || is_time) && sentence.text.contains('?');
    sentence.phrases.is_empty()
        || is_about_us
        || cues.has(Cue::Greeting | Cue::Help) && !asks_how_it_goes && sentence.phrases.iter().all(is_idle)
}
