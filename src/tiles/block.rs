//! A block: the tiles of one middle orbit, one class of outer rings and one of inner rings.

use std::cmp::Ordering;

use super::rings::{Orbit, Rings};
use super::turns::transpose;
use super::{Scratch, Spot, Strip};

/// A set of a block's rows or columns, a bit each. No class has more than 76 orbits.
pub type Rows = u128;

/// A row for each outer orbit and a column for each inner orbit, both padded to a multiple of 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub rows: u8,
    pub columns: u8,
}

impl Shape {
    /// The strips of the largest block.
    pub const MOST_STRIPS: usize = Shape { rows: 76, columns: 76 }.strips();

    #[inline(always)]
    pub const fn strips_in_row(self) -> usize {
        (self.columns as usize).div_ceil(8)
    }

    #[inline(always)]
    pub const fn strips(self) -> usize {
        (self.rows as usize).next_multiple_of(8) * self.strips_in_row()
    }

    /// The number of tiles, without padding.
    pub const fn tiles(self) -> usize {
        self.rows as usize * self.columns as usize
    }

    pub const fn transposed(self) -> Shape {
        Shape { rows: self.columns, columns: self.rows }
    }

    pub const fn all_rows(self) -> Rows {
        (1 << self.rows) - 1
    }

    /// The index of a tile among the block's, padding included.
    #[inline(always)]
    pub const fn tile(self, row: usize, column: usize) -> usize {
        row * self.strips_in_row() * 8 + column
    }

    /// Passes leave anything in the padding. This clears it, for planes that are counted or searched.
    pub fn clear_padding(self, strips: &mut [Strip]) {
        let (rows, padding) = strips.split_at_mut(usize::from(self.rows) * self.strips_in_row());
        let kept: [u64; 8] =
            std::array::from_fn(|lane| if lane <= usize::from(self.columns - 1) % 8 { !0 } else { 0 });
        for row in rows.chunks_exact_mut(self.strips_in_row()) {
            row[row.len() - 1].0.iter_mut().zip(kept).for_each(|(tile, kept)| *tile &= kept);
        }
        padding.fill(Strip::EMPTY);
    }
}

/// Planes keep only the blocks whose outer class is not after their inner class. Exchanging the
/// two rings, which keeps a position's value, turns each of them into its *mirror*.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub middle: u16,
    pub outer: u8,
    pub inner: u8,
    pub shape: Shape,
    /// The block's number in the layout.
    pub number: u16,
    pub unit: u16,
    /// The block's place among its unit's.
    pub in_unit: u16,
    /// The strips of a plane before this block.
    pub start: u32,
}

impl Block {
    pub fn mirror(&self) -> Block {
        Block { outer: self.inner, inner: self.outer, shape: self.shape.transposed(), ..*self }
    }

    /// The orbit and classes with the colours exchanged, and the turn that this gives the middle ring.
    pub fn twin(&self, rings: &Rings) -> (Block, u8) {
        let middle = rings.orbits[usize::from(self.middle)].twin;
        let [outer, inner] = [self.outer, self.inner].map(|class| rings.class(class).twin);
        (Block { middle: middle.orbit(), outer, inner, ..*self }, middle.turn() as u8)
    }

    #[inline(always)]
    pub fn is_own_mirror(&self) -> bool {
        self.outer == self.inner
    }

    /// The middle, outer and inner orbit of a tile.
    #[inline(always)]
    pub fn orbits<'a>(&self, rings: &'a Rings, row: usize, column: usize) -> [&'a Orbit; 3] {
        let nth = |class: u8, index: usize| &rings.orbits[usize::from(rings.class(class).first) + index];
        [&rings.orbits[usize::from(self.middle)], nth(self.outer, row), nth(self.inner, column)]
    }

    /// The mover's and the opponent's points at a spot of this block.
    #[inline(always)]
    pub fn pieces(&self, rings: &Rings, spot: Spot) -> [u32; 2] {
        let [middle, outer, inner] = self.orbits(rings, spot.row(), spot.column());
        let side = |side: usize| {
            let outer = rings.turn(spot.bit() / 8, outer.state[side]);
            u32::from_le_bytes([outer, middle.state[side], rings.turn(spot.bit(), inner.state[side]), 0])
        };
        [side(0), side(1)]
    }

    /// The bits of a tile that are the first copy of their position in the block. Together they
    /// stand for each class of symmetric positions exactly once.
    #[inline(always)]
    pub fn first_copies(&self, rings: &Rings, row: usize, column: usize) -> u64 {
        if self.is_own_mirror() && row > column {
            return 0;
        }
        rings.first_copies(self.orbits(rings, row, column), self.is_own_mirror() && row == column)
    }

    /// [`first_copies`](Self::first_copies) of the whole block, with its padding clear.
    #[inline(always)]
    pub fn all_first_copies(&self, rings: &Rings) -> Scratch {
        let (mut strips, stride) = (Scratch::unwritten(self.shape.strips()), self.shape.strips_in_row());
        let (rows, padding) = strips.split_at_mut(usize::from(self.shape.rows) * stride);
        let middle = &rings.orbits[usize::from(self.middle)];
        for (row, (strips, outer)) in
            rows.chunks_exact_mut(stride).zip(rings.orbits_of(self.outer)).enumerate()
        {
            for (strip, first) in strips.iter_mut().zip(rings.row_of_first_copies(middle, outer, self.inner))
            {
                *strip = *first;
            }
            if self.is_own_mirror() {
                let tiles = Strip::tiles_mut(strips);
                tiles[..row].fill(0);
                tiles[row] = self.first_copies(rings, row, row);
            }
        }
        padding.fill(Strip::EMPTY);
        strips
    }

    /// The first copy of the position at `spot`, and all its copies: the bits of its own tile and,
    /// if the block is its own mirror, those of the tile across the diagonal, with their indices.
    #[inline(always)]
    pub fn copies(&self, rings: &Rings, spot: Spot) -> (Spot, [(usize, u64); 2]) {
        let (row, column) = (spot.row(), spot.column());
        let own = rings.copies(self.orbits(rings, row, column), spot.bit());
        let across = if self.is_own_mirror() { transpose(own) } else { 0 };
        let first = match row.cmp(&column) {
            Ordering::Greater if self.is_own_mirror() => {
                Spot::new(self, column, row, across.trailing_zeros() as usize)
            }
            order => Spot::new(
                self,
                row,
                column,
                (own | if order.is_eq() { across } else { 0 }).trailing_zeros() as usize,
            ),
        };
        (first, [(self.shape.tile(row, column), own), (self.shape.tile(column, row), across)])
    }

    /// The number of arrangements that the bits set in `strips` stand for, the mirror's included.
    #[inline(always)]
    pub fn arrangements(&self, rings: &Rings, strips: &[Strip]) -> u64 {
        let mut weights = [0u32; 80];
        for (weight, orbit) in weights.iter_mut().zip(rings.orbits_of(self.inner)) {
            *weight = u32::from(orbit.states);
        }
        let mut sum = 0;
        for (row, outer) in strips.chunks_exact(self.shape.strips_in_row()).zip(rings.orbits_of(self.outer)) {
            let tiles = Strip::tiles(row).iter().zip(&weights);
            sum += u64::from(
                tiles.map(|(tile, weight)| tile.count_ones() * weight).sum::<u32>() * u32::from(outer.states),
            );
        }
        let both_ways = if self.is_own_mirror() { 1 } else { 2 };
        sum * u64::from(rings.orbits[usize::from(self.middle)].states) * both_ways / 64
    }
}
