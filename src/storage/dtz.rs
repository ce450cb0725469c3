//! The DTZ stream, which holds only the *deep* wins: those whose DTZ is neither 1 nor 3.
//!
//! They are a few percent of a table. Every other distance follows by a short search, which
//! `probe` does. A run is the set of its deep wins, then their distances in a ladder code.

use rayon::prelude::*;
use twox_hash::XxHash3_64;

use super::bitstream::{BitWriter, bits_at, ones};
use super::file::{PackedBlock, fingerprint};
use super::sets::{SetWriter, Sets};
use super::{Packed, RUN, TableFile};
use crate::error::Result;
use crate::game::board::bits;
use crate::kernels::{Kernel, Lanes, Simd, dispatch};
use crate::tiles::{Block, Layout, Place, Scratch, Spot, Strip};

/// Each rung holds the next `2^width` numbers. The widths fit how fast the wins thin out.
const RUNG_WIDTHS: [u32; 7] = [0, 0, 1, 2, 3, 5, 13];

/// The number of DTZ 0. Even distances are rare, so they come after all the odd ones.
const FIRST_EVEN: u16 = 4096;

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

/// Codes the deep wins of a table, given as first copies by DTZ and unit, to go with `values`.
pub fn pack(kernel: Kernel, layout: &Layout, deep_wins: &[(u16, Vec<Vec<Spot>>)], values: &Packed) -> Packed {
    let pack_unit = |number: usize| {
        let blocks = layout.blocks_of(&layout.units[number]);
        let mut counts = vec![0; blocks.len()];
        deep_wins.iter().flat_map(|(_, lists)| &lists[number]).for_each(|spot| counts[spot.block()] += 1);
        let mut by_block: Vec<Vec<(Spot, u16)>> = counts.into_iter().map(Vec::with_capacity).collect();
        for (dtz, lists) in deep_wins {
            lists[number].iter().for_each(|&spot| by_block[spot.block()].push((spot, *dtz)));
        }
        blocks
            .par_iter()
            .zip(by_block)
            .map(|(block, wins)| dispatch!(kernel, simd => pack_block(simd, block, &wins)))
    };
    Packed::new(
        (0..layout.units.len()).into_par_iter().flat_map(pack_unit).collect(),
        Some(values.fingerprint),
        values.stats,
    )
}

/// The DTZ at the first copy of a position, if that is a deep win.
#[inline(always)]
pub fn get(file: &TableFile, place: Place<'_>) -> Result<Option<u16>> {
    let (run, tile) = file.run_at(place)?;
    let sets = Sets::new(run);
    let Some(bit) = sets.find(tile / 8, tile % 8, place.spot.bit()) else { return Ok(None) };
    let (literals, ladder) = sets.literals();
    let number = climb(ladder, ones(literals, 0, 8 * literals.len()), ones(literals, 0, bit));
    number.map(|number| Some(dtz_of(number))).ok_or_else(|| file.malformed())
}

/// The fingerprint of what a file decodes to.
pub fn decoded_fingerprint(kernel: Kernel, file: &TableFile) -> Result<u64> {
    let hashes =
        file.layout().blocks.par_iter().map(|block| dispatch!(kernel, simd => hash_block(simd, file, block)));
    Ok(fingerprint(hashes.collect::<Result<Vec<u64>>>()?.into_iter()))
}

/// The hash of a block's deep wins, as a plane, and of their distances in the plane's order.
fn hash(wins: &mut [Strip], distances: &mut [u16]) -> u64 {
    Strip::tiles_mut(wins).iter_mut().for_each(|tile| *tile = tile.to_le());
    distances.iter_mut().for_each(|dtz| *dtz = dtz.to_le());
    XxHash3_64::oneshot(bytemuck::cast_slice(wins)) ^ XxHash3_64::oneshot(bytemuck::cast_slice(distances))
}

/// For each rung, a bit for each number still climbing that says whether it goes higher, and
/// then the offsets of those that stay. Reading one number takes only counting.
#[inline(always)]
fn write_ladder<S: Simd>(simd: S, climbing: &mut Vec<u16>, out: &mut Vec<u8>) {
    let (mut writer, mut lowest, mut flags) = (BitWriter::new(out), 0, [0u64; 8 * RUN]);
    for width in RUNG_WIDTHS {
        let next_rung = lowest + (1 << width);
        for (higher, numbers) in flags.iter_mut().zip(climbing.chunks(64)) {
            let mut above = Strip::EMPTY;
            for (above, &number) in bytemuck::bytes_of_mut(&mut above).iter_mut().zip(numbers) {
                *above = u8::from(number >= next_rung);
            }
            *higher = Lanes::load(simd, &above).nonzero_bytes();
            writer.write(*higher, numbers.len() as u32);
        }
        let (mut kept, count) = (0, climbing.len());
        for (start, &higher) in (0..count).step_by(64).zip(&flags) {
            if width > 0 {
                for bit in bits(!higher & u64::MAX >> (start + 64).saturating_sub(count)) {
                    writer.write(u64::from(climbing[start + bit] - lowest), width);
                }
            }
            for bit in bits(higher) {
                climbing[kept] = climbing[start + bit];
                kept += 1;
            }
        }
        climbing.truncate(kept);
        lowest = next_rung;
    }
    writer.finish();
}

