//! Which tokens of an issuer are meant for this agent, and what they allow.

use url::Url;

use super::{Denial, claims::Claims};
use crate::domain::Caller;

pub struct Policy {
    pub url: Url,
    pub kind: Kind,
    /// This agent's client id, or its name as a resource.
    pub audience: String,
    /// The scopes, as the issuer writes them.
    pub ask: String,
    pub act: String,
}

pub enum Kind {
    Xsuaa { app: String, zone: String, keys: Url },
    Ias { tenant: Option<String> },
    OpenId,
}

impl Policy {
    pub fn is_source_of(&self, claims: &Claims) -> bool {
        match &self.kind {
            // XSUAA's `iss` varies with the host that was asked, and SAP's libraries ignore it.
            Kind::Xsuaa { zone, .. } => claims.zid.as_ref() == Some(zone),
            Kind::Ias { tenant } => {
                let with_scheme =
                    |name: &String| if name.contains("://") { name.clone() } else { format!("https://{name}") };
                let claimed = claims.app_tid.as_ref().or(claims.zone_uuid.as_ref());
                claims.ias_iss.iter().chain(&claims.iss).any(|name| self.is_named(&with_scheme(name)))
                    && tenant.as_ref().zip(claimed).is_none_or(|(ours, theirs)| ours == theirs)
            }
            Kind::OpenId => claims.iss.as_ref().is_some_and(|name| self.is_named(name)),
        }
    }

    pub fn is_named(&self, name: &str) -> bool {
        name.trim_end_matches('/') == self.url.as_str().trim_end_matches('/')
    }

    pub fn is_audience_of(&self, claims: &Claims) -> bool {
        let Kind::Xsuaa { app, .. } = &self.kind else { return claims.aud.contains(&self.audience) };
        let audiences = if claims.aud.iter().next().is_some() { &claims.aud } else { &claims.scope };
        let begins_with = |audience: &str, name: &str| {
            audience.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        // The clients of a service broker's instances end with the broker's name.
        let is_instance = |audience: &str| {
            self.audience.contains("!b") && audience.rsplit_once('|').is_some_and(|(_, end)| end == app)
        };
        audiences.iter().chain(claims.cid.as_deref()).any(|audience| {
            begins_with(audience, &self.audience) || begins_with(audience, app) || is_instance(audience)
        })
    }

    pub fn caller(&self, claims: &Claims, token: &str) -> Result<Caller, Denial> {
        let grants = |scope: &str| match self.kind {
            Kind::Xsuaa { .. } => claims.scope.contains(scope),
            Kind::Ias { .. } => claims.ias_apis.contains(scope),
            Kind::OpenId => [&claims.scope, &claims.scp, &claims.roles].iter().any(|claim| claim.contains(scope)),
        };
        let may_act = grants(&self.act);
        if !may_act && !grants(&self.ask) {
            return Err(Denial::NoScope);
        }
        let client = claims.client().ok_or(Denial::BadToken("The token does not say whose it is."))?;
        let issuer = match self.kind {
            Kind::Xsuaa { .. } => "xsuaa",
            Kind::Ias { .. } => "ias",
            Kind::OpenId => "openid",
        };
        Ok(Caller { issuer, client: client.to_owned(), user: claims.user(), may_act, token: Some(token.into()) })
    }
}
