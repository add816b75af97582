//! The card, and the schema that it names.

use aif_agent::{app::Landscape, domain::Intent};
use strum::IntoEnumIterator;

use super::*;

async fn fetch(agent: &TestAgent, path: &str) -> Value {
    agent.get(path).send().await.unwrap().json().await.unwrap()
}

async fn card(agent: &TestAgent) -> Value {
    fetch(agent, "/.well-known/agent-card.json").await
}

#[tokio::test]
async fn one_public_card_serves_both_versions() {
    let agent = TestAgent::sample().await;
    let card = card(&agent).await;
    assert_eq!(card, fetch(&agent, "/.well-known/agent.json").await);
    assert_eq!((&card["url"], &card["protocolVersion"]), (&json!(format!("{}/", agent.url)), &json!("0.3.0")));
    assert!(!card.to_string().contains("example.com"));
    let scheme = &card["securitySchemes"]["oauth2"];
    assert!(scheme["flows"]["clientCredentials"]["tokenUrl"].as_str().unwrap().starts_with(&agent.issuer.url));
    assert_eq!(scheme["flows"], scheme["oauth2SecurityScheme"]["flows"]);

    let in_v1: ::a2a::AgentCard = serde_json::from_value(card).unwrap();
    let versions: Vec<_> = in_v1.supported_interfaces.iter().map(|interface| &*interface.protocol_version).collect();
    assert_eq!(versions, ["1.0", "1.0", "0.3"]);
}

#[tokio::test]
async fn the_card_claims_only_what_is_set_up() {
    let demo = card(&TestAgent::demo(&[]).await).await;
    assert_eq!((demo.get("security"), &demo["capabilities"]["pushNotifications"]), (None, &json!(false)));
    let with_hosts = card(&TestAgent::start(Landscape::Sample, &[("AIF_WEBHOOK_HOSTS", "127.0.0.1")]).await).await;
    assert_eq!(with_hosts["capabilities"]["pushNotifications"], true);
}

#[tokio::test]
async fn a_known_card_is_not_sent_again() {
    let agent = TestAgent::sample().await;
    let etag = agent.get("/.well-known/agent.json").send().await.unwrap().headers()["etag"].clone();
    let again = agent.get("/.well-known/agent.json").header("if-none-match", etag).send().await.unwrap();
    assert_eq!(again.status(), 304);
}

#[tokio::test]
async fn each_intent_is_a_skill_whose_examples_are_understood() {
    let agent = TestAgent::sample().await;
    let card = card(&agent).await;
    let skills = card["skills"].as_array().unwrap();
    let askable = Intent::iter().filter(|it| !matches!(it, Intent::Clarification | Intent::OutOfScope | Intent::Error));
    let ids: Vec<_> = skills.iter().map(|skill| skill["id"].as_str().unwrap()).collect();
    assert_eq!(ids, askable.map(<&str>::from).collect::<Vec<_>>());

    let mut misunderstood = Vec::new();
    for skill in skills {
        for example in skill["examples"].as_array().unwrap() {
            // No GUID exists on every landscape, so these two skills point into a list.
            let list = match skill["id"].as_str() {
                Some("message_detail" | "payload") => agent.ask("List the failed messages").await,
                _ => Value::Null,
            };
            let task = agent.follow_up(&list, example.as_str().unwrap()).await;
            let answer = answer_of(&task);
            if answer["intent"] != skill["id"] {
                misunderstood.push(format!("{example}: {}", answer["intent"]));
            }
        }
    }
    assert_eq!(misunderstood, [""; 0]);
}

#[tokio::test]
async fn the_card_leads_to_the_schema_of_the_query() {
    let agent = TestAgent::sample().await;
    let url = card(&agent).await["capabilities"]["extensions"][0]["params"]["schema"].clone();
    let schema = fetch(&agent, url.as_str().unwrap().strip_prefix(&agent.url).unwrap()).await;
    assert!(schema["properties"]["interfaces"].is_object() && schema["additionalProperties"] == false, "{schema}");
}

#[tokio::test]
async fn the_path_of_the_public_url_may_be_kept_or_stripped() {
    let agent = TestAgent::start(Landscape::Sample, &[("AIF_PUBLIC_URL", "https://gateway.invalid/aif")]).await;
    assert_eq!(fetch(&agent, "/aif/.well-known/agent.json").await["url"], "https://gateway.invalid/aif/");
    for path in ["/", "/aif", "/aif/"] {
        let call = crate::harness::send_call("help", None);
        let reply: Value =
            agent.post(path).bearer_auth(&agent.token).json(&call).send().await.unwrap().json().await.unwrap();
        assert_eq!(state(&reply["result"]), "completed");
        assert_eq!(agent.post(path).json(&call).send().await.unwrap().status(), 401);
    }
}
