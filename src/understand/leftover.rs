//! Looks for a phrase that no step explained and that could be a condition.

use super::{
    Situation,
    clarify::Doubt,
    conditions::Said,
    lexicon::{Cue, Sense},
    sentence::{Phrase, Sentence, subjects, verbs},
};
use crate::domain::Language;

pub fn find(sentence: &Sentence, said: &Said, skips_asides: bool, situation: &Situation) -> Option<Doubt> {
    if is_beyond_conditions(sentence, said) {
        return None;
    }
    let is_skipped =
        |at: usize| !is_in_question(sentence, at) && (sentence.is_aside(at) || skips_asides && is_story(sentence, at));
    let is_left = |at: &usize| sentence.free(*at).is_some() && !is_skipped(*at);
    let could_be_condition =
        |at: &usize| is_unused_condition(sentence, *at, said) || is_unknown_condition(sentence, *at, said);
    match sentence.places().filter(is_left).find(could_be_condition) {
        Some(at) => Some(doubt(sentence, at, situation)),
        None => narrows_to_nothing(sentence, said).or(is_mostly_unknown(sentence, said).then_some(Doubt::Unsure)),
    }
}

/// No condition could change which message a GUID means, or what a code means.
fn is_beyond_conditions(sentence: &Sentence, said: &Said) -> bool {
    let cues = said.cues(sentence);
    let searches = Cue::Messages
        | Cue::List
        | Cue::Count
        | Cue::Show
        | Cue::Interfaces
        | Cue::HasPeriod
        | Cue::Condition
        | Cue::Only;
    let explains_code =
        cues.has(Cue::HasCode) && (cues.has(Cue::Fix | Cue::Meaning) || !cues.has(searches | Cue::Preposition));
    let is_plain_order = cues.has(Cue::HasMessage) && !cues.has(Cue::If | Cue::When | Cue::Condition);
    (cues.has(Cue::HasMessage) || explains_code) && (!cues.has(Cue::Ordered) || is_plain_order)
}

/// "Only those of the interns": an "only" whose clause states no condition.
fn narrows_to_nothing(sentence: &Sentence, said: &Said) -> Option<Doubt> {
    let at = sentence.places().find(|at| {
        sentence.is(*at, Cue::Only) && sentence.before(*at, Cue::And | Cue::Filler | Cue::Please).is_none()
    })?;
    let is_explained = |it: &Phrase| {
        it.taken
            || sense!(it, Sense::Statuses(_) | Sense::Format(_) => ()).is_some()
            || it.cues.has(
                Cue::Fail
                    | Cue::Cause
                    | Cue::Count
                    | Cue::Volume
                    | Cue::List
                    | Cue::Show
                    | Cue::Top
                    | Cue::Risk
                    | Cue::Fix
                    | Cue::Why
                    | Cue::Summary
                    | Cue::Detail
                    | Cue::Unusual
                    | Cue::Urgent
                    | Cue::Messages
                    | Cue::Interfaces,
            )
    };
    let length = sentence.clause(at).filter(|it| it.words.start >= sentence.phrases[at].words.start).count();
    (said.watch.is_none() && length > 1 && !sentence.clause(at).any(is_explained))
        .then(|| Doubt::Condition(sentence.said(at..at + length)))
}

fn is_mostly_unknown(sentence: &Sentence, said: &Said) -> bool {
    let unknown = sentence.phrases.iter().filter(|it| !it.taken && it.is_unknown()).count();
    let tolerated_one_in = if said.names_subject() || !said.causes.is_empty() { 2 } else { 4 };
    unknown * tolerated_one_in > sentence.phrases.len() + 1
}

fn doubt(sentence: &Sentence, at: usize, situation: &Situation) -> Doubt {
    let belongs = |it: &Phrase| {
        it.is_unknown()
            || it.word.tight
            || it.cues.has(Cue::Condition | Cue::Than)
            || sense!(it, Sense::ValueOf(_) => ()).is_some()
    };
    let more =
        (at + 1..).take_while(|next| sentence.same_clause(at, *next) && sentence.free(*next).is_some_and(belongs));
    let end = at + 1 + more.count();
    let (phrase, said) = (&sentence.phrases[at], sentence.said(at..end));
    if !phrase.is_unknown() || !phrase.raw.starts_with(char::is_alphabetic) {
        return Doubt::Condition(said);
    }
    let like = situation.vocabulary.landscape.names_like(&said);
    let is_called_interface = sentence.is(at.wrapping_sub(1), Cue::Interface) || sentence.is(end, Cue::Interface);
    let left_out = sentence.before(at, Cue::The | Cue::Preposition).is_some_and(|lead| sentence.is(lead, Cue::Except));
    if looks_like_name(sentence, phrase) || is_called_interface || !like.is_empty() {
        Doubt::Interface { said, like, left_out }
    } else {
        Doubt::Condition(said)
    }
}

