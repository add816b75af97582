//! Whether a question is about interfaces at all.

use super::{
    Situation,
    clarify::Doubt,
    conditions::Said,
    lexicon::{Cue, Cues, Sense},
    period::Fault,
    sentence::{Phrase, Sentence, subjects},
};

/// What can be told before any condition is read.
pub fn is_out_of_scope(sentence: &Sentence, situation: &Situation) -> bool {
    let phrases = &sentence.phrases;
    let is_sure = |phrase: &&Phrase| !phrase.word.forms.corrected || phrase.raw.len() > 3;
    let is_named = |phrase: &Phrase| {
        sense!(phrase, Sense::Code(_) | Sense::Guid(_) => ()).is_some()
            || sense!(phrase, Sense::Name(_) | Sense::Namespace(_) => ()).is_some() && (phrase.is_upper_case() || phrase.senses.len() == 1)
    };
    let ours = Cue::Interface | Cue::Interfaces | Cue::Idoc | Cue::Fail | Cue::Message | Cue::Messages | Cue::Payload;
    let is_ours = |phrase: &Phrase| phrase.cues.has(ours) || is_named(phrase);
    // "Delete them", "create a purchase order": orders that this agent does not take.
    let orders_other = sentence.places().any(|at| {
        let lead = sentence.before(at, Cue::Filler | Cue::Please | Cue::Question | Cue::And | Cue::Opener | Cue::Only | Cue::Greeting);
        let object = sentence.after(at, Cues::default()).is_some();
        let is_for_us = sentence.after(at, Cue::A | Cue::The | Cue::Filler | Cue::Plain).is_some_and(|next| sentence.is(next, Cue::Report | Cue::Summary | Cue::List | Cue::Volume | Cue::Health | Cue::Export | Cue::Compare) || sense!(phrases[next], Sense::Format(_) => ()).is_some());
        sentence.is(at, Cue::Unable) && !is_for_us && phrases[at].word.forms.exact && object && lead.is_none() && !sentence.is(at.wrapping_sub(1), Cue::Past)
    });
    // German puts the verb last, and "I need to create..." is an order too.
    let orders_other = orders_other || sentence.cues().has(Cue::Unable) && !phrases.iter().any(|it| is_ours(it) || it.cues.has(Cue::Trouble | Cue::State | Cue::Report | Cue::Volume | Cue::Past | Cue::Watch | Cue::Watches | Cue::Unusual | Cue::Urgent | Cue::Happen | Cue::Fix | Cue::Aside | Cue::Those));
    if orders_other && !sentence.cues().has(Cue::Watch | Cue::Watches) {
        return true;
    }
    if phrases.iter().filter(is_sure).any(is_ours) {
        let is_technical = |phrase: &Phrase| phrase.cues.has(Cue::Interface | Cue::Interfaces | Cue::Idoc) || is_named(phrase);
        let is_foreign = |at: usize| sentence.is(at, Cue::Foreign) && !phrases[at].is_business() && !sentence.is_aside(at);
        return !phrases.iter().any(is_technical) && sentence.places().any(is_foreign);
    }
    let has_key = phrases.iter().any(|phrase| sense!(phrase, Sense::Field(_) => ()).is_some())
        && phrases.iter().any(|phrase| phrase.word.has_digit());
    let is_foreign = |phrase: &&Phrase| phrase.cues.has(Cue::Foreign) && !phrase.is_business();
    if phrases.iter().any(|phrase| is_foreign(&phrase)) {
        return true;
    }
    let is_strange = |phrase: &&Phrase| phrase.is_unknown() && !phrase.word.has_digit() && !phrase.is_upper_case();
    let strange = phrases.iter().filter(is_strange).count();
    let hints = subjects() | Cue::Unusual | Cue::Urgent | Cue::Health | Cue::Watch | Cue::Watches | Cue::System | Cue::Cause | Cue::Report;
    let has_hint = phrases.iter().any(|phrase| phrase.cues.has(hints) || phrase.is_business() || phrase.is_error());
    let is_talking = situation.conversation.query.is_some() || situation.conversation.draft.is_some();
    let is_short_reply = is_talking && phrases.len() <= 5 && !sentence.cues().has(Cue::WhatIs | Cue::Meaning);
    let narrows = is_talking && (sentence.is(0, Cue::Only | Cue::Except) || sentence.cues().has(Cue::Those));
    match strange {
        _ if has_key || narrows => false,
        0 => false,
        1 => !has_hint && !is_short_reply,
        _ => !has_hint || strange * 3 > phrases.len(),
    }
}

