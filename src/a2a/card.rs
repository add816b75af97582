//! The agent card, one for both versions, and the schema of the typed query.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use bytes::Bytes;
use jiff::{Timestamp, fmt::rfc2822::DateTimePrinter};
use parking_lot::RwLock;
use serde_json::{Value, json};
use url::Url;

use super::{Door, http::JSON};
use crate::domain::Query;

const TEMPLATE: &str = include_str!("../../agent-card.json");
/// What the template has in place of the public URL and the token endpoint.
const EXAMPLE_URL: &str = "https://aif-agent.example.com";
const EXAMPLE_TOKEN_ENDPOINT: &str = "https://issuer.example.com/oauth/token";

pub struct CardFacts {
    /// Where callers reach the agent.
    pub url: Url,
    /// None where no token is needed.
    pub token_endpoint: Option<Url>,
    /// Each with its name and description.
    pub scopes: Vec<(String, String)>,
}

pub struct Card {
    facts: CardFacts,
    pub offers_push: bool,
    published: RwLock<Published>,
}

#[derive(Clone)]
struct Published {
    json: Bytes,
    etag: String,
    modified: String,
}

impl Card {
    pub fn new(facts: CardFacts, offers_push: bool) -> Self {
        let published = RwLock::new(publish(&facts, facts.token_endpoint.as_ref(), offers_push));
        Self { facts, offers_push, published }
    }

    pub fn set_token_endpoint(&self, url: Url) {
        *self.published.write() = publish(&self.facts, Some(&url), self.offers_push);
    }

    /// The public URL's path, unless it is the root or a router would take it for a pattern.
    pub fn path_prefix(&self) -> Option<&str> {
        Some(self.facts.url.path().trim_end_matches('/')).filter(|path| !path.is_empty() && !path.contains([':', '*']))
    }
}

fn publish(facts: &CardFacts, token_endpoint: Option<&Url>, offers_push: bool) -> Published {
    let inside_quotes = |text: &str| {
        let quoted = Value::from(text).to_string();
        quoted[1..quoted.len() - 1].to_owned()
    };
    let filled = TEMPLATE
        .replace(EXAMPLE_URL, &inside_quotes(facts.url.as_str().trim_end_matches('/')))
        .replace(EXAMPLE_TOKEN_ENDPOINT, &inside_quotes(token_endpoint.map_or("", Url::as_str)));
    let mut card: Value = serde_json::from_str(&filled).expect("agent-card.json is JSON");
    card["version"] = env!("CARGO_PKG_VERSION").into();
    card["capabilities"]["pushNotifications"] = offers_push.into();
    if token_endpoint.is_some() {
        let scopes: Value = facts.scopes.iter().cloned().collect();
        let scheme = &mut card["securitySchemes"]["oauth2"];
        scheme["flows"]["clientCredentials"]["scopes"] = scopes;
        scheme["oauth2SecurityScheme"] = json!({"flows": scheme["flows"]});
    } else if let Some(fields) = card.as_object_mut() {
        fields.retain(|name, _| !name.starts_with("security"));
    }
    let (json, mut hasher) = (card.to_string(), DefaultHasher::new());
    json.hash(&mut hasher);
    let modified = DateTimePrinter::new().timestamp_to_rfc9110_string(&Timestamp::now()).unwrap_or_default();
    Published { modified, json: json.into(), etag: format!("\"{:x}\"", hasher.finish()) }
}

pub fn routes(prefix: &str) -> Router<Door> {
    Router::new()
        .route(&format!("{prefix}/.well-known/agent-card.json"), get(card))
        // The path of A2A 0.2, which Joule may still ask for.
        .route(&format!("{prefix}/.well-known/agent.json"), get(card))
        .route(&format!("{prefix}/schemas/query.json"), get(async || Json(schemars::schema_for!(Query))))
}

async fn card(State(door): State<Door>, headers: HeaderMap) -> Response {
    let Published { json, etag, modified } = door.0.card.published.read().clone();
    let caching =
        [(header::ETAG, etag.as_str()), (header::LAST_MODIFIED, &modified), (header::CACHE_CONTROL, "max-age=300")];
    if headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == etag) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    (caching, [(header::CONTENT_TYPE, JSON)], json).into_response()
}
