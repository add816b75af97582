//! Builds the agent from its settings.

use std::{path::PathBuf, sync::Arc};

use crate::{agent::Agent, btp::Bindings, settings::Env};

/// Why the program could not start, in words for whoever started it.
pub type StartError = Box<dyn std::error::Error + Send + Sync>;

pub enum Landscape {
    /// SAP, as the settings say.
    Configured,
    Sample,
    Files(Vec<PathBuf>),
}

/// Read these beside a door's own settings, call `Env::finish`, then `start`.
pub struct Settings {}

impl Settings {
    pub fn read(_env: &mut Env, _bindings: &Bindings, _landscape: Landscape) -> Self {
        Self {}
    }

    pub async fn start(self) -> Result<Arc<Agent>, StartError> {
        unimplemented!()
    }
}
