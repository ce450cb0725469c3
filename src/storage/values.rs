//! The values stream. Each strip names its most common value, and lists the positions with the
//! other two as sparse sets. Only the first copy of a position is coded.
//!
//! ```text
//! a run:   the usual values (2 bits a strip, in 8 bytes)   two sets for each strip, as in sets.rs
//! ```

use twox_hash::XxHash3_64;

use super::bitstream::bytes_at;
use super::packed::{PackedBundle, fingerprint, pack_bundles};
use super::sets::{SetWriter, Sets};
use super::{Packed, RUN, Statistics, TableFile};
use crate::error::{Error, Result};
use crate::game::Table;
use crate::kernels::{Kernel, Lanes, Simd, dispatch, prefetch};
use crate::parallel;
use crate::tiles::{Block, Layout, Plane, Pool, Rings, Scratch, Shape, Strip, Values, sweep};

const USUAL_VALUES_BYTES: usize = 8;

/// The arrangements of a block that are lost, and that are not won.
struct BlockCounts {
    lost: u64,
    unwon: u64,
}

/// Counts and fingerprints a table's values and, with `keep`, codes them.
pub fn pack(kernel: Kernel, values: &Values, keep: bool) -> Packed {
    pack_blocks(values.lost.layout, &|block, bundle| {
        pack_block(kernel, block, values.lost.block(block), values.unwon.block(block), keep, bundle)
    })
}

/// The same for the values that a table's scores stand for.
pub fn pack_scores(kernel: Kernel, scores: &Plane, keep: bool) -> Packed {
    pack_blocks(scores.layout, &|block, bundle| {
        let mut lost = Scratch::unwritten(block.shape.strips());
        let mut unwon = Scratch::unwritten(block.shape.strips());
        dispatch!(kernel, simd => values_of_scores(simd, scores.block(block), &mut lost, &mut unwon));
        pack_block(kernel, block, &lost, &unwon, keep, bundle)
    })
}

/// The value at the first copy of a position: the plain form of a [`Reading`](super::Reading).
#[cfg(test)]
pub fn get(file: &TableFile, place: crate::tiles::Place<'_>) -> Result<crate::Value> {
    use crate::Value;
    // By their codes. A strip's two sets are of the two values after its usual one, going round.
    const VALUES: [Value; 3] = [Value::Loss, Value::Draw, Value::Win];
    let (run, tile) = file.run_at(place)?;
    let strip = tile / 8;
    let sets = Sets::new(run.get(USUAL_VALUES_BYTES..).unwrap_or_default());
    let usual = (u64::from_le_bytes(bytes_at(run, 0)) >> (2 * strip)) as usize % 4;
    let in_set = |set: usize| sets.find(2 * strip + set, tile % 8, place.spot.bit()).is_some();
    let after_usual = if in_set(0) { 1 } else { 2 * usize::from(in_set(1)) };
    Ok(VALUES[(usual + after_usual) % 3])
}

/// Decodes a whole table.
pub fn load(kernel: Kernel, pool: &Pool, file: &TableFile) -> Result<Values> {
    let layout = file.layout();
    let mut values = Values::unwritten(pool, layout)?;
    let planes = [values.lost.part(), values.unwon.part()];
    let blocks = sweep(layout, planes, |block, [mut lost, mut unwon]| {
        let first = block.all_first_copies(layout.rings);
        let failure = unpack(kernel, file, block, &first, &mut lost, &mut unwon).err();
        kernel.spread_first_copies(block, &first, &mut lost);
        kernel.spread_first_copies(block, &first, &mut unwon);
        LoadedBlock { failure, none_lost: block.shape.is_empty(&lost), all_won: block.shape.is_empty(&unwon) }
    });
    values.lost.note_empty_blocks(blocks.iter().map(|block| block.none_lost).collect());
    values.unwon.note_empty_blocks(blocks.iter().map(|block| block.all_won).collect());
    blocks.into_iter().find_map(|block| block.failure).map_or(Ok(values), Err)
}

