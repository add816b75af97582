//! The interfaces that the files name, matched with the customer's table.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;

use super::{
    cells::whole,
    interfaces::{MOST_INTERFACES, key_of},
    labels::Column,
    table::Row,
};
use crate::domain::{Interface, InterfaceKey, KeyField, unpadded};

pub struct Directory {
    /// Messages point to these until `finish`, as key fields turn up row by row.
    interfaces: Vec<Arc<Interface>>,
    key_fields: Vec<Vec<KeyField>>,
    /// Each spelling that was seen, so that a row costs one look-up.
    spellings: HashMap<String, usize>,
    spelling: String,
}

impl Directory {
    pub fn new(table: Vec<Interface>) -> Self {
        Self {
            key_fields: vec![Vec::new(); table.len()],
            interfaces: table.into_iter().map(Arc::new).collect(),
            spellings: HashMap::default(),
            spelling: String::new(),
        }
    }

    /// The number of the row's interface.
    pub fn find(&mut self, row: &Row) -> Result<usize, String> {
        self.spelling.clear();
        self.spelling.extend([row.get(Column::Namespace), "\0", row.get(Column::Name), "\0", row.get(Column::Version)]);
        if let Some(number) = self.spellings.get(&self.spelling) {
            return Ok(*number);
        }
        let key = key_of(row);
        if key.name.is_empty() {
            return Err("it names no interface".into());
        }
        if self.spellings.len() == MOST_INTERFACES {
            return Err(format!("the files name more than the limit of {MOST_INTERFACES} interfaces"));
        }
        let number = self.matching(&key).unwrap_or_else(|| {
            self.interfaces.push(Arc::new(Interface { key, ..Interface::default() }));
            self.key_fields.push(Vec::new());
            self.interfaces.len() - 1
        });
        self.spellings.insert(self.spelling.clone(), number);
        Ok(number)
    }

    fn matching(&self, key: &InterfaceKey) -> Option<usize> {
        let keys = || self.interfaces.iter().map(|interface| &interface.key);
        let similar = keys().positions(|known| stands_for(key, known));
        keys().position(|known| known == key).or_else(|| similar.exactly_one().ok())
    }

    /// An interface that was named only in part is the one that a later file names in full, if there is just one.
    pub fn full_numbers(&self) -> Vec<usize> {
        let keys = || self.interfaces.iter().map(|interface| &interface.key);
        let fuller = |key| keys().positions(move |other| stands_for(key, other) && !stands_for(other, key));
        keys().enumerate().map(|(number, key)| fuller(key).exactly_one().unwrap_or(number)).collect()
    }

    pub fn get(&self, number: usize) -> &Arc<Interface> {
        &self.interfaces[number]
    }

    pub fn note_key_field(&mut self, number: usize, field: &KeyField) {
        if !self.key_fields[number].iter().any(|known| known.name == field.name) {
            self.key_fields[number].push(field.clone());
        }
    }

    /// Gives the interfaces their key fields, also where `references` point to them.
    pub fn finish<'a>(
        mut self,
        full_numbers: &[usize],
        references: impl Iterator<Item = &'a mut Arc<Interface>>,
    ) -> Vec<Arc<Interface>> {
        for (number, full) in full_numbers.iter().enumerate() {
            std::mem::take(&mut self.key_fields[number]).iter().for_each(|field| self.note_key_field(*full, field));
        }
        let complete = |(draft, key_fields)| Arc::new(Interface { key_fields, ..Interface::clone(draft) });
        let finished = self.interfaces.iter().map(Arc::as_ref).zip(self.key_fields).map(complete).collect_vec();
        let by_draft: HashMap<_, _> = self.interfaces.iter().map(Arc::as_ptr).zip(full_numbers).collect();
        references.for_each(|reference| *reference = finished[*by_draft[&Arc::as_ptr(reference)]].clone());
        full_numbers.iter().unique().map(|full| finished[*full].clone()).collect()
    }
}

/// Spreadsheets turn version 00001 into 1, and a layout may leave out the namespace or the version.
pub fn stands_for(given: &InterfaceKey, known: &InterfaceKey) -> bool {
    let fits = |given: &str, known: &str| given.is_empty() || unpadded(whole(known)) == unpadded(whole(given));
    given.name == known.name && fits(&given.namespace, &known.namespace) && fits(&given.version, &known.version)
}
