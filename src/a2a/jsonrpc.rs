//! The JSON-RPC binding, in both versions.

use a2a::methods as v1;
use axum::{
    Router,
    extract::{Request, State},
    http::header::ACCEPT,
    response::Response,
    routing::post,
};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Door,
    error::Error,
    http::{self, Frame},
    operation::{Operation, Performed},
    wire::params,
};
use crate::store::tasks::Version;

/// The id comes back in every event of a stream.
const LONGEST_ID: usize = 256;

pub fn routes(prefix: &str) -> Router<Door> {
    let routes = Router::new().route(&format!("{prefix}/"), post(handle));
    if prefix.is_empty() { routes } else { routes.route(prefix, post(handle)) }
}

/// Each member is checked by hand, so that an error can carry the id whatever else is wrong.
#[derive(Deserialize)]
struct Envelope<'a> {
    #[serde(borrow)]
    jsonrpc: Option<&'a RawValue>,
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    method: Option<&'a RawValue>,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
}

async fn handle(State(door): State<Door>, request: Request) -> Response {
    let (request, body) = request.into_parts();
    let (version, mut id, mut streams) = (http::version(&request), None, false);
    let performed: Result<Performed, Error> = async {
        let body = http::body(&request, body).await?;
        let envelope = open(&body)?;
        id = envelope.id.filter(|id| is_valid_id(id.get())).map(ToOwned::to_owned);
        let operation = envelope.operation(version.clone()?)?;
        streams = matches!(operation, Operation::Stream(_) | Operation::Subscribe(_));
        if id.is_none() {
            return Err(Error::InvalidRequest("`id` is missing, and A2A has no notifications".to_owned()));
        }
        door.0.perform(&http::call(&request, version.clone()?)?, operation).await
    }
    .await;
    let version = version.unwrap_or(Version::V1_0);
    // Older clients of 0.3 take nothing but a stream, and would lose the error's cause.
    let takes_only_events = || request.headers.get(ACCEPT).is_some_and(|accepted| accepted == "text/event-stream");
    let frame = Frame::JsonRpc(version, id);
    match performed {
        Err(error) if streams && version == Version::V0_3 && takes_only_events() => frame.refuse_in_stream(&error),
        performed => frame.respond(performed),
    }
}

fn open(body: &[u8]) -> Result<Envelope<'_>, Error> {
    let unreadable = |error: &dyn std::error::Error| Error::Parse(error.to_string());
    let text = str::from_utf8(body).map_err(|error| unreadable(&error))?;
    match serde_json::from_str(text) {
        Ok(envelope) if text.trim_start().starts_with('{') => Ok(envelope),
        _ => {
            serde_json::from_str::<&RawValue>(text).map_err(|error| unreadable(&error))?;
            Err(Error::InvalidRequest("the body must be one JSON-RPC request, with each member once".to_owned()))
        }
    }
}

fn is_valid_id(json: &str) -> bool {
    json.len() <= LONGEST_ID && json.starts_with(|first: char| first == '"' || first == '-' || first.is_ascii_digit())
}

impl Envelope<'_> {
    fn operation(&self, version: Version) -> Result<Operation, Error> {
        let invalid = |cause: &str| Error::InvalidRequest(cause.to_owned());
        if self.jsonrpc.map(RawValue::get) != Some("\"2.0\"") {
            return Err(invalid("`jsonrpc` must be \"2.0\""));
        }
        let method = self.method.and_then(|method| serde_json::from_str::<String>(method.get()).ok());
        let method = method.ok_or_else(|| invalid("`method` must be a string"))?;
        if self.id.is_some_and(|id| !is_valid_id(id.get())) {
            return Err(invalid(&format!("`id` must be a number, or a string of at most {LONGEST_ID} bytes")));
        }
        let found = METHODS.iter().find(|(old, new, _)| method == *new || Some(&*method) == *old);
        let (_, name_in_v1, read) = found.ok_or_else(|| Error::MethodNotFound("A2A has no such method".to_owned()))?;
        match (version, method == *name_in_v1) {
            (Version::V0_3, false) | (Version::V1_0, true) => read(self.params.map_or("{}", RawValue::get)),
            (Version::V0_3, true) => Err(Error::MethodNotFound(format!("{method} needs the header A2A-Version: 1.0"))),
            (Version::V1_0, false) => {
                Err(Error::MethodNotFound(format!("with A2A-Version: 1.0, {method} is {name_in_v1}")))
            }
        }
    }
}

type Read = fn(&str) -> Result<Operation, Error>;

/// Each operation with its name in 0.3 and in 1.0.
const METHODS: [(Option<&str>, &str, Read); 11] = [
    (Some("message/send"), v1::SEND_MESSAGE, |json| params(json).map(Operation::Send)),
    (Some("message/stream"), v1::SEND_STREAMING_MESSAGE, |json| params(json).map(Operation::Stream)),
    (Some("tasks/get"), v1::GET_TASK, |json| params(json).map(Operation::Get)),
    (None, v1::LIST_TASKS, |json| params(json).map(Operation::List)),
    (Some("tasks/cancel"), v1::CANCEL_TASK, |json| params(json).map(Operation::Cancel)),
    (Some("tasks/resubscribe"), v1::SUBSCRIBE_TO_TASK, |json| params(json).map(Operation::Subscribe)),
    (Some("tasks/pushNotificationConfig/set"), v1::CREATE_PUSH_CONFIG, |json| params(json).map(Operation::SetWebhook)),
    (Some("tasks/pushNotificationConfig/get"), v1::GET_PUSH_CONFIG, |json| params(json).map(Operation::GetWebhook)),
    (Some("tasks/pushNotificationConfig/list"), v1::LIST_PUSH_CONFIGS, |json| {
        params(json).map(Operation::ListWebhooks)
    }),
    (Some("tasks/pushNotificationConfig/delete"), v1::DELETE_PUSH_CONFIG, |json| {
        params(json).map(Operation::DeleteWebhook)
    }),
    (Some("agent/getAuthenticatedExtendedCard"), v1::GET_EXTENDED_AGENT_CARD, |_| Ok(Operation::ExtendedCard)),
];
