//! Turns words into a [`Query`], by rule and with no language model. Does no I/O.

use jiff::ZonedDateTime;

use crate::{
    advice::Knowledge,
    domain::{Catalogue, Conversation, Intent, Interface, Language, Night, Query},
};

/// The words of one landscape. Built once for each catalogue.
pub struct Vocabulary {}

impl Vocabulary {
    pub fn new(_catalogue: &Catalogue, _knowledge: &Knowledge) -> Self {
        Self {}
    }
}

/// Where no interface has an area, gives each the one that its name, namespace or key fields show.
pub fn infer_areas(_interfaces: &mut [Interface]) {}

pub struct Situation<'a> {
    pub now: &'a ZonedDateTime,
    pub night: Night,
    pub vocabulary: &'a Vocabulary,
    pub conversation: &'a Conversation,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// With every reference resolved. Its intent may be `OutOfScope`.
    Query(Query),
    Unclear(Clarification),
    /// A plain yes or no, and nothing else.
    Reply {
        yes: bool,
        language: Language,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clarification {
    pub language: Language,
    /// One short question, in Markdown.
    pub question: String,
    /// Replies that would be understood, as plain text.
    pub choices: Vec<String>,
    /// What was understood, for the reply to edit.
    pub draft: Option<Query>,
    /// The rules gave up on the words, so a language model may try.
    pub gave_up: bool,
}

pub fn understand(_text: &str, _situation: &Situation) -> Meaning {
    Meaning::Query(Query::new(Intent::Diagnosis, Language::En))
}
