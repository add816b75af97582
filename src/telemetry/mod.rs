//! Logs, metrics and traces.

mod exchange;
mod log;
mod metrics;
mod traces;

use std::io::IsTerminal;

pub use exchange::{Exchange, Remark};
pub use metrics::{Load, count_answer, count_refused_connection, count_sap_call, count_task, metrics_text};
pub use traces::trace_headers;
use tracing::{Level, Metadata, level_filters::LevelFilter};
use tracing_subscriber::{filter::filter_fn, prelude::*};

use crate::settings::Env;

const AUDIT: &str = "audit";
const REQUEST: &str = "request";

pub struct Settings {
    level: LevelFilter,
    component: log::Component,
    traces: bool,
}

impl Settings {
    pub fn read(env: &mut Env) -> Self {
        Self {
            level: env.parse("AIF_LOG_LEVEL").unwrap_or(LevelFilter::INFO),
            component: log::Component::read(env),
            traces: traces::are_wanted(env),
        }
    }
}

/// Holds what is not yet written or sent.
pub struct Telemetry(Option<opentelemetry_sdk::trace::SdkTracerProvider>);

impl Telemetry {
    pub async fn flush(self) {
        if let Some(provider) = self.0 {
            tokio::task::spawn_blocking(move || provider.shutdown_with_timeout(traces::LAST_EXPORT_WAIT)).await.ok();
        }
        log::flush();
    }
}

/// JSON lines on standard output, and traces where they are wanted.
pub fn init_server(settings: Settings) -> Result<Telemetry, opentelemetry_otlp::ExporterBuildError> {
    let Settings { level, component, traces } = settings;
    let provider = traces.then(traces::provider).transpose()?;
    let wanted = move |item: &Metadata| match item.is_span() {
        // The request's span carries the correlation id. The others only matter to a trace.
        true => item.target() == REQUEST || (traces && is_ours(item) && *item.level() <= Level::INFO),
        false => is_logged(item, level),
    };
    let subscriber = tracing_subscriber::registry()
        .with(provider.as_ref().map(traces::layer))
        .with(log::JsonLines::start(component))
        .with(filter_fn(wanted));
    subscriber.try_init().ok();
    // A panic's message may quote a question.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(at = panic.location().map(tracing::field::display), "a bug was hit");
    }));
    Ok(Telemetry(provider))
}

/// Only errors and audit records, on standard error.
pub fn init_terminal() {
    let lines =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_ansi(std::io::stderr().is_terminal());
    let wanted = filter_fn(|item| item.is_event() && is_logged(item, LevelFilter::ERROR));
    tracing_subscriber::registry().with(lines).with(wanted).try_init().ok();
}

/// No level hides an audit record.
fn is_logged(event: &Metadata, level: LevelFilter) -> bool {
    event.target() == AUDIT || (is_ours(event) && *event.level() <= level)
}

/// Libraries stay silent at every level, as some of them log the requests that they handle.
fn is_ours(item: &Metadata) -> bool {
    item.module_path().is_some_and(|path| path.starts_with(env!("CARGO_CRATE_NAME")))
}
