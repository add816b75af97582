//! Where the server listens, and how callers know it.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    num::NonZeroU32,
};

use serde::Deserialize;
use url::Url;

use crate::settings::Env;

pub struct Settings {
    pub host: String,
    pub port: u16,
    pub metrics_port: Option<u16>,
    /// Requests a second for one caller.
    pub rate_limit: Option<NonZeroU32>,
    pub console_client: Option<String>,
    url: Option<Url>,
}

impl Settings {
    pub fn read(env: &mut Env) -> Self {
        Self {
            host: env.parse("HOST").unwrap_or_else(|| Ipv4Addr::UNSPECIFIED.to_string()),
            port: env.parse_with("PORT", port).unwrap_or(8080),
            metrics_port: env.parse_with("AIF_METRICS_PORT", port),
            rate_limit: NonZeroU32::new(env.parse_with("AIF_RATE_LIMIT", rate).unwrap_or(100)),
            console_client: env.parse("AIF_CONSOLE_CLIENT_ID"),
            url: env.parse_with("AIF_PUBLIC_URL", web_url).or_else(|| route(env.text("VCAP_APPLICATION")?)),
        }
    }

    pub fn on_loopback(self) -> Self {
        let host = self.host.parse().ok().filter(IpAddr::is_loopback).unwrap_or(Ipv4Addr::LOCALHOST.into());
        Self { host: host.to_string(), url: None, ..self }
    }

    pub fn public_url(&self, mut address: SocketAddr) -> Url {
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let address = SocketAddr::new(address.ip(), address.port());
        self.url.clone().unwrap_or_else(|| format!("http://{address}/").parse().expect("an address makes a URL"))
    }
}

fn port(text: &str) -> Result<u16, &'static str> {
    text.parse().or(Err("expected a port, from 0 to 65535"))
}

fn rate(text: &str) -> Result<u32, &'static str> {
    text.parse().or(Err("expected a whole number of requests a second, or 0 for no limit"))
}

fn web_url(text: &str) -> Result<Url, &'static str> {
    let is_web = |url: &Url| matches!(url.scheme(), "http" | "https") && url.password().is_none();
    text.parse().ok().filter(is_web).ok_or("expected a URL such as https://aif-agent.example.com/")
}

/// Cloud Foundry's first route that can be reached from outside.
fn route(application: &str) -> Option<Url> {
    #[derive(Deserialize)]
    struct Application {
        application_uris: Vec<String>,
    }
    let routes = serde_json::from_str::<Application>(application).ok()?.application_uris;
    format!("https://{}", routes.iter().find(|route| !route.ends_with(".internal"))?).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_url_is_the_setting_else_the_route_else_the_address() {
        let url = |variables: &[(&str, &str)]| {
            Settings::read(&mut variables.iter().copied().collect()).public_url(([0, 0, 0, 0], 8080).into()).to_string()
        };
        let route = ("VCAP_APPLICATION", r#"{"application_uris":["aif.apps.internal","aif.example.com"]}"#);
        assert_eq!(url(&[]), "http://127.0.0.1:8080/");
        assert_eq!(url(&[route]), "https://aif.example.com/");
        assert_eq!(url(&[route, ("AIF_PUBLIC_URL", "https://example.org/aif/")]), "https://example.org/aif/");
    }
}
