//! Words such as "those" and "it", which point at the last answer.

use super::{
    conditions::Said,
    lexicon::{Cue, Cues, Sense, Time},
    sentence::{Phrase, Sentence, subjects},
};
use crate::domain::Language;

/// Whether a word such as "those" or "it" points at the last answer.
pub fn points_back(sentence: &Sentence, said: &Said) -> bool {
    sentence.places().any(|at| {
        let is_plural = sentence.is(at, Cue::Those | Cue::Same | Cue::Alike);
        let points = is_plural || !said.names_subject() && is_pronoun(sentence, at);
        points && !sentence.is_aside(at) && !has_antecedent(sentence, at)
    })
}

/// "Vendor 4711 called, what do we have for them?" and "find the errors and group them" explain themselves.
fn has_antecedent(sentence: &Sentence, at: usize) -> bool {
    sentence.phrases[..at].iter().enumerate().any(|(place, phrase)| {
        let is_apart = !sentence.same_clause(place, at)
            || sentence.is(at, Cue::My)
            || (place..at).any(|between| sentence.is(between, Cue::And));
        let is_named =
            phrase.taken && (phrase.is_business() || sense!(phrase, Sense::Field(_) | Sense::Guid(_) => ()).is_some());
        is_named && is_apart
            || is_apart && phrase.cues.has(Cue::Fail | Cue::State | Cue::Messages | Cue::Interfaces) && !phrase.taken
    })
}

fn is_pronoun(sentence: &Sentence, at: usize) -> bool {
    let (before, next) = (at.wrapping_sub(1), sentence.after(at, Cues::default()));
    // "Liefen da Fehler?" points at a place, and "are there errors?" does not.
    if sentence.is(at, Cue::There) {
        return sentence.language == Language::De
            || !sentence.is(before, Cue::Question) && !sentence.is(at + 1, Cue::Question);
    }
    // "Messages that failed" and "das Protokoll" hold no pronoun.
    let follows_noun = sentence.is(before, subjects() | Cue::All | Cue::Plain) && sentence.same_clause(before, at);
    let is_relative = sentence.is(at, Cue::Relative) && (follows_noun || sentence.phrases[at].word.mark == ',');
    let is_article = sentence.is(at, Cue::The) && next.is_some_and(|next| starts_noun(&sentence.phrases[next]));
    sentence.is(at, Cue::It) && !is_relative && !is_article
}

/// After a German article come a noun in capitals or an adjective with an ending.
fn starts_noun(phrase: &Phrase) -> bool {
    let is_adverb = sense!(phrase, Sense::DaysAgo(_) => ()).is_some() && phrase.word.forms.exact
        || phrase.taken && phrase.words.len() > 1;
    let small =
        Cue::Filler | Cue::Preposition | Cue::Please | Cue::Restart | Cue::Cancel | Cue::Fix | Cue::Fine | Cue::Compare;
    let small = small
        | Cue::Unusual
        | Cue::Than
        | Cue::Question
        | Cue::Meaning
        | Cue::Also
        | Cue::Export
        | Cue::More
        | Cue::Happen;
    let is_verb = phrase.raw.starts_with(char::is_lowercase)
        && phrase.cues.has(small | Cue::Risk | Cue::Not | Cue::Arrive | Cue::Past);
    !(is_adverb && !phrase.is_error() && !phrase.is_business()
        || is_verb
        || phrase.senses.contains(&Sense::Time(Time::Since)))
}
