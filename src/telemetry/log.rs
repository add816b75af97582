//! One JSON object a line, in the fields that SAP Cloud Logging reads.

use std::{
    fmt::Debug,
    io::{BufWriter, Stdout, Write},
    sync::LazyLock,
    time::Duration,
};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tracing::{
    Event, Subscriber,
    field::{Field, Visit},
};
use tracing_subscriber::{Layer, layer::Context, registry::LookupSpan};

use super::{REQUEST, exchange::CorrelationId};
use crate::settings::Env;

/// Request lines wait this long at most, which spares each request a system call. Other lines never wait.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

static OUTPUT: LazyLock<Mutex<BufWriter<Stdout>>> =
    LazyLock::new(|| Mutex::new(BufWriter::with_capacity(32 << 10, std::io::stdout())));

pub fn flush() {
    OUTPUT.lock().flush().ok();
}

/// Which app and instance wrote a line.
pub struct Component {
    name: String,
    instance: Option<u32>,
}

impl Component {
    pub fn read(env: &mut Env) -> Self {
        #[derive(Deserialize)]
        struct Application {
            application_name: String,
        }
        let application = env.text("VCAP_APPLICATION").and_then(|json| serde_json::from_str::<Application>(json).ok());
        let name = application.map_or_else(|| env!("CARGO_PKG_NAME").to_owned(), |it| it.application_name);
        Self { name, instance: env.parse("CF_INSTANCE_INDEX") }
    }
}

pub struct JsonLines(Component);

impl JsonLines {
    pub fn start(component: Component) -> Self {
        std::thread::spawn(|| {
            loop {
                std::thread::sleep(FLUSH_INTERVAL);
                flush();
            }
        });
        Self(component)
    }
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for JsonLines {
    fn on_event(&self, event: &Event, context: Context<S>) {
        let (now, logger) = (jiff::Timestamp::now(), event.metadata().target());
        let mut line = Line(Vec::with_capacity(512));
        line.add("written_at", now);
        line.add("written_ts", now.as_nanosecond());
        line.add("level", event.metadata().level().as_str());
        line.add("type", if logger == REQUEST { "request" } else { "log" });
        line.add("logger", logger);
        line.add("component_name", &self.0.name);
        line.add("component_instance", self.0.instance.unwrap_or_default());
        if let Some(id) = context.event_span(event).and_then(CorrelationId::around) {
            line.add("correlation_id", id.as_str());
        }
        event.record(&mut line);
        line.0.extend(b"}\n");

        let mut output = OUTPUT.lock();
        output.write_all(&line.0).ok();
        if logger != REQUEST {
            output.flush().ok();
        }
    }
}

struct Line(Vec<u8>);

impl Line {
    /// Names are identifiers in our code, and need no escaping.
    fn add(&mut self, name: &str, value: impl Serialize) {
        self.0.extend(if self.0.is_empty() { b"{\"" } else { b",\"" });
        self.0.extend(if name == "message" { "msg" } else { name }.as_bytes());
        self.0.extend(b"\":");
        serde_json::to_writer(&mut self.0, &value).ok();
    }
}

impl Visit for Line {
    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.add(field.name(), format_args!("{value:?}"));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.add(field.name(), value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.add(field.name(), value);
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.add(field.name(), value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.add(field.name(), value);
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.add(field.name(), value);
    }
}
