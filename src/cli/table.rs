//! Aligned tables that fit the terminal.

use console::{measure_text_width, pad_str};
use itertools::Itertools;
use pulldown_cmark::Alignment;
use textwrap::{Options, WordSplitter};

use super::markdown::Look;

const GAP: &str = "  ";

#[derive(Default)]
pub struct Table {
    alignments: Vec<Alignment>,
    /// Row after row, the header first.
    cells: Vec<String>,
}

impl Table {
    pub fn new(alignments: Vec<Alignment>) -> Self {
        Self { alignments, cells: Vec::new() }
    }

    pub fn push(&mut self, cell: String) {
        self.cells.push(cell);
    }

    pub fn lines(&self, look: Look) -> Vec<String> {
        let mut rows = self.cells.chunks(self.alignments.len().max(1));
        let header = rows.next().unwrap_or_default();
        let Some(widths) = self.widths(look.width) else {
            return rows.flat_map(|row| stacked(header, row, look)).collect();
        };
        let stroke = if look.width.is_some() { "─" } else { "-" };
        let rule = look.style().dim().apply_to(widths.iter().map(|width| stroke.repeat(*width)).join(GAP)).to_string();
        self.row(header, &widths).into_iter().chain([rule]).chain(rows.flat_map(|row| self.row(row, &widths))).collect()
    }

    /// Narrows the widest columns, but breaks no word, so that a GUID can be copied. None where that is not enough.
    fn widths(&self, limit: Option<usize>) -> Option<Vec<usize>> {
        let count = self.alignments.len();
        let column = |at: usize| self.cells.iter().skip(at).step_by(count).map(String::as_str);
        let mut widths = (0..count).map(|at| widest(column(at))).collect_vec();
        let least = (0..count).map(|at| widest(column(at).flat_map(|cell| cell.split(' ')))).collect_vec();
        let needed = widths.iter().sum::<usize>() + GAP.len() * count.saturating_sub(1);
        for _ in limit.unwrap_or(needed)..needed {
            let at = (0..count).filter(|at| widths[*at] > least[*at]).max_by_key(|at| widths[*at])?;
            widths[at] -= 1;
        }
        Some(widths)
    }

    fn row(&self, cells: &[String], widths: &[usize]) -> Vec<String> {
        let cells = cells.iter().zip(widths).map(|(cell, width)| wrap(cell, Some(*width))).collect_vec();
        let line = |at: usize| {
            let mut parts = itertools::izip!(&cells, widths, &self.alignments).map(|(lines, width, alignment)| {
                let side =
                    if *alignment == Alignment::Right { console::Alignment::Right } else { console::Alignment::Left };
                pad_str(lines.get(at).map_or("", String::as_str), *width, side, None)
            });
            parts.join(GAP).trim_end().to_owned()
        };
        (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
    }
}

/// A row as a block of labelled lines.
fn stacked(header: &[String], row: &[String], look: Look) -> Vec<String> {
    let indent = widest(header.iter().map(String::as_str)) + GAP.len();
    let width = look.width.map(|width| width.saturating_sub(indent));
    let fields = header.iter().zip(row).filter(|(_, cell)| !cell.is_empty()).flat_map(|(label, cell)| {
        let labels = [label.as_str()].into_iter().chain(std::iter::repeat(""));
        labels
            .zip(wrap(cell, width))
            .map(|(label, line)| pad_str(label, indent, console::Alignment::Left, None).into_owned() + &line)
    });
    fields.chain([String::new()]).collect()
}

fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.map(measure_text_width).max().unwrap_or(0)
}

/// Breaks lines at spaces only.
pub fn wrap(text: &str, width: Option<usize>) -> Vec<String> {
    let options =
        Options::new(width.unwrap_or(usize::MAX)).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}
