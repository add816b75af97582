//! Places in the lists that were shown: "the second one", "number 3", "the top 5".

use super::{
    Situation,
    clarify::Doubt,
    conditions::Said,
    lexicon::{Cue, Cues, Sense},
    sentence::{Sentence, subjects},
};
use crate::domain::{Conversation, Intent, InterfaceKey, Language, List, Statuses};

const MOST_ROWS: i64 = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    place: Place,
    /// The cues of the noun, as in "the second *interface*".
    noun: Cues,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    /// From 1, and the last is -1.
    Number(i64),
    /// "The first three".
    Leading(usize),
    Next,
}

fn nouns() -> Cues {
    Cue::One | Cue::Message | Cue::Error | Cue::Cause | Cue::Interface | Cue::Finding | Cue::Trouble
}

/// "The top 5", "the last 20 messages", "10 more".
pub fn take_limit(sentence: &mut Sentence) -> Option<usize> {
    let (places, limit) = sentence.places().find_map(|at| {
        let limit = sentence.number(at).filter(|limit| (2..=MOST_ROWS).contains(limit))?;
        let ranks =
            |at: usize| sentence.is(at, Cue::Top | Cue::Latest | Cue::More | Cue::Next) && !sentence.is(at, Cue::Than);
        let is_first = sentence
            .free(at.wrapping_sub(1))
            .is_some_and(|it| it.senses.contains(&Sense::Ordinal(1)) && !it.cues.has(Cue::Latest | Cue::Top));
        let counts = sentence.is(at + 1, Cue::Messages | Cue::Fail | Cue::Cause | Cue::Interfaces);
        let is_shown = counts
            && sentence
                .before(at, Cue::Filler | Cue::Only)
                .is_some_and(|lead| sentence.is(lead, Cue::Show | Cue::List));
        let is_limit = ranks(at.wrapping_sub(1))
            || ranks(at + 1)
            || is_first && !sentence.cues().has(Cue::Restart | Cue::Cancel)
            || is_shown;
        // "Our top ten customers" is a condition.
        let is_limit = is_limit
            && !sentence.free(at + 1).is_some_and(|next| {
                sense!(next, Sense::Field(_) => ()).is_some() && sense!(next, Sense::Name(_) => ()).is_none()
            });
        is_limit.then_some((at - usize::from(is_first)..at + 1, limit))
    })?;
    sentence.take(places);
    usize::try_from(limit).ok()
}

pub fn take_pick(sentence: &mut Sentence) -> Option<Pick> {
    let (places, pick) = sentence.places().find_map(|at| pick_at(sentence, at))?;
    sentence.take(places);
    Some(pick)
}

fn pick_at(sentence: &Sentence, at: usize) -> Option<(std::ops::Range<usize>, Pick)> {
    let (phrase, before) = (sentence.free(at)?, at.wrapping_sub(1));
    let end = at + 1 + usize::from(sentence.is(at + 1, Cue::Suffix));
    let noun_at = Some(end + usize::from(sentence.is(end, Cue::State) && sentence.is(end + 1, nouns())))
        .filter(|it| sentence.same_clause(at, *it));
    let noun_at = noun_at.filter(|it| sentence.is(*it, nouns()) && sentence.phrases[*it].word.forms.exact);
    let has_article = sentence.is(before, Cue::The | Cue::Preposition) && sentence.same_clause(before, at)
        || phrase.cues.has(Cue::The);
    let stands_alone =
        sentence.phrases.len() <= 2 + usize::from(end > at + 1) && !sentence.cues().has(Cue::Which | Cue::Fix);
    let ends_phrase = sentence.after(end - 1, Cues::default()).is_none_or(|next| {
        let is_verb = sentence.is(next, Cue::Fail | Cue::State)
            && !sentence.is(next, Cue::Error)
            && !sentence.is(next + 1, nouns() | Cue::Messages | Cue::Interfaces);
        let is_last = sentence.after(next, Cue::Filler.into()).is_none()
            && (sentence.is(next, Cue::Complaint | Cue::Contain | Cue::Arrive)
                || sentence.phrases[next].raw.starts_with(char::is_lowercase) && sentence.language == Language::De);
        is_verb
            || is_last
            || sentence.free(next).is_some_and(|it| {
                !it.is_unknown()
                    && !it.is_business()
                    && !it.is_error()
                    && !it.cues.has(subjects() | Cue::Plain | Cue::Aside)
            })
    });
    let is_dotted = sentence.text[phrase.word.end..].starts_with('.') && has_article;
    let ordinal =
        sense!(phrase, Sense::Ordinal(number) => *number).or(phrase.number().filter(|_| end > at + 1 || is_dotted));
    let noun = noun_at.map_or(Cues::default(), |at| sentence.phrases[at].cues);
    let places = at..noun_at.map_or(end, |at| at + 1);
    if let Some(count) = sentence.number(at + 1).filter(|count| ordinal == Some(1) && (2..=MOST_ROWS).contains(count)) {
        sentence.cues().has(Cue::Restart | Cue::Cancel).then_some(())?;
        return Some((at..at + 2, Pick { place: Place::Leading(count as usize), noun: Cue::Message.into() }));
    }
    if (ordinal.is_some() || phrase.cues.has(Cue::Next))
        && (noun_at.is_some() || (has_article || stands_alone && ordinal.is_some()) && ends_phrase)
    {
        // "What is the biggest problem?" asks anew, and "the biggest one" points back.
        let is_ranked = phrase.cues.has(Cue::Top | Cue::Latest) && !noun.is_empty() && !noun.has(Cue::One);
        let refers = !is_ranked || !sentence.clause_has(at, Cue::WhatIs | Cue::Which);
        let is_question = phrase.cues.has(Cue::Top)
            && sentence.clause_has(at, Cue::Which | Cue::WhatIs)
            && !sentence.cues().has(Cue::Fix);
        return (refers && !is_question)
            .then_some((places, Pick { place: ordinal.map_or(Place::Next, Place::Number), noun }));
    }
    // "Number 3", "#3", "message 3", or a bare 3.
    let number = phrase.number().filter(|number| (1..=MOST_ROWS).contains(number) && !phrase.cues.has(Cue::A))?;
    let labelled = sentence.is(before, Cue::Label | nouns()) && !sentence.is(before, Cue::One);
    let is_bare = phrase.word.is_number()
        && sentence.phrases.len() <= 4
        && at + 1 == sentence.phrases.len()
        && !sentence.cues().has(Cue::Condition | Cue::Than);
    let noun = sentence
        .before(at, Cue::Label.into())
        .filter(|at| sentence.is(*at, nouns()))
        .map_or(Cues::default(), |at| sentence.phrases[at].cues);
    (labelled || phrase.word.mark == '#' || is_bare)
        .then_some((at..at + 1, Pick { place: Place::Number(number), noun }))
}

