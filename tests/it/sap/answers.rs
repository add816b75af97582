//! From a question, through the real server, to the fake system and back.

use serde_json::json;

use super::*;
use crate::{
    fake_sap::Trouble,
    harness::{OVERNIGHT, answer_of},
};

#[tokio::test]
async fn what_failed_overnight() {
    for dialect in DIALECTS {
        let sap = FakeSap::start(dialect).await;
        let answer = sap.agent(&[]).await.answer(OVERNIGHT).await;
        assert_eq!((&answer["complete"], &answer["data"]["failed"]), (&json!(true), &json!(10)));
        insta::assert_snapshot!(format!("overnight_{dialect:?}"), answer["message"].as_str().unwrap());
    }
}

#[tokio::test]
async fn a_forbidden_interface_is_named_and_the_rest_is_answered() {
    let sap = FakeSap::start(Dialect::Sap).await;
    sap.state().forbidden.insert("ORDERS".into());
    let answer = sap.agent(&[]).await.answer(OVERNIGHT).await;
    assert_eq!((&answer["complete"], &answer["data"]["failed"]), (&json!(false), &json!(7)));
    assert!(answer["message"].as_str().unwrap().contains("ORDERS"));
}

#[tokio::test]
async fn no_trouble_reads_as_all_is_well() {
    let check = async |trouble| {
        let sap = FakeSap::start(Dialect::Sap).await;
        sap.state().trouble = Some(trouble);
        let answer = sap.agent(&[("AIF_DEADLINE", "2")]).await.answer(OVERNIGHT).await;
        assert_eq!((&answer["intent"], &answer["complete"]), (&json!("error"), &json!(false)), "{trouble:?}");
    };
    let troubles = [Trouble::Status(401), Trouble::Status(503), Trouble::LogonPage, Trouble::HalfReply, Trouble::Hang];
    futures::future::join_all(troubles.map(check)).await;
}

#[tokio::test]
async fn what_one_user_may_read_never_reaches_another() {
    let sap = FakeSap::start(Dialect::Sap).await;
    sap.state().destination["Authentication"] = "PrincipalPropagation".into();
    sap.state().forbidden.insert("ben:INVOICES".into());
    let agent = sap.agent(&[]).await;
    let ask = async |token: String, question: &str| answer_of(&agent.ask_as(&token, question, None).await).clone();
    let of = |user| agent.issuer.user_token(user, "Ask");
    let log = format!("Show the log of message {}", landscape::guid(0));

    assert_eq!(ask(of("ana"), OVERNIGHT).await["data"]["failed"], 10);
    assert!(ask(of("ana"), &log).await.to_string().contains("Posting period"));
    let for_ben = ask(of("ben"), OVERNIGHT).await;
    assert_eq!(for_ben["data"]["failed"], 4);
    for answer in [for_ben, ask(of("ben"), &log).await, ask(agent.token.clone(), OVERNIGHT).await] {
        assert!(answer["complete"] == false && !answer.to_string().contains("Posting period"), "{answer}");
    }
}
