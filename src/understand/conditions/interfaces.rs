//! Interfaces, by name, namespace, area or description.

use std::{ops::Range, sync::Arc};

use itertools::Itertools;

use super::{Said, add, negation};
use crate::{
    domain::Interface,
    understand::{
        clarify::Doubt,
        lexicon::{Cue, Landscape, Sense},
        sentence::{Phrase, Sentence},
    },
};

/// Names that can be nothing else: INVOIC_IN, ORDERS in capitals, "/FINCF/AC_DOC version 2".
pub fn take_names(sentence: &mut Sentence, landscape: &Landscape, said: &mut Said) {
    let is_shouted = !sentence.text.contains(char::is_lowercase) && sentence.phrases.len() > 3;
    for at in sentence.places() {
        let Some(phrase) = sentence.free(at) else { continue };
        let namespace = sense!(phrase, Sense::Namespace(namespace) => namespace.to_string());
        let name_at = at
            + usize::from(
                namespace.is_some() && name(sentence.free(at + 1)).is_some() && sentence.same_clause(at, at + 1),
            );
        let is_word_too = phrase.senses.iter().any(|sense| !matches!(sense, Sense::Name(_) | Sense::Namespace(_)));
        let is_written_as_name = phrase.is_upper_case() && phrase.word.forms.exact && !is_shouted;
        let is_key = sense!(phrase, Sense::Field(_) => ()).is_some()
            && sentence.free(at + 1).is_some_and(|next| next.word.is_number() && next.word.text.len() > 4);
        let is_other_area = namespace.is_some() && name_at == at && is_word_too;
        if is_word_too && name_at == at && (!is_written_as_name || is_key || is_other_area) {
            continue;
        }
        let (selector, end) = match (name(sentence.free(name_at)), namespace) {
            (Some(name), Some(namespace)) if name_at > at && !name.contains('/') => {
                (format!("{namespace}/{name}"), name_at + 1)
            }
            (Some(name), _) => (name, name_at + 1),
            (None, Some(namespace)) => (namespace, at + 1),
            (None, None) => continue,
        };
        let (version, end) = version(sentence, end).map_or((None, end), |(version, end)| (Some(version), end));
        let mut selected = landscape.catalogue.all().iter().filter(|it| it.is_selected_by(&selector));
        let selector = match version {
            Some(version) => landscape.with_version(&selector, &version),
            None if name_at > at => selected.next().map(|_| selector.clone()),
            None => Some(selector.clone()),
        };
        match selector {
            Some(selector) => note(sentence, at..end, vec![selector], said),
            None => {
                let like = landscape.names_like(sentence.phrases[name_at].raw);
                said.doubt(Doubt::Interface {
                    said: sentence.said(at..end),
                    like,
                    left_out: negation::take(sentence, at..end),
                });
                sentence.take(at..end);
            }
        }
    }
    let alone = sentence
        .places()
        .filter(|at| {
            sentence.is(*at, Cue::Version) || sentence.phrases.len() <= 3 && sentence.phrases[*at].word.text.len() == 4
        })
        .find_map(|at| Some((at, version(sentence, at)?)));
    if let Some((at, (version, end))) = alone {
        said.version = Some(version);
        sentence.take(at..end);
    }
}

fn name(phrase: Option<&Phrase>) -> Option<String> {
    sense!(phrase?, Sense::Name(name) => name.to_string())
}

/// "/2", "version 2", "v2" or "0002" at this place, and where it ends.
fn version(sentence: &Sentence, at: usize) -> Option<(String, usize)> {
    let label = at + usize::from(sentence.is(at, Cue::Preposition) && sentence.is(at + 1, Cue::Version));
    let number = label + usize::from(sentence.is(label, Cue::Version));
    let word = &sentence.free(number)?.word;
    let is_padded = word.text.starts_with("00") && word.text.len() <= 5;
    (word.is_number() && (number > at || word.mark == '/' || is_padded)).then(|| (word.text.clone(), number + 1))
}

/// Areas and descriptions: "finance", "the bank statements", "Lieferantenrechnungen".
pub fn take_described(sentence: &mut Sentence, landscape: &Landscape, said: &mut Said) {
    let mut at = 0;
    let named = said.interfaces.clone();
    while at < sentence.phrases.len() {
        let Some(end) = run_end(sentence, at) else {
            at += 1;
            continue;
        };
        let places = at..end;
        at = end;
        // "Postings" and "the new file" could be any interface's.
        if sentence.phrases[places.clone()].iter().all(is_general)
            && places.len() == 1
            && !sentence.is(end, Cue::Interface)
        {
            continue;
        }
        let (mut selectors, is_sure) = resolve(sentence, places.clone(), landscape);
        // "The bank interfaces" and "bank messages" mean all that fit.
        let is_plural = sentence.is(end, Cue::Interfaces | Cue::Messages) && sentence.same_clause(places.start, end)
            || sentence.phrases[places.start].words.len() > 1;
        let is_sure = is_sure || is_plural && !selectors.is_empty();
        let has_value = said.keys.iter().any(|key| key.value.is_some());
        if negation::take(sentence, places.clone()) {
            match is_sure {
                true => add(&mut said.except, selectors),
                false => said.doubt(Doubt::Interface {
                    said: sentence.said(places.clone()),
                    like: selectors,
                    left_out: true,
                }),
            }
            sentence.take(places);
            continue;
        }
        if has_value {
            let fields = || said.keys.iter().filter_map(|key| key.field.as_ref());
            let carries = |it: &Arc<Interface>| fields().all(|field| it.key_field(field).is_some());
            selectors
                .retain(|selector| landscape.catalogue.select(std::slice::from_ref(selector), &[]).iter().any(carries));
        }
        let is_listed = sentence.is(places.start.wrapping_sub(1), Cue::And) || sentence.is(end, Cue::And);
        let repeats_name = !named.is_empty() && !is_listed && sentence.phrases[places.start].word.mark != ',';
        let describes_other = has_value && (!is_sure || selectors.is_empty())
            || !said.guids.is_empty()
            || (said.facts.has(Cue::HasCode) || said.pick.is_some()) && !is_sure;
        // "Why did the payment files not reach the bank?"
        let is_other = |it: &Phrase| it.is_business() && !it.taken && !is_general(it);
        let is_beside = !is_sure
            && !is_listed
            && (!said.interfaces.is_empty() || !said.causes.is_empty() || sentence.phrases[end..].iter().any(is_other));
        if repeats_name
            || describes_other
            || is_beside
                && !sentence.is(places.start.wrapping_sub(1), Cue::Top)
                && sentence.number(places.start.wrapping_sub(1)).is_none()
            || is_background(sentence, places.clone(), said)
        {
            sentence.take(places);
        } else if is_sure {
            add(&mut said.interfaces, selectors);
            sentence.take(places);
        } else if !sentence.is_aside(places.start) && !sentence.phrases[places.clone()].iter().all(is_general) {
            said.doubt(Doubt::Interface { said: sentence.said(places.clone()), like: selectors, left_out: false });
            sentence.take(places);
        }
    }
}

