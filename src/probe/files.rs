//! A tablebase's files, each opened when it is first needed.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use crate::error::Result;
use crate::game::Table;
use crate::storage::{Store, Stream, TableFile};

/// How long distances are taken to be absent before the directory is asked again. A solve may add
/// them at any time, but a system call would cost more than the look-up.
const RECHECK_MILLISECONDS: u64 = 500;

#[derive(Default)]
struct Slot {
    file: OnceLock<Box<TableFile>>,
    /// Until when the file counts as absent.
    absent_until: AtomicU64,
}

pub struct Files {
    pub store: Store,
    opened: Instant,
    /// By the pieces in hand, then by the counts on the board and the stream.
    slots: [OnceLock<Vec<[Slot; 3]>>; 25],
}

impl Files {
    pub fn new(store: Store) -> Files {
        Files { store, opened: Instant::now(), slots: Default::default() }
    }

    /// The values of a table of the game, or the error that says how to make them.
    #[inline(always)]
    pub fn values(&self, table: Table) -> Result<&TableFile> {
        let slot = self.slot(table, Stream::Values);
        match slot.file.get() {
            Some(file) => Ok(file),
            None => Ok(slot.fill(self.store.require(table, Stream::Values)?)),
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

    #[cold]
    fn open_distances(&self, table: Table, stream: Stream) -> Result<Option<&TableFile>> {
        let (slot, now) = (self.slot(table, stream), self.opened.elapsed().as_millis() as u64);
        // Relaxed: an outdated time only means one more look at the directory.
        if now < slot.absent_until.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let values = self.values(table)?;
        let Some(file) = self.store.open(table, stream)? else {
            slot.absent_until.store(now + RECHECK_MILLISECONDS, Ordering::Relaxed);
            return Ok(None);
        };
        file.check_goes_with(values)?;
        Ok(Some(slot.fill(file)))
    }

    #[inline(always)]
    fn slot(&self, table: Table, stream: Stream) -> &Slot {
        let slots = self.slots[usize::from(table.in_hand())]
            .get_or_init(|| (0..13 * 13).map(|_| Default::default()).collect());
        &slots[13 * usize::from(table.mover) + usize::from(table.opponent)][stream as usize]
    }
}

impl Slot {
    fn fill(&self, file: TableFile) -> &TableFile {
        self.file.get_or_init(|| Box::new(file))
    }
}
