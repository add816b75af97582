//! Push notifications.

use aif_agent::app::Landscape;

use super::{
    stand_ins::{Receiver, slow_agent},
    *,
};
use crate::harness::OVERNIGHT;

const LOOPBACK: [(&str, &str); 1] = [("AIF_WEBHOOK_HOSTS", "127.0.0.1")];

fn pushed(text: &str, url: &str) -> Value {
    configured(words(text), json!({"blocking": false, "pushNotificationConfig": {"url": url, "token": "t-1"}}))
}

#[tokio::test]
async fn a_webhook_hears_the_version_that_it_was_set_in() {
    let (agent, receiver) = (TestAgent::start(Landscape::Sample, &LOOPBACK).await, Receiver::start(&[]).await);
    let task = v0(&agent).send(pushed(OVERNIGHT, &receiver.url)).await;
    let old = receiver.delivery(0).await;
    assert_eq!((&old.body["id"], state(&old.body)), (&task["id"], "completed"));
    assert_eq!(old.headers["x-a2a-notification-token"], "t-1");

    // The task has ended by now, and a late webhook still hears of it.
    let authentication = json!({"scheme": "Bearer", "credentials": "c-1"});
    let config = json!({"taskId": task["id"], "url": receiver.url, "authentication": authentication});
    v1(&agent).result("CreateTaskPushNotificationConfig", config).await;
    let new = receiver.delivery(1).await;
    assert_eq!((state(&new.body["task"]), markdown(&new.body["task"])), ("TASK_STATE_COMPLETED", markdown(&old.body)));
    assert_eq!([&new.headers["authorization"], &new.headers["content-type"]], ["Bearer c-1", "application/a2a+json"]);
}

#[tokio::test]
async fn configurations_are_kept_replaced_and_deleted() {
    let (agent, receiver) = (slow_agent(&LOOPBACK).await, Receiver::start(&[]).await);
    let peer = v0(&agent);
    let task = peer.send(unattended(OVERNIGHT)).await;
    let method = |verb| format!("tasks/pushNotificationConfig/{verb}");
    let config = |id: &str, path: &str| {
        let authentication = json!({"schemes": ["Bearer"], "credentials": "c-1"});
        let inner = json!({"id": id, "url": format!("{}/{path}", receiver.url), "authentication": authentication});
        json!({"taskId": task["id"], "pushNotificationConfig": inner})
    };
    for set in [config("a", "replaced"), config("a", "kept"), config("b", "deleted")] {
        assert_eq!(peer.result(&method("set"), set.clone()).await, set);
    }
    let b = json!({"id": task["id"], "pushNotificationConfigId": "b"});
    assert_eq!(peer.result(&method("get"), b.clone()).await, config("b", "deleted"));
    for _ in 0..2 {
        assert_eq!(peer.result(&method("delete"), b.clone()).await, Value::Null);
    }
    assert_eq!(peer.error(&method("get"), b).await.0, -32001);
    assert_eq!(peer.result(&method("list"), id_of(&task)).await, json!([config("a", "kept")]));

    peer.result("tasks/cancel", id_of(&task)).await;
    agent.server.stop().await;
    let heard: Vec<_> = receiver.so_far().iter().map(|it| format!("{} {}", it.path, state(&it.body))).collect();
    assert_eq!(heard, ["/kept canceled"]);
}

#[tokio::test]
async fn a_fault_that_may_pass_is_retried_and_a_redirect_is_not_followed() {
    for (statuses, attempts) in [(&[503, 429][..], 3), (&[307], 1), (&[403], 1)] {
        let (agent, receiver) = (TestAgent::start(Landscape::Sample, &LOOPBACK).await, Receiver::start(statuses).await);
        v0(&agent).send(pushed("help", &receiver.url)).await;
        agent.server.stop().await;
        assert_eq!(receiver.so_far().len(), attempts, "{statuses:?}");
    }
}

#[tokio::test]
async fn only_allowed_hosts_are_taken_and_only_a_few_webhooks() {
    let receiver = Receiver::start(&[]).await;
    let closed = TestAgent::sample().await;
    assert_eq!(v0(&closed).error("message/send", pushed("help", &receiver.url)).await.0, -32003);

    let allowed = Receiver::start(&[]).await;
    let agent = slow_agent(&[("AIF_WEBHOOK_HOSTS", allowed.url.trim_start_matches("http://"))]).await;
    assert_eq!(v0(&agent).error("message/send", pushed("help", &receiver.url)).await.0, -32602);
    let task = v0(&agent).send(unattended(OVERNIGHT)).await;
    let create = async |url: &str, token: &str| {
        let config = json!({"taskId": task["id"], "url": url, "token": token});
        v1(&agent).call("CreateTaskPushNotificationConfig", config).await["error"]["code"].as_i64()
    };
    assert_eq!(create(&receiver.url, "").await, Some(-32602));
    assert_eq!(create(&allowed.url, "two\r\nlines").await, Some(-32602));
    for _ in 0..8 {
        assert_eq!(create(&allowed.url, "").await, None);
    }
    assert_eq!(create(&allowed.url, "").await, Some(-32602));
    assert!(receiver.so_far().is_empty());
}
