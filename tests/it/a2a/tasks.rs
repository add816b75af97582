//! Sending, getting, listing and cancelling.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{stand_ins::slow_agent, *};
use crate::harness::OVERNIGHT;

#[tokio::test]
async fn both_versions_give_the_same_answer_and_keep_it() {
    let agent = TestAgent::sample().await;
    let old = v0(&agent).send(configured(words(OVERNIGHT), json!({"acceptedOutputModes": ["text/plain"]}))).await;
    assert_eq!((&old["kind"], state(&old), old.get("history")), (&json!("task"), "completed", None));
    assert!(old["status"]["timestamp"].as_str().unwrap().ends_with('Z'));
    assert_eq!(v0(&agent).get(&old).await["artifacts"], old["artifacts"]);

    let sent = v1(&agent).result("SendMessage", words_in_v1(OVERNIGHT)).await;
    let new = &sent["task"];
    assert_eq!((new.get("kind"), state(new)), (None, "TASK_STATE_COMPLETED"));
    assert_eq!((markdown(new), answer_of(new)), (markdown(&old), answer_of(&old)));
    assert!(answer_of(new)["data"]["failed"].is_u64());
    serde_json::from_value::<::a2a::SendMessageResponse>(sent.clone()).unwrap();
    serde_json::from_value::<::a2a::Task>(v1(&agent).result("GetTask", id_of(&old)).await).unwrap();
}

#[tokio::test]
async fn a_question_is_answered_within_its_task() {
    let agent = TestAgent::sample().await;
    let peer = v0(&agent);
    let asked = peer.send(words(UNCLEAR)).await;
    assert_eq!(state(&asked), "input-required");
    let mismatch = message(OVERNIGHT, json!({"taskId": asked["id"], "contextId": "another"}));
    assert_eq!(peer.error("message/send", mismatch).await.0, -32602);

    let reply = message(OVERNIGHT, json!({"taskId": asked["id"], "messageId": "m-2"}));
    let done = peer.send(reply.clone()).await;
    assert_eq!((&done["id"], &done["contextId"], state(&done)), (&asked["id"], &asked["contextId"], "completed"));
    assert_eq!(done["artifacts"].as_array().unwrap().len(), 1);
    assert_eq!(peer.error("message/send", reply).await.0, -32004);

    let history = async |length: Value| {
        let task = peer.result("tasks/get", json!({"id": done["id"], "historyLength": length})).await;
        task.get("history").map(|history| history.as_array().unwrap().clone())
    };
    let all = history(Value::Null).await.unwrap();
    assert_eq!((all.len(), &all[0]["parts"][0]["text"], &all[1]), (3, &json!(UNCLEAR), &asked["status"]["message"]));
    assert_eq!((history(json!(1)).await, history(json!(0)).await), (Some(all[2..].to_vec()), None));
}

#[tokio::test]
async fn a_data_part_asks_without_words() {
    let agent = TestAgent::sample().await;
    // As the official clients of 1.0 send an integer.
    let task = v0(&agent).send(data(json!({"intent": "worklist", "limit": 3.0}), json!({}))).await;
    assert_eq!(answer_of(&task)["data"]["messages"].as_array().unwrap().len(), 3);

    for (query, cause) in [
        (json!({"intent": "gossip"}), "intent"),
        (json!({"intent": "error"}), "intent"),
        (json!({"interface": "ORDERS"}), "unknown field `interface`"),
        (json!({"limit": 2.5}), "limit"),
        (json!({"period": {"from": "yesterday"}}), "period.from"),
        (json!({"decision": {"approved": true}}), "proposalId"),
        (json!({}), "empty"),
    ] {
        let (code, message) = v0(&agent).error("message/send", data(query, json!({}))).await;
        assert!(code == -32602 && message.contains(cause), "{code} {message}");
    }
}

#[tokio::test]
async fn an_attachment_is_a_third_part() {
    let agent = TestAgent::sample().await;
    let task = v0(&agent).send(data(json!({"intent": "worklist", "format": "csv"}), json!({}))).await;
    let file = &task["artifacts"][0]["parts"][2]["file"];
    let csv = String::from_utf8(BASE64_STANDARD.decode(file["bytes"].as_str().unwrap()).unwrap()).unwrap();
    assert!(csv.contains(answer_of(&task)["data"]["messages"][0]["messageGuid"].as_str().unwrap()));
    let part = v1(&agent).result("GetTask", id_of(&task)).await["artifacts"][0]["parts"][2].take();
    assert_eq!(part, json!({"raw": file["bytes"], "filename": file["name"], "mediaType": file["mimeType"]}));
}

fn was_done(task: &Value) -> bool {
    answer_of(task)["data"]["state"] == "done"
}

#[tokio::test]
async fn a_decision_approves_only_the_proposal_that_it_names() {
    let agent = TestAgent::sample().await;
    let decide = async |proposal_id: Option<&str>, approved: bool| {
        let proposed = v0(&agent).send(words(RESTART)).await;
        let proposal_id = proposal_id.or(answer_of(&proposed)["data"]["proposalId"].as_str());
        let decision = json!({"decision": {"proposalId": proposal_id, "approved": approved}});
        let parts = json!([{"kind": "text", "text": "yes"}, {"kind": "data", "data": decision}]);
        v0(&agent).send(message("", json!({"taskId": proposed["id"], "parts": parts}))).await
    };
    assert!(!was_done(&decide(Some("another"), true).await));
    assert!(!was_done(&decide(None, false).await));
    assert!(was_done(&decide(None, true).await));
}

