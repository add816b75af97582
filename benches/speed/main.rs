//! `cargo bench [-- PART...]` times the real binary and prints Markdown tables. The parts are
//! `words`, `files`, `doors` and `load`. With TEST_DATABASE_URL, `doors` also runs on PostgreSQL.
//! AIF_AGENT names another binary to time.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/it/harness/issuer.rs"]
mod issuer;

mod doors;
mod files;
mod landscape;
mod load;
mod process;
mod words;

use std::time::Duration;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let parts: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    if wants("words") {
        words::run();
    }
    if wants("files") {
        files::run();
    }
    if wants("load") {
        load::run().await;
    }
    if wants("doors") {
        doors::run().await;
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

fn milliseconds(time: Duration) -> String {
    let ms = time.as_secs_f64() * 1e3;
    format!("{ms:.*}", if ms < 10.0 { 2 } else { 0 })
}

fn print_heading(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
