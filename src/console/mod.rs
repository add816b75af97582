//! The console in the browser. This only hands out its files: the page asks the A2A door for all that it shows.

mod assets;
mod policy;

use axum::{
    Json, Router,
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    middleware::map_response,
    response::{IntoResponse, Response},
    routing::get,
};
use serde::Serialize;
use url::Url;

/// Where the page signs in, by authorization code with PKCE.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SignIn {
    pub authorization_endpoint: Url,
    pub token_endpoint: Url,
    pub client_id: String,
    pub scopes: Vec<String>,
}

/// Serves `GET /` and `/console/*`, which are public and hold no data. The demo has no sign-in.
pub fn router<F>(sign_in: impl Fn() -> F + Clone + Send + Sync + 'static) -> Router
where
    F: Future<Output = Result<Option<SignIn>, String>> + Send,
{
    let for_page = sign_in.clone();
    Router::new()
        // A page that cannot sign in is served all the same, so that it can say why.
        .route("/", get(move || async move { page(for_page().await.ok().flatten()) }))
        .route("/console/sign-in.json", get(move || async move { describe(sign_in().await) }))
        .route("/console/{*path}", get(async |Path(path): Path<String>, sent: HeaderMap| assets::file(&path, &sent)))
        .route_layer(map_response(policy::harden))
}

fn page(sign_in: Option<SignIn>) -> impl IntoResponse {
    let policy = policy::for_page(sign_in.as_ref().map(|sign_in| &sign_in.token_endpoint));
    ([(header::CONTENT_SECURITY_POLICY, policy)], assets::page())
}

fn describe(sign_in: Result<Option<SignIn>, String>) -> Response {
    match sign_in {
        Ok(sign_in) => Json(sign_in).into_response(),
        Err(reason) => (StatusCode::SERVICE_UNAVAILABLE, reason).into_response(),
    }
}

#[cfg(test)]
mod tests;
