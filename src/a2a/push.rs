//! Push notifications: where they may go, and getting them there.

use std::{str::FromStr, sync::Arc, time::Duration};

use backon::{ExponentialBuilder, Retryable};
use reqwest::{
    Method, StatusCode,
    header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderValue},
};

use super::{
    engine::Engine,
    error::Error,
    http::{A2A_JSON, JSON},
    wire::Json,
};
use crate::{
    btp::{Route, http},
    domain::{Fault, FaultKind},
    store::tasks::{Task, Version, Webhook},
};

pub const MOST_DELIVERIES: usize = 1024;
const MOST_WEBHOOKS: usize = 8;
/// Seven attempts over half a minute.
const RETRIES: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(500)).with_max_times(6);

/// The hosts that callers may name, each with one port or with any.
#[derive(Default)]
pub struct Hosts(Vec<(url::Host, Option<u16>)>);

impl FromStr for Hosts {
    type Err = &'static str;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let entries = list.split([',', ' ']).filter(|entry| !entry.is_empty()).map(|entry| {
            let with_port = entry.rsplit_once(':').and_then(|(host, port)| Some((host, Some(port.parse().ok()?))));
            let (host, port) = with_port.unwrap_or((entry, None));
            url::Host::parse(host).ok().filter(|_| !host.contains('*')).map(|host| (host, port))
        });
        let mistake = "list exact hosts, such as hooks.example.com,10.1.2.3:8443, with no scheme, path or wildcard";
        entries.collect::<Option<_>>().map(Self).ok_or(mistake)
    }
}

impl Hosts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn admit(&self, webhook: &Webhook) -> Result<(), Error> {
        let url = &webhook.url;
        let is_listed = self.0.iter().any(|(host, port)| {
            url.host().is_some_and(|named| named.to_owned() == *host)
                && port.is_none_or(|port| url.port_or_known_default() == Some(port))
        });
        if !is_listed {
            return Err(Error::params(
                "the webhook's host is not one that the operator has allowed in AIF_WEBHOOK_HOSTS",
            ));
        }
        if !http::is_confidential(url) || !url.username().is_empty() || url.password().is_some() {
            return Err(Error::params("the webhook's url must be https, or http on loopback, and hold no logon"));
        }
        if webhook.credentials.is_some() && webhook.scheme.is_none() {
            return Err(Error::params("the webhook's credentials need a scheme, such as Bearer"));
        }
        headers(webhook).map(drop).map_err(Error::params)
    }
}

/// Adds the webhook, or replaces the one with its id.
pub fn attach(task: &mut Task, webhook: &Webhook) -> Result<(), Error> {
    task.webhooks.retain(|other| other.id != webhook.id);
    if task.webhooks.len() >= MOST_WEBHOOKS {
        return Err(Error::params(format!("a task has at most {MOST_WEBHOOKS} push notification configurations")));
    }
    task.webhooks.push(webhook.clone());
    Ok(())
}

/// Tells the webhook, in the background, how the task's turn ended.
pub fn notify(engine: &Arc<Engine>, task: &Arc<Task>, webhook: &Webhook) {
    let place = match engine.deliveries.admit(task.owner.clone()) {
        Ok(place) => place,
        Err(full) => return tracing::warn!(task = task.id, "a push notification was dropped: {full}"),
    };
    let (owned, task, webhook) = (engine.clone(), task.clone(), webhook.clone());
    engine.spawn(async move {
        let _place = place;
        let mut is_retry = false;
        let (engine, task, webhook) = (&owned, &task, &webhook);
        let attempt = || {
            let is_retry = std::mem::replace(&mut is_retry, true);
            async move {
                // A late retry must not overtake a newer status, nor outlive its configuration.
                if is_retry
                    && let Ok(Some(now)) = engine.tasks.get(&task.owner, &task.id).await
                    && (now.updated != task.updated || !now.webhooks.contains(webhook))
                {
                    return Ok(());
                }
                let mut json = Json::new(webhook.version);
                json.sent_task(task, None);
                post(&route(webhook)?, HeaderMap::new(), json.finish()).await
            }
        };
        if let Err(fault) = persistently(attempt).await {
            tracing::warn!(task = task.id, "a push notification was not delivered: {fault}");
        }
    });
}

pub fn route(webhook: &Webhook) -> Result<Route, Fault> {
    Route::direct(webhook.url.clone(), headers(webhook)?)
}

fn headers(webhook: &Webhook) -> Result<HeaderMap, Fault> {
    let media_type = match webhook.version {
        Version::V0_3 => JSON,
        Version::V1_0 => A2A_JSON,
    };
    let mut headers = HeaderMap::from_iter([(CONTENT_TYPE, HeaderValue::from_static(media_type))]);
    if let Some(token) = &webhook.token {
        headers.insert("x-a2a-notification-token", http::secret_header(token)?);
    }
    if let (Some(scheme), Some(credentials)) = (&webhook.scheme, &webhook.credentials) {
        headers.insert(AUTHORIZATION, http::secret_header(&format!("{scheme} {credentials}"))?);
    }
    Ok(headers)
}

/// Tries again while the fault is one that may pass.
pub async fn persistently<F: Future<Output = Result<(), Fault>>>(attempt: impl FnMut() -> F) -> Result<(), Fault> {
    attempt.retry(RETRIES).when(|fault| fault.kind == FaultKind::Unavailable).await
}

/// A redirect is a refusal: following it could leave the allowed hosts.
pub async fn post(route: &Route, headers: HeaderMap, body: Vec<u8>) -> Result<(), Fault> {
    let request = route.request(Method::POST, route.url.clone()).await?.headers(headers).body(body);
    let status = request.send().await.map_err(|error| http::unreachable("The receiver", &error))?.status();
    let kind = match status {
        _ if status.is_success() => return Ok(()),
        _ if status.is_server_error() => FaultKind::Unavailable,
        StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS => FaultKind::Unavailable,
        _ => FaultKind::Setup,
    };
    Err(Fault::new(kind, format!("The receiver answered {status}.")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_listed_hosts_are_admitted() {
        let hosts: Hosts = "Hooks.example.com, other.example.com:8443,127.0.0.1,[::1]".parse().unwrap();
        let admits = |url: &str| {
            let (id, url, version) = (String::new(), url.parse().unwrap(), Version::V1_0);
            hosts.admit(&Webhook { id, url, token: None, scheme: None, credentials: None, version }).is_ok()
        };
        for url in
            ["https://hooks.example.com/a", "https://other.example.com:8443", "http://127.0.0.1:9", "http://[::1]"]
        {
            assert!(admits(url), "{url}");
        }
        for url in [
            "http://hooks.example.com/",
            "https://other.example.com/",
            "https://hooks.example.com.example.org/",
            "https://a.hooks.example.com/",
            "https://hooks.example.com@example.org/",
            "https://user:secret@hooks.example.com/",
            "ftp://127.0.0.1/",
            "file:///hooks.example.com",
        ] {
            assert!(!admits(url), "{url}");
        }
    }

    #[test]
    fn an_entry_that_could_never_match_is_a_mistake() {
        for list in ["https://hooks.example.com", "*.example.com", "example.com/hook", "example.com:99999"] {
            assert!(list.parse::<Hosts>().is_err(), "{list}");
        }
    }
}
