//! Tells an order to restart or cancel from a question about it, and from an order not to.

use super::Said;
use crate::understand::{clarify::Doubt, lexicon::Cue, sentence::Sentence};

pub fn take(sentence: &mut Sentence, said: &mut Said) {
    for at in sentence.places() {
        if !sentence.is(at, Cue::Restart | Cue::Cancel) {
            continue;
        }
        // "Abbruchursache" is a noun.
        if sentence.phrases.get(at + 1).is_some_and(|next| next.word.start == sentence.phrases[at].word.start) {
            sentence.take(at..at + 1);
            continue;
        }
        // "Die annullierten Nachrichten" orders nothing.
        if !sentence.phrases[at].word.forms.exact && sentence.is(at + 1, Cue::Messages | Cue::And | Cue::Error) {
            said.doubt(Doubt::Condition(sentence.said(at..at + 1)));
            sentence.take(at..at + 1);
            continue;
        }
        let clause = || sentence.places().filter(|place| sentence.same_clause(*place, at));
        let asks = Cue::Question | Cue::Which | Cue::Why | Cue::When | Cue::Whether | Cue::Explain | Cue::Meaning;
        let opening = clause().find(|place| {
            !sentence.is(*place, Cue::Filler | Cue::And | Cue::Greeting) || sentence.is(*place, Cue::Please)
        });
        let is_polite = sentence.clause_has(at, Cue::Please);
        let is_chosen = clause().any(|place| {
            place > at && sentence.is(place, Cue::Relative | Cue::Which | Cue::All | Cue::Only | Cue::One)
        });
        let is_question = opening.is_some_and(|place| sentence.is(place, asks))
            || clause().any(|place| place < at && sentence.is(place, Cue::If | Cue::How | Cue::Whether))
            || sentence.cues().has(Cue::Whether | Cue::Risk) && (!is_chosen || sentence.text.contains('?'))
            || sentence.text.contains('?') && !is_polite
            || sentence.is(at + 1, Cue::Filler) && sentence.clause_has(at, Cue::List | Cue::Show | Cue::Count);
        let negation = clause().find(|place| {
            sentence.is(*place, Cue::Not | Cue::No | Cue::Stop) || place + 1 == at && sentence.is(*place, Cue::Except)
        });
        match negation {
            _ if is_question => {}
            Some(negation) => {
                said.facts.add_if(true, Cue::Forbidden);
                sentence.take(negation..negation + 1);
                sentence.take(at..at + 1);
            }
            None => said.facts.add_if(true, Cue::Ordered),
        }
    }
}
