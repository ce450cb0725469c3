//! Simple walks over the strips of a block.

use super::{Kernel, Lanes, Simd, dispatch};
use crate::game::board::bits;
use crate::tiles::{Block, Grid, Rings, Rows, Scratch, Shape, Spot, Strip};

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
        let mut spots = Vec::new();
        self.append_list(block, strips, &mut spots);
        spots
    }

    /// Appends that list to another.
    pub fn append_list(self, block: &Block, strips: &[Strip], spots: &mut Vec<Spot>) {
        dispatch!(self, simd => list(simd, block, strips, spots));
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
    let mut all_rows = [Lanes::filled(simd, false); Shape::MOST_STRIPS_IN_ROW];
    for (row, strips) in strips.chunks_exact(shape.strips_in_row()).enumerate() {
        let mut in_row = Lanes::filled(simd, false);
        for (strip, all_rows) in strips.iter().zip(&mut all_rows) {
            in_row = in_row | Lanes::load(simd, strip);
            *all_rows = *all_rows | Lanes::load(simd, strip);
        }
        rows |= Rows::from(in_row.occupied() != 0) << row;
    }
    // A byte for each strip of a row, with a bit for each of its tiles.
    let mut columns = [0; size_of::<Rows>()];
    for (columns, all_rows) in columns.iter_mut().zip(&all_rows[..shape.strips_in_row()]) {
        *columns = all_rows.occupied();
    }
    Grid { rows, columns: Rows::from_le_bytes(columns) }
}

#[inline(always)]
fn list<S: Simd>(simd: S, block: &Block, strips: &[Strip], spots: &mut Vec<Spot>) {
    /// A tile's bits are written this many at a time, whether it has so many or not. The surplus is
    /// overwritten by the next tile, and costs less than a wrong guess at where a loop ends.
    const AT_A_TIME: usize = 4;

    let mut chosen = Scratch::unwritten(strips.len());
    block.keep_first_copies(Rings::get(), strips, &mut chosen);
    // A byte for each strip, with a bit for each of its tiles that has a chosen position.
    let mut occupied = [0; Shape::MOST_STRIPS];
    for (chosen, occupied) in chosen.iter().zip(&mut occupied) {
        *occupied = Lanes::load(simd, chosen).occupied();
    }

    let mut length = spots.len();
    spots.resize(length + count(&chosen) + AT_A_TIME, Spot::default());
    let room = &mut spots[..];
    let tiles = Strip::tiles(&chosen);
    let columns = 8 * block.shape.strips_in_row();
    // Multiplying by this and shifting divides by `columns`, exactly for any tile of a block.
    let inverse = (1u32 << 24).div_ceil(columns as u32) as usize;
    for (group, occupied) in occupied[..strips.len().next_multiple_of(8)].as_chunks().0.iter().enumerate() {
        for tile in bits(u64::from_le_bytes(*occupied)).map(|tile| 64 * group + tile) {
            let row = (tile * inverse) >> 24;
            let column = tile - row * columns;
            let mut left = tiles[tile];
            let end = length + left.count_ones() as usize;
            while length < end {
                for spot in &mut room[length..length + AT_A_TIME] {
                    *spot = Spot::new(row, column, left.trailing_zeros() as usize);
                    left &= left.wrapping_sub(1);
                }
                length += AT_A_TIME;
            }
            length = end;
        }
    }
    spots.truncate(length);
}
