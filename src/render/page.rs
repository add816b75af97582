//! Builds Markdown from plain text. All escaping happens here, and so does the limit on length.

use crate::text::markdown::{escape, shorten};

/// The contract allows 6,000 characters. The rest is for the closing lines.
const BODY_BYTES: usize = 5400;
/// A list within an item leaves this much for the rest of the item.
const ITEM_END_BYTES: usize = 1500;
const LONGEST_LINE: usize = 600;
const LONGEST_CELL: usize = 120;

#[derive(Default)]
pub struct Page {
    markdown: String,
    /// How many lists that may be cut are being written, one within the other.
    depth: usize,
    /// Next questions, as plain text.
    pub suggestions: Vec<String>,
    pub next_offset: Option<usize>,
}

pub enum Column {
    Text(String),
    Figure(String),
}

impl Page {
    pub fn paragraph(&mut self, text: &str) {
        self.block();
        self.text(text, LONGEST_LINE);
    }

    /// A bold paragraph. Headings proper are too large in a chat.
    pub fn title(&mut self, text: &str) {
        self.markdown.reserve(BODY_BYTES.saturating_sub(self.markdown.len()));
        self.bold("**", text);
    }

    pub fn numbered_title(&mut self, number: usize, text: &str) {
        self.bold(&format!("**{number}. "), text);
    }

    fn bold(&mut self, opening: &str, text: &str) {
        self.block();
        self.markdown.push_str(opening);
        self.text(text, LONGEST_LINE / 2);
        self.markdown.push_str("**");
    }

    pub fn bullet(&mut self, text: &str) {
        self.list_item("- ", text);
    }

    pub fn step(&mut self, number: usize, text: &str) {
        self.list_item(&format!("{number}. "), text);
    }

    /// Markdown that its maker has escaped.
    pub fn markdown(&mut self, markdown: &str) {
        self.block();
        self.markdown.push_str(markdown);
    }

    pub fn table(&mut self, columns: &[Column]) {
        self.block();
        self.cells(columns.iter().map(|(Column::Text(title) | Column::Figure(title))| title.as_str()));
        self.markdown.push_str("\n|");
        self.markdown
            .extend(columns.iter().map(|column| if matches!(column, Column::Text(_)) { "---|" } else { "--:|" }));
    }

    pub fn row(&mut self, cells: &[&str]) {
        self.markdown.push('\n');
        self.cells(cells.iter().copied());
    }

    /// Writes items while they fit, and tells how many did.
    pub fn as_many_as_fit<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) -> usize {
        let (mut written, room) = (0, BODY_BYTES - self.depth * ITEM_END_BYTES);
        self.depth += 1;
        for item in items {
            let before = self.markdown.len();
            write(self, item);
            if self.markdown.len() > room {
                self.markdown.truncate(before);
                break;
            }
            written += 1;
        }
        self.depth -= 1;
        written
    }

    pub fn finish(self) -> String {
        self.markdown
    }

    fn block(&mut self) {
        if !self.markdown.is_empty() {
            self.markdown.push_str("\n\n");
        }
    }

    fn list_item(&mut self, mark: &str, text: &str) {
        // Escaping keeps any other line from starting like a list item.
        let last_line = self.markdown.rsplit('\n').next().unwrap_or_default();
        let goes_on = last_line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(&mark[mark.len() - 2..]);
        self.markdown.push_str(if goes_on { "\n" } else { "\n\n" });
        self.markdown.push_str(mark);
        self.text(text, LONGEST_LINE);
    }

    fn cells<'a>(&mut self, cells: impl Iterator<Item = &'a str>) {
        self.markdown.push('|');
        for cell in cells {
            self.markdown.push(' ');
            self.text(cell, LONGEST_CELL);
            self.markdown.push_str(" |");
        }
    }

    fn text(&mut self, text: &str, limit: usize) {
        self.markdown.push_str(&escape(&shorten(text, limit)));
    }
}
