//! One table file: writing its runs with their index and checksums, and finding them again.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;
use twox_hash::XxHash3_64;

use super::RUN;
use super::header::{Fault, Header, Identity, Stats};
use super::mapping::{self, CheckedBody, PAGE};
use crate::error::{Error, Result};
use crate::tiles::{Block, Layout, Place};

/// The runs of one block.
#[derive(Default)]
pub struct PackedBlock {
    pub bytes: Vec<u8>,
    /// Where each run ends in `bytes`.
    pub ends: Vec<u32>,
    /// Of the block's decoded contents.
    pub hash: u64,
}

impl PackedBlock {
    pub fn end_run(&mut self) {
        self.ends.push(self.bytes.len() as u32);
    }
}

/// A stream of a table, ready to be written.
pub struct Packed {
    /// None for a table that is derived.
    pub(super) blocks: Vec<PackedBlock>,
    pub fingerprint: u64,
    pub values_fingerprint: u64,
    pub stats: Stats,
}

/// The fingerprint of a stream, from the hashes of its blocks.
pub fn fingerprint(hashes: impl Iterator<Item = u64>) -> u64 {
    XxHash3_64::oneshot(&hashes.flat_map(u64::to_le_bytes).collect::<Vec<u8>>())
}

impl Packed {
    /// Blocks with no runs, only their hashes, make the header of a derived table.
    pub(super) fn new(mut blocks: Vec<PackedBlock>, values_fingerprint: Option<u64>, stats: Stats) -> Packed {
        let fingerprint = fingerprint(blocks.iter().map(|block| block.hash));
        blocks.retain(|block| !block.ends.is_empty());
        Packed { blocks, fingerprint, values_fingerprint: values_fingerprint.unwrap_or(fingerprint), stats }
    }

    pub fn bytes(&self) -> usize {
        let runs = self.blocks.iter().map(|block| block.bytes.len() + 4 * block.ends.len());
        if self.blocks.is_empty() { 0 } else { 4 + runs.sum::<usize>() }
    }

    pub(super) fn write(&self, identity: Identity, out: &mut File) -> io::Result<()> {
        let (start, header_checksum) = Header {
            identity,
            codec: if self.blocks.is_empty() { Header::DERIVED } else { Header::PACKED },
            fingerprint: self.fingerprint,
            values_fingerprint: self.values_fingerprint,
            body_bytes: self.bytes() as u64,
            stats: self.stats,
        }
        .encode();
        out.write_all(&start)?;
        let mut body = BodyWriter { out, header_checksum, pending: Vec::new(), checksums: Vec::new() };
        let mut offset = 4 * (self.blocks.iter().map(|block| block.ends.len()).sum::<usize>() + 1);
        if !self.blocks.is_empty() {
            body.write(&(offset as u32).to_le_bytes())?;
        }
        for block in &self.blocks {
            // No stream of any table comes near 4 GiB.
            body.write(
                &block.ends.iter().flat_map(|end| (offset as u32 + end).to_le_bytes()).collect::<Vec<u8>>(),
            )?;
            offset += block.bytes.len();
        }
        self.blocks.iter().try_for_each(|block| body.write(&block.bytes))?;
        body.flush(body.pending.len())?;
        body.out.write_all(&body.checksums)
    }
}

struct BodyWriter<'a> {
    out: &'a mut File,
    header_checksum: u64,
    pending: Vec<u8>,
    checksums: Vec<u8>,
}

impl BodyWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() < 128 * PAGE { Ok(()) } else { self.flush(self.pending.len() / PAGE * PAGE) }
    }

    fn flush(&mut self, length: usize) -> io::Result<()> {
        for page in self.pending[..length].chunks(PAGE) {
            self.checksums.extend(mapping::checksum(page, self.checksums.len() / 4, self.header_checksum));
        }
        self.out.write_all(&self.pending[..length])?;
        self.pending.drain(..length);
        Ok(())
    }
}

/// A table file whose header has been checked. Its body is checked as it is read.
pub struct TableFile {
    path: PathBuf,
    /// The command that makes the file again.
    repair: String,
    header: Header,
    /// Built only for a file that has a body.
    layout: OnceLock<&'static Layout>,
    body: CheckedBody,
    /// The number of each block's first run. Empty for a derived table.
    first_runs: Vec<u32>,
}

