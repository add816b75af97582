//! GUIDs, IDoc numbers and business keys.

use std::sync::Arc;

use itertools::Itertools;

use super::{Said, add, negation};
use crate::{
    domain::{KeyCondition, Query, unpadded},
    understand::{
        Situation,
        clarify::Doubt,
        lexicon::{Cue, Landscape, Sense, Time},
        sentence::{Phrase, Sentence},
    },
};

/// A number this long with no word for its kind is a key's value, and no count or year.
const SHORTEST_BARE_KEY: usize = 5;
const IDOC_DIGITS: usize = 16;

pub fn take_guids(sentence: &mut Sentence, said: &mut Said) {
    for at in sentence.places() {
        let phrase = &sentence.phrases[at];
        let text = &phrase.word.text;
        let follows_idoc = sentence.before(at, Cue::Label.into()).is_some_and(|at| sentence.is(at, Cue::Idoc));
        let is_idoc = phrase.word.is_number()
            && (text.len() == IDOC_DIGITS || follows_idoc && (3..IDOC_DIGITS).contains(&text.len()));
        let guid = sense!(phrase, Sense::Guid(guid) => guid.clone())
            .or_else(|| is_idoc.then(|| format!("{text:0>IDOC_DIGITS$}")));
        if guid.is_none() && text.len() >= 20 && text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            said.doubt(Doubt::Guid(phrase.raw.to_owned()));
        }
        if let Some(guid) = guid {
            if negation::take(sentence, at..at + 1) {
                said.doubt(Doubt::Exception(guid));
            } else {
                add(&mut said.guids, [guid]);
            }
            sentence.take(at..at + 1);
        }
    }
}

/// "Vendor 100231", "PO no. 4500012173", "currency USD".
pub fn take_values(sentence: &mut Sentence, landscape: &Landscape, said: &mut Said) {
    for at in sentence.places() {
        let Some(phrase) = sentence.free(at).filter(|phrase| sense!(phrase, Sense::Field(_) => ()).is_some()) else {
            continue;
        };
        let first = (at + 1..).find(|next| !sentence.is(*next, Cue::Label | Cue::Equals)).unwrap_or(at);
        let Some(end) = value_end(sentence, phrase, first) else { continue };
        let (fields, value) = (fields(phrase, landscape), sentence.said(first..end));
        // "The vendor invoice 4711" names one key.
        let is_modifier =
            |at: usize| sentence.free(at).is_some_and(|it| it.is_business() && it.word.clause == phrase.word.clause);
        let start = at - usize::from(is_modifier(at.wrapping_sub(1)) && fields.len() != 1);
        let listed = sentence
            .is(end, Cue::And)
            .then_some(end + 1)
            .or(sentence.free(end).filter(|it| it.word.mark == ',').map(|_| end));
        let second = listed.and_then(|next| Some(sentence.said(next..value_end(sentence, phrase, next)?)));
        let second =
            second.filter(|it| it.len().abs_diff(value.len()) <= 1 && it.contains(|c: char| c.is_ascii_digit()));
        let field = fields.iter().exactly_one().ok().map(|field| field.to_string());
        let other =
            said.keys.iter().find(|key| field.is_some() && key.field == field).and_then(|key| key.value.clone());
        if fields.is_empty() {
            said.doubt(Doubt::Condition(sentence.said(at..end)));
        } else if let Some(other) = second.or(other).filter(|other| *other != value) {
            said.doubt(Doubt::OneOf([&value, &other].map(|value| format!("{} {value}", phrase.raw)).into()));
        } else if negation::take(sentence, at..end) {
            said.doubt(Doubt::Exception(sentence.said(at..end)));
        } else {
            said.facts.add_if(true, Cue::HasKind);
            let value = value.split(['\'', '’']).next().map(str::to_uppercase);
            add(&mut said.keys, [KeyCondition { field, value }]);
        }
        sentence.take(start..end);
    }
}

