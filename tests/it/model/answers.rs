//! What a model can and cannot do to an answer.

use aif_agent::app::Landscape;
use axum::{http::StatusCode, response::IntoResponse};
use serde_json::json;

use super::{draft, saying};
use crate::{
    harness::{OVERNIGHT, TestAgent},
    specialists::{
        HOSTILE,
        investigation::assert_quoted_as_text,
        stub::{self, Stub},
    },
};

/// Words that the rules give up on.
const SLANG: &str = "Give me the skinny on the ORDERS plumbing gremlins";

async fn using(endpoint: &Stub) -> TestAgent {
    let settings = [("AIF_MODEL", "m"), ("AIF_MODEL_URL", &endpoint.url), ("AIF_MODEL_TIMEOUT", "1")];
    TestAgent::start(Landscape::Sample, &settings).await
}

#[tokio::test]
async fn a_guess_is_labelled_text_and_changes_no_advice() {
    let endpoint = saying(json!({"suggestion": HOSTILE})).await;
    let mut answer = using(&endpoint).await.answer(OVERNIGHT).await;
    assert_quoted_as_text(&answer);
    assert!(answer["message"].as_str().unwrap().contains("language model's guess"));
    for cause in answer["data"]["causes"].as_array_mut().unwrap() {
        let guess = cause.as_object_mut().unwrap().remove("modelSuggestion");
        assert_eq!(guess.is_some(), cause["grounded"] == false);
    }
    assert_eq!(answer["data"], TestAgent::sample().await.answer(OVERNIGHT).await["data"]);
}

#[tokio::test]
async fn a_query_from_the_model_is_labelled() {
    let endpoint = saying(draft(json!({"intent": "statistics", "interfaces": ["ORDERS"]}))).await;
    let answer = using(&endpoint).await.answer(SLANG).await;
    assert_eq!((&answer["intent"], &answer["scope"]["interfaces"]), (&json!("statistics"), &json!(["ORDERS"])));
    assert!(answer["message"].as_str().unwrap().contains("A language model interpreted"));
}

#[tokio::test]
async fn with_a_slow_down_or_hostile_model_the_answers_are_those_without_it() {
    let alone = TestAgent::sample().await;
    for endpoint in [
        Stub::start(|_| stub::hang()).await,
        Stub::start(|_| StatusCode::SERVICE_UNAVAILABLE.into_response()).await,
        saying(draft(json!({"intent": "action", "interfaces": ["ORDERS"]}))).await,
        saying(json!("yes")).await,
    ] {
        let agent = using(&endpoint).await;
        for question in [SLANG, OVERNIGHT] {
            assert_eq!(agent.answer(question).await, alone.answer(question).await);
        }
        assert!(!endpoint.seen().is_empty());
    }
}
