//! The HTTP+JSON binding of A2A 1.0.

use axum::{
    Router,
    extract::{Query, Request, State},
    http::request::Parts,
    response::Response,
    routing::any,
};
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;

use super::{
    Door,
    error::Error,
    http::{self, Frame},
    operation::{Operation, Performed},
    wire::{TaskRef, WebhookParams, WebhookRef, params},
};
use crate::store::tasks::Version;

const PATHS: [&str; 7] = [
    "/message:send",
    "/message:stream",
    "/tasks",
    "/tasks/{id}",
    "/tasks/{id}/pushNotificationConfigs",
    "/tasks/{id}/pushNotificationConfigs/{config}",
    "/extendedAgentCard",
];

/// A router cannot match the `:cancel` behind an id, so one handler tells all paths apart.
pub fn routes(prefix: &str) -> Router<Door> {
    let skipped = prefix.len();
    let handler = any(move |State(door), request| handle(door, request, skipped));
    PATHS.iter().fold(Router::new(), |routes, path| routes.route(&format!("{prefix}{path}"), handler.clone()))
}

async fn handle(door: Door, request: Request, prefix_length: usize) -> Response {
    let (request, body) = request.into_parts();
    let performed: Result<Performed, Error> = async {
        if http::version(&request)? != Version::V1_0 {
            return Err(Error::Version("HTTP+JSON needs the header A2A-Version: 1.0"));
        }
        let body = http::body(&request, body).await?;
        let body = str::from_utf8(&body).map_err(|error| Error::Parse(error.to_string()))?;
        let operation = operation(&request, &request.uri.path()[prefix_length..], body)?;
        door.0.perform(&http::call(&request, Version::V1_0)?, operation).await
    }
    .await;
    Frame::rest(&request).respond(performed)
}

fn operation(request: &Parts, path: &str, body: &str) -> Result<Operation, Error> {
    let (path, verb) = match path.rsplit_once(':') {
        Some((path, verb @ ("send" | "stream" | "cancel" | "subscribe"))) => (path, verb),
        _ => (path, ""),
    };
    let segments: Vec<_> =
        path.split('/').skip(1).map(|segment| percent_decode_str(segment).decode_utf8_lossy()).collect();
    let segments: Vec<&str> = segments.iter().map(AsRef::as_ref).collect();
    let task = |id: &str| query::<TaskRef>(request).map(|named| named.with_id(id));
    Ok(match (request.method.as_str(), segments.as_slice(), verb) {
        ("POST", ["message"], "send") => Operation::Send(params(body)?),
        ("POST", ["message"], "stream") => Operation::Stream(params(body)?),
        ("GET", ["tasks"], "") => Operation::List(query(request)?),
        ("GET", ["tasks", id], "") => Operation::Get(task(id)?),
        ("POST", ["tasks", id], "cancel") => Operation::Cancel(task(id)?),
        // The specification's text says POST, and its protobuf file GET.
        ("GET" | "POST", ["tasks", id], "subscribe") => Operation::Subscribe(task(id)?),
        ("POST", ["tasks", id, _], "") => Operation::SetWebhook(params::<WebhookParams>(body)?.with_task_id(id)),
        ("GET", ["tasks", id, _], "") => Operation::ListWebhooks(WebhookRef::new(id, None)),
        ("GET", ["tasks", id, _, config], "") => Operation::GetWebhook(WebhookRef::new(id, Some(config))),
        ("DELETE", ["tasks", id, _, config], "") => Operation::DeleteWebhook(WebhookRef::new(id, Some(config))),
        ("GET", ["extendedAgentCard"], "") => Operation::ExtendedCard,
        _ => return Err(Error::MethodNotFound("this path does not take this HTTP method".to_owned())),
    })
}

fn query<T: DeserializeOwned>(request: &Parts) -> Result<T, Error> {
    Query::try_from_uri(&request.uri).map(|Query(query)| query).map_err(Error::params)
}
