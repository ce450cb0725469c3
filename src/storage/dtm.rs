//! The DTM stream: the number of moves to mate of every position that the values stream has as won
//! or lost, coded a tile and a bit plane at a time.
//!
//! A run starts with a count `plain`. Each tile then has the lowest `plain` bits of all its
//! numbers. For each higher bit it has a flag for those still going, set if they have that bit or
//! a higher one; and, from the second such bit on, the bit below for those that go on.

use rayon::prelude::*;

use super::bitstream::{BitWriter, bits_at};
use super::file::{PackedBlock, fingerprint};
use super::values::{self, UnpackRun};
use super::{Longest, Packed, RUN, Stats, TableFile};
use crate::error::Result;
use crate::game::Value;
use crate::kernels::{Kernel, Simd, Task};
use crate::tiles::{Block, Place, Plane, Pool, Rings, Scratch, Spot, Strip, score, sweep};

/// The bits of a number of moves: a win's score, or a loss's inverted.
const BITS: usize = score::BITS - 1;

/// Fingerprints a table's scores and, with `keep`, codes them, to go with its file of `values`.
pub fn pack(kernel: Kernel, scores: &Plane, values: &TableFile, keep: bool) -> Packed {
    let rings = Rings::get();
    let pack_block = |block: &Block| {
        let (first, scores) = (
            kernel.vectorise(
                #[inline(always)]
                || block.all_first_copies(rings),
            ),
            scores.block(block),
        );
        let (mut packed, longest) = kernel.run(PackBlock { block, scores, first: &first, keep });
        packed.hash = values::hash(kernel, &scores.chunks_exact(first.len()).collect::<Vec<_>>(), &first);
        (packed, longest)
    };
    let (blocks, longest): (Vec<_>, Vec<_>) = scores.layout.blocks.par_iter().map(pack_block).unzip();
    let [longest_win, longest_loss] = [0, 1]
        .map(|kind| longest.iter().rev().filter_map(|both| both[kind]).max_by_key(|longest| longest.plies));
    Packed::new(blocks, Some(values.fingerprint()), Stats { longest_win, longest_loss, ..*values.stats() })
}

/// The plies to mate at the first copy of a position that has this `value`, a win or a loss.
pub fn get(
    kernel: Kernel,
    file: &TableFile,
    values: &TableFile,
    place: Place<'_>,
    value: Value,
) -> Result<u16> {
    let ((run, tile), (values_run, _)) = (file.run_at(place)?, values.run_at(place)?);
    let moves = kernel.run(Get { run, values_run, place, tile });
    Ok(if value == Value::Win { (2 * moves).saturating_sub(1) } else { 2 * moves })
}

/// Decodes a whole table's scores.
pub fn load(kernel: Kernel, pool: &Pool, file: &TableFile, values: &TableFile) -> Result<Plane> {
    let mut scores = Plane::unwritten(pool, file.layout(), score::BITS)?;
    let blocks = sweep(
        file.layout(),
        [&mut scores],
        |_| Ok(()),
        |(), block, [scores]| {
            unpack(kernel, file, values, block, scores)?;
            kernel.spread_copies(block, scores);
            Ok(())
        },
    )?;
    blocks.into_iter().flatten().collect::<Result<()>>()?;
    Ok(scores)
}

/// The fingerprint of what a file decodes to.
pub fn decoded_fingerprint(kernel: Kernel, file: &TableFile, values: &TableFile) -> Result<u64> {
    let hash_block = |block: &Block| {
        let mut scores = Scratch::unwritten(score::BITS * block.shape.strips());
        let first = unpack(kernel, file, values, block, &mut scores)?;
        Ok(values::hash(kernel, &scores.chunks_exact(first.len()).collect::<Vec<_>>(), &first))
    };
    Ok(fingerprint(
        file.layout().blocks.par_iter().map(hash_block).collect::<Result<Vec<u64>>>()?.into_iter(),
    ))
}

/// Decodes the first copies of a block, clears the other bits, and gives the first copies.
fn unpack(
    kernel: Kernel,
    file: &TableFile,
    values: &TableFile,
    block: &Block,
    scores: &mut [Strip],
) -> Result<Scratch> {
    let first = kernel.vectorise(
        #[inline(always)]
        || block.all_first_copies(Rings::get()),
    );
    let (mut lost, mut unwon) = (Scratch::unwritten(first.len()), Scratch::unwritten(first.len()));
    values::unpack(kernel, values, block, &first, &mut lost, &mut unwon)?;
    kernel.run(UnpackBlock { file, block, first: &first, lost: &lost, unwon: &unwon, scores })?;
    Ok(first)
}

#[inline(always)]
pub(super) fn lost_and_unwon(scores: &[Strip], at: usize) -> (Strip, Strip) {
    let (digit, mut any_low) = (scores.len() / score::BITS, Strip::EMPTY);
    for bit in 0..BITS {
        any_low = any_low | scores[bit * digit + at];
    }
    (scores[BITS * digit + at] & any_low, scores[BITS * digit + at])
}