fn is_about_us(phrase: &Phrase) -> bool {
    phrase.cues.has(subjects() | Cue::Restart | Cue::Cancel | Cue::Health)
        || phrase.taken && (phrase.is_business() || phrase.is_error())
}

fn is_in_question(sentence: &Sentence, at: usize) -> bool {
    sentence.clause(at).any(is_about_us)
}

/// A clause that asks nothing and narrows nothing, beside one that does.
fn is_story(sentence: &Sentence, at: usize) -> bool {
    let first = sentence.clause(at).next().map(|phrase| phrase.cues).unwrap_or_default();
    let narrows = sentence.clause_has(at, Cue::Only | Cue::Except | Cue::Those | Cue::One)
        || first.has(Cue::Preposition | Cue::Above) && sentence.clause_has(at, Cue::Condition);
    !narrows
        && sentence.places().any(|other| {
            !sentence.same_clause(at, other) && (is_about_us(&sentence.phrases[other]) || sentence.is(other, verbs()))
        })
}

fn looks_like_name(sentence: &Sentence, phrase: &Phrase) -> bool {
    let is_shouted = !sentence.text.contains(char::is_lowercase) && sentence.phrases.len() > 2;
    phrase.raw.contains('_') || phrase.is_upper_case() && phrase.raw.len() > 1 && !is_shouted
}

/// A known word that would be dropped: an amount, a key field with no value, a number, an "except".
fn is_unused_condition(sentence: &Sentence, at: usize, said: &Said) -> bool {
    let (phrase, before) = (&sentence.phrases[at], at.wrapping_sub(1));
    // "Whichever plant", and the "(BELNR)" after "document 4711".
    let is_used = |field: &str| said.keys.iter().any(|key| key.field.as_deref() == Some(field));
    let needs_value = |sense: &Sense| match sense {
        Sense::Field(field) => !is_used(field),
        other => matches!(other, Sense::ValueOf(_) | Sense::Unit(_) | Sense::Month(_)),
    };
    let lacks_value = phrase.cues.is_empty()
        && phrase.senses.iter().any(needs_value)
        && !sentence.is(before, Cue::All | Cue::Same)
        && !sentence.is(at + 1, Cue::Aside);
    // "Those 12 messages" only repeats a count.
    let repeats_count = phrase.word.is_number()
        && phrase.word.text.len() <= 3
        && sentence.is(before, Cue::The | Cue::Those | Cue::All | Cue::Urgent);
    let is_number = phrase.is_unknown() && phrase.word.has_digit() && !repeats_count;
    let is_rank = phrase.number().is_some() && sentence.is(before, Cue::Top);
    let harmless = Cue::Condition | Cue::Plain | Cue::Detail | Cue::Question | Cue::Filler | Cue::Please | Cue::It;
    let object = || sentence.free(sentence.after(at, Cue::The | Cue::A | Cue::Preposition)?);
    let excepts = phrase.cues.has(Cue::Except)
        && !phrase.cues.has(Cue::Filler)
        && object().is_some_and(|it| !it.is_unknown() && !it.cues.has(harmless));
    // "Errors that have no ticket"
    let lacks_other = phrase.cues.has(Cue::Aside)
        && sentence.before(at, Cue::Aside.into()).is_some_and(|lead| {
            sentence.is(lead, Cue::Not | Cue::Except) && !sentence.is(lead, Cue::Question | Cue::Filler)
        });
    // "For the department meeting"
    let is_listed = phrase.cues.has(Cue::Condition)
        && !(sentence.is(at + 1, Cue::Aside)
            && sentence.is(before, Cue::The | Cue::My)
            && !sentence.is(at.wrapping_sub(2), Cue::Per));
    // "Sample item 14: ..."
    let is_heading = sentence.phrases.get(at + 1).is_some_and(|next| next.word.mark == ':')
        && phrase.word.text.len() <= 2
        && !is_in_question(sentence, at);
    let is_number = is_number && !is_heading;
    is_listed || lacks_other || lacks_value || is_number || is_rank || excepts
}

