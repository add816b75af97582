//! Files exported from SAP, as a source.
//!
//! `table` finds the rows of a file, `rows` reads them, and `join` makes one list of messages from all files.

mod cells;
mod coverage;
mod directory;
mod interfaces;
mod join;
mod labels;
mod moment;
mod rows;
mod table;

use std::{
    fs::File,
    io::{BufReader, Cursor},
    path::{Path, PathBuf},
    sync::Arc,
};

use jiff::tz::TimeZone;

use self::{join::Join, moment::Order, rows::Rows, table::Refusal};
use super::{
    Coverage, Origin, Source,
    memory::{MemorySource, Record},
};
use crate::{domain::Interface, settings::Env};

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

impl FileError {
    fn of(name: impl std::fmt::Display) -> impl FnOnce(Refusal) -> Self {
        move |refusal| Self(format!("{name}: {refusal}"))
    }
}

#[derive(Default)]
pub struct Settings {
    order: Option<Order>,
    /// SAP's system time zone, where it is not the agent's.
    zone: Option<TimeZone>,
}

impl Settings {
    pub fn read(env: &mut Env) -> Self {
        Self {
            order: env.parse_with("AIF_EXPORT_DATES", Order::from_setting),
            zone: env.parse_with("AIF_EXPORT_TIMEZONE", TimeZone::get),
        }
    }

    fn rows<'a>(&'a self, join: &'a mut Join, name: &'a str, zone: &'a TimeZone) -> Rows<'a> {
        Rows::new(join, name, self.order, self.zone.as_ref().unwrap_or(zone))
    }
}

/// All that some files hold.
pub struct Export {
    pub interfaces: Vec<Arc<Interface>>,
    pub records: Vec<Record>,
    pub coverage: Coverage,
}

/// `table` adds descriptions, areas and owners. The files may also name other interfaces.
pub fn load(
    files: &[PathBuf],
    settings: &Settings,
    table: Vec<Interface>,
    zone: &TimeZone,
) -> Result<Arc<dyn Source>, FileError> {
    let mut join = Join::new(table);
    for path in files {
        // Callers of a server see this name, so it leaves out the folder.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        with_file(path, |file| settings.rows(&mut join, &name, zone).read(file))?;
    }
    let Export { interfaces, records, coverage } = finish(join, zone)?;
    Ok(Arc::new(MemorySource::new(Origin::Export(coverage), interfaces, records)))
}

/// As [`load`], for files in memory, each with its name.
pub fn parse(files: &[(&str, &[u8])], settings: &Settings, zone: &TimeZone) -> Result<Export, FileError> {
    let mut join = Join::new(Vec::new());
    for (name, bytes) in files {
        settings.rows(&mut join, name, zone).read(Cursor::new(bytes)).map_err(FileError::of(name))?;
    }
    finish(join, zone)
}

fn finish(join: Join, zone: &TimeZone) -> Result<Export, FileError> {
    let why_empty = match join.unreadable.first.first() {
        _ if join.has_only_logs() => {
            "no file has the column STATUS (Processing Status) with IFNAME (Interface Name) and CREATE_DATE \
             (Creation Date); logs need an export of the index table beside them"
                .into()
        }
        Some(first) => format!("no message could be read; the first fault is in {first}"),
        None => "the export has no message below its header".into(),
    };
    join.finish(zone).ok_or(FileError(why_empty))
}

/// The customer's table of interfaces, `AIF_INTERFACES`.
pub fn read_interface_table(path: &Path) -> Result<Vec<Interface>, FileError> {
    with_file(path, interfaces::read)
}

/// A text file as its author saved it.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    with_file(path, |file| Ok(std::io::read_to_string(table::decode(file)?)?))
}

fn with_file<T>(path: &Path, read: impl FnOnce(BufReader<File>) -> Result<T, Refusal>) -> Result<T, FileError> {
    let open = || -> Result<_, Refusal> {
        if !path.metadata()?.is_file() {
            return Err("it is a folder or a pipe, not a file".into());
        }
        Ok(BufReader::new(File::open(path)?))
    };
    open().and_then(read).map_err(FileError::of(path.display()))
}
