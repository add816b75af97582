//! What to do about an error.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Code;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RestartSafe {
    /// The cause passes by itself.
    Yes,
    AfterFix,
    /// A restart could post or pay twice.
    CheckFirst,
    No,
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Category {
    Period,
    Configuration,
    MasterData,
    Mapping,
    Payload,
    Authorisation,
    Duplicate,
    Lock,
    Sequence,
    Connectivity,
    Dump,
    /// Only introduces the lines after it, so it is never a cause.
    Header,
    Info,
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    pub msg_id: Arc<str>,
    pub msg_no: Arc<str>,
    pub message_text: String,
    pub category: Category,
    pub root_cause: String,
    pub resolution_steps: Vec<String>,
    pub transactions: Vec<String>,
    pub grounded: bool,
    pub source_text: String,
    pub restart_safe: RestartSafe,
    /// A language model's guess for an undocumented error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_suggestion: Option<String>,
}

impl Advice {
    pub fn code(&self) -> Code {
        Code { class: self.msg_id.clone(), number: self.msg_no.clone() }
    }
}
