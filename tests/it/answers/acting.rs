//! Nothing is done in SAP without a plain yes, twice, or to a message that has changed.

use itertools::Itertools;
use serde_json::json;

use super::{Chat, column, message};
use crate::{
    fake_sap::{Dialect, FakeSap, Trouble, landscape::guid},
    harness::{OVERNIGHT, TestDatabase, answer_of},
};

const RESTART: &str = "restart all messages that failed overnight";

fn sent(sap: &FakeSap) -> Vec<String> {
    sap.state().actions.iter().map(|(_, action, guid)| format!("{action} {guid}")).sorted().collect()
}

#[tokio::test]
async fn a_yes_restarts_the_safe_messages_that_are_unchanged_once() {
    let sap = FakeSap::start(Dialect::Sap).await;
    let agent = sap.agent(&[]).await;
    let task = agent.ask(RESTART).await;
    let proposal = &answer_of(&task)["data"];
    assert_eq!(column(&proposal["messages"], "messageGuid"), [6, 7, 8].map(guid));
    assert_eq!((column(&proposal["excluded"], "reason").len(), sent(&sap).len()), (7, 0));

    sap.state().messages[7].status = "C";
    let answers = futures::future::join_all([(); 5].map(|()| agent.follow_up(&task, "yes"))).await;
    assert_eq!(sent(&sap), [6, 8].map(|number| format!("Restart {}", guid(number))));
    let done: Vec<_> = answers.iter().map(answer_of).filter(|answer| answer["data"]["state"] == "done").collect();
    assert_eq!((done.len(), column(&done[0]["data"]["excluded"], "messageGuid")), (1, vec![guid(7).as_str()]));
    let still_failed = sap.state().messages.iter().filter(|each| ["E", "A"].contains(&each.status)).count();
    assert_eq!(agent.answer(OVERNIGHT).await["data"]["failed"], still_failed);
}

#[tokio::test]
async fn anything_else_is_no_yes() {
    let sap = FakeSap::start(Dialect::Sap).await;
    let agent = sap.agent(&[]).await;
    for replies in [&["no", "yes"][..], &["yes, but later"], &["yes?"], &[OVERNIGHT, "yes"], &["help", "yes"]] {
        let mut chat = Chat::with(&agent);
        assert_eq!(chat.say(RESTART).await["data"]["state"], "proposed");
        for reply in replies {
            assert_ne!(chat.say(reply).await["data"]["state"], "done", "{replies:?}");
        }
    }
    let task = agent.ask(RESTART).await;
    agent.ask_as(&agent.issuer.token("neighbour", "Ask Act"), "yes", task["contextId"].as_str()).await;
    let without_scope = agent.ask_as(&agent.issuer.token("joule", "Ask"), "yes", task["contextId"].as_str()).await;
    assert_eq!(answer_of(&without_scope)["data"]["state"], "refused");
    let mut chat = Chat::with(&agent);
    chat.say(RESTART).await;
    chat.query(json!({"decision": {"proposalId": "another", "approved": true}})).await;
    assert_eq!(sent(&sap), Vec::<String>::new());
}

#[tokio::test]
async fn going_further_is_told_the_risk() {
    let sap = FakeSap::start(Dialect::Sap).await;
    let fixed = json!({"intent": "action", "action": "restart", "causes": ["F5/201"], "causeFixed": true});
    let answer = Chat::with(&sap.agent(&[]).await).query(fixed).await;
    assert!(
        column(&answer["data"]["messages"], "messageGuid").len() == 6 && message(&answer).contains("twice"),
        "{answer}"
    );
}

#[tokio::test]
async fn nothing_is_sent_when_the_status_cannot_be_read_again() {
    let sap = FakeSap::start(Dialect::Sap).await;
    let agent = sap.agent(&[]).await;
    let task = agent.ask(RESTART).await;
    sap.state().trouble = Some(Trouble::HalfReply);
    let reply = agent.follow_up(&task, "yes").await;
    assert!(message(answer_of(&reply)).contains("Nothing was sent") && sent(&sap).is_empty(), "{reply}");
}

#[tokio::test]
async fn a_message_whose_log_is_unread_is_not_taken_for_its_cause() {
    let sap = FakeSap::start(Dialect::Sap).await;
    sap.state().refusal = Some(("MessageLogSet", 403, usize::MAX));
    let all_but =
        json!({"intent": "action", "action": "cancel", "interfaces": ["INVOICES"], "exceptCauses": ["F5/201"]});
    let data = &Chat::with(&sap.agent(&[]).await).query(all_but).await["data"];
    assert_eq!((&data["state"], column(&data["excluded"], "reason").len()), (&json!("refused"), 6));
}

#[tokio::test]
async fn two_proposals_for_the_same_messages_send_them_once() {
    let database = TestDatabase::create().await;
    for url in [""].into_iter().chain(database.iter().map(|database| database.url.as_str())) {
        let sap = FakeSap::start(Dialect::Sap).await;
        let agent = sap.agent(&[("DATABASE_URL", url)]).await;
        let (first, second, before) =
            (agent.ask(RESTART).await, agent.ask(RESTART).await, sap.state().messages.clone());
        agent.follow_up(&first, "yes").await;
        // The restarts are still only scheduled.
        sap.state().messages = before;
        agent.follow_up(&second, "yes").await;
        assert_eq!(sent(&sap).len(), 3);
        agent.follow_up(&agent.ask(RESTART).await, "yes").await;
        assert_eq!(sent(&sap).len(), 6, "a new proposal may restart them again");
    }
}
