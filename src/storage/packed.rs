//! A stream of a table in memory, and writing it out with its run index and its checksums.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Write};

use twox_hash::XxHash3_64;

use super::RUN;
use super::header::{Codec, Frame, Header};
use super::identity::Identity;
use super::mapping::{self, PAGE};
use super::statistics::Statistics;
use crate::parallel;
use crate::tiles::{BLOCKS_IN_BUNDLE, Block, Layout};

/// The bytes of an entry of the run index, which is a `u32` offset into the body.
pub const OFFSET_BYTES: usize = 4;

/// Small runs are gathered up to this size before they go to the system.
const BUFFER_BYTES: usize = 128 * PAGE;

thread_local! {
    static SPARE_BYTES: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// The runs of some blocks in a row.
#[derive(Default)]
pub struct PackedBundle {
    pub bytes: Vec<u8>,
    /// Where each run ends in `bytes`.
    ends: Vec<u32>,
    /// Of each block's decoded contents.
    pub hashes: Vec<u64>,
}

impl PackedBundle {
    pub fn end_run(&mut self) {
        self.ends.push(self.bytes.len() as u32);
    }
}

/// Has each block of a table added to its bundle. Gives the bundles, and the results by block.
pub fn pack_bundles<R: Send>(
    layout: &Layout,
    add: &(dyn Fn(&Block, &mut PackedBundle) -> R + Sync),
) -> (Vec<PackedBundle>, Vec<R>) {
    let pack_bundle = |blocks: &[Block]| {
        let mut bundle = PackedBundle::default();
        bundle.hashes.reserve_exact(blocks.len());
        bundle
            .ends
            .reserve_exact(blocks.iter().map(|block| block.shape.strips_in_file().div_ceil(RUN)).sum());
        // The bytes grow in a buffer that the thread keeps, and are copied out once.
        bundle.bytes = SPARE_BYTES.take();
        let results: Vec<R> = blocks.iter().map(|block| add(block, &mut bundle)).collect();
        let mut grown = std::mem::take(&mut bundle.bytes);
        bundle.bytes = grown.clone();
        grown.clear();
        SPARE_BYTES.set(grown);
        (bundle, results)
    };
    let (bundles, results): (_, Vec<_>) =
        parallel::map(layout.blocks.chunks(BLOCKS_IN_BUNDLE), pack_bundle).into_iter().unzip();
    (bundles, results.into_iter().flatten().collect())
}

/// A stream of a table, ready to be written.
pub struct Packed {
    /// None for a table that is derived.
    pub(super) bundles: Vec<PackedBundle>,
    pub fingerprint: u64,
    pub values_fingerprint: u64,
    pub stats: Statistics,
}

/// What a file of distances repeats from the values that it goes with.
#[derive(Clone, Copy)]
pub struct ValuesSummary {
    pub fingerprint: u64,
    pub stats: Statistics,
}

/// The fingerprint of a stream, from the hashes of its blocks.
pub fn fingerprint(hashes: impl Iterator<Item = u64>) -> u64 {
    XxHash3_64::oneshot(&hashes.flat_map(u64::to_le_bytes).collect::<Vec<u8>>())
}

impl Packed {
    /// Bundles with no runs, only their hashes, make the header of a derived table.
    pub(super) fn new(
        mut bundles: Vec<PackedBundle>,
        values_fingerprint: Option<u64>,
        stats: Statistics,
    ) -> Packed {
        let fingerprint = fingerprint(bundles.iter().flat_map(|bundle| bundle.hashes.iter().copied()));
        bundles.retain(|bundle| !bundle.ends.is_empty());
        Packed { bundles, fingerprint, values_fingerprint: values_fingerprint.unwrap_or(fingerprint), stats }
    }

    pub fn summary(&self) -> ValuesSummary {
        ValuesSummary { fingerprint: self.values_fingerprint, stats: self.stats }
    }

    /// The size of the body: the run index and the runs.
    pub fn bytes(&self) -> usize {
        self.index_bytes() + self.bundles.iter().map(|bundle| bundle.bytes.len()).sum::<usize>()
    }

    /// The index has the start of the first run, and the end of every run.
    fn index_bytes(&self) -> usize {
        let runs: usize = self.bundles.iter().map(|bundle| bundle.ends.len()).sum();
        if runs == 0 { 0 } else { OFFSET_BYTES * (1 + runs) }
    }

    pub(super) fn write(&self, identity: Identity, out: &mut File) -> io::Result<()> {
        let header = Header {
            identity,
            codec: if self.bundles.is_empty() { Codec::Derived } else { Codec::Packed },
            fingerprint: self.fingerprint,
            values_fingerprint: self.values_fingerprint,
            body_bytes: self.bytes() as u64,
            stats: self.stats,
        };
        let start = header.encode();
        out.write_all(&start)?;
        if header.codec == Codec::Derived {
            return Ok(());
        }
        let header_checksum = Frame::unchecked(&start).checksum();
        let mut body = BodyWriter { out, header_checksum, pending: Vec::new(), checksums: Vec::new() };
        self.write_index(&mut body)?;
        for bundle in &self.bundles {
            body.write(&bundle.bytes)?;
        }
        body.finish()
    }

    fn write_index(&self, body: &mut BodyWriter<'_>) -> io::Result<()> {
        // No stream of any table comes near 4 GiB.
        let mut bundle_start = self.index_bytes() as u32;
        body.write(&bundle_start.to_le_bytes())?;
        for bundle in &self.bundles {
            let ends: Vec<u8> =
                bundle.ends.iter().flat_map(|end| (bundle_start + end).to_le_bytes()).collect();
            body.write(&ends)?;
            bundle_start += bundle.bytes.len() as u32;
        }
        Ok(())
    }
}

/// Writes a body, and after it the checksums of its pages.
struct BodyWriter<'a> {
    out: &'a mut File,
    header_checksum: u64,
    /// Not yet written. It starts on a page.
    pending: Vec<u8>,
    checksums: Vec<[u8; 4]>,
}

impl BodyWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= BUFFER_BYTES {
            let whole_pages = self.pending.len() / PAGE;
            self.flush(whole_pages * PAGE)?;
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<()> {
        self.flush(self.pending.len())?;
        self.out.write_all(self.checksums.as_flattened())
    }

    fn flush(&mut self, length: usize) -> io::Result<()> {
        for page in self.pending[..length].chunks(PAGE) {
            let number = self.checksums.len();
            self.checksums.push(mapping::checksum(page, number, self.header_checksum));
        }
        self.out.write_all(&self.pending[..length])?;
        self.pending.drain(..length);
        Ok(())
    }
}
