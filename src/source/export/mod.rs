//! Files exported from SAP, as a source.

mod interfaces;
mod labels;
mod table;

use std::{
    fs::File,
    io::BufReader,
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
pub fn read_interface_table(path: &Path) -> Result<Vec<Interface>, FileError> {
    with_file(path, interfaces::read)
}

/// A text file as its author saved it.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    with_file(path, |file| Ok(std::io::read_to_string(table::decode(file)?)?))
}

fn with_file<T>(path: &Path, read: impl FnOnce(BufReader<File>) -> Result<T, table::Refusal>) -> Result<T, FileError> {
    let file = File::open(path).map(BufReader::new).map_err(Into::into);
    file.and_then(read).map_err(|refusal| FileError(format!("{}: {refusal}", path.display())))
}
