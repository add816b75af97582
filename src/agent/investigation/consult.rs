//! Asks an outside specialist about a finding's cause.

use super::case::{Case, Result};
use crate::{
    agent::inquiry::Inquiry,
    domain::{Fault, FaultKind, Opinion},
};

pub async fn consult(
    inquiry: &Inquiry<'_>,
    case: &Case,
    lead: usize,
    specialist: usize,
) -> std::result::Result<Result, Fault> {
    let specialist = &inquiry.agent.specialists[specialist];
    let cause = case.leads[lead].cause.as_ref().expect("only leads with a cause are planned");
    let asked = Box::pin(specialist.consult(cause, inquiry.query.language, inquiry.progress()));
    let text = tokio::time::timeout_at(inquiry.reader.deadline, asked)
        .await
        .map_err(|_| Fault::new(FaultKind::Deadline, "The time ran out."))??;
    Ok(Result::Opinion { lead, opinion: Opinion { specialist: specialist.name.clone(), text } })
}
