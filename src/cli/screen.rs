//! Everything that is printed. Answers go to standard output, and the rest to standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    time::Duration,
};

use console::{Color, Term, style};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use serde_json::Value;

use super::{
    markdown::{self, Look, printable},
    reply::{Reply, Verdict},
};
use crate::{doctor::Check, domain::Progress};

/// A reader that has had enough, such as `head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
        .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub fn answer(reply: &Reply) -> io::Result<()> {
    let accent = (reply.verdict() == Verdict::Failures).then_some(Color::Red);
    let width = Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    print(&markdown::render(reply.message(), Look { width, colours: console::colors_enabled(), accent }))
}

/// JSON escapes only the controls below the space, and a terminal obeys the others too.
pub fn json(answer: &Value) -> io::Result<()> {
    let mut text = String::new();
    for c in serde_json::to_string_pretty(answer)?.chars() {
        if c > ' ' && c.is_control() { text += &format!("\\u{:04x}", u32::from(c)) } else { text.push(c) }
    }
    print(&text)
}

pub fn check(check: &Check) -> io::Result<()> {
    let (mark, text) = match &check.result {
        Ok(found) => (style("ok    ").green(), found),
        Err(change) => (style("FAILED").red().bold(), change),
    };
    print(&format!("{mark}  {}: {}", style(lines(&check.link)).bold(), lines(text).replace('\n', "\n        ")))
}

pub fn note(text: &str) {
    _ = writeln!(io::stderr(), "{}", style(lines(text)).for_stderr().dim());
}

pub fn error(error: &impl Display) {
    _ = writeln!(io::stderr(), "{} {}", style("error:").for_stderr().red().bold(), lines(&error.to_string()));
}

fn lines(text: &str) -> String {
    text.lines().map(printable).join("\n")
}

/// A spinner, or a bar where the work can be counted. It shows only on a terminal, and goes when it is dropped.
pub struct Waiting(ProgressBar);

impl Waiting {
    pub fn start() -> Self {
        let bar = ProgressBar::new_spinner().with_style(look("{spinner:.cyan} {wide_msg}"));
        bar.enable_steady_tick(Duration::from_millis(100));
        Self(bar)
    }

    pub fn progress(&self) -> Progress {
        let bar = self.0.clone();
        if bar.is_hidden() {
            return Progress::default();
        }
        Progress::to(move |update| {
            let template = match update.position {
                Some((done, all)) => {
                    bar.set_length(all as u64);
                    bar.set_position(done as u64);
                    "{spinner:.cyan} {bar:24.cyan/dim} {wide_msg}"
                }
                None => "{spinner:.cyan} {wide_msg}",
            };
            bar.set_style(look(template));
            bar.set_message(markdown::plain(&update.text));
        })
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

fn look(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("a valid template").progress_chars("━╸─")
}
