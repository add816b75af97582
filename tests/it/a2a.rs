//! The A2A door, through the real server.

mod card;
mod instances;
mod joule;
mod push;
mod refusals;
mod rest;
mod stand_ins;
mod streams;
mod tasks;

use std::time::Duration;

use reqwest::{RequestBuilder, Response};
use serde_json::{Value, json};

use crate::harness::{TestAgent, answer_of};

const PATIENCE: Duration = Duration::from_secs(20);
/// With nothing to refer to, the agent asks back.
const UNCLEAR: &str = "Show the second one";
const RESTART: &str = "Restart all messages that failed overnight";

/// A JSON-RPC client of one version.
#[derive(Clone, Copy)]
struct Peer<'a> {
    agent: &'a TestAgent,
    token: &'a str,
    headers: &'a [(&'a str, &'a str)],
}

fn v0(agent: &TestAgent) -> Peer<'_> {
    Peer { agent, token: &agent.token, headers: &[] }
}

fn v1(agent: &TestAgent) -> Peer<'_> {
    Peer { headers: &[("A2A-Version", "1.0")], ..v0(agent) }
}

fn joule(agent: &TestAgent) -> Peer<'_> {
    Peer { headers: &[("conversationid", "chat-1"), ("x-correlationid", "call-1")], ..v0(agent) }
}

impl Peer<'_> {
    fn request(&self, method: &str, params: Value) -> RequestBuilder {
        let call = json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params});
        let request = self.agent.post("/").bearer_auth(self.token).timeout(PATIENCE).json(&call);
        self.headers.iter().fold(request, |request, (name, value)| request.header(*name, *value))
    }

    async fn call(&self, method: &str, params: Value) -> Value {
        let reply: Value = self.request(method, params).send().await.unwrap().json().await.unwrap();
        assert_eq!((&reply["jsonrpc"], &reply["id"]), (&json!("2.0"), &json!(7)), "{reply}");
        reply
    }

    async fn result(&self, method: &str, params: Value) -> Value {
        let reply = self.call(method, params).await;
        reply.get("result").unwrap_or_else(|| panic!("{method} got {reply}")).clone()
    }

    /// The error's code and message.
    async fn error(&self, method: &str, params: Value) -> (i64, String) {
        let reply = self.call(method, params).await;
        let code = reply["error"]["code"].as_i64().unwrap_or_else(|| panic!("{method} got {reply}"));
        (code, reply["error"]["message"].as_str().unwrap().to_owned())
    }

    async fn send(&self, params: Value) -> Value {
        self.result("message/send", params).await
    }

    async fn get(&self, task: &Value) -> Value {
        self.result("tasks/get", id_of(task)).await
    }

    async fn stream(&self, method: &str, params: Value) -> Events {
        Events::of(self.request(method, params).send().await.unwrap())
    }
}

/// The parameters of a send in 0.3, with these members of the message replaced.
fn message(text: &str, members: Value) -> Value {
    let parts = json!([{"kind": "text", "text": text}]);
    let mut message = json!({"kind": "message", "messageId": "m-1", "role": "user", "parts": parts});
    message.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    json!({"message": message})
}

fn words(text: &str) -> Value {
    message(text, json!({}))
}

fn data(data: Value, mut members: Value) -> Value {
    members["parts"] = json!([{"kind": "data", "data": data}]);
    message("", members)
}

fn words_in_v1(text: &str) -> Value {
    json!({"message": {"messageId": "m-1", "role": "ROLE_USER", "parts": [{"text": text}]}})
}

fn configured(mut params: Value, configuration: Value) -> Value {
    params["configuration"] = configuration;
    params
}

fn unattended(text: &str) -> Value {
    configured(words(text), json!({"blocking": false}))
}

fn id_of(task: &Value) -> Value {
    json!({"id": task["id"]})
}

fn state(task: &Value) -> &str {
    task["status"]["state"].as_str().unwrap_or_else(|| panic!("no state in {task}"))
}

/// The Markdown, once it is known to stand in all three places that Joule functions read.
fn markdown(task: &Value) -> &str {
    let markdown = &answer_of(task)["message"];
    assert_eq!(&task["artifacts"][0]["parts"][0]["text"], markdown);
    assert_eq!(&task["status"]["message"]["parts"][0]["text"], markdown);
    markdown.as_str().filter(|text| !text.is_empty()).unwrap_or_else(|| panic!("no Markdown in {task}"))
}

async fn eventually<T>(mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let found = async {
        loop {
            match probe().await {
                Some(found) => return found,
                None => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE, found).await.expect("it never happened")
}

/// The results of a stream of server-sent events.
struct Events {
    response: Response,
    unread: Vec<u8>,
}

impl Events {
    fn of(response: Response) -> Self {
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Self { response, unread: Vec::new() }
    }

    async fn next(&mut self) -> Option<Value> {
        loop {
            let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') else {
                self.unread.extend(self.response.chunk().await.unwrap()?);
                continue;
            };
            let line: Vec<u8> = self.unread.drain(..=end).collect();
            if let Some(json) = line.strip_prefix(b"data:") {
                let event: Value = serde_json::from_slice(json).unwrap();
                return Some(event.get("result").unwrap_or(&event).clone());
            }
        }
    }

    async fn rest(mut self) -> Vec<Value> {
        let mut events = Vec::new();
        while let Some(event) = self.next().await {
            events.push(event);
        }
        events
    }
}
