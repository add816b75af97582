//! A token issuer that answers as an OpenID server, as IAS and as XSUAA, and can change its key or go down.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode, Uri},
    routing::get,
};
use jsonwebtoken::{Algorithm, EncodingKey, Header, jwk::Jwk};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio_util::task::AbortOnDropHandle;

pub const AUDIENCE: &str = "aif-agent";

pub struct Issuer {
    pub url: String,
    pub state: Arc<Mutex<IssuerState>>,
    _server: AbortOnDropHandle<()>,
}

#[derive(Default)]
pub struct IssuerState {
    /// The number of the one key that is listed, and signs.
    pub key: u8,
    pub down: bool,
    pub key_fetches: Vec<(Uri, HeaderMap)>,
}

impl Issuer {
    pub async fn start() -> Self {
        let socket = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (url, state) = (format!("http://{}", socket.local_addr().unwrap()), Arc::default());
        let discovery = json!({
            "issuer": url,
            "jwks_uri": format!("{url}/token_keys"),
            "token_endpoint": format!("{url}/token"),
            "authorization_endpoint": format!("{url}/authorize"),
        });
        let router = Router::new()
            .route("/.well-known/openid-configuration", get(Json(discovery)))
            .route("/token_keys", get(list_keys))
            .with_state(Arc::clone(&state));
        let server = tokio::spawn(async { axum::serve(socket, router).await.unwrap() });
        Self { url, state, _server: AbortOnDropHandle::new(server) }
    }

    /// What makes an agent trust this issuer.
    pub fn settings(&self) -> [(&str, &str); 2] {
        [("AIF_OIDC_ISSUER", &self.url), ("AIF_OIDC_AUDIENCE", AUDIENCE)]
    }

    /// A program's token. `scopes` is "Ask", "Ask Act" or empty.
    pub fn token(&self, client: &str, scopes: &str) -> String {
        self.token_with(json!({"client_id": client, "sub": client, "scope": scopes}))
    }

    /// The token of the person `user@example.com`, through the client `joule`.
    pub fn user_token(&self, user: &str, scopes: &str) -> String {
        self.token_with(json!({"sub": user, "email": format!("{user}@example.com"), "scope": scopes}))
    }

    /// A good token of the client `joule`, with these claims changed. Null leaves a claim out.
    pub fn token_with(&self, changes: Value) -> String {
        let key = self.state.lock().key;
        sign(&self.claims(changes), key, key)
    }

    pub fn claims(&self, changes: Value) -> Value {
        let expiry = jsonwebtoken::get_current_timestamp() + 3600;
        let mut claims = json!({"iss": self.url, "aud": AUDIENCE, "exp": expiry, "client_id": "joule", "sub": "joule", "scope": "Ask"});
        let members = claims.as_object_mut().unwrap();
        members.extend(changes.as_object().unwrap().clone());
        members.retain(|_, value| !value.is_null());
        claims
    }
}

/// Signs with one key, and names another in the header if need be.
pub fn sign(claims: &Value, key: u8, named_key: u8) -> String {
    let mut header = Header::new(Algorithm::EdDSA);
    header.kid = Some(format!("key-{named_key}"));
    jsonwebtoken::encode(&header, claims, &private_key(key)).unwrap()
}

/// Any 32 bytes are an Ed25519 key, so the project holds no key file.
fn private_key(number: u8) -> EncodingKey {
    const PKCS8_PREFIX: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
    EncodingKey::from_ed_der(&[PKCS8_PREFIX, &[number; 32]].concat())
}

async fn list_keys(
    State(state): State<Arc<Mutex<IssuerState>>>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Json<Value>, StatusCode> {
    let mut state = state.lock();
    state.key_fetches.push((uri, headers));
    let mut jwk = Jwk::from_encoding_key(&private_key(state.key), Algorithm::EdDSA).unwrap();
    jwk.common.key_id = Some(format!("key-{}", state.key));
    let keys = json!({"keys": [{"kty": "of-the-future", "kid": "other"}, jwk]});
    if state.down { Err(StatusCode::SERVICE_UNAVAILABLE) } else { Ok(Json(keys)) }
}