/// Adds what a pick points at to the conditions. Returns whether it pointed at something.
pub fn resolve(sentence: &Sentence, intent: Option<Intent>, said: &mut Said, situation: &Situation) -> bool {
    let Some(pick) = said.pick else { return false };
    let Err(doubt) = look_up(pick, intent, said, situation) else { return true };
    // "The latest failed message" needs no list.
    let ranks = sentence.phrases.iter().any(|it| it.taken && it.cues.has(Cue::Latest | Cue::Top));
    if doubt == Doubt::NoList && ranks && !pick.noun.is_empty() && !pick.noun.has(Cue::One) {
        said.pick = None;
        said.facts = sentence.phrases.iter().fold(said.facts, |facts, it| facts | it.cues);
    } else {
        said.doubt(doubt);
    }
    false
}

fn look_up(pick: Pick, intent: Option<Intent>, said: &mut Said, situation: &Situation) -> Result<(), Doubt> {
    let conversation = situation.conversation;
    let wants_message = pick.noun.has(Cue::Message) || intent == Some(Intent::Payload);
    let list = match conversation.latest {
        _ if wants_message => List::Messages,
        _ if pick.noun.has(Cue::Interface) => List::Interfaces,
        Some(List::Findings) => List::Findings,
        _ if pick.noun.has(Cue::Cause) => List::Causes,
        Some(List::Causes) if pick.noun.is_empty() && intent == Some(Intent::InterfaceList) => List::Interfaces,
        latest => latest.ok_or(Doubt::NoList)?,
    };
    let selector = |key: &InterfaceKey| situation.vocabulary.landscape.selector(key);
    match list {
        List::Messages => {
            let shown = &conversation.messages;
            let chosen = match pick.place {
                Place::Leading(count) => &shown[..count.min(shown.len())],
                _ => {
                    let current = shown.iter().position(|it| Some(it) == conversation.spoken_of.as_ref());
                    std::slice::from_ref(entry(shown, pick.place, current, conversation)?)
                }
            };
            said.guids = chosen.iter().map(|id| id.guid.to_string()).collect();
            if chosen.is_empty() {
                return Err(Doubt::NoList);
            }
        }
        List::Causes => {
            let current = conversation.causes.iter().position(|it| Some(it) == conversation.error.as_ref());
            said.causes = vec![entry(&conversation.causes, pick.place, current, conversation)?.clone()];
        }
        List::Interfaces => {
            said.interfaces = vec![selector(entry(&conversation.interfaces, pick.place, None, conversation)?)]
        }
        List::Findings => {
            let finding = entry(&conversation.findings, pick.place, None, conversation)?;
            match (&finding.blocker, &finding.cause) {
                (Some(blocker), _) if intent == Some(Intent::Resolution) => said.guids = vec![blocker.to_string()],
                (_, Some(cause)) if !finding.stuck => said.causes = vec![cause.clone()],
                _ => {
                    said.interfaces = finding.interfaces.iter().map(selector).collect();
                    said.statuses = finding.stuck.then_some(Statuses::STUCK);
                }
            }
        }
    }
    Ok(())
}

fn entry<'l, T>(
    shown: &'l [T],
    place: Place,
    current: Option<usize>,
    conversation: &Conversation,
) -> Result<&'l T, Doubt> {
    let offset = conversation.search.as_ref().map_or(0, |search| search.offset);
    let index = match place {
        _ if shown.is_empty() => return Err(Doubt::NoList),
        Place::Number(..=0) => shown.len() - 1,
        // On a later page, "number 12" is counted from the start of the list.
        Place::Number(number) if number as usize > shown.len().max(offset) => number as usize - offset - 1,
        Place::Number(number) => number as usize - 1,
        Place::Next | Place::Leading(_) => current.map_or(0, |current| current + 1),
    };
    shown.get(index).ok_or(Doubt::NoEntry(shown.len()))
}
