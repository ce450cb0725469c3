//! Simple walks over the strips of a block.

use super::{Kernel, Lanes, Simd, dispatch};
use crate::game::board::bits;
use crate::tiles::{Block, Grid, Rings, Rows, Shape, Spot, Strip};

impl Kernel {
    /// Writes the bits that are clear in `strips`.
    pub fn complement(self, strips: &[Strip], out: &mut [Strip]) {
        dispatch!(self, simd => for (out, strip) in out.iter_mut().zip(strips) {
            *out = (!Lanes::load(simd, strip)).strip();
        });
    }

    /// Writes the bits that are set in `strips` and clear in `others`.
    pub fn difference(self, strips: &[Strip], others: &[Strip], out: &mut [Strip]) {
        dispatch!(self, simd => for ((out, strip), other) in out.iter_mut().zip(strips).zip(others) {
            *out = (Lanes::load(simd, strip) & !Lanes::load(simd, other)).strip();
        });
    }

    /// Sets the bits that are set in `others`.
    pub fn unite(self, strips: &mut [Strip], others: &[Strip]) {
        dispatch!(self, simd => for (strip, other) in strips.iter_mut().zip(others) {
            *strip = (Lanes::load(simd, strip) | Lanes::load(simd, other)).strip();
        });
    }

    /// Clears the bits that are set in `others`.
    pub fn subtract(self, strips: &mut [Strip], others: &[Strip]) {
        dispatch!(self, simd => for (strip, other) in strips.iter_mut().zip(others) {
            *strip = (Lanes::load(simd, strip) & !Lanes::load(simd, other)).strip();
        });
    }

    /// Clears the bits that are not set in `others`.
    pub fn intersect(self, strips: &mut [Strip], others: &[Strip]) {
        dispatch!(self, simd => for (strip, other) in strips.iter_mut().zip(others) {
            *strip = (Lanes::load(simd, strip) & Lanes::load(simd, other)).strip();
        });
    }

    /// The bits that are set.
    pub fn count(self, strips: &[Strip]) -> usize {
        dispatch!(self, _simd => count(strips))
    }

    /// The rows and the columns that have a bit set, in a block with clear padding.
    pub fn occupied_grid(self, shape: Shape, strips: &[Strip]) -> Grid {
        dispatch!(self, simd => occupied_grid(simd, shape, strips))
    }

    /// The first copy of every position that is set in a block, in order.
    pub fn list(self, block: &Block, strips: &[Strip]) -> Vec<Spot> {
        dispatch!(self, simd => list(simd, block, strips))
    }
}

#[inline(always)]
fn count(strips: &[Strip]) -> usize {
    let mut count = 0;
    for tile in Strip::tiles(strips) {
        count += tile.count_ones() as usize;
    }
    count
}

#[inline(always)]
fn occupied_grid<S: Simd>(simd: S, shape: Shape, strips: &[Strip]) -> Grid {
    let mut rows = 0;
    // A byte for each strip of a row, with a bit for each of its tiles.
    let mut columns = [0; size_of::<Rows>()];
    for (row, strips) in strips.chunks_exact(shape.strips_in_row()).take(shape.rows.into()).enumerate() {
        let mut in_row = 0;
        for (strip, columns) in strips.iter().zip(&mut columns) {
            let occupied = Lanes::load(simd, strip).occupied();
            in_row |= occupied;
            *columns |= occupied;
        }
        rows |= Rows::from(in_row != 0) << row;
    }
    Grid { rows, columns: Rows::from_le_bytes(columns) }
}

#[inline(always)]
fn list<S: Simd>(simd: S, block: &Block, strips: &[Strip]) -> Vec<Spot> {
    /// A tile's bits are written this many at a time, whether it has so many or not. The surplus is
    /// overwritten by the next tile, and costs less than a wrong guess at where a loop ends.
    const AT_A_TIME: usize = 4;

    let mut chosen = block.all_first_copies(Rings::get());
    for (first, strip) in chosen.iter_mut().zip(strips) {
        *first = (Lanes::load(simd, first) & Lanes::load(simd, strip)).strip();
    }
    let total = count(&chosen);
    if total == 0 {
        return Vec::new();
    }
    let mut spots = vec![Spot::default(); total + AT_A_TIME];
    let mut length = 0;
    let stride = block.shape.strips_in_row() as u16;
    // Eight strips have 64 tiles, so one word says which of them have any bit.
    for (group, strips) in chosen.chunks_exact(8).enumerate() {
        let mut occupied = 0u64;
        for (index, strip) in strips.iter().enumerate() {
            occupied |= u64::from(Lanes::load(simd, strip).occupied()) << (8 * index);
        }
        for tile in bits(occupied) {
            let strip = (8 * group + tile / 8) as u16;
            let row = usize::from(strip / stride);
            let column = 8 * usize::from(strip % stride) + tile % 8;
            let mut left = Strip::tiles(strips)[tile];
            let end = length + left.count_ones() as usize;
            while length < end {
                for spot in &mut spots[length..length + AT_A_TIME] {
                    *spot = Spot::new(row, column, left.trailing_zeros() as usize);
                    left &= left.wrapping_sub(1);
                }
                length += AT_A_TIME;
            }
            length = end;
        }
    }
    spots.truncate(total);
    spots
}
