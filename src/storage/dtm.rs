//! The DTM stream: the number of moves to mate of every position that the values stream has as won
//! or lost, coded a tile and a bit plane at a time.
//!
//! A run starts with a count `plain`. Each tile then has the lowest `plain` bits of all its
//! numbers. For each higher bit it has a flag for those still going, set if they have that bit or
//! a higher one; and, from the second such bit on, the bit below for those that go on.

use rayon::prelude::*;

use super::bitstream::{BitWriter, bits_at};
use super::file::{PackedBlock, fingerprint};
use super::values;
use super::{Longest, Packed, RUN, Stats, TableFile};
use crate::error::Result;
use crate::game::Value;
use crate::kernels::{Kernel, Lanes, Simd, dispatch};
use crate::tiles::{Block, Place, Plane, Pool, Rings, Scratch, Spot, Strip, score, sweep};

/// The bits of a number of moves: a win's score, or a loss's inverted.
const BITS: usize = score::BITS - 1;

/// Fingerprints a table's scores and, with `keep`, codes them, to go with its file of `values`.
pub fn pack(kernel: Kernel, scores: &Plane, values: &TableFile, keep: bool) -> Packed {
    let rings = Rings::get();
    let pack = |block: &Block| {
        let (first, scores) = (block.all_first_copies(rings), scores.block(block));
        let (mut packed, longest) = dispatch!(kernel, simd => pack_block(simd, block, scores, &first, keep));
        packed.hash = values::hash(kernel, &scores.chunks_exact(first.len()).collect::<Vec<_>>(), &first);
        (packed, longest)
    };
    let (blocks, longest): (Vec<_>, Vec<_>) = scores.layout.blocks.par_iter().map(pack).unzip();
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
    let moves = dispatch!(kernel, simd => moves_at(simd, run, values_run, place, tile));
    Ok(plies(moves, value))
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
    let first = block.all_first_copies(Rings::get());
    let (mut lost, mut unwon) = (Scratch::unwritten(first.len()), Scratch::unwritten(first.len()));
    values::unpack(kernel, values, block, &first, &mut lost, &mut unwon)?;
    dispatch!(kernel, simd => read_runs(simd, file, block, [&first, &lost, &unwon], scores))?;
    Ok(first)
}

#[inline(always)]
pub(super) fn lost_and_unwon<S: Simd>(scores: &[Lanes<S>; score::BITS]) -> (Lanes<S>, Lanes<S>) {
    let mut any_low = scores[0];
    for &bit in &scores[1..BITS] {
        any_low = any_low | bit;
    }
    (scores[BITS] & any_low, scores[BITS])
}

/// One strip's numbers, which are 0 wherever a position is drawn or not a first copy.
#[derive(Clone, Copy)]
struct Numbers {
    decided: Strip,
    bits: [Strip; BITS],
    /// Where this bit or a higher one is set.
    reach: [Strip; BITS],
}

#[inline(always)]
fn count(strip: &Strip) -> u32 {
    strip.0.iter().map(|tile| tile.count_ones()).sum()
}

/// With the block's longest win and loss.
#[inline(always)]
fn pack_block<S: Simd>(
    simd: S,
    block: &Block,
    scores: &[Strip],
    first: &[Strip],
    keep: bool,
) -> (PackedBlock, [Option<Longest>; 2]) {
    let (mut packed, mut longest) = (PackedBlock::default(), [None; 2]);
    let mut run =
        [Numbers { decided: Strip::EMPTY, bits: [Strip::EMPTY; BITS], reach: [Strip::EMPTY; BITS] }; RUN];
    for (at, first_copies) in first.iter().enumerate() {
        let (first_copies, scores) = (Lanes::load(simd, first_copies), Lanes::load_scores(simd, scores, at));
        let (lost, unwon) = lost_and_unwon(&scores);
        let (won, lost, numbers) = (first_copies & !unwon, first_copies & lost, &mut run[at % RUN]);
        let (mut reach, mut bits) = (Lanes::filled(simd, false), [lost; BITS]);
        for bit in (0..BITS).rev() {
            bits[bit] = (scores[bit] ^ lost) & first_copies;
            reach = reach | bits[bit];
            (numbers.bits[bit], numbers.reach[bit]) = (bits[bit].strip(), reach.strip());
        }
        numbers.decided = (won | lost).strip();
        note_longest(simd, block, at, &bits, won, Value::Win, &mut longest[0]);
        note_longest(simd, block, at, &bits, lost, Value::Loss, &mut longest[1]);
        if keep && (at % RUN == RUN - 1 || at == first.len() - 1) {
            write_run(simd, &run[..=at % RUN], &mut packed.bytes);
            packed.end_run();
        }
    }
    packed.bytes.shrink_to_fit();
    (packed, longest)
}

