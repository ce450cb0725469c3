//! Planes, which hold a bit or a few for every position of a table.

use super::memory::Buffer;
use super::{Block, Layout, Place, Pool};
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
