//! What a specialist is told about a cause. Nothing else leaves the agent.

use serde::Deserialize;

use crate::{
    domain::{Cause, Language},
    say,
};

/// The operator's own wording, with placeholders such as `{code}`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Template(Vec<Piece>);

enum Piece {
    Text(String),
    Fact(fn(&Cause) -> String),
}

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut pieces = Vec::new();
        let mut rest = text.as_str();
        while let Some((before, after)) = rest.split_once('{') {
            let (name, after) = after.split_once('}').ok_or("a { has no }")?;
            let fact: fn(&Cause) -> String = match name.trim() {
                "code" => code,
                "text" => message_text,
                "values" => values,
                "interfaces" => interfaces,
                _ => return Err(format!("{{{name}}} is none of {{code}}, {{text}}, {{values}} and {{interfaces}}")),
            };
            pieces.extend([Piece::Text(before.to_owned()), Piece::Fact(fact)]);
            rest = after;
        }
        pieces.push(Piece::Text(rest.to_owned()));
        Ok(Self(pieces))
    }
}

impl Template {
    pub fn fill(&self, cause: &Cause) -> String {
        let filled = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Fact(fact) => fact(cause),
        };
        self.0.iter().map(filled).collect()
    }
}

/// The default for an agent.
pub fn sentence(cause: &Cause, language: Language) -> String {
    say!(
        language,
        "specialists-question",
        code = code(cause),
        text = message_text(cause),
        values = values(cause),
        interfaces = interfaces(cause),
    )
}

/// The default for a tool.
pub fn search_words(cause: &Cause) -> String {
    format!("{} {}", code(cause), message_text(cause))
}

fn code(cause: &Cause) -> String {
    cause.advice.code().to_string()
}

fn message_text(cause: &Cause) -> String {
    cause.advice.message_text.clone()
}

fn values(cause: &Cause) -> String {
    if cause.values.is_empty() { "-".to_owned() } else { cause.values.join(", ") }
}

fn interfaces(cause: &Cause) -> String {
    cause.interfaces.join(", ")
}