/// Where the value that starts at `first` ends, if it is one.
fn value_end(sentence: &Sentence, field: &Phrase, first: usize) -> Option<usize> {
    let value = sentence.free(first)?;
    let is_glued =
        |at: &usize| sentence.free(*at).is_some_and(|it| it.word.tight && matches!(it.word.mark, '-' | '/' | ' '));
    let end = (first + 1..).find(|at| !is_glued(at))?;
    let last = &sentence.phrases[end - 1];
    let is_time = |phrase: &Phrase| {
        sense!(phrase, Sense::Unit(_) | Sense::Month(_) | Sense::Time(Time::Oclock | Time::Pm) => ()).is_some()
    };
    let is_period = value.word.text.contains([':', '.', '-']) && value.word.text.starts_with(char::is_numeric)
        || value.word.text.len() <= 3 && (is_time(last) || sentence.free(end).is_some_and(is_time));
    // "Orders 2026" and "the invoices 3 and 4" hold no key.
    let is_loose = field.is_business()
        && (value.word.text.len() < 3 && end == first + 1 || !field.word.forms.exact && value.word.text.len() == 4);
    let has_digit =
        sentence.phrases[first..end].iter().any(|it| it.word.has_digit() && (it.is_unknown() || it.words.len() == 1));
    let is_letters = value.is_unknown() && value.is_upper_case() || sense!(value, Sense::ValueOf(_) => ()).is_some();
    let is_other = value.is_error() || sense!(value, Sense::Name(_) => ()).is_some();
    let is_near = value.word.clause == field.word.clause || matches!(value.word.mark, ':' | ',' | '.' | ')');
    ((has_digit || is_letters) && is_near && !is_period && !is_loose && !is_other).then_some(end)
}

/// "And 2000?" after a question about company code 1000.
pub fn take_next_value(sentence: &mut Sentence, last: Option<&Query>, said: &mut Said) {
    let Some(KeyCondition { field, value: Some(value) }) = last.and_then(|query| query.keys.last()) else { return };
    let small = Cue::And
        | Cue::Opener
        | Cue::Only
        | Cue::Filler
        | Cue::Please
        | Cue::Instead
        | Cue::Label
        | Cue::Same
        | Cue::The;
    let is_small = |at: &usize| {
        sentence.is(*at, small) || sentence.is(*at, Cue::Preposition) && sentence.phrases[*at].word.text != "in"
    };
    let Ok(at) = sentence.places().filter(|at| !is_small(at)).exactly_one() else { return };
    let word = &sentence.phrases[at].word;
    if word.is_number() && word.text.len() >= 3 && unpadded(&word.text).len().abs_diff(unpadded(value).len()) <= 1 {
        said.keys.push(KeyCondition { field: field.clone(), value: Some(word.text.clone()) });
        said.facts.add_if(true, Cue::Opens);
        sentence.take(at..at + 1);
    }
}

/// A long number alone, which may be any key, and a value such as USD that names its own field.
pub fn take_bare_values(sentence: &mut Sentence, landscape: &Landscape, said: &mut Said) {
    for at in sentence.places() {
        let Some(phrase) = sentence.free(at) else { continue };
        let lead = sentence.before(at, Cue::Label | Cue::The);
        let is_amount = sentence.clause_has(at, Cue::Condition | Cue::Than)
            || lead.is_some_and(|lead| sentence.phrases[lead].word.has_digit() && !sentence.phrases[lead].taken)
            || sentence.free(at + 1).is_some_and(|next| sense!(next, Sense::ValueOf(_) => ()).is_some());
        let own = sense!(phrase, Sense::ValueOf(field) => landscape.fields(field).first());
        let is_long = phrase.word.is_number() && phrase.word.text.len() >= SHORTEST_BARE_KEY;
        let is_other_kind = lead.is_some_and(|lead| {
            sentence.free(lead).is_some_and(|it| it.is_unknown() || it.cues.has(Cue::Aside | Cue::Message))
        });
        let kind = lead.filter(|lead| {
            is_long
                && sentence.free(*lead).is_some_and(|it| {
                    sense!(it, Sense::Thing(_) => ()).is_some() && sense!(it, Sense::Name(_) => ()).is_none()
                })
        });
        if is_amount || is_other_kind || !(is_long || matches!(own, Some(Some(_)))) {
            continue;
        }
        // "Search 4500011966 as PO"
        let named = sentence
            .after(at, Cue::Than | Cue::Filler | Cue::A)
            .and_then(|next| Some((next, *fields(sentence.free(next)?, landscape).iter().exactly_one().ok()?)));
        let named = named.filter(|_| is_long && own.is_none());
        let key = KeyCondition {
            field: own.flatten().or(named.map(|(_, field)| field)).map(|field| field.to_string()),
            value: Some(phrase.word.text.to_uppercase()),
        };
        if let Some(other) = said.keys.iter().find(|other| other.field == key.field && other.value != key.value) {
            said.doubt(Doubt::OneOf([other, &key].into_iter().filter_map(|key| key.value.clone()).collect()));
            said.keys.clear();
        } else if negation::take(sentence, at..at + 1) {
            said.doubt(Doubt::Exception(sentence.said(at..at + 1)));
        } else {
            add(&mut said.keys, [key]);
        }
        // In "payment 4711234", the word says what the number is, and not where to look.
        sentence.take(kind.unwrap_or(at)..named.map_or(at, |(place, _)| place) + 1);
    }
}

