//! Sends one user's requests to SAP, within the limit on its load.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use backon::{ExponentialBuilder, Retryable};
use bytes::Bytes;
use futures::{StreamExt, stream};
use parking_lot::Mutex;
use reqwest::{
    Method, Response, StatusCode,
    header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderValue},
};
use secrecy::{ExposeSecret, SecretString};
use tokio::sync::Semaphore;
use tracing::Instrument;

use super::{
    logon::Guard,
    reply::{self, Reply},
    request,
    session::{self, Session},
    settings::{Settings, Way},
};
use crate::{
    btp::{Leased, Route, http},
    domain::{Fault, FaultKind},
    telemetry,
};

const READ_TIMEOUT: Duration = Duration::from_secs(30);
const LARGEST_REPLY: usize = 32 << 20;
const RETRIES: usize = 5;
/// It doubles, so that all retries together wait for less than a second.
const FIRST_RETRY_AFTER: Duration = Duration::from_millis(25);

pub struct Connection {
    shared: Arc<Shared>,
    user_token: Mutex<Option<SecretString>>,
    route: Leased<Arc<Route>>,
    /// With the route that it was opened by.
    session: Mutex<(Option<Arc<Route>>, Session)>,
    fetching_token: tokio::sync::Mutex<()>,
    guard: Guard,
}

struct Shared {
    way: Way,
    width: usize,
    slots: Semaphore,
}

pub struct Call<'a> {
    /// Percent-encoded, and relative to the service root.
    pub target: &'a str,
    pub accept: &'static str,
    /// The content type and body of a POST.
    pub content: Option<(&'a str, Bytes)>,
    pub timeout: Duration,
}

impl<'a> Call<'a> {
    pub fn get(target: &'a str) -> Self {
        Self { target, accept: "application/json", content: None, timeout: READ_TIMEOUT }
    }
}

/// A call that got no reply from the service.
pub struct Failure {
    pub fault: Fault,
    /// SAP may have carried it out.
    pub sent: bool,
    transient: bool,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { fault, sent: false, transient: false }
    }
}

pub fn no_user() -> Fault {
    let detail = "The destination logs on to SAP as the person who asks, but the token names no person. \
                  Call the agent with a user's token.";
    Fault::new(FaultKind::Logon, detail)
}

impl Connection {
    pub fn new(Settings { way, requests }: Settings) -> Self {
        Self::sharing(Arc::new(Shared { way, width: requests, slots: Semaphore::new(requests) }))
    }

    /// It shares the settings and the limit on requests, and nothing else.
    pub fn for_another_user(&self) -> Self {
        Self::sharing(self.shared.clone())
    }

    fn sharing(shared: Arc<Shared>) -> Self {
        let (user_token, route, session, fetching_token, guard) = Default::default();
        Self { shared, user_token, route, session, fetching_token, guard }
    }

    /// The user's newest token replaces the one before, which may be about to expire.
    pub fn present(&self, token: &SecretString) {
        let mut held = self.user_token.lock();
        if held.as_ref().is_none_or(|held| held.expose_secret() != token.expose_secret()) {
            *held = Some(token.clone());
            self.route.forget();
        }
    }

    /// The password may have changed since the last question.
    pub fn begin_turn(&self) {
        self.guard.doubt_if_idle();
    }

    pub async fn route(&self) -> Result<Arc<Route>, Fault> {
        let find = || async {
            let user_token = self.user_token.lock().clone();
            let lease = self.shared.way.find(user_token.as_ref()).await?.map(Arc::new);
            self.adopt(&lease.value);
            Ok(lease)
        };
        self.route.get(find).await
    }

    /// A session must not outlive the logon that opened it.
    fn adopt(&self, new: &Arc<Route>) {
        let (old, session) = &mut *self.session.lock();
        let Some(old) = old.replace(new.clone()) else { return };
        if (&old.url, old.headers()) != (&new.url, new.headers()) {
            *session = Session::default();
            if password(&old).or(password(new)).is_some() {
                self.guard.start_over();
            }
        }
    }

    /// How many requests may be in flight.
    pub fn width(&self) -> usize {
        self.shared.width
    }

    /// How many could start now.
    pub fn idle(&self) -> usize {
        self.shared.slots.available_permits().min(self.guard.room())
    }

    /// Only as many as fit wait for a slot, so that a large question does not queue ahead of all others.
    pub async fn in_parallel<T>(&self, jobs: Vec<impl Future<Output = T>>) -> Vec<T> {
        let numbered: Vec<_> = jobs.into_iter().zip(0..).map(|(job, at)| async move { (at, job.await) }).collect();
        let mut done: Vec<(usize, T)> = stream::iter(numbered).buffer_unordered(self.width()).collect().await;
        done.sort_unstable_by_key(|(at, _)| *at);
        done.into_iter().map(|(_, result)| result).collect()
    }

