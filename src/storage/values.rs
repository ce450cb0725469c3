//! The values stream. Each strip names its most common value, and lists the positions with the
//! other two as sparse sets. Only the first copy of a position is coded.

use rayon::prelude::*;
use twox_hash::XxHash3_64;

use super::bitstream::bytes_at;
use super::file::{PackedBlock, fingerprint};
use super::sets::{SetWriter, Sets};
use super::{Packed, RUN, Stats, TableFile};
use crate::error::Result;
use crate::game::{Table, Value};
use crate::kernels::{Kernel, Lanes, Simd, dispatch};
use crate::tiles::{Block, Layout, Place, Plane, Pool, Rings, Scratch, Strip, Values, sweep};

/// By their codes. A strip's two sets are of the two values after its usual one, going round.
const VALUES: [Value; 3] = [Value::Loss, Value::Draw, Value::Win];

/// Counts and fingerprints a table's values and, with `keep`, codes them.
pub fn pack(kernel: Kernel, values: &Values, keep: bool) -> Packed {
    pack_blocks(values.lost.layout, |block| {
        pack_block(kernel, block, values.lost.block(block), values.unwon.block(block), keep)
    })
}

/// Codes the values that a table's scores stand for.
pub fn pack_scores(kernel: Kernel, scores: &Plane) -> Packed {
    pack_blocks(scores.layout, |block| {
        let (mut lost, mut unwon) =
            (Scratch::unwritten(block.shape.strips()), Scratch::unwritten(block.shape.strips()));
        dispatch!(kernel, simd => for at in 0..lost.len() {
            let planes = super::dtm::lost_and_unwon(&Lanes::load_scores(simd, scores.block(block), at));
            (lost[at], unwon[at]) = (planes.0.strip(), planes.1.strip());
        });
        pack_block(kernel, block, &lost, &unwon, true)
    })
}

fn pack_blocks(
    layout: &Layout,
    pack_block: impl Fn(&Block) -> (PackedBlock, [u64; 2]) + Send + Sync,
) -> Packed {
    let (blocks, counts): (Vec<_>, Vec<_>) = layout.blocks.par_iter().map(pack_block).unzip();
    let [losses, unwon] = [0, 1].map(|plane| counts.iter().map(|counts| counts[plane]).sum::<u64>());
    let all = Table::sliding(layout.counts[0], layout.counts[1]).arrangements();
    Packed::new(blocks, None, Stats { wins: all - unwon, draws: unwon - losses, losses, ..Stats::default() })
}

/// With the arrangements that are lost, and that are not won.
fn pack_block(
    kernel: Kernel,
    block: &Block,
    lost: &[Strip],
    unwon: &[Strip],
    keep: bool,
) -> (PackedBlock, [u64; 2]) {
    let rings = Rings::get();
    let first = dispatch!(kernel, _simd => block.all_first_copies(rings));
    let counts =
        dispatch!(kernel, _simd => [block.arrangements(rings, lost), block.arrangements(rings, unwon)]);
    let mut packed = PackedBlock::default();
    if keep {
        dispatch!(kernel, simd => write_runs(simd, lost, unwon, &first, &mut packed));
    }
    packed.hash = hash(kernel, &[lost, unwon], &first);
    (packed, counts)
}

/// The hash of the first copies in some planes of a block, as little-endian tiles.
pub(super) fn hash(kernel: Kernel, planes: &[&[Strip]], first: &[Strip]) -> u64 {
    let mut masked = Scratch::unwritten(planes.len() * first.len());
    for (masked, plane) in masked.chunks_exact_mut(first.len()).zip(planes) {
        let tiles = Strip::tiles(plane).iter().zip(Strip::tiles(first));
        dispatch!(kernel, _simd => for (masked, (tile, first)) in Strip::tiles_mut(masked).iter_mut().zip(tiles) {
            *masked = (tile & first).to_le();
        });
    }
    XxHash3_64::oneshot(bytemuck::cast_slice(&masked))
}

/// The value at the first copy of a position.
#[inline(always)]
pub fn get(file: &TableFile, place: Place<'_>) -> Result<Value> {
    let (run, tile) = file.run_at(place)?;
    let (strip, sets) = (tile / 8, Sets::new(run.get(8..).unwrap_or_default()));
    let usual = (u64::from_le_bytes(bytes_at(run, 0)) >> (2 * strip)) as usize % 4;
    let in_set = |set: usize| sets.find(2 * strip + set, tile % 8, place.spot.bit()).is_some();
    let after_usual = if in_set(0) { 1 } else { 2 * usize::from(in_set(1)) };
    Ok(VALUES[(usual + after_usual) % 3])
}

