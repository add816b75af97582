//! An answer's Markdown as text for a terminal or a pipe.

use std::mem::take;

use console::{Color, Style};
use itertools::Itertools;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::table::{Table, wrap};
use crate::text::markdown::is_invisible;

/// Longer lines of prose are hard to read. Tables may use the whole width.
const WIDEST_PROSE: usize = 100;
/// Another agent's answer could nest without end.
const DEEPEST_INDENT: usize = 24;

#[derive(Clone, Copy, Default)]
pub struct Look {
    /// None in a pipe, where no line is broken.
    pub width: Option<usize>,
    pub colours: bool,
    /// For the first bold text, which is the finding.
    pub accent: Option<Color>,
}

impl Look {
    pub fn style(self) -> Style {
        Style::new().force_styling(self.colours)
    }
}

pub fn render(markdown: &str, look: Look) -> String {
    let mut page = Page { look, ..Page::default() };
    Parser::new_ext(markdown, Options::ENABLE_TABLES).for_each(|event| page.add(event));
    page.lines.join("\n").trim_end().to_owned()
}

/// On one line, with no styles.
pub fn plain(markdown: &str) -> String {
    render(markdown, Look::default()).split_whitespace().join(" ")
}

/// Without the characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(is_invisible, " ")
}

#[derive(Default)]
struct Page {
    look: Look,
    lines: Vec<String>,
    /// The paragraph or cell so far.
    text: String,
    styles: Vec<Style>,
    /// For each open list, its next number if it counts.
    lists: Vec<Option<u64>>,
    /// The indent of each open item, and the bullet that its first line still needs.
    indents: Vec<usize>,
    bullet: String,
    table: Table,
}

impl Page {
    fn add(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.write(&text, &self.style()),
            Event::Code(text) => self.write(&text, &self.style().cyan()),
            Event::SoftBreak => self.text.push(' '),
            Event::HardBreak => self.flush(),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong => {
                let bold = self.style().bold();
                self.styles.push(self.look.accent.take().map_or(bold.clone(), |accent| bold.fg(accent)));
            }
            Tag::Heading { .. } | Tag::TableHead => self.styles.push(self.style().bold()),
            Tag::Emphasis => self.styles.push(self.style().italic()),
            Tag::BlockQuote(_) => self.styles.push(self.style().yellow()),
            Tag::List(first) => {
                self.flush();
                self.lists.push(first);
            }
            Tag::Item => {
                self.bullet = match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}. ", std::mem::replace(next, *next + 1)),
                    _ => "- ".to_owned(),
                };
                self.indents.push((self.indent() + self.bullet.len()).min(DEEPEST_INDENT));
            }
            Tag::Table(alignments) => self.table = Table::new(alignments),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        if let TagEnd::Strong | TagEnd::Heading(_) | TagEnd::TableHead | TagEnd::Emphasis | TagEnd::BlockQuote(_) = tag
        {
            self.styles.pop();
        }
        match tag {
            TagEnd::TableCell => self.table.push(take(&mut self.text)),
            TagEnd::Table => {
                self.lines.extend(take(&mut self.table).lines(self.look));
                self.end_block();
            }
            TagEnd::Item => {
                self.flush();
                self.indents.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                if self.lists.is_empty() {
                    self.end_block();
                }
            }
            TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::HtmlBlock => self.end_block(),
            _ => {}
        }
    }

    fn style(&self) -> Style {
        self.styles.last().cloned().unwrap_or_else(|| self.look.style())
    }

    fn indent(&self) -> usize {
        self.indents.last().copied().unwrap_or(0)
    }

    /// Styles each word by itself, so that no style runs on where a line is broken.
    fn write(&mut self, text: &str, style: &Style) {
        let styled = |word: &str| if word.is_empty() { String::new() } else { style.apply_to(word).to_string() };
        self.text += &printable(text).split(' ').map(styled).join(" ");
    }

    fn flush(&mut self) {
        if self.text.is_empty() {
            return;
        }
        let (indent, text) = (self.indent(), take(&mut self.text));
        let width = self.look.width.map(|width| width.min(WIDEST_PROSE).saturating_sub(indent));
        for line in wrap(&text, width) {
            self.lines.push(format!("{:>indent$}{line}", take(&mut self.bullet)));
        }
    }

    fn end_block(&mut self) {
        self.flush();
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::text::markdown::escape;

    const ANSWER: &str = "**2 failed** in AC\\_DOC\n\n|Name|Failed|Cause|\n|-|-:|-|\n|注文|12|Period 01 is not open|\n|A\\|B|3||\n\n\
        1. Open the period in `OB52` first\n   - then restart\n2. Wait";

    #[test]
    fn a_pipe_gets_aligned_plain_text() {
        let expected = "2 failed in AC_DOC\n
Name  Failed  Cause
----  ------  ---------------------
注文      12  Period 01 is not open
A|B        3\n
1. Open the period in OB52 first
   - then restart
2. Wait";
        assert_eq!(render(ANSWER, Look::default()), expected);
    }

    #[test]
    fn a_narrow_terminal_gets_the_same_words_in_colour() {
        let text = render(ANSWER, Look { width: Some(28), colours: true, accent: Some(Color::Red) });
        assert!(text.starts_with("\x1b[31m"), "{text:?}");
        assert!(text.lines().all(|line| console::measure_text_width(line) <= 28), "{text}");
        assert!(
            console::strip_ansi_codes(&text).contains("注文      12  Period 01 is\n              not open"),
            "{text}"
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn escaped_text_shows_as_it_was(text in "[!-~ä]{1,12}") {
            prop_assert_eq!(plain(&escape(&text)), text);
        }

        #[test]
        fn no_control_character_gets_through(markdown in "(&#27;|&#155;|[-\x1b\u{9b}\x07\r\n|*`> a1.]){0,40}", width in 0..30usize) {
            let text = render(&markdown, Look { width: Some(width), ..Look::default() });
            prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
        }
    }
}