/// One strip's numbers, which are 0 wherever a position is drawn or not a first copy.
#[derive(Clone, Copy)]
struct Numbers {
    won: Strip,
    lost: Strip,
    bits: [Strip; BITS],
    /// Where this bit or a higher one is set.
    reach: [Strip; BITS],
}

impl Numbers {
    const NONE: Numbers = Numbers {
        won: Strip::EMPTY,
        lost: Strip::EMPTY,
        bits: [Strip::EMPTY; BITS],
        reach: [Strip::EMPTY; BITS],
    };

    #[inline(always)]
    fn read(&mut self, scores: &[Strip], at: usize, first: Strip) {
        let ((lost, unwon), digit) = (lost_and_unwon(scores, at), scores.len() / score::BITS);
        (self.won, self.lost) = (first & !unwon, first & lost);
        let mut reach = Strip::EMPTY;
        for bit in (0..BITS).rev() {
            self.bits[bit] = (scores[bit * digit + at] ^ lost) & first;
            reach = reach | self.bits[bit];
            self.reach[bit] = reach;
        }
    }
}

#[inline(always)]
fn count(strip: Strip) -> u32 {
    strip.0.iter().map(|tile| tile.count_ones()).sum()
}

struct PackBlock<'a> {
    block: &'a Block,
    scores: &'a [Strip],
    first: &'a [Strip],
    keep: bool,
}

impl Task for PackBlock<'_> {
    /// With the block's longest win and loss.
    type Output = (PackedBlock, [Option<Longest>; 2]);

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let (mut packed, mut longest) = (PackedBlock::default(), [None; 2]);
        let mut numbers = [Numbers::NONE; RUN];
        for (index, first) in self.first.chunks(RUN).enumerate() {
            let run = &mut numbers[..first.len()];
            for (strip, numbers) in run.iter_mut().enumerate() {
                numbers.read(self.scores, index * RUN + strip, first[strip]);
                self.note_longest(numbers, index * RUN + strip, &mut longest);
            }
            if self.keep {
                write_run(simd, run, &mut packed.bytes);
                packed.end_run();
            }
        }
        packed.bytes.shrink_to_fit();
        (packed, longest)
    }
}

impl PackBlock<'_> {
    #[inline(always)]
    fn note_longest(&self, numbers: &Numbers, at: usize, longest: &mut [Option<Longest>; 2]) {
        for (kind, among) in [numbers.won, numbers.lost].into_iter().enumerate() {
            // A win in `plies` is `(plies + 1) / 2` moves, and so is a loss.
            let mut greater = if longest[kind].is_some() { Strip::EMPTY } else { Strip::FULL };
            let best = longest[kind].map_or(0, |longest| longest.plies.div_ceil(2));
            for bit in 0..BITS {
                let set = Strip([u64::from(best >> bit & 1).wrapping_neg(); 8]);
                greater = numbers.bits[bit] & !set | (numbers.bits[bit] | !set) & greater;
            }
            let (mut found, mut moves) = (among & greater, 0);
            if found.occupied() == 0 {
                continue;
            }
            for bit in (0..BITS).rev() {
                if (found & numbers.bits[bit]).occupied() != 0 {
                    (found, moves) = (found & numbers.bits[bit], moves | 1 << bit);
                }
            }
            let (lane, stride) =
                (found.occupied().trailing_zeros() as usize, self.block.shape.strips_in_row());
            let spot = Spot::new(
                self.block,
                at / stride,
                8 * (at % stride) + lane,
                found.0[lane].trailing_zeros() as usize,
            );
            longest[kind] = Some(Longest {
                plies: 2 * moves + kind as u16 - 1,
                pieces: self.block.pieces(Rings::get(), spot),
            });
        }
    }
}

#[inline(always)]
fn write_run<S: Simd>(simd: S, run: &[Numbers], out: &mut Vec<u8>) {
    let (mut decided, mut reaching) = (0, [0; BITS]);
    for numbers in run {
        decided += count(numbers.won | numbers.lost);
        for bit in 0..BITS {
            reaching[bit] += count(numbers.reach[bit]);
        }
    }
    if decided == 0 {
        return;
    }
    let cost = |plain: usize| {
        (plain as u32 + 1) * decided
            + reaching[plain..].iter().sum::<u32>()
            + reaching[plain + 1..].iter().sum::<u32>()
    };
    let plain = (0..BITS).min_by_key(|&plain| cost(plain)).unwrap_or(0);
    out.push(plain as u8);
    let mut writer = BitWriter::new(out);
    for numbers in run {
        for lane in 0..8 {
            let mut going = numbers.won.0[lane] | numbers.lost.0[lane];
            if going == 0 {
                continue;
            }
            for bit in 0..plain {
                writer.write(simd.extract_bits(numbers.bits[bit].0[lane], going), going.count_ones());
            }
            for bit in plain..BITS {
                writer.write(simd.extract_bits(numbers.reach[bit].0[lane], going), going.count_ones());
                going = numbers.reach[bit].0[lane];
                if going == 0 {
                    break;
                } else if bit > plain {
                    writer.write(simd.extract_bits(numbers.bits[bit - 1].0[lane], going), going.count_ones());
                }
            }
        }
    }
    writer.finish();
}

