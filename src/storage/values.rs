//! The values stream. Each strip names its most common value, and lists the positions with the
//! other two as sparse sets. Only the first copy of a position is coded.

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::bitstream::bytes_at;
use super::file::{PackedBlock, fingerprint};
use super::sets::{SetWriter, Sets};
use super::{Packed, RUN, Stats, TableFile};
use crate::error::Result;
use crate::game::{Table, Value};
use crate::kernels::{Kernel, Simd, Task};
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
        for at in 0..lost.len() {
            (lost[at], unwon[at]) = super::dtm::lost_and_unwon(scores.block(block), at);
        }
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
    let (first, counts) = kernel.vectorise(
        #[inline(always)]
        || {
            (
                block.all_first_copies(rings),
                [block.arrangements(rings, lost), block.arrangements(rings, unwon)],
            )
        },
    );
    let mut packed =
        if keep { kernel.run(PackBlock { lost, unwon, first: &first }) } else { PackedBlock::default() };
    packed.hash = hash(kernel, &[lost, unwon], &first);
    (packed, counts)
}

/// The hash of the first copies in some planes of a block, as little-endian tiles.
pub(super) fn hash(kernel: Kernel, planes: &[&[Strip]], first: &[Strip]) -> u64 {
    let mut masked = Scratch::unwritten(planes.len() * first.len());
    kernel.vectorise(
        #[inline(always)]
        || {
            for (masked, plane) in masked.chunks_exact_mut(first.len()).zip(planes) {
                for (masked, (&strip, &first)) in masked.iter_mut().zip(plane.iter().zip(first)) {
                    *masked = strip & first;
                    masked.0.iter_mut().for_each(|tile| *tile = tile.to_le());
                }
            }
        },
    );
    xxh3_64(bytemuck::cast_slice(&masked))
}

/// The value at the first copy of a position.
#[inline(always)]
pub fn get(file: &TableFile, place: Place<'_>) -> Result<Value> {
    let (run, tile) = file.run_at(place)?;
    let (strip, sets) = (tile / 8, Sets::new(run.get(8..).unwrap_or_default()));
    let usual = (u64::from_le_bytes(bytes_at(run, 0)) >> (2 * strip)) as usize % 4;
    let in_set = |set: usize| sets.find(2 * strip + set, tile % 8, place.spot.bit()).is_some();
    Ok(VALUES[(usual
        + if in_set(0) {
            1
        } else if in_set(1) {
            2
        } else {
            0
        })
        % 3])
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
            let first = kernel.vectorise(
                #[inline(always)]
                || block.all_first_copies(layout.rings),
            );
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
        kernel.run(UnpackRun { run: file.run(block, index)?, first, lost, unwon });
    }
    Ok(())
}

struct PackBlock<'a> {
    lost: &'a [Strip],
    unwon: &'a [Strip],
    first: &'a [Strip],
}

impl Task for PackBlock<'_> {
    type Output = PackedBlock;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> PackedBlock {
        let (mut packed, mut sets) = (PackedBlock::default(), SetWriter::new());
        packed.bytes.reserve(self.first.len() * 64);
        for start in (0..self.first.len()).step_by(RUN) {
            let mut usual_values = 0;
            for at in start..self.first.len().min(start + RUN) {
                let first = simd.load(&self.first[at]);
                let (lost, unwon) =
                    (simd.and(simd.load(&self.lost[at]), first), simd.and(simd.load(&self.unwon[at]), first));
                let (drawn, won) = (simd.xor(unwon, lost), simd.xor(first, unwon));
                // Leave out the value that would take the most bytes; the lowest, in a tie.
                let [of_lost, of_drawn, of_won] =
                    [simd.nonzero_bytes(lost), simd.nonzero_bytes(drawn), simd.nonzero_bytes(won)]
                        .map(u64::count_ones);
                let usual =
                    usize::from(of_drawn > of_lost).max(2 * usize::from(of_won > of_lost.max(of_drawn)));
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
        packed
    }
}

pub(super) struct UnpackRun<'a> {
    pub run: &'a [u8],
    pub first: &'a [Strip],
    pub lost: &'a mut [Strip],
    pub unwon: &'a mut [Strip],
}

impl Task for UnpackRun<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let mut usual_values = u64::from_le_bytes(bytes_at(self.run, 0));
        let mut sets = Sets::new(self.run.get(8..).unwrap_or_default());
        for ((first, lost), unwon) in self.first.iter().zip(self.lost).zip(self.unwon) {
            let (first, usual) = (simd.load(first), (usual_values % 4 % 3) as usize);
            let next = simd.and(sets.next(simd), first);
            let not_next = simd.xor(first, next);
            let after_next = simd.and(sets.next(simd), not_next);
            let rest = simd.xor(not_next, after_next);
            // By the usual value: which of the three are the losses, and which the wins.
            *lost = simd.store([rest, after_next, next][usual]);
            *unwon = simd.store(simd.xor(first, [after_next, next, rest][usual]));
            usual_values >>= 2;
        }
    }
}
