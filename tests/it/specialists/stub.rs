//! A web server that answers as a test says, and keeps what it was sent.

use std::{convert::Infallible, sync::Arc};

use axum::{
    Json, Router,
    body::{Body, Bytes},
    http::{HeaderMap, Uri},
    response::{IntoResponse, Response},
};
use futures::{StreamExt, stream};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

#[derive(Clone, Debug)]
pub struct Seen {
    /// With the query.
    pub path: String,
    pub headers: HeaderMap,
    /// A body that is no JSON is a string.
    pub body: Value,
}

pub struct Stub {
    pub url: String,
    seen: Arc<Mutex<Vec<Seen>>>,
    _server: AbortOnDropHandle<()>,
}

impl Stub {
    pub async fn start(respond: impl Fn(&Seen) -> Response + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (seen, respond) = (Arc::new(Mutex::new(Vec::new())), Arc::new(respond));
        let log = seen.clone();
        let router = Router::new().fallback(move |uri: Uri, headers: HeaderMap, body: Bytes| async move {
            let body = serde_json::from_slice(&body).unwrap_or_else(|_| String::from_utf8_lossy(&body).into());
            let request = Seen { path: uri.to_string(), headers, body };
            log.lock().push(request.clone());
            respond(&request)
        });
        let server = tokio::spawn(async { axum::serve(listener, router).await.unwrap() });
        Self { url, seen, _server: AbortOnDropHandle::new(server) }
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().clone()
    }
}

pub fn json(body: Value) -> Response {
    Json(body).into_response()
}

/// Sends the events and stays open. `closed` is cancelled when the client hangs up.
pub fn events(events: Vec<Value>, closed: &CancellationToken) -> Response {
    let guard = closed.clone().drop_guard();
    let lines = stream::iter(events).chain(stream::pending()).map(move |event| {
        let _held = &guard;
        Ok::<_, Infallible>(format!("data: {event}\n\n"))
    });
    ([("content-type", "text/event-stream")], Body::from_stream(lines)).into_response()
}

/// A reply that begins, and never goes on.
pub fn hang() -> Response {
    events(Vec::new(), &CancellationToken::new())
}
