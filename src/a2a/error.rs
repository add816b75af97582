//! Why a request is refused, and how each binding numbers that.

use a2a::error_code as code;
use axum::http::StatusCode;

use crate::domain::Fault;

/// A parser's complaint may quote the caller's input, which can be long.
const LONGEST_CAUSE: usize = 600;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("Invalid JSON payload: {0}")]
    Parse(String),
    #[error("Invalid request: {0}")]
    InvalidRequest(String),
    #[error("Method not found: {0}")]
    MethodNotFound(String),
    #[error("Invalid parameters: {0}")]
    InvalidParams(String),
    #[error("Task not found")]
    TaskNotFound,
    #[error("The task has no such push notification configuration")]
    WebhookNotFound,
    #[error("Task cannot be canceled: it is already {0}")]
    NotCancelable(&'static str),
    #[error("Push notifications are not supported: the operator has allowed no host in AIF_WEBHOOK_HOSTS")]
    NoPush,
    #[error("This operation is not supported: {0}")]
    Unsupported(String),
    #[error("Incompatible content types: {0}")]
    ContentType(&'static str),
    #[error("No extended agent card is configured")]
    NoExtendedCard,
    #[error("Version not supported: {0}")]
    Version(&'static str),
    /// A limit, a shutdown or the database: the same request may work later.
    #[error("{0}")]
    Unavailable(String),
}

impl Error {
    pub fn params(cause: impl ToString) -> Self {
        let mut cause = cause.to_string();
        cause.truncate(cause.floor_char_boundary(LONGEST_CAUSE));
        Self::InvalidParams(cause)
    }

    pub fn code(&self) -> i32 {
        match self {
            Self::Parse(_) => code::PARSE_ERROR,
            Self::InvalidRequest(_) => code::INVALID_REQUEST,
            Self::MethodNotFound(_) => code::METHOD_NOT_FOUND,
            Self::InvalidParams(_) => code::INVALID_PARAMS,
            Self::TaskNotFound | Self::WebhookNotFound => code::TASK_NOT_FOUND,
            Self::NotCancelable(_) => code::TASK_NOT_CANCELABLE,
            Self::NoPush => code::PUSH_NOTIFICATION_NOT_SUPPORTED,
            Self::Unsupported(_) => code::UNSUPPORTED_OPERATION,
            Self::ContentType(_) => code::CONTENT_TYPE_NOT_SUPPORTED,
            Self::NoExtendedCard => code::EXTENDED_CARD_NOT_CONFIGURED,
            Self::Version(_) => code::VERSION_NOT_SUPPORTED,
            Self::Unavailable(_) => code::INTERNAL_ERROR,
        }
    }

    /// HTTP+JSON's status, with its name in `google.rpc.Code`.
    pub fn status(&self) -> (StatusCode, &'static str) {
        match self {
            Self::Unavailable(_) => (StatusCode::SERVICE_UNAVAILABLE, "UNAVAILABLE"),
            Self::MethodNotFound(_) | Self::TaskNotFound | Self::WebhookNotFound => {
                (StatusCode::NOT_FOUND, "NOT_FOUND")
            }
            Self::Parse(_) | Self::InvalidRequest(_) | Self::InvalidParams(_) | Self::ContentType(_) => {
                (StatusCode::BAD_REQUEST, "INVALID_ARGUMENT")
            }
            Self::NotCancelable(_) | Self::NoPush | Self::Unsupported(_) | Self::NoExtendedCard | Self::Version(_) => {
                (StatusCode::BAD_REQUEST, "FAILED_PRECONDITION")
            }
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        tracing::warn!("{fault}");
        Self::Unavailable(fault.detail)
    }
}
