//! Spans of time, and instants as they are shown.

use jiff::{
    Timestamp,
    civil::Time,
    tz::{Offset, TimeZone},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

/// A span of time. With neither end it has no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Period {
    /// The inclusive start, in RFC 3339. Absent: since the first message.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub from: Option<Timestamp>,
    /// The exclusive end, in RFC 3339. Absent: until now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub to: Option<Timestamp>,
}

impl Period {
    pub const EVER: Self = Self { from: None, to: None };

    pub fn between(from: Timestamp, to: Timestamp) -> Self {
        Self { from: Some(from), to: Some(to) }
    }

    pub fn since(from: Timestamp) -> Self {
        Self { from: Some(from), to: None }
    }

    pub fn start(&self) -> Timestamp {
        self.from.unwrap_or(Timestamp::MIN)
    }

    pub fn end(&self) -> Timestamp {
        self.to.unwrap_or(Timestamp::MAX)
    }

    pub fn cut_off_at(self, now: Timestamp) -> Self {
        Self { from: self.from.map(|from| from.min(now)), to: Some(self.end().min(now)) }
    }

    pub fn contains(&self, time: Timestamp) -> bool {
        self.start() <= time && time < self.end()
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.start() <= other.start() && other.end() <= self.end()
    }
}

/// What "overnight" means: from `start` yesterday to `end` today.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Night {
    pub start: Time,
    pub end: Time,
}

impl Default for Night {
    fn default() -> Self {
        Self { start: Time::constant(18, 0, 0, 0), end: Time::constant(8, 0, 0, 0) }
    }
}

/// An instant that is written with the offset of the agent's zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalTime {
    pub instant: Timestamp,
    pub offset: Offset,
}

impl LocalTime {
    pub fn new(instant: Timestamp, zone: &TimeZone) -> Self {
        Self { instant, offset: zone.to_offset(instant) }
    }

    pub fn civil(&self) -> jiff::civil::DateTime {
        self.offset.to_datetime(self.instant)
    }
}

impl Serialize for LocalTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.instant.display_with_offset(self.offset))
    }
}
