//! The A2A door: JSON-RPC 0.3 and 1.0, and HTTP+JSON 1.0, over one task engine.
//!
//! A binding (`jsonrpc`, `rest`) turns a request into an `Operation`, the `engine` performs it, and `wire` writes
//! the outcome in the caller's version. Where Joule departs from the specification, `joule` says so.

mod card;
mod engine;
mod error;
mod http;
mod joule;
mod jsonrpc;
mod operation;
mod push;
mod reply;
mod rest;
mod wire;

use std::sync::Arc;

use axum::Router;
pub use card::CardFacts;
use url::Url;

use self::{card::Card, engine::Engine, joule::CallbackDestination, push::Hosts};
use crate::{agent::Agent, btp::Bindings, settings::Env};

#[derive(Default)]
pub struct Settings {
    hosts: Hosts,
    callback: Option<CallbackDestination>,
}

impl Settings {
    pub fn read(env: &mut Env, bindings: &Bindings) -> Self {
        Self {
            hosts: env.parse("AIF_WEBHOOK_HOSTS").unwrap_or_default(),
            callback: CallbackDestination::read(env, bindings),
        }
    }
}

/// What this instance has in hand.
pub struct Load {
    pub running: usize,
    pub streams: usize,
}

#[derive(Clone)]
pub struct Door(Arc<Inside>);

struct Inside {
    engine: Arc<Engine>,
    card: Card,
    hosts: Hosts,
    callback: Option<Arc<CallbackDestination>>,
}

impl Door {
    /// Needs a tokio runtime.
    pub fn new(agent: Arc<Agent>, settings: Settings, facts: CardFacts) -> Self {
        let Settings { hosts, callback } = settings;
        let card = Card::new(facts, !hosts.is_empty() || callback.is_some());
        Self(Arc::new(Inside { engine: Engine::new(agent), card, hosts, callback: callback.map(Arc::new) }))
    }

    /// For an issuer that was not known at the start.
    pub fn set_token_endpoint(&self, url: Url) {
        self.0.card.set_token_endpoint(url);
    }

    /// The card and the query's schema.
    pub fn public_routes(&self) -> Router {
        self.beneath_each_prefix(card::routes)
    }

    /// The server has checked the token, and put an `Arc<Caller>` into the request's extensions.
    pub fn routes(&self) -> Router {
        self.beneath_each_prefix(|prefix| jsonrpc::routes(prefix).merge(rest::routes(prefix)))
    }

    /// Refuses new work, finishes the work in hand, and then closes all streams.
    pub async fn drain(&self) {
        self.0.engine.drain().await;
    }

    pub fn load(&self) -> Load {
        self.0.engine.load()
    }

    /// A proxy may or may not strip the path of the public URL.
    fn beneath_each_prefix(&self, routes: impl Fn(&str) -> Router<Self>) -> Router {
        let prefixed = self.0.card.path_prefix().map(&routes).unwrap_or_default();
        routes("").merge(prefixed).with_state(self.clone())
    }
}
