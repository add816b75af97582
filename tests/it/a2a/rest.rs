//! The HTTP+JSON binding.

use aif_agent::app::Landscape;
use reqwest::Method;

use super::{stand_ins::Receiver, *};
use crate::harness::OVERNIGHT;

fn request(agent: &TestAgent, method: Method, path: &str) -> RequestBuilder {
    agent.request(method, path).bearer_auth(&agent.token).header("A2A-Version", "1.0")
}

async fn reply(request: RequestBuilder) -> (u16, Value) {
    let response = request.send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap())
}

#[tokio::test]
async fn every_operation_has_its_path() {
    let agent = TestAgent::start(Landscape::Sample, &[("AIF_WEBHOOK_HOSTS", "127.0.0.1")]).await;
    let get = async |path: &str| reply(request(&agent, Method::GET, path)).await;
    let post = |path: &str| request(&agent, Method::POST, path);

    let streamed = Events::of(post("/message:stream").json(&words_in_v1(OVERNIGHT)).send().await.unwrap()).rest().await;
    assert_eq!(state(&streamed.last().unwrap()["statusUpdate"]), "TASK_STATE_COMPLETED");

    let task = reply(post("/message:send").json(&words_in_v1(UNCLEAR))).await.1["task"].take();
    let path = format!("/tasks/{}", task["id"].as_str().unwrap());
    assert_eq!(get(&format!("{path}?historyLength=0")).await, (200, task.clone()));
    assert_eq!(get("/tasks?pageSize=1&includeArtifacts=true&historyLength=0").await.1["tasks"], json!([task]));
    for method in [Method::GET, Method::POST] {
        let response = request(&agent, method, &format!("{path}:subscribe")).send().await.unwrap();
        assert_eq!(Events::of(response).rest().await[0]["task"], task);
    }

    let (configs, receiver) = (format!("{path}/pushNotificationConfigs"), Receiver::start(&[]).await);
    let (_, config) = reply(post(&configs).json(&json!({"id": "a/b", "url": receiver.url}))).await;
    assert_eq!(get(&configs).await.1["configs"], json!([config]));
    let one = format!("{configs}/a%2Fb");
    assert_eq!(get(&one).await, (200, config));
    assert_eq!(reply(request(&agent, Method::DELETE, &one)).await, (200, json!({})));
    assert_eq!(get(&one).await.0, 404);

    assert_eq!(state(&reply(post(&format!("{path}:cancel"))).await.1), "TASK_STATE_CANCELED");
}

#[tokio::test]
async fn errors_have_a_status_and_a_reason() {
    let agent = TestAgent::sample().await;
    let unversioned = |path| agent.get(path).bearer_auth(&agent.token);
    let send = || request(&agent, Method::POST, "/message:send");
    for (request, status, reason) in [
        (unversioned("/tasks/none?A2A-Version=1.0"), 404, "TASK_NOT_FOUND"),
        (unversioned("/tasks/none"), 400, "VERSION_NOT_SUPPORTED"),
        (request(&agent, Method::GET, "/tasks/a%00b"), 400, "INVALID_PARAMS"),
        (request(&agent, Method::GET, "/tasks?pageSize=many"), 400, "INVALID_PARAMS"),
        (request(&agent, Method::GET, "/extendedAgentCard"), 400, "UNSUPPORTED_OPERATION"),
        (request(&agent, Method::GET, "/tasks/none:cancel"), 404, "METHOD_NOT_FOUND"),
        (send().body("{"), 400, "INVALID_PARAMS"),
        (send().header("content-type", "text/plain").body("help"), 400, "CONTENT_TYPE_NOT_SUPPORTED"),
    ] {
        let (got, body) = reply(request).await;
        let error = &body["error"];
        assert_eq!((got, &error["code"], &error["details"][0]["reason"]), (status, &json!(status), &json!(reason)));
    }
    assert_eq!(agent.get("/tasks").send().await.unwrap().status(), 401);
}

#[tokio::test]
async fn a_caller_who_names_only_plain_json_gets_that() {
    let agent = TestAgent::sample().await;
    for (accepted, given) in [
        ("*/*", "application/a2a+json"),
        ("application/json, application/a2a+json", "application/a2a+json"),
        ("application/json", "application/json"),
    ] {
        let response = request(&agent, Method::GET, "/tasks").header("accept", accepted).send().await.unwrap();
        assert_eq!(response.headers()["content-type"], given);
    }
}
