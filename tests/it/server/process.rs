//! What only the real program shows: its output, its traces, and how it stops.

use std::{
    io::{BufRead, BufReader, Lines},
    process::{Child, ChildStdout, Command, Stdio},
};

use axum::{Router, body::Bytes, routing::post};
use serde_json::Value;
use tokio::sync::mpsc;

use crate::harness::{DEFAULTS, Issuer, OVERNIGHT, answer_of, client, send_call};

struct Program {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Program {
    fn start(arguments: &[&str], settings: &[(&str, &str)]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_aif-agent"));
        command.args(arguments).env_clear().envs(DEFAULTS).envs(settings.iter().copied());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// `serve` over the sample, and its URL.
    fn serve(issuer: &Issuer, settings: &[(&str, &str)]) -> (Self, String) {
        let mut program = Self::start(&["serve", "--demo"], &[&issuer.settings(), settings].concat());
        let first: Value = serde_json::from_str(&program.output.next().unwrap().unwrap()).unwrap();
        (program, first["url"].as_str().unwrap().to_owned())
    }

    /// The rest of the output, after a clean stop.
    fn terminate(mut self) -> Vec<String> {
        Command::new("sh").arg("-c").arg(format!("kill -TERM {}", self.child.id())).status().unwrap();
        let rest = self.output.by_ref().map(Result::unwrap).collect();
        assert!(self.child.wait().unwrap().success());
        rest
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[test]
fn the_demos_curl_line_works_as_it_stands() {
    let mut demo = Program::start(&["demo"], &[]);
    let line = demo.output.by_ref().map(Result::unwrap).find(|line| line.starts_with("curl ")).unwrap();
    let output = Command::new("sh").args(["-c", &line]).env("no_proxy", "*").output().unwrap();
    let reply: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(answer_of(&reply["result"])["intent"], "diagnosis");
    demo.terminate();
}

#[tokio::test(flavor = "multi_thread")]
async fn the_log_has_the_correlation_id_and_the_audit_records_but_no_secret() {
    let issuer = Issuer::start().await;
    let (program, url) = Program::serve(&issuer, &[("AIF_LOG_LEVEL", "trace")]);
    let token = issuer.user_token("ada", "Act");
    for (question, id) in [("Restart the messages that failed overnight", "c-1"), ("yes", "c-2")] {
        let request = client().post(&url).bearer_auth(&token).header("x-correlationid", id);
        let response = request.json(&send_call(question, Some("chat"))).send().await.unwrap();
        assert_eq!(response.headers()["x-correlationid"], id);
    }

    let log = program.terminate();
    assert!(!log.iter().any(|line| line.contains("overnight") || line.contains(&token[token.len() - 30..])));
    let lines: Vec<Value> = log.iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let first_of = |logger| lines.iter().find(|line| line["logger"] == logger).unwrap_or_else(|| panic!("{log:#?}"));
    let (request, audit) = (first_of("request"), first_of("audit"));
    assert_eq!([&request["type"], &request["correlation_id"], &request["client"]], ["request", "c-1", "joule"]);
    assert!(request["response_status"] == 200 && request["written_ts"].is_u64() && request["msg"].is_string());
    assert_eq!([&audit["correlation_id"], &audit["user"], &audit["outcome"]], ["c-2", "ada@example.com", "approved"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_trace_continues_the_callers() {
    let (exports, mut exported) = mpsc::unbounded_channel();
    let receiver =
        Router::new().route("/v1/traces", post(move |body: Bytes| async move { exports.send(body).unwrap() }));
    let socket = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = format!("http://{}", socket.local_addr().unwrap());
    tokio::spawn(axum::serve(socket, receiver).into_future());

    let issuer = Issuer::start().await;
    let (program, url) = Program::serve(&issuer, &[("OTEL_EXPORTER_OTLP_ENDPOINT", &endpoint)]);
    let parent = format!("00-{}-{}-01", "ab".repeat(16), "cd".repeat(8));
    let request = client().post(url).bearer_auth(issuer.token("joule", "Ask")).header("traceparent", parent);
    request.json(&send_call(OVERNIGHT, None)).send().await.unwrap().error_for_status().unwrap();
    program.terminate();

    // Protobuf writes ids and texts as they are.
    let spans = std::iter::from_fn(|| exported.try_recv().ok()).collect::<Vec<_>>().concat();
    let count = |needle: &[u8]| memchr::memmem::find_iter(&spans, needle).count();
    assert!(count(&[0xab; 16]) > 1, "the request and its steps are in the caller's trace");
    assert_eq!((count(&[0xcd; 8]), count(b"overnight"), count(b"eyJ")), (1, 0, 0));
}
