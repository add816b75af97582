//! Tries each configured link, and says what to change where one fails.

mod sap;

use std::fmt::Display;

use itertools::Itertools;

use crate::{
    app::{self, Landscape},
    auth::{self, Verifier},
    btp::Bindings,
    server,
    settings::Env,
    source::{export, odata},
    store,
};

/// One link that was tried.
pub struct Check {
    pub link: String,
    /// What was found, or what to change.
    pub result: Result<String, String>,
}

impl Check {
    fn new(link: impl Display, result: Result<impl Display, impl Display>) -> Self {
        Self { link: link.to_string(), result: result.map(|it| it.to_string()).map_err(|it| it.to_string()) }
    }

    fn passed(link: impl Display, found: impl Display) -> Self {
        Self::new(link, Ok::<_, &str>(found))
    }

    fn failed(link: impl Display, change: impl Display) -> Self {
        Self::new(link, Err::<&str, _>(change))
    }
}

/// Reports each check as it ends.
pub async fn examine(mut env: Env, mut report: impl FnMut(Check) + Send) {
    let bindings = Bindings::read(&mut env);
    let has_issuer = env.text("AIF_OIDC_ISSUER").is_some() || bindings.has("xsuaa") || bindings.has("identity");
    let issuers = has_issuer.then(|| auth::Settings::read(&mut env, &bindings)).flatten();
    let (sap, database) = (odata::Settings::read(&mut env, &bindings), store::Settings::read(&mut env, &bindings));
    let table = env.parse_with("AIF_INTERFACES", |path| export::read_interface_table(path.as_ref()));
    // Read for their mistakes alone.
    app::Settings::read(&mut env, &bindings, Landscape::Configured);
    server::check_settings(&mut env, &bindings);
    match env.finish() {
        Ok(()) => report(Check::passed("settings", "no mistake found")),
        Err(mistakes) => mistakes.0.iter().unique().for_each(|mistake| report(Check::failed("settings", mistake))),
    }

    if let Some(issuers) = issuers {
        Verifier::new(issuers).probe().await.into_iter().for_each(|keys| report(Check::new("token issuer", keys)));
    } else if !has_issuer {
        let found = "none is set. `ask` needs none; for `serve`, bind xsuaa or identity, or set AIF_OIDC_ISSUER";
        report(Check::passed("token issuer", found));
    }
    if let Some(settings) = sap {
        sap::examine(settings, table.unwrap_or_default(), &mut report).await;
    }
    if database.has_database() {
        let ready = async { store::open(database).await?.ready().await };
        report(Check::new("database", ready.await.map(|()| "PostgreSQL answers, and its tables are up to date")));
    }
}
