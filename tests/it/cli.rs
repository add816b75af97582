//! The real binary, as a shell or cron runs it.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::{
    export::{HEADER, row},
    harness::{NOW, TestAgent},
};

const OVERNIGHT: &str = "which interfaces failed overnight and why?";

struct Run {
    code: i32,
    out: String,
    err: String,
}

fn run_in(folder: &TempDir, arguments: &[&str], input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aif-agent"));
    command.args(arguments).current_dir(folder).env_clear().envs([("AIF_NOW", NOW), ("AIF_TIMEZONE", "Europe/Berlin")]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(arguments: &[&str]) -> Run {
    run_in(&TempDir::new().unwrap(), arguments, "")
}

/// A folder with an export that covers the night, in which one message has `status`.
fn night(status: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let rows =
        [(1, "S", "20270113,170000,"), (2, status, "20270113,230000,\x1b[2JLocked"), (3, "S", "20270114,081000,")];
    let rows = rows.map(|(number, status, rest)| row(number, "AC_DOC", status, rest));
    fs::write(folder.path().join("night.csv"), format!("{HEADER},TEXT\n{}", rows.join("\n"))).unwrap();
    folder
}

#[test]
fn a_pipe_gets_plain_text() {
    let run = run_in(&night("E"), &["ask", "--file", "night.csv", OVERNIGHT], "");
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    assert!(run.out.contains("AC_DOC") && run.out.contains("[2JLocked"), "{}", run.out);
    assert!(!run.out.contains(['\x1b', '\\', '*', '|']), "{}", run.out);
}

#[test]
fn exit_codes_tell_fine_from_failed_from_not_having_looked() {
    let code =
        |status, file, question| run_in(&night(status), &["ask", "--exit-code", "--file", file, question], "").code;
    assert_eq!(code("S", "night.csv", OVERNIGHT), 0);
    assert_eq!(code("E", "night.csv", OVERNIGHT), 1);
    assert_eq!(code("S", "night.csv", "what failed last week?"), 2);
    assert_eq!(code("S", "absent.csv", OVERNIGHT), 2);
}

#[test]
fn lines_from_a_pipe_are_one_conversation() {
    let run = run_in(&night("E"), &["ask", "--json", "--file", "night.csv"], &format!("{OVERNIGHT}\n\nlist them\n"));
    let answers: Vec<Value> = serde_json::Deserializer::from_str(&run.out).into_iter().map(Result::unwrap).collect();
    assert_eq!((answers.len(), &answers[1]["intent"]), (2, &"worklist".into()));
    assert_eq!(answers[0]["scope"], answers[1]["scope"]);
}

#[test]
fn exit_ends_a_piped_chat() {
    let run =
        run_in(&night("E"), &["ask", "--json", "--file", "night.csv"], &format!("{OVERNIGHT}\nexit\nlist them\n"));
    assert_eq!((run.code, serde_json::Deserializer::from_str(&run.out).into_iter::<Value>().count()), (0, 1));
}

#[test]
fn output_writes_each_format_in_the_question_s_language() {
    for (question, name, content) in [
        (OVERNIGHT, "out.XLSX", "xl/workbook.xml"),
        (OVERNIGHT, "out.html", "1 message failed"),
        ("Was ist heute Nacht fehlgeschlagen?", "out.csv", "13.01.2027 23:00:00;AC_DOC"),
    ] {
        let folder = night("E");
        let run = run_in(&folder, &["ask", "--file", "night.csv", "--output", name, question], "");
        assert_eq!(run.code, 0, "{}", run.err);
        assert!(String::from_utf8_lossy(&fs::read(folder.path().join(name)).unwrap()).contains(content), "{name}");
    }
}

#[test]
fn no_file_is_replaced_unasked() {
    let folder = night("E");
    let run = run_in(&folder, &["ask", "--file", "night.csv", "--output", "./night.csv", OVERNIGHT], "");
    assert!(run.code == 2 && run.err.contains("being read"), "{}", run.err);
    for _ in 0..2 {
        run_in(&folder, &["ask", "--file", "night.csv", "export last night's errors as CSV"], "");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_deployed_agent_is_asked_with_a_token_from_the_key() {
    let (agent, folder) = (TestAgent::sample().await, TempDir::new().unwrap());
    let token = serde_json::json!({"access_token": agent.token, "token_type": "bearer", "expires_in": 600});
    let issuer = axum::Router::new().route("/oauth/token", axum::routing::post(async move || axum::Json(token)));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let key = serde_json::json!({"url": format!("http://{}", listener.local_addr().unwrap()), "clientid": "a", "clientsecret": "b"});
    tokio::spawn(axum::serve(listener, issuer).into_future());
    fs::write(folder.path().join("key.json"), key.to_string()).unwrap();

    let url = agent.url.to_string();
    let refused = run_in(&folder, &["ask", "--url", &url, OVERNIGHT], "");
    assert!(refused.code == 2 && refused.err.contains("--key"), "{}", refused.err);
    let run = run_in(&folder, &["ask", "--json", "--url", &url, "--key", "key.json", "-o", "out.csv", OVERNIGHT], "");
    assert_eq!(run.code, 0, "{}", run.err);
    assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap()["data"], agent.answer(OVERNIGHT).await["data"]);
    assert!(fs::read_to_string(folder.path().join("out.csv")).unwrap().contains("Message GUID"));
}

#[test]
fn plain_http_to_another_machine_is_refused_before_the_key_is_read() {
    let run = run(&["ask", "--url", "http://agent.invalid", "--key", "absent.json", OVERNIGHT]);
    assert!(run.code == 2 && run.err.contains("must be https"), "{}", run.err);
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&["completions", shell]).out.contains("exit-code"), "{shell}");
    }
}