#[tokio::test]
async fn a_yes_approves_neither_a_cancelled_proposal_nor_another_tasks() {
    let agent = TestAgent::sample().await;
    let peer = v0(&agent);
    let first = peer.send(words(RESTART)).await;
    let in_context = |text| message(text, json!({"contextId": first["contextId"]}));
    let second = peer.send(in_context(RESTART)).await;
    assert_eq!(state(&second), "input-required");
    assert_eq!(peer.error("message/send", message("yes", json!({"taskId": first["id"]}))).await.0, -32004);

    assert_eq!(state(&peer.result("tasks/cancel", id_of(&second)).await), "canceled");
    assert!(!was_done(&peer.send(in_context("yes")).await));
}

#[tokio::test]
async fn a_list_pages_newest_first_without_artifacts() {
    let agent = TestAgent::sample().await;
    let mut sent = Vec::new();
    for text in ["help", UNCLEAR, "help"] {
        sent.insert(0, v0(&agent).send(words(text)).await);
    }
    let list = async |params: Value| v1(&agent).result("ListTasks", params).await;
    let first = list(json!({"pageSize": 2})).await;
    let last = list(json!({"pageSize": 2, "pageToken": first["nextPageToken"], "includeArtifacts": true})).await;
    let listed = [&first["tasks"][0], &first["tasks"][1], &last["tasks"][0]];
    assert!(listed.iter().map(|task| &task["id"]).eq(sent.iter().map(|task| &task["id"])));
    assert_eq!(listed.map(|task| task.get("artifacts").is_some()), [false, false, true]);
    assert_eq!((&last["nextPageToken"], &last["totalSize"]), (&json!(""), &json!(3)));
    serde_json::from_value::<::a2a::ListTasksResponse>(last.clone()).unwrap();

    for (filter, count) in [
        (json!({"status": "TASK_STATE_INPUT_REQUIRED"}), 1),
        (json!({"status": "TASK_STATE_REJECTED"}), 0),
        (json!({"status": "TASK_STATE_UNSPECIFIED", "contextId": "", "pageToken": ""}), 3),
        (json!({"context_id": sent[0]["contextId"]}), 1),
        (json!({"statusTimestampAfter": sent[1]["status"]["timestamp"]}), 2),
    ] {
        assert_eq!(list(filter.clone()).await["totalSize"], count, "{filter}");
    }
}

#[tokio::test]
async fn work_that_nobody_waits_for_outlasts_the_deadline_until_it_is_cancelled() {
    let agent = slow_agent(&[("AIF_DEADLINE", "1")]).await;
    let peer = v0(&agent);
    let task = peer.send(unattended(OVERNIGHT)).await;
    let waited = peer.send(words(OVERNIGHT)).await;
    assert_eq!((state(&waited), &answer_of(&waited)["complete"]), ("failed", &json!(false)), "{}", markdown(&waited));
    assert_eq!(state(&peer.get(&task).await), "working");
    assert_eq!(peer.error("message/send", message("help", json!({"taskId": task["id"]}))).await.0, -32004);

    let canceled = peer.result("tasks/cancel", id_of(&task)).await;
    assert!(state(&canceled) == "canceled" && markdown(&canceled).contains("cancelled"));
    assert_eq!(peer.error("tasks/cancel", id_of(&task)).await.0, -32002);
    // A stop waits for every turn, so it would hang if this one went on.
    tokio::time::timeout(Duration::from_secs(5), agent.server.stop()).await.unwrap();
}

#[tokio::test]
async fn work_goes_on_when_a_waiting_caller_hangs_up() {
    let agent = slow_agent(&[("AIF_DEADLINE", "1")]).await;
    let impatient = v0(&agent).request("message/send", words(OVERNIGHT)).timeout(Duration::from_millis(500));
    assert!(impatient.send().await.unwrap_err().is_timeout());
    let ended = json!({"status": "TASK_STATE_FAILED"});
    eventually(async || (v1(&agent).result("ListTasks", ended.clone()).await["totalSize"] == 1).then_some(())).await;
}

#[tokio::test]
async fn a_foreign_task_looks_like_a_missing_one() {
    let agent = slow_agent(&[("AIF_WEBHOOK_HOSTS", "127.0.0.1")]).await;
    let task = v0(&agent).send(unattended(OVERNIGHT)).await;
    for token in [agent.issuer.token("neighbour", "Ask Act"), agent.issuer.user_token("ann", "Ask Act")] {
        let stranger = Peer { token: &token, ..v1(&agent) };
        let params = |id: &Value| {
            let mut params = message("help", json!({"taskId": id}));
            (params["id"], params["taskId"], params["url"]) = (id.clone(), id.clone(), json!(agent.url));
            params
        };
        for method in [
            "SendMessage",
            "SendStreamingMessage",
            "GetTask",
            "CancelTask",
            "SubscribeToTask",
            "CreateTaskPushNotificationConfig",
            "GetTaskPushNotificationConfig",
            "ListTaskPushNotificationConfigs",
            "DeleteTaskPushNotificationConfig",
        ] {
            let foreign = stranger.error(method, params(&task["id"])).await;
            assert_eq!(
                (foreign.0, foreign),
                (-32001, stranger.error(method, params(&json!("none"))).await),
                "{method}"
            );
        }
        assert_eq!(stranger.result("ListTasks", json!({"contextId": task["contextId"]})).await["totalSize"], 0);
    }
    assert_eq!(state(&v0(&agent).get(&task).await), "working");
}
