//! Tries each configured link, and says what to change where one fails.

use crate::settings::Env;

/// One link that was tried.
pub struct Check {
    pub link: String,
    /// What was found, or what to change.
    pub result: Result<String, String>,
}

/// Reports each check as it ends.
pub async fn examine(_env: Env, _report: impl FnMut(Check) + Send) {}
