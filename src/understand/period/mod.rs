//! The periods that a question names. All look backward, in the agent's time zone.

mod calendar;
mod days;
mod grammar;
mod moment;
mod shift;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use calendar::{Calendar, MOST_YEARS};
pub use grammar::Shift;
use grammar::{Days, Moment, Parser, Said};
use jiff::civil;

use super::{
    clarify::Doubt,
    lexicon::{Cue, Sense, Time},
    sentence::{Sentence, subjects},
};
use crate::domain::Period;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Impossible,
    Future,
    Backward,
    TooLong,
    Vague,
    /// Day first or month first.
    Ambiguous(civil::Date, civil::Date),
}

#[derive(Clone, Default)]
pub struct Periods {
    /// In the order said.
    pub named: Vec<Period>,
    /// The first follows "than" or "compared with", so it is what something else is held against.
    pub is_yardstick: bool,
    pub shift: Option<Shift>,
}

/// Takes the phrases that name periods.
pub fn take(sentence: &mut Sentence, calendar: &Calendar) -> Result<Periods, Doubt> {
    let mut found = take_all(sentence);
    // When one message came is no condition on it.
    if sentence.phrases.iter().any(|it| sense!(it, Sense::Guid(_) => ()).is_some()) {
        return Ok(Periods::default());
    }
    // "I was off yesterday" yields to the period of the question itself, and "my call at nine" is none.
    let is_day = |said: &Said| matches!(said, Said::During(it) | Said::Open(Time::Since, it) | Said::Range(it, _) if it.has_day());
    // "Those two days" were named before.
    found.retain(|(places, said)| !matches!(said, Said::During(it) if it.ago.is_some() && sentence.phrases[places.start].number().is_some() && sentence.is(places.start.wrapping_sub(1), Cue::Those)));
    // "The close is tomorrow. What failed?"
    let is_plan = |places: &Range<usize>| {
        let goes_on = sentence.phrases[places.end..].iter().any(|it| it.word.opens_sentence);
        sentence.is_aside(places.start) || goes_on && !sentence.clause_has(places.start, subjects())
    };
    found.retain(|(places, said)| {
        !(is_plan(places) && matches!(calendar.period(*said, None), Err(Fault::Future | Fault::Vague)))
    });
    found.retain(|(places, said)| {
        !(is_plan(places) && matches!(said, Said::During(it) if it.clock.is_some() && !it.has_day()))
    });
    found.retain(|(places, said)| !times_occasion(sentence, places, said));
    let has_own = found.iter().any(|(places, _)| !sentence.is_aside(places.start));
    found.retain(|(places, said)| !sentence.is_aside(places.start) || !has_own && is_day(said));
    // "The period is open, restart them" must not reach further back than was shown.
    let acts = Cue::Restart | Cue::Cancel;
    found.retain(|(places, said)| {
        *said != Said::Ever || !sentence.cues().has(acts) || sentence.clause_has(places.start, acts)
    });
    if found.iter().any(|(_, said)| *said != Said::Ever) {
        found.retain(|(_, said)| *said != Said::Ever);
    }
    let mut negated = None;
    found.retain(|(places, _)| {
        let is_negated = sentence.is(places.start.wrapping_sub(1), Cue::Except | Cue::Not)
            && !sentence.is(places.start - 1, Cue::A | Cue::Filler);
        // In "what did not arrive" and "warum kam das nicht gestern an", the verb is denied.
        let is_negated = is_negated && !sentence.clause_has(places.start, Cue::Arrive | Cue::Fine);
        if is_negated && sentence.same_clause(places.start - 1, places.start) {
            negated = Some(places.start - 1..places.end);
        }
        negated.as_ref().is_none_or(|negated| negated.end != places.end)
    });
    match negated {
        Some(places) if found.is_empty() || sentence.is(places.start, Cue::Except) => {
            return Err(Doubt::Condition(sentence.said(places)));
        }
        Some(places) => sentence.take(places),
        None => {}
    }
    found.extend(take_elided(sentence, &found, calendar));
    let within = take_day_of_hours(&mut found);
    let mut periods = Periods::default();
    for (places, said) in found {
        if let Said::Shifted(shift) = said {
            periods.shift = Some(shift);
            continue;
        }
        let period =
            calendar.period(said, within).map_err(|fault| Doubt::Period(fault, sentence.said(places.clone())))?;
        if periods.named.is_empty() {
            let lead = sentence.before(places.start, Cue::The | Cue::It | Cue::Filler);
            periods.is_yardstick = lead.is_some_and(|at| sentence.is(at, Cue::Than));
        }
        if !periods.named.contains(&period) {
            periods.named.push(period);
        }
    }
    Ok(periods)
}

