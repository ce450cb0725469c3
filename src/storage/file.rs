//! An open table file: checking it, and finding its runs.

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::header::{Codec, Frame, Header};
use super::identity::Identity;
use super::mapping::{self, CheckedBody};
use super::packed::{OFFSET_BYTES, ValuesSummary};
use super::statistics::Statistics;
use super::store::Store;
use super::{TILES_IN_RUN, address};
use crate::error::{Error, Fault, Result};
use crate::parallel;
use crate::tiles::{Block, Layout, Place};

/// The pages that one thread checks at a time.
const PAGES_IN_BATCH: usize = 256;

/// A table file whose header has been checked. Its body is checked as it is read.
pub struct TableFile {
    path: PathBuf,
    store: Store,
    header: Header,
    /// Built when it is first needed, which for a look-up of a value is never.
    layout: OnceLock<&'static Layout>,
    body: CheckedBody,
}

impl TableFile {
    pub(super) fn open(file: &File, path: &Path, expected: Identity, store: &Store) -> Result<TableFile> {
        let refuse = |fault: Fault| store.refusal(path, fault);
        let mapped = mapping::map(file).map_err(Error::at(path))?;
        let frame = Frame::read(&mapped).map_err(refuse)?;
        let header = frame.header().map_err(refuse)?;
        if header.identity != expected {
            return Err(refuse(out_of_place(header.identity, expected)));
        }
        let body_start = frame.end();
        let header_checksum = frame.checksum();
        check_length(mapped.len() as u64, body_start as u64, header.body_bytes).map_err(refuse)?;
        let body_end = body_start + header.body_bytes as usize;
        Ok(TableFile {
            path: path.to_owned(),
            store: store.clone(),
            header,
            layout: OnceLock::new(),
            body: CheckedBody::new(mapped, body_start..body_end, header_checksum),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    #[inline(always)]
    pub fn layout(&self) -> &'static Layout {
        self.layout.get_or_init(|| Layout::of(self.header.identity.table()))
    }

    /// Of a file of values.
    pub fn summary(&self) -> ValuesSummary {
        ValuesSummary { fingerprint: self.fingerprint(), stats: *self.stats() }
    }

    pub fn stats(&self) -> &Statistics {
        &self.header.stats
    }

    pub fn fingerprint(&self) -> u64 {
        self.header.fingerprint
    }

    pub fn bytes(&self) -> u64 {
        self.body.file_len() as u64
    }

    /// Whether the file is a header alone, for a table that search derives from its successors.
    pub fn is_derived(&self) -> bool {
        self.header.codec == Codec::Derived
    }

    /// Fails unless this file of distances was made from these values.
    pub fn check_goes_with(&self, values: &TableFile) -> Result<()> {
        let same_values = self.header.values_fingerprint == values.fingerprint();
        if same_values && self.is_derived() == values.is_derived() {
            return Ok(());
        }
        Err(self.refusal(&Fault::OtherValues { values: values.path.display().to_string() }))
    }

    /// For a reader of the whole file, which would otherwise end with all of it in its memory.
    pub(super) fn release_pages(&self) {
        self.body.release_pages();
    }

    /// Checks every page against its checksum.
    pub fn check_pages(&self) -> Result<()> {
        let pages = self.body.pages();
        let batches =
            (0..pages).step_by(PAGES_IN_BATCH).map(|first| first..pages.min(first + PAGES_IN_BATCH));
        parallel::try_map(batches, |batch| self.check_some_pages(batch)).map(drop)
    }

    fn check_some_pages(&self, mut pages: Range<usize>) -> Result<()> {
        match pages.find(|&page| !self.body.page_passes(page)) {
            Some(page) => Err(self.refusal(&Fault::PageChecksum { page })),
            None => Ok(()),
        }
    }

    /// Why a run could not be read. A look-up uses no thread pool, which a forked process would lack.
    #[cold]
    fn unreadable(&self) -> Error {
        self.check_some_pages(0..self.body.pages()).err().unwrap_or_else(|| self.malformed())
    }

    /// The error that names this file, its fault and the remedy.
    pub(super) fn refusal(&self, fault: &Fault) -> Error {
        self.store.refusal(&self.path, fault.clone())
    }

    /// The error for a run that passes its checksums but cannot be decoded.
    pub(super) fn malformed(&self) -> Error {
        self.refusal(&Fault::SenselessData)
    }

    /// The bytes of a block's `index`th run.
    #[inline(always)]
    pub(super) fn run(&self, block: &Block, index: usize) -> Result<&[u8]> {
        if self.is_derived() {
            return Err(self.malformed());
        }
        self.numbered_run(address::first_run(self.header.identity.table(), block) + index)
    }

    /// Asks memory for the offsets that [`numbered_run`](Self::numbered_run) will read.
    #[inline(always)]
    pub(super) fn prefetch_offsets(&self, number: usize) {
        self.body.prefetch(OFFSET_BYTES * number);
    }

    /// The bytes of a run, by its number in the whole file.
    #[inline(always)]
    pub(super) fn numbered_run(&self, number: usize) -> Result<&[u8]> {
        let read = || {
            let entry = OFFSET_BYTES * number;
            // The run's own offset and the next one, in one load.
            let offsets = u64::from_le_bytes(*self.body.get(entry..entry + 2 * OFFSET_BYTES)?.first_chunk()?);
            let start = offsets as u32 as usize;
            let end = (offsets >> 32) as usize;
            self.body.get(start..end)
        };
        read().ok_or_else(|| self.unreadable())
    }

    /// The run that holds a place, and the index of its tile there.
    #[inline(always)]
    pub(super) fn run_at(&self, place: Place<'_>) -> Result<(&[u8], usize)> {
        let run = self.run(place.block, place.tile() / TILES_IN_RUN)?;
        Ok((run, place.tile() % TILES_IN_RUN))
    }
}

/// The fault of a sound file that lies in the place of the `expected` one.
pub(super) fn out_of_place(held: Identity, expected: Identity) -> Fault {
    let written_as = held.to_string();
    if held.folder_name() == expected.folder_name() && held.table() != expected.table() {
        Fault::AnotherTable { written_as }
    } else {
        Fault::OtherRules { written_as }
    }
}

fn check_length(actual: u64, header_bytes: u64, body_bytes: u64) -> Result<(), Fault> {
    let expected = mapping::with_checksums(body_bytes).unwrap_or(u64::MAX).saturating_add(header_bytes);
    if actual == expected { Ok(()) } else { Err(Fault::WrongLength { actual, expected }) }
}
