//! Orchestration and document grounding, against a stand-in for SAP AI Core.

use aif_agent::{domain::Language, model::Passage};
use axum::{http::StatusCode, response::IntoResponse};
use serde_json::json;

use super::{completion, error, read};
use crate::specialists::stub::{self, Stub};

/// With its binding.
async fn ai_core(chunks: &'static [&'static str]) -> (Stub, String) {
    let service = Stub::start(move |seen| match seen.path.as_str() {
        "/oauth/token" => stub::json(json!({"access_token": "core", "expires_in": 3600})),
        "/v2/lm/deployments?scenarioId=orchestration&status=RUNNING" => {
            stub::json(json!({"count": 1, "resources": [{"id": "d1"}]}))
        }
        "/v2/inference/deployments/d1/v2/completion" => {
            stub::json(json!({"final_result": completion(&json!({"suggestion": "Ask the bank."}))}))
        }
        "/v2/lm/document-grounding/retrieval/search" => {
            let chunks: Vec<_> = chunks.iter().map(|text| json!({"id": "c", "content": text})).collect();
            let document = json!({"id": "d", "metadata": [{"key": "title", "value": ["Banks"]}], "chunks": chunks});
            let hit = json!({"dataRepository": {"id": "r", "title": "Runbooks", "documents": [document]}});
            stub::json(json!({"results": [{"filterId": "runbooks", "results": [hit]}]}))
        }
        _ => StatusCode::NOT_FOUND.into_response(),
    })
    .await;
    let url = &service.url;
    let credentials = json!({"clientid": "a", "clientsecret": "b", "url": url, "serviceurls": {"AI_API_URL": url}});
    (service, json!({"aicore": [{"credentials": credentials}]}).to_string())
}

#[tokio::test]
async fn a_binding_alone_turns_nothing_on() {
    let (_service, binding) = ai_core(&[]).await;
    assert!(read(&[("VCAP_SERVICES", &binding)]).unwrap().is_none());
}

#[tokio::test]
async fn text_from_sap_is_a_placeholder_value_and_no_template() {
    let (service, binding) = ai_core(&[]).await;
    let settings = [("VCAP_SERVICES", &*binding), ("AIF_MODEL", "gpt-4o-mini"), ("AIF_AICORE_RESOURCE_GROUP", "aif")];
    let (model, error) = (read(&settings).unwrap().unwrap(), error("Refused {{?secret}}"));
    assert_eq!(model.suggest(&error, Language::En).await.unwrap(), "Ask the bank.");
    assert_eq!(model.find_runbook(&error).await, None);

    let seen = service.seen().pop().unwrap();
    assert_eq!([&seen.headers["authorization"], &seen.headers["ai-resource-group"]], ["Bearer core", "aif"]);
    assert!(seen.body["placeholder_values"]["data"].as_str().unwrap().contains("{{?secret}}"));
    assert!(!seen.body["config"].to_string().contains("Refused"));
}

#[tokio::test]
async fn only_a_passage_that_names_the_error_is_a_runbook() {
    let find = async |chunks| {
        let (service, binding) = ai_core(chunks).await;
        let model = read(&[("VCAP_SERVICES", &binding), ("AIF_GROUNDING", "r1, r2")]).unwrap().unwrap();
        let passage = model.find_runbook(&error("Bank refused")).await;
        assert_eq!(service.seen()[1].body["filters"][0]["dataRepositories"], json!(["r1", "r2"]));
        passage
    };
    assert_eq!(find(&["The bank refused? Have a coffee.", "ZFI 043: restart."]).await, None);
    let passage = Passage { document: "Banks".into(), text: "For ZFI 042: call treasury.".into() };
    assert_eq!(find(&["Have a coffee.", "ZFI 041: restart.\nFor ZFI 042:\ncall treasury."]).await, Some(passage));
}
