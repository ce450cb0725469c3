//! Deleting a game's files, but for those that another game or a running solve needs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::folder::{self, Lock};
use super::games::{rule_sets, tables_of};
use super::store::Store;
use crate::error::{Error, Result};
use crate::game::{Depth, Rules, Table};

/// What removing a game comes to.
#[derive(Default)]
pub struct Removal {
    /// Each comes before those that it rests on, so a removal that is cut short leaves a usable part.
    pub files: Vec<PathBuf>,
    /// Their size.
    pub bytes: u64,
    /// The other games that need some of its files.
    pub kept_for: Vec<Rules>,
    /// The size of those files.
    pub kept_bytes: u64,
    /// What has the name of one of its files, but is not that table.
    pub foreign: Vec<PathBuf>,
    /// Whether it was solved for its own sake, which keeps it listed even if all its files are shared.
    is_marked: bool,
}

impl Removal {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && !self.is_marked
    }
}

impl Store {
    /// What [`remove`](Self::remove) would do. It changes nothing.
    pub fn removal(&self) -> Result<Removal> {
        let own_tables = tables_of(self.rules());
        let mut others = rule_sets(self.root())?;
        // Other flags give the same game where they change none of its tables.
        others.retain(|&other| tables_of(other) != own_tables);

        let mut removal = Removal { is_marked: self.mark().exists(), ..Removal::default() };
        for table in Table::all(self.rules()).into_iter().rev() {
            for stream in self.streams(table, Depth::Dtm) {
                let file = self.identity(table, stream);
                let path = file.path_under(self.root());
                let Ok(entry) = path.symlink_metadata() else { continue };
                let sharing: Vec<Rules> = others.iter().copied().filter(|&other| file.is_of(other)).collect();
                if !sharing.is_empty() {
                    removal.kept_bytes += entry.len();
                    removal.kept_for.retain(|other| !sharing.contains(other));
                    removal.kept_for.extend(sharing);
                } else if self.intruder(file)?.is_some() {
                    removal.foreign.push(path);
                } else {
                    removal.bytes += entry.len();
                    removal.files.push(path);
                }
            }
        }
        Ok(removal)
    }

    /// Deletes those `agreed` files that still nothing else needs, and the folders that this empties.
    /// `None`, with nothing deleted, if a solve or a copy may be using any of them.
    pub fn remove(&self, agreed: &Removal) -> Result<Option<Removal>> {
        let folders: BTreeSet<&Path> = agreed.files.iter().filter_map(|file| file.parent()).collect();
        let to_lock: Vec<PathBuf> =
            folders.iter().copied().chain([self.root()]).map(Path::to_owned).collect();
        let Some(_lock) = Lock::try_all(&to_lock) else { return Ok(None) };

        // A solve may have come and gone while the user was asked.
        let mut removal = self.removal()?;
        let agreed: BTreeSet<&PathBuf> = agreed.files.iter().collect();
        removal.files.retain(|file| agreed.contains(file));
        removal.bytes = 0;
        for file in &removal.files {
            removal.bytes += file.metadata().map_err(Error::at(file))?.len();
            fs::remove_file(file).map_err(Error::at(file))?;
        }
        // A game that was never solved in full has none.
        let _ = fs::remove_file(self.mark());
        for folder in folders {
            folder::remove_abandoned(folder).map_err(Error::at(folder))?;
            // This fails, as it should, if anything is left there.
            let _ = fs::remove_dir(folder);
        }
        Ok(Some(removal))
    }
}
