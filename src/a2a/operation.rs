//! What each operation of A2A does, once a binding has read it.

use std::{sync::Arc, time::Duration};

use super::{
    Inside,
    engine::{Follower, Order, Place},
    error::Error,
    joule::{self, Joule},
    push,
    wire::{ListTasks, Send, TaskRef, WebhookParams, WebhookRef},
};
use crate::{
    domain::Caller,
    store::tasks::{Page, State, Task, Version, Webhook},
};

/// The deadline of work that nobody waits for.
pub const UNATTENDED_DEADLINE: Duration = Duration::from_mins(10);

pub struct Call {
    pub caller: Arc<Caller>,
    pub version: Version,
    pub joule: Option<Joule>,
}

pub enum Operation {
    Send(Send),
    Stream(Send),
    Get(TaskRef),
    List(ListTasks),
    Cancel(TaskRef),
    Subscribe(TaskRef),
    SetWebhook(WebhookParams),
    GetWebhook(WebhookRef),
    ListWebhooks(WebhookRef),
    DeleteWebhook(WebhookRef),
    ExtendedCard,
}

/// `history` is how many messages of a task's history to show at most.
pub enum Outcome {
    Sent { task: Arc<Task>, history: Option<u32> },
    Task { task: Arc<Task>, history: Option<u32> },
    Page { page: Page, size: usize, history: Option<u32>, artifacts: bool },
    Webhook { task_id: String, webhook: Box<Webhook> },
    Webhooks(Arc<Task>),
    Deleted,
}

pub struct Stream {
    pub follower: Follower,
    pub history: Option<u32>,
    pub _place: Place,
}

pub enum Performed {
    Once(Outcome),
    Stream(Stream),
}

impl Inside {
    /// Each task is looked up under its caller, so a foreign one is never found.
    pub async fn perform(&self, call: &Call, operation: Operation) -> Result<Performed, Error> {
        let engine = &self.engine;
        let find = async |id: &str| engine.get(&call.caller.owner(), id).await;
        let outcome = match operation {
            Operation::Send(send) => {
                let history = send.history_length();
                let task = match &call.joule {
                    Some(joule) => joule::send(self, call, joule, send).await?,
                    None if send.waits(call.version) => engine.answer(self.order(call, send).await?).await?,
                    None => engine.start(self.order(call, send).await?, UNATTENDED_DEADLINE).await?.task.clone(),
                };
                Outcome::Sent { task, history }
            }
            Operation::Stream(send) => {
                let (history, order) = (send.history_length(), self.order(call, send).await?);
                let _place = engine.streams.admit(call.caller.owner())?;
                let follower = engine.start(order, engine.agent.deadline).await?;
                return Ok(Performed::Stream(Stream { follower, history, _place }));
            }
            Operation::Subscribe(named) => {
                let task = find(named.id()?).await?;
                if task.state.is_terminal() {
                    return Err(Error::Unsupported(format!(
                        "the task is already {}; get it instead",
                        task.state.name()
                    )));
                }
                let _place = engine.streams.admit(call.caller.owner())?;
                return Ok(Performed::Stream(Stream { follower: engine.follow(task), history: None, _place }));
            }
            Operation::Get(named) => Outcome::Task { task: find(named.id()?).await?, history: named.history_length },
            Operation::Cancel(named) => {
                Outcome::Task { task: engine.cancel(find(named.id()?).await?).await?, history: None }
            }
            Operation::List(list) => {
                let (history, artifacts, filter) = (list.history_length, list.include_artifacts, list.into_filter()?);
                let page = engine.tasks.list(&call.caller.owner(), &filter).await?;
                Outcome::Page { page, size: filter.size, history, artifacts: artifacts.unwrap_or_default() }
            }
            Operation::ExtendedCard if call.version == Version::V0_3 => return Err(Error::NoExtendedCard),
            Operation::ExtendedCard => return Err(Error::Unsupported("there is no extended agent card".to_owned())),
            _ if !self.card.offers_push => return Err(Error::NoPush),
            Operation::SetWebhook(params) => {
                let task = find(params.task_id()?).await?;
                let webhook = params.into_webhook(call.version)?;
                self.hosts.admit(&webhook)?;
                let task = engine.change(task, |task| push::attach(task, &webhook).map(|()| true)).await?;
                // Most turns end before a second request can arrive, and its sender would wait for ever.
                if task.state != State::Working {
                    push::notify(engine, &task, &webhook);
                }
                Outcome::Webhook { task_id: task.id.clone(), webhook: Box::new(webhook) }
            }
            Operation::GetWebhook(named) => {
                let (task_id, id) = named.ids(call.version)?;
                let task = find(task_id).await?;
                let webhook = task.webhooks.iter().find(|webhook| id.is_none_or(|id| id == webhook.id));
                Outcome::Webhook {
                    task_id: task.id.clone(),
                    webhook: Box::new(webhook.ok_or(Error::WebhookNotFound)?.clone()),
                }
            }
            Operation::ListWebhooks(named) => Outcome::Webhooks(find(named.ids(call.version)?.0).await?),
            Operation::DeleteWebhook(named) => {
                let (task_id, id) = named.ids(call.version)?;
                let id = id.ok_or_else(|| Error::params("the id of the push notification configuration is missing"))?;
                let delete = |task: &mut Task| Ok(task.webhooks.extract_if(.., |webhook| webhook.id == id).count() > 0);
                engine.change(find(task_id).await?, delete).await?;
                Outcome::Deleted
            }
        };
        Ok(Performed::Once(outcome))
    }

    /// A message by the specification's rules.
    async fn order(&self, call: &Call, mut send: Send) -> Result<Order, Error> {
        let (webhook, task_id) = (send.take_webhook(call.version)?, send.task_id()?);
        if let Some(webhook) = &webhook {
            if !self.card.offers_push {
                return Err(Error::NoPush);
            }
            self.hosts.admit(webhook)?;
        }
        let mut order = Order { webhook, ..send.into_order(call.caller.clone())? };
        if let Some(task_id) = task_id {
            let task = self.engine.get(&call.caller.owner(), &task_id).await?;
            if order.context_id.as_ref().is_some_and(|id| *id != task.context_id) {
                return Err(Error::params("the contextId is not that of the task"));
            }
            self.refuse_if_overtaken(&task).await?;
            order.task = Some(task);
        }
        Ok(order)
    }

    /// A yes to an old task must not approve what a newer task of the conversation has proposed.
    async fn refuse_if_overtaken(&self, task: &Task) -> Result<(), Error> {
        let Some(question) = task.reply.as_ref().filter(|_| task.state == State::InputRequired) else { return Ok(()) };
        let conversation = self.engine.agent.store.conversation(&task.owner, &task.context_id).await?;
        match conversation.and_then(|conversation| conversation.proposal) {
            Some(open) if Some(&open.id) != question.proposal_id.as_ref() => Err(Error::Unsupported(
                "a newer task of this conversation waits for an approval; reply to that one".to_owned(),
            )),
            _ => Ok(()),
        }
    }
}
