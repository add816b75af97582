//! The parts that findings of every kind share.

use itertools::Itertools;

use crate::{
    agent::inquiry::Inquiry,
    analyse::causes::{Group, most_frequent},
    domain::{Cause, FindingEvidence, Interface, LocalTime, Message, readable},
    render::{self, Voice},
    say,
};

pub const MOST_GUIDS: usize = 20;
const KEY_FIELDS_NAMED: usize = 3;
const VALUES_NAMED: usize = 3;

pub async fn cause(inquiry: &Inquiry<'_>, group: &Group<'_>) -> Cause {
    let advice = inquiry.advise(std::slice::from_ref(group)).await.remove(0);
    group.summarise(advice, inquiry.voice.catalogue, inquiry.voice.zone)
}

/// "INVOIC_IN (Supplier invoices)".
pub fn name(voice: &Voice, interface: &Interface) -> String {
    let label = voice.interface(&interface.key);
    interface.description.as_ref().map_or_else(|| label.to_owned(), |about| format!("{label} ({about})"))
}

pub fn with_owner(voice: &Voice, step: String, interface: &Interface) -> String {
    let owner = interface.owner.iter().map(|owner| say!(voice.language, "owners", names = owner.as_str()));
    [step].into_iter().chain(owner).join(" ")
}

pub fn error_and_fix(voice: &Voice, cause: &Cause) -> String {
    format!("{}. {}", render::headline(&cause.advice), render::fix(voice, &cause.advice))
}

pub fn fix_and_restart(voice: &Voice, cause: &Cause) -> String {
    let owners =
        (!cause.owners.is_empty()).then(|| say!(voice.language, "owners", names = voice.names(&cause.owners, 3)));
    [render::fix(voice, &cause.advice), voice.restart(cause.advice.restart_safe)].into_iter().chain(owners).join(" ")
}

pub fn evidence(voice: &Voice, messages: &[&Message], cause: Option<&Cause>) -> FindingEvidence {
    let interfaces = most_frequent(messages.iter().map(|message| &message.interface.key), |key| *key);
    FindingEvidence {
        count: messages.len() as u64,
        since: messages.iter().map(|message| message.time).min().map(|time| LocalTime::new(time, voice.zone)),
        interfaces: interfaces.into_iter().map(|(key, _)| key.clone()).collect(),
        cause: cause.map(|cause| cause.advice.code()).filter(|code| !code.class.is_empty()),
        affected: affected(voice, messages),
        ..FindingEvidence::default()
    }
}

/// The business objects behind the messages: "Company Code 1000, 2000".
fn affected(voice: &Voice, messages: &[&Message]) -> Vec<String> {
    let keys = || messages.iter().flat_map(|message| &message.keys).filter(|(_, value)| !value.trim().is_empty());
    let fields = most_frequent(keys().map(|(field, _)| field), |field| *field).into_iter().take(KEY_FIELDS_NAMED);
    let describe = |(field, _): (&std::sync::Arc<str>, _)| {
        let values = most_frequent(keys().filter(|(own, _)| own == field).map(|(_, value)| &**value), |value| *value);
        let shown = values.iter().map(|(value, _)| readable(value));
        format!("{} {}", voice.key_label(field), voice.names(shown, VALUES_NAMED))
    };
    fields.map(describe).collect()
}
