//! Tasks, events and errors as each version spells them.

use std::fmt::{self, Display};

use a2a::errordetails::{ERROR_INFO_TYPE, PROTOCOL_DOMAIN};
use serde_json::json;

use super::{Json, request::page_token, state_in_v1};
use crate::{
    a2a::{error::Error, operation::Outcome, reply::markdown},
    store::tasks::{File, Part, Reply, Said, Task, Version, Webhook},
};

/// A task has one artifact. A later turn replaces it.
const ARTIFACT_ID: &str = "answer";

/// The same whenever and wherever the status is shown.
pub fn status_message_id(task: &Task) -> impl Display {
    fmt::from_fn(|out| write!(out, "{}-{}", task.id, task.updated.as_microsecond()))
}

impl Json {
    pub fn outcome(&mut self, outcome: &Outcome) -> &mut Self {
        match outcome {
            Outcome::Sent { task, history } => self.sent_task(task, *history),
            Outcome::Task { task, history } => self.task(task, *history, true),
            Outcome::Page { page, size, history, artifacts } => self.object(|json| {
                let next = page.tasks.last().filter(|_| page.has_more).map(|last| page_token(&last.place()));
                json.key("tasks")
                    .array(|json| json.each(&page.tasks, |json, task| json.task(task, *history, *artifacts)));
                json.field("nextPageToken", next.unwrap_or_default())
                    .field("pageSize", size)
                    .field("totalSize", page.total)
            }),
            Outcome::Webhook { task_id, webhook } => self.webhook(task_id, webhook),
            Outcome::Webhooks(task) if self.is_old() => self.webhooks(task),
            Outcome::Webhooks(task) => {
                self.object(|json| json.key("configs").webhooks(task).field("nextPageToken", ""))
            }
            Outcome::Deleted => self.raw(self.spelt("null", "{}")),
        }
    }

    /// A task as a send, a stream or a webhook gives it. Its sender knows the history, and gets it only by asking.
    pub fn sent_task(&mut self, task: &Task, history: Option<u32>) -> &mut Self {
        self.one_of("task", |json| json.task(task, history.or(Some(0)), true))
    }

    pub fn task(&mut self, task: &Task, history: Option<u32>, with_artifacts: bool) -> &mut Self {
        if let Some(reply) = task.reply.as_ref().filter(|_| with_artifacts) {
            self.reserve(reply.json.len() + 2 * reply.markdown.len() + 1024);
        }
        let history = &task.history[history.map_or(0, |most| task.history.len().saturating_sub(most as usize))..];
        self.tagged("task", |json| {
            json.field("id", &task.id).field("contextId", &task.context_id).key("status").status(task);
            json.only_if(with_artifacts, |json| {
                json.each(&task.reply, |json, reply| json.key("artifacts").array(|json| json.artifact(reply)))
            });
            json.only_if(!history.is_empty(), |json| {
                json.key("history").array(|json| json.each(history, |json, said| json.said(task, said)))
            })
        })
    }

    pub fn status_update(&mut self, task: &Task) -> &mut Self {
        self.event(task, "status-update", "statusUpdate", |json| {
            json.key("status").status(task);
            json.only_if(json.is_old(), |json| json.field("final", task.reply.is_some()))
        })
    }

    pub fn artifact_update(&mut self, task: &Task, reply: &Reply) -> &mut Self {
        self.event(task, "artifact-update", "artifactUpdate", |json| {
            json.key("artifact").artifact(reply).field("lastChunk", true)
        })
    }

    pub fn rpc_error(&mut self, error: &Error) -> &mut Self {
        self.object(|json| {
            json.field("code", error.code()).shown("message", error);
            json.only_if(!json.is_old(), |json| json.key("data").details(error))
        })
    }

    pub fn rest_error(&mut self, error: &Error) -> &mut Self {
        let (status, name) = error.status();
        self.object(|json| {
            json.field("code", status.as_u16())
                .field("status", name)
                .shown("message", error)
                .key("details")
                .details(error)
        })
    }

    fn details(&mut self, error: &Error) -> &mut Self {
        self.value(
            json!([{"@type": ERROR_INFO_TYPE, "reason": a2a::error_reason(error.code()), "domain": PROTOCOL_DOMAIN}]),
        )
    }

