//! Every way in which the server turns a request away, as a response.

use axum::{
    Extension, Json,
    http::{StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
};

use crate::{auth::Denial, telemetry::Remark};

pub enum Refusal {
    NoToken,
    Denied(Denial),
    Foreign,
    TooOften,
    BodyTooLarge,
    BodyTooSlow,
    BodyBroken,
    Bug,
}

impl Refusal {
    /// The errors about tokens are those of RFC 6750.
    fn parts(&self) -> (StatusCode, &'static str, &'static str) {
        match self {
            Self::NoToken => {
                (StatusCode::UNAUTHORIZED, "unauthorized", "Send a token: `Authorization: Bearer <token>`.")
            }
            Self::Denied(Denial::BadToken(reason)) => (StatusCode::UNAUTHORIZED, "invalid_token", reason),
            Self::Denied(Denial::NoScope) => (
                StatusCode::FORBIDDEN,
                "insufficient_scope",
                "The token lacks the scope to ask, which the agent card names.",
            ),
            Self::Denied(Denial::KeysUnreachable) => (
                StatusCode::SERVICE_UNAVAILABLE,
                "temporarily_unavailable",
                "The issuer's signing keys cannot be fetched.",
            ),
            Self::Foreign => (StatusCode::FORBIDDEN, "forbidden", "The demo refuses a foreign Host or Origin."),
            Self::TooOften => (
                StatusCode::TOO_MANY_REQUESTS,
                "too_many_requests",
                "This caller is past AIF_RATE_LIMIT requests a second.",
            ),
            Self::BodyTooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too_large", "The body is past the limit of 256 KB."),
            Self::BodyTooSlow => (StatusCode::REQUEST_TIMEOUT, "too_slow", "The body took more than 10 seconds."),
            Self::BodyBroken => (StatusCode::BAD_REQUEST, "invalid_request", "The body broke off."),
            Self::Bug => {
                (StatusCode::INTERNAL_SERVER_ERROR, "server_error", "The agent hit a bug. Its log says where.")
            }
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let (status, error, description) = self.parts();
        let header = match self {
            Self::NoToken => Some((header::WWW_AUTHENTICATE, "Bearer".to_owned())),
            Self::Denied(Denial::KeysUnreachable) => Some((header::RETRY_AFTER, "5".to_owned())),
            Self::Denied(_) => Some((header::WWW_AUTHENTICATE, format!(r#"Bearer error="{error}""#))),
            Self::TooOften => Some((header::RETRY_AFTER, "1".to_owned())),
            _ => None,
        };
        let remark = Extension(Remark { caller: None, refusal: Some(description) });
        let body = Json(serde_json::json!({"error": error, "error_description": description}));
        (status, AppendHeaders(header), remark, body).into_response()
    }
}
