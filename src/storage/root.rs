//! The directory that holds the folders of tables.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::identity::{Identity, rules_of_folder};
use crate::error::{Error, Result};
use crate::game::Rules;

/// The directory that is meant: this one, or its parent if it is itself a folder of tables.
pub fn resolve(directory: &Path) -> PathBuf {
    TableFolder::at(directory).map_or_else(|| directory.to_owned(), |folder| folder.root)
}

/// A folder with table files in it, such as `plain-flying-limit-50`.
pub struct TableFolder {
    /// The directory that it is in.
    pub root: PathBuf,
    /// Those that its name states, with the default men.
    pub rules: Rules,
    name: String,
}

impl TableFolder {
    /// `None` if the directory is no such folder.
    pub fn at(directory: &Path) -> Option<TableFolder> {
        let path = match directory.file_name() {
            Some(_) => directory.to_owned(),
            // As for `.`, which does not tell its name.
            None => directory.canonicalize().ok()?,
        };
        let name = path.file_name()?.to_str()?;
        let rules = rules_of_folder(name)?;
        // The name alone could be chance, and a directory with such folders in it is used as it is.
        let entries = names_in(&path).ok()?;
        let has_tables = entries.iter().any(|entry| Identity::named(name, entry).is_some());
        let has_folders = entries.iter().any(|entry| rules_of_folder(entry).is_some());
        if !has_tables || has_folders {
            return None;
        }
        let root = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Some(TableFolder { root: root.to_owned(), rules, name: name.to_owned() })
    }

    pub fn path(&self) -> PathBuf {
        self.root.join(&self.name)
    }
}

/// The names in a directory, in order. One that does not exist has none.
pub fn names_in(directory: &Path) -> Result<Vec<String>> {
    let entries = match fs::read_dir(directory) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(Error::at(directory))?,
    };
    let mut names: Vec<String> =
        entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    Ok(names)
}