/// Number `index` of a ladder of `count`.
#[inline(always)]
fn climb(ladder: &[u8], mut count: usize, mut index: usize) -> Option<u16> {
    let (mut start, mut lowest) = (0, 0);
    for width in RUNG_WIDTHS {
        if index >= count {
            break;
        }
        let higher_before = ones(ladder, start, index);
        if bits_at(ladder, start + index, 1) == 0 {
            return Some(
                lowest
                    + bits_at(ladder, start + count + (index - higher_before) * width as usize, width) as u16,
            );
        }
        let higher = higher_before + ones(ladder, start + index, count - index);
        start += count + (count - higher) * width as usize;
        (count, index, lowest) = (higher, higher_before, lowest + (1 << width));
    }
    None
}

#[inline(always)]
fn pack_block<S: Simd>(simd: S, block: &Block, wins: &[(Spot, u16)]) -> PackedBlock {
    let mut plane = Scratch::empty(block.shape.strips());
    let tiles = Strip::tiles_mut(&mut plane);
    for &(spot, _) in wins {
        tiles[Place { block, spot }.tile()] |= 1 << spot.bit();
    }
    // A win's place in the plane's order is the number of bits before it, so none needs sorting.
    let mut before = vec![0; tiles.len() + 1];
    for (tile, bits) in tiles.iter().enumerate() {
        before[tile + 1] = before[tile] + bits.count_ones();
    }
    let mut distances = vec![0; wins.len()];
    for &(spot, dtz) in wins {
        let tile = Place { block, spot }.tile();
        distances[(before[tile] + (tiles[tile] & ((1 << spot.bit()) - 1)).count_ones()) as usize] = dtz;
    }

    let (mut packed, mut sets, mut numbers) = (PackedBlock::default(), SetWriter::new(), Vec::new());
    for (index, run) in plane.chunks(RUN).enumerate() {
        let (start, end) = (before[8 * RUN * index] as usize, before[8 * (RUN * index + run.len())] as usize);
        if start < end {
            for strip in run {
                sets.push(simd, Lanes::load(simd, strip));
            }
            sets.finish(&mut packed.bytes);
            numbers.extend(distances[start..end].iter().map(|&dtz| number_of(dtz)));
            write_ladder(simd, &mut numbers, &mut packed.bytes);
        }
        packed.end_run();
    }
    packed.bytes.shrink_to_fit();
    packed.hash = hash(&mut plane, &mut distances);
    packed
}

#[inline(always)]
fn hash_block<S: Simd>(simd: S, file: &TableFile, block: &Block) -> Result<u64> {
    let (mut plane, mut distances) = (Scratch::unwritten(block.shape.strips()), Vec::new());
    for (index, strips) in plane.chunks_mut(RUN).enumerate() {
        let mut sets = Sets::new(file.run(block, index)?);
        let (_, ladder) = sets.literals();
        for strip in strips.iter_mut() {
            *strip = sets.next(simd).strip();
        }
        let first = distances.len();
        distances.resize(
            first + Strip::tiles(strips).iter().map(|tile| tile.count_ones() as usize).sum::<usize>(),
            0,
        );
        read_ladder(ladder, &mut distances[first..]);
    }
    Ok(hash(&mut plane, &mut distances))
}

/// Decodes a whole ladder, rung by rung.
#[inline(always)]
fn read_ladder(ladder: &[u8], distances: &mut [u16]) {
    let mut climbing: Vec<usize> = (0..distances.len()).collect();
    let (mut start, mut lowest) = (0, 0);
    for width in RUNG_WIDTHS {
        let (mut offset, mut higher) = (start + climbing.len(), Vec::new());
        for indices in climbing.chunks(64) {
            let flags = bits_at(ladder, start, indices.len() as u32);
            higher.extend(bits(flags).map(|bit| indices[bit]));
            for bit in bits(!flags).take_while(|&bit| bit < indices.len()) {
                distances[indices[bit]] = dtz_of(lowest + bits_at(ladder, offset, width) as u16);
                offset += width as usize;
            }
            start += indices.len();
        }
        (climbing, start, lowest) = (higher, offset, lowest + (1 << width));
    }
}
