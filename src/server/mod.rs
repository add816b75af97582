//! The HTTP server around the doors.

use crate::{app::Landscape, settings::Env};

/// `serve`: runs until SIGTERM, behind tokens.
pub async fn serve(_env: Env, _landscape: Landscape) -> Result<(), crate::app::StartError> {
    unimplemented!()
}

/// `demo`: the sample on loopback, with no tokens.
pub async fn demo(_env: Env) -> Result<(), crate::app::StartError> {
    unimplemented!()
}
