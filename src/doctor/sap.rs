//! The links to SAP, in the order in which a request takes them. The first that fails ends the walk.

use std::sync::Arc;

use tokio::{net::TcpStream, time::timeout};

use super::Check;
use crate::{
    btp::{Connectivity, http},
    domain::{Fault, FaultKind, Interface, Log, Message, Period, Statuses},
    source::{
        Conditions, Selection, Source,
        odata::{self, Sap},
    },
};

pub async fn examine(settings: odata::Settings, table: Vec<Interface>, report: &mut (impl FnMut(Check) + Send)) {
    let link = if settings.uses_destination() { "destination" } else { "URL" };
    if let Err(failed) = walk(link, &odata::connect(settings, table), report).await {
        report(failed);
    }
}

async fn walk(link: &str, sap: &Sap, report: &mut (impl FnMut(Check) + Send)) -> Result<(), Check> {
    let route = sap.route().await.map_err(|fault| Check::failed(link, fault))?;
    report(Check::passed(link, route.url.origin().ascii_serialization() + route.url.path()));
    if let Some(proxy) = route.proxy() {
        reach(proxy).await.map_err(|change| Check::failed("proxy", change))?;
        report(Check::passed("proxy", format!("{} takes connections, and a token was issued for it", proxy.address)));
    }
    if route.needs_user {
        let found = "not tried, as the destination logs on as the person who asks. Ask a question with a user's token";
        report(Check::passed("logon", found));
        return Ok(());
    }

    let failed =
        |fault: Fault| Check::failed(if fault.kind == FaultKind::Logon { "logon" } else { "$metadata" }, fault);
    let service = sap.service().await.map_err(failed)?;
    report(Check::passed("logon", "accepted"));
    let actions = if sap.can_act().await.is_ok() { "with" } else { "without" };
    report(Check::passed("$metadata", format!("{}, {actions} restart and cancel", service.dialect)));

    let interfaces = sap.interfaces().await.map_err(|fault| Check::failed("interfaces", fault))?;
    let conditions = Conditions { newest: Some(1), ..Conditions::new(Period::EVER, Statuses::ALL) };
    let newest_of = |interface| Selection { interface: Arc::new(interface), conditions: conditions.clone() };
    let selections: Vec<_> = interfaces.into_iter().map(newest_of).collect();
    let lists = sap.list(&selections).await;
    let ids: Vec<_> = lists.iter().flatten().flatten().map(Message::id).collect();
    let mut logs = sap.logs(&ids).await.into_iter();
    for (selection, list) in selections.iter().zip(lists) {
        let newest = list.map(|mut messages| messages.pop().and_then(|message| Some((message, logs.next()?))));
        report(Check::new(format!("interface {}", selection.interface.key), describe(newest)));
    }
    Ok(())
}

async fn reach(proxy: &Connectivity) -> Result<(), String> {
    proxy.tokens.bearer().await.map_err(|fault| fault.detail)?;
    let address = (proxy.address.host_str().unwrap_or_default(), proxy.address.port_or_known_default().unwrap_or(80));
    match timeout(http::CONNECT_TIMEOUT, TcpStream::connect(address)).await {
        Ok(Ok(_)) => Ok(()),
        _ => {
            Err(format!("{} takes no connection. It can be reached only inside BTP: run doctor there.", proxy.address))
        }
    }
}

type WithLog = (Message, Result<Log, Fault>);

fn describe(newest: Result<Option<WithLog>, Fault>) -> Result<String, String> {
    let hidden =
        "It shows no message at all. Check its spelling, and assign it to the SAP user: SAP hides other interfaces.";
    let (message, log) = newest.map_err(|fault| fault.detail)?.ok_or(hidden)?;
    let lines = log.map_err(|fault| format!("Its logs cannot be read. {fault}"))?.len();
    let fields = message.interface.key_fields.len();
    Ok(format!("newest message at {}, with {lines} log line(s); {fields} key field(s)", message.time))
}
