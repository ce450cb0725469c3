//! Reads values so that many look-ups can wait for memory at once.
//!
//! A look-up in a large table spends most of its time on four cache misses, each of which needs the
//! one before: for its run's number, the run's offsets, its flags, and the byte that they point to.
//! Each step here asks memory for what the next one needs. `values.rs` and `sets.rs` describe the
//! format, and `values::get` is the plain reader.

use arrayvec::ArrayVec;

use super::TableFile;
use super::address::Address;
use super::bitstream::bytes_at;
use crate::error::Result;
use crate::game::{Position, Value};
use crate::kernels::prefetch;

/// The most positions that are read together. A core can wait for little more at once.
pub const BATCH: usize = 16;

pub type Batch<T> = ArrayVec<T, BATCH>;

const CACHE_LINE: usize = 64;

/// Where the parts of a run start: its usual values are first, then its set flags and tile flags.
const SET_FLAGS: usize = 8;
const TILE_FLAGS: usize = 16;

/// By a strip's usual value, plus 1 if the position is in its first set or 2 if in its second.
const VALUES: [Value; 6] = [Value::Loss, Value::Draw, Value::Win, Value::Loss, Value::Draw, Value::Win];

/// A look-up that has been started.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    file: &'a TableFile,
    address: Address,
}

/// A reading whose run is found.
#[derive(Clone, Copy)]
struct InRun<'a> {
    run: &'a [u8],
    /// The position's tile within the run, and its bit in the tile.
    tile: usize,
    bit: usize,
}

/// A reading whose flags are counted, and whose bytes are on their way.
#[derive(Clone, Copy)]
struct Counted<'a> {
    usual: u8,
    /// The position's byte in each of its strip's two sets.
    bytes: [&'a u8; 2],
    bit_in_byte: u8,
}

impl<'a> Reading<'a> {
    /// Starts to read a position in the values of its table, which must not be derived.
    #[inline(always)]
    pub fn start(file: &'a TableFile, position: &Position) -> Reading<'a> {
        Reading { file, address: Address::of(position.table(), position.pieces()) }
    }

    #[inline(always)]
    pub fn finish(self) -> Result<Value> {
        let found = self.find_run()?;
        found.prefetch_flags();
        Ok(found.count().value())
    }

    /// Takes each step for all the readings before the next.
    #[inline(always)]
    pub fn finish_all(readings: &[Reading<'a>]) -> Result<Batch<Value>> {
        for reading in readings {
            reading.file.prefetch_offsets(reading.address.run());
        }
        let mut found = Batch::new();
        for reading in readings {
            found.push(reading.find_run()?);
        }
        // Each run is on a page of its own. Asking for more lines before that page's address has
        // been translated would fill the processor's queue, and hold up the other translations.
        for found in &found {
            found.prefetch_flags();
        }
        let mut counted = Batch::new();
        for found in &found {
            counted.push(found.count());
        }
        Ok(counted.iter().map(|counted| counted.value()).collect())
    }

    #[inline(always)]
    fn find_run(self) -> Result<InRun<'a>> {
        let run = self.file.numbered_run(self.address.run())?;
        prefetch(run.as_ptr());
        Ok(InRun { run, tile: self.address.tile_in_run(), bit: self.address.bit() })
    }
}

impl<'a> InRun<'a> {
    #[inline(always)]
    fn prefetch_flags(&self) {
        // After at most 64 tile flags come the byte flags, which seldom take a quarter of the run.
        // They are needed up to our tile, of 256.
        let flags_end = TILE_FLAGS + 64 + self.run.len() / 4 * self.tile / 256;
        for line in 1..=flags_end.min(self.run.len()).div_ceil(CACHE_LINE) {
            prefetch(self.run.as_ptr().wrapping_add(line * CACHE_LINE));
        }
    }

