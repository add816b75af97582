//! Refuses a query with a condition that cannot be applied, whichever door it came through.

use super::inquiry::{Halt, Inquiry};
use crate::{
    domain::{Intent, MOST_ROWS, Period},
    say,
    text::markdown::shorten,
};

const MOST_CONDITIONS: usize = 1000;
const MOST_KEYS: usize = 4;
const LONGEST_VALUE: usize = 300;

pub fn validate(inquiry: &Inquiry) -> Result<(), Halt> {
    let (query, catalogue, language) = (inquiry.query, inquiry.voice.catalogue, inquiry.query.language);
    let ask = |id, name: &str| Err(Halt::Ask(say!(language, id, name = shorten(name, 60))));
    let lists = [query.interfaces.len(), query.except.len(), query.causes.len(), query.except_causes.len()];
    let keys = query.keys.iter().flat_map(|key| key.field.iter().chain(&key.value));
    let mut values = keys.chain(&query.message_guids).chain(&query.text).chain(&query.interfaces).chain(&query.except);
    if lists.iter().any(|length| *length > MOST_CONDITIONS)
        || query.keys.len() > MOST_KEYS
        || query.message_guids.len() > MOST_ROWS
        || query.limit.is_some_and(|limit| !(1..=MOST_ROWS).contains(&limit))
        || query.offset > crate::source::MOST_LISTED
        || values.any(|value| value.len() > LONGEST_VALUE || value.trim().is_empty())
    {
        let limits = say!(
            language,
            "invalid-size",
            conditions = MOST_CONDITIONS,
            keys = MOST_KEYS,
            rows = MOST_ROWS,
            length = LONGEST_VALUE
        );
        return Err(Halt::Ask(limits));
    }
    let is_unknown = |selector: &&String| !catalogue.all().iter().any(|interface| interface.is_selected_by(selector));
    if let Some(selector) = query.interfaces.iter().chain(&query.except).find(is_unknown) {
        return ask("invalid-interface", selector);
    }
    let is_empty = |period: &Period| period.start() >= period.end() || period.start() > inquiry.voice.now;
    if query.period.iter().chain(&query.previous).any(is_empty) {
        return ask("invalid-period", "");
    }
    match query.intent {
        Intent::Clarification | Intent::Error => ask("invalid-intent", ""),
        Intent::MessageDetail | Intent::Payload if query.message_guids.is_empty() && query.limit != Some(1) => {
            ask("invalid-no-message", "")
        }
        Intent::BusinessKey if query.keys.is_empty() => ask("invalid-no-key", ""),
        Intent::Action if query.action.is_none() => ask("invalid-no-action", ""),
        Intent::InterfaceList | Intent::BusinessKey if query.keys.iter().all(|key| key.value.is_none()) => Ok(()),
        _ if inquiry.interfaces.is_empty() => match query.keys.iter().find_map(|key| key.field.as_ref()) {
            Some(field) => ask("invalid-key", inquiry.voice.key_label(field)),
            None => ask("invalid-no-interface", ""),
        },
        _ => Ok(()),
    }
}
