//! What a request passes before it reaches a door: who is calling, how often, and with how much.

use std::{
    num::NonZeroU32,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    body::{Body, HttpBody},
    extract::{Request, State},
    http::{HeaderMap, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures::StreamExt;
use governor::{
    Quota, RateLimiter, clock::MonotonicClock, middleware::NoOpMiddleware, state::keyed::DashMapStateStore,
};
use url::Url;

use super::refusal::Refusal;
use crate::{auth::Verifier, btp::http, domain::Caller, telemetry::Remark};

const LARGEST_BODY: usize = 256 << 10;
const BODY_WAIT: Duration = Duration::from_secs(10);
const FORGET_CALLERS_INTERVAL: Duration = Duration::from_mins(1);

type Rates = RateLimiter<String, DashMapStateStore<String>, MonotonicClock, NoOpMiddleware<Instant>>;

pub struct Gate {
    /// None in the demo.
    verifier: Option<Arc<Verifier>>,
    rates: Option<Rates>,
}

impl Gate {
    pub fn new(verifier: Option<Arc<Verifier>>, rate_limit: Option<NonZeroU32>) -> Self {
        // The default clock would spend the start on calibrating itself.
        let rates = rate_limit.map(|limit| RateLimiter::dashmap_with_clock(Quota::per_second(limit), MonotonicClock));
        Self { verifier, rates }
    }

    /// Never ends.
    pub async fn maintain(self: Arc<Self>) {
        let keys = async {
            if let Some(verifier) = &self.verifier {
                verifier.keep_keys_fresh().await;
            }
        };
        let rates = async {
            while let Some(rates) = &self.rates {
                tokio::time::sleep(FORGET_CALLERS_INTERVAL).await;
                rates.retain_recent();
            }
        };
        tokio::join!(keys, rates);
    }

    async fn identify(&self, headers: &HeaderMap) -> Result<Arc<Caller>, Refusal> {
        let Some(verifier) = &self.verifier else { return Ok(Arc::new(Caller::local("demo", true))) };
        verifier.caller(bearer(headers).ok_or(Refusal::NoToken)?).await.map_err(Refusal::Denied)
    }

    async fn receive(&self, caller: &Arc<Caller>, request: Request) -> Result<Request, Refusal> {
        if self.rates.as_ref().is_some_and(|rates| rates.check_key(&caller.owner()).is_err()) {
            return Err(Refusal::TooOften);
        }
        let (mut head, body) = request.into_parts();
        head.extensions.insert(caller.clone());
        let body = tokio::time::timeout(BODY_WAIT, whole(body)).await.or(Err(Refusal::BodyTooSlow))??;
        Ok(Request::from_parts(head, body))
    }
}

/// Doors behind this find an `Arc<Caller>` in the request's extensions, and a body that has arrived in full.
pub async fn admit(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Result<Response, Refusal> {
    let (head, body) = request.into_parts();
    let caller = gate.identify(&head.headers).await?;
    let mut response = match gate.receive(&caller, Request::from_parts(head, body)).await {
        Ok(request) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    response.extensions_mut().get_or_insert_default::<Remark>().caller = Some(caller);
    Ok(response)
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = str::from_utf8(headers.get(header::AUTHORIZATION)?.as_bytes()).ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

async fn whole(body: Body) -> Result<Body, Refusal> {
    if body.size_hint().lower() > LARGEST_BODY as u64 {
        return Err(Refusal::BodyTooLarge);
    }
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    while let Some(chunk) = chunks.next().await {
        bytes.extend_from_slice(&chunk.or(Err(Refusal::BodyBroken))?);
        if bytes.len() > LARGEST_BODY {
            return Err(Refusal::BodyTooLarge);
        }
    }
    Ok(bytes.into())
}

/// With no token to stop it, a page from elsewhere could call the demo: directly, or by a name that it points here.
pub async fn refuse_foreigners(request: Request, next: Next) -> Result<Response, Refusal> {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let own = format!("http://{host}");
    let is_local = Url::parse(&own).is_ok_and(|url| http::is_confidential(&url));
    if !is_local || request.headers().get_all(header::ORIGIN).iter().any(|origin| *origin != own) {
        return Err(Refusal::Foreign);
    }
    Ok(next.run(request).await)
}
