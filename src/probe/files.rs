//! A tablebase's files, each opened when it is first needed and then kept.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Instant, SystemTime};

use super::bans::BanWorths;
use crate::error::Result;
use crate::game::Table;
use crate::storage::{Store, Stream, TableFile};

/// How long distances are taken to be absent before the directory is asked again. A solve may add
/// them at any time, but a system call would cost more than the look-up.
const RECHECK_MILLISECONDS: u64 = 500;

/// Indexed by a count of the mover's, and then by one of the opponent's.
type ByCounts<T> = [[T; Table::COUNTS]; Table::COUNTS];

/// One for each [`Stream`].
type TableSlots = [FileSlot; Stream::ALL.len()];

#[derive(Default)]
struct FileSlot {
    file: OnceLock<Box<TableFile>>,
    /// Until when the file counts as absent, in milliseconds since the [`MappedFiles`] were made.
    absent_until: AtomicU64,
}

pub struct MappedFiles {
    pub store: Store,
    pub ban_worths: BanWorths,
    made: Instant,
    /// By the pieces in hand, and then by those on the board.
    slots: Box<ByCounts<OnceLock<Box<ByCounts<TableSlots>>>>>,
    /// What the directory said of each file just before it was opened.
    stamps: Mutex<HashMap<PathBuf, Option<Stamp>>>,
}

/// Tells a file from another that has taken its name.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    bytes: u64,
    /// The clock of a file system ticks slowly, but no inode is used again while it is mapped.
    #[cfg(unix)]
    inode: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok()?;
        Some(Stamp {
            bytes: metadata.len(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&metadata),
            modified: metadata.modified().ok(),
        })
    }
}

impl MappedFiles {
    pub fn new(store: Store) -> MappedFiles {
        MappedFiles {
            store,
            ban_worths: BanWorths::default(),
            made: Instant::now(),
            slots: Box::default(),
            stamps: Mutex::default(),
        }
    }

    /// The values of a table of the game, or the error that says how to make them.
    #[inline(always)]
    pub fn values(&self, table: Table) -> Result<&TableFile> {
        match self.slot(table, Stream::Values).file.get() {
            Some(file) => Ok(file),
            None => self.open_values(table),
        }
    }

    /// A table's DTZ or DTM, if they are solved.
    #[inline(always)]
    pub fn distances(&self, table: Table, stream: Stream) -> Result<Option<&TableFile>> {
        match self.slot(table, stream).file.get() {
            Some(file) => Ok(Some(file)),
            None => self.open_distances(table, stream),
        }
    }

    /// Whether this file, or another of its table, has been replaced or removed since it was opened.
    pub fn is_outdated(&self, path: &Path) -> bool {
        let stamps = self.stamps.lock().unwrap_or_else(PoisonError::into_inner);
        Stream::ALL.into_iter().any(|stream| {
            let sibling = path.with_extension(stream.extension());
            stamps.get(&sibling).is_some_and(|stamp| *stamp != Stamp::of(&sibling))
        })
    }

    #[cold]
    fn open_values(&self, table: Table) -> Result<&TableFile> {
        let stamp = Stamp::of(&self.store.path(table, Stream::Values));
        let file = self.store.require(table, Stream::Values)?;
        Ok(self.keep(self.slot(table, Stream::Values), file, stamp))
    }

    #[cold]
    fn open_distances(&self, table: Table, stream: Stream) -> Result<Option<&TableFile>> {
        let slot = self.slot(table, stream);
        let now = self.made.elapsed().as_millis() as u64;
        // Relaxed: an outdated time only means one more look at the directory.
        if now < slot.absent_until.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let stamp = Stamp::of(&self.store.path(table, stream));
        let Some(file) = self.store.open(table, stream)? else {
            slot.absent_until.store(now + RECHECK_MILLISECONDS, Ordering::Relaxed);
            return Ok(None);
        };
        file.check_goes_with(self.values(table)?)?;
        Ok(Some(self.keep(slot, file, stamp)))
    }

    /// Puts a file in its slot, unless another thread has just done so.
    fn keep<'a>(&self, slot: &'a FileSlot, file: TableFile, stamp: Option<Stamp>) -> &'a TableFile {
        slot.file.get_or_init(|| {
            self.stamps.lock().unwrap_or_else(PoisonError::into_inner).insert(file.path().to_owned(), stamp);
            Box::new(file)
        })
    }

    #[inline(always)]
    fn slot(&self, table: Table, stream: Stream) -> &FileSlot {
        let with_these_hands = &self.slots[usize::from(table.mover_hand)][usize::from(table.opponent_hand)];
        let by_board = with_these_hands.get_or_init(Box::default);
        &by_board[usize::from(table.mover)][usize::from(table.opponent)][stream as usize]
    }
}
