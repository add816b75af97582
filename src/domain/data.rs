//! The `data` of an answer, one shape for each intent.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{
    Action, Advice, Code, Finding, InterfaceKey, LocalTime, MessageId, PayloadField, Receipt, RestartSafe, Status,
    Step, Tally, WatchRow,
};

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Data {
    Diagnosis(Diagnosis),
    /// Also a business key's messages.
    Worklist(Worklist),
    Statistics(Statistics),
    Analysis(Analysis),
    Comparison(Comparison),
    MessageDetail(MessageDetail),
    Payload(Payload),
    Resolution(Resolution),
    /// Also the interfaces that carry a business key.
    InterfaceList(InterfaceList),
    Investigation(Investigation),
    Action(ActionReport),
    Watches {
        watches: Vec<WatchRow>,
        /// What to add to the file of watches, where there is no database.
        #[serde(rename = "fileLines", skip_serializing_if = "Vec::is_empty")]
        file_lines: Vec<String>,
    },
    Clarification {
        choices: Vec<String>,
    },
    None {},
}

#[derive(Clone, Debug, Serialize)]
pub struct Diagnosis {
    /// Those with failures, most first.
    pub interfaces: Vec<FailedInterface>,
    #[serde(flatten)]
    pub failures: Failures,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Failures {
    pub failed: u64,
    /// Most first.
    pub causes: Vec<Cause>,
    /// Failed messages whose log was not read, or names no cause.
    pub undiagnosed: u64,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FailedInterface {
    #[serde(flatten)]
    pub interface: InterfaceKey,
    pub failed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// Only the hours with failures, and only where the query asks for them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_hour: Vec<HourCount>,
}

#[derive(Clone, Debug, Serialize)]
pub struct HourCount {
    pub hour: LocalTime,
    pub failed: u64,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cause {
    #[serde(flatten)]
    pub advice: Advice,
    pub count: u64,
    /// Most first, each as a selector.
    pub interfaces: Vec<String>,
    /// The distinct values of the message's variables, most frequent first, at most 20.
    pub values: Vec<String>,
    pub first_seen: LocalTime,
    pub last_seen: LocalTime,
    pub sample_guid: Arc<str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub owners: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Worklist {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<KeyMode>,
    pub count: u64,
    pub messages: Vec<MessageRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum KeyMode {
    Messages,
    Interfaces,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MessageRow {
    #[serde(flatten)]
    pub id: MessageId,
    pub status: Status,
    pub process_date: LocalTime,
    /// The text of its cause, or empty.
    pub log_message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Code>,
    #[serde(serialize_with = "as_object")]
    pub keys: Box<[(Arc<str>, Arc<str>)]>,
}

fn as_object<S: Serializer>(pairs: &[(Arc<str>, Arc<str>)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Statistics {
    pub interface_count: usize,
    /// Worst first.
    pub interfaces: Vec<InterfaceStatistics>,
}

#[derive(Clone, Debug, Serialize)]
pub struct InterfaceStatistics {
    #[serde(flatten)]
    pub interface: InterfaceKey,
    #[serde(flatten)]
    pub tally: Tally,
    pub health: Health,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Health {
    /// At least one message in ten failed.
    Critical,
    /// Some messages failed, or wait in process.
    Degraded,
    /// It has never shown a message, so SAP may be hiding it.
    Unknown,
    /// No message in the period.
    Idle,
    Healthy,
}

#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    #[serde(flatten)]
    pub statistics: Statistics,
    #[serde(flatten)]
    pub failures: Failures,
}

#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub current: PeriodTotals,
    pub previous: PeriodTotals,
    /// Those whose failures differ, by the size of the change.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PeriodTotals {
    pub from: LocalTime,
    pub to: LocalTime,
    pub total: u64,
    pub failed: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    #[serde(flatten)]
    pub interface: InterfaceKey,
    pub current: u64,
    pub previous: u64,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MessageDetail {
    #[serde(flatten)]
    pub message: MessageRow,
    pub interface: InterfaceKey,
    pub log_count: usize,
    pub log_entries: Vec<LogEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LogEntry {
    pub msg_type: char,
    pub msg_id: Arc<str>,
    pub msg_no: Arc<str>,
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    #[serde(flatten)]
    pub id: MessageId,
    pub fields: Vec<PayloadField>,
    /// The service shows no payloads, so these are the key fields.
    pub key_fields_only: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Resolution {
    pub errors: Vec<Advice>,
    /// The messages in scope whose cause is not known.
    pub undiagnosed: usize,
    #[serde(flatten)]
    pub message: Option<ResolvedMessage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub owners: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ResolvedMessage {
    pub message_guid: Arc<str>,
    pub interface: InterfaceKey,
    pub error_count: usize,
    pub summary: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct InterfaceList {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<KeyMode>,
    pub count: usize,
    pub interfaces: Vec<InterfaceRow>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InterfaceRow {
    #[serde(flatten)]
    pub interface: InterfaceKey,
    pub about: String,
    pub area: String,
    /// The labels of its key fields.
    pub search_by: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Investigation {
    /// Most urgent first.
    pub findings: Vec<Finding>,
    pub steps: Vec<Step>,
    /// The failed messages that are in no finding.
    pub usual_failures: u64,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ActionReport {
    pub action: Action,
    pub state: ActionState,
    /// Names the proposal to a door that approves by id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposal_id: Option<String>,
    pub messages: Vec<ActionRow>,
    pub excluded: Vec<Exclusion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ActionState {
    Proposed,
    Done,
    Declined,
    Refused,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ActionRow {
    #[serde(flatten)]
    pub id: MessageId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log_message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restart_safe: Option<RestartSafe>,
    #[serde(flatten)]
    pub receipt: Option<Receipt>,
    /// As read again after the action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status_now: Option<Status>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Exclusion {
    pub message_guid: Arc<str>,
    pub reason: String,
}
