//! Asking to be told when something happens.

use jiff::civil::Time;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Code, Intent, KeyCondition, Language, Query, Status, Statuses};

/// What the intent `watch` does. The query's interfaces and causes say what is watched.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum WatchRequest {
    /// Notices when an incident starts, grows and ends.
    Start {
        /// The name of a channel that the operator has set up.
        #[serde(default)]
        channel: Option<String>,
        /// Only once there are this many such messages within an hour.
        #[serde(default, rename = "atLeast")]
        at_least: Option<u64>,
    },
    /// A briefing every day.
    Brief {
        /// The local time of day, such as 07:30. Absent: the end of the night.
        #[serde(default)]
        #[schemars(with = "Option<String>")]
        at: Option<Time>,
        #[serde(default)]
        channel: Option<String>,
    },
    List,
    /// Ends the watch with this number in the list, else those on the query's interfaces, else all.
    End {
        #[serde(default)]
        number: Option<usize>,
    },
    /// Ends the briefings on the query's interfaces, else all briefings.
    EndBriefings,
}

/// What the operator has set up. The channels' addresses stay with whoever sends the notices.
#[derive(Clone, Debug, Default)]
pub struct WatchSetup {
    pub channels: Vec<String>,
    pub standing: Vec<Watch>,
}

/// Which failures make an incident.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Notify {
    Any,
    /// Those that an investigation would report.
    Unusual,
}

/// A watch or a briefing, as the file and the database hold it. Its conditions are those of a [`Query`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Watch {
    pub channel: String,
    /// A local time of day makes it a briefing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notify: Option<Notify>,
    /// No incident starts while a look finds fewer messages than this, of all causes together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<u64>,
    pub language: Language,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub interfaces: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statuses: Option<Statuses>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<Code>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub except_causes: Vec<Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<KeyCondition>,
}

impl Watch {
    /// A watch with those of the query's conditions that it can hold.
    pub fn of(query: &Query) -> Self {
        let Query { language, interfaces, except, statuses, causes, except_causes, text, keys, .. } = query.clone();
        let statuses = statuses.filter(|statuses| *statuses != Statuses::FAILED);
        Self { language, interfaces, except, statuses, causes, except_causes, text, keys, ..Self::default() }
    }

    pub fn query(&self, intent: Intent) -> Query {
        let Self { language, interfaces, except, statuses, causes, except_causes, text, keys, .. } = self.clone();
        Query { interfaces, except, statuses, causes, except_causes, text, keys, ..Query::new(intent, language) }
    }

    /// Who names what to watch means any failure of it. A whole landscape always has some.
    pub fn notifies_of(&self) -> Notify {
        let is_wide =
            self.interfaces.is_empty() && self.causes.is_empty() && self.text.is_none() && self.keys.is_empty();
        self.notify.unwrap_or(if is_wide && self.at_least.is_none() && self.is_about_failures() {
            Notify::Unusual
        } else {
            Notify::Any
        })
    }

    /// Only failures have a usual level.
    pub fn is_about_failures(&self) -> bool {
        self.statuses.is_none_or(|statuses| Statuses::FAILED.covers(statuses))
    }

    /// Success is no incident. Stuck messages are looked for an hour later than the others, so the two do not mix.
    pub fn has_watchable_statuses(&self) -> bool {
        let troubled = Statuses::FAILED.with(Statuses::only(Status::Warning));
        self.statuses.is_none_or(|statuses| troubled.covers(statuses) || statuses == Statuses::STUCK)
    }

    /// The name of its table in the file.
    pub fn kind(&self) -> &'static str {
        if self.at.is_some() { "briefing" } else { "watch" }
    }
}

/// A watch as an answer lists it.
#[derive(Clone, Debug, Serialize)]
pub struct WatchRow {
    pub id: String,
    pub description: String,
    pub channel: String,
    /// It is in the operator's file, so a chat cannot end it.
    pub standing: bool,
}
