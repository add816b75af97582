//! What outlives a turn: in memory, or in PostgreSQL for several instances.

use std::sync::Arc;

use async_trait::async_trait;

use crate::{
    btp::Bindings,
    domain::{AuditRecord, Conversation, Fault},
    settings::Env,
};

/// Every failure is a fault of the kind `Store`.
#[async_trait]
pub trait Store: Send + Sync {
    async fn conversation(&self, owner: &str, context_id: &str) -> Result<Option<Conversation>, Fault>;

    async fn save_conversation(&self, owner: &str, context_id: &str, conversation: Conversation) -> Result<(), Fault>;

    /// True the first time for each proposal, across all instances, and never again.
    async fn spend(&self, proposal_id: &str) -> Result<bool, Fault>;

    async fn audit(&self, records: &[AuditRecord]) -> Result<(), Fault>;

    /// The database, where there is one.
    fn database(&self) -> Option<&sqlx::PgPool> {
        None
    }
}

#[derive(Default)]
pub struct Settings {}

impl Settings {
    pub fn read(_env: &mut Env, _bindings: &Bindings) -> Self {
        Self {}
    }
}

pub async fn open(_settings: Settings) -> Result<Arc<dyn Store>, Fault> {
    unimplemented!()
}
