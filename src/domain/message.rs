//! Messages, their logs and their payloads.

use std::{fmt, str::FromStr, sync::Arc};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Interface, InterfaceKey, Status};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// 32 upper-case hex digits, or an IDoc's number.
    pub guid: Arc<str>,
    pub interface: Arc<Interface>,
    pub status: Status,
    pub time: Timestamp,
    /// Key field names with their values, as SAP stores them.
    pub keys: Box<[(Arc<str>, Arc<str>)]>,
    /// The index table's own summary of the log, which is mostly absent.
    pub log_message: Option<Arc<str>>,
}

impl Message {
    pub fn key(&self, field: &str) -> Option<&str> {
        self.keys.iter().find(|(name, _)| name.eq_ignore_ascii_case(field)).map(|(_, value)| &**value)
    }

    pub fn id(&self) -> MessageId {
        MessageId { guid: self.guid.clone(), interface: self.interface.key.clone() }
    }
}

/// A key's value as people write it. SAP pads numbers with zeros.
pub fn unpadded(value: &str) -> &str {
    let value = value.trim();
    match value.trim_start_matches('0') {
        _ if !value.bytes().all(|byte| byte.is_ascii_digit()) => value,
        "" => &value[value.len().saturating_sub(1)..],
        digits => digits,
    }
}

/// Short codes such as period 001 or plant 0001 are known by their zeros, so those stay.
pub fn readable(value: &str) -> &str {
    if value.len() > 5 { unpadded(value) } else { value.trim() }
}

/// All that SAP needs to find a message again.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MessageId {
    #[serde(rename = "messageGuid")]
    pub guid: Arc<str>,
    #[serde(flatten)]
    pub interface: InterfaceKey,
}

/// A message class and number, written `F5/201`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Code {
    pub class: Arc<str>,
    pub number: Arc<str>,
}

impl Code {
    /// Spreadsheets drop the number's leading zeros, so they are put back.
    pub fn new(class: &str, number: &str) -> Self {
        let number = match number.trim() {
            "" => String::new(),
            digits => format!("{digits:0>3}"),
        };
        Self { class: class.trim().to_uppercase().into(), number: number.into() }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.class, self.number)
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (class, number) = text
            .rsplit_once('/')
            .ok_or_else(|| format!("{text:?} is not a message class and number such as F5/201"))?;
        Ok(Self::new(class, number))
    }
}

impl TryFrom<String> for Code {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        [&*code.class, "/", &*code.number].concat()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LogLine {
    /// SAP's message type: E, A or X for errors, W, I or S.
    pub kind: char,
    /// Empty where the source has only a text.
    pub code: Code,
    pub text: String,
    /// The values of &1 to &4. Empty where the source does not have them.
    pub variables: Vec<String>,
    pub has_long_text: bool,
}

/// A message with the log line that explains it, where that was read.
#[derive(Clone, Debug)]
pub struct Diagnosed {
    pub message: Arc<Message>,
    pub cause: Option<Arc<LogLine>>,
    /// Its log could not be read, so it may have any cause.
    pub is_unread: bool,
}

/// A message's log, in order.
pub type Log = Vec<Arc<LogLine>>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PayloadField {
    pub path: String,
    pub value: String,
}
