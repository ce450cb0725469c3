//! Planes, which hold a bit or a few for every position of a table, and views of part of one.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::memory::Buffer;
use super::{Block, Layout, Place, Pool, Shape, Unit};
use crate::error::Result;
use crate::game::Value;

/// Eight tiles of a row: one cache line, and one step of a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Strip(pub [u64; 8]);

impl Strip {
    pub const EMPTY: Strip = Strip([0; 8]);
    pub const FULL: Strip = Strip([!0; 8]);

    #[inline(always)]
    pub fn tiles(strips: &[Strip]) -> &[u64] {
        bytemuck::cast_slice(strips)
    }

    #[inline(always)]
    pub fn tiles_mut(strips: &mut [Strip]) -> &mut [u64] {
        bytemuck::cast_slice_mut(strips)
    }

    /// A bit for each tile that is not empty.
    #[inline(always)]
    pub fn occupied(&self) -> u8 {
        let mut occupied = 0;
        for lane in 0..8 {
            occupied |= u8::from(self.0[lane] != 0) << lane;
        }
        occupied
    }

    #[inline(always)]
    fn zip(mut self, other: Strip, combine: impl Fn(u64, u64) -> u64) -> Strip {
        for lane in 0..8 {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Strip {
            type Output = Strip;

            #[inline(always)]
            fn $method(self, other: Strip) -> Strip {
                self.zip(other, u64::$method)
            }
        }
    )*};
}
lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Strip {
    type Output = Strip;

    #[inline(always)]
    fn not(self) -> Strip {
        self ^ Strip::FULL
    }
}

/// A number of `width` bits for each position. A block's strips come `width` times over, lowest
/// bit first, so that the kernels handle each bit of the number as they would a plane of its own.
pub struct Plane {
    pub layout: &'static Layout,
    pub width: usize,
    pub strips: Buffer,
}

impl Plane {
    /// A plane that holds anything, until a sweep has written every block.
    pub fn unwritten(pool: &Pool, layout: &'static Layout, width: usize) -> Result<Plane> {
        Ok(Plane { layout, width, strips: pool.take(layout.strips() * width)? })
    }

    #[inline(always)]
    pub fn block(&self, block: &Block) -> &[Strip] {
        &self.strips[block.start as usize * self.width..][..block.shape.strips() * self.width]
    }

    /// The number at a place.
    pub fn get(&self, place: Place<'_>) -> u16 {
        let digits = self.block(place.block).chunks_exact(place.block.shape.strips()).rev();
        digits.fold(0, |number, digit| {
            number << 1 | (Strip::tiles(digit)[place.tile()] >> place.spot.bit() & 1) as u16
        })
    }

    /// The strips of each unit.
    pub fn units_mut(&mut self) -> impl Iterator<Item = &mut [Strip]> {
        let (mut rest, width) = (&mut self.strips[..], self.width);
        self.layout.units.iter().map_while(move |unit| rest.split_off_mut(..unit.strips.len() * width))
    }
}

/// A table's values as the two planes that a predecessor ORs over: it wins if some move leads to
/// `lost`, and does not lose if some move leads to `unwon`.
pub struct Values {
    pub lost: Plane,
    /// Lost or drawn.
    pub unwon: Plane,
}

impl Values {
    pub fn get(&self, place: Place<'_>) -> Value {
        match (self.unwon.get(place), self.lost.get(place)) {
            (0, _) => Value::Win,
            (_, 0) => Value::Draw,
            _ => Value::Loss,
        }
    }
}

/// One unit with the mirror of each block beside it: all that the moves of that unit can read.
pub struct View {
    layout: &'static Layout,
    pub width: usize,
    /// The plane's strips before the unit.
    start: usize,
    /// `None` if every bit is set.
    strips: Option<Buffer>,
}

/// Enough for any block at any width.
static FULL: std::sync::LazyLock<Vec<Strip>> =
    std::sync::LazyLock::new(|| vec![Strip::FULL; super::score::BITS * Shape::MOST_STRIPS]);

impl View {
    /// A view with every bit set.
    pub fn full(layout: &'static Layout, width: usize) -> View {
        View { layout, width, start: 0, strips: None }
    }

    /// A view that holds anything, until each of `blocks_mut` is written. Every unit of a layout
    /// asks for the same room, so that the pool can hand the same memory back.
    pub fn unwritten(
        pool: &Pool,
        layout: &'static Layout,
        unit: Option<&Unit>,
        width: usize,
    ) -> Result<View> {
        let strips = Some(pool.take(View::strips(layout, width))?);
        Ok(View { layout, width, start: unit.map_or(0, |unit| unit.strips.start), strips })
    }

    /// The room that a view takes.
    pub fn strips(layout: &Layout, width: usize) -> usize {
        2 * layout.largest_unit() * width
    }

    /// Each block of `unit` with its strips and its mirror's, which are unused if it is its own.
    pub fn blocks_mut(&mut self, unit: &Unit) -> Vec<(&'static Block, &mut [Strip], &mut [Strip])> {
        let (mut rest, width) = (self.strips.as_deref_mut().unwrap_or_default(), self.width);
        let split = |block: &'static Block| {
            let strips = block.shape.strips() * width;
            Some((block, rest.split_off_mut(..strips)?, rest.split_off_mut(..strips)?))
        };
        self.layout.blocks_of(unit).iter().map_while(split).collect()
    }

    /// The block, stored or mirrored, of a middle orbit and an outer class.
    #[inline(always)]
    pub fn block(&self, middle: u16, outer: u8) -> &[Strip] {
        let block = self.layout.block(middle, outer);
        let length = block.shape.strips() * self.width;
        let Some(strips) = &self.strips else { return &FULL[..length] };
        let mirrored = usize::from(block.outer != outer);
        &strips[2 * (block.start as usize - self.start) * self.width + mirrored * length..][..length]
    }
}
