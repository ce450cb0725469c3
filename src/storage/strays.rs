//! Entries in a folder of tables that are not what their names say, and that a repair must not
//! write over: a sound table under another's name, a directory, or somebody's own file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::file::out_of_place;
use super::header::{Frame, MOST_HEADER_BYTES};
use super::identity::Identity;
use super::store::Store;
use super::stream::Stream;
use crate::error::{Error, Fault, Remedy, Result};
use crate::game::Table;

/// Where strays go that have no place to go back to. It lies beside the folders of tables, so that
/// deleting one of those to free the disk does not take somebody's own files with it.
const SET_ASIDE: &str = "set-aside";

pub struct Stray {
    pub path: PathBuf,
    /// The file of this game that it has taken the place of. One that was only renamed took none.
    pub leaves_a_gap: Option<(Table, Stream)>,
    /// Names the file, the fault and the remedy.
    pub error: Error,
    /// Its right name in the same folder, if no file has that.
    home: Option<PathBuf>,
}

impl Store {
    /// The strays in the game's folders, by name. Other games share those, so their files are none.
    /// Nor is a file of a newer format, whatever its name.
    pub fn strays(&self) -> Result<Vec<Stray>> {
        let mut strays = Vec::new();
        for folder in self.folders() {
            let entries = match fs::read_dir(&folder) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
                entries => entries.map_err(Error::at(&folder))?,
            };
            for entry in entries {
                strays.extend(self.as_stray(&folder, &entry.map_err(Error::at(&folder))?.path()));
            }
        }
        strays.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(strays)
    }

    /// Gives a stray its name back or sets it aside, never over another file, and tells where it is.
    pub fn put_away(&self, stray: &Stray) -> Result<PathBuf> {
        let target = match stray.home.clone().filter(|home| is_free(home)) {
            Some(home) => home,
            None => self.free_place_aside(&stray.path)?,
        };
        fs::rename(&stray.path, &target).map_err(Error::at(&stray.path))?;
        Ok(target)
    }

    /// Whether a table's file is of a later format, which nothing may replace.
    pub fn is_newer(&self, table: Table, stream: Stream) -> bool {
        let held = identity_in(&self.path(table, stream));
        matches!(held, Ok(Err(fault)) if fault.remedy() == Remedy::Leave)
    }

    /// What is wrong with whatever has a file's place, unless that is the file, sound or damaged, or
    /// nothing. Only then may it be deleted or written over. A link is somebody's own.
    pub(super) fn intruder(&self, file: Identity) -> Result<Option<Fault>> {
        let path = file.path_under(self.root());
        if path.is_symlink() {
            return Ok(Some(Fault::NotAFile));
        }
        match identity_in(&path) {
            Ok(Ok(held)) => Ok((held != file).then(|| out_of_place(held, file))),
            Ok(Err(fault)) => Ok(Some(fault).filter(|fault| fault.remedy() != Remedy::MakeAgain)),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::at(&path)(cause)),
        }
    }

    fn as_stray(&self, folder: &Path, path: &Path) -> Option<Stray> {
        let folder_name = folder.file_name()?.to_string_lossy();
        let name = path.file_name()?.to_string_lossy();
        if name.starts_with('.') {
            return None;
        }
        let named = Identity::named(&folder_name, &name);
        let own = named.filter(|named| named.is_of(self.rules()));
        let looks_like_a_table =
            Stream::ALL.iter().any(|stream| path.extension().is_some_and(|end| end == stream.extension()));

        let mut home = None;
        // What cannot be read is reported when it is opened as a table.
        let fault = match identity_in(path).ok()? {
            Ok(held) if Some(held) == named => return None,
            Ok(held) => {
                let right_name = held.path_under(self.root());
                home = Some(right_name).filter(|home| home.starts_with(folder) && is_free(home));
                match named {
                    Some(expected) => out_of_place(held, expected),
                    None => Fault::Renamed { written_as: held.to_string() },
                }
            }
            Err(fault) if fault.remedy() == Remedy::Leave => return None,
            Err(fault) if own.is_some() && fault.remedy() == Remedy::SetAside => fault,
            Err(_) if named.is_none() && looks_like_a_table => Fault::NoSuchName,
            Err(_) => return None,
        };
        let remedy = if home.is_some() { Remedy::Rename } else { Remedy::SetAside };
        Some(Stray {
            path: path.to_owned(),
            leaves_a_gap: own.filter(|_| home.is_none()).map(|own| (own.table(), own.stream())),
            error: self.refusal_with(path, remedy, fault),
            home,
        })
    }

    fn free_place_aside(&self, stray: &Path) -> Result<PathBuf> {
        let its_folder = stray.parent().and_then(Path::file_name).unwrap_or_default();
        let folder = self.root().join(SET_ASIDE).join(its_folder);
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        let mut target = folder.join(stray.file_name().unwrap_or_default());
        while !is_free(&target) {
            target.as_mut_os_string().push("~");
        }
        Ok(target)
    }
}

/// What a file's header says that it holds, or why it does not say.
pub fn identity_in(path: &Path) -> io::Result<Result<Identity, Fault>> {
    if !fs::metadata(path)?.is_file() {
        return Ok(Err(Fault::NotAFile));
    }
    let mut start = Vec::new();
    File::open(path)?.take(MOST_HEADER_BYTES as u64).read_to_end(&mut start)?;
    let header = Frame::read(&start).and_then(|frame| frame.header());
    Ok(header.map(|header| header.identity))
}

/// A link takes its name even if it leads nowhere.
fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}
