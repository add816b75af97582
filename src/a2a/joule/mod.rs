//! Where Joule departs from the specification. All of this applies only to requests with Joule's header.

mod callback;

use std::sync::Arc;

use axum::http::{HeaderMap, HeaderValue};
pub use callback::CallbackDestination;

use self::callback::Callback;
use super::{
    Inside,
    engine::{Engine, Order, new_task},
    error::Error,
    operation::{Call, UNATTENDED_DEADLINE},
    reply::Ending,
    wire::Send,
};
use crate::{
    domain::Language,
    say,
    store::tasks::{State, Task},
    text::markdown,
};

const CONVERSATION_HEADER: &str = "conversationid";
const CORRELATION_HEADER: &str = "x-correlationid";

/// The headers by which Joule is known, and which it wants back.
#[derive(Clone)]
pub struct Joule {
    conversation: HeaderValue,
    correlation: Option<HeaderValue>,
}

impl Joule {
    pub fn of(headers: &HeaderMap) -> Option<Self> {
        let conversation = headers.get(CONVERSATION_HEADER)?.clone();
        Some(Self { conversation, correlation: headers.get(CORRELATION_HEADER).cloned() })
    }
}

/// Joule shows nothing for a JSON-RPC error or a failed task, so what the user should read comes as a completed one.
pub async fn send(door: &Inside, call: &Call, joule: &Joule, mut send: Send) -> Result<Arc<Task>, Error> {
    send.trim_ids();
    let context_id = send.context_id()?;
    let task = match try_send(door, call, joule, send).await {
        Err(Error::Unavailable(reason)) => unavailable(&door.engine, new_task(&call.caller, context_id), &reason),
        sent => sent?,
    };
    Ok(visible(task))
}

async fn try_send(door: &Inside, call: &Call, joule: &Joule, mut send: Send) -> Result<Arc<Task>, Error> {
    let (named, task_id) = (send.take_webhook(call.version).ok().flatten(), send.task_id()?);
    let mut order = send.into_order(call.caller.clone())?;
    if let Some(task_id) = task_id {
        continue_from(&door.engine, &mut order, &task_id).await?;
    }
    let callback = match named {
        Some(webhook) => Callback::prepare(door, &call.caller, joule, &webhook).await,
        None => None,
    };
    // Joule never polls. Where it cannot be called back it waits, whatever `blocking` says.
    let Some(callback) = callback else { return door.engine.answer(order).await };
    let follower = door.engine.start(order, UNATTENDED_DEADLINE).await?;
    let task = follower.task.clone();
    door.engine.spawn(callback.report(door.engine.clone(), follower));
    Ok(task)
}

/// Joule sends whichever task id its function stored last. Unless that task waits, a new one starts.
async fn continue_from(engine: &Engine, order: &mut Order, task_id: &str) -> Result<(), Error> {
    if let Some(task) = engine.tasks.get(&order.caller.owner(), task_id).await? {
        let same_context = *order.context_id.get_or_insert_with(|| task.context_id.clone()) == task.context_id;
        order.task = (same_context && task.state == State::InputRequired).then_some(task);
    }
    Ok(())
}

fn unavailable(engine: &Engine, mut task: Task, reason: &str) -> Arc<Task> {
    let message = say!(Language::En, "a2a-unavailable", reason = markdown::escape(reason));
    Ending::notice(State::Failed, message, Language::En, engine.now()).apply(&mut task);
    Arc::new(task)
}

fn visible(mut task: Arc<Task>) -> Arc<Task> {
    if matches!(task.state, State::Failed | State::Canceled) {
        Arc::make_mut(&mut task).state = State::Completed;
    }
    task
}
