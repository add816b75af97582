//! Cuts Markdown, or plain text, into headings, list items and paragraphs, with no markup left in them.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The document's title, or its front matter.
    Title,
    Heading,
    Item,
    Paragraph,
}

pub struct Block {
    pub kind: Kind,
    pub text: String,
}

/// A line goes on with the block before it, unless it has a bullet or `starts_block` says otherwise.
pub fn blocks(text: &str, starts_block: impl Fn(&str) -> bool) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for Block { kind, text } in parse(&text.replace("\r\n", "\n").replace('\r', "\n")) {
        let lines = text.lines().map(str::trim).filter(|line| line.contains(char::is_alphanumeric));
        for (number, line) in lines.enumerate() {
            match (typed_item(line), blocks.last_mut()) {
                _ if kind == Kind::Title => blocks.push(Block { kind, text: line.to_owned() }),
                (Some(item), _) if kind != Kind::Heading => {
                    blocks.push(Block { kind: Kind::Item, text: item.to_owned() })
                }
                (_, Some(last)) if number > 0 && !starts_block(line) && !last.text.ends_with(':') => {
                    last.text.extend([" ", line])
                }
                _ => blocks.push(Block { kind, text: line.to_owned() }),
            }
        }
    }
    blocks
}

fn parse(text: &str) -> Vec<Block> {
    let mut blocks = vec![Block { kind: Kind::Paragraph, text: String::new() }];
    let mut link = None;
    for event in Parser::new_ext(
        text,
        Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_TASKLISTS,
    ) {
        let Some(open) = blocks.last_mut() else { break };
        let mut starts = None;
        match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. } | Tag::MetadataBlock(_)) => {
                starts = Some(Kind::Title)
            }
            Event::Start(Tag::Heading { .. }) => starts = Some(Kind::Heading),
            Event::Start(Tag::Item) => starts = Some(Kind::Item),
            Event::Start(Tag::Paragraph) if open.kind == Kind::Item && open.text.is_empty() => {}
            Event::Start(Tag::Paragraph | Tag::CodeBlock(_) | Tag::TableHead | Tag::TableRow | Tag::HtmlBlock) => {
                starts = Some(Kind::Paragraph)
            }
            Event::Start(Tag::TableCell) if !open.text.is_empty() => open.text.push_str(": "),
            Event::Start(Tag::Link { dest_url, .. }) => link = Some(dest_url),
            Event::End(TagEnd::Link) => {
                let address = link.take().filter(|address| !open.text.ends_with(&**address));
                open.text.extend(address.map(|address| format!(" ({address})")));
            }
            Event::Html(text) | Event::InlineHtml(text) if text.starts_with("<!--") => {}
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                open.text.push_str(&text)
            }
            Event::SoftBreak | Event::HardBreak => open.text.push('\n'),
            _ => {}
        }
        blocks.extend(starts.map(|kind| Block { kind, text: String::new() }));
    }
    blocks
}

/// A list item that Markdown does not take for one: with a word processor's bullet, or indented.
fn typed_item(line: &str) -> Option<&str> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[char] = if unnumbered.len() < line.len() { &['.', ')'] } else { &['-', '*', '•', '–'] };
    unnumbered.strip_prefix(marks).filter(|rest| rest.starts_with(char::is_whitespace)).map(str::trim)
}