    fn status(&mut self, task: &Task) -> &mut Self {
        self.object(|json| {
            json.field("state", json.spelt(task.state.name(), state_in_v1(task.state)));
            json.shown("timestamp", format_args!("{:.6}", task.updated));
            let id = status_message_id(task);
            match (&task.reply, &task.progress) {
                (Some(reply), _) => json
                    .key("message")
                    .message(task, id, true, |json| json.key("parts").array(|json| json.markdown_part(reply))),
                (None, Some(note)) => json.key("message").message(task, id, true, |json| {
                    json.key("parts").array(|json| json.tagged("text", |json| json.field("text", &note.text)));
                    json.optional("metadata", note.position.map(|(done, total)| json!({"done": done, "total": total})))
                }),
                (None, None) => json,
            }
        })
    }

    fn said(&mut self, task: &Task, said: &Said) -> &mut Self {
        self.message(task, &said.message_id, said.by_agent, |json| {
            json.key("parts").array(|json| {
                json.each(&said.parts, |json, part| match part {
                    Part::Text(text) => json.tagged("text", |json| json.field("text", text)),
                    Part::Data(data) => json.data_part(data),
                })
            })
        })
    }

    fn message(
        &mut self,
        task: &Task,
        id: impl Display,
        by_agent: bool,
        rest: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let role = if by_agent { self.spelt("agent", "ROLE_AGENT") } else { self.spelt("user", "ROLE_USER") };
        self.tagged("message", |json| {
            rest(
                json.shown("messageId", id)
                    .field("role", role)
                    .field("taskId", &task.id)
                    .field("contextId", &task.context_id),
            )
        })
    }

    fn artifact(&mut self, reply: &Reply) -> &mut Self {
        self.object(|json| {
            json.field("artifactId", ARTIFACT_ID).key("parts");
            json.array(|json| json.markdown_part(reply).data_part(&reply.json).each(&reply.file, Self::file_part))
        })
    }

    fn markdown_part(&mut self, reply: &Reply) -> &mut Self {
        self.tagged("text", |json| {
            json.key("text").raw(markdown(reply));
            json.only_if(!json.is_old(), |json| json.field("mediaType", "text/markdown"))
        })
    }

    fn data_part(&mut self, data: &str) -> &mut Self {
        self.tagged("data", |json| json.key("data").raw(data))
    }

    fn file_part(&mut self, file: &File) -> &mut Self {
        let [name, media_type, bytes] = self.spelt(["name", "mimeType", "bytes"], ["filename", "mediaType", "raw"]);
        self.tagged("file", |json| {
            json.nested_if_old("file", |json| {
                json.field(name, &file.name).field(media_type, &file.media_type).key(bytes).plain_string(&file.base64)
            })
        })
    }

    fn webhooks(&mut self, task: &Task) -> &mut Self {
        self.array(|json| json.each(&task.webhooks, |json, webhook| json.webhook(&task.id, webhook)))
    }

    fn webhook(&mut self, task_id: &str, webhook: &Webhook) -> &mut Self {
        self.object(|json| {
            json.field("taskId", task_id).nested_if_old("pushNotificationConfig", |json| {
                json.field("id", &webhook.id).field("url", &webhook.url).optional("token", webhook.token.as_ref());
                json.each(&webhook.scheme, |json, scheme| {
                    json.key("authentication").object(|json| {
                        json.optional("credentials", webhook.credentials.as_ref());
                        if json.is_old() { json.field("schemes", [scheme]) } else { json.field("scheme", scheme) }
                    })
                })
            })
        })
    }

    fn event(
        &mut self,
        task: &Task,
        kind: &str,
        name: &'static str,
        rest: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        self.one_of(name, |json| {
            json.tagged(kind, |json| rest(json.field("taskId", &task.id).field("contextId", &task.context_id)))
        })
    }

    /// 0.3 tells objects apart by their `kind`.
    fn tagged(&mut self, kind: &str, members: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.object(|json| members(json.only_if(json.is_old(), |json| json.field("kind", kind))))
    }

    /// 1.0 tells them apart by the member that they stand in.
    fn one_of(&mut self, name: &'static str, value: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        if self.is_old() { value(self) } else { self.object(|json| value(json.key(name))) }
    }

    fn nested_if_old(&mut self, name: &'static str, members: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        if self.is_old() { self.key(name).object(members) } else { members(self) }
    }

    fn spelt<T>(&self, old: T, new: T) -> T {
        if self.is_old() { old } else { new }
    }

    fn is_old(&self) -> bool {
        self.version == Version::V0_3
    }
}
