//! The way to one system: its URL, its logon, and the proxy between.

use std::sync::Arc;

use reqwest::{
    Client, Method, RequestBuilder,
    header::{HeaderMap, PROXY_AUTHORIZATION},
};
use url::Url;

use super::{connectivity::Connectivity, http};
use crate::domain::Fault;

#[derive(Clone)]
pub struct Route {
    /// With a destination's `URL.queries`.
    pub url: Url,
    /// The system is to see the caller, so the route is of use only if it was found with a user's token.
    pub needs_user: bool,
    pub(super) headers: HeaderMap,
    pub(super) client: Client,
    pub(super) proxy: Option<Arc<Connectivity>>,
}

impl Route {
    /// Without a destination. `headers` hold the logon.
    pub fn direct(url: Url, headers: HeaderMap) -> Result<Self, Fault> {
        Ok(Self { client: http::client(&url)?, url, needs_user: false, headers, proxy: None })
    }

    /// A request with the logon and the proxy's token. `url` must lie on this route's host.
    pub async fn request(&self, method: Method, url: Url) -> Result<RequestBuilder, Fault> {
        let request = self.client.request(method, url).headers(self.headers.clone());
        Ok(match &self.proxy {
            Some(proxy) => request.header(PROXY_AUTHORIZATION, proxy.tokens.bearer().await?),
            None => request,
        })
    }

    pub fn headers(&self) -> &HeaderMap {
        &self.headers
    }

    pub fn proxy(&self) -> Option<&Connectivity> {
        self.proxy.as_deref()
    }
}
