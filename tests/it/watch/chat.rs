//! Starting, listing and ending watches in a conversation.

use std::{sync::Arc, time::Duration};

use aif_agent::{
    agent::{Input, Turn},
    domain::{Answer, Caller, Intent, Progress},
};
use pulldown_cmark::{Event, Parser, TagEnd};
use serde_json::{Value, json};

use super::{Instance, PAYMENTS, Stage, file};
use crate::{
    fake_sap::landscape::PERIOD,
    harness::{TestAgent, TestDatabase, answer_of},
};

impl Instance {
    async fn turn(&self, client: &str, input: Input) -> Answer {
        let (caller, deadline) = (Arc::new(Caller::local(client, false)), Duration::from_secs(30));
        self.agent.turn(Turn { caller, context_id: None, input, progress: Progress::default(), deadline }).await
    }

    async fn say(&self, client: &str, words: &str) -> Answer {
        self.turn(client, Input::Words(words.into())).await
    }

    /// Starts a watch, unless `query` asks for something else.
    async fn request(&self, client: &str, mut query: Value) -> Answer {
        query["intent"] = "watch".into();
        query.as_object_mut().unwrap().entry("watch").or_insert(json!({"do": "start"}));
        self.turn(client, Input::Query(serde_json::from_value(query).unwrap())).await
    }
}

#[track_caller]
fn check(answer: &Answer, words: &str, watches: usize) {
    assert!(answer.message.contains(words), "{words:?} is not in:\n{}", answer.message);
    assert_eq!(json!(answer.data)["watches"].as_array().map(Vec::len), Some(watches), "{}", answer.message);
}

#[tokio::test]
async fn a_watch_is_started_told_listed_and_ended() {
    let Some(database) = TestDatabase::create().await else { return };
    let stage = Stage::new("").await;
    let first = stage.instance(&[("DATABASE_URL", &database.url)]).await;
    let wish = "Tell me when a payment interface fails";
    check(&first.say("ana", wish).await, "will tell you in the channel ops", 1);
    check(&first.say("ana", wish).await, "already", 1);
    check(&first.say("ana", "Send me a briefing every day at 7:30").await, "every day at 07:30", 2);
    check(&first.say("ben", "List my watches").await, "no watch", 0);
    check(&first.say("ben", "Stop watching").await, "ended nothing", 0);
    check(&first.say("ben", wish).await, "I am watching", 1);

    let second = stage.instance(&[("DATABASE_URL", &database.url)]).await;
    stage.add(1, "PAYRUN", "E", 5, Some(PERIOD));
    stage.play_until("00:30", &[&first, &second]).await;
    assert_eq!(stage.told(), ["00:15 started F5/201"], "once, though two asked for it");

    check(&second.say("ana", "List my watches").await, "You have 2 watches", 2);
    check(&second.say("ana", "Stop watching ORDERS").await, "ended nothing", 2);
    check(&second.request("ana", json!({"watch": {"do": "end_briefings"}})).await, "ended one watch", 1);
    check(&second.say("ana", "Stop watching PAYRUN").await, "ended one watch", 0);
    check(&second.request("ben", json!({"watch": {"do": "end", "number": 1}})).await, "ended one watch", 0);
    stage.play_until("08:00", &[&first, &second]).await;
    assert_eq!(stage.told().len(), 1);
}

#[tokio::test]
async fn watches_are_bounded_and_a_newer_format_is_not_run() {
    let Some(database) = TestDatabase::create().await else { return };
    let stage = Stage::new("").await;
    let instance = stage.instance(&[("DATABASE_URL", &database.url)]).await;
    let requests = (190..215).map(|number| instance.request("ana", json!({"causes": [format!("F5/{number}")]})));
    futures::future::join_all(requests).await;
    check(&instance.request("ana", json!({})).await, "End one first", 20);

    sqlx::query("UPDATE aif_watches SET format = 2").execute(instance.agent.store.database().unwrap()).await.unwrap();
    stage.add(1, "PAYRUN", "E", -5, Some(PERIOD));
    stage.play_until("00:15", &[&instance]).await;
    assert_eq!(stage.told(), [""; 0]);
    check(&instance.say("ana", "List my watches").await, "a newer version", 20);
    check(&instance.say("ana", "Stop all watches").await, "ended 20 watches", 0);
}

#[tokio::test]
async fn without_a_database_the_answer_gives_lines_that_the_file_takes() {
    let stage = Stage::new(PAYMENTS).await;
    let keys = json!([{"field": "LIFNR", "value": "4711"}]);
    let query =
        json!({"interfaces": ["/ZFI/PAYRUN/1"], "text": "*a* \"b\" <c> \\_", "exceptCauses": ["MC/601"], "keys": keys});
    let answer = stage.instance(&[]).await.request("ana", query).await;
    check(&answer, "Nothing is watched yet", 1);

    let lines: Vec<String> = serde_json::from_value(json!(answer.data)["fileLines"].take()).unwrap();
    let shown = Parser::new(&answer.message).map(|event| match event {
        Event::Text(text) => text.into_string(),
        Event::End(TagEnd::Paragraph) => "\n".into(),
        _ => String::new(),
    });
    assert!(shown.collect::<String>().contains(&lines.join("\n")) && !answer.message.contains("```"));
    let text = std::fs::read_to_string(&stage.file).unwrap() + &lines.join("\n");
    let watch = file::read(text).unwrap().standing.remove(1);
    assert_eq!((watch.text.as_deref(), json!(watch.keys)), (Some("*a* \"b\" <c> \\_"), keys));
}

#[tokio::test]
async fn what_a_watch_cannot_honour_is_refused() {
    let stage = Stage::new("[[channel]]\nname = 'night'\nkind = 'slack'\nurl = 'RECEIVER'").await;
    let instance = stage.instance(&[]).await;
    let ops = json!({"do": "start", "channel": "ops"});
    for (query, words) in [
        (json!({}), "several channels: ops, night"),
        (json!({"watch": {"do": "start", "channel": "https://hooks.test/hunter2"}}), "only to the channels"),
        (json!({"watch": ops, "period": {"to": "2027-02-01T00:00:00Z"}}), "has no period"),
        (json!({"watch": ops, "action": "restart"}), "never restarts"),
        (json!({"watch": ops, "format": "xlsx"}), "not files"),
        (json!({"watch": ops, "messageGuids": ["00AB"]}), "single message"),
        (json!({"watch": ops, "statuses": "S"}), "errors and warnings"),
        (json!({"watch": ops, "limit": 5}), "takes only"),
    ] {
        let Answer { intent, message, .. } = instance.request("ana", query).await;
        assert!(
            intent == Intent::Clarification && message.contains(words) && !message.contains("hunter2"),
            "{message}"
        );
    }
}

#[tokio::test]
async fn where_no_watch_can_run_the_answer_says_why() {
    let wish = "Tell me when something fails";
    let answer = TestAgent::sample().await.answer(wish).await;
    assert!(answer["message"].as_str().unwrap().contains("The operator must add one"), "{answer}");

    let stage = Stage::new("").await;
    stage.sap.state().destination["Authentication"] = "PrincipalPropagation".into();
    let agent = stage.sap.agent(&[stage.setting()]).await;
    let task = agent.ask_as(&agent.issuer.user_token("ana", "Ask"), wish, None).await;
    assert!(answer_of(&task)["message"].as_str().unwrap().contains("principal propagation"), "{task}");
    assert_eq!(answer_of(&task)["data"], json!({"watches": []}));
}