/// An unknown word that stands where a condition would: "Workday errors", "errors from Lisbon".
fn is_unknown_condition(sentence: &Sentence, at: usize, said: &Said) -> bool {
    let phrase = &sentence.phrases[at];
    if !phrase.is_unknown() || phrase.word.has_digit() || says_purpose(sentence, at) {
        return false;
    }
    // "The link to BANKHUB was down. Which messages have SR/053?"
    let tells_story = !sentence.clause_has(at, subjects() | Cue::Only | Cue::Except | Cue::And)
        && sentence.clause(at).count() > 3
        && !sentence.same_clause(0, sentence.phrases.len() - 1);
    if looks_like_name(sentence, phrase) && !(tells_story && (said.facts.has(Cue::HasCode) || said.names_subject())) {
        return true;
    }
    // Around a key's value people tell a story, and the value leaves little to narrow.
    let has_value = said.keys.iter().any(|key| key.value.is_some());
    let is_in_scope = match has_value {
        true => sentence.clause(at).any(|it| it.taken && it.word.has_digit()),
        false => is_in_question(sentence, at) || sentence.same_clause(0, sentence.phrases.len() - 1),
    };
    let is_capitalised = phrase.raw.starts_with(char::is_uppercase) && !phrase.word.opens_sentence;
    let is_in_scope = is_in_scope && !looks_like_name(sentence, phrase);
    (is_in_scope || sentence.clause_has(at, Cue::Only)) && (is_capitalised || is_placed_like_noun(sentence, at))
}

/// "For the quarterly review" says what the answer is for.
fn says_purpose(sentence: &Sentence, at: usize) -> bool {
    let leads_to_occasion =
        (at + 1..at + 3).any(|next| sentence.same_clause(at, next) && sentence.is(next, Cue::Aside));
    let is_for_report = sentence.cues().has(Cue::Report) && sentence.is(at.wrapping_sub(1), Cue::The | Cue::My);
    let says_who_did = sentence.before(at, Cue::The | Cue::My).is_some_and(|lead| sentence.is(lead, Cue::Per));
    (leads_to_occasion || is_for_report) && !says_who_did && !sentence.is(at + 1, subjects())
}

fn is_placed_like_noun(sentence: &Sentence, at: usize) -> bool {
    let phrase = &sentence.phrases[at];
    let lead = sentence.before(at, Cue::The | Cue::A | Cue::My | Cue::All).unwrap_or(usize::MAX);
    let follows_preposition = sentence.is(lead, Cue::Preposition | Cue::Except | Cue::Only | Cue::Opener | Cue::Per)
        && !sentence.is(lead, Cue::Filler);
    let describes_noun =
        sentence.same_clause(at, at + 1) && sentence.is(at + 1, Cue::Error | Cue::Messages | Cue::Interfaces);
    // German nouns have capitals, where the writer uses any.
    let is_verb = ["ly", "ing", "ed"].iter().any(|ending| phrase.word.text.ends_with(ending))
        || sentence.language == Language::De
            && phrase.raw.starts_with(char::is_lowercase)
            && sentence.text.chars().skip(1).any(char::is_uppercase);
    // "Did Workday fail", but not "that I can circulate".
    let orders = Cue::Show
        | Cue::List
        | Cue::WhatIs
        | Cue::Restart
        | Cue::Cancel
        | Cue::Fix
        | Cue::Count
        | Cue::Watch
        | Cue::And;
    let follows_verb = sentence.is(lead, orders)
        || sentence.is(lead, Cue::Question) && !sentence.is(lead.wrapping_sub(1), Cue::Filler);
    let has_article = sentence.is(at.wrapping_sub(1), Cue::The | Cue::My);
    let precedes_subject = sentence.same_clause(at, at + 1) && is_about_us(&sentence.phrases[at + 1]);
    let is_terse = sentence.phrases.len() <= 4;
    follows_preposition || describes_noun || is_terse || !is_verb && (follows_verb || has_article || precedes_subject)
}
