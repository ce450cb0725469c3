//! The folder of rooms, with a file for each.
//!
//! A file is replaced whole and synced, so a crash leaves the room as it was before or after a change.
//! Its time of modification says when it expires. A lock on one more file makes requests take turns,
//! also those of two servers that share the folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Room, RoomProblem, Secret};
use crate::server::Refusal;

const MOST_ROOMS: usize = 1000;

const LIFETIME_IN_DAYS: u64 = 7;
const LIFETIME: Duration = Duration::from_secs(LIFETIME_IN_DAYS * 24 * 60 * 60);

const SUFFIX: &str = ".room";

/// A room is written under this prefix and so many random letters or digits, and then renamed.
const DRAFT_PREFIX: &str = ".tmp";
const DRAFT_LETTERS: usize = 6;

pub struct RoomFolder(PathBuf);

impl RoomFolder {
    pub fn new(path: PathBuf) -> RoomFolder {
        RoomFolder(path)
    }

    /// Deletes what a server that was killed while saving left behind.
    pub fn delete_drafts(&self) -> Result<(), RoomProblem> {
        for entry in fs::read_dir(&self.0).map_err(|cause| self.failure(cause))?.flatten() {
            if entry.file_name().to_str().is_some_and(is_draft) {
                // Another server's draft has been renamed by the time that the turn is ours.
                let _turn = self.take_turn()?;
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }

    pub fn no_such_room() -> RoomProblem {
        RoomProblem::NoSuchRoom { days: LIFETIME_IN_DAYS }
    }

    pub fn add(&self, room: &Room) -> Result<(), RoomProblem> {
        fs::create_dir_all(&self.0).map_err(|cause| self.failure(cause))?;
        let _turn = self.take_turn()?;
        if self.delete_expired().map_err(|cause| self.failure(cause))? >= MOST_ROOMS {
            return Err(RoomProblem::TooManyRooms { most: MOST_ROOMS });
        }
        self.save(room).map_err(|cause| self.failure(cause))
    }

    pub fn read(&self, name: &Secret) -> Result<Room, RoomProblem> {
        // Windows cannot replace a file that is being read.
        let _turn = self.take_turn()?;
        self.load(name)
    }

    /// Saves the room if `change` succeeds.
    pub fn change<T>(
        &self,
        name: &Secret,
        change: impl FnOnce(&mut Room) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let _turn = self.take_turn()?;
        let mut room = self.load(name)?;
        let outcome = change(&mut room)?;
        self.save(&room).map_err(|cause| self.failure(cause))?;
        Ok(outcome)
    }

    /// The turn lasts until the file is dropped.
    fn take_turn(&self) -> Result<File, RoomProblem> {
        let opened = File::options().create(true).append(true).read(true).open(self.0.join("rooms.lock"));
        opened.and_then(|file| file.lock().map(|()| file)).map_err(|cause| self.failure(cause))
    }

    fn load(&self, name: &Secret) -> Result<Room, RoomProblem> {
        let path = self.path_of(name);
        if has_expired(&path).map_err(|cause| self.failure(cause))? {
            return Err(RoomFolder::no_such_room());
        }
        let bytes = fs::read(&path).map_err(|cause| self.failure(cause))?;
        let room = serde_json::from_slice(&bytes).ok();
        room.filter(|room: &Room| room.name == *name).ok_or(RoomProblem::RoomDamaged)
    }

    fn save(&self, room: &Room) -> io::Result<()> {
        // A temporary file is readable by its owner alone, as the tokens in it should be.
        let mut draft =
            tempfile::Builder::new().prefix(DRAFT_PREFIX).rand_bytes(DRAFT_LETTERS).tempfile_in(&self.0)?;
        draft.write_all(&serde_json::to_vec(room)?)?;
        draft.as_file().sync_all()?;
        draft.persist(self.path_of(&room.name))?;
        // Only Unix can sync the folder, which makes the new name outlast a power cut too.
        if cfg!(unix) { File::open(&self.0)?.sync_all() } else { Ok(()) }
    }

    /// Returns how many rooms are left. It touches no file that is not named like a room.
    fn delete_expired(&self) -> io::Result<usize> {
        let mut left = 0;
        for entry in fs::read_dir(&self.0)? {
            let file_name = entry?.file_name();
            let stem = file_name.to_str().and_then(|file_name| file_name.strip_suffix(SUFFIX));
            let Some(name) = stem.and_then(Secret::read) else { continue };
            let path = self.path_of(&name);
            if has_expired(&path)? {
                fs::remove_file(&path)?;
            } else {
                left += 1;
            }
        }
        Ok(left)
    }

    fn path_of(&self, name: &Secret) -> PathBuf {
        self.0.join(format!("{name}{SUFFIX}"))
    }

    fn failure(&self, cause: io::Error) -> RoomProblem {
        if cause.kind() == ErrorKind::NotFound {
            return RoomFolder::no_such_room();
        }
        RoomProblem::RoomsNotKept { folder: self.0.display().to_string(), cause: cause.to_string() }
    }
}

fn is_draft(file_name: &str) -> bool {
    let is_random =
        |rest: &str| rest.len() == DRAFT_LETTERS && rest.bytes().all(|byte| byte.is_ascii_alphanumeric());
    file_name.strip_prefix(DRAFT_PREFIX).is_some_and(is_random)
}

fn has_expired(path: &Path) -> io::Result<bool> {
    // A time in the future gives no age, and counts as new.
    Ok(fs::metadata(path)?.modified()?.elapsed().is_ok_and(|age| age > LIFETIME))
}
