//! Writes JSON straight into a buffer. Unlike serde, it can copy in JSON that is already written without parsing it.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::store::tasks::Version;

pub struct Json {
    pub version: Version,
    out: Vec<u8>,
}

impl Json {
    pub fn new(version: Version) -> Self {
        Self { version, out: Vec::with_capacity(256) }
    }

    pub fn finish(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.out)
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.out.reserve(bytes);
    }

    pub fn object(&mut self, members: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        members(self.raw("{")).out.push(b'}');
        self
    }

    pub fn array(&mut self, elements: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        elements(self.raw("[")).out.push(b']');
        self
    }

    pub fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        items.into_iter().fold(self, write)
    }

    pub fn only_if(&mut self, condition: bool, write: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        if condition { write(self) } else { self }
    }

    pub fn key(&mut self, name: &'static str) -> &mut Self {
        self.raw("\"").out.extend_from_slice(name.as_bytes());
        self.out.extend_from_slice(b"\":");
        self
    }

    pub fn value(&mut self, value: impl Serialize) -> &mut Self {
        serde_json::to_writer(&mut self.raw("").out, &value).expect("only maps with other keys than strings fail");
        self
    }

    pub fn field(&mut self, name: &'static str, value: impl Serialize) -> &mut Self {
        self.key(name).value(value)
    }

    /// Leaves out a field that has no value.
    pub fn optional(&mut self, name: &'static str, value: Option<impl Serialize>) -> &mut Self {
        self.each(value, |json, value| json.field(name, value))
    }

    /// A field whose value is the string that `value` displays as.
    pub fn shown(&mut self, name: &'static str, value: impl Display) -> &mut Self {
        let mut serializer = serde_json::Serializer::new(&mut self.key(name).out);
        serializer.collect_str(&value).expect("a buffer takes everything");
        self
    }

    /// A string whose characters need no escape.
    pub fn plain_string(&mut self, text: &str) -> &mut Self {
        self.raw("\"").out.extend_from_slice(text.as_bytes());
        self.out.push(b'"');
        self
    }

    /// Text that is JSON already, after a comma where one is due.
    pub fn raw(&mut self, json: &str) -> &mut Self {
        if !matches!(self.out.last(), None | Some(b'{' | b'[' | b':')) {
            self.out.push(b',');
        }
        self.out.extend_from_slice(json.as_bytes());
        self
    }
}
