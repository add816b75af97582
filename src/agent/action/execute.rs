//! The second step: read again, record, write once, record, read again.

use std::sync::Arc;

use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};

use super::nothing;
use crate::{
    agent::Agent,
    domain::{
        APPROVAL_MINUTES, ActionReport, ActionRow, ActionState, AuditRecord, Caller, Exclusion, Fault, FaultKind,
        Interface, Language, Message, MessageId, Outcome, Period, Proposal, Receipt, Statuses,
    },
    say,
    source::{Conditions, Selection, Source},
};

pub struct Order {
    pub agent: Arc<Agent>,
    pub source: Arc<dyn Source>,
    pub caller: Arc<Caller>,
    pub proposal: Proposal,
    /// One for each proposed message. None where the interface is no longer watched.
    pub interfaces: Vec<Option<Arc<Interface>>>,
    pub language: Language,
}

impl Order {
    /// Fails only before anything is sent. The text says what could not be recorded afterwards.
    pub async fn execute(self) -> Result<(ActionReport, Option<String>), Fault> {
        let mut report = nothing(self.proposal.action, ActionState::Done);
        let (ids, selections) = self.still_as_proposed(&mut report.excluded).await?;
        if ids.is_empty() {
            self.agent.views.forget(&[]);
            return Ok((ActionReport { state: ActionState::Refused, ..report }, None));
        }
        self.record(&ids, &vec![Receipt { outcome: Outcome::Approved, detail: String::new() }; ids.len()]).await?;
        let receipts = self.source.act(self.proposal.action, &ids).await;
        self.agent.views.forget(&ids);
        let unrecorded = self.record(&ids, &receipts).await.err().map(|_| say!(self.language, "action-unrecorded"));
        let now = self.source.list(&selections).await;
        let row = |(id, receipt, now): (_, _, Result<Vec<Message>, _>)| {
            let status_now = now.ok().and_then(|found| Some(found.first()?.status));
            ActionRow { id, log_message: None, cause: None, restart_safe: None, receipt: Some(receipt), status_now }
        };
        report.messages = itertools::izip!(ids, receipts, now).map(row).collect();
        Ok((report, unrecorded))
    }

    /// Asks SAP itself, past every cache. A message that somebody has touched since is left alone.
    async fn still_as_proposed(
        &self,
        excluded: &mut Vec<Exclusion>,
    ) -> Result<(Vec<MessageId>, Vec<Selection>), Fault> {
        let select = |(proposed, interface): (&crate::domain::ProposedMessage, &Option<Arc<Interface>>)| {
            let interface = interface
                .as_ref()
                .ok_or_else(|| Fault::new(FaultKind::Setup, "An interface of the proposal is no longer watched."))?;
            Ok(Selection::new(interface, Conditions::new(Period::EVER, Statuses::ALL).with_guid(&proposed.id.guid)))
        };
        let selections: Vec<_> =
            self.proposal.messages.iter().zip(&self.interfaces).map(select).collect::<Result<_, Fault>>()?;
        let found = self.source.list(&selections).await;
        if let Some(Err(fault)) = found.first().filter(|_| found.iter().all(Result::is_err)) {
            return Err(fault.clone());
        }
        let mut unchanged = Vec::new();
        for (proposed, selection, found) in itertools::izip!(&self.proposal.messages, selections, found) {
            let reason = match found.as_deref() {
                Ok([now])
                    if (now.status, now.time) == (proposed.status, proposed.time)
                        && self.claim(&proposed.id).await? =>
                {
                    unchanged.push((proposed.id.clone(), selection));
                    continue;
                }
                Ok(_) => "excluded-changed",
                Err(_) => "excluded-unread",
            };
            excluded.push(Exclusion { message_guid: proposed.id.guid.clone(), reason: say!(self.language, reason) });
        }
        Ok(unchanged.into_iter().unzip())
    }

    /// SAP only schedules a restart, so the status does not show that another approval has just sent one.
    async fn claim(&self, MessageId { guid, interface }: &MessageId) -> Result<bool, Fault> {
        let proposed = self.proposal.expires - SignedDuration::from_mins(APPROVAL_MINUTES);
        self.agent
            .store
            .claim(&format!("{interface}/{guid}"), Timestamp::now().duration_since(proposed).unsigned_abs())
            .await
    }

    async fn record(&self, ids: &[MessageId], receipts: &[Receipt]) -> Result<(), Fault> {
        let record = |(id, receipt): (&MessageId, &Receipt)| AuditRecord {
            time: Timestamp::now(),
            client: self.caller.client.clone(),
            user: self.caller.user.as_ref().map(|user| user.name.clone()),
            proposal: self.proposal.id.clone(),
            action: self.proposal.action,
            message: id.clone(),
            outcome: receipt.outcome,
            detail: receipt.detail.clone(),
        };
        self.agent.store.audit(&ids.iter().zip(receipts).map(record).collect_vec()).await
    }
}
