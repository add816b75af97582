//! A `$filter`, as far as ABAP select options go.

use itertools::Itertools;
use serde_json::Value;

/// Terms of a property, an operator and a value. One `eq` of a property must hold, and all others.
pub struct Filter(Vec<(String, String, String)>);

impl Filter {
    pub fn parse(mut text: &str) -> Option<Self> {
        let mut terms = Vec::new();
        while !text.is_empty() {
            let (property, operator, rest) = text.trim_start_matches('(').splitn(3, ' ').collect_tuple()?;
            let mut quoted = false;
            let end = rest.find(|next| {
                quoted ^= next == '\'';
                !quoted && matches!(next, ' ' | ')')
            });
            let (literal, rest) = rest.split_at(end.unwrap_or(rest.len()));
            let value = literal.strip_prefix('\'').and_then(|inner| inner.strip_suffix('\'')).unwrap_or(literal);
            terms.push((property.to_owned(), operator.to_owned(), value.replace("''", "'")));
            text = rest.trim_start_matches(')').trim_start_matches(" and ").trim_start_matches(" or ");
        }
        Some(Self(terms))
    }

    pub fn values(&self, property: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |term| term.0 == property).map(|term| term.2.as_str())
    }

    pub fn allows(&self, property: &str, value: &str) -> bool {
        self.values(property).next().is_none() || self.values(property).contains(value)
    }

    pub fn admits(&self, row: &Value) -> bool {
        self.0.iter().all(|(property, operator, value)| {
            let own = row[property].as_str().unwrap();
            match (property.as_str(), operator.as_str()) {
                ("KeyFields", _) => {
                    let (own, wanted): (Value, Value) = (own.parse().unwrap(), value.parse().unwrap());
                    let has = |field, options: &Value| {
                        options.as_array().unwrap().iter().any(|it| it["LOW"] == own["VALUES"][field])
                    };
                    wanted["FILTERS"].as_object().unwrap().iter().all(|(field, options)| has(field, options))
                }
                (_, "ge") => own >= value.as_str(),
                (_, "le") => own <= value.as_str(),
                _ => self.allows(property, own),
            }
        })
    }
}