/// The time of day in "every day at 7:30". Takes every period, as none applies to a briefing.
pub fn take_clock(sentence: &mut Sentence) -> Option<civil::Time> {
    take_all(sentence).into_iter().find_map(|(_, said)| pick!(said, Said::During(it) | Said::Around(it) => it.clock)?)
}

fn take_all(sentence: &mut Sentence) -> Vec<(Range<usize>, Said)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < sentence.phrases.len() {
        let mut parser = Parser { sentence, at };
        let said = parser.period();
        let end = parser.at;
        if let Some(said) = said {
            // The "with" of "compare with last week" stays, and so does the "die" of "hatten die heute Fehler?".
            let start = at
                + usize::from(
                    sentence.is(at, Cue::Than | Cue::It) && sentence.is(at, Cue::Than | Cue::The) && end > at + 1,
                );
            sentence.take(start..end);
            found.push((start..end, said));
        }
        at = end.max(at + 1);
    }
    found
}

/// "The meeting at nine", "the morning call", "handover in 10 minutes", "for the year-end".
fn times_occasion(sentence: &Sentence, places: &Range<usize>, said: &Said) -> bool {
    let Said::During(moment) = said else { return false };
    let before = places.start.wrapping_sub(1);
    let follows = sentence.is(before, Cue::Aside | Cue::Report) && sentence.same_clause(before, places.start);
    let precedes = sentence.is(places.end, Cue::Aside) && sentence.same_clause(places.start, places.end);
    let is_ahead = moment.ago.is_some()
        && sentence.phrases[places.start].word.text == "in"
        && sentence.phrases[places.start + 1].number().is_some();
    let is_purpose =
        moment.fault == Some(Fault::Vague) && sentence.is(before, Cue::Preposition) && sentence.cues().has(Cue::Report);
    follows && (moment.clock.is_some() || is_ahead)
        || precedes && !moment.has_day() && moment.part != Some(Time::Night) && moment.ago.is_none()
        || is_purpose
}

/// The unit that is left out in "this week against the last" and, after a quarter, "and the current one?".
fn take_elided(
    sentence: &mut Sentence,
    found: &[(Range<usize>, Said)],
    calendar: &Calendar,
) -> Option<(Range<usize>, Said)> {
    let (at, back) = sentence.places().find_map(|at| {
        let leads = [(Time::This, 0), (Time::Last, 1), (Time::Rolling, 1), (Time::Previous, 1)];
        let (_, back) = leads.into_iter().find(|(lead, _)| sentence.is_time(at, *lead))?;
        let is_last = sentence.after(at, Cue::One.into()).is_none();
        (is_last && !sentence.is(at, Cue::It | Cue::Those)).then_some((at, back))
    })?;
    let unit = match found {
        [(_, Said::During(Moment { days: Some(Days::Back(unit, _)), .. }))] => *unit,
        [] if back == 0 && sentence.is(0, Cue::And | Cue::Opener) => calendar.whole_unit(calendar.context?)?,
        _ => return None,
    };
    let places = at..at + 1 + usize::from(sentence.is(at + 1, Cue::One));
    (found.is_empty() || sentence.cues().has(Cue::Compare | Cue::Than)).then(|| sentence.take(places.clone()))?;
    Some((places, Said::During(Moment::on(Days::Back(unit, back)))))
}

/// Removes and returns the "yesterday" of "yesterday between 2 and 4".
fn take_day_of_hours(found: &mut Vec<(Range<usize>, Said)>) -> Option<Moment> {
    let lacks_day = |it: &Moment| !it.has_day() && it.ago.is_none() && it.part != Some(Time::Night);
    let needs = |day: &Moment, said: &Said| match said {
        Said::During(it) | Said::Around(it) | Said::Open(_, it) => lacks_day(it) && day.with(*it).is_some(),
        Said::Range(start, end) => {
            lacks_day(start) && lacks_day(end) || !day.has_day() && day.part == Some(Time::Night)
        }
        _ => false,
    };
    // In "gestern ab 22 Uhr bis heute 1 Uhr", the day is only the start's.
    if let [(_, Said::During(day)), (_, Said::Range(start, end))] = &mut found[..]
        && let Some(dated) = day.with(*start).filter(|_| lacks_day(start) && end.has_day())
    {
        *start = dated;
        found.remove(0);
        return None;
    }
    let [(_, first), (_, second)] = &found[..] else { return None };
    let (at, day) = [(0, first, second), (1, second, first)].into_iter().find_map(|(at, day, other)| match day {
        Said::During(day) if day.clock.is_none() && day.ago.is_none() && needs(day, other) => Some((at, *day)),
        _ => None,
    })?;
    found.remove(at);
    Some(day)
}
