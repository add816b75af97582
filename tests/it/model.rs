//! The optional language model, against stand-ins that are right, wrong, slow and down.

mod ai_core;
mod answers;

use aif_agent::{
    btp::Bindings,
    domain::{Advice, Catalogue, Intent, Interface, InterfaceKey, KeyField, Language, Night, Query},
    model::Model,
};
use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::{
    harness,
    specialists::stub::{self, Seen, Stub},
};

const QUESTION: &str = "Any grief with INVOIC_IN for supplier 100231 while we slept?";

fn read(settings: &[(&str, &str)]) -> Result<Option<Model>, String> {
    let mut env = harness::env(settings);
    let bindings = Bindings::read(&mut env);
    let model = Model::read(&mut env, &bindings);
    env.finish().map(|()| model).map_err(|mistakes| mistakes.to_string())
}

fn model_at(endpoint: &Stub) -> Model {
    let url = format!("{}/v1/", endpoint.url);
    let settings = [("AIF_MODEL", "m"), ("AIF_MODEL_URL", &url), ("AIF_MODEL_KEY", "k"), ("AIF_MODEL_TIMEOUT", "1")];
    read(&settings).unwrap().unwrap()
}

fn completion(content: &Value) -> Value {
    json!({"choices": [{"message": {"role": "assistant", "content": content.to_string()}}]})
}

async fn saying(content: Value) -> Stub {
    Stub::start(move |_| stub::json(completion(&content))).await
}

/// A diagnosis with no condition, with these fields changed.
fn draft(changes: Value) -> Value {
    let mut draft = json!({
        "intent": "diagnosis", "period": null, "previous": null, "interfaces": [], "except": [], "statuses": null,
        "causes": [], "keys": [], "messageGuids": [], "text": null, "unexpressed": false,
    });
    draft.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    draft
}

fn right_draft() -> Value {
    draft(json!({
        "interfaces": ["INVOIC_IN"],
        "keys": [{"field": "LIFNR", "value": "0000100231"}],
        "period": {"from": "2027-01-13T18:00", "to": "2027-01-14T08:00"},
    }))
}

async fn propose(model: &Model, question: &str) -> Option<Query> {
    let interface = |name| Interface {
        key: InterfaceKey::new("/FIN", name, "1"),
        key_fields: vec![KeyField { name: "LIFNR".into(), ..KeyField::default() }],
        owner: Some("Payables".into()),
        ..Interface::default()
    };
    let catalogue = Catalogue::new(vec![interface("INVOIC_IN"), interface("PAYMENT")]);
    let now = harness::NOW.parse::<Timestamp>().unwrap().in_tz("Europe/Berlin").unwrap();
    model.propose_query(question, Language::En, &catalogue, &now, Night::default()).await
}

fn error(text: &str) -> Advice {
    Advice { msg_id: "ZFI".into(), msg_no: "042".into(), message_text: text.into(), ..Advice::default() }
}

fn data_sent(seen: &Seen) -> Value {
    serde_json::from_str(seen.body["messages"][1]["content"].as_str().unwrap()).unwrap()
}

#[tokio::test]
async fn a_right_draft_becomes_a_query() {
    let endpoint = saying(right_draft()).await;
    let query = propose(&model_at(&endpoint), QUESTION).await.unwrap();
    assert_eq!((query.intent, query.interfaces), (Intent::Diagnosis, vec!["INVOIC_IN".to_owned()]));
    assert_eq!(json!(query.period), json!({"from": "2027-01-13T17:00:00Z", "to": "2027-01-14T07:00:00Z"}));

    let seen = &endpoint.seen()[0];
    assert_eq!(seen.path, "/v1/chat/completions");
    assert_eq!(seen.headers["authorization"], "Bearer k");
    let interface = |name| json!({"name": name, "about": null, "area": null, "keyFields": ["LIFNR"]});
    let expected = json!({
        "question": QUESTION,
        "now": "Thursday 2027-01-14T08:30:00",
        "lastNight": {"from": "2027-01-13T18:00:00", "to": "2027-01-14T08:00:00"},
        "interfaces": [interface("INVOIC_IN"), interface("PAYMENT")],
    });
    assert_eq!(data_sent(seen), expected);
}

