//! Whether a question is about interfaces at all.

use super::{
    Situation,
    clarify::Doubt,
    conditions::Said,
    lexicon::{Cue, Cues, Sense, Time},
    period::Fault,
    sentence::{Phrase, Sentence, subjects},
};

/// A code, a GUID, or a name that is no everyday word.
fn is_identifier(phrase: &Phrase) -> bool {
    let is_name = sense!(phrase, Sense::Name(_) | Sense::Namespace(_) => ()).is_some();
    sense!(phrase, Sense::Code(_) | Sense::Guid(_) | Sense::Text(_) => ()).is_some()
        && !(phrase.word.quoted && phrase.words.len() == 1)
        || is_name && (phrase.is_upper_case() || phrase.senses.len() == 1)
}

/// A word that little else than interfaces are spoken of with.
fn is_ours(phrase: &Phrase) -> bool {
    let ours = Cue::Interface | Cue::Interfaces | Cue::Fail | Cue::Message | Cue::Messages | Cue::Payload;
    let is_guess = phrase.word.forms.corrected && phrase.raw.len() <= 3;
    phrase.cues.has(ours) && !phrase.cues.has(Cue::Plain) && !is_guess || is_identifier(phrase)
}

/// What people ask of interfaces, and also of much else.
fn hints() -> Cues {
    let asked =
        Cue::Unusual | Cue::Urgent | Cue::Health | Cue::Report | Cue::Summary | Cue::Cause | Cue::Watch | Cue::Watches;
    asked | Cue::System | Cue::Trouble | Cue::State | Cue::Volume
}

/// What can be told before any condition is read.
pub fn is_out_of_scope(sentence: &Sentence, situation: &Situation) -> bool {
    let (phrases, cues) = (&sentence.phrases, sentence.cues());
    let is_technical = |it: &Phrase| it.cues.has(Cue::Interface | Cue::Interfaces | Cue::Idoc) || is_identifier(it);
    let is_foreign = |at: usize| {
        sentence.is(at, Cue::Foreign)
            && !phrases[at].is_business()
            && (!sentence.is_aside(at) || !phrases.iter().any(is_ours))
    };
    // "I'm in the car, what went wrong last night?"
    let asks_when =
        phrases.iter().any(|it| sense!(it, Sense::DaysAgo(_) | Sense::Time(Time::Night | Time::Since) => ()).is_some());
    let is_sure = phrases.iter().any(is_technical) || asks_when && cues.has(Cue::Fail | Cue::Trouble);
    if orders_other_work(sentence) || sentence.places().any(is_foreign) && !is_sure {
        return true;
    }
    let has_key = phrases.iter().any(|it| sense!(it, Sense::Field(_) => ()).is_some())
        && phrases.iter().any(|it| it.word.has_digit());
    let is_talking = situation.conversation.query.is_some() || situation.conversation.draft.is_some();
    let is_short = phrases.len() <= 5 && !cues.has(Cue::WhatIs | Cue::Meaning);
    let goes_on = is_talking
        && (is_short || cues.has(Cue::Only | Cue::Those | Cue::Restart | Cue::Cancel) || sentence.is(0, Cue::Except));
    let may_be_error_text = cues.has(Cue::Fix | Cue::Meaning) && phrases.iter().any(|it| it.word.has_digit());
    if phrases.iter().any(is_ours) || has_key || goes_on || may_be_error_text {
        return false;
    }
    let strange = phrases.iter().filter(|it| it.is_unknown() && !it.word.has_digit() && !it.is_upper_case()).count();
    let has_hint = cues.has(hints() | Cue::Messages | Cue::Trend | Cue::Compare)
        || phrases.iter().any(|it| it.is_business() || it.is_error());
    strange > 0 && !has_hint || strange > 1 && strange * 3 > phrases.len()
}

/// "Delete them", "create a purchase order", but not "create a report" or "delete my watch".
fn orders_other_work(sentence: &Sentence) -> bool {
    let is_imperative = |at: usize| {
        let leads = Cue::Filler | Cue::Please | Cue::Question | Cue::And | Cue::Opener | Cue::Only | Cue::Greeting;
        let ours = Cue::Report | Cue::Summary | Cue::List | Cue::Volume | Cue::Health | Cue::Export | Cue::Compare;
        let object = sentence.after(at, Cue::A | Cue::The | Cue::Filler | Cue::Plain).map(|at| &sentence.phrases[at]);
        let is_for_us = object.is_some_and(|it| it.cues.has(ours) || sense!(it, Sense::Format(_) => ()).is_some());
        let opens_clause = sentence.before(at, leads).is_none() && !sentence.is(at.wrapping_sub(1), Cue::Past);
        sentence.phrases[at].word.forms.exact && opens_clause && sentence.same_clause(at, at + 1) && !is_for_us
    };
    // German puts the verb last, so with nothing of ours beside it, any place will do.
    let asks_us = hints() | Cue::Past | Cue::Happen | Cue::Fix | Cue::Aside | Cue::Those;
    let is_all = !sentence.phrases.iter().any(|it| is_ours(it) || it.cues.has(asks_us) && !it.cues.has(Cue::System));
    let orders = |at: usize| sentence.is(at, Cue::Unable) && (is_all || is_imperative(at));
    sentence.places().any(orders) && !sentence.cues().has(Cue::Watch | Cue::Watches)
}

