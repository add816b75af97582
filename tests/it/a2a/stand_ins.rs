//! A SAP that never answers, a webhook receiver, and a line that can be cut.

use std::{collections::VecDeque, sync::Arc};

use aif_agent::app::Landscape;
use axum::{
    Json, Router,
    http::{HeaderMap, StatusCode, Uri},
};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
};
use tokio_util::task::AbortOnDropHandle;

use super::eventually;
use crate::harness::{Issuer, TestAgent};

async fn listen() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

/// Returns its URL.
pub async fn serve(router: Router) -> String {
    let (listener, port) = listen().await;
    tokio::spawn(async { axum::serve(listener, router).await });
    format!("http://127.0.0.1:{port}")
}

/// An agent whose questions take until their deadline.
pub async fn slow_agent(settings: &[(&str, &str)]) -> TestAgent {
    slow_agent_trusting(Arc::new(Issuer::start().await), settings).await
}

pub async fn slow_agent_trusting(issuer: Arc<Issuer>, settings: &[(&str, &str)]) -> TestAgent {
    let sap = serve(Router::new().fallback(std::future::pending::<()>)).await;
    TestAgent::trusting(issuer, Landscape::Configured, &[&[("AIF_URL", &*sap)], settings].concat()).await
}

#[derive(Clone)]
pub struct Delivery {
    pub path: String,
    pub headers: HeaderMap,
    pub body: Value,
}

pub struct Receiver {
    pub url: String,
    deliveries: Arc<Mutex<Vec<Delivery>>>,
}

impl Receiver {
    /// Answers with these statuses in turn, and then with 200.
    pub async fn start(statuses: &[u16]) -> Self {
        let deliveries = Arc::new(Mutex::new(Vec::new()));
        let (kept, statuses) = (deliveries.clone(), Arc::new(Mutex::new(VecDeque::from(statuses.to_vec()))));
        let receive = async move |uri: Uri, headers: HeaderMap, Json(body): Json<Value>| {
            kept.lock().push(Delivery { path: uri.path().to_owned(), headers, body });
            (StatusCode::from_u16(statuses.lock().pop_front().unwrap_or(200)).unwrap(), [("location", "/elsewhere")])
        };
        Self { url: serve(Router::new().fallback(receive)).await, deliveries }
    }

    pub fn so_far(&self) -> Vec<Delivery> {
        self.deliveries.lock().clone()
    }

    /// Counted from 0.
    pub async fn delivery(&self, number: usize) -> Delivery {
        eventually(async || self.so_far().get(number).cloned()).await
    }
}

/// Leads to a database until it is dropped.
pub struct Line {
    pub url: String,
    _forwarding: AbortOnDropHandle<()>,
}

impl Line {
    pub async fn to(database_url: &str) -> Self {
        let mut url = url::Url::parse(database_url).unwrap();
        let database = (url.host_str().unwrap().to_owned(), url.port().unwrap_or(5432));
        let (listener, port) = listen().await;
        url.set_host(Some("127.0.0.1")).unwrap();
        url.set_port(Some(port)).unwrap();
        let forwarding = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((mut near, _)) = listener.accept().await {
                let mut far = TcpStream::connect(&database).await.unwrap();
                connections.spawn(async move { tokio::io::copy_bidirectional(&mut near, &mut far).await });
            }
        });
        Self { url: url.into(), _forwarding: AbortOnDropHandle::new(forwarding) }
    }
}
