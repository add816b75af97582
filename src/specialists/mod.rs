//! Other agents and tools that an investigation may consult.

use crate::{
    btp::Bindings,
    domain::{Cause, Fault, Language, Progress},
    settings::Env,
};

pub struct Specialist {
    pub name: String,
}

impl Specialist {
    /// Those that the operator has configured: none by default.
    pub fn read_all(_env: &mut Env, _bindings: &Bindings) -> Vec<Self> {
        Vec::new()
    }

    pub fn knows(&self, _cause: &Cause) -> bool {
        false
    }

    /// Its words, as plain text of bounded length. Dropping the future ends the consultation.
    pub async fn consult(&self, _cause: &Cause, _language: Language, _progress: &Progress) -> Result<String, Fault> {
        unimplemented!()
    }
}
