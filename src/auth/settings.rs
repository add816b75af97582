//! Which issuers are trusted: the one that the settings name, and those that are bound.

use serde::Deserialize;
use url::Url;

use super::policy::{Kind, Policy};
use crate::{
    btp::{Bindings, http},
    settings::Env,
};

pub struct Settings {
    pub(super) policies: Vec<Policy>,
}

#[derive(Deserialize)]
struct Xsuaa {
    url: String,
    uaadomain: String,
    clientid: String,
    xsappname: String,
    identityzoneid: Option<String>,
    zoneid: Option<String>,
}

#[derive(Deserialize)]
struct Ias {
    url: String,
    clientid: String,
    app_tid: Option<String>,
}

impl Settings {
    /// None, with a mistake noted, unless there is an issuer.
    pub fn read(env: &mut Env, bindings: &Bindings) -> Option<Self> {
        if env.text("AIF_OIDC_ISSUER").is_none() && !bindings.has("xsuaa") && !bindings.has("identity") {
            env.complain(
                "there is no token issuer: bind an `xsuaa` or `identity` service, or set AIF_OIDC_ISSUER and \
                 AIF_OIDC_AUDIENCE (`aif-agent demo` needs none)",
            );
        }
        let scope = |name, default| env.text(name).unwrap_or(default).trim().to_owned();
        let scopes = Scopes { ask: scope("AIF_SCOPE_ASK", "Ask"), act: scope("AIF_SCOPE_ACT", "Act") };
        if scopes.ask == scopes.act {
            env.complain("AIF_SCOPE_ASK and AIF_SCOPE_ACT must differ, or every reader could restart and cancel");
        }

        let found = [
            (
                "AIF_OIDC_ISSUER",
                env.text("AIF_OIDC_ISSUER").map(|url| scopes.open_id(url, env.text("AIF_OIDC_AUDIENCE"))),
            ),
            ("the xsuaa binding", bindings.credentials("xsuaa", env).map(|binding| scopes.xsuaa(binding))),
            ("the identity binding", bindings.credentials("identity", env).map(|binding| scopes.ias(binding))),
        ];
        let policies: Vec<_> = found
            .into_iter()
            .filter_map(|(name, policy)| policy?.map_err(|mistake| env.complain(format!("{name}: {mistake}"))).ok())
            .collect();
        (!policies.is_empty()).then_some(Self { policies })
    }
}

struct Scopes {
    ask: String,
    act: String,
}

impl Scopes {
    fn open_id(&self, url: &str, audience: Option<&str>) -> Result<Policy, &'static str> {
        let audience = audience.ok_or("also set AIF_OIDC_AUDIENCE, the `aud` of the tokens for this agent")?;
        self.policy(url.trim(), Kind::OpenId, audience.trim().to_owned(), "")
    }

    fn xsuaa(&self, binding: Xsuaa) -> Result<Policy, &'static str> {
        let zone = binding.identityzoneid.or(binding.zoneid).ok_or("`identityzoneid` is missing")?;
        let scheme = if binding.uaadomain.contains("://") { "" } else { "https://" };
        let mut keys = trusted_url(&format!("{scheme}{}/token_keys", binding.uaadomain.trim_end_matches('/')))?;
        keys.query_pairs_mut().append_pair("zid", &zone);
        let prefix = format!("{}.", binding.xsappname);
        self.policy(&binding.url, Kind::Xsuaa { app: binding.xsappname, zone, keys }, binding.clientid, &prefix)
    }

    fn ias(&self, binding: Ias) -> Result<Policy, &'static str> {
        self.policy(&binding.url, Kind::Ias { tenant: binding.app_tid }, binding.clientid, "")
    }

    fn policy(&self, url: &str, kind: Kind, audience: String, prefix: &str) -> Result<Policy, &'static str> {
        let (ask, act) = (format!("{prefix}{}", self.ask), format!("{prefix}{}", self.act));
        Ok(Policy { url: trusted_url(url)?, kind, audience, ask, act })
    }
}

fn trusted_url(text: &str) -> Result<Url, &'static str> {
    let is_trusted = |url: &Url| http::is_confidential(url) && url.password().is_none();
    text.parse()
        .ok()
        .filter(is_trusted)
        .ok_or("expected an https URL with no password; plain http is for loopback only")
}
