//! What a runbook says: its cause, steps, transactions and restart verdict.

use super::blocks::{Block, Kind, blocks};
use crate::domain::RestartSafe;

#[derive(Debug, Default, PartialEq)]
pub struct Content {
    pub cause: Option<String>,
    pub steps: Vec<String>,
    pub transactions: Vec<String>,
    pub restart: Option<RestartSafe>,
}

/// Stands as a heading over its value, or before it on one line.
#[derive(Clone, Copy)]
enum Field {
    Cause,
    Steps,
    Transactions,
    Restart,
}

impl Field {
    fn labelled(label: &str) -> Option<Self> {
        Some(match label.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase().as_str() {
            "cause" | "root cause" | "ursache" => Self::Cause,
            "steps" | "fix" | "solution" | "resolution" | "schritte" | "lösung" | "vorgehen" => Self::Steps,
            "transaction" | "transactions" | "transaktion" | "transaktionen" => Self::Transactions,
            "restart" | "restart safe" | "restartsafe" | "neustart" => Self::Restart,
            _ => return None,
        })
    }

    fn with_value(line: &str) -> Option<(Self, &str)> {
        let (label, value) = line.split_once(':')?;
        Some((Self::labelled(label)?, value.trim()))
    }
}

impl Content {
    pub fn read(text: &str) -> Result<Self, String> {
        let mut content = Self::default();
        let (mut heading, mut paragraphs, mut notes) = (None::<String>, Vec::new(), Vec::new());
        for Block { kind, text } in blocks(text, |line| Field::with_value(line).is_some() || line.ends_with(':')) {
            let inline = Field::with_value(&text).filter(|(_, value)| !value.is_empty());
            // A lone "Restart" is a step, unless it is marked as a heading.
            let is_heading = kind == Kind::Heading
                || kind == Kind::Paragraph && text.ends_with(':')
                || kind == Kind::Title && Field::labelled(&text).is_some();
            match (inline, heading.as_deref()) {
                (Some((field, value)), _) => content.set(field, value)?,
                _ if is_heading => heading = Some(text.trim_end_matches(':').to_owned()),
                _ if kind == Kind::Title => {}
                (_, Some(heading)) => match Field::labelled(heading) {
                    Some(field) => content.set(field, &text)?,
                    // Without its heading, a line under "Do not" would read as the fix.
                    None => notes.push(format!("{heading}: {text}")),
                },
                (_, None) if kind == Kind::Item => content.steps.push(text),
                (_, None) => paragraphs.push(text),
            }
        }
        let paragraphs_are = if content.steps.is_empty() { Field::Steps } else { Field::Cause };
        paragraphs.iter().try_for_each(|text| content.set(paragraphs_are, text))?;
        content.steps.append(&mut notes);
        if content.steps.is_empty() { Err("it has no step".to_owned()) } else { Ok(content) }
    }

    fn set(&mut self, field: Field, value: &str) -> Result<(), String> {
        match field {
            Field::Cause => {
                self.cause =
                    Some(self.cause.take().map_or_else(|| value.to_owned(), |cause| format!("{cause} {value}")))
            }
            Field::Steps => self.steps.push(value.to_owned()),
            Field::Transactions => {
                let words = value.split([',', ';', ' ']).map(|word| word.trim_matches(['(', ')', '.']));
                let is_code = |word: &&str| {
                    word.len() > 1
                        && (word.contains(|c: char| c.is_ascii_digit() || c == '/')
                            || !word.contains(char::is_lowercase))
                };
                self.transactions.extend(words.filter(is_code).map(str::to_uppercase));
            }
            Field::Restart => self.restart = Some(restart_verdict(value)?),
        }
        Ok(())
    }
}

/// Exact, as "yes, after the fix" must never count as a yes.
fn restart_verdict(value: &str) -> Result<RestartSafe, String> {
    match value.trim_matches(['.', '"', '\'']).to_lowercase().replace(['_', '-'], " ").as_str() {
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

    #[test]
    fn a_runbook_reads_the_same_however_it_was_saved() {
        let expected = Content {
            cause: Some("The period is closed.".to_owned()),
            steps: ["Call finance now.", "Restart."].map(str::to_owned).into(),
            transactions: ["OB52", "FB03"].map(str::to_owned).into(),
            restart: Some(RestartSafe::AfterFix),
        };
        for saved in [
            "Cause: The period is closed.\nRestart: after fix\nTransactions: OB52, FB03\n1. Call finance now.\n2. Restart.",
            "Periods\r=====\r\r**CAUSE:** The period\ris closed.\rNeustart: After_Fix.\rtransaction: ob52;fb03\r\rSteps:\r• Call finance\r  now.\r\r* Restart.\r",
            "---\ntags:\n  - finance\nrestart: after fix\n---\nThe period is closed.\n\n- Call **finance** `now`.\n\n- Restart.\n\n| Transactions | OB52 or FB03 (display only) |\n|-|-|",
            "# Periods\r\n## Cause\r\nThe period is closed.\r\n## Restart\r\nafter the fix\r\n## Fix\r\nCall finance now.\r\n\r\nRestart.\r\n## Transactions\r\n- OB52\r\n- FB03",
        ] {
            assert_eq!(Content::read(saved).as_ref(), Ok(&expected), "{saved:?}");
        }
    }

    #[test]
    fn steps_keep_their_sense() {
        let steps = |text| Content::read(text).unwrap().steps;
        assert_eq!(
            steps("Call finance.\n\nSee [the wiki](https://wiki/x)."),
            ["Call finance.", "See the wiki (https://wiki/x)."]
        );
        assert_eq!(
            steps("## Do not\n- Open the period\n## Steps\n1. Call finance."),
            ["Call finance.", "Do not: Open the period"]
        );
    }

    #[test]
    fn mistakes_are_named() {
        assert!(Content::read("Restart: yes, after the fix\n\nDo it.").unwrap_err().contains("Restart must be"));
        assert!(Content::read("# Title").unwrap_err().contains("no step"));
    }
}
