//! What the agent answers, through the real server.

mod acting;
mod investigating;
mod reading;

use serde_json::{Value, json};

use crate::harness::{TestAgent, answer_of, send_call};

/// A conversation of the client `joule`.
struct Chat<'a> {
    agent: &'a TestAgent,
    context_id: Option<String>,
}

impl<'a> Chat<'a> {
    fn with(agent: &'a TestAgent) -> Self {
        Self { agent, context_id: None }
    }

    async fn say(&mut self, words: &str) -> Value {
        self.send(json!({"kind": "text", "text": words})).await
    }

    async fn query(&mut self, query: Value) -> Value {
        self.send(json!({"kind": "data", "data": query})).await
    }

    async fn send(&mut self, part: Value) -> Value {
        let mut call = send_call("", self.context_id.as_deref());
        call["params"]["message"]["parts"] = json!([part]);
        let task = &self.agent.rpc(&self.agent.token, &call).await["result"];
        self.context_id = task["contextId"].as_str().map(str::to_owned);
        answer_of(task).clone()
    }
}

fn message(answer: &Value) -> &str {
    answer["message"].as_str().unwrap()
}

/// One field of each row.
fn column<'a>(rows: &'a Value, field: &str) -> Vec<&'a str> {
    rows.as_array().unwrap().iter().map(|row| row[field].as_str().unwrap()).collect()
}
