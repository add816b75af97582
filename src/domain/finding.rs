//! What an investigation finds, and how it got there.

use std::sync::Arc;

use serde::Serialize;

use super::{Code, InterfaceKey, LocalTime};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FindingKind {
    Upstream,
    Stuck,
    Silent,
    Surge,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub kind: FindingKind,
    pub subject: String,
    /// Plain text, like `next_step`.
    pub summary: String,
    pub next_step: String,
    pub evidence: FindingEvidence,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub opinions: Vec<Opinion>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FindingEvidence {
    /// The messages affected; for a silent interface, those that are missing.
    pub count: u64,
    /// How many the interface's own history would let one expect.
    pub usual: Option<f64>,
    pub since: Option<LocalTime>,
    pub interfaces: Vec<InterfaceKey>,
    pub cause: Option<Code>,
    /// The messages to start with: the roots, the blocker or a sample.
    pub message_guids: Vec<Arc<str>>,
    /// The business objects affected, such as "Vendor: 100231, 100232".
    pub affected: Vec<String>,
}

/// An outside specialist's words, which are only ever quoted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Opinion {
    pub specialist: String,
    pub text: String,
}

/// One step of an investigation.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub analyser: String,
    pub why: String,
    pub outcome: String,
    /// False where the step could not look.
    pub complete: bool,
}
