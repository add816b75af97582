//! What the platform asks: is it alive, is it ready, and how is it doing.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    http::{StatusCode, header},
    routing::get,
};
use moka::future::Cache;

use super::listener::Listener;
use crate::{a2a, auth::Verifier, store::Store, telemetry};

/// Platforms ask these all day, so they are neither logged nor traced.
pub const PROBES: [&str; 2] = ["/healthz", "/readyz"];

/// Platforms wait one second for a probe.
const STORE_WAIT: Duration = Duration::from_millis(800);
/// The probe is public, and must not be a way to load the database.
const VERDICT_LIFE: Duration = Duration::from_secs(1);

pub fn probes(store: Arc<dyn Store>, verifier: Option<Arc<Verifier>>) -> Router {
    let verdict = Cache::builder().time_to_live(VERDICT_LIFE).build();
    // SAP is left out: while it is down, the agent is needed to say so.
    let ready = move || async move {
        let store_answers = async { matches!(tokio::time::timeout(STORE_WAIT, store.ready()).await, Ok(Ok(()))) };
        if verifier.is_some_and(|verifier| !verifier.has_keys()) {
            (StatusCode::SERVICE_UNAVAILABLE, "the token issuer's keys are not fetched yet\n")
        } else if !verdict.get_with((), store_answers).await {
            (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n")
        } else {
            (StatusCode::OK, "ready\n")
        }
    };
    let [alive_path, ready_path] = PROBES;
    Router::new().route(alive_path, get("ok\n")).route(ready_path, get(ready))
}

pub fn metrics(door: a2a::Door, listener: Listener) -> Router {
    let scrape = move || async move {
        let a2a::Load { running, streams } = door.load();
        let load = telemetry::Load { connections: listener.open_connections(), running_tasks: running, streams };
        let media_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
        ([(header::CONTENT_TYPE, media_type)], telemetry::metrics_text(load))
    };
    Router::new().route("/metrics", get(scrape))
}
