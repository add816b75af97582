//! Each write is sent at most once, and its receipt says no more than is known.

use aif_agent::domain::{Action, Outcome};

use super::*;
use crate::fake_sap::Trouble;

async fn outcomes(source: &dyn Source, action: Action, messages: &[MessageId]) -> Vec<Outcome> {
    source.act(action, messages).await.iter().map(|receipt| receipt.outcome).collect()
}

#[tokio::test]
async fn each_message_gets_its_own_receipt() {
    let (sap, source) = start(Dialect::Sap).await;
    source.can_act().await.unwrap();
    sap.state().sessions.clear();
    let receipts = source.act(Action::Restart, &[id("ORDERS", 6), id("INVOICES", 12), id("ORDERS", 999)]).await;
    assert_eq!(
        receipts.iter().map(|it| it.outcome).collect::<Vec<_>>(),
        [Outcome::Accepted, Outcome::Rejected, Outcome::Rejected]
    );
    assert_eq!(receipts[1].detail, "The message is already processed");
    assert_eq!(outcomes(&*source, Action::Cancel, &[id("ORDERS", 7)]).await, [Outcome::Accepted]);
    let state = sap.state();
    assert_eq!((state.actions.len(), state.messages[6].status, state.messages[7].status), (3, "S", "C"));
}

#[tokio::test]
async fn a_write_without_a_clear_reply_is_never_sent_again() {
    for trouble in [Trouble::Dropped, Trouble::HalfReply, Trouble::Status(503), Trouble::Status(500)] {
        let (sap, source) = start(Dialect::Sap).await;
        source.can_act().await.unwrap();
        sap.state().next_troubles = vec![trouble];
        assert_eq!(outcomes(&*source, Action::Restart, &[id("ORDERS", 6)]).await, [Outcome::Unknown], "{trouble:?}");
        assert_eq!(sap.state().requests.len(), 2);
    }
}

#[tokio::test]
async fn an_outage_stops_the_writes_that_wait() {
    let sap = FakeSap::start(Dialect::Sap).await;
    let source = source_with(&sap, &[("AIF_SAP_REQUESTS", "1")]);
    source.can_act().await.unwrap();
    sap.state().next_troubles = vec![Trouble::Dropped];
    let done = outcomes(&*source, Action::Restart, &[id("ORDERS", 6), id("ORDERS", 7)]).await;
    assert_eq!((done, sap.state().actions.len()), (vec![Outcome::Unknown, Outcome::NotSent], 1));
}

#[tokio::test]
async fn a_service_without_actions_is_sent_none() {
    let (sap, source) = start(Dialect::AifSrv).await;
    assert_eq!(source.can_act().await.unwrap_err().kind, FaultKind::Unsupported);
    assert_eq!(outcomes(&*source, Action::Restart, &[id("ORDERS", 6)]).await, [Outcome::NotSent]);
    assert_eq!(sap.state().requests.len(), 1);
}