/// Whether the words are about interfaces at all: "make a list" and "should I run daily?" are not.
pub fn is_anchored(sentence: &Sentence, said: &Said) -> bool {
    let asks = Cue::Unusual | Cue::Urgent | Cue::Health | Cue::Happen | Cue::Report | Cue::Summary | Cue::System | Cue::Cause;
    let with_period = Cue::Trend | Cue::Than | Cue::Through | Cue::Arrive;
    let is_guess = |it: &Phrase| it.word.forms.corrected && !it.cues.has(subjects() | asks) && said.periods.named.is_empty() && !said.names_subject() && !is_named(sentence, said);
    let is_clean = !sentence.phrases.iter().any(|it| !it.taken && (it.is_unknown() || is_guess(it)));
    let cues = sentence.cues() | said.facts;
    let has_hint = cues.has(subjects() | asks | Cue::Risk | Cue::Ordered | Cue::Payload | Cue::Status | Cue::ByHour | Cue::HasNoFailure)
        || cues.has(with_period) && (!said.periods.named.is_empty() || cues.has(Cue::All))
        || cues.has(Cue::Fine | Cue::Going) && cues.has(Cue::All)
        || cues.has(Cue::Going) && cues.has(Cue::How) && !said.periods.named.is_empty()
        || cues.has(Cue::Compare) && (!said.periods.named.is_empty() || said.periods.shift.is_some() || cues.has(Cue::Trend | Cue::It | Cue::Filler))
        || cues.has(Cue::First) && cues.has(Cue::Fix | Cue::Whether)
        || said.watch.is_some()
        || said.names_subject()
        || !said.keys.is_empty()
        || !said.except.is_empty()
        || !said.causes.is_empty();
    // "Broken" and "crashed" are said of much else.
    let has_noun = cues.has(Cue::Error | Cue::Message | Cue::Messages | Cue::Interface | Cue::Interfaces | Cue::System) || said.names_subject() || !said.causes.is_empty() || said.text.is_some();
    is_named(sentence, said) && (has_noun || is_clean || sentence.phrases.len() > 9 && !said.periods.named.is_empty()) || has_hint && is_clean || cues.has(asks | Cue::Trouble | Cue::Volume | Cue::State) && (said.names_subject() || !said.periods.named.is_empty() || cues.has(Cue::System))
}

/// Whether a word stands there that little else than interfaces are spoken of with.
fn is_named(sentence: &Sentence, said: &Said) -> bool {
    let ours = Cue::Fail | Cue::Message | Cue::Messages | Cue::Interface | Cue::Interfaces | Cue::Payload | Cue::Cause;
    let is_ours = |it: &Phrase| it.cues.has(ours) && !it.cues.has(Cue::Plain) || sense!(it, Sense::Name(_) => ()).is_some() && (it.is_upper_case() || it.senses.len() == 1);
    sentence.phrases.iter().any(is_ours) || said.facts.has(Cue::HasCode | Cue::HasKind | Cue::Fail) || !said.guids.is_empty() || said.text.is_some()
}

/// Strange words with nothing about interfaces beside them are another subject, and no condition.
pub fn is_other_subject(sentence: &Sentence, said: &Said, doubt: &Doubt) -> bool {
    let is_strange = sentence.phrases.iter().any(|it| !it.taken && it.is_unknown());
    let asks = Cue::Health | Cue::Volume | Cue::State | Cue::Trouble | Cue::Unusual | Cue::Urgent | Cue::Watch | Cue::Status | Cue::Going | Cue::Arrive;
    let is_future = matches!(doubt, Doubt::Period(Fault::Future | Fault::Backward, _)) && said.interfaces.is_empty();
    (is_strange || is_future) && !sentence.cues().has(Cue::Report | Cue::Summary | Cue::System) && !is_named(sentence, said) && !sentence.cues().has(asks)
}
