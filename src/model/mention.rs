//! Whether a text really names a value or an error code.

use crate::domain::{Code, unpadded};

/// Where `text` has `words`, in any letter case and not as a part of longer words.
pub fn find(text: &str, words: &str) -> Option<usize> {
    let (text, words) = (text.to_ascii_uppercase(), words.trim().to_ascii_uppercase());
    let stands_alone = |at: &usize| !text[..*at].ends_with(is_word) && !text[at + words.len()..].starts_with(is_word);
    text.match_indices(&words).map(|(at, _)| at).find(stands_alone).filter(|_| !words.is_empty())
}

/// With or without leading zeros.
pub fn has_value(text: &str, value: &str) -> bool {
    find(text, value).is_some() || words(text).any(|word| unpadded(word) == unpadded(value))
}

/// SAP writes F5/201 also as F5201 and F5 201.
pub fn find_code(text: &str, code: &Code) -> Option<usize> {
    let spelt = |gap| find(text, &format!("{}{gap}{}", code.class, code.number));
    ["/", "", " ", "-"].into_iter().filter(|_| !code.class.is_empty()).filter_map(spelt).min()
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word(c)).filter(|word| !word.is_empty())
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_of_a_word_is_no_mention() {
        let names = |text| find_code(text, &Code::new("F5", "201"));
        assert_eq!(["f5/201", "Für F5201:", "(F5 201)"].map(names), [Some(0), Some(5), Some(1)]);
        assert_eq!(["F5/2010", "ZF5/201", "F5 and 201"].map(names), [None; 3]);
        assert!(has_value("vendor 0000100231?", "100231") && has_value("order a-17", "A-17"));
        assert!(!has_value("vendor 100231", "1002") && !has_value("vendor 100231", " "));
    }
}
