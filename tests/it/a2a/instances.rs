//! Two instances on one PostgreSQL.

use aif_agent::app::Landscape;
use sqlx::{Connection, Executor, PgConnection};

use super::{
    stand_ins::{Line, Receiver, slow_agent_trusting},
    *,
};
use crate::harness::{OVERNIGHT, TestDatabase};

const LOOPBACK: (&str, &str) = ("AIF_WEBHOOK_HOSTS", "127.0.0.1");

async fn sample_on(url: &str) -> TestAgent {
    TestAgent::start(Landscape::Sample, &[("DATABASE_URL", url), LOOPBACK]).await
}

async fn slow_beside(agent: &TestAgent, url: &str) -> TestAgent {
    slow_agent_trusting(agent.issuer.clone(), &[("DATABASE_URL", url), ("AIF_DEADLINE", "2"), LOOPBACK]).await
}

#[tokio::test]
async fn of_many_replies_to_one_task_on_both_instances_one_is_taken() {
    let Some(database) = TestDatabase::create().await else { return };
    let one = sample_on(&database.url).await;
    let other = TestAgent::trusting(one.issuer.clone(), Landscape::Sample, &[("DATABASE_URL", &database.url)]).await;
    let asked = v0(&one).send(words(UNCLEAR)).await;
    assert_eq!(v0(&other).get(&asked).await["artifacts"], asked["artifacts"]);

    let reply = async |agent| v0(agent).call("message/send", message(OVERNIGHT, json!({"taskId": asked["id"]}))).await;
    let replies = futures::future::join_all([&one, &other, &one, &other].map(reply)).await;
    assert_eq!(replies.iter().filter(|reply| reply["error"]["code"] == -32004).count(), 3, "{replies:?}");
    assert_eq!(state(&v0(&one).get(&asked).await), "completed");
}

#[tokio::test]
async fn any_instance_streams_a_task_and_adds_a_webhook() {
    let Some(database) = TestDatabase::create().await else { return };
    let (other, receiver) = (sample_on(&database.url).await, Receiver::start(&[]).await);
    let runner = slow_beside(&other, &database.url).await;
    let mut here = v0(&runner).stream("message/stream", words(OVERNIGHT)).await;
    let task = here.next().await.unwrap();
    v1(&other).result("CreateTaskPushNotificationConfig", json!({"taskId": task["id"], "url": receiver.url})).await;
    let there = v0(&other).stream("tasks/resubscribe", id_of(&task)).await.rest().await;
    assert_eq!(there.last(), here.rest().await.last());
    assert_eq!(state(&receiver.delivery(0).await.body["task"]), "TASK_STATE_FAILED");
}

#[tokio::test]
async fn any_instance_cancels_a_task() {
    let Some(database) = TestDatabase::create().await else { return };
    let other = sample_on(&database.url).await;
    let runner = slow_beside(&other, &database.url).await;
    let task = v0(&runner).send(unattended(OVERNIGHT)).await;
    v0(&other).result("tasks/cancel", id_of(&task)).await;
    // A stop waits for every turn, so it would hang if this one went on.
    tokio::time::timeout(Duration::from_secs(5), runner.server.stop()).await.unwrap();
    assert_eq!(state(&v0(&other).get(&task).await), "canceled");
}

#[tokio::test]
async fn the_task_of_an_instance_that_fell_silent_ends_and_says_so() {
    let Some(database) = TestDatabase::create().await else { return };
    let (other, line) = (sample_on(&database.url).await, Line::to(&database.url).await);
    let runner = slow_beside(&other, &line.url).await;
    let task = v0(&runner).send(unattended(OVERNIGHT)).await;
    let events = v0(&other).stream("tasks/resubscribe", id_of(&task)).await;
    drop(line);
    let mut connection = PgConnection::connect(&database.url).await.unwrap();
    connection.execute("UPDATE aif_tasks SET written = now() - interval '1 minute'").await.unwrap();

    assert_eq!(state(events.rest().await.last().unwrap()), "failed");
    assert!(markdown(&v0(&other).get(&task).await).contains("instance stopped"));
}

#[tokio::test]
async fn a_database_that_is_down_is_named() {
    let Some(database) = TestDatabase::create().await else { return };
    let line = Line::to(&database.url).await;
    let agent = sample_on(&line.url).await;
    let task = v0(&agent).send(words("help")).await;
    drop(line);
    let (peer, joule) = (v0(&agent), joule(&agent));
    let (sent, got, shown) = tokio::join!(
        peer.error("message/send", words("help")),
        peer.error("tasks/get", id_of(&task)),
        joule.send(words("help"))
    );
    assert!([sent, got].iter().all(|(code, message)| *code == -32603 && message.contains("database")));
    assert!(markdown(&shown).contains("database") && answer_of(&shown)["complete"] == false);
}
