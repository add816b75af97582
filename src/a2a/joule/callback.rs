//! Calling Joule back, for work that outlasts the minute that it waits.

use std::{sync::Arc, time::Duration};

use axum::http::{HeaderMap, HeaderValue, header::CONTENT_TYPE};
use secrecy::SecretString;
use tokio::time::{Instant, interval_at, sleep_until, timeout};

use super::{CONVERSATION_HEADER, CORRELATION_HEADER, Joule, unavailable, visible};
use crate::{
    a2a::{
        Inside,
        engine::{Engine, Follower},
        http::JSON,
        push,
        wire::Json,
    },
    btp::{Bindings, Destinations, Leased, Route},
    domain::{Caller, Fault, Language},
    say,
    settings::Env,
    store::tasks::{Note, Task, Version, Webhook},
};

/// Joule shows a heartbeat's text, and keeps waiting while they come.
const HEARTBEAT: Duration = Duration::from_secs(10);
const FIRST_HEARTBEAT: Duration = Duration::from_secs(3);
/// A callback must not overtake the reply that announces it.
const HEAD_START: Duration = Duration::from_secs(1);
/// Leaves the time to answer in the waiting way if the token exchange hangs.
const LOOKUP_WAIT: Duration = Duration::from_secs(5);

/// The destination that holds Joule's callback URL, and exchanges the user's token for one that Joule takes.
pub struct CallbackDestination {
    name: String,
    service: Destinations,
}

impl CallbackDestination {
    pub fn read(env: &mut Env, bindings: &Bindings) -> Option<Self> {
        let name = env.text("AIF_CALLBACK_DESTINATION")?.trim().to_owned();
        let service = Destinations::read(env, bindings);
        if service.is_none() {
            env.complain("AIF_CALLBACK_DESTINATION needs a binding of the `destination` service");
        }
        Some(Self { name, service: service? })
    }
}

pub struct Callback {
    address: Address,
    joule: Joule,
}

enum Address {
    Destination {
        destination: Arc<CallbackDestination>,
        user_token: SecretString,
        found: Leased<Route>,
    },
    /// The URL of the request, on a host that the operator has allowed.
    Named(Route),
}

impl Callback {
    /// None where a callback would not arrive. That is found out before Joule is told to expect one.
    pub async fn prepare(door: &Inside, caller: &Caller, joule: &Joule, named: &Webhook) -> Option<Self> {
        let address = match door.callback.clone() {
            Some(destination) => {
                // Joule refuses a callback that carries no user's token.
                let user_token = caller.user.as_ref().and(caller.token.clone())?;
                Address::Destination { destination, user_token, found: Leased::default() }
            }
            None => door.hosts.admit(named).ok().and_then(|()| push::route(named).ok()).map(Address::Named)?,
        };
        let callback = Self { address, joule: joule.clone() };
        let reason = match timeout(LOOKUP_WAIT, callback.route()).await {
            Ok(Ok(_)) => return Some(callback),
            Ok(Err(fault)) => fault.detail,
            Err(_) => "The token exchange took too long.".to_owned(),
        };
        tracing::warn!("Joule cannot be called back, and gets its answer in the waiting way: {reason}");
        None
    }

    pub async fn report(self, engine: Arc<Engine>, mut follower: Follower) {
        let begun = Instant::now();
        let mut heartbeat = interval_at(begun + FIRST_HEARTBEAT, HEARTBEAT);
        let ended = loop {
            tokio::select! {
                advanced = follower.advance() => match advanced {
                    Ok(()) if follower.has_ended() => break follower.task.clone(),
                    Ok(()) => {}
                    Err(error) => break unavailable(&engine, Task::clone(&follower.task), &error.to_string()),
                },
                _ = heartbeat.tick() => {
                    let mut task = Task::clone(&follower.task);
                    task.progress.get_or_insert_with(|| Note { text: say!(Language::En, "a2a-working"), position: None });
                    // The next heartbeat is the retry.
                    self.post(&task).await.ok();
                    heartbeat.reset();
                }
            }
        };
        sleep_until(begun + HEAD_START).await;
        let ended = visible(ended);
        if let Err(fault) = push::persistently(|| self.post(&ended)).await {
            tracing::warn!(task = ended.id, "Joule's callback was not delivered: {fault}");
        }
    }

    /// Not a bare task, as the specification has it, but a JSON-RPC result under the correlation id.
    async fn post(&self, task: &Task) -> Result<(), Fault> {
        let mut headers = HeaderMap::from_iter([(CONTENT_TYPE, HeaderValue::from_static(JSON))]);
        headers.insert(CONVERSATION_HEADER, self.joule.conversation.clone());
        if let Some(id) = &self.joule.correlation {
            headers.insert(CORRELATION_HEADER, id.clone());
        }
        let id = self.joule.correlation.as_ref().and_then(|id| id.to_str().ok()).unwrap_or(&task.id);
        let mut json = Json::new(Version::V0_3);
        json.object(|json| json.field("jsonrpc", "2.0").field("id", id).key("result").sent_task(task, None));
        push::post(&self.route().await?, headers, json.finish()).await
    }

    async fn route(&self) -> Result<Route, Fault> {
        match &self.address {
            Address::Named(route) => Ok(route.clone()),
            Address::Destination { destination, user_token, found } => {
                found.get(|| destination.service.find(&destination.name, Some(user_token))).await
            }
        }
    }
}
