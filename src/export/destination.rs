//! Where an export goes. It is written in a scratch directory on the same disk and moved into place
//! when whole, and the only thing that it ever deletes is an earlier export.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use tempfile::TempDir;

use super::malom::Variant;
use super::{parquet, sqlite, text};
use crate::error::{Error, Result};

const SCRATCH_PREFIX: &str = "trilha-unfinished-export-";

/// A file, or Malom's directory.
pub struct Destination {
    /// Absolute, with links followed, so that a link is written through and not replaced.
    path: PathBuf,
    malom: Option<Variant>,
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
    pub fn new(given: &Path, malom: Option<Variant>, force: bool) -> Result<Destination> {
        let path = if exists(given) { given.canonicalize() } else { path::absolute(given) };
        let destination = Destination { path: path.map_err(Error::at(given))?, malom, force };
        if malom.is_none() && given.to_string_lossy().ends_with(path::is_separator) {
            return Err(destination.refusal("names a directory, but this format is one file"));
        }
        if !destination.scratch_parent().is_dir() {
            return Err(destination.refusal("is in a directory that does not exist"));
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
        if self.malom.is_some() {
            fs::create_dir(&path).map_err(Error::at(&path))?;
        }
        Ok(Draft { scratch, path })
    }

    /// Moves a finished draft into place. Returns its bytes, and the new name of a file that was in
    /// the way and is no export.
    pub fn publish(&self, draft: Draft) -> Result<(u64, Option<PathBuf>)> {
        let files = if self.malom.is_some() { entries(&draft.path)? } else { vec![draft.path.clone()] };
        let bytes = files.iter().map(|file| sync(file).map_err(Error::at(file))).sum::<Result<u64>>()?;
        // Hours may have passed since the first look.
        self.check()?;
        let mut set_aside = None;
        match self.malom {
            Some(variant) if exists(&self.path) => self.replace_sectors(variant, &draft.path, &files)?,
            _ => {
                if exists(&self.path) && !is_export(&self.path).map_err(Error::at(&self.path))? {
                    set_aside = Some(self.set_aside()?);
                }
                rename(&draft.path, &self.path)?;
            }
        }
        draft.scratch.close().map_err(Error::at(self.scratch_parent()))?;
        Ok((bytes, set_aside))
    }

    /// An existing directory may be a mount point, so the scratch directory goes inside it.
    fn scratch_parent(&self) -> &Path {
        if self.path.is_dir() { &self.path } else { self.path.parent().unwrap_or(&self.path) }
    }

    fn check(&self) -> Result<()> {
        let objection = match self.malom {
            _ if !exists(&self.path) => None,
            None if !self.path.is_file() => Some("is not a regular file, which this format needs"),
            None => (!self.force).then_some("exists; --force replaces it"),
            Some(_) if !self.path.is_dir() => Some("is not a directory, which Malom's format needs"),
            Some(variant) => self.directory_objection(variant)?,
        };
        objection.map_or(Ok(()), |objection| Err(self.refusal(objection)))
    }

    fn directory_objection(&self, variant: Variant) -> Result<Option<&'static str>> {
        let list = fs::read(self.path.join(variant.list_name()));
        let is_ours = list.is_ok_and(|list| list == variant.list().as_bytes());
        Ok(if !is_ours && !self.database_files(variant).is_empty() {
            Some("holds Malom files that trilha did not write; the two cannot be mixed, so move them away")
        } else if !self.force && !entries(&self.path)?.iter().all(|entry| is_scratch(entry)) {
            Some("is not empty; --force replaces an earlier export in it, and keeps the other files")
        } else {
            None
        })
    }

    /// The files of this variant's database that are there, the list first.
    fn database_files(&self, variant: Variant) -> Vec<PathBuf> {
        let sectors = variant.sectors().into_iter().map(|table| variant.sector_name(table));
        let names = std::iter::once(variant.list_name()).chain(sectors);
        names.map(|name| self.path.join(name)).filter(|file| exists(file)).collect()
    }

    /// The list goes first and comes last, so that no reader opens half a database.
    fn replace_sectors(&self, variant: Variant, draft: &Path, files: &[PathBuf]) -> Result<()> {
        for old in self.database_files(variant) {
            fs::remove_file(&old).map_err(Error::at(&old))?;
        }
        let list = draft.join(variant.list_name());
        for file in files.iter().filter(|&file| *file != list).chain([&list]) {
            rename(file, &self.path.join(file.file_name().unwrap_or_default()))?;
        }
        Ok(())
    }

    fn set_aside(&self) -> Result<PathBuf> {
        let mut name = self.path.clone();
        while exists(&name) {
            name.as_mut_os_string().push(".old");
        }
        rename(&self.path, &name).map(|()| name)
    }

    fn refusal(&self, objection: &str) -> Error {
        Error::invalid(format!("{:?} {objection}", self.path))
    }
}

/// Counts a link to nothing, too.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn is_scratch(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(SCRATCH_PREFIX))
}

fn is_export(path: &Path) -> io::Result<bool> {
    let (file, mut start) = (File::open(path)?, Vec::new());
    (&file).take(100).read_to_end(&mut start)?;
    Ok(text::is_export(&start) || sqlite::is_export(&start) || parquet::is_export(&file))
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
