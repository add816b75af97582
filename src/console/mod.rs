//! The console in the browser.

/// Where the page signs in, by authorization code with PKCE.
pub struct SignIn {
    pub authorization_endpoint: url::Url,
    pub token_endpoint: url::Url,
    pub client_id: String,
    pub scopes: Vec<String>,
}

/// Serves `GET /` and `/console/*`, which are public and hold no data. The demo has no sign-in.
pub fn router<F>(_sign_in: impl Fn() -> F + Clone + Send + Sync + 'static) -> axum::Router
where
    F: Future<Output = Result<Option<SignIn>, String>> + Send,
{
    axum::Router::new()
}
