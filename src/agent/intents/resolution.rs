//! How to fix a message, a cause or an error code.

use std::sync::Arc;

use itertools::Itertools;

use super::message::named;
use crate::{
    advice,
    agent::inquiry::{Halt, Inquiry},
    domain::{Advice, Code, Interface, LogLine, Resolution, ResolvedMessage, Statuses},
    say,
};

/// A word such as "lock" names many errors. Where none of them occurred, the likeliest few are explained.
const MOST_UNSEEN: usize = 5;

pub async fn resolution(inquiry: &mut Inquiry<'_>) -> Result<Resolution, Halt> {
    if inquiry.query.message_guids.is_empty() { of_causes(inquiry).await } else { of_message(inquiry).await }
}

async fn of_message(inquiry: &mut Inquiry<'_>) -> Result<Resolution, Halt> {
    let message = named(inquiry).await?;
    let needs_fixing = Statuses::OPEN.with(Statuses::only(crate::domain::Status::Warning)).contains(message.status);
    let log = if needs_fixing { inquiry.reader.log(&message).await } else { Some(Vec::new()) };
    let lines = log
        .iter()
        .flat_map(|log| advice::problems(message.status, log).cloned().chain(advice::cause_of(&message, log)));
    let lines = lines.filter(|_| needs_fixing).unique_by(|line| (line.code.clone(), line.text.clone()));
    let errors =
        inquiry.fill_in_undocumented(lines.map(|line| advise(inquiry, line, Some(&message.interface))).collect()).await;
    let summary = match errors.first() {
        Some(first) if first.root_cause.is_empty() => first.message_text.clone(),
        Some(first) => first.root_cause.clone(),
        None if log.is_none() => say!(inquiry.query.language, "resolution-unread"),
        None if needs_fixing => say!(inquiry.query.language, "detail-empty-log", status = message.status.letter()),
        None => say!(inquiry.query.language, "resolution-not-needed", status = inquiry.voice.status(message.status)),
    };
    let resolved = ResolvedMessage {
        message_guid: message.guid.clone(),
        interface: message.interface.key.clone(),
        error_count: errors.len(),
        summary,
    };
    Ok(Resolution {
        errors,
        undiagnosed: 0,
        message: Some(resolved),
        owners: message.interface.owner.iter().cloned().collect(),
    })
}

/// Advice is filled with the values of the messages in scope. Where none has the cause, it stays general.
async fn of_causes(inquiry: &mut Inquiry<'_>) -> Result<Resolution, Halt> {
    let query = inquiry.query;
    let statuses = query.statuses.unwrap_or(if query.causes.is_empty() { Statuses::FAILED } else { Statuses::OPEN });
    let diagnosed = match inquiry.diagnosed(inquiry.period, statuses).await {
        Err(_) if !query.causes.is_empty() => Vec::new(),
        diagnosed => diagnosed?,
    };
    if diagnosed.is_empty() && !query.causes.is_empty() {
        inquiry.has_period = false;
        let only = inquiry.interfaces.iter().exactly_one().ok().map(|interface| &**interface);
        let general = |code: &Code| {
            advise(inquiry, Arc::new(LogLine { code: code.clone(), has_long_text: true, ..LogLine::default() }), only)
        };
        let errors = inquiry.fill_in_undocumented(query.causes.iter().take(MOST_UNSEEN).map(general).collect()).await;
        return Ok(Resolution { errors, undiagnosed: 0, message: None, owners: Vec::new() });
    }
    let owners = diagnosed.iter().filter_map(|each| each.message.interface.owner.as_ref()).unique().cloned().collect();
    let undiagnosed = diagnosed.iter().filter(|each| each.cause.is_none()).count();
    Ok(Resolution { errors: inquiry.advise(&inquiry.groups(&diagnosed)).await, undiagnosed, message: None, owners })
}

fn advise(inquiry: &Inquiry, line: Arc<LogLine>, interface: Option<&Interface>) -> (Arc<LogLine>, Advice) {
    let advice = inquiry.agent.advisor.advise(&line, interface, inquiry.query.language);
    (line, advice)
}
