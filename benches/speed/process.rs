//! Runs the real binary, and reads its CPU time and memory from Linux's /proc.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::issuer::Issuer;

pub fn command(arguments: &[&str]) -> Command {
    let mut command =
        Command::new(std::env::var("AIF_AGENT").unwrap_or_else(|_| env!("CARGO_BIN_EXE_aif-agent").to_owned()));
    command.env_clear().env("AIF_TIMEZONE", "UTC").args(arguments);
    command
}

/// How long `ask` takes from start to end, and its peak memory in MB.
pub fn ask(arguments: &[&str]) -> (Duration, f64) {
    let (started, mut peak) = (Instant::now(), 0.0);
    let mut child =
        command(&[&["ask"], arguments].concat()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    loop {
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success(), "ask {arguments:?} failed");
            return (started.elapsed(), peak);
        }
        peak = peak_megabytes(&child).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn peak_megabytes(child: &Child) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    Some(status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

pub struct Server {
    pub startup: Duration,
    child: Child,
    url: String,
    token: String,
    http: reqwest::Client,
    _issuer: Issuer,
}

impl Server {
    /// Behind tokens, on the real clock.
    pub async fn start(source: &[&str], database: Option<&str>) -> Self {
        let (issuer, started) = (Issuer::start().await, Instant::now());
        let mut command = command(&[&["serve"], source].concat());
        command.envs([
            ("HOST", "127.0.0.1"),
            ("PORT", "0"),
            ("AIF_RATE_LIMIT", "0"),
            ("DATABASE_URL", database.unwrap_or_default()),
        ]);
        let mut child = command.envs(issuer.settings()).stdout(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(child.stdout.take().unwrap());
        let announced = |line: std::io::Result<String>| {
            Some(serde_json::from_str::<Value>(&line.ok()?).ok()?["url"].as_str()?.to_owned())
        };
        let url = (&mut log).lines().find_map(announced).expect("the server names its URL");
        let startup = started.elapsed();
        std::thread::spawn(move || std::io::copy(&mut log, &mut std::io::sink()));
        let http = reqwest::Client::builder().tls_certs_only([]).no_proxy().build().unwrap();
        Self {
            startup,
            child,
            url: url.trim_end_matches('/').to_owned(),
            token: issuer.token("joule", "Ask Act"),
            http,
            _issuer: issuer,
        }
    }

    /// The whole reply, which must hold an answer.
    pub async fn call(&self, path: &str, version: &str, method: &str, params: Value) -> String {
        let request =
            self.http.post(format!("{}{path}", self.url)).bearer_auth(&self.token).header("A2A-Version", version);
        let request = request
            .header("Accept", "application/json, text/event-stream")
            .json(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        let reply = request.send().await.unwrap().text().await.unwrap();
        let is_answer = reply.contains(r#""asOf""#)
            && !["clarification", "error", "out_of_scope"]
                .iter()
                .any(|intent| reply.contains(&format!(r#""intent":"{intent}""#)));
        assert!(is_answer, "{params} got {reply:.600}");
        reply
    }

    /// A2A 0.3, as Joule sends it.
    pub async fn send(&self, method: &str, part: Value) -> String {
        self.call(
            "/",
            "0.3",
            method,
            json!({"message": {"kind": "message", "role": "user", "messageId": "m", "parts": [part]}}),
        )
        .await
    }

    pub fn cpu(&self) -> Duration {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        let ticks = stat
            .rsplit(')')
            .next()
            .unwrap()
            .split_whitespace()
            .skip(11)
            .take(2)
            .map(|ticks| ticks.parse::<u64>().unwrap());
        Duration::from_millis(10 * ticks.sum::<u64>())
    }

    pub fn peak_megabytes(&self) -> f64 {
        peak_megabytes(&self.child).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

pub fn text(words: &str) -> Value {
    json!({"kind": "text", "text": words})
}
