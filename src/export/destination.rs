//! Where an export goes. It is written in a scratch directory on the same disk and moved into place
//! when whole, and the only thing that it ever deletes is an earlier export.

use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};

use tempfile::TempDir;

use super::earlier;
use super::formats::malom::Variant;
use super::watcher::Watcher;
use crate::error::{Error, Result};
use crate::error::{ExportProblem, Obstacle};

const SCRATCH_PREFIX: &str = "trilha-unfinished-export-";

/// SQLite keeps changes in files that are named after the database. Beside another database they
/// would be lost, and might damage it.
const COMPANION_SUFFIXES: [&str; 3] = ["-journal", "-wal", "-shm"];

/// What an export is on the disk.
#[derive(Clone, Copy)]
pub enum Shape {
    File,
    MalomDirectory(Variant),
}

pub struct Destination {
    /// Absolute, with links followed, so that a link is written through and not replaced.
    path: PathBuf,
    shape: Shape,
    force: bool,
}

/// An export being written. Dropping it removes what there is.
pub struct Draft {
    scratch: TempDir,
    pub path: PathBuf,
}

/// An export in its place.
pub struct Published {
    pub bytes: u64,
    /// The new names of the files that were in the way and are no exports.
    pub set_aside: Vec<PathBuf>,
}

/// Whether the path is a pipe or a device, which is written to but must never be replaced.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

impl Destination {
    /// Fails at once if the export could not be put there.
    pub fn new(given: &Path, shape: Shape, force: bool) -> Result<Destination> {
        let path = if exists(given) { given.canonicalize() } else { path::absolute(given) };
        let destination = Destination { path: path.map_err(Error::at(given))?, shape, force };
        if matches!(shape, Shape::File) && given.to_string_lossy().ends_with(path::is_separator) {
            return Err(destination.refusal(Obstacle::NamesDirectory));
        }
        if !destination.scratch_parent().is_dir() {
            return Err(destination.refusal(Obstacle::NoParent));
        }
        destination.check()?;
        Ok(destination)
    }

    /// The free bytes on its disk.
    pub fn room(&self) -> Result<u64> {
        fs4::available_space(self.scratch_parent()).map_err(Error::at(self.scratch_parent()))
    }

    pub fn draft(&self) -> Result<Draft> {
        let parent = self.scratch_parent();
        let scratch = TempDir::with_prefix_in(SCRATCH_PREFIX, parent).map_err(Error::at(parent))?;
        let path = scratch.path().join("draft");
        if let Shape::MalomDirectory(_) = self.shape {
            fs::create_dir(&path).map_err(Error::at(&path))?;
        }
        Ok(Draft { scratch, path })
    }

    /// Moves a finished draft into place.
    pub fn publish(&self, draft: Draft, watcher: &dyn Watcher) -> Result<Published> {
        let files = match self.shape {
            Shape::File => vec![draft.path.clone()],
            Shape::MalomDirectory(_) => entries(&draft.path)?,
        };
        let bytes = files.iter().map(|file| sync(file).map_err(Error::at(file))).sum::<Result<u64>>()?;
        // Hours may have passed since the first look.
        self.check()?;
        let set_aside = match self.shape {
            Shape::MalomDirectory(variant) if exists(&self.path) => {
                self.replace_database(variant, &draft.path, &files, watcher)?
            }
            _ => self.replace_file(&draft.path, watcher)?,
        };
        draft.scratch.close().map_err(Error::at(self.scratch_parent()))?;
        Ok(Published { bytes, set_aside })
    }

    /// An existing directory may be a mount point, so the scratch directory goes inside it.
    fn scratch_parent(&self) -> &Path {
        if self.path.is_dir() { &self.path } else { self.path.parent().unwrap_or(&self.path) }
    }

    fn check(&self) -> Result<()> {
        let obstacle = match self.shape {
            _ if !exists(&self.path) => None,
            Shape::File if !self.path.is_file() => Some(Obstacle::NotFile),
            Shape::File => (!self.force).then_some(Obstacle::Exists),
            Shape::MalomDirectory(_) if !self.path.is_dir() => Some(Obstacle::NotDirectory),
            Shape::MalomDirectory(variant) => self.obstacle_in_directory(variant)?,
        };
        obstacle.map_or(Ok(()), |obstacle| Err(self.refusal(obstacle)))
    }

