//! Statuses, with their negations: "did not go through" means failed.

use itertools::Itertools;

use super::{Said, negation};
use crate::{
    domain::{Status, Statuses},
    understand::{
        clarify::Doubt,
        lexicon::{Cue, Sense},
        sentence::Sentence,
    },
};

const SUCCESS: Statuses = Statuses::only(Status::Success);

pub fn take(sentence: &mut Sentence, said: &mut Said) {
    take_letters(sentence, said);
    let is_wanted = |at: usize| {
        sentence.free(at).is_some_and(|it| sense!(it, Sense::Statuses(_) => ()).is_some())
            && denial(sentence, at).is_none()
    };
    let is_precise = said.statuses.is_some() || sentence.places().any(is_wanted);
    for at in sentence.places() {
        let Some(phrase) = sentence.free(at) else { continue };
        let own = sense!(phrase, Sense::Statuses(statuses) => *statuses);
        let (fails, goes_well) = (phrase.cues.has(Cue::Fail | Cue::Trouble), phrase.cues.has(Cue::Arrive | Cue::Fine));
        if own.is_none() && !fails && !goes_well {
            continue;
        }
        if phrase.senses.iter().filter_map(|sense| pick!(sense, Sense::Statuses(statuses) => statuses)).unique().count()
            > 1
        {
            // "Warum sind sie abgebrochen?" is about failures, and a status letter settles it too.
            if sentence.cues().has(Cue::Why | Cue::Cause) {
                said.statuses.get_or_insert(Statuses::FAILED);
            } else if said.statuses.is_none() {
                said.doubt(Doubt::Status(phrase.raw.to_owned()));
            }
            continue;
        }
        let negation = denial(sentence, at);
        let is_listed = sentence.is(at.wrapping_sub(1), Cue::And) || sentence.is(at + 1, Cue::And);
        let wanted = match (own, negation) {
            (Some(SUCCESS), Some(word)) if sentence.is(word, Cue::Not) => Some(Statuses::FAILED),
            (Some(statuses), Some(_)) => {
                said.except_statuses = Some(said.except_statuses.unwrap_or(Statuses::NONE).with(statuses));
                None
            }
            (Some(statuses), None) => Some(statuses),
            // "Without the errors of ORDERS" is about ORDERS.
            (None, Some(word)) if sentence.is(word, Cue::Except) && sentence.is(word + 1, Cue::The) => continue,
            (None, Some(_)) if fails => {
                said.facts.add_if(true, Cue::HasNoFailure);
                None
            }
            // What "has not arrived" may be in any status, or in none.
            (None, Some(_)) if phrase.cues.has(Cue::Through | Cue::Fine) => (!is_precise).then_some(Statuses::FAILED),
            (None, Some(_)) => {
                said.facts.add_if(true, Cue::Missing);
                None
            }
            // In "failed with a technical error", the precise word says it all.
            (None, None) => (phrase.cues.has(Cue::Fail) && (!is_precise || is_listed)).then_some(Statuses::FAILED),
        };
        if let Some(wanted) = wanted {
            said.statuses = Some(said.statuses.unwrap_or(Statuses::NONE).with(wanted));
        }
        if let Some(word) = negation {
            said.facts.add_if(wanted.is_some(), Cue::Fail);
            sentence.take(word..word + 1);
            sentence.take(at..at + 1);
        }
    }
}

/// "Status E", "status E or A".
fn take_letters(sentence: &mut Sentence, said: &mut Said) {
    for at in sentence.places() {
        if !sentence.is(at, Cue::Status) {
            continue;
        }
        let letter = |at: usize| {
            let phrase = sentence.free(at).filter(|it| it.raw.len() <= 2)?;
            let is_word = phrase.cues.has(Cue::Filler)
                && sentence
                    .after(at, Cue::And.into())
                    .is_some_and(|next| sentence.is(next, Cue::Question | Cue::Plain));
            phrase
                .raw
                .parse::<Statuses>()
                .ok()
                .filter(|_| !is_word && (phrase.raw.len() == 1 || phrase.is_upper_case()))
        };
        let (mut next, mut end, mut statuses) =
            (at + 1 + usize::from(sentence.is(at + 1, Cue::Equals)), at, Statuses::NONE);
        while let Some(more) = letter(next) {
            (statuses, end) = (statuses.with(more), next + 1);
            next = end + usize::from(sentence.is(end, Cue::And));
        }
        // "W status"
        let leading = letter(at.wrapping_sub(1))
            .filter(|_| end == at && sentence.phrases[at - 1].is_upper_case() && !sentence.is(at - 1, Cue::A));
        let (at, end, statuses) = leading.map_or((at, end, statuses), |statuses| (at - 1, at + 1, statuses));
        if end > at {
            let list = if negation::take(sentence, at..end) { &mut said.except_statuses } else { &mut said.statuses };
            *list = Some(list.unwrap_or(Statuses::NONE).with(statuses));
            said.facts.add_if(true, Cue::Messages);
            sentence.take(at..end);
        }
    }
}

/// The place of the "not" or "without" that bears on this word.
fn denial(sentence: &Sentence, at: usize) -> Option<usize> {
    let between =
        Cue::The | Cue::A | Cue::Filler | Cue::Question | Cue::Preposition | Cue::It | Cue::Plain | Cue::Those;
    let between = between | Cue::Messages | Cue::Message | Cue::One | Cue::Status | Cue::My;
    let is_between = |place: &usize| {
        !sentence.is(*place, Cue::Not | Cue::Except)
            && (sentence.free(*place).is_none() && !sentence.phrases[*place].cues.has(Cue::Except | Cue::Not)
                || sentence.is(*place, between))
    };
    let before = (0..at).rev().take_while(|place| sentence.same_clause(*place, at)).find(|place| !is_between(place));
    // German puts it last: "was lief nicht?".
    let after = sentence
        .after(at, Cue::Filler.into())
        .filter(|next| sentence.is(*next, Cue::LeftOut) || sentence.is(at, Cue::Arrive | Cue::Fine));
    let last = || {
        sentence.places().find(|next| {
            *next > at
                && sentence.same_clause(at, *next)
                && sentence.is(*next, Cue::Not)
                && sentence.is(at, Cue::Arrive | Cue::Fine)
        })
    };
    let after = after.filter(|next| sentence.is(*next, Cue::LeftOut) && !sentence.is(*next, Cue::Filler)).or_else(last);
    before.filter(|place| sentence.is(*place, Cue::Not | Cue::Except) && !sentence.is(*place, Cue::Filler)).or(after)
}
