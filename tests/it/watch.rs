//! Watches and briefings, by a controlled clock, against the fake SAP and a receiver of our own.

mod channels;
mod chat;
mod file;
mod instances;
mod night;

use std::sync::Arc;

use aif_agent::{
    agent::{Agent, Clock},
    app::{self, Landscape},
    btp::Bindings,
    watch::{self, Watcher},
};
use axum::{
    Json, Router,
    http::{HeaderMap, StatusCode, Uri},
};
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tempfile::NamedTempFile;
use tokio_util::task::AbortOnDropHandle;

use crate::{
    fake_sap::{
        Dialect, FakeSap,
        landscape::{self, Line},
    },
    harness,
};

/// What the agent has read stays fresh within a quarter of an hour of its clock, so tests move it by quarters.
const STEP: i64 = 15;
const PAYMENTS: &str = "[[watch]]\nchannel = 'ops'\ninterfaces = ['Payments']\n";

/// SAP with nothing failed, a receiver, a file of watches, and a clock that starts at midnight.
struct Stage {
    sap: FakeSap,
    file: NamedTempFile,
    url: String,
    inbox: Arc<Mutex<Inbox>>,
    now: Arc<Mutex<Timestamp>>,
    _receiver: AbortOnDropHandle<()>,
}

#[derive(Default)]
struct Inbox {
    /// The statuses for the next requests.
    refusals: Vec<u16>,
    attempts: Vec<Post>,
}

#[derive(Clone)]
struct Post {
    time: String,
    path: String,
    authorization: Option<String>,
    body: Value,
    is_taken: bool,
}

struct Instance {
    agent: Arc<Agent>,
    watcher: Watcher,
}

impl Stage {
    /// With the plain webhook `ops`. In `entries`, `RECEIVER` stands for the receiver's URL.
    async fn new(entries: &str) -> Self {
        let (inbox, now) = (Arc::<Mutex<Inbox>>::default(), Arc::new(Mutex::new(landscape::midnight())));
        let (own_inbox, own_now) = (inbox.clone(), now.clone());
        let receive = move |uri: Uri, headers: HeaderMap, Json(body): Json<Value>| async move {
            let mut inbox = own_inbox.lock();
            let status = StatusCode::from_u16(inbox.refusals.pop().unwrap_or(202)).unwrap();
            let minutes = own_now.lock().duration_since(landscape::midnight()).as_mins();
            let (time, path) = (format!("{:02}:{:02}", minutes / 60, minutes % 60), uri.path().to_owned());
            let authorization = headers.get("authorization").map(|value| value.to_str().unwrap().to_owned());
            inbox.attempts.push(Post { time, path, authorization, body, is_taken: status.is_success() });
            status
        };
        let token = async || Json(json!({"access_token": "for-alerts", "expires_in": 3600}));
        let router = Router::new().route("/oauth/token", axum::routing::post(token)).fallback(receive);
        let socket = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", socket.local_addr().unwrap());
        let receiver = AbortOnDropHandle::new(tokio::spawn(async { axum::serve(socket, router).await.unwrap() }));

        let file = NamedTempFile::new().unwrap();
        let text = format!("[[channel]]\nname = 'ops'\nkind = 'webhook'\nurl = 'RECEIVER/secret'\n{entries}");
        std::fs::write(&file, text.replace("RECEIVER", &url)).unwrap();
        let stage = Self { sap: FakeSap::start(Dialect::Sap).await, file, url, inbox, now, _receiver: receiver };
        stage.sap.state().messages.clear();
        landscape::INTERFACES.iter().for_each(|[name, ..]| stage.add(1, name, "S", -60 * 24 * 60, None));
        stage
    }

    fn setting(&self) -> (&str, &str) {
        ("AIF_WATCHES", self.file.path().to_str().unwrap())
    }

    async fn instance(&self, settings: &[(&str, &str)]) -> Instance {
        let mut env = harness::env(&[&self.sap.settings(), &[self.setting()][..], settings].concat());
        let bindings = Bindings::read(&mut env);
        let mut app = app::Settings::read(&mut env, &bindings, Landscape::Configured);
        let (watches, now) = (watch::Settings::read(&mut env, &bindings), self.now.clone());
        env.finish().unwrap();
        (app.clock, app.watches) = (Clock::new(move || *now.lock()), watches.setup());
        let agent = app.start().await.unwrap();
        Instance { watcher: Watcher::new(agent.clone(), watches), agent }
    }

    /// Messages at that many minutes after midnight. The agent sees them once its clock has passed that time.
    fn add(&self, count: usize, interface: &'static str, status: &'static str, minute: i64, cause: Option<Line>) {
        let messages = &mut self.sap.state().messages;
        let numbers = messages.len()..messages.len() + count;
        messages.extend(numbers.map(|number| landscape::entry(number, interface, status, 60 * minute, cause)));
    }

    /// Lets all instances tick at the same time, each quarter of an hour until just before `time`.
    async fn play_until(&self, time: &str, instances: &[&Instance]) {
        let (hours, minutes) = time.split_once(':').unwrap();
        let minutes = 60 * hours.parse::<i64>().unwrap() + minutes.parse::<i64>().unwrap();
        while *self.now.lock() < landscape::midnight() + SignedDuration::from_mins(minutes) {
            futures::future::join_all(instances.iter().map(|instance| instance.watcher.tick())).await;
            *self.now.lock() += SignedDuration::from_mins(STEP);
        }
    }

    fn taken(&self) -> Vec<Post> {
        self.inbox.lock().attempts.iter().filter(|post| post.is_taken).cloned().collect()
    }

    /// Such as "02:15 started F5/201".
    fn told(&self) -> Vec<String> {
        self.taken().iter().map(Post::summary).collect()
    }
}

impl Post {
    fn summary(&self) -> String {
        let (event, cause) = (&self.body["event"], &self.body["incident"]["cause"]);
        format!("{} {} {}", self.time, event.as_str().unwrap(), cause.as_str().unwrap_or("")).trim().to_owned()
    }

    fn text(&self) -> String {
        let lines = self.body["lines"].as_array().unwrap().iter().map(|line| &line["text"]);
        [&self.body["title"]].into_iter().chain(lines).map(|text| text.as_str().unwrap()).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn says(&self, words: &str) {
        assert!(self.text().contains(words), "{words:?} is not in:\n{}", self.text());
    }
}