/// Replaces `longest` if strip `at` has a greater number `among` the positions with this `value`.
#[inline(always)]
fn note_longest<S: Simd>(
    simd: S,
    block: &Block,
    at: usize,
    bits: &[Lanes<S>; BITS],
    among: Lanes<S>,
    value: Value,
    longest: &mut Option<Longest>,
) {
    let (mut found, mut moves) = (among, 0);
    if let Some(longest) = longest {
        found = found & Lanes::greater(bits, &Lanes::number(simd, longest.plies.div_ceil(2)));
    }
    if found.occupied() == 0 {
        return;
    }
    for bit in (0..BITS).rev() {
        if (found & bits[bit]).occupied() != 0 {
            (found, moves) = (found & bits[bit], moves | 1 << bit);
        }
    }
    let (lane, stride) = (found.occupied().trailing_zeros() as usize, block.shape.strips_in_row());
    let spot = Spot::new(
        block,
        at / stride,
        8 * (at % stride) + lane,
        found.strip().0[lane].trailing_zeros() as usize,
    );
    *longest = Some(Longest { plies: plies(moves, value), pieces: block.pieces(Rings::get(), spot) });
}

fn plies(moves: u16, value: Value) -> u16 {
    (2 * moves).saturating_sub(u16::from(value == Value::Win))
}

#[inline(always)]
fn write_run<S: Simd>(simd: S, run: &[Numbers], out: &mut Vec<u8>) {
    let (mut decided, mut reaching) = (0, [0; BITS]);
    for numbers in run {
        decided += count(&numbers.decided);
        for (reaching, reach) in reaching.iter_mut().zip(&numbers.reach) {
            *reaching += count(reach);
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
            let mut going = numbers.decided.0[lane];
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

#[inline(always)]
fn read_runs<S: Simd>(
    simd: S,
    file: &TableFile,
    block: &Block,
    [first, lost, unwon]: [&[Strip]; 3],
    scores: &mut [Strip],
) -> Result<()> {
    let (first, lost, unwon) = (Strip::tiles(first), Strip::tiles(lost), Strip::tiles(unwon));
    let scores = Strip::tiles_mut(scores);
    for start in (0..first.len()).step_by(8 * RUN) {
        let mut reader = RunReader::new(file.run(block, start / (8 * RUN))?);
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

/// The number of moves at a place, whose tile has this `index` in its run.
#[inline(always)]
fn moves_at<S: Simd>(simd: S, run: &[u8], values_run: &[u8], place: Place<'_>, index: usize) -> u16 {
    let (block, strips, rings) = (place.block, index / 8 + 1, Rings::get());
    let [mut first, mut lost, mut unwon] = [[Strip::EMPTY; RUN]; 3];
    let (start, stride) = ((place.tile() - index) / 8, block.shape.strips_in_row());
    for (strip, first) in first[..strips].iter_mut().enumerate() {
        let (row, column) = ((start + strip) / stride, 8 * ((start + strip) % stride));
        for lane in 0..8.min(usize::from(block.shape.columns) - column) {
            first.0[lane] = block.first_copies(rings, row, column + lane);
        }
    }
    values::read_run(simd, values_run, &first[..strips], &mut lost, &mut unwon);
    let decided =
        |tile: usize| Strip::tiles(&first)[tile] & !Strip::tiles(&unwon)[tile] | Strip::tiles(&lost)[tile];
    let mut reader = RunReader::new(run);
    for tile in 0..index {
        reader.skip(decided(tile).count_ones());
    }
    let bits = reader.read(simd, decided(index));
    (0..BITS).map(|bit| ((bits[bit] >> place.spot.bit() & 1) as u16) << bit).sum()
}
