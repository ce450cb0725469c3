//! Sorts more entries than memory holds: runs of them go sorted to a scratch file, and are then merged.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::vec;

use rayon::slice::ParallelSliceMut;

use super::cells::IndexEntry;

/// The entries of a run that are read at a time.
const ENTRIES_PER_READ: u64 = 1 << 11;

pub struct Sorter {
    scratch: File,
    run_entries: usize,
    waiting: Vec<IndexEntry>,
    runs: Vec<SortedRun>,
    written: u64,
}

impl Sorter {
    pub fn new(scratch: File, run_entries: usize) -> Sorter {
        Sorter { scratch, run_entries, waiting: Vec::new(), runs: Vec::new(), written: 0 }
    }

    pub fn add(&mut self, entries: &[IndexEntry]) -> io::Result<()> {
        self.waiting.extend_from_slice(entries);
        if self.waiting.len() >= self.run_entries { self.write_run() } else { Ok(()) }
    }

    pub fn sorted(mut self) -> io::Result<Sorted> {
        self.write_run()?;
        let mut heads = BinaryHeap::new();
        for (number, run) in self.runs.iter_mut().enumerate() {
            heads.extend(run.pop(&self.scratch)?.map(|entry| Reverse((entry, number))));
        }
        Ok(Sorted { scratch: self.scratch, runs: self.runs, heads, left: self.written })
    }

    fn write_run(&mut self) -> io::Result<()> {
        // No two rows have the same key.
        self.waiting.par_sort_unstable_by_key(|entry| entry.key);
        self.scratch.write_all(bytemuck::cast_slice(&self.waiting))?;
        let start = self.written;
        self.written += self.waiting.len() as u64;
        self.runs.push(SortedRun { unread: start..self.written, read: Vec::new().into_iter() });
        self.waiting.clear();
        Ok(())
    }
}

pub struct Sorted {
    scratch: File,
    runs: Vec<SortedRun>,
    /// The least entry of each run, with the run's number.
    heads: BinaryHeap<Reverse<(IndexEntry, usize)>>,
    left: u64,
}

impl Sorted {
    pub fn left(&self) -> u64 {
        self.left
    }

    /// Takes the least entry.
    #[inline]
    pub fn pop(&mut self) -> io::Result<Option<IndexEntry>> {
        let Some(mut head) = self.heads.peek_mut() else { return Ok(None) };
        let Reverse((least, run)) = *head;
        match self.runs[run].pop(&self.scratch)? {
            Some(next) => *head = Reverse((next, run)),
            None => _ = PeekMut::pop(head),
        }
        self.left -= 1;
        Ok(Some(least))
    }
}

struct SortedRun {
    /// Counted in entries, from the start of the file.
    unread: Range<u64>,
    read: vec::IntoIter<IndexEntry>,
}

impl SortedRun {
    #[inline]
    fn pop(&mut self, mut scratch: &File) -> io::Result<Option<IndexEntry>> {
        if self.read.len() == 0 {
            let count = ENTRIES_PER_READ.min(self.unread.end - self.unread.start);
            let mut entries: Vec<IndexEntry> = bytemuck::zeroed_vec(count as usize);
            scratch.seek(SeekFrom::Start(self.unread.start * size_of::<IndexEntry>() as u64))?;
            scratch.read_exact(bytemuck::cast_slice_mut(&mut entries))?;
            self.unread.start += count;
            self.read = entries.into_iter();
        }
        Ok(self.read.next())
    }
}
