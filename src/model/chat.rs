//! One prompt, one JSON reply: from SAP AI Core's orchestration or an OpenAI-compatible endpoint.

use std::sync::Arc;

use reqwest::header::{AUTHORIZATION, HeaderValue};
use serde_json::{Value, json};
use url::Url;

use super::{
    ai_core::AiCore,
    guard::{Guard, exchange},
};
use crate::{
    btp::http,
    domain::{Fault, FaultKind},
};

const MAX_REPLY_TOKENS: u32 = 800;

pub struct Chat {
    pub name: String,
    pub provider: Provider,
    pub guard: Guard,
}

pub enum Provider {
    AiCore(Arc<AiCore>),
    OpenAi { url: Url, bearer: Option<HeaderValue> },
}

pub struct Prompt {
    /// Static, so that no text from a user or from SAP can be part of them.
    pub instructions: &'static str,
    /// The schema of each property of the reply.
    pub properties: Value,
    /// The user's message.
    pub data: Value,
}

impl Chat {
    /// The reply's text, which the caller must check.
    pub async fn complete(&self, prompt: &Prompt) -> Option<String> {
        self.guard.run(self.request(prompt)).await
    }

    async fn request(&self, prompt: &Prompt) -> Result<String, Fault> {
        let schema = strict_object(prompt.properties.clone());
        let format = json!({"type": "json_schema", "json_schema": {"name": "reply", "strict": true, "schema": schema}});
        let messages =
            |user: &str| json!([{"role": "system", "content": prompt.instructions}, {"role": "user", "content": user}]);
        let (data, timeout) = (prompt.data.to_string(), self.guard.timeout);

        let completion = match &self.provider {
            Provider::AiCore(ai_core) => {
                let model = json!({
                    "name": self.name,
                    "params": {"max_completion_tokens": MAX_REPLY_TOKENS},
                    "timeout": timeout.as_secs(),
                    "max_retries": 0,
                });
                let prompt = json!({"template": messages("{{?data}}"), "response_format": format});
                let body = json!({
                    "config": {"modules": {"prompt_templating": {"model": model, "prompt": prompt}}},
                    "placeholder_values": {"data": data},
                });
                ai_core.orchestrate(&body, timeout).await?.get("final_result").cloned().unwrap_or_default()
            }
            Provider::OpenAi { url, bearer } => {
                let body = json!({
                    "model": self.name,
                    "messages": messages(&data),
                    "response_format": format,
                    "max_completion_tokens": MAX_REPLY_TOKENS,
                });
                let logon = bearer.iter().map(|value| (AUTHORIZATION, value.clone())).collect();
                exchange(http::client(url)?.post(url.clone()).headers(logon).timeout(timeout).json(&body)).await?
            }
        };
        let message = completion.pointer("/choices/0/message");
        let message =
            message.ok_or_else(|| Fault::new(FaultKind::BadReply, "The model service sent no completion."))?;
        // A model that declines one prompt sends no content, and is not broken.
        Ok(message["content"].as_str().unwrap_or_default().to_owned())
    }
}

/// Strict mode wants each property required, and no other allowed.
pub fn strict_object(properties: Value) -> Value {
    let required: Vec<&String> = properties.as_object().into_iter().flat_map(|all| all.keys()).collect();
    json!({"type": "object", "required": required, "additionalProperties": false, "properties": properties})
}
