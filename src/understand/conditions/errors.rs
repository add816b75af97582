//! Errors, by code, text, words or category.

use itertools::Itertools;

use super::{Said, add, negation};
use crate::{
    domain::{Category, Code},
    understand::{
        Situation,
        clarify::Doubt,
        lexicon::{Cue, Sense},
        sentence::{Phrase, Sentence, subjects},
    },
};

/// "Carrier 4500 has no contract for route DE0017. What do I do?", where no entry has that text.
pub fn take_pasted(sentence: &mut Sentence, said: &mut Said) {
    let Some(asked) = sentence.places().find(|at| sentence.is(*at, Cue::Fix | Cue::Meaning)) else { return };
    let end = sentence
        .places()
        .skip(1)
        .find(|at| sentence.phrases[*at].word.opens_sentence)
        .filter(|end| (4..=asked).contains(end));
    let Some(pasted) = end.map(|end| &sentence.phrases[..end]) else { return };
    let is_prose = |it: &Phrase| {
        it.cues.has(subjects() | Cue::Aside | Cue::My | Cue::Which | Cue::Greeting)
            || sense!(it, Sense::Name(_) => ()).is_some()
    };
    let has_value = pasted.iter().any(|it| it.word.has_digit());
    let is_strange = pasted.iter().any(|it| it.is_unknown() && !it.word.has_digit());
    let is_known = sentence.phrases.iter().any(|it| it.is_error() || sense!(it, Sense::Guid(_) => ()).is_some());
    if has_value && is_strange && !is_known && !pasted.iter().any(is_prose) {
        let places = 0..pasted.len();
        said.text = Some(sentence.said(places.clone()));
        sentence.take(places);
    }
}