struct LoadedBlock {
    failure: Option<Error>,
    none_lost: bool,
    all_won: bool,
}

/// The fingerprint of what a file decodes to.
pub fn decoded_fingerprint(kernel: Kernel, file: &TableFile) -> Result<u64> {
    let hashes = parallel::try_map(&file.layout().blocks, |block| {
        let first = block.all_first_copies(Rings::get());
        let mut lost = Scratch::unwritten(first.len());
        let mut unwon = Scratch::unwritten(first.len());
        unpack(kernel, file, block, &first, &mut lost, &mut unwon)
            .map(|()| hash(kernel, block, &[&lost, &unwon]))
    })?;
    Ok(fingerprint(hashes.into_iter()))
}

/// The hash of the first copies in some planes of a block, as little-endian tiles.
pub fn hash(kernel: Kernel, block: &Block, planes: &[&[Strip]]) -> u64 {
    let in_file = block.shape.strips_in_file();
    let mut masked = Scratch::unwritten(planes.len() * in_file);
    for (masked, plane) in masked.chunks_mut(in_file).zip(planes) {
        let (rows, padding) = masked.split_at_mut(plane.len());
        dispatch!(kernel, _simd => block.keep_first_copies(Rings::get(), plane, rows));
        padding.fill(Strip::EMPTY);
    }
    Strip::tiles_mut(&mut masked).iter_mut().for_each(|tile| *tile = tile.to_le());
    XxHash3_64::oneshot(bytemuck::cast_slice(&masked))
}

/// Decodes the positions of a block that are set in `first`, and clears the others in both planes.
pub fn unpack(
    kernel: Kernel,
    file: &TableFile,
    block: &Block,
    first: &[Strip],
    lost: &mut [Strip],
    unwon: &mut [Strip],
) -> Result<()> {
    for (index, start) in (0..first.len()).step_by(RUN).enumerate() {
        let run = file.run(block, index)?;
        let first = &first[start..first.len().min(start + RUN)];
        dispatch!(kernel, simd => read_run(simd, run, first, &mut lost[start..], &mut unwon[start..]));
    }
    Ok(())
}

/// Decodes as many strips of a run as `first` has.
#[inline(always)]
pub(super) fn read_run<S: Simd>(
    simd: S,
    run: &[u8],
    first: &[Strip],
    lost: &mut [Strip],
    unwon: &mut [Strip],
) {
    let mut usual_values = u64::from_le_bytes(bytes_at(run, 0));
    let mut sets = Sets::new(run.get(USUAL_VALUES_BYTES..).unwrap_or_default());
    for ((first, lost), unwon) in first.iter().zip(lost).zip(unwon) {
        let first = Lanes::load(simd, first);
        let usual = (usual_values % 4 % 3) as usize;
        let next = sets.next(simd) & first;
        let after_next = sets.next(simd) & first & !next;
        let rest = first ^ next ^ after_next;
        // By the usual value: which of the three are the losses, and which the wins.
        *lost = [rest, after_next, next][usual].strip();
        *unwon = (first ^ [after_next, next, rest][usual]).strip();
        usual_values >>= 2;
    }
}

fn pack_blocks(
    layout: &Layout,
    pack_block: &(dyn Fn(&Block, &mut PackedBundle) -> BlockCounts + Sync),
) -> Packed {
    let (bundles, counts) = pack_bundles(layout, pack_block);
    let all = Table::sliding(layout.counts.mover, layout.counts.opponent).arrangements();
    let losses: u64 = counts.iter().map(|block| block.lost).sum();
    let unwon: u64 = counts.iter().map(|block| block.unwon).sum();
    let stats = Statistics { wins: all - unwon, draws: unwon - losses, losses, ..Statistics::default() };
    Packed::new(bundles, None, stats)
}

