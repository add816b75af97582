//! Whom the terminal talks to: an agent in this process, or a deployed one.

use std::{path::Path, sync::Arc, time::Duration};

use bytes::Bytes;
use reqwest::header::{AUTHORIZATION, HeaderMap};
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use crate::{
    agent::{Agent, Input, Turn},
    app::StartError,
    btp::{TokenSource, http},
    domain::{Caller, FaultKind, Language, Progress},
    source::export::read_text,
    specialists::a2a::RemoteAgent,
};

const LONGEST_WAIT: Duration = Duration::from_secs(300);
const LARGEST_REPLY: usize = 256 << 20;

pub struct Reply {
    /// The answer object.
    pub answer: Value,
    /// With the name that the agent gave it.
    pub file: Option<(String, Bytes)>,
}

impl Reply {
    pub fn message(&self) -> &str {
        self.answer["message"].as_str().unwrap_or_default()
    }

    pub fn language(&self) -> Language {
        Language::deserialize(&self.answer["language"]).unwrap_or_default()
    }

    pub fn is_error(&self) -> bool {
        self.answer["intent"] == "error"
    }
}

/// One conversation.
pub enum Partner {
    Local { agent: Arc<Agent>, caller: Arc<Caller>, context_id: String },
    Remote { url: Url, tokens: Option<Box<TokenSource>>, context_id: Option<String> },
}

impl Partner {
    pub fn local(agent: Arc<Agent>, may_act: bool) -> Self {
        let caller = Arc::new(Caller::local("terminal", may_act));
        Self::Local { agent, caller, context_id: uuid::Uuid::new_v4().to_string() }
    }

    pub fn remote(url: Url, key: Option<&Path>) -> Result<Self, StartError> {
        if !http::is_confidential(&url) {
            return Err("--url must be https, or http on this machine".into());
        }
        let read = |path: &Path| -> Result<_, StartError> {
            let tokens = TokenSource::from_service_key(&read_text(path)?);
            Ok(Box::new(tokens.map_err(|why| format!("{} is no service key: {why}", path.display()))?))
        };
        Ok(Self::Remote { url, tokens: key.map(read).transpose()?, context_id: None })
    }

    pub async fn ask(&mut self, question: &str, progress: Progress) -> Result<Reply, StartError> {
        match self {
            Self::Local { agent, caller, context_id } => {
                let (caller, context_id, input) =
                    (caller.clone(), Some(context_id.clone()), Input::Words(question.into()));
                let answer = agent.turn(Turn { caller, context_id, input, progress, deadline: agent.deadline }).await;
                let file = answer.attachment.clone().map(|file| (file.name, file.bytes));
                Ok(Reply { answer: serde_json::to_value(answer)?, file })
            }
            Self::Remote { url, tokens, context_id } => {
                let asking = ask_remote(url, tokens.as_deref(), context_id, question, progress);
                let late = |_| format!("the agent did not answer within {} seconds", LONGEST_WAIT.as_secs());
                tokio::time::timeout(LONGEST_WAIT, asking).await.map_err(late)?
            }
        }
    }
}

/// Takes the token anew for each question, as a chat can outlive it.
async fn ask_remote(
    url: &Url,
    tokens: Option<&TokenSource>,
    context_id: &mut Option<String>,
    question: &str,
    progress: Progress,
) -> Result<Reply, StartError> {
    let mut headers = HeaderMap::new();
    if let Some(tokens) = tokens {
        headers.insert(AUTHORIZATION, tokens.bearer().await?);
    }
    let agent = RemoteAgent::discover(http::client(url)?, url, headers, LARGEST_REPLY).await?;
    let reply = agent.send(question, context_id.as_deref(), &|text| progress.say(|| text.to_owned())).await;
    let reply = reply.map_err(|fault| match fault.kind {
        FaultKind::Logon if tokens.is_none() => format!("{fault} Give its service key with --key."),
        _ => fault.detail,
    })?;
    *context_id = reply.context_id.or(context_id.take());
    let answer = reply.data.into_iter().find(|data| data["message"].is_string() && data["intent"].is_string());
    Ok(Reply {
        answer: answer.ok_or("the agent at --url sent no answer object, so it is no aif-agent")?,
        file: reply.files.into_iter().next().map(|file| (file.name, file.bytes.into())),
    })
}
