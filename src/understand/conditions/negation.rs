//! Whether something is to be left out: "without A, B and C", "not A", "A und B weglassen".

use std::ops::Range;

use crate::understand::{
    lexicon::{Cue, Cues},
    sentence::{Phrase, Sentence},
};

/// Takes the word that says so.
pub fn take(sentence: &mut Sentence, places: Range<usize>) -> bool {
    let word = before(sentence, places.start).or_else(|| after(sentence, places.end));
    word.inspect(|at| sentence.take(*at..at + 1)).is_some()
}

fn small() -> Cues {
    Cue::The | Cue::A | Cue::Preposition | Cue::All | Cue::Those | Cue::Filler | Cue::Please | Cue::Relative
}

fn nouns() -> Cues {
    Cue::Interface | Cue::Interfaces | Cue::Area | Cue::Fail | Cue::Messages | Cue::Message | Cue::One | Cue::Version
}

fn is_entry(phrase: &Phrase) -> bool {
    phrase.is_business() || phrase.is_error() || phrase.taken && phrase.word.is_number()
}

/// Walks back over the entries of a list to the word that leads it.
fn before(sentence: &Sentence, start: usize) -> Option<usize> {
    let (mut at, mut joined, mut after_comma, mut after_noun) = (start, false, false, false);
    loop {
        let here = &sentence.phrases[at];
        let previous = sentence.phrases.get(at.checked_sub(1)?).filter(|_| !here.word.opens_sentence)?;
        if previous.word.clause != here.word.clause {
            (here.word.mark == ',' && !after_noun).then_some(())?;
            (joined, after_comma) = (true, true);
        }
        at -= 1;
        match previous.cues {
            // "But" leaves out only in "all interfaces but ORDERS".
            cues if cues.has(Cue::Except) && !joined => {
                return Some(at).filter(|_| {
                    !cues.has(Cue::Filler)
                        || (0..at).any(|lead| sentence.same_clause(lead, at) && sentence.is(lead, Cue::All))
                });
            }
            // "Not ORDERS, SHIPMENT" corrects and does not list.
            cues if cues.has(Cue::Not) => {
                return Some(at).filter(|_| !joined && !after_comma && !after_noun && leaves_out(sentence, at));
            }
            _ if is_entry(previous) && (joined || is_entry(here)) => (joined, after_noun) = (false, false),
            _ if is_entry(previous) => return None,
            cues if cues.has(Cue::And) => (joined, after_noun) = (true, false),
            cues if cues.has(nouns()) => after_noun = !joined,
            cues if cues.has(small()) => {}
            // "Without the usual ones from ORDERS"
            cues if cues.has(Cue::Plain) && after_noun => {}
            _ => return None,
        }
    }
}

/// "Why didn't ORDERS run?" and "we have no bank statements" leave nothing out.
fn leaves_out(sentence: &Sentence, not: usize) -> bool {
    // A "not" after a verb denies that verb, except in "not in finance" and "those that are not ORDERS".
    let follows_verb = sentence.is(not.wrapping_sub(1), Cue::Question | Cue::Why);
    let describes = sentence.is(not + 1, Cue::Preposition)
        || sentence.is(not.wrapping_sub(2), Cue::Relative | Cue::Those | Cue::One | Cue::Which);
    let asks_why_not = follows_verb && (!describes || sentence.clause_has(not, Cue::Why | Cue::Arrive | Cue::Fine));
    // "Errors overnight, no sales"
    let is_afterthought = (not == 0 || sentence.phrases[not].word.mark == ',')
        && sentence.clause(not).count() <= 4
        && !sentence.text.contains('?')
        && !sentence.clause_has(not, Cue::Arrive | Cue::Fail | Cue::Messages)
        && sentence.clause(not).all(|it| !it.taken || it.is_business());
    let denies = sentence.phrases[not].cues.has(Cue::A)
        && !sentence.clause_has(not, Cue::Please | Cue::Instead | Cue::Only)
        && !is_afterthought;
    let is_number = sentence.phrases[not].cues.has(Cue::Label)
        && sentence.is(not.wrapping_sub(1), nouns())
        && sentence.same_clause(not - 1, not);
    !asks_why_not && !denies && !is_number
}

fn after(sentence: &Sentence, end: usize) -> Option<usize> {
    let rest = (end..).take_while(|at| sentence.same_clause(end - 1, *at));
    let is_passed = |at: &usize| {
        let phrase = &sentence.phrases[*at];
        !phrase.cues.has(Cue::LeftOut)
            && (is_entry(phrase) || phrase.cues.has(nouns() | Cue::Filler | Cue::Please | Cue::And | Cue::The))
    };
    let word = rest.clone().find(|at| !is_passed(at))?;
    // "Out" and "raus" leave out only after a verb such as "leave".
    let is_weak = sentence.phrases[word].cues.has(Cue::Filler);
    let has_verb = sentence.clause_has(word, Cue::Leave)
        || !sentence.clause_has(
            word,
            Cue::Find | Cue::Show | Cue::Question | Cue::Arrive | Cue::Fail | Cue::List | Cue::Export,
        );
    Some(word).filter(|_| sentence.phrases[word].cues.has(Cue::LeftOut) && (!is_weak || has_verb))
}
