//! "Tell me when ORDERS fails", "brief me every morning", "stop watching".

use super::{
    lexicon::{Cue, Sense},
    period,
    sentence::Sentence,
};
use crate::domain::WatchRequest;

/// Takes the phrases of a request about watches, if the question is one.
pub fn take(sentence: &mut Sentence) -> Option<WatchRequest> {
    let cues = sentence.cues();
    let is_question = |at: usize| (0..at).any(|lead| sentence.same_clause(lead, at) && sentence.is(lead, Cue::Past | Cue::Which));
    let is_asked = |at: usize| sentence.is(at, Cue::Watch) && !is_question(at);
    // "Tell me if anything failed" asks now, and "tell me if anything fails" asks for later.
    let looks_ahead = |at: usize| sentence.is(at, Cue::TellIf) && (cues.has(Cue::Ahead) || sentence.is(at, Cue::When) && !cues.has(Cue::Past)) && !sentence.clause_has(at, Cue::Past);
    let wants_one = cues.has(Cue::Watches) && cues.has(Cue::Ahead | Cue::If | Cue::When) && !cues.has(Cue::Which | Cue::Show);
    let starts = wants_one || sentence.places().any(|at| is_asked(at) || looks_ahead(at));
    let briefs = cues.has(Cue::Daily) && (starts || cues.has(Cue::Report | Cue::Summary | Cue::Send)) && !cues.has(Cue::Past);
    let is_named = |at: usize| sentence.is(at, Cue::Daily) && !sentence.is(at, Cue::Per);
    let briefs = briefs && (starts || cues.has(Cue::Send) || sentence.places().any(is_named));
    let ends = cues.has(Cue::Stop | Cue::Cancel | Cue::Unable) || cues.has(Cue::Not | Cue::No) && !cues.has(Cue::TellIf | Cue::Ahead | Cue::When);
    let request = if ends && cues.has(Cue::Watch | Cue::Watches) || briefs && cues.has(Cue::Stop | Cue::Cancel) {
        WatchRequest::End { number: take_number(sentence) }
    } else if briefs {
        WatchRequest::Brief { at: period::take_clock(sentence), channel: take_channel(sentence) }
    } else if starts && !cues.has(Cue::List) {
        WatchRequest::Start { channel: take_channel(sentence), at_least: None }
    } else if cues.has(Cue::Watches) && !cues.has(Cue::Fail) {
        WatchRequest::List
    } else {
        return None;
    };
    for phrase in &mut sentence.phrases {
        phrase.taken |= phrase.cues.has(Cue::Not | Cue::Daily | Cue::Report | Cue::Summary | Cue::Export | Cue::Arrive);
    }
    Some(request)
}

fn take_number(sentence: &mut Sentence) -> Option<usize> {
    let (at, number) = sentence.places().find_map(|at| {
        let phrase = sentence.free(at).filter(|phrase| !phrase.cues.has(Cue::A | Cue::One))?;
        Some((at, sense!(phrase, Sense::Ordinal(number) => *number).or(phrase.number())?))
    })?;
    let number = usize::try_from(number).ok()?;
    sentence.take(at..at + 1);
    Some(number)
}

/// "In Teams", "on channel ops" or "to the ops channel".
fn take_channel(sentence: &mut Sentence) -> Option<String> {
    let at = sentence.places().find(|at| sentence.is(*at, Cue::Channel))?;
    let is_name = |at: &usize| {
        let small = Cue::Filler | Cue::The | Cue::My | Cue::Preposition | Cue::When | Cue::Question | Cue::TellIf | Cue::A;
        sentence.free(*at).is_some_and(|phrase| !phrase.cues.has(small))
    };
    let beside = [at + 1, at.wrapping_sub(1)].into_iter().find(is_name);
    let first = if sentence.is(at, Cue::Label) { beside? } else { at };
    let end = (first + 1..).find(|next| sentence.phrases.get(*next).is_none_or(|it| !it.word.tight || *next == at))?;
    sentence.take(at..at + 1);
    sentence.take(first..end);
    Some(sentence.said(first..end).to_lowercase())
}
