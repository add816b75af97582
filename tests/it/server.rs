//! The server around the doors: its public paths, its limits, and the demo's guard.

#[cfg(unix)]
mod process;

use aif_agent::{app::Landscape, server::Plan};
use futures::future::join_all;
use serde_json::Value;

use crate::harness::{self, OVERNIGHT, TestAgent, send_call};

#[tokio::test]
async fn the_probes_the_card_and_the_console_are_public() {
    let agent = TestAgent::sample().await;
    agent.ask(OVERNIGHT).await;
    for path in ["/healthz", "/readyz", "/.well-known/agent.json", "/"] {
        assert_eq!(agent.get(path).bearer_auth("ignored").send().await.unwrap().status(), 200, "{path}");
    }
}

#[tokio::test]
async fn the_first_card_names_the_issuers_token_endpoint() {
    let agent = TestAgent::sample().await;
    let card = agent.get("/.well-known/agent-card.json").send().await.unwrap().text().await.unwrap();
    assert!(card.contains(&format!("\"{}/token\"", agent.issuer.url)), "{card}");
}

#[tokio::test]
async fn one_callers_rate_does_not_limit_another() {
    let agent = TestAgent::start(Landscape::Sample, &[("AIF_RATE_LIMIT", "1")]).await;
    let call = async |token: &str| agent.get("/metrics").bearer_auth(token).send().await.unwrap();
    let replies = join_all((0..10).map(|_| call(&agent.token))).await;
    assert!(replies.iter().any(|reply| reply.status() == 200));
    assert_eq!(replies.iter().find(|reply| reply.status() == 429).unwrap().headers()["retry-after"], "1");
    assert_eq!(call(&agent.issuer.user_token("ada", "Ask")).await.status(), 200);
}

#[tokio::test]
async fn metrics_count_requests_and_answers() {
    let agent = TestAgent::sample().await;
    agent.ask(OVERNIGHT).await;
    let metrics = agent.get("/metrics").bearer_auth(&agent.token).send().await.unwrap().text().await.unwrap();
    for series in [
        r#"aif_http_request_seconds_count{status="200"}"#,
        r#"aif_answer_seconds_count{intent="diagnosis",complete="true"}"#,
        r#"aif_tasks_total{state="completed"}"#,
    ] {
        assert!(metrics.contains(series), "{series} is not in {metrics}");
    }
}

#[tokio::test]
async fn the_metrics_port_needs_no_token_and_serves_nothing_else() {
    let free = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let _agent = TestAgent::start(Landscape::Sample, &[("AIF_METRICS_PORT", &free.port().to_string())]).await;
    for (path, status) in [("metrics", 200), ("tasks", 404)] {
        assert_eq!(harness::client().get(format!("http://{free}/{path}")).send().await.unwrap().status(), status);
    }
}

#[tokio::test]
async fn the_demo_is_for_this_machine_only() {
    let demo = TestAgent::demo(&[("HOST", "0.0.0.0"), ("DATABASE_URL", "not ours")]).await;
    assert!(demo.server.address.ip().is_loopback());
    for (name, value, status) in [
        ("origin", demo.url.as_str(), 200),
        ("host", "localhost:9000", 200),
        ("host", "[::1]:9000", 200),
        ("host", "localhost.example.com", 403),
        ("origin", "https://example.com", 403),
        ("origin", "http://127.0.0.1:1", 403),
        ("origin", "null", 403),
    ] {
        for request in [demo.post("/").json(&send_call("help", None)), demo.get("/.well-known/agent.json")] {
            assert_eq!(request.header(name, value).send().await.unwrap().status(), status, "{name}: {value}");
        }
    }
}

#[tokio::test]
async fn a_taken_port_is_named() {
    let first = TestAgent::demo(&[]).await;
    let port = first.server.address.port().to_string();
    let error = Plan::demo(harness::env(&[("PORT", &port)])).unwrap().start().await.err().unwrap().to_string();
    assert!(error.contains(&port) && error.contains("PORT"), "{error}");
}

#[test]
fn all_mistakes_are_reported_together_and_without_their_values() {
    let names = ["PORT", "AIF_RATE_LIMIT", "AIF_PUBLIC_URL", "AIF_OIDC_ISSUER", "AIF_TIMEZONE", "DATABASE_URL"];
    let env =
        harness::env(&names.map(|name| (name, if name == "DATABASE_URL" { "mysql://a:hunter2@db" } else { "?" })));
    let mistakes = Plan::behind_tokens(env, Landscape::Sample).err().unwrap().to_string();
    assert!(names.iter().all(|name| mistakes.contains(name)) && !mistakes.contains("hunter2"), "{mistakes}");
}

#[tokio::test]
async fn a_refusal_says_why() {
    let agent = TestAgent::sample().await;
    let expired = agent.issuer.token_with(serde_json::json!({"exp": 1000}));
    let refusal: Value = agent.post("/").bearer_auth(expired).send().await.unwrap().json().await.unwrap();
    assert_eq!(refusal["error_description"], "The token has expired.");
}