/// Decodes a whole table.
pub fn load(kernel: Kernel, pool: &Pool, file: &TableFile) -> Result<Values> {
    let layout = file.layout();
    let (mut lost, mut unwon) = (Plane::unwritten(pool, layout, 1)?, Plane::unwritten(pool, layout, 1)?);
    let blocks = sweep(
        layout,
        [&mut lost, &mut unwon],
        |_| Ok(()),
        |(), block, [lost, unwon]| {
            let first = block.all_first_copies(layout.rings);
            unpack(kernel, file, block, &first, lost, unwon)?;
            kernel.spread_copies(block, lost);
            kernel.spread_copies(block, unwon);
            Ok(())
        },
    )?;
    blocks.into_iter().flatten().collect::<Result<()>>()?;
    Ok(Values { lost, unwon })
}

/// The fingerprint of what a file decodes to.
pub fn decoded_fingerprint(kernel: Kernel, file: &TableFile) -> Result<u64> {
    let hash_block = |block: &Block| {
        let first = block.all_first_copies(Rings::get());
        let (mut lost, mut unwon) = (Scratch::unwritten(first.len()), Scratch::unwritten(first.len()));
        unpack(kernel, file, block, &first, &mut lost, &mut unwon)?;
        Ok(hash(kernel, &[&lost, &unwon], &first))
    };
    Ok(fingerprint(
        file.layout().blocks.par_iter().map(hash_block).collect::<Result<Vec<u64>>>()?.into_iter(),
    ))
}

/// Decodes the positions of a block that are set in `first`, and clears the others in both planes.
pub(super) fn unpack(
    kernel: Kernel,
    file: &TableFile,
    block: &Block,
    first: &[Strip],
    lost: &mut [Strip],
    unwon: &mut [Strip],
) -> Result<()> {
    for (index, ((first, lost), unwon)) in
        first.chunks(RUN).zip(lost.chunks_mut(RUN)).zip(unwon.chunks_mut(RUN)).enumerate()
    {
        let run = file.run(block, index)?;
        dispatch!(kernel, simd => read_run(simd, run, first, lost, unwon));
    }
    Ok(())
}

#[inline(always)]
fn write_runs<S: Simd>(simd: S, lost: &[Strip], unwon: &[Strip], first: &[Strip], packed: &mut PackedBlock) {
    let mut sets = SetWriter::new();
    packed.bytes.reserve(first.len() * 64);
    for start in (0..first.len()).step_by(RUN) {
        let mut usual_values = 0;
        for at in start..first.len().min(start + RUN) {
            let first = Lanes::load(simd, &first[at]);
            let (lost, unwon) = (Lanes::load(simd, &lost[at]) & first, Lanes::load(simd, &unwon[at]) & first);
            let (drawn, won) = (unwon ^ lost, first ^ unwon);
            // Leave out the value that would take the most bytes; the lowest, in a tie.
            let (of_lost, of_drawn) = (lost.nonzero_bytes().count_ones(), drawn.nonzero_bytes().count_ones());
            let mostly_won = won.nonzero_bytes().count_ones() > of_lost.max(of_drawn);
            let usual = usize::from(of_drawn > of_lost).max(2 * usize::from(mostly_won));
            let round = [drawn, won, lost, drawn];
            sets.push(simd, round[usual]);
            sets.push(simd, round[usual + 1]);
            usual_values |= (usual as u64) << (2 * (at - start));
        }
        packed.bytes.extend_from_slice(&usual_values.to_le_bytes());
        sets.finish(&mut packed.bytes);
        packed.end_run();
    }
    packed.bytes.shrink_to_fit();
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
    let mut sets = Sets::new(run.get(8..).unwrap_or_default());
    for ((first, lost), unwon) in first.iter().zip(lost).zip(unwon) {
        let (first, usual) = (Lanes::load(simd, first), (usual_values % 4 % 3) as usize);
        let next = sets.next(simd) & first;
        let after_next = sets.next(simd) & first & !next;
        let rest = first ^ next ^ after_next;
        // By the usual value: which of the three are the losses, and which the wins.
        *lost = [rest, after_next, next][usual].strip();
        *unwon = (first ^ [after_next, next, rest][usual]).strip();
        usual_values >>= 2;
    }
}
