//! From a DTM stream to one distance, or to all the scores of a table.

use super::code::{BITS, RunReader, hash, plies};
use crate::error::Result;
use crate::game::Value;
use crate::kernels::{Kernel, Simd, dispatch};
use crate::parallel;
use crate::storage::packed::fingerprint;
use crate::storage::{RUN, TILES_IN_RUN, TableFile, values};
use crate::tiles::{
    Block, Part, Place, Plane, Pool, Rings, Scratch, Strip, by_unit, score, sweep_blocks, sweep_units,
};

/// The plies to mate at the first copy of a position that has this `value`, a win or a loss.
pub fn get(
    kernel: Kernel,
    file: &TableFile,
    values: &TableFile,
    place: Place<'_>,
    value: Value,
) -> Result<u16> {
    let (run, tile) = file.run_at(place)?;
    let (values_run, _) = values.run_at(place)?;
    let moves = dispatch!(kernel, simd => moves_at(simd, run, values_run, place, tile));
    Ok(plies(moves, value))
}

/// Decodes a whole table's scores.
pub fn load(kernel: Kernel, pool: &Pool, file: &TableFile, values: &TableFile) -> Result<Plane> {
    file.check_goes_with(values)?;
    let layout = file.layout();
    let load_block = |block: &Block, mut scores: Part<'_>| {
        let first = block.all_first_copies(Rings::get());
        let unpacked = unpack(kernel, file, values, block, &first, &mut scores);
        kernel.spread_first_copies(block, &first, &mut scores);
        unpacked.err()
    };
    let mut scores = Plane::unwritten(pool, layout, score::BITS)?;
    let failures = sweep_units(layout, by_unit(layout, scores.part()), |unit, scores| {
        let failures = sweep_blocks(layout, unit, scores, load_block);
        // The files may have hundreds of megabytes, for which a solve's budget has no room.
        file.release_pages();
        values.release_pages();
        Ok(failures.into_iter().flatten().next())
    })?;
    failures.into_iter().flatten().next().map_or(Ok(scores), Err)
}

/// The fingerprint of what a file decodes to.
pub fn decoded_fingerprint(kernel: Kernel, file: &TableFile, values: &TableFile) -> Result<u64> {
    let hashes = parallel::try_map(&file.layout().blocks, |block| {
        let first = block.all_first_copies(Rings::get());
        let mut scores = Scratch::unwritten(score::BITS * first.len());
        unpack(kernel, file, values, block, &first, &mut scores).map(|()| hash(kernel, block, &scores))
    })?;
    Ok(fingerprint(hashes.into_iter()))
}

/// The values of some tiles, which say which positions have a number.
struct KnownValues<'a> {
    first: &'a [u64],
    lost: &'a [u64],
    unwon: &'a [u64],
}

impl<'a> KnownValues<'a> {
    #[inline(always)]
    fn new(first: &'a [Strip], lost: &'a [Strip], unwon: &'a [Strip]) -> Self {
        KnownValues { first: Strip::tiles(first), lost: Strip::tiles(lost), unwon: Strip::tiles(unwon) }
    }

    #[inline(always)]
    fn decided(&self, tile: usize) -> u64 {
        self.first[tile] & !self.unwon[tile] | self.lost[tile]
    }
}

/// Decodes the `first` copies of a block, and clears the other bits.
pub fn unpack(
    kernel: Kernel,
    file: &TableFile,
    values: &TableFile,
    block: &Block,
    first: &[Strip],
    scores: &mut [Strip],
) -> Result<()> {
    let mut lost = Scratch::unwritten(first.len());
    let mut unwon = Scratch::unwritten(first.len());
    values::unpack(kernel, values, block, first, &mut lost, &mut unwon)?;
    let known = KnownValues::new(first, &lost, &unwon);
    dispatch!(kernel, simd => read_runs(simd, file, block, &known, Strip::tiles_mut(scores)))
}

#[inline(always)]
fn read_runs<S: Simd>(
    simd: S,
    file: &TableFile,
    block: &Block,
    known: &KnownValues<'_>,
    scores: &mut [u64],
) -> Result<()> {
    let tiles = known.first.len();
    for start in (0..tiles).step_by(TILES_IN_RUN) {
        let mut reader = RunReader::new(file.run(block, start / TILES_IN_RUN)?);
        for tile in start..tiles.min(start + TILES_IN_RUN) {
            let decided = known.decided(tile);
            let moves = if decided == 0 { [0; BITS] } else { reader.read(simd, decided) };
            for bit in 0..BITS {
                scores[bit * tiles + tile] = moves[bit] ^ known.lost[tile];
            }
            scores[BITS * tiles + tile] = known.unwon[tile];
        }
    }
    Ok(())
}

/// The number of moves at a place, whose tile has this `index` in its run.
#[inline(always)]
fn moves_at<S: Simd>(simd: S, run: &[u8], values_run: &[u8], place: Place<'_>, index: usize) -> u16 {
    let block = place.block;
    let stride = block.shape.strips_in_row();
    let first_strip = (place.tile() - index) / 8;
    let strips = index / 8 + 1;
    let [mut first, mut lost, mut unwon] = [[Strip::EMPTY; RUN]; 3];
    for (strip, first) in (first_strip..).zip(&mut first[..strips]) {
        let columns = 8 * (strip % stride)..usize::from(block.shape.columns);
        for (tile, column) in first.0.iter_mut().zip(columns) {
            *tile = block.first_copies(Rings::get(), strip / stride, column);
        }
    }
    values::read_run(simd, values_run, &first[..strips], &mut lost, &mut unwon);

    let known = KnownValues::new(&first, &lost, &unwon);
    let mut reader = RunReader::new(run);
    for tile in 0..index {
        reader.skip(known.decided(tile).count_ones());
    }
    let bits = reader.read(simd, known.decided(index));
    (0..BITS).map(|bit| ((bits[bit] >> place.spot.bit() & 1) as u16) << bit).sum()
}
