//! A block: the tiles of one middle orbit, one class of outer rings and one of inner rings.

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

    /// The rows of a block, without padding.
    #[inline(always)]
    pub fn tile_rows(self, strips: &[Strip]) -> impl Iterator<Item = &[u64]> {
        let rows = Strip::tiles(strips).chunks_exact(self.strips_in_row() * 8).take(usize::from(self.rows));
        rows.map(move |row| &row[..usize::from(self.columns)])
    }

    /// Passes leave anything in the padding. This clears it, for planes that are counted or searched.
    #[inline(always)]
    pub fn clear_padding(self, strips: &mut [Strip]) {
        let last =
            Strip(std::array::from_fn(|lane| if lane <= usize::from(self.columns - 1) % 8 { !0 } else { 0 }));
        let (rows, padding) = strips.split_at_mut(usize::from(self.rows) * self.strips_in_row());
        for row in rows.chunks_exact_mut(self.strips_in_row()) {
            row[row.len() - 1] = row[row.len() - 1] & last;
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
        let (mut strips, stride) = (Scratch::empty(self.shape.strips()), self.shape.strips_in_row());
        // Rows whose outer rings have the same symmetries are alike.
        let mut first_row_with = [None; 256];
        for (row, orbit) in rings.orbits_of(self.outer).iter().enumerate() {
            let alike = *first_row_with[usize::from(rings.symmetries(orbit))].get_or_insert(row as u8);
            if usize::from(alike) < row && !self.is_own_mirror() {
                strips
                    .copy_within(usize::from(alike) * stride..usize::from(alike + 1) * stride, row * stride);
                continue;
            }
            let tiles = &mut Strip::tiles_mut(&mut strips)[self.shape.tile(row, 0)..]
                [..usize::from(self.shape.columns)];
            for (column, tile) in tiles.iter_mut().enumerate() {
                *tile = self.first_copies(rings, row, column);
            }
        }
        strips
    }

    /// Every copy of the position at `spot`: the bits of its own tile, and those of one other
    /// tile (or the same again), each with the tile's index in the block.
    #[inline(always)]
    pub fn copies(&self, rings: &Rings, spot: Spot) -> [(usize, u64); 2] {
        let (row, column) = (spot.row(), spot.column());
        let own = (self.shape.tile(row, column), rings.copies(self.orbits(rings, row, column), spot.bit()));
        [own, if self.is_own_mirror() { (self.shape.tile(column, row), transpose(own.1)) } else { own }]
    }

    /// The first copy of the position at `spot`.
    #[inline(always)]
    pub fn first_copy(&self, rings: &Rings, spot: Spot) -> Spot {
        let (row, column) = (spot.row(), spot.column());
        let [(_, own), (_, mirrored)] = self.copies(rings, spot);
        let (row, column, copies) = match row.cmp(&column) {
            std::cmp::Ordering::Greater if self.is_own_mirror() => (column, row, mirrored),
            std::cmp::Ordering::Equal => (row, column, own | mirrored),
            _ => (row, column, own),
        };
        Spot::new(self, row, column, copies.trailing_zeros() as usize)
    }

    /// Calls `visit` with the first copy of every position that is set in `strips`, in order.
    #[inline(always)]
    pub fn for_each_set(&self, rings: &Rings, strips: &[Strip], mut visit: impl FnMut(Spot)) {
        for (row, tiles) in self.shape.tile_rows(strips).enumerate() {
            let mut occupied: Rows = 0;
            for (strip, lanes) in
                strips[row * self.shape.strips_in_row()..].iter().zip((0..tiles.len()).step_by(8))
            {
                occupied |= Rows::from(strip.occupied()) << lanes;
            }
            occupied &= self.shape.transposed().all_rows();
            while occupied != 0 {
                let column = occupied.trailing_zeros() as usize;
                occupied &= occupied - 1;
                let mut set = tiles[column] & self.first_copies(rings, row, column);
                while set != 0 {
                    visit(Spot::new(self, row, column, set.trailing_zeros() as usize));
                    set &= set - 1;
                }
            }
        }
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
