//! A message's variables, &1 to &4: reading them from its text, and filling them into advice.

use itertools::Itertools;

use super::Knowledge;
use crate::domain::{Language, LogLine, readable};

/// Where messages differ in a variable, advice names this many of its values.
const VALUES_NAMED: usize = 3;

/// The line's variables. Exports and older services have only the text, so they are read from that.
pub fn variables(line: &LogLine) -> Vec<&str> {
    let values: Vec<&str> = if line.variables.iter().any(|value| !value.is_empty()) {
        line.variables.iter().map(String::as_str).collect()
    } else {
        let entry = Knowledge::built_in().errors.get(&line.code);
        let patterns =
            entry.into_iter().flat_map(|entry| Language::ALL.map(|language| &entry.in_language(language).text));
        patterns.filter_map(|pattern| read(pattern, &line.text)).next().unwrap_or_default()
    };
    values.into_iter().map(readable).collect()
}

/// For each variable, the values that it has in these lines: "4711, 4712, 4713, ...".
pub fn merged(lines: &[Vec<&str>]) -> [String; 4] {
    std::array::from_fn(|at| {
        let values = lines.iter().filter_map(|values| values.get(at).copied()).filter(|value| !value.is_empty());
        let mut named = Vec::new();
        for value in values {
            if named.len() <= VALUES_NAMED && !named.contains(&value) {
                named.push(if named.len() < VALUES_NAMED { value } else { "..." });
            }
        }
        named.join(", ")
    })
}

/// `template` with its variables filled. One with no value reads "vendor X".
pub fn fill(template: &str, values: &[String; 4], names: &[String]) -> String {
    let (head, rest) = pieces(template);
    let mut text = String::with_capacity(template.len() + 32) + head;
    for (at, literal) in rest {
        if values[at].is_empty() {
            let last_word = text.split_whitespace().last().unwrap_or_default().to_lowercase();
            let unsaid =
                names.get(at).filter(|name| !name.to_lowercase().split(' ').any(|word| last_word.ends_with(word)));
            text.extend(unsaid.into_iter().flat_map(|name| [name, " "]).chain([["X", "Y", "Z", "W"][at]]));
        }
        text.extend([&values[at], literal]);
    }
    text
}

/// The text before the first variable, then each variable's index with the text after it.
fn pieces(template: &str) -> (&str, Vec<(usize, &str)>) {
    let bytes = template.as_bytes();
    let marks = memchr::memchr_iter(b'&', bytes).filter(|at| matches!(bytes.get(at + 1), Some(b'1'..=b'4')));
    let mut marks = marks.chain([template.len()]).peekable();
    let head = &template[..marks.peek().copied().unwrap_or_default()];
    (
        head,
        marks.tuple_windows().map(|(at, next)| (usize::from(bytes[at + 1] - b'1'), &template[at + 2..next])).collect(),
    )
}

fn read<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let (head, pieces) = pieces(pattern);
    let (mut rest, mut values) = (text.strip_prefix(head)?, vec![""; 4]);
    for (number, (at, literal)) in pieces.iter().enumerate() {
        let is_last = number + 1 == pieces.len();
        (values[*at], rest) = if is_last { (rest.strip_suffix(literal)?, "") } else { rest.split_once(literal)? };
    }
    Some(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_are_read_from_the_text_and_filled_in() {
        let line =
            |text: &str| LogLine { code: "F5/104".parse().unwrap(), text: text.to_owned(), ..LogLine::default() };
        let lines = [1, 2, 3, 4].map(|n| line(&format!("Vendor 000010000{n} is not defined in company code 0100")));
        let values = merged(&lines.each_ref().map(variables));
        assert_eq!(fill("R&D: extend &1 to &2", &values, &[]), "R&D: extend 100001, 100002, 100003, ... to 0100");
        assert_eq!(
            fill("Extend &1, vendor &1", &merged(&[variables(&line("other words"))]), &["vendor".to_owned()]),
            "Extend vendor X, vendor X"
        );
    }

    #[test]
    fn a_value_is_never_taken_for_a_variable() {
        assert_eq!(fill("&1 &2", &merged(&[vec!["&2", "b"]]), &[]), "&2 b");
    }
}
