//! Writes files in the background, so that waiting for the disk overlaps the next job.

use std::collections::VecDeque;
use std::thread::{self, JoinHandle};

use super::work::FileName;
use crate::error::{Error, Result};
use crate::game::Table;
use crate::storage::{Packed, Store, Stream};

/// Small files spend their time waiting for a sync, so several go at once.
const MOST_PENDING: usize = 8;
const MOST_PENDING_BYTES: usize = 16 << 20;

pub struct PackedFile {
    pub name: FileName,
    pub packed: Packed,
}

impl PackedFile {
    pub fn new(table: Table, stream: Stream, packed: Packed) -> PackedFile {
        PackedFile { name: FileName { table, stream }, packed }
    }
}

/// One job's files, on their way to the disk.
struct Pending {
    tables: Vec<Table>,
    bytes: usize,
    thread: JoinHandle<Result<()>>,
}

pub struct Writer {
    store: Store,
    pending: VecDeque<Pending>,
}

impl Writer {
    pub fn new(store: Store) -> Writer {
        Writer { store, pending: VecDeque::new() }
    }

    /// Starts writing one job's files, in this order.
    pub fn start(&mut self, files: Vec<PackedFile>) -> Result<()> {
        let tables = files.iter().map(|file| file.name.table).collect();
        let bytes = files.iter().map(|file| file.packed.bytes()).sum();
        let store = self.store.clone();
        let write = move || {
            files
                .into_iter()
                .try_for_each(|file| store.write(file.name.table, file.name.stream, &file.packed))
        };
        let thread = thread::Builder::new().spawn(write).map_err(Error::at(self.store.root()))?;
        self.pending.push_back(Pending { tables, bytes, thread });
        Ok(())
    }

    /// Waits until there is room in memory for another job's files.
    pub fn make_room(&mut self) -> Result<()> {
        self.wait_while(|pending| {
            pending.len() >= MOST_PENDING
                || pending.iter().map(|job| job.bytes).sum::<usize>() > MOST_PENDING_BYTES
        })
    }

    /// Waits until a table's files can be opened.
    pub fn wait_for(&mut self, table: Table) -> Result<()> {
        self.wait_while(|pending| pending.iter().any(|job| job.tables.contains(&table)))
    }

    pub fn finish(&mut self) -> Result<()> {
        self.wait_while(|_| true)
    }

    fn wait_while(&mut self, condition: impl Fn(&VecDeque<Pending>) -> bool) -> Result<()> {
        while condition(&self.pending)
            && let Some(oldest) = self.pending.pop_front()
        {
            oldest.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(())
    }
}

impl Drop for Writer {
    /// After a failure or an interruption, the work that is done still reaches the disk.
    fn drop(&mut self) {
        for pending in self.pending.drain(..) {
            let _ = pending.thread.join();
        }
    }
}
