//! What is sent to a channel, as plain text. This is also the body of a plain webhook.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::domain::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Started,
    Grew,
    Ended,
    Blind,
    Seeing,
    Briefing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Notice {
    /// The same in each attempt to deliver it.
    pub id: String,
    pub event: Event,
    pub time: Timestamp,
    pub language: Language,
    pub title: String,
    pub lines: Vec<Line>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub incident: Option<IncidentFacts>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    pub heading: bool,
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self { text, heading: false }
    }
}

/// For a receiver that opens and closes tickets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IncidentFacts {
    /// The same from its start to its end.
    pub id: String,
    /// Such as F5/201. Empty for messages without an error code.
    pub cause: String,
    pub interfaces: Vec<String>,
    /// At its end, the messages that are still to be handled, if they could be counted.
    pub count: Option<u64>,
}