/// How much ties a question to interfaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    None,
    /// Only words that are also said of much else.
    Thin,
    Firm,
    /// A GUID, a code, an error's text, or failures of a named interface.
    Certain,
}

pub fn ground(sentence: &Sentence, said: &Said, follows_up: bool) -> Ground {
    let cues = said.cues(sentence);
    let is_sure = |it: &Phrase| is_identifier(it) || is_ours(it) && !it.cues.has(Cue::State);
    let names_failures = cues.has(Cue::Fail) && sentence.phrases.iter().any(is_identifier);
    if cues.has(Cue::HasMessage | Cue::HasCode) || said.text.is_some() || names_failures {
        Ground::Certain
    } else if follows_up
        || cues.has(Cue::HasKind)
        || cues.has(Cue::HasName) && cues.has(Cue::HasPeriod) && cues.has(Cue::Arrive | Cue::Count)
        || sentence.phrases.iter().any(is_sure)
    {
        Ground::Firm
    } else if is_anchored(sentence, said) {
        Ground::Thin
    } else {
        Ground::None
    }
}

/// Whether a question that follows up on nothing may be answered: "make a list" and "should I run daily?" may not.
pub fn is_anchored(sentence: &Sentence, said: &Said) -> bool {
    let cues = said.cues(sentence);
    let has_condition =
        cues.has(Cue::HasMessage | Cue::HasName | Cue::HasKey | Cue::HasField | Cue::HasError) || said.leaves_out();
    let is_named = sentence.phrases.iter().any(is_ours) || cues.has(Cue::HasKind | Cue::Fail | Cue::HasMessage);
    // "Broken" and "crashed" are said of much else.
    let has_noun = sentence.phrases.iter().any(|it| {
        is_ours(it) && it.cues.has(Cue::Error | Cue::Message | Cue::Messages | Cue::Interface | Cue::Interfaces)
    });
    // A correction to a small word is too thin a thread.
    let is_guess = |it: &Phrase| {
        it.word.forms.corrected && !is_named && !has_condition && !cues.has(Cue::HasPeriod) && !it.cues.has(hints())
    };
    if sentence.phrases.iter().any(|it| !it.taken && (it.is_unknown() || is_guess(it))) {
        let is_placed = has_condition || cues.has(Cue::HasPeriod | Cue::System);
        return has_noun || (is_named || cues.has(hints())) && is_placed;
    }
    if has_noun
        || sentence.phrases.iter().any(is_identifier)
        || cues.has(Cue::HasKey | Cue::HasMessage)
        || said.watch.is_some()
    {
        return true;
    }
    // "Tell me about personal finance" names an area, and asks nothing that an interface could answer.
    let of_traffic = Cue::HasPeriod
        | Cue::Area
        | Cue::Carry
        | Cue::Arrive
        | Cue::Going
        | Cue::Fine
        | Cue::Why
        | Cue::Fix
        | Cue::Does;
    let asks_of_traffic = cues.has(Cue::Count) && cues.has(Cue::Past)
        || cues.has(of_traffic | Cue::Ordered | Cue::Meaning | Cue::HasError)
        || sentence.phrases.len() <= 3;
    let asks_of_time = cues.has(Cue::HasPeriod)
        && (cues.has(Cue::Trend | Cue::Than | Cue::Arrive | Cue::Compare)
            || cues.has(Cue::How) && cues.has(Cue::Going | Cue::Past));
    let asks_of_all = cues.has(Cue::All) && cues.has(Cue::Fine | Cue::Going | Cue::Arrive);
    let asks_what_first = cues.has(Cue::First) && cues.has(Cue::Fix | Cue::Whether);
    let asks_of_change = cues.has(Cue::Compare) && cues.has(Cue::It | Cue::Filler) && !cues.has(Cue::Which);
    let has_hint = cues.has(subjects() | hints() | Cue::Happen | Cue::Status | Cue::ByHour | Cue::HasNoFailure)
        || cues.has(Cue::Risk) && cues.has(Cue::Top);
    // With so little to go by, even harmless words speak for another subject.
    let idle = sentence.phrases.iter().filter(|it| !it.taken && *it.senses == [Sense::Cue(Cue::Plain)]).count();
    let is_to_the_point =
        idle <= 1 || cues.has(Cue::HasPeriod | Cue::Urgent | Cue::Report) || has_condition && has_hint;
    is_to_the_point
        && (is_named
            || has_hint
            || has_condition && asks_of_traffic
            || asks_of_time
            || asks_of_all
            || asks_what_first
            || asks_of_change)
}

/// Strange words or plans for tomorrow, with nothing about interfaces beside them, are another subject.
pub fn is_other_subject(sentence: &Sentence, said: &Said, doubt: &Doubt) -> bool {
    let is_strange = sentence.phrases.iter().any(|it| !it.taken && it.is_unknown() && !it.word.has_digit());
    let is_plan = matches!(doubt, Doubt::Period(Fault::Future | Fault::Backward, _)) && said.interfaces.is_empty();
    let asks_us = said
        .cues(sentence)
        .has(hints() | Cue::Fail | Cue::Count | Cue::Status | Cue::Going | Cue::Arrive | Cue::Find | Cue::Show);
    (is_strange || is_plan) && !asks_us && !sentence.phrases.iter().any(is_ours)
}