impl TableFile {
    pub(super) fn open(file: &File, path: &Path, expected: Identity, repair: String) -> Result<TableFile> {
        let refuse = |fault: Fault| refusal(path, &repair, fault);
        let mapped = mapping::map(file).map_err(Error::at(path))?;
        let (header, checksum, start) = Header::decode(&mapped).map_err(refuse)?;
        if header.identity != expected {
            let (directory, name) = (header.identity.directory_name(), header.identity.file_name());
            let what =
                if directory == expected.directory_name() && header.identity.table() != expected.table() {
                    "another table"
                } else {
                    "other rules or another kind of data"
                };
            return Err(refuse(Fault::Damaged(format!(
                "it holds {what}: it was written as {directory}/{name}"
            ))));
        }
        let length =
            mapping::with_checksums(header.body_bytes).and_then(|body| body.checked_add(start as u64));
        if length != Some(mapped.len() as u64) {
            let expected = length.unwrap_or(u64::MAX);
            return Err(refuse(Fault::Damaged(format!(
                "it has {} bytes, but its header says {expected}",
                mapped.len()
            ))));
        }
        let (mut first_runs, mut runs) = (Vec::new(), 0);
        if header.codec != Header::DERIVED {
            first_runs.extend(Layout::of(expected.table()).blocks.iter().map(|block| {
                let first = runs;
                runs += block.shape.strips().div_ceil(RUN) as u32;
                first
            }));
        }
        let body = CheckedBody::new(mapped, start..start + header.body_bytes as usize, checksum);
        Ok(TableFile { path: path.to_owned(), repair, header, layout: OnceLock::new(), body, first_runs })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    #[inline(always)]
    pub fn layout(&self) -> &'static Layout {
        self.layout.get_or_init(|| Layout::of(self.header.identity.table()))
    }

    pub fn stats(&self) -> &Stats {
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
        self.header.codec == Header::DERIVED
    }

    /// Fails unless this file of distances was made from these values.
    pub fn check_goes_with(&self, values: &TableFile) -> Result<()> {
        if self.header.values_fingerprint == values.fingerprint() && self.is_derived() == values.is_derived()
        {
            return Ok(());
        }
        Err(self.damaged(format!("it was made from other values than those in {}", values.path.display())))
    }

    /// Checks every page against its checksum.
    pub fn check_pages(&self) -> Result<()> {
        let fails = |&page: &usize| self.body.get(page * PAGE..page * PAGE + 1).is_none();
        match (0..self.body.len().div_ceil(PAGE)).into_par_iter().find_first(fails) {
            Some(page) => Err(self.damaged(format!("page {page} of its data fails its checksum"))),
            None => Ok(()),
        }
    }

    pub fn damaged(&self, reason: String) -> Error {
        refusal(&self.path, &self.repair, Fault::Damaged(reason))
    }

    /// The error for a run that passes its checksums but cannot be decoded.
    pub(super) fn malformed(&self) -> Error {
        self.damaged("its data makes no sense".to_owned())
    }

    /// The bytes of a block's `index`th run.
    #[inline(always)]
    pub(super) fn run(&self, block: &Block, index: usize) -> Result<&[u8]> {
        let read = || {
            let entry = 4 * (*self.first_runs.get(usize::from(block.number))? as usize + index);
            let bounds = u64::from_le_bytes(*self.body.get(entry..entry + 8)?.first_chunk()?);
            self.body.get(bounds as u32 as usize..(bounds >> 32) as usize)
        };
        read().ok_or_else(|| self.check_pages().err().unwrap_or_else(|| self.malformed()))
    }

    /// The run that holds a place, and the index of its tile there.
    #[inline(always)]
    pub(super) fn run_at(&self, place: Place<'_>) -> Result<(&[u8], usize)> {
        Ok((self.run(place.block, place.tile() / (8 * RUN))?, place.tile() % (8 * RUN)))
    }
}

fn refusal(path: &Path, repair: &str, fault: Fault) -> Error {
    let (reason, remedy) = match fault {
        Fault::Damaged(reason) => (reason, format!("`{repair}` makes it again")),
        Fault::TooNew(reason) => {
            (reason, format!("upgrade trilha or, if the file is damaged, run `{repair}`"))
        }
    };
    Error::Damaged { path: path.to_owned(), reason, remedy }
}
