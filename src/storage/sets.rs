//! Sparse strips, with their empty tiles and bytes left out.
//!
//! Up to 64 *sets*, each a strip, are coded in four parts. Each part has one byte for each bit
//! that is set in the part before, so a bit is found by counting, with nothing to decode:
//!
//! ```text
//! set flags (8 bytes)   tile flags   byte flags   the bytes that are not 0
//! ```

use super::bitstream::{bytes_at, ones};
use crate::kernels::{Lanes, Simd};

/// Collects the sets of one run.
pub struct SetWriter {
    set_flags: u64,
    sets: usize,
    tile_flags: CodedPart<64>,
    byte_flags: CodedPart<{ 64 * 8 }>,
    literals: CodedPart<{ 64 * 64 }>,
}

struct CodedPart<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> CodedPart<N> {
    const EMPTY: Self = CodedPart { bytes: [0; N], length: 0 };

    /// Room for `M` bytes, of which only the first `kept` stay.
    #[inline(always)]
    fn append<const M: usize>(&mut self, kept: u32) -> &mut [u8; M] {
        let start = self.length;
        self.length += kept as usize;
        self.bytes[start..].first_chunk_mut().expect("a part has room for 64 full sets")
    }

    #[inline(always)]
    fn move_to(&mut self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.bytes[..std::mem::take(&mut self.length)]);
    }
}

impl SetWriter {
    #[inline(always)]
    pub fn new() -> SetWriter {
        SetWriter {
            set_flags: 0,
            sets: 0,
            tile_flags: CodedPart::EMPTY,
            byte_flags: CodedPart::EMPTY,
            literals: CodedPart::EMPTY,
        }
    }

    /// Has no branches, since whether a set is empty cannot be predicted.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, set: Lanes<S>) {
        let byte_flags = set.nonzero_bytes();
        let tile_flags = set.occupied();
        self.set_flags |= u64::from(tile_flags != 0) << self.sets;
        self.sets += 1;
        *self.tile_flags.append(u32::from(tile_flags != 0)) = [tile_flags];
        *self.byte_flags.append(tile_flags.count_ones()) =
            simd.compress_tile(byte_flags, tile_flags).to_le_bytes();
        set.compress_bytes(byte_flags, self.literals.append(byte_flags.count_ones()));
    }

    /// Appends the sets to `out`, and starts afresh.
    #[inline(always)]
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.set_flags.to_le_bytes());
        self.tile_flags.move_to(out);
        self.byte_flags.move_to(out);
        self.literals.move_to(out);
        (self.set_flags, self.sets) = (0, 0);
    }
}

/// Coded sets. Bytes beyond the end read as 0, so no input can make a reader fail or overrun.
#[derive(Clone, Copy)]
pub struct Sets<'a> {
    bytes: &'a [u8],
    /// Those of the sets that [`next`](Self::next) has yet to give.
    set_flags: u64,
    /// Where the other three parts go on.
    tile_flags: usize,
    byte_flags: usize,
    literals: usize,
}

impl<'a> Sets<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Sets<'a> {
        let set_flags = u64::from_le_bytes(bytes_at(bytes, 0));
        let sets = set_flags.count_ones() as usize;
        Sets {
            bytes,
            set_flags,
            tile_flags: 8,
            byte_flags: 8 + sets,
            literals: 8 + sets + ones(bytes, 64, 8 * sets),
        }
    }

    /// If a bit of a set is set, the number of the bits of all the nonzero bytes before it.
    #[inline(always)]
    pub fn find(&self, set: usize, lane: usize, bit: usize) -> Option<usize> {
        let descend = |part: usize, index: usize| {
            let flags = *self.bytes.get(part + index / 8)?;
            if flags >> (index % 8) & 1 == 1 { Some(ones(self.bytes, 8 * part, index)) } else { None }
        };
        let tile = 8 * descend(0, set)? + lane;
        let byte = 8 * descend(self.tile_flags, tile)? + bit / 8;
        let index = 8 * descend(self.byte_flags, byte)? + bit % 8;
        (self.bytes.get(self.literals + index / 8)? >> (index % 8) & 1 == 1).then_some(index)
    }

    /// The nonzero bytes, and whatever follows them.
    #[inline(always)]
    pub fn literals(&self) -> (&'a [u8], &'a [u8]) {
        let count = ones(self.bytes, 8 * self.byte_flags, 8 * (self.literals - self.byte_flags));
        self.bytes.get(self.literals..).and_then(|rest| rest.split_at_checked(count)).unwrap_or_default()
    }

    /// Decodes the sets in turn.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S) -> Lanes<S> {
        let present = (self.set_flags & 1) as u8;
        let tile_flags = bytes_at::<1>(self.bytes, self.tile_flags)[0] * present;
        let byte_flags =
            simd.expand_tile(u64::from_le_bytes(bytes_at(self.bytes, self.byte_flags)), tile_flags);
        let set = Lanes::expand_bytes(simd, &bytes_at(self.bytes, self.literals), byte_flags);
        self.set_flags >>= 1;
        self.tile_flags += usize::from(present);
        self.byte_flags += tile_flags.count_ones() as usize;
        self.literals += byte_flags.count_ones() as usize;
        set
    }
}
