//! The way to SAP, against the fake system.

mod actions;
mod answers;
#[cfg(target_os = "linux")]
mod certificates;
mod doctor;
mod faults;
mod joule;
mod reading;
mod routes;

use std::sync::Arc;

use aif_agent::{
    btp::Bindings,
    domain::{Fault, FaultKind, Interface, InterfaceKey, Message, MessageId, Period, Statuses},
    source::{Conditions, Selection, Source, export, odata},
};

use crate::{
    fake_sap::{Dialect, FakeSap, landscape},
    harness,
};

const DIALECTS: [Dialect; 2] = [Dialect::Sap, Dialect::AifSrv];

fn source_with(sap: &FakeSap, settings: &[(&str, &str)]) -> Arc<dyn Source> {
    let mut env = harness::env(&[&sap.settings(), settings].concat());
    let bindings = Bindings::read(&mut env);
    let table = env.parse_with("AIF_INTERFACES", |path| export::read_interface_table(path.as_ref()));
    let settings = odata::Settings::read(&mut env, &bindings);
    env.finish().unwrap();
    odata::connect(settings.unwrap(), table.unwrap_or_default())
}

async fn start(dialect: Dialect) -> (FakeSap, Arc<dyn Source>) {
    let sap = FakeSap::start(dialect).await;
    let source = source_with(&sap, &[]);
    (sap, source)
}

fn key(name: &str) -> InterfaceKey {
    InterfaceKey::new(landscape::NAMESPACE, name, landscape::VERSION)
}

fn id(name: &str, number: usize) -> MessageId {
    MessageId { guid: landscape::guid(number).into(), interface: key(name) }
}

fn select(name: &str, statuses: Statuses) -> Selection {
    let interface = Arc::new(Interface { key: key(name), ..Interface::default() });
    Selection { interface, conditions: Conditions::new(Period::EVER, statuses) }
}

fn invoices_of(vendor: &str) -> Selection {
    let mut selection = select("INVOICES", Statuses::ALL);
    selection.conditions.keys = vec![("LIFNR".into(), vendor.into())];
    selection
}

async fn let_pass(seconds: u64) {
    tokio::time::pause();
    tokio::time::advance(std::time::Duration::from_secs(seconds)).await;
    tokio::time::resume();
}

/// The number of failed messages of each interface, as listed.
async fn failures(source: &dyn Source) -> Vec<Result<usize, FaultKind>> {
    let lists = source.list(&landscape::INTERFACES.map(|[name, ..]| select(name, Statuses::FAILED))).await;
    lists.into_iter().map(|list| list.map(|messages| messages.len()).map_err(|fault| fault.kind)).collect()
}

const FAILURES: [Result<usize, FaultKind>; 4] = [Ok(6), Ok(0), Ok(3), Ok(1)];

/// The numbers that the landscape gave these messages.
fn numbers(list: &Result<Vec<Message>, Fault>) -> Vec<usize> {
    list.as_ref().unwrap().iter().map(|message| usize::from_str_radix(&message.guid[4..], 16).unwrap()).collect()
}
