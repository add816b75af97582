//! Joule's habits, and its callback.

use aif_agent::app::Landscape;
use axum::{
    Json, Router,
    http::HeaderMap,
    routing::{get, post},
};

use super::{
    stand_ins::{Receiver, serve, slow_agent},
    *,
};
use crate::harness::OVERNIGHT;

fn calling_back(url: &str) -> Value {
    configured(words(OVERNIGHT), json!({"blocking": true, "pushNotificationConfig": {"url": url}}))
}

/// The binding of a Destination service whose destination `JOULE` leads to `url`, for any user's token.
async fn destination_service(url: String) -> String {
    let find = async move |headers: HeaderMap| {
        let exchanged = format!("Bearer exchanged-{}", headers["x-user-token"].to_str().unwrap());
        Json(json!({
            "destinationConfiguration": {"Name": "JOULE", "Type": "HTTP", "URL": url, "Authentication": "OAuth2JWTBearer"},
            "authTokens": [{"type": "Bearer", "http_header": {"key": "Authorization", "value": exchanged}}],
        }))
    };
    let routes = Router::new()
        .route("/oauth/token", post(async || Json(json!({"access_token": "technical", "expires_in": 3600}))))
        .route("/destination-configuration/v1/destinations/JOULE", get(find));
    let service = serve(routes).await;
    let credentials = json!({"clientid": "id", "clientsecret": "secret", "url": service, "uri": service});
    json!({"destination": [{"label": "destination", "credentials": credentials}]}).to_string()
}

#[tokio::test]
async fn a_stale_task_id_starts_a_new_task_in_the_same_conversation() {
    let agent = TestAgent::sample().await;
    let first = joule(&agent).send(message(OVERNIGHT, json!({"contextId": "", "taskId": null}))).await;
    let folded = format!("{}\n", first["contextId"].as_str().unwrap());
    for ids in [
        json!({"taskId": first["id"], "contextId": first["contextId"]}),
        json!({"taskId": first["id"]}),
        json!({"taskId": "from before a restart", "contextId": folded}),
    ] {
        let next = joule(&agent).send(message("And which of those are payment interfaces?", ids)).await;
        assert_eq!((&next["contextId"], state(&next)), (&first["contextId"], "completed"), "{}", markdown(&next));
        assert_ne!(next["id"], first["id"]);
    }
}

#[tokio::test]
async fn a_waiting_task_is_continued() {
    let agent = TestAgent::sample().await;
    let asked = joule(&agent).send(words(UNCLEAR)).await;
    assert_eq!(state(&asked), "input-required", "{}", markdown(&asked));
    assert_eq!(joule(&agent).send(message(OVERNIGHT, json!({"taskId": asked["id"]}))).await["id"], asked["id"]);
}

#[tokio::test]
async fn without_a_callback_joule_waits_and_is_shown_even_an_error() {
    let (agent, receiver) = (slow_agent(&[("AIF_DEADLINE", "1")]).await, Receiver::start(&[]).await);
    let peer = joule(&agent);
    let tasks = tokio::join!(peer.send(unattended(OVERNIGHT)), peer.send(calling_back(&receiver.url)));
    for task in <[Value; 2]>::from(tasks) {
        assert_eq!((state(&task), &answer_of(&task)["intent"]), ("completed", &json!("error")), "{}", markdown(&task));
    }
    assert!(receiver.so_far().is_empty());
}

#[tokio::test]
async fn the_callback_goes_to_the_destination_with_the_exchanged_token() {
    let (receiver, named) = (Receiver::start(&[502]).await, Receiver::start(&[]).await);
    let bindings = destination_service(format!("{}/callback", receiver.url)).await;
    let settings = [("VCAP_SERVICES", &*bindings), ("AIF_CALLBACK_DESTINATION", "JOULE")];
    let agent = TestAgent::start(Landscape::Sample, &settings).await;
    assert_eq!(state(&joule(&agent).send(calling_back(&named.url)).await), "completed", "with no user it waits");

    let user = agent.issuer.user_token("ann", "Ask");
    let task = Peer { token: &user, ..joule(&agent) }.send(calling_back(&named.url)).await;
    assert_eq!(state(&task), "working");
    let retried = receiver.delivery(1).await;
    let headers = ["conversationid", "x-correlationid", "authorization"].map(|name| &retried.headers[name]);
    assert_eq!(headers, ["chat-1", "call-1", &format!("Bearer exchanged-{user}")]);
    let Value::Object(envelope) = &retried.body else { panic!() };
    assert_eq!((&*retried.path, &envelope["jsonrpc"], &envelope["id"]), ("/callback", &json!("2.0"), &json!("call-1")));
    let done = &envelope["result"];
    assert_eq!((&done["id"], state(done)), (&task["id"], "completed"), "{}", markdown(done));
    assert!(named.so_far().is_empty());
}

#[tokio::test]
async fn where_the_token_exchange_fails_joule_gets_its_answer_at_once() {
    let receiver = Receiver::start(&[]).await;
    let bindings = destination_service(receiver.url.clone()).await;
    let settings = [("VCAP_SERVICES", &*bindings), ("AIF_CALLBACK_DESTINATION", "MISSPELT")];
    let agent = TestAgent::start(Landscape::Sample, &settings).await;
    let user = agent.issuer.user_token("ann", "Ask");
    assert_eq!(state(&Peer { token: &user, ..joule(&agent) }.send(calling_back(&receiver.url)).await), "completed");
}

#[tokio::test]
async fn heartbeats_keep_joule_waiting_and_any_end_comes_as_completed() {
    let (agent, receiver) = (slow_agent(&[("AIF_WEBHOOK_HOSTS", "127.0.0.1")]).await, Receiver::start(&[]).await);
    let task = joule(&agent).send(calling_back(&receiver.url)).await;
    let heartbeat = receiver.delivery(0).await.body["result"].take();
    assert!(state(&heartbeat) == "working" && heartbeat["status"]["message"]["parts"][0]["text"].is_string());

    v0(&agent).result("tasks/cancel", id_of(&task)).await;
    let end = receiver.delivery(1).await.body["result"].take();
    assert!(state(&end) == "completed" && markdown(&end).contains("cancelled"));
}
