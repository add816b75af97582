//! One user's session in SAP: its cookies, and the CSRF token that belongs to them.

use std::collections::BTreeMap;

use itertools::Itertools;
use reqwest::{
    Method, Response, StatusCode,
    header::{COOKIE, HeaderMap, HeaderValue},
};

use crate::btp::http;

const CSRF: &str = "x-csrf-token";
const MOST_COOKIES: usize = 32;

/// Not a browser's cookie jar: that would withhold SAP's `Secure` cookies from the Connectivity
/// proxy, which speaks plain HTTP.
#[derive(Default)]
pub struct Session {
    cookies: BTreeMap<String, String>,
    pub csrf_token: Option<HeaderValue>,
}

impl Session {
    /// Each GET asks for the token, so that a POST seldom needs a round trip of its own for it.
    pub fn headers(&self, method: &Method) -> HeaderMap {
        let mut headers = HeaderMap::new();
        let cookies = self.cookies.iter().map(|(name, value)| format!("{name}={value}")).join("; ");
        if let Some(cookies) = http::secret_header(&cookies).ok().filter(|cookies| !cookies.is_empty()) {
            headers.insert(COOKIE, cookies);
        }
        let token =
            if method == Method::GET { Some(HeaderValue::from_static("Fetch")) } else { self.csrf_token.clone() };
        if let Some(token) = token {
            headers.insert(CSRF, token);
        }
        headers
    }

    pub fn learn(&mut self, response: &Response) {
        // Parallel refusals each open a session, whose cookie would not match the token fetched next.
        if lacks_token(response) {
            return;
        }
        for cookie in response.cookies() {
            if cookie.value().is_empty() {
                self.cookies.remove(cookie.name());
            } else if self.cookies.len() < MOST_COOKIES || self.cookies.contains_key(cookie.name()) {
                self.cookies.insert(cookie.name().to_owned(), cookie.value().to_owned());
            }
        }
        if let Some(token) = response.headers().get(CSRF) {
            self.csrf_token = Some(token.clone());
        }
    }

    /// A refusal that arrives late must not end the session that was opened since.
    pub fn end_if_used_by(&mut self, request: &HeaderMap) {
        if self.headers(&Method::GET).get(COOKIE) == request.get(COOKIE) {
            *self = Self::default();
        }
    }

    /// Within a session SAP needs no password.
    pub fn is_open(&self) -> bool {
        self.cookies.keys().any(|name| name.starts_with("SAP_SESSIONID") || name == "MYSAPSSO2")
    }
}

pub fn lacks_token(response: &Response) -> bool {
    response.status() == StatusCode::FORBIDDEN
        && response.headers().get(CSRF).is_some_and(|value| value.as_bytes().eq_ignore_ascii_case(b"required"))
}
