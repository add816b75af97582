//! A caller's message, and what it asks: words, a typed query or a decision.

use std::sync::Arc;

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::request::{WebhookParams, id, params, required_id};
use crate::{
    a2a::{engine::Order, error::Error},
    agent::Input,
    domain::{Caller, Intent, Query},
    store::tasks::{Part, Said, Version, Webhook},
};

const MOST_PARTS: usize = 64;

#[derive(Deserialize)]
pub struct Send {
    message: Message,
    configuration: Option<Configuration>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    #[serde(alias = "message_id")]
    message_id: Option<String>,
    #[serde(alias = "context_id")]
    context_id: Option<String>,
    #[serde(alias = "task_id")]
    task_id: Option<String>,
    role: Role,
    parts: Vec<SentPart>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Role {
    #[serde(alias = "ROLE_USER")]
    User,
    #[serde(alias = "ROLE_AGENT")]
    Agent,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SentPart {
    /// `type` is its name before 0.2.
    #[serde(alias = "type")]
    kind: Option<Kind>,
    text: Option<String>,
    data: Option<Value>,
    #[serde(alias = "raw", alias = "url")]
    file: Option<IgnoredAny>,
    #[serde(alias = "media_type")]
    media_type: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Text,
    Data,
    File,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Configuration {
    blocking: Option<bool>,
    #[serde(alias = "return_immediately")]
    return_immediately: Option<bool>,
    #[serde(alias = "history_length")]
    history_length: Option<u32>,
    #[serde(alias = "taskPushNotificationConfig", alias = "task_push_notification_config")]
    push_notification_config: Option<Box<WebhookParams>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Decided {
    decision: Decision,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Decision {
    proposal_id: String,
    approved: bool,
}

impl Send {
    /// 0.3 names no default. Joule needs a finished task, and 1.0 waits too.
    pub fn waits(&self, version: Version) -> bool {
        self.configuration.as_ref().is_none_or(|configuration| match version {
            Version::V0_3 => configuration.blocking != Some(false),
            Version::V1_0 => configuration.return_immediately != Some(true),
        })
    }

    pub fn history_length(&self) -> Option<u32> {
        self.configuration.as_ref()?.history_length
    }

    pub fn context_id(&self) -> Result<Option<String>, Error> {
        Ok(id("contextId", &self.message.context_id)?.map(str::to_owned))
    }

    pub fn task_id(&self) -> Result<Option<String>, Error> {
        Ok(id("taskId", &self.message.task_id)?.map(str::to_owned))
    }

    /// A folded scalar in a Joule function adds a newline to the id that it stores.
    pub fn trim_ids(&mut self) {
        for id in [&mut self.message.context_id, &mut self.message.task_id].into_iter().flatten() {
            id.truncate(id.trim_end().len());
        }
    }

    pub fn take_webhook(&mut self, version: Version) -> Result<Option<Webhook>, Error> {
        let params =
            self.configuration.as_mut().and_then(|configuration| configuration.push_notification_config.take());
        params.map(|params| params.into_webhook(version)).transpose()
    }

    /// The order for a new task without a webhook.
    pub fn into_order(self, caller: Arc<Caller>) -> Result<Order, Error> {
        let (context_id, message) = (self.context_id()?, self.message);
        let message_id = required_id("messageId", &message.message_id)?.to_owned();
        if message.role == Role::Agent {
            return Err(Error::params("a caller's message has the role of the user"));
        }
        if !(1..=MOST_PARTS).contains(&message.parts.len()) {
            return Err(Error::params(format!("a message has from 1 to {MOST_PARTS} parts")));
        }
        let parts: Vec<_> = message.parts.into_iter().map(SentPart::check).collect::<Result<_, _>>()?;
        let input = input(&parts)?;
        let said = Arc::new(Said { message_id, by_agent: false, parts });
        Ok(Order { caller, context_id, task: None, input, said, webhook: None })
    }
}

impl SentPart {
    fn check(self) -> Result<Part, Error> {
        let is_readable =
            |media_type: &str| media_type.is_empty() || media_type.starts_with("text/") || media_type.contains("json");
        if self.file.is_some() || !self.media_type.as_deref().is_none_or(is_readable) {
            return Err(Error::ContentType("the agent takes text and data parts, and no files"));
        }
        match (self.kind, self.text, self.data) {
            (None | Some(Kind::Text), Some(text), None) => Ok(Part::Text(text)),
            (None | Some(Kind::Data), None, Some(mut data @ Value::Object(_))) => {
                restore_integers(&mut data);
                Ok(Part::Data(data.to_string()))
            }
            _ => Err(Error::params("each part holds either `text` or an object as `data`, as its kind says")),
        }
    }
}

/// Protobuf's `Struct` has only floats, so the official clients send 5 as 5.0.
fn restore_integers(value: &mut Value) {
    match value {
        Value::Object(members) => members.values_mut().for_each(restore_integers),
        Value::Array(elements) => elements.iter_mut().for_each(restore_integers),
        Value::Number(number) => {
            if let Some(float) = number.as_f64().filter(|float| number.is_f64() && f64::from(*float as i32) == *float) {
                *value = (float as i32).into();
            }
        }
        _ => {}
    }
}

/// A data part is the question, and text beside it only its caption. So no text can ride on a decision.
fn input(parts: &[Part]) -> Result<Input, Error> {
    let (mut texts, mut objects) = (Vec::new(), Vec::new());
    for part in parts {
        match part {
            Part::Text(text) => texts.push(text.as_str()),
            Part::Data(json) if json == "{}" => {}
            Part::Data(json) => objects.push(json.as_str()),
        }
    }
    match objects[..] {
        [] if texts.is_empty() => Err(Error::params("the data part is empty; name at least an `intent`")),
        [] => Ok(Input::Words(texts.join("\n"))),
        [json] if json.starts_with(r#"{"decision":"#) => {
            let Decided { decision: Decision { proposal_id, approved } } = params(json)?;
            Ok(Input::Decision { proposal_id, approved })
        }
        [json] => query(json).map(Input::Query),
        _ => Err(Error::params("a message has at most one data part")),
    }
}

fn query(json: &str) -> Result<Box<Query>, Error> {
    let not_a_query = |cause: &str| Error::params(format!("the data part does not fit /schemas/query.json: {cause}"));
    match params::<Box<Query>>(json) {
        Ok(query) if matches!(query.intent, Intent::Clarification | Intent::OutOfScope | Intent::Error) => {
            Err(not_a_query("intent: that is an answer's, and cannot be asked for"))
        }
        Err(Error::InvalidParams(cause)) => Err(not_a_query(&cause)),
        read => read,
    }
}
