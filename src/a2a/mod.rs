//! The A2A door.

use std::sync::Arc;

use url::Url;

use crate::{agent::Agent, btp::Bindings, settings::Env};

#[derive(Default)]
pub struct Settings {}

impl Settings {
    pub fn read(_env: &mut Env, _bindings: &Bindings) -> Self {
        Self {}
    }
}

pub struct CardFacts {
    pub url: Url,
    pub token_endpoint: Option<Url>,
    pub scopes: Vec<(String, String)>,
}

pub struct Load {
    pub running: usize,
    pub streams: usize,
}

#[derive(Clone)]
pub struct Door {}

impl Door {
    pub fn new(_agent: Arc<Agent>, _settings: Settings, _facts: CardFacts) -> Self {
        Self {}
    }

    pub fn set_token_endpoint(&self, _url: Url) {}

    pub fn public_routes(&self) -> axum::Router {
        axum::Router::new()
    }

    pub fn routes(&self) -> axum::Router {
        axum::Router::new()
    }

    pub async fn drain(&self) {}

    pub fn load(&self) -> Load {
        Load { running: 0, streams: 0 }
    }
}
