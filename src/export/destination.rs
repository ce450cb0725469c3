//! Where an export goes. It is written in a scratch directory on the same disk, and moved into place
//! when it is whole.

use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};

use tempfile::TempDir;

use super::formats::malom::MalomVariant;
use crate::error::{Error, ExportProblem, Obstacle, Result};

const SCRATCH_PREFIX: &str = "trilha-unfinished-export-";

/// SQLite keeps part of a database in files that are named after it. They go when it is replaced,
/// since SQLite would apply them to the new one, and so damage it.
const LOG_SUFFIXES: [&str; 3] = ["-journal", "-wal", "-shm"];

/// What an export is on the disk.
#[derive(Clone, Copy)]
pub enum OutputShape {
    File,
    SqliteFile,
    MalomDirectory(MalomVariant),
}

pub struct Destination {
    /// Absolute, with links followed, so that a link is written through and not replaced.
    path: PathBuf,
    shape: OutputShape,
    force: bool,
}

/// An export being written. Dropping it removes what there is.
pub struct Draft {
    scratch: TempDir,
    pub path: PathBuf,
}

/// Whether the path is a pipe or a device, which is written to but must never be replaced.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

impl Destination {
    /// Fails at once if the export could not be put there.
    pub fn new(given: &Path, shape: OutputShape, force: bool) -> Result<Destination> {
        let path = if exists(given) { given.canonicalize() } else { path::absolute(given) };
        let destination = Destination { path: path.map_err(Error::at(given))?, shape, force };
        let is_one_file = !matches!(shape, OutputShape::MalomDirectory(_));
        if is_one_file && given.to_string_lossy().ends_with(path::is_separator) {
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
        if let OutputShape::MalomDirectory(_) = self.shape {
            fs::create_dir(&path).map_err(Error::at(&path))?;
        }
        Ok(Draft { scratch, path })
    }

    /// Moves a finished draft into place, and counts its bytes.
    pub fn publish(&self, draft: Draft) -> Result<u64> {
        let mut files = if draft.path.is_dir() { entries(&draft.path)? } else { vec![draft.path.clone()] };
        let bytes = files.iter().map(|file| sync(file).map_err(Error::at(file))).sum::<Result<u64>>()?;
        // Hours may have passed since the first look.
        self.check()?;
        for log in self.logs() {
            fs::remove_file(&log).map_err(Error::at(&log))?;
        }
        match self.shape {
            OutputShape::MalomDirectory(variant) if exists(&self.path) => {
                // The list goes first, since sectors without it would be taken for another's.
                files.sort_by_key(|file| !file.ends_with(variant.list_name()));
                for file in &files {
                    rename(file, &self.path.join(file.file_name().unwrap_or_default()))?;
                }
            }
            _ => rename(&draft.path, &self.path)?,
        }
        draft.scratch.close().map_err(Error::at(self.scratch_parent()))?;
        Ok(bytes)
    }

    /// An existing directory may be a mount point, so the scratch directory goes inside it.
    fn scratch_parent(&self) -> &Path {
        if self.path.is_dir() { &self.path } else { self.path.parent().unwrap_or(&self.path) }
    }

    fn check(&self) -> Result<()> {
        let is_there = exists(&self.path);
        let obstacle = match self.shape {
            OutputShape::MalomDirectory(_) if !is_there => None,
            OutputShape::MalomDirectory(_) if !self.path.is_dir() => Some(Obstacle::NotDirectory),
            OutputShape::MalomDirectory(variant) => self.obstacle_in_directory(variant)?,
            _ if is_there && !self.path.is_file() => Some(Obstacle::NotFile),
            _ if self.force => None,
            _ => (is_there || !self.logs().is_empty()).then_some(Obstacle::Exists),
        };
        obstacle.map_or(Ok(()), |obstacle| Err(self.refusal(obstacle)))
    }

    fn obstacle_in_directory(&self, variant: MalomVariant) -> Result<Option<Obstacle>> {
        let list = self.path.join(variant.list_name());
        let has_our_list = fs::read(&list).is_ok_and(|text| text == variant.list().as_bytes());
        let is_there = |table| exists(&self.path.join(variant.sector_name(table)));
        if !has_our_list && (exists(&list) || variant.sectors().into_iter().any(is_there)) {
            return Ok(Some(Obstacle::ForeignDatabase));
        }
        let is_empty = entries(&self.path)?.iter().all(|entry| is_scratch(entry));
        Ok((!is_empty && !self.force).then_some(Obstacle::NotEmpty))
    }

    /// Those that an SQLite database of this name has.
    fn logs(&self) -> Vec<PathBuf> {
        let OutputShape::SqliteFile = self.shape else { return Vec::new() };
        LOG_SUFFIXES.iter().map(|suffix| suffixed(&self.path, suffix)).filter(|log| exists(log)).collect()
    }

    fn refusal(&self, obstacle: Obstacle) -> Error {
        ExportProblem::BadDestination { path: self.path.display().to_string(), obstacle }.into()
    }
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
