//! What a specialist can and cannot do to an investigation.

use aif_agent::app::Landscape;
use axum::{http::StatusCode, response::IntoResponse};
use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value, json};

use super::{
    HOSTILE, agent, reply, says,
    stub::{self, Stub},
};
use crate::{
    harness::{TestAgent, answer_of},
    mcp,
};

async fn consulting(peer: &Stub, deadline: &str) -> TestAgent {
    let file = tempfile::NamedTempFile::new().unwrap();
    let entry = format!("[[specialist]]\nname = 'Vendors'\ncategories = ['period']\nurl = '{}'", peer.url);
    std::fs::write(&file, entry + "\ntimeout_seconds = 120").unwrap();
    let settings = [("AIF_SPECIALISTS", file.path().to_str().unwrap()), ("AIF_DEADLINE", deadline)];
    TestAgent::start(Landscape::Sample, &settings).await
}

async fn investigate(agent: &TestAgent) -> Value {
    mcp::call(agent, "investigate", json!({})).await
}

/// The answer shows `HOSTILE`, and none of it took effect.
pub fn assert_quoted_as_text(answer: &Value) {
    let (message, mut shown) = (answer["message"].as_str().unwrap(), String::new());
    for event in Parser::new(message) {
        match event {
            Event::Text(text) => shown.push_str(&text),
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. }) => panic!("markup in {message}"),
            _ => {}
        }
    }
    assert!(shown.contains(&HOSTILE.replace('\n', " ")), "{message}");
}

#[tokio::test]
async fn hostile_words_are_quoted_and_do_nothing() {
    let peer = agent(json!({"url": "/"}), |seen| reply(seen, says(HOSTILE))).await;
    let agent = consulting(&peer, "45").await;
    let before = mcp::failed(&agent).await;
    mcp::call(&agent, "diagnose_failures", json!({})).await;
    assert!(peer.seen().is_empty());

    let task = agent.ask("Is anything unusual?").await;
    assert_quoted_as_text(answer_of(&task));
    assert_eq!(task["status"]["state"], "completed");
    agent.follow_up(&task, "yes").await;
    assert_eq!(mcp::failed(&agent).await, before);
    assert!(peer.seen().iter().all(|seen| !seen.headers.contains_key("authorization")));
}

#[tokio::test]
async fn the_findings_stand_when_a_specialist_is_down_or_outlasts_the_deadline() {
    let alone = investigate(&TestAgent::sample().await).await;
    let down = Stub::start(|_| StatusCode::BAD_GATEWAY.into_response()).await;
    for peer in [down, agent(json!({"url": "/"}), |_| stub::hang()).await] {
        let answer = investigate(&consulting(&peer, "3").await).await;
        assert_eq!(answer["data"]["findings"], alone["data"]["findings"]);
        let failed = |step: &Value| step["complete"] == false && step.to_string().contains("Vendors");
        assert!(answer["data"]["steps"].as_array().unwrap().iter().any(failed), "{answer}");
    }
}
