//! The answer object that every door hands out.

use serde::Serialize;

use super::{ActionState, Data, Gaps, Intent, Language, LocalTime};

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    /// Markdown that stands alone.
    pub message: String,
    pub intent: Intent,
    pub data: Data,
    pub scope: Scope,
    /// False whenever something could not be read. The message then says what.
    pub complete: bool,
    /// What could not be read, as plain sentences.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<String>,
    /// The same, for code that must tell one gap from another.
    #[serde(skip)]
    pub unread: Gaps,
    pub as_of: LocalTime,
    /// Next questions, as plain text.
    pub suggestions: Vec<String>,
    pub language: Language,
    /// The answer comes from the built-in sample.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sample: bool,
    /// The query's `offset` for the next page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<usize>,
    /// Doors deliver the file in their own way.
    #[serde(skip)]
    pub attachment: Option<Attachment>,
}

impl Answer {
    /// Whether the agent has asked something: A2A's `input-required`.
    pub fn awaits_reply(&self) -> bool {
        self.intent == Intent::Clarification
            || matches!(&self.data, Data::Action(action) if action.state == ActionState::Proposed)
    }
}

/// The period and filters that an answer took.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Scope {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<LocalTime>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<LocalTime>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub interfaces: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Attachment {
    pub name: String,
    pub media_type: &'static str,
    pub bytes: bytes::Bytes,
}
