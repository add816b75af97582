//! Tells from a header's labels which column is which. The labels are in `labels.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use itertools::Itertools;
use serde::Deserialize;

use crate::domain::{KeyField, Status};

/// Fewer letters than this are not taken for the start of a longer label.
const SHORTEST_CUT_LABEL: usize = 4;

pub static LABELS: LazyLock<Labels> =
    LazyLock::new(|| toml::from_str(include_str!("labels.toml")).expect("labels.toml is valid"));

#[derive(Deserialize)]
pub struct Labels {
    pub export: Vocabulary,
    pub interfaces: Vocabulary,
    statuses: foldhash::HashMap<Status, Vec<Label>>,
    kinds: BTreeMap<char, Vec<Label>>,
    keys: BTreeMap<String, Vec<String>>,
}

/// In the order in which exports have them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::EnumCount)]
#[serde(rename_all = "snake_case")]
pub enum Column {
    Guid,
    Namespace,
    Name,
    Version,
    Status,
    Date,
    Time,
    LastDate,
    LastTime,
    Kind,
    Class,
    Number,
    Text,
    Variable1,
    Variable2,
    Variable3,
    Variable4,
    Description,
    Area,
    Owner,
    Ignored,
}

/// A label without its case, spaces and punctuation.
#[derive(PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
struct Label(String);

impl Label {
    fn new(text: &str) -> Self {
        Self(text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect())
    }
}

impl From<String> for Label {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

/// The labels of one kind of table.
#[derive(Deserialize)]
pub struct Vocabulary(BTreeMap<Column, Vec<Label>>);

impl Vocabulary {
    /// What each cell of a header stands for. Only `Ignored` comes more than once.
    pub fn recognise<'a>(&self, cells: impl IntoIterator<Item = &'a str>) -> Vec<Option<Column>> {
        let cells = cells.into_iter().map(Label::new).collect_vec();
        let mut found: Vec<Option<Column>> = vec![None; cells.len()];
        for (column, labels) in &self.0 {
            let free_cell = |label: &Label| (0..cells.len()).find(|&at| found[at].is_none() && cells[at] == *label);
            if let Some(at) = labels.iter().find_map(free_cell) {
                found[at] = Some(*column);
            }
        }
        for (at, cell) in cells.iter().enumerate() {
            if found[at].is_none() {
                let twins = cells[at..].iter().filter(|other| *other == cell).count();
                let is_known = || self.0.values().flatten().contains(cell);
                found[at] = self.cut_short(cell, twins, &found).or_else(|| is_known().then_some(Column::Ignored));
            }
        }
        found
    }

    /// SAP GUI cuts a label to its column's width. Labels that were cut to the same text are taken in order.
    fn cut_short(&self, cell: &Label, twins: usize, found: &[Option<Column>]) -> Option<Column> {
        let missing =
            self.0.iter().filter(|(column, _)| **column != Column::Ignored && !found.contains(&Some(**column)));
        let fitting = missing.filter(|(_, labels)| labels.iter().any(|label| label.0.starts_with(&cell.0)));
        let fitting = fitting.map(|(column, _)| *column).collect_vec();
        (cell.0.len() >= SHORTEST_CUT_LABEL && fitting.len() == twins).then(|| fitting[0])
    }
}

impl Labels {
    /// From its letter or its name.
    pub fn status(&self, text: &str) -> Option<Status> {
        Status::from_letter(text).or_else(|| {
            let label = Label::new(text);
            let spelt_out = self.statuses.iter().find(|(_, labels)| labels.contains(&label));
            spelt_out.map(|(status, _)| *status).or_else(|| Status::from_letter(&text.to_ascii_uppercase()))
        })
    }

    /// A log line's message type, from its letter or its name.
    pub fn kind(&self, text: &str) -> Option<char> {
        if let [letter] = text.as_bytes() {
            return Some(letter.to_ascii_uppercase().into()).filter(|letter| "EAXWIS".contains(*letter));
        }
        let label = Label::new(text);
        let own = self.kinds.iter().find(|(_, labels)| labels.contains(&label)).map(|(kind, _)| *kind);
        own.or_else(|| self.status(text)?.letter().chars().next())
    }

    pub fn key_field(&self, header: &str) -> KeyField {
        let label = Label::new(header);
        let is_named = |text: &String| Label::new(text) == label;
        match self.keys.iter().find(|(name, labels)| is_named(name) || labels.iter().any(is_named)) {
            Some((name, labels)) => KeyField { name: name.as_str().into(), label: labels[0].clone(), padded_to: None },
            None => {
                let name = header.split_whitespace().join("_").to_uppercase();
                KeyField { name: name.into(), label: header.to_owned(), padded_to: None }
            }
        }
    }
}