    /// Follows the flags down to the position's bytes. A strip's two sets are neighbours in every
    /// part of the run, so one count serves both.
    #[inline(always)]
    fn count(self) -> Counted<'a> {
        let run = self.run;
        let strip = self.tile / 8;
        let usual = (u64::from_le_bytes(bytes_at(run, 0)) >> (2 * strip)) as u8 % 4;
        let mut counted = Counted { usual, bytes: [&0; 2], bit_in_byte: self.bit as u8 % 8 };

        let set_flags = u64::from_le_bytes(bytes_at(run, SET_FLAGS));
        let sets = set_flags.count_ones() as usize;
        let sets_before = ones_below(set_flags, 2 * strip);
        let has_set = [0, 1].map(|set| set_flags >> (2 * strip + set) & 1 == 1);
        let tile_flags =
            flags_at(run, TILE_FLAGS, [sets_before, sets_before + usize::from(has_set[0])], has_set);

        let lane = self.tile % 8;
        let has_tile = tile_flags.map(|flags| flags >> lane & 1 == 1);
        if has_tile == [false; 2] {
            return counted;
        }
        let earlier_tiles = ones_in(run, TILE_FLAGS, sets_before);
        let tiles_before = [
            earlier_tiles + ones_below(tile_flags[0], lane),
            earlier_tiles + tile_flags[0].count_ones() as usize + ones_below(tile_flags[1], lane),
        ];
        let byte_flags_start = TILE_FLAGS + sets;
        let byte_flags = flags_at(run, byte_flags_start, tiles_before, has_tile);

        let byte = self.bit / 8;
        if (byte_flags[0] | byte_flags[1]) >> byte & 1 == 0 {
            return counted;
        }
        let literals_start = byte_flags_start + ones_in(run, TILE_FLAGS, sets);
        let first = literals_start + ones_in(run, byte_flags_start, tiles_before[0]);
        let second =
            first + ones_in(run, byte_flags_start + tiles_before[0], tiles_before[1] - tiles_before[0]);
        for (set, tile_start) in [first, second].into_iter().enumerate() {
            let literal = run.get(tile_start + ones_below(byte_flags[set], byte));
            counted.bytes[set] = literal.filter(|_| byte_flags[set] >> byte & 1 == 1).unwrap_or(&0);
            prefetch(counted.bytes[set]);
        }
        counted
    }
}

impl Counted<'_> {
    #[inline(always)]
    fn value(self) -> Value {
        let [in_first, in_second] = self.bytes.map(|byte| byte >> self.bit_in_byte & 1);
        VALUES[usize::from(self.usual + in_first + 2 * (in_second & !in_first))]
    }
}

/// For each set, its byte of flags in the part from `start` on, or 0 if it has none there.
#[inline(always)]
fn flags_at(run: &[u8], start: usize, indices: [usize; 2], present: [bool; 2]) -> [u64; 2] {
    let flags = |set: usize| run.get(start + indices[set]).map_or(0, |&flags| u64::from(flags));
    [flags(0) * u64::from(present[0]), flags(1) * u64::from(present[1])]
}

#[inline(always)]
fn ones_below(flags: u64, bit: usize) -> usize {
    (flags & ((1 << bit) - 1)).count_ones() as usize
}

/// The set bits in `length` bytes of a run. Each turn of the loop takes 32, with those beyond the
/// length masked off, since the end of a loop by words would be mispredicted.
#[inline(always)]
fn ones_in(run: &[u8], start: usize, length: usize) -> usize {
    const CHUNK: usize = 32;
    /// From index `CHUNK - n` on, this is a mask for the first `n` bytes of a chunk.
    static MASKS: [[u8; CHUNK]; 2] = [[0xff; CHUNK], [0; CHUNK]];

    let mut total = 0;
    for done in (0..length).step_by(CHUNK) {
        let words: [u64; 4] = bytemuck::cast(bytes_at::<CHUNK>(run, start + done));
        let wanted = CHUNK.min(length - done);
        let masks: [u64; 4] = bytemuck::cast(bytes_at::<CHUNK>(MASKS.as_flattened(), CHUNK - wanted));
        for (word, mask) in words.into_iter().zip(masks) {
            total += (word & mask).count_ones() as usize;
        }
    }
    total
}
