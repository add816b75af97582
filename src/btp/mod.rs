//! SAP BTP's platform services.

use serde::de::DeserializeOwned;

use crate::settings::Env;

/// The services bound to this app.
#[derive(Default)]
pub struct Bindings {}

impl Bindings {
    pub fn read(_env: &mut Env) -> Self {
        Self {}
    }

    /// The credentials of the service with this label. Credentials of another shape are noted as a mistake.
    pub fn credentials<T: DeserializeOwned>(&self, _label: &str, _env: &mut Env) -> Option<T> {
        None
    }
}
