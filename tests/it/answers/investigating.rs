//! Investigations: what they find, and how the plan follows the evidence.

use aif_agent::app::Landscape;
use serde_json::{Value, json};

use super::{Chat, column, message};
use crate::{
    fake_sap::{Dialect, FakeSap, landscape::entry},
    harness::TestAgent,
};

async fn investigate(agent: &TestAgent, interfaces: &[&str]) -> Value {
    Chat::with(agent).query(json!({"intent": "investigation", "interfaces": interfaces})).await
}

#[tokio::test]
async fn the_sample_has_each_kind_of_finding_on_any_day() {
    for now in ["2027-01-14T08:30:00+01:00", "2027-03-28T07:00:00+02:00", "2027-08-02T15:00:00+02:00"] {
        let answer = investigate(&TestAgent::start(Landscape::Sample, &[("AIF_NOW", now)]).await, &[]).await;
        let findings = &answer["data"]["findings"];
        let mut found: Vec<_> = column(findings, "kind").into_iter().zip(column(findings, "subject")).collect();
        assert_eq!(found[0], ("surge", "SR/053"), "what may be paid twice comes first");
        found.sort_unstable();
        let surges = ["F5/201", "M8/108", "SR/053", "V1/042"].map(|code| ("surge", code));
        let expected = [
            &[("silent", "STATEMENT_IN"), ("stuck", "DELIVERY_IN")],
            &surges[..],
            &[("upstream", "SUPPLIER_SYNC>SUPPLIER_INV")],
        ];
        assert_eq!(found, expected.concat(), "{now}");
    }
}

#[tokio::test]
async fn the_plan_changes_with_the_evidence() {
    let agent = TestAgent::sample().await;
    for (interface, later_steps) in [
        ("LOCKBOX_IN", &[][..]),
        ("PAYRUN_OUT", &["surge"]),
        ("SUPPLIER_INV", &["upstream", "surge"]),
        ("DELIVERY_IN", &["blocker", "upstream"]),
    ] {
        let answer = investigate(&agent, &[interface]).await;
        assert_eq!(
            column(&answer["data"]["steps"], "analyser"),
            [&["failures", "waiting", "silent"], later_steps].concat(),
            "{interface}"
        );
    }
}

#[tokio::test]
async fn chronic_errors_on_a_quiet_day_are_no_news() {
    let day = json!({"intent": "investigation", "period": {"from": "2027-01-11T00:00:00+01:00", "to": "2027-01-12T00:00:00+01:00"}});
    let answer = Chat::with(&TestAgent::sample().await).query(day).await;
    assert!(
        message(&answer).starts_with("**Nothing unusual.**") && answer["data"]["usualFailures"].as_u64() > Some(0),
        "{answer}"
    );
}

#[tokio::test]
async fn an_analyser_that_fails_leaves_a_gap_and_the_rest_go_on() {
    let sap = FakeSap::start(Dialect::Sap).await;
    sap.state().refusal = Some(("'I'", 400, usize::MAX));
    let answer = investigate(&sap.agent(&[]).await, &[]).await;
    assert!(
        answer["complete"] == false && message(&answer).contains("could not check messages in process"),
        "{answer}"
    );
    assert_eq!(column(&answer["data"]["findings"], "subject"), ["F5/201", "MC/601"]);
}

#[tokio::test]
async fn a_silence_is_found_in_a_period_of_minutes() {
    let minutes = json!({"intent": "investigation", "interfaces": ["STATEMENT_IN"], "period": {"from": "2027-01-14T08:10:00+01:00"}});
    let answer = Chat::with(&TestAgent::sample().await).query(minutes).await;
    assert_eq!(column(&answer["data"]["findings"], "kind"), ["silent"]);
}

#[tokio::test]
async fn failures_whose_logs_name_no_cause_are_news_too() {
    let sap = FakeSap::start(Dialect::Sap).await;
    sap.state().messages.extend((100..130).map(|number| entry(number, "DELIVERY", "A", number as i64, None)));
    let answer = investigate(&sap.agent(&[]).await, &["DELIVERY"]).await;
    assert!(answer["data"]["findings"][0]["evidence"]["count"] == 30 && message(&answer).contains("ST22"), "{answer}");
}

#[tokio::test]
async fn without_history_routine_errors_are_neither_news_nor_cleared() {
    let weeks = json!({"intent": "investigation", "causes": ["VG/204"], "period": {"from": "2026-12-20T00:00:00Z"}});
    let answer = Chat::with(&TestAgent::sample().await).query(weeks).await;
    assert!(answer["data"]["findings"] == json!([]) && message(&answer).contains("too little history"), "{answer}");
}