/// Reads the tiles of a run in turn.
struct RunReader<'a> {
    bytes: &'a [u8],
    plain: usize,
    at: usize,
}

impl<'a> RunReader<'a> {
    #[inline(always)]
    fn new(bytes: &'a [u8]) -> RunReader<'a> {
        RunReader { bytes, plain: bits_at(bytes, 0, 8) as usize % BITS, at: 8 }
    }

    #[inline(always)]
    fn take(&mut self, count: u32) -> u64 {
        self.at += count as usize;
        bits_at(self.bytes, self.at - count as usize, count)
    }

    /// Passes over a tile with this many decided positions.
    #[inline(always)]
    fn skip(&mut self, mut going: u32) {
        self.at += self.plain * going as usize;
        for bit in self.plain..BITS {
            going = self.take(going).count_ones();
            if going == 0 {
                break;
            } else if bit > self.plain {
                self.at += going as usize;
            }
        }
    }

    /// The bits of a tile's numbers.
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, mut going: u64) -> [u64; BITS] {
        let mut bits = [0; BITS];
        for bit in &mut bits[..self.plain] {
            *bit = simd.deposit_bits(self.take(going.count_ones()), going);
        }
        for bit in self.plain..BITS {
            going = simd.deposit_bits(self.take(going.count_ones()), going);
            if going == 0 {
                break;
            }
            // It is their highest bit, until the next flag says otherwise.
            bits[bit] = going;
            if bit > self.plain {
                bits[bit - 1] =
                    bits[bit - 1] & !going | simd.deposit_bits(self.take(going.count_ones()), going);
            }
        }
        bits
    }
}

struct UnpackBlock<'a> {
    file: &'a TableFile,
    block: &'a Block,
    first: &'a [Strip],
    lost: &'a [Strip],
    unwon: &'a [Strip],
    scores: &'a mut [Strip],
}

impl Task for UnpackBlock<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<()> {
        let (first, lost, unwon) =
            (Strip::tiles(self.first), Strip::tiles(self.lost), Strip::tiles(self.unwon));
        let scores = Strip::tiles_mut(self.scores);
        for start in (0..first.len()).step_by(8 * RUN) {
            let mut reader = RunReader::new(self.file.run(self.block, start / (8 * RUN))?);
            for tile in start..first.len().min(start + 8 * RUN) {
                let decided = first[tile] & !unwon[tile] | lost[tile];
                let bits = if decided == 0 { [0; BITS] } else { reader.read(simd, decided) };
                for bit in 0..BITS {
                    scores[bit * first.len() + tile] = bits[bit] ^ lost[tile];
                }
                scores[BITS * first.len() + tile] = unwon[tile];
            }
        }
        Ok(())
    }
}

struct Get<'a> {
    run: &'a [u8],
    values_run: &'a [u8],
    place: Place<'a>,
    /// The index of the place's tile in its run.
    tile: usize,
}

impl Task for Get<'_> {
    /// The number of moves.
    type Output = u16;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u16 {
        let (block, strips, rings) = (self.place.block, self.tile / 8 + 1, Rings::get());
        let [mut first, mut lost, mut unwon] = [[Strip::EMPTY; RUN]; 3];
        let (start, stride) = ((self.place.tile() - self.tile) / 8, block.shape.strips_in_row());
        for (strip, first) in first[..strips].iter_mut().enumerate() {
            let (row, column) = ((start + strip) / stride, 8 * ((start + strip) % stride));
            for lane in 0..8.min(usize::from(block.shape.columns) - column) {
                first.0[lane] = block.first_copies(rings, row, column + lane);
            }
        }
        UnpackRun { run: self.values_run, first: &first[..strips], lost: &mut lost, unwon: &mut unwon }
            .run(simd);
        let decided = |tile: usize| {
            Strip::tiles(&first)[tile] & !Strip::tiles(&unwon)[tile] | Strip::tiles(&lost)[tile]
        };
        let mut reader = RunReader::new(self.run);
        for tile in 0..self.tile {
            reader.skip(decided(tile).count_ones());
        }
        let bits = reader.read(simd, decided(self.tile));
        (0..BITS).map(|bit| ((bits[bit] >> self.place.spot.bit() & 1) as u16) << bit).sum()
    }
}
