//! The DTZ stream, which holds only the *deep* wins: those whose DTZ is neither 1 nor 3.
//!
//! They are a few percent of a table. Every other distance follows by a short search, which
//! `probe` does. A run is the set of its deep wins, then their distances in a ladder code.

use twox_hash::XxHash3_64;

use super::bitstream::ones;
use super::packed::{PackedBundle, ValuesSummary, fingerprint, pack_bundles};
use super::sets::{SetWriter, Sets};
use super::{Packed, RUN, TableFile, ladder};
use crate::error::Result;
use crate::kernels::{Kernel, Lanes, Simd, dispatch, prefetch};
use crate::parallel;
use crate::tiles::{Block, Layout, Place, Plane, Pool, Scratch, Strip, UnitList, sweep};

/// The ladder's number for DTZ 0. Even distances are rare, so they come after all the odd ones.
const FIRST_EVEN: u16 = 4096;

/// The longest DTZ of a win that is not stored.
pub const LONGEST_SHALLOW: u16 = 3;

/// The wins of a table that have one DTZ.
pub struct DeepWins {
    pub dtz: u16,
    /// Their first copies.
    pub by_unit: Vec<UnitList>,
}

/// Whether wins with this DTZ are stored.
pub fn is_deep(dtz: u16) -> bool {
    dtz != 1 && dtz != LONGEST_SHALLOW
}

fn number_of(dtz: u16) -> u16 {
    if dtz % 2 == 1 { (dtz - 5) / 2 } else { FIRST_EVEN + dtz / 2 }
}

fn dtz_of(number: u16) -> u16 {
    if number < FIRST_EVEN { 2 * number + 5 } else { 2 * (number - FIRST_EVEN) }
}

/// Codes the deep wins of a table, to go with its values.
pub fn pack(kernel: Kernel, layout: &Layout, deep_wins: &[DeepWins], values: ValuesSummary) -> Packed {
    let (bundles, _) = pack_bundles(layout, &|block, bundle| {
        dispatch!(kernel, simd => pack_block(simd, block, deep_wins, bundle));
    });
    Packed::new(bundles, Some(values.fingerprint), values.stats)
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

/// The wins that take more than these plies, which must be at least [`LONGEST_SHALLOW`].
pub fn wins_beyond(kernel: Kernel, pool: &Pool, file: &TableFile, plies: u16) -> Result<Plane> {
    let layout = file.layout();
    let mut late = Plane::unwritten(pool, layout, 1)?;
    let by_block = sweep(layout, late.part(), |block, mut late| -> Result<bool> {
        let (wins, distances) = unpack(kernel, file, block)?;
        late.fill(Strip::EMPTY);
        if distances.iter().all(|&dtz| dtz <= plies) {
            return Ok(true);
        }
        let spots = kernel.list(block, &wins[..late.len()]);
        for (spot, _) in spots.into_iter().zip(distances).filter(|&(_, dtz)| dtz > plies) {
            for copies in block.copies(layout.rings, spot).tiles {
                Strip::tiles_mut(&mut late)[copies.tile] |= copies.bits;
            }
        }
        Ok(false)
    });
    late.note_empty_blocks(by_block.into_iter().collect::<Result<_>>()?);
    Ok(late)
}

/// The fingerprint of what a file decodes to.
pub fn decoded_fingerprint(kernel: Kernel, file: &TableFile) -> Result<u64> {
    let hash_block =
        |block| unpack(kernel, file, block).map(|(mut wins, mut dtzs)| hash(&mut wins, &mut dtzs));
    Ok(fingerprint(parallel::try_map(&file.layout().blocks, hash_block)?.into_iter()))
}

/// A block's deep wins, as a plane with a file's padding, and their distances in the plane's order.
pub fn unpack(kernel: Kernel, file: &TableFile, block: &Block) -> Result<(Scratch, Vec<u16>)> {
    let mut wins = Scratch::unwritten(block.shape.strips_in_file());
    let distances = dispatch!(kernel, simd => read_block(simd, file, block, &mut wins))?;
    Ok((wins, distances))
}

/// The hash of a block's deep wins, as a plane, and of their distances in the plane's order.
fn hash(wins: &mut [Strip], distances: &mut [u16]) -> u64 {
    Strip::tiles_mut(wins).iter_mut().for_each(|tile| *tile = tile.to_le());
    distances.iter_mut().for_each(|dtz| *dtz = dtz.to_le());
    XxHash3_64::oneshot(bytemuck::cast_slice(wins)) ^ XxHash3_64::oneshot(bytemuck::cast_slice(distances))
}

#[inline(always)]
fn pack_block<S: Simd>(simd: S, block: &Block, deep_wins: &[DeepWins], packed: &mut PackedBundle) {
    let lists =
        Vec::from_iter(deep_wins.iter().map(|wins| wins.by_unit[usize::from(block.unit)].in_block(block)));
    // Each list lies in a place of its own, too short for the processor to see it coming.
    lists.iter().for_each(|spots| spots.iter().step_by(16).take(16).for_each(|spot| prefetch(spot)));
    // The loops below are kept apart, so that no store has to wait long for its address.
    let mut places: Vec<u32> = Vec::with_capacity(lists.iter().map(|spots| spots.len()).sum());
    for spots in &lists {
        places.extend(spots.iter().map(|&spot| (64 * block.tile(spot) + spot.bit()) as u32));
    }
    let mut plane = Scratch::empty(block.shape.strips_in_file());
    let tiles = Strip::tiles_mut(&mut plane);
    for &place in &places {
        tiles[place as usize / 64] |= 1 << (place % 64);
    }

    // A win's place in the plane's order is the number of bits before it, so none needs sorting.
    let mut room = Scratch::unwritten(tiles.len() / 16 + 1);
    let wins_before: &mut [u32] = bytemuck::cast_slice_mut(&mut room);
    let mut total = 0;
    for (before, tile) in wins_before.iter_mut().zip(&*tiles) {
        *before = total;
        total += tile.count_ones();
    }
    wins_before[tiles.len()] = total;
    let mut distances = vec![0; total as usize];
    for place in &mut places {
        let tile = *place as usize / 64;
        *place = wins_before[tile] + (tiles[tile] & ((1 << (*place % 64)) - 1)).count_ones();
    }
    let mut in_order = places.iter();
    for (wins, spots) in deep_wins.iter().zip(lists) {
        for &place in in_order.by_ref().take(spots.len()) {
            distances[place as usize] = wins.dtz;
        }
    }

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
    packed.hashes.push(hash(&mut plane, &mut distances));
}

/// Writes a block's deep wins to a `plane` as large as files have it, and gives their distances in its order.
#[inline(always)]
fn read_block<S: Simd>(simd: S, file: &TableFile, block: &Block, plane: &mut [Strip]) -> Result<Vec<u16>> {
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
    Ok(numbers.into_iter().map(dtz_of).collect())
}
