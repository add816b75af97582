//! Cuts text into words, keeping dates, times and GUIDs whole.

use super::spelling::Forms;

#[derive(Clone, Debug, Default)]
pub struct Word {
    /// In lower case, with umlauts spelt out.
    pub text: String,
    /// Where it stands in the question.
    pub start: usize,
    pub end: usize,
    /// The last mark between it and the word before, else a space.
    pub mark: char,
    /// No space parts it from the word before.
    pub tight: bool,
    pub clause: usize,
    pub opens_sentence: bool,
    pub quoted: bool,
    pub forms: Forms,
}

impl Word {
    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn has_digit(&self) -> bool {
        self.text.bytes().any(|byte| byte.is_ascii_digit())
    }
}

pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars().flat_map(char::to_lowercase) {
        match c {
            'ä' => folded.push_str("ae"),
            'ö' => folded.push_str("oe"),
            'ü' => folded.push_str("ue"),
            'ß' => folded.push_str("ss"),
            // The two dots of an umlaut, where they come as a character of their own.
            '\u{308}' => folded.push('e'),
            '’' | '´' => folded.push('\''),
            _ => folded.push(c),
        }
    }
    folded
}

const ABBREVIATIONS: [&str; 20] = [
    "approx", "b", "bzgl", "bzw", "ca", "dec", "dez", "doc", "excl", "exkl", "g", "incl", "inkl", "jan", "m", "no",
    "nr", "techn", "v", "vs",
];

pub fn split(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::with_capacity(16);
    let (mut at, mut clause, mut quoted) = (0, 0, false);
    while let Some(gap) = text[at..].find(|c: char| c.is_alphanumeric() || "%€$".contains(c)) {
        let (between, start) = (&text[at..at + gap], at + gap);
        let end = start + word_length(&text[start..]);
        let tight = !words.is_empty() && !between.contains(char::is_whitespace);
        // The dot of "5. Januar" or "Nr. 3" ends nothing.
        let is_short = words
            .last()
            .is_some_and(|word| word.text.len() <= 2 && word.is_number() || ABBREVIATIONS.contains(&&*word.text));
        let ends_sentence = between.contains(['?', '!', '\n']) || between.contains('.') && !tight && !is_short;
        let ends_clause = between.contains([',', ';', '(', ')']) || between.contains([':', '-', '–', '—']) && !tight;
        clause += usize::from(ends_sentence || ends_clause);
        for (index, c) in between.char_indices() {
            let is_last = index + c.len_utf8() == between.len();
            match c {
                '"' | '„' | '“' | '”' | '«' | '»' | '`' => quoted = !quoted,
                '\'' | '‘' | '’' | '‚' => quoted = !quoted && is_last && text[end..].contains(['\'', '’', '‘']),
                _ => {}
            }
        }
        words.push(Word {
            text: fold(&text[start..end]),
            start,
            end,
            mark: between.trim_end().chars().next_back().map_or(' ', |c| if c == '–' { '-' } else { c }),
            tight,
            clause,
            opens_sentence: ends_sentence || words.is_empty() || between.contains(':'),
            quoted,
            forms: Forms::default(),
        });
        at = end;
    }
    words
}

/// Shapes that keep their dashes: `x` is a hex digit, and `9` a digit.
const DASHED: [&str; 4] = ["xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx", "9999-99-99", "99-99-9999", "9999-99"];

fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let fits = |shape: &&str| {
        let same = |(wanted, byte): (u8, &u8)| match wanted {
            b'x' => byte.is_ascii_hexdigit(),
            b'9' => byte.is_ascii_digit(),
            _ => wanted == *byte,
        };
        bytes.len() >= shape.len()
            && shape.bytes().zip(bytes).all(same)
            && !bytes.get(shape.len()).is_some_and(u8::is_ascii_digit)
    };
    if let Some(shape) = DASHED.into_iter().find(fits) {
        return shape.len();
    }
    let mut numeric = true;
    for (at, c) in text.char_indices() {
        let next = || text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
        let belongs = match c {
            '%' | '€' | '$' if at == 0 => return c.len_utf8(),
            '.' | ':' | ',' | '/' => numeric && next().is_ascii_digit(),
            '\'' | '’' | '´' => next().is_alphabetic(),
            _ => c.is_alphanumeric() || c == '_' || c == '\u{308}',
        };
        if !belongs {
            return at;
        }
        numeric &= !c.is_alphabetic();
    }
    text.len()
}
