//! Picks the lines of a log that explain a message.

use std::sync::Arc;

use itertools::Itertools;

use super::Knowledge;
use crate::domain::{Category, LogLine, Message, Status};

/// The distinct lines that say what is wrong, the cause first. Headers count only where there is nothing else.
pub fn problems(status: Status, log: &[Arc<LogLine>]) -> impl Iterator<Item = &Arc<LogLine>> {
    // A stuck message explains itself in a warning, and a failed one in an error.
    let warnings_first = matches!(status, Status::InProcess | Status::Warning);
    let rank = move |line: &LogLine| {
        let is_warning = line.kind == 'W';
        let is_header = Knowledge::built_in()
            .errors
            .get(&line.code)
            .is_some_and(|entry| matches!(entry.category, Category::Header | Category::Info));
        (is_warning || matches!(line.kind, 'E' | 'A' | 'X')).then_some((is_header, is_warning != warnings_first))
    };
    let best = log.iter().filter_map(|line| rank(line)).min();
    log.iter().filter(move |line| best.is_some() && rank(line) == best).unique_by(|line| (&line.code, &line.text))
}

/// The index table's own summary stands in for a log that names no problem.
pub fn cause_of(message: &Message, log: &[Arc<LogLine>]) -> Option<Arc<LogLine>> {
    problems(message.status, log).next().cloned().or_else(|| {
        let text = message.log_message.as_deref()?.to_owned();
        Some(Arc::new(LogLine { kind: 'E', text, ..LogLine::default() }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(status: Status, log: &str, expected: &str) {
        let line = |text: &str| LogLine {
            kind: text.chars().next().unwrap(),
            code: text[2..].parse().unwrap(),
            ..LogLine::default()
        };
        let log = log.split_whitespace().map(line).map(Arc::new).collect_vec();
        assert_eq!(problems(status, &log).map(|line| &line.code).join(" "), expected);
    }

    #[test]
    fn the_cause_is_the_first_real_problem() {
        check(Status::Error, "I:Z/001 W:Z/002 E:RW/609 E:F5/201 E:F5/201 A:Z/003", "F5/201 Z/003");
        check(Status::InProcess, "E:Z/001 W:RW/609 W:Z/002", "Z/002");
        check(Status::Error, "E:RW/609", "RW/609");
        check(Status::Error, "I:Z/001 S:Z/002", "");
    }
}
