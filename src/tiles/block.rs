//! A block: the tiles of one middle orbit, one class of outer rings and one of inner rings.

use std::cmp::Ordering;

use super::copies::{TileOrbits, rows_of_first_copies};
use super::orientations::transpose;
use super::{Rings, Scratch, Shape, Strip};

/// A bit within a block. Spots are ordered by row, column and bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Spot(u32);

impl Spot {
    #[inline(always)]
    pub fn new(row: usize, column: usize, bit: usize) -> Spot {
        Spot((row << 13 | column << 6 | bit) as u32)
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        (self.0 >> 13) as usize % 128
    }

    #[inline(always)]
    pub fn column(self) -> usize {
        (self.0 >> 6) as usize % 128
    }

    /// `8·g + h`, for orientation `g` of the outer ring and `h` of the inner one.
    #[inline(always)]
    pub fn bit(self) -> usize {
        self.0 as usize % 64
    }
}

/// Exchanging the outer and inner rings keeps a position's value, and transposes its block into the
/// block's *mirror*. So planes keep only the blocks whose outer class is not after their inner class.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The orbit of the middle ring.
    pub middle: u16,
    /// The class of the outer rings, which are the rows.
    pub outer: u8,
    /// The class of the inner rings, which are the columns.
    pub inner: u8,
    pub shape: Shape,
    /// The block's number in the layout.
    pub number: u16,
    /// The number of its unit.
    pub unit: u8,
    /// The strips of a plane before this block.
    pub start: u32,
}

/// A block's positions with the colours exchanged.
pub struct Recoloured {
    /// Its orbit, classes and shape. Its place in the layout is still that of the first block.
    pub block: Block,
    /// The middle ring is this orientation of the new block's representative.
    pub middle_orientation: u8,
}

/// Some bits of one tile of a block.
#[derive(Clone, Copy)]
pub struct TileBits {
    pub tile: usize,
    pub bits: u64,
}

/// Every bit of a block that holds one position.
pub struct Copies {
    pub first: Spot,
    /// Those in the tile that was asked about, and those in the tile across the diagonal. Only a
    /// block that is its own mirror has any there; in the others that is the same tile, with no bits.
    pub tiles: [TileBits; 2],
}

impl Block {
    pub fn mirror(&self) -> Block {
        Block { outer: self.inner, inner: self.outer, shape: self.shape.transposed(), ..*self }
    }

    #[inline(always)]
    pub fn is_own_mirror(&self) -> bool {
        self.outer == self.inner
    }

    /// Whether planes hold the block this way round.
    pub fn is_stored(&self) -> bool {
        self.outer <= self.inner
    }

    pub fn recoloured(&self, rings: &Rings) -> Recoloured {
        let middle = rings.orbit(self.middle).recoloured;
        let outer = rings.class(self.outer).recoloured;
        let inner = rings.class(self.inner).recoloured;
        Recoloured {
            block: Block { middle: middle.orbit(), outer, inner, ..*self },
            middle_orientation: middle.orientation() as u8,
        }
    }

    /// The strips of a plane up to the end of this block.
    pub fn end(&self) -> usize {
        self.start as usize + self.shape.strips()
    }

    /// Whether its flag is set, in a list by number that may stop short.
    #[inline(always)]
    pub fn is_among(&self, flags: &[bool]) -> bool {
        flags.get(usize::from(self.number)) == Some(&true)
    }

    /// The index of a spot's tile.
    #[inline(always)]
    pub fn tile(&self, spot: Spot) -> usize {
        self.shape.tile(spot.row(), spot.column())
    }

    /// The mover's and the opponent's points at a spot.
    #[inline(always)]
    pub fn pieces(&self, rings: &Rings, spot: Spot) -> [u32; 2] {
        let TileOrbits { middle, outer, inner } = self.orbits(rings, spot.row(), spot.column());
        let join = |outer: u8, middle: u8, inner: u8| {
            u32::from_le_bytes([
                rings.orient(spot.bit() / 8, outer),
                middle,
                rings.orient(spot.bit(), inner),
                0,
            ])
        };
        [
            join(outer.state.mover, middle.state.mover, inner.state.mover),
            join(outer.state.opponent, middle.state.opponent, inner.state.opponent),
        ]
    }

    /// The bits of a tile that are the first copy of their position in the block. Together they
    /// stand for each class of symmetric positions exactly once.
    #[inline(always)]
    pub fn first_copies(&self, rings: &Rings, row: usize, column: usize) -> u64 {
        let orbits = self.orbits(rings, row, column);
        match row.cmp(&column) {
            // A block that is its own mirror has each position on both sides of its diagonal.
            Ordering::Greater if self.is_own_mirror() => 0,
            Ordering::Equal if self.is_own_mirror() => orbits.first_copies_on_diagonal(),
            _ => orbits.first_copies(),
        }
    }

    /// [`first_copies`](Self::first_copies) of the whole block, with its padding clear.
    #[inline(always)]
    pub fn all_first_copies(&self, rings: &Rings) -> Scratch {
        let mut first = Scratch::unwritten(self.shape.strips());
        self.keep_first_copies(rings, Strip::full(first.len()), &mut first);
        first
    }

    /// Writes the bits of `strips` that are first copies.
    #[inline(always)]
    pub fn keep_first_copies(&self, rings: &Rings, strips: &[Strip], out: &mut [Strip]) {
        let stride = self.shape.strips_in_row();
        let by_outer_kind = rows_of_first_copies(rings.orbit(self.middle), self.inner);
        for (row, outer) in rings.orbits_of(self.outer).iter().enumerate() {
            let first = &by_outer_kind[usize::from(outer.stabiliser_kind) * stride..][..stride];
            let out = &mut out[row * stride..][..stride];
            for ((out, strip), first) in out.iter_mut().zip(&strips[row * stride..]).zip(first) {
                *out = Strip(std::array::from_fn(|tile| strip.0[tile] & first.0[tile]));
            }
            if self.is_own_mirror() {
                let tiles = Strip::tiles_mut(out);
                tiles[..row].fill(0);
                tiles[row] &= self.first_copies(rings, row, row);
            }
        }
    }

    /// The copies of the position at `spot`.
    #[inline(always)]
    pub fn copies(&self, rings: &Rings, spot: Spot) -> Copies {
        let row = spot.row();
        let column = spot.column();
        let own =
            TileBits { tile: self.tile(spot), bits: self.orbits(rings, row, column).copies(spot.bit()) };
        let lowest = |row, column, bits: u64| Spot::new(row, column, bits.trailing_zeros() as usize);
        if !self.is_own_mirror() {
            return Copies {
                first: lowest(row, column, own.bits),
                tiles: [own, TileBits { bits: 0, ..own }],
            };
        }
        let across = TileBits { tile: self.shape.tile(column, row), bits: transpose(own.bits) };
        let first = lowest(row, column, own.bits).min(lowest(column, row, across.bits));
        Copies { first, tiles: [own, across] }
    }

    #[inline(always)]
    fn orbits<'a>(&self, rings: &'a Rings, row: usize, column: usize) -> TileOrbits<'a> {
        let nth = |class: u8, index: usize| &rings.orbits[usize::from(rings.class(class).first) + index];
        TileOrbits {
            middle: rings.orbit(self.middle),
            outer: nth(self.outer, row),
            inner: nth(self.inner, column),
        }
    }
}
