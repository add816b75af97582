//! What Prometheus scrapes. Every label value comes from our code, so the series are few.

use std::{sync::LazyLock, time::Duration};

use prometheus_client::{
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::{Metric, Registry},
};

const SECONDS: [f64; 11] = [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 30.0, 60.0];

type Label<T = &'static str> = (&'static str, T);

struct Metrics {
    requests: Family<[Label<u16>; 1], Histogram>,
    answers: Family<([Label; 1], [Label<bool>; 1]), Histogram>,
    sap_calls: Family<[Label; 1], Histogram>,
    tasks: Family<[Label; 1], Counter>,
    refused_connections: Counter,
    connections: Gauge,
    running_tasks: Gauge,
    streams: Gauge,
    registry: Registry,
}

static METRICS: LazyLock<Metrics> = LazyLock::new(|| {
    fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
        registry.register(name, help, metric.clone());
        metric
    }
    fn timings<L: Clone + Eq + std::hash::Hash>() -> Family<L, Histogram> {
        Family::new_with_constructor(|| Histogram::new(SECONDS))
    }
    let mut registry = Registry::with_prefix("aif");
    let all = &mut registry;
    Metrics {
        requests: add(all, "http_request_seconds", "Time until a reply begins", timings()),
        answers: add(all, "answer_seconds", "Time from question to answer", timings()),
        sap_calls: add(all, "sap_call_seconds", "Time that a call to SAP takes", timings()),
        tasks: add(all, "tasks", "A2A tasks by the state that ended their turn", Family::default()),
        refused_connections: add(all, "refused_connections", "Connections past the limit", Counter::default()),
        connections: add(all, "connections", "Open connections", Gauge::default()),
        running_tasks: add(all, "running_tasks", "A2A tasks at work", Gauge::default()),
        streams: add(all, "streams", "Open A2A streams", Gauge::default()),
        registry,
    }
});

pub(super) fn count_request(status: u16, took: Duration) {
    METRICS.requests.get_or_create(&[("status", status)]).observe(took.as_secs_f64());
}

pub fn count_answer(intent: &'static str, complete: bool, took: Duration) {
    METRICS.answers.get_or_create(&([("intent", intent)], [("complete", complete)])).observe(took.as_secs_f64());
}

pub fn count_sap_call(outcome: &'static str, took: Duration) {
    METRICS.sap_calls.get_or_create(&[("outcome", outcome)]).observe(took.as_secs_f64());
}

pub fn count_task(state: &'static str) {
    METRICS.tasks.get_or_create(&[("state", state)]).inc();
}

pub fn count_refused_connection() {
    METRICS.refused_connections.inc();
}

/// What is open at the moment of a scrape.
pub struct Load {
    pub connections: usize,
    pub running_tasks: usize,
    pub streams: usize,
}

/// In the OpenMetrics text format.
pub fn metrics_text(load: Load) -> String {
    METRICS.connections.set(load.connections as i64);
    METRICS.running_tasks.set(load.running_tasks as i64);
    METRICS.streams.set(load.streams as i64);
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &METRICS.registry).expect("a string takes any text");
    text
}
