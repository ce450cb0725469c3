//! The DTZ stream, which holds only the *deep* wins: those whose DTZ is neither 1 nor 3.
//!
//! They are a few percent of a table. Every other distance follows by a short search, which
//! `probe` does. A run is the set of its deep wins, then their distances in a ladder code.

use twox_hash::XxHash3_64;

use super::bitstream::ones;
use super::packed::{PackedBlock, ValuesSummary, fingerprint};
use super::sets::{SetWriter, Sets};
use super::{Packed, RUN, TableFile, ladder};
use crate::error::Result;
use crate::kernels::{Kernel, Lanes, Simd, dispatch};
use crate::parallel;
use crate::tiles::{Block, Layout, Place, Scratch, Strip, UnitList};

/// The ladder's number for DTZ 0. Even distances are rare, so they come after all the odd ones.
const FIRST_EVEN: u16 = 4096;

/// The wins of a table that have one DTZ.
pub struct DeepWins {
    pub dtz: u16,
    /// Their first copies.
    pub by_unit: Vec<UnitList>,
}

/// Whether wins with this DTZ are stored.
pub fn is_deep(dtz: u16) -> bool {
    dtz != 1 && dtz != 3
}

fn number_of(dtz: u16) -> u16 {
    if dtz % 2 == 1 { (dtz - 5) / 2 } else { FIRST_EVEN + dtz / 2 }
}

fn dtz_of(number: u16) -> u16 {
    if number < FIRST_EVEN { 2 * number + 5 } else { 2 * (number - FIRST_EVEN) }
}

/// Codes the deep wins of a table, to go with its values.
pub fn pack(kernel: Kernel, layout: &Layout, deep_wins: Vec<DeepWins>, values: ValuesSummary) -> Packed {
    let blocks =
        parallel::map(&layout.blocks, |block| dispatch!(kernel, simd => pack_block(simd, block, &deep_wins)));
    Packed::new(blocks, Some(values.fingerprint), values.stats)
}

/// The DTZ at the first copy of a position, if that is a deep win.
#[inline(always)]
pub fn get(file: &TableFile, place: Place<'_>) -> Result<Option<u16>> {
    let (run, tile) = file.run_at(place)?;
    let sets = Sets::new(run);
    let Some(bit) = sets.find(tile / 8, tile % 8, place.spot.bit()) else { return Ok(None) };
    let (literals, ladder) = sets.literals();
    let wins = ones(literals, 0, 8 * literals.len());
    let wins_before = ones(literals, 0, bit);
    ladder::get(ladder, wins, wins_before).map(|number| Some(dtz_of(number))).ok_or_else(|| file.malformed())
}

/// The fingerprint of what a file decodes to.
pub fn decoded_fingerprint(kernel: Kernel, file: &TableFile) -> Result<u64> {
    let hash_block = |block| dispatch!(kernel, simd => hash_block(simd, file, block));
    Ok(fingerprint(parallel::try_map(&file.layout().blocks, hash_block)?.into_iter()))
}

/// The hash of a block's deep wins, as a plane, and of their distances in the plane's order.
fn hash(wins: &mut [Strip], distances: &mut [u16]) -> u64 {
    Strip::tiles_mut(wins).iter_mut().for_each(|tile| *tile = tile.to_le());
    distances.iter_mut().for_each(|dtz| *dtz = dtz.to_le());
    XxHash3_64::oneshot(bytemuck::cast_slice(wins)) ^ XxHash3_64::oneshot(bytemuck::cast_slice(distances))
}

#[inline(always)]
fn pack_block<S: Simd>(simd: S, block: &Block, deep_wins: &[DeepWins]) -> PackedBlock {
    let unit = usize::from(block.unit);
    let mut plane = Scratch::empty(block.shape.strips());
    let tiles = Strip::tiles_mut(&mut plane);
    for wins in deep_wins {
        for &spot in wins.by_unit[unit].in_block(block) {
            tiles[block.tile(spot)] |= 1 << spot.bit();
        }
    }

    // A win's place in the plane's order is the number of bits before it, so none needs sorting.
    let mut wins_before = Vec::with_capacity(tiles.len() + 1);
    let mut total = 0;
    for tile in &*tiles {
        wins_before.push(total);
        total += tile.count_ones();
    }
    wins_before.push(total);
    let mut distances = vec![0; total as usize];
    for wins in deep_wins {
        for &spot in wins.by_unit[unit].in_block(block) {
            let tile = block.tile(spot);
            let before_in_tile = (tiles[tile] & ((1 << spot.bit()) - 1)).count_ones();
            distances[(wins_before[tile] + before_in_tile) as usize] = wins.dtz;
        }
    }

    let mut packed = PackedBlock::default();
    let mut sets = SetWriter::new();
    let mut numbers = Vec::new();
    for (index, run) in plane.chunks(RUN).enumerate() {
        let start = wins_before[8 * RUN * index] as usize;
        let end = wins_before[8 * (RUN * index + run.len())] as usize;
        if start < end {
            for strip in run {
                sets.push(simd, Lanes::load(simd, strip));
            }
            sets.finish(&mut packed.bytes);
            numbers.extend(distances[start..end].iter().map(|&dtz| number_of(dtz)));
            ladder::write(simd, &mut numbers, &mut packed.bytes);
        }
        packed.end_run();
    }
    packed.bytes.shrink_to_fit();
    packed.hash = hash(&mut plane, &mut distances);
    packed
}

#[inline(always)]
fn hash_block<S: Simd>(simd: S, file: &TableFile, block: &Block) -> Result<u64> {
    let mut plane = Scratch::unwritten(block.shape.strips());
    let mut numbers = Vec::new();
    for (index, strips) in plane.chunks_mut(RUN).enumerate() {
        let mut sets = Sets::new(file.run(block, index)?);
        let (_, ladder) = sets.literals();
        for strip in strips.iter_mut() {
            *strip = sets.next(simd).strip();
        }
        let wins: usize = Strip::tiles(strips).iter().map(|tile| tile.count_ones() as usize).sum();
        let first = numbers.len();
        numbers.resize(first + wins, 0);
        ladder::read_all(ladder, &mut numbers[first..]);
    }
    let mut distances: Vec<u16> = numbers.into_iter().map(dtz_of).collect();
    Ok(hash(&mut plane, &mut distances))
}
