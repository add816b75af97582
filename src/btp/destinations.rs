//! The Destination service: where a system is, and how to log on to it.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use base64::prelude::*;
use reqwest::{
    Identity, Response, StatusCode,
    header::{AUTHORIZATION, HeaderMap, HeaderName},
};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::{Bindings, Connectivity, Lease, Route, TokenSource, http, token};
use crate::{
    domain::{Fault, FaultKind},
    settings::Env,
};

const PEER: &str = "The Destination service";
/// SAP advises caching a destination for three to five minutes, and keeping it when a refresh fails.
const RENEW_AFTER: Duration = Duration::from_secs(4 * 60);
const VALID_FOR: Duration = Duration::from_secs(60 * 60);

pub struct Destinations {
    api: Url,
    tokens: TokenSource,
    connectivity: Option<Arc<Connectivity>>,
}

impl Destinations {
    /// None where no `destination` service is bound.
    pub fn read(env: &mut Env, bindings: &Bindings) -> Option<Self> {
        #[derive(Deserialize)]
        struct Credentials {
            uri: Url,
            #[serde(flatten)]
            tokens: TokenSource,
        }
        let Credentials { uri, tokens } = bindings.credentials("destination", env)?;
        if !http::is_confidential(&uri) {
            env.complain("the destination binding: its uri must be https, or on loopback");
            return None;
        }
        Some(Self { api: uri, tokens, connectivity: Connectivity::read(env, bindings).map(Arc::new) })
    }

    /// Asks the service each time: keep the lease in a `Leased`, and one for each user.
    pub async fn find(&self, name: &str, user_token: Option<&SecretString>) -> Result<Lease<Route>, Fault> {
        if let Some(proxy) = self.connectivity.clone() {
            // Fetched meanwhile, this token costs the first request no round trip.
            tokio::spawn(async move { proxy.tokens.bearer().await });
        }
        let mut response = self.ask(name, user_token, None).await?;
        if response.status() == StatusCode::UNAUTHORIZED {
            self.tokens.forget();
            response = self.ask(name, user_token, None).await?;
        }
        if response.status() == StatusCode::BAD_REQUEST && user_token.is_none() {
            // It may be one that needs a user, which its properties will show.
            response = self.ask(name, None, Some("$skipTokenRetrieval=true")).await?;
        }
        match response.status() {
            StatusCode::OK => {
                http::json::<Found>(PEER, response).await?.into_lease(user_token, self.connectivity.as_ref())
            }
            StatusCode::NOT_FOUND => {
                Err("does not exist. Create it in this app's subaccount, or correct its name.".into())
            }
            status => return Err(token::refusal(PEER, status, "Check the binding and the destination's properties.")),
        }
        .map_err(|mistake| Fault::new(FaultKind::Setup, format!("The destination {name} {mistake}")))
    }