fn is_general(phrase: &Phrase) -> bool {
    phrase.cues.has(Cue::Plain | Cue::Messages) && name(Some(phrase)).is_none()
}

/// "Finance wants to know" and "I'm in accounts payable" say who asks.
fn is_background(sentence: &Sentence, places: Range<usize>, said: &Said) -> bool {
    if sentence.clause_has(places.start, Cue::Only) {
        return false;
    }
    let is_speaker =
        sentence.after(places.end - 1, Cue::Question | Cue::Filler).is_some_and(|next| sentence.is(next, Cue::Aside))
            || sentence.is(places.end, Cue::There)
                && sentence.clause(places.start).count() == places.len() + 1
                && places.end + 1 < sentence.phrases.len();
    let is_elsewhere = |it: &Phrase| {
        it.is_business() && !is_general(it) && it.word.clause != sentence.phrases[places.start].word.clause
    };
    let has_other = said.names_subject() || sentence.phrases[places.end..].iter().any(is_elsewhere);
    let is_complaint = sentence.clause_has(places.start, Cue::Complaint);
    // "A report on sales for the client"
    let is_reader = (said.names_subject() || !sentence.is(places.end, Cue::Fail | Cue::Messages | Cue::Interfaces))
        && places.len() == 1
        && !sentence.phrases[places.start].word.text.ends_with('s')
        && sentence.cues().has(Cue::Report)
        && sentence.phrases[places.start].senses.contains(&Sense::Thing("customer".into()));
    is_reader
        || is_speaker && (has_other || !is_complaint)
        || has_other && sentence.is_aside(places.start) && sentence.phrases.iter().any(is_elsewhere)
}

/// The end of the words that together describe interfaces, such as "invoices from suppliers".
fn run_end(sentence: &Sentence, start: usize) -> Option<usize> {
    let is_business = |at: usize| sentence.free(at).is_some_and(Phrase::is_business) && sentence.same_clause(start, at);
    let is_thing = |at: usize| is_business(at) && sense!(sentence.phrases[at], Sense::Thing(_) => ()).is_some();
    let mut end = is_business(start).then_some(start + 1)?;
    while is_thing(end - 1) {
        match (end..end + 3).find(|at| !sentence.is(*at, Cue::Preposition | Cue::The | Cue::My)) {
            Some(next) if is_thing(next) && !sentence.is(end, Cue::And | Cue::Except) => end = next + 1,
            _ => break,
        }
    }
    Some(end)
}

/// The selectors that the words mean, or those that they may mean.
fn resolve(sentence: &Sentence, places: Range<usize>, landscape: &Landscape) -> (Vec<String>, bool) {
    let phrases = &sentence.phrases[places.clone()];
    let things = |phrases: &[Phrase]| {
        let senses = phrases.iter().flat_map(|phrase| phrase.senses.iter());
        landscape.described_by(&senses.filter_map(|sense| pick!(sense, Sense::Thing(thing) => thing)).collect_vec())
    };
    let [phrase] = phrases else {
        // Where no description has every word, the last word may be a mere "files" or "postings".
        let (found, is_sure) = things(phrases);
        return match places.clone().find(|at| is_general(&sentence.phrases[*at])) {
            Some(at) if found.is_empty() && at == places.end - 1 => resolve(sentence, places.start..at, landscape),
            Some(at) if found.is_empty() && at == places.start => resolve(sentence, at + 1..places.end, landscape),
            _ => (found, is_sure),
        };
    };
    let areas = sense!(phrase, Sense::Area(area) => landscape.areas(area)).unwrap_or_default();
    let is_one = [places.start.wrapping_sub(1), places.end].iter().any(|at| sentence.is(*at, Cue::Interface));
    let namespace = sense!(phrase, Sense::Namespace(namespace) => namespace.to_string());
    match name(Some(phrase)) {
        Some(name) if areas.is_empty() || is_one => (vec![name], true),
        _ if !areas.is_empty() => (areas.iter().map(ToString::to_string).collect(), true),
        _ => namespace.map_or_else(|| things(phrases), |namespace| (vec![namespace], true)),
    }
}

fn note(sentence: &mut Sentence, places: Range<usize>, selectors: Vec<String>, said: &mut Said) {
    let list = if negation::take(sentence, places.clone()) { &mut said.except } else { &mut said.interfaces };
    add(list, selectors);
    sentence.take(places);
}
