//! Keeps text from users and SAP from becoming markup.

use std::borrow::Cow;

/// `text` on one line, safe anywhere in Markdown, table cells included.
/// Only what could take effect is escaped, so that `AC_DOC` also reads well unrendered.
pub fn escape(text: &str) -> Cow<'_, str> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
    let bytes = text.as_bytes();
    let is_word = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let leading_digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let takes_effect = |at: usize, c: char| match c {
        '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '$' | '@' => true,
        '&' => is_word(at + 1) || bytes.get(at + 1) == Some(&b'#'),
        '_' => at == 0 || !is_word(at - 1) || !is_word(at + 1),
        '#' => at == 0 || at + 1 == bytes.len(),
        '-' | '+' | '=' => at == 0,
        // Renderers turn bare addresses into links.
        ':' => text[at..].starts_with("://"),
        '.' if at >= 3 && bytes[at - 3..at].eq_ignore_ascii_case(b"www") => true,
        '.' | ')' => at > 0 && at == leading_digits && !is_word(at + 1),
        _ => false,
    };
    let is_special = |(at, c): (usize, char)| !c.is_ascii_alphanumeric() && (is_invisible(c) || takes_effect(at, c));
    if !text.char_indices().any(is_special) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for (at, c) in text.char_indices() {
        if takes_effect(at, c) {
            escaped.push('\\');
        }
        escaped.push(if is_invisible(c) { ' ' } else { c });
    }
    escaped.into()
}

/// Controls, and the marks that reorder or hide text.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// At most `limit` characters of plain text, with dots where it was cut.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit || text.chars().count() <= limit {
        return text.into();
    }
    let kept: String = text.chars().take(limit.saturating_sub(3)).collect();
    format!("{}...", kept.trim_end()).into()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use pulldown_cmark::{Event, Options, Parser, Tag};

    use super::*;

    /// The text that a renderer shows, and the elements that it makes.
    fn rendered(markdown: &str) -> (String, usize) {
        let (mut text, mut elements) = (String::new(), 0);
        for event in
            Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH)
        {
            match event {
                Event::Text(part) => text.push_str(&part),
                Event::End(_) | Event::Start(Tag::Paragraph) => {}
                _ => elements += 1,
            }
        }
        (text, elements)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn text_stays_text(text in "[ -~äß]{0,12}|[-+*_#>|`\\\\\\[\\]()<&;!.:/ 1a=~]{0,12}") {
            let (escaped, text) = (escape(&text), text.trim());
            prop_assert_eq!(rendered(&escaped), (text.to_owned(), 0));
            prop_assert_eq!(rendered(&format!("- {escaped}")), (text.to_owned(), 2));
            prop_assert_eq!(rendered(&format!("|h|\n|-|\n| {escaped} |")), (format!("h{text}"), 5));
        }
    }

    #[test]
    fn names_stay_readable_and_addresses_do_not_link() {
        assert_eq!(escape("AC_DOC: F5/201 (1.5)"), "AC_DOC: F5/201 (1.5)");
        assert_eq!(escape("see http://a or www.b\n\u{202e}c"), "see http\\://a or www\\.b  c");
    }
}
