//! An answer as the terminal gets it, and what it means for a script.

use bytes::Bytes;
use serde::Deserialize;
use serde_json::Value;

use crate::domain::{Language, Status, Statuses};

/// The exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Fine = 0,
    Failures = 1,
    CouldNotLook = 2,
}

pub struct Reply {
    /// The answer object, as JSON is all that a deployed agent sends.
    pub answer: Value,
    /// With the name that the agent gave it.
    pub file: Option<(String, Bytes)>,
}

impl Reply {
    pub fn message(&self) -> &str {
        self.answer["message"].as_str().unwrap_or_default()
    }

    pub fn language(&self) -> Language {
        Language::deserialize(&self.answer["language"]).unwrap_or_default()
    }

    pub fn is_error(&self) -> bool {
        self.answer["intent"] == "error"
    }

    pub fn has_looked(&self) -> bool {
        !matches!(self.answer["intent"].as_str(), Some("error" | "clarification" | "out_of_scope" | "help"))
    }

    pub fn verdict(&self) -> Verdict {
        let (answer, data) = (&self.answer, &self.answer["data"]);
        let items = |name: &str| data[name].as_array().into_iter().flatten();
        let is_positive = |count: &Value| count.as_u64().is_some_and(|count| count > 0);
        let is_open = |message: &Value| {
            message["status"]
                .as_str()
                .and_then(Status::from_letter)
                .is_some_and(|status| Statuses::OPEN.contains(status))
        };
        let has_failures = is_positive(&data["failed"])
            || is_positive(&data["current"]["failed"])
            || items("interfaces").any(|row| is_positive(&row["errors"]) || is_positive(&row["aborted"]))
            || items("messages").chain([data]).any(is_open)
            || items("findings").next().is_some();
        // A later page could hold a failure.
        let has_unseen_messages = data["messages"].is_array() && !answer["nextOffset"].is_null();
        match has_failures {
            true => Verdict::Failures,
            false if self.has_looked() && answer["complete"] == true && !has_unseen_messages => Verdict::Fine,
            false => Verdict::CouldNotLook,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{Verdict::*, *};

    #[test]
    fn only_a_complete_look_at_nothing_is_fine() {
        for (intent, complete, data, expected) in [
            ("diagnosis", true, json!({"failed": 0}), Fine),
            ("diagnosis", false, json!({"failed": 0}), CouldNotLook),
            ("diagnosis", false, json!({"failed": 2}), Failures),
            ("statistics", true, json!({"interfaces": [{"errors": 0, "aborted": 1}]}), Failures),
            ("comparison", true, json!({"current": {"failed": 0}, "previous": {"failed": 9}}), Fine),
            ("business_key", true, json!({"messages": [{"status": "S"}]}), Fine),
            ("worklist", true, json!({"messages": [{"status": "I"}]}), Failures),
            ("message_detail", true, json!({"status": "E"}), Failures),
            ("investigation", true, json!({"findings": [{}]}), Failures),
            ("clarification", true, json!({}), CouldNotLook),
        ] {
            let answer = json!({"intent": intent, "complete": complete, "data": data});
            assert_eq!(Reply { answer, file: None }.verdict(), expected, "{intent} {data}");
        }
    }
}
