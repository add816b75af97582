//! Whom the terminal talks to: an agent in this process, or a deployed one.

use std::sync::Arc;

use super::{remote::Remote, reply::Reply};
use crate::{
    agent::{Agent, Input, Turn},
    app::StartError,
    domain::{Caller, Format, Progress},
};

/// One conversation.
pub enum Partner {
    Local { agent: Arc<Agent>, caller: Arc<Caller>, context_id: String },
    Remote(Box<Remote>),
}

impl Partner {
    pub fn local(agent: Arc<Agent>, may_act: bool) -> Self {
        let caller = Arc::new(Caller::local("terminal", may_act));
        Self::Local { agent, caller, context_id: uuid::Uuid::new_v4().to_string() }
    }

    pub async fn ask(
        &mut self,
        question: &str,
        format: Option<Format>,
        progress: Progress,
    ) -> Result<Reply, StartError> {
        let (agent, caller, context_id) = match self {
            Self::Remote(remote) => return remote.ask(question, format, &progress).await,
            Self::Local { agent, caller, context_id } => (agent, caller.clone(), Some(context_id.clone())),
        };
        let input = match format {
            Some(format) => Input::Report { question: question.into(), format },
            None => Input::Words(question.into()),
        };
        let mut answer = agent.turn(Turn { caller, context_id, input, progress, deadline: agent.deadline }).await;
        let file = answer.attachment.take().map(|file| (file.name, file.bytes));
        Ok(Reply { answer: serde_json::to_value(answer)?, file })
    }

    /// Waits for approved actions that are still running.
    pub async fn finish(&self) {
        if let Self::Local { agent, .. } = self {
            agent.actions.finish().await;
        }
    }
}