    async fn ask(&self, name: &str, user_token: Option<&SecretString>, query: Option<&str>) -> Result<Response, Fault> {
        let mut url = self.api.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().extend(["destination-configuration", "v1", "destinations", name]);
        }
        url.set_query(query);
        let mut request = http::client(&url)?.get(url).header(AUTHORIZATION, self.tokens.bearer().await?);
        if let Some(token) = user_token {
            request = request.header("x-user-token", http::secret_header(token.expose_secret())?);
        }
        request.send().await.map_err(|error| http::unreachable(PEER, &error))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Found {
    destination_configuration: BTreeMap<String, Value>,
    #[serde(default)]
    auth_tokens: Vec<AuthToken>,
    #[serde(default)]
    certificates: Vec<Certificate>,
}

#[derive(Deserialize)]
struct AuthToken {
    http_header: Option<Header>,
    #[serde(default)]
    expires_in: Value,
}

#[derive(Deserialize)]
struct Header {
    key: String,
    value: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Certificate {
    name: String,
    content: String,
}

impl Found {
    /// The error completes a sentence that begins with the destination's name.
    fn into_lease(
        self,
        user_token: Option<&SecretString>,
        proxy: Option<&Arc<Connectivity>>,
    ) -> Result<Lease<Route>, String> {
        let authentication = self.authentication();
        let logon = self.auth_tokens.iter().find_map(|token| Some((token.http_header.as_ref()?, &token.expires_in)));
        let has_no_token =
            matches!(authentication, "NoAuthentication" | "PrincipalPropagation" | "ClientCertificateAuthentication");
        if logon.is_none() && !has_no_token && (user_token.is_some() || !self.needs_user()) {
            // The service's own words are left out, as they can quote a token service's reply.
            return Err(format!(
                "gave no logon for {authentication}. Check its credentials and its token service URL."
            ));
        }

        let url = self.url()?;
        let proxy = match (self.property("ProxyType"), proxy) {
            (Some("OnPremise"), None) => return Err("is on premise. Bind the connectivity service to this app.".into()),
            (Some("OnPremise"), _) if url.scheme() != "http" => {
                return Err("is on premise, so its URL must be http://<virtual host>:<port>.".into());
            }
            (Some("OnPremise"), proxy) => proxy.cloned(),
            (Some("Internet") | None, _) if logon.is_some() && !http::is_confidential(&url) => {
                return Err("must use https, as http would show its logon to the network.".into());
            }
            _ => None,
        };
        let client = match &proxy {
            Some(proxy) => proxy.client(),
            None if authentication == "ClientCertificateAuthentication" => {
                http::build(http::builder(&url).identity(self.identity()?))
            }
            None => http::client(&url),
        };
        let value = Route {
            url,
            needs_user: self.needs_user(),
            headers: self
                .headers(logon.map(|(header, _)| header), user_token)
                .ok_or("has a header that HTTP does not allow.")?,
            client: client.map_err(|fault| format!("cannot be used. {fault}"))?,
            proxy,
        };
        let life = logon.and_then(|(_, expires_in)| token::life(expires_in)).filter(|life| !life.is_zero());
        let valid_for = life.unwrap_or(VALID_FOR);
        Ok(Lease { value, renew_after: token::renew_after(valid_for).min(RENEW_AFTER), valid_for })
    }

    fn authentication(&self) -> &str {
        self.property("Authentication").unwrap_or("NoAuthentication")
    }

    fn needs_user(&self) -> bool {
        match self.authentication() {
            "PrincipalPropagation" | "OAuth2UserTokenExchange" | "OAuth2JWTBearer" | "OAuth2TokenExchange" => true,
            "OAuth2SAMLBearerAssertion" | "SAMLAssertion" => self.property("SystemUser").is_none(),
            _ => false,
        }
    }

    fn url(&self) -> Result<Url, &'static str> {
        let url = self.property("URL").and_then(|url| Url::parse(url).ok());
        let mut url =
            url.filter(|url| matches!(url.scheme(), "http" | "https")).ok_or("needs an http or https URL.")?;
        for (name, value) in self.properties_under("URL.queries.") {
            url.query_pairs_mut().append_pair(name, value);
        }
        Ok(url)
    }

    fn headers(&self, logon: Option<&Header>, user_token: Option<&SecretString>) -> Option<HeaderMap> {
        let principal = user_token.filter(|_| self.authentication() == "PrincipalPropagation");
        let principal = principal.map(|token| format!("Bearer {}", token.expose_secret()));
        let own = [
            self.property("sap-client").map(|client| ("sap-client", client)),
            self.property("CloudConnectorLocationId").map(|id| ("sap-connectivity-scc-location_id", id)),
            principal.as_deref().map(|bearer| ("sap-connectivity-authentication", bearer)),
            logon.map(|header| (header.key.as_str(), header.value.as_str())),
        ];
        let headers = self.properties_under("URL.headers.").chain(own.into_iter().flatten());
        headers
            .map(|(name, value)| Some((HeaderName::try_from(name).ok()?, http::secret_header(value).ok()?)))
            .collect()
    }

    fn property(&self, name: &str) -> Option<&str> {
        self.destination_configuration.get(name)?.as_str().filter(|value| !value.is_empty())
    }

    fn properties_under(&self, prefix: &str) -> impl Iterator<Item = (&str, &str)> {
        let properties = self.destination_configuration.iter();
        properties.filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?, value.as_str()?)))
    }

    fn identity(&self) -> Result<Identity, &'static str> {
        let store = self.certificates.iter().find(|store| Some(&*store.name) == self.property("KeyStoreLocation"));
        store
            .and_then(|store| Identity::from_pem(&BASE64_STANDARD.decode(&store.content).ok()?).ok())
            .ok_or("needs a key store in PEM format, with the certificate and its unencrypted key.")
    }
}
