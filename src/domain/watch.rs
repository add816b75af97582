//! Asking to be told when something happens.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the intent `watch` does. The query's interfaces and causes say what is watched.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum WatchRequest {
    /// Notices when an incident starts, grows and ends.
    Start {
        /// The name of a channel that the operator has set up.
        #[serde(default)]
        channel: Option<String>,
    },
    /// A briefing every day.
    Brief {
        /// The local time of day, such as 07:30. Absent: the end of the night.
        #[serde(default)]
        #[schemars(with = "Option<String>")]
        at: Option<jiff::civil::Time>,
        #[serde(default)]
        channel: Option<String>,
    },
    List,
    /// Ends the watch with this number in the list, else those on the query's interfaces, else all.
    End {
        #[serde(default)]
        number: Option<usize>,
    },
}

/// A watch as an answer lists it.
#[derive(Clone, Debug, Serialize)]
pub struct WatchRow {
    pub id: String,
    pub description: String,
    pub channel: String,
}