/// A field with no value: "which interfaces carry the plant?" and "which vendors are affected?".
pub fn take_field(sentence: &mut Sentence, situation: &Situation, said: &mut Said) {
    let (landscape, last) = (&situation.vocabulary.landscape, situation.conversation.query.as_ref());
    let mut cues = sentence.cues();
    // "And by plant?" after such a question, and "can I search by plant?".
    let was_asked = last.is_some_and(|last| last.keys.iter().any(|key| key.value.is_none()));
    cues.add_if(
        was_asked && sentence.is(0, Cue::And | Cue::Opener) || cues.has(Cue::Whether) && cues.has(Cue::Find),
        Cue::Carry,
    );
    // "Which plant is in it?"
    let is_of_message =
        !said.guids.is_empty() || cues.has(Cue::It) && last.is_some_and(|last| !last.message_guids.is_empty());
    let is_about_traffic = cues
        .has(Cue::Fail | Cue::Trouble | Cue::State | Cue::Volume | Cue::Health | Cue::Fine | Cue::Report | Cue::Why);
    let asks_for_interfaces = cues.has(Cue::Carry) || cues.has(Cue::Interfaces) && !is_about_traffic;
    for at in sentence.places() {
        let Some(phrase) = sentence.free(at) else { continue };
        let is_compound = [at.wrapping_sub(1), at + 1]
            .iter()
            .any(|at| sentence.free(*at).is_some_and(|it| it.is_business() && it.word.clause == phrase.word.clause));
        let fields = fields(phrase, landscape);
        let is_asked_for = sentence.is(at.wrapping_sub(1), Cue::Which | Cue::Count) && cues.has(Cue::Affected);
        if is_of_message && !fields.is_empty() && cues.has(Cue::Which) && !cues.has(Cue::Fix | Cue::Why | Cue::Detail) {
            said.facts.add_if(true, Cue::Payload);
            sentence.take(at..at + 1);
            continue;
        }
        if fields.is_empty() || is_compound && !cues.has(Cue::Carry) {
            continue;
        } else if is_asked_for && sense!(phrase, Sense::Name(_) => ()).is_none() {
            sentence.take(at..at + 1);
        } else if asks_for_interfaces
            && said.keys.iter().all(|key| key.value.is_none())
            && (fields.len() == 1 || cues.has(Cue::Carry))
        {
            add(&mut said.keys, [KeyCondition { field: Some(fields[0].to_string()), value: None }]);
            sentence.take(at..at + 1);
        }
    }
}

/// The catalogue's fields that a phrase may mean.
fn fields<'l>(phrase: &Phrase, landscape: &'l Landscape) -> Vec<&'l Arc<str>> {
    let named = phrase.senses.iter().filter_map(|sense| pick!(sense, Sense::Field(field) => field));
    named.flat_map(|field| landscape.fields(field)).unique().collect()
}
