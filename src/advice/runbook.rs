//! A customer's own runbooks: one text file for an error. `docs/advice.md` has the format.

use std::path::Path;

use itertools::Itertools;

use crate::domain::{Code, Interface, Language, RestartSafe};

#[derive(Debug, Default, PartialEq)]
pub struct Runbook {
    /// Its path within the folder, which advice gives as the source.
    pub name: String,
    /// Only letters and digits, as a file name cannot hold every character of a class.
    class: String,
    number: String,
    /// The folder that it lies in: an interface, a namespace or an area.
    pub selector: Option<String>,
    language: Option<Language>,
    pub cause: Option<String>,
    pub steps: Vec<String>,
    pub transactions: Vec<String>,
    pub restart: Option<RestartSafe>,
}

impl Runbook {
    pub fn parse(path: &Path, text: &str) -> Result<Self, String> {
        let mut runbook =
            Self::named(path).ok_or("the name must start with a message class and number, such as F5-201.md")?;
        let (mut paragraphs, mut items): (Vec<String>, Vec<String>) = Default::default();
        // Whether the line before was a list item or a paragraph, which a wrapped line continues.
        let mut open = None;
        for line in text.lines().map(str::trim) {
            if line.starts_with('#') || !line.contains(char::is_alphanumeric) || runbook.read_field(line)? {
                open = None;
            } else if let Some(item) = list_item(line) {
                items.push(item.to_owned());
                open = Some(true);
            } else {
                let texts = if open == Some(true) { &mut items } else { &mut paragraphs };
                match texts.last_mut().filter(|_| open.is_some()) {
                    Some(last) => last.extend([" ", line]),
                    None => texts.push(line.to_owned()),
                }
                open.get_or_insert(false);
            }
        }
        if items.is_empty() {
            runbook.steps.append(&mut paragraphs);
        } else {
            runbook.steps.append(&mut items);
            runbook.cause = runbook.cause.take().into_iter().chain(paragraphs).reduce(|a, b| format!("{a} {b}"));
        }
        if runbook.steps.is_empty() { Err("it has no step".to_owned()) } else { Ok(runbook) }
    }

    fn named(path: &Path) -> Option<Self> {
        let stem = path.file_stem()?.to_str()?.to_uppercase();
        let words = stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect_vec();
        let is_number =
            |digits: usize| words.iter().skip(1).position(|w| w.len() == digits && w.parse::<u16>().is_ok());
        let at = 1 + [3, 2, 1].into_iter().find_map(is_number)?;
        let folder = path.parent().map(|folder| folder.iter().map(|part| part.to_string_lossy()).join("/"));
        Some(Self {
            name: path.iter().map(|part| part.to_string_lossy()).join("/"),
            class: words[..at].concat(),
            number: format!("{:0>3}", words[at]),
            selector: folder.filter(|folder| !folder.is_empty()),
            language: Language::ALL
                .into_iter()
                .find(|language| words.last().is_some_and(|w| w.eq_ignore_ascii_case(language.tag()))),
            ..Self::default()
        })
    }

    /// Takes a line such as "Restart: after fix", and tells whether it was one.
    fn read_field(&mut self, line: &str) -> Result<bool, String> {
        let plain = |text: &str| text.trim_matches(|c: char| c.is_whitespace() || "*_\"-".contains(c)).to_owned();
        let Some((label, value)) = line.split_once(':') else { return Ok(false) };
        let (label, value) = (plain(label).to_lowercase(), plain(value));
        match label.as_str() {
            "cause" | "ursache" | "steps" | "schritte" | "fix" | "lösung" if value.is_empty() => {}
            "cause" | "ursache" => self.cause = Some(value),
            "fix" | "lösung" => self.steps.push(value),
            "transaction" | "transactions" | "transaktion" | "transaktionen" => {
                self.transactions
                    .extend(value.split([',', ';', ' ']).filter(|code| !code.is_empty()).map(str::to_uppercase));
            }
            "restart" | "neustart" => self.restart = Some(restart_verdict(&value)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// How well it fits, where it does: one for the interface beats one for an area, which beats one for all.
    pub fn fit(&self, code: &Code, interface: Option<&Interface>, language: Language) -> Option<impl Ord + use<>> {
        let class = code.class.chars().filter(|c| c.is_alphanumeric());
        if *self.number != *code.number || !class.eq(self.class.chars()) {
            return None;
        }
        let closeness = match &self.selector {
            Some(selector) => {
                let interface = interface.filter(|interface| interface.is_selected_by(selector))?;
                let names_it = selector.split('/').any(|part| part.eq_ignore_ascii_case(&interface.key.name));
                (true, names_it, selector.len())
            }
            None => (false, false, 0),
        };
        Some((closeness, self.language.map_or(1, |own| if own == language { 2 } else { 0 })))
    }
}

fn list_item(line: &str) -> Option<&str> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[char] = if unnumbered.len() < line.len() { &['.', ')'] } else { &['-', '*', '•', '–'] };
    unnumbered.strip_prefix(marks).filter(|rest| rest.starts_with(char::is_whitespace)).map(str::trim)
}

/// Exact, as "yes, after the fix" must never count as a yes.
fn restart_verdict(value: &str) -> Result<RestartSafe, String> {
    match value.trim_end_matches('.').to_lowercase().replace(['_', '-'], " ").as_str() {
        "yes" | "ja" => Ok(RestartSafe::Yes),
        "after fix" | "after the fix" | "nach korrektur" | "nach der korrektur" => Ok(RestartSafe::AfterFix),
        "check first" | "erst prüfen" => Ok(RestartSafe::CheckFirst),
        "no" | "nein" => Ok(RestartSafe::No),
        _ => Err(format!("Restart must be yes, after fix, check first or no, not {value:?}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(path: &str, text: &str) -> Result<Runbook, String> {
        Runbook::parse(Path::new(path), text)
    }

    #[test]
    fn a_runbook_reads_the_same_however_it_was_saved() {
        let clean = parse(
            "F5-201.md",
            "Cause: Closed.\nRestart: after fix\nTransactions: OB52, FB03\n1. Call finance now.\n2. Restart.",
        );
        let saved = "# Periods\r\n\r\n**CAUSE:** Closed.\r\n- Neustart: After_Fix.\r\ntransaction: ob52;fb03\r\n\r\nSteps:\r\n• Call finance\r\n  now.\r\n\r\n* Restart.\r\n";
        assert_eq!(parse("F5-201.md", saved), clean);
        assert_eq!(clean.unwrap().steps, ["Call finance now.", "Restart."]);
        assert_eq!(parse("F5-201.md", "Call finance.\n\nRestart.").unwrap().steps, ["Call finance.", "Restart."]);
    }

    #[test]
    fn names_give_the_code() {
        for (path, code) in
            [("f5_201 closed period.txt", "F5/201"), ("AIF-MES-98.de.md", "/AIF/MES/098"), ("M8_2-027.md", "M8_2/027")]
        {
            assert!(parse(path, "Do it.").unwrap().fit(&code.parse().unwrap(), None, Language::En).is_some(), "{path}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        assert!(parse("notes.md", "Do it.").unwrap_err().contains("F5-201.md"));
        assert!(parse("F5-201.md", "Restart: yes, after the fix\nDo it.").unwrap_err().contains("Restart must be"));
        assert!(parse("F5-201.md", "# Title").unwrap_err().contains("no step"));
    }
}
