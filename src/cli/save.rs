//! Puts a report on the disk.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use crate::domain::Format;

const MOST_NAMESAKES: usize = 1000;

/// A file that the user named.
#[derive(Clone)]
pub struct Target {
    pub path: PathBuf,
    pub format: Format,
}

impl Target {
    pub fn parse(path: &str) -> Result<Self, &'static str> {
        Ok(Self { path: path.into(), format: format_of(path).ok_or("the name must end in .xlsx, .csv or .html")? })
    }

    pub fn is_one_of(&self, files: &[PathBuf]) -> bool {
        self.path
            .canonicalize()
            .is_ok_and(|own| files.iter().flat_map(|file| file.canonicalize()).any(|file| file == own))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<PathBuf, String> {
        fs::write(&self.path, bytes).map(|()| self.path.clone()).map_err(|error| failed(&self.path, &error))
    }
}

pub fn format_of(name: &str) -> Option<Format> {
    match &*name.rsplit_once('.')?.1.to_ascii_lowercase() {
        "xlsx" => Some(Format::Xlsx),
        "csv" => Some(Format::Csv),
        "html" => Some(Format::Html),
        _ => None,
    }
}

/// Saves into `folder` and replaces nothing. The name may come from another machine, so only its letters are kept.
pub fn as_new_file(folder: &Path, name: &str, bytes: &[u8]) -> Result<PathBuf, String> {
    let (stem, ending) = name.rsplit_once('.').unwrap_or_default();
    if format_of(name).is_none() {
        return Err("the agent sent a file that is no report, so it was not saved".into());
    }
    let stem: String = stem.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(80).collect();
    let stem = Some(stem.trim_start_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("aif-report");
    for number in 1..=MOST_NAMESAKES {
        let path =
            folder.join(if number == 1 { format!("{stem}.{ending}") } else { format!("{stem}-{number}.{ending}") });
        match File::create_new(&path).and_then(|mut file| file.write_all(bytes)) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(failed(&path, &error)),
        }
    }
    Err(format!("{MOST_NAMESAKES} files are already named {stem}; name one with --output"))
}

fn failed(path: &Path, error: &std::io::Error) -> String {
    format!("{} could not be written: {error}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sent_name_stays_in_the_folder_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let save = |name, bytes| as_new_file(folder.path(), name, bytes);
        assert_eq!(save("../night.csv", b"first").unwrap(), folder.path().join("night.csv"));
        assert_eq!(save("night.csv", b"second").unwrap(), folder.path().join("night-2.csv"));
        assert_eq!(fs::read(folder.path().join("night.csv")).unwrap(), b"first");
        assert!(save(".bashrc", b"").is_err());
    }
}