    fn obstacle_in_directory(&self, variant: Variant) -> Result<Option<Obstacle>> {
        let list = self.path.join(variant.list_name());
        let has_our_list = fs::read(&list).is_ok_and(|text| text == variant.list().as_bytes());
        let is_there = |table| exists(&self.path.join(variant.sector_name(table)));
        if !has_our_list && (exists(&list) || variant.sectors().into_iter().any(is_there)) {
            return Ok(Some(Obstacle::ForeignDatabase));
        }
        let is_empty = entries(&self.path)?.iter().all(|entry| is_scratch(entry));
        Ok((!is_empty && !self.force).then_some(Obstacle::NotEmpty))
    }

    /// Gives the new names of what it sets aside.
    fn replace_file(&self, draft: &Path, watcher: &dyn Watcher) -> Result<Vec<PathBuf>> {
        let has_companion = COMPANION_SUFFIXES.iter().any(|suffix| exists(&suffixed(&self.path, suffix)));
        let must_be_kept = exists(&self.path) && (has_companion || !earlier::is_export(&self.path, watcher));
        watcher.check()?;
        let new_name = must_be_kept.then(|| set_aside(&self.path)).transpose()?;
        rename(draft, &self.path)?;
        Ok(new_name.into_iter().collect())
    }

    /// Gives the new names of what it sets aside. The list goes first and comes last, so that no
    /// reader opens half a database.
    fn replace_database(
        &self,
        variant: Variant,
        draft: &Path,
        new_files: &[PathBuf],
        watcher: &dyn Watcher,
    ) -> Result<Vec<PathBuf>> {
        let list = self.path.join(variant.list_name());
        let mut ours = Vec::from_iter(exists(&list).then_some(list));
        let mut foreign = Vec::new();
        for table in variant.sectors() {
            let sector = self.path.join(variant.sector_name(table));
            if earlier::is_exported_sector(&sector, variant, table, watcher) {
                ours.push(sector);
            } else if exists(&sector) {
                foreign.push(sector);
            }
        }
        watcher.check()?;

        for old in &ours {
            fs::remove_file(old).map_err(Error::at(old))?;
        }
        let new_names = foreign.iter().map(|sector| set_aside(sector)).collect::<Result<_>>()?;
        let new_list = draft.join(variant.list_name());
        for file in new_files.iter().filter(|&file| *file != new_list).chain([&new_list]) {
            rename(file, &self.path.join(file.file_name().unwrap_or_default()))?;
        }
        Ok(new_names)
    }

    fn refusal(&self, obstacle: Obstacle) -> Error {
        ExportProblem::BadDestination { path: self.path.display().to_string(), obstacle }.into()
    }
}

/// Renames a file and its companions by adding `.old` until the names are free, and gives its new name.
fn set_aside(path: &Path) -> Result<PathBuf> {
    let is_taken =
        |name: &Path| exists(name) || COMPANION_SUFFIXES.iter().any(|end| exists(&suffixed(name, end)));
    let mut name = path.to_owned();
    while is_taken(&name) {
        name = suffixed(&name, ".old");
    }
    rename(path, &name)?;
    for suffix in COMPANION_SUFFIXES.into_iter().filter(|suffix| exists(&suffixed(path, suffix))) {
        rename(&suffixed(path, suffix), &suffixed(&name, suffix))?;
    }
    Ok(name)
}

fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.to_owned();
    name.as_mut_os_string().push(suffix);
    name
}

/// Counts a link to nothing, too.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn is_scratch(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(SCRATCH_PREFIX))
}

fn entries(directory: &Path) -> Result<Vec<PathBuf>> {
    let listed = directory.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    listed.map_err(Error::at(directory))
}

/// Makes sure that a file has reached the disk, and returns its length.
fn sync(path: &Path) -> io::Result<u64> {
    let file = File::options().append(true).open(path)?;
    file.sync_all()?;
    Ok(file.metadata()?.len())
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(Error::at(to))
}
