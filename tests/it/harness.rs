//! Starts the real server on a free port, and talks to it as Joule does.

mod database;
pub mod issuer;

use std::sync::Arc;

use aif_agent::{
    app::Landscape,
    server::{Plan, Server},
    settings::Env,
};
pub use database::TestDatabase;
pub use issuer::Issuer;
use reqwest::{Client, Method, RequestBuilder};
use serde_json::{Value, json};

/// A Thursday morning.
pub const NOW: &str = "2027-01-14T08:30:00+01:00";
pub const OVERNIGHT: &str = "Which interfaces failed overnight and why?";

/// What every test starts from. A later setting wins, and an empty one is absent.
pub const DEFAULTS: [(&str, &str); 5] = [
    ("HOST", "127.0.0.1"),
    ("PORT", "0"),
    ("AIF_TIMEZONE", "Europe/Berlin"),
    ("AIF_NOW", NOW),
    ("AIF_RATE_LIMIT", "0"),
];

/// It stops taking connections when it is dropped.
pub struct TestAgent {
    /// With no slash at its end.
    pub url: String,
    pub issuer: Arc<Issuer>,
    /// Of the client `joule`, with both scopes.
    pub token: String,
    pub server: Server,
    http: Client,
}

impl TestAgent {
    /// `serve` over the sample.
    pub async fn sample() -> Self {
        Self::start(Landscape::Sample, &[]).await
    }

    pub async fn start(landscape: Landscape, settings: &[(&str, &str)]) -> Self {
        Self::trusting(Arc::new(Issuer::start().await), landscape, settings).await
    }

    /// For several instances that take the same tokens.
    pub async fn trusting(issuer: Arc<Issuer>, landscape: Landscape, settings: &[(&str, &str)]) -> Self {
        let plan = Plan::behind_tokens(env(&[&issuer.settings(), settings].concat()), landscape).unwrap();
        Self::of(plan, issuer).await
    }

    pub async fn demo(settings: &[(&str, &str)]) -> Self {
        Self::of(Plan::demo(env(settings)).unwrap(), Arc::new(Issuer::start().await)).await
    }

    async fn of(plan: Plan, issuer: Arc<Issuer>) -> Self {
        let (server, token) = (plan.start().await.unwrap(), issuer.token("joule", "Ask Act"));
        Self { url: format!("http://{}", server.address), issuer, token, server, http: client() }
    }

    /// With no token.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url))
    }

    /// With no token.
    pub fn get(&self, path: &str) -> RequestBuilder {
        self.request(Method::GET, path)
    }

    /// With no token.
    pub fn post(&self, path: &str) -> RequestBuilder {
        self.request(Method::POST, path)
    }

    /// The whole JSON-RPC reply.
    pub async fn rpc(&self, token: &str, call: &Value) -> Value {
        let response = self.post("/").bearer_auth(token).json(call).send().await.unwrap();
        response.error_for_status().unwrap().json().await.unwrap()
    }

    /// The A2A 0.3 task that answers a question in a new conversation.
    pub async fn ask(&self, question: &str) -> Value {
        self.ask_as(&self.token, question, None).await
    }

    /// The same, in the conversation of an earlier task.
    pub async fn follow_up(&self, task: &Value, question: &str) -> Value {
        self.ask_as(&self.token, question, task["contextId"].as_str()).await
    }

    pub async fn ask_as(&self, token: &str, question: &str, context_id: Option<&str>) -> Value {
        let mut reply = self.rpc(token, &send_call(question, context_id)).await;
        assert!(reply["result"].is_object(), "{question:?} got {reply}");
        reply["result"].take()
    }

    /// The answer object for a question in a new conversation.
    pub async fn answer(&self, question: &str) -> Value {
        answer_of(&self.ask(question).await).clone()
    }
}

pub fn env(settings: &[(&str, &str)]) -> Env {
    DEFAULTS.iter().chain(settings).copied().collect()
}

/// Quick to build, as it loads no root certificates.
pub fn client() -> Client {
    Client::builder().tls_certs_only([]).no_proxy().build().unwrap()
}

pub fn send_call(question: &str, context_id: Option<&str>) -> Value {
    let id = uuid::Uuid::new_v4().to_string();
    let parts = json!([{"kind": "text", "text": question}]);
    let message = json!({"kind": "message", "role": "user", "messageId": id, "contextId": context_id, "parts": parts});
    json!({"jsonrpc": "2.0", "id": id, "method": "message/send", "params": {"message": message}})
}

pub fn answer_of(task: &Value) -> &Value {
    &task["artifacts"][0]["parts"][1]["data"]
}
