//! Which database to use, if any.

use serde::Deserialize;
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use crate::{btp::Bindings, settings::Env};

/// The default is memory.
#[derive(Default)]
pub struct Settings {
    pub(super) database: Option<PgConnectOptions>,
}

impl Settings {
    pub fn read(env: &mut Env, bindings: &Bindings) -> Self {
        // Cloud Foundry sets DATABASE_URL from a binding's `uri`, which lacks the certificate. So the binding wins.
        let database = match bindings.credentials::<Binding>("postgresql-db", env) {
            Some(binding) => binding.options().map_err(|mistake| env.complain(mistake)).ok(),
            None => env.parse_with("DATABASE_URL", parse_url),
        };
        Self { database: database.map(|options| options.application_name(env!("CARGO_PKG_NAME"))) }
    }

    pub fn has_database(&self) -> bool {
        self.database.is_some()
    }
}

/// The driver's own errors may quote the URL, and with it the password.
fn parse_url(url: &str) -> Result<PgConnectOptions, &'static str> {
    let is_postgres = url.starts_with("postgres://") || url.starts_with("postgresql://");
    url.parse().ok().filter(|_| is_postgres).ok_or("expected a URL such as postgres://user:password@host:5432/database")
}

#[derive(Deserialize)]
struct Binding {
    hostname: String,
    /// A number, or one in a string.
    port: serde_json::Value,
    dbname: String,
    username: String,
    password: String,
    sslrootcert: Option<String>,
}

impl Binding {
    fn options(self) -> Result<PgConnectOptions, &'static str> {
        let port = self.port.to_string().trim_matches('"').parse().or(Err("postgresql-db: `port` is not a port"))?;
        let options = PgConnectOptions::new_without_pgpass()
            .host(&self.hostname)
            .port(port)
            .database(&self.dbname)
            .username(&self.username)
            .password(&self.password)
            .ssl_mode(PgSslMode::VerifyFull);
        Ok(match self.sslrootcert {
            Some(pem) => options.ssl_root_cert_from_pem(pem.into_bytes()),
            None => options,
        })
    }
}
