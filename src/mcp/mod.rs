//! The MCP door.

use std::sync::Arc;

use crate::{agent::Agent, app::StartError};

/// Serves `/mcp`. The server has checked the token, and put an `Arc<Caller>` into the request's extensions.
pub fn router(_agent: Arc<Agent>) -> axum::Router {
    axum::Router::new()
}

/// Serves one client over standard input and output.
pub async fn serve_stdio(_agent: Arc<Agent>, _may_act: bool) -> Result<(), StartError> {
    unimplemented!()
}
