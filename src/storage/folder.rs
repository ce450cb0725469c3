//! Sharing a folder safely with other solves, with readers, and with what a crash has left in it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::stream::Stream;

/// The end of an unfinished file's name, which starts with a dot.
const PARTIAL: &str = ".partial";

/// Stands in for a folder that cannot be locked itself, as on Windows and NFS.
const LOCK_FILE: &str = ".lock";

/// Writes a file under a temporary name, and renames it once it is on the disk. Whoever else writes
/// the same table writes the same bytes, so it does not matter who comes last.
pub fn write_whole(
    folder: &Path,
    name: &str,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let mut partial = partial_file(folder, name)?;
    write(partial.as_file_mut())?;
    partial.as_file().sync_all()?;
    let target = folder.join(name);
    match partial.persist(&target) {
        Ok(_) => Ok(()),
        Err(refused) if cfg!(windows) && target.is_file() => replace_open_file(refused.file, folder, name),
        Err(refused) => Err(refused.error),
    }
}

/// Windows does not replace a file that is open, but lets it be renamed. So the old file becomes a
/// partial one, which goes now or, if it is still mapped, with the next [`prepare`].
fn replace_open_file(new: NamedTempFile, folder: &Path, name: &str) -> io::Result<()> {
    let target = folder.join(name);
    let old = partial_file(folder, name)?.into_temp_path();
    fs::rename(&target, &old)?;
    new.persist(&target).map(drop).map_err(|refused| refused.error)
}

/// A new file that stays locked for as long as its writer lives.
fn partial_file(folder: &Path, name: &str) -> io::Result<NamedTempFile> {
    // Unlike the default, this gives the file the permissions of any other that the user makes.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let prefix = format!(".{name}.");
    loop {
        let partial = tempfile::Builder::new().prefix(&prefix).suffix(PARTIAL).make_in(folder, create)?;
        // On a file system without locks, nobody takes the file for a dead writer's either.
        let _ = partial.as_file().lock();
        // Another solve may have cleaned up before we had the lock.
        if partial.path().try_exists()? {
            return Ok(partial);
        }
    }
}

/// Makes a folder, and removes the partial files of writers that have died.
pub fn prepare(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    remove_abandoned(folder)
}

/// Removes the partial files of writers that have died.
pub fn remove_abandoned(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.flatten() {
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_file && is_partial(&entry.file_name().to_string_lossy()) {
            remove_if_abandoned(&entry.path());
        }
    }
    Ok(())
}

/// Whether [`partial_file`] gives such a name to a table's file, as in `.6v4.wdl.x7Rq2c.partial`.
fn is_partial(name: &str) -> bool {
    let names_a_stream = |stream: &Stream| name.contains(&format!(".{}.", stream.extension()));
    name.starts_with('.') && name.ends_with(PARTIAL) && Stream::ALL.iter().any(names_a_stream)
}

fn remove_if_abandoned(partial: &Path) {
    // NFS locks only a file that is open for writing. Elsewhere, reading is enough for another user's.
    let opened = File::options().write(true).open(partial).or_else(|_| File::open(partial));
    if let Ok(file) = opened
        && file.try_lock().is_ok()
    {
        // Another solve may be removing it too, and a file left over does no harm.
        let _ = fs::remove_file(partial);
    }
}

/// Held by the solve or the removal that has some folders to itself.
///
/// Without locks, work may be done twice or a solve may miss a table, but no file is ever wrong. So
/// where nothing can be locked, everybody gets one.
pub struct Lock {
    folders: Vec<PathBuf>,
    _locked: Vec<File>,
}

impl Lock {
    /// Takes all the folders or none, so that two solves never wait for each other.
    pub fn try_all(folders: &[PathBuf]) -> Option<Lock> {
        let mut locked = Vec::new();
        for folder in folders {
            match lock_folder(folder, File::try_lock) {
                Ok(file) => locked.push(file),
                Err(TryLockError::WouldBlock) => return None,
                Err(TryLockError::Error(_)) => {}
            }
        }
        Some(Lock { folders: folders.to_vec(), _locked: locked })
    }
}

impl Drop for Lock {
    /// Puts the new names on the disk. Losing one in a power cut would only mean solving it again.
    fn drop(&mut self) {
        for folder in &self.folders {
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
    }
}

/// Locks a file for one holder, or for many.
type TryLock = fn(&File) -> Result<(), TryLockError>;

pub fn lock_folder(folder: &Path, try_lock: TryLock) -> Result<File, TryLockError> {
    match lock(File::open(folder), try_lock) {
        Err(TryLockError::Error(_)) => lock_stand_in(folder, try_lock),
        locked_or_taken => locked_or_taken,
    }
}

fn lock_stand_in(folder: &Path, try_lock: TryLock) -> Result<File, TryLockError> {
    // NFS shares a lock only on a file that is open for reading.
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    lock(options.open(folder.join(LOCK_FILE)), try_lock)
}

fn lock(opened: io::Result<File>, try_lock: TryLock) -> Result<File, TryLockError> {
    let file = opened.map_err(TryLockError::Error)?;
    try_lock(&file)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn a_lock_takes_all_its_folders_or_none() {
        let directories = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let folders = directories.each_ref().map(|directory| directory.path().to_owned());
        let last_two = Lock::try_all(&folders[1..]).unwrap();
        assert!(Lock::try_all(&folders[..2]).is_none());
        assert!(Lock::try_all(&folders[..1]).is_some());
        drop(last_two);
        assert!(Lock::try_all(&folders).is_some());
    }

    #[test]
    fn the_stand_in_for_a_folder_has_one_holder_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let held = lock_stand_in(folder.path(), File::try_lock).unwrap();
        assert!(matches!(lock_stand_in(folder.path(), File::try_lock), Err(TryLockError::WouldBlock)));
        drop(held);
        assert!(lock_stand_in(folder.path(), File::try_lock).is_ok());
    }

    #[test]
    fn replacing_an_open_file_leaves_its_reader_the_old_bytes() {
        let directory = tempfile::tempdir().unwrap();
        let folder = directory.path();
        write_whole(folder, "3v3.wdl", |file| file.write_all(b"old")).unwrap();
        let mut reader = File::open(folder.join("3v3.wdl")).unwrap();
        let mut new = partial_file(folder, "3v3.wdl").unwrap();
        new.write_all(b"new").unwrap();
        replace_open_file(new, folder, "3v3.wdl").unwrap();

        let mut old = String::new();
        reader.read_to_string(&mut old).unwrap();
        assert_eq!(old, "old");
        assert_eq!(fs::read(folder.join("3v3.wdl")).unwrap(), b"new");
        drop(reader);
        prepare(folder).unwrap();
        assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    }
}
