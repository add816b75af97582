//! Answering from an export and writing a report, from the start of the process to its end.

use crate::{landscape, milliseconds, print_heading, process};

pub fn run() {
    print_heading("Files, best of three", &["Job", "Rows", "ms", "Peak MB"]);
    let time = |job: &str, rows: usize, arguments: &[&str]| {
        let (time, peak) = (0..3).map(|_| process::ask(arguments)).min_by_key(|(time, _)| *time).unwrap();
        println!("| {job} | {rows} | {} | {peak:.0} |", milliseconds(time));
    };
    for rows in [100_000, 1_000_000] {
        let export = landscape::export(500, rows, 2);
        time(
            "Answer from a CSV export",
            rows,
            &["--file", export.path().to_str().unwrap(), "which interfaces failed overnight and why?"],
        );
    }
    let (export, folder) = (landscape::export(50, 100_200, 100), tempfile::tempdir().unwrap());
    for format in ["xlsx", "csv"] {
        let output = folder.path().join(format!("report.{format}"));
        let arguments =
            ["--file", export.path().to_str().unwrap(), "--output", output.to_str().unwrap(), "list all open errors"];
        time(&format!("Read failures and write them as {format}"), 100_000, &arguments);
    }
}
