//! What failed, and why.

use crate::{
    agent::inquiry::Inquiry,
    analyse::volumes,
    domain::{Diagnosed, Diagnosis, Fault},
};

pub async fn diagnosis(inquiry: &Inquiry<'_>) -> Result<Diagnosis, Fault> {
    let diagnosed = inquiry.diagnosed(inquiry.period, inquiry.query.wanted_statuses()).await?;
    Ok(summarise(inquiry, &diagnosed, inquiry.query.by_hour).await)
}

pub async fn summarise(inquiry: &Inquiry<'_>, diagnosed: &[Diagnosed], by_hour: bool) -> Diagnosis {
    Diagnosis {
        interfaces: volumes::failed_interfaces(diagnosed, by_hour, inquiry.voice.zone),
        failures: inquiry.failures(diagnosed).await,
    }
}
