//! Streaming, and subscribing again.

use super::{stand_ins::slow_agent, *};
use crate::harness::OVERNIGHT;

#[tokio::test]
async fn a_stream_gives_the_task_its_progress_its_artifact_and_its_end() {
    let agent = TestAgent::sample().await;
    let events = v0(&agent).stream("message/stream", words(OVERNIGHT)).await.rest().await;
    let [task, progress @ .., artifact, end] = &events[..] else { panic!("{events:?}") };
    assert_eq!((&task["kind"], state(task)), (&json!("task"), "working"));
    assert!(!progress.is_empty());
    assert!(progress.iter().all(|it| it["final"] == false && it["status"]["message"]["parts"][0]["text"].is_string()));
    assert_eq!((state(end), &end["final"], &end["taskId"]), ("completed", &json!(true), &task["id"]));
    let stored = v0(&agent).get(task).await;
    assert_eq!((&stored["artifacts"][0], &stored["status"]), (&artifact["artifact"], &end["status"]));

    let events = v1(&agent).stream("SendStreamingMessage", words_in_v1(OVERNIGHT)).await.rest().await;
    assert_eq!(state(&events.last().unwrap()["statusUpdate"]), "TASK_STATE_COMPLETED");
    serde_json::from_value::<Vec<::a2a::StreamResponse>>(events.into()).unwrap();
}

#[tokio::test]
async fn no_stream_hangs_on_a_task_that_is_not_working() {
    let agent = TestAgent::sample().await;
    let events = v0(&agent).stream("message/stream", words(UNCLEAR)).await.rest().await;
    let again = v0(&agent).stream("tasks/resubscribe", id_of(&events[0])).await.rest().await;
    assert_eq!((state(&again[0]), again.last()), ("input-required", events.last()));

    let done = v0(&agent).send(words("help")).await;
    assert_eq!(v0(&agent).error("tasks/resubscribe", id_of(&done)).await.0, -32004);
    let only_events = Peer { headers: &[("accept", "text/event-stream")], ..v0(&agent) };
    assert_eq!(only_events.stream("tasks/resubscribe", id_of(&done)).await.rest().await[0]["error"]["code"], -32004);
}

#[tokio::test]
async fn a_dropped_stream_disturbs_neither_the_work_nor_other_streams() {
    let agent = slow_agent(&[("AIF_DEADLINE", "2")]).await;
    let mut dropped = v0(&agent).stream("message/stream", words(OVERNIGHT)).await;
    let task = dropped.next().await.unwrap();
    let one = v0(&agent).stream("tasks/resubscribe", id_of(&task)).await;
    let other = v0(&agent).stream("tasks/resubscribe", id_of(&task)).await;
    drop(dropped);
    let (one, other) = (one.rest().await, other.rest().await);
    assert_eq!((&one[0]["kind"], state(one.last().unwrap())), (&json!("task"), "failed"));
    assert_eq!(one[one.len() - 2..], other[other.len() - 2..]);
}

#[tokio::test]
async fn a_cancel_ends_the_stream() {
    let agent = slow_agent(&[]).await;
    let mut events = v0(&agent).stream("message/stream", words(OVERNIGHT)).await;
    v0(&agent).result("tasks/cancel", id_of(&events.next().await.unwrap())).await;
    assert_eq!(state(events.rest().await.last().unwrap()), "canceled");
}

#[tokio::test]
async fn a_stop_finishes_the_stream_in_hand() {
    let agent = slow_agent(&[("AIF_DEADLINE", "1")]).await;
    let events = v0(&agent).stream("message/stream", words(OVERNIGHT)).await;
    let ((), events) = tokio::join!(agent.server.stop(), events.rest());
    assert_eq!(events.last().unwrap()["final"], true);
}

#[tokio::test]
async fn streams_and_running_tasks_have_limits_that_free_up() {
    let agent = slow_agent(&[]).await;
    let peer = v0(&agent);
    let mut streams = Vec::new();
    for _ in 0..256 {
        streams.push(peer.stream("message/stream", words(OVERNIGHT)).await);
    }
    let task = streams[0].next().await.unwrap();
    assert!(peer.error("tasks/resubscribe", id_of(&task)).await.1.contains("limit of 256 open streams"));
    assert!(peer.error("message/send", words("help")).await.1.contains("limit of 256 running tasks"));
    assert!(markdown(&joule(&agent).send(words("help")).await).contains("limit of 256 running tasks"));

    peer.result("tasks/cancel", id_of(&task)).await;
    let is_admitted = async || peer.request("message/stream", words(OVERNIGHT)).send().await.unwrap().status() == 200;
    eventually(async || is_admitted().await.then_some(())).await;
}