pub fn take(sentence: &mut Sentence, situation: &Situation, said: &mut Said) {
    let is_code = |phrase: &Phrase| sense!(phrase, Sense::Code(_) => ()).is_some();
    // A code says which error is meant, and the words or the text beside it only repeat that.
    let precise =
        sentence.phrases.iter().filter(|it| is_code(it)).rev().min_by_key(|it| (it.words.len() > 3, it.senses.len()));
    let precise = precise.map(|phrase| phrase.words.start);
    said.facts.add_if(precise.is_some(), Cue::HasCode);
    for at in sentence.places() {
        let Some(phrase) = sentence.free(at).filter(|phrase| phrase.is_error()) else { continue };
        let things = phrase.senses.iter().filter_map(|sense| pick!(sense, Sense::Thing(thing) => thing)).collect_vec();
        if situation.vocabulary.landscape.described_by(&things).1 && !sentence.cues().has(Cue::Fix | Cue::Meaning) {
            continue;
        }
        let (codes, text) = (codes(phrase, situation), sense!(phrase, Sense::Text(text) => text.clone()));
        let is_bare_code = is_code(phrase) && phrase.word.has_digit()
            || is_code(phrase) && phrase.raw.contains('/') && phrase.words.len() <= 3;
        let repeats = precise.is_some_and(|precise| precise != phrase.words.start) && !is_bare_code;
        // "What are the payment terms?" names no error.
        let speaks_of_errors = subjects()
            | Cue::Fix
            | Cue::Meaning
            | Cue::Cause
            | Cue::Why
            | Cue::Restart
            | Cue::Cancel
            | Cue::Risk
            | Cue::One;
        let is_terse = !sentence.cues().has(Cue::WhatIs | Cue::Please | Cue::Unable);
        if !is_code(phrase)
            && text.is_none()
            && !is_terse
            && !sentence.cues().has(speaks_of_errors | Cue::Show | Cue::List | Cue::Except | Cue::Only)
        {
            said.doubt(Doubt::Unsure);
        }
        let is_listed = sentence.is(at.wrapping_sub(1), Cue::And) || sentence.is(at + 1, Cue::And);
        let is_beside_all = !is_code(phrase)
            && sentence.is(at + 1, Cue::And)
            && sentence.is(at + 2, Cue::Error)
            && sentence.phrases[at + 2].words.len() == 1
            && !sentence.phrases[at + 2].is_error();
        // "The warehouse says that the stock is off. What failed?"
        let is_hearsay = !is_code(phrase)
            && sentence.is_aside(at)
            && sentence.cues().has(Cue::Fail)
            && !sentence.cues().has(Cue::Fix | Cue::It | Cue::Those);
        // A quote that nothing calls an error's text may be a mail's subject.
        let leads = Cue::Preposition
            | Cue::Fail
            | Cue::Message
            | Cue::Messages
            | Cue::Plain
            | Cue::Except
            | Cue::WhatIs
            | Cue::Find;
        let is_led = sentence.is(at.wrapping_sub(1), leads)
            || sentence.is(at + 1, Cue::Error | Cue::Messages)
            || sentence.cues().has(Cue::Fix | Cue::Meaning);
        match (negation::take(sentence, at..at + 1), text) {
            (true, Some(text)) => said.doubt(Doubt::Exception(text)),
            (true, None) => add(&mut said.except_causes, codes),
            // "Dumps or errors" are all errors, and a quoted complaint beside a whole question is its background.
            (false, None) if is_beside_all || is_hearsay => {}
            (false, Some(_)) if !is_led && said.names_subject() && sentence.clause(at).count() == 1 => {}
            _ if repeats && !is_listed || !said.guids.is_empty() => {}
            (false, Some(text)) if said.text.is_some() || !is_led && sentence.phrases.len() > 1 => {
                said.doubt(Doubt::Condition(text))
            }
            (false, Some(text)) => said.text = Some(text),
            // "Master data errors of missing vendors" narrows.
            (false, None) if !is_listed && !is_bare_code && codes.iter().any(|code| said.causes.contains(code)) => {
                said.causes.retain(|code| codes.contains(code));
            }
            (false, None) => add(&mut said.causes, codes),
        }
        sentence.take(at..at + 1);
        // "Communication errors with BANKHUB"
        let value = sentence
            .after(at, Cue::Error | Cue::Preposition | Cue::System | Cue::The)
            .filter(|next| *next > at + 1 && said.text.is_none());
        let is_value = |it: &Phrase| {
            it.is_unknown()
                && it.is_upper_case()
                && it.raw.len() > 3
                && situation.vocabulary.landscape.names_like(it.raw).is_empty()
        };
        let is_partner =
            |next: &usize| sentence.is(next - 1, Cue::Than | Cue::System) && sentence.free(*next).is_some_and(is_value);
        if let Some(value) = value.filter(is_partner).filter(|_| !said.causes.is_empty()) {
            said.text = Some(sentence.said(value..value + 1));
            sentence.take(value..value + 1);
        }
    }
    // A pasted log starts with lines that only introduce its cause.
    let is_cause =
        |code: &Code| !matches!(situation.vocabulary.errors.get(code), Some(Category::Header | Category::Info));
    if said.causes.iter().any(is_cause) {
        said.causes.retain(is_cause);
    }
}

/// The likeliest first: those just shown, then those that the word lists name, then the rest of the category.
fn codes(phrase: &Phrase, situation: &Situation) -> Vec<Code> {
    let named = phrase.senses.iter().filter_map(|sense| pick!(sense, Sense::Code(code) | Sense::Error(code) => code));
    let in_category = |(_, category): &(&Code, _)| phrase.senses.contains(&Sense::Category(*category));
    let has_category = sense!(phrase, Sense::Category(_) => ()).is_some();
    let errors = has_category.then(|| situation.vocabulary.errors.iter().map(|(code, category)| (code, *category)));
    let others = errors.into_iter().flatten().filter(in_category).map(|(code, _)| code).sorted();
    let shown = |code: &&Code| situation.conversation.causes.iter().position(|it| it == *code).unwrap_or(usize::MAX);
    named.chain(others).unique().sorted_by_key(shown).cloned().collect()
}
