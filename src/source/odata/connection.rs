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
    Method, RequestBuilder, Response, StatusCode,
    header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE, HeaderValue},
};
use secrecy::{ExposeSecret, SecretString};
use tokio::sync::Semaphore;
use tracing::Instrument;

use super::{
    logon::{self, Guard},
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

/// For a write, or a read with its body. A long `AIF_SAP_TIMEOUT` stretches it.
const CALL_TIMEOUT: Duration = Duration::from_secs(30);
const LARGEST_REPLY: usize = 32 << 20;
const RETRIES: usize = 5;
/// More would load a slow system further, and outlast the question's deadline.
const RETRIES_AFTER_TIMEOUT: usize = 1;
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
    read_timeout: Duration,
}

pub struct Call<'a> {
    /// Percent-encoded, and relative to the service root.
    pub target: &'a str,
    pub accept: &'static str,
    /// The content type and body of a POST.
    pub content: Option<(&'a str, Bytes)>,
    pub is_write: bool,
}

impl<'a> Call<'a> {
    pub fn get(target: &'a str) -> Self {
        Self { target, accept: "application/json", content: None, is_write: false }
    }
}

/// A call that got no reply from the service.
pub struct Failure {
    pub fault: Fault,
    /// SAP may have carried it out.
    pub sent: bool,
    cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Lasting,
    Passing,
    Timeout,
    /// The session or the token is no longer valid, and a new logon may help.
    Expired,
}

/// A call begins within the session, where one is open. After SAP has turned it away, it logs on.
#[derive(Clone, Copy, PartialEq)]
enum Round {
    First,
    Last,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { fault, sent: false, cause: Cause::Lasting }
    }
}

pub fn no_user() -> Fault {
    let detail = "The destination logs on to SAP as the person who asks, but the token names no person. \
                  Call the agent with a user's token.";
    Fault::new(FaultKind::Logon, detail)
}

impl Connection {
    pub fn new(Settings { way, requests, read_timeout }: Settings) -> Self {
        Self::sharing(Arc::new(Shared { way, width: requests, slots: Semaphore::new(requests), read_timeout }))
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
        let (route, session) = &*self.session.lock();
        let must_log_on = route.as_deref().and_then(password).is_some() && !session.is_open();
        self.shared.slots.available_permits().min(if must_log_on { self.guard.room() } else { usize::MAX })
    }

    /// Only as many as fit wait for a slot, so that a large question does not queue ahead of all others.
    pub async fn in_parallel<T>(&self, jobs: Vec<impl Future<Output = T>>) -> Vec<T> {
        let numbered: Vec<_> = jobs.into_iter().zip(0..).map(|(job, at)| async move { (at, job.await) }).collect();
        let mut done: Vec<(usize, T)> = stream::iter(numbered).buffer_unordered(self.width()).collect().await;
        done.sort_unstable_by_key(|(at, _)| *at);
        done.into_iter().map(|(_, result)| result).collect()
    }

    pub async fn metadata(&self) -> Result<Bytes, Fault> {
        let call = Call { accept: "application/xml", ..Call::get("$metadata") };
        let reply = self.read(&call).await?;
        reply.fault().map_or(Ok(reply.body), |fault| Err(reply::at_the_root(reply.status, fault)))
    }

    /// For calls that change nothing: tries again while SAP is busy, hangs or drops the connection.
    pub async fn read(&self, call: &Call<'_>) -> Result<Reply, Fault> {
        let backoff = ExponentialBuilder::default().with_min_delay(FIRST_RETRY_AFTER).with_max_times(RETRIES);
        let mut timeouts = 0;
        let retried = (|| self.once(call)).retry(backoff).when(move |failure| {
            timeouts += usize::from(failure.cause == Cause::Timeout);
            matches!(failure.cause, Cause::Passing | Cause::Timeout) && timeouts <= RETRIES_AFTER_TIMEOUT
        });
        retried.await.map_err(|failure| failure.fault)
    }

    /// Sends a write again only where SAP turned it away for its logon or CSRF token, and so did nothing.
    pub async fn once(&self, call: &Call<'_>) -> Result<Reply, Failure> {
        let token = self.csrf_token();
        match self.exchange(call, Round::First).await {
            Ok(reply) if reply.lacks_token => {}
            Err(Failure { cause: Cause::Expired, sent, .. }) if !(sent && call.is_write) => {}
            result => return result,
        }
        let fetching = self.fetching_token.lock().await;
        // One request logs on and fetches a token, unless another call has done so meanwhile.
        if self.csrf_token().is_none_or(|held| Some(held) == token) {
            self.exchange(&Call::get(""), Round::Last).await.map_err(|failure| Failure { sent: false, ..failure })?;
        }
        drop(fetching);
        self.exchange(call, Round::Last).await
    }

    fn csrf_token(&self) -> Option<HeaderValue> {
        self.session.lock().1.csrf_token.clone()
    }

