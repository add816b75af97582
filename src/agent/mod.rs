//! One turn of a conversation, from question to answer. Every door calls this.

use std::{sync::Arc, time::Duration};

use jiff::tz::TimeZone;

use crate::{
    domain::{Answer, Caller, Night, Progress, Query},
    store::Store,
};

pub struct Agent {
    pub store: Arc<dyn Store>,
    pub zone: TimeZone,
    pub night: Night,
    /// How long a waiting caller waits: `AIF_DEADLINE`.
    pub deadline: Duration,
}

pub enum Input {
    Words(String),
    Query(Box<Query>),
    /// A yes or no to the conversation's proposal, if it has this id.
    Decision {
        proposal_id: String,
        approved: bool,
    },
}

pub struct Turn {
    pub caller: Arc<Caller>,
    /// None for a question that is not to be remembered.
    pub context_id: Option<String>,
    pub input: Input,
    pub progress: Progress,
    /// After this long, the answer holds what is known so far.
    pub deadline: Duration,
}

impl Agent {
    /// Never fails: a fault becomes an answer that says so. Dropping the future stops the reading,
    /// but an approved action is always finished and recorded.
    pub async fn turn(self: &Arc<Self>, _turn: Turn) -> Answer {
        unimplemented!()
    }
}
