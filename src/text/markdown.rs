//! Keeps text from users and SAP from becoming markup.

use std::borrow::Cow;

use itertools::Itertools;

/// The bytes that most of any text is made of, and that never need a closer look.
const IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b',' | b';' | b'/' | b'(' | b'%');
        byte += 1;
    }
    table
};

/// `text` on one line, safe anywhere in Markdown, table cells included.
/// Only what could take effect is escaped, so that `AC_DOC` also reads well unrendered.
pub fn escape(text: &str) -> Cow<'_, str> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c) || is_emoji(c));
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
    let (mut escaped, mut copied) = (String::new(), 0);
    for at in bytes.iter().positions(|byte| !IS_PLAIN[usize::from(*byte)]) {
        let Some(c) = text.get(at..).and_then(|rest| rest.chars().next()) else { continue };
        if is_invisible(c) || is_emoji(c) {
            escaped.extend([&text[copied..at], " "]);
            copied = at + c.len_utf8();
        } else if takes_effect(at, c) {
            escaped.extend([&text[copied..at], "\\"]);
            copied = at;
        }
    }
    if escaped.is_empty() { text.into() } else { (escaped + &text[copied..]).into() }
}

/// Controls, and the marks that reorder or hide text.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// They are reported to break Joule's rendering.
fn is_emoji(c: char) -> bool {
    matches!(c, '\u{2600}'..='\u{27bf}' | '\u{fe0f}' | '\u{1f000}'..='\u{1faff}')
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