fn pack_block(
    kernel: Kernel,
    block: &Block,
    lost: &[Strip],
    unwon: &[Strip],
    keep: bool,
    bundle: &mut PackedBundle,
) -> BlockCounts {
    let arrangements = |strips| dispatch!(kernel, _simd => arrangements(block, strips));
    bundle.hashes.push(hash(kernel, block, &[lost, unwon]));
    if keep {
        dispatch!(kernel, simd => write_runs(simd, block, lost, unwon, bundle));
    }
    BlockCounts { lost: arrangements(lost), unwon: arrangements(unwon) }
}

/// The number of arrangements that the bits set in a block stand for, the mirror's included. A tile's
/// 64 bits stand equally for all the states of its three orbits.
#[inline(always)]
fn arrangements(block: &Block, strips: &[Strip]) -> u64 {
    let rings = Rings::get();
    let stride = block.shape.strips_in_row();
    let mut by_column = [[0u64; 8]; Shape::MOST_STRIPS_IN_ROW];
    for (row, outer) in strips.chunks(stride).zip(rings.orbits_of(block.outer)) {
        // An orbit has 1, 2, 4 or 8 states.
        let doublings = outer.states.trailing_zeros();
        for (sums, strip) in by_column.iter_mut().zip(row) {
            // Counting needs no memory, so the next block can be on its way.
            prefetch(std::ptr::from_ref(strip).wrapping_add(strips.len()));
            *sums =
                std::array::from_fn(|tile| sums[tile] + (u64::from(strip.0[tile].count_ones()) << doublings));
        }
    }
    let columns = by_column.as_flattened().iter().zip(rings.orbits_of(block.inner));
    let sum: u64 = columns.map(|(sum, inner)| sum * u64::from(inner.states)).sum();
    let ways_round = if block.is_own_mirror() { 1 } else { 2 };
    sum * u64::from(rings.orbit(block.middle).states) * ways_round / 64
}

#[inline(always)]
fn values_of_scores<S: Simd>(simd: S, scores: &[Strip], lost: &mut [Strip], unwon: &mut [Strip]) {
    for (at, (lost, unwon)) in lost.iter_mut().zip(unwon).enumerate() {
        let scores = Lanes::load_scores(simd, scores, at);
        *lost = Lanes::lost(&scores).strip();
        *unwon = Lanes::unwon(&scores).strip();
    }
}

#[inline(always)]
fn write_runs<S: Simd>(simd: S, block: &Block, lost: &[Strip], unwon: &[Strip], packed: &mut PackedBundle) {
    let first = &*block.all_first_copies(Rings::get());
    let mut sets = SetWriter::new();
    // The rows that a file adds have no positions, so they take no bytes in a run. But they may add a run.
    for start in (0..block.shape.strips_in_file()).step_by(RUN) {
        let mut usual_values = 0;
        for at in start..first.len().min(start + RUN) {
            let first = Lanes::load(simd, &first[at]);
            let lost = Lanes::load(simd, &lost[at]) & first;
            let unwon = Lanes::load(simd, &unwon[at]) & first;
            let drawn = unwon ^ lost;
            let won = first ^ unwon;
            // Leave out the value that would take the most bytes; the lowest, in a tie.
            let lost_bytes = lost.nonzero_bytes().count_ones();
            let drawn_bytes = drawn.nonzero_bytes().count_ones();
            let mostly_won = won.nonzero_bytes().count_ones() > lost_bytes.max(drawn_bytes);
            let usual = usize::from(drawn_bytes > lost_bytes).max(2 * usize::from(mostly_won));
            let after_each_value = [drawn, won, lost, drawn];
            sets.push(simd, after_each_value[usual]);
            sets.push(simd, after_each_value[usual + 1]);
            usual_values |= (usual as u64) << (2 * (at - start));
        }
        packed.bytes.extend_from_slice(&usual_values.to_le_bytes());
        sets.finish(&mut packed.bytes);
        packed.end_run();
    }
}