#[tokio::test]
async fn a_wrong_draft_is_not_used() {
    for (field, value) in [
        ("intent", json!("action")),
        ("intent", json!("watch")),
        ("intent", json!("out_of_scope")),
        ("intent", json!("payload")),
        ("action", json!("restart")),
        ("unexpressed", json!(true)),
        ("interfaces", json!(["INVOIC_IN", "NO_SUCH"])),
        ("interfaces", json!(["PAYMENT"])),
        ("interfaces", json!([])),
        ("except", json!(["INVOIC_IN"])),
        ("keys", json!([])),
        ("keys", json!([{"field": "LIFNR", "value": "100231"}, {"field": "LIFNR", "value": "1002"}])),
        ("keys", json!([{"field": "KUNNR", "value": "100231"}])),
        ("messageGuids", json!(["0123456789ABCDEF0123456789ABCDEF"])),
        ("messageGuids", json!([""])),
        ("causes", json!(["F5/201"])),
        ("text", json!("locked")),
        ("statuses", json!("failed")),
        ("period", json!({"from": "2027-01-15T00:00", "to": "2027-01-16T00:00"})),
        ("period", json!({"from": "2027-01-13T00:00", "to": "2027-01-12T00:00"})),
        ("period", json!({"from": "1970-01-01T00:00", "to": "2027-01-12T00:00"})),
        ("previous", json!({"from": "2027-01-11T00:00", "to": "2027-01-12T00:00"})),
    ] {
        let mut draft = right_draft();
        draft[field] = value;
        assert_eq!(propose(&model_at(&saying(draft.clone()).await), QUESTION).await, None, "{draft}");
    }
}

#[tokio::test]
async fn a_suggestion_is_short_asked_for_once_and_without_business_values() {
    let endpoint = saying(json!({"suggestion": "Check\nthe bank. ".repeat(100)})).await;
    let model = model_at(&endpoint);
    for text in ["Bank 7 refused DE02120300000000202051 of a@b.test", "Bank 7 refused 1,234.50 of c@d.test"] {
        let suggestion = model.suggest(&error(text), Language::De).await.unwrap();
        assert!(suggestion.starts_with("Check the bank.") && suggestion.len() <= 400, "{suggestion}");
    }
    let sent: Vec<Value> = endpoint.seen().iter().map(data_sent).collect();
    assert_eq!(sent, [json!({"error": "ZFI/042 Bank 7 refused # of #", "language": "de"})]);
}

#[tokio::test]
async fn a_broken_model_is_tried_once() {
    let faults: [fn(&Seen) -> Response; 5] = [
        |_| stub::hang(),
        |_| StatusCode::TOO_MANY_REQUESTS.into_response(),
        |_| "<html>".into_response(),
        |_| stub::json(json!([])),
        |_| stub::json(completion(&json!({"suggestion": "x".repeat(2 << 20)}))),
    ];
    for fault in faults {
        let endpoint = Stub::start(fault).await;
        let model = model_at(&endpoint);
        assert_eq!(model.suggest(&error("Refused"), Language::En).await, None);
        assert_eq!(propose(&model, QUESTION).await, None);
        assert_eq!(endpoint.seen().len(), 1);
    }
}

#[test]
fn a_mistake_in_the_settings_is_named() {
    for (settings, expected) in [
        (&[("AIF_MODEL", "m")][..], "needs a bound aicore service, or AIF_MODEL_URL"),
        (&[("AIF_GROUNDING", "*")], "AIF_GROUNDING needs a bound aicore service"),
        (&[("AIF_MODEL_URL", "https://model.test")], "needs AIF_MODEL"),
        (&[("AIF_MODEL", "m"), ("AIF_MODEL_URL", "http://model.test")], "https or a loopback URL"),
        (&[("AIF_MODEL_TIMEOUT", "0")], "from 1 to 300"),
    ] {
        let mistakes = read(settings).err().expect(expected);
        assert!(mistakes.contains(expected), "{mistakes}");
    }
}
