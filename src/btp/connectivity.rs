//! The Connectivity proxy, which leads through a Cloud Connector to a system on premise.

use std::sync::OnceLock;

use reqwest::{Client, Proxy};
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::{Bindings, TokenSource, http};
use crate::{domain::Fault, settings::Env};

pub struct Connectivity {
    pub address: Url,
    /// Its token goes into `Proxy-Authorization` on each request.
    pub tokens: TokenSource,
    client: OnceLock<Result<Client, Fault>>,
}

impl Connectivity {
    /// None where no `connectivity` service is bound.
    pub(super) fn read(env: &mut Env, bindings: &Bindings) -> Option<Self> {
        #[derive(Deserialize)]
        struct Credentials {
            onpremise_proxy_host: String,
            onpremise_proxy_http_port: Option<Value>,
            onpremise_proxy_port: Option<Value>,
            #[serde(flatten)]
            tokens: TokenSource,
        }
        let given: Credentials = bindings.credentials("connectivity", env)?;
        let port = given.onpremise_proxy_http_port.or(given.onpremise_proxy_port).unwrap_or_default().to_string();
        let address = Url::parse(&format!("http://{}:{}", given.onpremise_proxy_host, port.trim_matches('"')));
        let address = address.map_err(|error| env.complain(format!("the connectivity binding's proxy: {error}")));
        Some(Self { address: address.ok()?, tokens: given.tokens, client: OnceLock::new() })
    }

    /// A client that sends plain HTTP requests to the proxy, which allows no tunnel.
    pub(super) fn client(&self) -> Result<Client, Fault> {
        let address = self.address.clone();
        let proxy = Proxy::custom(move |_| Some(address.clone()));
        self.client.get_or_init(|| http::build(http::builder(&self.address).proxy(proxy))).clone()
    }
}
