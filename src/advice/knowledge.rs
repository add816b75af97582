//! The built-in knowledge: the files in `knowledge/`.

use std::{collections::BTreeMap, sync::LazyLock};

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::domain::{Category, Code, Language, RestartSafe};

static ERRORS: Dir = include_dir!("$CARGO_MANIFEST_DIR/knowledge/errors");
static GLOSSARY: &str = include_str!("../../knowledge/glossary.toml");

pub struct Knowledge {
    pub errors: BTreeMap<Code, Entry>,
    /// By the term's id.
    pub glossary: BTreeMap<String, Term>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub category: Category,
    pub restart: RestartSafe,
    pub transactions: Vec<String>,
    en: EntryText,
    de: EntryText,
}

/// In these texts, &1 to &4 stand for the message's variables.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntryText {
    /// SAP's short text.
    pub text: String,
    /// What each variable stands for.
    pub variables: Vec<String>,
    pub cause: String,
    /// The first is the fix, and stands alone.
    pub steps: Vec<String>,
    /// Phrases by which operators name the error.
    pub words: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    en: TermText,
    de: TermText,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TermText {
    pub title: String,
    pub words: Vec<String>,
    pub text: String,
}

impl Entry {
    pub fn in_language(&self, language: Language) -> &EntryText {
        [&self.en, &self.de][language as usize]
    }
}

impl Term {
    pub fn in_language(&self, language: Language) -> &TermText {
        [&self.en, &self.de][language as usize]
    }
}

impl Knowledge {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Knowledge> = LazyLock::new(|| {
            let entries =
                |source| toml::from_str::<BTreeMap<Code, Entry>>(source).expect("the built-in entries are valid");
            Knowledge {
                errors: ERRORS.files().filter_map(|file| file.contents_utf8()).flat_map(entries).collect(),
                glossary: toml::from_str(GLOSSARY).expect("the built-in glossary is valid"),
            }
        });
        &BUILT_IN
    }
}
