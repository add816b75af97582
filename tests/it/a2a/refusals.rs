//! Bad requests get the error that the specification names.

use super::*;

async fn post(agent: &TestAgent, body: impl Into<reqwest::Body>) -> (u16, Value) {
    let response = agent.post("/").bearer_auth(&agent.token).body(body).send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap())
}

#[tokio::test]
async fn a_bad_envelope_is_refused_under_its_id_where_it_has_one() {
    let agent = TestAgent::sample().await;
    let cases: [(&[u8], i32, Value); 13] = [
        (b"", -32700, Value::Null),
        (br#"{"jsonrpc":"#, -32700, Value::Null),
        (b"{\"a\":\"\xff\"}", -32700, Value::Null),
        (&[b'['; 50_000], -32700, Value::Null),
        (b"[]", -32600, Value::Null),
        (br#"["2.0",1,"tasks/get",{"id":"a"}]"#, -32600, Value::Null),
        (br#"{"jsonrpc":"2.0","method":"tasks/get","params":{"id":"a"}}"#, -32600, Value::Null),
        (br#"{"jsonrpc":"2.0","id":{},"method":"tasks/get"}"#, -32600, Value::Null),
        (br#"{"jsonrpc":"1.0","id":0,"method":"tasks/get"}"#, -32600, json!(0)),
        (br#"{"jsonrpc":"2.0","id":"","method":5}"#, -32600, json!("")),
        (br#"{"jsonrpc":"2.0","id":9007199254740993,"method":"shout"}"#, -32601, json!(9_007_199_254_740_993_u64)),
        (br#"{"jsonrpc":"2.0","id":1,"method":"tasks/get","params":["a",1]}"#, -32602, json!(1)),
        (br#"{"jsonrpc":"2.0","id":1,"method":"tasks\/get","params":{"id":"a"}}"#, -32001, json!(1)),
    ];
    for (body, code, id) in cases {
        let (status, reply) = post(&agent, body.to_vec()).await;
        assert_eq!((status, &reply["error"]["code"], &reply["id"]), (200, &json!(code), &id), "{reply}");
    }
}

#[tokio::test]
async fn bad_parameters_are_named() {
    let agent = TestAgent::sample().await;
    let picture = json!({"kind": "file", "file": {"mimeType": "image/png", "bytes": "AAAA"}});
    for (members, code, cause) in [
        (json!({"parts": []}), -32602, "parts"),
        (json!({"parts": [{"kind": "text", "text": 5}]}), -32602, "parts[0].text"),
        (json!({"parts": [{"kind": "video", "text": "help"}]}), -32602, "kind"),
        (json!({"parts": [{"kind": "text"}]}), -32602, "`text`"),
        (json!({"parts": [{"kind": "text", "text": "help"}, picture]}), -32005, "no files"),
        (json!({"messageId": ""}), -32602, "messageId"),
        (json!({"role": "agent"}), -32602, "role"),
        (json!({"contextId": "a\0b"}), -32602, "contextId"),
        (json!({"taskId": "x".repeat(257)}), -32602, "256 bytes"),
        (json!({"taskId": "none"}), -32001, "not found"),
    ] {
        let refusal = v0(&agent).error("message/send", message("help", members)).await;
        assert!(refusal.0 == code && refusal.1.contains(cause), "{refusal:?}");
    }
    for (name, value) in [
        ("pageSize", json!(0)),
        ("pageSize", json!(101)),
        ("pageToken", json!("nonsense")),
        ("historyLength", json!(-1)),
        ("status", json!("working")),
        ("statusTimestampAfter", json!("today")),
    ] {
        let refusal = v1(&agent).error("ListTasks", json!({name: value})).await;
        assert!(refusal.0 == -32602 && refusal.1.contains(name), "{refusal:?}");
    }
    assert_eq!(v1(&agent).result("ListTasks", json!({})).await["totalSize"], 0, "a refused message made a task");
}

#[tokio::test]
async fn the_header_chooses_the_version() {
    let agent = TestAgent::sample().await;
    for (version, method, code, cause) in [
        ("1.0.7", "GetTask", -32001, ""),
        ("0.3.0", "tasks/get", -32001, ""),
        ("", "tasks/get", -32001, ""),
        ("", "GetTask", -32601, "A2A-Version"),
        ("1.0", "tasks/get", -32601, "A2A-Version"),
        ("1.1", "GetTask", -32009, "1.0 or 0.3"),
        ("", "agent/getAuthenticatedExtendedCard", -32007, ""),
        ("1.0", "GetExtendedAgentCard", -32004, ""),
        ("1.0", "ListTaskPushNotificationConfigs", -32003, "AIF_WEBHOOK_HOSTS"),
    ] {
        let refusal =
            Peer { headers: &[("A2A-Version", version)], ..v0(&agent) }.error(method, json!({"id": "a"})).await;
        assert!(refusal.0 == code && refusal.1.contains(cause), "{version} {method}: {refusal:?}");
    }
    let reply = v1(&agent).call("GetTask", json!({"id": "a"})).await;
    assert_eq!(reply["error"]["data"][0]["reason"], "TASK_NOT_FOUND");
}
