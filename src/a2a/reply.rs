//! From the agent's answer to the end of a task's turn.

use std::sync::Arc;

use base64::{Engine as _, prelude::BASE64_STANDARD};
use jiff::Timestamp;

use crate::{
    domain::{Answer, Data, Intent, Language, LocalTime, Scope},
    store::tasks::{File, Reply, State, Task},
};

/// Room for a usual answer, so that it is written without growing.
const USUAL_BYTES: usize = 16 << 10;

pub struct Ending {
    state: State,
    reply: Arc<Reply>,
}

impl Ending {
    pub fn of(answer: &Answer) -> Self {
        let state = match answer.intent {
            _ if answer.awaits_reply() => State::InputRequired,
            Intent::Error => State::Failed,
            _ => State::Completed,
        };
        Self { state, reply: Arc::new(serialise(answer)) }
    }

    /// An end without an answer takes an answer's shape all the same, so that callers read one place.
    pub fn notice(state: State, message: String, language: Language, as_of: LocalTime) -> Self {
        let answer = Answer {
            message,
            intent: Intent::Error,
            data: Data::None {},
            scope: Scope::default(),
            complete: false,
            gaps: Vec::new(),
            unread: Default::default(),
            as_of,
            suggestions: Vec::new(),
            language,
            sample: false,
            next_offset: None,
            attachment: None,
        };
        Self { state, reply: Arc::new(serialise(&answer)) }
    }

    pub fn apply(&self, task: &mut Task) {
        task.state = self.state;
        task.updated = after(task.updated);
        task.progress = None;
        task.reply = Some(self.reply.clone());
    }
}

/// Now, in whole microseconds, but later than the last status even if this instance's clock is behind.
pub fn after(last: Timestamp) -> Timestamp {
    let microsecond = Timestamp::now().as_microsecond().max(last.as_microsecond() + 1);
    Timestamp::from_microsecond(microsecond).unwrap_or(last)
}

/// The Markdown goes out three times. It is escaped once, as the answer's first field, and copied from there.
fn serialise(answer: &Answer) -> Reply {
    let mut json = Vec::with_capacity(USUAL_BYTES);
    serde_json::to_writer(&mut json, answer).expect("an answer has only strings as keys");
    // Within a string every quote is escaped, so this can only be the next field's name.
    let end = memchr::memmem::find(&json, br#","intent":"#).expect("`intent` follows `message`");
    Reply {
        json: str::from_utf8(&json).expect("JSON is UTF-8").into(),
        markdown: r#"{"message":"#.len()..end,
        proposal_id: match &answer.data {
            Data::Action(report) if answer.awaits_reply() => report.proposal_id.clone(),
            _ => None,
        },
        file: answer.attachment.as_ref().map(|file| File {
            name: file.name.clone(),
            media_type: file.media_type.to_owned(),
            base64: BASE64_STANDARD.encode(&file.bytes),
        }),
    }
}

/// The Markdown as a JSON string.
pub fn markdown(reply: &Reply) -> &str {
    &reply.json[reply.markdown.clone()]
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_markdown_is_found_whatever_it_holds(message in r#"(,"intent":|["\\,\n\x00ä]|.){0,12}"#) {
            let as_of = LocalTime::new(Timestamp::UNIX_EPOCH, &jiff::tz::TimeZone::UTC);
            let ending = Ending::notice(State::Failed, message.clone(), Language::En, as_of);
            prop_assert_eq!(serde_json::from_str::<String>(markdown(&ending.reply)).unwrap(), message);
        }
    }
}
