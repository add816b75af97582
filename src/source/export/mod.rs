//! Files exported from SAP, as a source.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use jiff::tz::TimeZone;

use super::Source;
use crate::{domain::Interface, settings::Env};

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

pub struct Settings {}

impl Settings {
    pub fn read(_env: &mut Env) -> Self {
        Self {}
    }
}

pub fn load(
    _files: &[PathBuf],
    _settings: &Settings,
    _table: Vec<Interface>,
    _zone: &TimeZone,
) -> Result<Arc<dyn Source>, FileError> {
    unimplemented!()
}

/// The customer's table of interfaces, `AIF_INTERFACES`.
pub fn read_interface_table(_path: &Path) -> Result<Vec<Interface>, FileError> {
    unimplemented!()
}

/// A text file as its author saved it.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    std::fs::read_to_string(path).map_err(|error| FileError(format!("{}: {error}", path.display())))
}
