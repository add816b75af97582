//! The doctor names the link that fails, and what to change.

use aif_agent::doctor::{Check, examine};

use super::*;
use crate::{
    fake_sap::{SECRET, State},
    harness::Issuer,
};

async fn checks(settings: &[(&str, &str)]) -> Vec<Check> {
    let mut checks = Vec::new();
    examine(harness::env(settings), |check| checks.push(check)).await;
    checks
}

#[tokio::test]
async fn every_link_is_tried() {
    let (sap, issuer) = (FakeSap::start(Dialect::Sap).await, Issuer::start().await);
    let checks = checks(&[&sap.settings()[..], &issuer.settings()].concat()).await;
    let passed: Vec<_> = checks.iter().filter(|check| check.result.is_ok()).map(|check| check.link.as_str()).collect();
    assert_eq!(passed[..6], ["settings", "token issuer", "destination", "proxy", "logon", "$metadata"]);
    assert_eq!((passed[6], passed.len(), checks.len()), ("interface /ZFI/INVOICES/1", 10, 10));
}

#[tokio::test]
async fn a_broken_link_says_what_to_change() {
    async fn check(setting: (&str, &str), spoil: fn(&mut State), link: &str, change: &str) {
        let sap = FakeSap::start(Dialect::Sap).await;
        spoil(&mut sap.state());
        let checks = checks(&[&sap.settings()[..], &[setting]].concat()).await;
        let failed: Vec<_> = checks.iter().filter_map(|it| Some((&it.link, it.result.as_ref().err()?))).collect();
        let is_right =
            |(own, said): &(&String, &String)| own.contains(link) && said.contains(change) && !said.contains(SECRET);
        assert!(failed.len() == 1 && is_right(&failed[0]), "{failed:?}");
    }
    let none = ("", "");
    check(("AIF_DESTINATION", ""), |_| {}, "settings", "set AIF_DESTINATION").await;
    check(("AIF_DESTINATION", "S5"), |_| {}, "destination", "S5 does not exist").await;
    check(("AIF_INTERFACES", ""), |_| {}, "interfaces", "Set AIF_INTERFACES").await;
    check(none, |it| it.destination["Authentication"] = "OAuth2Password".into(), "destination", "gave no logon").await;
    check(none, |it| it.destination["URL"] = "https://s4.invalid".into(), "destination", "must be http://").await;
    check(none, |it| it.destination["ProxyType"] = "Internet".into(), "destination", "must use https").await;
    check(none, |it| it.destination["CloudConnectorLocationId"] = "".into(), "$metadata", "Cloud Connector").await;
    check(none, |it| it.destination["URL"] = "http://s4.invalid/typo".into(), "$metadata", "/IWFND/V4_ADMIN").await;
    check(none, |it| it.password.clear(), "logon", "password").await;
    check(none, |it| it.forbidden.extend(["PAYRUN".into()]), "PAYRUN", "/AIF/ERR").await;
    check(none, |it| it.messages.retain(|it| it.interface != "ORDERS"), "ORDERS", "assign it to the SAP user").await;
}
