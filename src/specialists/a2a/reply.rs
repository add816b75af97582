//! Folds an agent's results and stream events, of either version, into one reply.

use base64::prelude::*;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::bad_reply;
use crate::domain::Fault;

#[derive(Debug)]
pub struct Reply {
    pub state: State,
    pub context_id: Option<String>,
    /// The artifacts' text or, where they have none, that of the closing message.
    pub text: String,
    pub data: Vec<Value>,
    pub files: Vec<File>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Working,
    InputRequired,
    Completed,
    Failed,
}

#[derive(Debug)]
pub struct File {
    /// As the other agent wrote it: not safe to use as a path.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Reply {
    /// What can be quoted. A question or an error is no opinion.
    pub fn into_words(self) -> Result<String, Fault> {
        match self.state {
            State::Completed if self.text.trim().is_empty() => Ok(self.data.iter().join(" ")),
            State::Completed => Ok(self.text),
            State::InputRequired => Err(bad_reply("asked a question instead of answering")),
            State::Working | State::Failed => Err(bad_reply("could not finish its task")),
        }
    }
}

#[derive(Deserialize)]
struct Envelope {
    result: Option<Event>,
    error: Option<Value>,
}

/// A task, a message or an update. Their fields do not clash, and 1.0 only wraps them once more.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Event {
    #[serde(rename = "task", alias = "message", alias = "statusUpdate", alias = "artifactUpdate")]
    wrapped: Option<Box<Event>>,
    id: Option<String>,
    task_id: Option<String>,
    context_id: Option<String>,
    status: Option<Status>,
    artifacts: Option<Vec<Content>>,
    artifact: Option<Content>,
    append: Option<bool>,
    parts: Option<Vec<Part>>,
}

#[derive(Deserialize)]
struct Status {
    state: String,
    message: Option<Content>,
}

/// An artifact or a message.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Content {
    artifact_id: Option<String>,
    #[serde(default)]
    parts: Vec<Part>,
}

#[derive(Deserialize)]
struct Part {
    text: Option<String>,
    data: Option<Value>,
    #[serde(alias = "bytes")]
    raw: Option<String>,
    #[serde(alias = "name")]
    filename: Option<String>,
    /// 0.3 nests a file's bytes and name.
    file: Option<Box<Part>>,
}

pub struct Transcript<'a> {
    on_progress: &'a (dyn Fn(&str) + Sync),
    state: State,
    task_id: Option<String>,
    context_id: Option<String>,
    message: Vec<Part>,
    artifacts: Vec<Content>,
}

impl<'a> Transcript<'a> {
    pub fn new(on_progress: &'a (dyn Fn(&str) + Sync)) -> Self {
        Self { on_progress, state: State::Working, task_id: None, context_id: None, message: vec![], artifacts: vec![] }
    }

    pub fn has_ended(&self) -> bool {
        self.state != State::Working
    }

    pub fn task_id(&self) -> Option<&str> {
        self.task_id.as_deref()
    }

    /// Takes one JSON-RPC response.
    pub fn add(&mut self, json: &[u8]) -> Result<(), Fault> {
        let mut event = match serde_json::from_slice(json) {
            Ok(Envelope { result: Some(event), .. }) => event,
            Ok(Envelope { error: Some(error), .. }) => {
                let code = error["code"].as_i64().unwrap_or_default();
                return Err(bad_reply(&format!("answered with the JSON-RPC error {code}")));
            }
            _ => return Err(bad_reply("sent a reply that is not A2A")),
        };
        let event = event.wrapped.take().map_or(event, |wrapped| *wrapped);
        self.task_id = event.task_id.or(event.id).or(self.task_id.take());
        self.context_id = event.context_id.or(self.context_id.take());
        if let Some(artifacts) = event.artifacts {
            self.artifacts = artifacts;
        }
        if let Some(artifact) = event.artifact {
            self.add_artifact(artifact, event.append == Some(true));
        }
        if let Some(status) = event.status {
            self.set_status(state(&status.state), status.message.map(|it| it.parts).unwrap_or_default());
        } else if let Some(parts) = event.parts {
            self.set_status(State::Completed, parts);
        }
        Ok(())
    }

    fn set_status(&mut self, state: State, message: Vec<Part>) {
        let words = text_of(&message);
        if state == State::Working && !words.is_empty() && words != text_of(&self.message) {
            (self.on_progress)(&words);
        }
        (self.state, self.message) = (state, message);
    }

    fn add_artifact(&mut self, new: Content, append: bool) {
        match self.artifacts.iter_mut().rfind(|known| known.artifact_id == new.artifact_id) {
            Some(known) if append => known.parts.extend(new.parts),
            Some(known) => *known = new,
            None => self.artifacts.push(new),
        }
    }

    pub fn into_reply(self) -> Reply {
        let mut contents: Vec<Vec<Part>> = self.artifacts.into_iter().map(|artifact| artifact.parts).collect();
        if contents.iter().flatten().all(|part| part.text.is_none()) {
            contents.push(self.message);
        }
        Reply {
            state: self.state,
            context_id: self.context_id,
            text: contents.iter().map(|parts| text_of(parts)).filter(|text| !text.is_empty()).join("\n"),
            files: contents.iter().flatten().filter_map(file_of).collect(),
            data: contents.into_iter().flatten().filter_map(|part| part.data).collect(),
        }
    }
}

/// 0.3 writes `input-required`, and 1.0 `TASK_STATE_INPUT_REQUIRED`.
fn state(name: &str) -> State {
    match name.trim_start_matches("TASK_STATE_").to_ascii_lowercase().replace('_', "-").as_str() {
        "submitted" | "working" => State::Working,
        "input-required" => State::InputRequired,
        "completed" => State::Completed,
        _ => State::Failed,
    }
}

/// Nothing goes between the parts, as streamed text is cut anywhere, also inside a word.
fn text_of(parts: &[Part]) -> String {
    parts.iter().filter_map(|part| part.text.as_deref()).collect()
}

/// A file that is given by its address is not fetched.
fn file_of(part: &Part) -> Option<File> {
    let part = part.file.as_deref().unwrap_or(part);
    let bytes = BASE64_STANDARD.decode(part.raw.as_ref()?).ok()?;
    Some(File { name: part.filename.clone().unwrap_or_default(), bytes })
}