    pub async fn metadata(&self) -> Result<Bytes, Fault> {
        // Every question waits for this one, so it is given up sooner.
        let call = Call { accept: "application/xml", timeout: http::CALL_TIMEOUT, ..Call::get("$metadata") };
        let reply = self.read(&call).await?;
        reply.fault().map_or(Ok(reply.body), |fault| Err(reply::at_the_root(reply.status, fault)))
    }

    /// For calls that change nothing: tries again while SAP is busy or drops the connection.
    pub async fn read(&self, call: &Call<'_>) -> Result<Reply, Fault> {
        let backoff = ExponentialBuilder::default().with_min_delay(FIRST_RETRY_AFTER).with_max_times(RETRIES);
        let retried = (|| self.once(call)).retry(backoff).when(|failure| failure.transient);
        retried.await.map_err(|failure| failure.fault)
    }

    /// Sends a call again only where SAP turned it away for its CSRF token, and so did nothing.
    pub async fn once(&self, call: &Call<'_>) -> Result<Reply, Failure> {
        let token = self.csrf_token();
        let reply = self.exchange(call).await?;
        if !reply.lacks_token {
            return Ok(reply);
        }
        let fetching = self.fetching_token.lock().await;
        // Another call may have fetched a new one meanwhile.
        if self.csrf_token().is_none_or(|held| Some(held) == token) {
            self.exchange(&Call::get("")).await.map_err(|failure| Failure { sent: false, ..failure })?;
        }
        drop(fetching);
        self.exchange(call).await
    }

    fn csrf_token(&self) -> Option<HeaderValue> {
        self.session.lock().1.csrf_token.clone()
    }

    async fn exchange(&self, call: &Call<'_>) -> Result<Reply, Failure> {
        let route = self.route().await?;
        if route.needs_user && self.user_token.lock().is_none() {
            return Err(no_user().into());
        }
        let _slot = self.shared.slots.acquire().await;
        let resource = call.target.split(['?', '(']).next();
        let span = tracing::info_span!("sap", otel.kind = "client", resource, outcome = tracing::field::Empty);
        let started = Instant::now();
        let result = Box::pin(self.send(&route, call)).instrument(span.clone()).await;
        let fault = result.as_ref().map_or_else(|failure| Some(failure.fault.clone()), Reply::fault);
        let outcome = fault.map_or("ok", |fault| fault.kind.into());
        span.record("outcome", outcome);
        telemetry::count_sap_call(outcome, started.elapsed());
        result
    }

    async fn send(&self, route: &Route, call: &Call<'_>) -> Result<Reply, Failure> {
        let method = if call.content.is_some() { Method::POST } else { Method::GET };
        let mut request = route.request(method.clone(), request::url(&route.url, call.target)).await?;
        if let Some((content_type, body)) = &call.content {
            // Without the preference, the first error ends a batch.
            request = request.header(CONTENT_TYPE, *content_type).header("prefer", "odata.continue-on-error");
            request = request.body(body.clone());
        }
        let attempt = self.guard.admit().await?;
        let session = self.session.lock().1.headers(&method);
        let request = request.header(ACCEPT, call.accept).headers(session).headers(telemetry::trace_headers());
        let response = request.timeout(call.timeout).send().await.map_err(|error| Failure {
            fault: http::unreachable(if route.proxy().is_some() { "The proxy to SAP" } else { "SAP" }, &error),
            sent: !error.is_connect(),
            transient: !error.is_timeout(),
        })?;

        let status = response.status();
        if status == StatusCode::UNAUTHORIZED || reply::is_logon_page(&response) {
            self.session.lock().1 = Session::default();
            self.route.forget();
            let refused = status == StatusCode::UNAUTHORIZED;
            let fault = if refused { attempt.refused() } else { attempt.got_logon_page() };
            return Err(Failure { fault, sent: !refused, transient: false });
        }
        let session_is_open = {
            let session = &mut self.session.lock().1;
            session.learn(&response);
            session.is_open()
        };
        if status.is_success() {
            attempt.accepted(session_is_open || password(route).is_none());
        }
        receive(route, response).await
    }
}

async fn receive(route: &Route, response: Response) -> Result<Reply, Failure> {
    let status = response.status();
    if let Some(proxy) = route.proxy().filter(|_| status == StatusCode::PROXY_AUTHENTICATION_REQUIRED) {
        proxy.tokens.forget();
        return Err(Failure { fault: reply::proxy_refusal(), sent: false, transient: true });
    }
    if reply::is_busy(status) {
        return Err(Failure { fault: reply::busy(status, route.proxy().is_some()), sent: true, transient: true });
    }
    let (content_type, lacks_token) = (reply::content_type(&response).to_owned(), session::lacks_token(&response));
    match http::body("SAP", response, LARGEST_REPLY).await {
        Ok(body) => Ok(Reply { status, content_type, lacks_token, body: body.into() }),
        Err(fault) => Err(Failure { sent: true, transient: fault.kind == FaultKind::Unavailable, fault }),
    }
}

fn password(route: &Route) -> Option<&HeaderValue> {
    route.headers().get(AUTHORIZATION).filter(|value| value.as_bytes().starts_with(b"Basic "))
}
