//! Sends the `tracing` spans to an OTLP receiver, as a part of the caller's trace.

use std::{collections::HashMap, time::Duration};

use axum::http::{HeaderMap, HeaderName};
use opentelemetry::{propagation::TextMapPropagator, trace::TracerProvider};
use opentelemetry_otlp::ExporterBuildError;
use opentelemetry_sdk::{
    Resource,
    error::OTelSdkResult,
    propagation::TraceContextPropagator,
    trace::{SdkTracerProvider, SpanData, SpanExporter},
};
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::{Layer, Registry, filter::filter_fn};
use url::Url;

use super::exchange::{CORRELATION_HEADER, CorrelationId};
use crate::settings::Env;

pub const LAST_EXPORT_WAIT: Duration = Duration::from_secs(2);
const NAME: &str = env!("CARGO_PKG_NAME");
static TRACE_HEADERS: [HeaderName; 2] = [HeaderName::from_static("traceparent"), HeaderName::from_static("tracestate")];

/// The exporter reads OpenTelemetry's standard variables by itself.
pub fn are_wanted(env: &mut Env) -> bool {
    let endpoints = ["OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"];
    let wanted = endpoints.map(|name| env.parse::<Url>(name)).iter().any(Option::is_some);
    let protocol = env.text("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL").or(env.text("OTEL_EXPORTER_OTLP_PROTOCOL"));
    if wanted && protocol.is_some_and(|protocol| protocol != "http/protobuf") {
        env.complain("OTEL_EXPORTER_OTLP_PROTOCOL: only http/protobuf is spoken");
    }
    wanted
}

pub fn provider() -> Result<SdkTracerProvider, ExporterBuildError> {
    let exporter = opentelemetry_otlp::SpanExporter::builder().with_http().build()?;
    let mut resource = Resource::builder().build();
    if resource.get(&"service.name".into()).is_none_or(|name| name.as_str().starts_with("unknown_service")) {
        resource = Resource::builder().with_service_name(NAME).build();
    }
    Ok(SdkTracerProvider::builder().with_resource(resource).with_batch_exporter(Warning(exporter)).build())
}

/// Spans only: log lines may name a user, and stay in the log.
pub fn layer(provider: &SdkTracerProvider) -> impl Layer<Registry> + use<> {
    tracing_opentelemetry::layer()
        .with_tracer(provider.tracer(NAME))
        .with_location(false)
        .with_threads(false)
        .with_tracked_inactivity(false)
        .with_filter(filter_fn(|item| item.is_span()))
}

pub fn continue_callers(span: &Span, headers: &HeaderMap) {
    let given = |name: &HeaderName| Some((name.to_string(), headers.get(name)?.to_str().ok()?.to_owned()));
    let carrier: HashMap<_, _> = TRACE_HEADERS.iter().filter_map(given).collect();
    if !carrier.is_empty() {
        span.set_parent(TraceContextPropagator::new().extract(&carrier)).ok();
    }
}

/// For an outgoing call: the current request's correlation id and, where traces are on, its place in the trace.
pub fn trace_headers() -> HeaderMap {
    let mut carrier = HashMap::new();
    TraceContextPropagator::new().inject_context(&Span::current().context(), &mut carrier);
    carrier.retain(|_, value| !value.is_empty());
    let mut headers: HeaderMap = (&carrier).try_into().unwrap_or_default();
    headers.extend(CorrelationId::current().map(|id| (CORRELATION_HEADER, id.0)));
    headers
}

/// Says in the log when spans are lost, which the library does not.
#[derive(Debug)]
struct Warning(opentelemetry_otlp::SpanExporter);

impl SpanExporter for Warning {
    async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
        let spans = batch.len();
        self.0.export(batch).await.inspect_err(|_| tracing::warn!(spans, "the OTLP receiver did not take some spans"))
    }

    fn set_resource(&mut self, resource: &Resource) {
        self.0.set_resource(resource);
    }
}
