//! Picks the endpoint to call from an agent's card, of either version.

use serde::Deserialize;
use url::Url;

use super::bad_reply;
use crate::domain::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V03,
    V1,
}

impl Version {
    pub fn tag(self) -> &'static str {
        ["0.3", "1.0"][self as usize]
    }
}

pub struct Endpoint {
    pub url: Url,
    pub version: Version,
    pub tenant: Option<String>,
    pub streams: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Card {
    supported_interfaces: Option<Vec<Interface>>,
    /// A 0.3 card has its first interface at the top, and the others in `additionalInterfaces`.
    #[serde(flatten)]
    preferred: Interface,
    additional_interfaces: Option<Vec<Interface>>,
    capabilities: Option<Capabilities>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Interface {
    url: Option<String>,
    #[serde(alias = "transport", alias = "preferredTransport")]
    protocol_binding: Option<String>,
    protocol_version: Option<String>,
    tenant: Option<String>,
}

#[derive(Deserialize)]
struct Capabilities {
    streaming: Option<bool>,
}

impl Card {
    /// The newest version on offer. Only the path is taken from the card: it cannot send the logon
    /// to another host, and an agent behind a proxy often does not know its own.
    pub fn endpoint(self, base: &Url) -> Result<Endpoint, Fault> {
        let streams = self.capabilities.and_then(|it| it.streaming).unwrap_or(false);
        let usable = |interface: Interface| {
            let version = match interface.protocol_version.as_deref().unwrap_or("0.3").split('.').next() {
                Some("0") => Version::V03,
                Some("1") => Version::V1,
                _ => return None,
            };
            let mut url = base.clone();
            url.set_path(base.join(&interface.url?).ok()?.path());
            let tenant = interface.tenant.filter(|tenant| !tenant.is_empty());
            let is_json_rpc = interface.protocol_binding.is_none_or(|it| it.eq_ignore_ascii_case("JSONRPC"));
            is_json_rpc.then_some(Endpoint { url, version, tenant, streams })
        };
        let all = [self.supported_interfaces, Some(vec![self.preferred]), self.additional_interfaces];
        let endpoints = all.into_iter().flatten().flatten().filter_map(usable);
        let newest = endpoints.min_by_key(|endpoint| std::cmp::Reverse(endpoint.version));
        newest.ok_or_else(|| bad_reply("has a card that offers no JSON-RPC in A2A 0.3 or 1.0"))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn chosen(card: Value) -> Option<String> {
        let endpoint = Card::deserialize(card).unwrap().endpoint(&"https://own.test/base".parse().unwrap()).ok()?;
        Some(format!("{} {}", endpoint.version.tag(), endpoint.url))
    }

    #[test]
    fn the_newest_json_rpc_interface_is_called_on_the_configured_origin() {
        let offer = |url, binding, version| json!({"url": url, "protocolBinding": binding, "protocolVersion": version});
        let offers = [offer("/old", "JSONRPC", "0.3"), offer("/grpc", "GRPC", "1.0"), offer("/new", "JSONRPC", "1.0")];
        assert_eq!(chosen(json!({"supportedInterfaces": offers})).unwrap(), "1.0 https://own.test/new");
        assert_eq!(chosen(json!({"url": "http://other.test:81//rpc"})).unwrap(), "0.3 https://own.test//rpc");

        let additional = [json!({"url": "/rpc", "transport": "JSONRPC"})];
        let card = json!({"url": "/grpc", "preferredTransport": "GRPC", "additionalInterfaces": additional});
        assert_eq!(chosen(card).unwrap(), "0.3 https://own.test/rpc");
        assert_eq!(chosen(json!({"supportedInterfaces": [offer("/", "JSONRPC", "2.0")]})), None);
    }
}
