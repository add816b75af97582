//! SAP's AIF service, in both of its dialects.

use std::sync::Arc;

use super::Source;
use crate::{btp::Bindings, domain::Interface, settings::Env};

pub struct Settings {}

impl Settings {
    /// Notes a mistake, and returns none, where no way to SAP is set.
    pub fn read(_env: &mut Env, _bindings: &Bindings) -> Option<Self> {
        None
    }
}

/// Calls nothing until it is first asked. `table` is the customer's list of interfaces, which may be empty.
pub fn connect(_settings: Settings, _table: Vec<Interface>) -> Arc<dyn Source> {
    unimplemented!()
}