    async fn exchange(&self, call: &Call<'_>, round: Round) -> Result<Reply, Failure> {
        let route = self.route().await?;
        if route.needs_user && self.user_token.lock().is_none() {
            return Err(no_user().into());
        }
        let _slot = self.shared.slots.acquire().await;
        let resource = call.target.split(['?', '(']).next();
        let span = tracing::info_span!("sap", otel.kind = "client", resource, outcome = tracing::field::Empty);
        let started = Instant::now();
        let result = Box::pin(self.send(&route, call, round)).instrument(span.clone()).await;
        let fault = result.as_ref().map_or_else(|failure| Some(failure.fault.clone()), Reply::fault);
        let outcome = fault.map_or("ok", |fault| fault.kind.into());
        span.record("outcome", outcome);
        telemetry::count_sap_call(outcome, started.elapsed());
        result
    }

    async fn send(&self, route: &Route, call: &Call<'_>, round: Round) -> Result<Reply, Failure> {
        let method = if call.content.is_some() { Method::POST } else { Method::GET };
        let mut request = route.request(method.clone(), request::url(&route.url, call.target)).await?;
        if let Some((content_type, body)) = &call.content {
            // Without the preference, the first error ends a batch.
            request = request.header(CONTENT_TYPE, *content_type).header("prefer", "odata.continue-on-error");
            request = request.body(body.clone());
        }
        // Without the password, a request cannot count against the user if the session has ended.
        let has_password = password(route).is_some();
        let resumes = has_password && round == Round::First && self.session.lock().1.is_open();
        let attempt = self.guard.admit(has_password && !resumes).await?;
        let session = self.session.lock().1.headers(&method);
        let request = request.header(ACCEPT, call.accept).headers(session.clone()).headers(telemetry::trace_headers());
        let response = self.transmit(route, request, resumes, call.is_write).await?;

        let refused = response.status() == StatusCode::UNAUTHORIZED;
        if refused || reply::is_logon_page(&response) {
            self.session.lock().1.end_if_used_by(&session);
            self.route.forget();
            let (fault, cause) = match (refused, has_password) {
                _ if resumes => (Fault::new(FaultKind::Logon, "SAP ended the session."), Cause::Expired),
                (true, false) if round == Round::First => (logon::token_refusal(), Cause::Expired),
                (true, false) => (attempt.pause_briefly(logon::token_refusal()), Cause::Lasting),
                (true, true) => (attempt.refused(), Cause::Lasting),
                (false, _) => (attempt.pause_briefly(logon::logon_page()), Cause::Lasting),
            };
            return Err(Failure { fault, sent: !reply::demands_logon(&response), cause });
        }
        self.session.lock().1.learn(&response);
        if response.status().is_success() {
            attempt.accepted();
        }
        receive(route, response).await
    }

    /// Waits for the head of the response.
    async fn transmit(
        &self,
        route: &Route,
        request: RequestBuilder,
        by_cookie: bool,
        is_write: bool,
    ) -> Result<Response, Failure> {
        let unreachable = |error: reqwest::Error| Failure {
            fault: http::unreachable(if route.proxy().is_some() { "The proxy to SAP" } else { "SAP" }, &error),
            sent: !error.is_connect(),
            cause: if error.is_timeout() { Cause::Timeout } else { Cause::Passing },
        };
        let limit = self.shared.read_timeout;
        let (client, request) = request.timeout(CALL_TIMEOUT.max(2 * limit)).build_split();
        let mut request = request.map_err(unreachable)?;
        if by_cookie {
            request.headers_mut().remove(AUTHORIZATION);
        }
        let response = client.execute(request);
        let response = if is_write { Ok(response.await) } else { tokio::time::timeout(limit, response).await };
        response
            .map_err(|_| Failure { fault: reply::too_slow(limit), sent: true, cause: Cause::Timeout })?
            .map_err(unreachable)
    }
}

async fn receive(route: &Route, response: Response) -> Result<Reply, Failure> {
    let status = response.status();
    if let Some(proxy) = route.proxy().filter(|_| status == StatusCode::PROXY_AUTHENTICATION_REQUIRED) {
        proxy.tokens.forget();
        return Err(Failure { fault: reply::proxy_refusal(), sent: false, cause: Cause::Passing });
    }
    if reply::is_busy(status) {
        return Err(Failure { fault: reply::busy(status, route.proxy().is_some()), sent: true, cause: Cause::Passing });
    }
    let (content_type, lacks_token) = (reply::content_type(&response).to_owned(), session::lacks_token(&response));
    match http::body("SAP", response, LARGEST_REPLY).await {
        Ok(body) => Ok(Reply { status, content_type, lacks_token, body: body.into() }),
        Err(fault) => {
            let cause = if fault.kind == FaultKind::Unavailable { Cause::Passing } else { Cause::Lasting };
            Err(Failure { fault, sent: true, cause })
        }
    }
}

fn password(route: &Route) -> Option<&HeaderValue> {
    route.headers().get(AUTHORIZATION).filter(|value| value.as_bytes().starts_with(b"Basic "))
}
