//! What is remembered between turns: the last query and the ids of what was shown, never a transcript.

use serde::{Deserialize, Serialize};

use super::{Answer, Code, Data, InterfaceKey, Language, MessageId, Period, Proposal, Query};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conversation {
    pub language: Language,
    /// The last question that was answered, which a follow-up edits.
    pub query: Option<Query>,
    /// The last period that was named.
    pub period: Option<Period>,
    /// The question that a clarification was asked about.
    pub draft: Option<Query>,
    /// The latest lists, in the order shown.
    pub messages: Vec<MessageId>,
    pub causes: Vec<Code>,
    pub interfaces: Vec<InterfaceKey>,
    /// The message last spoken of.
    pub spoken_of: Option<MessageId>,
    /// Where "more" goes on.
    pub next_offset: Option<usize>,
    /// What a yes in the very next turn approves.
    pub proposal: Option<Proposal>,
}

impl Conversation {
    /// Takes note of an answered query.
    pub fn remember(&mut self, query: Query, answer: &Answer) {
        self.period = query.period.or(self.period);
        self.query = Some(query);
        self.draft = None;
        self.next_offset = answer.next_offset;
        match &answer.data {
            Data::Diagnosis(diagnosis) => {
                self.interfaces = diagnosis.interfaces.iter().map(|row| row.interface.clone()).collect();
                self.causes = diagnosis.failures.causes.iter().map(|cause| cause.advice.code()).collect();
            }
            Data::Worklist(list) => self.messages = list.messages.iter().map(|row| row.id.clone()).collect(),
            _ => {}
        }
    }
}
