//! What both bindings share: reading a request, and writing a result, a stream or an error.

use std::{convert::Infallible, sync::Arc};

use axum::{
    body::{Body, to_bytes},
    http::{HeaderValue, StatusCode, header, request::Parts},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use bytes::Bytes;
use futures::{StreamExt, stream};
use serde_json::value::RawValue;

use super::{
    error::Error,
    joule::Joule,
    operation::{Call, Performed, Stream},
    wire::Json,
};
use crate::{domain::Caller, store::tasks::Version};

pub const JSON: &str = "application/json";
pub const A2A_JSON: &str = "application/a2a+json";

pub fn call(request: &Parts, version: Version) -> Result<Call, Error> {
    let caller = request.extensions.get::<Arc<Caller>>().cloned();
    let caller = caller.ok_or_else(|| Error::Unavailable("The server did not say who is calling.".to_owned()))?;
    Ok(Call { caller, version, joule: Joule::of(&request.headers) })
}

/// From the header or the query. None means 0.3, and a patch number does not count.
pub fn version(request: &Parts) -> Result<Version, Error> {
    let in_query = || {
        let mut pairs = request.uri.query()?.split('&').filter_map(|pair| pair.split_once('='));
        pairs.find(|(name, _)| name.eq_ignore_ascii_case(a2a::SVC_PARAM_VERSION)).map(|(_, value)| value)
    };
    let named = request.headers.get("a2a-version").map(|value| value.to_str().unwrap_or("?")).or_else(in_query);
    let mut numbers = named.unwrap_or_default().trim().split('.');
    match (numbers.next(), numbers.next()) {
        (Some(""), None) | (Some("0"), Some("3")) => Ok(Version::V0_3),
        (Some("1"), Some("0")) => Ok(Version::V1_0),
        _ => Err(Error::Version("A2A-Version must be 1.0 or 0.3")),
    }
}

/// The server has bounded it in size and time.
pub async fn body(request: &Parts, body: Body) -> Result<Bytes, Error> {
    let bytes = to_bytes(body, usize::MAX).await.map_err(|error| Error::InvalidRequest(error.to_string()))?;
    let is_json = |named: &HeaderValue| named.as_bytes().windows(4).any(|word| word.eq_ignore_ascii_case(b"json"));
    if !bytes.is_empty() && !request.headers.get(header::CONTENT_TYPE).is_none_or(is_json) {
        return Err(Error::ContentType("send the request as application/json"));
    }
    Ok(bytes)
}

/// What a binding puts around each result.
pub enum Frame {
    /// With the request's id, where it had a valid one.
    JsonRpc(Version, Option<Box<RawValue>>),
    Rest {
        media_type: &'static str,
    },
}

impl Frame {
    /// A2A's own media type came with 1.0.1. A caller who names only plain JSON may not know it.
    pub fn rest(request: &Parts) -> Self {
        let names = |media_type| {
            let named = [header::ACCEPT, header::CONTENT_TYPE].map(|name| request.headers.get(name)?.to_str().ok());
            named.into_iter().flatten().any(|named| named.contains(media_type))
        };
        Self::Rest { media_type: if names(JSON) && !names(A2A_JSON) { JSON } else { A2A_JSON } }
    }

    pub fn refuse_in_stream(self, error: &Error) -> Response {
        (self.status(error), Sse::new(stream::iter([event(self.error(error))]))).into_response()
    }

    pub fn respond(self, performed: Result<Performed, Error>) -> Response {
        let (status, body) = match performed {
            Ok(Performed::Stream(stream)) => return self.stream(stream),
            Ok(Performed::Once(outcome)) => (StatusCode::OK, self.result(|json| json.outcome(&outcome))),
            Err(error) => (self.status(&error), self.error(&error)),
        };
        let media_type = if let Self::Rest { media_type } = self { media_type } else { JSON };
        let mut response = Response::new(Body::from(body));
        *response.status_mut() = status;
        response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
        if status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }

    /// JSON-RPC answers 200, except where a proxy or a retrying client should understand too.
    fn status(&self, error: &Error) -> StatusCode {
        match (self, error) {
            (Self::Rest { .. }, _) | (_, Error::Unavailable(_)) => error.status().0,
            _ => StatusCode::OK,
        }
    }

    fn result(&self, write: impl FnOnce(&mut Json) -> &mut Json) -> Vec<u8> {
        self.around("result", write)
    }

    fn error(&self, error: &Error) -> Vec<u8> {
        match self {
            Self::JsonRpc(..) => self.around("error", |json| json.rpc_error(error)),
            Self::Rest { .. } => self.around("error", |json| json.object(|json| json.key("error").rest_error(error))),
        }
    }

    fn around(&self, member: &'static str, write: impl FnOnce(&mut Json) -> &mut Json) -> Vec<u8> {
        match self {
            Self::JsonRpc(version, id) => Json::new(*version)
                .object(|json| write(json.field("jsonrpc", "2.0").field("id", id).key(member)))
                .finish(),
            Self::Rest { .. } => write(&mut Json::new(Version::V1_0)).finish(),
        }
    }

    /// The task, its progress, its artifact and its last status. Dropping the response leaves the task alone.
    fn stream(self, stream: Stream) -> Response {
        let task = &stream.follower.task;
        let mut opening = vec![self.result(|json| json.sent_task(task, stream.history))];
        if stream.follower.has_ended() {
            opening.push(self.result(|json| json.status_update(task)));
        }
        let updates = stream::unfold(Some((self, stream)), async |open| {
            let (frame, mut stream) = open.filter(|(_, stream)| !stream.follower.has_ended())?;
            if let Err(error) = stream.follower.advance().await {
                return Some((vec![frame.error(&error)], None));
            }
            let task = &stream.follower.task;
            let artifact = task.reply.as_ref().map(|reply| frame.result(|json| json.artifact_update(task, reply)));
            let events = artifact.into_iter().chain([frame.result(|json| json.status_update(task))]).collect();
            Some((events, Some((frame, stream))))
        });
        let events = stream::iter([opening]).chain(updates).flat_map(stream::iter).map(event);
        // A comment every 15 seconds keeps routers from cutting a quiet stream.
        Sse::new(events).keep_alive(KeepAlive::default()).into_response()
    }
}

fn event(json: Vec<u8>) -> Result<Event, Infallible> {
    Ok(Event::default().data(String::from_utf8_lossy(&json)))
}
