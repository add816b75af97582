//! An optional language model. Every method gives none when the model is slow, down or wrong.

use jiff::ZonedDateTime;

use crate::{
    btp::Bindings,
    domain::{Advice, Catalogue, Language, Night, Query},
    settings::Env,
};

pub struct Model {}

/// A piece of the customer's own documents, with the document's name.
pub struct Passage {
    pub document: String,
    pub text: String,
}

impl Model {
    /// None unless the operator has turned a model on.
    pub fn read(_env: &mut Env, _bindings: &Bindings) -> Option<Self> {
        None
    }

    /// A reading query, checked against the catalogue. Never an action or a watch.
    pub async fn propose_query(
        &self,
        _question: &str,
        _language: Language,
        _catalogue: &Catalogue,
        _now: &ZonedDateTime,
        _night: Night,
    ) -> Option<Query> {
        None
    }

    /// A guess, in plain text, at how to fix an error that nobody documented.
    pub async fn suggest(&self, _error: &Advice, _language: Language) -> Option<String> {
        None
    }

    /// What the customer's documents say about this error.
    pub async fn find_runbook(&self, _error: &Advice) -> Option<Passage> {
        None
    }
}
