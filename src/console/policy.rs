//! What the browser lets the page do.

use axum::response::{IntoResponse, Response};
use url::Url;

/// Only the view library may turn a string into markup, and only our own files run.
const FIXED: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types lit-html";

pub fn for_page(token_endpoint: Option<&Url>) -> String {
    let issuer = token_endpoint.map(|url| format!(" {}{}", url.origin().ascii_serialization(), url.path()));
    // These two would end the directive and the policy.
    let issuer = issuer.unwrap_or_default().replace(';', "%3B").replace(',', "%2C");
    format!("{FIXED}; connect-src 'self'{issuer}")
}

pub async fn harden(response: Response) -> impl IntoResponse {
    let headers = [
        ("cache-control", "no-cache"),
        ("cross-origin-opener-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
        ("permissions-policy", "camera=(), geolocation=(), microphone=()"),
        ("referrer-policy", "no-referrer"),
        // Browsers heed it only over HTTPS.
        ("strict-transport-security", "max-age=31536000"),
        ("x-content-type-options", "nosniff"),
        ("x-frame-options", "DENY"),
    ];
    (headers, response)
}
