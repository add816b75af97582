//! Every intent through every door. Each door gets a new process: "cold" is the first time that
//! this process is asked for the intent, and "warm" is the median of the repeats.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{
    landscape, median, milliseconds, print_heading,
    process::{self, Server, text},
};

const REPEATS: usize = 9;
const DOORS: [&str; 5] = ["A2A 0.3", "A2A 1.0", "Stream", "MCP", "Console"];

/// An intent in words, and as the typed query that the console sends.
fn intents(guid: &str) -> Vec<(String, Value)> {
    let of_message = |intent| json!({"intent": intent, "messageGuids": [guid]});
    let intents = [
        ("what failed in the last 24 hours and why?".to_owned(), json!({"intent": "diagnosis", "byHour": true})),
        ("list the failed messages".to_owned(), json!({"intent": "worklist"})),
        ("health check".to_owned(), json!({"intent": "statistics"})),
        ("full analysis of the last 24 hours".to_owned(), json!({"intent": "analysis"})),
        ("compare today with yesterday".to_owned(), json!({"intent": "comparison"})),
        (format!("show message {guid}"), of_message("message_detail")),
        (format!("show the payload of {guid}"), of_message("payload")),
        (format!("how do I fix {guid}?"), of_message("resolution")),
        (
            "find vendor 300871".to_owned(),
            json!({"intent": "business_key", "keys": [{"field": "LIFNR", "value": "300871"}]}),
        ),
        ("which interfaces are there?".to_owned(), json!({"intent": "interface_list"})),
        ("is anything unusual?".to_owned(), json!({"intent": "investigation"})),
        ("restart the failed messages".to_owned(), json!({"intent": "action", "action": "restart"})),
        ("list my watches".to_owned(), json!({"intent": "watch", "watch": {"do": "list"}})),
        ("what can you do?".to_owned(), json!({"intent": "help"})),
    ];
    intents.into()
}

pub async fn run() {
    let (export, database) = (landscape::export(500, 1_000_000, 2), std::env::var("TEST_DATABASE_URL").ok());
    let large = ["--file", export.path().to_str().unwrap()];
    for (landscape, source) in [("the sample", &["--demo"][..]), ("500 interfaces and a million messages", &large)] {
        table(&format!("{landscape}, in memory"), source, None).await;
        match &database {
            Some(url) => table(&format!("{landscape}, on PostgreSQL"), source, Some(url)).await,
            None => println!("\nLeft out: PostgreSQL. Run `peers/postgres.sh cargo bench`."),
        }
    }
}

async fn table(title: &str, source: &[&str], database: Option<&str>) {
    let listed: Value = serde_json::from_str(
        &Server::start(source, None).await.send("message/send", text("list the failed messages")).await,
    )
    .unwrap();
    let intents = intents(
        listed["result"]["artifacts"][0]["parts"][1]["data"]["data"]["messages"][0]["messageGuid"].as_str().unwrap(),
    );
    let mut rows: Vec<_> =
        intents.iter().map(|(_, query)| vec![query["intent"].as_str().unwrap().to_owned()]).collect();
    for door in DOORS {
        let server = Server::start(source, database).await;
        for (row, (words, query)) in rows.iter_mut().zip(&intents) {
            let mut times = Vec::new();
            for _ in 0..=REPEATS {
                times.push(call(&server, door, words, query).await);
            }
            row.push(format!("{} / {}", milliseconds(times.remove(0)), milliseconds(median(times))));
        }
    }
    let terminal = database.is_none().then_some("Terminal");
    for (row, (words, _)) in rows.iter_mut().zip(&intents).filter(|_| terminal.is_some()) {
        row.push(milliseconds(process::ask(&[source, &[words]].concat()).0));
    }
    print_heading(&format!("Cold / warm ms: {title}"), &[&["Intent"], &DOORS[..], terminal.as_slice()].concat());
    rows.iter().for_each(|row| println!("| {} |", row.join(" | ")));
}

async fn call(server: &Server, door: &str, words: &str, query: &Value) -> Duration {
    let started = Instant::now();
    match door {
        "A2A 0.3" => server.send("message/send", text(words)).await,
        "A2A 1.0" => {
            server
                .call(
                    "/",
                    "1.0",
                    "SendMessage",
                    json!({"message": {"role": "ROLE_USER", "messageId": "m", "parts": [{"text": words}]}}),
                )
                .await
        }
        "Stream" => server.send("message/stream", text(words)).await,
        "MCP" => server.call("/mcp", "", "tools/call", json!({"name": "ask", "arguments": {"question": words}})).await,
        _ => server.send("message/send", json!({"kind": "data", "data": query})).await,
    };
    started.elapsed()
}
